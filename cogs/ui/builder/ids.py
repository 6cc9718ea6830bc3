"""The builder's controls."""

from typing import Literal

from cogs.ui.ids import Control, OnDraft, OnPanel, Role

MenuName = Literal["start", "own", "group", "figures", "kit", "adjust"]
Action = Literal["start", "own", "open", "change", "copies", "remove", "back", "budget", "surprise", "resume"]
Naming = Literal["figure", "force", "save", "join"]


class BuildForce(Control, frozen=True, tag="build force"):
    """Opens the builder privately. In a channel whose battle can be joined, it offers to join that."""

    game: str
    points: int | None = None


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


class OnBuilder(OnDraft, frozen=True):
    """A control that was drawn for one version of a builder's draft."""

    drawn: int


class UseBuilder(OnBuilder, frozen=True, tag="builder"):
    action: Action
    name_id: str = ""
    number: int = 0


class PageBuilder(OnBuilder, frozen=True, tag="builder page"):
    menu: MenuName
    page: int


class SaveBuild(OnBuilder, frozen=True, tag="builder save"):
    join: bool = False
    replace: bool = False


class NameBuild(OnBuilder, frozen=True, tag="builder name"):
    """A button that asks for a name, and the modal that answers. The last two kinds go on to save."""

    what: Naming
