"""One melee: two pools of d6, thrown until one has no successes. Either figure can be the loser."""

from enum import Enum, auto

from msgspec.structs import replace

from umpire.dice.sources import Dice
from umpire.engine.attacks import Attack, Matchup, Outcome
from umpire.engine.report import Term, summed, total
from umpire.games.joyous.effects import EFFECTS
from umpire.games.joyous.profile import Profile
from umpire.games.joyous.rolls import NO_SAVE, Contest
from umpire.games.joyous.state import Hands, State
from umpire.games.joyous.wounds import resolve_wound, result
from umpire.text.words import listing

_DICE_AGAINST_FALLEN = 2
_HOUSE_RULES = {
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


def bonus_successes(headlong: bool, impaling: bool) -> list[Term]:
    """List what a winner adds on the results table."""
    return [(int(headlong), "Headlong"), (int(impaling), "impaling")]


class _Contestant:
    """One figure's part in a melee."""

    def __init__(self, matchup: Matchup[Profile, State], attacking: bool) -> None:
        me, foe = (matchup.attacker, matchup.target) if attacking else (matchup.target, matchup.attacker)
        my, their = ("", "target ") if attacking else ("target ", "")
        stated, settings = dict(matchup.modifiers), dict(matchup.settings)
        headlong = attacking and "Headlong" in me.profile.traits
        held, foe_holds = Hands(me.profile, me.state), Hands(foe.profile, foe.state)
        outreaches = "reach" in held.weapon_qualities and "reach" not in foe_holds.weapon_qualities
        friends = stated.get(f"{my}friends", 0)
        self.figure, self.foe, self.foe_down = me, foe, f"{their}down" in stated
        self.pool: list[Term] = [
            (me.profile.body, "Body"),
            (int(settings["headlong_dice"]) if headlong else 0, "Headlong"),
            (int(settings["reach_dice"]) if outreaches or f"{my}reach" in stated else 0, "reach"),
            (_DICE_AGAINST_FALLEN if self.foe_down else 0, "foe down"),
            (friends, "friend" if friends == 1 else "friends"),
            (0 if held.weapon else -1, "unarmed"),
            (stated.get(f"{my}+", 0), "stated"),
        ]
        self.dice = max(1, total(self.pool))
        self.house = [_HOUSE_RULES[why] for dice, why in self.pool if dice and why in _HOUSE_RULES]
        if total(self.pool) < 1:
            self.house.append("never fewer than one die")
        impaling = "impaling" in held.weapon_qualities
        self.bonus_terms = bonus_successes(headlong, impaling)
        self.bonus, self.impact = total(self.bonus_terms), held.impact

    def pool_line(self) -> str:
        raised = ", raised to 1" if total(self.pool) < 1 else ""
        return f"{self.figure.name} rolls {summed(self.pool)}{raised}"

    def win_line(self, left: int) -> str:
        margin = summed([(left, ""), *self.bonus_terms])
        return f"{self.figure.name} wins by {margin}: {result(left + self.bonus)}"

    def effects_line(self) -> str:
        foe = replace(self.foe, state=replace(self.foe.state, down=self.foe_down))
        labels = (effect.label for effect in EFFECTS if not effect.why_not(self.figure, foe))
        return f"On offer: {listing(labels, 'or')}"


def build_attack(matchup: Matchup[Profile, State]) -> Attack[State]:
    """Return a melee's rule. Its outcome's detail is the Winner, or None for a plain tie."""
    attacker, target = _Contestant(matchup, attacking=True), _Contestant(matchup, attacking=False)
    mine, theirs = matchup.attacker.state, matchup.target.state
    contest = Contest(attacker.dice, target.dice, (matchup.attacker.name, matchup.target.name))
    house = attacker.house + target.house

    def rule(dice: Dice) -> Outcome[State]:
        margin = dice.roll(contest, "")
        winner = attacker if margin > 0 else target

        def working(faces: list[int]) -> str:
            throws, left = contest.retell(faces)
            won = winner.win_line(left) if left else f"Neither has a success: {result(0)}"
            return "\n".join([attacker.pool_line(), target.pool_line(), throws, won])

        dice.tell(working, *house)
        if not margin:
            return Outcome(mine, theirs)
        loser = dice.step(resolve_wound, winner.foe, min(abs(margin) + winner.bonus, NO_SAVE), winner.impact)
        if not loser.out:
            dice.tell(lambda _: winner.effects_line())
        return Outcome(mine, loser, Winner.ATTACKER) if margin > 0 else Outcome(loser, theirs, Winner.TARGET)

    return rule


def earns_effect(outcome: Outcome[State]) -> bool:
    """Say whether someone won, and a save or Star Power brought the wound down to nothing."""
    return outcome.detail is not None and not (outcome.attacker.out or outcome.target.out)
