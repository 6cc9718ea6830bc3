import pytest

from tests.games.samurai.playing import BLACK, MISS, chat, on_map
from tests.support.skirmish import refused

HERO, MOB = ["Jiro: hero"], ["Ichi: samurai", "Ni: samurai"]


def test_a_leap_in_is_a_free_attack_with_no_return_blow_once_a_card():
    fight = chat(HERO, MOB)
    with refused("Only heroes"):
        fight.order("Ichi", "leap", target="Jiro")
    leap = fight.order("Jiro", "leap", 2, 4, 3, 4, target="Ichi")
    assert fight.state("Ichi").killed and "a free attack draws no return blow" in leap.house
    assert fight.model("Jiro").actions == 3
    with refused("has tried"):
        fight.order("Jiro", "leap", target="Ni")


def test_a_failed_leap_on_the_enemys_card_still_lands_beside_the_foe():
    fight = on_map(["r...bb"], HERO, MOB, BLACK)
    with refused("3″"):
        fight.order("Jiro", "leap", target="Ni")
    assert fight.order("Jiro", "leap", 3, target="Ichi").fact("attack").dice == [3]
    assert fight.square("Jiro") == "D1" and fight.able() == ["Ichi", "Ni"]
    assert fight.situation("Ichi", "Jiro") == {"still": 1}


def test_a_leap_does_not_cross_a_wall():
    fight = on_map(["r#.b"], HERO, MOB[:1])
    with refused("cannot put"):
        fight.order("Jiro", "leap", target="Ichi")


@pytest.mark.parametrize(("face", "square"), [(2, "A1"), (3, "D1")])
def test_leaping_clear_of_several_foes(face, square):
    fight = on_map(["...rb", "####b"], HERO, MOB)
    fight.order("Jiro", "leap clear", face)
    assert fight.square("Jiro") == square


def test_a_failed_leap_does_not_break_a_row_of_attacks():
    fight = chat([*HERO, "Pal: peasant"], MOB)
    fight.order("Jiro", "attack", *MISS, target="Ichi")
    with refused("several foes"):
        fight.order("Jiro", "leap clear")
    fight.order("Jiro", "attack", *MISS, target="Ni")
    fight.order("Jiro", "leap clear", 3)
    assert fight.able() == ["Pal"]


def test_a_standing_order_leaps_clear_on_the_enemys_card():
    fight = chat(HERO, MOB, BLACK)
    fight.order("Jiro", "stunts", choice="leap clear")
    fight.order("Ichi", "attack", *MISS, target="Jiro")
    assert fight.order("Ni", "attack", *MISS, 1, target="Jiro").kinds == ["attack", "leap clear"]
    assert not fight.battle.contacts and fight.able() == ["Ichi", "Ni"]


def test_a_standing_order_leaps_at_a_foe_who_comes_near():
    fight = on_map(["r......bb"], HERO, MOB, BLACK)
    fight.order("Jiro", "stunts", choice="leap in")
    move = fight.order("Ichi", "move", 3, 1, 4, 3, 4, target="Jiro")
    assert move.fact("attack").values["action"] == "leap" and fight.state("Ichi").killed


def test_a_failed_leap_is_not_tried_again_until_the_next_card():
    fight = chat(["Jiro: hero", "Ken: samurai"], ["Taro: samurai", "Goro: samurai"])
    for foe in ("Taro", "Goro"):
        fight.order("Jiro", "attack", *MISS, target=foe)
    assert fight.order("Jiro", "leap clear", 6).kinds == ["leap failed"]
    with refused("has tried"):
        fight.order("Jiro", "leap clear")
    fight.next_card("red")
    assert fight.order("Jiro", "leap clear", 1).kinds == ["leap clear"]
