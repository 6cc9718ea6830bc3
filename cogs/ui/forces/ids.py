"""The controls of named forces. Each acts on the forces of the member who uses it."""

from typing import Literal

from cogs.ui.ids import Control, OnBattle


class ListForces(Control, frozen=True, tag="forces"):
    game: str | None
    page: int


class ShowForce(Control, frozen=True, tag="force"):
    game: str
    name_id: str
    page: int | None = None
    """The page that a sheet is turned to. With none, a new sheet is sent."""


class DownloadForce(Control, frozen=True, tag="force file"):
    game: str
    name_id: str
    what: Literal["picture", "text"]


class ChooseForce(OnBattle, frozen=True, tag="choose force"):
    """Opens a private menu of forces to join with, or with a `page` turns it."""

    page: int | None = None


class FieldForce(OnBattle, frozen=True, tag="field force"):
    name_id: str


class SurpriseMe(OnBattle, frozen=True, tag="surprise"):
    """Joins with a random force."""


class ChooseEnlisting(Control, frozen=True, tag="choose enlisting"):
    """Opens a private menu of forces to enlist, or with a `page` turns it."""

    campaign: int
    page: int | None = None


class EnlistForce(Control, frozen=True, tag="enlist force"):
    campaign: int
    name_id: str
