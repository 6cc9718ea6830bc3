import pytest

from tests.games.crusader.units import FYRD, KNIGHTS, faces, unit
from tests.support.skirmish import Skirmish, refused
from umpire.dice.sources import MoreDice, RandomDice, TableDice
from umpire.engine.attacks import Outcome
from umpire.games.crusader.state import State, unit_of
from umpire.games.registry import GAMES
from umpire.odds.rulings import Question
from umpire.roster import forces

GAME = GAMES["crusader"]
RED, BLUE = unit("Red"), unit("Blue")
ARCHERS = unit("Red", "bow")
WON, DRAWN, LOST = 1, 0, -1


class WatchedDice(RandomDice):
    """Rolls only 1s, and keeps what it was asked for."""

    def __init__(self):
        super().__init__(lambda sides: 1)
        self.requests = []

    def roll(self, request, what):
        self.requests.append(request)
        return super().roll(request, what)


def attack(red, blue, weapon=None, modifiers=None, **settings):
    characters = (forces.read_line(GAME, line)[0] for line in (red, blue))
    question = Question("crusader", *characters, weapon, modifiers)
    return GAME.build_attack(question.matchup(question.battle(settings)))


def outcome(red, blue, dice, *args, **named):
    """Return how the attack ends on these dice, all of which must be used."""
    source = TableDice(dice)
    result = attack(red, blue, *args, **named)(source)
    source.finish()
    return result


def requests(red, blue, *args, **named):
    dice = WatchedDice()
    attack(red, blue, *args, **named)(dice)
    return dice.requests


def test_the_knights_charge_the_fyrd():
    game = Skirmish("crusader", [KNIGHTS], [FYRD])
    did = game.attack("Norman Knights", "Saxon Fyrd", "5 5 9 10 1 4 9 8 8 1 2 3 4 5 6", modifiers="charge")
    assert did.fact("attack").values["action"] == "charge" and did.house == ["melee", "morale"]
    assert game.state("Saxon Fyrd") == State(wounds=4, shaken=True)
    assert game.state("Norman Knights") == State(wounds=1)


@pytest.mark.parametrize(
    ("red", "blue", "modifiers", "needed"),
    [
        (RED, BLUE, None, (7, 7)),
        (unit("Red", "CS good, BS poor"), unit("Blue", "CS poor"), None, (6, 8)),
        (unit("Red", armour="None"), unit("Blue", armour="Medium"), None, (8, 6)),
        (unit("Red", armour="Heavy"), unit("Blue", armour="Extra Heavy"), None, (10, 9)),
        (RED, BLUE, "charge", (6, 7)),
        (RED, BLUE, "flank", (6, 7)),
        (RED, BLUE, "shaken", (8, 7)),
        (RED, BLUE, "target shaken", (7, 8)),
        (RED, BLUE, "target in cover", (8, 7)),
        (unit("Red", "2 wide"), BLUE, "charge", (7, 7)),
        (RED, unit("Blue", "2 wide"), None, (7, 8)),
        (RED, unit("Blue", "skirmishers"), "charge, target caught", (6, 8)),
    ],
)
def test_the_numbers_needed(red, blue, modifiers, needed):
    mine, theirs, *_ = requests(red, blue, modifiers=modifiers)
    assert (mine.low, theirs.low) == needed


@pytest.mark.parametrize(
    ("to_hit", "armour", "dice"), [(2, "None", "1 1 1 1 1 1 1 2"), (9, "Heavy", "9 9 9 9 9 9 9 0")]
)
def test_the_number_stays_between_2_and_10(to_hit, armour, dice):
    assert outcome(ARCHERS, unit("Blue", armour=armour), dice, "bow", to_hit=to_hit).target == State(wounds=1)


@pytest.mark.parametrize(("wide", "fighting"), [(4, 4), (5, 5), (6, 5)])
def test_one_stand_overlaps(wide, fighting):
    assert requests(unit("Red", f"{wide} wide"), BLUE)[0].dice == 2 * fighting


def test_depth_adds_two_at_most():
    four_deep, one_deep = unit("Red", "army list", 16), unit("Blue", stands=6)
    assert outcome(four_deep, one_deep, faces(0, 1) + " 10").detail == WON
    assert outcome(four_deep, one_deep, faces(0, 2)).detail == DRAWN


@pytest.mark.parametrize(
    ("dice", "modifiers", "red", "blue", "result"),
    [
        (faces(2, 0) + " 6", None, State(), State(wounds=2), WON),
        (faces(2, 0) + " 5", None, State(), State(wounds=2, shaken=True), WON),
        (faces(2, 0) + " 5", "target shaken", State(), State(wounds=2, shaken=True, out=True), WON),
        (faces(0, 3) + " 6", None, State(wounds=3, shaken=True), State(), LOST),
        (faces(3, 3), None, State(wounds=3), State(wounds=3), DRAWN),
    ],
)
def test_morale_after_a_melee(dice, modifiers, red, blue, result):
    assert outcome(RED, BLUE, dice, modifiers=modifiers) == Outcome(red, blue, result)


def test_the_morale_target_is_a_setting():
    assert outcome(RED, BLUE, faces(2, 0) + " 6", morale_target=7).target.shaken


def test_a_destroyed_unit_strikes_back_and_nobody_tests():
    fight = outcome(RED, unit("Blue", "chariots", 1), "9 9 9 1, 9 9")
    assert fight == Outcome(State(wounds=2), State(wounds=3, out=True), WON)


@pytest.mark.parametrize(
    ("dice", "after"),
    [
        (faces(2), State(wounds=2)),
        (faces(6) + " 6", State(wounds=6)),
        (faces(6) + " 5", State(wounds=6, shaken=True)),
    ],
)
def test_shooting_tests_by_the_stands_lost(dice, after):
    assert outcome(ARCHERS, BLUE, dice, "bows").target == after


def test_a_shot_uses_bs_and_does_not_shake_a_column():
    shot = outcome(unit("Red", "bow, BS good, CS poor"), unit("Blue", "2 wide"), "6 5 1 1 1 1 1 1", "bow")
    assert shot.target == State(wounds=1)


@pytest.mark.parametrize(
    ("dice", "wanted"),
    [
        ("1", "7 more d10 .*attacks.* Red"),
        (faces(1), "8 d10 .*attacks.* Blue"),
        (faces(1, 0), "1 d10 .*morale.* Blue"),
    ],
)
def test_table_dice_are_asked_for_in_order(dice, wanted):
    with pytest.raises(MoreDice, match=wanted):
        outcome(RED, BLUE, dice)


@pytest.mark.parametrize(("morale_die", "shaken"), [(6, True), (7, False)])
def test_stands_lost_before_count_against_morale(morale_die, shaken):
    game = Skirmish("crusader", [ARCHERS], [BLUE])
    game.wound("Blue", 8)
    game.attack("Red", "Blue", f"{faces(1)} {morale_die}", "bow")
    assert game.state("Blue") == State(wounds=9, shaken=shaken)


def test_wounds_become_stands_with_no_house_rule():
    game = Skirmish("crusader", [KNIGHTS], [FYRD, RED, BLUE])
    for amount, wounds, stands in [(2, 2, 8), (1, 3, 7), (7, 10, 5)]:
        did = game.wound("Saxon Fyrd", amount)
        assert did.kinds == ["wound"] and not did.house
        assert game.state("Saxon Fyrd") == State(wounds=wounds)
        assert unit_of(game.model("Saxon Fyrd")).stands == stands
    for name in ("Saxon Fyrd", "Red"):
        assert not game.wound(name, 99).house
        assert game.state(name) == State(wounds=24, out=True)
    assert not game.battle.result
    assert game.heal("Red", 4).kinds == ["heal"] and game.state("Red") == State(wounds=20)
    with refused("already unhurt"):
        game.heal("Blue")


@pytest.mark.parametrize(("mode", "cures"), [("table", "rally or steady"), ("chat", r"with rally\.")])
def test_healing_a_shaken_unit_points_to_the_actions_that_the_battle_has(mode, cures):
    game = Skirmish("crusader", [RED], [BLUE], mode)
    game.model("Blue").state = State(shaken=True)
    with refused(cures):
        game.heal("Blue")


@pytest.mark.parametrize(
    ("modifiers", "cause"), [("charge, shaken", "cannot charge"), ("charge, target caught", "skirmishers")]
)
def test_modifiers_that_do_not_fit_a_charge_are_refused(modifiers, cause):
    with refused(cause):
        attack(KNIGHTS, FYRD, modifiers=modifiers)


def test_only_a_ruling_may_say_that_a_unit_is_shaken():
    with refused("for rulings"):
        Skirmish("crusader", [RED], [BLUE]).attack("Red", "Blue", modifiers="target shaken")


@pytest.mark.parametrize(
    ("action", "cause"), [("shoot", "no missile"), ("rally", "not shaken"), ("flee", "only skirmishers")]
)
def test_an_action_that_the_unit_cannot_take_is_refused(action, cause):
    with refused(cause):
        Skirmish("crusader", [KNIGHTS], [FYRD]).act("Norman Knights", action)
