"""The landscapes that a random battle is fought in, and how each is drawn."""

from collections.abc import Callable
from math import pi, sin
from typing import NamedTuple

from umpire.board.grid import Terrain
from umpire.referee.battlefields.canvas import Canvas
from umpire.referee.battlefields.layout import Block


class Landscape(NamedTuple):
    draw: Callable[[Canvas], None]
    nouns: tuple[str, ...]
    """The last word of its name."""
    scenes: tuple[str, ...]
    """Opening sentences for the scenario's About, in which `{place}` is its name."""


def _road(canvas: Canvas) -> None:
    """Keep a straight way open from one edge to the other, through both zones."""
    canvas.keep(canvas.layout.across(0, canvas.width - 1, 1).squares)


def _track(canvas: Canvas) -> None:
    """Keep a winding way open from each zone to the middle, as wide as the forces need."""
    layout, (x, y) = canvas.layout, canvas.layout.middle
    bend, length = canvas.random.choice((-2, -1.4, 1.4, 2)), x - layout.zone.right
    for away in range(x + 1):
        row = y + round(bend * sin(pi * min(1, away / length)))
        canvas.keep(Block(x - away, row - y // 8, x - away, row + 1).squares)


def _walls(canvas: Canvas, block: Block) -> None:
    canvas.paint(block.squares, Terrain.WALL)
    canvas.paint(block.grown(-1).squares, Terrain.OPEN)


def _house(canvas: Canvas, block: Block) -> bool:
    """Build a house in the top half with its door towards the road, if there is room for it."""
    around = block.grown(1)
    if block.top < 0 or not canvas.is_bare(block) or not canvas.painted.keys().isdisjoint(around.squares):
        return False
    _walls(canvas, block)
    door = canvas.random.randint(block.left + 1, block.right - 1)
    canvas.paint([(door, block.bottom)], Terrain.DOOR)
    canvas.keep([*block.squares, (door, block.bottom + 1)])
    return True


def _village(canvas: Canvas) -> None:
    random, street = canvas.random, canvas.layout.middle[1] - 2
    canvas.paint([canvas.layout.middle], Terrain.HAZARD)  # the well
    canvas.paint([(canvas.layout.middle[0] - random.randint(2, 3), street + 1)], Terrain.HEAVY_COVER)
    _road(canvas)
    for bottom in range(street, 1, -6):
        left = random.randint(0, 2)
        while left < canvas.width - 3:
            right = min(left + random.randint(2, 4), canvas.width - 1)
            lowest = bottom - random.randint(0, 1)
            sites = [Block(left, max(0, y - random.randint(2, 3)), right, y) for y in (lowest, lowest - 1)]
            built = any(it.bottom - it.top > 1 and _house(canvas, it) for it in sites)
            left = right + random.randint(2, 4) if built else left + 1
    canvas.scatter(Terrain.COVER, 3, 1.2)
    canvas.scatter(Terrain.ROUGH, 1, 1)


def _ford(canvas: Canvas) -> None:
    random, (x, y) = canvas.random, canvas.layout.middle
    bend, length = random.choice((-1, 1)) * random.uniform(1, 2.2), random.uniform(2.5, 4)
    crossings = {*range(2 + y // 10), *range(random.randint(4, 5), y, 5)}
    for away in range(y + 1):
        centre, row = x + round(bend * sin(away / length)), y - away
        if away in crossings:
            canvas.paint(Block(centre - 1, row, centre + 1, row).squares, Terrain.ROUGH)
            canvas.keep(Block(centre - 2, row, centre + 2, row).squares)
        else:
            canvas.paint(Block(centre - 1, row, centre + 1, row).squares, Terrain.HAZARD)
            canvas.paint([(centre + it, row) for it in (-2, 2) if random.random() < 0.5], Terrain.COVER)
    canvas.scatter(Terrain.COVER, 2, 1.6)
    canvas.scatter(Terrain.HEAVY_COVER, 1, 0.6)


def _pass(canvas: Canvas) -> None:
    random, (x, y) = canvas.random, canvas.layout.middle
    _track(canvas)
    peak, slope = x + random.randint(-3, 3), random.uniform(0.25, 0.5)
    for column in range(canvas.width):
        foot = round(y * 0.6 - slope * abs(column - peak) + random.uniform(-0.4, 0.4))
        canvas.paint([(column, row) for row in range(foot - 1)], Terrain.HIGH)
        canvas.paint([(column, foot - 1)], Terrain.HEAVY_COVER if random.random() < 0.4 else Terrain.HIGH)
        canvas.fill([(column, foot + row) for row in range(random.randint(1, 2))], Terrain.COVER)
    canvas.scatter(Terrain.COVER, 3, 1.7)


def _yard(canvas: Canvas) -> None:
    random, layout, (x, y) = canvas.random, canvas.layout, canvas.layout.middle
    left = max(layout.zone.right + 2, x - random.randint(4, 6))
    yard = layout.across(left, 2 * x - left, y - random.randint(1, 2))
    inside, gate = yard.grown(-1), y + random.choice((-2, 1))
    _walls(canvas, yard)
    canvas.paint(Block(left, gate - y // 8, left, gate + 1 + y // 8).squares, Terrain.DOOR)
    canvas.paint([(random.randint(left + 1, yard.right - 1), yard.top)], Terrain.DOOR)
    for row in range(y - 7, yard.top + 1, -4):
        canvas.paint([(random.choice((left, yard.right)), row)], Terrain.ROUGH)
    canvas.paint([(inside.left, inside.top)], Terrain.HIGH)
    canvas.paint([(inside.right, inside.top), (inside.right - 1, inside.top)], Terrain.HEAVY_COVER)
    canvas.paint([(x, y)], Terrain.HAZARD)
    canvas.keep(yard.grown(1).squares)
    canvas.scatter(Terrain.COVER, 4, 1.4)


def _marsh(canvas: Canvas) -> None:
    random, (x, y) = canvas.random, canvas.layout.middle
    _track(canvas)
    pools = [(x + random.randint(-3, 3), y - 3), *(canvas.anywhere() for _ in canvas.times(1.5))]
    for pool in pools:
        canvas.paint(canvas.patch(pool, random.uniform(1.2, 1.9)), Terrain.HAZARD)
    for pool in pools:
        canvas.fill(canvas.patch(pool, 2.2), Terrain.ROUGH)
    canvas.scatter(Terrain.COVER, 3, 1.2)


def _farm(canvas: Canvas) -> None:
    random, hedge = canvas.random, canvas.layout.middle[1] - 2
    canvas.paint([(canvas.layout.middle[0] - random.randint(2, 3), hedge + 1)], Terrain.HEAVY_COVER)  # a cart
    _road(canvas)
    for left in random.sample(range(canvas.width - 3), canvas.width - 3):
        if _house(canvas, Block(left, 0, left + 3, 2)):
            break
    left = random.randint(-2, 0)
    while left < canvas.width:
        right = left + random.randint(4, 6)
        gate = random.randint(left + 1, right - 1)
        canvas.fill([(x, hedge) for x in range(left, right + 1) if x != gate], Terrain.COVER)
        canvas.fill(Block(right, 0, right, hedge).squares, Terrain.COVER)
        for top in range(hedge - 1, -1, -5):
            if random.random() < 0.5:
                canvas.fill(Block(left + 1, top - 3, right - 1, top).squares, Terrain.ROUGH)
        left = right


LANDSCAPES = (
    Landscape(
        _village,
        ("Village", "Market", "Cross"),
        (
            "The people of {place} have barred their shutters and left the street to you.",
            "It is market day in {place}, but nobody has come to sell.",
        ),
    ),
    Landscape(
        _ford,
        ("Ford", "Crossing"),
        (
            "The river is rising, and {place} is the last way over it.",
            "Mist lies on the water at {place}, and there are voices on the far bank.",
        ),
    ),
    Landscape(
        _pass,
        ("Pass", "Gap"),
        (
            "One road runs through the woods of {place}, and snow will close it tonight.",
            "The birds have gone quiet on the wooded slopes of {place}.",
        ),
    ),
    Landscape(
        _yard,
        ("Yard", "Court"),
        (
            "The walls of {place} still stand, though nobody has barred its gates in years.",
            "The garrison left {place} in the night, with both gates open.",
        ),
    ),
    Landscape(
        _marsh,
        ("Marsh", "Fen"),
        (
            "One dry path crosses {place}, and two companies have hired the same guide.",
            "Lanterns are moving between the black pools of {place}.",
        ),
    ),
    Landscape(
        _farm,
        ("Farm", "Fields"),
        (
            "The harvest is in at {place}, and armed strangers are in the lane.",
            "The dogs of {place} have been barking at the hedges since dawn.",
        ),
    ),
)
