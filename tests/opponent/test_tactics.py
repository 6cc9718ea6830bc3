"""What the bot makes of small positions."""

import pytest

from tests.support import arena
from tests.support.maps import scenario_file
from umpire.board import grid, scenario
from umpire.engine import turns
from umpire.engine.state import Mode, Order
from umpire.games.registry import GAMES
from umpire.opponent import stances, tactics, turn
from umpire.opponent.appraisal import Appraisal
from umpire.opponent.destination import objective_for
from umpire.roster import recruits

OPEN = ["." * 24] * 5


def position(key, red, blue, rows=None, zones=(), **terms):
    """The battle on Red's first turn, with nothing yet done by anyone."""
    game = GAMES[key]
    field = rows and scenario_file(rows, *zones, game=key, **terms)[1].decode()
    armies = [recruits.recruit(game, names, recruits.picks(game, ()), True) for names in (red, blue)]
    play = arena.begin(game, field, armies, arena.dice(0))
    while play.battle.deploying or play.battle.to_act:
        turns.finish_turn(play, play.battle.able())
        turns.advance(play)
    play.battle.round = 1
    return play


def chosen(play):
    return tactics.choose(play.game, play.ground, play.battle.able())


def named(play, name):
    return next(model for model in play.battle.models if model.name == name)


def test_it_finishes_off_the_wounded():
    play = position("karasudo", "Axel", "Brad x3")
    play.game.wound(play, named(play, "Brad 2"), 5, {})
    assert chosen(play).target == named(play, "Brad 2").id


def test_two_attacks_are_better_than_one_charge():
    assert chosen(position("karasudo", "Axel", "Brad")).action == "attack"


def test_it_charges_when_it_must_cover_ground():
    assert chosen(position("karasudo", "Axel", "Brad", OPEN, ("A3", "G3"))).action == "charge"


def test_it_stops_short_of_a_first_strike_but_not_for_ever():
    play = position("karasudo", "Axel", "Brad", OPEN, ("A3", "M3"))
    brad = named(play, "Brad").square
    assert grid.distance(chosen(play).square, brad) == 8
    play.battle.round = 4
    assert grid.distance(chosen(play).square, brad) == 6


def test_it_takes_cover_that_is_on_its_way():
    rows = [*OPEN[:3], "......*".ljust(24, "."), OPEN[0]]
    assert grid.name(chosen(position("karasudo", "Axel", "Brad", rows, ("A3", "X3"))).square) == "G4"


def test_it_walks_round_a_wall():
    rows = [*["..#....."] * 8, "........"]
    play = position("karasudo", "Axel", "Brad", rows, ("B1", "D1"))
    play.battle.round = 4
    assert chosen(play).square[1] == 6


def test_it_takes_the_objective_as_time_runs_out_and_stays_on_it():
    play = position("karasudo", "Axel", "Brad", OPEN, ("E3", "K3"), more="Hold: A1", rounds=9)
    play.battle.round = 9
    order = chosen(play)
    assert order == Order("move", 0, square=(0, 0))
    named(play, "Axel").square, named(play, "Brad").square = (0, 0), (4, 0)
    play.ground.refresh()
    assert chosen(play) is named(play, "Axel")


def test_an_archer_nocks_and_then_fires():
    play = position("samurai", "Firebrand", "Benkei", OPEN, ("A3", "P3"))
    for _ in range(2):
        turn.step(play, play.battle.able(), tactics.choose)
    assert named(play, "Firebrand").did == ("nock", "fire")


def test_it_will_not_throw_a_peasant_at_a_hero_until_nothing_else_will_end_the_battle():
    play = position("samurai", "Porter", "Musashi")
    assert chosen(play) is named(play, "Porter")
    play.battle.round = 30
    assert chosen(play).action == "attack"


def test_those_who_wait_share_a_line():
    play = position("samurai", "Porter x2", "Musashi")
    for _ in range(2):
        turn.step(play, play.battle.able(), tactics.choose)
    assert "Staying put: Porter 1, Porter 2" in [entry.verdict for entry in play.finish().entries]


def test_it_rams_the_gate_and_runs_for_the_keep():
    game = GAMES["samurai"]
    field = scenario.shipped("samurai")["The Castle Gate"]
    given = set()

    def raider(*position):
        order = tactics.choose(*position)
        given.add(getattr(order, "action", None))
        return order

    def idle(game, ground, models):
        return models[0]

    battle = arena.fight(game, field, arena.suggested(game, field), [raider, idle], 1).battle
    assert not battle.models[0].state.burning, "these dice start a fire, which takes the keep"
    assert {"carry", "ram", "run"} <= given
    assert (battle.result.winner, battle.result.why) == (0, "it has reached its objective")


@pytest.mark.parametrize("key", GAMES)
def test_choosing_changes_nothing(key):
    game, field = GAMES[key], arena.level_field(GAMES[key])

    def checked(game, ground, models):
        before = repr(ground.battle)
        order = tactics.choose(game, ground, models)
        assert repr(ground.battle) == before
        return order

    arena.fight(game, field, arena.suggested(game, field), [checked] * 2, 0)


def turn_of(play):
    """The orders given up to the first attack."""
    given = []
    while not given or given[-1].action == "move":
        given.append(chosen(play))
        turn.step(play, play.battle.able(), tactics.choose)
    return [order.action for order in given]


@pytest.mark.parametrize("rows", [None, OPEN], ids=["no map", "on a map"])
def test_friends_close_in_before_the_first_blow_where_numbers_tell(rows):
    play = position("samurai", "Porter x3", "Porter", rows, ("A2-A4", "B3"))
    if rows:
        for model, square in zip(play.battle.models, [(1, 2), (0, 1), (0, 3), (2, 2)], strict=True):
            model.square = square
        play.ground.refresh()
    assert turn_of(play)[:2] == ["move", "move"]


def test_nobody_closes_in_first_where_numbers_do_not_tell():
    assert turn_of(position("karasudo", "Axel x3", "Brad")) == ["attack"]


def test_a_helper_goes_on_to_the_next_foe_once_the_first_has_fallen():
    play = position("samurai", "Porter x4", "Spearman x2")
    helped = set()
    while not play.battle.result and play.battle.round < 30:
        able = play.battle.able()
        order = chosen(play) if able[0].side == 0 else able[0]
        if getattr(order, "action", "") in ("move", "run", "sprint"):
            helped.add(order.target)
        turn.step(play, able, lambda *_, order=order: order)
    assert helped == {4, 5}


def test_it_wears_a_star_down_as_it_would_wound_anyone_else():
    play = position("joyous", "Tlamal", "Kagesh")
    view, (tlamal, kagesh) = Appraisal(play.game, play.ground, 0), play.battle.models
    odds = view.best_attacks(tlamal, kagesh).melee
    assert odds.hurts == odds.fells < odds.deals


def test_a_melee_is_worth_more_if_it_silences_a_shooter():
    play = position("havoc", "Reaver", "Fowler, Pikeman")
    view, (reaver, fowler, pikeman) = Appraisal(play.game, play.ground, 0), play.battle.models
    assert view.worth_of_engaging(fowler) > view.worth_of_engaging(pikeman) == 0
    play.ground.engage(reaver, fowler)
    assert view.worth_of_engaging(fowler) == 0


def test_a_shooter_leaves_the_objective_to_others_until_the_end():
    def way(name, round):
        play = position("havoc", name, "Ogre", OPEN, ("A3", "X3"), more="Hold: D3", rounds=10)
        play.battle.round = round
        return objective_for(Appraisal(play.game, play.ground, 0), play.ground, play.battle.models[0])

    assert way("Reaver", 7) and not way("Fowler", 7) and way("Fowler", 10)


def test_it_takes_fewer_risks_while_it_holds_the_objective():
    def care(hold):
        play = position("joyous", "Kagesh", "Tlamal", OPEN, ("A3", "X3"), more=f"Hold: {hold}", rounds=10)
        return Appraisal(play.game, play.ground, 0).care

    assert care("A3") > care("X3") == care("L3")


@pytest.mark.parametrize("claimed", [0, 1, 2])
def test_it_claims_no_more_cover_than_its_foes_have(claimed):
    play = position("karasudo", "Axel x3", "Hachi x2, Lookout x2, Suzume")
    for foe in play.battle.fighting_models(1)[:claimed]:
        foe.declared = ("cover",)
    turn.own_step(play, play.battle.able())
    assert sum(model.declared == ("cover",) for model in play.battle.fighting_models(0)) == claimed


def test_it_never_backs_itself_against_a_hazard():
    play = position("joyous", "Kagesh", "Tlamal")
    named(play, "Tlamal").declared = ("hazard",)
    assert not list(stances.changes(Appraisal(play.game, play.ground, 0)))


def test_one_model_is_not_given_two_kinds_of_cover():
    play = position("karasudo", "Hachi x2", "Hachi x2")
    for foe, kind in zip(play.battle.fighting_models(1), ("cover", "heavy cover"), strict=True):
        foe.declared = (kind,)
    turn.own_step(play, play.battle.able())
    assert [model.declared for model in play.battle.fighting_models(0)] == [("cover",), ("heavy cover",)]


def test_those_who_close_on_one_foe_share_a_line_and_keep_their_dice():
    play = position("samurai", "Porter x3", "Porter")
    for _ in range(2):
        turn.own_step(play, play.battle.able())
    closing = play.finish().entries[-1]
    assert closing.verdict == "Closing on Porter: Porter 2, Porter 3"
    assert sum("Move 🎲" in line for line in closing.working) == 2


@pytest.mark.parametrize(("mode", "watching"), [(Mode.CHAT, True), (Mode.TABLE, False)])
def test_it_keeps_watch_only_where_the_shot_is_fired_for_it(mode, watching):
    play = position("samurai", "Gunner", "Porter")
    play.battle.mode = mode
    wanted = stances.changes(Appraisal(play.game, play.ground, 0))
    assert ("watch" in {order.action for order in wanted}) is watching


def test_taking_up_a_stance_sets_off_no_melee():
    play = position("crusader", "Thegns", "Huscarls, Fen Slingers")
    thegns, huscarls, slingers = play.battle.models
    slingers.declared = ("cover",)
    play.ground.engage(thegns, huscarls)
    rolled = len(play.dice.faces)
    turn.stand_ready(play, 0)
    assert [entry.alone for entry in play.finish().entries[-1:]] == ["Thegns ▸ Stands in cover"]
    assert len(play.dice.faces) == rolled
