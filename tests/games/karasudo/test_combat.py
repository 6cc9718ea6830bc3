import pytest

from tests.support.karasudo import PLAIN


@pytest.fixture
async def duel(club):
    await club.table("karasudo", "Axel", "Brad")

    async def attack(dice, **options):
        return await club.ann("attack", attacker="Axel", target="Brad", dice=dice, **options)

    return attack


async def test_six_and_seven_hit_for_nothing(duel):
    said = await duel("6 7")
    assert said.verdict == "Axel hits, but does no damage: Brad stays on 6/6 Health"
    assert "= 11 against 🎲7 + 3 Agility = 10" in said


async def test_ten_and_seven_do_four_and_show_every_term(duel):
    assert (await duel("10 7")).words.splitlines() == [
        "Brad takes 4 and is on 2/6 Health",
        "Attack 🎲10 + 3 Agility + 2 Melee = 15 against 🎲7 + 3 Agility = 10",
        "Damage 5 margin + 3 Vigour + 2 Axe − 3 Vigour − 3 armour = 4",
        "#4 · table dice",
    ]


async def test_a_charge_adds_one_for_each_move_after_the_first(duel):
    said = await duel("6 7", modifiers="charge")
    assert said.verdict == "Brad takes 1 and is on 5/6 Health"
    assert "+ 1 charge = 12" in said


async def test_the_printed_odds(club):
    said = await club.ann("odds", attacker="Axel", target="Brad")
    assert "Hit 64.0% · wound 55.0% · down 15.0% · mean damage 2.2" in said


async def test_a_tie_misses_unless_the_house_says_so(club):
    assert "misses" in await club.ann("attack", attacker="Axel", target="Brad", dice="5 7")
    await club.meg("houserule set", game="karasudo", setting="ties_hit", value="yes")
    said = await club.ann("attack", attacker="Axel", target="Brad", dice="5 7")
    assert "hits" in said.verdict and "house rule: a tie hits" in said


async def test_unarmed_uses_brawl_and_no_weapon(duel):
    assert "+ 1 Brawl = 14" in await duel("10 7", modifiers="unarmed")
    assert "Damage 4 margin + 3 Vigour − 3 Vigour" in await duel("10 7", weapon="unarmed")


@pytest.mark.parametrize(
    ("stated", "sum"),
    [
        ("+2", "+ 2 stated = 17"),
        ("target −1", "− 1 stated = 9"),
    ],
)
async def test_stated_modifiers(duel, stated, sum):
    assert sum in await duel("10 7", modifiers=stated)


async def test_a_lost_shield_does_not_count(club, duel):
    await club.bob("act", character="Brad", action="lose shield")
    assert "− 2 armour = 5" in await duel("10 7")


async def test_a_shield_is_slung_only_while_the_last_blow_was_two_handed(club):
    await club.table("karasudo", [f"Rin: {PLAIN} Shield +1, Knife +1, Spear +3"], [f"Ox: {PLAIN} H50"])

    async def guard_after(**options):
        blow = await club.ann("attack", attacker="Rin", target="Ox", dice="5 4", **options)
        return blow, await club.ann("attack", attacker="Ox", target="Rin", dice="5 4")

    _, back = await guard_after(weapon="spear")
    assert "armour" not in back and "house rule" in back
    blow, back = await guard_after()
    assert "Knife" in blow and "− 1 armour" in back


async def test_a_shot_is_a_house_rule_and_meets_declared_cover(club):
    await club.table("karasudo", "Suzume", "Brad")
    await club.bob("act", character="Brad", action="cover")
    said = await club.ann("attack", attacker="Suzume", target="Brad", weapon="bow", dice="8 5")
    assert "+ 3 Marksmanship = 15 against 🎲5 + 3 Agility + 1 cover = 9" in said
    assert "+ 3 missile force + 2 Bow" in said
    assert "house rules: shooting and cover" in said
    await club.bob("move", character="Brad")
    assert "cover" not in await club.ann("attack", attacker="Suzume", target="Brad", weapon="bow", dice="1 9")


async def test_at_no_health_a_model_is_down_and_the_battle_won(club, duel):
    said = await duel("10 1")
    assert said.verdict == "Brad takes 10 and is down"
    assert "Victory to Red" in said
    assert club.condition("Brad") == "down"
