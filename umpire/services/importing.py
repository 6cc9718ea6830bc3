"""Saving a list: its characters on the roster and, if it has a title, its force. All of it or none."""

from typing import NamedTuple

from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.roster.forces import Character, Force
from umpire.services import characters, forces
from umpire.store import Store
from umpire.store.roster import Owner
from umpire.text.words import fold, listing


class Clash(Refusal):
    """Saving would overwrite a character or a force of the member's."""


class NoRoomForForce(Refusal):
    """The characters could be registered, but not kept as a force."""


class Saved(NamedTuple):
    force: Force | None
    unchanged: list[Character]
    """Those in the force that differ from the roster's characters of their names, which were left alone."""


def _differs(game: Game, held: Character, new: Character) -> bool:
    """Compare the profiles, since an earlier release may have written the held one differently."""
    try:
        return (
            held.details != new.details
            and game.sheet(held.details).profile != game.sheet(new.details).profile
        )
    except Refusal:
        return True


def save(store: Store, owner: Owner, game: Game, new: list[Character], title: str, replace: bool) -> Saved:
    """Register the characters, and with a title save the force. Overwrite nothing unless `replace`."""
    held = {} if replace else {fold(it.name): it for it in store.roster.own(owner, game.key)}
    clashes = {it.name: it for it in new if _differs(game, held.get(fold(it.name), it), it)}
    if clashes and not title:
        raise Clash(f"You already have {listing(clashes)}, with other details.")
    with store.db.atomic():
        characters.add(store, owner, game, [it for it in new if it.name not in clashes], replace)
        try:
            force = forces.save(store, owner, game, forces.name_from(title), new, replace) if title else None
        except forces.NameTaken as taken:
            too = f" Replacing it also replaces your {listing(clashes)}." if clashes else ""
            raise Clash(f"{taken}{too}") from None
        except Refusal as refusal:
            raise NoRoomForForce(str(refusal)) from None
    return Saved(force, list(clashes.values()))


def correct_guess(
    store: Store, owner: Owner, game: Game, name: str, item: str, kind: str, title: str
) -> tuple[Character, str]:
    """Correct a guess on the roster, and in the force saved with it. Also say what became of the force."""
    before = {(it.name, it.details) for it in store.roster.own(owner, game.key) if it.name == name}
    with store.db.atomic():
        new = characters.correct_guess(store, owner, game, name, item, kind)
        if not (force := forces.get(store, owner, game, title) if title else None):
            return new, ""
        figures = [
            Character(name, new.details, it.copies) if (it.name, it.details) in before else it
            for it in force.characters
        ]
        if figures == force.characters:
            return new, f"The force {force.title} has its own details, and is not changed."
        forces.save(store, owner, game, force.title, figures, replace=True)
    return new, f"The force {force.title} is changed too."
