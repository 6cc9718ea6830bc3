"""Turn the counters of every battle and undo step into its game's own typed state."""

import zlib
from contextlib import suppress
from typing import Any

from msgspec import DecodeError, json
from sqlite_utils import Database


def _game_state(counters: dict[str, int]) -> dict[str, Any]:
    """Convert by each counter's name alone, as no two games shared one."""
    state: dict[str, Any] = {}
    for name, value in counters.items():
        match name.split():
            case ["red" | "black"]:
                state.setdefault("cards_left", {})[name] = value
            case ["card"]:
                state["card_side"] = value
            case ["rammed"]:
                state["rammed_on"] = value
            case ["ram", side, "column"]:
                state.setdefault("dropped_rams", {})[side] = value, counters[f"ram {side} row"]
            case ["spent", side]:
                state.setdefault("tokens_spent", {})[side] = value
            case ["augmentation", model]:
                state.setdefault("augmentation", {})[model] = value
            case ["declared", model]:
                state.setdefault("declared", {})[model] = value, counters[f"attack {model}"]
            case ["house", "combat"]:
                state["house_combat"] = True
            case ["fought", one, other]:
                state.setdefault("fought", []).append((int(one), int(other)))
            case ["ram", _, "row"] | ["attack" | "prepared", _]:
                pass  # Read above, or known from the rest.
            case _:
                raise KeyError(name)
    return state


def upgrade(db: Database) -> None:
    for (row,) in db.execute("select rowid from states").fetchall():
        [packed] = db.execute("select state from states where rowid = ?", [row]).fetchone()
        # A state that cannot be decoded is left as it is.
        with suppress(zlib.error, DecodeError, KeyError, TypeError, AttributeError):
            battle = json.decode(zlib.decompress(packed), type=dict[str, Any])
            battle["game_state"] = _game_state(battle.pop("counters", {}))
            db.execute(
                "update states set state = ? where rowid = ?", [zlib.compress(json.encode(battle)), row]
            )
