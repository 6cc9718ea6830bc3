"""A battle's log as text that anyone can read."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime

from umpire.engine.report import Event, mention, with_names


def _lines(event: Event) -> Iterator[str]:
    report = event.report
    when = datetime.fromtimestamp(event.at, UTC)
    yield f"#{event.step} · {when:%Y-%m-%d %H:%M} UTC · {mention(event.user)}"
    for entry in report.entries:
        yield f"  {entry.alone}"
        yield from (f"    {line}" for line in entry.working)
    for label, parts in (
        ("Note", ([report.narration] if report.narration else [])),
        ("Dice", list(map(str, report.faces))),
        ("House rules", report.house),
        ("Small print", report.small_print),
    ):
        if parts:
            yield f"  {label}: {', '.join(parts)}"
    yield ""


def as_text(events: Iterable[Event], names: Mapping[int, str]) -> str:
    return with_names("\n".join(line for event in events for line in _lines(event)), names)
