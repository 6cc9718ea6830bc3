"""Playing a pairing: opening its battle, or entering its table game from menus."""

from collections.abc import Callable, Collection, Iterator

from umpire.campaign import budget, fielding, pairings
from umpire.campaign.ledger import FighterStatus
from umpire.campaign.state import Pairing, Part, WaitingResult
from umpire.errors import Refusal
from umpire.referee.rights import Member
from umpire.roster.forces import Character
from umpire.services.battles import CommandResult
from umpire.services.campaigns import recorded_games, rounds
from umpire.services.campaigns.service import CampaignService
from umpire.store import Store
from umpire.store.battles import StoredBattle


def to_play(store: Store, caller: Member, guild: int | None, now: int) -> Iterator[CampaignService]:
    """Yield each running campaign in which the caller has a pairing to play."""
    for server, id in store.campaigns.with_pairing_for(caller.id, guild):
        try:
            yield CampaignService(store, server, id, caller, now)
        except Refusal:
            continue


def own_pairing(service: CampaignService, id: int, or_organiser: bool = False) -> Pairing:
    """Return an open pairing, and refuse a caller who is not in it."""
    pairing = rounds.open_pairing(service, id)
    if service.me not in pairing.members and not (or_organiser and service.organises):
        which = pairings.title(service.campaign, pairing)
        raise Refusal(f"That game is {which}. /mygames shows what you have to play.")
    return pairing


def open_battle(service: CampaignService, id: int, open: Callable[[], CommandResult]) -> CommandResult:
    """Open a battle and tie it to its pairing: both, or neither."""
    pairing = own_pairing(service, id)
    with service.store.db.atomic():
        result = open()
        pairing.battle = result.stored.id
        service.save()
    return result


def fit_fighters(service: CampaignService, member: int, battle: int | None) -> list[FighterStatus]:
    """Return a member's fit fighters that are in no battle, or in this one."""
    busy = service.in_battle()
    return [it for it in service.ledger.force(member) if it.fit and busy.get(it.id, battle) == battle]


def hired_for(service: CampaignService, stored: StoredBattle) -> Character | None:
    """Return the models that an underdog adds to their pairing's battle, unless they have them already."""
    pairing = next((it for it in service.campaign.open_pairings if it.battle == stored.id), None)
    own = (it for it in stored.battle.models if it.player == service.caller.id and not it.sheet.fixture)
    if not pairing or pairing.against_bot or (member := service.me) is None or member not in pairing.members:
        return None
    if any(it.fighter is None for it in own):
        return None
    enemy = next(it for it in pairing.members if it != member)
    due = budget.help_against(service.ledger, member, enemy)
    return due.hired if due else None


def table_forces(service: CampaignService, pairing: Pairing) -> list[list[FighterStatus]]:
    """Return who could have played on each side at a table. Refuse if the game cannot be entered so."""
    if pairing.against_bot:
        raise Refusal("A game against Umpire is played by chat.")
    if (stored := rounds.battle_of(service, pairing)) and stored.battle.started:
        raise Refusal("You have begun this game as a battle. Finish it there: /mygames links to it.")
    forces = [fit_fighters(service, member, pairing.battle) for member in pairing.members]
    for member, force in zip(pairing.members, forces, strict=True):
        if not force:
            raise fielding.nobody_fit(service.ledger, service.in_battle(), member, service.caller.name)
    return forces


def record(
    service: CampaignService, id: int, winner: int | None, fallen: Collection[int], absent: Collection[int]
) -> WaitingResult:
    """Enter a pairing's table game, to wait until it is confirmed. All fit fighters but the absent played."""
    pairing = own_pairing(service, id, or_organiser=True)
    if pairings.waiting_result(service.campaign, pairing):
        raise Refusal("A result of this game is waiting already. /campaign confirm lists it.")
    parts = []
    for side, force in enumerate(table_forces(service, pairing)):
        if not (fielded := [it for it in force if it.id not in absent]):
            whose = pairings.name(service.campaign, pairing.players[side])
            raise Refusal(f"All of {whose}’s fighters sat out. At least one must have played.")
        parts += [Part(it.id, side, it.id in fallen) for it in fielded]
    one, other = pairing.members
    return recorded_games.enter(service, (one, other), parts, winner)
