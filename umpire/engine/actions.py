"""The kinds of thing that a model can do. A game lists its own, built on these.

An action gives reasons, not booleans. The same methods decide what the menus offer, what the bot
player considers and what a refusal says.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Generic

from msgspec.structs import replace

from umpire.board import grid
from umpire.board.grid import Square
from umpire.engine.attacks import Matchup, Outcome
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.play import Play
from umpire.engine.resolving import combatant, resolve_attack
from umpire.engine.state import C, Model, Modifiers, Order, P, Where
from umpire.errors import Refusal
from umpire.text.words import listing


class TargetKind(Enum):
    """What an order for an action must name."""

    NOTHING = auto()
    FOE = auto()
    PLACE = auto()
    """A square, or a model to walk up to. With no map it may be left out."""


class Timing(Enum):
    """When an action can be taken."""

    TURN = auto()
    """Part of the model's activation."""
    ANY = auto()
    """Free, on anyone's turn."""
    CHOICE = auto()
    """Answers the battle's open `Choice`, and is possible only then."""


class Action(Generic[P, C]):
    """Something that a model can be ordered to do."""

    key: str
    """Lower case, as typed in `/act`. Buttons hold it, so it has no colon."""
    target_kind = TargetKind.NOTHING
    timing = Timing.TURN
    options: tuple[str, ...] = ("",)
    """Its `choices`, where every model has the same."""
    merit = 0.0
    """Its `worth`, where that is always the same."""
    house = ""
    """Names the house rule that this action is, if it is one."""
    rare = False
    """Whether menus keep it out of the way, and plans never choose it."""
    holds_turn = False
    """Whether it is free but only for its side's turn, which then waits until the player ends it."""
    readies: tuple[str, ...] = ()
    """The actions or weapons that it makes ready. A plan that needs one of them takes this first."""
    crew_name = ""
    """What its `crew` is called in a menu."""
    where = Where.ANYWHERE
    """The battles that have it. Variants of one action share a key, and differ in this."""
    elsewhere = "That is not possible in this kind of battle."
    """What a player is told who orders it in another."""

    @property
    def label(self) -> str:
        return self.key.capitalize()

    @property
    def cost(self) -> int:
        """The actions taken from the model after `perform`, which also sees `did` as it was before."""
        return 1 if self.timing is Timing.TURN else 0

    @property
    def planned(self) -> bool:
        """Whether the menu of plans offers it."""
        return self.timing is Timing.TURN and not self.rare

    def unfinished(self, model: Model[P, C]) -> bool:
        """Say whether the model is part of the way through it, so that a plan does it again."""
        return False

    def crew(self, ground: Ground[P, C], model: Model[P, C]) -> Sequence[Model[P, C]]:
        """List those who do this together with the model, itself included. Plans treat them as one."""
        return ()

    def landing_of(self, ground: Ground[P, C], model: Model[P, C], choice: str) -> Square | None:
        """Return the square that it takes the model to, if it is a way over a wall."""
        return None

    def caveat(self, ground: Ground[P, C], model: Model[P, C]) -> str:
        """Return a few words that a plan's description must add, such as a price."""
        return ""

    def choices(self, ground: Ground[P, C], model: Model[P, C]) -> Sequence[str]:
        """List the weapons or values that it may be done with, the default first."""
        return self.options

    def offer(self, ground: Ground[P, C], model: Model[P, C], order: Order) -> str:
        """Return the order's label in a menu: `Charge Brad (Axe)`."""
        if order.target is None:
            return f"{self.label}: {order.choice}" if order.choice else self.label
        weapon = f" ({order.choice})" if order.choice and order.choice not in self.options else ""
        return f"{self.label} {ground.target_of(order).name}{weapon}"

    def unable(self, ground: Ground[P, C], model: Model[P, C]) -> str | None:
        """Return why the model's kit or condition rules this out, if it does. It holds at a table too."""
        return None

    def unsuitable(self, ground: Ground[P, C], model: Model[P, C], target: Model[P, C]) -> str | None:
        """Return why this can never be done to such a target, if so. It holds at a table too."""
        return None

    def untimely(self, ground: Ground[P, C], model: Model[P, C]) -> str | None:
        """Return why the model may not do this at this point, if so. A table waives it."""
        return None

    def out_of_reach(
        self, ground: Ground[P, C], model: Model[P, C], target: Model[P, C], choice: str
    ) -> str | None:
        """Return why the target is too far or hidden, if it is. A table waives it."""
        return None

    def worth(self, ground: Ground[P, C], model: Model[P, C], order: Order) -> float:
        """Rate an order that has no odds, for the bot player: 0 is nothing, and 1 is like felling a foe."""
        return self.merit

    @property
    def has_worth(self) -> bool:
        return self.merit > 0 or type(self).worth is not Action.worth

    def perform(self, play: Play[P, C], model: Model[P, C], order: Order) -> None:
        """Carry out the order, and record what happened with `play.record`."""
        raise NotImplementedError


class Move(Action[P, C]):
    key = "move"
    target_kind = TargetKind.PLACE
    rolled = False
    """Whether a die says how far it goes, so that `inches` is only its best throw."""
    follows = ""
    """The move that it must come straight after, if any. A plan takes it whenever it can."""

    def inches(self, ground: Ground[P, C], model: Model[P, C]) -> int:
        """Return the furthest that this order can take the model."""
        raise NotImplementedError

    def pace(self, ground: Ground[P, C], model: Model[P, C]) -> int:
        """Return the furthest that it takes the model for each action spent."""
        return self.inches(ground, model)

    def futile(self, ground: Ground[P, C], model: Model[P, C], order: Order) -> bool:
        """Say whether this legal order would gain the model nothing, so that a plan passes it over."""
        return False

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        if ground.in_contact(model, target):
            return f"{model.name} is already beside {target.name}."
        return None

    def offer(self, ground: Ground[P, C], model: Model[P, C], order: Order) -> str:
        if order.target is not None:
            return f"{self.label} towards {ground.target_of(order).name}"
        return f"{self.label} towards the objective" if order.square else self.label

    def too_far(self, ground: Map[P, C], model: Model[P, C], square: Square) -> str | None:
        """Return why the move cannot end on this square, if so. A table waives it."""
        needed, most = ground.cost(model, square), self.inches(ground, model)
        if needed > most:
            return f"{grid.name(square)} is a move of {needed}″, and {model.name} has {most}″. Go less far."
        return None

    def perform(self, play: Play[P, C], model: Model[P, C], order: Order) -> None:
        where = play.ground.move(model, order, self.inches(play.ground, model))
        play.record(self.key, model, where=where)


class Deploy(Move):
    """A move before the battle. Models are placed as they join; each side may then rearrange its own."""

    cost = 0
    label = "Deploy"

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        return "During deployment, name a square in your zone."

    def too_far(self, ground: Map, model: Model, square: Square) -> str | None:
        if (there := ground.occupants.get(square)) and there.player != model.player:
            return f"{there.name} is on {grid.name(square)}. Choose another square."
        if square not in ground.scenario.sides[model.side].zone:
            return f"{grid.name(square)} is outside your deployment zone. Choose a shaded square."
        return None

    def perform(self, play: Play, model: Model, order: Order) -> None:
        if order.square is None:
            raise Refusal("During deployment, name a square in your zone.")
        for other in play.battle.models:
            if other.square == order.square:
                other.square = model.square
                play.show(f"It changes places with {other.name}")
        model.square = order.square
        play.record("deploy", model, square=grid.name(order.square))


class Strike(Action[P, C]):
    """An attack that the game's `build_attack` resolves, and that menus show the chance of."""

    key = "attack"
    target_kind = TargetKind.FOE
    melee = True
    unasked = True
    """Whether `/attack` may take it when nothing says which attack is meant."""
    borrowed = False
    """Its weapon is in no profile, so a ruling may suppose that the model has it."""
    later = ""
    """When its dice are rolled, if not at once: `in the Assault`."""
    opens_choice = False
    """Whether it can leave its player a choice, which stops a group's plan."""
    ignores: tuple[str, ...] = ()
    """The modifiers that belong to shots, if this is melee, or to melee, if it is a shot."""
    rivals: tuple[tuple[str, str], ...] = ()
    """Pairs of modifiers that cannot both hold. Stating one displaces the other, if that was worked out."""

    def when_loaded(self, state: C) -> C:
        """Return the condition in which a model would have its weapon ready for this attack."""
        return state

    @property
    def way(self) -> str:
        """The way of attacking that it belongs to, as a `Plan` names it."""
        return self.key if self.borrowed else "melee" if self.melee else "shoot"

    def usual_weapon(self, ground: Ground[P, C], model: Model[P, C], stated: Modifiers) -> str:
        return self.choices(ground, model)[0]

    def misstated(self, target: Model[P, C], order: Order) -> str | None:
        """Return why the order's modifiers do not fit this attack, if so. None is dropped silently."""
        stated = order.modifiers
        if idle := next((name for name in self.ignores if name in stated), None):
            if self.melee:
                return f"“{idle}” counts only against a shot. Leave it out, or shoot."
            return f"“{idle}” counts only in melee. Leave it out of a shot."
        for one, other in self.rivals:
            if stated.get(one) and stated.get(other):
                return f"“{one}” and “{other}” cannot both be so. Keep one."
        return None

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        return ground.cannot_reach(model, target)

    def out_of_range(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        """Return why the target would be `out_of_reach` even with the weapon ready."""
        return self.out_of_reach(ground, model, target, choice)

    def situation(self, ground: Ground[P, C], model: Model[P, C], target: Model[P, C]) -> Modifiers:
        """Return the modifiers that follow from the battle. Any that are stated take their place."""
        return {}

    def stated_condition(self, model: Model[P, C], stated: Modifiers, prefix: str) -> C:
        """Return the condition that a ruling's modifiers give a model. The target's begin with `prefix`."""
        return model.state

    def matchup(
        self, ground: Ground[P, C], model: Model[P, C], target: Model[P, C], order: Order, named: bool = True
    ) -> Matchup[P, C]:
        """Gather what decides this attack. Unless `named`, copies of a profile share their cached odds."""
        modifiers = self.situation(ground, model, target)
        mine, theirs = combatant(model, named), combatant(target, named)
        if order.modifiers:
            if why := self.misstated(target, order):
                raise Refusal(why)
            displaced = {name for pair in self.rivals if order.modifiers.keys() & pair for name in pair}
            modifiers = {name: n for name, n in modifiers.items() if name not in displaced} | order.modifiers
            mine = replace(mine, state=self.stated_condition(model, order.modifiers, ""))
            theirs = replace(theirs, state=self.stated_condition(target, order.modifiers, "target "))
        settings = tuple(ground.battle.settings.items())
        return Matchup(mine, theirs, self.key, order.choice, tuple(modifiers.items()), settings)

    def perform(self, play: Play[P, C], model: Model[P, C], order: Order) -> None:
        self.strike(play, model, play.ground.target_of(order), order)

    def strike(self, play: Play[P, C], model: Model[P, C], target: Model[P, C], order: Order) -> Outcome[C]:
        """Engage the target if this is melee, and resolve the attack."""
        if self.melee:
            play.ground.engage(model, target)
        return resolve_attack(play, model, target, self.matchup(play.ground, model, target, order))


def held_in_melee(ground: Ground[P, C], model: Model[P, C], rule: str) -> str | None:
    """Return the objection to a model leaving its melee, if it is in one. `rule` ends the sentence."""
    foes = ground.foes_touching(model)
    return f"{model.name} is in contact with {listing(f.name for f in foes)}, and {rule}" if foes else None


class StandingOrder(Action[P, C]):
    """A choice made in advance, so that nobody waits for it off their turn. The first is the default."""

    timing = Timing.ANY

    def current(self, ground: Ground[P, C], model: Model[P, C]) -> str:
        choices = self.choices(ground, model)
        given = model.standing_orders.get(self.key)
        return given if given and given in choices else choices[0]

    def perform(self, play: Play[P, C], model: Model[P, C], order: Order) -> None:
        model.standing_orders[self.key] = order.choice
        play.record("standing order", model, label=self.label, choice=order.choice)


class Declare(Action[P, C]):
    """A player's word on where their model stands, when there is no map. Saying it again takes it back."""

    timing = Timing.ANY
    where = Where.NO_MAP
    elsewhere = "The map says where a model stands. Move it there."

    def __init__(self, position: str, words: str, instead_of: str = "") -> None:
        self.key = position
        self.words = words
        self.instead_of = instead_of

    def untimely(self, ground: Ground[P, C], model: Model[P, C]) -> str | None:
        if ground.battle.started and model.side != ground.battle.to_act:
            return f"Say where {model.name} stands on your own turn, and not on the enemy’s."
        return None

    def offer(self, ground: Ground[P, C], model: Model[P, C], order: Order) -> str:
        return f"{'No longer' if self.key in model.declared else 'Stands'} {self.words}"

    def after(self, declared: tuple[str, ...]) -> tuple[str, ...]:
        """Return a model's declared positions once this one has been declared, or taken back."""
        others = tuple(position for position in declared if position not in (self.key, self.instead_of))
        return others if self.key in declared else (*others, self.key)

    def perform(self, play: Play[P, C], model: Model[P, C], order: Order) -> None:
        model.declared = self.after(model.declared)
        play.record("declare" if self.key in model.declared else "undeclare", model, position=self.words)
