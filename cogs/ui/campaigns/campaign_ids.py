"""The controls of a campaign's pages, its news and the organiser's corrections."""

from typing import Literal

from cogs.ui.ids import Control, CountedGame, OnBattle

Book = Literal["roster", "history", "standings"]
Subject = Literal["game", "fighter", "player"]


class ShowPage(Control, frozen=True, tag="campaign page"):
    """A page of a list. With no page, it is the whole list as a file."""

    campaign: int
    book: Book
    page: int | None = 0
    member: int | None = None
    """The one member whose roster it is."""


class ShowFighter(Control, frozen=True, tag="fighter card"):
    campaign: int
    fighter: int
    page: int
    member: int | None
    """With `page`, the roster to go back to."""


class ShowEntry(Control, frozen=True, tag="campaign entry"):
    campaign: int
    entry: int
    page: int
    """The page of the history to go back to."""


class TellAccount(Control, frozen=True, tag="account"):
    """The button under a result, and with `filled` the modal that it opens."""

    campaign: int
    counted: CountedGame
    filled: bool = False


class CountForCampaign(OnBattle, frozen=True, tag="for campaign"):
    campaign: int


class ChooseSubject(Control, frozen=True, tag="adjust which"):
    """The menu of what to correct. A fighter's owner is chosen first."""

    campaign: int
    subject: Subject | None = None
    page: int = 0
    owner: int | None = None


class ChooseCorrection(Control, frozen=True, tag="adjust how"):
    campaign: int
    subject: Subject
    index: int
    page: int = 0


class Correct(Control, frozen=True, tag="adjust"):
    """A menu entry that opens the modal for a correction, and with `filled` that modal."""

    campaign: int
    subject: Subject
    index: int
    name_id: str
    made: int
    """How many corrections the history had, so that a second press changes nothing."""
    filled: bool = False
