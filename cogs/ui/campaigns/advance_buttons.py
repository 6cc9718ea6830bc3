"""The controls that choose between an advance's two rolls."""

from cogs.ui import controls
from cogs.ui.controls import Row
from cogs.ui.ids import Control, CountedGame
from umpire.campaign import advances
from umpire.campaign.state import Campaign, Change, GameEntry
from umpire.services.campaigns.service import CampaignService


class ChooseAdvance(Control, frozen=True, tag="advance"):
    campaign: int
    counted: CountedGame
    fighter: int
    option: int


class ShowAdvances(Control, frozen=True, tag="advances"):
    """Opens the member's own choices from one game, in private."""

    campaign: int
    counted: CountedGame
    page: int = 0


def buttons(id: int, campaign: Campaign, number: int, change: Change) -> Row:
    """Return a button for each of a fighter's two advances. The one that counts is green."""
    name, counted = campaign.fighters[change.fighter].name, (number, campaign.history[number].at)
    return [
        controls.button(
            f"{name}: {mark}",
            ChooseAdvance(id, counted, change.fighter, option),
            controls.GREEN if mark == change.gains[-1] else controls.GREY,
        )
        for option, mark in enumerate(advances.options(change))
    ]


def rows(id: int, campaign: Campaign, number: int) -> list[Row]:
    """Return the control for a game's result, if anyone has an advance to choose."""
    game = campaign.history[number]
    if not isinstance(game, GameEntry) or not any(map(advances.options, game.changes)):
        return []
    return [[controls.button("Choose advances", ShowAdvances(id, (number, game.at)), controls.PRIMARY)]]


def for_fighter(service: CampaignService, fighter: int) -> Row:
    """Return a fighter's two buttons, if it is the caller's and its choice is open."""
    campaign = service.campaign
    if campaign.user_of(fighter) != service.caller.id:
        return []
    found = advances.open_choice(campaign, fighter, service.in_battle())
    return buttons(service.id, campaign, *found) if found else []
