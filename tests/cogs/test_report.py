"""The after-action report, as members ask for it."""

from io import BytesIO

from PIL import Image

from cogs.ui.records import battle_report
from tests.store import test_released
from tests.store.released import adapter
from tests.support import arena
from umpire.board import animation, scenario
from umpire.engine.state import Result
from umpire.games.registry import GAMES

FIELD = scenario.read(arena.level_field(GAMES["karasudo"])).name


async def fight_to_the_end(club):
    for _ in range(40):
        said = await club.ann("attack", attacker="Axel", target="Brad")
        if club.battle.result:
            return said
    raise AssertionError("Brad never fell")


async def test_a_table_game_has_a_report_that_can_be_shared_and_read_later(club):
    await club.table("karasudo", "Axel", "Brad")
    end, number = await fight_to_the_end(club), club.stored.id
    assert "Axel felled Brad" in end.card and "than expected" in end.card
    report = await club.bob.tap("Report", on=end)
    assert report.private and "Best: Axel" in report and "Brad, by Axel" in report
    assert "Replay" not in report.buttons
    shared = await club.bob.tap("Show everyone", on=report)
    assert not shared.private and shared.card == report.card and "Show everyone" not in shared.buttons
    await club.table("karasudo", "Kaede", "Okami")
    await club.restart()
    assert (await club.ann("battle report", number=number)).card == report.card
    assert (await club.ann.tap("Report", on=end)).card == report.card
    assert f"Battle {number} has" in await club.ann.tap("Log", on=shared)
    elsewhere = club.dan.at(club.guild.create_text_channel("other"))
    await club.refused(elsewhere("battle report", number=number), "no battle")


async def test_undone_steps_are_left_out_and_a_reopened_battle_has_no_report(club):
    await club.table("karasudo", "Axel", "Brad", gm=club.cat)
    await club.ann("initiative")
    before = club.stored.depth
    end = await fight_to_the_end(club)
    while club.stored.depth > before:
        await club.cat("undo")
    await club.refused(club.ann.tap("Report", on=end), "not over")
    await club.refused(club.ann("battle report"), "not over")
    await club.cat("wound", character="Axel", amount=20)
    report = await club.ann("battle report")
    assert "Victory to Blue" in report and "No attack was rolled" in report and "by Axel" not in report


async def test_the_replay_is_drawn_only_when_asked_for(club, monkeypatch):
    drawn, animate = [], animation.animate
    monkeypatch.setattr(animation, "animate", lambda *given: drawn.append(1) or animate(*given))
    await club.table("karasudo", "Axel", "Brad", scenario=FIELD)
    report = await club.ann.tap("Report", on=await fight_to_the_end(club))
    assert not drawn
    mine = await club.ann.tap("Replay", on=report)
    [gif] = mine.files.values()
    assert mine.private and Image.open(BytesIO(gif)).n_frames > 2
    public = await club.bob.tap("Replay", on=await club.ann.tap("Show everyone", on=report))
    assert not public.private and list(public.files.values()) == [gif]


async def test_a_chat_game_that_is_conceded_has_a_report(club):
    await club.chat("karasudo", "Axel", "Brad")
    await club.bob("battle concede")
    report = await club.ann.tap("Report")
    assert "Victory to Red" in report and "Bob · 1 of 1 left · conceded" in report


async def test_a_large_battles_fallen_are_all_in_a_file(club):
    await club.table("karasudo", "Axel", "Brad x14", gm=club.cat)
    for number in range(1, 15):
        await club.cat("wound", character=f"Brad {number}", amount=20)
    report = await club.ann("battle report")
    [whole] = report.files.values()
    assert "and 2 more" in report and whole.decode().count("✕ Brad") == 14


async def test_a_battle_that_never_began_has_no_report(club):
    await club.ann("battle new", game="karasudo", mode="chat")
    await club.ann("battle end")
    await club.refused(club.ann("battle report"), "before it began")


def test_a_released_battle_says_what_its_log_lacks(tmp_path):
    with adapter.opened(test_released.unpacked("1", tmp_path)) as store:
        started = [it for it in map(store.battles.by_id, test_released.battles("1")) if it.battle.started]
        assert started
        for stored in started:
            stored.battle.result = stored.battle.result or Result(None, "by agreement")
            reply = battle_report.write(stored, store.battles.events(stored.id), True)
            assert "Missing: the turning point" in reply.embed.description
            assert "Fallen:" in reply.embed.description
            assert [it["label"] for it in reply.rows[0]] == ["Show everyone", "Log"]


async def test_secrets_stay_out_while_it_runs_and_a_model_never_seen_stays_out_for_good(club):
    await club.meg("houserule set", game="karasudo", setting="monsters", value="secret")
    await club.ann("battle new", game="karasudo", mode="table", gm=club.cat)
    await club.ann("battle join", side="Red", characters="Axel")
    await club.cat("battle join", side="Blue", characters="Brad")
    await club.cat("gm place", character="Okami", hidden=True, side="Blue")
    said = await club.ann("attack", attacker="Axel", target="Brad")
    assert club.model("Brad").secret and "expected" not in said
    await club.refused(club.ann("battle report"), "not over")
    await club.cat("battle end")
    report = await club.ann("battle report")
    assert "A draw" in report and "1 blow" in report and "Okami" not in report


async def test_a_random_map_that_grew_with_its_forces_has_a_replay(club):
    await club.table("karasudo", "Axel x20", "Brad x20", scenario="random", gm=club.cat)
    await club.ann("attack", attacker="Axel 1", target="Brad 1")
    await club.cat("wound", character="Brad 2", amount=20)
    await club.cat("battle end")
    [gif] = (await club.ann.tap("Replay", on=await club.ann("battle report"))).files.values()
    assert Image.open(BytesIO(gif)).n_frames >= 3
