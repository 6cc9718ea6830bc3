"""A member's own characters, across all the games."""

from collections import Counter
from collections.abc import Sequence

from umpire import lookup
from umpire.games.registry import GAMES
from umpire.roster.forces import Character, ready_made
from umpire.store.battles import Sitting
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


def find_anywhere(entries: Sequence[Entry], sitting: Sitting | None, typed: str) -> Entry:
    """A member's own character hides a model in the battle, which hides a ready-made one."""
    shipped = [Entry(key, c) for key, game in GAMES.items() for f in ready_made(game) for c in f.characters]
    models = sitting.battle.models if sitting else []
    fielded = [Entry(sitting.battle.game, Character(m.name, m.sheet.text)) for m in models if sitting]
    known = {
        fold(label): (label, it)
        for some in (shipped, fielded, entries)
        for label, it in labelled(some).items()
    }
    return lookup.find(typed, list(known.values()), "character", lambda pair: pair[0])[1]


def line(entry: Entry) -> str:
    return GAMES[entry.game].line(entry.character.name, entry.character.details)
