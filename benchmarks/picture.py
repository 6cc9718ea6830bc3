"""A map's picture, against a plain Pillow redraw and default PNG save of the same board."""

from functools import partial
from io import BytesIO
from random import Random
from statistics import median
from timeit import timeit

from PIL import Image, ImageDraw

from umpire.board.art.brush import font
from umpire.board.grid import LEGEND, Board, Terrain, column_name
from umpire.board.paths import spread
from umpire.board.picture import draw
from umpire.board.scene import SIDES, Scene, Token

COLOURS = ["#97ad71", "#a08e65", "#3b6638", "#83858a", "#d0bc86", "#44474d", "#a96f35", "#3d7287"]
FILLS = dict(zip(Terrain, COLOURS, strict=True))


def plain_redraw(scene: Scene, cell: int = 40) -> bytes:
    """The obvious way: the whole board in flat colours, drawn afresh and saved with the defaults."""
    board, letters = scene.board, font(cell * 2 // 5)
    image = Image.new("RGB", ((board.width + 1) * cell, (board.height + 1) * cell), "white")
    pen = ImageDraw.Draw(image)

    def box(column, row):
        return (column + 1) * cell, (row + 1) * cell, (column + 2) * cell, (row + 2) * cell

    def centre(column, row):
        return (column + 1.5) * cell, (row + 1.5) * cell

    reach = set(scene.reach)
    for column in range(board.width):
        pen.text(centre(column, -1), column_name(column), "black", letters, "mm")
    for row in range(board.height):
        pen.text(centre(-1, row), str(row + 1), "black", letters, "mm")
        for column in range(board.width):
            fill = "#c4d2a4" if (column, row) in reach else FILLS[board.terrain((column, row))]
            pen.rectangle(box(column, row), fill, "grey")
    for token in scene.tokens:
        colour = f"#{SIDES[token.side].colour:06x}"
        pen.line([centre(*square) for square in token.trail], colour, 3)
        pen.ellipse(box(*token.square), colour, "black")
        pen.text(centre(*token.square), token.tag, "white", letters, "mm")
    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def skirmish(width: int, height: int, models: int, turn: int = 0) -> Scene:
    """Models all over a cluttered board, every one with an arrow. Each turn places them afresh."""
    terrain, luck = Random(0), Random(turn)
    weights = [60, 4, 4, 2, 3, 4, 1, 2]
    board = Board(tuple("".join(terrain.choices(list(LEGEND), weights, k=width)) for _ in range(height)))
    squares = luck.sample(board.unpack(board.standable), models)
    tokens = []
    for number, square in enumerate(squares):
        reach = spread(board, square, squares)
        trail = tuple(reach.path(luck.choice(reach.squares(4)))[::-1])
        health, spent = luck.choice([1, 1, 0.7, 0.3]), number > 0 and luck.random() < 0.4
        tag = f"A{number // 2 + 1}"[:3]
        tokens.append(Token(square, number % 2, tag, tag, health, spent, number == 0, trail=trail))
    return Scene(board, tuple(tokens), tuple(spread(board, squares[0], squares).squares(6)))


def main() -> None:
    for width, height, models in ((16, 12, 16), (24, 18, 16), (60, 60, 200)):
        scenes = [skirmish(width, height, models, turn) for turn in range(21)]
        ours, plain = (
            [1000 * timeit(partial(painter, scene), number=1) for scene in scenes]
            for painter in (draw, plain_redraw)
        )
        print(
            f"{models} models on {width} by {height}: {median(ours):.1f} ms (the first, {ours[0]:.0f} ms), "
            f"{median(ours) / median(plain):.2f} of a plain redraw's {median(plain):.1f} ms"
        )


if __name__ == "__main__":
    main()
