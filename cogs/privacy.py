"""/privacy: what is kept about a member or a server, and erasing it."""

import asyncio
import contextlib
import logging
from collections import defaultdict

from discord import app_commands
from msgspec import Struct

from cogs.support import context, drafts
from cogs.support.base import BaseCog, Interaction, anywhere, handles_control
from cogs.support.receipts import UNDELIVERED
from cogs.ui import controls, ids, text
from cogs.ui.cards import announcing, live_card
from cogs.ui.reply import Answer, Reply, Upload, await_or_defer, mark_saved, send, update
from umpire.errors import Refusal
from umpire.referee.reminders import DAY
from umpire.services import privacy, retention
from umpire.store.database import CannotOpen
from umpire.store.personal import Holding
from umpire.text.words import count, listing

log = logging.getLogger(__name__)

_WARNING = (
    "Your characters and forces, your id, your name and your notes go for good. Battles and campaigns "
    "that you share go on without you, and keep the models that you brought and what they did."
)
_ANSWER_SECONDS = 600
_OUT_OF_DATE = "That button was out of date, so it erased nothing.\n"
_TOO_BIG = "That is more than Discord lets Umpire send. Ask on each server, or ask the host."
_NO_BACKUP = "Nothing was erased, as the backup that comes first failed. Tell the host."
_SERVER_ERASURES_A_DAY = 3
"""Each one costs the host a copy of the whole database."""


class Erasure(Struct, forbid_unknown_fields=True):
    """What an Erase button was offered for. It erases only while all of this is still so."""

    user: int | None
    """None for a whole server."""
    guild: int | None
    holdings: dict[str, Holding]
    asked_at: int


def _guild(interaction: Interaction) -> int | None:
    """Return the server, or None for everywhere: in a direct message, or under a user install."""
    return context.owner(interaction).guild or None


def _scope(interaction: Interaction) -> tuple[str, str]:
    """Return the words for where a command applies, and a footnote."""
    if _guild(interaction):
        return "on this server", "\n-# For every server, and your reminder settings, ask in a direct message."
    return "everywhere", ""


def _managed_server(interaction: Interaction) -> int:
    """Return this server, if the member manages it."""
    if not (guild := _guild(interaction)):
        raise Refusal("Use this on a server that has Umpire. For your own data, use /privacy erase.")
    if not context.member(interaction).manages:
        raise Refusal("Erasing a server’s data needs Manage Server. For your own data, use /privacy erase.")
    return guild


def _erasure(interaction: Interaction, user: int | None) -> Erasure:
    bot, guild = interaction.client, _guild(interaction)
    return Erasure(user, guild, bot.store.personal.holdings(user, guild), bot.now())


def _take_consent(interaction: Interaction, draft: int, user: int | None) -> bool:
    """Use up an Erase button, and return whether it was offered just now, for the data as it stands."""
    try:
        asked, present = drafts.load(interaction, draft, Erasure), _erasure(interaction, user)
    except Refusal:
        return False
    drafts.drop(interaction, draft)
    same = (asked.user, asked.guild, asked.holdings) == (present.user, present.guild, present.holdings)
    return same and present.asked_at - asked.asked_at <= _ANSWER_SECONDS


def _counted(erasure: Erasure) -> str:
    return listing(count(it.number, what) for what, it in erasure.holdings.items() if it.number) or "nothing"


async def _report_partial_erasure(interaction: Interaction, what: str, command: str) -> None:
    log.exception("An erasure stopped part of the way")
    words = f"**Not all of {what} is erased yet**\nUse {command} again, and tell the host if it goes on."
    await send(interaction, Reply(words, private=True))


class Privacy(BaseCog):
    """Your data"""

    group = anywhere(app_commands.Group(name="privacy", description="What Umpire keeps about you"))

    async def cog_load(self) -> None:
        self._server_erasures: defaultdict[int, list[int]] = defaultdict(list)

    @property
    def _backups_line(self) -> str:
        return f"The host’s daily backups keep erased data for {count(self.bot.backups.days, 'more day')}."

    @group.command()
    async def show(self, interaction: Interaction) -> None:
        """See what is kept about you"""
        where, foot = _scope(interaction)
        held = privacy.summary(self.store, interaction.user.id, _guild(interaction))
        lines = [
            f"**What Umpire keeps about you {where}**",
            *(f"• {count(number, what)}" for what, number in held.items()),
            "They are kept with your Discord id and display name. Umpire reads no messages. "
            "/privacy export gives you a copy, and /privacy erase erases them.",
            "A server’s data goes when a manager uses /privacy erase-server, or "
            f"{privacy.DAYS_AFTER_REMOVAL} days after Umpire is removed, but never for lack of play.",
            self._backups_line,
        ]
        await send(interaction, Reply("\n".join(lines) + foot, private=True))

    @group.command()
    async def export(self, interaction: Interaction) -> None:
        """Download what is kept about you"""
        where, foot = _scope(interaction)
        content = await await_or_defer(interaction, self._gather(interaction), Answer.PRIVATE)
        uploads = [Upload("my-data.json", content)]
        await send(interaction, Reply(f"**Your data {where}**{foot}", uploads=uploads, private=True))

    async def _gather(self, interaction: Interaction) -> bytes:
        content = bytearray()
        for piece in privacy.export(self.store, interaction.user.id, _guild(interaction)):
            content += piece
            if len(content) > interaction.filesize_limit:
                raise Refusal(_TOO_BIG)
            await asyncio.sleep(0)
        return bytes(content)

    @group.command()
    async def erase(self, interaction: Interaction) -> None:
        """Erase what is kept about you. It asks first"""
        await self._ask_member(interaction)

    async def _ask_member(self, interaction: Interaction, preface: str = "") -> None:
        where, foot = _scope(interaction)
        erasure = _erasure(interaction, interaction.user.id)
        yes = ids.EraseMember(drafts.save(interaction, erasure))
        words = (
            f"{preface}**Erase your data {where}?**\nYou have {_counted(erasure)}.\n"
            f"{_WARNING} {self._backups_line}{foot}"
        )
        button = controls.button("Erase my data", yes, controls.DANGER)
        await send(interaction, Reply(words, [[button]], private=True))

    @handles_control
    async def erase_now(self, interaction: Interaction, control: ids.EraseMember) -> None:
        """Erase the member's data. Once begun it runs to its end, whatever becomes of the reply."""
        user = interaction.user.id
        if not _take_consent(interaction, control.draft, user):
            await self._ask_member(interaction, _OUT_OF_DATE)
            return
        mark_saved(interaction)
        with contextlib.suppress(*UNDELIVERED):
            await interaction.response.defer()
        going_on, damaged = [], []
        try:
            for left in privacy.erase(self.store, user, _guild(interaction), self.bot.face, self.bot.now()):
                if isinstance(left, int):
                    going_on.append(left)
                elif left:
                    damaged.append(left)
                await asyncio.sleep(0)
        except Exception:
            await _report_partial_erasure(interaction, "your data", "/privacy erase")
        else:
            await update(interaction, Reply(self._erased(_scope(interaction)[0], damaged)))
        finally:
            for battle in going_on:
                try:
                    await self._resume(battle)
                except Exception:
                    log.exception("Battle %s could not be shown after an erasure", battle)

    async def _resume(self, battle: int) -> None:
        if stored := self.store.battles.by_id(battle):
            with contextlib.suppress(*UNDELIVERED):
                await live_card.post(self.bot, stored, "**A player has left this battle**")
            await announcing.bots_turn(self.bot, battle)

    def _erased(self, where: str, damaged: list[str]) -> str:
        if not damaged:
            return f"{text.bold(f'Your data {where} is erased')}\n{self._backups_line}"
        return (
            f"**Your data {where} is erased, except perhaps in {count(len(damaged), 'damaged record')}**\n"
            f"Umpire removed what it could find of you in {listing(damaged, most=20)}, but cannot read "
            "all that is there. Your name, id or notes may remain: ask the host to delete them.\n"
            f"{self._backups_line}"
        )

    @group.command(name="erase-server")
    async def erase_server(self, interaction: Interaction) -> None:
        """For a server manager: erase everyone's data on this server. It asks first"""
        await self._ask_manager(interaction)

    async def _ask_manager(self, interaction: Interaction, preface: str = "") -> None:
        _managed_server(interaction)
        erasure = _erasure(interaction, None)
        if not any(holding.number for holding in erasure.holdings.values()):
            raise Refusal("This server has no characters, battles, campaigns or house rules to erase.")
        yes = ids.EraseServer(drafts.save(interaction, erasure))
        words = (
            f"{preface}**Erase everyone’s data on this server?**\nThat is {_counted(erasure)}, running games "
            "included. You cannot undo it, and this channel is told that you did it. "
            f"To keep a campaign, use /campaign export first. {self._backups_line}"
        )
        button = controls.button("Erase this server’s data", yes, controls.DANGER)
        await send(interaction, Reply(words, [[button]], private=True))

    @handles_control
    async def erase_server_now(self, interaction: Interaction, control: ids.EraseServer) -> None:
        guild, now = _managed_server(interaction), self.bot.now()
        if sum(now - at < DAY for at in self._server_erasures[guild]) >= _SERVER_ERASURES_A_DAY:
            raise Refusal(f"A server can be erased {_SERVER_ERASURES_A_DAY} times a day. Try again tomorrow.")
        if not _take_consent(interaction, control.draft, None):
            await self._ask_manager(interaction, _OUT_OF_DATE)
            return
        await interaction.response.defer()
        try:
            backup = await self.bot.back_up("before-erasure")
        except CannotOpen:
            log.exception("Server %s was not erased, as the backup failed", guild)
            raise Refusal(_NO_BACKUP) from None
        self._server_erasures[guild].append(now)
        mark_saved(interaction)
        log.warning("Erasing server %s for manager %s. Its data is in %s", guild, interaction.user.id, backup)
        try:
            for _ in retention.purge_server(self.store, guild):
                await asyncio.sleep(0)
        except Exception:
            await _report_partial_erasure(interaction, "this server’s data", "/privacy erase-server")
        else:
            await update(interaction, Reply(f"**This server’s data is erased**\n{self._backups_line}"))
            words = f"<@{interaction.user.id}> has erased this server’s characters, games and house rules."
            await send(interaction, Reply(words))
