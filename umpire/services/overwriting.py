"""Telling whether what a member agreed to replace has changed since they were asked."""

from collections.abc import Iterable
from hashlib import blake2b

from msgspec import json

from umpire.engine.game import Game
from umpire.services import forces
from umpire.store import Store
from umpire.store.roster import Owner
from umpire.text.words import fold


def _digest(held: object) -> str:
    return blake2b(json.encode(held), digest_size=8).hexdigest()


def snapshot(store: Store, owner: Owner, game: Game) -> list[str]:
    """Return a digest of each of the member's characters and forces in a game."""
    saved = [forces.load(store, owner, it) for it in forces.entries(store, owner, game)]
    return [_digest(it) for it in (*store.roster.own(owner, game.key), *saved)]


def changed_since(
    store: Store, owner: Owner, game: Game, seen: list[str], characters: Iterable[str], force: str
) -> list[str]:
    """Name those of these characters, and this force, that were made or changed after the snapshot."""
    known, names = set(seen), set(map(fold, characters))
    own = (it for it in store.roster.own(owner, game.key) if fold(it.name) in names)
    changed = [it.name for it in own if _digest(it) not in known]
    held = forces.get(store, owner, game, force) if force else None
    return changed + ([f"the force {held.title}"] if held and _digest(held) not in known else [])
