"""Tappable commands, forms, lost cards and the other things that the real Discord asks for."""

import logging
import re
import ssl
import sys
from pathlib import PureWindowsPath
from types import SimpleNamespace

import aiohttp
import discord
import pytest

import bot
from cogs.ui import command_links, controls, ids, reply
from tests.support import limits
from tests.support.karasudo import RED_FIRST
from umpire.services import lost_channels
from umpire.services.battles import BattleService
from umpire.store import database

IDS = {"undo": 1, "battle new": 2, "roll": 3}


def links(said):
    return re.findall(r"</([a-z -]+):\d+>", said.raw)


@pytest.mark.parametrize(
    ("words", "sent"),
    [
        ("Use /battle new, or /undo it.", "Use </battle new:2>, or </undo:1> it."),
        ("`/roll` (/undo)", "</roll:3> (</undo:1>)"),
        *(
            (same, same)
            for same in ("/battle", "/undone", "a/undo", "/undo/x", "```\n/undo\n```", "</undo:1>")
        ),
    ],
)
def test_what_is_linked(words, sent):
    assert command_links.linked(words, IDS) == sent


def test_links_stop_at_the_limits():
    words = command_links.linked("/undo " * 330, IDS)
    assert words.count("</") == 5 and len(words) == 2000


async def test_our_commands_can_be_tapped_and_a_members_words_cannot(club):
    assert links(await club.ann("status")) == ["battle new"]
    assert {"ruling", "force build", "privacy show"} <= set(links(await club.ann("help")))
    await club.table("karasudo", "Axel", "Brad")
    noted = await club.ann("attack", attacker="Axel", target="Brad", note="try /undo or `/help`")
    assert "try /undo or `/help`" in noted and not links(noted)
    unknown = await club.ann("wound", character="a /undo b")
    assert "/undo" in unknown and not links(unknown)


def test_a_form_never_reuses_an_id_and_its_limits_are_checked():
    control = ids.EnterDice(12)
    first, second = (controls.dice_modal(control, "", "2d6") for _ in range(2))
    assert first.custom_id != second.custom_id and ids.decode(first.custom_id) == control
    assert not limits.broken_by_modal(first.to_dict())
    assert len(limits.broken_by_modal(first.ask("x" * 46, 3, filled="four").to_dict())) == 2


async def test_an_export_needs_no_permission(club):
    denied = {club.env.bot.user: discord.PermissionOverwrite(attach_files=False)}
    ann = club.ann.at(club.guild.create_text_channel("strict", overwrites=denied))
    assert "my-data.json" in (await ann("privacy export")).files


async def test_clearing_a_menu_keeps_the_map(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST, scenario="shrine")
    card = club.ann.latest
    waiting = club.bob if club.ann.id in club.battle.waiting_on() else club.ann
    await waiting.tap(card.options[-1], card)
    assert card.files and waiting.latest.files


def test_an_embeds_picture_is_kept_though_discord_does_not_list_it():
    embed = discord.Embed().set_image(url="https://cdn.example/attachments/5/77/map.png?ex=1")
    [kept] = reply._files_on(SimpleNamespace(embeds=[embed], attachments=[]))
    assert kept.to_dict() == {"id": 77, "filename": "map.png"}


@pytest.mark.parametrize("clock_error", [-30, 0, 2, 30])
async def test_lateness_does_not_depend_on_the_hosts_clock(club, clock_error):
    def arriving_after(seconds):
        now = discord.utils.time_snowflake(discord.utils.utcnow())
        return SimpleNamespace(client=club.env.bot, id=now - ((clock_error + seconds) * 1000 << 22))

    assert [reply.is_late(arriving_after(it)) for it in (0, 0, 2, 2, 0)] == [False, False, True, True, False]


async def test_an_archived_thread_is_not_logged_as_our_bug(club, caplog):
    club.env.inject_error("POST", "/interactions/*/callback", status=400, code=50083)
    assert "archived or locked" in await club.ann("help")
    assert max(record.levelno for record in caplog.records) == logging.WARNING


def test_a_windows_network_path_names_no_authority():
    assert database.read_only_uri(PureWindowsPath(r"\\nas\club\u.db")) == "file:////nas/club/u.db?mode=ro"
    assert database.read_only_uri(PureWindowsPath(r"C:\my club\u.db")) == "file:///C:/my%20club/u.db?mode=ro"


def test_missing_certificates_are_named(monkeypatch):
    async def serve():
        raise aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())

    monkeypatch.setattr(bot, "serve", serve)
    monkeypatch.setattr(bot, "load_dotenv", lambda path: None)
    monkeypatch.setattr(discord.utils, "setup_logging", lambda level: None)
    monkeypatch.setattr(sys, "setswitchinterval", lambda seconds: None)
    monkeypatch.setattr(sys, "argv", ["umpire"])
    with pytest.raises(SystemExit, match="Install Certificates"):
        bot.main()


def cards_and_pings(club, since):
    later = [said for said in club.bob.messages() if said.message.id > since.message.id]
    return sum(bool(said.card) for said in later), [user for said in later for user in said.pings]


@pytest.mark.parametrize("lost", ["the card", "the note of it", "the card, in an outage"])
async def test_a_card_that_was_lost_is_sent_once(club, monkeypatch, lost):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    old = club.ann.latest
    with monkeypatch.context() as patch:
        if lost == "the note of it":
            patch.setattr(BattleService, "make_card_live", lambda *given: None)
        else:
            club.env.inject_error("POST", "/webhooks/*", status=503)
            club.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
        if lost == "the card":
            # The record is left, and nothing after it arrives, as when the process dies there.
            club.env.inject_error("PATCH", "/webhooks/*", status=503)
        await club.ann.tap("Done", old)
    assert club.stored.card == old.message.id
    for _ in range(2):
        await (club.wait(hours=0.1) if "outage" in lost else club.restart())
        await club.wait(hours=0.01)
        assert cards_and_pings(club, old) == (1, [club.bob.id])
        assert club.stored.card == club.bob.latest.message.id


async def test_a_logged_roll_brings_no_new_card(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    old, step = club.ann.latest, club.stored.step
    await club.ann("roll", dice="d10", character="Axel")
    await club.wait(hours=0.2)
    assert club.stored.step == step + 1 and cards_and_pings(club, old) == (0, [])


async def test_a_deleted_channel_frees_a_campaigns_fighters(club):
    await club.ann("campaign new", name="Winter", game="karasudo")
    await club.ann("campaign join", characters="Axel")
    await club.ann("battle new", game="karasudo", mode="chat", campaign="Winter")
    await club.ann("battle join", side="Red", characters="Axel")
    stored = club.stored
    assert club.store.campaigns.in_battle(stored.battle.campaign)
    for _ in range(2):
        lost_channels.call_off(club.env.bot.battle_service, club.channel.id)
    assert not club.store.campaigns.in_battle(stored.battle.campaign)
    assert club.store.battles.by_id(stored.id).battle.campaign is None


@pytest.mark.parametrize(("status", "code", "freed"), [(404, 10003, True), (403, 50001, False)])
async def test_a_channel_deleted_while_the_bot_was_away_frees_its_fighters(club, status, code, freed):
    await club.ann("campaign new", name="Winter", game="karasudo")
    await club.ann("campaign join", characters="Axel")
    gone = club.guild.create_text_channel("gone")
    for ann in (club.ann, club.ann.at(gone)):
        await ann("battle new", game="karasudo", mode="table", campaign="Winter")
    await club.ann.at(gone)("battle join", side="Red", characters="Axel")
    del club.env.backend.channels[gone.id]
    club.env.backend.guilds[club.guild.id].channel_ids.remove(gone.id)
    club.env.inject_error("GET", f"/channels/{gone.id}", status=status, code=code)
    await club.restart()
    await club.wait(hours=0.01)
    said = await club.ann("battle join", side="Red", characters="Axel")
    assert ("joins Red" if freed else "in a campaign battle already") in said
