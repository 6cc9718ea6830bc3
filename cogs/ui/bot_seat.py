"""Setting up a pairing's battle against the bot, so that it opens ready to play."""

from functools import partial
from random import Random

from cogs.support.base import Interaction
from cogs.ui.opening import NewBattle
from cogs.ui.reply import Answer, run_in_worker
from umpire.board import scenario
from umpire.campaign import budget, opposition
from umpire.campaign.state import Pairing
from umpire.errors import Refusal
from umpire.referee.joining import BringBot, Join, Ready
from umpire.roster import costs
from umpire.services.campaigns import recruiting
from umpire.services.campaigns.service import CampaignService


async def prepare(
    interaction: Interaction, service: CampaignService, pairing: Pairing, plan: NewBattle
) -> None:
    """Add the steps that field the caller's fit fighters and the bot's force, and begin the battle."""
    member = pairing.players[0]
    if service.me != member:
        raise Refusal(f"That game against Umpire is for {service.campaign.members[member].name} to begin.")
    fighters = [it.as_fielded(service.game) for it in recruiting.fit_or_volunteer(service, member)]
    sides = scenario.read(plan.scenario).sides[:2] if plan.scenario else ()
    mine, theirs = [it.name for it in sides] or ["Red", "Blue"]
    points, level = opposition.facing(service.ledger, member)
    # The pairing decides the force, so that opening the battle again would bring the same one.
    choose = partial(opposition.force, service.game, points, len(fighters), Random(pairing.id))
    force = await run_in_worker(interaction, choose, Answer.PRIVATE)
    due = budget.help_for(service.ledger, member, costs.total(service.game, force))
    plan.steps = [
        Join(mine, fighters, due.hired if due else None),
        BringBot(theirs, force, level, paired=True),
        Ready(),
    ]
