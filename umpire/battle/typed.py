"""Turning what a player typed into an order."""

from umpire import lookup
from umpire.battle import orders
from umpire.battle.ground import Ground
from umpire.battle.map import Map
from umpire.battle.state import Battle, Model, Modifiers, Order
from umpire.errors import Refusal
from umpire.games import modifiers
from umpire.games.actions import Action, Aim, Strike, Timing
from umpire.games.game import Game
from umpire.words import fold, listing, read_name


def _name(model: Model) -> str:
    return model.name


def model(battle: Battle, typed: str) -> Model:
    return lookup.find(typed, battle.models, "model in this battle", _name)


def weapons(game: Game, ground: Ground, attacker: Model) -> dict[str, Strike]:
    """Each weapon that the model can name, and the first kind of attack that uses it."""
    found: dict[str, Strike] = {}
    for strike in game.strikes:
        if not strike.unable(ground, attacker):
            for weapon in filter(None, strike.choices(ground, attacker)):
                found.setdefault(weapon, strike)
    return found


def attack(
    game: Game, ground: Ground, attacker: Model, target: Model, weapon: str | None, stated: str | None
) -> Order:
    """A modifier that names a kind of attack, such as `charge`, chooses it. Otherwise the weapon does."""
    given = modifiers.read(stated, game.modifiers)
    held = weapons(game, ground, attacker)
    if weapon and not lookup.exactly(weapon, held) and any(m.name == fold(weapon) for m in game.modifiers):
        weapon, given = None, given | modifiers.read(weapon, game.modifiers)
    strike = next((strike for strike in game.strikes if given.pop(strike.key, None)), None)
    if weapon:
        usable = [name for name in held if not strike or name in strike.choices(ground, attacker)]
        wanted = weapon if lookup.exactly(weapon, held) else game.weapon_aliases.get(fold(weapon), weapon)
        choice = lookup.find(wanted, usable, f"weapon for this attack by {attacker.name}")
        return Order((strike or held[choice]).key, attacker.id, target.id, choice, modifiers=given)
    if strike:
        return _with_default_weapon(ground, strike, attacker, target, given)
    return _obvious_attack(game, ground, attacker, target, given)


def _with_default_weapon(
    ground: Ground, strike: Strike, attacker: Model, target: Model, given: Modifiers
) -> Order:
    if why := strike.unable(ground, attacker):
        raise Refusal(why)
    return Order(strike.key, attacker.id, target.id, strike.choices(ground, attacker)[0], modifiers=given)


def _obvious_attack(game: Game, ground: Ground, attacker: Model, target: Model, given: Modifiers) -> Order:
    """The game's first kind of attack, unless it is barred and exactly one other is open."""
    able = [strike for strike in game.strikes if not strike.unable(ground, attacker)] or game.strikes[:1]
    able = [strike for strike in able if not strike.unsuitable(ground, attacker, target)] or able
    first, *others = (_with_default_weapon(ground, strike, attacker, target, given) for strike in able)

    def is_open(order: Order) -> bool:
        return not orders.objection(ground, game.action(order.action), order, enforced=True)

    if not isinstance(ground, Map) or is_open(first):
        return first
    open_orders = [o for o in others if game.action(o.action).timing is Timing.TURN and is_open(o)]
    if len(open_orders) > 1:
        kinds = listing((order.action for order in open_orders), "or")
        raise Refusal(f"{attacker.name} could {kinds}. Say which, with /act.")
    return open_orders[0] if open_orders else first


def destination(ground: Ground, action: str, mover: Model, to: str | None) -> Order:
    if not to or not fold(to):
        return Order(action, mover.id)
    named = lookup.exactly(to, ground.battle.models, _name)
    if not isinstance(ground, Map):
        return (
            Order(action, mover.id, named[0].id)
            if named
            else Order(action, mover.id, choice=read_name(to, "place"))
        )
    if not named and (square := ground.board.square(to)):
        return Order(action, mover.id, square=square)
    return Order(action, mover.id, lookup.find(to, ground.battle.models, "square or model", _name).id)


def action(game: Game, battle: Battle, typed: str) -> Action:
    known = orders.actions_of(game, battle)
    by_key = [action for action in known if action.key == fold(typed)]
    return by_key[0] if by_key else lookup.find(typed, known, f"{game.title} action", lambda a: a.label)


def act(
    game: Game, ground: Ground, actor: Model, kind: Action, target: str | None, choice: str | None
) -> Order:
    """For an action with no target, the choice may be typed in the target's place."""
    if kind.aim is Aim.PLACE:
        return destination(ground, kind.key, actor, target)
    if why := kind.unable(ground, actor):
        raise Refusal(why)
    aimed = None
    if kind.aim is Aim.NOTHING:
        choice = choice or target
    elif target:
        aimed = model(ground.battle, target).id
    choices = kind.choices(ground, actor)
    if choice and not any(choices):
        raise Refusal(f"{kind.label} has nothing to choose. Leave “{read_name(choice, 'choice')}” out.")
    if not choice and kind.aim is Aim.NOTHING and len(choices) > 1:
        raise Refusal(f"{kind.label} needs a choice: {listing(choices, 'or')}.")
    if choice:
        choice = lookup.find(
            game.weapon_aliases.get(fold(choice), choice), choices, f"choice for {kind.label}"
        )
    return Order(kind.key, actor.id, aimed, choice or choices[0])
