"""A monster's harm is told in words, however it comes and goes. Cat is the game master."""

import re
from random import Random

import pytest

from umpire.games.registry import GAMES
from umpire.opponent import matching_force
from umpire.roster.forces import ready_made


async def meet(club, game, monster):
    await club.ann("battle new", game=game, mode="table", gm=club.cat)
    await club.ann("battle join", side="Red", characters=ready_made(GAMES[game])[0].characters[0].name)
    await club.cat("gm place", character=GAMES[game].line("Oni", monster))
    await club.ann("initiative")


@pytest.mark.parametrize("game", GAMES)
async def test_no_kind_of_wound_tells_what_is_left(club, game):
    await meet(club, game, ready_made(GAMES[game])[0].characters[0].details)
    await club.cat("wound", character="Oni", amount=1)
    for modifier in GAMES[game].wound_modifiers:
        said = await club.cat("wound", character="Oni", amount=1, modifiers=modifier.name)
        assert not re.search(r"\d of \d|×", said.verdict), said
        if club.battle.result:
            await club.cat("undo")
    assert not re.search(r"\d of \d|×", (await club.cat("heal", character="Oni", amount=1)).verdict)


async def test_regeneration_is_told_as_healing(club):
    await meet(club, "karasudo", "V6 A2 W3 Aw2 S1, Regeneration +1")
    await club.cat("wound", character="Oni", amount=4)
    assert "Oni is healed: " in await club.ann("initiative")


async def test_the_panel_has_the_profile_of_the_chosen_model_only(club):
    await meet(club, "samurai", "samurai, 6 wounds")
    panel = await club.cat("gm panel")
    assert "samurai, 6 wounds" not in panel and "To join is to accept" not in panel
    assert "Oni: samurai, 6 wounds" in await club.cat.tap("Oni", on=panel)


@pytest.mark.parametrize("face", [2, 5])
async def test_an_activation_roll_tells_who_acts_and_not_on_what_body(club, face):
    await meet(club, "joyous", "Body 3")
    await club.cat("gm place", character="Imp: Body 1")
    club.dice.load(4, face)
    said = await club.ann("initiative")
    assert ("Monsters: only Oni" if face == 2 else "Monsters: none act") in said
    assert f"🎲{face}" not in said and f"Body {face}" not in said and "Red, on Body 4+" in said
    for person, reads in ((club.ann, False), (club.cat, True)):
        [log] = (await person("battle log")).files.values()
        assert (f"Monsters, on Body {face}+".encode() in log) == reads


async def test_the_bots_matching_force_tells_nothing_of_what_a_secret_model_costs(club):
    await meet(club, "samurai", "hero, mounted, two weapons, bow, 20 wounds")
    game, battle = GAMES["samurai"], club.battle
    against_a_monster = matching_force.against(game, battle, "Green", Random(0))
    [oni] = (model for model in battle.models if model.secret)
    oni.sheet = game.sheet("peasant")
    assert matching_force.against(game, battle, "Green", Random(0)) == against_a_monster
