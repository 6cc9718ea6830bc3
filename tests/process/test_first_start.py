"""What a host meets at the first start, and `umpire check`."""

import discord
import pytest
from aiohttp import web

from tests.process.conftest import GAME
from tests.process.test_starting import last_words
from tests.support.loopback import Fault
from tests.support.loopback.table import Table
from tests.support.loopback.world import BOT_PERMISSIONS, TOKEN

AS_NEW = {
    key: {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}} for key in "01"
}


@pytest.mark.parametrize(
    ("fault", "code"), [(Fault.UNAVAILABLE, 1), (Fault.NO_ACCESS, 78), (Fault.INVALID_BODY, 78)]
)
async def test_a_first_sync_that_fails_gives_the_cause(fake, fault, code):
    fake.fail("PUT .*/commands", fault)
    bot = await fake.launch("bot.py")
    assert await bot.exited() == code
    [line] = bot.output.splitlines()
    assert str(fault.value[0]) in line


async def test_a_new_application_is_told_what_to_change_and_more_shards_ask_for_a_restart(fake):
    fake.rest.application["integration_types_config"] = AS_NEW
    bot = await fake.start("bot.py")
    assert "Default Install Settings > Guild Install, add the scope bot and" in bot.output.splitlines()[0]
    await fake.gateway.close(4011)
    assert await bot.exited() == 1 and "more shards" in bot.output


async def test_a_contact_that_is_too_long(fake):
    assert "UMPIRE_CONTACT" in await last_words(
        await fake.launch("bot.py", env={"UMPIRE_CONTACT": "x" * 201})
    )


async def test_a_token_pasted_over_two_lines(fake):
    assert "line break" in await last_words(await fake.launch("bot.py", env={"DISCORD_TOKEN": "one\ntwo"}))


async def check(fake, channel, **env):
    """Returns the checks that failed, by name, and the report."""
    run = await fake.launch("bot.py", "check", str(channel), env=env)
    code = await run.exited()
    failed = dict(line[6:].split(": ", 1) for line in run.output.splitlines() if line.startswith("FAIL"))
    assert code == bool(failed) and "Traceback" not in run.output
    assert TOKEN not in run.output and str(fake.folder) not in run.output
    return failed, run.output


async def test_a_check_beside_a_running_bot_with_a_fast_clock_leaves_nothing(fake):
    fake.rest.clock_behind = 2
    await fake.start("bot.py")
    table = Table(fake, GAME)
    await table.open()
    before = (set(fake.rest.messages), set(fake.rest.channels))
    failed, report = await check(fake, f"https://discord.com/channels/{fake.home.id}/{fake.general.id}")
    assert not failed and "ahead of Discord's" in report and "Card with a map" in report
    assert (set(fake.rest.messages), set(fake.rest.channels)) == before
    assert (fake.syncs, len(fake.gateway.identifies)) == (1, 1)
    assert (await table.ann.slash("battle skip")).refused
    assert (await table.play_on()).edits == 0


async def test_a_check_names_everything_that_is_wrong(fake):
    granted = discord.Permissions(BOT_PERMISSIONS)
    granted.attach_files = False
    channel = fake.channel(fake.guild(permissions=granted.value))
    fake.rest.application["integration_types_config"] = AS_NEW
    fake.rest.clock_behind = 600
    fake.database.write_text("Army lists.\n" * 50)
    fake.fail(f"PATCH /channels/{channel.id}/", Fault.FORBIDDEN)
    fake.fail(r"DELETE /channels/\d+$", Fault.FORBIDDEN)
    failed, report = await check(fake, channel.id, UMPIRE_CONTACT=None)
    assert set(failed) == {
        *(
            "Database",
            "Install settings",
            "Privacy notice and contact",
            "Commands",
            "Permissions",
            "Clock",
            "Text",
        )
    }
    assert failed["Permissions"] == "Give Umpire Attach Files in this channel." and "archived" in report
    assert not fake.rest.messages and not fake.syncs


async def test_a_check_leaves_out_an_error_page(fake, monkeypatch):
    page = web.Response(status=429, text="<html>Your IP: 203.0.113.7</html>", content_type="text/html")
    monkeypatch.setattr(Fault, "response", lambda fault, request: page)
    fake.fail("GET /users/@me", Fault.RATE_LIMITED)
    failed, report = await check(fake, fake.general.id)
    assert "429" in failed["Token"] and "203.0.113.7" not in report


async def test_a_check_stops_at_a_bad_token_or_a_server_without_the_bot(fake):
    assert set((await check(fake, fake.general.id, DISCORD_TOKEN="mistyped"))[0]) == {"Token"}
    failed, _ = await check(fake, fake.channel(fake.guild(commands_only=True)).id)
    assert "/oauth2/authorize" in failed["Channel"] and not fake.database.exists()


async def test_a_check_passes_no_setting_that_stops_the_bot(fake):
    (fake.folder / "file").touch()
    failed, _ = await check(fake, fake.general.id, UMPIRE_DB=fake.folder / "file" / "umpire.db")
    assert "cannot be made" in failed["Database"]
    run = await fake.launch("bot.py", "check", str(fake.general.id), env={"UMPIRE_BACKUP_DAYS": "week"})
    assert "UMPIRE_BACKUP_DAYS" in await last_words(run)
