"""The game master's narration."""

from umpire.engine.play import Play
from umpire.errors import Refusal
from umpire.referee.command import Command
from umpire.referee.rights import Rights
from umpire.text.words import tidy

NARRATION_LENGTH = 800
"""Escaped, that many characters still fit one message."""


class Narrate(Command, frozen=True, tag="Narrate"):
    """A step that holds only its call's note. The words go there, so that erasing a member removes them."""

    def apply(self, play: Play, rights: Rights) -> None:
        rights.require_game_master("post narration")
        play.record("narrate")


def read_narration(typed: str) -> str:
    if not (words := tidy(typed)):
        raise Refusal("The narration is empty. Type what the players see or hear.")
    if len(words) > NARRATION_LENGTH:
        raise Refusal(f"Narration is at most {NARRATION_LENGTH} characters. Post it in two parts.")
    return words
