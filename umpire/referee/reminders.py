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
    if not found or any(
        int(hour) > (12 if half else 24) for hour, half in (found.group(1, 2), found.group(3, 4))
    ):
        raise Refusal(
            f"“{clip(typed, 30)}” is not a span of whole hours. Type it like 22-8, 10pm-7am or none."
        )

    def hour(number: str, half: str | None) -> int:
        if not half:
            return int(number) % 24
        return int(number) % 12 + (12 if half == "pm" else 0)

    return hour(found[1], found[2]), hour(found[3], found[4])
