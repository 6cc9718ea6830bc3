"""Telling a force's title from a profile with a mistake in it."""

import re
from functools import cache

import data
from umpire.engine.game import Game
from umpire.engine.parse_description import is_usual
from umpire.engine.profile_items import near_miss
from umpire.errors import Refusal
from umpire.roster.pasting import fitted
from umpire.text.words import plain, tidy

_FORCE = re.compile(r"\b(?:force|title|army|warband|list|clan)\b", re.I)
_COUNTED = r"\d[\d,.]* ?(?:points?|pts?|models?|figures?|units?)\b"
_TALLY = re.compile(rf"(?:\W*{_COUNTED})+\W*", re.I)
# The numbers that titles have: tallies, dates, times and years.
_NO_STATISTIC = re.compile(
    rf"[ ,;|(–-]*(?:{_COUNTED}|\d+(?:[-/.:]\d\d+)+|(?:\d\d? \w+ |\w+ \d\d?,? )?\d{{4}})", re.I
)
_BARE_NUMBERS = re.compile(r"(?:\b\d{1,2}[ ,;|/]+){3}\d{1,2}\b")
_RATED_WORD = re.compile(r"\b([^\W\d]+) ?[:=]? ?\+?\d{1,2}\b")
_SECTION = re.compile(
    r"(?:(?:the|other|heavy|light|fast|missile|core|special|rare|elite|allied|mounted|foot) )?"
    r"(?:configuration|hq|command|leaders?|characters?|heroes|lords|core|special|rare|elites?|troops|units"
    r"|battleline|infantry|cavalry|foot|horse|support|reserves?|allies|others?|henchmen|followers|retinue"
    r"|fighters|models|rank and file|skirmishers|monsters)(?: \(\d+\))?",
    re.I,
)
_TALLIES = re.compile(rf"[ ,;:|–—-]*(?:[(\[][^()\[\]]*?{_COUNTED}[^()\[\]]*[)\]]|{_COUNTED}\.?)", re.I)
_NAME_LABEL = re.compile(
    r"(?:force|title|army|warband|list|clan|roster|faction)(?: name| keyword)? ?: *", re.I
)
_OTHER_LABEL = re.compile(
    r"[A-Z /]+:|(?i:player|author|date|printed|game|allegiance|detachment|battle|points|total|number"
    r"|units|models)\b"
)
_BUILDERS_TITLE = re.compile(r"(?:army |new )?roster(?: \((.+)\))?", re.I)
_SEPARATOR = re.compile(r" - |[,;|=]")
SHEET_TOTAL = re.compile(r"[^:·\n]+ · \d+ models?, [\d,]+ (?:house )?points")
"""The second line of Umpire's own sheet."""
_EXPORT_TITLE = re.compile(r'\ufeff?Force: "(.+)"[ \t]*(?=[\r\n])')
_SHEET_TITLE = re.compile(rf"\ufeff?(.+)(?=\n{SHEET_TOTAL.pattern}[ \t]*[\r\n])")


def reads(game: Game, details: str) -> bool:
    """Say whether the game accepts these details as a profile."""
    try:
        game.sheet(fitted(details))
    except Refusal:
        return False
    return True


def is_whole_profile(game: Game, details: str) -> bool:
    """Say whether details read without the help of our usual figure: `hero` does, and `Guard` does not."""
    return reads(game, details) and not is_usual(game.sheet(fitted(details)).remarks)


@cache
def _one_word_profiles(game: Game) -> list[str]:
    """Return the words of the ready-made forces that are a whole profile, as `hero` is."""
    files = (data.FOLDER / "forces" / game.key).glob("*.txt")
    words = {word for file in files for word in re.findall(r": (\w+)", file.read_text("utf-8"))}
    return [word for word in words if is_whole_profile(game, word)]


def holds_statistics(game: Game, line: str) -> bool:
    """Say whether a line has statistics, even misspelt. One short label is not enough: `Raiders v2`."""
    line = plain(line).strip(" ,;|")
    known = sorted({*game.statistics, *re.findall(r"([A-Z][\w&]*?) ?\+?\d", game.example)})
    # Such as `V3` or `Body 4`.
    labelled_number = rf"(?<![a-z])({'|'.join(map(re.escape, known))}) ?[:=]? ?\+?\d{{1,2}}(?!\d)"
    labels = re.findall(labelled_number, line, re.I)
    if len(labels) > 1 or any(len(label) > 2 for label in labels) or _BARE_NUMBERS.search(line):
        return True
    rest = _NO_STATISTIC.sub("", line)
    rated = _RATED_WORD.findall(rest)
    if rated and len(rated) + len(_SEPARATOR.findall(rest)) > 2:
        return True
    if any(len(word) > 2 and near_miss(word, known) for word in rated):
        return True
    # In some games one word is a whole profile. It may also be in a title: `My hero's warband`.
    words = re.findall(r"^\w+(?=[:,;]| x?\d)|(?<=\W)\w+", line)
    suspects = words[-1:] if _FORCE.search(line) else words
    return any(is_whole_profile(game, word) or near_miss(word, _one_word_profiles(game)) for word in suspects)


def unframed(line: str) -> str:
    """Remove the signs round a heading: `++ Troops ++`, `== Troops ==`, `# Troops`."""
    return re.sub(r" \++(?= \[)", "", line).strip("#/+=~- ")


def without_tallies(line: str) -> str:
    """Return a heading's or a title's own words, without its frame or any count of points or models."""
    words = unframed(_TALLIES.sub("", unframed(line))).rstrip(":,; ")
    return words[1:-1] if re.fullmatch(r"\[[^\]]*\]", words) else words


def is_section(heading: str) -> bool:
    """Say whether a heading is one of those that lists are divided by, and so names no force."""
    return bool(_SECTION.fullmatch(heading))


def has_name_label(line: str) -> bool:
    """Say whether a line begins as `Force:` or `Army name:` does."""
    return bool(_NAME_LABEL.match(line))


def force_name(title: str) -> str:
    """Return the name that a title gives its force, which may be none: `Player: Ann`, `Army Roster`."""
    name = without_tallies(title)
    if label := _NAME_LABEL.match(name):
        return name[label.end() :]
    if general := _BUILDERS_TITLE.fullmatch(name):
        return general[1] or ""
    return "" if re.match(r"[^:]*[^\d:]:", name) and _OTHER_LABEL.match(name) else name


def split_exact(text: str) -> tuple[str, str]:
    """Take the name off the top of an export or a sheet, letter for letter. The lines keep their numbers."""
    if not (found := _EXPORT_TITLE.match(text) or _SHEET_TITLE.match(text)):
        return "", text
    name = tidy(found[1])
    # Discord's Copy Text keeps a sheet's markdown.
    if found.re is _SHEET_TITLE and (bold := re.fullmatch(r"\*\*(.+)\*\*", name)):
        name = re.sub(r"\\(.)", r"\1", bold[1])
    return name, text[found.end() :]


def is_title(game: Game, line: str, sure: bool) -> bool:
    """Say whether a line is a title. A colon suggests a profile, unless its place makes it `sure`."""
    if holds_statistics(game, line):
        return False
    if sure:
        return True
    if not (parts := game.split(line)):
        # A name, a dash and a list: `Kagesh - Sword, Shield`.
        return not re.search(r" - .+[,;].", _NO_STATISTIC.sub("", plain(line)).strip(" ,;"))
    return bool(_FORCE.fullmatch(parts[0].strip()) or _TALLY.fullmatch(line.partition(":")[2]))
