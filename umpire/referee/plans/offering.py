"""The plans that a menu offers."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from umpire.board import grid
from umpire.engine import goal_status, orders
from umpire.engine.actions import Timing
from umpire.engine.buildings import scenario_now
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.state import Model, Plan
from umpire.referee.plans import following, moving
from umpire.referee.plans.attacking import MELEE, SHOOT, Attacker
from umpire.referee.plans.describing import ROOM, describe, shares_of_work
from umpire.referee.plans.sharing import Forecasts
from umpire.referee.plans.usable import usable
from umpire.text.words import clip

_ATTACKS_FIRST = 12
"""How many attacks come before the other plans, so that those are on a menu's first page."""
_MOST_CHOICES = 3
_PRESSING = 0.2
"""The worth of an action that is offered before any attack, such as standing up."""
_MOST_ASKED = 8
"""How many of a group, the nearest first, are asked whether they could attack a target."""
_Way = tuple[str, str, bool]
"""A way to attack, what its label says before the foe's name, and whether the foe is within reach."""


class Offer(NamedTuple):
    """A plan as a menu shows it."""

    plan: Plan
    label: str
    about: Callable[[bool], str | None]
    """Return what it would come to, such as its chance. Given False, return None rather than work it out."""
    within_reach: bool = False
    """Whether it is an attack that could land in this activation."""


def offers(game: Game, ground: Ground, models: Sequence[Model]) -> Iterator[Offer]:
    """Yield the plans that are open to these models, the likeliest first. Places have a menu of their own."""
    battle = ground.battle
    if battle.at_table or battle.deploying or battle.choice or not models:
        return
    if not all(map(battle.can_act, models)):
        return
    others, attacks = list(_others(game, ground, models)), _attacks(game, ground, models)
    yield from (offer for offer, worth in others if worth >= _PRESSING)
    first = list(islice(attacks, _ATTACKS_FIRST))
    yield from _with_goal(game, ground, models, first)
    yield from (offer for offer, worth in others if worth < _PRESSING)
    whose = f"{models[0].name}’s activation" if len(models) == 1 else "their activations"
    yield _plain(following.WAIT, "Wait", f"Ends {whose}")
    yield from attacks


def _plain(plan: Plan, label: str, about: str) -> Offer:
    return Offer(plan, label, lambda _: clip(about, ROOM))


def _with_goal(game: Game, ground: Ground, models: Sequence[Model], attacks: list[Offer]) -> list[Offer]:
    """Add any order to head for the goal. It leads if the way is open and no attack is within reach."""
    plan = following.TO_GOAL
    bound = next(((it, square) for it in models if (square := moving.goal_square(ground, it))), None)
    if not bound or not isinstance(ground, Map):
        return attacks
    alone = len(following.leaders(game, ground, models)) == 1
    if not following.can_begin(game, ground, following.share_out(game, ground, models, plan), alone):
        return attacks
    shut = moving.is_walled_off(ground, *bound)
    about = "No way through: gets nearer, or climbs if able" if shut else "Goes as far as it can towards"
    offer = _plain(plan, "Head for the goal", about if shut else f"{about} {grid.name(bound[1])}")
    in_reach = [place for place, it in enumerate(attacks, 1) if it.within_reach]
    short = goal_status.too_few(ground.battle, scenario_now(ground.battle), models[0].side)
    place = len(attacks) if shut or short else max(in_reach, default=0)
    return [*attacks[:place], offer, *attacks[place:]]


def _others(game: Game, ground: Ground, models: Sequence[Model]) -> Iterator[tuple[Offer, float]]:
    """Yield each `do` plan that any of the models could follow, with its worth."""
    for action in following.plain_actions(game, ground):
        for model in models:
            rated = [
                (it, action.worth(ground, model, it)) for it in orders.legal_for(ground, model, action, True)
            ]
            for order, worth in sorted(rated, key=lambda pair: -pair[1])[:_MOST_CHOICES]:
                free = action.timing is Timing.ANY
                about = action.caveat(ground, model) or ("Takes no action" if free else "")
                plan = Plan("do", action=action.key, choice=order.choice)
                yield _plain(plan, action.offer(ground, model, order), about), 0.0 if free else worth
            if rated:
                break


def _attacks(game: Game, ground: Ground, models: Sequence[Model]) -> Iterator[Offer]:
    battle, first = ground.battle, models[0]
    leaders = following.leaders(game, ground, models)
    foes = [foe for foe in battle.models if foe.side != first.side and foe.present]
    foes = ground.nearest_first(first, foes)
    # What it was already set on is the likeliest, unless it is in melee.
    if first.plan and not ground.foes_touching(first):
        foes.sort(key=lambda foe: first.plan is None or foe.id != first.plan.target)
    forecasts = Forecasts(game, battle, models)
    held_back: list[Offer] = []
    ways: dict[Hashable, list[_Way]] = {}
    for foe, work in zip(foes, shares_of_work(len(leaders), len(foes)), strict=True):
        nearest = foe is foes[0]
        if (alike := (forecasts.likeness(foe), nearest)) not in ways:
            if len(leaders) == 1:
                ways[alike] = _ways(game, ground, leaders[0], foe, nearest)
            else:
                ways[alike] = _together(game, ground, leaders, foe)
        for way, verb, within_reach in ways[alike]:
            plan, label = Plan("attack", foe.id, action=way), f"{verb} {foe.name}"
            held_back.insert(0, Offer(plan, label, partial(describe, forecasts, plan, work), within_reach))
            # Gear that is not worth this model's taking up, as a ram for a hero, gives way to the next offer.
            if way in ("", MELEE, SHOOT) or Attacker(game, ground, leaders[0], foe, way, alone=False).strikes:
                yield from held_back
                held_back.clear()
    yield from held_back


def _verb(attacker: Attacker, within_reach: bool) -> str:
    if (strike := attacker.strikes[0]).borrowed:
        return strike.label
    if attacker.way == SHOOT:
        return "Shoot" if within_reach else "Move to shoot"
    return "Attack" if within_reach else "Close on"


def _ways(game: Game, ground: Ground, model: Model, foe: Model, nearest: bool) -> list[_Way]:
    """List one model's ways to attack a foe."""
    found: list[_Way] = []
    for way in (*usable(game, ground).borrowed, SHOOT, MELEE):
        attacker = Attacker(game, ground, model, foe, way, alone=True)
        if not attacker.strikes:
            continue
        within_reach = attacker.is_within_reach()
        # A shooter is not asked whether to walk up to every distant foe.
        idle = way == MELEE and any(it == SHOOT for it, *_ in found) and not (within_reach or nearest)
        if not idle and attacker.next_order(any_order=True):
            found.append((way, _verb(attacker, within_reach), within_reach))
    return found


def _together(game: Game, ground: Ground, leaders: list[Model], foe: Model) -> list[_Way]:
    """Return a group's attack on a foe, with each model in its usual way, if any of them could begin it."""
    near = ground.nearest_first(foe, leaders)
    free = (model for model in near if not (foes := ground.foes_touching(model)) or foe in foes)
    attackers = [Attacker(game, ground, it, foe, "", alone=False) for it in islice(free, _MOST_ASKED)]
    if any(it.is_within_reach() and it.next_order(any_order=True) for it in attackers):
        return [("", "Shoot" if all(it.way == SHOOT for it in attackers) else "Attack", True)]
    can_close = any(it.next_order(any_order=True) for it in attackers)
    return [("", "Close on", False)] if can_close else []
