"""A member's named forces. Each has its own copy of its characters, so the roster never changes it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import FORCES, MODELS, NAME_LENGTH
from umpire.roster.forces import Character, Force, size_of
from umpire.roster.recruits import Pick
from umpire.store import Store
from umpire.store.forces import ForceEntry
from umpire.store.roster import Owner
from umpire.text import lookup
from umpire.text.words import fold, read_name, tidy


class NameTaken(Refusal):
    """The member has another force of that name in that game."""


def name_from(title: str) -> str:
    """Make a list's title fit as a force's name, by dropping words from its end."""
    name = tidy(title)
    while len(name) > NAME_LENGTH:
        name = name.rpartition(" ")[0].rstrip(" ,;:-–—(") or name[:NAME_LENGTH]
    return name


def save(
    store: Store, owner: Owner, game: Game, name: str, characters: Sequence[Character], replace: bool = False
) -> Force:
    """Save a whole force or nothing. Unless `replace`, refuse a name that a different force has."""
    name = read_name(name, "force’s name")
    own = [Character(it.name, it.details, it.copies) for it in characters]
    if not own:
        raise Refusal("A force needs at least one model. Add one.")
    if (models := size_of(own)) > MODELS:
        raise Refusal(f"{name} has {models:,} models, and a force holds at most {MODELS}. Split it in two.")
    for key, uses in Counter(fold(it.name) for it in own).items():
        if uses > 1:
            twice = next(it.name for it in own if fold(it.name) == key)
            raise Refusal(f"{name} has two characters called {twice}. Rename one.")
    held = store.forces.characters(owner, game.key, name)
    if held is None and len(store.forces.entries(owner)) >= FORCES:
        raise Refusal(f"You have {FORCES} forces here, which is the limit. Make room with /force remove.")
    if held not in (None, own) and not replace:
        raise NameTaken(f"You already have a different force called {name}. Replace it, or use another name.")
    store.forces.put(owner, game.key, name, own)
    return Force(own, [], name)


def entries(store: Store, owner: Owner, game: Game | None = None) -> list[ForceEntry]:
    """List the member's forces, the latest saved first."""
    return [
        it for it in store.forces.entries(owner) if it.game in GAMES and (not game or it.game == game.key)
    ]


def load(store: Store, owner: Owner, entry: ForceEntry) -> Force:
    return Force(store.forces.characters(owner, entry.game, entry.name) or [], [], entry.name)


def get(store: Store, owner: Owner, game: Game, name: str) -> Force | None:
    """Return the force that has this whole name, in any case of letters."""
    found = lookup.exactly(name, entries(store, owner, game), lambda it: it.name)
    return load(store, owner, found[0]) if found else None


@dataclass
class _Unread(Sequence[Character]):
    """A force's characters, which are read only if it is chosen, as autocomplete needs only its name."""

    store: Store
    owner: Owner
    entry: ForceEntry

    @cached_property
    def _characters(self) -> list[Character]:
        return load(self.store, self.owner, self.entry).characters

    def __len__(self) -> int:
        return len(self._characters)

    def __getitem__(self, index: Any) -> Any:
        return self._characters[index]


def with_forces(store: Store, owner: Owner, game: Game, known: list[Pick]) -> list[Pick]:
    """Put a member's forces before what else they can name.

    A force hides whatever has its name, but for their own character: the force is then `Name (force)`.
    """
    if not (saved := entries(store, owner, game)):
        return known
    own, by_name = {fold(pick.name) for pick in known if pick.is_own}, {}
    for entry in saved:
        name = f"{entry.name} (force)" if fold(entry.name) in own else entry.name
        by_name[fold(name)] = Pick(name, _Unread(store, owner, entry), is_force=True, is_own=True)
    return [*by_name.values(), *(pick for pick in known if fold(pick.name) not in by_name)]


def remove(store: Store, owner: Owner, game: Game, name: str) -> None:
    store.forces.remove(owner, game.key, name)
