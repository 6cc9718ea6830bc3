"""Starting and stopping, as the host sees them."""

import sqlite3
from contextlib import closing

import discord
import pytest

from tests.process.conftest import GAME
from tests.support.loopback.fake import ROOT
from tests.support.loopback.table import Table
from tests.support.loopback.world import BOT, TOKEN
from umpire.store import Store
from umpire.store.migrations import migrations


async def last_words(bot):
    """The one sentence with which it gave up."""
    assert await bot.exited() == 78
    [line] = bot.output.splitlines()
    assert line.endswith(".")
    assert ". " not in line
    return line


async def test_from_a_dot_env_to_sigterm(fake):
    (fake.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nUMPIRE_DB=club/games.db\n")
    fake.database = fake.folder.resolve() / "club" / "games.db"
    bot = await fake.start("bot.py", env={"DISCORD_TOKEN": None, "UMPIRE_DB": None})
    invite, own, database = printed = bot.output.splitlines()
    assert f"/oauth2/authorize?client_id={BOT.id}&" in invite
    assert "scope=bot+" in invite and own.endswith("scope=applications.commands&integration_type=1")
    assert database.endswith(str(fake.database))
    [login] = fake.gateway.identifies
    assert login["intents"] == discord.Intents(guilds=True).value

    table = Table(fake, GAME)
    await table.open()
    assert "Another Umpire" in await last_words(await fake.launch("bot.py"))
    await table.play_on()

    assert await bot.stop() == 0
    assert bot.output.splitlines() == printed
    assert fake.gateway.close_codes == [1000]
    assert not fake.database.with_name("games.db-wal").exists()
    assert table.stored.step == 5


async def test_commands_are_synced_only_when_they_have_changed(fake):
    # The next release, as far as Discord can tell: one description is reworded.
    reworded = fake.folder / "reworded.py"
    reworded.write_text("import bot, cogs.roll\ncogs.roll.Roll.roll.description = 'Throw dice'\nbot.main()\n")
    for script, syncs in (("bot.py", 1), ("bot.py", 1), (reworded, 2), ("bot.py", 3)):
        bot = await fake.start(script, env={"PYTHONPATH": ROOT})
        assert fake.syncs == syncs
        await bot.kill()
        assert ("Throw dice" in [it["description"] for it in fake.rest.commands]) == (script == reworded)
        # Going back to a release means restoring a database that knows nothing of the later commands.
        for file in fake.folder.glob("umpire.db*"):
            file.unlink()


@pytest.mark.parametrize(("token", "cause"), [(None, "is not set"), ("mistyped", "rejected")])
async def test_without_a_good_token(fake, token, cause):
    said = await last_words(await fake.launch("bot.py", env={"DISCORD_TOKEN": token}))
    assert "DISCORD_TOKEN" in said
    assert cause in said


async def test_a_database_that_cannot_be_opened(fake):
    fake.database.write_text("These are my army lists, and not a database.\n" * 20)
    assert f"{fake.database} cannot be opened" in await last_words(await fake.launch("bot.py"))
    assert not fake.calls()


async def test_a_database_from_a_newer_release_is_left_untouched(fake):
    Store(fake.database).close()
    with closing(sqlite3.connect(fake.database)) as db, db:
        db.execute(
            f"insert into {migrations.migrations_table} (migration_set, name, applied_at) values (?, ?, ?)",
            [migrations.name, "from_the_future", "2100-01-01"],
        )
    before = fake.database.read_bytes()
    assert "newer release" in await last_words(await fake.launch("bot.py"))
    assert fake.database.read_bytes() == before


async def test_another_applications_token_is_refused_until_the_host_moves_the_database(fake):
    with closing(Store(fake.database)) as store:
        store.claim(10)
        store.servers.note_members([5])
    before = fake.database.read_bytes()
    assert f"umpire move {BOT.id}" in await last_words(await fake.launch("bot.py"))
    assert fake.database.read_bytes() == before and not fake.syncs
    assert await (await fake.launch("bot.py", "move", str(BOT.id))).exited() == 0
    with closing(Store(fake.database, BOT.id)) as store:
        assert not store.servers.absences()


async def test_backups_cannot_be_kept_for_no_days(fake):
    said = await last_words(await fake.launch("bot.py", env={"UMPIRE_BACKUP_DAYS": "0"}))
    assert "UMPIRE_BACKUP_DAYS" in said
