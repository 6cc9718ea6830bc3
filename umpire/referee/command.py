"""The base class of the commands that change a battle."""

from typing import ClassVar

from msgspec import Struct

from umpire.engine.play import Play
from umpire.engine.state import Model
from umpire.errors import Refusal
from umpire.referee.rights import Rights


class Command(Struct, frozen=True, tag_field="type", omit_defaults=True, forbid_unknown_fields=True):
    """A change to a battle, as plain data, so that it can wait in a draft for consent or for more dice.

    Each has an explicit tag, which drafts and logs store. So a class can be renamed, but never its tag.
    """

    outlives: ClassVar[frozenset[str]] = frozenset()
    """The commands by other members that leave its button good."""

    @property
    def slow(self) -> bool:
        """Whether it may take long enough to hold up other channels, and so runs on a worker thread."""
        return False

    @property
    def may_be_secret(self) -> bool:
        """Whether it may change only hidden models, so that even a late answer to it must be private."""
        return False

    @property
    def tag(self) -> str:
        return str(self.__struct_config__.tag)

    def apply(self, play: Play, rights: Rights) -> None:
        raise NotImplementedError


def require_started(play: Play) -> None:
    """Start a table game that has two sides, or refuse a chat game that has not begun."""
    battle = play.battle
    if battle.at_table:
        battle.started |= len(battle.sides_fighting()) > 1
    elif not battle.started:
        raise Refusal("The battle has not begun. Every player must press Ready, or use /initiative.")


def require_not_conceded(model: Model) -> None:
    if model.conceded:
        raise Refusal(f"{model.name} has conceded, and is out of the battle. Only /undo takes that back.")
