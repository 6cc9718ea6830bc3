"""The games that Umpire knows."""

import data
from umpire.engine.actions import Action, Move, Strike
from umpire.engine.game import Game
from umpire.games.crusader.game import Crusader
from umpire.games.havoc.game import Havoc
from umpire.games.joyous.game import Joyous
from umpire.games.karasudo.game import Karasudo
from umpire.games.samurai.game import Samurai

GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    """Offer a game to players. Raise a TypeError that names everything it lacks."""
    required = ("key", "title", "example", "model_state_type", "actions", "statistics")
    lacking = [f"the attribute `{name}`" for name in required if not getattr(game, name, None)]
    if lacking := lacking or _lacking_actions(game) + _lacking_data(game.key):
        raise TypeError(f"{type(game).__name__} lacks {'; '.join(lacking)}. See docs/adding-a-game.md.")
    if GAMES.setdefault(game.key, game) is not game:
        raise TypeError(f"{type(game).__name__} needs a key of its own: “{game.key}” is taken.")


def _lacking_actions(game: Game) -> list[str]:
    lacking = []
    for action in game.actions:
        name, base = type(action).__name__, Move if isinstance(action, Move) else Action
        if not hasattr(action, "key"):
            lacking.append(f"`{name}.key`")
        # A move or an action that has no `perform` of its own would fail only when it was ordered.
        has_inches = getattr(type(action), "inches", Move.inches) is not Move.inches
        if type(action).perform is base.perform and not has_inches:
            lacking.append(f"`{name}.{'inches' if base is Move else 'perform'}`")
    if not any(isinstance(action, Move) and action.key == "move" for action in game.actions):
        lacking.append("a `Move` whose key is “move”")
    if not any(isinstance(action, Strike) for action in game.actions):
        lacking.append("a `Strike`")
    return lacking


def _lacking_data(key: str) -> list[str]:
    fewest = {f"forces/{key}/*.txt": 2, f"scenarios/{key}/*.txt": 1}
    fewest |= {f"rules/{key}.toml": 1, f"campaigns/{key}.toml": 1}
    return [
        f"data/{files}" + f" (at least {least})" * (least > 1)
        for files, least in fewest.items()
        if len(list(data.FOLDER.glob(files))) < least
    ]


register(Karasudo())
register(Samurai())
register(Joyous())
register(Havoc())
register(Crusader())
