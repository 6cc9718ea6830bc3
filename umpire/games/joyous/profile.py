"""A Joyous Heroes figure, read from and written as one line. The notation is ours."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from umpire.engine import house_traits, parse_description
from umpire.engine.equipment import armour_grade, is_armour, is_weapon
from umpire.engine.profile_items import (
    from_cell,
    items,
    limits_remarks,
    near_miss,
    not_understood,
    number,
    once,
    over,
)
from umpire.engine.profile_slips import Slips
from umpire.errors import Refusal
from umpire.text.words import clip, fold, listing, plain, read_name

DAGGER = "off-hand dagger"
QUALITIES = ("two-handed", "impaling", "reach", "steel", "magical")
MATERIALS = ("steel", "magical")
TRAITS = ("Star", "Headlong", "Disarm", "Counterstrike")
USUAL_IMPACT = 2
USUAL_BODY = 4

PLAYERS_MOST = {"Body": 8, "Armour": 4, "Size": 6, "Impact": 8}

_LIMITS = {"Body": (1, 16), "Armour": (0, 8), "Size": (1, 12), "Impact": (1, 16)}
_KNOWN = (*_LIMITS, "Shield", "Buckler", DAGGER, *TRAITS, *QUALITIES)
_RUN_ON = ("Shield", "Buckler", "Headlong", "Disarm", "Counterstrike")
_STAT = re.compile(r"\b(body|armou?r|size|impact) ?[:=]? ?([+-]?\d+)", re.I)
_QUALITY = re.compile(r"\b(?:((?:two|2)[ -]?handed)|(impaling)|(reach)|(steel)|(magic(?:al)?))\b", re.I)
_TRAIT = re.compile(r"\b(?:(star)|(headlong)|(disarm)|(counter[ -]?strike))\b", re.I)
# The author's longer names. Before `(Impact`, any words are a weapon's name.
_LONG_NAME = re.compile(
    r"\b(?:(headlong)[ -](?:attack|charge)s?|(star)[ -](?:power|dice)|(reach) advantage"
    r"|(disarm|counter[ -]?strike) (?:skill|attack))\b(?! \(impact)",
    re.I,
)
_LONG_TRAITS = ("Star Power", "Headlong Attack", "Reach Advantage", "Counter strike")
_ANY_WEAPON = re.compile(rf"(?:{_QUALITY.pattern} ?)+weapons?", re.I)
_LEFT_OUT = {
    re.compile(
        r"\b(?:knock[ -]?down|push[ -]?back|fall[ -]?back|man(?:euver|oeuvre)"
        r"|break (?:shield|weapon)(?: or (?:shield|weapon))?)\b(?![^,;()]*\(impact)",
        re.I,
    ): "a Combat Effect needs no skill, except Disarm and Counterstrike",
    re.compile(r"\(?\b\d+ ?(?:points?|pts?)\b\)?", re.I): "Umpire works out house points",
}
_OWN_TRAIT = "For a trait of your own, put (trait) after its name."
_ARMOUR_KIND = ("light", "medium", "heavy", "chain", "padded", "metal", "iron", "bronze", "natural")
_HEADING = re.compile(r"\b(?:weapon|traits?|skills?) ?:", re.I)
_DAGGER = re.compile(r"off[ -]?hand:? dagger|dagger off[ -]?hand")
_JOIN = r"(?:\b(?:and|with)\b|[&+/])"
_MATERIAL = r"(?:steel|magic(?:al)?)"
# A word that joins the next into one name, as in Morning Star or Round Shield.
_KIND = r"(?:morning|evening|throwing|round|kite|tower|heater|large|small|big|wooden|iron|bronze|leather)"
_PIECE = re.compile(
    rf"\([^()]*\)|\b{_KIND} \w+|^\w+ \w+ ?(?=\()(?<!shield )(?<!buckler )"
    rf"|(?P<join>{_JOIN} ?(?:an? )?)?\b(?P<material>(?:{_MATERIAL} )*)"
    rf"(?P<piece>(?:shield|buckler|{_DAGGER.pattern})\b(?: ?\([^()]*\)|(?: {_MATERIAL})+$)?|{_TRAIT.pattern})"
    rf"(?![-']| of\b)(?: ?{_JOIN}(?: an?\b)?)?",
    re.I,
)
_TICKED = re.compile(
    rf"(?P<name>shield|buckler|{_DAGGER.pattern}|{_TRAIT.pattern}|{_QUALITY.pattern}) (?P<tick>[01])", re.I
)


@dataclass(frozen=True)
class Item:
    """A weapon, or what is in the off hand, which has no Impact."""

    name: str
    qualities: tuple[str, ...] = ()
    impact: int = 0

    def __str__(self) -> str:
        about = (f"Impact {self.impact}", *self.qualities) if self.impact else self.qualities
        return f"{self.name} ({', '.join(about)})" if about else self.name


@dataclass(frozen=True)
class Profile:
    body: int
    armour: int
    size: int
    weapon: Item | None
    off_hand: Item | None
    traits: tuple[str, ...]
    """Its traits and skills, in the order of `TRAITS`."""
    house_traits: tuple[str, ...] = ()


def write(profile: Profile) -> str:
    kit = [str(item) for item in (profile.weapon, profile.off_hand) if item]
    stats = [f"Body {profile.body}", f"Armour {profile.armour}", f"Size {profile.size}"]
    return ", ".join([*stats, *kit, *profile.traits, *house_traits.written(profile.house_traits)])


def past_limits(profile: Profile) -> list[str]:
    values = profile.body, profile.armour, profile.size, profile.weapon.impact if profile.weapon else 0
    return over(
        *((f"{name} ", value, PLAYERS_MOST[name]) for name, value in zip(PLAYERS_MOST, values, strict=True))
    )


def left_to_players(profile: Profile) -> list[str]:
    return list(profile.house_traits)


def cell(heading: str, value: str) -> str | None:
    column = fold(heading)
    if re.fullmatch("off[ -]?hand", column):
        return DAGGER if fold(value) == "dagger" else from_cell("kit", value, known=True)
    if column in ("qualities", "special"):
        heading = "traits"
    if column in ("notes", "note", "type", "class") and not _is_known_kit(value):
        return None
    heading = _with_short_names(heading)
    column = fold(heading)
    ticked = bool(_TICKED.fullmatch(f"{column} 1")) or is_weapon(column)
    item = from_cell(heading, value, ticked or bool(_STAT.fullmatch(f"{column} 1")), trait=ticked)
    return "" if item and fold(value) == "none" else item


def _is_known_kit(value: str) -> bool:
    try:
        weapon = read(f"Body 1, {value}")[0].weapon
    except Refusal:
        return False
    return not weapon or is_weapon(weapon.name)


def _with_short_names(text: str) -> str:
    return _LONG_NAME.sub(lambda found: f"{found[found.lastindex or 0]},", text).rstrip(",")


def read(details: str) -> tuple[Profile, list[str]]:
    slips = Slips()
    details, own = house_traits.split(plain(details), (*_KNOWN, *_LONG_TRAITS), slips)
    details, remarks = _with_short_names(details), []
    for pattern, why in _LEFT_OUT.items():
        remarks += [f"“{clip(found, 40)}” is left out: {why}." for found in pattern.findall(details)]
        details = pattern.sub(",", details)
    details, described = _in_notation(details)
    remarks += described
    unnamed = False
    traits: list[str] = []
    loose: list[str] = []
    weapons: list[Item] = []
    off_hands: list[Item] = []
    for item in _separated(details):
        with slips:
            text = _STAT.sub(" ", item)
            if not _bare(_TRAIT.sub("", text)):
                traits += _found(_TRAIT, TRAITS, text)
            elif _ANY_WEAPON.fullmatch(item):
                loose += _found(_QUALITY, QUALITIES, text)
                unnamed = True
            elif not (name := _bare(_QUALITY.sub(" ", text))):
                loose += _found(_QUALITY, QUALITIES, text)
            elif fold(name) in ("shield", "buckler") or _DAGGER.fullmatch(fold(name)):
                off_hands.append(_off_hand(name, item))
            elif _names_armour(name, item):
                if not re.search(r"armou?r\W*\d", details, re.I):
                    raise Refusal(
                        f"“{clip(name, 40)}” looks like armour, which needs a number, as in Armour 2."
                    )
                remarks.append(f"“{clip(name, 40)}” is left out: only the number of the Armour counts.")
            elif fold(name) not in ("unarmed", "none"):
                weapons.append(_weapon(text))
    if unnamed and not weapons:
        weapons.append(Item("Weapon"))
    with slips:
        off_hand = _only(off_hands, "The off hand holds one thing", "Keep one.")
    with slips:
        strange = f" {_OWN_TRAIT}" if not all(is_weapon(it.name) for it in weapons) else ""
        weapon = _only(
            weapons, "A figure has one weapon", f"Keep one. A second blade is written {DAGGER}.{strange}"
        )
    stats = _read_stats(details, slips)
    slips.refuse()
    weapon = _complete_weapon(weapon, stats.get("Impact"), loose, off_hand)
    ordered = tuple(trait for trait in TRAITS if trait in traits)
    profile = Profile(
        stats["Body"], stats.get("Armour", 0), stats.get("Size", 2), weapon, off_hand, ordered, own
    )
    if weapon and not ("Impact" in stats and is_weapon(weapon.name)):
        remarks.append(f"{weapon.name} is taken as a weapon of Impact {weapon.impact}.")
    if weapon and "unarmed" in map(fold, items(details)):
        remarks.append(f"“Unarmed” is left out: it has the {weapon.name}.")
    if "Counterstrike" in traits and (not off_hand or off_hand.name == "Shield"):
        remarks.append(f"Counterstrike does nothing without a buckler or an {DAGGER}.")
    return profile, remarks + house_traits.remarks(own) + limits_remarks(past_limits(profile))


def _in_notation(details: str) -> tuple[str, list[str]]:
    """Rewrite plain words as items. A description with no statistics starts from our usual figure."""
    graded: list[str] = []

    def item(phrase: str) -> str | None:
        word = fold(phrase)
        if word in ("shields", "bucklers", "stars"):
            return phrase[:-1]
        if word == "dagger" and re.search(r"\w (?:and|&) (?:a )?dagger(?! ?\()", details, re.I):
            return DAGGER
        stated = (
            graded
            or re.search(r"armou?r\W*\d", details, re.I)
            or (_STAT.search(details) and word in ("armour", "armor"))
        )
        if not stated and word == "no armour":
            return "Armour 0"
        if not stated and (grade := armour_grade(phrase)):
            graded.append(f"“{clip(phrase, 40)}” is taken as Armour {grade}, which is our guess.")
            return f"Armour {grade}"
        return phrase if is_weapon(phrase) or word in map(fold, (*TRAITS, "shield", "buckler")) else None

    text, remarks, familiar = parse_description.translated(details, item, _KNOWN)
    if familiar and not re.search(r"\b(?:body|size|armou?r)\W*\d|\bbody\b|\d *(?:[,;]|$)", details, re.I):
        text = f"Body {USUAL_BODY}, {text}"
        remarks.insert(0, parse_description.usual_remark(f"Body {USUAL_BODY}"))
    return text, remarks + graded


def _names_armour(name: str, item: str) -> bool:
    if "impact" in fold(item):
        return False
    described = fold(name) in _ARMOUR_KIND and "armo" in fold(item)
    return described or (is_armour(name) and fold(name) not in ("armour", "armor"))


def _separated(details: str) -> Iterator[str]:
    """Yield the items, with or without commas between them. A spreadsheet's `Shield 1` is a shield."""
    for item in items(_HEADING.sub(",", details)):
        if ticked := _TICKED.fullmatch(item):
            if ticked["tick"] == "1":
                yield ticked["name"]
        else:
            yield from items(_PIECE.sub(_with_commas, item))


def _with_commas(found: re.Match[str]) -> str:
    if not found["piece"]:
        return found[0]
    # In `Sword steel Shield`, either could be steel.
    unclear = not found["join"] and found.string[: found.start()].rstrip()[-1:].isalpha()
    return f",{found['material']}{',' if unclear else ''}{found['piece']},"


def _read_stats(text: str, slips: Slips) -> dict[str, int]:
    stats: dict[str, int] = {}
    for label, value in _STAT.findall(text):
        name = fold(label).capitalize().replace("Armor", "Armour")
        with slips:
            once(stats, name, number(value, name, *_LIMITS[name]))
    if "body" not in (fold(label) for label, _ in _STAT.findall(text)):
        slips.add(Refusal("Body is missing. It is the dice that a figure fights with, as in Body 4."))
    return stats


def _bare(text: str) -> str:
    """Strip the punctuation that is left once statistics and qualities are taken out."""
    return " ".join(re.sub(r"[(),;/|]|\band\b", " ", text).split()).strip(" -:.")


def _found(pattern: re.Pattern[str], names: tuple[str, ...], text: str) -> tuple[str, ...]:
    """Return the names that the text has. The pattern has one group for each name."""
    groups = {match.lastindex for match in pattern.finditer(text)}
    return tuple(name for group, name in enumerate(names, 1) if group in groups)


def _only(found: list[Item], rule: str, cure: str) -> Item | None:
    """Return the one item found, if any, and refuse several."""
    if len(found) > 1:
        names = listing((f"“{item.name}”" for item in found), most=4)
        raise Refusal(f"{rule}, and this reads as {names}. {cure}")
    return found[0] if found else None


def _off_hand(name: str, item: str) -> Item:
    held = Item(DAGGER if "dagger" in fold(name) else name.capitalize(), _found(_QUALITY, QUALITIES, item))
    if held.name == DAGGER and (held.qualities or "impact" in fold(item)):
        raise Refusal(f"An {DAGGER} has no Impact or qualities of its own. Leave them out.")
    if set(held.qualities) - set(MATERIALS) or "impact" in fold(item):
        raise Refusal(f"A {fold(held.name)} may be steel or magical, and nothing else. Leave the rest out.")
    return held


def _weapon(text: str) -> Item:
    before, bracket, inside = _QUALITY.sub(" ", text).partition("(")
    name = _bare(before)
    if ":" in before:
        raise not_understood(before.strip(), _KNOWN)
    if stray := _bare(inside):
        raise not_understood(stray, ("Impact", *QUALITIES))
    if re.search(r"\d", name):
        raise not_understood(name.rstrip("0123456789 +-:=") or name, _KNOWN)
    if fold(name) in map(fold, (*_LIMITS, "Armor")):
        raise Refusal(f"“{name}” needs a number, as in {name} 2.")
    if not bracket and near_miss(name, _KNOWN):
        raise not_understood(name, _KNOWN)
    # Star is left out: too many weapons are a letter from it.
    if slip := next((word for word in name.split()[1:] if near_miss(word, _RUN_ON)), None):
        raise not_understood(slip, _KNOWN)
    if re.search(r"\b(shield|buckler)$", fold(name)):
        raise Refusal(
            f"“{clip(name, 40)}” is not understood. Write Shield or Buckler, with steel or magical."
        )
    return Item(read_name(name[0].upper() + name[1:], "weapon’s name"), _found(_QUALITY, QUALITIES, text))


def _complete_weapon(
    weapon: Item | None, impact: int | None, loose: list[str], off_hand: Item | None
) -> Item | None:
    """Give the weapon any Impact and qualities that were typed apart from it, as in a spreadsheet."""
    if not weapon:
        if impact or loose:
            raise Refusal("Impact and qualities belong to a weapon. Name it, as in Sword (Impact 3, steel).")
        return None
    if off_hand and off_hand.name != DAGGER and (unclear := [word for word in loose if word in MATERIALS]):
        raise Refusal(
            f"Either {weapon.name} or {off_hand.name} could be {unclear[0]}. "
            f"Put it in brackets, as in {weapon.name} ({unclear[0]})."
        )
    qualities = tuple(quality for quality in QUALITIES if quality in (*weapon.qualities, *loose))
    if off_hand and "two-handed" in qualities:
        raise Refusal(f"{weapon.name} is two-handed, and leaves no hand for the {off_hand.name}. Drop one.")
    return Item(weapon.name, qualities, impact or USUAL_IMPACT)
