"""Karasudo in icepool, written from the rules and sharing nothing with the bot's own code."""

from functools import cache

import icepool
from icepool import Die, d10

from umpire.odds.rulings import Question
from umpire.roster.forces import Character


def axel(health):
    return Character("Axel", f"V3 A3 W3 Aw3 S1 / H{health} Armour +2, Shield +1, Axe +2, Brawl +1, Melee +2")


GIANT = Character("Giant", "V20 A20 W20 Aw9 S1 / H100 Club +3, Melee +5")
QUESTIONS = [
    ("Health 6", Question("karasudo", axel(6), axel(6))),
    ("Health 20", Question("karasudo", axel(20), axel(20))),
    ("Health 100", Question("karasudo", GIANT, axel(100))),
]


def profiles(question):
    return [question.game.sheet(who.details).profile for who in (question.attacker, question.target)]


def damage(mine, theirs, bonus=0):
    has = dict(mine.abilities)
    in_hand = [w.rating for w in mine.weapons if not w.range and not ("Shield" in has and w.rating == 3)]
    skill = has.get("Melee" if in_hand else "Brawl", 0)
    guard = dict(theirs.abilities)
    soak = theirs.vigour + guard.get("Armour", 0) + guard.get("Shield", 0)
    force = mine.vigour + max(in_hand, default=0) - soak
    margin = (d10 + (mine.agility + skill + bonus)) - (d10 + theirs.agility)
    return margin.map(lambda by: max(0, by + force) if by > 0 else 0)


def attack(question):
    """The target's Health afterwards."""
    mine, theirs = profiles(question)
    return damage(mine, theirs).map(lambda lost: max(0, theirs.health - lost))


def _round(mine, theirs):
    def score(profile):
        return max(profile.awareness, dict(profile.abilities).get("Leadership", 0))

    first = ((d10 + score(mine)) - (d10 + score(theirs))).reroll([0], depth="inf") > 0
    return first, mine.actions @ damage(mine, theirs), theirs.actions @ damage(theirs, mine)


def duel(question):
    """Whether the attacker wins, by memoised recursion. It does not know Regeneration."""
    mine, theirs = profiles(question)
    first, dealt, taken = _round(mine, theirs)

    @cache
    def fight(my_health, their_health):
        def after(i_lead, deal, take):
            if deal >= their_health and (i_lead or take < my_health):
                return True
            if take >= my_health:
                return False
            return fight(my_health - take, their_health - deal) if deal or take else icepool.Reroll

        return icepool.map(after, first, dealt, taken).simplify()

    return fight(mine.health, theirs.health)


def duel_with_recovery(question):
    """The same as an absorbing chain, which is slow but can run uphill."""
    mine, theirs = profiles(question)
    first, dealt, taken = _round(mine, theirs)

    def mend(profile, health):
        return min(profile.health, health + dict(profile.abilities).get("Regeneration", 0))

    def bout(my_health, their_health):
        def after(i_lead, deal, take):
            if deal >= their_health and (i_lead or take < my_health):
                return 1, 0
            if take >= my_health:
                return 0, 1
            return mend(mine, my_health - take), mend(theirs, their_health - deal)

        return (
            icepool.map(after, first, dealt, taken)
            if my_health and their_health
            else (my_health, their_health)
        )

    return (
        Die([(mine.health, theirs.health)])
        .map(bout, repeat="inf", star=True)
        .map(lambda end: end[0] > 0, star=False)
    )
