"""A hero's leaps. They cost no action, and may be tried on either side's card."""

from msgspec.structs import replace

from umpire.board import grid, paths
from umpire.board.grid import Square
from umpire.engine.actions import Action, StandingOrder, Timing
from umpire.engine.orders import legal_for
from umpire.engine.state import Modifiers, Order, Where, square_of
from umpire.errors import Refusal
from umpire.games.samurai import combat
from umpire.games.samurai.fighting import MAP_HEIGHT, BaseStrike, outnumbering, terrain_modifiers
from umpire.games.samurai.phases import on_enemy_card
from umpire.games.samurai.profile import Profile
from umpire.games.samurai.state import LEAPS, Ground, Model, Play, State, as_map, hands_full

INCHES = 3
_NOT_IN_A_LEAP = ("still", "target still", "higher", "cover")
_STUNTS = {"none": (), "leap clear": ("leap clear",), "leap in": ("leap",), "both": ("leap clear", "leap")}


def _in_range(ground: Ground, hero: Model) -> list[Square]:
    """List the free squares within a leap, nearest first. He clears figures, but not walls or shut doors."""
    field = as_map(ground)
    doors = [square for square, other in field.occupants.items() if other.sheet.fixture]
    squares = paths.reach_from(field.board, square_of(hero), [*doors, *field.shut_doors]).squares(INCHES)
    return [square for square in squares if square not in field.occupants]


def _square_beside(ground: Ground, hero: Model, foe: Model) -> Square | None:
    """Return the nearest square within a leap that touches the foe."""
    field = as_map(ground)
    if field.inches(hero, foe) > INCHES + 1:
        return None
    return next((s for s in _in_range(ground, hero) if paths.touching(field.board, s, square_of(foe))), None)


def _clear_square(ground: Ground, hero: Model) -> Square | None:
    """Return the square within a leap that is furthest from any foe, and out of contact."""
    foes = [square_of(foe) for foe in ground.battle.foes(hero)]
    free = (square for square in _in_range(ground, hero) if not ground.foes_around(hero, square))
    return max(free, key=lambda s: min((grid.distance(s, foe) for foe in foes), default=0), default=None)


def _not_a_hero(model: Model) -> str | None:
    return None if model.profile.hero else f"Only heroes leap, and {model.name} is not one."


class _Leap(Action[Profile, State]):
    timing = Timing.ANY
    where = Where.NO_MAP
    house = f"one free leap a card, of up to {INCHES}″"

    def unable(self, ground: Ground, model: Model) -> str | None:
        return _not_a_hero(model) or hands_full(model)

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if not ground.battle.round:
            return "No card has been drawn yet. Leap once the battle has begun."
        if model.state.fell_short or any(action in LEAPS for action in model.did):
            return f"{model.name} has tried a leap on this card (house rule). Wait for the next."
        return None


class LeapIn(_Leap, BaseStrike):
    key = "leap"
    label = "Leap at"

    def misstated(self, target: Model, order: Order) -> str | None:
        if idle := next((name for name in _NOT_IN_A_LEAP if name in order.modifiers), None):
            return f"“{idle}” does not count in a leap, which is a move and draws no blow. Leave it out."
        return super().misstated(target, order)

    def unsuitable(self, ground: Ground, model: Model, target: Model) -> str | None:
        if target.profile.door:
            return "A hero leaps at figures, not at doors. Choose another target."
        return None

    def untimely(self, ground: Ground, model: Model) -> str | None:
        in_melee = f"{model.name} is in a melee already. Attack." if ground.foes_touching(model) else None
        return super().untimely(ground, model) or in_melee

    def landing(self, ground: Ground, hero: Model, foe: Model) -> Square | None:
        """Return the square on which he would come down beside the foe."""
        return None

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        """Return the modifiers as they will be when he has landed."""
        foes = ground.foes_touching(model)
        if not ground.in_contact(model, target):
            model = replace(model, square=self.landing(ground, model, target) or model.square, declared=())
            foes = ground.foes_around(model, model.square)
        return outnumbering(ground, model, target, foes) | terrain_modifiers(ground, target, model, "target ")

    def land(self, play: Play, hero: Model, foe: Model) -> None:
        play.ground.set_off(hero)
        play.show(f"{hero.name} leaps at {foe.name}")

    def perform(self, play: Play, model: Model, order: Order) -> None:
        target = play.ground.target_of(order)
        if play.ground.in_contact(model, target):
            play.show(f"{model.name} leaps at {target.name}")
        else:
            model.change_state(climbed=0)
            self.land(play, model, target)
        model.did += (self.key,)
        self.strike(play, model, target, order)


class LeapInOnMap(LeapIn):
    where = Where.MAP
    height_rule = MAP_HEIGHT

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        if _square_beside(ground, model, target):
            return None
        return f"A leap of {INCHES}″ (house rule) cannot put {model.name} beside {target.name}. Move closer."

    def landing(self, ground: Ground, hero: Model, foe: Model) -> Square | None:
        # A table waives the distance, so any square that he could walk to will do.
        return _square_beside(ground, hero, foe) or ground.approach(hero, foe)

    def land(self, play: Play, hero: Model, foe: Model) -> None:
        if not (square := self.landing(play.ground, hero, foe)):
            raise Refusal(f"{hero.name} has nowhere to land beside {foe.name}. Choose another target.")
        as_map(play.ground).walk(hero, [square_of(hero), square])
        play.show(f"{hero.name} leaps to {grid.name(square)}")


class LeapClear(_Leap):
    key = "leap clear"

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if len(ground.foes_touching(model)) < 2:
            return f"A hero leaps clear only of several foes, and {model.name} is not facing two or more."
        return super().untimely(ground, model)

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        return 0.05 * len(ground.foes_touching(model))

    def land(self, play: Play, hero: Model) -> None:
        play.ground.set_off(hero)
        play.record("leap clear", hero)

    def perform(self, play: Play, model: Model, order: Order) -> None:
        if combat.roll_leap(play.dice, model.name):
            model.state, model.did = replace(model.state, climbed=0), (*model.did, self.key)
            self.land(play, model)
        else:
            model.change_state(fell_short=True)
            play.record("leap failed", model)


class LeapClearOnMap(LeapClear):
    where = Where.MAP

    def unable(self, ground: Ground, model: Model) -> str | None:
        if (why := super().unable(ground, model)) or _clear_square(ground, model):
            return why
        return f"{model.name} has no square within {INCHES}″ that is clear of the enemy. Fight on."

    def land(self, play: Play, hero: Model) -> None:
        square = _clear_square(play.ground, hero) or square_of(hero)
        as_map(play.ground).walk(hero, [square_of(hero), square])
        play.record("leap clear to square", hero, square=grid.name(square))


class Stunts(StandingOrder[Profile, State]):
    """The leaps that a hero tries unasked on the enemy's card."""

    key = "stunts"
    house = "stunts by standing order"
    where = Where.CHAT
    elsewhere = "At a table, leap when you like. Use /act with leap or leap clear."
    options = tuple(_STUNTS)

    def unable(self, ground: Ground, model: Model) -> str | None:
        return _not_a_hero(model)


def try_stunts(play: Play) -> None:
    """Make each leap that a hero's standing order asks for, and that is open to him now."""
    battle = play.battle
    for hero in battle.models:
        if Stunts.key in hero.standing_orders and on_enemy_card(battle, hero) and not battle.result:
            for leap in (play.game.action(key, battle) for key in _STUNTS[hero.standing_orders[Stunts.key]]):
                if order := next(legal_for(play.ground, hero, leap, enforced=True), None):
                    play.cite_house_rule(Stunts.house)
                    play.cite_house_rule(leap.house)
                    leap.perform(play, hero, order)
