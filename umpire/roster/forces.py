"""Profile lines and whole forces, as people type, paste and save them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from msgspec import Struct

import data
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.limits import FORCE_PROFILES, MODELS, PROFILE_LENGTH
from umpire.roster import pasting, spreadsheets, titles
from umpire.roster.pasting import Line
from umpire.text.words import clip, fold, listing, plain, read_name, tidy, visible

_HEADING = re.compile(r"#+ |//|```|[-=_*~]{3,}$")
_RULE_OR_FENCE = re.compile(r"[-=_*~]{3,}|```[a-z]*")
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?(?: points| pts| cost)?(?: ?[:=]| (?:[-–—] )?x?\d)", re.I)
_COPIES = re.compile(r"(.+?) [x×*] ?(\d+)|(\d+) ?[x×] (.+)", re.I)
# A line whose name is in quotes is taken letter for letter.
_QUOTED = re.compile(r'"([^:,]+)":(.+)')
_MISTAKES_SHOWN = 5
_TITLE_LINES = 3
_MOST_LINES = 10 * FORCE_PROFILES


class Character(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    details: str
    """Its profile, as the game writes it."""
    copies: int = 1
    fighter: int | None = None
    """Its id as a campaign fighter. Its details then include its `marks`: injuries and advances."""
    marks: tuple[str, ...] = ()


@dataclass
class Force:
    characters: list[Character]
    remarks: list[str]
    title: str = ""


def split_copies(text: str) -> tuple[str, int]:
    """Split `Ashigaru x6` or `6x Ashigaru` into a name and a number."""
    if not (found := _COPIES.fullmatch(text)):
        return text, 1
    copies = int((found[2] or found[3])[:9])
    if not 1 <= copies <= MODELS:
        raise Refusal(f"“{clip(text, 50)}” asks for {copies} copies. A battle takes 1 to {MODELS} models.")
    return found[1] or found[4], copies


def read_details(game: Game, name: str, details: str) -> tuple[Character, list[str]]:
    name, copies = split_copies(tidy(name))
    name = read_name(name)
    if "," in name or ":" in name:
        raise Refusal(
            f"“{name}” has a comma or a colon, which separate names from what follows. Leave it out."
        )
    check_length(details)
    profile, remarks = game.read(details)
    written = game.write(profile)
    check_length(line := game.line(name, written))
    _check_name_reads_back(game, name, line)
    check_reads_back(game, profile, written)
    return Character(name, written, copies), remarks


def check_reads_back(game: Game, profile: object, written: str) -> None:
    if not titles.reads(game, written) or game.sheet(written).profile != profile:
        raise Refusal(
            f"That reads as “{written}”, which could be taken two ways. "
            "Put commas between the items, and keep numbers and statistics out of their names."
        )


def _check_name_reads_back(game: Game, name: str, line: str) -> None:
    """Refuse a name whose exported line would not import as the same character."""
    marked = pasting.BULLET.match(line) or _HEADING.match(line) or _TOTAL.match(line)
    if marked or _COPIES.fullmatch(name) or (game.split(line) or [""])[0] != name:
        raise Refusal(f"“{name}” would be taken for a bullet, a heading, a total or a number. Rename it.")


def read_line(game: Game, line: str) -> tuple[Character, list[str]]:
    """Read a name and details. Markdown is dropped, and a cost beside the name joins the details."""
    line = visible(line).strip()
    if quoted := _QUOTED.fullmatch(line):
        return read_details(game, quoted[1], quoted[2])
    check_length(line)
    if not (parts := game.split(pasting.cost_last(pasting.undecorated(line)))):
        raise Refusal(f"A profile is a name, a colon and the details, like this. {game.example}")
    name, details = pasting.unlabelled(*parts)
    if not name and parts[0].strip():
        raise Refusal(f"“{parts[0].strip()}” is a label, and no name. Begin with the character’s name.")
    return read_details(game, name, details)


def read_line_or_details(game: Game, text: str, name: str) -> tuple[Character, list[str]]:
    """Read a whole line, or details alone, which take this name. Details can have a colon of their own."""
    check_length(text)
    if (parts := game.split(text)) and pasting.has_cost(text) and titles.reads(game, parts[1]):
        return read_line(game, text)
    if titles.reads(game, text):
        return read_details(game, name, text)
    details = pasting.undecorated(text)
    if parts := game.split(details):
        own_name, rest = pasting.unlabelled(*parts)
        if own_name and not titles.reads(game, details):
            return read_line(game, text)
        details = rest if parts[0] and not own_name else details
    return read_details(game, name, details)


def exported_line(game: Game, character: Character) -> str:
    """Write the line that reads as this character, in quotes where its name or details look decorated."""
    name, details = character.name, character.details
    line = game.line(name, details)
    as_written = (
        not name.startswith(('"', "*", "_"))
        and not pasting.has_cost(line)
        and pasting.undecorated(line) == line
        and pasting.unlabelled(name, details) == (name, details)
    )
    return line if as_written else f'"{name}": {details}'


def _too_long(text: str) -> bool:
    """Measure the text normalised too, as the games read it: one sign can become eighteen letters."""
    return len(tidy(text)) > PROFILE_LENGTH or len(plain(text)) > PROFILE_LENGTH


def check_length(text: str) -> None:
    if _too_long(text):
        raise Refusal(f"A profile is at most {PROFILE_LENGTH} characters. Shorten this one.")


def _is_profile(game: Game, line: str) -> bool:
    with suppress(Refusal):
        return bool(read_line(game, line))
    return False


def _is_blank(line: str) -> bool:
    shown = tidy(line).strip(" ,;")
    return not shown or bool(_RULE_OR_FENCE.fullmatch(shown))


def _entries(game: Game, lines: Iterable[Line]) -> Iterator[Line]:
    """Skip blank lines, and join each name to the labelled lines below it: `Stats:`, `Abilities:`."""
    entry: Line | None = None
    for seen, line in enumerate(line for line in lines if not _is_blank(line.text)):
        if seen == _MOST_LINES:
            raise _too_many()
        if entry and not line.is_row and not _too_long(entry.text) and not _too_long(line.text):
            joined = pasting.joined(entry.text, line.text)
            # `Kit: hero` is a character of its own.
            if joined and not _is_profile(game, line.text):
                entry = entry._replace(text=joined)
                continue
        if entry:
            yield entry
        entry = line
    if entry:
        yield entry


def _too_many() -> Refusal:
    return Refusal(f"A force is at most {FORCE_PROFILES:,} profiles. Split this one.")


def _skipped_as(game: Game, line: Line, may_be_title: bool) -> str | None:
    """Return what a line that is not a profile is: a title, a heading, a comment, a total or None."""
    if _too_long(line.text):
        return None
    shown = tidy(line.text)
    bare = pasting.undecorated(shown)
    if _TOTAL.match(bare):
        return "total" if line.is_row or not titles.holds_statistics(game, bare.partition(":")[2]) else None
    if may_be_title and titles.is_title(game, bare.lstrip("#/ "), sure=line.above_header):
        return "title"
    if _HEADING.match(shown) and not shown.startswith("##"):
        return "comment"
    return "heading" if _HEADING.match(shown) and not titles.holds_statistics(game, bare) else None


def read_force(game: Game, text: str) -> Force:
    """Read every line, or refuse them all. Mistakes and skipped lines are named by number."""
    sheet = spreadsheets.read(text, _MOST_LINES)
    typed = (Line(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip())
    lines = sheet.lines(game) if sheet else typed
    force, mistakes, names = Force([], []), list[str](), dict[str, int]()
    skipped, remarked = dict[str, list[str]](), dict[str, list[str]]()
    for seen, line in enumerate(_entries(game, lines)):
        try:
            character, remarks = read_line(game, line.text)
            if (first := names.setdefault(fold(character.name), line.number)) != line.number:
                raise Refusal(f"{character.name} is on line {first} too. Rename one.")
        except Refusal as mistake:
            at_top = not names and not mistakes and not line.is_row and seen < _TITLE_LINES
            kind = _skipped_as(game, line, at_top or line.above_header)
            if kind == "title":
                title = pasting.undecorated(tidy(line.text)).lstrip("#/ ")
                force.title = force.title or title
                force.remarks.append(f"Line {line.number} was taken for a title: {clip(title, 60)}")
            elif kind:
                skipped.setdefault(kind, []).append(str(line.number))
            else:
                advice = " If it is a title, begin it with #." if at_top and ":" not in line.text else ""
                mistakes.append(f"Line {line.number}: {mistake}{advice}")
        else:
            force.characters.append(character)
            for remark in remarks:
                remarked.setdefault(remark, []).append(character.name)
        if len(mistakes) == _MISTAKES_SHOWN:
            break
        if len(names) > FORCE_PROFILES:
            raise _too_many()
    columns = sheet.remarks() if sheet else []
    if mistakes:
        raise Refusal("\n".join(mistakes + columns))
    if not force.characters:
        raise Refusal(f"There are no profiles in that. Give one a line, like this. {game.example}")
    # What was left out comes first, and briefly, so that a long reply never loses it.
    force.remarks += columns + [_left_out(kind, numbers) for kind, numbers in skipped.items()]
    force.remarks += [f"{listing(whose, most=4)}: {remark}" for remark, whose in remarked.items()]
    return force


def _left_out(kind: str, numbers: list[str]) -> str:
    if len(numbers) == 1:
        return f"Line {numbers[0]} was taken for a {kind}, and left out."
    return f"Lines {listing(numbers)} were taken for {kind}s, and left out."


@cache
def ready_made(game: Game) -> list[Force]:
    """Return the forces that come with a game."""
    files = sorted((data.FOLDER / "forces" / game.key).glob("*.txt"))
    return [read_force(game, file.read_text(encoding="utf-8")) for file in files]
