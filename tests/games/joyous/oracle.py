"""Joyous Heroes in icepool, written from the rules and sharing nothing with the bot's own code."""

from functools import cache

import icepool
from icepool import Die, d6

from umpire.odds.rulings import Question
from umpire.roster.forces import Character

GUARD = Character("Guard", "Body 3, Armour 2, Sword (Impact 2)")
KAGESH = Character("Kagesh", "Body 5, Armour 2, Sword (Impact 3, steel), Shield, Star, Disarm")
BEAST = Character("Beast", "Body 5, Armour 2, Size 4, Horns (Impact 4, impaling), Headlong")
TITAN = Character("Titan", "Body 8, Armour 4, Pike (Impact 4, reach), Shield, Star, Headlong")
QUESTIONS = [
    ("Body 3", Question("joyous", GUARD, GUARD)),
    ("Body 5, a Star", Question("joyous", BEAST, KAGESH)),
    ("Body 8, two Stars", Question("joyous", TITAN, TITAN)),
]


def profiles(question):
    return [question.game.sheet(who.details).profile for who in (question.attacker, question.target)]


def _is(profile, quality):
    return bool(profile.weapon) and quality in profile.weapon.qualities


def _pool(me, foe, starts):
    headlong = starts and "Headlong" in me.traits
    reach = _is(me, "reach") and not _is(foe, "reach")
    return max(1, me.body + 2 * headlong + reach - (me.weapon is None))


@cache
def contest(mine, theirs):
    """The attacker's successes less the target's, when one has run out."""
    success = d6 <= 3

    def throw(a, b):
        return icepool.tupleize(a @ success, b @ success) if a and b else (a, b)

    return Die([(mine, theirs)]).map(throw, star=True, repeat="inf").map(lambda a, b: a - b, star=True)


@cache
def _wound(winner, loser, score, star_dice):
    """The loser's wound, from 0 to 2, and the Star dice that it has left."""
    guard = loser.off_hand is not None and loser.off_hand.name in ("Shield", "Buckler")
    save = loser.armour + guard - max(0, (winner.weapon.impact if winner.weapon else 1) - 3)
    one_die = d6.map(lambda face: icepool.Vector((int(face <= 3), int(face == 6))))
    stands = Die([(min(score, 2), 0)])
    if star_dice:
        stands = (star_dice @ one_die).map(lambda v: (max(0, min(score, 2) - v[0]), star_dice - v[1]))
    return d6.map(lambda face: (0, star_dice) if score < 3 and face <= save else stands)


def melee(mine, theirs, my_dice, their_dice, margins):
    """The attacker's wound and Star dice, and then the target's."""

    def after(margin):
        if margin > 0:
            score = margin + ("Headlong" in mine.traits) + _is(mine, "impaling")
            return _wound(mine, theirs, score, their_dice).map(lambda loser: (0, my_dice, *loser))
        if margin < 0:
            score = -margin + _is(theirs, "impaling")
            return _wound(theirs, mine, score, my_dice).map(lambda loser: (*loser, 0, their_dice))
        return 0, my_dice, 0, their_dice

    return margins.map(after)


def _margins(mine, theirs):
    return contest(_pool(mine, theirs, True), _pool(theirs, mine, False))


def _star_dice(profile):
    return profile.body if "Star" in profile.traits else 0


def attack(question):
    mine, theirs = profiles(question)
    return melee(mine, theirs, _star_dice(mine), _star_dice(theirs), _margins(mine, theirs))


def duel(question):
    """The chance that the attacker wins, by memoised recursion over the Star dice."""
    mine, theirs = profiles(question)

    @cache
    def fight(my_dice, their_dice):
        """The chance that the attacker wins if it starts the next melee, and if the target does."""
        first = melee(mine, theirs, my_dice, their_dice, _margins(mine, theirs))
        second = melee(theirs, mine, their_dice, my_dice, _margins(theirs, mine))
        second = second.map(lambda end: end[2:] + end[:2], star=False)
        wins, repeats = [0, 0], [0, 0]
        for turn, ends in enumerate((first, second)):
            for (my_wound, me, their_wound, them), ways in ends.items():
                chance = ways / ends.denominator()
                if my_wound or their_wound:
                    wins[turn] += chance * bool(their_wound)
                elif (me, them) == (my_dice, their_dice):
                    repeats[turn] += chance
                else:
                    wins[turn] += chance * fight(me, them)[1 - turn]
        return [(wins[n] + repeats[n] * wins[1 - n]) / (1 - repeats[0] * repeats[1]) for n in (0, 1)]

    return fight(_star_dice(mine), _star_dice(theirs))[0]
