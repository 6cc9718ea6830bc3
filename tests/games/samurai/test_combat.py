import pytest

from tests.games.samurai.oracle import ask
from umpire.dice.sources import TableDice

PAIR = ["Jiro: samurai"], ["Taro: samurai"]


def ruling(attacker, target, dice, modifiers=None, weapon=None):
    (entry,) = ask(attacker, target, weapon, modifiers).rule({}, TableDice(dice)).entries
    return entry


@pytest.mark.parametrize(
    ("attacker", "dice", "mine", "theirs"),
    [
        ("samurai", "4 3 2 3 3", "unhurt", "1/3 wounds"),
        ("samurai", "6 1 2 3 2 1 5 4", "killed", "1/3 wounds, stunned"),
        ("hero, two weapons", "1 1 3 2 3", "unhurt", "killed"),
    ],
)
async def test_the_checks(club, attacker, dice, mine, theirs):
    await club.table("samurai", [f"Jiro: {attacker}"], PAIR[1])
    said = await club.ann("attack", attacker="Jiro", target="Taro", dice=dice)
    assert (club.condition("Jiro"), club.condition("Taro")) == (mine, theirs)
    assert theirs in said.verdict and "house" not in said.words.lower()


async def test_table_dice_are_asked_for_a_stage_at_a_time(club):
    await club.table("samurai", *PAIR)
    for dice, wanted in (
        ("6 1", "1 d6 for Taro’s red, then 1 for Taro’s white"),
        ("6 1 2 3", "2 d6 for Taro’s injury"),
        ("6 1 2 3 5", "1 more d6 for Taro’s injury"),
        ("6 1 2 3 5 1", "2 d6 for Jiro’s injury"),
    ):
        assert wanted in await club.ann("attack", attacker="Jiro", target="Taro", dice=dice)
        assert club.condition("Taro") == "unhurt"


@pytest.mark.parametrize(
    ("dice", "scored"),
    [("3 6 1 3", "no hit"), ("4 6 1 3 1", "one hit"), ("5 6 1 3 1", "one hit"), ("6 6 1 3 1 1", "two hits")],
)
def test_higher_is_one_hit_and_double_is_two(dice, scored):
    assert ruling("samurai", "samurai", dice).working[1].endswith(scored)


def totals(working):
    return [int(line.split(":")[0][-1]) for line in working]


@pytest.mark.parametrize(
    ("kit", "foe", "modifier", "attack", "defence"),
    [
        ("samurai, axe, hammer, bow", "samurai", "", 0, 0),
        ("hero", "samurai", "", 1, 1),
        ("samurai, two weapons", "samurai", "", 1, 1),
        ("samurai, polearm", "samurai", "", 1, 0),
        ("samurai, mounted", "samurai", "", 2, 1),
        ("samurai, mounted", "samurai, mounted", "", 0, 0),
        ("samurai", "samurai", "outnumber 2", 2, 2),
        ("samurai", "samurai", "still", 1, 0),
        ("samurai", "samurai", "higher", 0, 1),
        ("samurai", "samurai", "cover", 0, 1),
    ],
)
def test_melee_bonuses_for_either_figure(kit, foe, modifier, attack, defence):
    assert totals(ruling(kit, foe, "1 6 1 6", modifier).working) == [1 + attack, 6, 1, 6 + defence]
    swapped = ruling(foe, kit, "1 6 1 6", modifier and f"target {modifier}")
    assert totals(swapped.working) == [1, 6 + defence, 1 + attack, 6]


@pytest.mark.parametrize(
    ("shooter", "target", "modifiers", "attack", "defence"),
    [
        ("samurai, mounted, polearm, two weapons", "samurai, two weapons", "", 2, 0),
        ("hero", "hero", "", 3, 1),
        ("samurai", "samurai", "target moving", 1, 0),
        ("samurai", "samurai", "target higher", 2, 1),
        ("samurai", "samurai", "target cover", 2, 2),
    ],
)
def test_a_shots_bonuses(shooter, target, modifiers, attack, defence):
    assert totals(ruling(f"{shooter}, bow", target, "1 6", modifiers, "yumi").working) == [
        1 + attack,
        6 + defence,
    ]


@pytest.mark.parametrize(
    ("striker", "victim", "melee", "shot"),
    [
        ("samurai", "samurai", 0, 0),
        ("hero", "samurai", 1, 1),
        ("hero", "hero", 0, 0),
        ("samurai", "hero", -1, -1),
        ("ninja", "samurai", 1, 1),
        ("ninja", "hero", -1, -1),
        ("samurai, hammer", "samurai", 1, 0),
        ("ninja, hammer, two weapons", "samurai", 3, 1),
    ],
)
@pytest.mark.parametrize("face", range(1, 7))
def test_injuries(striker, victim, melee, shot, face):
    results = ["stunned"] * 2 + ["wounded"] * 3 + ["killed"] * 5
    assert ruling(striker, victim, f"6 6 1 4 {face}").working[-1].endswith(results[face + melee])
    assert (
        ruling(f"{striker}, bow", victim, f"4 4 {face}", weapon="bow")
        .working[-1]
        .endswith(results[face + shot])
    )


@pytest.mark.parametrize(
    ("kind", "limit"), [("peasant", 2), ("ashigaru", 2), ("samurai", 3), ("ninja", 3), ("hero", 4)]
)
async def test_wound_limits(club, kind, limit):
    await club.table("samurai", PAIR[0], [f"Taro: {kind}", "Pal: peasant"])
    await club.ann("wound", character="Taro", amount=limit - 1)
    await club.ann("wound", character="Taro", modifiers="stun")
    assert club.condition("Taro") == f"{limit - 1}/{limit} wounds, stunned"
    assert (await club.ann("wound", character="Taro")).verdict == "Taro is out of action"
    await club.ann("heal", character="Taro")
    assert (await club.ann("wound", character="Taro", modifiers="kill")).verdict == "Taro is killed"
    await club.ann("heal", character="Taro")
    assert club.condition("Taro") == f"{limit - 1}/{limit} wounds"


async def test_with_no_map_outnumbering_follows_from_who_has_fought(club):
    await club.table("samurai", ["Jiro: samurai", "Saburo: samurai"], PAIR[1])
    assert "outnumbering" not in await club.ann("attack", attacker="Jiro", target="Taro", dice="1 6 1 6")
    assert "Saburo attacks 🎲1 + 1 outnumbering" in await club.ann(
        "attack", attacker="Saburo", target="Taro", dice="1 6 1 6"
    )
    assert "Jiro defends 🎲6 + 1 outnumbering" in await club.ann(
        "attack", attacker="Taro", target="Jiro", dice="1 6 1 6"
    )


async def test_a_stated_outnumber_replaces_the_count_for_both(club):
    await club.table("samurai", ["Jiro: samurai"], ["Taro: samurai", "Goro: samurai"])
    await club.ann("attack", attacker="Jiro", target="Taro", dice="1 6 1 6")
    fight = {"attacker": "Jiro", "target": "Goro", "dice": "1 6 1 6"}
    assert "how outnumbering is counted" in await club.ann("attack", **fight)
    said = await club.ann("attack", modifiers="outnumber 1", **fight)
    assert "Jiro attacks 🎲1 + 1 outnumbering" in said and "Goro attacks 🎲1\n" in said
    assert "is counted" not in said


async def test_a_ninjas_third_wound_is_marked_as_ours(club):
    await club.table("samurai", ["Jiro: samurai"], ["Kage: ninja", "Goro: samurai"])
    assert "house rule" not in await club.ann("wound", character="Kage", amount=2)
    assert "a ninja is out at the third wound" in await club.ann("wound", character="Kage")
    await club.refused(
        club.ann("wound", character="Goro", modifiers="stun, kill"), "either stunned or killed"
    )
