"""The scenes of a battle's replay."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from umpire.board.grid import Square
from umpire.board.look import Look
from umpire.board.scene import SIDE_STYLES, Frame, Scene, Token, side_styles
from umpire.engine import map_scene, things
from umpire.engine.after_action.timeline import Timeline, TimelineStep
from umpire.engine.game import Game
from umpire.engine.map import Map
from umpire.engine.report import Fact, Piece
from umpire.engine.state import Battle


def frames(game: Game, battle: Battle, timeline: Timeline, most: int) -> Iterator[Frame]:
    """Yield at most this many frames: the start, the steps or runs of them, and the end."""
    steps = timeline.steps
    first = next((at for at, step in enumerate(steps) if any(map(_is_play, step.facts))), len(steps))
    pieces: dict[int, Piece] = {}

    def frame(run: list[TimelineStep], caption: str, winner: int | None = None) -> Frame:
        for step in run:
            for id, piece in step.pieces.items():
                if piece:
                    pieces[id] = piece
                else:
                    pieces.pop(id, None)
        scene = _scene(game, battle, run[-1], pieces, [fact for step in run for fact in step.facts])
        return Frame(scene, caption, _scores(battle, pieces, winner))

    yield frame([it._replace(facts=[]) for it in steps[:first]], "Start")
    for run in _runs(timeline, first, most - 2):
        # A step that ends a round has already begun the next.
        yield (frame([steps[at] for at in run], _caption(game, steps[run[-1] - 1].round, steps[run[-1]])))
    end = steps[-1]._replace(facts=[], pieces={})
    yield frame([end], "End", battle.result.winner if battle.result else None)


def _caption(game: Game, began_in: int, step: TimelineStep) -> str:
    round = began_in or step.round
    return f"{game.round_word} {round}" if round else f"Step {step.number}"


def _is_play(fact: Fact) -> bool:
    return bool(fact.moves or fact.changes or fact.chances)


def _runs(timeline: Timeline, first: int, most: int) -> Iterator[list[int]]:
    """Share out the steps that show anything: a frame has one, or else a turn, or else several turns."""
    steps, cast = timeline.steps, timeline.cast

    def shows(at: int) -> bool:
        step, last = steps[at], steps[at - 1]
        changed = step.pieces or step.board is not last.board or step.progress is not last.progress
        return bool(changed) or any(map(_is_play, step.facts))

    def turn(at: int) -> tuple[int, int | None]:
        sides = (cast[it.actor].side for it in steps[at].facts if it.actor in cast)
        return steps[at - 1].round, next(sides, None)

    shown = list(filter(shows, range(first, len(steps))))
    turns = [list(run) for _, run in groupby(shown, turn if len(shown) > most else None)]
    count = min(most, len(turns))
    for number in range(count):
        yield [
            at
            for run in turns[number * len(turns) // count : (number + 1) * len(turns) // count]
            for at in run
        ]


def _styles(battle: Battle) -> list[int]:
    return [SIDE_STYLES.index(style) for style in side_styles(battle.sides)]


def _scores(battle: Battle, pieces: dict[int, Piece], winner: int | None) -> tuple[tuple[int, str], ...]:
    troops = [it for it in pieces.values() if not it.fixture]
    return tuple(
        (style, f"{sum(it.side == side and _stands(it) for it in troops)}{' (won)' * (side == winner)}")
        for side, style in enumerate(_styles(battle))
    )


def _stands(piece: Piece) -> bool:
    return piece.strength > 0 and not piece.conceded


def _scene(
    game: Game, battle: Battle, step: TimelineStep, pieces: dict[int, Piece], facts: list[Fact]
) -> Scene:
    assert battle.field and step.board, "only a mapped battle has a replay"
    styles, trails = _styles(battle), dict[int, list[Square]]()
    for id, path in (move for fact in facts for move in fact.moves.items()):
        so_far = trails.get(id, [])
        trails[id] = so_far[:-1] + path if so_far[-1:] == path[:1] else path

    def token(it: Piece) -> Token:
        assert it.square
        # A model that was put somewhere else afterwards did not walk there.
        trail = tuple(path) if (path := trails.get(it.id)) and path[-1] == it.square else ()
        style, look = styles[it.side], Look(it.glyph)
        return Token(
            it.square, style, it.tag, it.name, it.strength, fixture=it.fixture, trail=trail, look=look
        )

    standing = {it.square: it for it in pieces.values() if _stands(it)}
    out = [it for it in pieces.values() if it.strength <= 0]
    ground = Map(replace(battle, progress=step.progress), battle.field, game.square_inches)
    ground.occupants = {}
    shown = {it.id: it for it in pieces.values() if standing.get(it.square, it) is it and not it.conceded}
    return Scene(
        step.board,
        (*map(token, standing.values()), *(it for it in things.tokens(ground) if it.square not in standing)),
        objective=battle.field.scenario.marked,
        open_doors=(*(it.square for it in out if it.fixture and it.square), *step.progress.opened),
        fallen=tuple(token(it) for it in out if not it.fixture),
        blows=map_scene.blows_among(game, shown, facts),
    )
