"""What players settle beforehand, so that the Assault can be fought without asking anyone."""

from collections.abc import Callable, Sequence

from umpire.engine.actions import Action, Declare, StandingOrder, TargetKind, Timing
from umpire.engine.state import Order
from umpire.games.havoc.combat import Roll, mad
from umpire.games.havoc.profile import Profile
from umpire.games.havoc.state import Ground, Model, Play, State

NEVER = "never"
BANNER_INCHES = 6
MAGUS_INCHES = 12
_ROLLS = tuple(roll.value for roll in Roll)


class Near(Declare[Profile, State]):
    """With no map, the player's word for a distance to one of its own side. It outlasts a move."""

    def __init__(self, position: str, words: str, kind: str, is_one: Callable[[Profile], bool]) -> None:
        super().__init__(position, words)
        self.kind = kind
        self.is_one = is_one

    def unable(self, ground: Ground, model: Model) -> str | None:
        needed = self.key in model.declared or ground.specialists(model.side, self.is_one)
        return (
            None
            if needed
            else f"{model.name}’s side has no {self.kind} standing. Bring one with /battle join."
        )

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        """With no map, the bot player keeps its force together."""
        return 0.0 if self.key in model.declared else 1.0


BANNER = Near("banner", "within 6″ of the banner", "Standard Bearer", lambda profile: profile.standard_bearer)
NEAR_MAGUS = Near("near magus", "facing foes within 12″ of its Magus", "Magus", lambda profile: profile.magus)


def banner_dice(ground: Ground, model: Model) -> int:
    if not ground.battle.field and not model.profile.standard_bearer and BANNER.key not in model.declared:
        return 0
    for bearer in ground.specialists(model.side, BANNER.is_one):
        inches = 0 if bearer.id == model.id else ground.inches(bearer, model)
        if BANNER.key in model.declared if inches is None else inches <= BANNER_INCHES:
            return int(ground.battle.settings["banner_dice"])
    return 0


class Split(StandingOrder[Profile, State]):
    key = "split"
    label = "Attack dice"

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        most = model.profile.mad + int(ground.battle.settings["banner_dice"])
        return ("half", "all", *map(str, range(1, most + 1)))

    def attack_dice(self, ground: Ground, model: Model, banner: int) -> int | None:
        """None is the usual half. An order for more dice than it now has is an order for all."""
        if self.key not in model.standing_orders:
            return None
        order, dice = self.current(ground, model), mad(model.profile, model.state, banner)
        if order == "half":
            return None
        return dice if order == "all" else min(int(order), dice)


class Foe(Action[Profile, State]):
    key = "foe"
    label = "Strike first at"
    target_kind = TargetKind.FOE
    timing = Timing.ANY
    cost = 0

    def unable(self, ground: Ground, model: Model) -> str | None:
        return "At a table you choose each foe with /attack." if ground.battle.at_table else None

    def perform(self, play: Play, model: Model, order: Order) -> None:
        model.standing_orders[self.key] = str(order.target)
        play.say(f"{model.name} has a new standing order. {self.offer(play.ground, model, order)}")

    def chosen(self, model: Model, foes: list[Model]) -> Model:
        """The one that it was told to strike, or else the likeliest to fall."""
        named = model.standing_orders.get(self.key)
        return min(
            foes,
            key=lambda f: (str(f.id) != named, f.profile.has_wounds, -f.state.wounds, f.profile.arm, f.id),
        )


class Blows(StandingOrder[Profile, State]):
    key = "blows"

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return ("lethal", "non-lethal")


def _unasked(ground: Ground, usual: str, *others: str) -> Sequence[str]:
    """At a table the players are there to say, so by default nothing is spent for them."""
    return (NEVER, usual, *others) if ground.battle.at_table else (usual, *others, NEVER)


class Tokens(StandingOrder[Profile, State]):
    key = "tokens"
    label = "Spend tokens"

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return _unasked(ground, "melee defence", "defence", "armour", "attack", "damage")

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        """A table spends none unless told to."""
        return 0.05 if order.choice == "melee defence" else 0.0

    def roll(self, ground: Ground, model: Model, melee: bool) -> Roll | None:
        order = self.current(ground, model)
        if order == "melee defence":
            return Roll.DEFENCE if melee else None
        return None if order == NEVER else Roll(order)


class Augment(StandingOrder[Profile, State]):
    key = "augment"

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return _unasked(ground, *_ROLLS)

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.profile.magus else f"{model.name} is not a Magus. Give this order to one."

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        """A die counts for most in the smallest pool."""
        return 0.05 if order.choice == Roll.DEFENCE else 0.0


class Swing(StandingOrder[Profile, State]):
    """With no Assault before it, the Swing offers little that could not be bought in Phase 2."""

    key = "swing"
    label = "Stop for the Swing"

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return ("after an Assault", "always", NEVER)

    def unable(self, ground: Ground, model: Model) -> str | None:
        return "A table always stops for the Swing. Pass it with /done." if ground.battle.at_table else None

    def perform(self, play: Play, model: Model, order: Order) -> None:
        for friend in play.battle.models:
            if friend.player == model.player and friend.side == model.side:
                friend.standing_orders[self.key] = order.choice
        play.say(f"{model.name} and the rest have a new standing order. {self.label}: {order.choice}")

    def wanted(self, ground: Ground, model: Model, fought: bool) -> bool:
        order = self.current(ground, model)
        return ground.battle.at_table or order == "always" or (fought and order != NEVER)


SPLIT, FOE, BLOWS, TOKENS, AUGMENT_ORDER, SWING_ORDER = Split(), Foe(), Blows(), Tokens(), Augment(), Swing()
