"""Doing what a campaign has fallen due to do, and sending its posts: in order, and each exactly once.

A post is queued in the same save as the change that it tells of, and leaves the queue once it has arrived.
Each try is noted first. Discord drops a repeat of its nonce for only a few minutes, so a post that has been
tried is looked for in the channel before it is sent again.
"""

import asyncio
import logging
import secrets
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime

import discord

from cogs.support.client import Umpire
from cogs.support.receipts import UNDELIVERED
from cogs.ui import text
from cogs.ui.campaigns import campaign_news, season_cards
from cogs.ui.cards.live_card import in_order
from cogs.ui.reply import Reply
from umpire.campaign import matchmaking, pairings, schedule
from umpire.campaign.matchmaking import Draw
from umpire.campaign.state import Post
from umpire.errors import Refusal
from umpire.services.campaigns import posting, rounds
from umpire.services.campaigns.service import CampaignService
from umpire.store.campaigns import UnreadableCampaign

log = logging.getLogger(__name__)


_CALLS = {
    "pairing": "this is your game",
    "new pairing": "this is your game now, in place of any earlier card",
    "nudge": "this game is still open",
}
_CLOCK_SLACK = 60
_SEARCHED = 200
_BAD_REQUEST, _TOO_LARGE = 400, 413
_CLOSED_THREAD = (50083, 160005)
"""Discord's codes for a thread that is archived, and one that is locked."""


async def draw(bot: Umpire, service: CampaignService) -> Draw:
    return await bot.on_worker(lambda: matchmaking.draw(service.ledger, secrets.randbits(32)))


async def catch_up(bot: Umpire, guild: int, id: int) -> None:
    """Do and post whatever is due in a campaign. What fails is tried again at the next call."""
    # No channel's id is negative, so this waits for nothing but the same campaign.
    async with in_order(bot, -id):
        try:
            sender = _PostSender(bot, id, posting.Sending(bot.store, guild, id, bot.now))
            while bot.store.campaigns.is_due(id, bot.now()):
                if not await sender.step():
                    break
                await asyncio.sleep(0)
        except UNDELIVERED as error:
            log.info("A post of campaign %s failed, and will be tried again: %s", id, error)
        except UnreadableCampaign:
            posting.silence(bot.store, id)
        except Refusal as refusal:
            log.info("Campaign %s could not go on: %s", id, refusal)
        except Exception:
            log.exception("Campaign %s could not go on, and will be tried again", id)


def _checksum(words: str) -> int:
    return zlib.crc32("".join(words.split()).encode())


@dataclass
class _PostSender:
    bot: Umpire
    id: int
    sending: posting.Sending

    async def step(self) -> bool:
        """Send one post or pair one round, and return whether there was either to do."""
        service = self.sending.load()
        rounds.advance(service, self.bot.face)
        if post := posting.next_post(service):
            await self._deliver(service, post)
            return True
        self.sending.finish()
        if (time := schedule.pairs_at(service.campaign)) is None or service.now < time:
            return False
        drawn, latest = await draw(self.bot, service), self.sending.load()
        if schedule.pairs_at(latest.campaign) == time and latest.campaign.rounds == service.campaign.rounds:
            rounds.pair(latest, drawn)
        return True

    async def _deliver(self, service: CampaignService, post: Post) -> None:
        if post.kind == "lost" or not (home := service.campaign.home):
            await self._tell_organiser(service, post)
        else:
            try:
                await self._post(self.bot.get_partial_messageable(home), service, post)
            except discord.HTTPException as error:
                if isinstance(error, discord.Forbidden | discord.NotFound) or error.code in _CLOSED_THREAD:
                    posting.note_home_lost(self.sending.load(), home)
                    return
                raise
        self.sending.note_sent(post.id)

    async def _tell_organiser(self, service: CampaignService, post: Post) -> None:
        """Send a post as a direct message or, if those are closed, in the server's system channel."""
        with suppress(discord.Forbidden, discord.NotFound):
            await self._post(await self.bot.create_dm(discord.Object(service.caller.id)), service, post)
            return
        with suppress(discord.Forbidden, discord.NotFound):
            if (guild := self.bot.get_guild(service.guild)) and guild.system_channel:
                await self._post(guild.system_channel, service, post)

    async def _post(self, channel: discord.abc.Messageable, service: CampaignService, post: Post) -> None:
        """Send a post unless it is there already. If Discord refuses it, send it with less."""
        if await self._has_arrived(channel, post):
            return
        bare = Reply(f"{text.bold(service.campaign.name)}\nThere is news: see /campaign round and history.")
        try:
            reply = await self._worded(service, post)
        except Exception:
            log.exception("A post of campaign %s could not be worded", self.id)
            reply = bare
        if not reply:
            return
        plain = [replace(reply, uploads=[], embed=None)] if reply.uploads or reply.embed else []
        for version in (reply, *plain, bare):
            parts = version.parts(self.bot)
            self.sending.note_try(post.id, _checksum(parts["content"]))
            try:
                await channel.send(**parts, nonce=str(post.id))
                return
            except discord.HTTPException as error:
                may_not_attach = isinstance(error, discord.Forbidden) and plain and version is reply
                unfit = error.status in (_BAD_REQUEST, _TOO_LARGE) and error.code not in _CLOSED_THREAD
                if not may_not_attach and not unfit:
                    raise
                log.info("Discord refused a post of campaign %s: %s", self.id, error)

    async def _has_arrived(self, channel: discord.abc.Messageable, post: Post) -> bool:
        if post.tried:
            time, checksum = post.tried
            since = datetime.fromtimestamp(time - _CLOCK_SLACK, UTC)
            with suppress(discord.Forbidden):
                async for message in channel.history(limit=_SEARCHED, after=since):
                    if message.author == self.bot.user and _checksum(message.content) == checksum:
                        return True
        return False

    async def _worded(self, service: CampaignService, post: Post) -> Reply | None:
        """Return a post's message, or None if events have overtaken it."""
        campaign, on_worker = service.campaign, self.bot.on_worker
        match post.kind:
            case "result":
                return await on_worker(lambda: campaign_news.result(self.id, service.ledger, post.about))
            case "digest":
                reply = await on_worker(lambda: campaign_news.digest(self.id, service.ledger, post.about))
                if schedule.pairs_at(campaign) is None:
                    reply.rows.append(season_cards.pair_button(self.id, campaign))
                return reply
            case "finale":
                return await on_worker(lambda: campaign_news.finale(self.id, service.ledger))
            case "organiser":
                return campaign_news.new_organiser(campaign)
            case "lost":
                return Reply(
                    f"<@{service.caller.id}> {season_cards.home_lost(campaign)}", pings=[service.caller.id]
                )
        if campaign.ended:
            return None
        if post.kind == "round":
            return season_cards.opening(campaign, post.about)
        if post.kind == "deadline":
            asking = (
                campaign.rounds[post.about] is campaign.open_round and campaign.rounds[post.about].overdue
            )
            return season_cards.settling(service, post.about + 1) if asking else None
        if not (pairing := pairings.by_id(campaign, post.about)):
            return None
        nudged = [member for member in post.members if rounds.may_nudge(service, member)]
        whom = nudged if post.kind == "nudge" else pairing.members
        # The ledger is slow to work out the first time, and is then cached for the card.
        await on_worker(lambda: service.ledger)
        return season_cards.pairing_card(service, pairing, _CALLS[post.kind], whom) if whom else None
