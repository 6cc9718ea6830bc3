"""The groups of models that a menu offers."""

import re
from typing import NamedTuple

from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.state import Model
from umpire.referee.plans.attacking import crew_of
from umpire.referee.plans.following import aim_of, room_in_turn


class Group(NamedTuple):
    """Models that can take one plan together."""

    name: str
    models: tuple[Model, ...]


def groups(game: Game, ground: Ground, player: int) -> list[Group]:
    """List the groups of the player's models that can act now. The same position gives the same list."""
    battle = ground.battle
    if battle.at_table or battle.deploying or battle.choice:
        return []
    own = [model for model in battle.able() if model.player == player and model.actions]
    crews: dict[str, list[Model]] = {}
    alike: dict[tuple[str, str], list[Model]] = {}
    for model in own:
        if name := crew_of(game, ground, model)[0]:
            crews.setdefault(name, []).append(model)
        else:
            alike.setdefault((re.sub(r" \d+$", "", model.name), model.sheet.text), []).append(model)
    found = [Group(name, tuple(crew)) for name, crew in crews.items()]
    if room_in_turn(battle, own) < 2:
        return found
    found += [Group(f"Every {name} ({len(it)})", tuple(it)) for (name, _), it in alike.items() if len(it) > 1]
    if len(own) > 1 and all(len(group.models) < len(own) for group in found):
        found.insert(0, Group(f"Everyone ({len(own)})", tuple(own)))
    return found


def group_in_hand(game: Game, ground: Ground, model: Model) -> int | None:
    """Return the number of the first group that shared the model's target, now fallen, and wants another."""
    plan = model.plan
    if not plan or plan.kind != "attack" or aim_of(ground.battle, plan):
        return None
    for number, (_, models) in enumerate(groups(game, ground, model.player)):
        sharing = sum(bool(it.plan and it.plan.target == plan.target) for it in models)
        if model in models and 2 * sharing > len(models):
            return number
    return None
