"""The buttons that choose a fighter's advance."""

from cogs.support import context
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import controls, text
from cogs.ui.campaigns import advance_buttons
from cogs.ui.campaigns.advance_buttons import ChooseAdvance, ShowAdvances
from cogs.ui.ids import CountedGame
from cogs.ui.reply import Reply, mark_saved, send, update
from umpire.campaign.state import Change
from umpire.errors import Refusal
from umpire.services.campaigns import advancing
from umpire.services.campaigns.service import CampaignService

_PAGE = 4


def _panel(service: CampaignService, counted: CountedGame, choices: list[Change], page: int) -> Reply:
    campaign = service.campaign
    shown, then = controls.paged(choices, min(page, (len(choices) - 1) // _PAGE), _PAGE)
    lines = [text.bold("Choose one advance for each fighter")]
    for it in shown:
        name = campaign.fighters[it.fighter].name
        lines.append(text.escape(f"{name} has {it.gains[-1]}, and could have {it.other_advance}."))
    lines.append(text.small(["House rule: you can change your mind until that fighter next fights."]))
    rows = [advance_buttons.buttons(service.id, campaign, counted[0], it) for it in shown]
    if then is not None:
        label = "More fighters" if then else "Back to the start"
        rows.append([controls.button(label, ShowAdvances(service.id, counted, then))])
    return Reply("\n".join(lines), rows, private=True)


async def _send_or_redraw(interaction: Interaction, reply: Reply) -> None:
    """Redraw a private message. A public one is everybody's, and is left as it is."""
    await (update if context.on_private_message(interaction) else send)(interaction, reply)


class CampaignAdvances(BaseCog):
    @handles_control
    async def show(self, interaction: Interaction, control: ShowAdvances) -> None:
        service = context.campaign_by_id(interaction, control.campaign)
        if not (choices := advancing.open_choices(service, *control.counted)):
            raise Refusal(
                "You have no advance to choose from that game. A choice closes when its fighter next fights."
            )
        reply = _panel(service, control.counted, choices, control.page)
        await _send_or_redraw(interaction, reply)

    @handles_control
    async def choose(self, interaction: Interaction, control: ChooseAdvance) -> None:
        service = context.campaign_by_id(interaction, control.campaign)
        advancing.choose(service, *control.counted, control.fighter, control.option)
        mark_saved(interaction)
        choices = advancing.open_choices(service, *control.counted)
        page = [it.fighter for it in choices].index(control.fighter) // _PAGE
        reply = _panel(service, control.counted, choices, page)
        await _send_or_redraw(interaction, reply)
