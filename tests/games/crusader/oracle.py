"""One Crusader attack in icepool, written from the rules and sharing no logic with the game."""

import icepool
from icepool import d10

from umpire.odds.rulings import Question
from umpire.roster.forces import Character

CLASS = {"Dregs": 0, "Levy": 1, "Trained": 2, "Regular": 3, "Seasoned": 4, "Veteran": 5, "Elite": 6}
SKILL = {"good": -1, "average": 0, "poor": 1}
ARMOUR = {"None": -1, "Light": 0, "Medium": 1, "Heavy": 2, "Extra Heavy": 3}


def question(attacker, target, weapon=None, modifiers=None):
    return Question("crusader", Character("Red", attacker), Character("Blue", target), weapon, modifiers)


QUESTIONS = [
    (
        "slingers shoot",
        question(
            "(4) Trained poor average 2 1 1 5 6 None skirmishers, sling",
            "(8) Trained average poor 3 2 0 6 4 Light",
            "sling",
        ),
    ),
    (
        "knights charge the fyrd",
        question(
            "(6) Veteran good average 4 2 0 8 8 Heavy cavalry, 3 wide",
            "(8) Trained average poor 3 2 0 6 4 Light",
            modifiers="charge",
        ),
    ),
    (
        "48 dice each",
        question(
            "(24) Regular average average 3 2 0 6 4 Light army list, 24 wide",
            "(24) Seasoned average average 3 2 0 6 4 Medium army list, 24 wide",
        ),
    ),
]


class _Side:
    def __init__(self, profile, lost, shaken, melee):
        self.profile, self.lost = profile, lost
        self.stands = profile.stands - lost // profile.wnd
        usual = next(width for width in range(4, 25) if -(-profile.stands // width) <= width)
        self.width = min(profile.wide or usual, self.stands)
        ranks = [min(self.width, self.stands - done) for done in range(0, self.stands, self.width)]
        formed = not profile.skirmishers
        self.shaken = shaken or (melee and formed and len(ranks) > self.width)
        counted = sum(rank > self.width / 2 for rank in ranks)
        self.bonus = min(2, counted - 1) if formed and self.width >= 3 else 0

    def throw(self, dice, skill, foe, change):
        needs = 7 + SKILL[skill] + ARMOUR[foe.profile.armour] + self.shaken + change
        return dice @ (d10 >= min(10, max(2, needs))).if_else(1, 0)

    def after(self, wounds, fails=False):
        """Its wounds in all, and its nerve."""
        total = self.profile.stands * self.profile.wnd
        if self.lost + wounds >= total:
            return total, "destroyed"
        if fails:
            return self.lost + wounds, "routed" if self.shaken else "shaken"
        return self.lost + wounds, "shaken" if self.shaken else "steady"

    def fails(self, by):
        return d10 + CLASS[self.profile.morale] - by - (self.profile.stands - self.stands) < 6


def attack(question, lost=(0, 0)):
    """A die of (attacker's wounds, its nerve, target's wounds, its nerve)."""
    stated, melee = (question.modifiers or "").split(", "), not question.weapon
    red = _Side(question.game.sheet(question.attacker.details).profile, lost[0], "shaken" in stated, melee)
    blue = _Side(
        question.game.sheet(question.target.details).profile, lost[1], "target shaken" in stated, melee
    )
    change = ("target cover" in stated) - ("charge" in stated) - ("flank" in stated)

    def shot(wounds):
        stands = (blue.lost + wounds) // blue.profile.wnd - blue.lost // blue.profile.wnd
        if not stands:
            return red.after(0) + blue.after(wounds)
        return blue.fails(stands).map(lambda fails: red.after(0) + blue.after(wounds, fails))

    def fight(dealt, taken):
        plain, gap = red.after(taken) + blue.after(dealt), dealt + red.bonus - taken - blue.bonus
        if not gap or "destroyed" in plain:
            return plain
        if gap > 0:
            return blue.fails(gap).map(lambda fails: red.after(taken) + blue.after(dealt, fails))
        return red.fails(-gap).map(lambda fails: red.after(taken, fails) + blue.after(dealt))

    if not melee:
        return red.throw(red.width * red.profile.matk, red.profile.bs, blue, change).map(shot)
    return icepool.map(
        fight,
        red.throw(min(red.width, blue.width + 1) * red.profile.hatk, red.profile.cs, blue, change),
        blue.throw(min(blue.width, red.width + 1) * blue.profile.hatk, blue.profile.cs, red, 0),
    )
