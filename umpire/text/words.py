"""Tidying and comparing what members type, and writing counts, lists and percentages."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from umpire.errors import Refusal
from umpire.limits import NAME_LENGTH

_PLAIN = str.maketrans("‘’‚‛ʼ´“”„‐‑‒–—―−×", "''''''\"\"\"-------x")
# Controls, and the invisible marks that reorder or hide text. Joiners stay: scripts and emoji need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]+"
)
# A pair of marks round whole words. The star of `Ashigaru *6` and the line in `snake_case` have no pair.
_MARKDOWN = re.compile(
    r"(?<![^\s(\[,;|])(\*{1,3}|_{1,3}|`{1,3}|~~|\|\|)"
    r"(?![\s,;|])((?:(?!\1).)+)(?<![\s,;|])\1(?![^\s:,;.|()\[\]])"
)


def unmarked(text: str) -> str:
    """Remove Discord's bold, italics, underlining, code, strikethrough and spoilers."""
    return _MARKDOWN.sub(lambda found: unmarked(found[2]), text)


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def tidy(text: str) -> str:
    """Make one single-spaced line, with nothing invisible in it."""
    return " ".join(unicodedata.normalize("NFC", visible(text)).split())


def plain(text: str) -> str:
    """Tidy the text, and give it one style of dash, quote and digit."""
    return unicodedata.normalize("NFKC", tidy(text).translate(_PLAIN)).translate(_PLAIN)


# With `lookup.unaccented`, the cache takes an autocomplete over a full roster from 4.8 ms to 0.6 ms.
@lru_cache(4096)
def fold(text: str) -> str:
    """Return the form in which two spellings of one name are equal."""
    # A Turkish keyboard's two letters match an i in any pattern that ignores case, so they must here too.
    return plain(text).replace("İ", "i").replace("ı", "i").casefold()


def read_name(text: str, what: str = "name") -> str:
    name = tidy(text)
    if not name:
        raise Refusal(f"The {what} is empty. Type one.")
    if len(name) > NAME_LENGTH:
        raise Refusal(f"The {what} “{clip(name, 20)}” is over {NAME_LENGTH} characters long. Shorten it.")
    return name


def clip(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 1] + "…"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def left_of(left: int, most: int, noun: str) -> str:
    """Write `2 of 6 Health left`, which is how every game counts what has a maximum."""
    return f"{left} of {most} {noun} left"


def listing(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    """Write `A, B and C`, or past `most`, `A, B and 7 more`."""
    words = list(items)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def percent(chance: float) -> str:
    """Write a chance to one decimal, never rounding it to 0% or 100%."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"
