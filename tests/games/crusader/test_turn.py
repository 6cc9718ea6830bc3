import pytest

from tests.games.crusader.units import BLUE_FIRST, FYRD, KNIGHTS, LADDER, MISSES, RED_FIRST, faces, unit
from tests.support.skirmish import Skirmish, refused
from umpire.games.crusader.state import State

A, B, X, Y = unit("Alan"), unit("Bert", "bow, may skirmish"), unit("Xeno"), unit("Yuri")
SLINGERS = unit("Slingers", "skirmishers, sling", move=6)


def table(red, blue):
    return Skirmish("crusader", red, blue)


def chat(red, blue, dice=RED_FIRST):
    return Skirmish("crusader", red, blue, "chat", dice=dice)


def test_initiative_adds_the_best_training_and_a_table_alternates():
    game = table([A, KNIGHTS], [FYRD, X])
    assert game.initiative("4 5").fact("round").values["side"] == "Red"
    assert game.act("Alan", "march").kinds == ["march"]
    assert game.able() == ["Saxon Fyrd", "Xeno"]


def test_by_chat_only_a_charge_begins_a_melee():
    game = chat([A], [X])
    with refused("no melee"):
        game.act("Alan", "fight", "Xeno")
    with refused("makes contact"):
        game.move("Alan", "Xeno")


def test_a_second_charge_by_chat_is_on_the_flank():
    game = chat([A, B, unit("Carl")], [X, Y])
    game.attack("Alan", "Xeno", (*LADDER, *MISSES[:8], 10))
    assert game.state("Xeno").wounds == 5 and game.able() == ["Bert", "Carl"]
    game.act("Bert", "charge", "Xeno", dice=(*LADDER, *MISSES[:8], 10))
    assert game.state("Xeno").wounds == 5 + 6


def test_a_table_with_no_map_states_its_own_flanks():
    game = table([A, B], [X])
    game.attack("Alan", "Xeno", faces(0, 0))
    game.attack("Bert", "Xeno", dice=(*LADDER, *MISSES[:8], 10))
    assert game.state("Xeno").wounds == 4


def test_units_in_melee_fight_once_a_turn_and_can_do_nothing_else():
    game = chat([A, B, unit("Carl")], [X, Y])
    for name in ("Alan", "Bert"):
        game.act(name, "charge", "Xeno", dice=MISSES)
    game.done()
    with refused("have fought"):
        game.act("Xeno", "fight", "Alan")
    game.done(dice=RED_FIRST)
    for order in [("move",), ("march",), ("charge", "Yuri"), ("shoot", "Yuri"), ("reform", "3")]:
        with refused("only fight"):
            game.act("Bert", *order)
    with refused("not in melee"):
        game.act("Alan", "fight", "Yuri")
    assert game.attack("Alan", "Xeno", MISSES).fact("attack").values["action"] == "fight"


def test_cover_is_declared_with_no_map():
    game = chat([B], [X], BLUE_FIRST)
    game.act("Xeno", "cover")
    game.done()
    game.attack("Bert", "Xeno", (*LADDER, 10), "bow")
    assert game.state("Xeno").wounds == 3


def test_a_column_is_shaken_on_contact_and_rallies_at_or_below_its_training():
    game = table([unit("Column", "2 wide")], [X])
    assert game.move("Column", "Xeno").kinds == ["move", "column shaken"]
    game.move("Column")
    with refused("cannot charge"):
        game.act("Column", "charge", "Xeno")
    assert game.act("Column", "rally", dice="7").kinds == ["failed rally"] and game.state("Column").shaken
    did = game.act("Column", "rally", dice="6")
    assert (did.kinds, did.house, game.state("Column")) == (["rally"], ["rallying"], State())


def test_reforming():
    game = table([B, A], [X])
    for choice, die, kind, after in [
        ("6 wide", "7", "failed reform", State()),
        ("6", "6", "reform", State(wide=6)),
        ("skirmish", "1", "reform", State(wide=6, skirmishing=True)),
    ]:
        assert game.act("Bert", "reform", choice, dice=die).kinds == [kind] and game.state("Bert") == after
    with refused("no choice"):
        game.act("Alan", "reform", "skirmish")


def test_a_unit_in_skirmish_order_has_one_attack_a_stand_and_no_depth():
    game = table([B], [X])
    game.model("Bert").state = State(wide=6, skirmishing=True)
    assert len(game.attack("Bert", "Xeno", MISSES[:6], "bow").fact("attack").dice) == 6
    # It loses by 2 wounds and 1 depth, so a 6 fails where it would hold against a margin of 2.
    game.attack("Bert", "Xeno", "1 " * 5 + faces(2) + " 6")
    assert game.state("Bert") == State(wounds=2, shaken=True, wide=6, skirmishing=True)


@pytest.mark.parametrize(("die", "kind"), [(3, "failed charge"), (2, "attack")])
def test_fleeing_with_no_map(die, kind):
    game = chat([A, B], [SLINGERS])
    game.act("Slingers", "charged", "flee")
    did = game.act("Alan", "charge", "Slingers", dice=(die, *MISSES[:12], 10))
    assert did.kinds == [kind] and "fleeing a charge" in did.house
    assert bool(game.battle.contacts) == game.state("Slingers").shaken == (kind == "attack")


def test_skirmishers_stand_by_default_and_a_table_may_roll_the_flee_move():
    game = table([A], [SLINGERS])
    assert game.act("Slingers", "flee", dice="4").fact("flee").values == {"inches": 10}
    did = game.act("Alan", "charge", "Slingers")
    assert did.kinds == ["attack"] and "fleeing a charge" not in did.house


def test_an_army_breaks_past_half():
    game = table([A], [unit(name, "chariots", 1) for name in ("One", "Two", "Three", "Four")])
    for name in ("One", "Two", "Three"):
        assert not game.battle.result
        did = game.attack("Alan", name, "9 9 9 9 1 1")
    assert did.kinds == ["attack", "army breaks", "victory"] and "the army’s break point" in did.house
    assert did.fact("army breaks").values == {"side": "Blue", "rest": "Four"}
    assert game.battle.result.winner == 0


def test_book_owners_record_formation_and_morale_with_no_dice():
    game = table([A], [X, Y])
    assert game.act("Xeno", "form", "6").kinds == ["form"]
    game.wound("Xeno", modifiers="shaken")
    assert game.state("Xeno") == State(wide=6, shaken=True)
    assert game.act("Xeno", "steady").kinds == ["steady"]
    game.wound("Xeno", 3, "routed")
    assert game.state("Xeno") == State(wide=6, wounds=3, out=True) and not game.dice.rolled


@pytest.mark.parametrize(
    ("action", "choice", "cause"),
    [("form", "6", "a test"), ("steady", None, "a test"), ("flee", None, "standing order")],
)
def test_a_chat_game_lacks_the_free_actions_of_a_table(action, choice, cause):
    with refused(cause):
        chat([SLINGERS], [X]).act("Slingers", action, choice)


def test_a_side_with_only_single_melees_is_asked_and_may_give_any_standing_orders():
    game = chat([A, B], [X])
    game.act("Alan", "charge", "Xeno", dice=MISSES)
    game.done()
    assert "attack" not in game.done(dice=BLUE_FIRST).kinds
    assert game.act("Xeno", "cover").kinds == ["declare"] and game.able() == ["Xeno"]
    assert game.done(dice=MISSES).fact("attack").actor == game.model("Xeno").id and game.battle.to_act == 0


def test_single_melees_are_fought_unasked_once_the_player_has_used_a_unit():
    game = chat([A, B], [X, Y])
    game.act("Alan", "charge", "Xeno", dice=MISSES)
    game.done()
    game.done(dice=RED_FIRST)
    assert game.move("Bert", dice=MISSES).fact("attack").actor == game.model("Alan").id


def test_ending_the_turn_does_not_decline_a_fight():
    game = chat([A, B], [X, Y])
    game.act("Alan", "charge", "Xeno", dice=MISSES)
    game.done()
    game.done(dice=RED_FIRST)
    did = game.done(dice=MISSES)
    assert did.fact("attack").actor == game.model("Alan").id and "a unit in melee must fight" in did.house


def test_a_side_whose_melee_has_been_fought_is_still_asked_before_the_turn_ends():
    game = chat([A], [X])
    assert game.act("Alan", "charge", "Xeno", dice=MISSES).fact("no actions").values == {"side": "Blue"}
    assert (game.battle.round, game.able()) == (1, ["Xeno"])
    game.done(dice=RED_FIRST)
    assert (game.battle.round, game.able()) == (2, ["Alan"])


def test_that_skirmishers_have_no_ranks_is_marked_as_ours():
    assert "skirmishers have no ranks" in table([A], [SLINGERS]).attack("Alan", "Slingers").house
