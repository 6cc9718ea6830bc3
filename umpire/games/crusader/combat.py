"""A melee or a shot, and the morale test after it. Apart from March Column, it is all house rules."""

from collections.abc import Mapping

from umpire.dice.requests import Count
from umpire.dice.sources import Dice
from umpire.engine.attacks import Attack, Combatant, Matchup, Outcome
from umpire.engine.report import Term, die_sum, pool, terms, total
from umpire.games.crusader.profile import ARMOUR, MORALE, SKILLS, Profile
from umpire.games.crusader.state import State, Unit, rout, shake, standing
from umpire.text.words import count

_DICE_A_ROW = 10
_MOST_FOR_DEPTH = 2


class _Throw:
    """One unit's dice against another."""

    def __init__(self, name: str, stands: int, attacks: int, to_hit: int, changes: list[Term]) -> None:
        self.name, self.stands, self.attacks, self.to_hit = name, stands, attacks, to_hit
        self.changes = [change for change in changes if change[0]]
        self.needs = max(2, min(10, to_hit + total(changes)))
        self.request = Count(stands * attacks, 10, self.needs, 10)
        self.what = f"the attacks of {name}"

    def working(self, faces: list[int]) -> str:
        rows = [faces[start : start + _DICE_A_ROW] for start in range(0, len(faces), _DICE_A_ROW)]
        wounds = [sum(face >= self.needs for face in row) for row in rows]
        limited = ", the limit" if self.needs != self.to_hit + total(self.changes) else ""
        sum_needed = f"{self.to_hit}{terms(self.changes)} = " if self.changes else ""
        return "\n".join(
            [
                f"{self.name}: {count(sum(wounds), 'wound')}",
                f"{count(self.stands, 'stand')} × {count(self.attacks, 'attack')}",
                f"Needs {sum_needed}{self.needs}{limited}",
                *(f"{pool(row)} → {n}" for row, n in zip(rows, wounds, strict=True)),
            ]
        )


class _Nerve:
    """One unit's morale test."""

    def __init__(self, name: str, unit: Unit, target: int, why: str) -> None:
        self.name, self.target, self.why = name, target, why
        self.bonus = MORALE.index(unit.profile.morale), unit.profile.morale
        self.losses = -unit.stands_lost, "lost before"
        self.needs = target - self.bonus[0] - self.losses[0]
        self.fail = rout if unit.state.shaken else shake
        self.what = f"the morale of {name}"

    def test(self, dice: Dice, state: State, penalty: int) -> State:
        holds = dice.roll(Count(1, 10, self.needs + penalty, 10), self.what)
        dice.tell(lambda faces: self._working(faces[0], penalty, holds), "morale")
        return state if holds else self.fail(state)

    def _working(self, face: int, penalty: int, holds: int) -> str:
        roll = die_sum(face, [self.bonus, (-penalty, self.why), self.losses])
        return f"{self.name}: morale {'holds' if holds else 'fails'}\n{roll}, needing {self.target}"


def _changes(unit: Unit, skill: str, label: str, foe: Unit, in_cover: bool) -> list[Term]:
    """What changes the number needed, whoever began the attack."""
    armour = foe.profile.armour
    return [
        (1 - SKILLS.index(skill), f"{skill} {label}"),
        (ARMOUR.index(armour) - 1, "no armour" if armour == "None" else f"{armour} armour"),
        (int(unit.state.shaken), "shaken"),
        (int(in_cover), "cover"),
    ]


def _flank(stated: Mapping[str, int]) -> Term:
    return -stated.get("flank", 0), "flank"


def build_attack(matchup: Matchup[Profile, State]) -> Attack[State]:
    return _shot(matchup) if matchup.action == "shoot" else _melee(matchup)


def _shot(matchup: Matchup[Profile, State]) -> Attack[State]:
    attacker, target = matchup.attacker, matchup.target
    mine, theirs = Unit(attacker.profile, attacker.state), Unit(target.profile, target.state)
    stated, settings = dict(matchup.modifiers), dict(matchup.settings)
    changes = [*_changes(mine, mine.profile.bs, "BS", theirs, "target cover" in stated), _flank(stated)]
    throw = _Throw(attacker.name, mine.width, mine.matk, int(settings["to_hit"]), changes)
    nerve = _Nerve(target.name, theirs, int(settings["morale_target"]), "lost now")

    def rule(dice: Dice) -> Outcome[State]:
        after = theirs.hurt(dice.roll(throw.request, throw.what))
        dice.tell(throw.working, "shooting")
        lost = Unit(target.profile, after).stands_lost - theirs.stands_lost
        return Outcome(attacker.state, nerve.test(dice, after, lost) if lost and not after.out else after)

    return rule


def _on_contact(figure: Combatant[Profile, State], caught: bool) -> tuple[Unit, str]:
    """The unit as it goes into a melee, and why that has shaken it, if it has."""
    unit = Unit(figure.profile, figure.state)
    if figure.state.shaken or not (caught or unit.in_column):
        return unit, ""
    why = "caught fleeing" if caught else "in March Column"
    return Unit(figure.profile, shake(figure.state)), f"{figure.name}: {why}, so shaken\n"


def _melee(matchup: Matchup[Profile, State]) -> Attack[State]:
    """The outcome's detail is 1 if the attacker has the better score, −1 if the target has, or else 0."""
    attacker, target = matchup.attacker.name, matchup.target.name
    stated, settings = dict(matchup.modifiers), dict(matchup.settings)
    mine, my_shock = _on_contact(matchup.attacker, False)
    theirs, their_shock = _on_contact(matchup.target, "target caught" in stated)

    def throw(name: str, unit: Unit, foe: Unit, cover: str, *edges: Term) -> _Throw:
        changes = [*_changes(unit, unit.profile.cs, "CS", foe, cover in stated), *edges]
        return _Throw(name, min(unit.width, foe.width + 1), unit.hatk, int(settings["to_hit"]), changes)

    charge = -stated.get("charge", 0), "charge"
    my_throw = throw(attacker, mine, theirs, "target cover", charge, _flank(stated))
    their_throw = throw(target, theirs, mine, "cover")
    my_nerve = _Nerve(attacker, mine, int(settings["morale_target"]), "margin")
    their_nerve = _Nerve(target, theirs, int(settings["morale_target"]), "margin")
    my_depth, their_depth = (min(unit.depth - 1, _MOST_FOR_DEPTH) for unit in (mine, theirs))
    me_after = [mine.hurt(wounds) for wounds in range(their_throw.request.dice + 1)]
    them_after = [theirs.hurt(wounds) for wounds in range(my_throw.request.dice + 1)]
    house = ["melee"]
    if mine.forgoes_ranks or theirs.forgoes_ranks:
        house.append("skirmishers have no ranks")

    def opening(faces: list[int]) -> str:
        return my_shock + their_shock + my_throw.working(faces)

    def rule(dice: Dice) -> Outcome[State]:
        dealt = dice.roll(my_throw.request, my_throw.what)
        dice.tell(opening, *house)
        taken = dice.roll(their_throw.request, their_throw.what)
        dice.tell(their_throw.working)
        me, them = me_after[taken], them_after[dealt]
        if me.out or them.out:
            return Outcome(me, them, them.out - me.out)
        dice.tell(lambda _: f"Score {_score(dealt, my_depth)} against {_score(taken, their_depth)}")
        margin = dealt + my_depth - taken - their_depth
        if margin > 0:
            return Outcome(me, their_nerve.test(dice, them, margin), 1)
        if margin < 0:
            return Outcome(my_nerve.test(dice, me, -margin), them, -1)
        return Outcome(me, them, 0)

    return rule


def _score(wounds: int, depth: int) -> str:
    return f"{wounds} + {depth} depth = {wounds + depth}" if depth else str(wounds)


def verdict(matchup: Matchup[Profile, State], outcome: Outcome[State]) -> str:
    attacker, target = matchup.attacker, matchup.target
    mine = standing(attacker.name, attacker.profile, outcome.attacker)
    theirs = standing(target.name, target.profile, outcome.target)
    if matchup.action == "shoot":
        wounds = outcome.target.wounds - target.state.wounds
        return f"{count(wounds, 'wound') if wounds else 'No wounds'} from the shot. {theirs}"
    if outcome.detail == -1:
        return f"Melee to {target.name}. {mine}. {theirs}"
    return f"{f'Melee to {attacker.name}' if outcome.detail else 'A drawn melee'}. {theirs}. {mine}"
