"""The turn of a chat game."""

import pytest

from tests.support.maps import on_map

RED_FIRST = (6, 1)
PLAIN = "MOV 5, MAD 2, RDF 1, DMG 1, ARM 1"
HERO, FOE, PAL = f"Hero: {PLAIN}, Wounds", f"Foe: {PLAIN}, Wounds", f"Pal: {PLAIN}"
ARCHER = f"Archer: {PLAIN}, RAT 2, range 6, Wounds"
SEER, BEARER = f"Seer: {PLAIN}, RAT 1, Magus", f"Bearer: {PLAIN}, Standard Bearer"


async def begin(club, red, blue, **rules):
    for name, value in rules.items():
        await club.meg("houserule set", game="havoc", setting=name, value=str(value))
    await club.chat("havoc", red, blue, RED_FIRST)


def act(person, character, action, **options):
    return person("act", character=character, action=action, **options)


def shoot(club, who, target="Foe", **options):
    return club.ann("attack", attacker=who, target=target, weapon="ranged", **options)


async def pass_until(club, phase):
    while club.battle.phase != phase:
        said = await (club.bob if club.battle.to_act else club.ann)("done")
    return said


async def wounded(club, name):
    await club.meg("wound", character=name, modifiers="non-lethal")


async def test_six_act_at_a_time_and_with_no_assault_the_swing_passes(club):
    await club.chat("havoc", "Pikeman x7", "Reaver", RED_FIRST)
    seen = []
    while club.battle.round == 1:
        seen.append((club.battle.phase[-1], len(club.able())))
        await (club.bob if club.battle.to_act else club.ann)("done")
    assert seen == [(phase, able) for phase in "12" for able in (7, 1, 1)]


async def test_many_on_one_meet_its_whole_defence_and_its_declared_attack(club):
    await begin(club, [HERO, PAL, ARCHER], ["Foe: MOV 5, MAD 4, RDF 1, DMG 1, ARM 1, Wounds"], havoc_tokens=0)
    await act(club.bob, "Foe", "foe", target="Hero")
    for name in ("Hero", "Pal"):
        await club.ann("attack", attacker=name, target="Foe")
    await club.ann("done")
    club.dice.load(5, 1, 1, 5, 1, 3, *(4, 2, 2), *(5, 4, 3, 2, 1, 1))
    said = await club.ann("done")
    assert "Hero hits: Foe now has 1 Wound" in said
    assert "Pal misses: Foe still has 1 Wound\nAttack 🎲4\nDefence 🎲2 2 = 4" in said
    assert "Foe hits: Hero now has 1 Wound\nAttack 🎲5 4 = 9" in said
    assert club.battle.round == 2


async def test_the_momentum_side_strikes_first_and_the_last_blow_ends_the_battle(club):
    await begin(club, [HERO], [PAL], havoc_tokens=0)
    await act(club.ann, "Hero", "split", choice="all")
    club.dice.load(2, 2, 3, 2, 1)
    said = await club.ann("attack", attacker="Hero", target="Pal")
    assert "Hero: 2 attack, 0 defence" in said and "Victory to Red" in said and "Turn 2" not in said


async def test_tokens_defend_by_default_and_what_is_left_opens_the_swing(club):
    await begin(club, [HERO, ARCHER], [FOE, PAL])
    await wounded(club, "Archer")
    await act(club.bob, "Foe", "tokens", choice="never")
    await club.ann("attack", attacker="Hero", target="Foe")
    club.dice.load(1, 1, 1, 1, 1)
    said = await pass_until(club, "The Swing")
    assert said.words.count("Defence dice: 1 + 1 token") == 1 and club.able() == ["Archer"]
    await club.refused(shoot(club, "Archer"), "in a melee")
    assert "up to 5″" in await club.ann("move", character="Archer")
    club.dice.load(1, 1, 5)
    assert "Attack 🎲1 1" in await shoot(club, "Archer", "Pal")
    assert club.able() == ["Pal"]


async def test_a_token_is_spent_only_on_a_roll_that_is_made(club):
    await begin(club, [ARCHER, PAL], [FOE])
    await act(club.ann, "Archer", "tokens", choice="damage")
    club.dice.load(1, 1, 5)
    assert "Momentum · 3 HAVOC tokens" in await shoot(club, "Archer")
    club.dice.load(5, 5, 1, 1, 1, 5)
    assert "Momentum · 1 HAVOC token" in await shoot(club, "Archer", modifiers="bought")
    await club.refused(shoot(club, "Archer", modifiers="bought, token"), "too few")
    await act(club.ann, "Pal", "buy move")
    await club.refused(act(club.ann, "Pal", "buy move"), "no HAVOC token left")
    await club.refused(act(club.bob, "Foe", "buy move"), "your own turn")


@pytest.mark.parametrize(("order", "turn"), [("always", 1), ("never", 2)])
async def test_the_swing_order(club, order, turn):
    await begin(club, [HERO], [FOE])
    await act(club.ann, "Hero", "swing", choice=order)
    for person in (club.ann, club.bob) * 2:
        await person("done")
    assert club.battle.round == turn


async def test_a_model_in_contact_stays_and_its_blows_take_no_modifiers(club):
    await begin(club, [HERO, PAL], [FOE])
    await club.refused(club.ann("attack", attacker="Hero", target="Foe", modifiers="token"), "standing order")
    await club.ann("attack", attacker="Hero", target="Foe")
    await club.refused(act(club.ann, "Hero", "buy move"), "stays there")
    await club.ann("done")
    await club.refused(club.ann("move", character="Hero"), "stays there")


async def test_a_melee_that_cannot_end_pauses(club):
    harmless = "MOV 5, MAD 1, RDF 1, DMG 0, ARM 1"
    await begin(club, [f"Monk: {harmless}"], [f"Nun: {harmless}"])
    await club.ann("attack", attacker="Monk", target="Nun")
    turn = club.battle.round
    await (club.bob if club.battle.to_act else club.ann).tap("Fight on")
    assert club.battle.round > turn > 1 and club.battle.phase == "Locked in melee"


async def test_with_no_map_ranges_are_the_players_word(club):
    await begin(club, [ARCHER, SEER, BEARER], [FOE], augment_limit=3, banner_dice=2)
    await club.refused(shoot(club, "Archer", modifiers="augment 1"), "too little Augmentation")
    await act(club.ann, "Seer", "prepare")
    await act(club.ann, "Archer", "banner")
    await act(club.ann, "Archer", "near magus")
    await act(club.ann, "Archer", "buy move")
    club.dice.load(*[1] * 5, 5)
    said = await shoot(club, "Archer")
    assert "Attack dice: 2 + 3 Augmentation" in said and "1 Augmentation" in said.card
    assert (await club.ann("status")).card.count("MAD 4 by banner") == 2
    await pass_until(club, "Phase 2")
    await club.refused(act(club.ann, "Seer", "prepare"), "once this turn")
    await pass_until(club, "Phase 1")
    assert "Augmentation" not in club.ann.latest.card


async def test_a_magus_in_melee_prepares_unasked(club):
    await begin(club, [HERO, PAL], [SEER])
    assert "Seer prepares 4" in await club.ann("attack", attacker="Hero", target="Seer")


@pytest.mark.parametrize(("gap", "bannered"), [(6, 2), (7, 1)])
async def test_a_banner_reaches_6_inches(club, gap, bannered):
    await on_map(club, "havoc", [f"r{'.' * (gap - 1)}r..b"], [BEARER, PAL], [FOE], RED_FIRST)
    assert (await club.ann("status")).card.count("MAD 3 by banner") == bannered


@pytest.mark.parametrize(("gap", "augmented"), [(12, True), (13, False)])
async def test_augmentation_reaches_a_foe_12_inches_from_the_magus(club, gap, augmented):
    await on_map(club, "havoc", [f"r{'.' * (gap - 4)}r..b"], [SEER, ARCHER], [FOE], RED_FIRST)
    await act(club.ann, "Seer", "augment", choice="death roll")
    await act(club.ann, "Seer", "prepare")
    club.dice.load(5, 5, 1, 5, 1, 1, 1)
    said = await shoot(club, "Archer")
    assert "Foe now has 1 Wound" in said.verdict and ("1 Wound + 1 Augmentation" in said) == augmented


async def test_wounds_slow_a_move_unless_it_is_bought(club):
    await on_map(club, "havoc", ["r.....b", "r......"], [HERO, PAL], [FOE], RED_FIRST)
    await wounded(club, "Hero")
    await club.refused(club.ann("move", character="Hero", to="F1"), "has 4″")
    await club.refused(club.ann("attack", attacker="Hero", target="Foe"), "has 4″")
    assert "into contact with Foe" in await act(club.ann, "Hero", "buy move", target="F1")


async def test_the_map_gives_range_and_cover(club):
    await on_map(
        club,
        "havoc",
        ["r.....bb"],
        ["Archer: MOV 1, MAD 1, RAT 2, RDF 1, DMG 1, ARM 1, range 6"],
        [FOE, PAL],
        RED_FIRST,
        under={"G1": "*"},
    )
    await club.refused(shoot(club, "Archer", "Pal"), "range is 6″")
    club.dice.load(2, 2, 1, 3)
    assert "Defence dice: 1 + 1 cover" in await club.ann("attack", attacker="Archer", target="Foe")


async def test_only_a_side_with_a_bearer_can_claim_the_banner(club):
    await begin(club, [HERO, BEARER], [FOE])
    await club.refused(act(club.bob, "Foe", "banner"), "no Standard Bearer")
    assert "MAD 3 by banner (house), banner" in await act(club.ann, "Hero", "banner")
    assert "no longer" in await act(club.ann, "Hero", "banner")


async def test_a_kill_in_the_assault_is_credited(club):
    await begin(club, [HERO], [PAL], havoc_tokens=0)
    club.dice.load(5, 1, 5, 1)
    await club.ann("attack", attacker="Hero", target="Pal")
    assert club.model("Hero").felled == 1


async def test_a_foe_that_the_umpire_picks_and_a_skipped_swing_are_marked_as_ours(club):
    await begin(club, [HERO, ARCHER], [FOE])
    for person in (club.ann, club.bob, club.ann):
        await person("done")
    club.dice.load(*RED_FIRST)
    assert "no Swing without an Assault" in await club.bob("done")
    for name in ("Hero", "Archer"):
        said = await club.ann("attack", attacker=name, target="Foe", weapon="melee")
    assert "which foe is struck" in said


async def test_on_a_map_too_a_shooter_is_asked(club):
    await on_map(club, "havoc", ["r...b"], [ARCHER], [FOE], RED_FIRST)
    await club.refused(club.ann("attack", attacker="Archer", target="Foe"), "weapon:melee or weapon:ranged")


async def test_at_a_table_one_attacked_by_two_keeps_its_dice_and_strikes_back_once(club):
    await club.table("havoc", [HERO, PAL], ["Foe: MOV 5, MAD 4, RDF 1, DMG 1, ARM 1, Wounds"])
    await club.ann("initiative", dice="6 1")
    while club.battle.phase != "The Assault":
        await club.ann("done")
    first = await club.ann("attack", attacker="Hero", target="Foe", dice="5 1 1 5 1 1 1 1 5")
    assert "Foe now has 1 Wound" in first and "strikes back" in first
    second = await club.ann("attack", attacker="Pal", target="Foe", dice="1 1 1")
    assert "Foe: 2 attack, 2 defence (as declared)" in second and "strikes back" not in second
    assert "Foe: 2 attack, 1 defence" in await club.ann("attack", attacker="Hero", target="Foe")


async def test_wound_and_heal_count_the_banner(club):
    await club.table("havoc", [f"Flag: {PLAIN}, Wounds, Standard Bearer"], [FOE])
    assert "MAD 2 by banner (house)" in await club.ann("wound", character="Flag", dice="1")
    assert "MAD 3 by banner (house)" in await club.ann("heal", character="Flag")


async def test_at_a_table_the_bot_moves_into_contact_and_saves_its_blows_for_the_assault(club):
    await club.ann("battle new", game="havoc", mode="table", scenario="ford")
    await club.ann("battle join", side=club.battle.sides[0], characters="Champion")
    await club.ann("battle bot", side=club.battle.sides[1], characters="Ogre")
    # Left the objective, it would only stand on it and wait.
    await club.ann("move", character="Champion", to="H6")
    for _ in range(12):
        if not club.battle.result:
            await club.ann("done" if club.able() else "initiative")
    told = [p for event in club.store.battles.events(club.stored.id) for p in event.report.entries]
    first_blow = next(n for n, p in enumerate(told) if any(line.startswith("Attack") for line in p.working))
    assert any("into contact" in entry.verdict for entry in told[:first_blow])
