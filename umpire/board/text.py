"""The map in words: a grid for a code block, and a picture's alt text."""

from umpire.board.areas import area_name
from umpire.board.grid import LEGEND, Square, column_name, name
from umpire.board.scene import SIDE_STYLES, Scene, Token, View, around, crop

MAX_ALT = 1024
_MEANINGS = {**LEGEND, "/": "open door", "o": "in reach", "x": "objective"}


def as_text(scene: Scene, room: int) -> str:
    """Draw the map in at most `room` characters, cropped round the active model. Empty if none fits."""
    whole = crop(scene)
    focus = max(scene.tokens, key=lambda token: token.active, default=None)
    column, row = focus.square if focus else (0, 0)
    marks = _marks(scene)
    for size in range(max(len(whole.columns), len(whole.rows)), 0, -1):
        view = View(around(column, size, whole.columns), around(row, size, whole.rows))
        # A square takes two characters at least, which rules most sizes out before they are drawn.
        if 2 * len(view.columns) * len(view.rows) <= room and len(text := _grid(scene, view, marks)) <= room:
            return text
    return ""


def _marks(scene: Scene) -> dict[Square, str]:
    """Return what is drawn in place of the terrain. Reach and zones are drawn only on open ground."""
    shading = dict.fromkeys(scene.reach, "o")
    for side, zone in scene.zones:
        shading |= dict.fromkeys(zone, SIDE_STYLES[side].glyph)
    marks = {(x, y): mark for (x, y), mark in shading.items() if scene.board.rows[y][x] == "."}
    marks |= dict.fromkeys(scene.open_doors, "/") | dict.fromkeys(scene.objective, "x")
    for token in sorted(scene.tokens, key=lambda token: not token.fixture):
        marks[token.square] = SIDE_STYLES[token.style].glyph + token.label
    return marks


def _grid(scene: Scene, view: View, marks: dict[Square, str]) -> str:
    table = [[marks.get((x, y), scene.board.rows[y][x]) for x in view.columns] for y in view.rows]
    shown = {cell for cells in table for cell in cells}
    table.insert(0, [column_name(column) for column in view.columns])
    # Each column is only as wide as it must be, since a phone wraps long lines.
    widths = [max(map(len, cells)) for cells in zip(*table, strict=True)]
    lines = [
        f"{number:>2} {' '.join(map(str.center, cells, widths))}".rstrip()
        for number, cells in zip(["", *(row + 1 for row in view.rows)], table, strict=True)
    ]
    key = [f"{mark} {meaning}" for mark, meaning in _MEANINGS.items() if mark in shown and mark != "."]
    if key:
        lines.append("  ".join(key))
    if hidden := sum(not view.shows(token.square) for token in scene.tokens):
        lines.append(f"{hidden} more out of view")
    return "\n".join(lines)


def alt_text(scene: Scene, view: View) -> str:
    """Say where everyone is, the active model first, for as many as fit."""
    text = f"Battle map, {view}."
    if scene.objective:
        text += f" Objective: {area_name(scene.objective)}."
    for side, zone in scene.zones:
        text += f" {SIDE_STYLES[side].hue.title()} deploys in {area_name(zone)}."
    tokens = sorted(scene.tokens, key=lambda token: (not token.active, token.style))
    for told, token in enumerate(tokens):
        sentence = _sentence(token)
        rest = f" And {len(tokens) - told} more."
        if len(text) + len(sentence) + len(rest) > MAX_ALT:
            return text + rest
        text += sentence
    return text


def _sentence(token: Token) -> str:
    notes = [f"{token.name}, {SIDE_STYLES[token.style].hue}, at {name(token.square)}"]
    if len(token.trail) > 1:
        notes.append(f"from {name(token.trail[0])}")
    if token.health < 1:
        notes.append("damaged" if token.fixture else "wounded")
    if token.active or token.spent:
        notes.append("to act" if token.active else "spent")
    return f" {', '.join(notes)}."
