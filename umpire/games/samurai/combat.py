"""One attack: a melee, a shot, a hero's free attack, or a blow at a door."""

from collections.abc import Callable

from msgspec.structs import replace

from umpire.dice.requests import Count, Die
from umpire.dice.sources import Dice
from umpire.engine.attacks import Attack, Outcome
from umpire.engine.modifiers import BONUS
from umpire.engine.report import Term, die_sum, total
from umpire.games.samurai.profile import Profile
from umpire.games.samurai.rolls import Blow, Exchange, Harm, Injuries, hits, hurt, injury
from umpire.games.samurai.state import LOADS, Combatant, Matchup, State

NINJA_WOUNDS = "a ninja is out at the third wound"
_LEAP = Count(1, 6, 1, 2)
_SIX = Count(1, 6, 6, 6)
FELL_SHORT = "fell short"
ARROW = "burning arrow"
_DOOR_DAMAGE = {"ram": 3, "axe": -1, "polearm": -1, ARROW: 0}
_SCORED = ("{} does not beat {}, so no hit", "{} beats {}, so one hit", "{} doubles {}, so two hits")


def build_attack(matchup: Matchup) -> Attack[State]:
    if matchup.target.profile.door:
        return _attack_door(matchup)
    return {"attack": _melee, "fire": _shot, "leap": _free_attack}[matchup.action](matchup)


class _OneWayAttack:
    """One figure's red die against the other's white, and the injuries that follow."""

    def __init__(
        self, striker: Combatant, victim: Combatant, attack: list[Term], defence: list[Term], melee: bool
    ) -> None:
        self.striker, self.victim, self.attack, self.defence = striker, victim, attack, defence
        self.blow = Blow(total(attack), total(defence), f"{striker.name}’s red", f"{victim.name}’s white")
        self.injury_terms = injury_terms(striker.profile, victim.profile, melee)
        # Exact odds replay the rule for every branch. Keeping these two takes a third off a melee's.
        self._injuries = [Injuries(scored, total(self.injury_terms)) for scored in range(3)]
        self._after: dict[Harm, State] = {}

    def working(self, red: int, white: int) -> str:
        totals = red + self.blow.attack, white + self.blow.defence
        scored = _SCORED[hits(*totals)].format(*totals)
        return (
            f"{self.striker.name} attacks {die_sum(red, self.attack)}\n"
            f"{self.victim.name} defends {die_sum(white, self.defence)}: {scored}"
        )

    def roll_alone(self, dice: Dice) -> State:
        """Roll an attack that draws no return blow, and return the victim's state."""
        scored = dice.roll(self.blow, "")
        dice.tell(lambda faces: self.working(*faces))
        return self.injure(dice, scored)

    def injure(self, dice: Dice, scored: int) -> State:
        victim = self.victim
        if not scored:
            return victim.state
        harm = dice.roll(self._injuries[scored], f"{victim.name}’s injury")
        if harm not in self._after:
            self._after[harm] = hurt(victim.profile, victim.state, harm)
        ninja = victim.profile.kind == "ninja" and not victim.profile.wounds
        house = [NINJA_WOUNDS] if harm.wounds and ninja else []
        dice.tell(self._injury_working, *house)
        return self._after[harm]

    def _injury_working(self, faces: list[int]) -> str:
        return injury_working(f"{self.victim.name}’s injury", self.injury_terms, faces)


def injury_terms(striker: Profile, victim: Profile, melee: bool) -> list[Term]:
    return [
        (striker.hero - victim.hero, "hero"),
        (striker.kind == "ninja" and not victim.hero, "ninja"),
        *((melee and kit in striker.kit, kit) for kit in ("hammer", "two weapons")),
    ]


def injury_working(label: str, parts: list[Term], faces: list[int]) -> str:
    return "\n".join(f"{label} {die_sum(face, parts)}: {injury(face + total(parts))}" for face in faces)


def _stated(matchup: Matchup, prefix: str) -> Callable[[str], int]:
    """Return a lookup for one figure's modifiers. The target's have a prefix."""
    stated = dict(matchup.modifiers)
    return lambda name: stated.get(prefix + name, 0)


def _both_ways(matchup: Matchup) -> tuple[_OneWayAttack, _OneWayAttack]:
    """Return the two halves of a melee: the attacker's blow, then the target's."""
    mine, theirs = matchup.attacker, matchup.target
    my_attack, my_defence = _melee_terms(mine.profile, theirs.profile, _stated(matchup, ""))
    their_attack, their_defence = _melee_terms(theirs.profile, mine.profile, _stated(matchup, "target "))
    return (
        _OneWayAttack(mine, theirs, my_attack, their_defence, melee=True),
        _OneWayAttack(theirs, mine, their_attack, my_defence, melee=True),
    )


def _melee_terms(own: Profile, foe: Profile, stated: Callable[[str], int]) -> tuple[list[Term], list[Term]]:
    """Return what is added to a figure's red die, and to its white."""
    rides_down = own.mounted and not foe.mounted
    both: list[Term] = [
        (own.hero, "hero"),
        ("two weapons" in own.kit, "two weapons"),
        (stated("outnumber"), "outnumbering"),
        (stated(BONUS), "stated"),
    ]
    red = [("polearm" in own.kit, "polearm"), (2 * rides_down, "mounted"), (stated("still"), "still")]
    white = [(rides_down, "mounted"), (stated("higher"), "higher"), (stated("cover"), "cover")]
    return both + red, both + white


def _melee(matchup: Matchup) -> Attack[State]:
    given, returned = _both_ways(matchup)
    exchange = Exchange(given.blow, returned.blow)

    def working(faces: list[int]) -> str:
        my_red, my_white, their_red, their_white = faces
        return f"{given.working(my_red, their_white)}\n{returned.working(their_red, my_white)}"

    def rule(dice: Dice) -> Outcome[State]:
        dealt, taken = dice.roll(exchange, "")
        dice.tell(working)
        target = given.injure(dice, dealt)
        return Outcome(returned.injure(dice, taken), target)

    return rule


def _shot(matchup: Matchup) -> Attack[State]:
    shooter, target, stated = matchup.attacker, matchup.target, _stated(matchup, "target ")
    attack: list[Term] = [
        (shooter.profile.hero, "hero"),
        (1, "moving target") if stated("moving") else (2, "standing target"),
        (_stated(matchup, "")(BONUS), "stated"),
    ]
    defence: list[Term] = [
        (target.profile.hero, "hero"),
        (stated("higher"), "higher"),
        (2 * stated("cover"), "cover"),
        (stated(BONUS), "stated"),
    ]
    shot, spent = _OneWayAttack(shooter, target, attack, defence, melee=False), _after_firing(matchup)
    return lambda dice: Outcome(spent, shot.roll_alone(dice))


def _after_firing(matchup: Matchup) -> State:
    state = matchup.attacker.state
    return replace(state, nocked=False) if matchup.weapon == "bow" else replace(state, to_load=LOADS)


def roll_leap(dice: Dice, name: str) -> bool:
    made = dice.roll(_LEAP, f"{name}’s leap")
    dice.tell(lambda faces: f"Leap 🎲{faces[0]}, needing 1 or 2: {'made' if made else 'fails'}")
    return bool(made)


def _free_attack(matchup: Matchup) -> Attack[State]:
    hero, (blow, _) = matchup.attacker, _both_ways(matchup)

    def rule(dice: Dice) -> Outcome[State]:
        if not roll_leap(dice, hero.name):
            return Outcome(hero.state, matchup.target.state, FELL_SHORT)
        dice.tell(lambda _: "A free attack", "a free attack draws no return blow")
        return Outcome(hero.state, blow.roll_alone(dice))

    return rule


def chopping_tool(profile: Profile) -> str:
    return "axe" if "axe" in profile.kit else "polearm"


def _attack_door(matchup: Matchup) -> Attack[State]:
    """Build a chop, a burning arrow or a blow of the ram. The outcome's detail is the damage."""
    door, shot = matchup.target, matchup.action == "fire"
    tool = ARROW if shot else "ram" if matchup.action == "ram" else chopping_tool(matchup.attacker.profile)
    attacker = _after_firing(matchup) if shot else matchup.attacker.state

    def rule(dice: Dice) -> Outcome[State]:
        damage = roll_door_damage(dice, door.name, tool, _stated(matchup, "")(BONUS))
        return Outcome(attacker, damage_door(dice, door.profile, door.state, damage), damage)

    return rule


def roll_door_damage(dice: Dice, door: str, tool: str, stated: int = 0) -> int:
    bonus = [(_DOOR_DAMAGE[tool], tool), (stated, "stated")]
    damage = max(0, dice.roll(Die(6), f"the damage to {door}") + total(bonus))
    dice.tell(lambda faces: f"{'Burning arrow' if tool == ARROW else 'Damage'} {die_sum(faces[0], bonus)}")
    return damage


def damage_door(dice: Dice, door: Profile, state: State, damage: int) -> State:
    """Return the door's state after the damage, rolling for fire if it breaks."""
    after = hurt(door, state, Harm(wounds=damage))
    return replace(after, burning=roll_fire(dice)) if after.out else after


def roll_fire(dice: Dice) -> bool:
    burning = bool(dice.roll(_SIX, "fire in the building"))
    dice.tell(lambda faces: f"Fire 🎲{faces[0]}, needing 6: {'the building burns' if burning else 'no fire'}")
    return burning
