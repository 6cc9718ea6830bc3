"""A table's panel, whose menus and drafts everyone can read. Cat is the game master."""

import pytest

from umpire.games.registry import GAMES
from umpire.roster.forces import ready_made


async def begin(club, game):
    hero, monster = (force.characters[-1] for force in ready_made(GAMES[game])[:2])
    await club.register(club.cat, game, [GAMES[game].line(it, monster.details) for it in ("Oni", "Lurker")])
    await club.ann("battle new", game=game, mode="table", gm=club.cat)
    await club.ann("battle join", side="Red", characters=hero.name)
    await club.cat("gm place", character="Oni")
    await club.cat("gm place", character="Lurker", hidden=True)
    await club.ann("initiative")
    return hero.name, monster.details


@pytest.mark.parametrize("game", GAMES)
async def test_no_draft_holds_a_secret_profile_and_the_panel_still_attacks(club, game):
    hero, secret = await begin(club, game)
    await club.ann.tap(hero, menu="Attacker")
    await club.ann.tap("Oni", menu="Target")
    await club.ann.tap("Swap")
    await club.ann.tap("Swap")
    await club.ann("ruling", game=game, attacker="Oni")
    drafts = club.store.personal.drafts(club.ann.id, None)
    assert any("Oni" in it for it in drafts) and not any(secret in it for it in drafts)
    panel = [it for it in club.cat.messages() if it.controls and not it.private][-1]
    assert "Only the game master" in await club.ann.tap("Odds", on=panel)
    step = club.stored.step
    await club.ann.tap("Roll", on=panel)
    assert club.stored.step == step + 1


async def test_the_game_masters_characters_are_not_offered_to_players(club):
    await begin(club, "karasudo")
    assert "Lurker" not in str(club.ann.latest.entries)
    assert "Lurker" not in await club.ann.suggestions("battle join", "characters", "Lur")
    await club.refused(club.ann("battle join", side="Red", characters="Lurker"), "Lurker")


async def test_a_player_takes_over_a_secret_model_only_on_the_game_masters_word(club):
    await begin(club, "karasudo")
    asked = await club.ann("battle handover", member=club.ann, player=club.cat)
    assert club.model("Oni").secret and "opens their secret statistics" in asked
    await club.cat.tap("Agree", on=asked)
    assert club.model("Oni").player == club.ann.id and not club.model("Oni").secret
