"""A Cut Above the Rest in icepool, written from the rules and sharing no code with the game."""

from functools import cache

import icepool
from icepool import Die, Reroll, d6

from umpire.odds.rulings import Question
from umpire.roster.forces import Character

LIMITS = {"peasant": 2, "ashigaru": 2, "samurai": 3, "ninja": 3, "hero": 4}
KILLED, OUT = (99, 0), (98, 0)


def ask(attacker, target, weapon=None, modifiers=None):
    return Question("samurai", Character("A", attacker), Character("B", target), weapon, modifiers)


QUESTIONS: list[tuple[str, Question]] = [
    ("a bowshot", ask("ashigaru, bow", "samurai", "bow")),
    ("samurai on samurai", ask("samurai", "samurai")),
    ("hero on hero", ask("hero, mounted, polearm", "hero, two weapons", None, "still, target outnumber 2")),
]


def figures(question):
    """Each figure as a set of words, and by how many it outnumbers the other."""
    words = [set(who.details.split(", ")) for who in (question.attacker, question.target)]
    extra = [0, 0]
    for item in filter(None, (question.modifiers or "").split(", ")):
        whose = item.startswith("target ")
        name, _, number = item.removeprefix("target ").partition(" ")
        words[whose].add(name)
        extra[whose] += int(number or 0)
    return words, extra


def limit(figure):
    return next(LIMITS[word] for word in figure if word in LIMITS)


def bonus(figure, *words):
    return len(figure & set(words))


def blow(striker, victim, attack, defence, melee):
    """The victim's wounds and stuns."""
    plus = ("hero" in striker) - ("hero" in victim) + ("ninja" in striker and "hero" not in victim)
    plus += melee * bonus(striker, "hammer", "two weapons")

    def injuries(*scores):
        wounds = sum(2 <= score <= 4 for score in scores)
        if max(scores) >= 5:
            return KILLED
        return OUT if wounds >= limit(victim) else (wounds, len(scores) - wounds)

    hits = icepool.map(lambda red, white: (red > white) + (red >= 2 * white), d6 + attack, d6 + defence)
    return hits.map(lambda n: icepool.map(injuries, *[d6 + plus] * n) if n else (0, 0))


def melee_blow(striker, victim, striker_extra=0, victim_extra=0):
    attack = bonus(striker, "hero", "two weapons", "polearm", "still") + striker_extra
    attack += 2 if "mounted" in striker - victim else 0
    defence = bonus(victim, "hero", "two weapons", "higher", "cover") + victim_extra
    defence += "mounted" in victim - striker
    return blow(striker, victim, attack, defence, melee=True)


def attack(question):
    """The attacker's wounds and stuns, then the target's."""
    (mine, theirs), (my_extra, their_extra) = figures(question)
    taken = Die([(0, 0)])
    if question.weapon:
        defence = bonus(theirs, "hero", "higher") + (2 if "cover" in theirs else 0)
        dealt = blow(mine, theirs, ("hero" in mine) + 2 - ("moving" in theirs), defence, melee=False)
    elif "leap" in mine:
        free = melee_blow(mine, theirs, my_extra, their_extra)
        dealt = d6.map(lambda face: free if face <= 2 else (0, 0))
    else:
        dealt = melee_blow(mine, theirs, my_extra, their_extra)
        taken = melee_blow(theirs, mine, their_extra, my_extra)
    return icepool.map(lambda first, second: (*first, *second), taken, dealt, star=False)


def duel(question):
    """Whether the attacker is left standing, and whether the target is."""
    mine, theirs = (set(who.details.split(", ")) for who in (question.attacker, question.target))
    taken, dealt = melee_blow(theirs, mine).marginals[0], melee_blow(mine, theirs).marginals[0]

    @cache
    def fight(my_left, their_left):
        if my_left <= 0 or their_left <= 0:
            return Die([(my_left > 0, their_left > 0)])
        return icepool.map(
            lambda a, b: fight(my_left - a, their_left - b) if a or b else Reroll, taken, dealt
        )

    return fight(limit(mine), limit(theirs))
