"""The map in words: a grid for a code block, and a picture's alt text and key."""

from umpire.board.areas import area_name
from umpire.board.grid import LEGEND, Square, column_name, name
from umpire.board.scene import SIDE_STYLES, Scene, Token, View, around, crop

MAX_ALT = 1024
_ROOM_FOR_FALLEN = 120
_MEANINGS = {**LEGEND, "/": "open door", "o": "in reach", "x": "objective", "†": "fallen"}


def as_text(scene: Scene, room: int) -> str:
    """Draw the map in at most `room` characters, cropped round the active model. Empty if none fits."""
    whole = crop(scene)
    focus = max(scene.tokens, key=lambda token: token.active, default=None)
    column, row = focus.square if focus else (0, 0)
    marks, notes = _marks(scene), _notes(scene, room // 3)
    room -= len(notes)
    for size in range(max(len(whole.columns), len(whole.rows)), 0, -1):
        view = View(around(column, size, whole.columns), around(row, size, whole.rows))
        # A square takes two characters at least, which rules most sizes out before they are drawn.
        if 2 * len(view.columns) * len(view.rows) <= room and len(text := _grid(scene, view, marks)) <= room:
            return text + notes
    return ""


def _marks(scene: Scene) -> dict[Square, str]:
    """Return what is drawn in place of the terrain. Reach and zones are drawn only on open ground."""
    shading = dict.fromkeys(scene.reach, "o")
    for style, zone in scene.zones:
        shading |= dict.fromkeys(zone, SIDE_STYLES[style].glyph)
    marks = {(x, y): mark for (x, y), mark in shading.items() if scene.board.rows[y][x] == "."}
    marks |= dict.fromkeys(scene.open_doors, "/") | dict.fromkeys(scene.objective, "x")
    marks |= {body.square: "†" for body in scene.fallen}
    marks |= {square: f"({number})" for number, square in enumerate(scene.numbered, 1)}
    for token in sorted(scene.tokens, key=lambda token: not token.fixture):
        marks[token.square] = SIDE_STYLES[token.style].glyph + token.label
    return marks


def _notes(scene: Scene, room: int) -> str:
    """Return the lines that say what the picture's tokens show. Each is cut short to its share of `room`."""
    tokens = scene.tokens
    lists = {
        "Chosen": [token.label for token in tokens if token.active],
        "Loaded": [token.label for token in tokens if token.look.loaded],
        **{
            down.capitalize(): [token.label for token in tokens if token.look.down == down]
            for down in _ways_down(scene)
        },
        "Conditions": [f"{token.label} {'/'.join(token.conditions)}" for token in tokens if token.conditions],
        "Spent": [token.label for token in tokens if token.spent],
        "Fallen": [body.label for body in scene.fallen],
        "Hurt": [f"{token.label} {_harm(token)}" for token in tokens if token.health < 1],
    }
    text, headings = "", [heading for heading in lists if lists[heading]]
    for done, heading in enumerate(headings):
        share = (room - len(text)) // (len(headings) - done)
        text += _as_many_as_fit(f"\n{heading}: ", lists[heading], "; " if heading == "Hurt" else ", ", share)
    return text


def _as_many_as_fit(heading: str, items: list[str], between: str, room: int) -> str:
    """List the items and count those that do not fit. Empty if none does."""
    fitting, text = "", heading
    for told, item in enumerate(items, 1):
        text += item
        if len(text) > room:
            break
        if len(line := text + (f" and {len(items) - told} more" if told < len(items) else "")) <= room:
            fitting = line
        text += between
    return fitting


def _ways_down(scene: Scene) -> list[str]:
    return sorted({token.look.down for token in scene.tokens} - {""})


def _harm(token: Token) -> str:
    return token.condition or ("damaged" if token.fixture else "wounded")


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
    if "(1)" in shown:
        key.append("(1) a place in the menu")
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
    for style, zone in scene.zones:
        text += f" {SIDE_STYLES[style].hue.title()} deploys in {area_name(zone)}."
    if scene.numbered:
        text += f" Places: {', '.join(f'{n} at {name(at)}' for n, at in enumerate(scene.numbered, 1))}."
    if fallen := _as_many_as_fit(" Fallen: ", [body.name for body in scene.fallen], ", ", _ROOM_FOR_FALLEN):
        text += f"{fallen}."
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
    if token.look.glyph:
        notes.insert(1, token.look.glyph)
    if len(token.trail) > 1:
        notes.append(f"from {name(token.trail[0])}")
    if token.health < 1:
        notes.append(_harm(token))
    if token.look.down not in token.condition:
        notes.append(token.look.down)
    notes += token.conditions
    if token.look.loaded:
        notes.append("loaded")
    if token.active or token.spent:
        notes.append("chosen" if token.active else "spent")
    return f" {', '.join(notes)}."


def map_key(scene: Scene) -> str:
    """Say what the picture's marks mean, leaving out any that this scene does not have."""
    tokens, blows = scene.tokens, scene.blows
    meanings = {
        "gold frame: chosen": any(token.active for token in tokens),
        "pale: its reach": scene.reach,
        "pins: places": scene.numbered,
        "flags: objective": scene.objective,
        "bar: health": any(token.health < 1 for token in tokens),
        "gold dot: loaded": any(token.look.loaded for token in tokens),
        "white tag: conditions": any(token.conditions for token in tokens),
        "✓ spent": any(token.spent for token in tokens),
        f"sideways: {' or '.join(_ways_down(scene))}": _ways_down(scene),
        "✕ fallen": scene.fallen,
        "line: move": any(len(token.trail) > 1 for token in tokens),
        "▲ hit": any(blow.hurt for blow in blows),
        "△ no harm": any(not blow.hurt for blow in blows),
        "dotted: shot": any(blow.shot for blow in blows),
    }
    key = " · ".join(meaning for meaning, shown in meanings.items() if shown)
    return key[:1].upper() + key[1:]
