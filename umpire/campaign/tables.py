"""A campaign's house tables: recovery, injuries and advances, and the numbers of its budget."""

import re
from functools import cache, lru_cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

import data
from umpire.campaign.state import Games, Mark
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.limits import NOTE_LENGTH
from umpire.text import lookup
from umpire.text.structured import unfenced, why_unreadable
from umpire.text.words import clip, fold, listing, read_name, visible

MOST_BYTES = 32 * 1024
# The TOML parser's time and memory grow with the square of a dotted key's depth.
_MOST_STOPS = 50

_Short = Annotated[str, Meta(max_length=NOTE_LENGTH)]
_Percentage = Annotated[int, Meta(ge=0, le=500)]


class Row(Struct, forbid_unknown_fields=True):
    roll: int | _Short
    name: str
    dead: bool = False
    misses: Games = 0
    injury: bool = False
    """Whether the fighter then rolls on the injury table."""
    change: _Short = ""
    harm: bool | None = None
    """Whether the change is harm or gain, where that is not what its table implies."""

    @property
    def rolls(self) -> range:
        if not (found := re.fullmatch(r"(\d{1,4})(?: ?- ?(\d{1,4}))?", fold(str(self.roll)))):
            raise Refusal(f'“{clip(str(self.roll), 20)}” is not a roll. Write it like 4 or "2-5".')
        return range(int(found[1]), int(found[2] or found[1]) + 1)

    def mark(self, game: Game) -> Mark | None:
        return read_mark(game, self.name, self.change) if self.change else None


class Table(Struct, forbid_unknown_fields=True):
    dice: _Short
    rows: list[Row]

    @property
    def is_d66(self) -> bool:
        """Whether it takes two d6 as tens and units. Rows that begin at 1 can only mean a 66-sided die."""
        return fold(self.dice) in ("d66", "1d66") and not any(1 in row.rolls for row in self.rows)

    @property
    def thrown(self) -> tuple[int, int]:
        """How many dice, and of how many sides."""
        if self.is_d66:
            return 2, 6
        if not (found := re.fullmatch(r"([1-9]?)d([2-9]|[1-9]\d|100)", fold(self.dice))):
            raise Refusal(f'“{clip(self.dice, 20)}” is not a throw. Write it like "d6", "2d6" or "D66".')
        return int(found[1] or 1), int(found[2])

    @property
    def totals(self) -> list[int]:
        """Every total that its dice can give."""
        if self.is_d66:
            return [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
        dice, sides = self.thrown
        return list(range(dice, dice * sides + 1))

    def total(self, faces: list[int]) -> int:
        return 10 * faces[0] + faces[1] if self.is_d66 else sum(faces)

    def row(self, total: int) -> Row:
        return next(row for row in self.rows if total in row.rolls)


class Choice(Struct, frozen=True, forbid_unknown_fields=True):
    advances: bool = False
    """Whether an advance is rolled twice. Tables that do not say so roll once, as they always have."""


class Budget(Struct, frozen=True, forbid_unknown_fields=True):
    income: _Percentage = 15


class Underdog(Struct, frozen=True, forbid_unknown_fields=True):
    gap: _Percentage = 15
    hire: Annotated[int, Meta(ge=0, le=100)] = 50
    pay: Annotated[int, Meta(ge=0, le=100)] = 25
    experience: Annotated[int, Meta(ge=0, le=9)] = 1


class Solo(Struct, frozen=True, forbid_unknown_fields=True):
    start: _Percentage = 70
    rise: _Percentage = 10


class Tables(Struct, forbid_unknown_fields=True):
    experience_an_advance: Annotated[int, Meta(ge=1, le=999)]
    recovery: Table
    injuries: Table
    advances: Table
    choice: Choice = Choice()
    budget: Budget = Budget()
    underdog: Underdog = Underdog()
    solo: Solo = Solo()

    def harms(self, table: Table, row: Row, mark: Mark) -> bool:
        """Tell harm from gain. The sign alone will not do, as lower is better in some statistics."""
        if row.harm is not None:
            return row.harm
        return mark.by < 0 if table is self.recovery else table is self.injuries


_TABLES = ("recovery", "injuries", "advances")


def read_mark(game: Game, name: str, change: str) -> Mark:
    """Read `Agility -1` or `-1 Agility`."""
    words, statistics = fold(change), list(game.statistics)
    if not (by := re.search(r"([+-]) ?([1-9])\b", words)):
        raise Refusal(f"“{clip(change, 40)}” is not a change. Write it like {statistics[0]} -1.")
    statistic = lookup.find(words.replace(by[0], " "), statistics, f"{game.title} statistic")
    return Mark(read_name(name), statistic, int(by[1] + by[2]))


def _check(game: Game, table: Table, may_injure: bool) -> None:
    possible = table.totals
    gives = f"{possible[0]} to {possible[-1]}" + (", with digits from 1 to 6" if table.is_d66 else "")
    covered: dict[int, str] = {}
    for row in table.rows:
        row.name = read_name(row.name)
        row.mark(game)
        if row.injury and not may_injure:
            raise Refusal(f"{row.name} calls for an injury, which only the recovery table may do.")
        if not row.rolls or row.rolls[0] not in possible or row.rolls[-1] not in possible:
            raise Refusal(f"{row.name} is on {row.roll}, and {table.dice} gives {gives}.")
        for roll in row.rolls:
            if roll in covered:
                raise Refusal(f"{covered[roll]} and {row.name} overlap on {roll}. Give it to one.")
            covered[roll] = row.name
    if gaps := [str(roll) for roll in possible if roll not in covered]:
        raise Refusal(f"there is a gap: no row has {listing(gaps, 'or')}.")


@lru_cache(64)
def read(game: Game, text: str) -> Tables:
    if len(text) > MOST_BYTES:
        raise Refusal(f"Tables are at most {MOST_BYTES // 1024} KB. Shorten them.")
    for number, line in enumerate(text.split("\n"), 1):
        if len(re.findall(r"\.+", line)) > _MOST_STOPS:
            raise Refusal(f"Line {number} of the tables has over {_MOST_STOPS} full stops. Take some out.")
    # A word processor's quotes and spaces are not TOML's. Not being strict takes "4" for 4.
    text = re.sub(r"[^\S\n]", " ", "\n".join(unfenced(visible(text)).splitlines())).translate(
        str.maketrans("“”", '""')
    )
    try:
        tables = msgspec.toml.decode(text, type=Tables, strict=False)
    except (msgspec.DecodeError, RecursionError, ValueError) as error:
        raise Refusal(
            f"The tables cannot be read: {why_unreadable(error, text)}. "
            "/campaign tables gives a file to copy."
        ) from None
    for name in _TABLES:
        try:
            _check(game, getattr(tables, name), may_injure=name == "recovery")
        except Refusal as slip:
            raise Refusal(f"In [{name}]: {slip}") from None
    return tables


def remarks(game: Game, tables: Tables) -> list[str]:
    """Say how anything that could be read in two ways was read."""
    said = []
    for name in _TABLES:
        table: Table = getattr(tables, name)
        if table.thrown[1] == 66:
            said.append(
                f"[{name}] uses a 66-sided die. For tens and units, write D66 and rows from 11 to 66."
            )
        for row in table.rows:
            mark = row.mark(game)
            if mark and row.harm is None and (harm := tables.harms(table, row, mark)) != (mark.by < 0):
                said.append(
                    f"{mark} counts as {'harm' if harm else 'a gain'}, since it is in [{name}]. "
                    f"If it is not, add harm = {str(not harm).lower()} to its row."
                )
    return said


@cache
def shipped(game: Game) -> str:
    files = (data.FOLDER / "campaigns" / f"{name}.toml" for name in (game.key, "every_game"))
    return "".join(file.read_text(encoding="utf-8") for file in files)
