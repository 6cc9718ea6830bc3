"""Changing a member's roster."""

from collections.abc import Mapping, Sequence

from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.roster import forces
from umpire.roster.forces import Character
from umpire.store import Store
from umpire.store.roster import Owner, RosterEntry


def add(store: Store, owner: Owner, game: Game, new: Sequence[Character], replace: bool = False) -> None:
    store.roster.add(owner, game.key, new, replace)


def remove(store: Store, owner: Owner, entry: RosterEntry) -> None:
    store.roster.remove(owner, entry)


def change(store: Store, owner: Owner, entry: RosterEntry, new: Character) -> None:
    store.roster.edit(owner, entry, new)


def guesses(game: Game, character: Character) -> Mapping[str, Mapping[str, object]]:
    """Return `Game.guesses` for a character, or none if its line no longer reads."""
    try:
        return game.guesses(game.sheet(character.details).profile)
    except Refusal:
        return {}


def correct_guess(store: Store, owner: Owner, game: Game, name: str, item: str, kind: str) -> Character:
    """Rewrite a character so that an item which the reader guessed at is of another kind."""
    held = next((it for it in store.roster.own(owner, game.key) if it.name == name), None)
    if not held or not (meant := guesses(game, held).get(item, {}).get(kind)):
        raise Refusal(f"{name} has changed since that was offered. Use /character show to see it now.")
    character, _ = forces.read_details(game, name, game.write(meant))
    store.roster.edit(owner, RosterEntry(game.key, held), character)
    return character
