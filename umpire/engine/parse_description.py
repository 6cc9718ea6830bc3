"""Turning plain words, such as `a samurai with a katana`, into the items of a game's notation."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from umpire.engine.equipment import is_missile, is_weapon
from umpire.engine.profile_items import ITEM, near_miss
from umpire.text.words import clip, fold, listing

HORSE = "horse"
"""What a game is asked to translate for any way of saying that a figure rides."""

_USUAL = "Umpire’s usual figure"
_JOIN = re.compile(
    r"(?:^| )(?:(?:armed |equipped )?with|and|&|wearing|wielding|carrying|holding|riding|(?:clad )?in|on"
    r"|(?:who )?has)(?= )",
    re.I,
)
_ARTICLE = re.compile(r"^(?:an?|the|his|her|their|some) ", re.I)
_HORSE = re.compile(r"(?:war ?)?horses?|horseback|mounted")
_ROLES = {
    "bow": "archer|(?:long)?bowm[ae]n",
    "crossbow": "crossbowm[ae]n",
    "sling": "slinger",
    "musket": "gunner|musketeer|arquebusier",
    "spear": "spearm[ae]n|pikem[ae]n",
    "sword": "swords(?:wo)?m[ae]n",
    "axe": "axem[ae]n",
    HORSE: "rider|horsem[ae]n",
    "": "samurai|r[oō]nin|ninja|ashigaru|peasant|hero(?:e|ine)?|warrior|soldier|fighter|knight|guard|bandit"
    "|monk|mercenar(?:y|ies)|barbarian|viking|captain|scout|thug|brigand|veteran|champion|(?:wo)?m[ae]n|troop",
}
_ROLE = re.compile("|".join(f"((?:{words})s?)" for words in _ROLES.values()))


class Described(NamedTuple):
    text: str
    remarks: list[str]
    familiar: bool
    """Whether any of it was a familiar kind of fighter or piece of kit."""


def translated(details: str, translate: Callable[[str], str | None], known: Collection[str]) -> Described:
    """Rewrite each item that is in plain words. Whatever is not understood stays, for the reader to refuse.

    `translate` gives a phrase's notation, an empty text if the game has no use for it, or None if it does
    not know it. A slip for one of the `known` words is never passed over as a mere description.
    """
    unused: list[str] = []
    understood: list[str] = []

    def notation(phrase: str) -> list[str] | None:
        phrase = re.sub(r"(?i)^(?:unarmou?red|no armor)$", "no armour", phrase)
        if is_weapon(fold(lacked(phrase))):
            unused.append(phrase)
            return [""]
        riding = _HORSE.fullmatch(fold(phrase))
        if (item := translate(HORSE if riding else phrase)) is not None or riding:
            unused.extend([] if item else [phrase])
            return [item or ""]
        words = phrase.split()
        if not (words and _ROLE.fullmatch(fold(words[-1]))):
            return None
        items, idle = [], []
        for word in words:
            if item := translate(HORSE if _HORSE.fullmatch(fold(word)) else word):
                items.append(item)
            elif role := _ROLE.fullmatch(fold(word)):
                kit = list(_ROLES)[(role.lastindex or 0) - 1]
                implied = translate(kit) if kit and not _has_such(details, kit) else None
                items.append(implied or "")
                idle += [] if kit else [word]
            else:
                (items if near_miss(word, known) else idle).append(word)
        unused.extend([" ".join(idle)] if idle else [])
        return items

    def rewritten(item: re.Match[str]) -> str:
        if re.search(r"[\d(:]", item[0]):
            return item[0]
        parts = (part.strip(" .-/|") for part in _JOIN.split(item[0]))
        phrases = {phrase: notation(phrase) for part in parts if (phrase := _ARTICLE.sub("", part))}
        if all(items is None for items in phrases.values()):
            return item[0]
        understood.append(item[0])
        return " " + ", ".join(
            it for key, items in phrases.items() for it in ([key] if items is None else items)
        )

    text = ITEM.sub(rewritten, details)
    quoted = [f"“{clip(words, 40)}”" for words in dict.fromkeys(unused)]
    they = (
        "adds nothing in this game, so it is" if len(quoted) == 1 else "add nothing in this game, so they are"
    )
    return Described(
        text, [f"{listing(quoted, most=5)} {they} left out."] if quoted else [], bool(understood)
    )


def lacked(phrase: str) -> str:
    """Return `bow` for `no bow` or `without a bow`, and nothing for any other phrase."""
    # A no dachi is a sword.
    found = re.fullmatch(r"(?:no(?! dachi)|not|without(?: an?)?) ([^\d(:]+)", phrase, re.I)
    return found[1] if found else ""


@lru_cache(16)
def _has_such(details: str, kit: str) -> bool:
    """Say whether the details name a weapon that takes the place of the one that a role implies."""
    weapons = (word for word in re.findall(r"[^\W\d]+", details) if is_weapon(word))
    return is_weapon(kit) and any(is_missile(word) == is_missile(kit) for word in weapons)


def usual_remark(filled: str) -> str:
    """Say what a description has taken from our usual figure."""
    return f"{_USUAL} fills in what you left out: {filled}. That is our guess, so change it as you like."


def is_usual(remarks: Iterable[str]) -> bool:
    """Say whether a profile with these remarks was only a description, which our usual figure filled in."""
    return any(remark.startswith(_USUAL) for remark in remarks)
