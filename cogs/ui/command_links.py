"""Making the commands that a message names tappable, as it is sent.

`text.escape` puts a backslash before a command in a member's text, so only Umpire's own words are changed.
Embeds are left alone, as not every client draws a command in one.
"""

import re
from collections.abc import Mapping

from cogs.ui import text

_NAMED = re.compile(
    r"```.*?```|`/(?P<quoted>[a-z -]+)`|(?<![^\s(])/(?P<first>[a-z-]+)(?P<second> [a-z-]+)?(?![\w/])", re.S
)


def linked(words: str, ids: Mapping[str, int]) -> str:
    """Return the words with as many of their commands made tappable as there is room for."""
    if "/" not in words:
        return words
    spare = text.MESSAGE - text.size(words)

    def link(found: re.Match[str]) -> str:
        nonlocal spare
        name, rest = found["quoted"] or found["first"] or "", found["second"] or ""
        if name + rest in ids:
            name, rest = name + rest, ""
        # A name such as “/undo” may also stand in Umpire’s advice, where it is not escaped.
        if name not in ids or f"\\/{name}" in words:
            return found[0]
        made = f"</{name}:{ids[name]}>{rest}"
        if len(made) - len(found[0]) > spare:
            return found[0]
        spare -= len(made) - len(found[0])
        return made

    return _NAMED.sub(link, words)
