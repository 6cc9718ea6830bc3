"""HAVOC in icepool, written from the rules and sharing nothing with the bot's own code."""

from functools import cache

import icepool
from icepool import Die, d6

from umpire.odds.rulings import Question
from umpire.roster.forces import Character

SPEARMAN = Character("Spearman", "MOV 5, MAD 2, RDF 2, DMG 2, ARM 1")
CHAMPION = Character("Champion", "MOV 5, MAD 4, RDF 2, DMG 3, ARM 2, Wounds")
TITAN = Character("Titan", "MOV 9, MAD 12, RDF 12, DMG 12, ARM 12, Wounds")
QUESTIONS = [
    ("Spearmen", Question("havoc", SPEARMAN, SPEARMAN)),
    ("Champions", Question("havoc", CHAMPION, CHAMPION)),
    ("12 dice", Question("havoc", TITAN, TITAN, modifiers="wounds 3, target wounds 3")),
]
OUT = -1
"""A model's state is this, or its Wounds."""


def profiles(question):
    return [question.game.sheet(who.details).profile for who in (question.attacker, question.target)]


def stated(question):
    found = {}
    for item in filter(None, (question.modifiers or "").split(", ")):
        name, _, number = item.rpartition(" ")
        found |= {name: int(number)} if number.isdecimal() else {item: 1}
    return found


def score(dice):
    """Past its second 6 a die has nothing more to give to the best two."""
    exploding = d6.map(lambda a: d6.map(lambda b: (6, b)) if a == 6 else (a, 0))
    best = Die([(0, 0)])
    for _ in range(dice):
        best = icepool.map(lambda kept, new: tuple(sorted(kept + new)[-2:]), best, exploding, star=False)
    return best.map(sum, star=False)


def less(statistic, wounds):
    return max(1, statistic - wounds) if statistic else 0


def harm(theirs, wounds, augment=0, lethal=True):
    if not theirs.has_wounds:
        return OUT
    # Two 6s and any third die already make 13.
    return (
        ((wounds + 1 + augment) @ d6.explode(depth=2) >= 13).if_else(OUT, wounds + 1)
        if lethal
        else wounds + 1
    )


def lands(mine, theirs, attack, defence, scored):
    return ((scored(attack) > scored(defence)) & (scored(mine.dmg) > scored(theirs.arm))).simplify()


def blow(mine, theirs, attack, defence, wounds, scored, augment=0, lethal=True):
    harmed = harm(theirs, wounds, augment, lethal)
    return lands(mine, theirs, attack, defence, scored).if_else(harmed, wounds).simplify()


def split(profile, wounds, banner=0, attack=None):
    dice = less(profile.mad + (banner or profile.standard_bearer), wounds)
    attack = attack or dice - dice // 2
    return attack, dice - attack


def attack(question):
    """The attacker's state and the target's, afterwards."""
    (mine, theirs), said, scored = profiles(question), stated(question), cache(score)
    my_wounds, their_wounds = said.get("wounds", 0), said.get("target wounds", 0)
    token, extras = said.get("token", 0), (scored, said.get("augment", 0), "non-lethal" not in said)
    if question.weapon == "ranged":
        rat = mine.rat if "bought" in said else less(mine.rat, my_wounds)
        rdf = less(theirs.rdf, their_wounds) + said.get("target cover", 0)
        return blow(mine, theirs, rat + token, rdf, their_wounds, *extras).map(lambda end: (my_wounds, end))
    my_attack, my_defence = split(mine, my_wounds, said.get("banner"), said.get("attack"))
    their_attack, their_defence = split(
        theirs, their_wounds, said.get("target banner"), said.get("target attack")
    )
    dealt = blow(mine, theirs, my_attack + token, their_defence, their_wounds, *extras)
    taken = blow(theirs, mine, their_attack, my_defence, my_wounds, scored)
    return icepool.map(lambda them, me: (my_wounds if them == OUT else me, them), dealt, taken)


def duel(question):
    """The chance that the attacker wins, by memoised recursion."""
    (mine, theirs), said, scored = profiles(question), stated(question), cache(score)
    landed, harmed = cache(lands), cache(harm)

    @cache
    def struck(striker, foe, attack, defence, wounds):
        return landed(striker, foe, attack, defence, scored).if_else(harmed(foe, wounds), wounds).simplify()

    @cache
    def fight(me, them):
        if OUT in (me, them):
            return float(them == OUT)
        (my_attack, my_defence), (their_attack, their_defence) = split(mine, me), split(theirs, them)

        def after(i_lead, my_end, their_end):
            if their_end == OUT and (i_lead or my_end != OUT):
                return me, OUT
            if my_end == OUT:
                return OUT, them
            return icepool.Reroll if (my_end, their_end) == (me, them) else (my_end, their_end)

        ends = icepool.map(
            after,
            icepool.coin(1, 2),
            struck(theirs, mine, their_attack, my_defence, me),
            struck(mine, theirs, my_attack, their_defence, them),
        )
        return sum(float(ends.probability(end)) * fight(*end) for end in ends)

    return fight(said.get("wounds", 0), said.get("target wounds", 0))
