import asyncio
import json
import sqlite3
import zlib

import discord
import pytest

from tests.support.campaigns import LIMP, Season
from tests.support.karasudo import RED_FIRST, plain
from umpire import privacy
from umpire.battle.state import BOT


async def erase(person):
    return await person.tap("Erase my data", await person("privacy erase"))


def everything(club):
    """The files, and every state and report with its compression taken off."""
    stored = club.store.db.execute("select state from states union all select report from events")
    states = [zlib.decompress(blob) for (blob,) in stored]
    return b"".join([*states, *(file.read_bytes() for file in club.path.parent.glob("umpire.db*"))])


async def test_show_and_export_give_what_is_kept(club):
    await club.chat("karasudo", plain("Rin"), "Brad", RED_FIRST)
    await club.ann("move", character="Rin", note="Softly now")
    assert "• 1 character\n• 1 battle\n• 0 campaigns" in await club.ann("privacy show")
    kept = json.loads((await club.ann("privacy export")).files["my-data.json"])
    assert kept["characters"][0]["name"] == "Rin"
    assert "  Note: Softly now" in kept["battles"][0]["steps"]


async def test_erasing_leaves_no_trace_and_the_others_battle_playable(club):
    club.ann = club.member("Annabel")
    await club.chat("karasudo", "Axel", "Brad, Kuma", RED_FIRST)
    await club.register(club.ann, "karasudo", plain("Keepsake"))
    await club.ann("move", character="Axel", note="Softly now")
    await club.ann("reminders", timezone="Reykjavik")
    await club.bob("heal", character="Brad")
    await club.bob("battle handover", member=club.ann)
    club.dice.load(1, 10)
    await erase(club.ann.in_dm())
    kept = everything(club)
    for trace in (
        b"Annabel",
        b"Keepsake",
        b"Softly",
        b"Reykjavik",
        str(club.ann.id).encode(),
        club.ann.id.to_bytes(8),
    ):
        assert trace not in kept
    assert club.model("Axel").player == BOT
    assert not (await club.bob.tap("Attack Axel")).private
    assert "a former player joins Red" in await club.bob("battle log")


async def test_a_battle_with_nobody_else_in_it_goes_whole(club):
    await club.ann("battle new", game="karasudo", mode="table")
    await club.ann.tap("Crow Company")
    await erase(club.ann)
    assert club.sitting is None


async def test_erasing_a_player_or_the_organiser_leaves_the_campaign_playable(club):
    season = Season(club)
    await season.begin()
    await season.record(club.ann, club.bob, "loss", LIMP, fallen="Axel")
    await season.battle("chat", "Axel", "Brad")
    await erase(club.ann)
    await erase(season.organiser)
    assert "A win for Bob over Former player 2" in await club.bob.tap("Confirm result")
    assert "1. Bob: 6 points" in await club.bob("campaign standings")
    assert "Ann" not in (await club.bob("campaign export")).files["campaign.json"].decode()


async def test_a_servers_data_goes_thirty_days_after_removal(club):
    await Season(club).begin()
    await club.table("karasudo", plain("Rin"), "Brad")
    await club.ann.in_dm()("character add", game="karasudo", profile=plain("Mine")[0])
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.wait(hours=24 * 29)
    assert club.sitting
    await club.wait(hours=24 + 7)
    assert not club.store.personal.guilds() and not club.store.db.table("events").count
    assert "Mine" in await club.ann.in_dm()("character list")


async def test_an_outage_or_a_return_loses_nothing(club):
    await club.table("karasudo", "Axel", "Brad")
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.wait(hours=24 * 20)
    await club.restart()
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.wait(hours=24 * 40)
    assert club.sitting and not club.store.personal.removals()


@pytest.mark.parametrize("stage", ["mustered", "under way", "over", "confirmed"])
async def test_erasing_the_organiser_keeps_a_battle_of_other_members_fighters(club, stage):
    season = Season(club)
    await season.begin()
    oli = season.organiser
    await oli("battle new", game="karasudo", mode="table", campaign="Winter")
    await oli("battle join", side="Red", characters="Axel")
    await oli("battle join", side="Blue", characters="Brad")
    harm = {"mustered": 0, "under way": 1}.get(stage, 6)
    if harm:
        await oli("wound", character="Brad", amount=harm)
    if stage == "confirmed":
        await oli.tap("Confirm result")
    await erase(oli)
    assert b"Oli" not in everything(club)
    if harm < 6:
        await club.ann("wound", character="Brad", amount=6)
    if stage != "confirmed":
        await club.bob.tap("Confirm 1", await club.bob("campaign confirm"))
    assert club.battle.result and "1. Ann: 3 points" in await club.bob("campaign standings")


async def test_an_erased_name_is_in_no_log_or_history(club):
    club.ann = club.member("Annabel")
    season = Season(club)
    await season.begin()
    await season.battle("table", "Axel", "Brad")
    await club.bob.tap("Confirm", await club.ann("wound", character="Brad", amount=6))
    await season.organiser("campaign adjust", reason="Away", player=club.ann, change="removed")
    await season.organiser("campaign adjust", reason="Her turn", organiser=club.ann)
    await erase(club.ann)
    assert b"Annabel" not in everything(club)


async def test_an_erasure_does_not_let_a_player_confirm_their_own_result(club):
    season = Season(club)
    await season.begin()
    await season.battle("table", "Axel", "Brad")
    await club.meg("wound", character="Axel", amount=1)
    await club.ann("wound", character="Brad", amount=6)
    await erase(club.meg)
    await club.refused(club.ann.tap("Confirm 1", await club.ann("campaign confirm")), "for an opponent")


async def test_a_game_master_keeps_a_battle_whose_campaign_goes(club):
    await club.ann("campaign new", name="Alone", game="karasudo")
    await club.ann("campaign join", characters="Axel")
    await club.ann("battle new", game="karasudo", mode="chat", campaign="Alone", gm=club.cat)
    await club.ann("battle join", side="Red", characters="Axel")
    await club.cat("battle join", side="Blue", characters="Okami")
    await erase(club.ann)
    assert club.battle.campaign is None


async def test_two_erasures_at_once_erase_one_member(club):
    await Season(club).begin()
    await club.ann("campaign new", name="Spring", game="karasudo")
    await club.bob("campaign join", campaign="Spring")
    asked = await club.bob("privacy erase")
    await asyncio.gather(club.bob.tap("Erase", asked), club.bob.tap("Erase", asked))
    assert "organised by Oli" in await club.ann("campaign standings", campaign="Winter")
    assert "organised by Ann" in await club.ann("campaign standings", campaign="Spring")


async def test_erasing_finishes_and_the_battle_resumes_when_the_reply_fails(club, monkeypatch):
    await club.chat("karasudo", plain("Rin"), "Brad", RED_FIRST)

    async def dropped(*_, **__):
        raise ConnectionResetError

    asked = await club.ann("privacy erase")
    with monkeypatch.context() as weather:
        weather.setattr(discord.InteractionResponse, "defer", dropped)
        weather.setattr(discord.InteractionResponse, "edit_message", dropped)
        assert "That counted" in await club.ann.tap("Erase", asked)
    assert "• 0 characters\n• 0 battles" in await club.ann("privacy show")
    assert any("A player has left" in message for message in club.bob.messages())


async def test_an_erasure_that_fails_says_so_and_can_be_finished(club, monkeypatch):
    await club.register(club.ann, "karasudo", plain("Keepsake"))

    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    club.expected_errors = [sqlite3.OperationalError]
    with monkeypatch.context() as disk:
        disk.setattr(club.store.personal, "erase", full)
        assert "Not all of your data is erased" in await erase(club.ann)
    assert "is erased" in await erase(club.ann) and b"Keepsake" not in everything(club)


async def test_others_play_between_the_battles_of_an_export(club, monkeypatch):
    for name in ("one", "two"):
        await club.ann.at(club.guild.create_text_channel(name))("battle new", game="karasudo", mode="table")
    order, as_text = [], privacy.log.as_text

    def noted(*arguments):
        order.append("battle")
        asyncio.get_running_loop().call_soon(order.append, "others")
        return as_text(*arguments)

    monkeypatch.setattr(privacy.log, "as_text", noted)
    kept = json.loads((await club.ann("privacy export")).files["my-data.json"])
    assert len(kept["battles"]) == 2 and order == ["battle", "others"] * 2


@pytest.mark.parametrize("in_dm", [False, True])
async def test_privacy_follows_a_user_install(club, in_dm):
    await club.register(club.ann.in_dm(), "karasudo", plain("Keepsake"))
    club.uninvited = True
    ann = club.ann.in_dm() if in_dm else club.ann
    assert "everywhere\n• 1 character" in await ann("privacy show")
    assert b"Keepsake" in (await ann("privacy export")).files["my-data.json"]
    await erase(ann)
    assert b"Keepsake" not in everything(club)


@pytest.fixture
def commands_only(club, monkeypatch):
    """A server that gave the commands scope alone has no bot member."""
    monkeypatch.setattr(type(club.env.bot), "get_guild", lambda bot, id: None)


async def test_a_server_with_only_the_commands_is_kept_while_it_plays(club, commands_only):
    await club.table("karasudo", "Axel", "Brad")
    for _ in range(3):
        await club.wait(hours=24 * 20)
        await club.restart()
        assert "Axel" in await club.ann("status")
    await club.wait(hours=24 * 31)
    assert club.sitting is None


async def test_days_when_the_bot_is_down_do_not_count(club, commands_only):
    await club.table("karasudo", "Axel", "Brad")
    await club.wait(hours=1)
    club.env.bot.get_cog("Retention").sweep.cancel()
    await club.wait(hours=24 * 40)
    await club.restart()
    await club.wait(hours=24)
    assert club.sitting


async def test_the_sweep_leaves_the_first_minute_alone(club, commands_only):
    await club.table("karasudo", "Axel", "Brad")
    await club.restart()
    await club.wait(hours=1 / 60)
    assert not club.store.personal.removals()
    await club.wait(hours=1)
    assert club.guild.id in club.store.personal.removals()
