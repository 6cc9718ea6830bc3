import pytest

from tests.games.samurai.playing import MISS, RED, act, next_card
from tests.support.maps import on_map
from umpire.board import grid

CASTLE = ["Taro: samurai", "Gate: door, 10 points"]
CREW = ["Ichi: peasant", "Ni: peasant", "San: peasant", "Shi: peasant"]


async def test_a_door_has_fifty_points_unless_told_otherwise(club):
    await club.table("samurai", CREW[:1], [*CASTLE, "Postern: door"])
    assert (club.condition("Gate"), club.condition("Postern")) == ("10/10 points", "50/50 points")


@pytest.mark.parametrize(
    ("details", "left"), [("samurai, axe", 7), ("ashigaru, polearm", 7), ("peasant, bow, fire arrows", 6)]
)
async def test_what_harms_a_door(club, details, left):
    await club.table("samurai", [f"Jiro: {details}"], CASTLE)
    said = await club.ann("attack", attacker="Jiro", target="Gate", dice="4")
    assert said.verdict == f"Gate takes {10 - left} and is on {left}/10 points"


@pytest.mark.parametrize(
    ("details", "weapon", "why"),
    [
        ("samurai, polearm", {}, "cannot chop"),
        ("ashigaru, bow", {"weapon": "bow"}, "Only fire arrows"),
        ("ashigaru, musket, fire arrows", {"weapon": "musket"}, "cannot burn"),
    ],
)
async def test_what_does_not(club, details, weapon, why):
    await club.table("samurai", [f"Jiro: {details}"], CASTLE)
    await club.refused(club.ann("attack", attacker="Jiro", target="Gate", **weapon), why)


@pytest.mark.parametrize(("face", "condition"), [(5, "broken"), (6, "broken, building on fire")])
async def test_a_door_that_gives_way_starts_a_fire_on_a_six(club, face, condition):
    await club.table("samurai", ["Jiro: peasant, axe"], CASTLE)
    await club.ann("wound", character="Gate", amount=5)
    said = await club.ann("attack", attacker="Jiro", target="Gate", dice=f"6 {face}")
    assert club.condition("Gate") == condition and ("everyone must run" in said) == (face == 6)


async def test_a_ram_takes_four(club):
    await club.table("samurai", CREW[:3], CASTLE)
    await club.refused(act(club, "Ichi", "carry"), "only 3")


async def test_carriers_only_move_and_the_ram_strikes_once_a_card(club):
    await club.chat("samurai", ["Jiro: hero", *CREW], CASTLE, RED)
    assert (await act(club, "Ichi", "carry")).verdict == "Ichi, Ni, San and Shi take up the ram"
    await act(club, "Ni", "move", 2)
    await club.refused(act(club, "Ni", "run"), "12 carriers")
    await club.refused(act(club, "Ni", "attack", target="Taro"), "may only Move")
    assert "Gate takes 5" in await act(club, "Ichi", "ram", 2, target="Gate")
    await club.refused(act(club, "San", "ram", target="Gate"), "once a card")
    await next_card(club, "red")
    assert "its work is done" in await act(club, "San", "ram", 2, 1, target="Gate")


async def test_twelve_carriers_may_run_but_never_sprint(club):
    await club.chat("samurai", "Porter x12", CASTLE, RED)
    for number in (1, *range(5, 12)):
        await act(club, f"Porter {number}", "carry")
    await act(club, "Porter 1", "move", 1)
    await club.refused(act(club, "Porter 1", "run"), "it has 11")
    await act(club, "Porter 12", "carry")
    await club.refused(act(club, "Porter 1", "run"), "Porter 12 has not just moved")
    await next_card(club, "red")
    await act(club, "Porter 1", "move", 1)
    assert "runs" in await act(club, "Porter 1", "run")
    assert {(model.did, model.actions) for model in club.battle.fighting_models(0)} == {(("move", "run"), 1)}
    await club.refused(act(club, "Porter 1", "sprint"), "may only Move")


def columns(club):
    return [model.square[0] for model in club.battle.fighting_models(0)]


@pytest.mark.parametrize("activates", ["side", "figure"])
async def test_the_carriers_move_together_on_one_die(club, activates):
    await club.meg("houserule set", game="samurai", setting="card_activates", value=activates)
    await on_map(club, "samurai", ["r" + "." * 14 + "b"] * 4, CREW, CASTLE, RED)
    await act(club, "Ichi", "carry")
    rolled = club.dice.rolled
    await act(club, "Ni", "move", 3, target="M2")
    assert (columns(club), club.dice.rolled) == ([3] * 4, rolled + 1)
    await act(club, "Ni", "move", 2, target="M2")
    await act(club, "Ni", "move", 1, 1, target="M2")
    assert (columns(club), club.battle.round) == ([6] * 4, 2)


async def test_same_for_the_rest_moves_the_ram_once(club):
    await club.chat("samurai", ["Jiro: hero", *CREW], CASTLE, RED)
    await act(club, "Ichi", "carry")
    await act(club, "Jiro", "move", 2)
    await club.ann.tap("Same for the rest")
    assert [model.actions for model in club.battle.fighting_models(0)] == [2] * 5
    await club.refused(act(club, "Ni", "move"), "Ichi leads")


async def test_the_ram_moves_only_as_often_as_its_slowest_carrier(club):
    await club.chat("samurai", ["Jiro: hero", *CREW], CASTLE, RED)
    await act(club, "Shi", "move", 1)
    await act(club, "Shi", "move", 1)
    await act(club, "Ichi", "carry")
    await act(club, "Ichi", "move", 1)
    assert club.able() == ["Jiro"]
    await next_card(club, "red")
    await club.ann("done", character="Shi")
    await club.refused(act(club, "Ichi", "move"), "Shi has no action left")


async def test_the_ram_is_dropped_when_a_fourth_carrier_is_set_upon(club):
    await club.chat("samurai", CREW, CASTLE, RED)
    await act(club, "Ichi", "carry")
    await next_card(club, "black")
    said = await act(club, "Taro", "attack", *MISS, target="Ni")
    assert "Ni lets go of the ram to fight" in said and "it takes 4 to carry" in said


async def test_on_a_map_the_ram_is_carried_to_the_door_and_opens_it(club):
    rows = ["rr....#.b", "rr....b.."]
    await on_map(club, "samurai", rows, CREW, ["Gate: door, 4 points", "Taro: samurai"], RED)
    await act(club, "Ichi", "carry")
    await act(club, "Ni", "move", 6, target="F2")
    await club.refused(act(club, "Ni", "move", target="H1"), "no way through")
    assert "is broken" in await act(club, "Ni", "ram", 1, 1, target="Gate")
    assert "into contact with Taro" in await act(club, "Ni", "move", 2, target="Taro")


async def test_a_carrier_who_lags_cannot_help_to_swing_the_ram(club):
    await on_map(club, "samurai", ["..r...#.b", "...rrrb.."], CREW, CASTLE[::-1], RED)
    await act(club, "Ichi", "carry")
    await club.refused(act(club, "Shi", "ram", target="Gate"), "and has 3")


async def test_a_dropped_ram_stays_where_it_fell(club):
    rows = ["rr........b", "rr........b"]
    await on_map(club, "samurai", rows, CREW, CASTLE, RED)
    await act(club, "Ichi", "carry")
    await act(club, "Shi", "move", 6, target="H2")
    await act(club, "Ichi", "drop")
    await act(club, "Ichi", "move", 6, target="A1")
    await club.refused(act(club, "Ichi", "carry"), "The ram is at H2")


@pytest.mark.parametrize(("face", "condition", "square"), [(5, "unhurt", "C1"), (6, "killed", "A1")])
async def test_climbing(club, face, condition, square):
    rows = ["r#...b", "r#...."]
    await on_map(club, "samurai", rows, ["Jiro: ninja", "Pal: samurai"], CASTLE[:1], RED)
    await club.refused(act(club, "Pal", "climb"), "Only heroes and ninja")
    assert "2″ up the wall" in await act(club, "Jiro", "climb", 5)
    await act(club, "Jiro", "climb", face)
    assert (club.condition("Jiro"), grid.name(club.model("Jiro").square)) == (condition, square)


async def test_climbing_needs_a_wall_on_a_map(club):
    await on_map(club, "samurai", ["r.#..b"], ["Jiro: hero"], CASTLE[:1], RED)
    await club.refused(act(club, "Jiro", "climb"), "not beside a wall")


async def test_letting_go_of_the_ram_frees_nobody_until_the_next_card(club):
    await club.chat("samurai", CREW, CASTLE, RED)
    await act(club, "Ichi", "carry")
    await act(club, "Ichi", "ram", 1, target="Gate")
    await act(club, "Ni", "drop")
    for name in ("Ichi", "Ni"):
        await club.refused(act(club, name, "attack", target="Taro"), "has carried the ram on this card")
    await act(club, "Ni", "move", 1)
    await club.refused(act(club, "Ni", "run"), "may only Move")
    await next_card(club, "red")
    assert "Neither" in await act(club, "Ni", "attack", *MISS, target="Taro")


async def test_a_teammates_figures_are_never_drafted(club):
    await club.muster("samurai", "chat", CREW[:1], CASTLE)
    await club.register(club.cat, "samurai", CREW[1:])
    await club.cat("battle join", side="Red", characters="Ni, San, Shi")
    await club.refused(act(club, "Ichi", "carry"), "only 1 of yours")


async def test_a_ruling_may_suppose_the_ram_and_a_battle_may_not(club):
    names = {"attacker": "Ichi: peasant", "target": "Gate: door", "weapon": "ram"}
    assert "Gate takes 7" in await club.ann("ruling", game="samurai", dice="4", **names)
    assert "mean damage 6.5" in await club.ann("odds", game="samurai", **names)
    await club.table("samurai", CREW, CASTLE)
    await club.refused(club.ann("attack", attacker="Ichi", target="Gate", weapon="ram"), "not carrying a ram")


async def test_an_axe_may_be_named_but_no_modifier_counts_against_a_door(club):
    await club.table("samurai", ["Jiro: peasant, axe"], CASTLE)
    chop = {"attacker": "Jiro", "target": "Gate", "weapon": "axe"}
    await club.refused(club.ann("attack", modifiers="still", **chop), "No modifier counts")
    assert "Gate takes 3" in await club.ann("attack", dice="4", **chop)


async def test_a_door_that_stops_its_own_side_is_marked_as_ours(club):
    await on_map(club, "samurai", ["r.#...b", "..b...."], CREW[:1], CASTLE[::-1], RED)
    await next_card(club, "black")
    said = await act(club, "Taro", "move", 6, target="Ichi")
    assert "to D" in said.verdict and "a shut door stops its own side too" in said
