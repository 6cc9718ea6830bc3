"""What the menus under a battle's card share: their ids, their paging, and the odds that come later."""

from collections.abc import Callable, Iterable
from threading import Lock
from typing import TypeVar

from cogs.ui import controls, ids
from cogs.ui.cards.card_view import CardView
from cogs.ui.controls import Component, Row
from umpire.engine.ground import Ground
from umpire.store.battles import StoredBattle
from umpire.text.words import clip

T = TypeVar("T")
Stamp = tuple[int, str]
"""A battle's id and version: the first fields of each of its controls."""


def stamp_of(stored: StoredBattle) -> Stamp:
    return stored.id, stored.version


class CardMenus:
    """The maker of one card's menus."""

    def __init__(self, stored: StoredBattle, ground: Ground, view: CardView) -> None:
        self.stamp, self.game, self.ground, self.view = stamp_of(stored), stored.game, ground, view
        self.without_chances: list[tuple[Component, Callable[[bool], str | None]]] = []
        """Entries whose chances are not cached. `add_chances` adds them, and may be slow."""
        self._adding = Lock()

    def show(self, view: CardView) -> ids.ShowCard:
        return ids.ShowCard(*self.stamp, view)

    def paged(
        self,
        prompt: str,
        name: str,
        things: Iterable[T],
        entry: Callable[[T], Component],
        size: int = controls.PAGE,
    ) -> Row:
        """Return a menu of the view's page of these things, with an entry that turns the page if need be."""
        entries = controls.paged_options(
            things,
            self.view.page_of(name),
            entry,
            lambda page: self.show(self.view.turned_to(name, page)),
            size,
        )
        return controls.menu(prompt, ids.Menu(name), entries)

    def with_chances(
        self, label: str, control: ids.Control, about: Callable[[bool], str | None]
    ) -> Component:
        """Return an entry that `about` describes: now if it can without working out odds, or else later."""
        known = about(False)
        entry = controls.option(label, control, known or "")
        if known is None:
            self.without_chances.append((entry, about))
        return entry

    def add_chances(self) -> None:
        for entry, about in self.without_chances:
            if words := about(True):
                with self._adding:
                    if self.without_chances:
                        entry["description"] = clip(words, 100)

    def stop_adding_chances(self) -> None:
        """Leave the entries as they are, though `add_chances` may be running on another thread."""
        with self._adding:
            self.without_chances.clear()
