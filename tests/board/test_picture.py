from dataclasses import replace
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from tests.board.boards import board, cluttered, every_square, seeded
from umpire.board.art.palette import PAINT
from umpire.board.grid import LEGEND, Board
from umpire.board.look import Glyph, Look, weapon_glyph
from umpire.board.picture import draw
from umpire.board.scene import SIDE_STYLES, Blow, Scene, Token, crop
from umpire.board.text import as_text, map_key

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
        *(with_axel(look=Look(glyph)) for glyph in Glyph),
        with_axel(look=Look(loaded=True)),
        with_axel(look=Look(down="stunned")),
        *(replace(YARD, **{marks: ((3, 0),)}) for marks in ("reach", "objective", "open_doors", "numbered")),
        *(replace(YARD, numbered=order) for order in (((0, 0), (3, 0)), ((3, 0), (0, 0)))),
        replace(YARD, fallen=(replace(AXEL, square=(0, 0)),)),
        *(
            replace(YARD, blows=(Blow(*ends, hurt, shot),))
            for ends in (((1, 1), (3, 0)), ((3, 0), (1, 1)))
            for hurt in (True, False)
            for shot in (True, False)
        ),
        replace(YARD, zones=((1, ((3, 0),)),)),
    ]
    assert len({pixels(scene).convert("L").tobytes() for scene in scenes}) == len(scenes)
    assert draw(YARD) == before


def test_each_terrain_looks_different():
    assert len({draw(Scene(board(symbol), ())).png for symbol in LEGEND}) == len(LEGEND)


def test_sides_differ_in_shape_and_wear_their_colour():
    empty, outlines = pixels(replace(YARD, tokens=())), set()
    for side in range(len(SIDE_STYLES)):
        image = pixels(with_axel(style=side, tag=""))
        outlines.add(ImageChops.difference(image, empty).convert("L").point([0] + [255] * 255).tobytes())
        x, y = image.width // 2 - 20, image.height // 2 + 12
        assert image.getpixel((x, y)) == PAINT[side]
    assert len(outlines) == len(SIDE_STYLES)


def test_cropped_to_the_action():
    scene = Scene(FIELD, (replace(AXEL, square=(30, 30)),), open_doors=((0, 0),))
    assert draw(scene).alt.startswith("Battle map, AA28 to AI33.")
    assert pixels(scene).width <= 700
    assert draw(replace(scene, whole=True)).alt.startswith("Battle map, A1 to BH60.")
    assert draw(replace(scene, objective=((59, 30),))).alt.startswith("Battle map, AE28 to BH33.")


def test_alt_text():
    scene = with_axel(health=0.5, spent=True, trail=((0, 0), (1, 1)))
    assert draw(scene).alt == "Battle map, A1 to D3. Axel, red, at B2, from A1, wounded, spent."
    alt = draw(HORDE).alt
    assert len(alt) <= 1024
    assert "Spear 150, red, at AE38, chosen" in alt
    assert alt.endswith(f"And {200 - alt.count('Spear')} more.")


def test_as_text():
    assert as_text(replace(YARD, reach=((0, 0),)), 2000).splitlines() == [
        "   A  B  C D",
        " 1 o  .  . +",
        " 2 . ●Ax . .",
        " 3 .  .  . #",
        "# wall  + door  o in reach",
    ]


GUNNER = Token(
    (2, 1), 1, "G1", "Gunner 1", 0.5, True, True, look=Look(Glyph.GUN, True, "stunned"), condition="1 wound"
)
FIGHT = replace(
    YARD, tokens=(AXEL, GUNNER), numbered=((0, 0), (0, 2)), fallen=(Token((2, 2), 0, "Ka", "Kaede"),)
)


def test_text_says_what_the_picture_shows():
    assert as_text(FIGHT, 1000).splitlines() == [
        "    A   B   C  D",
        " 1 (1)  .   .  +",
        " 2  .  ●Ax ■1g .",
        " 3 (2)  .   †  #",
        "# wall  + door  † fallen  (1) a place in the menu",
        "Chosen: 1g",
        "Loaded: 1g",
        "Stunned: 1g",
        "Spent: 1g",
        "Fallen: Ka",
        "Hurt: 1g 1 wound",
    ]
    assert draw(FIGHT).alt == (
        "Battle map, A1 to D3. Places: 1 at A1, 2 at A3. Fallen: Kaede. "
        "Gunner 1, blue, at C2, gun, 1 wound, stunned, loaded, chosen. Axel, red, at B2."
    )


def test_a_long_list_of_the_hurt_is_cut_short_and_counted():
    scene = replace(HORDE, tokens=tuple(replace(token, health=0.5) for token in HORDE.tokens))
    text = as_text(scene, 1000)
    assert len(text) <= 1000
    assert text.endswith(f" and {200 - text.count('wounded')} more")


def test_the_key_explains_only_the_marks_that_are_there():
    assert map_key(YARD) == ""
    assert map_key(replace(YARD, blows=(Blow((3, 0), (1, 1), True, True),))) == "▲ hit · dotted: shot"
    assert map_key(FIGHT) == (
        "Gold frame: chosen · pins: places · bar: health · gold dot: loaded · ✓ spent · "
        "sideways: stunned · ✕ fallen"
    )


def test_the_fallen_lie_under_the_living():
    scene = replace(YARD, fallen=(replace(AXEL, style=1),))
    assert draw(scene).png == draw(YARD).png
    assert "†" not in as_text(scene, 1000)


def test_the_crop_holds_the_numbered_places_or_else_the_whole_reach():
    scene = Scene(FIELD, (replace(AXEL, square=(30, 30)),), reach=((30, 50),))
    assert crop(scene).shows((30, 50))
    view = crop(replace(scene, numbered=((30, 18),)))
    assert view.shows((30, 18))
    assert not view.shows((30, 50))
    assert len(view.rows) <= len(view.columns)


def test_a_move_from_out_of_view_leaves_the_coordinates_clear():
    still = Scene(FIELD, (replace(AXEL, square=(30, 30)),))
    moved = Scene(FIELD, (replace(AXEL, square=(30, 30), trail=tuple((x, 30) for x in range(31))),))
    left, *_ = ImageChops.difference(pixels(still), pixels(moved)).getbbox()
    assert left == 28


@pytest.mark.parametrize(
    ("name", "shoots", "glyph"),
    [
        ("Naginata", False, Glyph.POLEARM),
        ("Great axe", False, Glyph.AXE),
        ("Warhammer", False, Glyph.CLUB),
        ("Elbow spike", False, Glyph.BLADE),
        ("Crossbow", True, Glyph.BOW),
        ("Matchlock", True, Glyph.GUN),
        ("Throwing axe", True, Glyph.SHOOTER),
    ],
)
def test_a_weapon_is_drawn_by_its_name(name, shoots, glyph):
    assert weapon_glyph(name, shoots) == glyph


@pytest.mark.parametrize("room", [100, 500, 1900, 4000])
def test_text_closes_in_on_the_active_model(room):
    text = as_text(HORDE, room)
    assert room / 2 < len(text) <= room
    assert any(line.startswith("38") and "●ag" in line for line in text.splitlines())
    assert text.endswith("more out of view\nChosen: ag")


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
