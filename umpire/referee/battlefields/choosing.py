"""Finding the scenario that a player names: a shipped one, or a random one."""

from random import Random

from umpire.board import scenario
from umpire.engine.game import Game
from umpire.referee.battlefields.generating import expected_models, generate
from umpire.referee.battlefields.missions import MISSIONS
from umpire.text import lookup

RANDOM = "random"
RANDOM_NAMES = {RANDOM: "Any mission"} | {f"{RANDOM} {key}": it.title for key, it in MISSIONS.items()}
"""What is typed for a random scenario, and the title of its mission."""


def scenario_text(game: Game, typed: str, random: Random, points: int = 0, models: int | None = None) -> str:
    """Return the scenario called `typed`. A random one is for sides of `models`, or else of `points`."""
    words = "".join(it if it.isalnum() else " " for it in typed.casefold()).split()
    if RANDOM in words or " ".join(words) in MISSIONS:
        mission = _mission([word for word in words if word != RANDOM])
        return generate(game, random, models or expected_models(game, points), mission)
    shipped = scenario.shipped(game.key)
    name = lookup.find(typed, [*shipped, RANDOM], f"{game.title} scenario")
    return shipped.get(name) or scenario_text(game, name, random, points, models)


def _mission(words: list[str]) -> str | None:
    """Return the key of the mission that these words begin to name, or else the words, to be refused."""
    words = [word for word in words if word not in ("a", "an", "the", "mission", "map", "scenario", "battle")]
    if not words:
        return None
    for key, mission in MISSIONS.items():
        known = [key, *mission.title.casefold().split()]
        stems = [word.removesuffix("ing") for word in words]
        if all(len(stem) > 2 and any(it.startswith(stem) for it in known) for stem in stems):
            return key
    return " ".join(words)
