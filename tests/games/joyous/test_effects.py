import pytest

from tests.games.joyous.figures import (
    ARMOURED,
    LOSE_BY_1,
    PLAIN,
    RED_FIRST,
    SAVED,
    TIE,
    advantages,
    attack,
    chat,
    effects,
    faces,
    fates,
    table,
    won,
)
from tests.support.skirmish import refused

MAUL = "Body 3, Armour 2, Maul (two-handed)"
AXE = "Body 3, Axe (Impact 4)"
FENCER = f"{PLAIN}, Buckler, Counterstrike"


@pytest.mark.parametrize(
    ("mine", "theirs", "extra"),
    [
        (MAUL, ARMOURED, ["knock down"]),
        (f"{PLAIN}, Size 4", ARMOURED, ["knock down"]),
        (f"{PLAIN}, Size 3", ARMOURED, []),
        (f"{PLAIN}, Disarm", ARMOURED, ["disarm"]),
        (f"{PLAIN}, Disarm", "Body 4, Armour 2", []),
        ("Body 4, Disarm", ARMOURED, []),
        (FENCER, ARMOURED, ["counterstrike"]),
        (f"{PLAIN}, off-hand dagger, Counterstrike", ARMOURED, ["counterstrike"]),
        (f"{PLAIN}, Shield, Counterstrike", ARMOURED, []),
        (f"{PLAIN}, Buckler", ARMOURED, []),
        (AXE, ARMOURED, ["break"]),
        ("Body 3, Axe (Impact 3)", ARMOURED, []),
        (AXE, f"{ARMOURED}, Shield (magical)", []),
        (AXE, f"{ARMOURED} (magical)", []),
        (AXE, "Body 4, Armour 2", []),
    ],
)
def test_only_what_is_open_is_offered(mine, theirs, extra):
    assert set(effects(won(mine, theirs))) == {"push back", "maneuver", "fall back", *extra}


def test_an_effect_that_is_not_open_is_refused():
    game = won()
    with refused("two-handed"):
        game.act("Ahl", "knock down")
    with refused("none to make"):
        game.act("Bek", "push back")
    assert game.act("Ahl", "fall back").kinds == ["fall back"]
    with refused("none to make"):
        game.act("Ahl", "maneuver")


@pytest.fixture
def floored():
    """A chat game in which Bek, knocked down, is to act."""
    game = chat(MAUL)
    attack(game, faces(SAVED))
    game.act("Ahl", "knock down")
    assert fates(game) == "Bek down"
    return game


def test_the_fallen_are_easier_prey_and_spend_an_activation_standing(floored):
    with refused("stand up"):
        floored.attack("Bek", "Ahl")
    with refused("stand up"):
        floored.move("Bek")
    assert advantages(floored) == {"target down": 1}
    assert floored.act("Bek", "stand up", dice=RED_FIRST).kinds == ["stand up", "round"]
    assert not floored.state("Bek").down


def test_ending_the_turn_stands_a_figure_up(floored):
    assert "stand up" in floored.done().kinds
    assert not floored.state("Bek").down


def test_an_obstacle_gives_reach_until_the_next_round_ends():
    game = table()
    game.initiative("2 1")
    attack(game, SAVED)
    game.act("Bek", "obstacle")
    assert game.act("Ahl", "push back").kinds == ["obstacle"]
    game.initiative("2 1")
    assert attack(game, f"6 {TIE}").house == ["dice for reach"]
    assert advantages(game) == {"reach": 1}
    game.initiative("2 1")
    assert advantages(game) == {}


def test_with_no_rounds_reach_lasts_one_melee():
    game = table()
    game.act("Bek", "obstacle")
    attack(game, SAVED)
    with refused("nothing to choose"):
        game.act("Ahl", "push back", choice="far")
    game.act("Ahl", "push back")
    assert attack(game, f"6 {TIE}").house == ["dice for reach"]
    assert advantages(game) == {}


@pytest.fixture
def on_the_brink():
    """A table at which Ahl has an effect to pick, and Bek has a hazard behind."""
    game = table()
    game.act("Bek", "hazard")
    attack(game, SAVED)
    return game


@pytest.mark.parametrize(("dice", "fate"), [("3 3", ""), ("3 4", "Bek down"), ("4 4", "Bek out")])
def test_a_hazard_forces_an_agility_challenge_and_a_kill_is_credited(on_the_brink, dice, fate):
    assert on_the_brink.act("Ahl", "push back", dice=dice).kinds[0] == "hazard"
    assert fates(on_the_brink) == fate
    assert on_the_brink.model("Ahl").felled == (fate == "Bek out")


def test_a_table_that_moves_on_has_no_dice_rolled_for_it(on_the_brink):
    assert attack(on_the_brink, TIE).fact("maneuver").by_default
    assert not on_the_brink.model("Bek").declared


def test_a_disarmed_figure_fights_unarmed_until_it_picks_up():
    game = won(f"{PLAIN}, Disarm")
    assert game.act("Ahl", "disarm", dice=TIE).kinds == ["disarm failed"]
    attack(game, SAVED)
    assert game.act("Ahl", "disarm", dice="1 6 6 1 6 6 3 4").kinds == ["disarm"]
    assert attack(game, "6 6 6 6 6").house == ["a die fewer unarmed"]
    assert game.act("Bek", "pick up").kinds == ["pick up"]
    assert attack(game, TIE).house == []
    with refused("no weapon"):
        game.act("Bek", "pick up")


@pytest.mark.parametrize(
    ("theirs", "dice", "kind", "fate"),
    [
        (ARMOURED, "3 4 3 4", "counterstrike failed", ""),
        (ARMOURED, "4 4 1 1", "counterstrike failed", ""),
        (ARMOURED, "3 3 3 4 3", "counterstrike", "Bek out"),
        (ARMOURED, "3 3 4 4 3", "counterstrike", "Bek dead"),
        (ARMOURED, "3 3 4 4 2", "counterstrike saved", ""),
        (f"{ARMOURED}, Star", "3 4 4 4 3 1 5 5", "counterstrike saved", ""),
    ],
)
def test_a_counterstrike_earns_no_further_effect_and_a_kill_is_credited(theirs, dice, kind, fate):
    game = won("Body 3, Axe (Impact 4, impaling), Buckler, Counterstrike", theirs)
    assert game.act("Ahl", "counterstrike", dice=dice).kinds[0] == kind
    assert (fates(game), game.battle.choice, game.model("Ahl").felled) == (fate, None, bool(fate))


@pytest.mark.parametrize(
    ("impact", "kit", "die", "kind", "item"),
    [
        (4, "Sword, Shield", "6", "break", "Shield"),
        (4, "Sword, Shield", "5", "break failed", "Shield"),
        (4, "Sword, off-hand dagger", "6", "break", "Sword"),
        (6, "Sword (steel)", "6", "break", "Sword"),
        (6, "Sword (steel)", "5", "break failed", "Sword"),
        (6, "Sword, steel Buckler", "5", "break failed", "Buckler"),
    ],
)
def test_break(impact, kit, die, kind, item):
    game = won(f"Body 3, Axe (Impact {impact})", f"Body 3, Armour 4, {kit}")
    assert game.act("Ahl", "break", dice=die).fact(kind).values == {"item": item}
    state = game.state("Bek")
    broken = ["Shield"] * state.shield_broken + ["Sword"] * state.weapon_broken
    assert broken == [item] * (kind == "break")


def test_what_is_broken_stays_broken():
    game = won(AXE, f"{ARMOURED}, Shield")
    game.act("Ahl", "break", dice="6")
    attack(game, SAVED)
    game.act("Ahl", "break", dice="6")
    assert attack(game, "6 6 6 6 6").house == ["a die fewer unarmed"]
    with refused("no weapon"):
        game.act("Bek", "pick up")
    # With the shield, a 2 would have saved.
    attack(game, "1 6 6, 6 6, 2")
    assert fates(game) == "Bek out"


@pytest.mark.parametrize(
    ("theirs", "standing", "effect"),
    [
        (PLAIN, None, "push back"),
        (MAUL, None, "knock down"),
        (MAUL, "maneuver", "maneuver"),
        (f"{PLAIN}, Size 3", "Knock Down", "push back"),
    ],
)
def test_a_chat_game_never_waits_for_a_winner_off_its_turn(theirs, standing, effect):
    game = chat(ARMOURED, theirs)
    if standing:
        game.act("Bek", "effect", choice=standing)
    melee = attack(game, faces(f"{LOSE_BY_1} 1"))
    assert melee.fact(effect).actor == game.model("Bek").id
    assert "a standing order picks the effect" in melee.house
    assert game.battle.choice is None and game.able() == ["Bek"]


def test_at_a_table_either_winner_picks():
    game = table(ARMOURED, MAUL)
    attack(game, f"{LOSE_BY_1} 1", weapon="sword")
    assert fates(game) == "Bek picks"
    game.act("Bek", "knock down")
    assert fates(game) == "Ahl down"


async def test_the_choice_outlasts_a_restart_and_the_enemys_standing_orders(club):
    await club.chat("joyous", [f"Ahl: {PLAIN}"], [f"Bek: {ARMOURED}"], dice=RED_FIRST)
    club.dice.load(*faces(SAVED))
    offer = await club.ann("attack", attacker="Ahl", target="Bek")
    assert {"Push Back", "Maneuver", "Fall Back"} <= set(offer.buttons)
    await club.restart()
    await club.refused(club.bob.tap("Maneuver", offer), "is run by")
    await club.bob("act", character="Bek", action="effect", choice="Fall Back")
    assert "Ahl maneuvers round Bek" in (await club.ann.tap("Maneuver")).words.splitlines()
