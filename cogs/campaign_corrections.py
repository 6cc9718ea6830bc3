"""The handlers of the menus of /campaign adjust."""

from contextlib import suppress

from msgspec.structs import replace

from cogs.support import context
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.support.receipts import UNDELIVERED
from cogs.ui import controls, ids
from cogs.ui.campaigns import campaign_pages, correction_menus, season
from cogs.ui.campaigns.campaign_ids import ChooseCorrection, ChooseSubject, Correct
from cogs.ui.reply import Reply, mark_saved, update
from umpire.campaign import corrections, fighter_labels
from umpire.campaign.corrections import Offer
from umpire.errors import Refusal
from umpire.limits import NOTE_LENGTH, PROFILE_LENGTH
from umpire.referee.rights import Member
from umpire.services.campaigns.service import CampaignService
from umpire.text.words import clip


def _organised(interaction: Interaction, campaign: int) -> CampaignService:
    service = context.campaign_by_id(interaction, campaign)
    service.check_organiser()
    return service


def _modal(service: CampaignService, control: Correct, offer: Offer, whom: str) -> controls.Modal:
    modal = controls.Modal(offer.label.rstrip("…"), replace(control, filled=True))
    if offer.asks:
        it = service.ledger.fighters[control.index]
        now = it.name if offer.words.startswith("name") else it.as_fielded(service.game).details
        modal.ask(offer.asks, PROFILE_LENGTH, filled=now[:PROFILE_LENGTH])
    about = f"For {clip(whom, 60)}. It goes in the history"
    return modal.ask("Why? You may leave this empty", NOTE_LENGTH, about=about, required=False)


def _carry_out(service: CampaignService, control: Correct, words: str, reason: str) -> None:
    if control.subject == "game":
        service.rescore(control.index + 1, words, reason)
    elif control.subject == "fighter":
        it = service.campaign.fighters[control.index]
        service.amend(f"{it.name} ({fighter_labels.owners(service.campaign)[it.owner]})", words, reason)
    else:
        member = service.campaign.members[control.index]
        player = Member(member.user or 0, member.name)
        if words == corrections.ORGANISER:
            service.hand_over(player, reason)
        elif words.startswith(corrections.POINTS):
            service.award(player, int(words.removeprefix(corrections.POINTS)), reason)
        else:
            service.admit(player, words, reason)


class CampaignCorrections(BaseCog):
    @handles_control
    async def choose_subject(self, interaction: Interaction, control: ChooseSubject) -> None:
        await update(
            interaction, correction_menus.subjects(_organised(interaction, control.campaign), control)
        )

    @handles_control
    async def choose_correction(self, interaction: Interaction, control: ChooseCorrection) -> None:
        await update(
            interaction, correction_menus.choices(_organised(interaction, control.campaign), control)
        )

    @handles_control
    async def correct(self, interaction: Interaction, control: Correct, *fields: str) -> None:
        service = _organised(interaction, control.campaign)
        lines, offers = correction_menus.offered(service, control.subject, control.index)
        offer = next((it for it in offers if ids.name_id(it.words) == control.name_id), None)
        if not offer or control.made != corrections.made(service.campaign):
            raise Refusal(
                "The campaign has changed since that menu, so nothing was done. Use /campaign adjust."
            )
        if not control.filled:
            await interaction.response.send_modal(_modal(service, control, offer, lines[0]))
            return
        *typed, reason = fields
        _carry_out(service, control, offer.words + "".join(typed), reason)
        mark_saved(interaction)
        with suppress(*UNDELIVERED):
            await update(
                interaction, correction_menus.start(service) if service.organises else Reply("Done.")
            )
        await season.send_and_catch_up(interaction, service, campaign_pages.latest_entry(service))
