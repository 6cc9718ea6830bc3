import pytest

from tests.games.crusader.units import FYRD, KNIGHTS, unit
from umpire.dice.sources import MoreDice, RandomDice, TableDice
from umpire.games.registry import GAMES
from umpire.odds.rulings import Question
from umpire.roster import forces

RED, BLUE = unit("Red"), unit("Blue")
ARCHERS = unit("Red", "bow")


def faces(*throws):
    """Each throw is how many of eight dice wound."""
    return " ".join("10 " * wounds + "1 " * (8 - wounds) for wounds in throws)


def rule(red, blue, dice, weapon=None, modifiers=None, **settings):
    characters = (forces.read_line(GAMES["crusader"], line)[0] for line in (red, blue))
    source = TableDice(dice) if dice else RandomDice(lambda sides: 1)
    (entry,) = Question("crusader", *characters, weapon, modifiers).rule(settings, source).entries
    return entry


async def test_the_knights_charge_the_fyrd(club):
    await club.table("crusader", [KNIGHTS], [FYRD])
    dice = "5 5 9 10 1 4, then 9 8 8 1 2 3 4 5, 6"
    said = await club.ann(
        "attack", attacker="Norman Knights", target="Saxon Fyrd", modifiers="charge", dice=dice
    )
    assert said.words.splitlines()[:-1] == [
        "Melee to Norman Knights. Saxon Fyrd: 7/8 stands, 1 wound, shaken. "
        "Norman Knights: 6/6 stands, 1 wound",
        "Norman Knights: 4 wounds",
        "3 stands × 2 attacks",
        "Needs 7 − 1 good CS − 1 charge = 5",
        "🎲5 5 9 10 1 4 → 4",
        "Saxon Fyrd: 1 wound",
        "4 stands × 2 attacks",
        "Needs 7 + 2 Heavy armour = 9",
        "🎲9 8 8 1 2 3 4 5 → 1",
        "Score 4 + 1 depth = 5 against 1 + 1 depth = 2",
        "Saxon Fyrd: morale fails",
        "🎲6 + 2 Trained − 3 margin = 5, needing 6",
    ]
    assert "house rules: melee and morale" in said
    assert club.condition("Saxon Fyrd") == "7/8 stands, 1 wound, shaken"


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
    lines = [line for line in rule(red, blue, None, modifiers=modifiers).working if line.startswith("Needs")]
    assert tuple(int(line.split()[-1]) for line in lines) == needed


@pytest.mark.parametrize(
    ("to_hit", "armour", "dice"), [(2, "None", "1 1 1 1 1 1 1 2"), (9, "Heavy", "9 9 9 9 9 9 9 0")]
)
def test_the_number_stays_between_2_and_10(to_hit, armour, dice):
    shot = rule(ARCHERS, unit("Blue", armour=armour), dice, "bow", to_hit=to_hit)
    assert shot.verdict.startswith("1 wound") and shot.working[2].endswith("the limit")


@pytest.mark.parametrize(("wide", "fighting"), [(4, 4), (5, 5), (6, 5)])
def test_one_stand_overlaps(wide, fighting):
    assert rule(unit("Red", f"{wide} wide"), BLUE, None).working[1].startswith(f"{fighting} stands × 2")


def test_depth_adds_two_at_most():
    assert (
        "Score 0 + 2 depth = 2 against 0"
        in rule(unit("Red", "army list", 16), unit("Blue", stands=6), None).working
    )


@pytest.mark.parametrize(
    ("dice", "modifiers", "verdict"),
    [
        (faces(2, 0) + " 6", None, "Melee to Red. Blue: 8/8 stands, 2 wounds. Red: 8/8 stands"),
        (faces(2, 0) + " 5", None, "Melee to Red. Blue: 8/8 stands, 2 wounds, shaken. Red: 8/8 stands"),
        (faces(2, 0) + " 5", "target shaken", "Melee to Red. Blue: routed. Red: 8/8 stands"),
        (faces(0, 3) + " 6", None, "Melee to Blue. Red: 7/8 stands, shaken. Blue: 8/8 stands"),
        (faces(3, 3), None, "A drawn melee. Blue: 7/8 stands. Red: 7/8 stands"),
    ],
)
def test_morale_after_a_melee(dice, modifiers, verdict):
    assert rule(RED, BLUE, dice, modifiers=modifiers).verdict == verdict


def test_the_morale_target_is_a_setting():
    assert "shaken" in rule(RED, BLUE, faces(2, 0) + " 6", morale_target=7).verdict


def test_a_destroyed_unit_strikes_back_and_nobody_tests():
    fight = rule(RED, unit("Blue", "chariots", 1), "9 9 9 1, 9 9")
    assert fight.verdict == "Melee to Red. Blue: destroyed. Red: 8/8 stands, 2 wounds"


@pytest.mark.parametrize(
    ("dice", "condition"),
    [
        (faces(2), "8/8 stands, 2 wounds"),
        (faces(6) + " 6", "6/8 stands"),
        (faces(6) + " 5", "6/8 stands, shaken"),
    ],
)
def test_shooting_tests_by_the_stands_lost(dice, condition):
    assert rule(ARCHERS, BLUE, dice, "bows").verdict.endswith(f"Blue: {condition}")


def test_a_shot_uses_bs_and_does_not_shake_a_column():
    shot = rule(unit("Red", "bow, BS good, CS poor"), unit("Blue", "2 wide"), "6 5 1 1 1 1 1 1", "bow")
    assert shot.verdict == "1 wound from the shot. Blue: 8/8 stands, 1 wound"


@pytest.mark.parametrize(
    ("dice", "wanted"),
    [("1", "7 more d10 for the attacks of Red"), (faces(1), "8 d10 for the attacks of Blue"),
     (faces(1, 0), "1 d10 for the morale of Blue")],
)  # fmt: skip
def test_table_dice_are_asked_for_in_order(dice, wanted):
    with pytest.raises(MoreDice, match=wanted):
        rule(RED, BLUE, dice)


def test_48_dice_are_all_shown_in_short_rows():
    shot = rule(unit("Red", "bow, army list, 24 wide", 24), BLUE, "10 " * 48, "bow")
    rows = [line for line in shot.working if line.startswith("🎲")]
    assert sum(len(row.partition("→")[0].split()) for row in rows) == 48
    assert max(map(len, rows)) <= 35 and shot.verdict.endswith("destroyed")


async def test_stands_lost_before_count_against_morale(club):
    await club.table("crusader", [ARCHERS], [BLUE])
    await club.ann("wound", character="Blue", amount=8)
    said = await club.ann("attack", attacker="Red", target="Blue", weapon="bow", dice=faces(1) + " 6")
    assert "🎲6 + 2 Trained − 1 lost now − 2 lost before = 5" in said and "5/8 stands, shaken" in said.verdict


async def test_wounds_become_stands_with_no_house_rule(club):
    await club.table("crusader", [KNIGHTS], [FYRD, RED, BLUE])
    for amount, condition in [(2, "8/8 stands, 2 wounds"), (1, "7/8 stands"), (7, "5/8 stands, 1 wound")]:
        said = await club.ann("wound", character="Saxon Fyrd", amount=amount)
        assert said.verdict == f"Saxon Fyrd: {condition}" and "house" not in said.words
    status = await club.ann("status")
    assert "5/8 stands, 1 wound, 4 wide, 1 deep, Wnd 3, Move 4″" in status and "270 points" in status
    for name in ("Saxon Fyrd", "Red"):
        said = await club.ann("wound", character=name, amount=99)
        assert said.verdict == f"{name}: destroyed" and "house" not in said.words
    assert not club.battle.result
    assert (await club.ann("heal", character="Red", amount=4)).verdict == "Red: healed, 2/8 stands, 2 wounds"
    await club.refused(club.ann("heal", character="Blue"), "Blue: already unhurt.")


async def test_refusals(club):
    ask = {"attacker": "Norman Knights", "target": "Saxon Fyrd"}
    await club.refused(
        club.ann("ruling", game="crusader", **ask, modifiers="charge, shaken"), "shaken unit cannot charge"
    )
    await club.refused(
        club.ann("ruling", game="crusader", **ask, modifiers="charge, target caught"), "Only skirmishers"
    )
    await club.table("crusader", [KNIGHTS], [FYRD])
    await club.refused(club.ann("attack", **ask, modifiers="target shaken"), "is for rulings")
    await club.refused(club.ann("act", character="Norman Knights", action="shoot"), "no missile weapon")
    await club.refused(
        club.ann("act", character="Norman Knights", action="rally"), "Norman Knights: not shaken"
    )
    await club.refused(club.ann("act", character="Norman Knights", action="flee"), "only skirmishers")
