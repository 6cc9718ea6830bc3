"""Attacking, shooting, and making ready to shoot."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.engine.actions import Action, Declare, StandingOrder, Strike
from umpire.engine.attacks import Outcome
from umpire.engine.map import Map
from umpire.engine.state import Modifiers, Order
from umpire.errors import Refusal
from umpire.games.samurai import burning
from umpire.games.samurai.phases import on_enemy_card
from umpire.games.samurai.profile import Profile
from umpire.games.samurai.state import (
    LOADS,
    Ground,
    Model,
    Play,
    State,
    actions_taken,
    hands_full,
    has_moved,
    is_ready,
)
from umpire.text.words import count

_NUMBERS = ("outnumber", "target outnumber")


def footing(ground: Ground, model: Model, foe: Model, prefix: str = "") -> Modifiers:
    """What a figure gains from where it stands."""
    gains = {
        "higher": ground.stands_in(model, "high ground") and not ground.stands_in(foe, "high ground"),
        "cover": ground.in_cover(model),
    }
    return {prefix + name: 1 for name, gained in gains.items() if gained}


def outnumbering(ground: Ground, model: Model, target: Model) -> Modifiers:
    """Each counts the friends who are in contact with the other."""
    lead = sum(friend is not model for friend in ground.foes_touching(target))
    lead -= sum(friend is not target for friend in ground.foes_touching(model))
    return {"outnumber" if lead > 0 else "target outnumber": abs(lead)} if lead else {}


class Onset(Strike[Profile, State]):
    """What all this game's attacks share."""

    ignores: tuple[str, ...] = ("target moving",)
    rivals = (("higher", "target higher"), ("outnumber", "target outnumber"))

    def misstated(self, target: Model, order: Order) -> str | None:
        if target.profile.door:
            return f"No modifier counts against a door. Leave out “{next(iter(order.modifiers))}”."
        return super().misstated(target, order)

    def strike(self, play: Play, model: Model, target: Model, order: Order) -> Outcome[State]:
        ground = play.ground
        found = {} if target.profile.door else self.situation(ground, model, target)
        if found.keys() & _NUMBERS and not order.modifiers.keys() & _NUMBERS:
            play.cite_house_rule("how outnumbering is counted")
        for prefix, one in (("", model), ("target ", target)):
            if f"{prefix}higher" in found and isinstance(ground, Map):
                play.cite_house_rule("height on a map")
            if f"{prefix}cover" in found and ground.stands_in(one, "heavy cover"):
                play.cite_house_rule("heavy cover counts as cover")
        outcome = super().strike(play, model, target, order)
        if target.state.burning:
            burning.announce(play, target)
        return outcome


class Attack(Onset):
    def unable(self, ground: Ground, model: Model) -> str | None:
        return hands_full(model)

    def unsuitable(self, ground: Ground, model: Model, target: Model) -> str | None:
        if target.profile.door and not model.profile.chops:
            return (
                f"{model.name} cannot chop down {target.name}. "
                "That takes an axe or an ashigaru’s polearm. Or use fire arrows, or a ram."
            )
        return None

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if actions_taken(model)[-2:] == [self.key] * 2:
            return f"{model.name} has attacked twice in a row, which is the most. Do something else."
        return None

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        found = outnumbering(ground, model, target)
        for prefix, one, other in (("", model, target), ("target ", target, model)):
            found |= footing(ground, one, other, prefix)
            if not has_moved(one) and (isinstance(ground, Map) or "still" in one.declared):
                found[f"{prefix}still"] = 1
        return found

    def perform(self, play: Play, model: Model, order: Order) -> None:
        if "still" in order.modifiers and has_moved(model) and not play.battle.at_table:
            raise Refusal(f"{model.name} has moved on this card, and so is not still. Leave that out.")
        super().perform(play, model, order)


class Fire(Onset):
    key = "fire"
    melee = False
    ignores = ("still", "target still", "higher", "cover", *_NUMBERS)

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return sorted(model.profile.missiles, key=lambda weapon: not is_ready(model.state, weapon))

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        return f"Fire at {ground.target_of(order).name} ({order.choice})"

    def unable(self, ground: Ground, model: Model) -> str | None:
        return hands_full(model) if model.profile.missiles else f"{model.name} has no bow or musket."

    def unsuitable(self, ground: Ground, model: Model, target: Model) -> str | None:
        if target.profile.door and "fire arrows" not in model.profile.kit:
            return f"Only fire arrows harm {target.name} from afar, and {model.name} has none."
        return None

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        if why := _wrong_missile(target, choice):
            return why
        if is_ready(model.state, choice):
            return ground.cannot_shoot(model, target, int(ground.battle.settings[f"{choice}_range"]))
        if choice == "bow":
            return f"{model.name} has no arrow nocked. Nock first."
        return f"{model.name}’s musket is not ready. It needs {count(model.state.to_load, 'more Load')}."

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        return footing(ground, target, model, "target ")

    def perform(self, play: Play, model: Model, order: Order) -> None:
        target = play.ground.target_of(order)
        if why := _wrong_missile(target, order.choice):
            raise Refusal(why)
        if isinstance(play.ground, Map) and not play.battle.at_table:
            play.cite_house_rule("missile ranges")
        self.strike(play, model, target, order)
        if "target moving" in order.modifiers and on_enemy_card(play.battle, model):
            model.state = replace(model.state, owed=model.state.owed + 1)
            play.remark(f"{model.name} has an action fewer on the next card")


def _wrong_missile(target: Model, weapon: str) -> str | None:
    return (
        f"A musket cannot burn {target.name}. Use the bow."
        if target.profile.door and weapon != "bow"
        else None
    )


class _Prepare(Action[Profile, State]):
    weapon: str
    already: str

    def unable(self, ground: Ground, model: Model) -> str | None:
        if self.weapon not in model.profile.kit:
            return f"{model.name} has no {self.weapon}."
        if is_ready(model.state, self.weapon):
            return f"{model.name}’s {self.weapon} is already {self.already}. Fire it."
        return hands_full(model)

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        return 0.01 if ground.foes_touching(model) else 0.1


class Nock(_Prepare):
    key = "nock"
    weapon = "bow"
    already = "nocked"

    def perform(self, play: Play, model: Model, order: Order) -> None:
        model.state = replace(model.state, nocked=True)
        play.record("nock", model)


class Load(_Prepare):
    key = "load"
    weapon = "musket"
    already = "loaded"

    def perform(self, play: Play, model: Model, order: Order) -> None:
        left = model.state.to_load - 1
        model.state = replace(model.state, to_load=left)
        play.record("load" if left else "loaded", model, done=LOADS - left, needed=LOADS)


class Still(Declare[Profile, State]):
    def untimely(self, ground: Ground, model: Model) -> str | None:
        """Allow it on either card: unlike cover, whether a figure has moved is not its player's word."""
        return None

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        if has_moved(model) and self.key not in model.declared:
            return "Halts, to be still on the next card"
        return super().offer(ground, model, order)

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        on_the_move = has_moved(model) and model.actions
        return 0.0 if self.key in model.declared or on_the_move else 0.05


class Watch(StandingOrder[Profile, State]):
    key = "watch"
    house = "watch"

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return ("off", "on")

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.profile.missiles else f"{model.name} has no bow or musket to keep watch with."

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        """Once the enemy is upon it, it cannot shoot at all. At a table, watch is only a reminder."""
        return 0.05 if order.choice == "on" and not ground.battle.at_table else 0.0


FIRE, WATCH = Fire(), Watch()


def draw_fire(play: Play, mover: Model) -> None:
    """Each enemy on watch shoots at a figure that has ended a move. A table is only reminded."""
    ground = play.ground
    for watcher in play.battle.foes(mover):
        if WATCH.current(ground, watcher) == "off" or FIRE.unable(ground, watcher) or not mover.fights:
            continue
        usable = (w for w in watcher.profile.missiles if not FIRE.out_of_reach(ground, watcher, mover, w))
        if not (weapon := next(usable, None)):
            continue
        if play.battle.at_table:
            play.remark(f"{watcher.name} is on watch, and may fire with “target moving”")
        else:
            play.cite_house_rule(WATCH.house)
            play.show(f"{watcher.name} fires from watch")
            FIRE.perform(
                play, watcher, Order("fire", watcher.id, mover.id, weapon, modifiers={"target moving": 1})
            )
