"""Enlisting one more fighter, with nothing typed."""

from umpire.campaign import budget, fielding
from umpire.campaign.enlisting import answers_to
from umpire.campaign.ledger import FighterStatus
from umpire.errors import Refusal
from umpire.roster import surprise
from umpire.roster.forces import Character
from umpire.services.campaigns.service import CampaignService


def _as_enlisted(service: CampaignService, fighter: int) -> Character:
    enlisted = service.campaign.fighters[fighter]
    return Character(enlisted.copy_of or enlisted.name, enlisted.details)


def affordable(service: CampaignService, member: int) -> dict[int, Character]:
    """Return each kind of fighter that a member has had and can pay for, by one's id. The dead come first."""
    ledger, purse = service.ledger, budget.left(service.ledger, member)
    kinds: dict[str, int] = {}
    for it in sorted((it for it in ledger.kept if it.owner == member), key=lambda it: it.serving):
        kinds.setdefault(_as_enlisted(service, it.id).name, it.id)
    recruits = {id: _as_enlisted(service, id) for id in kinds.values()}
    return {id: it for id, it in recruits.items() if budget.price(ledger, it.details) <= purse}


def _enlist_one(service: CampaignService, member: int, kind: Character) -> None:
    had = sum(answers_to(service.ledger, it, kind.name) for it in service.ledger.force(member))
    service.join([Character(kind.name, kind.details, copies=had + 1)])


def enlist_another(service: CampaignService, like: int, had: int) -> None:
    """Enlist a fighter like one of the caller's, unless they have enlisted since they `had` so many."""
    member, fighters = service.campaign.player(service.caller.id), service.campaign.fighters
    own = [id for id, it in enumerate(fighters) if it.owner == member]
    if like not in own or len(own) != had:
        raise Refusal("That menu is out of date, so nobody was enlisted.")
    _enlist_one(service, member, _as_enlisted(service, like))


def fit_or_volunteer(service: CampaignService, member: int) -> list[FighterStatus]:
    """Return the caller's free, fit fighters. If all are dead or recovering, enlist the cheapest model."""
    force, in_battle = service.ledger.force(member), service.in_battle()
    if any(it.owner == member for it in service.campaign.fighters) and not any(it.fit for it in force):
        _enlist_one(service, member, surprise.cheapest(service.game))
    if free := [it for it in service.ledger.force(member) if it.fit and it.id not in in_battle]:
        return free
    raise fielding.nobody_fit(service.ledger, in_battle, member, service.caller.name)
