"""A force, or one character, while it is being built. Every change keeps it legal and within its budget."""

from itertools import count
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import MODELS, NAME_LENGTH
from umpire.roster import costs, forces, made_up, surprise
from umpire.roster.forces import Character, Force, size_of
from umpire.roster.made_up import Change
from umpire.text.words import fold


class Build(Struct, omit_defaults=True, forbid_unknown_fields=True):
    game_key: str
    points: int | None = None
    """The budget, if there is one."""
    single: bool = False
    """Whether it is one character for the roster, and no force."""
    name: str = ""
    """What it will be saved as. Empty until that is chosen."""
    figures: list[Character] = []
    saved_name: str = ""
    saved: list[Character] = []
    """What was stored under `saved_name` when it was opened or last saved."""
    surprises: int = 0
    """How many of the last figures came from a surprise, and have been left as they came."""
    surprise_name: str = ""

    @property
    def game(self) -> Game:
        return GAMES[self.game_key]

    @property
    def is_saved(self) -> bool:
        return bool(self.saved) and (self.name, self.figures) == (self.saved_name, self.saved)

    @property
    def models(self) -> int:
        return size_of(self.figures)

    @property
    def left(self) -> int | None:
        return None if self.points is None else self.points - costs.total(self.game, self.figures)

    def each(self, details: str) -> int:
        """Return the cost of one model."""
        return costs.of_sheet(self.game, self.game.sheet(details))

    def addable(self, offered: list[Character]) -> list[Character]:
        """Keep those that there are room and points for, and that a player may have."""
        left = self.left
        if self.models >= MODELS:
            return []
        return [
            it
            for it in offered
            if _is_legal(self.game, it) and (left is None or self.each(it.details) <= left)
        ]

    def extra(self, row: int, change: Change) -> int:
        """Return what a change adds to the total, for all of the figure's copies."""
        figure = self.figures[row]
        return (self.each(change.details) - self.each(figure.details)) * figure.copies

    def changes(self, row: int) -> list[Change]:
        left, legal = self.left, made_up.changes(self.game, self.figures[row].details)
        return [it for it in legal if left is None or self.extra(row, it) <= max(left, 0)]

    def most_copies(self, row: int) -> int:
        figure, left = self.figures[row], self.left
        more, each = MODELS - self.models, self.each(figure.details)
        return figure.copies + max(0, more if left is None or not each else min(more, left // each))

    def add(self, figure: Character) -> None:
        if not self.addable([figure]):
            raise Refusal(f"{figure.name} no longer fits in this force. Choose another.")
        self.figures.append(Character(self._free_name(figure.name), figure.details))
        self.surprises = 0

    def change(self, row: int, change: Change) -> None:
        figure = self.figures[row]
        name = made_up.name_after(self.game, figure, change)
        # A name that the player typed or saved stays, even if it is an archetype's.
        keep = name == figure.name or (self.single and self.name)
        self._put(
            row, Character(figure.name if keep else self._free_name(name), change.details, figure.copies)
        )

    def set_copies(self, row: int, copies: int) -> None:
        if not 1 <= copies <= self.most_copies(row):
            raise Refusal("That many no longer fit in this force. Choose fewer.")
        self._put(row, replace(self.figures[row], copies=copies))

    def rename(self, row: int, typed: str) -> None:
        figure = self.figures[row]
        named, _ = forces.read_details(self.game, typed, figure.details)
        if named.copies > 1:
            raise Refusal(f"“{typed}” reads as a name and a number of copies. Type the name alone.")
        if any(fold(it.name) == fold(named.name) for it in self.figures if it is not figure):
            raise Refusal(f"This force has a {named.name} already. Choose another name.")
        self._put(row, replace(figure, name=named.name))
        if self.single:
            self.name = named.name

    def remove(self, row: int) -> None:
        del self.figures[row]
        self.surprises = 0

    def surprise(self, budget: int, random: Random) -> None:
        """Spend what is left on random figures, in place of those of the last surprise."""
        kept = self.figures[: len(self.figures) - self.surprises]
        room, left = MODELS - size_of(kept), budget - costs.total(self.game, kept)
        if room < 1:
            raise Refusal(f"A force holds at most {MODELS} models, and this one is full. Remove some first.")
        if kept and left < costs.total(self.game, [surprise.cheapest(self.game)]):
            raise Refusal("Too few points are left for another model. Remove a figure, or raise the budget.")
        force: Force = surprise.force(self.game, left, random, room)
        self.figures, self.surprises = kept, len(force.characters)
        for figure in force.characters:
            self.figures.append(replace(figure, name=self._free_name(figure.name)))
        if self.name == self.surprise_name and not self.saved:
            self.name = self.surprise_name = force.title

    def _put(self, row: int, figure: Character) -> None:
        self.figures[row], self.surprises = figure, 0

    def _free_name(self, name: str) -> str:
        taken = {fold(it.name) for it in self.figures}
        numbered = (f"{name[: NAME_LENGTH - 4].rstrip()} {number}" for number in count(2))
        return name if fold(name) not in taken else next(it for it in numbered if fold(it) not in taken)


def _is_legal(game: Game, character: Character) -> bool:
    try:
        return not game.past_limits(game.sheet(character.details).profile)
    except Refusal:
        return False
