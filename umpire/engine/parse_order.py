"""Turning what a player typed into an order."""

from umpire.engine import modifiers, orders
from umpire.engine.actions import Action, Strike, TargetKind, Timing
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.state import Battle, Model, Order
from umpire.errors import Refusal
from umpire.text import lookup
from umpire.text.words import fold, listing, read_name

MELEE = "melee"
"""Any model may give this as its weapon."""


def _name(model: Model) -> str:
    return model.name


def model(battle: Battle, typed: str) -> Model:
    return lookup.find(typed, battle.models, "model in this battle", _name)


def weapons(game: Game, ground: Ground, attacker: Model) -> dict[str, Strike]:
    """Return each weapon that the model can name, and the first kind of attack that uses it."""
    found: dict[str, Strike] = {}
    for strike in game.strikes_in(ground.battle):
        if not strike.unable(ground, attacker):
            for weapon in filter(None, strike.choices(ground, attacker)):
                found.setdefault(weapon, strike)
    return found


def attack(
    game: Game, ground: Ground, attacker: Model, target: Model, weapon: str | None, stated: str | None
) -> Order:
    """Read an attack. A modifier such as `charge` chooses its kind, and otherwise the weapon does."""
    given = modifiers.read(stated, game.modifiers)
    if weapon:
        weapon = _weapon(game, ground, attacker, weapon)
        if _is_modifier(game, weapon) and weapon not in weapons(game, ground, attacker):
            weapon, given = None, given | modifiers.read(weapon, game.modifiers)
    strikes = game.strikes_in(ground.battle)
    kinds = [it for it in strikes if given.pop(it.key, None)] or [it for it in strikes if it.unasked]
    if weapon:
        kinds = _strikes_using(ground, attacker, weapon, kinds, strikes)
    able = [kind for kind in kinds if (weapon and kind.borrowed) or not kind.unable(ground, attacker)]
    if not able:
        raise Refusal(kinds[0].unable(ground, attacker) or "")

    def order(kind: Strike) -> Order:
        named = weapon if weapon and weapon in kind.choices(ground, attacker) else None
        choice = named or kind.usual_weapon(ground, attacker, given)
        return Order(kind.key, attacker.id, target.id, choice, modifiers=given)

    able = [kind for kind in able if not kind.unsuitable(ground, attacker, target)] or able
    able = [kind for kind in able if given.keys().isdisjoint(kind.ignores)] or able
    return _choose_attack(game, ground, attacker, target, [(kind, order(kind)) for kind in able])


def _is_modifier(game: Game, word: str) -> bool:
    return any(modifier.name == word for modifier in game.modifiers)


def _weapon(game: Game, ground: Ground, attacker: Model, typed: str) -> str:
    """Return a typed weapon's own name. It may be unusable now, or a modifier typed in the wrong box."""
    owned = [name for strike in game.strikes_in(ground.battle) for name in strike.choices(ground, attacker)]
    wanted = typed if lookup.exactly(typed, owned) else game.weapon_aliases.get(fold(typed), typed)
    if exact := lookup.exactly(wanted, [*owned, MELEE, *(modifier.name for modifier in game.modifiers)]):
        return exact[0]
    held, arms = weapons(game, ground, attacker), game.arms(attacker)
    nameless = not arms and not any(strike.melee for strike in held.values())
    usable = list(dict.fromkeys([*held, *arms, *([MELEE] if nameless else [])]))
    return lookup.find(wanted, usable, f"weapon for this attack by {attacker.name}")


def _strikes_using(
    ground: Ground, attacker: Model, weapon: str, kinds: list[Strike], strikes: list[Strike]
) -> list[Strike]:
    """Keep the `kinds` that go with the weapon. One that none of the `strikes` offers is for melee."""
    users = [strike for strike in strikes if weapon in strike.choices(ground, attacker)]
    users = users or [strike for strike in strikes if strike.melee and not strike.borrowed]
    if fitting := [kind for kind in kinds if kind in users]:
        return fitting
    asked = f"“{kinds[0].key}” is for {'melee' if kinds[0].melee else 'a shot'}"
    raise Refusal(f"{asked}, and does not go with weapon:{weapon}. Leave one of the two out.")


def _choose_attack(
    game: Game, ground: Ground, attacker: Model, target: Model, offers: list[tuple[Strike, Order]]
) -> Order:
    """Choose the first attack that is open. In a chat game, ask if the model could both shoot and close."""
    at_table, first = ground.battle.at_table, offers[0][1]
    if len(offers) == 1 or (at_table and not isinstance(ground, Map)):
        return first
    open_now = [
        (kind, order)
        for kind, order in offers
        if kind.timing is Timing.TURN and not orders.objection(ground, kind, order, enforced=True)
    ]
    if len({kind.melee for kind, _ in open_now}) < 2:
        return open_now[0][1] if open_now else first
    if ground.in_contact(attacker, target) or (at_table and open_now[0][1] is first):
        return open_now[0][1]
    ways = (
        f"modifiers:{kind.key}" if _is_modifier(game, kind.key) else f"weapon:{order.choice or MELEE}"
        for kind, order in open_now
    )
    raise Refusal(
        f"{attacker.name} could {listing((kind.label.lower() for kind, _ in open_now), 'or')}. "
        f"Say which, with {listing(ways, 'or')}, or use /act."
    )


def destination(ground: Ground, action: str, mover: Model, to: str | None) -> Order:
    """Read a move to a square, a model or, with no map, any place that the player names."""
    if not to or not fold(to):
        return Order(action, mover.id)
    named = lookup.exactly(to, ground.battle.models, _name)
    if not isinstance(ground, Map):
        if named:
            return Order(action, mover.id, named[0].id)
        return Order(action, mover.id, choice=read_name(to, "place"))
    if not named and (square := ground.board.square(to)):
        return Order(action, mover.id, square=square)
    return Order(action, mover.id, lookup.find(to, ground.battle.models, "square or model", _name).id)


def action(game: Game, battle: Battle, typed: str) -> Action:
    known = orders.actions_of(game, battle)
    # One that only other kinds of battle have is found too, so that its refusal can say why.
    others = () if battle.deploying else game.actions
    by_key = [action for action in (*known, *others) if fold(typed) in (action.key, fold(action.label))]
    return by_key[0] if by_key else lookup.find(typed, known, f"{game.title} action", lambda a: a.label)


def act(
    game: Game, ground: Ground, actor: Model, kind: Action, target: str | None, choice: str | None
) -> Order:
    """Read an order for any action. If it takes no target, its choice may be typed in the target's place."""
    if ground.battle.kind not in kind.where:
        raise Refusal(kind.elsewhere)
    if kind.target_kind is TargetKind.PLACE:
        return destination(ground, kind.key, actor, target)
    if why := kind.unable(ground, actor):
        raise Refusal(why)
    aimed = None
    if kind.target_kind is TargetKind.NOTHING:
        choice = choice or target
    elif target:
        aimed = model(ground.battle, target).id
    choices = kind.choices(ground, actor)
    if choice and not any(choices):
        raise Refusal(f"{kind.label} has nothing to choose. Leave “{read_name(choice, 'choice')}” out.")
    if not choice and kind.target_kind is TargetKind.NOTHING and len(choices) > 1:
        raise Refusal(f"{kind.label} needs a choice: {listing(choices, 'or')}.")
    if choice:
        wanted = game.weapon_aliases.get(fold(choice), choice)
        choice = lookup.find(wanted, choices, f"choice for {kind.label}")
    return Order(kind.key, actor.id, aimed, choice or choices[0])
