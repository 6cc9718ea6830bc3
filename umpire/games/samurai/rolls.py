"""The game's own dice: red against white, and injuries with the harm that they do."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from umpire.dice.odds import merged
from umpire.dice.requests import FaceSource, Request, roll_in_order
from umpire.games.samurai.profile import WOUNDS, Profile
from umpire.games.samurai.state import State

_D6 = range(1, 7)


def hits(attack: int, defence: int) -> int:
    """Count the hits: one for beating the defence, and two for doubling it."""
    return 0 if attack <= defence else 2 if attack >= 2 * defence else 1


def injury(score: int) -> str:
    if score <= 1:
        return "stunned"
    return "wounded" if score <= 4 else "killed"


class Blow(Request[int], frozen=True):
    """The hits of a red die against a white, each with its bonus."""

    attack: int
    defence: int
    red: str
    white: str
    """Whose dice they are, as a table is asked for them."""

    def score(self, red: int, white: int) -> int:
        return hits(red + self.attack, white + self.defence)

    def throw(self, source: FaceSource) -> int:
        return self.score(*roll_in_order(source, 6, (1, self.red), (1, self.white)))

    def chances(self) -> Mapping[int, float]:
        ways = Counter(self.score(red, white) for red in _D6 for white in _D6)
        return {scored: n / 36 for scored, n in ways.items()}


class Exchange(Request[tuple[int, int]], frozen=True):
    """Two blows at once. Each figure throws its red and white together."""

    given: Blow
    returned: Blow

    def throw(self, source: FaceSource) -> tuple[int, int]:
        dice = self.given.red, self.returned.white, self.returned.red, self.given.white
        my_red, my_white, their_red, their_white = roll_in_order(source, 6, *((1, die) for die in dice))
        return self.given.score(my_red, their_white), self.returned.score(their_red, my_white)

    def chances(self) -> Mapping[tuple[int, int], float]:
        pairs = product(self.given.chances().items(), self.returned.chances().items())
        return {(given, returned): p * q for (given, p), (returned, q) in pairs}


class Harm(NamedTuple):
    stuns: int = 0
    wounds: int = 0
    killed: bool = False


def wound_limit(profile: Profile, state: State) -> int:
    """Return the wounds that put a figure out, or the points that break a door."""
    return state.points if profile.door else profile.wounds or WOUNDS[profile.kind]


def hurt(profile: Profile, state: State, harm: Harm) -> State:
    if harm.killed:
        return replace(state, out=True, killed=True, stuns=0)
    if state.wounds + harm.wounds >= (most := wound_limit(profile, state)):
        return replace(state, out=True, wounds=most, stuns=0)
    return replace(state, wounds=state.wounds + harm.wounds, stuns=state.stuns + harm.stuns)


class Injuries(Request[Harm], frozen=True):
    """The harm from a d6 for each hit. One kill outweighs the other dice."""

    dice: int
    bonus: int

    def throw(self, source: FaceSource) -> Harm:
        return _harm([injury(face + self.bonus) for face in source.take(self.dice, 6)])

    def chances(self) -> Mapping[Harm, float]:
        die = [injury(face + self.bonus) for face in _D6]
        ways = Counter(product(die, repeat=self.dice))
        return merged({rolled: n / 6**self.dice for rolled, n in ways.items()}, _harm)


def _harm(injuries: Sequence[str]) -> Harm:
    if "killed" in injuries:
        return Harm(killed=True)
    return Harm(injuries.count("stunned"), injuries.count("wounded"))
