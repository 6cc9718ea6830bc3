"""The options of /campaign, and their autocomplete."""

from discord.app_commands import Transform

from cogs.support import context
from cogs.support.autocomplete import filled, next_in_list
from cogs.support.base import Interaction
from cogs.support.options import Suggested
from umpire.campaign import adjusting, fallen, fighter_labels
from umpire.campaign.ledger import FighterStatus
from umpire.services.campaigns.service import CampaignService
from umpire.text import lookup


def _service(interaction: Interaction) -> CampaignService:
    return context.campaign(interaction, filled(interaction, "campaign"))


def _campaigns(interaction: Interaction, text: str) -> list[str]:
    guild = interaction.guild_id
    headings = interaction.client.store.campaigns.on_server(guild) if guild else []
    return lookup.suggest(text, [heading.name for heading in headings])


def _enlisting(interaction: Interaction, text: str) -> list[str]:
    picks = context.picks_and_forces(interaction, _service(interaction).game)
    return next_in_list(text, [pick.name for pick in picks])


def _fighter(interaction: Interaction, text: str) -> list[str]:
    campaign = _service(interaction).campaign
    return lookup.suggest(
        text, [it for id, it in enumerate(fighter_labels.labels(campaign)) if campaign.user_of(id)]
    )


def _fit(interaction: Interaction, service: CampaignService, mine: bool) -> list[FighterStatus]:
    """List one player's fit fighters for a game being recorded. With no opponent, all others'."""
    me = service.campaign.member((interaction.namespace.player or interaction.user).id)
    opponent = interaction.namespace.opponent
    owners = set(range(len(service.campaign.members))) - {me}
    chosen = {me} if mine else {service.campaign.member(opponent.id)} if opponent else owners
    return [it for it in service.ledger.kept if it.fit and it.owner in chosen]


def _mine(interaction: Interaction, text: str) -> list[str]:
    return next_in_list(text, [it.name for it in _fit(interaction, _service(interaction), mine=True)])


def _theirs(interaction: Interaction, text: str) -> list[str]:
    return next_in_list(text, [it.name for it in _fit(interaction, _service(interaction), mine=False)])


def _fallen(interaction: Interaction, text: str) -> list[str]:
    service = _service(interaction)
    both = _fit(interaction, service, mine=True) + _fit(interaction, service, mine=False)
    return next_in_list(text, fallen.labels(service.ledger, both))


def _changes(interaction: Interaction, text: str) -> list[str]:
    if interaction.namespace.player:
        return lookup.suggest(text, adjusting.PLAYER_CHANGES)
    whole = [example for example in adjusting.examples(_service(interaction).ledger) if "…" not in example]
    return [] if ":" in text else lookup.suggest(text, whole)


def _corrected_results(interaction: Interaction, text: str) -> list[str]:
    ledger, number = _service(interaction).ledger, filled(interaction, "number")
    game = adjusting.game_at(ledger, int(number) if number.isdecimal() else 0)
    return lookup.suggest(text, list(adjusting.results(ledger, game)))


CampaignName = Transform[str, Suggested(_campaigns)]
Enlisting = Transform[str, Suggested(_enlisting, 4000)]
Fighter = Transform[str, Suggested(_fighter)]
Mine = Transform[str, Suggested(_mine, 2000)]
Theirs = Transform[str, Suggested(_theirs, 2000)]
Fallen = Transform[str, Suggested(_fallen, 2000)]
Change = Transform[str, Suggested(_changes, 600)]
CorrectedResult = Transform[str, Suggested(_corrected_results)]
