import json
import zlib

from tests.support.campaigns import LIMP, Season
from tests.support.karasudo import RED_FIRST, plain
from umpire.battle.state import BOT


async def erase(person):
    return await person.tap("Erase my data", await person("privacy erase"))


def everything(club):
    """The files, and every state with its compression taken off."""
    states = [zlib.decompress(state) for (state,) in club.store.db.execute("select state from states")]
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
