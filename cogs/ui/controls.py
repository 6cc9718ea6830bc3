"""Buttons, menus and boxes, as the plain data that Discord takes.

None has a callback or lives in memory. Its id is a verb and some numbers, and the client routes by that.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, TypeVar

import discord

from umpire.errors import Refusal
from umpire.limits import TABLE_DICE
from umpire.text.words import clip

T = TypeVar("T")
Control = dict[str, Any]
Row = list[Control]

PAGE = 24
PRIMARY, QUIET, GO, DANGER = 1, 2, 3, 4


class Outdated(Refusal):
    def __init__(self) -> None:
        super().__init__("That control is from an older release. Use /status or /help for new ones.")


def route(*parts: object) -> str:
    return ":".join(map(str, parts))


def read(data: dict[str, Any]) -> list[str]:
    """An id's parts, and then what was chosen in a menu or typed in each field of a box."""
    parts: list[str] = data["custom_id"].split(":")
    if "values" in data:
        parts.append(",".join(data["values"]))
    return parts + [
        field["component"]["value"] or "" for field in data.get("components", ()) if "component" in field
    ]


def button(label: str, id: str, style: int = QUIET, enabled: bool = True) -> Control:
    made: Control = {"type": 2, "style": style, "label": clip(label, 80), "custom_id": id}
    if not enabled:
        made["disabled"] = True
    return made


def option(label: str, value: str, about: str = "", chosen: bool = False) -> Control:
    made: Control = {"label": clip(label, 100), "value": value}
    if about:
        made["description"] = clip(about, 100)
    if chosen:
        made["default"] = True
    return made


def menu(prompt: str, id: str, options: Sequence[Control], several: bool = False) -> Row:
    """A whole row, or an empty one if there is nothing to choose."""
    made: Control = {"type": 3, "custom_id": id, "placeholder": clip(prompt, 150), "options": list(options)}
    if several:
        made |= {"min_values": 0, "max_values": len(options)}
    return [made] if options else []


def paged(things: Iterable[T], page: int, size: int = PAGE) -> tuple[list[T], int | None]:
    """One page, and the page to offer next, which comes round to the first. Later things are never made."""
    found = list(islice(things, page * size, (page + 1) * size + 1))
    return found[:size], page + 1 if len(found) > size else 0 if page else None


def more(next_page: int | None, value: str) -> list[Control]:
    return [] if next_page is None else [option("More…" if next_page else "Back to the start", value)]


class Rows(discord.ui.View):
    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self.rows = [{"type": 1, "components": row} for row in rows if row]
        # A stopped view is sent, but not remembered.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self.rows


class Modal(discord.ui.Modal):
    def __init__(self, title: str, id: str) -> None:
        super().__init__(title=clip(title, 45), custom_id=id)
        self.stop()

    def ask(self, label: str, most: int, hint: str = "", filled: str = "", about: str = "") -> "Modal":
        field: discord.ui.TextInput[Modal] = discord.ui.TextInput(
            custom_id=f"field{len(self.children)}",
            style=discord.TextStyle.paragraph if most > 1000 else discord.TextStyle.short,
            max_length=most,
            placeholder=clip(hint, 100) or None,
            default=filled or None,
        )
        return self.add_item(
            discord.ui.Label(text=label, description=clip(about, 100) or None, component=field)
        )


def dice_modal(id: str, wanted: str, held: str = "") -> Modal:
    """Ask for a whole roll. The faces `held` are filled in, so what is submitted replaces them."""
    label = "Add to the dice so far, or correct them" if held else "What did you roll?"
    # Room for TABLE_DICE faces of two digits each.
    most = 3 * TABLE_DICE if len(held) > 500 else 1000
    return Modal("Your dice", id).ask(label, most, "4 3 6", f"{held} "[:most] if held else "", wanted)
