import asyncio
import json
import sqlite3
import zlib

import discord
import pytest

from tests.support.campaigns import LIMP, Season
from tests.support.karasudo import RED_FIRST, plain
from tests.support.stored import kinds, scores, winner
from umpire.engine.report import Report, ReportEntry, mention
from umpire.engine.state import BOT
from umpire.services import privacy
from umpire.store import codec
from umpire.store.personal import STEPS_AT_A_TIME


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
    assert "• 1 character\n• 0 forces\n• 1 battle\n• 0 campaigns" in await club.ann("privacy show")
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
    await club.bob.tap("Attack Axel")
    assert kinds(club)[0] == "attack"
    [log] = (await club.bob("battle log")).files.values()
    assert "a former player joins Red" in log.decode()


async def test_a_battle_with_nobody_else_in_it_goes_whole(club):
    await club.ann("battle new", game="karasudo", mode="table")
    await club.ann.tap("Crow Company")
    await erase(club.ann)
    assert club.stored is None


async def test_erasing_a_player_or_the_organiser_leaves_the_campaign_playable(club):
    season = Season(club)
    await season.begin()
    await season.record(club.ann, club.bob, "loss", LIMP, fallen="Axel")
    await season.battle("chat", "Axel", "Brad")
    await erase(club.ann)
    await erase(season.organiser)
    assert "A win for Bob over Former player 2" in await club.bob.tap("Confirm result")
    assert scores(club)["Bob"] == (2, 0, 0)
    assert "Ann" not in (await club.bob("campaign export")).files["campaign.json"].decode()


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
    assert club.battle.result and scores(club)["Ann"] == (1, 0, 0)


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
    questions = [await club.bob("privacy erase") for _ in range(2)]
    await asyncio.gather(*(club.bob.tap("Erase", asked) for asked in (*questions, questions[0])))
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
    assert "• 0 characters\n• 0 forces\n• 0 battles" in await club.ann("privacy show")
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


async def exported(person):
    return json.loads((await person("privacy export")).files["my-data.json"])


@pytest.mark.parametrize("way", ["stand in", "lobby handover", "concede", "game master", "host"])
async def test_whoever_ever_had_a_part_keeps_the_battle_until_they_too_erase(club, way):
    if way in ("game master", "host"):
        opener, gm = (club.bob, {"gm": club.ann}) if way == "game master" else (club.ann, {})
        await opener("battle new", game="karasudo", mode="chat", **gm)
        await club.bob("battle join", side="Blue", characters="Brad")
    elif way == "lobby handover":
        await club.muster("karasudo", "chat", "Axel", "Brad")
        await club.cat.tap("Agree", await club.ann("battle handover", member=club.cat))
        await erase(club.cat)
    else:
        await club.chat("karasudo", "Axel", "Brad", (1, 10))
        await (club.ann("battle bot", side="Red") if way == "stand in" else club.ann("battle concede"))
        assert club.model("Axel").player == BOT if way == "stand in" else winner(club) == "Blue"
    await erase(club.bob)
    [log] = (await club.ann("battle log")).files.values()
    assert "a former player joins Blue" in log.decode()
    await erase(club.ann)
    assert club.stored is None


async def test_an_export_has_what_others_confirmed_or_did_to_the_member(club):
    season = await Season(club).begin()
    await club.cat("campaign join", characters="Okami")
    await season.record(club.ann, club.bob, "win")
    await season.record(club.cat, club.bob, "draw")
    await season.adjust(fighter="Axel", change="experience +1")
    await season.adjust(fighter="Brad", change="experience +1")
    for opponent in (club.ann, club.cat):
        await club.bob("campaign record", opponent=opponent, result="win")
    await club.table("karasudo", "Axel", "Brad")
    await club.ann("battle umpire", member=club.dan)
    [campaign] = (await exported(club.ann))["campaigns"]
    kinds = [entry["kind"] for entry in campaign["entries"] if entry["kind"] != "note"]
    assert kinds == ["game", "fighter adjusted"] and len(campaign["waiting results"]) == 1
    [battle] = (await exported(club.dan))["battles"]
    assert battle["roles"] == ["umpire"] and "  Dan is now the umpire" in battle["steps"]


@pytest.mark.parametrize("since", ["pressed", "a new character", "a day"])
async def test_an_old_erase_button_asks_again(club, since):
    await club.register(club.ann, "karasudo", plain("Rin"))
    asked = await club.ann("privacy erase")
    if since == "pressed":
        await club.ann.tap("Erase", asked)
    if since == "a day":
        await club.wait(hours=24)
    else:
        await club.register(club.ann, "karasudo", plain("Later"))
    before = (await club.ann("character list")).text
    again = await club.ann.tap("Erase", asked)
    assert again.private and (await club.ann("character list")).text == before
    await club.ann.tap("Erase", again)
    assert not club.store.personal.characters(club.ann.id, None)


async def test_an_erase_button_from_an_earlier_release_erases_nothing(club):
    await club.register(club.ann, "karasudo", plain("Rin"))
    asked = await club.ann("privacy erase")
    asked.controls[0]["custom_id"] = "erase"
    await club.refused(club.ann.tap("Erase", asked), "out of date")


async def test_a_long_log_is_exported_and_erased_a_stretch_at_a_time(club, monkeypatch):
    await club.table("karasudo", "Axel", "Brad")
    ann, db, length = club.ann.id, club.store.db, 5 * STEPS_AT_A_TIME + 1
    report = codec.pack_report(Report([ReportEntry(f"{mention(ann)} waits", [])], narration='A "confession"'))
    added = range(club.stored.step + 1, length + 1)
    with db.atomic():
        for step in added:
            db.execute("insert into events values (1, ?, ?, 0, 'Done', ?, null)", [step, ann, report])
        db.execute("update battles set step = ?", [length])
    assert (await exported(club.ann))["battles"][0]["steps"].count("  Ann waits") == len(added)
    reads, decompress = [], zlib.decompress
    monkeypatch.setattr(zlib, "decompress", lambda blob: reads.append(blob) or decompress(blob))
    for job in (privacy.export(club.store, ann, None), privacy.erase(club.store, ann, None, club.dice, 0)):
        for _ in job:
            assert len(reads) <= STEPS_AT_A_TIME + 5
            reads.clear()
    assert b"confession" not in everything(club) and str(ann).encode() not in everything(club)
