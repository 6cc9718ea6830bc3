import pytest

from tests.games.samurai.oracle import ask
from tests.games.samurai.playing import Fight
from tests.support.skirmish import refused
from umpire.dice.sources import MoreDice, TableDice
from umpire.games.samurai.state import State

PAIR = ["Jiro: samurai"], ["Taro: samurai"]
STUNNED, WOUNDED, KILLED = State(stuns=1), State(wounds=1), State(out=True, killed=True)


class NotedDice(TableDice):
    """Table dice that keep each request, with its answer."""

    def __init__(self, typed):
        super().__init__(typed)
        self.rolls = []

    def roll(self, request, what):
        self.rolls.append((request, answer := super().roll(request, what)))
        return answer


def roll(attacker, target, typed, modifiers=None, weapon=None):
    """Make an attack that must use all these dice. Return its first request and answer, and its outcome."""
    question, dice = ask(attacker, target, weapon, modifiers), NotedDice(typed)
    outcome = question.game.build_attack(question.matchup(question.battle({})))(dice)
    dice.finish()
    return *dice.rolls[0], outcome


@pytest.mark.parametrize(
    ("attacker", "dice", "mine", "theirs"),
    [
        ("samurai", "4 3 2 3 3", State(), WOUNDED),
        ("samurai", "6 1 2 3 2 1 5 4", KILLED, State(wounds=1, stuns=1)),
        ("hero, two weapons", "1 1 3 2 3", State(), KILLED),
    ],
)
def test_the_checks(attacker, dice, mine, theirs):
    fight = Fight([f"Jiro: {attacker}"], PAIR[1])
    melee = fight.attack("Jiro", "Taro", dice)
    assert (fight.state("Jiro"), fight.state("Taro")) == (mine, theirs)
    assert not melee.house


def test_table_dice_are_asked_for_a_stage_at_a_time():
    fight = Fight(*PAIR)
    for dice, wanted in (
        ("6 1", "1 d6 for Taro’s red, then 1 for Taro’s white"),
        ("6 1 2 3", "2 d6 for Taro’s injury"),
        ("6 1 2 3 5", "1 more d6 for Taro’s injury"),
        ("6 1 2 3 5 1", "2 d6 for Jiro’s injury"),
    ):
        with pytest.raises(MoreDice) as asked:
            fight.attack("Jiro", "Taro", dice)
        assert asked.value.wanted == wanted


@pytest.mark.parametrize(
    ("dice", "scored"),
    [("3 6 1 3", 0), ("4 6 1 3 1", 1), ("5 6 1 3 1", 1), ("6 6 1 3 1 1", 2)],
)
def test_higher_is_one_hit_and_double_is_two(dice, scored):
    assert roll("samurai", "samurai", dice)[1] == (scored, 0)


def bonuses(*blows):
    return [(blow.attack, blow.defence) for blow in blows]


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
    melee, *_ = roll(kit, foe, "1 6 1 6", modifier)
    swapped, *_ = roll(foe, kit, "1 6 1 6", modifier and f"target {modifier}")
    assert bonuses(melee.given, melee.returned) == [(attack, 0), (0, defence)]
    assert bonuses(swapped.returned, swapped.given) == [(attack, 0), (0, defence)]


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
    shot, *_ = roll(f"{shooter}, bow", target, "1 6", modifiers, "yumi")
    assert bonuses(shot) == [(attack, defence)]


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
    results = [STUNNED] * 2 + [WOUNDED] * 3 + [KILLED] * 5
    assert roll(striker, victim, f"6 6 1 4 {face}")[-1].target == results[face + melee]
    assert roll(f"{striker}, bow", victim, f"4 4 {face}", weapon="bow")[-1].target == results[face + shot]


@pytest.mark.parametrize(
    ("kind", "limit"), [("peasant", 2), ("ashigaru", 2), ("samurai", 3), ("ninja", 3), ("hero", 4)]
)
def test_wound_limits(kind, limit):
    fight = Fight(PAIR[0], [f"Taro: {kind}", "Pal: peasant"])
    fight.wound("Taro", amount=limit - 1)
    fight.wound("Taro", modifiers="stun")
    assert fight.state("Taro") == State(wounds=limit - 1, stuns=1)
    assert fight.wound("Taro").kinds == ["out"] and fight.state("Taro") == State(out=True, wounds=limit)
    fight.heal("Taro")
    fight.wound("Taro", modifiers="kill")
    assert fight.state("Taro") == State(out=True, killed=True, wounds=limit - 1)
    fight.heal("Taro")
    assert fight.state("Taro") == State(wounds=limit - 1)


def test_with_no_map_outnumbering_follows_from_who_has_fought():
    fight = Fight(["Jiro: samurai", "Saburo: samurai"], PAIR[1])
    assert fight.situation("Jiro", "Taro") == {}
    fight.attack("Jiro", "Taro", "1 6 1 6")
    assert fight.situation("Saburo", "Taro") == {"outnumber": 1}
    fight.attack("Saburo", "Taro", "1 6 1 6")
    assert fight.situation("Taro", "Jiro") == {"target outnumber": 1}


def test_a_stated_outnumber_replaces_the_count_for_both():
    fight = Fight(["Jiro: samurai"], ["Taro: samurai", "Goro: samurai"])
    fight.attack("Jiro", "Taro", "1 6 1 6")
    assert fight.attack("Jiro", "Goro", "1 6 1 6").house == ["how outnumbering is counted"]
    # Jiro hits only at +1 against no bonus, and Goro would hit if he kept his.
    stated = fight.attack("Jiro", "Goro", "3 2 3 3 2", modifiers="outnumber 1")
    assert (fight.state("Jiro"), fight.state("Goro"), stated.house) == (State(), WOUNDED, [])


def test_a_ninjas_third_wound_is_marked_as_ours():
    fight = Fight(["Jiro: samurai"], ["Kage: ninja", "Goro: samurai"])
    assert not fight.wound("Kage", 2).house
    assert fight.wound("Kage").house == ["a ninja is out at the third wound"]
    with refused("either"):
        fight.wound("Goro", modifiers="stun, kill")
