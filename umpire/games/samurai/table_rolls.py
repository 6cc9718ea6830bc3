"""The rolls that stand alone. A melee or a shot needs two figures, so it is a ruling."""

from functools import partial

from umpire.dice.requests import Card
from umpire.dice.sources import ThrownDice
from umpire.engine.report import total
from umpire.engine.state import Modifiers
from umpire.engine.table_rolls import Number, TableRoll
from umpire.errors import Refusal
from umpire.games.samurai import combat, moves
from umpire.games.samurai.phases import COLOURS, DECK
from umpire.games.samurai.profile import Profile
from umpire.games.samurai.rolls import Injuries
from umpire.text.words import count, listing

_WHO = "the figure"


def _injury(dice: ThrownDice, stated: Modifiers) -> str:
    if "hero" in stated and "ninja" in stated:
        raise Refusal("The striker is either a hero or a ninja. Leave one of the two out.")
    kind = next((kind for kind in ("hero", "ninja") if kind in stated), "samurai")
    striker = Profile(kind, tuple(kit for kit in ("hammer", "two weapons") if kit in stated))
    parts = combat.injury_terms(striker, Profile("hero" if "target hero" in stated else "samurai"), True)
    harm = dice.roll(Injuries(stated["hits"], total(parts)), "the injury")
    dice.tell(partial(combat.injury_working, "Injury", parts))
    if harm.killed:
        return "killed"
    stunned = f"stunned, losing {count(harm.stuns, 'action')} on its next card" if harm.stuns else ""
    return listing(filter(None, (count(harm.wounds, "wound") if harm.wounds else "", stunned)))


def _leap(made: str, failed: str, dice: ThrownDice, _: Modifiers) -> str:
    return made if combat.roll_leap(dice, "the hero") else failed


def _move(dice: ThrownDice, _: Modifiers) -> str:
    return f"up to {moves.roll_move(dice, _WHO)}″"


def _climb(dice: ThrownDice, _: Modifiers) -> str:
    return f"{_WHO} falls and is killed" if moves.roll_fall(dice, _WHO) else f"up {moves.CLIMB_INCHES}″"


def _door(tool: str, dice: ThrownDice, _: Modifiers) -> str:
    return count(combat.roll_door_damage(dice, "the door", tool), "point")


def _fire(dice: ThrownDice, _: Modifiers) -> str:
    return "the building is on fire, and everyone must run" if combat.roll_fire(dice) else "no fire"


def _card(dice: ThrownDice, stated: Modifiers) -> str:
    deck = {colour: stated[colour] for colour in COLOURS}
    if not any(deck.values()):
        raise Refusal("The deck is empty. Put its cards back: 7 red and 4 black.")
    colour = dice.roll(Card(tuple(deck.items())), "the next card")
    dice.tell(lambda _: "Left: " + listing(f"{n - (it == colour)} {it}" for it, n in deck.items()))
    return f"{colour}, so the {'Attacker' if colour == 'red' else 'Defender'} acts"


TABLE_ROLLS = (
    TableRoll(
        "Injury roll",
        "A d6 for each hit: 1 stuns, 2 to 4 wounds, 5 or 6 kills. Tick what the striker is or has",
        _injury,
        (Number("hits", "Hits taken", range(1, 3), 1),),
        ("hero", "ninja", "hammer", "two weapons", "target hero"),
        reading="the modifiers add up, and a kill is outright for anyone",
    ),
    TableRoll(
        "Leap in",
        "On a 1 or 2, a hero leaps into a melee and has a free attack",
        partial(_leap, "the hero has a free attack", "the hero lands beside his foes, with no free attack"),
    ),
    TableRoll(
        "Leap clear",
        "On a 1 or 2, a hero who faces several foes leaps out of contact",
        partial(_leap, "the hero is out of contact", "the hero stays in contact"),
    ),
    TableRoll("Climb", "A hero or ninja climbs 2″ of sheer wall, and falls on a 6", _climb),
    TableRoll("Move", "A d6 in inches", _move),
    TableRoll("Door damage by ram", "A d6 plus 3. Most doors take 50 points", partial(_door, "ram")),
    TableRoll(
        "Door damage by axe",
        "A d6 less 1",
        partial(_door, "axe"),
        reading="an ashigaru’s polearm does the same",
    ),
    TableRoll("Door damage by burning arrow", "A d6 for each shot", partial(_door, combat.ARROW)),
    TableRoll("Fire behind a door", "When a door gives way, a 6 sets the building on fire", _fire),
    TableRoll(
        "Initiative (draw a card)",
        "Red is the Attacker’s and black the Defender’s. Set the cards left before each draw",
        _card,
        tuple(Number(it, f"{it.title()} cards left", range(27), DECK[it]) for it in COLOURS),
        reading="a card stays out until the deck is empty",
    ),
)
