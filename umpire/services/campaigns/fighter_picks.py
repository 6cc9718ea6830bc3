"""Other ways to name fighters for a game: with their owner, or by the force that they enlisted as."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from umpire.campaign import fighter_labels
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.roster.recruits import Pick
from umpire.services import forces
from umpire.services.campaigns.service import CampaignService
from umpire.store.roster import Owner
from umpire.text import lookup
from umpire.text.words import fold


def as_listed(service: CampaignService, typed: str, known: list[Pick], member: int | None) -> str:
    """Rewrite `Axel (Ann)` as `Axel`, where only Ann's fighters can be named."""
    owner, listed = service.me if member is None else member, {fold(pick.name) for pick in known}
    own = fighter_labels.by_owner(
        service.campaign, (it.id for it in service.ledger.kept if it.owner == owner)
    )
    names = recruits.names_in(typed)
    ids = [None if fold(name) in listed else own.get(lookup.unaccented(name)) for name in names]
    if all(id is None for id in ids):
        return typed
    fighters = service.campaign.fighters
    return ", ".join(name if id is None else fighters[id].name for name, id in zip(names, ids, strict=True))


def with_forces(service: CampaignService, known: list[Pick]) -> list[Pick]:
    """Add each saved or ready-made force that the caller has enlisted. It brings those of it who are fit."""
    campaign, game, busy = service.campaign, service.game, service.in_battle()
    enlisted_as = defaultdict(list)
    for it in service.ledger.kept:
        if it.owner == service.me:
            enlisted_as[fold(campaign.fighters[it.id].copy_of or it.name)].append(it)

    def fit_of(force: Sequence[Character]) -> list[Character]:
        wanted = Counter[str]()
        for character in force:
            wanted[fold(character.name)] += character.copies
        fit = {name: [it for it in enlisted_as[name] if it.fit and it.id not in busy] for name in wanted}
        return [it.as_fielded(game) for name, copies in wanted.items() for it in fit[name][:copies]]

    whose, taken = Owner(service.guild, service.caller.id), {fold(pick.name) for pick in known}
    enlisted = [
        Pick(pick.name, fit_of(pick.characters), is_force=True)
        for pick in forces.with_forces(service.store, whose, game, recruits.picks(game, ()))
        if pick.is_force and fold(pick.name) not in taken
        if any(enlisted_as[fold(it.name)] for it in pick.characters)
    ]
    return [*known[:1], *enlisted, *known[1:]]
