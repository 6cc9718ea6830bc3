"""Whom /odds and /ruling take a name for, and what they say they assumed."""

import pytest

from tests.support.karasudo import PLAIN
from umpire.games.registry import GAMES
from umpire.roster.forces import ready_made


@pytest.fixture
async def wounded(club):
    await club.table("karasudo", "Axel", "Brad")
    await club.ann("wound", character="Axel", amount=5)
    return club


@pytest.mark.parametrize("attacker", ["Okami", "oka", PLAIN])
async def test_odds_count_wounds_when_only_one_name_is_in_the_battle(wounded, attacker):
    said = await wounded.ann("odds", attacker=attacker, target="Axel")
    assert "Axel as in this battle: 1/6 Health" in said
    assert "6/6" not in said and "2/6" not in said


async def test_a_ruling_uses_the_battles_model_as_it_now_stands_and_leaves_it_so(wounded):
    said = await wounded.ann("ruling", game="karasudo", attacker="Okami", target="Axel", dice="10 5")
    assert "is down" in said.verdict and "Okami is not in this battle" in said
    assert wounded.condition("Axel") == "1/6 Health"
    await wounded.ann("heal", character="Axel", amount=2)
    assert "Axel as in this battle: 3/6 Health" in await wounded.bob.tap("Again", said)
    await wounded.ann("ruling", game="karasudo", attacker="Okami")
    await wounded.ann.tap("Axel", menu="Target")
    assert "Axel as in this battle: 3/6 Health" in await wounded.ann.tap("Roll")


async def test_a_fallen_model_can_still_be_ruled_on(club):
    await club.table("karasudo", "Axel, Goro", "Brad")
    await club.ann("wound", character="Axel", amount=6)
    said = await club.ann("ruling", game="karasudo", attacker="Brad", target="Axel", dice="10 7")
    assert "2/6" in said.verdict and "Axel is out of this battle, so starts unhurt" in said


@pytest.mark.parametrize("key", GAMES)
async def test_every_game_rules_on_a_battles_model(club, key):
    first, second = (force.characters[0].name for force in ready_made(GAMES[key])[:2])
    await club.ann("battle new", game=key, mode="table")
    await club.ann("battle join", side="Red", characters=first)
    for command in ("ruling", "odds"):
        assert f"{first} as in this battle" in await club.ann(
            command, game=key, attacker=second, target=first
        )


async def test_a_whole_name_beats_a_begun_one_and_copies_are_asked_about(club):
    await club.table("karasudo", [f"Oka: {PLAIN}", f"Goroman: {PLAIN}"], "Brad x2")
    said = await club.cat("ruling", game="karasudo", attacker="oka", target="Goro")
    assert "Oka as in this battle" in said and "Okami" not in said and "Goroman" not in said
    await club.refused(club.cat("odds", attacker="Oka", target="Brad"), "Brad 1 or Brad 2")


@pytest.mark.parametrize(
    ("attacker", "target", "modifiers", "idle"),
    [
        ("Champion", "Ogre", "non-lethal, target wounds 2", "non-lethal"),
        ("Axel", "Brad", "charge, +1", "charge"),
        ("Musashi", "Benkei", "higher", "higher"),
        ("Kagesh", "Tlamal", "+1", ""),
    ],
)
async def test_a_duel_says_what_it_leaves_out(club, attacker, target, modifiers, idle):
    said = await club.ann("odds", attacker=attacker, target=target, modifiers=modifiers)
    assumed = said.words.partition("to the end\n")[2].splitlines()[0]
    assert "in melee, with usual weapons" in assumed
    assert assumed.partition("unchanged by: ")[2] == idle


@pytest.mark.parametrize("order", [1, -1])
async def test_with_no_game_a_slip_in_a_profile_is_named(club, order):
    attacker, target = [f"A: {PLAIN} Abilities: Meele +2", f"B: {PLAIN}"][::order]
    await club.refused(club.ann("odds", attacker=attacker, target=target), "Melee")


async def test_a_panel_checks_its_weapon_as_it_opens(club):
    await club.refused(
        club.ann("ruling", game="karasudo", attacker="Axel", weapon="bazooka"), "Choose from Axe"
    )
    await club.refused(club.ann("ruling", game="samurai", attacker="door"), "Door cannot attack")
    panel = await club.ann("ruling", game="samurai", attacker="Takeda", weapon="YUMI")
    assert [entry["label"] for entry in panel.entries if entry.get("default")] == ["Attacker: Takeda", "bow"]


async def test_anyone_can_press_again_on_anothers_own_character(club):
    await club.register(club.ann, "karasudo", [f"Rin: {PLAIN}"])
    said = await club.ann("ruling", game="karasudo", attacker="Brad", target="Rin", dice="10 7")
    await club.restart()
    again = await club.bob.tap("Again", said)
    assert "Rin" in again.verdict and not again.private
    assert "Rin" in (await club.cat.tap("Again", again)).verdict


async def test_a_bare_profile_keeps_its_identity(club):
    said = await club.ann("odds", game="samurai", attacker="ashigaru with yari", target="Gate: door")
    assert said.verdict.startswith("Ashigaru: ") and said.verdict.endswith("to hurt Gate")
    assert "Ashigaru read as ashigaru, polearm" in said
    said = await club.ann("ruling", game="samurai", attacker="hero: polearm", target="ninja")
    assert "Hero read as hero, polearm" in said and "Target" not in said


async def test_a_far_fetched_guess_is_not_offered(club):
    await club.refused(
        club.ann("odds", game="karasudo", attacker="Axle", target="Brad"), "Did you mean Axel?"
    )
    await club.refused(club.ann("odds", game="karasudo", attacker="Dragon", target="Brad"), "Choose from")
    await club.refused(
        club.ann("odds", attacker="Musashi", target="Benkei", weapon="bow"), "Choose from two weapons"
    )
