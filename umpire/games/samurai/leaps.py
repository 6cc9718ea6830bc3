"""A hero's leaps. They cost no action, and may be tried on either side's card."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.board import grid, paths
from umpire.board.grid import Square
from umpire.engine.actions import Action, StandingOrder, Timing, imagined
from umpire.engine.map import Map
from umpire.engine.orders import legal_for
from umpire.engine.state import Modifiers, Order, square_of
from umpire.errors import Refusal
from umpire.games.samurai import combat
from umpire.games.samurai.fighting import Onset, footing, outnumbering
from umpire.games.samurai.phases import on_enemy_card
from umpire.games.samurai.profile import Profile
from umpire.games.samurai.state import LEAPS, Ground, Model, Play, State, hands_full

INCHES = 3
_NOT_IN_A_LEAP = ("still", "target still", "higher", "cover")


def _in_range(ground: Map[Profile, State], hero: Model) -> list[Square]:
    """The free squares, nearest first. He goes over anyone's head, but not over a wall or a shut door."""
    doors = [square for square, other in ground.occupants.items() if other.sheet.fixture]
    squares = paths.spread(ground.board, square_of(hero), doors).squares(INCHES)
    return [square for square in squares if square not in ground.occupants]


def _beside(ground: Map[Profile, State], hero: Model, foe: Model) -> Square | None:
    if ground.inches(hero, foe) > INCHES + 1:
        return None
    return next((s for s in _in_range(ground, hero) if paths.touching(ground.board, s, square_of(foe))), None)


def _landing(ground: Map[Profile, State], hero: Model, foe: Model) -> Square | None:
    """Return where he comes down beside a foe. A table waives the distance."""
    return _beside(ground, hero, foe) or ground.beside(hero, foe)


def _clear(ground: Map[Profile, State], hero: Model) -> Square | None:
    """As far from any foe as he can get, if that is out of contact."""
    foes = [square_of(foe) for foe in ground.battle.foes(hero)]
    free = (s for s in _in_range(ground, hero) if not any(paths.touching(ground.board, s, f) for f in foes))
    return max(free, key=lambda s: min((grid.distance(s, foe) for foe in foes), default=0), default=None)


def _land_on(ground: Ground, hero: Model, square: Square | None) -> None:
    hero.state = replace(hero.state, climbed=0)
    if isinstance(ground, Map) and square:
        ground.walk(hero, [square_of(hero), square])
    else:
        ground.set_off(hero)


def _no_hero(model: Model) -> str | None:
    return None if model.profile.hero else f"Only heroes leap, and {model.name} is not one."


class _Leap(Action[Profile, State]):
    timing = Timing.ANY
    cost = 0
    house = f"one free leap a card, of up to {INCHES}″"

    def unable(self, ground: Ground, model: Model) -> str | None:
        return _no_hero(model) or hands_full(model)

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if not ground.battle.round:
            return "No card has been drawn yet. Leap once the battle has begun."
        if model.state.fell_short or any(deed in LEAPS for deed in model.did):
            return f"{model.name} has tried a leap on this card (house rule). Wait for the next."
        return None


class LeapIn(_Leap, Onset):
    key = "leap"
    label = "Leap at"

    def misstated(self, target: Model, order: Order) -> str | None:
        if idle := next((name for name in _NOT_IN_A_LEAP if name in order.modifiers), None):
            return f"“{idle}” does not count in a leap, which is a move and draws no blow. Leave it out."
        return super().misstated(target, order)

    def unsuitable(self, ground: Ground, model: Model, target: Model) -> str | None:
        return (
            "A hero leaps at figures, not at doors. Choose another target." if target.profile.door else None
        )

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if why := super().untimely(ground, model):
            return why
        return f"{model.name} is in a melee already. Attack." if ground.foes_touching(model) else None

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        if isinstance(ground, Map) and not _beside(ground, model, target):
            return (
                f"A leap of {INCHES}″ (house rule) cannot put {model.name} beside {target.name}. Move closer."
            )
        return None

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        """As things will stand when he has landed."""
        if not ground.in_contact(model, target):
            square = _landing(ground, model, target) if isinstance(ground, Map) else None
            model = replace(imagined(model, square or model.square), declared=())
        return outnumbering(ground, model, target) | footing(ground, target, model, "target ")

    def perform(self, play: Play, model: Model, order: Order) -> None:
        ground, target = play.ground, play.ground.target_of(order)
        square = None
        if not ground.in_contact(model, target):
            if isinstance(ground, Map) and not (square := _landing(ground, model, target)):
                raise Refusal(
                    f"{model.name} has nowhere to land beside {target.name}. Choose another target."
                )
            _land_on(ground, model, square)
        play.show(f"{model.name} leaps " + (f"to {grid.name(square)}" if square else f"at {target.name}"))
        model.did += ("leap",)
        self.strike(play, model, target, order)


class LeapClear(_Leap):
    key = "leap clear"

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if len(ground.foes_touching(model)) < 2:
            return f"A hero leaps clear only of several foes, and {model.name} is not facing two or more."
        return super().untimely(ground, model)

    def unable(self, ground: Ground, model: Model) -> str | None:
        if why := super().unable(ground, model):
            return why
        if isinstance(ground, Map) and not _clear(ground, model):
            return f"{model.name} has no square within {INCHES}″ that is clear of the enemy. Fight on."
        return None

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        return 0.05 * len(ground.foes_touching(model))

    def perform(self, play: Play, model: Model, order: Order) -> None:
        if not combat.leaps(play.dice, model.name):
            model.state = replace(model.state, fell_short=True)
            play.record("leap failed", model)
            return
        square = _clear(play.ground, model) if isinstance(play.ground, Map) else None
        _land_on(play.ground, model, square)
        model.did += ("leap clear",)
        if square:
            play.record("leap clear to square", model, square=grid.name(square))
        else:
            play.record("leap clear", model)


LEAP_IN, LEAP_CLEAR = LeapIn(), LeapClear()
_STUNTS: dict[str, tuple[Action[Profile, State], ...]] = {
    "none": (),
    "leap clear": (LEAP_CLEAR,),
    "leap in": (LEAP_IN,),
    "both": (LEAP_CLEAR, LEAP_IN),
}


class Stunts(StandingOrder[Profile, State]):
    """The leaps that a hero tries unasked on the enemy's card."""

    key = "stunts"
    house = "stunts by standing order"

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return tuple(_STUNTS)

    def unable(self, ground: Ground, model: Model) -> str | None:
        if ground.battle.at_table:
            return "At a table, leap when you like. Use /act with leap or leap clear."
        return _no_hero(model)


STUNTS = Stunts()


def try_stunts(play: Play) -> None:
    battle, ground = play.battle, play.ground
    for hero in battle.models:
        if STUNTS.key in hero.standing_orders and on_enemy_card(battle, hero) and not battle.result:
            for leap in _STUNTS[STUNTS.current(ground, hero)]:
                if order := next(legal_for(ground, hero, leap, enforced=True), None):
                    play.cite_house_rule(STUNTS.house)
                    play.cite_house_rule(leap.house)
                    leap.perform(play, hero, order)
