"""The seven Combat Effects, and the standing order that picks one when nobody is asked."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.board import grid
from umpire.dice.requests import Count, Die
from umpire.engine.actions import Action, StandingOrder, Timing, combatant, inflict
from umpire.engine.map import Map
from umpire.engine.report import die_sum, pool
from umpire.engine.state import Order
from umpire.engine.wording import Movement
from umpire.games.joyous import footwork
from umpire.games.joyous.footwork import HAZARD, OBSTACLE
from umpire.games.joyous.openings import BIGGER_BY, BREAKING_IMPACT, WHY_NOT, breakable
from umpire.games.joyous.profile import Profile
from umpire.games.joyous.rolls import SUCCESS, Contest
from umpire.games.joyous.state import Ground, Model, Play, State, condition, impact, shield, wields
from umpire.games.joyous.wounds import result, suffer

_DISTANCES = {"2 inches": 2, "1 inch": 1}
_BREAKS_ON, _STEEL_BREAKS_ON = 10, 12


def _foe(ground: Ground, winner: Model) -> Model | None:
    choice = ground.battle.choice
    return ground.battle.model(choice.foe) if choice and choice.model == winner.id else None


def _mapped(ground: Ground, winner: Model, foe: Model) -> Map[Profile, State] | None:
    """A table may fight where its map allows no contact, and then the map is no guide."""
    return ground if isinstance(ground, Map) and ground.in_contact(winner, foe) else None


def _behind(ground: Ground, model: Model, foe: Model, inches: int) -> str:
    """What would stop it going back this far: an obstacle, a hazard or nothing."""
    if mapped := _mapped(ground, model, foe):
        return footwork.retreat(mapped, model, foe, inches).stopped_by
    return next((thing for thing in (OBSTACLE, HAZARD) if thing in model.declared), "")


def _go_back(play: Play, leader: Model, follower: Model, inches: int) -> Movement | None:
    """Move both as far as there is room. Return the leader's move, if it had any."""
    ground = play.ground
    if mapped := _mapped(ground, leader, follower):
        play.cite_house_rule("giving ground on a map")
        path = footwork.retreat(mapped, leader, follower, inches).path
        footwork.give_ground(mapped, leader, follower, path)
        return Movement(path, []) if len(path) > 1 else None
    if _behind(ground, leader, follower, inches):
        return None
    for model in (leader, follower):
        ground.set_off(model)
    ground.engage(leader, follower)
    return Movement([], [], inches=inches)


class Effect(Action[Profile, State]):
    timing = Timing.CHOICE
    cost = 0
    merit = 0.0
    """Its `worth` to the bot player."""

    @property
    def label(self) -> str:
        return self.key.title()

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        foe = _foe(ground, model)
        mapped = foe and _mapped(ground, model, foe)
        return (foe and mapped and self.ways(mapped, model, foe)) or ("",)

    def unable(self, ground: Ground, model: Model) -> str | None:
        foe = _foe(ground, model)
        why = foe and (
            WHY_NOT[self.label](combatant(model), combatant(foe)) or self.hemmed_in(ground, model, foe)
        )
        return f"{why} Pick another effect." if why else None

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        return self.merit

    def perform(self, play: Play, model: Model, order: Order) -> None:
        foe = _foe(play.ground, model)
        assert foe, "the referee has checked that this model has a choice to make"
        self.apply(play, model, foe, order.choice)

    def within(self, profile: Profile) -> bool:
        """Whether it could ever be open to this profile."""
        return True

    def ways(self, ground: Map[Profile, State], winner: Model, foe: Model) -> Sequence[str]:
        """What there is to choose on a map."""
        return ()

    def hemmed_in(self, ground: Ground, winner: Model, foe: Model) -> str | None:
        return None

    def needs_dice(self, ground: Ground, winner: Model, foe: Model) -> bool:
        return False

    def apply(self, play: Play, winner: Model, foe: Model, way: str) -> None:
        """Carry out the effect, and record it."""
        raise NotImplementedError


class KnockDown(Effect):
    key = "knock down"
    merit = 0.3

    def within(self, profile: Profile) -> bool:
        return profile.size > BIGGER_BY or wields(profile, State(), "two-handed")

    def apply(self, play: Play, winner: Model, foe: Model, way: str) -> None:
        foe.state = replace(foe.state, down=True)
        play.record(self.key, winner, foe)


class PushBack(Effect):
    key = "push back"

    def ways(self, ground: Map[Profile, State], winner: Model, foe: Model) -> Sequence[str]:
        return () if _behind(ground, foe, winner, 1) else tuple(_DISTANCES)

    def needs_dice(self, ground: Ground, winner: Model, foe: Model) -> bool:
        return _behind(ground, foe, winner, 2) == HAZARD

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        foe = _foe(ground, model)
        behind = _behind(ground, foe, model, _DISTANCES.get(order.choice, 2)) if foe else ""
        return {HAZARD: 0.35, OBSTACLE: 0.1}.get(behind, 0.0)

    def apply(self, play: Play, winner: Model, foe: Model, way: str) -> None:
        inches = _DISTANCES.get(way, 2)
        behind = _behind(play.ground, foe, winner, inches)
        where = _go_back(play, foe, winner, inches)
        kind = f"push to {behind}" if where else behind
        if behind == HAZARD:
            safe = _agility_challenge(play, foe, winner)
            left = "safe" if safe else condition(foe.profile, foe.state)
            play.record(kind, winner, foe, where=where, condition=left)
            return
        if behind == OBSTACLE:
            play.cite_house_rule("how long Reach Advantage lasts")
            winner.state = replace(winner.state, cornered=(foe.id, play.battle.round + 1))
        play.record(kind if behind else self.key, winner, foe, where=where)


def _agility_challenge(play: Play, model: Model, pusher: Model) -> bool:
    body = model.profile.body
    passes = play.dice.roll(Count(2, 6, 1, body), f"{model.name}’s Agility Challenge")
    play.dice.tell(
        lambda faces: f"Agility Challenge {pool(faces)}\nNeeding {body} or less: {passes} of 2",
        "the Agility Challenge",
    )
    if passes == 2:
        return True
    inflict(
        play, pusher, model, replace(model.state, down=True) if passes else replace(model.state, out=True)
    )
    return False


class Maneuver(Effect):
    key = "maneuver"

    def ways(self, ground: Map[Profile, State], winner: Model, foe: Model) -> Sequence[str]:
        return [grid.name(square) for square in footwork.circling(ground, winner, foe)]

    def hemmed_in(self, ground: Ground, winner: Model, foe: Model) -> str | None:
        stuck = (mapped := _mapped(ground, winner, foe)) and not self.ways(mapped, winner, foe)
        return f"{winner.name} has no way round {foe.name}." if stuck else None

    def apply(self, play: Play, winner: Model, foe: Model, way: str) -> None:
        if (mapped := _mapped(play.ground, winner, foe)) and (square := mapped.board.square(way)):
            play.cite_house_rule("a Maneuver on a map")
            mapped.walk(winner, mapped.reach(winner).path(square))
        # Both have turned, so neither has the same thing behind it.
        winner.declared = foe.declared = ()
        play.record("maneuver to" if way else self.key, winner, foe, square=way or None)


class FallBack(Effect):
    key = "fall back"

    def ways(self, ground: Map[Profile, State], winner: Model, foe: Model) -> Sequence[str]:
        return [way for way, inches in _DISTANCES.items() if not _behind(ground, winner, foe, inches)]

    def hemmed_in(self, ground: Ground, winner: Model, foe: Model) -> str | None:
        return f"{winner.name} has no room to fall back." if _behind(ground, winner, foe, 1) else None

    def apply(self, play: Play, winner: Model, foe: Model, way: str) -> None:
        where = _go_back(play, winner, foe, _DISTANCES.get(way, 2))
        play.record(self.key, winner, foe, where=where)


class Attempt(Effect):
    """An effect that the dice may deny."""

    def within(self, profile: Profile) -> bool:
        return self.label in profile.traits

    def needs_dice(self, ground: Ground, winner: Model, foe: Model) -> bool:
        return True


class Disarm(Attempt):
    key = "disarm"
    merit = 0.15
    house = "the Disarm Challenge"

    def apply(self, play: Play, winner: Model, foe: Model, way: str) -> None:
        challenge = Contest(winner.profile.body, foe.profile.body, (winner.name, foe.name))
        margin = play.dice.roll(challenge, "the Challenge: ")
        play.show(f"Challenge: Body {challenge.first} against Body {challenge.second}")
        play.dice.tell(lambda faces: challenge.retell(faces)[0])
        play.name_marks(winner, foe)
        if margin > 0:
            foe.state = replace(foe.state, disarmed=True)
        play.record(self.key if margin > 0 else "disarm failed", winner, foe)


class Counterstrike(Attempt):
    key = "counterstrike"
    merit = 0.25

    def apply(self, play: Play, winner: Model, foe: Model, way: str) -> None:
        margin = self._score(play, winner) - self._score(play, foe)
        if margin <= 0:
            play.record("counterstrike failed", winner, foe)
            return
        play.show(f"{winner.name} wins by {margin}: {result(margin)}")
        play.cite_house_rule("a Counterstrike is a plain blow of Impact 1")
        inflict(play, winner, foe, suffer(play.dice, combatant(foe), margin, impact=1))
        kind = self.key if foe.state.out else "counterstrike saved"
        play.record(kind, winner, foe, condition=condition(foe.profile, foe.state))

    def _score(self, play: Play, model: Model) -> int:
        score = play.dice.roll(Count(2, 6, 1, SUCCESS), f"{model.name} in the Counterstrike")
        play.dice.tell(lambda faces: f"{model.name} {pool(faces)}: {score}")
        return score


class Break(Attempt):
    key = "break"
    merit = 0.05

    def within(self, profile: Profile) -> bool:
        return impact(profile, State()) >= BREAKING_IMPACT

    def apply(self, play: Play, winner: Model, foe: Model, way: str) -> None:
        item, force = breakable(combatant(foe)), impact(winner.profile, winner.state)
        assert item, "Break is open only against a foe who holds something"
        if item.name == "Buckler":
            play.cite_house_rule("a buckler counts as a shield")
        needed = _STEEL_BREAKS_ON if "steel" in item.qualities else _BREAKS_ON
        face = play.dice.roll(Die(6), f"breaking {foe.name}’s {item.name}")
        play.show(f"{die_sum(face, [(force, 'Impact')])}, needing {needed}")
        if broken := face + force >= needed:
            in_off_hand = shield(foe.profile, foe.state)
            foe.state = replace(foe.state, **{"shield_broken" if in_off_hand else "weapon_broken": True})
        play.record(self.key if broken else "break failed", winner, foe, item=item.name)


EFFECTS = (KnockDown(), PushBack(), Maneuver(), FallBack(), Disarm(), Counterstrike(), Break())


class Favourite(StandingOrder[Profile, State]):
    key = "effect"
    label = "Effect when attacked"

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return [effect.label for effect in EFFECTS if effect.within(model.profile)]


FAVOURITE = Favourite()


def default_choice(ground: Ground, model: Model) -> Order:
    """Its standing order if that is open, and otherwise the first effect that is."""
    foe, favourite = _foe(ground, model), FAVOURITE.current(ground, model)
    possible = [effect for effect in EFFECTS if not effect.unable(ground, model)]
    if foe and ground.battle.at_table:
        # The table has moved on, and any dice that it gives are meant for something else.
        possible = [effect for effect in possible if not effect.needs_dice(ground, model, foe)] or possible
    effect = next((effect for effect in possible if effect.label == favourite), possible[0])
    return Order(effect.key, model.id, choice=effect.choices(ground, model)[0])
