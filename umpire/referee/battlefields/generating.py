"""Writing a random scenario, as an ordinary scenario file."""

import re
from random import Random
from typing import NamedTuple

from umpire.board.grid import Board, Terrain, column_name
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.limits import MODELS
from umpire.referee.battlefields.canvas import Canvas
from umpire.referee.battlefields.landscapes import LANDSCAPES, Landscape
from umpire.referee.battlefields.layout import Layout, spacing_for
from umpire.referee.battlefields.missions import MISSIONS, Terms
from umpire.roster import costs, forces
from umpire.roster.forces import size_of
from umpire.text.words import clip, listing

_FIRST_WORDS = (
    "Alder", "Badger", "Beggar’s", "Bell", "Cinder", "Crow", "Eel", "Gallows", "Heron", "Lantern",
    "Magpie", "Miller’s", "Otter", "Pilgrim’s", "Plum", "Salt", "Thistle", "Tinker’s", "Widow’s", "Willow",
)  # fmt: skip
_SIDES = ("Badgers", "Boars", "Cranes", "Foxes", "Hawks", "Hounds", "Ravens", "Stags", "Vipers", "Wolves")
_HEADING = re.compile(
    rf"// Random scenario ([0-9]{{1,10}}), ({'|'.join(MISSIONS)}), "
    r"for ([1-9][0-9]{0,2}) models against ([1-9][0-9]{0,2})\n"
)


class Recipe(NamedTuple):
    """All that a random scenario is made from, besides its game."""

    seed: int
    mission: str
    sizes: tuple[int, int]

    @property
    def heading(self) -> str:
        first, second = self.sizes
        return f"// Random scenario {self.seed}, {self.mission}, for {first} models against {second}\n"


def generate(game: Game, random: Random, models: int | None = None, mission: str | None = None) -> str:
    """Write a scenario for two sides, the larger of which has `models`. `mission` is a key of MISSIONS."""
    models = max(1, models or expected_models(game))
    if models >= MODELS:
        raise Refusal(f"A side of {models:,} is too large: a battle holds {MODELS} models. Bring fewer.")
    if mission is not None and mission not in MISSIONS:
        choices = listing((f"random {key}" for key in MISSIONS), "or")
        raise Refusal(f"There is no mission called “{clip(mission, 60)}”. Choose {choices}.")
    seed = random.getrandbits(32)
    return write(game, Recipe(seed, mission or random.choice(list(MISSIONS)), (models, models)))


def recipe_of(game: Game, text: str) -> Recipe | None:
    """Return what a scenario was made from, if it is a random one that nobody has edited."""
    if not (match := _HEADING.match(text)):
        return None
    recipe = Recipe(int(match[1]), match[2], (int(match[3]), int(match[4])))
    return recipe if max(recipe.sizes) < MODELS and write(game, recipe) == text else None


def without_heading(text: str) -> str:
    """Return a scenario as a file to keep, whose map stays as it is whoever joins."""
    return text[match.end() :] if (match := _HEADING.match(text)) else text


def expected_models(game: Game, points: int = 0) -> int:
    """Guess the size of a side that has yet to join, from the game's ready-made forces and any limit."""
    usual = max(size_of(force.characters) for force in forces.ready_made(game))
    return max(1, min(MODELS // 2, round(usual * points / costs.usual_budget(game)))) if points else usual


def write(game: Game, recipe: Recipe) -> str:
    """Write a scenario. Its names and its About are the same at every size."""
    random, mission = Random(recipe.seed), MISSIONS[recipe.mission]
    landscape, sides = random.choice(LANDSCAPES), random.sample(_SIDES, 2)
    called = f"{random.choice(_FIRST_WORDS)} {random.choice(landscape.nouns)}"
    layout = Layout(spacing_for(game.key, recipe.mission), recipe.sizes)
    terms = mission.terms(layout)
    lines = [
        f"Name: {random.choice(mission.names).format(place=called)}",
        f"Game: {game.key}",
        f"Rounds: {layout.rounds}",
        f"About: {random.choice(landscape.scenes).format(place=called)}",
        f"  {random.choice(mission.stories)}",
        *terms.head,
        *[f"Holder: {sides[1]}"] * layout.spacing.second_defends,
    ]
    lines += ["", "Map:", *_drawn(_ground(layout, terms, landscape, random))]
    for side, zone, goal in zip(sides, (layout.zone, layout.opposite(layout.zone)), terms.goals, strict=True):
        lines += ["", f"Side: {side}", f"Zone: {layout.named(zone)}", *[f"Goal: {goal}"] * bool(goal)]
    return recipe.heading + "\n".join(lines) + "\n"


def _ground(layout: Layout, terms: Terms, landscape: Landscape, random: Random) -> Board:
    """Draw the landscape, and again if that has cut off a zone or an objective."""
    while True:
        canvas = Canvas(layout, [layout.zone, *terms.kept], random)
        for wall in terms.walls:
            canvas.paint(wall.squares, Terrain.WALL)
            canvas.keep([*wall.squares, (wall.left, wall.top - 1), (wall.left, wall.bottom + 1)])
        landscape.draw(canvas)
        if layout.spacing.second_defends:
            canvas.cover_one_side(layout.opposite(layout.zone).grown(1))
        if board := canvas.board():
            return Board(tuple(map("".join, zip(*board.rows, strict=True)))) if layout.upright else board


def _drawn(board: Board) -> list[str]:
    columns = [column_name(x) for x in range(board.width)]
    wide = len(columns[-1])
    rows = [("", columns), *((str(y), list(row)) for y, row in enumerate(board.rows, 1))]
    return [f"{label:>2} " + " ".join(cell.rjust(wide) for cell in cells) for label, cells in rows]
