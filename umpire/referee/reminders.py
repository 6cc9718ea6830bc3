"""When a player whose turn it is may be nudged."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from msgspec import Struct

from umpire.errors import Refusal
from umpire.text.words import clip, fold

DAY = 86400
MOST_NUDGES = 3

_HOUR = r"(\d{1,2})(?:[:.]?00)? ?(am|pm)?"


class ReminderSettings(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    off: bool = False
    paused_until: int = 0
    zone: str = ""
    quiet: tuple[int, int] = (22, 8)
    """From one hour of the day until another. It needs the zone."""

    def allow(self, now: int) -> bool:
        """Say whether a nudge may be sent now."""
        if self.off or now < self.paused_until:
            return False
        if not self.zone:
            return True
        start, end = self.quiet
        return (datetime.fromtimestamp(now, ZoneInfo(self.zone)).hour - start) % 24 >= (end - start) % 24


def read_quiet(typed: str) -> tuple[int, int]:
    if fold(typed) in ("none", "off", "no"):
        return 0, 0
    found = re.fullmatch(rf"{_HOUR} ?(?:-|to|until) ?{_HOUR}", fold(typed))
    ends = [(int(found[n]), found[n + 1]) for n in (1, 3)] if found else []
    if not ends or any(hour > (12 if half else 24) for hour, half in ends):
        shown = clip(typed, 30)
        raise Refusal(f"“{shown}” is not a span of whole hours. Type it like 22-8, 10pm-7am or none.")
    start, end = (hour % 12 + (12 if half == "pm" else 0) if half else hour % 24 for hour, half in ends)
    return start, end
