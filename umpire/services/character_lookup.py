"""A member's own characters, across all the games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from umpire.games.registry import GAMES
from umpire.roster.forces import exported_line, ready_made
from umpire.roster.recruits import as_character
from umpire.store.battles import StoredBattle
from umpire.store.forces import ForceEntry
from umpire.store.roster import RosterEntry
from umpire.text import lookup
from umpire.text.words import fold

Entry = TypeVar("Entry", RosterEntry, ForceEntry)


def labelled(entries: Sequence[Entry]) -> dict[str, Entry]:
    """Key the entries by name, with the game added where two games share a name."""
    uses = Counter(fold(entry.name) for entry in entries)

    def label(entry: Entry) -> str:
        name = entry.name
        return f"{name} ({GAMES[entry.game].title})" if uses[fold(name)] > 1 else name

    return {label(entry): entry for entry in entries}


def find(entries: Sequence[RosterEntry], typed: str) -> RosterEntry:
    """Return the entry whose whole name was typed, since it is to be changed or removed."""
    by_label = labelled(entries)
    return by_label[lookup.find_exact(typed, list(by_label), "character of yours")]


def find_anywhere(entries: Sequence[RosterEntry], stored: StoredBattle | None, typed: str) -> RosterEntry:
    """Find a name among the member's characters, then the battle's models, then the ready-made ones."""
    forces = ((key, force) for key, game in GAMES.items() for force in ready_made(game))
    shipped = [RosterEntry(key, character) for key, force in forces for character in force.characters]
    models = [model for model in stored.battle.models if not model.secret] if stored else []
    fielded = [RosterEntry(stored.game.key, as_character(model)) for model in models] if stored else []
    known: dict[str, tuple[str, RosterEntry]] = {}
    for some in (shipped, fielded, entries):
        known |= {fold(label): (label, entry) for label, entry in labelled(some).items()}
    return lookup.find(typed, list(known.values()), "character", lambda pair: pair[0])[1]


def export(entries: Iterable[RosterEntry]) -> bytes:
    """Write one game's characters as a file that imports as the same characters."""
    lines = (exported_line(GAMES[game], character) for game, character in entries)
    # With the mark, no first name can pass for another kind of file's signature, as `GIF89a` would.
    return "".join(f"{line}\n" for line in lines).encode("utf-8-sig")


def line(entry: RosterEntry) -> str:
    return GAMES[entry.game].line(entry.character.name, entry.character.details)
