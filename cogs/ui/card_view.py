"""Which view of a battle a card shows: its model, its menu and its page."""

from typing import NamedTuple

from cogs.ui import controls, ids
from cogs.ui.controls import Component, Row
from umpire.store.battles import StoredBattle

Stamp = tuple[int, str]
"""A battle's id and version: the first fields of each of its controls."""


def stamp_of(stored: StoredBattle) -> Stamp:
    return stored.id, stored.version


class CardView(NamedTuple):
    focus: int | None = None
    """The model whose orders are offered."""
    whole: bool = False
    """True for the status card, which has every model, and not just those whose turn it is."""
    menu: str = ""
    """The menu that has been unfolded, or turned to `page`."""
    page: int = 0
    repeatable: bool = False
    """True if the message shows the battle's latest order, so that Again may stand under it."""

    def page_of(self, menu: str) -> int:
        return self.page if menu == self.menu else 0

    def turn_to(self, stamp: Stamp, menu: str, page: int = 0) -> ids.ShowCard:
        return ids.ShowCard(*stamp, self.focus, self.whole, menu, page)

    def paged_menu(
        self, stamp: Stamp, prompt: str, name: str, page: list[Component], then: int | None
    ) -> Row:
        """Return a menu of one page of entries, with an entry that turns to page `then`, if there is one."""
        more = [] if then is None else [controls.next_page_option(then, self.turn_to(stamp, name, then))]
        return controls.menu(prompt, ids.Menu(name), page + more)
