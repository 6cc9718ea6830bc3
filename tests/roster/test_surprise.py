"""House costs, and the random forces that are made to a budget."""

from random import Random

import pytest

from umpire.engine import house_costs
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import MODELS, POINTS
from umpire.roster import costs, forces, made_up, surprise

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def cost(key, details):
    return costs.of_sheet(GAMES[key], GAMES[key].sheet(details))


@every_game
def test_a_surprise_is_legal_and_within_any_budget(game):
    least = costs.total(game, [surprise.cheapest(game)])
    for seed, points in enumerate([least, least + 1, 3 * least, costs.usual_budget(game), POINTS]):
        force = surprise.force(game, points, Random(seed))
        profiles = [game.sheet(it.details).profile for it in force.characters for _ in range(it.copies)]
        assert 0 < costs.total(game, force.characters) <= points
        assert force.title and len(profiles) <= MODELS
        assert not game.force_remarks(profiles) and not any(map(game.past_limits, profiles))
        assert len({it.name for it in force.characters}) == len(force.characters)


@every_game
def test_surprises_differ_and_spend_nearly_all(game):
    points = costs.usual_budget(game)
    made = [surprise.force(game, points, Random(seed)).characters for seed in range(12)]
    assert len(set(map(tuple, made))) >= 10
    assert min(costs.total(game, force) for force in made) >= 0.85 * points


@every_game
def test_a_surprise_keeps_to_the_room_that_there_is(game):
    force = surprise.force(game, 10 * costs.usual_budget(game), Random(0), most=3)
    assert sum(it.copies for it in force.characters) == 3
    with pytest.raises(Refusal, match="no room"):
        surprise.force(game, POINTS, Random(0), most=0)
    with pytest.raises(Refusal, match="cheapest"):
        surprise.force(game, 0, Random(0))


@every_game
def test_every_cost_factor_has_a_fitted_weight(game):
    profile = game.sheet(forces.ready_made(game)[0].characters[0].details).profile
    assert {house_costs.BASE, *game.cost_factors(profile)} == house_costs.weights(game).keys()


@every_game
def test_a_better_statistic_never_costs_less(game):
    for start in made_up.starts(game):
        bare = game.write(game.unpriced(game.sheet(start.details).profile))
        for change in made_up.changes(game, bare):
            if change.by > 0 and not change.is_kit:
                assert cost(game.key, change.details) >= cost(game.key, bare), (bare, change.label)


def test_typed_costs_stand_and_ours_are_labelled():
    game, plain = GAMES["havoc"], "MOV 5, MAD 4, RDF 2, DMG 3, ARM 2"
    assert cost("havoc", f"{plain}, Wounds, 113 points") == 170
    assert cost("havoc", f"{plain}, Wounds") == -(-3 * cost("havoc", plain) // 2)
    assert costs.unit(game, [game.sheet(f"{plain}, 0 points")]) == "points"
    assert costs.unit(game, [game.sheet(f"{plain}, 0 points"), game.sheet(plain)]) == "house points"


def test_a_surprise_buys_no_trait_that_does_nothing():
    game = GAMES["joyous"]
    for seed in range(30):
        for it in surprise.force(game, 350, Random(seed)).characters:
            assert "does nothing" not in " ".join(game.sheet(it.details).remarks)
