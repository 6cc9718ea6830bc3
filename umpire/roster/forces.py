"""Profile lines and whole forces, as people type, paste and save them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from msgspec import Struct

import data
from umpire.errors import Refusal
from umpire.games.game import Game
from umpire.limits import FORCE_PROFILES, MODELS, PROFILE_LENGTH
from umpire.roster import spreadsheets
from umpire.words import clip, count, fold, plain, read_name, tidy, visible

_BULLET = re.compile(r"^(?:[-*+>–—] |[•·▪◦‣●] ?|\d{1,3}[.)] )+")
_HEADING = re.compile(r"#+ |//|```|[-=_*~]{3,}$")
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?(?: points| pts| cost)?(?: ?[:=]| (?:[-–—] )?x?\d)", re.I)
_TALLY = re.compile(r"(?:\W*\d[\d,.]* ?(?:points?|pts?|models?|figures?|units?)\b)+\W*", re.I)
_FORCE = re.compile(r"\b(?:force|title|army|warband|list|clan)\b", re.I)
_BARE_NUMBERS = re.compile(r"(?:\b\d{1,2}[ ,;|]+){3}\d{1,2}\b")
_COPIES = re.compile(r"(.+?) [x×*] ?(\d+)|(\d+) ?[x×] (.+)", re.I)
_SLIPS_SHOWN = 5
_TITLE_LINES = 3
_MOST_LINES = 4 * FORCE_PROFILES


class Character(Struct, frozen=True, omit_defaults=True):
    name: str
    details: str
    """As the game writes them."""
    copies: int = 1
    fighter: int | None = None
    """Who it is in a campaign. Its details then allow for its `marks`: injuries and advances."""
    marks: tuple[str, ...] = ()


@dataclass
class Force:
    characters: list[Character]
    remarks: list[str]
    title: str = ""


def split_copies(text: str) -> tuple[str, int]:
    """`Ashigaru x6` or `6x Ashigaru`."""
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
    if not _reads(game, written) or game.sheet(written).profile != profile:
        raise Refusal(
            f"That reads as “{written}”, which could be taken two ways. "
            "Put commas between the items, and keep numbers and statistics out of their names."
        )


def _check_name_reads_back(game: Game, name: str, line: str) -> None:
    """An exported line must import as the same character."""
    marked = _BULLET.match(line) or _HEADING.match(line) or _TOTAL.match(line) or _COPIES.fullmatch(name)
    if marked or (game.split(line) or [""])[0] != name:
        raise Refusal(f"“{name}” would be taken for a bullet, a heading, a total or a number. Rename it.")


def read_line(game: Game, line: str) -> tuple[Character, list[str]]:
    check_length(line)
    if not (parts := game.split(_BULLET.sub("", visible(line).strip()))):
        raise Refusal(f"A profile is a name, a colon and the details, like this. {game.example}")
    return read_details(game, *parts)


def read_either(game: Game, text: str, name: str) -> tuple[Character, list[str]]:
    """A whole line, or details alone, which take this name. Details can have a colon of their own."""
    check_length(text)
    if (parts := game.split(text)) and parts[0] and not _reads(game, text):
        return read_line(game, text)
    return read_details(game, name, text)


def _too_long(text: str) -> bool:
    """As the games' readers see it too: one sign can stand for eighteen letters."""
    return len(tidy(text)) > PROFILE_LENGTH or len(plain(text)) > PROFILE_LENGTH


def check_length(text: str) -> None:
    if _too_long(text):
        raise Refusal(f"A profile is at most {PROFILE_LENGTH} characters. Shorten this one.")


def _reads(game: Game, details: str) -> bool:
    try:
        game.sheet(details)
    except Refusal:
        return False
    return True


@cache
def _labelled_number(game: Game) -> re.Pattern[str]:
    """`V3` or `Body 4`, by the labels that the game's example and statistics use."""
    labels = {*game.statistics, *re.findall(r"([A-Z][\w&]*?) ?\+?\d", game.example)}
    return re.compile(rf"(?<![a-z])({'|'.join(map(re.escape, labels))}) ?[:=]? ?\+?\d{{1,2}}(?!\d)", re.I)


def _holds_statistics(game: Game, line: str) -> bool:
    """Even with a slip in them. One short label is not enough: `Raiders v2`."""
    line = plain(line)[:PROFILE_LENGTH]
    labels = _labelled_number(game).findall(line)
    if len(labels) > 1 or any(len(label) > 2 for label in labels) or _BARE_NUMBERS.search(line):
        return True
    # In some games one word is a whole profile. It may also be in a title: `My hero's warband`.
    words = re.findall(r"^\w+(?=[:,;]| x?\d)|(?<=\W)\w+", line)
    suspects = words[-1:] if _FORCE.search(line) else words
    return any(_reads(game, word) for word in suspects)


def _is_title(game: Game, line: str) -> bool:
    """A profile with a slip in it, or without its colon, must not pass for a title."""
    if _too_long(line):
        return False
    if not (parts := game.split(line)):
        return not _holds_statistics(game, line)
    titled = _FORCE.fullmatch(parts[0].strip()) or _TALLY.fullmatch(line.partition(":")[2])
    return bool(titled) and not _holds_statistics(game, line)


def _lines(game: Game, text: str, remarks: list[str]) -> Iterator[tuple[int, str]]:
    numbered: Iterable[tuple[int, str]] = enumerate(text.splitlines(), 1)
    if sheet := spreadsheets.read(text):
        numbered = sheet.lines(game)
        remarks += [f"The {heading} column was left out." for heading in sheet.left_out]
    return ((number, line) for number, line in numbered if tidy(line).strip(" ,;"))


def read_force(game: Game, text: str) -> Force:
    """All or nothing. Slips are named by their lines."""
    force, slips, names = Force([], []), list[str](), dict[str, int]()
    overlong = False
    for seen, (number, line) in enumerate(_lines(game, text, force.remarks)):
        overlong = seen > _MOST_LINES
        if overlong or len(names) > FORCE_PROFILES or len(slips) == _SLIPS_SHOWN:
            break
        shown = tidy(line)
        if _TOTAL.match(_BULLET.sub("", shown).lstrip("*_")):
            force.remarks.append(f"Line {number} was taken for a total, and left out.")
            continue
        at_top = seen < _TITLE_LINES
        if (
            _HEADING.match(shown)
            and ":" in shown
            and (not at_top or _holds_statistics(game, shown.lstrip("#/ ")))
        ):
            force.remarks.append(f"Line {number} was taken for a comment, and left out.")
            continue
        if _HEADING.match(shown) or (not names and not slips and at_top and _is_title(game, shown)):
            force.title = force.title or shown.lstrip("#/ ")
            force.remarks.append(f"Line {number} was taken for a title: {clip(shown, 60)}")
            continue
        try:
            character, remarks = read_line(game, line)
            if (first := names.setdefault(fold(character.name), number)) != number:
                raise Refusal(f"{character.name} is on line {first} too. Rename one.")
        except Refusal as slip:
            slips.append(f"Line {number}: {slip}")
        else:
            force.characters.append(character)
            force.remarks += [f"{character.name}: {remark}" for remark in remarks]
    if slips:
        raise Refusal("\n".join(slips))
    if overlong or len(names) > FORCE_PROFILES:
        raise Refusal(f"A force is at most {count(FORCE_PROFILES, 'profile')}. Split this one.")
    if not force.characters:
        raise Refusal(f"There are no profiles in that. Give one a line, like this. {game.example}")
    return force


@cache
def ready_made(game: Game) -> list[Force]:
    files = sorted((data.FOLDER / "forces" / game.key).glob("*.txt"))
    return [read_force(game, file.read_text(encoding="utf-8")) for file in files]
