"""When something unexpected goes wrong, it is logged and the user is told whether the action counted."""

import asyncio
from types import SimpleNamespace

import pytest

from cogs.ui import reply, text
from cogs.ui.cards import step_messages, submitting
from tests.support.club import shown
from tests.support.karasudo import RED_FIRST
from tests.support.maps import scenario_file
from umpire.engine import orders
from umpire.store.battles import Battles


def broken(*args, **named):
    raise ZeroDivisionError


async def test_a_fault_before_the_save_changes_nothing(club, monkeypatch):
    await club.table("karasudo", "Axel", "Brad")
    blow = await club.ann("attack", attacker="Axel", target="Brad", dice="1 9")
    monkeypatch.setattr(orders, "carry_out", broken)
    club.expected_errors = [ZeroDivisionError] * 2
    await club.refused(club.ann("move", character="Axel"), "nothing was changed")
    await club.refused(club.ann.tap("Roll", blow), "nothing was changed")


async def test_a_fault_after_the_save_says_that_it_counted(club, monkeypatch):
    await club.table("karasudo", "Axel", "Brad")
    monkeypatch.setattr(step_messages, "draw", broken)
    club.expected_errors = [ZeroDivisionError]
    assert "That counted" in await club.ann("wound", character="Brad")
    assert club.condition("Brad") == "5 of 6 Health left"


async def test_a_fault_in_autocomplete_is_logged_and_answered(club, monkeypatch):
    monkeypatch.setattr(Battles, "latest", broken)
    club.expected_errors = [ZeroDivisionError]
    assert await club.ann.suggestions("attack", "attacker") == []


async def test_commands_that_need_a_battle_say_how_to_start_one(club):
    for command in ("status", "undo", "done", "initiative", "battle log", "battle end", "map"):
        await club.refused(club.ann(command), "/battle new")


@pytest.fixture
def slow(monkeypatch):
    """Every wait for a picture or a download is long enough to need a deferral."""

    async def too_slow(work, **limits):
        return set(), work

    monkeypatch.setattr(reply, "asyncio", SimpleNamespace(**vars(asyncio) | {"wait": too_slow}))


async def test_a_slow_reply_still_pings_the_next_player(club, slow):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST, scenario="shrine")
    said = await club.ann("done")
    assert said.result.followups and said.pings == {club.bob.id} and not said.private


async def test_a_slow_upload_still_opens_a_battle_in_public(club, slow):
    said = await club.ann(
        "battle new", game="karasudo", mode="chat", file=scenario_file(["...."], "A1", "D1")
    )
    assert not said.private and "gathering forces" in said
    slip = await club.bob("battle new", game="karasudo", mode="chat", file=("bad.txt", b"Name: x"))
    assert slip.private


async def test_a_command_that_arrives_after_the_player_saw_it_fail_does_not_count(club, monkeypatch):
    await club.table("karasudo", "Axel", "Brad")
    monkeypatch.setattr(submitting, "is_late", lambda interaction: True)
    club.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await club.refused(club.ann("wound", character="Brad"), "nothing was changed")
    assert "5 of 6" in await club.ann("wound", character="Brad")


async def test_a_refused_menu_entry_can_be_picked_again(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    card = club.ann.latest
    said = await club.refused(club.bob.tap("Attack Brad", card), "one of your own")
    assert said.result.response.id == card.message.id
    assert club.ann.latest.options == card.options


async def test_closing_waits_for_a_reply_that_is_on_its_way(club):
    bot, finished = club.new_bot(), []

    async def replying():
        await asyncio.sleep(0.01)
        finished.append(True)

    async with bot:
        bot.track_task(asyncio.create_task(replying()))
    assert finished


@pytest.mark.parametrize("line", [" # h", "  - a", " > q", "101. x"])
def test_no_line_starts_with_markup(line):
    assert "\\" in text.escape(line) and shown(text.escape(line)) == line
