"""From a winner's successes to the loser's condition: the results table, the save and Star Power."""

from msgspec.structs import replace

from umpire.dice.requests import Count
from umpire.dice.sources import Dice
from umpire.engine import attacks
from umpire.engine.report import pool, summed, total
from umpire.games.joyous.profile import Profile
from umpire.games.joyous.rolls import NO_SAVE, StarPower, scoring, successes
from umpire.games.joyous.state import Hands, State
from umpire.text.words import count

Combatant = attacks.Combatant[Profile, State]

RESULTS = ("Evenly Matched", "Out of the Fight", "Obviously Dead", "Obviously Dead, no save")
DEAD = 2
_PIERCES_ABOVE = 3


def result(score: int) -> str:
    return RESULTS[min(score, NO_SAVE)]


def wounded(state: State, score: int) -> State:
    return replace(state, out=True, dead=score >= DEAD) if score else state


def resolve_wound(dice: Dice, loser: Combatant, score: int, impact: int) -> State:
    """Roll the loser's save and Star Power, and return the state that it is left in."""
    if score < NO_SAVE and _saves(dice, loser, impact):
        return loser.state
    wound, state = min(score, DEAD), loser.state
    if not state.star_dice or "Star" not in loser.profile.traits:
        return wounded(state, wound)
    steps, lost = dice.roll(StarPower(state.star_dice, wound), f"{loser.name}’s Star Power")

    def star_power(faces: list[int]) -> str:
        eased = f"{count(successes(faces), 'success', 'successes')}: {result(wound - steps)}"
        loss = f"{count(lost, 'Star die', 'Star dice')} lost, {state.star_dice - lost} left"
        return f"Star Power {scoring(faces)}, on 1 to 3\n{eased}\n{loss if lost else ''}"

    dice.tell(star_power, "Star Power")
    return wounded(replace(state, star_dice=state.star_dice - lost), wound - steps)


def _saves(dice: Dice, loser: Combatant, impact: int) -> bool:
    guard = Hands(loser.profile, loser.state).shield
    if not (loser.profile.armour or guard):
        dice.tell(lambda _: f"{loser.name} has no armour")
        return False
    pierced = min(0, _PIERCES_ABOVE - impact)
    parts = [(loser.profile.armour, "Armour"), (1, guard.name) if guard else (0, ""), (pierced, "Impact")]
    needed = total(parts)
    dice.tell(lambda _: f"{'Save' if needed > 0 else 'No save'}: {summed(parts)}", "armour save")
    if needed < 1:
        return False
    saved = dice.roll(Count(1, 6, 1, needed), f"{loser.name}’s armour save")
    dice.tell(lambda faces: f"{pool(faces)}, needing {needed} or less: {'saved' if saved else 'fails'}")
    return bool(saved)
