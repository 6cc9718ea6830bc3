"""The characters and forces that a player can name."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from umpire import lookup
from umpire.errors import Refusal
from umpire.games.game import Game
from umpire.roster import forces
from umpire.roster.forces import Character
from umpire.words import fold, tidy


@dataclass(frozen=True)
class Pick:
    name: str
    characters: tuple[Character, ...]
    is_force: bool = False


def _name(pick: Pick) -> str:
    return pick.name


def picks(game: Game, own: Iterable[Character], borrowed: Iterable[Character] = ()) -> list[Pick]:
    """One for each name. A player's own character hides a ready-made one, which hides another member's."""
    shipped = forces.ready_made(game)
    everything = [
        *(Pick(character.name, (character,)) for character in own),
        *(Pick(force.title, tuple(force.characters), is_force=True) for force in shipped),
        *(Pick(c.name, (replace(c, copies=1),)) for force in shipped for c in force.characters),
        *(Pick(character.name, (character,)) for character in borrowed),
    ]
    by_name: dict[str, Pick] = {}
    for pick in everything:
        by_name.setdefault(fold(pick.name), pick)
    return list(by_name.values())


def recruit(game: Game, typed: str, known: list[Pick], bare_allowed: bool) -> list[Character]:
    """`Axel, Ashigaru x6, Hill Wolves`, or one bare profile."""
    if not lookup.exactly(typed, known, _name) and game.split(typed):
        if not bare_allowed:
            raise Refusal(
                "Only names can join here. Register the profile with /character add, and then use its name."
            )
        return [forces.read_line(game, typed)[0]]
    recruits = []
    for item in [typed] if lookup.exactly(typed, known, _name) else names_in(typed):
        name, copies = (item, 1) if lookup.exactly(item, known, _name) else forces.split_copies(item)
        pick = lookup.find(name, known, f"{game.title} character or force", _name)
        recruits += [replace(character, copies=character.copies * copies) for character in pick.characters]
    if not recruits:
        raise Refusal("That comes to nobody. Name at least one character who can fight.")
    return recruits


def names_in(typed: str) -> list[str]:
    return list(filter(None, map(tidy, typed.split("," if "," in typed else ";"))))


def one(game: Game, typed: str, known: list[Pick], role: str) -> Character:
    """A character by name, a profile line, or details alone, which take the name `role`."""
    singles = [pick for pick in known if not pick.is_force]
    if exact := lookup.exactly(typed, singles, _name):
        return exact[0].characters[0]
    try:
        return forces.read_either(game, typed, role)[0]
    except Refusal:
        if re.search(r"[,:]|\d.*\d.*\d", typed):
            raise
    return lookup.find(typed, singles, f"{game.title} character", _name).characters[0]
