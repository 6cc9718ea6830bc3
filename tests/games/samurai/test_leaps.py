import pytest

from tests.games.samurai.playing import MISS, RED, act, next_card
from tests.support.maps import on_map
from umpire.board import grid

HERO, MOB = ["Jiro: hero"], ["Ichi: samurai", "Ni: samurai"]
BLACK = (11,)


async def test_a_leap_in_is_a_free_attack_with_no_return_blow_once_a_card(club):
    await club.chat("samurai", HERO, MOB, RED)
    await club.refused(act(club, "Ichi", "leap", target="Jiro"), "Only heroes")
    said = await act(club, "Jiro", "leap", 2, 4, 3, 4, target="Ichi")
    assert said.verdict == "Ichi is killed" and "no return blow" in said
    assert club.model("Jiro").actions == 3
    await club.refused(act(club, "Jiro", "leap", target="Ni"), "has tried a leap")


async def test_a_failed_leap_on_the_enemys_card_still_lands_beside_the_foe(club):
    await on_map(club, "samurai", ["r...bb"], HERO, MOB, BLACK)
    await club.refused(act(club, "Jiro", "leap", target="Ni"), "A leap of 3″")
    assert "no free attack" in await act(club, "Jiro", "leap", 3, target="Ichi")
    assert grid.name(club.model("Jiro").square) == "D1" and club.able() == ["Ichi", "Ni"]
    said = await act(club, "Ichi", "attack", *MISS, target="Jiro")
    assert "Jiro attacks 🎲1 + 1 hero = 2" in said


async def test_a_leap_does_not_cross_a_wall(club):
    await on_map(club, "samurai", ["r#.b"], HERO, MOB[:1], RED)
    await club.refused(act(club, "Jiro", "leap", target="Ichi"), "cannot put")


@pytest.mark.parametrize(("face", "square"), [(2, "A1"), (3, "D1")])
async def test_leaping_clear_of_several_foes(club, face, square):
    await on_map(club, "samurai", ["...rb", "####b"], HERO, MOB, RED)
    await act(club, "Jiro", "leap clear", face)
    assert grid.name(club.model("Jiro").square) == square


async def test_a_failed_leap_does_not_break_a_row_of_attacks(club):
    await club.chat("samurai", [*HERO, "Pal: peasant"], MOB, RED)
    await act(club, "Jiro", "attack", *MISS, target="Ichi")
    await club.refused(act(club, "Jiro", "leap clear"), "several foes")
    await act(club, "Jiro", "attack", *MISS, target="Ni")
    await act(club, "Jiro", "leap clear", 3)
    assert club.able() == ["Pal"]


async def test_a_standing_order_leaps_clear_on_the_enemys_card(club):
    await club.chat("samurai", HERO, MOB, BLACK)
    await act(club, "Jiro", "stunts", choice="leap clear")
    await act(club, "Ichi", "attack", *MISS, target="Jiro")
    assert "Jiro leaps clear" in await act(club, "Ni", "attack", *MISS, 1, target="Jiro")
    assert not club.battle.contacts and club.able() == ["Ichi", "Ni"]


async def test_a_standing_order_leaps_at_a_foe_who_comes_near(club):
    await on_map(club, "samurai", ["r......bb"], HERO, MOB, BLACK)
    await act(club, "Jiro", "stunts", choice="leap in")
    assert "Ichi is killed" in await act(club, "Ichi", "move", 3, 1, 4, 3, 4, target="Jiro")


async def test_a_failed_leap_leaves_the_rest_free_to_follow_an_attack(club):
    await club.chat("samurai", ["Jiro: hero", "Ken: samurai"], ["Taro: samurai", "Goro: samurai"], RED)
    for foe in ("Taro", "Goro"):
        await act(club, "Jiro", "attack", *MISS, target=foe)
    said = await act(club, "Jiro", "leap clear", 6)
    assert "fails to leap clear" in said and "Same for the rest" in said.buttons
    await club.refused(act(club, "Jiro", "leap clear"), "has tried a leap on this card")
    await next_card(club, "red")
    assert "Jiro leaps clear" in await act(club, "Jiro", "leap clear", 1)
