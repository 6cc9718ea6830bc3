"""The controls that start a solo campaign."""

from cogs.ui.ids import Control


class StartSolo(Control, frozen=True, tag="solo campaign"):
    """Asks for the game, then for the force, and then starts."""

    game: str = ""
    name_id: str = ""
    """The force's."""
