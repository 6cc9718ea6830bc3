"""Finding a character by part of its name."""

import random

from tests.support.karasudo import PLAIN
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.text import lookup


def test_joining_finds_whom_a_search_of_every_name_would():
    game, rng = GAMES["karasudo"], random.Random(1)
    words = ["Ren", "Rena", "René", "Oda", "Ōda", "Kai", "足軽"]
    names = {" ".join(rng.sample(words, rng.randint(1, 3))) for _ in range(25)}
    known = recruits.picks(game, [Character(name, PLAIN) for name in sorted(names)])

    def outcome(find):
        try:
            return find().name
        except Refusal as refusal:
            return type(refusal)

    for typed in {name[start:end] for name in names for start in (0, 4) for end in (2, 6, 40)}:
        if typed.strip():
            searched = outcome(lambda typed=typed: lookup.find(typed, known, "", lambda pick: pick.name))
            assert outcome(lambda typed=typed: recruits.recruit(game, typed, known, False)[0]) == searched
