"""Buttons, menus and modals. None has a callback or lives in memory: each is known by its id alone.

Buttons and menus are the plain dictionaries that Discord takes. For a card of 60 entries, discord.py's own
classes took 77 µs against 10 µs, which is over 4% of a reply.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, TypeVar

import discord

from cogs.ui.ids import Control, encode, encode_once
from umpire.limits import TABLE_DICE
from umpire.text.words import clip

T = TypeVar("T")
Component = dict[str, Any]
Row = list[Component]

MOST_ENTRIES = 25
"""Discord's limit for one menu."""
PAGE = MOST_ENTRIES - 1
PRIMARY, GREY, GREEN, DANGER = 1, 2, 3, 4


def button(label: str, control: Control, style: int = GREY, enabled: bool = True) -> Component:
    made: Component = {"type": 2, "style": style, "label": clip(label, 80), "custom_id": encode(control)}
    if not enabled:
        made["disabled"] = True
    return made


def option(label: str, control: Control, about: str = "", chosen: bool = False) -> Component:
    made: Component = {"label": clip(label, 100), "value": encode(control)}
    if about:
        made["description"] = clip(about, 100)
    if chosen:
        made["default"] = True
    return made


def menu(prompt: str, control: Control, options: Sequence[Component], several: bool = False) -> Row:
    """Return a row that holds a menu, or an empty row if there is nothing to choose."""
    if not options:
        return []
    made: Component = {"type": 3, "custom_id": encode(control), "placeholder": clip(prompt, 150)}
    limits = {"required": False, "min_values": 0, "max_values": len(options)} if several else {}
    return [made | limits | {"options": list(options)}]


def paged(things: Iterable[T], page: int, size: int = PAGE) -> tuple[list[T], int | None]:
    """Return one page, and the page to offer next, which wraps round. Later items are never made."""
    found = list(islice(things, page * size, (page + 1) * size + 1))
    return found[:size], page + 1 if len(found) > size else 0 if page else None


def next_page_option(page: int, control: Control) -> Component:
    return option("More…" if page else "Back to the start", control)


def paged_options(
    things: Iterable[T],
    page: int,
    entry: Callable[[T], Component],
    turn: Callable[[int], Control],
    size: int = PAGE,
) -> list[Component]:
    """Return the entries for one page of things and, if there are other pages, one that turns to the next."""
    shown, next_page = paged(things, page, size)
    turning = [] if next_page is None else [next_page_option(next_page, turn(next_page))]
    return [*map(entry, shown), *turning]


def page_or_first(page: int, things: int, size: int = PAGE) -> int:
    """Return the page, or the first if the list has since become too short to have it."""
    return page if page * size < things else 0


class Rows(discord.ui.View):
    """A view that sends rows of components as they are."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self.rows = [{"type": 1, "components": row} for row in rows if row]
        # A stopped view is sent, but not remembered.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self.rows


class Modal(discord.ui.Modal):
    def __init__(self, title: str, control: Control) -> None:
        super().__init__(title=clip(title, 45), custom_id=encode_once(control))
        self.stop()

    def ask(
        self,
        label: str,
        most: int,
        hint: str = "",
        filled: str = "",
        about: str = "",
        required: bool = True,
        long: bool = False,
    ) -> "Modal":
        field: discord.ui.TextInput[Modal] = discord.ui.TextInput(
            custom_id=f"field{len(self.children)}",
            style=discord.TextStyle.paragraph if long or most > 1000 else discord.TextStyle.short,
            max_length=most,
            placeholder=clip(hint, 100) or None,
            default=filled or None,
            required=required,
        )
        return self.add_item(
            discord.ui.Label(text=label, description=clip(about, 100) or None, component=field)
        )


def dice_modal(control: Control, so_far: str, wanted: str, may_clear: bool = False) -> Modal:
    """Ask for a battle's or a ruling's whole roll. What is submitted replaces the faces so far."""
    label = "Add to the dice so far, or correct them" if so_far else "What did you roll?"
    # Room for TABLE_DICE faces of two digits each.
    most = 3 * TABLE_DICE if len(so_far) > 500 else 1000
    filled = f"{so_far} "[:most] if so_far else ""
    return Modal("Your dice", control).ask(
        label, most, "4 3 6", filled, wanted, required=not (may_clear and so_far)
    )
