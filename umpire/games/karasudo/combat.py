"""One attack: a d10 against a d10, and the margin becomes damage."""

from msgspec.structs import replace

from umpire.dice.requests import FaceSource, Opposed, roll_in_order
from umpire.dice.sources import Dice
from umpire.engine.attacks import Attack, Matchup, Outcome
from umpire.engine.report import die_sum, summed, total
from umpire.games.karasudo.profile import Profile, Weapon
from umpire.games.karasudo.state import State, damaged


class _AttackRoll(Opposed, frozen=True):
    def throw(self, source: FaceSource) -> int:
        attack, defence = roll_in_order(source, self.sides, (1, "the attack"), (1, "the defence"))
        return attack - defence


DOWN_HOUSE_RULE = "down at 0 Health"
COVER_BONUS = {"target cover": 1, "target heavy cover": 2}


def weapon_of(matchup: Matchup[Profile, State]) -> Weapon | None:
    return None if "unarmed" in dict(matchup.modifiers) else matchup.attacker.profile.weapon(matchup.weapon)


def build_attack(matchup: Matchup[Profile, State]) -> Attack[State]:
    """Return an attack's rule. Its outcome's detail is the uncapped damage, or None for a miss."""
    mine, theirs, before = matchup.attacker.profile, matchup.target.profile, matchup.target.state
    stated, settings = dict(matchup.modifiers), dict(matchup.settings)
    weapon = weapon_of(matchup)
    shot = bool(weapon and weapon.range)
    skill = "Marksmanship" if shot else "Melee" if weapon else "Brawl"
    cover = max(bonus * (name in stated) for name, bonus in COVER_BONUS.items())
    shield = 0 if before.shield_lost or before.shield_slung else theirs.rating("Shield")

    attack = [
        (mine.agility, "Agility"),
        (mine.rating(skill), skill),
        (stated.get("charge", 0), "charge"),
        (stated.get("+", 0), "stated"),
    ]
    defence = [(theirs.agility, "Agility"), (cover, "cover"), (stated.get("target +", 0), "stated")]
    wounding = [
        (int(settings["missile_force"]), "missile force") if shot else (mine.vigour, "Vigour"),
        (weapon.rating, weapon.name) if weapon else (0, ""),
        (-theirs.vigour, "Vigour"),
        (-theirs.rating("Armour") - shield, "armour"),
    ]
    edge, force = total(attack) - total(defence), total(wounding)
    ties_hit = settings["ties_hit"] == "yes"
    applies = {
        "shooting": shot,
        "cover": cover,
        "a tie hits": ties_hit,
        "no shield after a two-handed blow": before.shield_slung,
    }
    house = [name for name in applies if applies[name]]
    slung = bool(weapon and weapon.two_handed and mine.rating("Shield"))
    attacker = replace(matchup.attacker.state, shield_slung=slung)

    def working(d10: list[int]) -> str:
        margin = d10[0] - d10[1] + edge
        tie = "a tie, which hits" if ties_hit else "a tie, which misses"
        decided = f"hits by {margin}" if margin > 0 else "misses" if margin else tie
        return f"Attack {die_sum(d10[0], attack)} against {die_sum(d10[1], defence)}: {decided}"

    def rule(dice: Dice) -> Outcome[State]:
        margin = dice.roll(_AttackRoll(10), "") + edge
        dice.tell(working, *house)
        if margin < (0 if ties_hit else 1):
            return Outcome(attacker, before)
        damage = max(0, margin + force)
        floored = ", so none" if margin + force < 0 else ""
        after = damaged(theirs, before, damage)
        fallen = [DOWN_HOUSE_RULE] if after.out else []
        dice.tell(lambda _: f"Damage {summed([(margin, 'margin'), *wounding])}{floored}", *fallen)
        return Outcome(attacker, after, damage)

    return rule


def damage_of(outcome: Outcome[State]) -> int:
    return outcome.detail if isinstance(outcome.detail, int) else 0
