"""The characters and forces that a player can name."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from umpire.board.scenario import ScenarioSide
from umpire.engine.game import Game
from umpire.engine.parse_description import is_usual
from umpire.engine.state import Model
from umpire.errors import Refusal
from umpire.roster import forces
from umpire.roster.forces import Character
from umpire.text import lookup
from umpire.text.words import clip, fold, listing, tidy

NO_CAMPAIGN = "(no campaign)"
"""A suffix to a name that asks for the character and not the campaign fighter."""
SECRET = "secret statistics"
"""What stands for the profile of a model that only the game master may see."""
_name = attrgetter("name")


class Pick(NamedTuple):
    """A character or a ready-made force, by the name that a player types."""

    name: str
    characters: Sequence[Character]
    is_force: bool = False
    is_own: bool = False


def picks(game: Game, own: Iterable[Character], borrowed: Iterable[Character] = ()) -> list[Pick]:
    """List one pick a name. A member's own character hides a ready-made one, which hides another's."""
    shipped = forces.ready_made(game)
    everything = [
        *(Pick(character.name, (character,), is_own=True) for character in own),
        *(Pick(force.title, tuple(force.characters), is_force=True) for force in shipped),
        *(Pick(c.name, (replace(c, copies=1),)) for force in shipped for c in force.characters),
        *(Pick(character.name, (character,)) for character in borrowed),
    ]
    by_name: dict[str, Pick] = {}
    for pick in everything:
        by_name.setdefault(fold(pick.name), pick)
    return list(by_name.values())


class _NameIndex:
    """Names sorted for finding many at once. Scanning a full roster takes 160 µs for each."""

    def __init__(self, known: list[Pick]) -> None:
        self.known = known
        self.whole = {fold(pick.name): pick for pick in reversed(known)}

    @cached_property
    def _endings(self) -> list[tuple[str, int]]:
        """List each name from each of its words onwards, sorted, with its place in `known`."""
        names = (lookup.unaccented(pick.name).split() for pick in self.known)
        return sorted((" ".join(words[n:]), at) for at, words in enumerate(names) for n in range(len(words)))

    def find(self, typed: str, what: str) -> Pick:
        if pick := self.whole.get(fold(typed)):
            return pick
        wanted, endings = lookup.unaccented(typed), self._endings
        begun = endings[bisect_left(endings, (wanted,)) : bisect_left(endings, (wanted + "\U0010ffff",))]
        near = [self.known[at] for at in sorted({at for _, at in begun})]
        return lookup.find(typed, near or self.known, what, _name)


def recruit(game: Game, typed: str, known: list[Pick], bare_allowed: bool) -> list[Character]:
    """Read names such as `Axel, Ashigaru x6, Hill Wolves`, or one profile line if `bare_allowed`."""
    index = _NameIndex(known)
    is_one_name = fold(typed) in index.whole
    if not is_one_name and game.split(typed):
        if not bare_allowed:
            raise Refusal(
                "Only names can join here. Register the profile with /character add, and then use its name."
            )
        return [forces.read_line(game, typed)[0]]
    recruits = []
    for item in [typed] if is_one_name else names_in(typed):
        name, copies = (item, 1) if fold(item) in index.whole else forces.split_copies(item)
        pick = index.find(name, f"{game.title} character or force")
        recruits += [replace(character, copies=character.copies * copies) for character in pick.characters]
    if not recruits:
        raise Refusal("That comes to nobody. Name at least one character who can fight.")
    return recruits


def check_for_players(game: Game, recruits: Iterable[Character]) -> None:
    """Refuse a character whose profile only a game master or a scenario may bring."""
    for it in recruits:
        if past := game.past_limits(game.sheet(it.details).profile):
            raise Refusal(
                f"Only a game master can bring {it.name}, who has {listing(past, most=3)}. "
                "Change that, or bring someone else."
            )


def suggested_force(game: Game, scenario_side: ScenarioSide) -> list[Character]:
    return recruit(game, scenario_side.force, picks(game, ()), bare_allowed=True)


def names_in(typed: str) -> list[str]:
    return list(filter(None, map(tidy, typed.split("," if "," in typed else ";"))))


def as_character(model: Model) -> Character:
    """Return the character that a model is. Its conditions stay in the battle, as a secret profile does."""
    return Character(model.name, SECRET if model.secret else (model.own_sheet or model.sheet).text)


class Named(NamedTuple):
    character: Character
    is_profile: bool = False
    """Whether it was typed out, and not called by name."""
    remarks: str = ""
    """Remarks on how the profile was read."""


class Precedence(IntEnum):
    """The order of preference among characters and fighters who share a name."""

    OWN_FIGHTER = auto()
    OWN_CHARACTER = auto()
    SAME_CAMPAIGN = auto()
    READY_MADE = auto()
    OTHER_CAMPAIGN = auto()


class FighterSearch(Protocol):
    """A search of campaign fighters by a whole name, or by the start of one."""

    def find(self, game: Game, typed: str, rival: Precedence | None = None) -> Character | None: ...

    def begun(self, game: Game, typed: str) -> list[str]: ...


@dataclass
class NameResolver:
    """Everyone whom a member can name alone in one game: models, campaign fighters and characters."""

    game: Game
    known: list[Pick]
    fielded: Sequence[Model]
    fighters: FighterSearch

    @cached_property
    def models(self) -> list[Character]:
        return list(map(as_character, self.fielded))

    @cached_property
    def characters(self) -> list[Character]:
        """List those that no model of the battle hides by having the same name."""
        taken = {fold(model.name) for model in self.fielded}
        return [
            pick.characters[0] for pick in self.known if not pick.is_force and fold(pick.name) not in taken
        ]

    def whole(self, typed: str) -> Character | None:
        """Return whoever has this whole name: a model of the battle, or else the nearest namesake."""
        # A battle tells namesakes apart as `Ashigaru 2` or `Ronin (Red)`.
        namesake = re.compile(rf"{re.escape(fold(typed))}( \d+| \(.+\))*")
        models = [model for model in self.models if namesake.fullmatch(fold(model.name))]
        if model := lookup.match(typed, models, _name):
            return model
        picks = {fold(pick.name): pick for pick in self.known if not pick.is_force}
        if pick := picks.get(fold(typed)):
            rival = Precedence.OWN_CHARACTER if pick.is_own else Precedence.READY_MADE
            return self.fighters.find(self.game, typed, rival) or pick.characters[0]
        if pick := picks.get(fold(typed).removesuffix(NO_CAMPAIGN).strip()):
            return pick.characters[0]
        return self.fighters.find(self.game, typed)

    def one(self, typed: str, role: str) -> Named:
        """Read a whole name, then a profile, then the start of a name. The battle's models come first."""
        game = self.game
        if found := self.whole(typed):
            return Named(found)
        try:
            character, remarks = _read_profile(game, typed, role)
            # One plain word, such as `Guard`, is more likely a name or the start of one.
            if " " in typed or not is_usual(remarks):
                return Named(character, True, clip(" ".join(remarks), 350))
        except Refusal:
            if re.search(r"[,:]|\d.*\d.*\d", typed):
                raise
        if found := lookup.match(typed, self.models, _name):
            return Named(found)
        everyone = [*map(_name, self.models + self.characters), *self.fighters.begun(game, typed)]
        what = f"{game.title} character" + (" or model in this battle" if self.models else "")
        found = self.whole(lookup.find(typed, list({fold(name): name for name in everyone}.values()), what))
        assert found, "the name is one of theirs"
        return Named(found)


def _read_profile(game: Game, typed: str, role: str) -> tuple[Character, list[str]]:
    """Read a profile. One with no name takes its first word, as in `hero, bow`, or else its role."""
    character, remarks = forces.read_line_or_details(game, typed, role)
    # `Gate: door` also reads as details alone. A word before the colon that adds nothing is a name.
    kind = character.details.partition(",")[0]
    with suppress(Refusal):
        if (line := forces.read_line(game, typed)[0]).details == character.details and line.name != kind:
            return line, remarks
    return replace(character, name=kind.capitalize()) if kind.isalpha() else character, remarks
