import pytest

from tests.games.samurai.oracle import ask
from tests.games.samurai.playing import MISS, Fight, chat, on_map
from tests.support.skirmish import refused
from umpire.dice.sources import TableDice

CASTLE = ["Taro: samurai", "Gate: door, 10 points"]
CREW = ["Ichi: peasant", "Ni: peasant", "San: peasant", "Shi: peasant"]


def carriers(fight):
    return [model.name for model in fight.battle.models if model.state.carrying]


def test_a_door_has_fifty_points_unless_told_otherwise():
    fight = Fight(CREW[:1], [*CASTLE, "Postern: door"])
    assert (fight.state("Gate").points, fight.state("Postern").points) == (10, 50)


@pytest.mark.parametrize(
    ("details", "damage"), [("samurai, axe", 3), ("ashigaru, polearm", 3), ("peasant, bow, fire arrows", 4)]
)
def test_what_harms_a_door(details, damage):
    fight = Fight([f"Jiro: {details}"], CASTLE)
    fight.attack("Jiro", "Gate", dice="4")
    assert fight.state("Gate").wounds == damage


@pytest.mark.parametrize(
    ("details", "weapon", "why"),
    [
        ("samurai, polearm", {}, "cannot chop"),
        ("ashigaru, bow", {"weapon": "bow"}, "Only fire arrows"),
        ("ashigaru, musket, fire arrows", {"weapon": "musket"}, "cannot burn"),
    ],
)
def test_what_does_not(details, weapon, why):
    fight = Fight([f"Jiro: {details}"], CASTLE)
    with refused(why):
        fight.attack("Jiro", "Gate", **weapon)


@pytest.mark.parametrize(("face", "burning"), [(5, False), (6, True)])
def test_a_door_that_gives_way_starts_a_fire_on_a_six(face, burning):
    fight = Fight(["Jiro: peasant, axe"], CASTLE)
    fight.wound("Gate", amount=5)
    fight.attack("Jiro", "Gate", dice=f"6 {face}")
    assert (fight.state("Gate").out, fight.state("Gate").burning) == (True, burning)


def test_a_ram_takes_four():
    fight = Fight(CREW[:3], CASTLE)
    with refused("only 3"):
        fight.order("Ichi", "carry")


def test_carriers_only_move_and_the_ram_strikes_once_a_card():
    fight = chat(["Jiro: hero", *CREW], CASTLE)
    assert fight.order("Ichi", "carry").kinds == ["carry"]
    assert carriers(fight) == ["Ichi", "Ni", "San", "Shi"]
    fight.order("Ni", "move", 2)
    with refused("12 carriers"):
        fight.order("Ni", "run")
    with refused("may only Move"):
        fight.order("Ni", "attack", target="Taro")
    fight.order("Ichi", "ram", 2, target="Gate")
    assert fight.state("Gate").wounds == 5
    with refused("once a card"):
        fight.order("San", "ram", target="Gate")
    fight.next_card("red")
    assert fight.order("San", "ram", 2, 1, target="Gate").kinds == ["attack", "ram not needed"]


def test_twelve_carriers_may_run_but_never_sprint():
    fight = chat("Porter x12", CASTLE)
    for number in (1, *range(5, 12)):
        fight.order(f"Porter {number}", "carry")
    fight.order("Porter 1", "move", 1)
    with refused("it has 11"):
        fight.order("Porter 1", "run")
    fight.order("Porter 12", "carry")
    with refused("Porter 12"):
        fight.order("Porter 1", "run")
    fight.next_card("red")
    fight.order("Porter 1", "move", 1)
    assert fight.order("Porter 1", "run").kinds == ["run with ram"]
    assert {(model.did, model.actions) for model in fight.battle.fighting_models(0)} == {(("move", "run"), 1)}
    with refused("may only Move"):
        fight.order("Porter 1", "sprint")


def columns(fight):
    return [model.square[0] for model in fight.battle.fighting_models(0)]


@pytest.mark.parametrize("activates", ["side", "figure"])
def test_the_carriers_move_together_on_one_die(activates):
    fight = on_map(["r" + "." * 14 + "b"] * 4, CREW, CASTLE, card_activates=activates)
    fight.order("Ichi", "carry")
    rolled = fight.dice.rolled
    fight.order("Ni", "move", 3, target="M2")
    assert (columns(fight), fight.dice.rolled) == ([3] * 4, rolled + 1)
    fight.order("Ni", "move", 2, target="M2")
    fight.order("Ni", "move", 1, 1, target="M2")
    assert (columns(fight), fight.battle.round) == ([6] * 4, 2)


def test_one_carrier_leads_the_ram_for_the_card():
    fight = chat(["Jiro: hero", *CREW], CASTLE)
    fight.order("Ichi", "carry")
    fight.order("Ichi", "move", 2)
    assert [model.actions for model in fight.battle.fighting_models(0)] == [3, 2, 2, 2, 2]
    with refused("Ichi leads"):
        fight.order("Ni", "move")


def test_the_ram_moves_only_as_often_as_its_slowest_carrier():
    fight = chat(["Jiro: hero", *CREW], CASTLE)
    fight.order("Shi", "move", 1)
    fight.order("Shi", "move", 1)
    fight.order("Ichi", "carry")
    fight.order("Ichi", "move", 1)
    assert fight.able() == ["Jiro"]
    fight.next_card("red")
    fight.done("Shi")
    with refused("Shi has no"):
        fight.order("Ichi", "move")


def test_the_ram_is_dropped_when_a_fourth_carrier_is_set_upon():
    fight = chat(CREW, CASTLE)
    fight.order("Ichi", "carry")
    fight.next_card("black")
    melee = fight.order("Taro", "attack", *MISS, target="Ni")
    assert melee.kinds == ["attack", "drop to fight", "too few carriers"]
    assert melee.fact("drop to fight").actor == fight.model("Ni").id and not carriers(fight)


def test_on_a_map_the_ram_is_carried_to_the_door_and_opens_it():
    rows = ["rr....#.b", "rr....b.."]
    fight = on_map(rows, CREW, ["Gate: door, 4 points", "Taro: samurai"])
    fight.order("Ichi", "carry")
    fight.order("Ni", "move", 6, target="F2")
    with refused("no way through"):
        fight.order("Ni", "move", target="H1")
    fight.order("Ni", "ram", 1, 1, target="Gate")
    assert fight.state("Gate").out
    assert fight.order("Ni", "move", 2, target="Taro").fact("move").contact == [fight.model("Taro").id]


def test_a_carrier_who_lags_cannot_help_to_swing_the_ram():
    fight = on_map(["..r...#.b", "...rrrb.."], CREW, CASTLE[::-1])
    fight.order("Ichi", "carry")
    with refused("and has 3"):
        fight.order("Shi", "ram", target="Gate")


def test_a_dropped_ram_stays_where_it_fell():
    rows = ["rr........b", "rr........b"]
    fight = on_map(rows, CREW, CASTLE)
    fight.order("Ichi", "carry")
    fight.order("Shi", "move", 6, target="H2")
    fight.order("Ichi", "drop")
    fight.order("Ichi", "move", 6, target="A1")
    with refused("at H2"):
        fight.order("Ichi", "carry")


@pytest.mark.parametrize(("face", "killed", "square"), [(5, False, "C1"), (6, True, "A1")])
def test_climbing(face, killed, square):
    rows = ["r#...b", "r#...."]
    fight = on_map(rows, ["Jiro: ninja", "Pal: samurai"], CASTLE[:1])
    with refused("Only heroes"):
        fight.order("Pal", "climb")
    assert fight.order("Jiro", "climb", 5).fact("climb").values["height"] == 2
    fight.order("Jiro", "climb", face)
    assert (fight.state("Jiro").killed, fight.square("Jiro")) == (killed, square)


def test_climbing_needs_a_wall_on_a_map():
    fight = on_map(["r.#..b"], ["Jiro: hero"], CASTLE[:1])
    with refused("not beside a wall"):
        fight.order("Jiro", "climb")


def test_letting_go_of_the_ram_frees_nobody_until_the_next_card():
    fight = chat(CREW, CASTLE)
    fight.order("Ichi", "carry")
    fight.order("Ichi", "ram", 1, target="Gate")
    fight.order("Ni", "drop")
    for name in ("Ichi", "Ni"):
        with refused("has carried"):
            fight.order(name, "attack", target="Taro")
    fight.order("Ni", "move", 1)
    with refused("may only Move"):
        fight.order("Ni", "run")
    fight.next_card("red")
    assert fight.order("Ni", "attack", *MISS, target="Taro").kinds == ["attack"]


def test_a_teammates_figures_are_never_drafted():
    fight = chat(CREW, CASTLE)
    for name in ("Ni", "San", "Shi"):
        fight.model(name).player = 14
    with refused("only 1 of yours"):
        fight.order("Ichi", "carry")


def test_a_ruling_may_suppose_the_ram_and_a_battle_may_not():
    question = ask("peasant", "door", "ram")
    [entry] = question.rule({}, TableDice("4")).entries
    assert entry.facts[0].changes == [(1, 1.0, pytest.approx(43 / 50))]
    fight = Fight(CREW, CASTLE)
    with refused("not carrying a ram"):
        fight.attack("Ichi", "Gate", weapon="ram")


def test_an_axe_may_be_named_but_no_other_modifier_counts_against_a_door():
    fight = Fight(["Jiro: peasant, axe"], CASTLE)
    chop = {"attacker": "Jiro", "target": "Gate", "weapon": "axe"}
    with refused("counts against a door"):
        fight.attack(modifiers="still", **chop)
    fight.attack(dice="4", **chop)
    assert fight.state("Gate").wounds == 3


def test_a_door_that_stops_its_own_side_is_marked_as_ours():
    fight = on_map(["r.#...b", "..b...."], CREW[:1], CASTLE[::-1])
    fight.next_card("black")
    move = fight.order("Taro", "move", 6, target="Ichi")
    assert fight.square("Taro")[0] == "D" and "a shut door stops its own side too" in move.house
