"""A report as a message: the verdict, the sums that a player would check, and the small print."""

from cogs.ui import text
from umpire.engine.report import Event, Report, ReportEntry
from umpire.store.battles import StoredBattle
from umpire.text.words import listing


def house_rules(names: list[str]) -> str:
    if not names:
        return ""
    return f"{'house rule' if len(names) == 1 else 'house rules'}: {listing(names)}"


def draw(report: Report, step: int | None = None, room: int = text.MESSAGE, unordered: bool = False) -> str:
    """Write a report. `unordered` names the first actor too, for a reader who gave no order."""
    small_print = [f"#{step}" if step else "", *report.small_print, house_rules(report.house)]
    foot = [f"> {text.escape(report.narration)}"] if report.narration else []
    foot += [text.small(small_print)] if any(small_print) else []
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
    return "\n".join(text.escape(entry.alone) for event in events for entry in event.report.entries)[
        :room
    ]  # owner: STORY


def sums(stored: StoredBattle, events: list[Event]) -> str:
    """Write every roll of these steps with its sum, escaped, for the Dice button. It is never empty."""
    return "\n".join(draw(event.report) for event in events)[: text.MESSAGE] or "No dice yet."  # owner: STORY


def briefing(stored: StoredBattle, room: int) -> str:
    """Write what opens a battle, escaped: its story, how to win, and the house rules in play."""
    return ""  # owner: STORY
