"""Naming the fighters who fell in a recorded game."""

from collections import defaultdict
from collections.abc import Sequence

from umpire.campaign import fighter_labels
from umpire.campaign.enlisting import answers_to
from umpire.campaign.ledger import FighterStatus, Ledger
from umpire.roster import recruits
from umpire.text import lookup
from umpire.text.words import fold

_NOBODY = ("none", "nobody", "no one", "no-one", "nil", "n/a", "0", "-", "")


def labels(ledger: Ledger, fielded: Sequence[FighterStatus]) -> list[str]:
    """Return what to type for each fighter: its name, with its owner where two players use that name."""
    owners, whose = defaultdict(set), fighter_labels.owners(ledger.campaign)
    for it in fielded:
        for name in (it.name, ledger.campaign.fighters[it.id].copy_of or it.name):
            owners[fold(name)].add(it.owner)
    return [
        f"{it.name} ({whose[it.owner]})" if owners[fold(it.name)] - {it.owner} else it.name for it in fielded
    ]


def read(ledger: Ledger, fielded: Sequence[FighterStatus], typed: str) -> set[int]:
    """Return the ids of the fighters named."""
    with_owners = fighter_labels.by_owner(ledger.campaign, (it.id for it in fielded))
    names = list({fold(it.name): it.name for it in fielded}.values())

    def meant(name: str) -> int:
        if (owned := with_owners.get(lookup.unaccented(name))) is not None:
            return owned
        if "(" in name and not lookup.exactly(name, names):
            shown = dict(zip(labels(ledger, fielded), fielded, strict=True))
            return shown[lookup.find(name, list(shown), "fighter in this game")].id
        found = lookup.find(name, names, "fighter in this game")
        # Two players who enlist one character each call it by that name, even if one is `Axel 2`.
        namesakes = [it for it in fielded if answers_to(ledger, it, found)]
        if len({it.owner for it in namesakes}) > 1:
            raise fighter_labels.ambiguous(ledger.campaign, found, (it.id for it in namesakes))
        return lookup.exactly(found, fielded, lambda it: it.name)[0].id

    if fold(typed).rstrip(".") in _NOBODY and not lookup.exactly(typed, names):
        return set()
    return {meant(name) for name in dict.fromkeys(recruits.names_in(typed))}
