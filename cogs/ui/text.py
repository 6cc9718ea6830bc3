"""Plain text made safe for Discord, and made to fit."""

import re
from collections.abc import Iterable

from umpire.engine.report import MENTION, with_names
from umpire.engine.state import BOT, ERASED_PLAYER

MESSAGE = 2000

# discord.py's own escaper misses links, mentions and headings, and takes seconds on some input.
_MARKUP = re.compile(r"[\\*_~`|<\[\]@]|:(?=\S)|\.(?=(?i:gg|com)/)")
_COMMAND = re.compile(r"/(?<![^\s(]/)(?=[a-z])")
_COMMAND_WORD = re.compile(_COMMAND.pattern + "[a-z]+")
_QUOTED = re.compile(r"“[^”]*”?")
_LINE_START = re.compile(r"^ *(?:[#>+-]|\d+\.)", re.M)


def _backslashed(found: re.Match[str]) -> str:
    return f"{found[0][:-1]}\\{found[0][-1]}"


def escape(text: str) -> str:
    """Escape text so that it shows exactly as typed. Only Umpire's own mentions stay live."""
    return _COMMAND.sub(_backslashed, _without_markup(text))


def advice(text: str, theirs: str = "") -> str:
    """Escape Umpire's own words, so that the commands in them can be tapped.

    `theirs` is the members' text that the words may repeat. A command that is in it, or “quoted”, stays text.
    """
    theirs = theirs.lower()
    safe = _QUOTED.sub(lambda quoted: _COMMAND.sub(_backslashed, quoted[0]), _without_markup(text))
    return _COMMAND_WORD.sub(lambda found: f"\\{found[0]}" if found[0] in theirs else found[0], safe)


def names_a_command(text: str) -> bool:
    return bool(_COMMAND.search(text))


def _without_markup(text: str) -> str:
    safe = _LINE_START.sub(_backslashed, _MARKUP.sub(_backslashed, text))
    return MENTION.sub(_mention, safe) if "\x02" in safe else safe


def _mention(found: re.Match[str]) -> str:
    return with_names(found[0], {}) if int(found[1]) in (BOT, ERASED_PLAYER) else f"<@{found[1]}>"


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def small(parts: Iterable[str], theirs: str | None = None) -> str:
    """Write a line of small print. It is `advice` if `theirs` is given, and otherwise links no command."""
    words = " · ".join(filter(None, parts))
    return f"-# {escape(words) if theirs is None else advice(words, theirs)}"


def size(text: str) -> int:
    """Return a text's length as a phone counts it, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def fit(lines: list[str], room: int, advice: str = "") -> str:
    """Join as many whole lines as fit, and say how many do not."""
    if size(whole := "\n".join(lines)) <= room:
        return whole
    room -= size(advice) + 30
    kept = []
    for line in lines:
        if (room := room - size(line) - 1) < 0:
            break
        kept.append(line)
    return "\n".join([*kept, f"… and {len(lines) - len(kept)} more lines. {advice}".rstrip()])
