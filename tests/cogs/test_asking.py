"""Whom /odds and /ruling take a name for, and what they say they assumed."""

import zlib

import msgspec
import pytest

from tests.support.campaigns import LIMP, Season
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
    assert "Axel as in this battle: 1 of 6 Health left" in said
    assert "6 of 6" not in said and "2 of 6" not in said


async def test_a_ruling_uses_the_battles_model_as_it_now_stands_and_leaves_it_so(wounded):
    said = await wounded.ann("ruling", game="karasudo", attacker="Okami", target="Axel", dice="10 5")
    assert "is down" in said.verdict and "Okami is not in this battle" in said
    assert wounded.condition("Axel") == "1 of 6 Health left"
    await wounded.ann("heal", character="Axel", amount=2)
    assert "Axel as in this battle: 3 of 6 Health left" in await wounded.bob.tap("Again", said)
    await wounded.ann("ruling", game="karasudo", attacker="Okami")
    await wounded.ann.tap("Axel", menu="Target")
    assert "Axel as in this battle: 3 of 6 Health left" in await wounded.ann.tap("Roll")


async def test_a_fallen_model_can_still_be_ruled_on(club):
    await club.table("karasudo", "Axel, Goro", "Brad")
    await club.ann("wound", character="Axel", amount=6)
    said = await club.ann("ruling", game="karasudo", attacker="Brad", target="Axel", dice="10 7")
    assert "2 of 6 Health left" in said.verdict and "Axel is out of this battle, so starts unhurt" in said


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
    assert said.verdict.startswith("Ashigaru: ") and said.verdict.endswith("to break Gate")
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


async def test_every_way_of_asking_counts_the_targets_cover(club):
    await club.table("karasudo", "Suzume, Axel", "Brad, Hachi")
    await club.ann("act", character="Brad", action="heavy cover")
    ask = {"attacker": "Suzume", "target": "Brad", "weapon": "bow"}
    said = [await club.ann("ruling", game="karasudo", **ask, dice="6 5")]
    club.dice.load(6, 5)
    said.append(await club.ann.tap("Again"))
    await club.ann("ruling", game="karasudo", attacker="Suzume", weapon="bow")
    await club.ann.tap("Brad", menu="Target")
    said.append(await club.ann.fill(await club.ann.tap("My dice"), "6 5"))
    assert "target heavy cover" in await club.ann("odds", **ask)
    said.append(await club.ann("attack", **ask, dice="6 5"))
    assert len({tuple(it.words.splitlines()[:2]) for it in said}) == 1 and "cover" in said[0]
    for shooter, weapon in ((f"{PLAIN} Abilities: Bow +1 range 12", "bow"), ("Hachi", "matchlock")):
        odds = await club.ann("odds", attacker=shooter, target="Brad", weapon=weapon)
        assert "target heavy cover" in odds and "only their condition and cover count" in odds


@pytest.mark.parametrize("command", ["ruling", "odds"])
async def test_the_reply_says_whose_setting_it_used(wounded, command):
    ask = {"game": "karasudo", "attacker": "Okami"}
    assert "ties_hit" not in await wounded.ann(command, **ask, target="Brad")
    await wounded.meg("houserule set", game="karasudo", setting="ties_hit", value="yes")
    assert "ties_hit is no, as this battle began" in await wounded.ann(command, **ask, target="Brad")
    assert "ties_hit is this channel’s yes" in await wounded.ann(command, **ask, target="Kaede")
    await wounded.meg("houserule set", game="karasudo", setting="suggest", value="no")
    for target in ("Brad", "Kaede"):
        assert "suggest" not in await wounded.ann(command, **ask, target=target)


@pytest.mark.parametrize("command", ["ruling", "odds"])
async def test_a_typed_profiles_remarks_are_shown(club, command):
    profile = f"{PLAIN} Abilities: Stealth +2"
    said = await club.ann(command, game="karasudo", attacker=profile, target="Brad")
    remarks = GAMES["karasudo"].sheet(profile).remarks
    await club.ann("ruling", game="karasudo", target=profile)
    await club.ann.tap("Brad", menu="Attacker")
    tapped = await club.ann.tap("Roll" if command == "ruling" else "Odds")
    assert remarks and all(remark in said and remark in tapped for remark in remarks)


async def test_an_attack_in_a_damaged_battle_says_so(wounded):
    wounded.expected_errors.append(zlib.error)
    wounded.store.db.execute("update states set state = x'00'")
    await wounded.refused(wounded.ann("attack", attacker="Axel", target="Brad"), "is damaged")


@pytest.fixture
async def season(club):
    """Ann's Axel has a Limp."""
    season = await Season(club).begin()
    await season.record(club.ann, club.bob, "loss", LIMP, fallen="Axel")
    return season


async def test_a_fighter_is_named_anywhere_with_its_injuries(club, season):
    ask = {"attacker": "Brad", "target": "axe"}
    await club.ann("ruling", game="karasudo", attacker="Brad")
    await club.ann.tap("Axel (Winter)", menu="Target")
    for said in (
        await club.ann.tap("Roll"),
        await club.ann("ruling", game="karasudo", **ask),
        await club.cat.tap("Again"),
        await club.bob("odds", **ask),
        await club.ann("attack", **ask),
        await club.cat("odds", attacker="Okami", target="axel (winter)"),
    ):
        assert "Limp" in said and f"Axel (Winter) is {club.ann.mention}’s campaign fighter" in said
    limping = await club.ann("ruling", game="karasudo", **ask, dice="7 7")
    whole = await club.ann(
        "ruling", game="karasudo", attacker="Brad", target="Axel (no campaign)", dice="7 7"
    )
    assert "🎲7 + 2 Agility" in limping and "🎲7 + 2 Agility" not in whole
    for said in (whole, await club.cat("odds", **ask)):
        assert "Limp" not in said and "for the campaign fighter, name Axel (Winter)" in said
    assert await club.ann.suggestions("odds", "target", "axel") == ["Axel (Winter)", "Axel (no campaign)"]
    assert "Limp" not in await club.ann.in_dm()("odds", **ask)
    assert "Limp" not in await season.abroad(club.ann)("odds", **ask)


async def test_a_copy_can_be_named_and_namesakes_are_asked_about(club, season):
    await club.cat("campaign join", characters="Axel")
    assert f"is {club.cat.mention}’s campaign fighter" in await club.cat(
        "odds", attacker="Axel (Cat)", target="Okami"
    )
    await season.organiser("campaign new", name="Summer", game="karasudo")
    await club.ann("campaign join", characters="Axel", campaign="Summer")
    await club.refused(
        club.ann("odds", attacker="Axel", target="Okami"), "Axel (Summer) or Axel (Ann in Winter)"
    )


async def test_a_damaged_campaign_harms_no_ruling_on_a_character(club, season):
    club.expected_errors.append(msgspec.ValidationError)
    club.store.db.execute("""update campaigns set body = replace(body, '"kind":"game"', '"kind":"?"')""")
    assert "Axel is the character" in await club.ann("odds", attacker="Axel", target="Okami")
    await club.refused(
        club.ann("odds", game="karasudo", attacker="Axel (Winter)", target="Okami"), "is damaged"
    )
    club.store.db.execute("update campaigns set body = '{'")
    assert "to hurt Okami" in await club.ann("odds", attacker="Axel", target="Okami")


async def test_again_takes_a_fighter_as_it_now_is(club):
    season = await Season(club).begin()
    said = await club.ann("ruling", game="karasudo", attacker="Brad", target="Axel")
    await season.record(club.ann, club.bob, "loss", LIMP, fallen="Axel")
    assert "Limp" not in said and "Limp" in await club.ann.tap("Again", said)
    await season.battle("table", "Axel", "Brad")
    await club.ann("wound", character="Axel", amount=2)
    assert "Axel as in this battle: 4 of 6" in await club.ann.tap("Again", said)
