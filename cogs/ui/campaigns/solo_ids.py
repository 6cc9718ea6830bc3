"""The controls that start a solo campaign, and that spend a campaign's budget."""

from cogs.ui.ids import Control


class StartSolo(Control, frozen=True, tag="solo campaign"):
    """Asks for the game, then for the force, and then starts."""

    game: str = ""
    name_id: str = ""
    """The force's."""
    page: int | None = None


class ChooseRecruit(Control, frozen=True, tag="choose recruit"):
    """Opens a private menu of the fighters that the member can afford."""

    campaign: int


class EnlistAnother(Control, frozen=True, tag="enlist another"):
    campaign: int
    like: int
    had: int
    """How many fighters the member had enlisted, so that a second press enlists nobody."""
