"""What players settle beforehand, so that the Assault can be fought without asking anyone."""

from collections.abc import Callable, Sequence

from umpire.engine.actions import Action, Declare, StandingOrder, TargetKind, Timing
from umpire.engine.state import Modifiers, Order, Where
from umpire.games.havoc.combat import Roll, mad
from umpire.games.havoc.profile import Profile
from umpire.games.havoc.state import Ground, Model, Play, State

NEVER = "never"
BANNER_INCHES = 6
MAGUS_INCHES = 12
_ROLLS = tuple(roll.value for roll in Roll)

_MOST_NUMBERED = 23
"""With half and all, this many splits fill a menu."""


class Near(Declare[Profile, State]):
    """With no map, the player's word that a model is near a friendly specialist. It outlasts a move."""

    def __init__(self, position: str, words: str, specialist: str, is_one: Callable[[Profile], bool]) -> None:
        super().__init__(position, words)
        self.specialist = specialist
        self.is_one = is_one

    def unable(self, ground: Ground, model: Model) -> str | None:
        if self.key in model.declared or ground.specialists(model.side, self.is_one):
            return None
        return f"{model.name}’s side has no {self.specialist} standing. Bring one with /battle join."

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        # With no map, the bot player keeps its force together.
        return 0.0 if self.key in model.declared else 1.0


BANNER = Near("banner", "within 6″ of the banner", "Standard Bearer", lambda profile: profile.standard_bearer)
NEAR_MAGUS = Near("near magus", "facing foes within 12″ of its Magus", "Magus", lambda profile: profile.magus)


def banner_dice(ground: Ground, model: Model) -> int:
    """Return the MAD that a model gains from a Standard Bearer in range, itself included."""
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
        return ("half", "all", *map(str, range(1, min(most, _MOST_NUMBERED) + 1)))

    def attack_dice(self, ground: Ground, model: Model, banner: int) -> int | None:
        """Return the attack dice ordered, up to all that the model now has. None is the usual half."""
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
    where = Where.CHAT
    elsewhere = "At a table you choose each foe with /attack."

    def perform(self, play: Play, model: Model, order: Order) -> None:
        model.standing_orders[self.key] = str(order.target)
        play.record(self.key, model, play.ground.target_of(order))

    def chosen(self, play: Play, model: Model, foes: list[Model]) -> Model:
        """Return the foe that the model was told to strike, or else the likeliest to fall."""
        if named := [foe for foe in foes if str(foe.id) == model.standing_orders.get(self.key)]:
            return named[0]
        if len(foes) > 1:
            play.cite_house_rule("which foe is struck")
        return min(foes, key=lambda foe: (foe.profile.has_wounds, -foe.state.wounds, foe.profile.arm, foe.id))


class Blows(StandingOrder[Profile, State]):
    key = "blows"
    options = ("lethal", "non-lethal")

    def modifiers(self, model: Model) -> Modifiers:
        return {"non-lethal": 1} if model.standing_orders.get(self.key) == "non-lethal" else {}


def _spending_choices(ground: Ground, usual: str, *others: str) -> Sequence[str]:
    """Return the choices, the default first. At a table that is `never`: the players are there to say."""
    return (NEVER, usual, *others) if ground.battle.at_table else (usual, *others, NEVER)


class Tokens(StandingOrder[Profile, State]):
    key = "tokens"
    label = "Spend tokens"

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return _spending_choices(ground, "melee defence", "defence", "armour", "attack", "damage")

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        # At a table the default spends none, so the bot player has to give this order.
        return 0.05 if order.choice == "melee defence" else 0.0

    def roll(self, ground: Ground, model: Model, melee: bool) -> Roll | None:
        """Return the roll that the model spends a HAVOC token on, if any."""
        order = self.current(ground, model)
        if order == "melee defence":
            return Roll.DEFENCE if melee else None
        return None if order == NEVER else Roll(order)


class Augment(StandingOrder[Profile, State]):
    key = "augment"

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return _spending_choices(ground, *_ROLLS)

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.profile.magus else f"{model.name} is not a Magus. Give this order to one."

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        # A die counts for most in the smallest pool.
        return 0.05 if order.choice == Roll.DEFENCE else 0.0


class Swing(StandingOrder[Profile, State]):
    """When to stop for the Swing, which with no Assault before it offers little that Phase 2 did not."""

    key = "swing"
    label = "Stop for the Swing"
    where = Where.CHAT
    elsewhere = "A table always stops for the Swing. Pass it with /done."
    options = ("after an Assault", "always", NEVER)

    def perform(self, play: Play, model: Model, order: Order) -> None:
        for friend in play.battle.models:
            if friend.player == model.player and friend.side == model.side:
                friend.standing_orders[self.key] = order.choice
        play.record(self.key, model, choice=order.choice)

    def stops(self, ground: Ground, model: Model, after_assault: bool) -> bool:
        order = self.current(ground, model)
        return order == "always" or (after_assault and order != NEVER)


SPLIT, FOE, BLOWS, TOKENS, AUGMENT_ORDER, SWING_ORDER = Split(), Foe(), Blows(), Tokens(), Augment(), Swing()
ACTIONS = (BANNER, NEAR_MAGUS, AUGMENT_ORDER, SPLIT, TOKENS, SWING_ORDER, BLOWS, FOE)
