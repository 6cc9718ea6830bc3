"""The verdicts and sums that players read. Only these tests should break when they are reworded."""

import pytest

from tests.games.crusader.units import FYRD, KNIGHTS, faces, unit
from tests.support.skirmish import Skirmish
from umpire.games.crusader.state import State


def lines(did):
    [entry] = did.report.entries
    return [entry.verdict, *entry.working]


def table(red="", blue="", **named):
    return Skirmish("crusader", [unit("Red", red)], [unit("Blue", blue)], **named)


def test_the_knights_charge_the_fyrd():
    game, dice = Skirmish("crusader", [KNIGHTS], [FYRD]), "5 5 9 10 1 4, then 9 8 8 1 2 3 4 5, 6"
    assert lines(game.attack("Norman Knights", "Saxon Fyrd", dice, modifiers="charge")) == [
        "Norman Knights attacked with lance, and won. "
        "Saxon Fyrd: 7 of 8 stands left, carrying 1 wound, shaken. "
        "Norman Knights: 6 of 6 stands left, carrying 1 wound",
        "Norman Knights: 4 wounds dealt",
        "3 stands × 2 attacks = 6 dice",
        "Needs 7 − 1 good CS − 1 charge = 5",
        "🎲5 5 9 10 [1] [4] → 4",
        "4 wounds at Wnd 3: 1 stand lost",
        "Saxon Fyrd: 1 wound dealt",
        "4 stands × 2 attacks = 8 dice",
        "Needs 7 + 2 Heavy armour = 9",
        "🎲9 [8] [8] [1] [2] [3] [4] [5] → 1",
        "1 wound at Wnd 4: 0 stands lost",
        "Score 4 + 1 depth = 5 against 1 + 1 depth = 2: Norman Knights by 3",
        "Saxon Fyrd: morale test",
        "🎲6 + 2 Trained − 3 margin = 5, needing 6: fails",
    ]


def test_melees_that_are_lost_or_drawn():
    lost, drawn = (table().attack("Red", "Blue", dice) for dice in (faces(0, 3) + " 6", faces(3, 3)))
    assert lines(lost)[0] == (
        "Red attacked hand to hand, and lost. Red: 7 of 8 stands left, shaken. Blue: 8 of 8 stands left"
    )
    assert lines(drawn)[0] == (
        "Red attacked hand to hand, and drew. Blue: 7 of 8 stands left. Red: 7 of 8 stands left"
    )


def test_a_shot_at_the_limit_on_a_unit_with_losses():
    game = table("bow", to_hit=10)
    assert lines(game.wound("Blue", 8)) == [
        "Blue: 6 of 8 stands left, carrying 2 wounds",
        "8 wounds at Wnd 3: 2 stands lost",
    ]
    assert lines(game.attack("Red", "Blue", faces(1) + " 6", "bow", "target cover")) == [
        "Red shot with bow: 1 wound. Blue: 5 of 8 stands left, shaken",
        "Red: 1 wound dealt",
        "4 stands × 2 attacks = 8 dice",
        "Needs 10 + 1 cover = 11, limited to 10",
        "🎲10 [1] [1] [1] [1] [1] [1] [1] → 1",
        "1 wound + 2 carried = 3 at Wnd 3: 1 stand lost",
        "Blue: morale test",
        "🎲6 + 2 Trained − 1 lost now − 2 lost before = 5, needing 6: fails",
    ]


def test_48_dice_are_all_shown_in_short_rows():
    game = Skirmish("crusader", [unit("Red", "bow, army list, 24 wide", 24)], [unit("Blue")])
    shot = game.attack("Red", "Blue", "10 " * 48, "bow").report.entries[0]
    rows = [line for line in shot.working if line.startswith("🎲")]
    assert sum(len(row.partition("→")[0].split()) for row in rows) == 48
    assert max(map(len, rows)) <= 35 and shot.verdict.endswith("destroyed")


def test_a_unit_that_is_caught_fleeing():
    did = table(blue="skirmishers").attack("Red", "Blue", modifiers="charge, target caught")
    assert did.report.entries[0].working[0] == "Blue: caught fleeing, so shaken"


@pytest.mark.parametrize(
    ("action", "choice", "dice", "verdict"),
    [
        ("march", None, (), "Red: marched up to 8″"),
        ("flee", None, "4", "Red: fled 8″"),
        ("reform", "6", "7", "Red: failed to reform, and still 4 wide, skirmish order"),
        ("rally", None, "6", "Red: rallied, and no longer shaken"),
    ],
)
def test_other_actions(action, choice, dice, verdict):
    game = table("skirmishers")
    game.model("Red").state = State(shaken=True)
    assert lines(game.act("Red", action, choice, dice=dice))[0] == verdict


def test_routing_and_healing():
    game = Skirmish("crusader", [unit("Red")], [unit("Blue"), FYRD])
    assert lines(game.wound("Blue", 7, "routed"))[0] == "Blue: routed"
    assert lines(game.heal("Blue", 2)) == [
        "Blue: healed, 7 of 8 stands left, carrying 2 wounds",
        "2 wounds healed",
    ]


async def test_show_and_status_give_what_follows_from_the_profile(club):
    await club.ann("character add", game="crusader", profile=KNIGHTS)
    said = await club.ann("character show", name="Norman Knights")
    for fact in ("Wnd 4, Hatk 2, Matk 0", "3 wide, 2 deep", "charge, march or rout 16″", "270 points"):
        assert fact in said
    await club.table("crusader", [KNIGHTS], [FYRD])
    await club.ann("wound", character="Saxon Fyrd", amount=10)
    status = await club.ann("status")
    assert (
        "5 of 8 stands left, carrying 1 wound, 4 wide, 1 deep, Wnd 3, Move 4″" in status
        and "270 points" in status
    )


async def test_odds_show_both_sides_by_stands_and_no_duel(club):
    said = await club.ann("odds", attacker="Norman Knights", target="Saxon Fyrd", modifiers="charge")
    for fact in (
        "mean wounds 3.6",
        "7 of 8 stands left, shaken",
        "Norman Knights, after the attack",
    ):
        assert fact in said
    assert "1 wound" not in said and "to the end" not in said and "house rules: melee and morale" in said
