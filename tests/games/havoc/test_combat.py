"""One Assault or one shot, at a table and in rulings."""

import pytest

RONIN = "Ronin: MOV 5, MAD 3, RDF 2, DMG 2, ARM 2, Wounds"
ARCHER = "Archer: MOV 5, MAD 2, RAT 3, RDF 2, DMG 1, ARM 1, Wounds"


def ruling(club, attacker, dice, target=RONIN, **options):
    return club.ann("ruling", game="havoc", attacker=attacker, target=target, dice=dice, **options)


async def test_an_assault_takes_its_dice_in_order(club):
    await club.table("havoc", "Champion", [RONIN])
    dice = "5 4, 3, 2 2 1, 3 1, 6 2 1, 4 3, 5 4, 2 1, 3"
    said = await club.ann("attack", attacker="Champion", target="Ronin", dice=dice)
    assert said.verdict == "Ronin is unhurt, and Champion now has 1 Wound"
    assert "Attack 🎲6 2 1 = 8" in said and "house rule: the Assault" in said
    assert (club.condition("Ronin"), club.condition("Champion")) == ("unhurt", "1 Wound")


@pytest.mark.parametrize(
    ("dice", "wanted"),
    [
        ("6 4", "1 d6 for the attack roll by Champion"),
        ("5 4", "1 d6 for the defence roll by Ronin"),
        ("5 4 3", "3 d6 for the DMG roll by Champion"),
        ("5 4 3 5 5 5", "2 d6 for the ARM roll by Ronin"),
        ("5 4 3 5 5 5 1 1", "1 d6 for the Death roll against Ronin"),
        ("1 1 2", "2 d6 for the attack roll by Ronin"),
    ],
)
async def test_each_roll_is_asked_for_by_name(club, dice, wanted):
    await club.table("havoc", "Champion", [RONIN])
    assert wanted in await club.ann("attack", attacker="Champion", target="Ronin", dice=dice)


async def test_a_wound_leaves_declared_dice_alone_and_the_dead_do_not_strike_back(club):
    said = await ruling(club, "Champion", "5 4, 3, 5 5 5, 1 1, 1, 2 2, 2 2")
    assert "Ronin now has 1 Wound" in said.verdict and "Attack 🎲2 2 = 4" in said
    said = await ruling(club, "Champion", "5 4, 3, 5 5 5, 1 1, 6 6 1")
    assert said.verdict == "Champion hits: Ronin is eliminated" and "strikes back" not in said


@pytest.mark.parametrize(
    ("modifiers", "line"),
    [
        ("banner", "Archer: 2 attack, 1 defence"),
        ("banner, wounds 2", "Archer: 1 attack, 0 defence"),
        ("attack 2", "Archer: 2 attack, 0 defence"),
        ("target attack 1, target banner", "Ronin: 1 attack, 3 defence"),
        ("token", "Attack dice: 1 + 1 token"),
        ("target defence token", "Defence dice: 1 + 1 token"),
    ],
)
async def test_melee_modifiers(club, modifiers, line):
    assert line in await club.ann("ruling", game="havoc", attacker=ARCHER, target=RONIN, modifiers=modifiers)


@pytest.mark.parametrize(
    ("modifiers", "dice", "verdict"),
    [
        ("wounds 0", "3 2 1, 3 2", "misses: Ronin is unhurt"),
        ("wounds 0", "3 3 1, 3 2, 4, 2 2", "hits, but does no damage: Ronin is unhurt"),
        ("wounds 0", "3 3 1, 3 2, 5, 2 2, 1", "hits: Ronin now has 1 Wound"),
        ("target cover", "3 3 1, 3 2 3", "misses: Ronin is unhurt"),
        ("wounds 2, target wounds 1", "3, 3", "misses: Ronin still has 1 Wound"),
        ("wounds 2, bought", "1 1 1, 3 3", "misses: Ronin is unhurt"),
        ("non-lethal, damage token", "3 3 1, 3 2, 3 2, 2 2", "hits: Ronin now has 1 Wound"),
        ("augment 1", "3 3 1, 3 2, 5, 2 2, 6 5 2", "hits: Ronin is eliminated"),
    ],
)
async def test_shots(club, modifiers, dice, verdict):
    said = await ruling(club, ARCHER, dice, weapon="ranged", modifiers=modifiers)
    assert said.verdict == f"Archer {verdict}" and "shooting" in said


@pytest.mark.parametrize(
    ("attacker", "options", "why"),
    [
        ("Champion", {"modifiers": "attack 5"}, "has MAD 4 now"),
        ("Champion", {"modifiers": "attack 0"}, "out of range"),
        ("Champion", {"modifiers": "augment 2"}, "1 Augmentation at most"),
        ("Champion", {"modifiers": "target cover"}, "only against a shot"),
        ("Champion", {"modifiers": "bought"}, "cannot shoot"),
        ("Teppo", {"modifiers": "wounds 1"}, "lacks the Wounds trait"),
        ("Teppo", {"modifiers": "banner", "weapon": "ranged"}, "only in melee"),
    ],
)
async def test_what_cannot_be_is_refused(club, attacker, options, why):
    await club.refused(ruling(club, attacker, "1", **options), why)


async def test_a_table_counts_tokens_but_is_never_stopped(club):
    await club.table("havoc", [ARCHER], [RONIN])
    await club.ann("initiative", dice="6 1")
    shot = {"attacker": "Archer", "target": "Ronin", "modifiers": "bought, token", "dice": "1 1 1 1, 5 5"}
    assert "too few" not in await club.ann("attack", **shot)
    assert "Momentum · 1 HAVOC token" in await club.ann("status")
    assert "too few HAVOC tokens" in await club.ann("attack", **shot)


async def test_a_table_rolls_its_own_assault(club):
    await club.table("havoc", "Champion", [RONIN])
    await club.ann("initiative", dice="6 1")
    await club.ann("move", character="Champion", to="Ronin")
    assert (club.battle.phase, club.dice.rolled) == ("The Assault", 0)
    await club.ann("attack", attacker="Champion", target="Ronin", dice="1 1, 5, 1 1, 5 5")
    assert "Roll for Momentum" in club.ann.latest.buttons
