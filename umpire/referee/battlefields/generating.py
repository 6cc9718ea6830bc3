"""Writing a random scenario, as an ordinary scenario file."""

from random import Random

from umpire.board.grid import Board, column_name
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.limits import MODELS
from umpire.referee.battlefields.canvas import Canvas
from umpire.referee.battlefields.layout import Layout, spacing_for
from umpire.referee.battlefields.missions import MISSIONS
from umpire.referee.battlefields.places import PLACES
from umpire.roster import costs, forces
from umpire.text.words import listing

_FIRST_WORDS = (
    "Alder", "Badger", "Beggar’s", "Bell", "Cinder", "Crow", "Eel", "Gallows", "Heron", "Lantern",
    "Magpie", "Miller’s", "Otter", "Pilgrim’s", "Plum", "Salt", "Thistle", "Tinker’s", "Widow’s", "Willow",
)  # fmt: skip
_SIDES = ("Badgers", "Boars", "Cranes", "Foxes", "Hawks", "Hounds", "Ravens", "Stags", "Vipers", "Wolves")


def generate(game: Game, random: Random, models: int | None = None, mission: str | None = None) -> str:
    """Write a scenario for two sides, the larger of which has `models`. `mission` is a key of MISSIONS."""
    models = max(1, models or expected_models(game))
    if models >= MODELS:
        raise Refusal(
            f"A side of {models:,} is too large: a battle holds {MODELS} models in all. Bring fewer."
        )
    if mission is not None and mission not in MISSIONS:
        raise Refusal(f"There is no such mission. Choose {listing(MISSIONS, 'or')}.")
    return write(game, random.getrandbits(32), models, mission or random.choice(list(MISSIONS)))


def expected_models(game: Game, points: int = 0) -> int:
    """Guess the size of a side that has yet to join, from the game's ready-made forces and any limit."""
    usual = max(sum(it.copies for it in force.characters) for force in forces.ready_made(game))
    return max(1, min(MODELS // 2, round(usual * points / costs.usual_budget(game)))) if points else usual


def write(game: Game, seed: int, models: int, mission_key: str) -> str:
    """Write the scenario of this seed. Its names and story are the same at every size."""
    random, mission = Random(seed), MISSIONS[mission_key]
    place, sides = random.choice(PLACES), random.sample(_SIDES, 2)
    called = f"{random.choice(_FIRST_WORDS)} {random.choice(place.nouns)}"
    layout = Layout(spacing_for(game.key, mission_key), models)
    terms = mission.terms(layout)
    lines = [
        f"Name: {random.choice(mission.names).format(place=called)}",
        f"Game: {game.key}",
        f"Rounds: {layout.rounds}",
        f"About: {random.choice(place.scenes).format(place=called)}",
        f"  {random.choice(mission.stories)}",
        *terms.head,
    ]
    canvas = Canvas(layout, [layout.zone, *terms.kept], random)
    place.draw(canvas)
    lines += ["", "Map:", *_drawn(canvas.board())]
    for side, zone, goal in zip(sides, (layout.zone, layout.opposite(layout.zone)), terms.goals, strict=True):
        lines += ["", f"Side: {side}", f"Zone: {zone}", *[f"Goal: {goal}"] * bool(goal)]
    return "\n".join(lines) + "\n"


def _drawn(board: Board) -> list[str]:
    columns = [column_name(x) for x in range(board.width)]
    wide = len(columns[-1])
    rows = [("", columns), *((str(y), list(row)) for y, row in enumerate(board.rows, 1))]
    return [f"{label:>2} " + " ".join(cell.rjust(wide) for cell in cells) for label, cells in rows]
