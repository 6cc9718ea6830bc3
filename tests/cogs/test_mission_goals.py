"""A random battle's mission, followed from the card to its end."""

import pytest

from tests.support import tapping
from umpire.engine import briefing
from umpire.games.registry import GAMES
from umpire.roster.forces import ready_made


async def deployed(club, key, mission):
    await club.ann("battle new", game=key, mode="chat", scenario=f"random {mission}")
    mine, its = club.battle.sides
    await club.ann("battle join", side=mine, characters=ready_made(GAMES[key])[0].title)
    await club.ann("battle bot", side=its, level="easy")
    if not club.battle.started:
        await club.ann.tap("Ready")


async def test_a_prize_that_is_carried_home_ends_the_battle_with_its_carrier(club):
    await deployed(club, "karasudo", "raid")
    while not club.battle.result:
        card = club.ann.latest
        if "Head for the goal" in card.options:
            await club.ann.tap("Head for the goal", card)
        else:
            await tapping._one_tap(club.ann, card, club.battle)
    battle = club.battle
    assert battle.result.winner == 0 and "carried off" in battle.result.why
    [(prize, carrier)] = battle.progress.carriers.items()
    assert battle.progress.squares[prize] == battle.model(carrier).square


@pytest.mark.parametrize("key", GAMES)
async def test_a_breakthrough_card_shows_how_near_the_enemy_is_to_winning(club, key):
    await deployed(club, key, "breakthrough")
    mine, its = briefing.aim(GAMES[key], club.battle, 0).split(" · ")
    assert mine.startswith("Get ") and its.startswith(f"Stop {club.battle.sides[1]} getting ")
    assert its in club.ann.latest
