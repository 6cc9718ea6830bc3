"""Naming the fighters who fell in a recorded game."""

from collections import defaultdict
from collections.abc import Sequence

from umpire.campaign.enlisting import answers_to
from umpire.campaign.ledger import FighterStatus, Ledger
from umpire.errors import Refusal
from umpire.roster import recruits
from umpire.text import lookup
from umpire.text.words import fold, listing

_NOBODY = ("none", "nobody", "no one", "no-one", "nil", "n/a", "0", "-", "")


def _with_owner(ledger: Ledger, fighter: FighterStatus) -> str:
    owner = " ".join(ledger.campaign.members[fighter.owner].name.replace(";", ",").replace(",", " ").split())
    return f"{fighter.name} ({owner})"


def labels(ledger: Ledger, fielded: Sequence[FighterStatus]) -> list[str]:
    """Return what to type for each fighter: its name, with its owner where two players use that name."""
    owners = defaultdict(set)
    for it in fielded:
        owners[fold(ledger.campaign.fighters[it.id].copy_of or it.name)].add(it.owner)
    return [_with_owner(ledger, it) if owners[fold(it.name)] - {it.owner} else it.name for it in fielded]


def read(ledger: Ledger, fielded: Sequence[FighterStatus], typed: str) -> set[int]:
    """Return the ids of the fighters named."""
    with_owners = {fold(_with_owner(ledger, it)): it for it in fielded}

    def meant(name: str) -> FighterStatus:
        if owned := with_owners.get(fold(name)):
            return owned
        found = lookup.find(name, fielded, "fighter in this game", lambda it: it.name)
        # Two players who enlist one character each call it by that name, whatever the campaign calls it.
        namesakes = [it for it in fielded if answers_to(ledger, it, found.name)]
        if len({it.owner for it in namesakes}) > 1:
            choices = listing((_with_owner(ledger, it) for it in namesakes), "or")
            raise Refusal(f"Both players have a {found.name}. Which fell? Write {choices}.")
        return found

    if fold(typed).rstrip(".") in _NOBODY and not lookup.exactly(typed, fielded, lambda it: it.name):
        return set()
    return {meant(name).id for name in dict.fromkeys(recruits.names_in(typed))}
