"""A random, legal, named force for a budget, made from the game's archetypes."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.limits import MODELS
from umpire.roster import costs, made_up
from umpire.roster.forces import Character, Force, size_of

_FIRST_WORDS = (
    "Ash", "Black", "Bronze", "Crimson", "Dawn", "Ember", "Frost", "Golden", "Grey", "Hollow",
    "Iron", "Jade", "Midnight", "Pale", "River", "Silent", "Stone", "Storm", "Thorn", "Winter",
)  # fmt: skip
_SECOND_WORDS = (
    "Adders", "Banners", "Blades", "Boars", "Company", "Cranes", "Falcons", "Foxes", "Guard", "Hounds",
    "Lanterns", "Lions", "Oaths", "Ravens", "Serpents", "Shields", "Stags", "Tigers", "Vipers", "Watch",
)  # fmt: skip
# These tell apart two sides' figures of one archetype. Map labels use their initials.
_EPITHETS = (
    "Angry", "Bold", "Canny", "Dour", "Eager", "Fierce", "Grim", "Hardy", "Jolly", "Keen",
    "Lean", "Mad", "Nimble", "Old", "Proud", "Quiet", "Rash", "Sly", "Tall", "Wild",
)  # fmt: skip
_NEAR_ENOUGH = 0.98
_MOST_IMPROVEMENTS = 40
_LEADERS_SHARE = 0.4
_SMALL_CHANGE = 1.3


def force(game: Game, points: int, random: Random, most: int = MODELS) -> Force:
    """Return at most `most` models that cost nearly `points`, and no more. Refuse a budget that buys none."""
    least = costs.total(game, [cheapest(game)])
    if points < least:
        raise Refusal(f"That is too few points for a force. The cheapest {game.title} model costs {least:,}.")
    if most < 1:
        raise Refusal(f"There is no room for another model. A battle takes {MODELS}.")
    ranks = _Ranks(game, points, random)
    ranks.recruit(most)
    ranks.spend_the_rest()
    ranks.add_a_last_one(most)
    epithets = random.sample(_EPITHETS, len(ranks.characters))
    named = [
        replace(it, name=f"{word} {it.name}") for word, it in zip(epithets, ranks.characters, strict=True)
    ]
    return Force(named, [], f"{random.choice(_FIRST_WORDS)} {random.choice(_SECOND_WORDS)}")


def cheapest(game: Game) -> Character:
    return min(_kinds(game), key=lambda kind: costs.total(game, [kind]))


def _kinds(game: Game) -> list[Character]:
    """List the archetypes or, for a game that declares none, the ready-made characters."""
    starts = made_up.starts(game)
    return [it for it in starts if it.name in game.figures.archetypes] or list(starts)


class _Ranks:
    """A force as it is chosen. Its leader comes first."""

    def __init__(self, game: Game, points: int, random: Random) -> None:
        self.game, self.points, self.random = game, points, random
        self.characters: list[Character] = []

    def cost(self, *characters: Character) -> int:
        return costs.total(self.game, characters)

    @property
    def left(self) -> int:
        return self.points - self.cost(*self.characters)

    def recruit(self, most: int) -> None:
        """Take a leader and a few kinds of follower, and then as many more followers as there is room for."""
        random, kinds = self.random, sorted(_kinds(self.game), key=self.cost)
        leaders = [it for it in kinds if self.cost(it) <= _LEADERS_SHARE * self.points] or kinds[:1]
        self._add(random.choice(leaders[-2:]))
        # With little room for the budget, cheap followers would leave most of it unspent.
        others = [it for it in kinds if it.name != self.characters[0].name]
        others = [it for it in others if self.cost(it) >= 0.7 * self.points / most] or others[-2:]
        wanted = min(most, 1 + random.randint(2, 3))
        for kind in random.sample(others, len(others)):
            if len(self.characters) < wanted:
                self._add(kind)
        followers = list(range(1, len(self.characters))) or [0]
        for _ in range(most - len(self.characters)):
            while followers and not self._add_one_more(at := random.choice(followers)):
                followers.remove(at)

    def _add(self, kind: Character) -> None:
        """Add a figure, with a change or two so that no two forces are alike, if it can be afforded."""
        varied, place = kind, len(self.characters)
        # Only the first followers may have dear kit, or whole forces would carry muskets.
        dearest = self.points if place == 1 else _SMALL_CHANGE * self.cost(kind)
        for _ in range(self.random.randint(0, 2)):
            varied = next((it for it in self._variants(varied) if self.cost(it) <= dearest), varied)
        if not self._put(place, varied):
            self._put(place, kind)

    def _add_one_more(self, at: int) -> bool:
        return self._put(at, replace(self.characters[at], copies=self.characters[at].copies + 1))

    def spend_the_rest(self) -> None:
        """Improve figures a step at a time, until nothing more can be afforded."""
        places = list(range(len(self.characters)))
        for _ in range(_MOST_IMPROVEMENTS):
            if not places or self.left <= (1 - _NEAR_ENOUGH) * self.points:
                return
            at = self.random.choice(places)
            now = self.characters[at]
            if not any(self.cost(it) > self.cost(now) and self._put(at, it) for it in self._variants(now)):
                places.remove(at)

    def add_a_last_one(self, most: int) -> None:
        """Add the dearest figure of another kind that what is left will buy, if there is room."""
        taken = {it.name for it in self.characters}
        others = sorted((it for it in _kinds(self.game) if it.name not in taken), key=self.cost, reverse=True)
        if size_of(self.characters) < most:
            any(self._put(len(self.characters), kind) for kind in others)

    def _variants(self, figure: Character) -> Iterator[Character]:
        """Yield, in a random order, each gain that leaves the figure what its name says that it is."""
        game = self.game
        changes = made_up.changes(game, figure.details)
        held = {it.name for it in changes if it.is_kit and it.by < 0}
        for change in self.random.sample(changes, len(changes)):
            if (
                change.by > 0
                and made_up.name_after(game, figure, change) == figure.name
                and _counts_in_play(game, figure, change)
                and (not change.is_kit or all(_holds(game, change.details, name) for name in held))
            ):
                yield replace(figure, details=change.details)

    def _put(self, at: int, figure: Character) -> bool:
        """Put a figure in this place, unless the force would then be too dear or call for a remark."""
        characters = [*self.characters[:at], figure, *self.characters[at + 1 :]]
        if self.cost(*characters) > self.points:
            return False
        if self.game.force_remarks(
            [self.game.sheet(it.details).profile for it in characters for _ in range(it.copies)]
        ):
            return False
        self.characters = characters
        return True


def _counts_in_play(game: Game, figure: Character, change: made_up.Change) -> bool:
    """Rule out what calls for a remark, and kit that is not known to make the figure stronger."""
    old, new = game.sheet(figure.details), game.sheet(change.details)
    before, after = old.profile, new.profile
    if change.is_kit and game.cost_factors(before) == game.cost_factors(after):
        return False
    return game.left_to_players(before) == game.left_to_players(after) and {*new.remarks} <= {*old.remarks}


def _holds(game: Game, details: str, kit: str) -> bool:
    profile = game.sheet(details).profile
    part = {**game.figures.kit, **game.figures.own_kit(profile)}.get(kit)
    return part is not None and game.write(part.step(profile, -1)) != details
