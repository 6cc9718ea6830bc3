"""The builder's controls."""

from typing import Literal

from cogs.ui.ids import Control, OnPanel, Role

MenuName = Literal["start", "own", "group", "figures", "kit", "adjust"]


class BuildForce(Control, frozen=True, tag="build force"):
    """Opens the builder privately. In a channel whose battle can be joined, it offers to join that."""

    game: str
    points: int | None = None
    battle: int | None = None
    """The battle whose card offered it."""


class EditForce(Control, frozen=True, tag="edit force"):
    """Opens the builder on a named force of the member who presses it."""

    game: str
    name_id: str


class BuildCharacter(Control, frozen=True, tag="build character"):
    """Opens the builder on a new character, or on one of the member's own."""

    game: str
    name_id: str | None = None


class PageFigureMenu(OnPanel, frozen=True, tag="figure page"):
    """The entry for more of one of the ruling panel's menus for a figure."""

    role: Role
    menu: MenuName
    page: int
