"""A HAVOC profile, read and written in a notation of our own."""

import re
from dataclasses import dataclass

from umpire.engine import house_traits, parse_description, profile_items
from umpire.engine.equipment import armour_grade, is_armour, is_missile, is_weapon, weapon_size
from umpire.engine.profile_items import (
    from_cell,
    items,
    limits_remarks,
    missing,
    not_understood,
    number,
    once,
    over,
)
from umpire.engine.profile_slips import Slips
from umpire.errors import Refusal
from umpire.text.words import clip, fold, plain

PLAYERS_DICE = 12
MOST_DICE = 20
"""How far a game master may take a statistic."""
USUAL_RANGE = 18

_STATS = ("MOV", "MAD", "RAT", "RDF", "DMG", "ARM")
_TRAITS = ("Wounds", "Named", "Magus", "Standard Bearer")
_LIMITS = dict.fromkeys(_STATS, (0, MOST_DICE)) | {"MOV": (0, 60), "range": (1, 120), "points": (0, 9999)}
_LABELS = {fold(label): label for label in _LIMITS} | {
    "movement": "MOV",
    "move": "MOV",
    "damage": "DMG",
    "armour": "ARM",
    "armor": "ARM",
    "cost": "points",
    "pts": "points",
}
_VALUE = r"(-?\d+(?:\.\d+)?)"
_TRAIT = "wounds?|named|magus|magi|(?:standard|banner)[ -]?bearers?"
_TRAIT_BY_INITIAL = {name[0]: name for name in _TRAITS} | {"B": "Standard Bearer"}
_USUAL = {"MOV": 5, "MAD": 2, "RDF": 2, "DMG": 2, "ARM": 1}
_MEANINGS = {
    "MOV": "the move in inches",
    "MAD": "the dice for melee",
    "RDF": "the dice for defence against shots",
    "DMG": "the dice for damage",
    "ARM": "the dice for armour",
}
_ITEM = re.compile(
    rf"(?<![a-z])(?P<label>{'|'.join(_LABELS)}) ?[:=]? ?{_VALUE}(?: ?(?:d6|inch(?:es)?\b|in\b|[\"'′]+))?"
    rf"|{_VALUE} ?(?:points?|pts?)\b"
    rf"|\b(?:(?:with|has|and) )?(?:(?:the|a) )?(?:traits? ?: ?)?(?P<trait>{_TRAIT})(?: traits?| models?)?\b",
    re.I,
)


@dataclass(frozen=True)
class Profile:
    mov: int
    mad: int
    rat: int
    rdf: int
    dmg: int
    arm: int
    range: int
    traits: frozenset[str]
    base_points: int | None
    """The points before the cost of Wounds."""
    house_traits: tuple[str, ...] = ()

    @property
    def has_wounds(self) -> bool:
        return "Wounds" in self.traits

    @property
    def magus(self) -> bool:
        return "Magus" in self.traits

    @property
    def standard_bearer(self) -> bool:
        return "Standard Bearer" in self.traits

    @property
    def points(self) -> int | None:
        if self.base_points is None or not self.has_wounds:
            return self.base_points
        return self.base_points + (self.base_points + 1) // 2


def write(profile: Profile) -> str:
    p = profile
    parts = [f"MOV {p.mov}, MAD {p.mad}, RAT {p.rat}, RDF {p.rdf}, DMG {p.dmg}, ARM {p.arm}"]
    if p.range != USUAL_RANGE:
        parts.append(f"range {p.range}")
    parts += [trait for trait in _TRAITS if trait in p.traits]
    parts += house_traits.written(p.house_traits)
    if p.base_points is not None:
        parts.append(f"{p.base_points} points")
    return ", ".join(parts)


def past_limits(profile: Profile) -> list[str]:
    return over(*((f"{name} ", getattr(profile, name.lower()), PLAYERS_DICE) for name in _STATS[1:]))


def left_to_players(profile: Profile) -> list[str]:
    return list(profile.house_traits)


def read(details: str) -> tuple[Profile, list[str]]:
    text, remarks = profile_items.without_second_cost(plain(details))
    slips = Slips()
    text, own = house_traits.split(text, _TRAITS, slips)
    numbers: dict[str, int] = {}
    traits: dict[str, bool] = {}
    labelled = set()
    for label, value, points, trait in _ITEM.findall(text):
        with slips:
            if trait:
                once(traits, _TRAIT_BY_INITIAL[trait[0].upper()], True)
            else:
                labelled.add(name := _LABELS[fold(label)] if label else "points")
                once(numbers, name, number(value or points, name, *_LIMITS[name]))
    bare = labelled.isdisjoint(_STATS)
    from_kit: dict[str, int] = {}
    rest, unused, familiar = parse_description.translated(
        _ITEM.sub(",", text), lambda phrase: _kit_effect(phrase, from_kit, bare), _TRAITS
    )
    for item in items(rest):
        if item := item.strip(" -/|(),"):
            slips.add(_refusal_for(item))
    if bare and familiar:
        usual = _USUAL | from_kit
        numbers |= usual
        remarks.append(
            parse_description.usual_remark(", ".join(f"{it} {usual[it]}" for it in _STATS if it in usual))
        )
    elif absent := [name for name in _USUAL if name not in labelled]:
        cure = "Only RAT may be left out, as in MOV 5, MAD 2, RDF 2, DMG 2, ARM 2."
        slips.add(missing(absent, cure, _MEANINGS))
    slips.refuse()
    remarks += unused
    mov, mad, rat, rdf, dmg, arm = (numbers.get(name, 0) for name in _STATS)
    reach = numbers.get("range", USUAL_RANGE)
    profile = Profile(mov, mad, rat, rdf, dmg, arm, reach, frozenset(traits), numbers.get("points"), own)
    return profile, remarks + house_traits.remarks(own) + limits_remarks(past_limits(profile))


def _kit_effect(phrase: str, from_kit: dict[str, int], bare: bool) -> str | None:
    """Put what kit suggests into `from_kit`. It counts only in a `bare` line, which has no statistics."""
    if fold(phrase) in _LABELS and not bare:
        return None
    if grade := armour_grade(phrase):
        name, value = "ARM", grade
    elif is_weapon(phrase):
        name, value = ("RAT", 2) if is_missile(phrase) else ("DMG", weapon_size(phrase) + 1)
    else:
        return "" if is_armour(phrase) or fold(phrase) in ("shield", "shields") else None
    from_kit[name] = max(value, from_kit.get(name, 0))
    return "," if bare else ""


def _refusal_for(item: str) -> Refusal:
    if fold(item) in _LABELS:
        return Refusal(f"“{item}” needs a number, as in {item} 2.")
    if item.isdecimal():
        return Refusal(
            f"“{clip(item, 12)}” stands alone. Put its label before it, as in MAD 4. Wounds takes no number."
        )
    return not_understood(item.rstrip("0123456789 ") or item, (*_LIMITS, *_TRAITS), own_traits=True)


def cell(heading: str, value: str) -> str | None:
    """Turn a spreadsheet's cell into an item. A trait may be 1 or 0, and a range of 0 is no range."""
    column = fold(heading)
    if (column, value) == ("range", "0"):
        return ""
    if column.startswith(("special", "upgrade")):
        return from_cell("traits", value, known=True)
    trait = bool(re.fullmatch(_TRAIT, column))
    return from_cell(heading, value, trait or column in _LABELS, trait)
