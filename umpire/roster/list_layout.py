"""Which lines of a list belong to one fighter, and what the lines between the fighters are."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from umpire.engine.equipment import is_weapon
from umpire.engine.game import Game
from umpire.roster import colons, pasting, titles
from umpire.roster.pasting import Line
from umpire.text.words import tidy

_COMMENT = re.compile(r"# |//|```")
_RULE_OR_FENCE = re.compile(r"[-=_*~+]{3,}|```[a-z]*|\+")
_MARKED_HEADING = re.compile(r"#{2,} |#? ?([+=~]+|-{2,}) ?\w.* ?\1(?: ?\[.*\])?$|\[[^\]]*\]$")
_HEADER = re.compile(
    r"\+ [A-Z][A-Z /]+:|\W*(?:player|faction|allegiance|detachment|battle size|game(?: system)?|date|author"
    r"|points limit|(?:number of )?(?:units|models)|total army points|(?:roster|list|army) name) ?:",
    re.I,
)
_FOOTER = re.compile(
    r"\W*(?:(?:created|exported|generated|made|built) (?:with|by|using|in|on) |https?://)", re.I
)
_NOTE = re.compile(r"(?:notes?|nb|ps) ?:", re.I)
_CONFIGURATION = re.compile(r"\W*configuration\b", re.I)
_MARGIN = re.compile(r"\s*(?:[-*>–—] |[•·▪◦‣●] ?|\.+ ?)*")
_ITEM_FIRST = re.compile(r"\(?\d|[^\s,]+(?:,| ?\+?\d)")
_RATING = re.compile(r" ?[:=(+]* ?\+?\d.*")
_ALWAYS_READ = 20


class Entry(NamedTuple):
    line: Line
    """Its lines as one, if it took several."""
    left_out_as: str = ""
    """What it is, if it is no fighter: a title, heading, header, footer, comment or total."""


def is_blank(line: str) -> bool:
    shown = tidy(line).strip(" ,;")
    return not shown or bool(_RULE_OR_FENCE.fullmatch(shown))


class _Seen:
    """A line, and what can be told from it alone. Each is worked out only if it is asked for."""

    def __init__(self, game: Game, line: Line, reads: Callable[[str], bool]) -> None:
        self.game, self.line, self._reads = game, line, reads
        too_long = pasting.too_long(line.text)
        self.is_fixed = line.is_row or bool(line.slip) or too_long
        self.shown = "" if too_long else tidy(line.text)

    @cached_property
    def bare(self) -> str:
        return pasting.undecorated(self.shown)

    @cached_property
    def depth(self) -> int:
        margin = _MARGIN.match(self.line.text.expandtabs(4))
        return margin.end() if margin else 0

    @cached_property
    def is_profile(self) -> bool:
        if self.is_fixed or not self._reads(self.line.text):
            return False
        # `Weapons: katana` and `Force: Takeda Guard` would also read as descriptions of a figure.
        is_label = pasting.after_label(self.bare) is not None or titles.has_name_label(self.bare)
        if is_label or _HEADER.match(self.shown) or _NOTE.match(self.bare) or self._has_rated_label:
            return titles.is_whole_profile(self.game, self.bare.partition(":")[2])
        return True

    @cached_property
    def _has_rated_label(self) -> bool:
        """Whether it gives one value, as `Body: 4` and `Armour: light` do. `Bo: katana` is a fighter."""
        label, _, value = (part.strip() for part in self.bare.partition(":"))
        is_value = re.match(r"\+?\d+(?! ?\d)", value) or (value.isalpha() and not is_weapon(label))
        return bool(is_value) and pasting.is_rated(self.game, label)

    @cached_property
    def has_statistics(self) -> bool:
        return titles.holds_statistics(self.game, self.bare)

    @cached_property
    def is_whole_details(self) -> bool:
        return titles.is_whole_profile(self.game, self.item)

    @cached_property
    def aside(self) -> str:
        """What the line's own marks say that it is, if that is no part of a fighter."""
        if self.is_profile or not self.shown:
            return ""
        if pasting.TOTAL.match(total := self.bare.lstrip("+ ")):
            plain = self.line.is_row or not titles.holds_statistics(self.game, total.partition(":")[2])
            return "total" if plain else ""
        if self.line.is_row:
            return ""
        if titles.SHEET_TOTAL.fullmatch(self.shown):
            return "total"
        if _MARKED_HEADING.match(self.shown) and not (
            re.search(r"\d|,", self.heading) and self.has_statistics
        ):
            return "heading"
        if _COMMENT.match(self.shown) or (_NOTE.match(self.bare) and not self.has_statistics):
            return "comment"
        if _FOOTER.match(self.shown):
            return "footer"
        if _HEADER.match(self.shown) and (self.shown.startswith("+ ") or not self.has_statistics):
            return "header"
        return ""

    @cached_property
    def heading(self) -> str:
        return titles.without_tallies(self.bare)

    @cached_property
    def labelled(self) -> str | None:
        """What follows a label such as `Stats:`, or a statistic as an item: `Body: 4` is `Body 4`."""
        if self.is_fixed or self.aside or self.is_profile:
            return None
        if (item := pasting.after_label(self.bare)) is not None:
            return item
        label, _, value = (part.strip() for part in self.bare.partition(":"))
        if value and self._has_rated_label:
            return self.bare if " " in value else self.game.cell(label, value)
        return self.bare if re.fullmatch(r"\+\d", value) else None

    @cached_property
    def item(self) -> str:
        return self.bare if self.labelled is None else self.labelled

    @cached_property
    def is_nameless(self) -> bool:
        """Whether it has no name and colon of its own, and so may be a part of a fighter."""
        if self.is_fixed or self.aside or self.is_profile:
            return False
        head, colon, _ = self.bare.rstrip(":").partition(":")
        # The colon may be a label's, as in `V3 A3 W3 Aw3 S1 – Abilities: Axe +2`.
        return (
            self.labelled is not None
            or not colon
            or (self.is_known and titles.holds_statistics(self.game, head))
        )

    @cached_property
    def is_known(self) -> bool:
        """Whether it begins with a statistic, a trait or a weapon of the game."""
        first = pasting.uncounted(self.bare, 1).partition(",")[0]
        if counted := re.fullmatch(r"\d+ (\w+)(?: \(.*\))?", first):
            # Such as `8 stands`.
            return pasting.is_rated(self.game, counted[1])
        word = _RATING.sub("", first).strip()
        return bool(word and self.game.cell(word, "1"))

    @cached_property
    def is_sized(self) -> bool:
        """Whether it has a count or a cost, as only a name or a heading does."""
        head = self.bare.rstrip(": ")
        if not self.heading or "," in self.heading or (self.depth and self.is_known):
            return False
        return pasting.has_cost(f"{head}:") or pasting.has_copies(head)

    @cached_property
    def is_details(self) -> bool:
        if not self.is_nameless or self.labelled is not None:
            return self.is_nameless
        if self.is_sized or self.bare.endswith(":"):
            return False
        # `Bo Body 4` is a profile that lacks its colon.
        return (
            self.is_whole_details
            or self.is_known
            or (self.has_statistics and bool(_ITEM_FIRST.match(self.bare)))
        )

    @cached_property
    def with_colon(self) -> "_Seen | None":
        """The line as `Name: details`, if it is a fighter that is written without the colon."""
        if self.is_fixed or " " not in self.shown or not (text := colons.supplied(self.game, self.bare)):
            return None
        if self.is_profile or self.aside:
            return None
        return _Seen(self.game, self.line._replace(text=" " * self.depth + text), self._reads)

    def follows(self, above: "_Seen") -> bool:
        return self.line.number == above.line.end + 1


class _Fighter:
    """The lines of one fighter so far."""

    def __init__(self, head: _Seen) -> None:
        self.head, self.last, self.items = head, head, list[str]()

    @property
    def is_only_a_name(self) -> bool:
        if self.items or ":" in self.head.bare.rstrip(":"):
            return False
        return not self.head.is_profile or pasting.has_copies(self.head.bare)

    @property
    def line(self) -> Line:
        if self.last is self.head:
            return self.head.line
        return self.head.line._replace(
            text=pasting.joined(self.head.bare, self.items), last=self.last.line.end
        )

    @property
    def _so_far(self) -> str:
        """The text that shows whether it is whole yet. Single words at the end of a long one are left off.

        They complete nothing, and each would have the whole fighter read again.
        """
        end = len(self.items)
        while end > _ALWAYS_READ and not re.search(r"[\d ]", self.items[end - 1]):
            end -= 1
        return pasting.joined(self.head.bare, self.items[:end]) if self.items else self.head.line.text

    def takes(self, seen: _Seen, after: _Seen | None, reads: Callable[[str], bool]) -> bool:
        """Say whether the line is more of this fighter, given the line after it."""
        head = self.head
        if head.is_fixed or not seen.is_nameless or len(self.items) > 100:
            return False
        if head.aside and (head.aside not in ("heading", "comment") or not head.shown.startswith("#")):
            return False
        if seen.labelled is not None:
            return True
        if head.aside and not self.items:
            return seen.is_details and not titles.is_section(head.heading) and not _names(seen, after)
        if seen.is_whole_details and not self.is_only_a_name and reads(self._so_far):
            return False
        if self.is_only_a_name or (not self.items and head.bare.endswith(":")):
            if _names(seen, after) or (seen.is_sized and seen.depth <= head.depth):
                return False
            # A title, and then a heading that is also a word of the game's: `Samurai`, `Cavalry`.
            if after and not after.is_nameless and seen.bare.isalpha() and seen.bare[0].isupper():
                begins_section = after.follows(seen) or not seen.follows(head)
                if begins_section and seen.depth <= head.depth and not head.is_sized:
                    return False
            return seen.is_details or (seen.depth > head.depth and not titles.is_section(head.heading))
        if not seen.follows(self.last):
            return False
        if seen.depth > head.depth or self.last.shown.endswith(","):
            return not _names(seen, after) or seen.depth == self.last.depth > head.depth
        is_list = bool(re.search(r"\+ ?\d|,", seen.bare))
        if not self.items:
            return seen.is_known and is_list
        if not seen.is_sized and not (after and after.is_whole_details) and not reads(self._so_far):
            return True
        if seen.is_details:
            return not _names(seen, after)
        return not seen.is_sized and (is_list or not after or not after.follows(seen))


def _names(seen: _Seen, after: _Seen | None) -> bool:
    """Say whether a line is the name above the details that follow it."""
    if not after or not after.is_nameless or re.search(r"[,+]", seen.heading):
        return False
    if after.depth > seen.depth:
        return True
    return after.is_details and (not seen.is_details or (after.is_whole_details and not seen.has_statistics))


def _is_heading(seen: _Seen, after: _Seen | None) -> bool:
    """Say whether a line with no details and no heading's marks is a heading, and not a fighter's name."""
    if not seen.is_nameless or seen.labelled is not None or "," in seen.heading or not after:
        return False
    if titles.is_section(seen.heading):
        return not pasting.has_copies(seen.bare) or after.depth > seen.depth
    if seen.bare.endswith(":") and not re.search(r"\d", seen.heading):
        return True
    if seen.is_sized:
        # A squad, above the lines of its models.
        return after.depth > seen.depth or seen.bare.endswith(":") or seen.heading.isupper()
    if seen.depth and seen.depth == after.depth:
        return False
    if seen.heading.isalpha():
        return True
    return not seen.has_statistics and not re.search(r" - |;", seen.heading) and len(seen.heading.split()) < 6


def _with_colons(seen: Sequence[_Seen]) -> Iterator[_Seen]:
    """Give fighters the colons that they lack, but for a likely title and a name above its details."""
    for at, (it, after) in enumerate(zip_longest(seen, seen[1:])):
        if not (fighter := it.with_colon):
            yield it
            continue
        name, _, details = fighter.bare.partition(":")
        in_run = after and after.with_colon and after.follows(it)
        is_title = at == 0 and after and not (in_run or "," in details or pasting.has_copies(name))
        is_title = is_title and titles.is_title(it.game, it.bare, sure=False)
        below = after if after and not after.with_colon and after.is_details else None
        is_above = below and (below.has_statistics or not fighter.is_profile)
        yield it if is_title or is_above else fighter


def entries(game: Game, lines: Sequence[Line], reads: Callable[[str], bool]) -> Iterator[Entry]:
    """Yield each fighter as one line, and each other line with what it is. `reads` tests a whole profile."""
    seen = list(_with_colons([_Seen(game, line, reads) for line in lines]))
    at, count, begun, configuring = 0, 0, False, False

    def ahead(by: int) -> _Seen | None:
        return seen[at + by] if at + by < len(seen) else None

    while at < len(seen):
        fighter = _Fighter(head := seen[at])
        while (more := ahead(1)) and fighter.takes(more, ahead(2), reads):
            fighter.items.append(more.item)
            fighter.last, at = more, at + 1
        kind = ""
        if not fighter.items and not head.is_profile and head.shown:
            at_top = not begun and count < 3 and not head.line.is_row
            kind = _kind(head, ahead(1), at_top, configuring)
            if kind in ("heading", "title"):
                configuring = bool(_CONFIGURATION.match(head.bare))
        yield Entry(fighter.line, kind)
        at, count, begun = at + 1, count + 1, begun or not kind
        configuring = configuring and bool(kind)


def _kind(seen: _Seen, after: _Seen | None, at_top: bool, configuring: bool) -> str:
    if seen.aside in ("total", "footer") or seen.line.is_row:
        return seen.aside
    if seen.aside == "header" and not seen.line.above_header:
        return "title" if titles.force_name(seen.bare) else "header"
    is_section = titles.is_section(seen.heading) or titles.is_whole_profile(seen.game, seen.heading)
    if (at_top or seen.line.above_header) and not is_section:
        counted = not seen.aside and pasting.has_copies(seen.bare)
        if not counted and titles.is_title(seen.game, titles.unframed(seen.bare), seen.line.above_header):
            return "title"
    if seen.aside:
        return seen.aside
    if configuring and not seen.has_statistics:
        return "header"
    return "heading" if _is_heading(seen, after) else ""
