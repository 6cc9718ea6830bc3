"""A member's own characters, across all the games."""

from collections import Counter
from collections.abc import Sequence

from umpire import lookup
from umpire.games.registry import GAMES
from umpire.store.roster import Entry
from umpire.words import fold


def labelled(entries: Sequence[Entry]) -> dict[str, Entry]:
    """By name, with the game added where two games share a name."""
    uses = Counter(fold(entry.character.name) for entry in entries)
    return {
        entry.character.name + f" ({GAMES[entry.game].title})" * (uses[fold(entry.character.name)] > 1): entry
        for entry in entries
    }


def find(entries: Sequence[Entry], typed: str) -> Entry:
    by_label = labelled(entries)
    return by_label[lookup.find(typed, list(by_label), "character of yours")]


def line(entry: Entry) -> str:
    return GAMES[entry.game].line(entry.character.name, entry.character.details)
