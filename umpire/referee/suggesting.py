"""Suggest: what the bot would do with a player's turn, and playing it for them."""

from umpire.engine.game import Game
from umpire.engine.play import Play
from umpire.engine.state import Battle
from umpire.referee.command import Command
from umpire.referee.rights import Rights


def is_allowed(battle: Battle) -> bool:
    """Tell whether this battle has Suggest at all."""
    return not battle.at_table  # owner: PLACES


def suggestion(game: Game, battle: Battle, player: int) -> list[str]:
    """Say, a line for each model, what the bot would do. This spoils the battle, and may be slow."""
    raise NotImplementedError  # owner: PLACES


class PlaySuggestion(Command, frozen=True, tag="PlaySuggestion"):
    slow = True

    def apply(self, play: Play, rights: Rights) -> None:
        raise NotImplementedError  # owner: PLACES
