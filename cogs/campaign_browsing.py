"""The controls of a campaign's pages and news: turning pages, fighters' cards and players' accounts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from cogs.support import context
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.support.receipts import UNDELIVERED
from cogs.ui import controls
from cogs.ui.campaigns import advance_buttons, campaign_news, campaign_pages
from cogs.ui.campaigns.campaign_ids import ShowEntry, ShowFighter, ShowPage, TellAccount
from cogs.ui.reply import Answer, Reply, Upload, await_or_defer, run_in_worker, send, send_saved, update
from umpire.campaign.state import ACCOUNT_LENGTH
from umpire.errors import Refusal
from umpire.services.campaigns import accounts
from umpire.text.words import tidy

_PHOTO_BYTES = 10 * 1024 * 1024
_PHOTO_ENDINGS = {"image/jpeg": "jpg", "image/png": "png", "image/webp": "webp", "image/gif": "gif"}
_GONE = "That is no longer in the campaign. Use /campaign roster or /campaign history."


async def _show(interaction: Interaction, draw: Callable[[], Reply], in_place: bool = True) -> None:
    """Redraw a private page. A public message stays as it is, and the page is sent privately."""
    in_place = in_place and context.on_private_message(interaction)
    reply = await run_in_worker(interaction, draw, Answer.UPDATE if in_place else Answer.PRIVATE)
    await (update if in_place else send)(interaction, replace(reply, private=True))


async def _photo(interaction: Interaction) -> Upload | None:
    """Download the modal's photo, if it has one. It is held only until it has been posted."""
    data: Any = interaction.data
    if not (sent := next(iter(data.get("resolved", {}).get("attachments", {}).values()), None)):
        return None
    if not context.may_upload(interaction):
        raise Refusal("Umpire needs the Attach Files permission here to post a photo.")
    # A modal that is not kept in memory gets its files as raw data.
    file = discord.Attachment(data=sent, state=interaction.client._connection)
    if not (ending := _PHOTO_ENDINGS.get((file.content_type or "").partition(";")[0])):
        raise Refusal("That file is not a JPEG, PNG, WebP or GIF picture, so it was not posted.")
    if file.size > (most := min(_PHOTO_BYTES, interaction.filesize_limit)):
        raise Refusal(f"That photo is over {most >> 20} MB, so it was not posted. Send a smaller one.")
    try:
        content = await await_or_defer(interaction, file.read(), Answer.PUBLIC)
    except UNDELIVERED:
        raise Refusal("Discord did not hand over that photo. Try it again.") from None
    name = f"{'SPOILER_' * file.is_spoiler()}photo.{ending}"
    return Upload(name, content, "A player’s photo of the game")


class CampaignBrowsing(BaseCog):
    @handles_control
    async def show_page(self, interaction: Interaction, control: ShowPage) -> None:
        service = context.campaign_by_id(interaction, control.campaign)
        if control.book == "roster":
            draw = partial(campaign_pages.roster_page, service, control, service.in_battle())
        elif control.book == "history":
            draw = partial(campaign_pages.history, service, control.page)
        else:
            draw = partial(campaign_pages.standings, service, page=control.page or 0)
        await _show(interaction, draw, in_place=control.page is not None)

    @handles_control
    async def show_fighter(self, interaction: Interaction, control: ShowFighter) -> None:
        service = context.campaign_by_id(interaction, control.campaign)
        if control.fighter >= len(service.campaign.fighters):
            raise Refusal(_GONE)
        back = ShowPage(service.id, "roster", control.page, control.member)
        choice = advance_buttons.for_fighter(service, control.fighter)
        await _show(interaction, partial(campaign_pages.fighter_card, service, control.fighter, choice, back))

    @handles_control
    async def show_entry(self, interaction: Interaction, control: ShowEntry) -> None:
        service = context.campaign_by_id(interaction, control.campaign)
        if control.entry >= len(service.campaign.history):
            raise Refusal(_GONE)
        await _show(interaction, partial(campaign_pages.entry, service, control.entry, control.page))

    @handles_control
    async def tell_account(
        self, interaction: Interaction, control: TellAccount, typed: str = "", _upload: str = ""
    ) -> None:
        before = accounts.so_far(context.campaign_by_id(interaction, control.campaign), *control.counted)
        if control.filled:
            await self._post_account(interaction, control, before, typed)
            return
        modal = controls.Modal(
            "Your account of the game", TellAccount(control.campaign, control.counted, True)
        )
        about = "Posted here, and kept in the history. Clear it to take it out of the history"
        modal.ask("What happened?", ACCOUNT_LENGTH, "", before, about, required=False, long=True)
        if context.may_upload(interaction):
            upload: Any = discord.ui.FileUpload(custom_id="field1", required=False, min_values=0)
            about = "Posted here. Umpire keeps no copy"
            modal.add_item(discord.ui.Label(text="A photo", description=about, component=upload))
        await interaction.response.send_modal(modal)

    async def _post_account(
        self, interaction: Interaction, control: TellAccount, before: str, typed: str
    ) -> None:
        """Keep the words and post what is new. A photo that cannot be posted does not cost the words."""
        photo, fault, changed = None, "", tidy(typed) != before
        try:
            photo = await _photo(interaction)
        except Refusal as refusal:
            if not changed:
                raise
            fault = str(refusal)
        if not changed and not photo:
            raise Refusal("There is nothing new to post. Write an account, or add a photo.")
        # Loaded again, as others may have played during the download.
        service = context.campaign_by_id(interaction, control.campaign)
        words = accounts.tell(service, *control.counted, typed)
        if photo or words:
            told = words if changed else ""
            post = campaign_news.account(
                service.campaign, control.counted[0], service.caller.name, told, photo
            )
        else:
            post = Reply("Your account is out of the history. What was posted stays here.", private=True)
        await send_saved(interaction, post)
        if fault:
            await send(interaction, Reply(fault, private=True))
