"""One melee: two pools of d6, thrown until one has no successes. Either figure can be the loser."""

from enum import Enum, auto

from msgspec.structs import replace

from umpire.dice.sources import Dice
from umpire.engine.attacks import Attack, Matchup, Outcome
from umpire.engine.report import Term, total
from umpire.games.joyous.openings import on_offer
from umpire.games.joyous.profile import Profile
from umpire.games.joyous.rolls import NO_SAVE, Contest
from umpire.games.joyous.state import State, impact, weapon, wields
from umpire.games.joyous.wounds import result, suffer, summed
from umpire.text.words import listing

_AGAINST_THE_FALLEN = 2
_HOUSE_DICE = {
    "Headlong": "Headlong dice",
    "reach": "dice for reach",
    "foe down": "dice against the fallen",
    "friend": "dice for friends",
    "friends": "dice for friends",
    "unarmed": "a die fewer unarmed",
}


class Winner(Enum):
    ATTACKER = auto()
    TARGET = auto()


class _Fighter:
    """One figure's part in a melee."""

    def __init__(self, matchup: Matchup[Profile, State], attacking: bool) -> None:
        me, foe = (matchup.attacker, matchup.target) if attacking else (matchup.target, matchup.attacker)
        my, their = ("", "target ") if attacking else ("target ", "")
        stated, settings = dict(matchup.modifiers), dict(matchup.settings)
        headlong = attacking and "Headlong" in me.profile.traits
        outreaches = wields(me.profile, me.state, "reach") and not wields(foe.profile, foe.state, "reach")
        friends = stated.get(f"{my}friends", 0)
        self.figure, self.foe, self.foe_down = me, foe, f"{their}down" in stated
        self.pool: list[Term] = [
            (me.profile.body, "Body"),
            (int(settings["headlong_dice"]) if headlong else 0, "Headlong"),
            (int(settings["reach_dice"]) if outreaches or f"{my}reach" in stated else 0, "reach"),
            (_AGAINST_THE_FALLEN if self.foe_down else 0, "foe down"),
            (friends, "friend" if friends == 1 else "friends"),
            (0 if weapon(me.profile, me.state) else -1, "unarmed"),
            (stated.get(f"{my}+", 0), "stated"),
        ]
        self.dice = max(1, total(self.pool))
        self.house = [_HOUSE_DICE[why] for dice, why in self.pool if dice and why in _HOUSE_DICE]
        if total(self.pool) < 1:
            self.house.append("never fewer than one die")
        self.extra: list[Term] = [
            (int(headlong), "Headlong"),
            (int(wields(me.profile, me.state, "impaling")), "impaling"),
        ]
        self.bonus, self.impact = total(self.extra), impact(me.profile, me.state)

    def rolls(self) -> str:
        raised = ", raised to 1" if total(self.pool) < 1 else ""
        return f"{self.figure.name} rolls {summed(self.pool)}{raised}"

    def wins(self, left: int) -> str:
        return f"{self.figure.name} wins by {summed([(left, ''), *self.extra])}: {result(left + self.bonus)}"

    def offers(self) -> str:
        foe = replace(self.foe, state=replace(self.foe.state, down=self.foe_down))
        return f"On offer: {listing(on_offer(self.figure, foe), 'or')}"


def build_attack(matchup: Matchup[Profile, State]) -> Attack[State]:
    """The outcome's detail is the Winner, or None for a plain tie."""
    attacker, target = _Fighter(matchup, attacking=True), _Fighter(matchup, attacking=False)
    mine, theirs = matchup.attacker.state, matchup.target.state
    contest = Contest(attacker.dice, target.dice, (matchup.attacker.name, matchup.target.name))
    house = attacker.house + target.house

    def rule(dice: Dice) -> Outcome[State]:
        margin = dice.roll(contest, "")
        winner = attacker if margin > 0 else target

        def working(faces: list[int]) -> str:
            throws, left = contest.retell(faces)
            return "\n".join([attacker.rolls(), target.rolls(), throws, winner.wins(left) if left else ""])

        dice.tell(working, *house)
        if not margin:
            return Outcome(mine, theirs)
        loser = dice.step(suffer, winner.foe, min(abs(margin) + winner.bonus, NO_SAVE), winner.impact)
        if not loser.out:
            dice.tell(lambda _: winner.offers())
        return Outcome(mine, loser, Winner.ATTACKER) if margin > 0 else Outcome(loser, theirs, Winner.TARGET)

    return rule


def earns_effect(outcome: Outcome[State]) -> bool:
    """Someone won, and a save or Star Power brought the wound down to nothing."""
    return outcome.detail is not None and not (outcome.attacker.out or outcome.target.out)
