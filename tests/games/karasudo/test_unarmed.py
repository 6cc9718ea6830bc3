from tests.support.karasudo import RED_FIRST


async def test_fists_are_understood_and_offered(club):
    said = await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    club.dice.load(6, 7, 6, 7)
    assert "+ 1 Brawl" in await club.ann.tap("Brawl with Brad (unarmed)", said)
    assert "+ 1 Brawl" in await club.ann("attack", attacker="Axel", target="Brad", weapon="fists")


async def test_a_charge_may_be_unarmed(club):
    await club.table("karasudo", "Axel", "Brad")
    said = await club.ann("attack", attacker="Axel", target="Brad", modifiers="charge, unarmed", dice="10 7")
    assert "+ 1 Brawl + 1 charge" in said and "Axe " not in said.words
