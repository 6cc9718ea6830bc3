from tests.support.karasudo import BLUE_FIRST, PLAIN, RED_FIRST, plain

MISS = (1, 10)


async def test_initiative_adds_the_best_awareness_and_rolls_a_tie_again(club):
    await club.table("karasudo", "Axel, Kaede", "Brad")
    said = await club.ann("initiative", dice="5 6 1 9")
    assert "Red 🎲5 + 4 Awareness (Kaede) = 9" in said
    assert said.verdict == "Round 1: initiative to Blue"


async def test_leadership_makes_the_leader_and_adds_the_higher_score(club):
    red = [f"Lord: {PLAIN} Leadership +2", "Scout: V3 A3 W3 Aw5 S1"]
    await club.table("karasudo", red, "Okami")
    said = await club.ann("initiative", dice="5 1")
    assert "+ 3 Awareness (Lord)" in said and "+ 4 Leadership (Okami)" in said
    await club.refused(club.ann("act", character="Scout", action="lead"), "Lord has Leadership")


async def test_a_side_may_name_its_leader(club):
    await club.table("karasudo", "Axel, Kaede", "Brad")
    await club.ann("act", character="Axel", action="Make leader")
    assert "+ 3 Awareness (Axel)" in await club.ann("initiative", dice="9 1")


async def test_the_roll_for_deployment_is_a_plain_d10(club):
    await club.table("karasudo", "Axel", "Brad")
    assert (
        await club.ann("initiative", deployment=True, dice="3 0")
    ).verdict == "First to deploy: Blue. Then Red"


async def test_sides_alternate_and_the_larger_finishes(club):
    await club.chat("karasudo", plain("A", "B", "C"), plain("X"), RED_FIRST)
    await club.ann("done", character="B")
    assert club.able() == ["X"]
    await club.bob("done")
    assert club.able() == ["A", "C"]
    await club.ann("done")
    assert club.able() == ["C"]


async def test_one_model_finishes_before_another_begins(club):
    await club.chat("karasudo", plain("A", "B"), plain("X"), RED_FIRST)
    assert "A has 1 Action left" in await club.ann("move", character="A")
    await club.refused(club.ann("move", character="B"), "Finish with A first")
    await club.refused(club.bob("move", character="X"), "It is the turn of Red")
    await club.ann("act", character="A", action="other", note="bars the door")
    assert club.able() == ["X"]


async def test_a_charge_needs_every_action_to_be_a_move(club):
    await club.chat("karasudo", "Kaede, Axel", "Kuma", RED_FIRST)
    await club.ann("move", character="Kaede")
    club.dice.load(*MISS, *MISS)
    assert "+ 2 charge" in await club.ann("attack", attacker="Kaede", target="Kuma", modifiers="charge")
    await club.bob("attack", attacker="Kuma", target="Axel")
    await club.refused(
        club.bob("act", character="Kuma", action="charge", target="Axel"), "every Action as a move"
    )


async def test_three_sides_go_round_in_initiative_order(club):
    await club.muster("karasudo", "chat", plain("A", "B"), plain("X", "Y"))
    await club.cat("battle join", side="Green", characters="Axel")
    await club.ann("initiative")
    await club.bob("initiative")
    club.dice.load(1, 9, 5)
    await club.cat("initiative")
    for person, able in (
        (club.bob, ["X", "Y"]),
        (club.cat, ["Axel"]),
        (club.ann, ["A", "B"]),
        (club.bob, ["Y"]),
    ):
        assert club.able() == able
        await person("done")


async def test_regeneration_restores_up_to_health_and_never_the_fallen(club):
    trolls = [f"{name}: {PLAIN} Regeneration +2" for name in ("Hurt", "Grazed", "Felled")]
    await club.table("karasudo", trolls, "Brad")
    await club.ann("initiative")
    for name, amount in (("Hurt", 3), ("Grazed", 1), ("Felled", 6)):
        await club.ann("wound", character=name, amount=amount)
    assert "house rule: Regeneration" in await club.ann("initiative", dice="9 1")
    assert [club.condition(name) for name in ("Hurt", "Grazed", "Felled")] == [
        "5/6 Health",
        "6/6 Health",
        "down",
    ]


async def test_a_fallen_leaders_successor_rolls_and_nobody_waits(club):
    await club.chat("karasudo", "Axel", "Okami, Kuma", BLUE_FIRST)
    await club.bob("done", character="Kuma")
    club.dice.load(10, 1, 5, 1)
    assert "down" in await club.ann("attack", attacker="Axel", target="Okami")
    assert "Blue 🎲1 + 2 Awareness (Kuma)" in await club.ann("done")
    assert club.battle.round == 2


async def test_with_no_map_a_move_up_to_the_foe_may_begin_a_charge(club):
    await club.chat("karasudo", "Axel", "Brad", (10, 1))
    await club.ann("move", character="Axel", to="Brad")
    club.dice.load(6, 7)
    assert "+ 1 charge" in await club.ann("attack", attacker="Axel", target="Brad", modifiers="charge")
    await club.refused(
        club.bob("act", character="Brad", action="charge", target="Axel"), "already in contact"
    )


async def test_going_down_is_marked_as_ours(club):
    await club.table("karasudo", "Axel", "Brad")
    assert "down at 0 Health" not in await club.ann("attack", attacker="Axel", target="Brad", dice="10 7")
    assert "down at 0 Health" in await club.ann("attack", attacker="Axel", target="Brad", dice="10 7")
