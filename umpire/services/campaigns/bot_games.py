"""Campaign games against the bot. Nobody confirms one, and nothing lets its player have it over again."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from umpire.board import scenario
from umpire.campaign import aftermath, budget, opposition
from umpire.campaign.state import Pairing
from umpire.dice.sources import RollDie
from umpire.engine.state import BOT
from umpire.errors import Refusal
from umpire.referee.calls import AnyCommand, Call
from umpire.referee.ending import Concede
from umpire.referee.joining import BringBot, Join, Ready
from umpire.referee.rights import Member, is_campaign_game_against_bot
from umpire.roster import costs
from umpire.services.campaigns import recruiting, results
from umpire.services.campaigns.service import CampaignService
from umpire.store import Store
from umpire.store.battles import StoredBattle


def opening_steps(
    service: CampaignService, pairing: Pairing, scenario_text: str | None
) -> Callable[[], list[AnyCommand]]:
    """Return a function that gives the steps which field both forces of a pairing and begin its battle.

    It chooses the bot's force, which is slow, so it touches no store and can run on a worker thread.
    """
    member = pairing.players[0]
    if service.me != member:
        raise Refusal(f"That game against Umpire is for {service.campaign.members[member].name} to begin.")
    fighters = [it.as_fielded(service.game) for it in recruiting.fit_or_volunteer(service, member)]
    game, ledger = service.game, service.ledger
    sides = scenario.read(scenario_text).sides[:2] if scenario_text else ()
    mine, theirs = [it.name for it in sides] or ["Red", "Blue"]
    points, level = opposition.facing(ledger, member)

    def steps() -> list[AnyCommand]:
        # The pairing decides the force, so that opening the battle again would bring the same one.
        force = opposition.force(game, points, len(fighters), Random(pairing.id))
        due = budget.help_for(ledger, member, costs.total(game, force))
        return [
            Join(mine, fighters, due.hired if due else None),
            BringBot(theirs, force, level, paired=True),
            Ready(),
        ]

    return steps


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
