"""One attack: a d10 against a d10, and the margin becomes damage."""

from msgspec.structs import replace

from umpire.dice.requests import FaceSource, Opposed, in_turn
from umpire.dice.sources import Dice
from umpire.engine.attacks import Attack, Matchup, Outcome
from umpire.engine.report import Term, die_sum, terms, total
from umpire.games.karasudo.profile import Profile, Weapon
from umpire.games.karasudo.state import State, hurt


class _Clash(Opposed, frozen=True):
    def throw(self, source: FaceSource) -> int:
        attack, defence = in_turn(source, self.sides, (1, "the attack"), (1, "the defence"))
        return attack - defence


DOWN = "down at 0 Health"
_D10S = _Clash(10)
_COVER = {"target heavy cover": 2, "target cover": 1}


def _skill(weapon: Weapon | None) -> str:
    if not weapon:
        return "Brawl"
    return "Marksmanship" if weapon.range else "Melee"


def build_attack(matchup: Matchup[Profile, State]) -> Attack[State]:
    """The outcome's detail is the damage before the cap at Health, or None for a miss."""
    mine, theirs, guard = matchup.attacker.profile, matchup.target.profile, matchup.target.state
    stated, settings = dict(matchup.modifiers), dict(matchup.settings)
    weapon = None if "unarmed" in stated else mine.weapon(matchup.weapon)
    shot = bool(weapon and weapon.range)
    skill = _skill(weapon)
    cover = next((bonus for name, bonus in _COVER.items() if name in stated), 0)
    shield = 0 if guard.shield_lost or guard.shield_slung else theirs.rating("Shield")

    attack: list[Term] = [
        (mine.agility, "Agility"),
        (mine.rating(skill), skill),
        (stated.get("charge", 0), "charge"),
        (stated.get("+", 0), "stated"),
    ]
    defence: list[Term] = [
        (theirs.agility, "Agility"),
        (cover, "cover"),
        (stated.get("target +", 0), "stated"),
    ]
    wounding: list[Term] = [
        (int(settings["missile_force"]), "missile force") if shot else (mine.vigour, "Vigour"),
        (weapon.rating, weapon.name) if weapon else (0, ""),
        (-theirs.vigour, "Vigour"),
        (-theirs.rating("Armour") - shield, "armour"),
    ]
    edge, force = total(attack) - total(defence), total(wounding)
    least = 0 if settings["ties_hit"] == "yes" else 1
    house = [
        rule
        for rule, applies in (
            ("shooting", shot),
            ("cover", cover),
            ("a tie hits", not least),
            ("no shield after a two-handed blow", guard.shield_slung),
        )
        if applies
    ]
    slung = bool(weapon and weapon.two_handed and mine.rating("Shield"))
    attacker = replace(matchup.attacker.state, shield_slung=slung)

    def rolls(faces: list[int]) -> str:
        return f"Attack {die_sum(faces[0], attack)} against {die_sum(faces[1], defence)}"

    def rule(dice: Dice) -> Outcome[State]:
        margin = dice.roll(_D10S, "") + edge
        dice.tell(rolls, *house)
        if margin < least:
            return Outcome(attacker, guard)
        damage = max(0, margin + force)
        floored = ", at the least" if margin + force < 0 else ""
        after = hurt(theirs, guard, damage)
        fallen = [DOWN] if after.out else []
        dice.tell(lambda _: f"Damage {margin} margin{terms(wounding)} = {damage}{floored}", *fallen)
        return Outcome(attacker, after, damage)

    return rule


def damage_of(outcome: Outcome[State]) -> int:
    return outcome.detail if isinstance(outcome.detail, int) else 0
