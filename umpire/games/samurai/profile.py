"""A figure's class and kit, or a door and its strength."""

import re
from dataclasses import dataclass

from umpire.engine import house_traits, parse_description
from umpire.engine.equipment import armour_grade, is_armour, is_missile, is_polearm, is_weapon
from umpire.engine.profile_items import from_cell, items, limits_remarks, not_understood, number, once
from umpire.engine.profile_slips import Slips
from umpire.errors import Refusal
from umpire.text.words import count, fold, listing, plain

WOUNDS = {"peasant": 2, "ashigaru": 2, "samurai": 3, "ninja": 3, "hero": 4}
"""Each class, and the wound that puts it out of action."""
KIT = ("mounted", "polearm", "two weapons", "hammer", "axe", "bow", "musket", "fire arrows")
WEAPON_ALIASES = {"yumi": "bow", "fire arrows": "bow", "teppo": "musket", "matchlock": "musket", "log": "ram"}
DOOR_POINTS = range(1, 1001)
MOST_WOUNDS = 20

_WORDS = (
    {word: word for word in (*WOUNDS, *KIT, "door", "sword")}
    | {"ashiguru": "ashigaru", "gate": "door", "katana": "sword", "yari": "polearm", "naginata": "polearm"}
    | {"yumi": "bow", "teppo": "musket", "teppō": "musket", "matchlock": "musket", "ax": "axe"}
    | {"pole arm": "polearm", "2 weapons": "two weapons", "two swords": "two weapons"}
    | {"fire arrow": "fire arrows", "burning arrows": "fire arrows"}
    | {"regular samurai": "samurai", "ronin": "samurai", "heroes": "hero", "burning arrow": "fire arrows"}
    | {"special polearm": "polearm", "spear": "polearm", "dual swords": "two weapons", "cavalry": "mounted"}
)
_WORD = re.compile(rf"\b({'|'.join(sorted(_WORDS, key=len, reverse=True))})s?\b")
_USUAL_CLASS = "samurai"
_POINTS = re.compile(r"(\d+) ?(?:points?|pts?)\b|\bpoints:? ?(\d+)|^(\d+)$")
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_OWN_WOUNDS = re.compile(
    rf"\b(\d+|{'|'.join(_NUMBERS)}) ?(?:wound|hit)s?\b|\b(?:wound|hit)s? ?[:=]? ?(\d+)\b", re.I
)
_FILLER = re.compile(r"\b(?:and|with|an?|class|kit)\b|[\s/&+:()|]")


@dataclass(frozen=True)
class Profile:
    kind: str
    """A class, or `door`."""
    kit: tuple[str, ...] = ()
    points: int = 0
    """A door's own strength. With none, it has the battle's `door_points`."""
    wounds: int = 0
    """The wounds that a game master has given it, in place of its class's."""
    house_traits: tuple[str, ...] = ()

    @property
    def hero(self) -> bool:
        return self.kind == "hero"

    @property
    def door(self) -> bool:
        return self.kind == "door"

    @property
    def mounted(self) -> bool:
        return "mounted" in self.kit

    @property
    def missiles(self) -> tuple[str, ...]:
        return tuple(weapon for weapon in ("bow", "musket") if weapon in self.kit)

    @property
    def chops_doors(self) -> bool:
        return "axe" in self.kit or (self.kind == "ashigaru" and "polearm" in self.kit)


def write(profile: Profile) -> str:
    points = [f"{profile.points} points"] if profile.points else []
    wounds = [count(profile.wounds, "wound")] if profile.wounds else []
    return ", ".join(
        [profile.kind, *profile.kit, *wounds, *house_traits.written(profile.house_traits), *points]
    )


def past_limits(profile: Profile) -> list[str]:
    if not profile.wounds:
        return []
    return [f"{count(profile.wounds, 'wound')} (a player’s {profile.kind} has {WOUNDS.get(profile.kind, 0)})"]


def left_to_players(profile: Profile) -> list[str]:
    return list(profile.house_traits)


def cell(heading: str, value: str) -> str | None:
    """Read a cell. A tick or a 1 under `Bow` is a bow."""
    return from_cell(heading, value, known=fold(heading).replace("-", " ") in _WORDS, trait=True)


def read(details: str) -> tuple[Profile, list[str]]:
    slips = Slips()
    details, own = house_traits.split(plain(details), _WORDS, slips)
    text, remarks, _ = parse_description.translated(_OWN_WOUNDS.sub(" ", details), _usual_word, _WORDS)
    words, numbers = _read_words(text, slips)
    kinds = [kind for kind in (*WOUNDS, "door") if kind in words]
    if kinds == ["samurai", "hero"]:
        # The author's own name for a hero is Hero Samurai.
        kinds = ["hero"]
    if not kinds and (words or remarks):
        kinds = [_USUAL_CLASS]
        remarks.insert(0, parse_description.usual_remark(f"the class {_USUAL_CLASS}"))
    if not (kinds or slips.found):
        raise Refusal(f"The class is missing. Give one of {listing(WOUNDS, 'or')}, or door for a door.")
    if len(kinds) > 1:
        slips.add(Refusal(f"A figure has one class, and this has {listing(kinds)}. Keep one."))
    with slips:
        wounds = _read_wounds(details, kinds[0] if kinds else _USUAL_CLASS)
    slips.refuse()
    remarks += ["A sword adds nothing, so it is left out."] if "sword" in words else []
    if "fire arrows" in words and "bow" not in words:
        words.add("bow")
        remarks.append("Fire arrows need a bow, so it has one.")
    strength: dict[str, int] = {}
    if kinds == ["door"]:
        for typed in numbers:
            once(strength, "A door’s strength", number(typed, "A door’s strength", 1, DOOR_POINTS[-1]))
    elif numbers:
        remarks.append("The typed points are left out: this game has none, so Umpire’s house points apply.")
    kit = tuple(item for item in KIT if item in words)
    profile = Profile(kinds[0], kit, sum(strength.values()), wounds, own)
    if profile.door and profile.kit:
        raise Refusal(f"A door has no kit. Leave out {listing(profile.kit)}.")
    return profile, remarks + house_traits.remarks(own) + limits_remarks(past_limits(profile))


def _read_wounds(details: str, kind: str) -> int:
    """Return the wounds that are stated, or 0 if they are the class's own."""
    found: dict[str, int] = {}
    for before, after in _OWN_WOUNDS.findall(details):
        if kind == "door":
            raise Refusal("A door has points, and no wounds. Write it as door, 50 points.")
        typed = fold(before or after)
        digits = str(_NUMBERS.index(typed) + 1) if typed in _NUMBERS else typed
        once(found, "The number of wounds", number(digits, "The number of wounds", 1, MOST_WOUNDS))
    return sum(wounds for wounds in found.values() if wounds != WOUNDS[kind])


def _usual_word(phrase: str) -> str | None:
    """Return the game's own word for a plain one, or nothing for kit that the game has no rule for."""
    word = fold(phrase.replace("-", " "))
    if not _FILLER.sub("", _WORD.sub("", word)):
        return phrase
    if word == parse_description.HORSE:
        return "mounted"
    if is_armour(word) or armour_grade(word) or word in ("shield", "shields"):
        return ""
    # Any other word of the game's in the phrase would be lost.
    if not is_weapon(word) or _WORD.search(word.rpartition(" ")[0]):
        return None
    if is_polearm(word):
        return "polearm"
    if is_missile(word) and (gun := re.search(r"(bow|yumi)|gun|arquebus|rifle|musket|matchlock|tepp", word)):
        return "bow" if gun[1] else "musket"
    return next((kit for kit in ("axe", "hammer") if kit in word), "")


def _read_words(details: str, slips: Slips) -> tuple[set[str], list[str]]:
    """Return the known words in their usual spelling, and any numbers of points. The rest are slips."""
    words, numbers = set[str](), list[str]()
    for item in items(details):
        text = fold(re.sub(r"-(?!\d)|_", " ", item))
        if found := _POINTS.search(text):
            numbers.append(found[1] or found[2] or found[3])
        text = _POINTS.sub(" ", text, count=1)
        if _FILLER.sub("", _WORD.sub("", text)):
            slips.add(not_understood(item, (*WOUNDS, *KIT, "door"), own_traits=True))
        words.update(_WORDS[word] for word in _WORD.findall(text))
    return words, numbers
