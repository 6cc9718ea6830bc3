"""Umpire, a Discord game master for miniature wargames."""

import argparse
import asyncio
import contextlib
import gc
import logging
import os
import re
import signal
import sys
from collections.abc import Coroutine
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

import aiohttp
import discord
from dotenv import load_dotenv
from platformdirs import user_data_path

from cogs.support import installing
from cogs.support.base import every_cog
from cogs.support.client import Umpire
from cogs.support.syncing import NoCommands
from cogs.ui.failures import CommandTree
from cogs.ui.hosting import host_check
from umpire.dice.sources import RollDie, roll_die
from umpire.services.application import move
from umpire.store import Store, backups, database

NO_TOKEN = "DISCORD_TOKEN is not set, so put your bot's token in .env, or try the `practice` command."
BAD_TOKEN = "Discord rejected DISCORD_TOKEN, so reset the token in the developer portal and set it again."
NO_CERTIFICATES = (
    "Python could not verify Discord's certificate, so install its root certificates "
    "(on macOS, run Install Certificates.command in Python's folder) and check the clock."
)
MORE_SHARDS = "Discord asks for more shards, so start Umpire again and it will take them."
LONGEST_CONTACT = 200
PRACTICE_PACKAGES = '"simcord[preview]==3.2.1" "linkify-it-py<3"'


def make_client(
    store: Store, face: RollDie = roll_die, shard_count: int | None = None, days: int = backups.USUAL_DAYS
) -> Umpire:
    """Return a client with every cog, which keeps its backups for `days`."""
    return Umpire(store, every_cog(), CommandTree, face, shard_count, days)


def give_up(why: str) -> NoReturn:
    """Print why, and exit with code 78, which tells a supervisor that starting again cannot help."""
    print(why, file=sys.stderr)
    sys.exit(78)


def database_path() -> Path:
    path = os.environ.get("UMPIRE_DB") or user_data_path("umpire", False) / "umpire.db"
    return Path(path).expanduser().absolute()


def backup_days() -> int:
    days = os.environ.get("UMPIRE_BACKUP_DAYS", "").strip() or str(backups.USUAL_DAYS)
    if not days.isdecimal() or int(days) < 1:
        give_up(f"UMPIRE_BACKUP_DAYS is {days!r}, so set it to a whole number of days, 1 or more.")
    return int(days)


def host_contact() -> str:
    contact = " ".join(os.environ.get("UMPIRE_CONTACT", "").split())
    if len(contact) > LONGEST_CONTACT:
        give_up(f"UMPIRE_CONTACT is over {LONGEST_CONTACT} characters long, so shorten it.")
    return contact


def bot_token() -> str:
    token = os.environ.get("DISCORD_TOKEN", "").strip() or give_up(NO_TOKEN)
    if not token.isprintable():
        give_up("DISCORD_TOKEN has a line break or a hidden character in it, so paste it again.")
    return token


async def application_of(token: str) -> discord.AppInfo:
    """Ask Discord which application a token belongs to."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        assert client.application
        return client.application


def move_database(application: int) -> None:
    """Hand the database to another Discord application."""
    if not (path := database_path()).exists():
        give_up(f"There is no database at {path}, so set UMPIRE_DB to the one that you mean.")
    with contextlib.closing(Store(path)) as store:
        move(store, application)
    print(f"The database at {path} now belongs to application {application}. Invite its bot to each server.")


async def serve() -> None:
    token, path, days, contact = bot_token(), database_path(), backup_days(), host_contact()
    database.check(path)
    # Opening may upgrade the database, so the application must be known first.
    application = await application_of(token)
    with contextlib.closing(Store(path, application.id)) as store:
        # These come before the commands are sent, which wrong settings can prevent.
        for advice in (
            installing.what_to_change(application),
            installing.what_to_publish(application, contact),
        ):
            if advice:
                print(advice, file=sys.stderr)
        async with make_client(store, days=days) as bot:
            bot.contact = contact
            await bot.login(token)
            # Without this, a full collection walks everything that is loaded, and holds up play for 50 ms.
            gc.freeze()
            print(f"Add Umpire to a server: {installing.server_link(application.id)}")
            print(f"Add it to your own account: {installing.user_link(application.id)}")
            print(f"The database is {store.path}", flush=True)
            await bot.connect()


def channel_id(typed: str) -> int:
    """Read a channel's id, its mention, or a link to it or to a message in it."""
    found = re.fullmatch(r"(?:<#|https://\S+/channels/\d+/)?(\d{15,20})(?:>|/\d*)?", typed.strip())
    if not found:
        raise argparse.ArgumentTypeError("right-click a text channel, choose Copy Link, and give that")
    return int(found[1])


async def check(channel: int) -> None:
    # The check keeps no backups, but must not pass a setting that stops the bot.
    backup_days()
    report, passed = await host_check.report(
        make_client, bot_token(), channel, database_path(), host_contact()
    )
    print(report)
    if not passed:
        sys.exit(1)


async def practise() -> None:
    if not find_spec("simcord"):
        sys.exit(f"The practice table needs simcord: {sys.executable} -m pip install {PRACTICE_PACKAGES}")
    # simcord probes discord.py with a client of its own, and its warning about intents is not about ours.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    from cogs.support import practice

    await practice.run(partial(make_client, shard_count=1))


async def until_stopped(work: Coroutine[None, None, None]) -> None:
    """Run until done or SIGTERM, which unwinds as Ctrl-C does, so that everything is closed."""
    task = asyncio.ensure_future(work)
    with contextlib.suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    with contextlib.suppress(asyncio.CancelledError):
        await task


def main() -> None:
    about = f"{__doc__} With no command, it runs the bot."
    parser = argparse.ArgumentParser(prog="umpire", description=about)
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("practice", help="play in a browser, on a simulated server")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path)
    moving = commands.add_parser("move", help="hand the database to another Discord application")
    moving.add_argument("application", type=int, help="its id, from the developer portal")
    checking = commands.add_parser("check", help="try the token, the settings and a channel on Discord")
    checking.add_argument("channel", type=channel_id, help="a text channel's link or id")
    arguments = parser.parse_args()

    load_dotenv(Path.cwd() / ".env")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    discord.utils.setup_logging(level=logging.WARNING)
    # The worker thread hands the interpreter back quickly, so that other channels barely wait for it.
    sys.setswitchinterval(0.0005)
    try:
        if arguments.command == "backup":
            database.backup(database_path(), arguments.file)
            print(f"The backup is {arguments.file}")
        elif arguments.command == "move":
            move_database(arguments.application)
        elif arguments.command == "check":
            asyncio.run(check(arguments.channel))
        else:
            asyncio.run(until_stopped(practise() if arguments.command == "practice" else serve()))
    except database.CannotOpen as error:
        give_up(str(error))
    except discord.LoginFailure:
        give_up(BAD_TOKEN)
    except discord.ConnectionClosed as closed:
        if closed.code == 4011:
            sys.exit(MORE_SHARDS)
        why = f"Discord closed the connection, with code {closed.code}."
        give_up(BAD_TOKEN if closed.code == 4004 else why)
    except discord.PrivilegedIntentsRequired:
        give_up("Discord refused the bot's intents, so check the Bot page of the developer portal.")
    except NoCommands as error:
        if error.refused:
            give_up(str(error))
        sys.exit(str(error))
    except aiohttp.ClientConnectorCertificateError:
        sys.exit(NO_CERTIFICATES)
    except (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound, TimeoutError) as error:
        why = str(error) or "timed out"
        sys.exit(f"Discord could not be reached ({why}), so check the network and try again.")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
