"""A plan's chances, against playing the real command down every branch of its dice."""

import re

import pytest

from tests.games.samurai.playing import on_map
from tests.support.drawn_skirmish import DrawnSkirmish
from tests.support.planning import FIELDS, SeededSkirmish, models, offered, siege
from tests.support.skirmish import PLAYERS, Skirmish
from umpire.dice.odds import chance_that, chances
from umpire.dice.sources import RandomDice
from umpire.engine.play import Play
from umpire.engine.state import copy_of
from umpire.referee import plans
from umpire.referee.plans import chaining, sharing
from umpire.referee.plans.describing import shares_of_work
from umpire.referee.plans.forecasting import forecast
from umpire.referee.rights import Rights


class Walked(RandomDice):
    def __init__(self, branches):
        super().__init__()
        self.roll, self.step, self.tell = branches.roll, branches.step, branches.tell


def brute_force(fight, ids, plan):
    game, target = fight.game, fight.battle.model(plan.target)

    def play_it(branches):
        battle = copy_of(fight.battle)
        plans.GivePlan(ids, plan).apply(Play(game, battle, Walked(branches)), Rights(battle, PLAYERS[0]))
        after = battle.model(target.id).state
        hurt = game.strength(target.profile, after) < game.strength(target.profile, target.state)
        return hurt, after.out, any(battle.model(id).state.out for id in ids)

    odds = chances(play_it)
    return [chance_that(odds, lambda ending, n=n: ending[n]) for n in range(3)]


def karasudo(rows, kit="Katana +2", names=("Axel",)):
    red = [f"{name}: V3 A4 W3 Aw3 S1 – Abilities: {kit}" for name in names]
    return DrawnSkirmish("karasudo", rows, red, "Brad", (10, 1), activation="side")


def watched():
    fight = on_map(["r....b"], ["Jiro: samurai"], ["Taro: ashigaru, musket"])
    fight.order("Taro", "watch", choice="on")
    fight.model("Jiro").actions = 2
    return fight


def archers():
    return on_map(["r....b", "r....."], ["A: ashigaru, bow", "B: ashigaru, musket"], ["Taro: hero"])


def fleeing():
    red = ["Knights (1): Veteran, CS good, Hatk 1, T&L 8, Move 4, Heavy, cavalry, army list"]
    blue = ["Slingers (1): Trained, Hatk 1, T&L 6, Move 2, None, skirmishers, army list"]
    fight = DrawnSkirmish("crusader", ["r.b........"], red, blue, (10, 1))
    fight.act("Slingers", "charged", "flee")
    return fight


def joyous():
    sides = ([f"{name}: Body 4, Armour 2, Size 2, Sword (Impact 3)"] for name in ("Ada", "Cy"))
    return DrawnSkirmish("joyous", ["r..b..."], *sides, (2, 1))


CASES = {
    "two blows": (lambda: karasudo(["rb"]), "Axel", "Attack Brad"),
    "a charge": (lambda: karasudo(["r......b"]), "Axel", "Attack Brad"),
    "two shots": (lambda: karasudo(["r....b"], "Bow +2 range 12"), "Axel", "Shoot Brad"),
    "blows returned": (lambda: on_map(["rb"], ["A: ashigaru"], ["B: peasant"]), "A", "Attack B"),
    "a rolled move under fire": (watched, "Jiro", "Attack Taro"),
    "the ram": (lambda: siege(["Porter x4: peasant"], gap=2, points=6), "Porter 1", "Ram Gate"),
    "a volley": (archers, "A, B", "Shoot Taro"),
    "a foe who flees": (fleeing, "Knights", "Attack Slingers"),
    "a contest": (joyous, "Ada", "Attack Cy"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_chance_is_that_of_the_whole_plan_as_played(case):
    set_up, names, label = CASES[case]
    fight = set_up()
    ids, plan = tuple(model.id for model in models(fight, names)), offered(fight, names)[label].plan
    ahead = forecast(fight.game, fight.battle, ids, plan)
    assert ahead.exact and ahead.odds.hurts > 0
    assert list(ahead.odds) == pytest.approx(brute_force(fight, ids, plan))


def test_the_description_says_who_falls_and_waits_to_be_worked_out():
    fight = on_map(["r......b"], ["Jiro: samurai"], ["Taro: samurai"])
    about = offered(fight, "Jiro")["Attack Taro"].about
    assert about(False) is None
    pattern = r"Move, up to 2 blows: \d+% to hurt, \d+% to fell Taro, \d+% to lose Jiro · Taro: unhurt"
    assert re.fullmatch(pattern, about(True))


def test_a_groups_chance_says_when_it_counts_on_carrying_on_after_a_choice():
    kit = "Body 4, Armour 2, Size 2, Sword (Impact 3)"
    fight = DrawnSkirmish("joyous", ["r.b", "r.."], [f"Ada: {kit}", f"Bo: {kit}"], [f"Cy: {kit}"], (2, 1))
    about = offered(fight, "Ada, Bo")["Attack Cy"].about(True)
    assert "if you carry on after choices" in about and "%" in about and not about.endswith("…")
    assert "carry on" not in offered(fight, "Ada")["Attack Cy"].about(True)


def test_dice_that_come_later_are_said_to():
    line = "MOV 5, MAD 2, RDF 2, DMG 3, ARM 2"
    fight = Skirmish("havoc", [f"Pike: {line}"], [f"Reaver: {line}"], "chat", dice=(6, 1))
    assert offered(fight, "Pike")["Attack Reaver"].about(True).startswith("Fights in the Assault: ")


def test_a_wall_in_the_way_is_named():
    fight = on_map(["r..#.b"], ["Jiro: samurai"], ["Taro: samurai"])
    assert offered(fight, "Jiro")["Close on Taro"].about(True).startswith("No way through")


def whole_menu(fight):
    return [offer.about(True) for offer in plans.offers(fight.game, fight.ground, fight.battle.able())]


@pytest.mark.parametrize("key", ["samurai", "crusader"])
def test_a_groups_menu_takes_limited_work_and_reads_the_same_cold_or_warm(key):
    fight = SeededSkirmish(key, None, seed=1)
    chaining.outcomes.cache_clear()
    chaining._chained.cache_clear()
    cold = whole_menu(fight)
    assert chaining.outcomes.cache_info().misses <= 300
    assert any(re.match(r"\d+ attacks: each on its own \d+%–\d+% to hurt · ", line) for line in cold)
    assert whole_menu(fight) == cold


def test_a_large_group_rehearses_only_its_nearest_targets():
    assert [bool(work) for work in shares_of_work(12, 100)] == [True] * 6 + [False] * 94
    assert all(shares_of_work(1, 100)) and shares_of_work(100, 2) == [0, 0] and not shares_of_work(3, 0)


def test_more_like_targets_take_no_more_forecasts(monkeypatch):
    made = []
    monkeypatch.setattr(sharing, "forecast", lambda *asked: made.append(asked) or forecast(*asked))

    def forecasts(foes):
        made.clear()
        fight = Skirmish(
            "samurai", ["Jiro: samurai"], [f"Porter {n}: peasant" for n in range(foes)], "chat", dice=(1,)
        )
        assert sum("· Porter" in line for line in whole_menu(fight)) == foes
        return len(made)

    assert forecasts(6) == forecasts(12) < 6


@pytest.mark.parametrize("key", [key for key, field in FIELDS if not field])
def test_a_shared_forecast_is_the_targets_own(key):
    fight = SeededSkirmish(key, None, seed=3)
    for _ in range(12):
        if fight.battle.result:
            break
        chosen = fight.choose()
        shared = sharing.Forecasts(fight.game, fight.battle, chosen)
        for plan in (it.plan for it in plans.offers(fight.game, fight.ground, chosen) if it.plan.target):
            own = forecast(fight.game, fight.battle, [it.id for it in chosen], plan, 2000)
            assert shared.of(plan, fight.battle.model(plan.target), 2000) == own
        fight.play_a_plan()
