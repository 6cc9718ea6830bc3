"""A report as a message: the verdict, the sums that a player would check, and the small print."""

from cogs.ui import text
from umpire.report import Report
from umpire.words import listing


def draw(report: Report, step: int | None = None, room: int = text.MESSAGE) -> str:
    house = f"house rule{'s' * (len(report.house) > 1)}: {listing(report.house)}" if report.house else ""
    small_print = [f"#{step}" if step else "", *report.small_print, house]
    foot = [f"> {text.escape(report.narration)}"] if report.narration else []
    foot += [text.small(small_print)] if any(small_print) else []
    room -= text.size("\n".join(foot)) + 1
    lines = _lines(report, len(report.passages))
    if text.size("\n".join(lines)) > room and len(report.passages) > 1:
        lines = [*_lines(report, 1), "The other sums are in /battle log."]
    return "\n".join([text.fit(lines, room, "/battle log has them all." if step else ""), *foot])


def _lines(report: Report, with_working: int) -> list[str]:
    lines = []
    for number, passage in enumerate(report.passages):
        lines.append(text.bold(passage.verdict))
        if number < with_working:
            lines += map(text.escape, passage.working)
    return lines
