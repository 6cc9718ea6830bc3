"""Reading a character's details: the statistics, and then the abilities and weapons."""

import re
from dataclasses import replace

from umpire.engine import house_traits, parse_description
from umpire.engine.equipment import is_missile, is_weapon
from umpire.engine.profile_items import from_cell, limits_remarks, missing, number, once
from umpire.engine.profile_slips import Slips
from umpire.errors import Refusal
from umpire.games.karasudo import kit, plain_kit
from umpire.games.karasudo.kit import ABILITIES, STATS
from umpire.games.karasudo.profile import (
    AT_LEAST_ONE,
    DERIVED,
    HIGHEST,
    LIMITS,
    Profile,
    derive,
    left_to_players,
    past_limits,
)
from umpire.text.words import clip, fold, listing, plain

_FORMULAS = (("H", "V + W"), ("K", "W + Aw"))
_USUAL = "V3 A3 W3 Aw3 S1"
_MEANINGS = {"V": "Vigour", "A": "Agility", "Aw": "Awareness"} | dict.fromkeys("WS", "not used in play")
# Kit with no rating, and then a range: `bow, range 18`.
_UNRATED_RANGE = re.compile(r"\b([^\W\d]+),? (?=range:? ?\d)", re.I)
_STAT = re.compile(
    rf"(?<![^\s,;/(\d-])({'|'.join(sorted(STATS, key=len)[::-1])}) ?[:=]? ?(-?\d+)"
    r"(?: ?\((fixed|usual [+-]\d{1,3})\))?",
    re.I,
)
_POINTS = re.compile(
    r"\(? ?(\d+) ?(?:points?|pts?)\b\.? ?\)?|\bpoints:? ?(\d+)|(?<=[\d)]) - \(?(\d+)\)?(?=$|, \d+ points$)",
    re.I,
)
_HEADING = re.compile(r"(?<!\()\babilit(?:y|ies)\b ?:?( ?none\b)?", re.I)
_STORED = re.compile(r"(V\d+ A\d+ W\d+ Aw\d+ S\d+ / H\d+ #\d+ K\d+ – Abilities: )(.+)( – \(\d+ points\))")


def cell(heading: str, value: str) -> str | None:
    """Read a cell. A 0 under an ability or a weapon means that the character lacks it."""
    column = fold(heading)
    if column in ("notes", "note", "type", "class") and not _is_known_kit(value):
        return None
    if column == "range" and value.isdecimal() and int(value[:9]):
        # With its inch mark, it cannot pass for a weapon called Range.
        return f'range {value}"'
    known = column in STATS or column in ABILITIES or column == "range"
    item = from_cell(heading, value, known or is_weapon(column) or kit.is_named_armour(column))
    return "" if item and value == "0" and column not in STATS else item


def _is_known_kit(value: str) -> bool:
    try:
        return not any(weapon.is_guess for weapon in kit.read(plain(value)).weapons)
    except Refusal:
        return False


def read(details: str) -> tuple[Profile, list[str]]:
    slips = Slips()
    text, own = house_traits.split(plain(details), ABILITIES.values(), slips)
    typed_points = dict.fromkeys("".join(found).lstrip("0") for found in _POINTS.findall(text))
    text = _HEADING.sub(",", _POINTS.sub(",", text))
    described = _rate_plain_kit(_STAT.sub(",", text))
    usual = described.familiar and not _STAT.search(text)
    with slips:
        profile, remarks = _read_stats(_USUAL if usual else text)
    with slips:
        abilities, named, weapons, kit_remarks = kit.read(described.text)
    slips.refuse()
    remarks = [parse_description.usual_remark(_USUAL)] * usual + described.remarks + remarks
    profile = replace(profile, abilities=abilities, weapons=weapons, descriptions=named, house_traits=own)
    in_hand = [weapon for weapon in weapons if not weapon.range]
    if profile.rating("Shield") and in_hand and all(weapon.two_handed for weapon in in_hand):
        clash = f"{in_hand[0]} is two-handed, and cannot be used with a shield."
        if (stored := armour_as_weapons(details)) == details:
            doubts = [kit.guess_remark(weapon) for weapon in in_hand if weapon.is_guess]
            raise Refusal(" ".join([clash, "Drop the shield, or add a one-handed weapon.", *doubts[:1]]))
        profile, remarks = read(stored)
        remarks.append(f"{clash} So the armour is taken for a weapon. Drop the shield to wear it.")
        return profile, remarks
    remarks += [
        f"It comes to {profile.points} points, not {clip(typed, 12) or 0}."
        for typed in typed_points
        if typed != str(profile.points)
    ]
    remarks += house_traits.remarks(left_to_players(profile)) + limits_remarks(past_limits(profile))
    return profile, [*kit_remarks, *remarks]


def _rate_plain_kit(text: str) -> parse_description.Described:
    """Give a rating to kit that has none, and say which ratings are our guesses."""
    guessed: list[str] = []

    def rated(phrase: str) -> str | None:
        item = plain_kit.rated(phrase)
        if item and not re.fullmatch("shields?|(?:light|medium|heavy) armou?r", fold(phrase)):
            guessed.append(item)
        return item

    def with_range(found: re.Match[str]) -> str:
        item = is_missile(found[1]) and plain_kit.rated(found[1])
        return f"{item.partition(' range')[0]} " if item else found[0]

    described = parse_description.translated(_UNRATED_RANGE.sub(with_range, text), rated, ABILITIES)
    if guessed:
        described.remarks.append(f"Kit with no rating is taken as {listing(dict.fromkeys(guessed))}.")
    return described


def armour_as_weapons(details: str) -> str:
    """Mark named armour as a weapon in a stored line, which is how the first release read it."""
    if not (stored := _STORED.fullmatch(details.strip())):
        return details

    def mark(item: re.Match[str]) -> str:
        was_weapon = item[1] != "Armour" and kit.is_named_armour(item[1])
        return f"{item[0]} (weapon)" if was_weapon else item[0]

    return stored[1] + re.sub(r"(?:^|, )([^+]+) \+[123](?=,|$)", mark, stored[2]) + stored[3]


def _read_stats(text: str) -> tuple[Profile, list[str]]:
    """Read the statistics, as a profile with no abilities."""
    stats: dict[str, int] = {}
    marks: dict[str, str] = {}
    slips = Slips()
    for label, value, mark in _STAT.findall(text):
        name = STATS[fold(label)]
        marks[name] = fold(mark)
        with slips:
            once(stats, name, number(value, name, int(name in AT_LEAST_ONE), HIGHEST[name]))
            if mark and name not in DERIVED:
                raise Refusal(f"{name} follows from no other statistic. Leave out “({mark})”.")
    if absent := [name for name in LIMITS if name not in marks and name not in DERIVED]:
        slips.add(missing(absent, f"A profile needs all five, as in {_USUAL}.", _MEANINGS))
    slips.refuse()
    v, a, w, aw, s, health, actions, k = (stats.get(name, 0) for name in LIMITS)
    profile = Profile(v, a, w, aw, s, health, actions, k, (), (), (), ())
    usual, offsets = profile.usual, {}
    for name in DERIVED:
        if (mark := marks.get(name, "")).startswith("usual"):
            offsets[name] = int(mark.removeprefix("usual"))
        elif not mark and stats.get(name, usual[name]) == usual[name]:
            offsets[name] = 0
    profile = derive(replace(profile, offsets=tuple(offsets.items())))
    remarks = []
    for name, field in DERIVED.items():
        value = getattr(profile, field)
        if stats.get(name, value) != value:
            remarks.append(f"{name}{stats[name]} ({marks[name]}) now comes to {name}{value}.")
        if value > usual[name] and name != "K":
            remarks.append(f"{name}{value} is above the usual {name}{usual[name]}, and costs no points.")
        elif value != usual[name] and name not in offsets:
            remarks.append(f"{name}{value} stands as typed. Leave it out for the usual {name}{usual[name]}.")
    if ours := [f"{name} is {formula}" for name, formula in _FORMULAS if name not in stats]:
        remarks.append(f"{listing(ours)}: our house formula for what is left out, and not the author’s.")
    return profile, remarks
