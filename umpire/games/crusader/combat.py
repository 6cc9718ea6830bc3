"""A melee or a shot, and the morale test after it. Apart from March Column, it is all house rules."""

from umpire.dice.requests import Count
from umpire.dice.sources import Dice
from umpire.engine.attacks import Attack, Combatant, Matchup, Outcome
from umpire.engine.modifiers import BONUS
from umpire.engine.report import Term, die_sum, pool, summed, total
from umpire.games.crusader.profile import ARMOUR, MORALE, SKILLS, Profile
from umpire.games.crusader.state import State, Unit, rout, shake, unit_of
from umpire.text.words import count

_DICE_A_ROW = 8
_MOST_FOR_DEPTH = 2


class _AttackRoll:
    """One unit's attack dice against another, and the number that they need."""

    def __init__(
        self, name: str, stands: int, attacks: int, to_hit: int, modifiers: list[Term], foe: Unit
    ) -> None:
        self.name, self.stands, self.attacks, self.foe = name, stands, attacks, foe
        self.parts = [(to_hit, ""), *modifiers]
        self.needs = max(2, min(10, total(self.parts)))
        self.request = Count(stands * attacks, 10, self.needs, 10)
        self.what = f"the attacks of {name}"

    def _wounds(self, face: int) -> bool:
        return face >= self.needs

    def working(self, faces: list[int]) -> str:
        rows = [faces[start : start + _DICE_A_ROW] for start in range(0, len(faces), _DICE_A_ROW)]
        dealt = sum(map(self._wounds, faces))
        limited = f", limited to {self.needs}" if self.needs != total(self.parts) else ""
        thrown = count(len(faces), "die", "dice")
        return "\n".join(
            [
                f"{self.name}: {count(dealt, 'wound')} dealt",
                f"{count(self.stands, 'stand')} × {count(self.attacks, 'attack')} = {thrown}",
                f"Needs {summed(self.parts)}{limited}",
                *(f"{pool(row, self._wounds)} → {sum(map(self._wounds, row))}" for row in rows),
                unit_losses(self.foe, dealt) if dealt else "",
            ]
        )


def losses_line(wounds: int, carried: int, wnd: int, lost: int) -> str:
    taken = summed([(wounds, "wound" if wounds == 1 else "wounds"), (carried, "carried")])
    return f"{taken} at Wnd {wnd}: {count(lost, 'stand')} lost"


def unit_losses(unit: Unit, wounds: int) -> str:
    """Write how these wounds turn into stands lost."""
    wnd, left = unit.profile.wnd, Unit(unit.profile, unit.hurt(wounds)).stands
    return losses_line(wounds, unit.state.wounds % wnd, wnd, unit.stands - left) + (
        "" if left else ", all it had"
    )


class _MoraleTest:
    def __init__(self, name: str, unit: Unit, target: int, penalty_name: str) -> None:
        self.name, self.target, self.penalty_name = name, target, penalty_name
        self.bonus = MORALE.index(unit.profile.morale), unit.profile.morale
        self.losses = -unit.stands_lost, "lost before"
        self.needs = target - self.bonus[0] - self.losses[0]
        self.fail = rout if unit.state.shaken else shake
        self.what = f"the morale of {name}"

    def roll(self, dice: Dice, state: State, penalty: int) -> State:
        holds = dice.roll(Count(1, 10, self.needs + penalty, 10), self.what)
        dice.tell(lambda faces: self._working(faces[0], penalty, holds), "morale")
        return state if holds else self.fail(state)

    def _working(self, face: int, penalty: int, holds: int) -> str:
        roll = die_sum(face, [self.bonus, (-penalty, self.penalty_name), self.losses])
        return f"{self.name}: morale test\n{roll}, needing {self.target}: {'holds' if holds else 'fails'}"


def _modifiers(unit: Unit, skill: str, label: str, foe: Unit, in_cover: bool) -> list[Term]:
    """List the modifiers to the number needed that apply whoever began the attack."""
    armour = foe.profile.armour
    return [
        (1 - SKILLS.index(skill), f"{skill} {label}"),
        (ARMOUR.index(armour) - 1, "no armour" if armour == "None" else f"{armour} armour"),
        (int(unit.state.shaken), "shaken"),
        (int(in_cover), "cover"),
    ]


def build_attack(matchup: Matchup[Profile, State]) -> Attack[State]:
    return _shot(matchup) if matchup.action == "shoot" else _melee(matchup)


def _shot(matchup: Matchup[Profile, State]) -> Attack[State]:
    attacker, target = matchup.attacker, matchup.target
    mine, theirs = unit_of(attacker), unit_of(target)
    stated, settings = dict(matchup.modifiers), dict(matchup.settings)
    modifiers = _modifiers(mine, mine.profile.bs, "BS", theirs, "target cover" in stated)
    modifiers.append((-stated.get("flank", 0), "flank"))
    modifiers += [
        (-stated.get(BONUS, 0), "stated"),
        (stated.get(f"target {BONUS}", 0), "stated for the target"),
    ]
    roll = _AttackRoll(attacker.name, mine.width, mine.matk, int(settings["to_hit"]), modifiers, theirs)
    morale = _MoraleTest(target.name, theirs, int(settings["morale_target"]), "lost now")

    def rule(dice: Dice) -> Outcome[State]:
        after = theirs.hurt(dice.roll(roll.request, roll.what))
        dice.tell(roll.working, "shooting")
        lost = Unit(target.profile, after).stands_lost - theirs.stands_lost
        return Outcome(attacker.state, morale.roll(dice, after, lost) if lost and not after.out else after)

    return rule


def _on_contact(combatant: Combatant[Profile, State], caught: bool) -> tuple[Unit, str]:
    """Return the unit as it goes into a melee, and a line of working if that has shaken it."""
    unit = unit_of(combatant)
    if combatant.state.shaken or not (caught or unit.in_column):
        return unit, ""
    why = "caught fleeing" if caught else "in March Column"
    return Unit(combatant.profile, shake(combatant.state)), f"{combatant.name}: {why}, so shaken\n"


def _melee(matchup: Matchup[Profile, State]) -> Attack[State]:
    """Build a melee. The outcome's detail is 1 if the attacker wins, −1 if the target does, or else 0."""
    attacker, target = matchup.attacker.name, matchup.target.name
    stated, settings = dict(matchup.modifiers), dict(matchup.settings)
    mine, my_note = _on_contact(matchup.attacker, False)
    theirs, their_note = _on_contact(matchup.target, "target caught" in stated)

    def attack_roll(name: str, unit: Unit, foe: Unit, cover: str, *extra: Term) -> _AttackRoll:
        modifiers = [*_modifiers(unit, unit.profile.cs, "CS", foe, cover in stated), *extra]
        stands = min(unit.width, foe.width + 1)
        return _AttackRoll(name, stands, unit.hatk, int(settings["to_hit"]), modifiers, foe)

    advantages = [(-stated.get(name, 0), name) for name in ("charge", "flank")]
    advantages.append((-stated.get(BONUS, 0), "stated"))
    my_roll = attack_roll(attacker, mine, theirs, "target cover", *advantages)
    their_roll = attack_roll(target, theirs, mine, "cover", (-stated.get(f"target {BONUS}", 0), "stated"))
    my_morale = _MoraleTest(attacker, mine, int(settings["morale_target"]), "margin")
    their_morale = _MoraleTest(target, theirs, int(settings["morale_target"]), "margin")
    my_depth, their_depth = (min(unit.depth - 1, _MOST_FOR_DEPTH) for unit in (mine, theirs))
    # Exact odds run the rule for every branch, so each possible condition is worked out once, here.
    me_after = [mine.hurt(wounds) for wounds in range(their_roll.request.dice + 1)]
    them_after = [theirs.hurt(wounds) for wounds in range(my_roll.request.dice + 1)]
    house = ["melee"] + ["skirmishers have no ranks"] * (mine.forgoes_ranks or theirs.forgoes_ranks)

    def score_line(dealt: int, taken: int) -> str:
        scores = [(dealt, ""), (my_depth, "depth")], [(taken, ""), (their_depth, "depth")]
        margin = total(scores[0]) - total(scores[1])
        decided = f"{attacker if margin > 0 else target} by {abs(margin)}" if margin else "a draw"
        return f"Score {summed(scores[0])} against {summed(scores[1])}: {decided}"

    def rule(dice: Dice) -> Outcome[State]:
        dealt = dice.roll(my_roll.request, my_roll.what)
        dice.tell(lambda faces: my_note + their_note + my_roll.working(faces), *house)
        taken = dice.roll(their_roll.request, their_roll.what)
        dice.tell(their_roll.working)
        me, them = me_after[taken], them_after[dealt]
        if me.out or them.out:
            return Outcome(me, them, them.out - me.out)
        dice.tell(lambda _: score_line(dealt, taken))
        margin = dealt + my_depth - taken - their_depth
        if margin > 0:
            return Outcome(me, their_morale.roll(dice, them, margin), 1)
        if margin < 0:
            return Outcome(my_morale.roll(dice, me, -margin), them, -1)
        return Outcome(me, them, 0)

    return rule
