"""The options of /campaign, and their autocomplete."""

from discord.app_commands import Transform

from cogs import places
from cogs.family import Interaction
from cogs.options import Suggested
from cogs.suggestions import filled, next_in_list
from umpire import lookup
from umpire.campaign import adjusting, claims
from umpire.campaign.ledger import Veteran
from umpire.campaign.office import Office


def _office(interaction: Interaction) -> Office:
    return places.office(interaction, filled(interaction, "campaign"))


def _campaigns(interaction: Interaction, text: str) -> list[str]:
    headings = interaction.client.store.campaigns.on(interaction.guild_id) if interaction.guild_id else []
    return lookup.suggest(text, [heading.name for heading in headings])


def _enlisting(interaction: Interaction, text: str) -> list[str]:
    return next_in_list(text, [pick.name for pick in places.picks(interaction, _office(interaction).game)])


def _fighter(interaction: Interaction, text: str) -> list[str]:
    return lookup.suggest(text, [it.name for it in _office(interaction).campaign.kept_fighters()])


def _fit(interaction: Interaction, office: Office, mine: bool) -> list[Veteran]:
    """One player's, in the game being recorded. With no opponent yet, theirs are anyone else's."""
    me = office.campaign.member((interaction.namespace.player or interaction.user).id)
    opponent = interaction.namespace.opponent
    owners = set(range(len(office.campaign.members))) - {me}
    chosen = {me} if mine else {office.campaign.member(opponent.id)} if opponent else owners
    return [it for it in office.ledger.kept if it.fit and it.owner in chosen]


def _mine(interaction: Interaction, text: str) -> list[str]:
    return next_in_list(text, [it.name for it in _fit(interaction, _office(interaction), mine=True)])


def _theirs(interaction: Interaction, text: str) -> list[str]:
    return next_in_list(text, [it.name for it in _fit(interaction, _office(interaction), mine=False)])


def _fallen(interaction: Interaction, text: str) -> list[str]:
    office = _office(interaction)
    both = _fit(interaction, office, mine=True) + _fit(interaction, office, mine=False)
    return next_in_list(text, claims.labels(office.ledger, both))


def _changes(interaction: Interaction, text: str) -> list[str]:
    if interaction.namespace.player:
        return lookup.suggest(text, adjusting.PLAYER_CHANGES)
    whole = [example for example in adjusting.examples(_office(interaction).ledger) if "…" not in example]
    return [] if ":" in text else lookup.suggest(text, whole)


def _corrected_results(interaction: Interaction, text: str) -> list[str]:
    ledger, number = _office(interaction).ledger, filled(interaction, "number")
    game = adjusting.game_at(ledger, int(number) if number.isdecimal() else 0)
    return lookup.suggest(text, list(adjusting.results(ledger, game)))


Which = Transform[str, Suggested(_campaigns)]
Enlisting = Transform[str, Suggested(_enlisting, 4000)]
Fighter = Transform[str, Suggested(_fighter)]
Mine = Transform[str, Suggested(_mine, 2000)]
Theirs = Transform[str, Suggested(_theirs, 2000)]
Fallen = Transform[str, Suggested(_fallen, 2000)]
Change = Transform[str, Suggested(_changes, 600)]
CorrectedResult = Transform[str, Suggested(_corrected_results)]
