"""Telling fighters apart by owner, as in `Axel (Ann)`. A name is unique only among one player's fighters."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Protocol

from umpire.campaign.state import Campaign
from umpire.errors import Refusal
from umpire.text import lookup
from umpire.text.words import fold, listing


class _Owned(Protocol):
    name: str
    owner: int


def owner_names(names: Iterable[str]) -> list[str]:
    """Return each member's name in a form that is unique, and can be typed in a list."""
    used, tries, found = set(), Counter[str](), []
    for name in names:
        unique = plain = " ".join(name.replace(";", " ").replace(",", " ").split()) or "?"
        while fold(unique) in used:
            tries[fold(plain)] += 1
            unique = f"{plain} {tries[fold(plain)] + 1}"
        used.add(fold(unique))
        found.append(unique)
    return found


def owners(campaign: Campaign) -> list[str]:
    return owner_names(member.name for member in campaign.members)


def have_namesakes(fighters: Sequence[_Owned]) -> list[bool]:
    """Tell, for each fighter, whether another player has one of that name."""
    names, owned_by = [fold(it.name) for it in fighters], defaultdict(set)
    for name, it in zip(names, fighters, strict=True):
        owned_by[name].add(it.owner)
    return [len(owned_by[name]) > 1 for name in names]


def labels(campaign: Campaign) -> list[str]:
    """Return what each fighter is called among everyone's: its name, with its owner if need be."""
    whose, shared = owners(campaign), have_namesakes(campaign.fighters)
    return [
        f"{it.name} ({whose[it.owner]})" if shared[id] else it.name for id, it in enumerate(campaign.fighters)
    ]


def by_owner(campaign: Campaign, fighters: Iterable[int]) -> dict[str, int]:
    """Map `axel (ann)` and `ann's axel` to their fighter. Look up with `lookup.unaccented`.

    A player's only copy of a character also answers to that character's name.
    """
    whose, ids = owners(campaign), list(fighters)
    copies = Counter((campaign.fighters[id].owner, campaign.fighters[id].copy_of) for id in ids)
    found: dict[str, int] = {}
    for original in (True, False):
        for id in ids:
            it = campaign.fighters[id]
            if name := (copies[it.owner, it.copy_of] == 1 and it.copy_of) if original else it.name:
                for form in (f"{name} ({whose[it.owner]})", f"{whose[it.owner]}'s {name}"):
                    found[lookup.unaccented(form)] = id
    return found


def ambiguous(campaign: Campaign, name: str, namesakes: Iterable[int]) -> Refusal:
    whose, fighters = owners(campaign), (campaign.fighters[id] for id in namesakes)
    choices = listing((f"{it.name} ({whose[it.owner]})" for it in fighters), "or", 8)
    return Refusal(f"More than one player has a fighter called {name}. Write {choices}.")


def find_exact(campaign: Campaign, typed: str, among: Sequence[int], what: str) -> int:
    """Return the fighter whose whole name was typed, with its owner if several have that name."""
    wanted = lookup.unaccented(typed)
    if (owned := by_owner(campaign, among).get(wanted)) is not None:
        return owned
    called = lookup.exactly(typed, among, lambda id: campaign.fighters[id].name)
    if called[1:]:
        raise ambiguous(campaign, campaign.fighters[called[0]].name, called)
    return called[0] if called else lookup.find_exact(typed, among, what, labels(campaign).__getitem__)
