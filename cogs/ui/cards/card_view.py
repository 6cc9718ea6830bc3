"""Which view of a battle a card shows: its model, its menu and its page."""

from typing import NamedTuple


class CardView(NamedTuple):
    """A view of the card. Controls hold one, so a new field goes last."""

    focus: int | None = None
    """The model whose orders are offered."""
    whole: bool = False
    """True for the status card, which has every model, and not just those whose turn it is."""
    menu: str = ""
    """The menu that has been unfolded, or turned to `page`."""
    page: int = 0
    unused: bool = False
    """It only keeps its place, for the controls that have been posted."""
    group: int | None = None
    """Which of the groups of the focus's player takes the orders, if not the focus alone."""
    single: bool = False
    """True under More, where a chat card offers single actions in place of plans."""
    move: int | None = None
    """Which of the battle's actions a square is being picked for, if not for a plan."""
    column: int | None = None
    """The column of the square that is being picked."""

    def page_of(self, menu: str) -> int:
        return self.page if menu == self.menu else 0

    def turned_to(self, menu: str, page: int = 0) -> "CardView":
        return self._replace(menu=menu, page=page)
