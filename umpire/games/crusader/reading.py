"""Reading a unit's details, whether they come in the book's columns or with labels."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from umpire.engine import house_traits, parse_description
from umpire.engine.equipment import armour_grade, is_weapon
from umpire.engine.profile_items import (
    items,
    limits_remarks,
    missing,
    near_miss,
    number,
    once,
    without_second_cost,
)
from umpire.engine.profile_slips import Misread, Slips
from umpire.errors import Refusal
from umpire.games.crusader import columns
from umpire.games.crusader.columns import EXTRA_HEAVY, KEYWORDS, LABELS
from umpire.games.crusader.profile import (
    ARMOUR,
    MORALE,
    MOST_STANDS,
    RANGES,
    SIZES,
    SKILLS,
    Profile,
    left_to_players,
    past_limits,
    usual,
)
from umpire.text.words import clip, fold, listing, plain

_REQUIRED = {
    "Stands": "the size of the unit",
    "Morale": f"its class, from {MORALE[0]} to {MORALE[-1]}",
    "T&L": "Training and Leadership, from 1 to 10",
    "Move": "in inches",
    "Armour": f"its grade, from {ARMOUR[0]} to {ARMOUR[-1]}",
}
_USUAL = {"Stands": "6", "Morale": "Regular", "T&L": "6", "Move": "4", "Armour": "Light"}
_USUAL_MOUNTED_MOVE = "8"
_LIMITS = {"Wnd": (1, 40), "Hatk": (1, 10), "Matk": (0, 10)}
_LONG_NAMES = {"Stands": "The number of stands"}
_GRADE = rf"{EXTRA_HEAVY}|none|light|medium|heavy"
_ANY_KEYWORD = "|".join(KEYWORDS.values())
_ANY_LABEL = "|".join(LABELS.values())
# A word such as Heavy or Elite is a statistic only if no note runs on from it: `heavy spear`.
_ALONE = rf"(?=$| (?:{_ANY_KEYWORD}|{_ANY_LABEL}|{_GRADE})\b)"

_PHRASES = [
    (name, re.compile(rf"(?:{pattern})(?: (?:and |& )?|$)", re.I))
    for name, pattern in (
        ("Stands", r"(\d+) stands?|\((\d+)\)"),
        ("Armour", rf"({_GRADE}|no) armou?r(?! ?[:=]| (?:{_GRADE})\b)|(un)armou?red"),
        *((name, rf"(?:{label})(?: ?[:=] ?| |(?=\d))({EXTRA_HEAVY}|\S+)") for name, label in LABELS.items()),
        ("Morale", rf"({'|'.join(MORALE)})s?{_ALONE}"),
        ("weight", rf"({_GRADE})(?= (?:{'|'.join(SIZES)})\b)"),
        ("Armour", rf"({_GRADE}){_ALONE}"),
        *((keyword, f"({spelling})") for keyword, spelling in KEYWORDS.items()),
    )
]
# These may stand anywhere, even among the notes.
_ANYWHERE = {
    "Width": re.compile(r"\b(\d+)(?: stands?)?[ -]?wide\b|\b(?:wide|width|frontage) ?[:=]? ?(\d+)", re.I),
    "Points": re.compile(
        r"\(?(?<![\w.])(-?[\d.]+) ?(?:points?|pts?)\b(?: (?:a|per) stand| each)?\)?"
        r"|\b(?:points|pts|cost)(?: (?:a|per) stand)? ?[:=]? ?(-?[\d.]+)|, ?(\d+)$",
        re.I,
    ),
}
_JOINS = re.compile(r" ?[&/+] ?|(?:^| )(?:and|(?:armed )?with) ", re.I)
_MISSILE = re.compile(rf"\b(?:long|short|horse)?({'|'.join(RANGES)})(?:s|men|ers)?\b", re.I)
_TROOPS = re.compile(r"(?<= )(infantry|cavalry|chariot|elephant|skirmisher)s?$", re.I)
# A note with one of these words is about what the unit lacks, or about its enemies.
_NOT_ITS_OWN = re.compile(
    r"\b(?:no[nt]?|never|without|anti|against|vs?|versus|from|to|by|of|as|may|can|cannot|if|when"
    r"|(?:hate|fear|scare|frighten|ignore|resist|disorder|charge|support)s?)\b",
    re.I,
)
_FIXED = re.compile(r"\b((wnd|hatk|matk) ?\d+) ?\(fixed\)", re.I)
# In `Move 8 points 45`, the 8 is not the points.
_RUNS_ON = re.compile(rf"\b(?:{_ANY_LABEL}) ?[:=]? ?\d+(?= (?:points|wide) ?[:=]? ?\d)", re.I)


@dataclass
class _Items:
    stats: dict[str, str] = field(default_factory=dict)
    keywords: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    slips: Slips = field(default_factory=Slips)

    def number(self, name: str, low: int, high: int) -> int | None:
        """Return a statistic, or None if it is left out or is a slip."""
        with self.slips:
            return (
                number(self.stats[name], _LONG_NAMES.get(name, name), low, high)
                if name in self.stats
                else None
            )
        return None

    def one_of(self, name: str, known: Iterable[str], default: str = "") -> str:
        typed = self.stats.get(name, default)
        word = re.sub(r"^(no|un)$", "none", re.sub(EXTRA_HEAVY, "extra heavy", fold(typed)))
        if not (found := next((value for value in known if fold(value) == word), "")) and typed:
            meant = near_miss(typed, known)
            text = f"{name} cannot be “{clip(typed, 20)}”. It is {listing(known, 'or')}."
            self.slips.add(Misread(text, [(typed, meant)] if meant else []))
        return found


def read(details: str) -> tuple[Profile, list[str]]:
    details, remarks = without_second_cost(details)
    slips = Slips()
    details, own = house_traits.split(details, KEYWORDS, slips)
    fixed = {columns.label(stat[2]) for stat in _FIXED.finditer(details)}
    details, unused, familiar = _in_notation(details)
    found = _classify(columns.labelled(_FIXED.sub(r"\1", details)), slips)
    absent = [name for name in _REQUIRED if name not in found.stats]
    if absent and familiar:
        mounted = found.keywords & {"cavalry", "chariots"}
        ours = _USUAL | ({"Move": _USUAL_MOUNTED_MOVE} if mounted else {})
        found.stats = ours | found.stats
        remarks += [
            parse_description.usual_remark(", ".join(f"{name} {ours[name]}" for name in absent)),
            *unused,
        ]
    elif absent:
        cure = "A unit needs all five, as in 8 stands, Trained, T&L 6, Move 4, Armour Light."
        slips.add(missing(absent, cure, _REQUIRED))
    morale, skirmishers = found.one_of("Morale", MORALE), "skirmishers" in found.keywords
    missiles = tuple(weapon for weapon in RANGES if weapon in found.keywords)
    by_rule = usual(morale, skirmishers, bool(missiles))
    given = {name: found.number(name, *_LIMITS[name]) for name in by_rule}
    typed = {name: by_rule[name] if value is None else value for name, value in given.items()}
    troops, stands = _troops_and_stands(found)
    profile = Profile(
        stands=stands,
        morale=morale,
        cs=found.one_of("CS", SKILLS, "average"),
        bs=found.one_of("BS", SKILLS, "average"),
        wnd=typed["Wnd"],
        hatk=typed["Hatk"],
        matk=typed["Matk"],
        training=found.number("T&L", 1, 10) or 0,
        move=found.number("Move", 1, 60) or 0,
        armour=found.one_of("Armour", ARMOUR),
        troops=troops,
        skirmishers=skirmishers,
        may_skirmish="may skirmish" in found.keywords,
        army_list="army list" in found.keywords,
        missiles=missiles,
        wide=found.number("Width", 1, stands),
        notes=tuple(dict.fromkeys(found.notes)),
        points=found.number("Points", 0, 9999),
        derived=tuple(name for name in by_rule if typed[name] == by_rule[name] and name not in fixed),
        house_traits=own,
    )
    slips.refuse()
    remarks += [
        f"{name} {typed[name]} stands as typed. Such a unit usually has {value}."
        for name, value in by_rule.items()
        if typed[name] != value
    ]
    if profile.matk and not missiles:
        remarks.append(f"To shoot, it needs one of these in its notes: {listing(RANGES, 'or')}.")
    remarks += [remark for note in profile.notes if (remark := _remark_on(note, found.keywords))]
    return profile, remarks + house_traits.remarks(left_to_players(profile)) + limits_remarks(
        past_limits(profile)
    )


def _in_notation(details: str) -> parse_description.Described:
    """Rewrite a plain description as items. A line with a row of numbers, T&L or Move is none."""
    if re.search(rf"\b(?:{LABELS['T&L']}|{LABELS['Move']})\W*\d|\d\W+\d+\W+\d", details, re.I):
        return parse_description.Described(details, [], False)

    def item(phrase: str) -> str | None:
        word = fold(phrase)
        if word == parse_description.HORSE:
            return "cavalry"
        if re.fullmatch(
            rf"(?:(?:{_GRADE}|{'|'.join(MORALE)}) )*(?:{_ANY_KEYWORD})|(?:{_GRADE}|no) armou?r", word, re.I
        ):
            return phrase
        if grade := armour_grade(phrase):
            return f"{ARMOUR[grade]} armour"
        return (
            phrase if is_weapon(word) or re.fullmatch(rf"shields?|{'|'.join(MORALE)}", word, re.I) else None
        )

    parted = re.sub(r"(?<=\d stands) of |(?<=\d\)) ", ", ", plain(details), flags=re.I)
    described = parse_description.translated(parted, item, (*KEYWORDS, *MORALE))
    # With only a morale class in words, it is an unfinished profile and no description.
    unranked = re.sub(rf"\b(?:{'|'.join(MORALE)})\b", "", parted, flags=re.I)
    is_description = parse_description.translated(unranked, item, ()).familiar
    return described if is_description else parse_description.Described(details, [], False)


# Making up a force reads hundreds of profiles that differ in one item.
@lru_cache(256)
def _first_phrase(item: str) -> tuple[str, re.Match[str]] | None:
    """Return the name and the match of the phrase that begins an item."""
    return next(((name, start) for name, pattern in _PHRASES if (start := pattern.match(item))), None)


def _classify(text: str, slips: Slips) -> _Items:
    """Sort the items into statistics, notes that the bot acts on, and other notes."""
    found = _Items(slips=slips)
    text = re.sub(r"\b(?:notes?|weapons?) ?:", ",", text, flags=re.I)
    text = _RUNS_ON.sub(r"\g<0>,", text)
    for name, pattern in _ANYWHERE.items():
        for given in pattern.finditer(text):
            with slips:
                once(found.stats, name, given[given.lastindex or 0])
        text = pattern.sub(",", text)
    weight = ""
    waiting = deque(items(text))
    while waiting:
        item = waiting.popleft()
        while item := item.lstrip(" -."):
            if not (phrase := _first_phrase(item)):
                if parts := _split_joined(item):
                    waiting.extendleft(reversed(parts))
                else:
                    with slips:
                        found.notes.append(_checked_note(item))
                break
            name, match = phrase
            if name in KEYWORDS:
                found.keywords.add(name)
            elif name == "weight":
                weight = match[1]
            else:
                with slips:
                    once(found.stats, name, match[match.lastindex or 0])
            item = item[match.end() :]
    for note in found.notes:
        found.keywords |= _implied_keywords(note, found.keywords)
    # `Heavy cavalry` gives the armour only when nothing else does.
    if weight and "Armour" in found.stats:
        found.notes += [f"{fold(weight)} {troops}" for troops in SIZES if troops in found.keywords]
    elif weight:
        found.stats["Armour"] = weight
    return found


def _split_joined(item: str) -> list[str]:
    """Return the parts of `spear & javelins`, if the bot acts on any of them."""
    parts = _JOINS.split(item)
    if len(parts) == 1 or "(" in item or _NOT_ITS_OWN.search(item):
        return []
    return parts if any(re.fullmatch(_ANY_KEYWORD, part, re.I) for part in parts) else []


def _implied_keywords(note: str, keywords: set[str]) -> set[str]:
    """Return the keywords in a note, as in `composite bow`. A troop type given outright comes first."""
    if _NOT_ITS_OWN.search(note):
        return set()
    implied = {fold(weapon) for weapon in _MISSILE.findall(note)}
    if troops := _TROOPS.search(note):
        kind = next(keyword for keyword in KEYWORDS if keyword.startswith(fold(troops[1])))
        if kind not in SIZES or keywords.isdisjoint(SIZES):
            implied.add(kind)
    return implied


def _checked_note(item: str) -> str:
    """Return the item as a note, refusing one that looks like a mistyped statistic."""
    first, *rest = item.split()
    valued = bool(rest) and (rest[0].isdecimal() or fold(rest[0]) in SKILLS)
    if valued and (meant := near_miss(first, LABELS)):
        raise Misread(f"“{clip(item, 40)}” is not understood. Did you mean {meant}?", [(first, meant)])
    stray = rf":|^\d+$|\(\d+\)|\b(?:{_ANY_LABEL}) ?(?:\d|{'|'.join(SKILLS)})|^(?:{'|'.join(SKILLS)})$"
    if re.search(stray, item, re.I) or item.count("(") != item.count(")"):
        raise Refusal(
            f"“{clip(item, 40)}” is not understood. "
            "Label each statistic, as in CS good or Move 4, and put commas between them."
        )
    return item


def _remark_on(note: str, keywords: set[str]) -> str | None:
    """Return a remark if the note may have been meant as a cost or a keyword."""
    if ending := re.search(r" (\d+)$", note):
        return f"“{clip(note, 40)}” is kept as a note. If that is its cost, write {ending[1]} points."
    within = (keyword for keyword, spelling in KEYWORDS.items() if re.search(rf"{spelling}\b", note, re.I))
    if not (meant := next(within, None) or near_miss(note, KEYWORDS)) or meant in keywords:
        return None
    return f"“{clip(note, 40)}” is kept as a note, with no effect. If you mean {meant}, add that word alone."


def _troops_and_stands(found: _Items) -> tuple[str, int]:
    troops, *others = [kind for kind in SIZES if kind in found.keywords] or ["infantry"]
    if others:
        found.slips.add(Refusal(f"A unit is one of {listing([troops, *others], 'or')}. Keep one."))
    return troops, found.number("Stands", 1, MOST_STANDS) or MOST_STANDS
