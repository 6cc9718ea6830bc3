"""A random battle's mission, followed from the card to its end."""

import pytest

from tests.support import tapping
from umpire.engine import briefing, victory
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


@pytest.mark.parametrize("key", GAMES)
async def test_a_goal_that_too_few_are_left_for_is_no_longer_asked_for(club, key):
    await deployed(club, key, "breakthrough")
    battle = club.battle
    for model in battle.fighting_models(0)[1:]:
        model.change_state(out=True)
    mine, its = (briefing.aim(GAMES[key], battle, side) for side in (0, 1))
    assert "Get " not in mine and "Too few" in mine and mine.startswith("Stop ")
    assert its.startswith("Get ") and "Stop " not in its


async def test_heading_for_the_goal_takes_the_ground_to_hold(club):
    await deployed(club, "karasudo", "hold")
    hold = club.battle.field.scenario.hold
    for _ in range(20):
        if victory.standing_on(club.battle, 0, hold):
            break
        card = club.ann.latest
        if "Head for the goal" in card.options:
            await club.ann.tap("Head for the goal", card)
        else:
            assert club.battle.deploying or club.battle.round > 1
            await tapping._one_tap(club.ann, card, club.battle)
    assert victory.standing_on(club.battle, 0, hold)
