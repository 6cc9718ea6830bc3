from dataclasses import replace
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from tests.board.boards import board, cluttered, every_square, seeded
from umpire.board.art.palette import PAINT
from umpire.board.grid import LEGEND, Board
from umpire.board.picture import draw
from umpire.board.scene import SIDE_STYLES, Scene, Token
from umpire.board.text import as_text

AXEL = Token((1, 1), 0, "Ax", "Axel")
YARD = Scene(board("...+ .... ...#"), (AXEL,))
FIELD = Board(("." * 60,) * 60)
HORDE = Scene(
    FIELD,
    tuple(Token((n % 60, n // 4), n % 6, str(n % 9), f"Spear {n}", active=n == 150) for n in range(200)),
)


def pixels(scene):
    return Image.open(BytesIO(draw(scene).png)).convert("RGB")


def with_axel(**changes):
    return replace(YARD, tokens=(replace(AXEL, **changes),))


def test_everything_makes_its_own_mark_and_leaves_none_behind():
    before = draw(YARD)
    scenes = [
        YARD,
        *(with_axel(health=health) for health in (0, 0.001, 0.5, 0.999)),
        *(with_axel(**{state: True}) for state in ("spent", "active", "fixture")),
        *(with_axel(style=side) for side in range(1, 6)),
        with_axel(tag="Áx"),
        with_axel(trail=((0, 0), (1, 1))),
        *(replace(YARD, **{marks: ((3, 0),)}) for marks in ("reach", "objective", "open_doors")),
        replace(YARD, zones=((1, ((3, 0),)),)),
    ]
    assert len({draw(scene).png for scene in scenes}) == len(scenes)
    assert draw(YARD) == before


def test_each_terrain_looks_different():
    assert len({draw(Scene(board(symbol), ())).png for symbol in LEGEND}) == len(LEGEND)


def test_sides_differ_in_shape_and_wear_their_colour():
    empty, outlines = pixels(replace(YARD, tokens=())), set()
    for side in range(len(SIDE_STYLES)):
        image = pixels(with_axel(style=side, tag=""))
        outlines.add(ImageChops.difference(image, empty).convert("L").point([0] + [255] * 255).tobytes())
        x, y = image.width // 2 - 20, image.height // 2
        assert image.getpixel((x, y)) == PAINT[side]
    assert len(outlines) == len(SIDE_STYLES)


def test_cropped_to_the_action():
    scene = Scene(FIELD, (replace(AXEL, square=(30, 30)),), open_doors=((0, 0),))
    assert draw(scene).alt.startswith("Battle map, Z27 to AJ34.")
    assert pixels(scene).width <= 700
    assert draw(replace(scene, whole=True)).alt.startswith("Battle map, A1 to BH60.")
    assert draw(replace(scene, objective=((59, 30),))).alt.startswith("Battle map, AD27 to BH34.")


def test_alt_text():
    scene = with_axel(health=0.5, spent=True, trail=((0, 0), (1, 1)))
    assert draw(scene).alt == "Battle map, A1 to D3. Axel, red, at B2, from A1, wounded, spent."
    alt = draw(HORDE).alt
    assert len(alt) <= 1024
    assert "Spear 150, red, at AE38, to act" in alt
    assert alt.endswith(f"And {200 - alt.count('Spear')} more.")


def test_as_text():
    assert as_text(replace(YARD, reach=((0, 0),)), 2000).splitlines() == [
        "   A  B  C D",
        " 1 o  .  . +",
        " 2 . ●Ax . .",
        " 3 .  .  . #",
        "# wall  + door  o in reach",
    ]


@pytest.mark.parametrize("room", [100, 500, 1900, 4000])
def test_text_closes_in_on_the_active_model(room):
    text = as_text(HORDE, room)
    assert room / 2 < len(text) <= room
    assert any(line.startswith("38") and "●ag" in line for line in text.splitlines())
    assert text.endswith("more out of view")


@seeded
@given(cluttered(), st.sampled_from(["", "`", "```", "a\nb", "WWW", "侍", "long tag"]), st.integers(0, 400))
def test_any_scene_can_be_shown(case, tag, room):
    board, luck = case
    trail = tuple(luck.choices(every_square(board), k=3))
    scene = Scene(board, (Token(trail[-1], luck.randrange(6), tag, tag, luck.random(), trail=trail),), trail)
    assert Image.open(BytesIO(draw(scene).png)).format == "PNG"
    text = as_text(scene, room)
    assert len(text) <= room
    assert "`" not in text
