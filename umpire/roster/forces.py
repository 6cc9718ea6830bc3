"""Profile lines and whole forces, as people type, paste and save them."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import count, islice

from msgspec import Struct
from msgspec.structs import replace

import data
from umpire.engine.game import Game
from umpire.engine.parse_description import is_usual
from umpire.errors import Refusal
from umpire.limits import FORCE_PROFILES, MODELS, NAME_LENGTH
from umpire.roster import list_layout, pasting, spreadsheets, titles
from umpire.roster.list_slips import ListSlips, Slip, suggested_by
from umpire.roster.pasting import Line
from umpire.text.words import clip, fold, listing, read_name, tidy, visible

_HEADING = re.compile(r"#+ |//|```|[-=_*~]{3,}$")
# A line whose name is in quotes is taken letter for letter.
_QUOTED = re.compile(r'"([^:,]+)":(.+)')
_NO_PROFILE = "Begin a title or a heading with #. A profile is a name, a colon and the details, like this."
_MOST_STRAYS = 50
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
    """The name that its list gives it, if any."""


def size_of(characters: Iterable[Character]) -> int:
    """Count the models that these characters make, with all of their copies."""
    return sum(it.copies for it in characters)


def split_copies(text: str) -> tuple[str, int]:
    """Split `Ashigaru x6` or `6x Ashigaru` into a name and a number."""
    if not (found := pasting.COPIES.fullmatch(text)):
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
    profile, remarks = game.read(pasting.fitted(details))
    written = game.write(profile)
    check_length(line := game.line(name, written))
    _check_name_reads_back(game, name, line)
    check_reads_back(game, profile, written)
    return Character(name, written, copies), remarks


def check_reads_back(game: Game, profile: object, written: str) -> None:
    check_length(written)
    if not titles.reads(game, written) or game.sheet(written).profile != profile:
        raise Refusal(
            f"That reads as “{written}”, which could be taken two ways. "
            "Put commas between the items, and keep numbers and statistics out of their names."
        )


def _check_name_reads_back(game: Game, name: str, line: str) -> None:
    """Refuse a name whose exported line would not import as the same character."""
    marked = pasting.BULLET.match(line) or _HEADING.match(line) or pasting.TOTAL.match(line)
    if marked or pasting.COPIES.fullmatch(name) or (game.split(line) or [""])[0] != name:
        raise Refusal(f"“{name}” would be taken for a bullet, a heading, a total or a number. Rename it.")


def read_line(game: Game, line: str) -> tuple[Character, list[str]]:
    """Read a name and details. Markdown is dropped, and a cost beside the name joins the details."""
    line = visible(line).strip()
    if quoted := _QUOTED.fullmatch(line):
        return read_details(game, quoted[1], quoted[2])
    line = pasting.undecorated(pasting.fitted(line))
    # `5x Ashigaru` is a whole profile, in a game where that word is one.
    if ":" not in line.rstrip(":") and pasting.has_copies(line):
        word = split_copies(pasting.without_cost(line))[0]
        line = f"{line.rstrip(': ')}: {word}" if titles.is_whole_profile(game, word) else line
    costed, on_cost = pasting.cost_last(line)
    if not (parts := game.split(costed)):
        raise Refusal(
            f"“{clip(tidy(line), 40)}” is not a profile. That is a name, a colon and the details, "
            f"like this. {game.example}"
        )
    name, details = pasting.unlabelled(*parts)
    if not name and parts[0].strip():
        raise Refusal(f"“{parts[0].strip()}” is a label, and no name. Begin with the character’s name.")
    word, copies = split_copies(tidy(name))
    details = pasting.uncounted(details.strip(), copies)
    character, remarks = read_details(game, name, details)
    # In `Ashigaru: spear`, the name says what the details leave out.
    if is_usual(remarks) and all(titles.is_whole_profile(game, it) for it in (word, f"{word}, {details}")):
        character, remarks = read_details(game, name, f"{word}, {details}")
    profile = game.sheet(character.details).profile if pasting.has_cost(line) else None
    if profile is None or not (cost := game.points(profile)):
        return character, remarks
    if game.priced(profile, cost) != cost:
        typed = int(found[1]) if (found := re.search(r"(\d+) points", character.details)) else 0
        each = bisect_left(range(typed), typed, key=lambda it: game.priced(profile, it))
        if pasting.has_whole_cost(line) and typed and game.priced(profile, each) == typed:
            details = character.details.replace(f"{typed} points", f"{each} points")
            return read_details(game, name, details)
        on_cost.append(f"It comes to {cost:,} points, as the game multiplies it for size or traits.")
    return character, remarks + on_cost


def read_line_or_details(game: Game, text: str, name: str) -> tuple[Character, list[str]]:
    """Read a whole line, or details alone, which take this name. Details can have a colon of their own."""
    text = pasting.fitted(text)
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
        and pasting.uncounted(details, 1) == details
        and pasting.unlabelled(name, details) == (name, details)
    )
    return line if as_written else f'"{name}": {details}'


def check_length(text: str) -> None:
    pasting.fitted(text)


def _too_many() -> Refusal:
    return Refusal(f"A force is at most {FORCE_PROFILES:,} profiles. Split this one.")


def _not_a_list(game: Game) -> Refusal:
    return Refusal(f"That does not look like a list of profiles. {_NO_PROFILE} {game.example}")


def _line_reader(game: Game) -> Callable[[str], tuple[Character, list[str]] | Refusal]:
    """Make a reader that gives a line's character or its slip, and reads each line of a list once."""

    @cache
    def read(line: str) -> tuple[Character, list[str]] | Refusal:
        try:
            return read_line(game, line)
        except Refusal as slip:
            return slip.with_traceback(None)

    return read


def read_force(game: Game, text: str) -> Force:
    """Read every line, or refuse with all of the `ListSlips`. Lines that are left out are named by number."""
    exact_title, text = titles.split_exact(text)
    sheet = spreadsheets.read(text, _MOST_LINES)
    typed = (Line(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip())
    filled = (
        it for it in (sheet.lines(game) if sheet else typed) if it.slip or not list_layout.is_blank(it.text)
    )
    if len(lines := list(islice(filled, _MOST_LINES + 1))) > _MOST_LINES:
        raise _too_many()
    read = _line_reader(game)
    found, slips = list[tuple[Character, list[str]]](), list[Slip]()
    left_out, strays = dict[str, list[Line]](), 0
    for line, kind in list_layout.entries(game, lines, lambda text: not isinstance(read(text), Refusal)):
        if kind:
            left_out.setdefault(kind, []).append(line)
            if len(left_out.get("heading", ())) > _MOST_STRAYS + 2 * (len(found) + len(slips)):
                raise _not_a_list(game)
        elif line.slip and not (line.text and isinstance(read(line.text), Refusal)):
            slips.append(Slip(line.number, line.end, line.slip))
        elif isinstance(result := read(line.text), Refusal):
            why = str(result)
            if sheet:
                why = f"{line.slip}\n{sheet.with_cells(game, line.number, why)}".strip()
            if ":" not in line.text and not line.is_row and why.endswith(game.example):
                why = f"{why.partition(' That is')[0]}\n{_NO_PROFILE} {game.example}"
                # Some other kind of document takes seconds to go through, and its slips help nobody.
                if (strays := strays + 1) == _MOST_STRAYS and not found:
                    raise _not_a_list(game)
            slips.append(Slip(line.number, line.end, why, suggested_by(result)))
        else:
            found.append(result)
        if len(found) + len(slips) > FORCE_PROFILES:
            raise _too_many()
    columns = sheet.remarks() if sheet else []
    if not found and not sheet and (header := spreadsheets.header_without_names(game, text)):
        slips = [header]
    if slips:
        raise ListSlips(slips, columns)
    if not found:
        raise Refusal(f"There are no profiles in that. Give one a line, like this. {game.example}")
    headings = [titles.unframed(pasting.undecorated(tidy(it.text))) for it in left_out.get("title", ())]
    characters, remarks = _gathered(found)
    # What was left out comes first, and briefly, so that a long reply never loses it.
    titled = [_left_out("title", left_out.pop("title"))] if headings else []
    remarks = [*titled, *columns, *(_left_out(*each) for each in left_out.items()), *remarks]
    title = exact_title or next(filter(None, map(titles.force_name, headings)), "")
    return Force(characters, remarks, title)


def _gathered(found: list[tuple[Character, list[str]]]) -> tuple[list[Character], list[str]]:
    """Add up the copies of a repeated line, number other namesakes, and say each remark once."""
    taken = {fold(character.name) for character, _ in found}
    kept, remarked = dict[tuple[str, str], Character](), dict[str, dict[str, None]]()
    numbers = dict[str, "count[int]"]()
    for character, remarks in found:
        key = (name := fold(character.name), character.details)
        if same := kept.get(key):
            character = replace(same, copies=same.copies + character.copies)
            remarks = [*remarks, "Repeated lines are counted as copies."]
        elif name in numbers:
            names = (f"{character.name[: NAME_LENGTH - 5].rstrip()} {n}" for n in numbers[name])
            character = replace(character, name=next(it for it in names if fold(it) not in taken))
            taken.add(fold(character.name))
            remarks = [*remarks, "Numbered, since an earlier line has the same name and other details."]
        numbers.setdefault(name, count(2))
        kept[key] = character
        for remark in remarks:
            remarked.setdefault(remark, {})[character.name] = None
    said = [
        f"{f'All {len(kept)}' if len(whose) == len(kept) > 2 else listing(whose, most=4)}: {remark}"
        for remark, whose in remarked.items()
    ]
    return list(kept.values()), said


def _left_out(kind: str, lines: list[Line]) -> str:
    numbers = listing(str(line.number) for line in lines)
    taken = (
        f"Lines {numbers} were taken for {kind}s" if lines[1:] else f"Line {numbers} was taken for a {kind}"
    )
    if kind not in ("title", "heading"):
        return f"{taken}, and left out."
    words = (clip(titles.unframed(pasting.undecorated(tidy(line.text))).rstrip(":"), 60) for line in lines)
    return f"{taken}: {listing(words, most=8)}"


@cache
def ready_made(game: Game) -> list[Force]:
    """Return the forces that come with a game."""
    files = sorted((data.FOLDER / "forces" / game.key).glob("*.txt"))
    return [read_force(game, file.read_text(encoding="utf-8")) for file in files]
