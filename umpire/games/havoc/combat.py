"""One blow or shot, and the Assault between two models that is made of a blow each way."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from umpire.dice.sources import Dice
from umpire.engine.attacks import Attack, Combatant, Matchup, Outcome
from umpire.engine.modifiers import BONUS
from umpire.engine.report import Term, pool_sum, summed, terms, total
from umpire.engine.state import Modifiers, Settings
from umpire.errors import Refusal
from umpire.games.havoc.profile import Profile
from umpire.games.havoc.rolls import Holds, Score
from umpire.games.havoc.state import State
from umpire.games.havoc.wounds import penalty, reduced, take_damage

ASSAULT, BLOW = "assault", "blow"
"""The melee actions of a matchup: a whole Assault between two, or one blow of a chat game's Assault."""
TARGET = "target "
DECLARED = "declared"
"""A modifier that no player states: the MAD with which a model has already declared in this Assault."""


class Roll(StrEnum):
    ATTACK = "attack"
    DEFENCE = "defence"
    DAMAGE = "damage"
    ARMOUR = "armour"
    DEATH = "death roll"


# The modifiers that add dice to each roll. No HAVOC token can boost the Death roll.
TOKEN = {roll: f"{roll} token" for roll in Roll if roll is not Roll.DEATH} | {Roll.ATTACK: "token"}
AUGMENT = {roll: f"{roll} augment" for roll in Roll} | {Roll.DEATH: "augment"}


class Blow(IntEnum):
    """How far a blow or a shot got."""

    NOT_MADE = 0
    MISSED = 1
    NO_DAMAGE = 2
    WOUNDED = 3


class Pool(NamedTuple):
    """The dice of one roll: a model's own, and then what is added or taken away."""

    owner: str
    label: str
    parts: tuple[Term, ...]
    house: tuple[str, ...]

    @property
    def prompt(self) -> str:
        return f"the {self.label} roll by {self.owner} (each 6 adds a die)"

    def working(self, faces: list[int]) -> str:
        label = self.label[0].upper() + self.label[1:]
        why = f"{label} dice: {summed(self.parts)}\n" if terms(self.parts[1:]) else ""
        rolled = pool_sum(faces, total(self.parts), 2, "best two") if faces else "0, with no dice"
        return f"{why}{label} {rolled}"


class DeclaredDice(NamedTuple):
    """A model's attack and defence dice, which stay fixed whatever Wounds it then takes."""

    name: str
    profile: Profile
    attack: tuple[Term, ...]
    defence: tuple[Term, ...]
    stated: Modifiers
    """Its own modifiers, with no `target` in front."""

    def pool(self, roll: Roll, label: str, *parts: Term) -> Pool:
        tokens, augment = self.stated.get(TOKEN[roll], 0), self.stated.get(AUGMENT[roll], 0)
        house = tuple(rule for rule, spent in (("HAVOC tokens", tokens), ("Augmentation", augment)) if spent)
        parts = (*parts, (tokens, "token"), (augment, "Augmentation"))
        if roll in (Roll.ATTACK, Roll.DEFENCE) and (bonus := self.stated.get(BONUS)):
            parts = (*parts, (max(bonus, -total(parts)), "stated"))
        return Pool(self.name, label, parts, house)


def _beats(dice: Dice, mine: Pool, theirs: Pool, won: str, lost: str) -> bool:
    """Roll one pool against another. `won` and `lost` say what each result means."""
    if not (score := dice.roll(Score(total(mine.parts)), mine.prompt)):
        dice.tell(lambda faces: f"{mine.working(faces)}: {lost}", *mine.house)
        return False
    dice.tell(mine.working, *mine.house)
    held = dice.roll(Holds(total(theirs.parts), score), theirs.prompt)

    def working(faces: list[int]) -> str:
        decided = f"holds, so {lost}" if held else f"fails, so {won}"
        return f"{theirs.working(faces)}, needing {score}: {decided}"

    dice.tell(working, *theirs.house)
    return not held


def blow(dice: Dice, striker: DeclaredDice, foe: DeclaredDice, state: State) -> tuple[Blow, State]:
    """Roll one blow or shot. Return how far it got, and the foe's state afterwards."""
    attack = striker.pool(Roll.ATTACK, "attack", *striker.attack)
    if not dice.step(_beats, attack, foe.pool(Roll.DEFENCE, "defence", *foe.defence), "a hit", "no hit"):
        return Blow.MISSED if total(attack.parts) else Blow.NOT_MADE, state
    damage = striker.pool(Roll.DAMAGE, "DMG", (striker.profile.dmg, ""))
    if not dice.step(
        _beats, damage, foe.pool(Roll.ARMOUR, "ARM", (foe.profile.arm, "")), "damage", "no damage"
    ):
        return Blow.NO_DAMAGE, state
    return Blow.WOUNDED, take_damage(dice, foe.name, foe.profile, state, striker.stated)


def mad(profile: Profile, state: State, banner: int) -> int:
    """Return a model's present MAD. The banner is added before the Wounds are taken off."""
    return reduced(profile.mad + banner, state.wounds)


def _banner(profile: Profile, stated: Modifiers, settings: Settings) -> int:
    return int(settings["banner_dice"]) if profile.standard_bearer or "banner" in stated else 0


def split_mad(who: Combatant[Profile, State], stated: Modifiers, settings: Settings) -> DeclaredDice:
    """Divide a combatant's present MAD between attack and defence."""
    dice = stated.get(DECLARED, mad(who.profile, who.state, _banner(who.profile, stated, settings)))
    attack = stated.get("attack", (dice + 1) // 2)
    if attack > dice:
        raise Refusal(f"{who.name} has MAD {dice} now, and cannot attack with {attack}. State fewer.")
    return DeclaredDice(who.name, who.profile, ((attack, ""),), ((dice - attack, ""),), stated)


def tell_split(dice: Dice, split: DeclaredDice, state: State, settings: Settings) -> None:
    own, banner = split.profile.mad, _banner(split.profile, split.stated, settings)

    def working(_: list[int]) -> str:
        changes = [(banner, "banner"), penalty(own + banner, state.wounds)]
        sums = f" (MAD {summed([(own, ''), *changes])})" if terms(changes) else ""
        why = " (as declared)" if DECLARED in split.stated else sums
        return f"{split.name}: {total(split.attack)} attack, {total(split.defence)} defence{why}"

    house = ["the banner’s dice"] if banner else []
    dice.tell(working, "the Assault", *house)


def for_target(stated: Modifiers) -> Modifiers:
    return {TARGET + name: n for name, n in stated.items()}


def each_side(matchup: Matchup[Profile, State]) -> tuple[Modifiers, Modifiers]:
    """Return the attacker's modifiers, and the target's without their prefix."""
    return (
        {name: n for name, n in matchup.modifiers if not name.startswith(TARGET)},
        {name.removeprefix(TARGET): n for name, n in matchup.modifiers if name.startswith(TARGET)},
    )


def build_attack(matchup: Matchup[Profile, State]) -> Attack[State]:
    """Return the rule for an attack. `blows` reads its outcome's detail."""
    stated, limit = dict(matchup.modifiers), int(dict(matchup.settings)["augment_limit"])
    if stated.get("augment", 0) > limit:
        raise Refusal(
            f"A roll takes {limit} Augmentation at most (house rule). State less, or raise augment_limit."
        )
    return _melee(matchup) if matchup.action in (ASSAULT, BLOW) else _shot(matchup)


def _melee(matchup: Matchup[Profile, State]) -> Attack[State]:
    attacker, target, settings = matchup.attacker, matchup.target, dict(matchup.settings)
    mine, theirs = each_side(matchup)
    first, second = split_mad(attacker, mine, settings), split_mad(target, theirs, settings)

    def rule(dice: Dice) -> Outcome[State]:
        if matchup.action == ASSAULT:
            tell_split(dice, first, attacker.state, settings)
            tell_split(dice, second, target.state, settings)
            dice.tell(lambda _: f"▸ {first.name} strikes")
        struck, their_state = blow(dice, first, second, target.state)
        if their_state.out or DECLARED in theirs:
            return Outcome(attacker.state, their_state, (struck, Blow.NOT_MADE))
        dice.tell(lambda _: f"▸ {second.name} strikes back")
        back, my_state = blow(dice, second, first, attacker.state)
        return Outcome(my_state, their_state, (struck, back))

    return rule


def _shot(matchup: Matchup[Profile, State]) -> Attack[State]:
    attacker, target = matchup.attacker, matchup.target
    mine, theirs = each_side(matchup)
    bought, cover = matchup.action == "bought", theirs.get("cover", 0)
    rat, rdf = attacker.profile.rat, target.profile.rdf
    attack = ((rat, ""), penalty(rat, 0 if bought else attacker.state.wounds))
    defence = ((rdf, ""), penalty(rdf, target.state.wounds), (cover, "cover"))
    shooter = DeclaredDice(attacker.name, attacker.profile, attack, (), mine)
    defender = DeclaredDice(target.name, target.profile, (), defence, theirs)
    house = ["shooting", *(rule for rule, applies in (("cover", cover), ("HAVOC tokens", bought)) if applies)]
    ignored = "A bought shot ignores its Wounds" if bought and attacker.state.wounds else ""

    def rule(dice: Dice) -> Outcome[State]:
        dice.tell(lambda _: ignored, *house)
        struck, state = blow(dice, shooter, defender, target.state)
        return Outcome(attacker.state, state, (struck, Blow.NOT_MADE))

    return rule


def blows(outcome: Outcome[State]) -> tuple[Blow, Blow]:
    """Return how far the attacker's blow got, and how far the blow back."""
    assert isinstance(outcome.detail, tuple)
    return outcome.detail
