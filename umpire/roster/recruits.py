"""The characters and forces that a player can name."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from umpire import lookup
from umpire.battle.state import Model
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


def as_character(model: Model) -> Character:
    return Character(model.name, model.sheet.text)


def singles(known: list[Pick], fielded: Sequence[Model] = ()) -> list[Character]:
    """Everyone who can be named alone. A battle's model hides a character of the same name."""
    taken = {fold(model.name) for model in fielded}
    others = (pick.characters[0] for pick in known if not pick.is_force and fold(pick.name) not in taken)
    return [*map(as_character, fielded), *others]


class Named(NamedTuple):
    character: Character
    is_profile: bool = False
    """It was typed out, and not called by name."""


def one(game: Game, typed: str, known: list[Pick], role: str, fielded: Sequence[Model] = ()) -> Named:
    """A whole name, then a profile, then the start of a name. Each time, the battle's models come first."""

    def name(character: Character) -> str:
        return character.name

    models, everyone = list(map(as_character, fielded)), singles(known, fielded)
    # A battle tells namesakes apart as `Ashigaru 2` or `Ronin (Red)`.
    namesake = re.compile(rf"{re.escape(fold(typed))}( \d+| \(.+\))*")
    whole = [model for model in models if namesake.fullmatch(fold(model.name))]
    if found := lookup.match(typed, whole or lookup.exactly(typed, everyone, name), name):
        return Named(found)
    try:
        return Named(_profile(game, typed, role), is_profile=True)
    except Refusal:
        if re.search(r"[,:]|\d.*\d.*\d", typed):
            raise
    what = f"{game.title} character or model in this battle" if models else f"{game.title} character"
    return Named(lookup.match(typed, models, name) or lookup.find(typed, everyone, what, name))


def _profile(game: Game, typed: str, role: str) -> Character:
    """With no name of its own, it is called after its first word, as in `hero, bow`, or else by its role."""
    character = forces.read_either(game, typed, role)[0]
    # `Gate: door` also reads as details alone. A word before the colon that adds nothing is a name.
    with suppress(Refusal):
        if (line := forces.read_line(game, typed)[0]).details == character.details:
            return line
    kind = character.details.partition(",")[0]
    return replace(character, name=kind.capitalize()) if kind.isalpha() else character
