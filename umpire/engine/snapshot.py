"""How a battle stood as a step began, so that the log can say whatever changed without a fact."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from umpire.board.grid import Square
from umpire.engine.report import Earlier, Piece, Report
from umpire.engine.state import Battle, Model

if TYPE_CHECKING:
    from umpire.engine.game import Game


def piece_of(game: "Game", model: Model) -> Piece:
    glyph, strength = game.look(model.profile, model.state).glyph, _strength(game, model)
    fixture = model.sheet.fixture
    return Piece(
        model.id, model.name, model.side, model.tag, fixture, glyph, model.square, strength, model.conceded
    )


def _strength(game: "Game", model: Model) -> float:
    return 0.0 if model.state.out else game.strength(model.profile, model.state)


class Snapshot:
    def __init__(self, battle: Battle) -> None:
        self.models = [(it, it.square, it.state, it.sheet, it.conceded) for it in battle.models]
        self.round, self.field, self.progress = battle.round, battle.field, battle.progress

    def untold(self, game: "Game", battle: Battle, report: Report) -> Earlier:
        """Return what is needed, besides the report's facts, to get back to this from the battle as it is."""
        earlier = Earlier(None if self.round == battle.round else self.round)
        squares: dict[int, Square] = {}
        strengths: dict[int, float] = {}
        for fact in (fact for entry in report.entries for fact in entry.facts):
            for id, path in fact.moves.items():
                squares.setdefault(id, path[0])
            for change in fact.changes:
                strengths.setdefault(change.model, change.before)
        now = {model.id: model for model in battle.models}
        for model, square, state, sheet, conceded in self.models:
            id = model.id
            if not (same := now.pop(id, None)) or same.conceded != conceded:
                was = replace(model, square=square, state=state, sheet=sheet, conceded=conceded)
                earlier.left.append(piece_of(game, was))
                continue
            if square and squares.get(id, same.square) != square:
                earlier.squares[id] = square
            if same.state is not state or same.sheet is not sheet or id in strengths:
                strength = _strength(game, replace(model, state=state, sheet=sheet))
                if strengths.get(id, _strength(game, same)) != strength:
                    earlier.strengths[id] = strength
        earlier.came = list(now)
        if self.field and battle.field and self.field is not battle.field:
            old, new = self.field.scenario.board, battle.field.scenario.board
            if (old.width, old.height) != (new.width, new.height):
                return Earlier(resized=True)
            pairs = zip(old.rows, new.rows, strict=True)
            earlier.rows = {number: was for number, (was, row) in enumerate(pairs) if was != row}
        if self.progress is not battle.progress and self.progress != battle.progress:
            earlier.progress = self.progress
        return earlier
