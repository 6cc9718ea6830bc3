"""Enlisting, correcting and marking a campaign's fighters."""

import pytest
import simcord

from tests.support.campaigns import DEAD, LIMP, Season
from tests.support.stored import fighters


@pytest.fixture
async def season(club):
    return await Season(club).begin()


@pytest.mark.parametrize("options", [{}, {"characters": "axel"}])
async def test_coming_back_needs_no_new_fighter(club, season, options):
    before = (await club.ann("campaign roster")).text
    await club.ann("campaign leave")
    assert "Back, with Axel and Goro" in await club.ann("campaign join", **options)
    assert (await club.ann("campaign roster")).text == before


async def test_joining_twice_makes_a_force_up_to_strength(club, season):
    assert "Axel, Hachi 1 and Hachi 2" in await club.cat("campaign join", characters="Axel, Hachi x2")
    for again in ("Axel, Hachi x2", "Axel", "Hachi, Hachi"):
        await club.refused(club.cat("campaign join", characters=again), "already")
    await season.record(club.cat, club.bob, "loss", DEAD, fallen="Hachi 1")
    topped_up = await club.cat("campaign join", characters="Axel, Hachi x3")
    assert topped_up.verdict.endswith("Enlisted: Hachi 3 and Hachi 4")


async def test_one_player_cannot_fill_the_campaign(club, season):
    await club.refused(club.cat("campaign join", characters="Hachi x199"), "50 living fighters")
    await club.cat("campaign join", characters="Hachi x50")
    await club.refused(club.cat("campaign join", characters="Kaede"), "50 living fighters")
    await season.adjust(fighter="Hachi 50", change="retire")
    await club.cat("campaign join", characters="Kaede")
    assert fighters(club, club.cat)[-1] == "Kaede"


async def test_the_profile_that_the_roster_shows_is_not_injured_twice(club, season):
    await season.record(club.ann, club.bob, "loss", LIMP, fallen="Axel")
    line = (await club.ann("campaign roster", fighter="Axel")).words.splitlines()[1]
    for typed in (line, line.replace("Aw3", "Aw4")):
        await season.adjust(fighter="Axel", change=f"profile: {typed}")
        assert typed.split(" S1")[0] in await club.ann("campaign roster", fighter="Axel")
    await season.adjust(fighter="Axel", change="remove Limp")
    assert "V3 A3 W3 Aw4" in await club.ann("campaign roster", fighter="Axel")


async def test_a_fighters_marks_are_limited(club, season):
    for step in ("+1", "-1") * 25:
        await season.adjust(fighter="Axel", change=f"Whim: Agility {step}")
    await club.refused(season.adjust(fighter="Axel", change="Limp: Agility -1"), "50 injuries and advances")


async def test_the_organiser_renames_and_retires(club, season):
    await club.refused(season.adjust(fighter="Axel", change="name: goro"), "has a fighter called")
    assert "Axl: was called Axel" in await season.adjust(fighter="Axel", change="name: Axl")
    await season.adjust(fighter="Axl", change="retired")
    assert "Axl, of Ann: retired" in await club.ann("campaign roster")
    await club.refused(club.ann("campaign record", opponent=club.bob, result="win", mine="Axl"), "retired")
    await season.adjust(fighter="Axl", change="serving")
    assert "Axl: +1 experience" in await season.record(club.ann, club.bob, "win")


async def test_the_organiser_removes_and_readmits_a_player(club, season):
    removal = {"player": club.bob, "change": "remove"}
    await club.refused(club.ann("campaign adjust", reason="Rival", **removal), "Only the organiser")
    assert "Bob is removed" in await season.adjust(**removal)
    await club.refused(club.bob("campaign join"), "Ask Oli")
    await season.adjust(player=club.bob, change="readmitted")
    assert "Back, with Brad and Kuma" in await club.bob("campaign join")


async def test_a_direct_message_has_no_campaigns(club, season, monkeypatch):
    tree = club.env.bot.tree
    assert tree.get_command("campaign").to_dict(tree)["contexts"] == [0]
    # A client whose list of commands is out of date may still send one.
    monkeypatch.setattr(simcord.actors, "_check_command_access", lambda *_: None)
    ann, file = club.ann.in_dm(), ("campaign.json", await season.exported())
    for attempt in (
        ann("campaign new", name="Secret", game="karasudo"),
        ann("campaign import", file=file),
        ann("campaign roster"),
        ann("battle new", game="karasudo", mode="table", campaign="Winter"),
    ):
        await club.refused(attempt, "belongs to a server")


@pytest.fixture
async def clans(club):
    clans = Season(club)
    await clans.organiser("campaign new", name="Clans", game="samurai")
    await club.ann("campaign join", characters="Spearman, Kagero")
    await club.bob("campaign join", characters="Ace: hero, mounted, polearm, two weapons, bow")
    return clans


async def test_an_injury_that_would_change_nothing_gives_way(club, clans):
    told = await clans.record(club.ann, club.bob, "loss", LIMP * 2, fallen="Spearman, Kagero")
    assert "Cannot ride would change nothing, so Weak grip (−1 Polearm) instead" in told
    assert "Cannot ride would change nothing, so laid up instead, misses 2 games" in told
    assert "Cannot ride" not in await club.ann("campaign roster")
    await club.refused(clans.adjust(fighter="Kagero", change="Saddle sore: Mounted -1"), "change nothing")


async def test_an_advance_with_nothing_to_give_is_kept(club, clans):
    await clans.adjust(fighter="Ace", change="xp +3")
    assert "the advance is kept" in await clans.record(club.ann, club.bob, "loss", (1,))
    await clans.adjust(fighter="Ace", change="Bad wrist: Bow -1")
    assert "so Archery (+1 Bow) instead" in await clans.record(club.ann, club.bob, "loss", (1,))


async def test_a_mark_that_a_correction_has_emptied_is_not_counted(club, clans):
    await clans.adjust(fighter="Kagero", change="Horse: Mounted +1")
    await clans.adjust(fighter="Kagero", change="Cannot ride: Mounted -1")
    await clans.adjust(fighter="Kagero", change="remove Horse")
    await club.table("samurai", "Kagero", "Ace", campaign="Clans")
    assert "Counted" not in await club.ann("odds", attacker="Kagero", target="Ace")


@pytest.mark.parametrize("renamed", [False, True])
async def test_keeping_score_writes_no_owners_name_into_the_battle(club, season, renamed):
    await club.cat("campaign join", characters="Axel")
    panel = await club.bob("ruling", game="karasudo")
    panel = await club.bob.tap("Axel (Ann in Winter)", panel, menu="Attacker")
    panel = await club.bob.tap("Axel (Cat in Winter)", panel, menu="Target")
    panel = await club.bob.tap("Roll", panel)
    if renamed:
        await season.adjust(fighter="Axel (Ann)", change="name: Rin")
    await club.bob.tap("Keep score", panel)
    kept = repr([[it.name for it in club.battle.models], club.store.battles.events(club.stored.id)])
    assert "Axel" in kept and "Ann" not in kept and "Cat" not in kept
