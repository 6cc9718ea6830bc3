import pytest

from tests.games.joyous.figures import (
    ARMOURED,
    LOSE_BY_1,
    PLAIN,
    SAVED,
    TIE,
    act,
    attack,
    chat,
    effects,
    faces,
    table,
)

MAUL = "Body 3, Armour 2, Maul (two-handed)"
AXE = "Body 3, Axe (Impact 4)"
FENCER = f"{PLAIN}, Buckler, Counterstrike"


async def win(club, mine=PLAIN, theirs=ARMOURED):
    await table(club, mine, theirs)
    return await attack(club, SAVED)


@pytest.mark.parametrize(
    ("mine", "theirs", "extra"),
    [
        (MAUL, ARMOURED, ["Knock Down"]),
        (f"{PLAIN}, Size 4", ARMOURED, ["Knock Down"]),
        (f"{PLAIN}, Size 3", ARMOURED, []),
        (f"{PLAIN}, Disarm", ARMOURED, ["Disarm"]),
        (f"{PLAIN}, Disarm", "Body 4, Armour 2", []),
        ("Body 4, Disarm", ARMOURED, []),
        (FENCER, ARMOURED, ["Counterstrike"]),
        (f"{PLAIN}, off-hand dagger, Counterstrike", ARMOURED, ["Counterstrike"]),
        (f"{PLAIN}, Shield, Counterstrike", ARMOURED, []),
        (f"{PLAIN}, Buckler", ARMOURED, []),
        (AXE, ARMOURED, ["Break"]),
        ("Body 3, Axe (Impact 3)", ARMOURED, []),
        (AXE, f"{ARMOURED}, Shield (magical)", []),
        (AXE, f"{ARMOURED} (magical)", []),
        (AXE, "Body 4, Armour 2", []),
    ],
)
async def test_only_what_is_open_is_offered(club, mine, theirs, extra):
    assert set(effects(await win(club, mine, theirs))) == {"Push Back", "Maneuver", "Fall Back", *extra}


async def test_an_effect_that_is_not_open_is_refused(club):
    await win(club)
    await club.refused(act(club, "knock down"), "needs a two-handed weapon")
    await club.refused(act(club, "push back", "Bek"), "has none to make")
    assert (await club.ann.tap("Fall Back")).verdict == "Ahl falls back up to 2″, and Bek follows"
    await club.refused(act(club, "maneuver"), "has none to make")


async def test_the_fallen_are_easier_prey_and_spend_an_activation_standing(club):
    await chat(club, MAUL)
    club.dice.load(*faces(SAVED))
    await attack(club)
    assert (await club.ann.tap("Knock Down")).verdict == "Bek is knocked down"
    await club.refused(club.bob("attack", attacker="Bek", target="Ahl"), "must stand up first")
    await club.refused(club.bob("move", character="Bek"), "must stand up first")
    assert "target down" in await club.ann("odds", attacker="Ahl", target="Bek")
    club.dice.load(2, 1)
    said = await club.bob.tap("Stand up")
    assert said.verdict == "Bek stands up" and "Round 2" in said


async def test_ending_the_turn_stands_a_figure_up(club):
    await chat(club, MAUL)
    club.dice.load(*faces(SAVED))
    await attack(club)
    await club.ann.tap("Knock Down")
    await club.bob.tap("End turn")
    assert club.condition("Bek") == "unhurt"


async def test_an_obstacle_gives_reach_until_the_next_round_ends(club):
    await table(club)
    await club.ann("initiative", dice="2 1")
    await attack(club, SAVED)
    await act(club, "obstacle", "Bek")
    assert "has Reach Advantage" in (await club.ann.tap("Push Back")).verdict
    await club.ann("initiative", dice="2 1")
    assert "Ahl rolls 3 Body + 1 reach = 4" in await attack(club, f"6 {TIE}")
    await club.ann("initiative", dice="2 1")
    assert "reach" not in await attack(club, TIE)


async def test_with_no_rounds_reach_lasts_one_melee(club):
    await table(club)
    await act(club, "obstacle", "Bek")
    await attack(club, SAVED)
    await club.refused(act(club, "push back", choice="far"), "nothing to choose")
    await act(club, "push back")
    assert "1 reach" in await attack(club, f"6 {TIE}")
    assert "reach" not in await attack(club, TIE)


@pytest.mark.parametrize(
    ("dice", "fate"), [("3 3", "safe"), ("3 4", "knocked down"), ("4 4", "Out of the Fight")]
)
async def test_a_hazard_forces_an_agility_challenge(club, dice, fate):
    await table(club)
    await act(club, "hazard", "Bek")
    await attack(club, SAVED)
    said = await act(club, "push back", dice=dice)
    assert said.verdict == f"Ahl pushes Bek back into a hazard: Bek is {fate}"


async def test_a_table_that_moves_on_has_no_dice_rolled_for_it(club):
    await table(club)
    await act(club, "hazard", "Bek")
    await attack(club, SAVED)
    said = await attack(club, TIE)
    assert said.verdict == "Ahl maneuvers round Bek (by default)" and not club.model("Bek").declared


async def test_a_disarmed_figure_fights_unarmed_until_it_picks_up(club):
    await win(club, f"{PLAIN}, Disarm")
    assert (await act(club, "disarm", dice=TIE)).verdict == "Ahl fails to disarm Bek"
    await attack(club, SAVED)
    assert (await act(club, "disarm", dice="1 6 6 1 6 6 3 4")).verdict == "Ahl disarms Bek"
    assert "Bek rolls 3 Body − 1 unarmed = 2" in await attack(club, "6 6 6 6 6")
    await act(club, "pick up", "Bek")
    assert "unarmed" not in await attack(club, TIE)
    await club.refused(act(club, "pick up", "Bek"), "has dropped no weapon")


@pytest.mark.parametrize(
    ("theirs", "dice", "ending"),
    [
        (ARMOURED, "3 4 3 4", "’s counterstrike misses"),
        (ARMOURED, "4 4 1 1", "’s counterstrike misses"),
        (ARMOURED, "3 3 3 4 3", " counterstrikes: Bek is Out of the Fight"),
        (ARMOURED, "3 3 4 4 3", " counterstrikes: Bek is Obviously Dead"),
        (ARMOURED, "3 3 4 4 2", " counterstrikes: Evenly Matched"),
        (f"{ARMOURED}, Star", "3 4 4 4 3 1 5 5", " counterstrikes: Evenly Matched"),
    ],
)
async def test_counterstrike(club, theirs, dice, ending):
    await win(club, "Body 3, Axe (Impact 4, impaling), Buckler, Counterstrike", theirs)
    assert (await act(club, "counterstrike", dice=dice)).verdict == f"Ahl{ending}"
    assert club.battle.choice is None


@pytest.mark.parametrize(
    ("impact", "kit", "die", "verdict"),
    [
        (4, "Sword, Shield", "6", "Ahl breaks Bek’s Shield"),
        (4, "Sword, Shield", "5", "Bek’s Shield holds"),
        (4, "Sword, off-hand dagger", "6", "Ahl breaks Bek’s Sword"),
        (6, "Sword (steel)", "6", "Ahl breaks Bek’s Sword"),
        (6, "Sword (steel)", "5", "Bek’s Sword holds"),
        (6, "Sword, steel Buckler", "5", "Bek’s Buckler holds"),
    ],
)
async def test_break(club, impact, kit, die, verdict):
    await win(club, f"Body 3, Axe (Impact {impact})", f"Body 3, Armour 4, {kit}")
    assert (await act(club, "break", dice=die)).verdict == verdict


async def test_what_is_broken_stays_broken(club):
    await win(club, AXE, f"{ARMOURED}, Shield")
    await act(club, "break", dice="6")
    assert "Save: 2 Armour − 1 Impact = 1" in await attack(club, SAVED)
    await act(club, "break", dice="6")
    assert "− 1 unarmed" in await attack(club, "6 6 6 6 6")
    await club.refused(act(club, "pick up", "Bek"), "has dropped no weapon")


@pytest.mark.parametrize(
    ("theirs", "standing", "done"),
    [
        (PLAIN, None, "Bek pushes Ahl back"),
        (MAUL, None, "Ahl is knocked down"),
        (MAUL, "maneuver", "Bek maneuvers round Ahl"),
        (f"{PLAIN}, Size 3", "Knock Down", "Bek pushes Ahl back"),
    ],
)
async def test_a_chat_game_never_waits_for_a_winner_off_its_turn(club, theirs, standing, done):
    await chat(club, ARMOURED, theirs)
    if standing:
        await club.bob("act", character="Bek", action="effect", choice=standing)
    club.dice.load(*faces(f"{LOSE_BY_1} 1"))
    said = await attack(club)
    assert done in said and "a standing order picks the effect" in said
    assert club.battle.choice is None and club.able() == ["Bek"]


async def test_at_a_table_either_winner_picks(club):
    await table(club, ARMOURED, MAUL)
    await attack(club, f"{LOSE_BY_1} 1")
    assert (await club.ann.tap("Knock Down")).verdict == "Ahl is knocked down"


async def test_the_choice_outlasts_a_restart_and_the_enemys_standing_orders(club):
    await chat(club)
    club.dice.load(*faces(SAVED))
    offer = await attack(club)
    await club.restart()
    await club.refused(club.bob.tap("Maneuver", offer), "is run by")
    await club.bob("act", character="Bek", action="effect", choice="Fall Back")
    assert (await club.ann.tap("Maneuver")).verdict == "Ahl maneuvers round Bek"
