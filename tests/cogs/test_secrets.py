"""What players can see of hidden models and secret statistics, through the commands."""

import random

import pytest

from tests.support.maps import scenario_file
from umpire.games.registry import GAMES
from umpire.referee import adding_models
from umpire.referee.calls import Call
from umpire.referee.command import Command
from umpire.referee.rights import Member
from umpire.roster import forces


class Hide(Command, frozen=True, tag="Hide"):
    square: tuple[int, int]

    def apply(self, play, rights):
        recruit = forces.Character("Lurker", first(play.game.key).details)
        adding_models.add_hidden(play, 1, rights.caller.id, recruit, [self.square])


def first(game):
    return forces.ready_made(GAMES[game])[0].characters[0]


def hide(club, square):
    call = Call(Member(club.bob.id, "Bob"), Hide(square))
    assert club.env.bot.battle_service.submit(club.stored, call, None).secret


async def begin(club, game="karasudo"):
    """Ann has Axel, and Bob is the game master and has Oni."""
    file = scenario_file(["." * 14] * 4, "A1", "N1", game=game)
    red, blue = ([GAMES[game].line(name, first(game).details)] for name in ("Axel", "Oni"))
    await club.chat(game, red, blue, dice=(6, 1), file=file, gm=club.bob)
    await club.ann("done")
    club.dice.load(*(6, 1) * (game == "karasudo"))
    await club.bob("done")


async def all_that_ann_sees(club):
    ann = club.ann
    replies = [
        await ann("status"),
        await ann("battle log"),
        await ann("odds", attacker="Axel", target="Lurker"),
        await ann("attack", attacker="Axel", target="Lurker"),
        await ann("character show", name="Lurker"),
        await ann("privacy export"),
    ]
    named = [await ann.suggestions("attack", "target"), await ann.suggestions("move", "to", character="Axel")]
    return [(it.text, it.controls, it.files) for it in replies], named


@pytest.mark.parametrize("game", GAMES)
async def test_a_player_sees_the_same_with_and_without_a_hidden_model(club, game):
    await begin(club, game)
    before, posted = await all_that_ann_sees(club), len(club.cat.messages())
    squares = random.Random(game)
    hide(club, (squares.randint(1, 5), squares.randint(0, 3)))
    assert len(club.cat.messages()) == posted
    assert await all_that_ann_sees(club) == before


async def test_a_players_undo_keeps_a_secret_step_and_the_game_masters_takes_it_back(club):
    await begin(club)
    await club.ann("move", character="Axel", to="A2")
    hide(club, (9, 3))
    assert "Undone" in await club.ann("undo")
    await club.restart()
    step = club.stored.step
    assert len(club.battle.hidden) == 1
    undone = await club.bob("undo")
    assert undone.private and "Lurker" in undone
    assert not club.battle.hidden and club.stored.step == step


async def test_a_card_drawn_before_a_secret_step_still_works(club):
    await begin(club)
    card, step = club.ann.latest, club.stored.step
    hide(club, (9, 3))
    await club.ann.tap("End turn", on=card)
    assert club.stored.step == step + 1


async def test_finding_a_hidden_model_is_not_undone_alone(club):
    await begin(club)
    hide(club, (2, 0))
    assert "Lurker of Blue comes out of hiding on C1" in await club.ann("move", character="Axel", to="C1")
    await club.ann("undo")
    assert not club.battle.hidden


async def test_a_step_worked_out_before_a_secret_one_is_not_saved_over_it(club):
    await begin(club)
    loaded, service = club.stored, club.env.bot.battle_service
    assert not service.has_moved_on(loaded)
    hide(club, (9, 3))
    assert service.has_moved_on(loaded)


async def test_secret_statistics_are_for_the_game_master_until_the_end(club):
    await begin(club)
    hide(club, (9, 3))
    await club.bob("wound", character="Oni", amount=1)
    status, profile = await club.ann("status"), f"Oni: {first('karasudo').details}"
    assert "Oni (On): lightly hurt, on N1" in status
    assert not [it for it in club.ann.latest.entries if "%" in it.get("description", "")]
    await club.refused(club.ann("odds", attacker="Axel", target="Oni"), "Only the game master")
    await club.refused(club.bob("ruling", game="karasudo", attacker="Axel", target="Oni"), "show everyone")
    assert "%" in await club.bob("odds", attacker="Axel", target="Oni")
    assert profile not in await club.ann("character show", name="Oni")

    async def secrets_in_log(person):
        [log] = (await person("battle log")).files.values()
        return [it in log.decode() for it in (profile, "Lurker", "Oni takes 1")]

    assert not any(await secrets_in_log(club.ann)) and all(await secrets_in_log(club.bob))
    await club.bob("battle end")
    assert all(await secrets_in_log(club.ann))


async def test_a_table_attacks_a_secret_model_from_its_panel(club):
    red, blue = ([GAMES["karasudo"].line(name, first("karasudo").details)] for name in ("Axel", "Oni"))
    await club.table("karasudo", red, blue, gm=club.bob)
    club.dice.load(6, 5)
    assert "Oni: " in await club.ann("attack", attacker="Axel", target="Oni")
    rolled = await club.ann.tap("Roll")
    assert "Axel attacks Oni" in rolled and "Agility" not in rolled
    [targets] = [it["options"] for it in rolled.controls if "Target: Oni" in str(it)]
    assert "Another figure…" not in [it["label"] for it in targets]
