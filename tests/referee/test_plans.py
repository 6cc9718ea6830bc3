"""Plans, groups and Carry on, in small drawn battles."""

import pytest

from tests.games.samurai.playing import MISS, RED, chat, on_map
from tests.support.drawn_skirmish import DrawnSkirmish
from tests.support.maps import scenario_file
from tests.support.planning import SeededDice, SeededSkirmish, carry_on, give, go, offered, siege
from tests.support.skirmish import PLAYERS, Skirmish, refused
from umpire.engine import places
from umpire.engine.state import Plan
from umpire.referee import plans

WHIFF = (1, 10)
"""A Karasudo attack that misses."""
PORTERS = [f"Porter {n}: peasant" for n in (1, 2, 3, 4)]
CASTLE = ["Gate: door, 40 points", "Taro: samurai"]


def fighters(*names, kit="Katana +2"):
    return [f"{name}: V3 A4 W3 Aw3 S1 – Abilities: {kit}" for name in names]


def karasudo(rows, red, blue, **house_rules):
    return DrawnSkirmish("karasudo", rows, red, blue, (10, 1), **house_rules)


def summary(fight, side=0):
    return plans.carry_on_summary(fight.game, fight.ground, PLAYERS[side].id)


def group_names(fight):
    return [group.name for group in plans.groups(fight.game, fight.ground, PLAYERS[0].id)]


def blows(happened):
    return [fact.values["action"] for fact in happened.facts if fact.kind == "attack"]


def test_an_attack_closes_and_strikes_until_the_activation_is_spent():
    fight = on_map(["r......b"], ["Jiro: samurai"], ["Taro: samurai"])
    happened = give(fight, "Jiro", "Attack Taro", (3, *MISS, 1))
    assert happened.kinds[:3] == ["move", "run", "attack"]
    assert fight.battle.round == 2


@pytest.mark.parametrize(("gap", "struck"), [(0, ["attack"] * 3), (1, ["attack"] * 2), (11, ["charge"])])
def test_it_charges_only_where_that_is_better_or_needed(gap, struck):
    fight = karasudo(
        ["r" + "." * gap + "b"], ["Axel: V3 A5 W3 Aw4 S1 – Abilities: Katana +2"], fighters("Brad")
    )
    assert blows(give(fight, "Axel", "Attack Brad", WHIFF * len(struck))) == struck


def test_a_shooter_stays_put_and_readies_its_weapon():
    fight = on_map(["r......b"], ["Jiro: ashigaru, bow"], ["Taro: samurai"])
    assert {"Shoot Taro", "Attack Taro"} <= offered(fight, "Jiro").keys()
    assert give(fight, "Jiro", "Shoot Taro", (1, 6, 1)).kinds[:3] == ["nock", "attack", "nock"]
    assert fight.square("Jiro") == "A1"


def test_a_shooter_moves_only_until_it_has_the_shot():
    fight = karasudo(["r" + "." * 13 + "b"], fighters("Axel", kit="Bow +2 range 12"), fighters("Brad"))
    assert blows(give(fight, "Axel", "Move to shoot Brad", WHIFF * 3))[0] == "shoot"
    assert fight.square("Axel") == "C1"


def test_a_distant_foe_is_closed_on_and_remembered():
    fight = karasudo(["r" + "." * 20 + "b"], fighters("Axel"), fighters("Brad"))
    assert not blows(give(fight, "Axel", "Close on Brad"))
    fight.done(dice=(10, 1))
    assert summary(fight) == "Axel: attack Brad"
    carry_on(fight, dice=WHIFF)
    assert fight.model("Axel").square[0] > 12


def test_it_stops_when_the_target_falls_and_picks_no_other():
    fight = karasudo(["rb..b"], fighters("Axel"), fighters("Brad", "Kuma"))
    assert len(blows(give(fight, "Axel", "Attack Brad", (10, 1)))) == 1
    assert fight.state("Brad").out and fight.able() == ["Axel"] and not summary(fight)
    with refused("anything to carry on"):
        carry_on(fight)


def test_it_stops_when_the_model_is_hurt():
    fight = on_map(["rb"], ["Jiro: hero"], ["Taro: samurai"])
    assert len(blows(give(fight, "Jiro", "Attack Taro", (1, 1, 4, 6, 4)))) == 1
    assert fight.state("Jiro").wounds and fight.model("Jiro").actions == 2


def test_it_stops_when_someone_else_engages_the_model():
    fight = on_map(["r........b", "...b......"], ["Jiro: samurai"], ["Taro: samurai", "Goro: samurai"])
    assert give(fight, "Jiro", "Attack Taro", (3,)).kinds == ["move"]
    assert (fight.model("Jiro").actions, summary(fight)) == (2, "Jiro: attack Goro")


def test_a_group_stops_at_a_combat_effect_and_carries_on_after_it():
    knights = [f"{name}: Body 6, Armour 4, Size 2, Sword (Impact 1)" for name in ("Ada", "Bo", "Cy")]
    for seed in range(40):
        fight = Skirmish("joyous", knights[:2], knights[2:], "chat", dice=(6, 1))
        fight.dice = SeededDice(seed)
        happened = give(fight, "Ada, Bo", "Attack Cy")
        if fight.battle.choice and fight.able() == ["Ada"]:
            break
    assert fight.able() == ["Ada"] and not any(fact.by_default for fact in happened.facts)
    with refused("choice"):
        carry_on(fight)
    fight.act("Ada", "push back")
    assert carry_on(fight).facts[0].actor == fight.model("Bo").id


def test_a_plan_stands_a_fallen_figure_up():
    knights = [f"{name}: Body 6, Armour 2, Size 2, Sword (Impact 1)" for name in ("Ada", "Cy")]
    fight = Skirmish("joyous", knights[:1], knights[1:], "chat", dice=(6, 1))
    fight.model("Ada").change_state(down=True)
    assert next(iter(offered(fight, "Ada"))) == "Stand up"
    assert give(fight, "Ada", Plan("attack", fight.model("Cy").id)).kinds == ["stand up"]


def test_going_ends_the_activation_unless_an_attack_is_in_reach():
    fight = karasudo(["r......b", "r......."], fighters("Axel", "Goro"), fighters("Brad"), activation="side")
    go(fight, "Axel", "B1")
    go(fight, "Goro", "E2")
    assert (fight.square("Axel"), fight.square("Goro"), fight.able()) == ("B1", "E2", ["Goro"])


def test_going_far_runs_and_sprints_and_goes_on_next_turn():
    fight = on_map(["r" + "." * 21, "." * 22, "." * 22, "b" + "." * 21], ["Jiro: samurai"], ["Taro: samurai"])
    assert go(fight, "Jiro", "V1", (2, 1)).kinds[:3] == ["move", "run", "sprint"]
    assert (fight.square("Jiro"), summary(fight)) == ("O1", "Jiro: go to V1")
    carry_on(fight, dice=(6,))
    fight.done(dice=RED)
    assert (fight.square("Jiro"), summary(fight)) == ("V1", "Jiro: wait")


def test_only_a_wall_with_no_way_round_is_climbed():
    closed = on_map(["r.#...b", "..#...."], ["Kage: ninja"], ["Taro: samurai"])
    assert "climb over" in go(closed, "Kage", "E2", (1, 1, 1, 1, 1)).kinds
    gap = on_map(["r.#...b", "......."], ["Kage: ninja"], ["Taro: samurai"])
    assert "climb" not in go(gap, "Kage", "D1", (6, 1)).kinds and gap.square("Kage") == "D1"


def test_a_group_spreads_round_the_square():
    rows = ["r...........", "r..........b", "r..........."]
    fight = karasudo(rows, fighters("A", "B", "C"), fighters("Brad"), activation="side")
    go(fight, "A, B, C", "E2")
    squares = {fight.model(name).square for name in "ABC"}
    assert len(squares) == 3 and (4, 1) in squares and all(abs(column - 4) <= 1 for column, _ in squares)


def test_an_order_to_a_group_pulls_nobody_out_of_a_fight():
    fight = karasudo(
        ["rb...", ".....", "r...b"], fighters("A", "B"), fighters("Brad", "Kuma"), activation="side"
    )
    give(fight, "A, B", "Attack Kuma", WHIFF * 3)
    assert (fight.square("A"), fight.able(), summary(fight)) == ("A1", ["A"], "A: attack Brad")


def test_groups_are_offered_only_where_several_can_act():
    red, rows = fighters("Axel", "Guard 1", "Guard 2"), ["r....b", "r.....", "r....."]
    assert group_names(karasudo(rows, red, fighters("Brad"))) == []
    fight = karasudo(rows, red, fighters("Brad"), activation="side")
    assert group_names(fight) == ["Everyone (3)", "Every Guard (2)"]


def test_a_group_whose_target_falls_stays_in_hand_for_another():
    rows = ["rb..b", "r....", "r...."]
    fight = karasudo(rows, fighters("A", "B", "C"), fighters("Brad", "Kuma"), activation="side")
    assert plans.group_in_hand(fight.game, fight.ground, fight.model("B")) is None
    give(fight, "A, B, C", "Attack Brad", (10, 1))
    assert (
        group_names(fight)[plans.group_in_hand(fight.game, fight.ground, fight.model("B"))] == "Everyone (3)"
    )


def test_where_one_model_takes_the_turn_carry_on_moves_only_one():
    fight = karasudo(["r" + "." * 22 + "b", "r" + "." * 23], fighters("A", "B"), fighters("Brad"))
    for name in "AB":
        fight.model(name).plan = Plan("attack", fight.model("Brad").id, action="melee")
    assert summary(fight) == "A: attack Brad"
    carry_on(fight)
    assert (fight.square("B"), fight.able()) == ("A2", ["Brad"])


def test_a_single_order_replaces_the_remembered_plan():
    fight = karasudo(["r........b"], fighters("Axel"), fighters("Brad"))
    fight.model("Axel").plan = Plan("go", square=(5, 0))
    fight.move("Axel", "B1")
    assert not summary(fight)


def test_one_pick_takes_up_the_ram_and_its_crew_then_acts_as_one():
    fight = siege(["Jiro: hero", *PORTERS], gap=7)
    happened = give(fight, "Porter 1", "Ram Gate", (1, 1, 1))
    assert happened.kinds == ["carry", *["move with ram"] * 3] and fight.able() == ["Jiro"]
    fight.next_card("red")
    assert "The ram’s crew" in group_names(fight) and summary(fight) == "The ram’s crew: ram Gate"
    assert blows(carry_on(fight, dice=(6, 4))) == ["ram"]
    assert (fight.state("Gate").wounds, fight.able()) == (7, ["Jiro"])


def test_a_whole_side_that_attacks_a_door_leaves_the_ram_to_its_porters():
    fight = siege(["Jiro: hero", *PORTERS], gap=7)
    give(fight, ", ".join(fight.able()), "Attack Gate", (1, 1, 1))
    assert [model.name for model in fight.battle.models if model.state.carrying] == names_of(PORTERS)


def test_the_ram_is_offered_first_only_to_those_who_are_best_spared_for_it():
    fight = siege(["Goro: ashigaru, axe", *PORTERS], gap=7)
    assert next(iter(offered(fight, "Porter 1"))) == "Ram Gate"
    assert [label.split()[0] == "Ram" for label in offered(fight, "Goro")][:2] == [False, True]
    give(fight, "Goro", "Carry the ram")
    assert next(iter(offered(fight, "Goro"))) == "Ram Gate"


def names_of(lines):
    return [line.partition(":")[0] for line in lines]


def test_taking_up_the_ram_keeps_the_turn_with_the_porter():
    fight = siege(["Jiro: hero", *PORTERS], gap=7)
    give(fight, "Porter 2", "Carry the ram")
    assert fight.battle.activated == [fight.model("Porter 2").id] == [fight.battle.last.model]


def test_a_ram_that_cannot_strike_says_why():
    fight = chat(PORTERS, CASTLE)
    fight.order("Porter 1", "carry")
    with refused("for doors"):
        give(fight, "Porter 1", Plan("attack", fight.model("Taro").id))
    fight.order("Porter 1", "ram", 1, target="Gate")
    with refused("once a card"):
        give(fight, "Porter 2", Plan("attack", fight.model("Gate").id))


def test_a_crew_that_has_broken_the_door_closes_on_a_foe_but_strikes_only_on_the_next_card():
    fight = siege(PORTERS, gap=1, points=1)
    for porter, square in zip(fight.battle.fighting_models(0), [(1, 2), (1, 1), (1, 3), (0, 2)], strict=True):
        porter.square = square
    give(fight, "Porter 1", "Ram Gate", (6, 1))
    crew = ", ".join(fight.able())
    assert fight.state("Gate").out and fight.state("Porter 1").carried
    for names in ("Porter 1", crew):
        assert next(iter(offered(fight, names))) == "Close on Taro"
    with refused("may only Move"):
        fight.order("Porter 1", "attack", target="Taro")
    assert not blows(give(fight, "Porter 1", "Close on Taro", (6,)))
    assert fight.ground.in_contact(fight.model("Porter 1"), fight.model("Taro"))


def test_the_goal_comes_after_the_attacks_while_a_door_bars_the_way():
    fight = SeededSkirmish("samurai", "The Castle Gate", seed=1)
    while fight.battle.to_act:
        fight.done()
    labels = list(offered(fight, ", ".join(fight.able())))
    assert labels.index("Head for the goal") > labels.index("Attack Gate")


def test_wait_and_done_end_only_the_models_named():
    fight = karasudo(
        ["r...b", "r....", "r...."], fighters("A", "B", "C"), fighters("Brad"), activation="side"
    )
    give(fight, "B", "Wait")
    fight.done("C")
    with refused("must wait"):
        fight.done("Brad")
    with refused("no actions"):
        fight.done("C")
    assert fight.able() == ["A"]


def test_every_model_of_a_plan_must_be_the_callers_own():
    fight = karasudo(["r...b"], fighters("Axel"), fighters("Brad"))
    with refused("run by"):
        give(fight, "Axel, Brad", Plan("do"))
    with refused("not in the battle"):
        fight.submit(PLAYERS[0], plans.GivePlan((99,), Plan("do")))


@pytest.mark.parametrize(("square", "why"), [("B1", "wall"), ("A1", "there already"), ("D1", "no nearer")])
def test_an_impossible_move_is_refused_before_its_die(square, why):
    fight = on_map(["r#...b"], ["Jiro: samurai"], ["Taro: samurai"])
    rolled = fight.dice.rolled
    with refused(why):
        go(fight, "Jiro", square)
    assert fight.dice.rolled == rolled


def test_deployment_takes_a_go_plan_and_a_standing_order():
    text = scenario_file(["......"], "A1-B1", "F1", game="samurai")[1].decode()
    fight = Skirmish("samurai", ["Jiro: ashigaru, bow"], ["Taro: ashigaru, bow"], "chat", text, dice=(6, 1))
    go(fight, "Jiro", "A1")
    fight.act("Taro", "watch", "on")
    assert (fight.model("Jiro").square, fight.model("Taro").standing_orders) == ((0, 0), {"watch": "on"})
    assert fight.battle.deploying and fight.able() == ["Jiro"]


def test_rare_actions_are_not_offered():
    fight = karasudo(["rb"], fighters("Axel", kit="Katana +2, Shield +1"), fighters("Brad"))
    assert list(offered(fight, "Axel")) == ["Attack Brad", "Wait"]


def test_a_place_is_not_offered_to_a_unit_that_an_enemy_keeps_from_getting_nearer():
    fight = SeededSkirmish("crusader", "The Road to the Ford", 0)
    while fight.battle.to_act != 1:
        fight.done()
    squares = [[(7, 0), (11, 3)], [(13, 3), (12, 4), (12, 3), (12, 2), (13, 2)]]
    for side, its in enumerate(squares):
        force = fight.battle.fighting_models(side)
        for model, square in zip(force, its, strict=False):
            model.square = square
        fight.battle.models = [it for it in fight.battle.models if it not in force[len(its) :]]
    before, unit = fight.battle, fight.battle.fighting_models(1)[0]
    for place in places.places(fight.game, fight.ground, unit):
        fight.battle = before
        assert give(fight, unit.name, Plan("go", square=place.square)).facts[0].moves
