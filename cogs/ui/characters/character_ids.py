"""The controls that correct a list or a line, and save it."""

from typing import Literal

from cogs.ui.ids import OnDraft


class CorrectText(OnDraft, frozen=True, tag="correct text"):
    """The box that holds the text, or the lines with slips if it is long, and the button that opens it."""


class Respell(OnDraft, frozen=True, tag="respell"):
    suggestion: int | None
    """Which of the reader's suggestions to take. None takes them all."""


class SaveAgain(OnDraft, frozen=True, tag="save again"):
    how: Literal["as it is", "replacing", "without slips", "without force"]


class NameCharacter(OnDraft, frozen=True, tag="name line"):
    """The box that asks what to call details that came with no name, and the button that opens it."""


class NameForce(OnDraft, frozen=True, tag="name list"):
    """The box that asks what to call a list's force, and the button that opens it."""
