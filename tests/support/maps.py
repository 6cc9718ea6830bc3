"""Small mapped battles, drawn in a test."""

from tests.support.skirmish import Skirmish
from umpire.board import grid
from umpire.engine.report import Event, Report, ReportEntry


def scenario_file(rows, red, blue, more="", game="karasudo", rounds=9):
    text = f"Name: Test\nGame: {game}\nRounds: {rounds}\n{more}\nMap:\n" + "\n".join(rows)
    return "test.txt", f"{text}\nSide: Red\nZone: {red}\nSide: Blue\nZone: {blue}\n".encode()


def _drawn(game, rows, under=None, **terms):
    """Return the scenario file for a drawing, and each side's squares in reading order."""
    cells = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
    spots = [[square for square, cell in cells.items() if cell == mark] for mark in "rb"]
    ground = [
        "".join(
            (under or {}).get(grid.name((x, y)), "." if cell in "rb" else cell) for x, cell in enumerate(row)
        )
        for y, row in enumerate(rows)
    ]
    zones = (", ".join(map(grid.name, squares)) for squares in spots)
    return scenario_file(ground, *zones, game=game, **terms), spots


def skirmish_on_map(game, rows, red, blue, dice=(), **terms):
    """As `on_map`, with no Discord."""
    (_, text), spots = _drawn(game, rows, **terms)
    skirmish = Skirmish(game, red, blue, "chat", text.decode(), dice=(6, 1))
    _place(skirmish.battle, spots)
    skirmish.done()
    skirmish.done(dice=dice)
    return skirmish


async def on_map(club, game, rows, red, blue, dice=(), under=None, **terms):
    """A chat game in round one. Models stand on the `r` and `b` squares, in reading order."""
    file, spots = _drawn(game, rows, under, **terms)
    await club.muster(game, "chat", red, blue, file=file)
    _arrange(club, spots)
    await club.ann("initiative")
    club.dice.load(6, 1)
    await club.bob("initiative")
    await club.ann("done")
    club.dice.load(*dice)
    return await club.bob("done")


def _place(battle, spots):
    for side, squares in enumerate(spots):
        for model, square in zip(battle.fighting_models(side), squares, strict=False):
            model.square = square


def _arrange(club, spots):
    """A full zone leaves no room to swap models by hand, so they are put in place in the store."""
    stored = club.stored
    _place(stored.battle, spots)
    event = Event(stored.step + 1, club.ann.id, 0, "Act", Report([ReportEntry("Arranged", [])]))
    club.store.battles.record(stored, event, None, sealed=False)
