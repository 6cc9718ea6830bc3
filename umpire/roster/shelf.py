"""A member's own characters, across all the games."""

from collections import Counter
from collections.abc import Iterable, Sequence

from umpire import lookup
from umpire.games.registry import GAMES
from umpire.roster.forces import exported_line, ready_made
from umpire.roster.recruits import as_character
from umpire.store.battles import Sitting
from umpire.store.roster import Entry
from umpire.words import fold


def labelled(entries: Sequence[Entry]) -> dict[str, Entry]:
    """By name, with the game added where two games share a name."""
    uses = Counter(fold(entry.character.name) for entry in entries)

    def label(entry: Entry) -> str:
        name = entry.character.name
        return f"{name} ({GAMES[entry.game].title})" if uses[fold(name)] > 1 else name

    return {label(entry): entry for entry in entries}


def find(entries: Sequence[Entry], typed: str) -> Entry:
    """Return the entry whose whole name was typed, since it is to be changed or removed."""
    by_label = labelled(entries)
    return by_label[lookup.find_exact(typed, list(by_label), "character of yours")]


def find_anywhere(entries: Sequence[Entry], sitting: Sitting | None, typed: str) -> Entry:
    """A member's own character hides a model in the battle, which hides a ready-made one."""
    shipped = [Entry(key, c) for key, game in GAMES.items() for f in ready_made(game) for c in f.characters]
    fielded = [Entry(sitting.battle.game, as_character(m)) for m in sitting.battle.models] if sitting else []
    known = {
        fold(label): (label, it)
        for some in (shipped, fielded, entries)
        for label, it in labelled(some).items()
    }
    return lookup.find(typed, list(known.values()), "character", lambda pair: pair[0])[1]


def export(entries: Iterable[Entry]) -> bytes:
    """Write one game's characters as a file that imports as the same characters."""
    lines = (exported_line(GAMES[game], character) for game, character in entries)
    # With the mark, no first name can pass for another kind of file's signature, as `GIF89a` would.
    return "".join(f"{line}\n" for line in lines).encode("utf-8-sig")


def line(entry: Entry) -> str:
    return GAMES[entry.game].line(entry.character.name, entry.character.details)
