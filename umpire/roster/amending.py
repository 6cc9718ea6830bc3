"""Changing a part of a profile, such as `Body 6`, and keeping the rest."""

import re
from contextlib import suppress
from functools import cache

from umpire.engine.equipment import is_weapon
from umpire.engine.game import Game
from umpire.engine.parse_description import is_usual, lacked
from umpire.engine.profile_items import items
from umpire.errors import Refusal
from umpire.roster import forces, pasting, titles
from umpire.roster.forces import Character
from umpire.text.words import clip, fold, plain

_RATED = re.compile(r"([^\W\d][^\d,;:=+()]*?|#) ?[:=]? ?\+?(\d{1,4})(?!\d)")
_ADDING = re.compile(r"^(?:add|give) (?:an? |the )?", re.I)
_REMOVING = re.compile(r"(?:remove|delete|drop|lose|take away) ([^(]+)", re.I)
_SWAPPING = re.compile(r"(?:replace|swap) [^(]+|[^(]+ (?:instead|in place) of [^(]+|[-−][^\W\d].*", re.I)
_MOST_UNKNOWN_LABELS = 8
_MOST_SWAPS = 8


def amend(game: Game, old: Character, typed: str) -> tuple[Character, list[str]]:
    """Read a whole line, whole details, or a change to the old details. Return it with any remarks.

    Numbers alone (`Body 6`, `V4 A2`) are a change, as is anything that is no profile by itself (`bow`).
    """
    typed = pasting.fitted(typed)
    try:
        profile = game.sheet(old.details).profile
    except Refusal:
        return forces.read_line_or_details(game, typed, old.name)
    whole = game.without_derived(typed, profile)
    if whole != typed or not _is_change(game, old.details, typed):
        return forces.read_line_or_details(game, whole, old.name)
    details = before = game.without_derived(old.details, profile)
    added, spellings = [], dict[str, str]()
    for phrase in _phrases(typed):
        item = _ADDING.sub("", phrase)
        _refuse_unclear(details, item)
        if (shorter := _taken_away(game, details, item)) is not None:
            details = shorter
            continue
        # Adding `Sword` to `Sword +1` would give it the usual rating.
        if is_weapon(fold(item)) and _without(details, item) is not None:
            continue
        numbers = list(_RATED.finditer(item)) if _is_numbers(item) else []
        added += [] if numbers else [item.strip()]
        for number in numbers:
            label, value = number.groups()
            name = label.strip()
            changed = _with_number(details, name, value)
            # Finding a spelling reads the profile once for each of its numbers, so it is done sparingly.
            if changed is None and name not in spellings:
                worth_finding = len(spellings) < _MOST_UNKNOWN_LABELS or pasting.is_rated(game, name)
                spellings[name] = _as_written(game, before, name) if worth_finding else ""
            _refuse_step(details, number, spellings.get(name, ""))
            if (changed := changed or _with_number(details, spellings[name], value)) is None:
                added.append(f"{label} {'+' * ('+' in number[0])}{value}")
            details = changed or details
    character, _ = forces.read_details(game, old.name, _with_items(game, details, added))
    idle = [item for item in added if fold(item) not in fold(old.details)]
    if idle and game.sheet(character.details).profile == profile:
        raise Refusal(f"“{clip(', '.join(idle), 40)}” would change nothing in this {game.title} profile.")
    # The reader's own remarks would be about the old line's cost, which the member did not type.
    return character, [*game.sheet(character.details).remarks, "The rest of its profile is kept."]


def _phrases(typed: str) -> list[str]:
    """Split a change into its items. `Body 6 no shield` is two."""
    return items(re.sub(r"(?i)(?<=\d) (?=no )", ", ", typed))


def _taken_away(game: Game, details: str, item: str) -> str | None:
    """Follow `no bow` or `remove the bow`. None for any other item, and for a note like `no retreat`."""
    order = _REMOVING.fullmatch(item)
    unrated = re.sub(r" \+\d+$", "", item)
    name = order[1] if order else "armour" if re.fullmatch("unarmou?red", item, re.I) else lacked(unrated)
    if not (name := re.sub(r"^(?:an?|the) | \+\d+$", "", name, flags=re.I)):
        return None
    name = "armour" if fold(name) == "armor" else name
    if (shorter := _without(details, name)) is not None:
        return shorter
    if order or is_weapon(fold(name)):
        raise Refusal(f"There is no “{clip(name, 40)}” in its profile to take away.")
    # A statistic that is written as a number, such as `ARM 2`, is taken away by making it 0.
    return _with_number(details, _as_written(game, details, name), "0") if name.lower() == "armour" else None


def _without(details: str, name: str) -> str | None:
    """Take an item out, with its rating. None if there is no such item."""
    item = rf"{re.escape(name)}(?: \+\d+[^,(–]*?)?(?: ?\([^()]*\))?"
    shorter, found = re.subn(rf", {item}(?=,| –|$)|(?<=: ){item}(?:, |(?= –|$))", "", details, flags=re.I)
    return shorter if found else None


def _refuse_unclear(details: str, item: str) -> None:
    """Refuse `-1 stand`, `-bow` or `bow instead of axe`, which a game's reader would take for new items."""
    step = re.fullmatch(r"[-−+]\d+ (\w+?)s?", item)
    if step and re.search(rf"(?:^|, )\d+ {step[1]}s?\b", details, re.I):
        raise _step_refusal(item)
    if _SWAPPING.fullmatch(item):
        raise Refusal(f"“{clip(item, 40)}” is not understood. Say what goes and what comes: no axe, bow.")


def _step_refusal(typed: str) -> Refusal:
    return Refusal(f"Give the new value in place of “{clip(typed, 40)}”, with no plus or minus.")


def _refuse_step(details: str, number: re.Match[str], spelling: str) -> None:
    """Refuse `Agility -1` or `MAD +1`, which would set a statistic that the member meant to move."""
    labels = filter(None, (number[1].strip(), spelling))
    unsigned = any(re.search(rf"(?<!\w){re.escape(it)} ?\d", details, re.I) for it in labels)
    if re.search(r"[-−]\d", number[0]) or ("+" in number[0] and unsigned):
        raise _step_refusal(number[0])


def _with_items(game: Game, details: str, added: list[str]) -> str:
    """Add items to details. One that gives a statistic again, as `Elite` does `Veteran`, takes its place."""

    @cache
    def refusal(*extra: str) -> str:
        try:
            game.sheet(pasting.fitted(_packed(", ".join([details, *extra]))))
        except Refusal as refused:
            return str(refused)
        return ""

    forces.check_length(", ".join(added))
    kept = details.split(", ")
    if refusal(*added):
        # Two items give the same statistic if adding either is refused in the same words.
        repeats = [refusal(item) for item in kept]
        new = []
        for item in added:
            if (why := refusal(item)) and repeats.count(why) == 1:
                place = repeats.index(why)
                kept[place], repeats[place] = item, ""
            elif why and len(added) <= _MOST_SWAPS and (swapped := _swapped(game, kept, item, added)):
                kept = swapped
            else:
                new.append(item)
        added = new
    return ", ".join(filter(None, [*kept, *added]))


def _swapped(game: Game, kept: list[str], item: str, added: list[str]) -> list[str] | None:
    """Put an item in place of the word that rules it out, as `cavalry` does `infantry`.

    A phrase that ends in the word, such as `heavy cavalry`, is left blank. None if no word rules it out.
    """
    # A weapon never gives way, since a game may take any unknown word for one.
    words = [word for word in kept if word.isalpha() and word not in added and not is_weapon(fold(word))]
    for word in words[:_MOST_SWAPS]:
        for phrases in ((), (f" {word}",)):
            trial = [item if it == word else "" if it.endswith(phrases) else it for it in kept]
            if titles.reads(game, _packed(", ".join(filter(None, trial)))):
                return trial
    return None


def _packed(trial: str) -> str:
    """Make room in a full profile for what is tried in it, by dropping the spaces after its commas."""
    return trial.replace(", ", ",") if pasting.too_long(trial) else trial


def _is_numbers(text: str) -> bool:
    return not _RATED.sub("", text).strip(" ,;/")


def _is_change(game: Game, details: str, typed: str) -> bool:
    name, colon, rest = typed.partition(":")
    if colon and not (pasting.is_rated(game, name.strip()) and re.match(r" *\+?\d+(?! ?\w)", rest)):
        return False
    if _is_numbers(plain(typed)):
        return True
    # Whole details would have no need to take anything away.
    if any((name := lacked(item)) and _without(details, name) is not None for item in _phrases(typed)):
        return True
    with suppress(Refusal):
        character, remarks = forces.read_line_or_details(game, typed, "Other")
        return character.name == "Other" and is_usual(remarks)
    return not colon


def _with_number(details: str, label: str, value: str) -> str | None:
    """Put a value in place of the one that has this label. None if the details have no such label."""
    place = rf"((?:^|(?<=[,:/(] )|(?<=\()|(?<=\d )){re.escape(label)} ?\+?)\d+"
    changed, found = re.subn(place, rf"\g<1>{value}", details, count=1, flags=re.I)
    return changed if found and label else None


def _as_written(game: Game, details: str, label: str) -> str:
    """Return the details' own spelling of a label: `V` for `Vigour`. It is the one that can be swapped."""
    for found in _RATED.finditer(details):
        other = f"{details[: found.start(1)]}{label} {details[found.end(1) :].lstrip()}"
        other = _packed(other)
        if titles.reads(game, other) and game.sheet(other).profile == game.sheet(details).profile:
            return found[1]
    return ""
