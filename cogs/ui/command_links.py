"""Making the commands that a message names tappable, as it is sent.

`text.escape` puts a backslash before a command in a member's text, so only Umpire's own words are changed.
"""

import re
from collections.abc import Mapping

import discord

from cogs.ui import text

_DESCRIPTION, _FIELD, _EMBED = 4096, 1024, 6000
_NAMED = re.compile(
    r"```.*?```|`/(?P<quoted>[a-z -]+)`|(?<![^\s(])/(?P<first>[a-z-]+)(?P<second> [a-z-]+)?(?![\w/])", re.S
)


def linked(words: str, ids: Mapping[str, int], room: int = text.MESSAGE) -> str:
    """Return the words with as many of their commands made tappable as there is room for."""
    if "/" not in words:
        return words
    spare = room - text.size(words)

    def link(found: re.Match[str]) -> str:
        nonlocal spare
        name, rest = found["quoted"] or found["first"] or "", found["second"] or ""
        if name + rest in ids:
            name, rest = name + rest, ""
        # A name such as “/undo” may also stand in small print, where it is not escaped.
        if name not in ids or f"\\/{name}" in words:
            return found[0]
        made = f"</{name}:{ids[name]}>{rest}"
        if len(made) - len(found[0]) > spare:
            return found[0]
        spare -= len(made) - len(found[0])
        return made

    return _NAMED.sub(link, words)


def link_embed(embed: discord.Embed, ids: Mapping[str, int]) -> None:
    """Link the commands in an embed's description and fields. Discord shows no link in its other parts."""

    def within(words: str, most: int) -> str:
        if "/" not in words or linked(words, ids, most) == words:
            return words
        parts = [embed.title, embed.description, embed.footer.text, embed.author.name]
        parts += [part for field in embed.fields for part in (field.name, field.value)]
        spare = _EMBED - text.size("".join(filter(None, parts)))
        return linked(words, ids, min(most, text.size(words) + spare))

    if embed.description:
        embed.description = within(embed.description, _DESCRIPTION)
    for index, field in enumerate(embed.fields):
        if field.value and (value := within(field.value, _FIELD)) != field.value:
            embed.set_field_at(index, name=field.name, value=value, inline=bool(field.inline))
