"""Where everything stood after each step, found by going back from the end through the log's facts."""

from collections.abc import Sequence
from typing import NamedTuple

from umpire.board.grid import Board
from umpire.engine.fellings import played
from umpire.engine.game import Game
from umpire.engine.progress import Progress
from umpire.engine.report import Earlier, Event, Fact, Piece
from umpire.engine.snapshot import piece_of
from umpire.engine.state import Battle

_ARRIVALS = ("arrive", "reveal")


class TimelineStep(NamedTuple):
    """One step of the log, and how it left the battle."""

    number: int
    facts: list[Fact]
    pieces: dict[int, Piece | None]
    """The models that it changed. One that is no longer in sight is None."""
    board: Board | None
    progress: Progress
    round: int


class Timeline(NamedTuple):
    steps: list[TimelineStep]
    """The first has no facts: it sets out all that was there before the log begins."""
    complete: bool
    """False if some steps have no facts. The timeline then begins after the last of those."""
    exact: bool
    """False if some steps are from before the log kept what changes without a fact."""

    @property
    def facts(self) -> list[Fact]:
        return [fact for step in self.steps for fact in step.facts]

    @property
    def cast(self) -> dict[int, Piece]:
        """Return every model that was ever in sight, as it was last seen."""
        return {id: piece for step in self.steps for id, piece in step.pieces.items() if piece}


def of(game: Game, battle: Battle, events: Sequence[Event]) -> Timeline:
    """Read a finished battle's whole log, secret statistics included."""
    pieces = {model.id: piece_of(game, model) for model in battle.models}
    board, progress, round = (
        battle.field.scenario.board if battle.field else None,
        battle.progress,
        battle.round,
    )
    steps, complete, exact = [], True, True
    for event in reversed(played(events)):
        report = event.report.full or event.report
        if any(not it.facts or it.facts[0].kind == "damaged" for it in report.entries):
            complete = False
            break
        if report.earlier and report.earlier.resized:
            break
        facts = [fact for entry in report.entries for fact in entry.facts]
        exact &= report.earlier is not None or all(it.actor is None and it.target is None for it in facts)
        earlier = report.earlier or _guessed(facts)
        steps.append(
            TimelineStep(event.step, facts, _take_back(pieces, facts, earlier), board, progress, round)
        )
        if board and earlier.rows:
            board = Board(tuple(earlier.rows.get(number, row) for number, row in enumerate(board.rows)))
        progress, round = earlier.progress or progress, round if earlier.round is None else earlier.round
    steps.append(TimelineStep(0, [], {**pieces}, board, progress, round))
    return Timeline(steps[::-1], complete, exact)


def _guessed(facts: list[Fact]) -> Earlier:
    """Return as much of what came before a step of an older log as its facts show."""
    rounds = (int(it.values["round"]) - 1 for it in facts if it.kind == "round" and "round" in it.values)
    came = [it.target for it in facts if it.kind in _ARRIVALS and it.target is not None]
    return Earlier(next(rounds, None), came=came)


def _take_back(pieces: dict[int, Piece], facts: list[Fact], earlier: Earlier) -> dict[int, Piece | None]:
    """Put the pieces as they were before a step, and return those that it changed as they were after it."""
    squares = {id: path[0] for fact in reversed(facts) for id, path in fact.moves.items()} | earlier.squares
    strengths = {it.model: it.before for fact in reversed(facts) for it in fact.changes} | earlier.strengths
    ids = {*squares, *strengths, *earlier.came, *(it.id for it in earlier.left)}
    after = {id: pieces.get(id) for id in ids}
    for id, piece in after.items():
        if piece:
            pieces[id] = piece._replace(
                square=squares.get(id, piece.square), strength=strengths.get(id, piece.strength)
            )
    for id in earlier.came:
        pieces.pop(id, None)
    pieces |= {it.id: it for it in earlier.left}
    return after
