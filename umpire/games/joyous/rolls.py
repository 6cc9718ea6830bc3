"""The two rolls that are this game's own: the re-rolled contest, and Star Power."""

from collections.abc import Iterable, Mapping
from math import comb

from umpire.dice.requests import Count, FaceSource, Request, roll_in_order
from umpire.engine.report import pool

SUCCESS = 3
"""The highest face on which a d6 succeeds."""
NO_SAVE = 3
"""The last row of the results table. A wider margin does no more."""
_THROWS = 60
"""The most throws that the odds count. A die outlasts them less often than a float can show."""


def successes(faces: Iterable[int]) -> int:
    return sum(face <= SUCCESS for face in faces)


def scoring(faces: Iterable[int]) -> str:
    """Write out dice, with those that fail in brackets."""
    return pool(faces, lambda face: face <= SUCCESS)


class Contest(Request[int], frozen=True):
    """Two pools that re-roll their successes until one has none. The result is the first's margin."""

    first: int
    second: int
    names: tuple[str, str]

    def throw(self, source: FaceSource) -> int:
        first, second, (one, other) = self.first, self.second, self.names
        while first and second:
            faces = roll_in_order(source, 6, (first, one), (second, other))
            first, second = successes(faces[:first]), successes(faces[first:])
            one, other = (f"{name}’s re-roll" for name in self.names)
        return max(-NO_SAVE, min(NO_SAVE, first - second))

    def chances(self) -> Mapping[int, float]:
        # Each die lasts through n throws with chance 2⁻ⁿ, whatever the others do.
        # The narrowest margins come first, so that odds list the lesser wound first.
        margins = dict.fromkeys(sorted(range(-NO_SAVE, NO_SAVE + 1), key=abs), 0.0)
        for throw in range(1, _THROWS + 1):
            lasts = 0.5**throw
            gone, gone_before = 1 - lasts, 1 - 2 * lasts
            first_ends = gone**self.first - gone_before**self.first
            second_ends = gone**self.second - gone_before**self.second
            margins[0] += first_ends * second_ends
            for sign, dice, foe_ends in ((1, self.first, second_ends), (-1, self.second, first_ends)):
                for left in range(1, dice + 1):
                    chance = comb(dice, left) * lasts**left * gone ** (dice - left)
                    margins[sign * min(left, NO_SAVE)] += foe_ends * chance
        return margins

    def retell(self, faces: list[int]) -> tuple[str, int]:
        """Return a line for each throw, and how many successes the winner was left with."""
        first, second, lines = self.first, self.second, ["1 to 3 succeeds, and successes roll again"]
        while faces:
            mine, theirs, faces = faces[:first], faces[first : first + second], faces[first + second :]
            first, second = successes(mine), successes(theirs)
            lines.append(f"{scoring(mine)} against {scoring(theirs)}: {first} to {second}")
        return "\n".join(lines), first + second


class StarPower(Request[tuple[int, int]], frozen=True):
    """A roll whose result is the steps by which a wound is lowered, up to `most`, and the dice lost."""

    dice: int
    most: int

    def throw(self, source: FaceSource) -> tuple[int, int]:
        faces = source.take(self.dice, 6)
        return min(successes(faces), self.most), faces.count(6)

    def chances(self) -> Mapping[tuple[int, int], float]:
        found: dict[tuple[int, int], float] = {}
        for sixes, chance in Count(self.dice, 6, 6, 6).chances().items():
            # Those that are not sixes are as good as d5s. The lesser wounds come first here too.
            others = Count(self.dice - sixes, 5, 1, SUCCESS).chances()
            for steps, share in sorted(others.items(), reverse=True):
                answer = min(steps, self.most), sixes
                found[answer] = found.get(answer, 0.0) + chance * share
        return found
