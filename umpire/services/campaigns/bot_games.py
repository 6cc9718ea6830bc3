"""Campaign games against the bot. Nobody confirms one, and nothing lets its player have it over again."""

from contextlib import suppress

from umpire.campaign import aftermath
from umpire.dice.sources import RollDie
from umpire.engine.state import BOT
from umpire.errors import Refusal
from umpire.referee.calls import Call
from umpire.referee.ending import Concede
from umpire.referee.rights import Member, is_campaign_game_against_bot
from umpire.services.campaigns import results
from umpire.services.campaigns.service import CampaignService
from umpire.store import Store
from umpire.store.battles import StoredBattle


def _count(service: CampaignService, stored: StoredBattle, face: RollDie) -> None:
    game = aftermath.run(service.ledger, results.outcome_of(service, stored), face, 0, service.now)
    results.confirm_battle(service, stored, game, None)


def count_if_over(store: Store, stored: StoredBattle, face: RollDie, now: int) -> CampaignService | None:
    """Count a battle against the bot that has just ended, and return its player's service.

    If it cannot count now, as when the campaign has ended, it waits for its Confirm button.
    """
    battle = stored.battle
    if not battle.result or battle.campaign is None or not is_campaign_game_against_bot(battle):
        return None
    # A refusal spoils the copy that it is met on, and another reply may have counted this one already.
    if not (current := store.battles.by_id(stored.id)) or current.step != stored.step:
        return None
    fighter = next((model.fighter for model in battle.models if model.fighter is not None), None)
    campaign = store.campaigns.readable(stored.guild, battle.campaign)
    if fighter is None or not campaign:
        return None
    owner = campaign.members[campaign.fighters[fighter].owner]
    if owner.user:
        with suppress(Refusal):
            service = CampaignService(
                store, stored.guild, battle.campaign, Member(owner.user, owner.name), now
            )
            _count(service, current, face)
            return service
    return None


def forfeit_open(service: CampaignService, face: RollDie, member: int | None = None) -> None:
    """Count this round's battles against the bot, or one member's. Any that is unfinished is conceded."""
    for pairing in service.campaign.open_pairings:
        if not pairing.against_bot or pairing.battle is None or member not in (None, *pairing.members):
            continue
        stored = service.store.battles.by_id(pairing.battle)
        if not stored or stored.battle.campaign != service.id:
            continue
        battle = stored.battle
        for user in sorted({model.player for model in battle.models if model.fights} - {BOT}):
            if not battle.result:
                service.battles.submit(stored, Call(Member(user, battle.names[user]), Concede()), None)
        _count(service, stored, face)
