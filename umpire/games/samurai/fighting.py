"""Attacking, shooting, and making ready to shoot."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from umpire.engine.actions import Action, Declare, StandingOrder, Strike
from umpire.engine.attacks import Outcome
from umpire.engine.modifiers import BONUS
from umpire.engine.state import Modifiers, Order, Where
from umpire.errors import Refusal
from umpire.games.samurai import burning
from umpire.games.samurai.phases import on_enemy_card
from umpire.games.samurai.profile import Profile
from umpire.games.samurai.state import LOADS, Ground, Model, Play, State, actions_taken, hands_full, has_moved
from umpire.text.words import count

MAP_HEIGHT = "height on a map"
_OUTNUMBERING = ("outnumber", "target outnumber")


def terrain_modifiers(ground: Ground, model: Model, foe: Model, prefix: str = "") -> Modifiers:
    """Return the height and cover that a figure has against this foe."""
    gains = {
        "higher": ground.stands_in(model, "high ground") and not ground.stands_in(foe, "high ground"),
        "cover": ground.in_cover(model),
    }
    return {prefix + name: 1 for name, gained in gains.items() if gained}


def outnumbering(ground: Ground, model: Model, target: Model, foes: list[Model]) -> Modifiers:
    """Set the model's friends who touch the target against its other `foes` in contact."""
    lead = sum(friend is not model for friend in ground.foes_touching(target))
    lead -= sum(foe is not target for foe in foes)
    return {"outnumber" if lead > 0 else "target outnumber": abs(lead)} if lead else {}


class BaseStrike(Strike[Profile, State]):
    """An attack that names the house rules behind its modifiers, and can start a fire."""

    ignores: tuple[str, ...] = ("target moving",)
    rivals = (("higher", "target higher"), ("outnumber", "target outnumber"))
    height_rule = ""
    """The house rule that decides who is higher, where the players do not say."""

    def misstated(self, target: Model, order: Order) -> str | None:
        if target.profile.door and (idle := [name for name in order.modifiers if name != BONUS]):
            return f"Only +n counts against a door. Leave out “{idle[0]}”."
        return super().misstated(target, order)

    def strike(self, play: Play, model: Model, target: Model, order: Order) -> Outcome[State]:
        ground = play.ground
        found = {} if target.profile.door else self.situation(ground, model, target)
        if found.keys() & _OUTNUMBERING and not order.modifiers.keys() & _OUTNUMBERING:
            play.cite_house_rule("how outnumbering is counted")
        for prefix, one in (("", model), ("target ", target)):
            if f"{prefix}higher" in found:
                play.cite_house_rule(self.height_rule)
            if f"{prefix}cover" in found and ground.stands_in(one, "heavy cover"):
                play.cite_house_rule("heavy cover counts as cover")
        outcome = super().strike(play, model, target, order)
        if target.state.burning:
            burning.announce(play, target)
        return outcome


class Attack(BaseStrike):
    where = Where.NO_MAP

    def is_still(self, model: Model) -> bool:
        return not has_moved(model) and "still" in model.declared

    def unable(self, ground: Ground, model: Model) -> str | None:
        return hands_full(model) if model.state.carrying else None

    def unsuitable(self, ground: Ground, model: Model, target: Model) -> str | None:
        if target.profile.door and not model.profile.chops_doors:
            return (
                f"{model.name} cannot chop down {target.name}. "
                "That takes an axe or an ashigaru’s polearm. Or use fire arrows, or a ram."
            )
        return None

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if actions_taken(model)[-2:] == [self.key] * 2:
            return f"{model.name} has attacked twice in a row, which is the most. Do something else."
        # One who has let go of the ram must wait to strike, but may close on a foe meanwhile.
        return hands_full(model)

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        found = outnumbering(ground, model, target, ground.foes_touching(model))
        for prefix, one, other in (("", model, target), ("target ", target, model)):
            found |= terrain_modifiers(ground, one, other, prefix)
            if self.is_still(one):
                found[f"{prefix}still"] = 1
        return found

    def perform(self, play: Play, model: Model, order: Order) -> None:
        if "still" in order.modifiers and has_moved(model):
            play.object_to(f"{model.name} has moved on this card, and so is not still. Leave that out.")
        super().perform(play, model, order)


class AttackOnMap(Attack):
    where = Where.MAP
    height_rule = MAP_HEIGHT

    def is_still(self, model: Model) -> bool:
        return not has_moved(model)


class Fire(BaseStrike):
    key = "fire"
    where = Where.NO_MAP
    melee = False
    ignores = ("still", "target still", "higher", "cover", *_OUTNUMBERING)

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return sorted(model.profile.missiles, key=lambda weapon: not model.state.is_ready(weapon))

    def when_loaded(self, state: State) -> State:
        return replace(state, nocked=True, to_load=0)

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        return f"Fire at {ground.target_of(order).name} ({order.choice})"

    def unable(self, ground: Ground, model: Model) -> str | None:
        return hands_full(model) if model.profile.missiles else f"{model.name} has no bow or musket."

    def unsuitable(self, ground: Ground, model: Model, target: Model) -> str | None:
        if target.profile.door and "fire arrows" not in model.profile.kit:
            return f"Only fire arrows harm {target.name} from afar, and {model.name} has none."
        return None

    def out_of_range(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        inches = int(ground.battle.settings[f"{choice}_range"])
        return _wrong_missile(target, choice) or ground.cannot_shoot(model, target, inches)

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        if model.state.is_ready(choice) or _wrong_missile(target, choice):
            return self.out_of_range(ground, model, target, choice)
        if choice == "bow":
            return f"{model.name} has no arrow nocked. Nock first."
        return f"{model.name}’s musket is not ready. It needs {count(model.state.to_load, 'more Load')}."

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        return terrain_modifiers(ground, target, model, "target ")

    def perform(self, play: Play, model: Model, order: Order) -> None:
        target = play.ground.target_of(order)
        if why := _wrong_missile(target, order.choice):
            raise Refusal(why)
        self.strike(play, model, target, order)
        if "target moving" in order.modifiers and on_enemy_card(play.battle, model):
            model.change_state(owed=model.state.owed + 1)
            play.remark(f"{model.name} has an action fewer on the next card")


class FireOnTableMap(Fire):
    where = Where.TABLE_MAP
    height_rule = MAP_HEIGHT


class FireOnChatMap(Fire):
    where = Where.CHAT_MAP
    height_rule = MAP_HEIGHT
    house = "missile ranges"


def _wrong_missile(target: Model, weapon: str) -> str | None:
    if target.profile.door and weapon != "bow":
        return f"A musket cannot burn {target.name}. Use the bow."
    return None


class _ReadyWeapon(Action[Profile, State]):
    weapon: str
    already: str

    def unable(self, ground: Ground, model: Model) -> str | None:
        if self.weapon not in model.profile.kit:
            return f"{model.name} has no {self.weapon}."
        if model.state.is_ready(self.weapon):
            return f"{model.name}’s {self.weapon} is already {self.already}. Fire it."
        return hands_full(model)

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        return 0.01 if ground.foes_touching(model) else 0.1


class Nock(_ReadyWeapon):
    key, weapon, already = "nock", "bow", "nocked"
    readies = (weapon,)

    def perform(self, play: Play, model: Model, order: Order) -> None:
        model.change_state(nocked=True)
        play.record("nock", model)


class Load(_ReadyWeapon):
    key, weapon, already = "load", "musket", "loaded"
    readies = (weapon,)

    def unfinished(self, model: Model) -> bool:
        return model.state.to_load > 0

    def perform(self, play: Play, model: Model, order: Order) -> None:
        left = model.state.to_load - 1
        model.change_state(to_load=left)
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
    """The order to shoot at an enemy who moves. At a table it is only a reminder."""

    key = "watch"
    house = "watch"
    where = Where.TABLE
    options = ("off", "on")

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.profile.missiles else f"{model.name} has no bow or musket to keep watch with."

    def react(self, play: Play, watcher: Model, shot: Order) -> None:
        play.remark(f"{watcher.name} is on watch, and may fire with “target moving”")


class WatchInChat(Watch):
    where = Where.CHAT

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        """Favour keeping watch, as the figure cannot shoot at all once the enemy is upon it."""
        return 0.05 if order.choice == "on" else 0.0

    def react(self, play: Play, watcher: Model, shot: Order) -> None:
        fire = play.game.action("fire", play.battle)
        play.cite_house_rule(self.house)
        play.cite_house_rule(fire.house)
        play.show(f"{watcher.name} fires from watch")
        fire.perform(play, watcher, shot)


def trigger_watch(play: Play, mover: Model) -> None:
    """Let each enemy on watch who has a shot react to a figure that has ended a move."""
    ground, fire = play.ground, play.game.action("fire", play.battle)
    watch = cast(Watch, play.game.action("watch", play.battle))
    for watcher in play.battle.foes(mover):
        if watch.current(ground, watcher) == "off" or fire.unable(ground, watcher) or not mover.fights:
            continue
        usable = (w for w in watcher.profile.missiles if not fire.out_of_reach(ground, watcher, mover, w))
        if weapon := next(usable, None):
            shot = Order("fire", watcher.id, mover.id, weapon, modifiers={"target moving": 1})
            watch.react(play, watcher, shot)
