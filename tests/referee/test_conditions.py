"""Conditions as rules: what they change, what they cost, and that they end without a trace."""

import random

import pytest

from tests.support.skirmish import PLAYERS, UMPIRE, Skirmish, refused
from umpire.engine import conditions, marks, parse_condition
from umpire.engine.actions import Move, Strike, Timing
from umpire.engine.condition_state import Condition
from umpire.engine.play import Play
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.referee.conditions import AddCondition, CountRound, RemoveCondition
from umpire.referee.rights import NeedsConsent
from umpire.roster.forces import ready_made
from umpire.roster.recruits import as_character

ANN, BOB = PLAYERS
RED_FIRST = "9 1"


def give(fight, who, name, change=None, rounds=None, by=UMPIRE):
    model = fight.model(who)
    condition = parse_condition.read(fight.game, model, name, change, rounds)
    return fight.submit(by, AddCondition(model.id, condition))


def end(fight, who, name, by=UMPIRE):
    return fight.submit(by, RemoveCondition(fight.model(who).id, name))


def counted(happened):
    return [line for entry in happened.report.entries for line in entry.working if line.startswith("Counted")]


def karasudo(**options):
    return Skirmish("karasudo", "Axel", "Brad", **options)


def ready(key, **options):
    red, blue = (force.title for force in ready_made(GAMES[key])[:2])
    return Skirmish(key, red, blue, **options)


@pytest.mark.parametrize("key", GAMES)
def test_any_conditions_removed_in_any_order_leave_the_model_as_it_was(key):
    chance, fight, changed = random.Random(key), ready(key), 0
    statistics = list(marks.steps_of(fight.game))
    for model in [it for it in fight.battle.models if it.fights][:8]:
        if fight.game.strength(model.profile, model.state) and key in ("karasudo", "crusader"):
            fight.wound(model.name, 1)
        before, names = fight.model(model.name), []
        for name in "ABCD":
            changes = {it: chance.choice([-9, -2, -1, 1, 2, 9]) for it in chance.choices(statistics, k=2)}
            try:
                fight.submit(UMPIRE, AddCondition(model.id, Condition(name, changes)))
                names.append(name)
            except Refusal as refusal:
                assert "put it out" in str(refusal)
        changed += fight.model(model.name).profile != before.profile
        for name in chance.sample(names, len(names)):
            end(fight, model.name, name)
        after = fight.model(model.name)
        assert (after.sheet, after.state, after.marks) == (before.sheet, before.state, ())
        assert (after.own_sheet, after.conditions) == (None, ())
    assert changed


@pytest.mark.parametrize("key", GAMES)
def test_a_chat_game_goes_on_when_nobody_can_act_and_the_condition_runs_out(key):
    fight = ready(key, mode="chat")
    for model in fight.battle.models:
        give(fight, model.name, "Stunned", "no actions", 3)
    for _ in range(60):
        if not any(model.conditions for model in fight.battle.models):
            break
        stunned = [model.name for model in fight.battle.able() if model.conditions]
        legal = [fight.game.action(it.action, fight.battle) for name in stunned for it in fight.legal(name)]
        assert not any(isinstance(it, Move | Strike) and it.timing is Timing.TURN for it in legal)
        fight.done()
    assert not any(model.conditions for model in fight.battle.models) and fight.battle.able()


def test_a_condition_is_named_only_in_the_sums_that_it_changes():
    fight = karasudo()
    give(fight, "Axel", "Weak", "Vigour -1")
    give(fight, "Axel", "Dazed", "Aw -1")
    give(fight, "Brad", "Slow", "agility −2")
    slow, weak = "Counted for Brad: Slow (−2 Agility)", "Counted for Axel: Weak (−1 Vigour)"
    assert counted(fight.attack("Axel", "Brad", "1 10")) == [slow]
    assert counted(fight.attack("Axel", "Brad", "2 2")) == [weak, slow]
    assert counted(fight.initiative(RED_FIRST)) == ["Counted for Axel: Dazed (−1 Awareness)"]


@pytest.mark.parametrize(
    ("key", "counts", "idle"),
    [("havoc", "MAD -1", "MOV -1"), ("joyous", "Body -1", "Size +1"), ("crusader", "CS -1", "T&L -1")],
)
def test_a_melee_names_the_statistic_that_it_uses(key, counts, idle):
    fight = ready(key)
    one, other = (fight.battle.fighting_models(side)[0].name for side in (0, 1))
    give(fight, one, "Cursed", counts)
    give(fight, one, "Odd", idle)
    [line] = counted(fight.attack(one, other))
    assert "Cursed" in line and "Odd" not in line


def test_harm_is_done_as_each_round_ends_and_the_last_ends_the_condition():
    fight = karasudo()
    fight.initiative(RED_FIRST)
    give(fight, "Axel", "Poisoned", "1 damage per round, Agility -2", 2)
    assert "condition ends" not in fight.initiative(RED_FIRST).kinds
    assert fight.initiative(RED_FIRST).kinds == ["condition harms", "wound", "condition ends", "round"]
    assert (fight.state("Axel").lost, fight.model("Axel").profile.agility) == (2, 3)


def test_harm_that_fells_the_last_model_ends_the_battle_before_another_round():
    fight = karasudo()
    fight.initiative(RED_FIRST)
    give(fight, "Axel", "Burning", "9 harm")
    assert fight.initiative().kinds[-1] == "victory" and fight.battle.round == 1


def test_a_table_with_no_initiative_counts_its_own_rounds():
    fight = karasudo()
    assert "/condition round" in give(fight, "Axel", "Burning", "1 harm", 1).report.entries[0].working[-1]
    fight.submit(ANN, CountRound())
    assert fight.state("Axel").lost == 1 and not fight.model("Axel").conditions
    with refused("nothing to count"):
        fight.submit(ANN, CountRound())
    fight.initiative(RED_FIRST)
    with refused("under way"):
        fight.submit(ANN, CountRound())


def test_actions_are_lost_at_once_and_each_round_and_come_back_on_removal():
    fight = karasudo()
    fight.initiative(RED_FIRST)
    for _ in range(2):
        give(fight, "Axel", "Winded", "-1 action")
        assert fight.model("Axel").actions == 1
    assert "actions lost" in fight.initiative(RED_FIRST).kinds and fight.model("Axel").actions == 1
    end(fight, "Axel", "winded")
    assert fight.model("Axel").actions == 2


def test_a_round_of_several_phases_pays_only_once():
    fight = ready("havoc")
    name = fight.battle.models[0].name
    give(fight, name, "Winded", "loses 1 action")
    fight.initiative("6 1")
    assert fight.model(name).actions == 0
    while fight.battle.phase == "Phase 1":
        fight.done()
    assert fight.model(name).actions == 1


def test_a_lowered_maximum_keeps_the_wounds_and_may_not_fell():
    fight = karasudo()
    fight.wound("Axel", 3)
    give(fight, "Axel", "Withered", "Health -2")
    assert (fight.model("Axel").profile.health, fight.state("Axel").lost) == (4, 3)
    with refused("put it out"):
        give(fight, "Axel", "Worse", "H -1")


def test_a_model_falls_when_the_health_that_held_it_up_ends():
    fight = Skirmish("karasudo", "Axel x2", "Brad")
    give(fight, "Axel 1", "Blessed", "Health +5")
    fight.wound("Axel 1", 8)
    assert end(fight, "Axel 1", "Blessed").kinds == ["condition fells"]
    assert (fight.state("Axel 1").out, fight.state("Axel 1").lost) == (True, 6)


def test_a_new_profile_keeps_the_conditions():
    fight = karasudo()
    give(fight, "Axel", "Slow", "Agility -1")
    own, axel = fight.game.sheet("V3 A6 W3 Aw3 S1"), fight.model("Axel")
    conditions.set_own_sheet(Play(fight.game, fight.battle, None), axel, own)
    assert axel.profile.agility == 5
    end(fight, "Axel", "Slow")
    assert fight.model("Axel").sheet is own


def test_star_dice_come_and_go_with_the_trait():
    fight = Skirmish("joyous", ["Ur: Body 4, Sword"], ["Og: Body 3, Sword"])
    give(fight, "Ur", "Favoured", "Star +1")
    assert fight.state("Ur").star_dice == 4
    end(fight, "Ur", "Favoured")
    assert fight.state("Ur").star_dice == 0


def test_in_a_chat_game_even_a_blessing_on_your_own_model_needs_consent():
    fight = karasudo(mode="chat", dice=(9, 1))
    for who in ("Axel", "Brad"):
        with pytest.raises(NeedsConsent) as need:
            give(fight, who, "Blessed", "Agility +2", by=ANN)
        assert need.value.asked == [BOB.id]
    give(fight, "Axel", "Slow", "Agility -1")
    with pytest.raises(NeedsConsent):
        end(fight, "Axel", "Slow", by=ANN)


def test_ten_is_the_limit():
    fight = karasudo()
    for number in range(10):
        give(fight, "Axel", f"Curse {number}")
    give(fight, "Axel", "curse 3", rounds=2)
    with refused("limit"):
        give(fight, "Axel", "One more")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("-2 to Agility and Vigor+1", {"changes": {"Agility": -2, "Vigour": 1}}),
        ("A-2 Aw -1", {"changes": {"Agility": -2, "Awareness": -1}}),
        ("Armor -1; 2 wounds each round", {"changes": {"Armour": -1}, "harm": 2}),
        ("-1 health per round", {"harm": 1}),
        ("Actions -1", {"actions": 1}),
        ("loses an action a turn", {"actions": 1}),
        ("Actions +1", {"changes": {"Actions": 1}}),
    ],
)
def test_changes_are_read_as_people_type_them(typed, read):
    fight = karasudo()
    assert parse_condition.read(fight.game, fight.model("Axel"), "X", typed, None) == Condition("X", **read)


@pytest.mark.parametrize("typed", ["Agility", "Luck -1", "Agility -99", "-2", "9999 harm", "a -" * 60])
def test_nonsense_is_refused(typed):
    with pytest.raises(Refusal):
        give(karasudo(), "Axel", "X", typed)


def test_a_condition_stays_in_its_battle_and_leaves_an_injury_alone():
    fight = karasudo()
    fight.model("Axel").marks = injuries = ("Limp (−1 Agility)",)
    character = as_character(fight.model("Axel"))
    give(fight, "Axel", "Slow", "Agility -1")
    assert as_character(fight.model("Axel")) == character
    assert counted(fight.move("Axel")) == ["Counted for Axel: Limp (−1 Agility); Slow (−1 Agility)"]
    with refused("injury"):
        give(fight, "Axel", "limp")
    end(fight, "Axel", "Slow")
    assert fight.model("Axel").marks == injuries
