"""Figures that are made up from what a game declares."""

from contextlib import suppress

import pytest

from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.roster import forces, made_up


def require_it_registers(game, figure):
    assert forces.read_details(game, figure.name, figure.details)[0] == figure


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_step_on_offer_gives_a_figure_that_could_be_registered(game):
    steps = [(start, step) for start in made_up.starts(game) for step in made_up.open_steps(game, start)]
    assert steps
    for start, step in steps:
        require_it_registers(game, made_up.stepped(game, start, *step))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_item_of_kit_can_be_given_and_taken_away(game):
    given = set()
    for start in made_up.starts(game):
        bare = made_up.with_kit(game, start, [])
        assert not made_up.kit_of(game, bare)
        for item in game.figures.kit:
            with suppress(Refusal):
                figure = made_up.with_kit(game, bare, [item])
                assert item in made_up.kit_of(game, figure)
                given.add(item)
                require_it_registers(game, figure)
    assert given == set(game.figures.kit)
    assert len(given) <= 25 and len(made_up.starts(game)) <= 25


def test_a_missile_weapon_brings_the_attacks_that_follow_from_it():
    game = GAMES["crusader"]
    foot = next(it for it in made_up.starts(game) if it.name == "Flemish Foot")
    assert game.sheet(made_up.with_kit(game, foot, ["Bow"]).details).profile.matk == 2
