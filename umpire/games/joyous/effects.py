"""The seven Combat Effects, and the standing order that picks one when nobody is asked."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from umpire.board import grid
from umpire.dice.requests import Count, Die
from umpire.dice.sources import Dice
from umpire.engine.actions import Action, StandingOrder, Timing
from umpire.engine.map import Map
from umpire.engine.report import die_sum, pool
from umpire.engine.resolving import add_chances, combatant, inflict
from umpire.engine.state import Order
from umpire.games.joyous.footwork import HAZARD, OBSTACLE, behind, circling, give_ground, map_under
from umpire.games.joyous.profile import Profile
from umpire.games.joyous.rolls import SUCCESS, Contest, scoring
from umpire.games.joyous.state import Ground, Hands, Model, Play, State, describe
from umpire.games.joyous.wounds import Combatant, resolve_wound, result
from umpire.text.words import count

_DISTANCES = {"2 inches": 2, "1 inch": 1}
_KNOCK_DOWN_SIZE_GAP = 2
BREAKING_IMPACT = 4
_BREAKS_ON, _STEEL_BREAKS_ON = 10, 12


def _foe(ground: Ground, winner: Model) -> Model | None:
    choice = ground.battle.choice
    return ground.battle.model(choice.foe) if choice and choice.model == winner.id else None


class Effect(Action[Profile, State]):
    """What the winner of a melee may do, when the loser comes through unhurt."""

    timing = Timing.CHOICE

    @property
    def label(self) -> str:
        return self.key.title()

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        foe = _foe(ground, model)
        mapped = foe and map_under(ground, model, foe)
        return (foe and mapped and self.map_choices(mapped, model, foe)) or ("",)

    def unable(self, ground: Ground, model: Model) -> str | None:
        foe = _foe(ground, model)
        why = foe and (self.why_not(combatant(model), combatant(foe)) or self.no_room(ground, model, foe))
        return f"{why} Pick another effect." if why else None

    def perform(self, play: Play, model: Model, order: Order) -> None:
        foe = _foe(play.ground, model)
        assert foe, "the referee has checked that this model has a choice to make"
        self.apply(play, model, foe, order.choice)

    def suits(self, profile: Profile) -> bool:
        """Say whether it could ever be open to this profile."""
        return True

    def why_not(self, winner: Combatant, foe: Combatant) -> str | None:
        """Return why the two figures' kit or condition rules it out, if it does."""
        return None

    def map_choices(self, ground: Map, winner: Model, foe: Model) -> Sequence[str]:
        """Return the distances or squares to choose from on a map."""
        return ()

    def no_room(self, ground: Ground, winner: Model, foe: Model) -> str | None:
        return None

    def needs_dice(self, ground: Ground, winner: Model, foe: Model) -> bool:
        return False

    def apply(self, play: Play, winner: Model, foe: Model, choice: str) -> None:
        """Carry out the effect, and record it."""
        raise NotImplementedError


class KnockDown(Effect):
    key = "knock down"
    merit = 0.3

    def suits(self, profile: Profile) -> bool:
        return profile.size > _KNOCK_DOWN_SIZE_GAP or "two-handed" in Hands(profile, State()).weapon_qualities

    def why_not(self, winner: Combatant, foe: Combatant) -> str | None:
        if foe.state.down:
            return f"{foe.name} is already down, and goes down only once (house rule)."
        towers = winner.profile.size - foe.profile.size >= _KNOCK_DOWN_SIZE_GAP
        if towers or "two-handed" in Hands(winner.profile, winner.state).weapon_qualities:
            return None
        return f"Knock Down needs a two-handed weapon, or a Size at least two above {foe.name}’s."

    def apply(self, play: Play, winner: Model, foe: Model, choice: str) -> None:
        foe.change_state(down=True)
        play.record(self.key, winner, foe)


class PushBack(Effect):
    key = "push back"

    def map_choices(self, ground: Map, winner: Model, foe: Model) -> Sequence[str]:
        return () if behind(ground, foe, winner, 1) else tuple(_DISTANCES)

    def needs_dice(self, ground: Ground, winner: Model, foe: Model) -> bool:
        return behind(ground, foe, winner, 2) == HAZARD

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        foe = _foe(ground, model)
        stop = behind(ground, foe, model, _DISTANCES.get(order.choice, 2)) if foe else ""
        return {HAZARD: 0.35, OBSTACLE: 0.1}.get(stop, 0.0)

    def apply(self, play: Play, winner: Model, foe: Model, choice: str) -> None:
        inches = _DISTANCES.get(choice, 2)
        stop = behind(play.ground, foe, winner, inches)
        where = give_ground(play, foe, winner, inches)
        left, before = None, foe.state
        if stop == HAZARD:
            if (passes := _agility_challenge(play, foe)) < 2:
                fallen = replace(foe.state, down=True) if passes else replace(foe.state, out=True)
                inflict(play, winner, foe, fallen)
            left = "safe" if passes == 2 else describe(foe.profile, foe.state)
        elif stop == OBSTACLE:
            play.cite_house_rule("how long Reach Advantage lasts")
            winner.change_state(cornered=(foe.id, play.battle.round + 1))
        kind = f"push to {stop}" if stop and where else stop or self.key
        play.record(kind, winner, foe, where=where, condition=left)
        if stop == HAZARD:
            challenge, out = _challenge_of(foe), replace(before, out=True)
            add_chances(
                play, self.key, winner, foe, before, lambda it: before if it.roll(challenge, "") else out
            )


def _challenge_of(model: Model) -> Count:
    return Count(2, 6, 1, model.profile.body)


def _agility_challenge(play: Play, model: Model) -> int:
    """Roll two dice against the model's Body, and return how many pass."""
    body = model.profile.body
    passes = play.dice.roll(_challenge_of(model), f"{model.name}’s Agility Challenge")
    passed = f"{passes} of 2 pass on {body} or less"
    play.dice.tell(lambda faces: f"Agility Challenge {pool(faces, lambda face: face <= body)}: {passed}")
    play.name_marks(model, attrgetter("profile.body"))
    play.cite_house_rule("the Agility Challenge")
    return passes


class Maneuver(Effect):
    key = "maneuver"

    def map_choices(self, ground: Map, winner: Model, foe: Model) -> Sequence[str]:
        return [grid.name(square) for square in circling(ground, winner, foe)]

    def no_room(self, ground: Ground, winner: Model, foe: Model) -> str | None:
        stuck = (mapped := map_under(ground, winner, foe)) and not self.map_choices(mapped, winner, foe)
        return f"{winner.name} has no way round {foe.name}." if stuck else None

    def apply(self, play: Play, winner: Model, foe: Model, choice: str) -> None:
        if (mapped := map_under(play.ground, winner, foe)) and (square := mapped.board.square(choice)):
            play.cite_house_rule("a Maneuver on a map")
            mapped.walk(winner, mapped.reach(winner).path(square))
        # Both have turned, so neither has the same thing behind it.
        winner.declared = foe.declared = ()
        play.record("maneuver to" if choice else self.key, winner, foe, square=choice or None)


class FallBack(Effect):
    key = "fall back"

    def map_choices(self, ground: Map, winner: Model, foe: Model) -> Sequence[str]:
        return [way for way, inches in _DISTANCES.items() if not behind(ground, winner, foe, inches)]

    def no_room(self, ground: Ground, winner: Model, foe: Model) -> str | None:
        return f"{winner.name} has no room to fall back." if behind(ground, winner, foe, 1) else None

    def apply(self, play: Play, winner: Model, foe: Model, choice: str) -> None:
        play.record(self.key, winner, foe, where=give_ground(play, winner, foe, _DISTANCES.get(choice, 2)))


class Attempt(Effect):
    """An effect that the dice may deny."""

    def suits(self, profile: Profile) -> bool:
        return self.label in profile.traits

    def needs_dice(self, ground: Ground, winner: Model, foe: Model) -> bool:
        return True


class Disarm(Attempt):
    key = "disarm"
    merit = 0.15
    house = "the Disarm Challenge"

    def why_not(self, winner: Combatant, foe: Combatant) -> str | None:
        if not self.suits(winner.profile):
            return f"{winner.name} lacks the Disarm skill."
        unarmed = [who.name for who in (winner, foe) if not Hands(who.profile, who.state).weapon]
        return f"Disarm needs a weapon on each side, and {unarmed[0]} is unarmed." if unarmed else None

    def apply(self, play: Play, winner: Model, foe: Model, choice: str) -> None:
        challenge = Contest(winner.profile.body, foe.profile.body, (winner.name, foe.name))
        margin = play.dice.roll(challenge, "the Challenge: ")
        play.show(f"Challenge: Body {challenge.first} against Body {challenge.second}")
        play.dice.tell(lambda faces: challenge.retell(faces)[0])
        for model in (winner, foe):
            play.name_marks(model, attrgetter("profile.body"))
        if margin > 0:
            foe.change_state(disarmed=True)
        play.record(self.key if margin > 0 else "disarm failed", winner, foe)


class Counterstrike(Attempt):
    key = "counterstrike"
    merit = 0.25

    def why_not(self, winner: Combatant, foe: Combatant) -> str | None:
        if not self.suits(winner.profile):
            return f"{winner.name} lacks the Counterstrike skill."
        held = Hands(winner.profile, winner.state).off_hand
        able = held and held.name != "Shield"
        return None if able else "Counterstrike needs a buckler or an off-hand dagger."

    def apply(self, play: Play, winner: Model, foe: Model, choice: str) -> None:
        loser = combatant(foe)

        def strike(dice: Dice) -> State | None:
            margin = roll_counterstrike(dice, winner.name, foe.name)
            return resolve_wound(dice, loser, margin, impact=1) if margin else None

        if struck := strike(play.dice):
            play.cite_house_rule("a Counterstrike is a plain blow of Impact 1")
            inflict(play, winner, foe, struck)
            play.name_marks(foe, attrgetter("profile.armour"))
            kind = self.key if foe.state.out else "counterstrike saved"
            play.record(kind, winner, foe, condition=describe(foe.profile, foe.state))
        else:
            play.record("counterstrike failed", winner, foe)
        add_chances(play, self.key, winner, foe, loser.state, lambda dice: strike(dice) or loser.state)


def roll_counterstrike(dice: Dice, striker: str, foe: str) -> int:
    """Roll two dice for each. Return the successes that the striker wins by, or 0."""

    def score(name: str) -> int:
        scored = dice.roll(Count(2, 6, 1, SUCCESS), f"{name} in the Counterstrike")
        dice.tell(lambda faces: f"{name} {scoring(faces)}: {count(scored, 'success', 'successes')}")
        return scored

    if margin := max(0, score(striker) - score(foe)):
        dice.tell(lambda _: f"{striker} wins by {margin}: {result(margin)}")
    return margin


def roll_break(dice: Dice, item: str, impact: int, steel: bool) -> bool:
    needed = _STEEL_BREAKS_ON if steel else _BREAKS_ON
    face = dice.roll(Die(6), f"breaking {item}")
    broken = face + impact >= needed
    rolled = die_sum(face, [(impact, "Impact")])
    dice.tell(lambda _: f"{rolled}, needing {needed}: {'breaks' if broken else 'holds'}")
    return broken


class Break(Attempt):
    key = "break"
    merit = 0.05

    def suits(self, profile: Profile) -> bool:
        return Hands(profile, State()).impact >= BREAKING_IMPACT

    def why_not(self, winner: Combatant, foe: Combatant) -> str | None:
        if Hands(winner.profile, winner.state).impact < BREAKING_IMPACT:
            return f"Break needs a weapon of Impact {BREAKING_IMPACT} or more."
        held = Hands(foe.profile, foe.state)
        if not (item := held.shield or held.weapon):
            return f"{foe.name} holds nothing to break."
        magical = "magical" in item.qualities
        return f"{foe.name}’s {item.name} is magical, and never breaks." if magical else None

    def apply(self, play: Play, winner: Model, foe: Model, choice: str) -> None:
        held, force = Hands(foe.profile, foe.state), Hands(winner.profile, winner.state).impact
        item = held.shield or held.weapon
        assert item, "Break is open only against a foe who holds something"
        if item.name == "Buckler":
            play.cite_house_rule("a buckler counts as a shield")
        if broken := roll_break(play.dice, f"{foe.name}’s {item.name}", force, "steel" in item.qualities):
            foe.change_state(**{"shield_broken" if held.shield else "weapon_broken": True})
        play.record(self.key if broken else "break failed", winner, foe, item=item.name)


EFFECTS = (KnockDown(), PushBack(), Maneuver(), FallBack(), Disarm(), Counterstrike(), Break())


class DefaultEffect(StandingOrder[Profile, State]):
    key = "effect"
    label = "Effect when attacked"

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return [effect.label for effect in EFFECTS if effect.suits(model.profile)]


DEFAULT_EFFECT = DefaultEffect()


def default_choice(ground: Ground, model: Model) -> Order:
    """Return the effect in its standing order if that is open, and otherwise the first that is."""
    foe, preferred = _foe(ground, model), DEFAULT_EFFECT.current(ground, model)
    possible = [effect for effect in EFFECTS if not effect.unable(ground, model)]
    if foe and ground.battle.at_table:
        # The table has moved on, and any dice that it gives are meant for something else.
        possible = [effect for effect in possible if not effect.needs_dice(ground, model, foe)] or possible
    effect = next((effect for effect in possible if effect.label == preferred), possible[0])
    return Order(effect.key, model.id, choice=effect.choices(ground, model)[0])
