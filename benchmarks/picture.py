"""A move's picture, and the whole reply, beside a plain Pillow redraw and default PNG save of that size."""

from io import BytesIO
from random import Random

from PIL import Image, ImageDraw

from benchmarks.rig import Scope, running, settle
from benchmarks.timing import Row, alternate, timed
from cogs.ui.cards.card_controls import next_up
from tests.support.loopback.table import Table
from umpire.board import scenario
from umpire.board.art.brush import font
from umpire.board.grid import LEGEND, Terrain, column_name
from umpire.board.picture import draw
from umpire.board.scene import SIDE_STYLES, Scene, crop
from umpire.engine import map_scene
from umpire.engine.play import ground_of

COLOURS = ["#97ad71", "#a08e65", "#3b6638", "#83858a", "#d0bc86", "#44474d", "#a96f35", "#3d7287"]
FILLS = dict(zip(Terrain, COLOURS, strict=True))


def plain_redraw(scene: Scene, size: tuple[int, int]) -> bytes:
    """The obvious way: the same squares in flat colours, drawn afresh and saved with the defaults."""
    board, (columns, rows) = scene.board, crop(scene)
    cell = min(size[0] // (len(columns) + 1), size[1] // (len(rows) + 1))
    image, letters = Image.new("RGB", size, "white"), font(cell * 2 // 5)
    pen = ImageDraw.Draw(image)

    def box(column, row):
        left, top = (column - columns.start + 1) * cell, (row - rows.start + 1) * cell
        return left, top, left + cell, top + cell

    def centre(column, row):
        return [edge + cell / 2 for edge in box(column, row)[:2]]

    reach = set(scene.reach)
    for column in columns:
        pen.text(centre(column, rows.start - 1), column_name(column), "black", letters, "mm")
    for row in rows:
        pen.text(centre(columns.start - 1, row), str(row + 1), "black", letters, "mm")
        for column in columns:
            fill = "#c4d2a4" if (column, row) in reach else FILLS[board.terrain((column, row))]
            pen.rectangle(box(column, row), fill, "grey")
    for token in scene.tokens:
        colour = f"#{SIDE_STYLES[token.style].colour:06x}"
        pen.line([tuple(centre(*square)) for square in token.trail], colour, 3)
        pen.ellipse(box(*token.square), colour, "black")
        pen.text(centre(*token.square), token.label, "white", letters, "mm")
    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def largest_field(game) -> str:
    """A cluttered 60 by 60, with the sides at its far edges so that all of it is pictured."""
    luck, weights = Random(0), [60, 4, 4, 2, 3, 4, 1, 2]
    rows = ["".join([".", *luck.choices(list(LEGEND), weights, k=59)]) for _ in range(60)]
    head = ["Name: The Plain", f"Game: {game.key}", "Rounds: 100", "Map:"]
    return "\n".join([*head, *rows, "", "Side: Red", "Zone: A1-B60", "Side: Blue", "Zone: BG1-BH60"])


async def compare(what: str, table: Table, batches: int, size: int) -> list[Row]:
    """The battle is played on, and the peer redraws the very positions that the bot was asked for."""
    drawn = []

    async def move() -> float:
        step = await table.reach(table.move)
        await settle(table.ann)
        reply = await step.send()
        battle = table.stored.battle
        ground = ground_of(table.game, battle)
        active = None if (id := next_up(table.game, ground)) is None else battle.model(id)
        [picture] = reply.message.files
        scene = map_scene.scene(table.game, ground, active)
        drawn.append((scene, Image.open(BytesIO(picture.content)).size))
        return reply.took

    def redraw() -> None:
        drawn.insert(0, drawn.pop())
        plain_redraw(*drawn[0])

    await table.open()
    whole = Row(what, *await alternate(move, timed(redraw), batches, size))
    alone = await alternate(timed(lambda: draw(drawn[0][0])), timed(redraw), batches, size)
    return [whole, Row("  the picture alone", *alone, at_most=0.5)]


async def measure(scope: Scope) -> list[Row]:
    rows = []
    async with running() as fake:
        for game in scope.games:
            for name, field in scenario.shipped(game.key).items():
                table = Table(fake, game, "chat", None, field)
                rows += await compare(f"{name}, {game.key}", table, scope.count(4), 5)
            fake.forget()
        game = scope.games[0]
        table = Table(fake, game, "chat", 200, largest_field(game))
        return [*rows, *await compare(f"200 models on 60 by 60, {game.key}", table, scope.count(4), 3)]
