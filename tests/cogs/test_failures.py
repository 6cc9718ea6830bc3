"""When something unexpected goes wrong, it is logged and the user is told whether the action counted."""

from cogs.ui import results
from umpire.battle import orders
from umpire.store.battles import Battles


def broken(*args, **named):
    raise ZeroDivisionError


async def test_a_fault_before_the_save_changes_nothing(club, monkeypatch):
    await club.table("karasudo", "Axel", "Brad")
    blow = await club.ann("attack", attacker="Axel", target="Brad", dice="1 9")
    monkeypatch.setattr(orders, "carry_out", broken)
    club.expected_errors = [ZeroDivisionError] * 2
    await club.refused(club.ann("move", character="Axel"), "nothing was changed")
    await club.refused(club.ann.tap("Again", blow), "nothing was changed")


async def test_a_fault_after_the_save_says_that_it_counted(club, monkeypatch):
    await club.table("karasudo", "Axel", "Brad")
    monkeypatch.setattr(results, "draw", broken)
    club.expected_errors = [ZeroDivisionError]
    assert "That counted" in await club.ann("wound", character="Brad")
    assert club.condition("Brad") == "5/6 Health"


async def test_a_fault_in_autocomplete_is_logged_and_answered(club, monkeypatch):
    monkeypatch.setattr(Battles, "latest", broken)
    club.expected_errors = [ZeroDivisionError]
    assert await club.ann.suggestions("attack", "attacker") == []


async def test_commands_that_need_a_battle_say_how_to_start_one(club):
    for command in ("status", "undo", "done", "initiative", "battle log", "battle end", "map"):
        await club.refused(club.ann(command), "/battle new")
