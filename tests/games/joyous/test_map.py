import pytest

from tests.games.joyous.figures import ARMOURED, LOSE_BY_1, PLAIN, SAVED, TIE, attack, effects, faces
from tests.support.maps import on_map
from umpire.board import grid


async def field(club, rows, red=("Ahl",), blue=("Bek",)):
    forces = [[f"{name}: {ARMOURED}" for name in names] for names in (red, blue)]
    await on_map(club, "joyous", rows, *forces, (2, 1))


async def win(club, rows, **forces):
    await field(club, rows, **forces)
    club.dice.load(*faces(SAVED))
    return await attack(club)


def squares(club):
    return " ".join(grid.name(club.model(name).square) for name in ("Ahl", "Bek"))


async def test_moving_up_and_fighting_is_one_choice(club):
    await field(club, ["r........b"])
    club.dice.load(*faces(TIE))
    assert "Ahl moves up to I1" in await club.ann.tap("Move up and attack Bek")
    assert club.able() == ["Bek"]


async def test_a_move_is_eight_inches_and_there_is_only_one(club):
    await field(
        club,
        ["r.........b"],
    )
    await club.refused(attack(club), "Ahl has 8″")
    await club.refused(club.ann("move", character="Ahl", to="J1"), "Ahl has 8″")
    await club.ann("move", character="Ahl", to="I1")
    assert club.able() == ["Bek"]


async def test_the_move_is_a_setting(club):
    await club.meg("houserule set", game="joyous", setting="move", value="3")
    await field(club, ["r....b"])
    await club.refused(attack(club), "Ahl has 3″")


async def test_after_a_move_only_a_foe_in_contact_can_be_fought(club):
    await field(club, ["b.r.b"], blue=("Bek", "Cho"))
    await club.ann("move", character="Ahl", to="Cho")
    await club.refused(attack(club), "has moved, and is not in contact")


async def test_friends_are_counted_where_the_attacker_ends_up(club):
    await field(club, ["r..br", "###b#"], red=("Ahl", "Dax"), blue=("Bek", "Cho"))
    odds = await club.ann("odds", attacker="Ahl", target="Bek")
    assert "friends 1, target friends 1" in odds
    club.dice.load(*[6] * 8)
    assert "🎲6 6 6 6 against 🎲6 6 6 6" in await attack(club)


@pytest.mark.parametrize(
    ("rows", "button", "after", "reach"),
    [
        (["rb..#"], "Push Back: 2 inches", "C1 D1", False),
        (["rb.#."], "Push Back: 2 inches", "B1 C1", True),
        (["rb.~."], "Push Back: 1 inch", "B1 C1", False),
        (["rb#.."], "Push Back", "A1 B1", True),
        (["rb"], "Push Back", "A1 B1", True),
        (["r...", ".b..", "....", "...."], "Push Back: 2 inches", "C3 D4", False),
        (["r..", ".b#", ".#."], "Push Back", "A1 B2", True),
        (["..rb"], "Fall Back: 2 inches", "A1 B1", False),
        (["~.rb"], "Fall Back: 1 inch", "B1 C1", False),
        (["rb.", "..."], "Maneuver: C1", "C1 B1", False),
    ],
)
async def test_footwork(club, rows, button, after, reach):
    assert button in effects(await win(club, rows))
    await club.ann.tap(button)
    assert squares(club) == after
    assert ("Reach Advantage" in await club.ann("status")) == reach


async def test_another_figure_is_an_obstacle(club):
    await win(club, ["rbb."], blue=("Bek", "Cho"))
    assert "against an obstacle" in (await club.ann.tap("Push Back")).verdict


async def test_a_foe_pushed_to_a_hazard_stays_on_its_brink(club):
    await win(club, ["rb.~"])
    club.dice.load(1, 6)
    said = await club.ann.tap("Push Back: 2 inches")
    assert said.verdict == "Ahl pushes Bek back to C1, into a hazard: Bek is knocked down"


async def test_footwork_needs_room(club):
    assert effects(await win(club, ["~rb#"])) == ["Push Back"]


async def test_a_standing_order_moves_the_attacker(club):
    await on_map(club, "joyous", ["..rb"], [f"Ahl: {ARMOURED}"], [f"Bek: {PLAIN}"], (2, 1))
    club.dice.load(*faces(f"{LOSE_BY_1} 1"))
    await attack(club)
    assert squares(club) == "A1 B1"
