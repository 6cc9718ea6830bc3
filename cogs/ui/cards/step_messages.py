"""Reports as messages: a verdict with its sums, the story of a turn, and a battle's briefing."""

from collections.abc import Sequence

from cogs.ui import text
from umpire.engine.briefing import lines as briefing_lines
from umpire.engine.report import Event, Report, ReportEntry, with_names
from umpire.engine.shortening import shorten
from umpire.engine.state import BOT, Battle
from umpire.engine.turn_story import Headline, Rank, headlines, standing
from umpire.rulebook import books
from umpire.store.battles import StoredBattle
from umpire.text.words import clip, listing

_LIVE_LINES = 5
_ROOM_FOR_SMALL_PRINT = 200


def house_rules(names: list[str], most: int = 12) -> str:
    if not names:
        return ""
    return f"{'house rule' if len(names) == 1 else 'house rules'}: {listing(names, most=most)}"


def _members_text(battle: Battle | None, notes: Sequence[str]) -> str:
    """Return the members' text that these notes may repeat, for `text.advice`."""
    words = " ".join(notes)
    if not battle:
        return words
    # Few notes name a command, so few pay for writing out the battle, with every name and profile in it.
    return repr(battle) if text.names_a_command(with_names(words, battle.names)) else ""


def draw(
    report: Report,
    step: int | None = None,
    room: int = text.MESSAGE,
    unordered: bool = False,
    battle: Battle | None = None,
) -> str:
    """Write a report. `unordered` names the first actor too, for a reader who gave no order."""
    small_print = [f"#{step}" if step else "", *report.small_print, house_rules(report.house)]
    foot = [f"> {text.escape(report.narration)}"] if report.narration else []
    foot += [text.small(small_print, _members_text(battle, small_print))] if any(small_print) else []
    room -= text.size("\n".join(foot)) + 1
    blocks = [
        [text.bold(entry.alone if number or unordered else entry.verdict), *map(text.escape, entry.working)]
        for number, entry in enumerate(report.entries)
    ]
    advice = "/battle log has it all." if step else ""
    return "\n".join([_fit_entries(blocks, report.entries, room, advice), *foot])


def _fit_entries(blocks: list[list[str]], entries: list[ReportEntry], room: int, advice: str) -> str:
    """Join what fits. Drop moves' working, then other working, then moves, but not the last verdict."""
    sizes = [[text.size(line) + 1 for line in block] for block in blocks]
    over = sum(map(sum, sizes)) - room
    if over <= 0:
        return "\n".join(line for block in blocks for line in block)
    if len(blocks) == 1:
        return text.fit(blocks[0], room, advice)
    notice = f"Shortened. {advice}"
    over += len(notice) + 1
    order = sorted(range(len(blocks)), key=lambda number: (not entries[number].minor, -number))
    for keep, numbers in ((1, order), (0, [number for number in order if number != len(blocks) - 1])):
        for number in numbers:
            if over > 0:
                over -= sum(sizes[number][keep : len(blocks[number])])
                del blocks[number][keep:]
    return "\n".join([*(line for block in blocks for line in block), notice])


def story(stored: StoredBattle, events: list[Event], room: int, record: bool = False) -> str:
    """Write these steps as headlines, escaped. A live card has a few lines, and a `record` all that fit."""
    lines = headlines(stored.game, stored.battle, events)
    steps = standing(events)
    if record:
        notes, rest = _small_print(steps), "/battle log has the rest"
    else:
        notes, rest = _small_print(steps, latest_only=True), "Dice has the rest"
    most = len(lines) + _LIVE_LINES if record else _LIVE_LINES
    asked = max((event.step for event in steps if event.user != BOT), default=0)
    return draw_headlines(stored.battle, lines, most, room, rest, notes, asked)


def _small_print(steps: list[Event], latest_only: bool = False) -> list[str]:
    """List the notes on these steps, such as who agreed, and the house rules that they rest on."""
    noted = [event for event in steps if event.user != BOT][-1:] if latest_only else steps
    notes = dict.fromkeys(note for event in noted for note in event.report.small_print)
    # The latest first, since a long list ends in a count.
    house = dict.fromkeys(name for event in reversed(steps) for name in event.report.house)
    return [*notes, house_rules(list(house), most=2 if latest_only else 12)]


def draw_headlines(
    battle: Battle,
    lines: list[Headline],
    most: int,
    room: int,
    rest: str,
    notes: Sequence[str] = (),
    asked: int = 0,
) -> str:
    """Write what fits of a story, escaped, with one line of small print. `rest` says where the rest is."""

    theirs = _members_text(battle, notes)

    def drawn(line: Headline) -> str:
        return "> " * (line.rank is Rank.NOTE) + text.escape(with_names(line.text, battle.names))

    def small(*parts: str) -> list[str]:
        words = with_names(" · ".join(filter(None, parts)), battle.names)
        return (
            [text.small([clip(words, room // 4)], theirs)] if words and room >= _ROOM_FOR_SMALL_PRINT else []
        )

    spare = room - max(text.size("".join(small(*parts))) for parts in (notes, (rest, *notes)))
    kept = shorten(battle, lines, most, spare, lambda line: text.size(drawn(line)) + 1, asked)
    whole = [*map(drawn, kept), *small(rest if kept != lines else "", *notes)] if kept else []
    # Only a room too small to count the fallen in is overrun. The end of the story then matters most.
    while text.size("\n".join(whole)) > max(room, 0):
        del whole[0]
    return "\n".join(whole)


def sums(stored: StoredBattle, events: list[Event]) -> str:
    """Write every roll of these steps with its sum, escaped, for the Dice button. It is never empty."""
    steps = standing(events)
    blocks = [
        [(text.bold if entry.working else text.escape)(entry.alone), *map(text.escape, entry.working)]
        for event in steps
        for entry in event.report.entries
    ]
    if not blocks:
        return "Nothing has been rolled this turn. /battle log has the earlier dice."
    notes = clip(" · ".join(filter(None, _small_print(steps))), text.MESSAGE // 8)
    foot = (
        [text.small([with_names(notes, stored.battle.names)], _members_text(stored.battle, [notes]))]
        if notes
        else []
    )
    whole = "\n".join([*(line for block in blocks for line in block), *foot])
    if text.size(whole) <= text.MESSAGE:
        return whole
    notice = "These are the latest rolls. /battle log has it all."
    room, kept = text.MESSAGE - text.size("\n".join([notice, *foot])) - 1, list[str]()
    for block in reversed([block for block in blocks if len(block) > 1] or blocks):
        if text.size(written := "\n".join(block)) > room:
            kept = kept or [text.fit(block, room)]
            break
        kept.append(written)
        room -= text.size(written) + 1
    return "\n".join([notice, *reversed(kept), *foot])


def briefing(stored: StoredBattle, room: int) -> str:
    """Write what opens a battle, escaped: its story, how to win, and the house rules in play."""
    title, *lines = briefing_lines(stored.game, stored.battle, books.house_topics(stored.game.key))
    written = text.fit([text.bold(title), *map(text.escape, lines)], room)
    return written if text.size(written) <= room else ""
