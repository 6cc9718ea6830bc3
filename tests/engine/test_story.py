"""The story of a turn: what it says, what it leaves out, and what it never cuts."""

import re
import sys
from random import Random

import pytest

from cogs.ui import text
from cogs.ui.cards import step_messages
from tests.support import told
from tests.support.skirmish import Skirmish
from umpire.board import scenario
from umpire.engine import turn_story, wording
from umpire.engine.report import Change, Event, Fact, Report, ReportEntry
from umpire.engine.shortening import shorten
from umpire.engine.state import BOT
from umpire.games.registry import GAMES

RED_FIRST, MISS, HIT = (10, 1), (1, 10), (10, 7)
PLAIN = "V3 A3 W3 Aw3 S1"


def duel():
    return Skirmish("karasudo", "Axel", "Brad")


def lines(fight, *happened, room=2000, record=False):
    events = [it if isinstance(it, Event) else None for it in happened]
    events = [it or Event(n, told.ANN, 0, "Act", happened[n - 1].report) for n, it in enumerate(events, 1)]
    return step_messages.story(told.stored(fight.game, fight.battle), events, room, record).splitlines()


def undo(step):
    return Event(step, told.ANN, 0, "Undo", Report([wording.notice("undo", steps="#1 (Brad takes 4)")]))


def test_blows_at_one_target_share_a_line():
    fight = duel()
    miss, hit = fight.attack("Axel", "Brad", MISS), fight.attack("Axel", "Brad", HIT)
    assert lines(fight, miss, miss) == ["Axel attacks Brad twice: no harm done"]
    assert lines(fight, miss, hit, miss) == ["🩸 Axel hits Brad: 2 of 6 Health left"]
    assert lines(fight, miss, hit, fight.attack("Axel", "Brad", HIT)) == [
        "💀 Axel cuts down Brad",
        "🏆 Victory to Red: no enemy is left to fight",
        "-# house rule: down at 0 Health",
    ]


def test_harm_to_the_attacker_is_the_targets_doing():
    fight = Skirmish("samurai", ["A: samurai", "C: samurai"], ["B: samurai"])
    assert lines(fight, fight.attack("A", "B", (6, 1, 2, 3, 2, 1, 5, 4)))[:2] == [
        "🩸 A hits B: 2 of 3 wounds left, stunned",
        "💀 B fights back and cuts down A",
    ]


def test_moves_share_a_line_and_bookkeeping_is_told_only_alone():
    fight = Skirmish("karasudo", "Axel, Goro", "Brad", "chat", dice=RED_FIRST, activation="side")
    moves, done = [fight.move("Axel"), fight.move("Goro"), fight.move("Axel")], fight.done("Goro")
    assert lines(fight, fight.opening, *moves, done)[0] == "Axel and Goro move"
    assert not [line for line in lines(fight, fight.opening, *moves, done)[1:] if line[:2] != "-#"]
    assert lines(fight, done) == ["Goro is done"]
    assert lines(fight) == []


def test_undone_steps_are_left_out_whether_or_not_the_caller_has_done_so():
    fight = duel()
    miss, hit = fight.attack("Axel", "Brad", MISS), fight.attack("Axel", "Brad", HIT)
    fight.battle.names[told.ANN] = "Ann"
    bots = Event(3, BOT, 0, "Turn", hit.report)
    assert lines(fight, miss, hit, bots, undo(4)) == ["Axel attacks Brad: no harm done", "Ann undid 1 step"]
    assert lines(fight, miss, undo(4)) == ["Axel attacks Brad: no harm done", "Ann undid 1 step"]
    assert lines(fight, miss, hit, undo(3), undo(4)) == ["Ann undid 2 steps"]


def test_a_kill_that_was_healed_keeps_its_line():
    fight = Skirmish("karasudo", "Axel", "Brad, Kuma")
    steps = [fight.attack("Axel", "Brad", HIT), fight.attack("Axel", "Brad", HIT), fight.heal("Brad", 6)]
    assert lines(fight, *steps, fight.attack("Axel", "Brad", MISS))[:3] == [
        "💀 Axel cuts down Brad",
        "Brad is healed: 6 of 6 Health left",
        "Axel attacks Brad: no harm done",
    ]


def test_a_long_log_of_kills_and_healing_is_told_in_linear_work():
    fight = Skirmish("karasudo", "Axel", "Brad, Kuma")
    steps = [fight.attack("Axel", "Brad", HIT), fight.attack("Axel", "Brad", HIT), fight.heal("Brad", 6)]

    def lines_run(times):
        events = [Event(n, told.ANN, 0, "Act", it.report) for n, it in enumerate(steps * times, 1)]
        run, tracer = [], sys.gettrace()

        def trace(*_):
            run.append(None)
            return trace

        sys.settrace(trace)
        try:
            turn_story.headlines(fight.game, fight.battle, events)
        finally:
            sys.settrace(tracer)
        return len(run)

    assert lines_run(400) < 4.1 * lines_run(100)


def test_a_note_is_kept_as_text():
    fight = duel()
    miss = fight.attack("Axel", "Brad", MISS)
    miss.report.narration = "**Hah** @everyone"
    assert lines(fight, miss)[1] == r"> \*\*Hah\*\* \@everyone"


def test_an_old_log_is_told_in_its_stored_words_and_keeps_its_result():
    fight = duel()
    fight.wound("Brad", 6)
    entries = [ReportEntry(f"Brad takes {n}", [], "Axel") for n in range(9)]
    said = lines(fight, Event(1, BOT, 0, "Turn", Report([*entries, ReportEntry("Victory to Red", [])])))
    assert said == [f"Axel ▸ Brad takes {n}" for n in range(5, 9)] + [
        "Victory to Red",
        "-# Dice has the rest",
    ]


def test_the_players_latest_step_shows_among_weightier_ones():
    fight = Skirmish("karasudo", [f"A{n}: {PLAIN}" for n in range(7)], [f"B: {PLAIN}"])
    steps = [*(fight.wound(f"A{n}") for n in range(7)), fight.move("B")]
    live, record = lines(fight, *steps), lines(fight, *steps, record=True)
    assert live == [*record[3:], "-# Dice has the rest"] and len(record) == 8
    assert live[4].startswith("B moves")


def fallen_in(events):
    facts = (fact for event in events for entry in event.report.entries for fact in entry.facts)
    return [change.model for fact in facts for change in fact.changes if change.before and not change.after]


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("key", GAMES)
def test_no_story_of_a_real_battle_cuts_a_kill_or_the_result(key, mapped):
    game, events = GAMES[key], []
    field = next(iter(scenario.shipped(key).values()), None) if mapped else None
    for battle, event in told.turns(game, field, seed=1):
        events.append(event)
        for steps in (events[-2:], events):
            said = step_messages.story(told.stored(game, battle), steps, 1000)
            kills = "".join(line for line in said.splitlines() if line[0] in "💀💥")
            assert all(battle.model(id).name in kills for id in fallen_in(steps))
            assert 0 < len(said.splitlines()) <= 6 and "**" not in said and text.size(said) <= 1000
        assert 0 < text.size(step_messages.sums(told.stored(game, battle), events)) <= text.MESSAGE
    assert battle.result.why in said


@pytest.mark.parametrize("room", [120, 300, 1000, 2000])
@pytest.mark.parametrize("name", ["M", "_*" * 17])
def test_every_kill_among_two_hundred_models_is_named_or_counted(name, room):
    fight, luck = Skirmish("karasudo", "Axel x100", "Brad x100"), Random(room)
    for model in fight.battle.models:
        model.name = f"{name}{model.id:03}"
    for kills in (1, 3, 4, 5, 30, 199):
        dead = luck.sample(range(200), kills)
        facts = [
            Fact("attack", (id + 100) % 200, id, changes=[Change(id, 1, 0)], conditions={id: "down"})
            for id in dead
        ]
        entries = [ReportEntry("", [], facts=[fact]) for fact in facts]
        report = Report([*entries, wording.notice("victory", side="Red", why="won")], house=["a house rule"])
        for record in (False, True):
            said = lines(fight, Event(1, BOT, 0, "Turn", report), room=room, record=record)
            losses = [re.split(" lost | cuts down ", line)[1] for line in said if line[0] == "💀"]
            counted = sum(int(n) for line in losses for n in re.findall(r"(\d+) (?:more|models?)$", line))
            named = re.findall(r"\d{3}(?! mo)", " ".join(losses))
            assert len(named) + counted == kills and set(map(int, named)) <= set(dead)
            assert "🏆 Victory to Red: won" in said and text.size("\n".join(said)) <= room
            assert record or len(said) <= 6


def test_the_latest_kills_keep_their_killers_when_earlier_ones_must_share():
    fight = Skirmish("karasudo", "Axel", [f"B{n}: {PLAIN} H1" for n in range(8)])
    events = told.events(*(fight.attack("Axel", f"B{n}", HIT).report for n in range(7)))
    kept = shorten(fight.battle, turn_story.headlines(fight.game, fight.battle, events), 3, 999, lambda _: 1)
    assert [line.text for line in kept] == [
        "💀 Blue lost B0, B1, B2, B3 and B4",
        "💀 Axel cuts down B5",
        "💀 Axel cuts down B6",
    ]


def test_the_sums_keep_the_newest_rolls():
    fight = duel()
    stored, miss = told.stored(fight.game, fight.battle), fight.attack("Axel", "Brad", MISS).report
    hit = fight.attack("Axel", "Brad", HIT).report
    whole, cut = (step_messages.sums(stored, told.events(*[miss] * n, hit)) for n in (1, 60))
    assert all(line in whole for report in (miss, hit) for line in report.entries[0].working)
    assert "/battle log" in cut and "/battle log" not in whole and text.size(cut) <= text.MESSAGE
    assert cut.endswith(hit.entries[0].working[-1])
    assert "Nothing has been rolled" in step_messages.sums(stored, [])
