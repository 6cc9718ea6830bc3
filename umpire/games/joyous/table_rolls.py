"""The rolls that stand alone. They stop short of the armour save and Star Power, which are ours."""

from umpire.dice.sources import ThrownDice
from umpire.engine.report import summed, total
from umpire.engine.roll_offs import roll_off
from umpire.engine.state import Modifiers, Sheet
from umpire.engine.table_rolls import SIDE_NAMES, Number, TableRoll
from umpire.games.joyous import effects
from umpire.games.joyous.combat import bonus_successes
from umpire.games.joyous.phases import ACTIVATION_DIE
from umpire.games.joyous.profile import Item, Profile
from umpire.games.joyous.rolls import Contest
from umpire.games.joyous.state import State
from umpire.games.joyous.wounds import Combatant, result
from umpire.text.words import listing

_TWO = ("Attacker", "Target")
_NO_SAVE = 3
_DOES = {
    "knock down": "the foe is down, and standing takes its activation",
    "push back": "up to 2″, and follow. An obstacle gives Reach Advantage; a hazard, an Agility Challenge",
    "maneuver": "move round the foe, who turns to face you",
    "fall back": "up to 2″, and the foe follows",
    "disarm": "one Challenge Test",
    "counterstrike": "2d6 each, rolled once",
    "break": "d6 and Impact, against the shield, or with none the weapon. Nothing magical breaks",
}


def _won_by(dice: ThrownDice, name: str, left: int, headlong: bool, impaling: bool) -> str:
    if not left:
        dice.tell(lambda _: "Nobody wins, so nothing is added")
        return result(0)
    parts = [(left, ""), *bonus_successes(headlong, impaling)]
    dice.tell(lambda _: f"{name} wins by {summed(parts)}")
    return result(total(parts))


def _result(dice: ThrownDice, stated: Modifiers) -> str:
    return _won_by(dice, "The winner", stated["successes"], "headlong" in stated, "impaling" in stated)


def _melee(dice: ThrownDice, stated: Modifiers) -> str:
    contest = Contest(stated["dice"], stated["target dice"], _TWO)
    margin = dice.roll(contest, "")
    throws, left = contest.retell(dice.faces)
    dice.tell(lambda _: throws)
    (winner, loser), own = (_TWO, "") if margin > 0 else (_TWO[::-1], "target ")
    wound = _won_by(dice, winner, left, f"{own}headlong" in stated, f"{own}impaling" in stated)
    return _before_the_save(loser, wound) if margin else wound


def _before_the_save(loser: str, wound: str) -> str:
    return f"{loser} is {wound}" + ", unless its armour saves" * (wound != result(_NO_SAVE))


def _figure(profile: Profile) -> Combatant:
    return Combatant("", Sheet("", profile, False, ()), State())


def _effects(dice: ThrownDice, stated: Modifiers) -> str:
    weapon = Item("Weapon", ("two-handed",) * ("two-handed" in stated), stated["impact"])
    skills = tuple(skill for skill in ("Disarm", "Counterstrike") if f"can {skill.lower()}" in stated)
    winner = _figure(Profile(1, 0, 4 if "two sizes larger" in stated else 2, weapon, Item("Buckler"), skills))
    foe = _figure(Profile(1, 0, 2, weapon, None, ()))
    open_to = [effect for effect in effects.EFFECTS if not effect.why_not(winner, foe)]
    dice.tell(lambda _: "\n".join(f"{effect.label}: {_DOES[effect.key]}" for effect in open_to))
    return listing((effect.label for effect in open_to), "or")


def _counterstrike(dice: ThrownDice, _: Modifiers) -> str:
    if margin := effects.roll_counterstrike(dice, *_TWO):
        return _before_the_save("Target", result(margin))
    return "it misses"


def _break(dice: ThrownDice, stated: Modifiers) -> str:
    broken = effects.roll_break(dice, "the shield or weapon", stated["impact"], "steel" in stated)
    return f"the shield or weapon {'breaks' if broken else 'holds'}"


def _activation(dice: ThrownDice, _: Modifiers) -> str:
    faces = roll_off(dice, ACTIVATION_DIE, SIDE_NAMES, [[], []], "activation")
    dice.tell(
        lambda _: "\n".join(f"{SIDE_NAMES[at]} acts with Stars and Body {n}+" for at, n in faces.items())
    )
    return f"{SIDE_NAMES[next(iter(faces))]} goes first"


_BONUSES = ("headlong", "impaling")
TABLE_ROLLS = (
    TableRoll(
        "Melee result",
        "The results table, for the successes that the winner won by",
        _result,
        (Number("successes", "Successes", range(25), 1),),
        _BONUSES,
        has_dice=False,
        reading="Headlong and impaling add up",
    ),
    TableRoll(
        "Melee dice",
        "Both roll their Body and any bonus dice, as far as the results table. No save is rolled",
        _melee,
        (
            Number("dice", "Attacker’s dice", range(1, 25), 3),
            Number("target dice", "Target’s dice", range(1, 25), 3),
        ),
        (*_BONUSES, *(f"target {bonus}" for bonus in _BONUSES)),
        reading="the table counts the successes left, and Headlong and impaling add up",
    ),
    TableRoll(
        "Combat Effects",
        "Those open after a save. Counterstrike takes the skill, and a buckler or off-hand dagger",
        _effects,
        (Number("impact", "Winner’s Impact", range(1, 9), 2),),
        ("two-handed", "two sizes larger", "can disarm", "can counterstrike"),
        has_dice=False,
        reading="the winner picks one",
    ),
    TableRoll(
        "Counterstrike",
        "Each rolls 2d6 once, and the attacker needs more successes",
        _counterstrike,
        reading="the result is the difference",
    ),
    TableRoll(
        "Break shield or weapon",
        "A d6 and the Impact: 10 breaks it, or 12 if it is steel. Nothing magical breaks",
        _break,
        (Number("impact", "Impact", range(effects.BREAKING_IMPACT, 9), effects.BREAKING_IMPACT),),
        ("steel",),
    ),
    TableRoll(
        "Initiative (activation)",
        "Each side rolls a d6, and the higher goes first. A figure acts if its Body reaches the die",
        _activation,
        printed=False,
    ),
)
