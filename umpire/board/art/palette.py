"""The one palette. At a byte a pixel, a picture is pasted and compressed several times faster."""

from PIL import Image

from umpire.board.scene import SIDE_STYLES

Colour = tuple[int, ...]


def rgb(colour: int) -> Colour:
    return tuple(colour.to_bytes(3))


def mix(a: Colour, b: Colour, share: float) -> Colour:
    return tuple(round(x + (y - x) * share) for x, y in zip(a, b, strict=True))


def _ramp(dark: Colour, light: Colour, steps: int) -> list[Colour]:
    return [mix(dark, light, step / (steps - 1)) for step in range(steps)]


INK, WHITE, FRAME = rgb(0x14171C), rgb(0xFFFFFF), rgb(0x242830)
GOLD, BLOOD, HEALTH = rgb(0xFFD83D), rgb(0xFF9C8A), rgb(0x7CF06A)

# Each material runs from its darkest to its lightest.
GRASS = _ramp(rgb(0x587241), rgb(0xA3B87A), 12)
LEAF = _ramp(rgb(0x203F27), rgb(0x5F9A4E), 8)
MUD = _ramp(rgb(0x5E4E36), rgb(0xBBA778), 8)
STONE = _ramp(rgb(0x2C2F36), rgb(0xCBCDD0), 12)
SAND = _ramp(rgb(0x8C6B3A), rgb(0xEBDCA4), 8)
WOOD = _ramp(rgb(0x3F2410), rgb(0xC4853F), 6)
WATER = _ramp(rgb(0x1D4F66), rgb(0x8CCBD8), 8)
_GROUND = [*GRASS, *LEAF, *MUD, *STONE, *SAND, *WOOD, *WATER]

PAINT = [rgb(side.colour) for side in SIDE_STYLES]
LETTERING = [INK if 3 * red + 6 * green + blue > 1400 else WHITE for red, green, blue in PAINT]
# A spent token is greyer and no lighter or darker, so that its side can still be told without colour.
FADED = [
    mix(paint, rgb(0xBABCC0 if lettering == INK else 0x4A4C52), 0.55)
    for paint, lettering in zip(PAINT, LETTERING, strict=True)
]

COLOURS = [
    *_GROUND,
    *(mix(colour, rgb(0xFBFFE8), 0.36) for colour in _GROUND),
    *_ramp(INK, WHITE, 14),
    *(FRAME, BLOOD, HEALTH),
    *(colour for paint in PAINT for colour in _ramp(INK, paint, 6)[1:] + _ramp(paint, WHITE, 6)[1:-1]),
    *(
        colour
        for faded, ink in zip(FADED, LETTERING, strict=True)
        for colour in [mix(INK, faded, 0.5), *_ramp(faded, ink, 6)[:-1]]
    ),
]
CHANNELS = bytes(channel for colour in COLOURS for channel in colour)
LIGHTEN = [entry + len(_GROUND) if entry < len(_GROUND) else entry for entry in range(256)]
"""A table for Image.point, from each colour of the ground to the lighter one that shows reach."""
INDEX = {colour: COLOURS.index(colour) for colour in COLOURS}


def indexed(image: Image.Image, *, ground: bool = False) -> Image.Image:
    """Convert an image to the palette's colours, or to only those of the ground."""
    palette = Image.new("P", (1, 1))
    palette.putpalette(CHANNELS[: 3 * len(_GROUND)] if ground else CHANNELS)
    return image.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
