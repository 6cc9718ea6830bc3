"""A server's data goes only when someone means it, and never without a backup."""

import shutil
import sqlite3
from contextlib import closing

import discord
import pytest

from tests.support.campaigns import Season
from tests.support.karasudo import plain
from umpire.referee.reminders import DAY
from umpire.store.database import CannotOpen


@pytest.fixture
async def club(club):
    """With a battle, and with no reminders to slow the clock."""
    await club.table("karasudo", plain("Rin"), "Brad")
    await club.env.bot.remove_cog("Reminders")
    return club


def remove_bot(club, **more):
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), **more})


async def gone_for(club, days):
    remove_bot(club)
    await club.wait(hours=2)
    club.store.servers.count_absence([club.guild.id], days * DAY)


def battles_in(backup):
    with closing(sqlite3.connect(backup)) as db:
        return db.execute("select count(*) from battles").fetchone()[0]


def backups(club, reason):
    return sorted(club.env.bot.backups.folder.glob(f"*.{reason}.bak"))


async def test_a_server_is_backed_up_logged_and_purged_thirty_days_after_removal(club, caplog):
    await club.ann.in_dm()("character add", game="karasudo", profile=plain("Mine")[0])
    await gone_for(club, days=28)
    await club.wait(hours=45.5)
    assert club.stored and len(backups(club, "daily")) == 2
    await club.wait(hours=2)
    assert not club.store.personal.guilds() and not club.store.db.table("events").count
    [backup] = backups(club, "before-purge")
    assert battles_in(backup) == 1
    assert any(str(club.guild.id) in line and str(backup) in line for line in caplog.messages)
    assert "Mine" in await club.ann.in_dm()("character list")


@pytest.mark.parametrize("swept", [False, True])
async def test_days_when_the_bot_is_down_do_not_count(club, monkeypatch, swept):
    remove_bot(club)
    await club.wait(hours=2 if swept else 0)
    await club.env.bot.remove_cog("Retention")
    await club.wait(hours=24 * 35)
    monkeypatch.setattr(type(club.env.bot), "guilds", [])
    monkeypatch.setattr(type(club.env.bot), "get_guild", lambda bot, id: None)
    await club.restart()
    await club.wait(hours=3)
    assert club.stored and 0 < club.store.servers.absences()[club.guild.id] < DAY


async def test_a_clock_that_jumps_or_a_lost_connection_does_not_count(club, monkeypatch):
    await gone_for(club, days=29)
    monkeypatch.setattr(club.env.bot, "now", lambda now=club.env.bot.now: now() + 40 * DAY)
    await club.wait(hours=2)
    monkeypatch.setattr(discord.ShardInfo, "is_closed", lambda shard: True)
    await club.wait(hours=48)
    assert club.stored


async def test_a_server_that_never_had_the_bot_is_never_counted(club, monkeypatch):
    club.store.servers.forget(club.guild.id)
    monkeypatch.setattr(type(club.env.bot), "guilds", [])
    monkeypatch.setattr(type(club.env.bot), "get_guild", lambda bot, id: None)
    await club.restart()
    await club.env.bot.remove_cog("Reminders")
    await club.wait(hours=24 * 35)
    assert club.stored and not club.store.servers.absences()


@pytest.mark.parametrize("sign", ["a return", "a return and an outage", "a command"])
async def test_a_sign_of_life_cancels_the_purge(club, sign):
    await gone_for(club, days=29)
    if sign == "a command":
        await club.ann("status")
    else:
        await club.restart()
    if "outage" in sign:
        remove_bot(club, unavailable=True)
    await club.wait(hours=48)
    assert club.stored and club.store.servers.absences().get(club.guild.id) is None


async def test_nothing_is_deleted_until_a_backup_succeeds(club):
    await gone_for(club, days=30)
    folder = club.env.bot.backups.folder
    shutil.rmtree(folder)
    folder.write_text("A file is in the way")
    club.expected_errors = [CannotOpen] * 2
    await club.wait(hours=1)
    assert club.stored
    folder.unlink()
    await club.wait(hours=1)
    assert club.stored is None


async def test_a_manager_erases_this_server_alone_after_a_question_and_a_backup(club, caplog):
    season = await Season(club).begin()
    await club.meg("houserule set", game="karasudo", setting="activation", value="side")
    abroad = season.abroad(club.ann)
    await club.register(abroad, "karasudo", plain("Keepsake"))
    await club.refused(club.ann("privacy erase-server"), "Manage Server")
    await club.refused(club.meg.in_dm()("privacy erase-server"), "on a server")
    asked = await club.refused(club.meg("privacy erase-server"), "1 character, 1 battle, 1 campaign")
    told = await club.meg.tap("Erase", asked)
    assert not told.private and club.meg.mention in told
    assert club.store.personal.guilds() == {abroad.channel.guild.id}
    [backup] = backups(club, "before-erasure")
    assert battles_in(backup) == 1 and str(backup) in caplog.text
    await club.table("karasudo", "Axel", "Brad")
    await club.refused(club.meg.tap("Erase", asked), "out of date")


async def test_a_server_is_not_erased_by_a_former_manager_or_without_a_backup(club):
    asked = await club.meg("privacy erase-server")
    club.env.bot.backups.folder.write_text("A file is in the way")
    club.expected_errors = [CannotOpen]
    await club.refused(club.meg.tap("Erase", asked), "backup")
    asked = await club.meg("privacy erase-server")
    club.env.backend.get_member(club.guild.id, club.meg.id).role_ids.clear()
    await club.refused(club.meg.tap("Erase", asked), "Manage Server")


async def test_a_manager_cannot_fill_the_disk_with_backups(club):
    for _ in range(3):
        await club.meg.tap("Erase", await club.meg("privacy erase-server"))
        await club.register(club.ann, "karasudo", plain("Rin"))
    await club.refused(club.meg.tap("Erase", await club.meg("privacy erase-server")), "times a day")
    assert len(backups(club, "before-erasure")) == 3


@pytest.mark.parametrize("command", ["privacy erase", "privacy erase-server"])
async def test_a_restore_does_not_revive_an_erase_button(club, command):
    await club.register(club.meg, "karasudo", plain("Keepsake"))
    asked = await club.meg(command)
    backup = club.env.bot.backups.make(club.env.bot.now(), "daily")
    await club.meg.tap("Erase", asked)
    club.store.close()
    shutil.copy(backup, club.path)
    await club.restart()
    await club.register(club.meg, "karasudo", plain("Later"))
    await club.refused(club.meg.tap("Erase", asked), "out of date")
