"""A reply, and how to send it whatever state the interaction is in."""

import asyncio
import contextlib
import io
import re
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

import aiohttp
import discord

from cogs.support import context, receipts
from cogs.support.base import Interaction
from cogs.support.client import Umpire
from cogs.ui import command_links
from cogs.ui.controls import Row, Rows
from umpire.errors import Refusal
from umpire.roster import files

T = TypeVar("T")

MOST_PINGS = 20
ALREADY_ANSWERED, TOO_LATE = 40060, 10062
_DEFER_SECONDS = 0.7
_QUICK_UPLOAD = 1_000_000
_UPLOADED = re.compile(r"/(?:ephemeral-)?attachments/\d+/(\d+)/([^?]+)")


class Answer(Enum):
    """How an interaction will be answered. Discord must be told this when it is deferred."""

    PUBLIC = auto()
    PRIVATE = auto()
    UPDATE = auto()
    """A redrawing of the message that was pressed."""

    @classmethod
    def of(cls, private: bool) -> "Answer":
        return cls.PRIVATE if private else cls.PUBLIC


class Upload(NamedTuple):
    name: str
    content: bytes
    alt: str | None = None


class _KeptFile(NamedTuple):
    """A file that an edit is to leave on its message."""

    id: int
    filename: str

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


@dataclass
class Reply:
    text: str
    """Already escaped."""
    rows: list[Row] = field(default_factory=list)
    embed: discord.Embed | None = None
    uploads: list[Upload] = field(default_factory=list)
    private: bool = False
    pings: Collection[int] = ()

    def parts(self, bot: Umpire, editing: bool = False) -> dict[str, Any]:
        """Return the arguments that send it, with the commands that it names made tappable."""
        parts: dict[str, Any] = {"content": command_links.linked(self.text, bot.command_ids)}
        if self.rows or editing:
            parts["view"] = Rows(self.rows)
        if self.embed or editing:
            parts["embed"] = self.embed
        if self.uploads or editing:
            attached = [discord.File(io.BytesIO(u.content), u.name, description=u.alt) for u in self.uploads]
            parts["attachments" if editing else "files"] = attached
        if self.pings:
            users = [discord.Object(user) for user in self.pings]
            parts["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
        return parts


def mark_saved(interaction: Interaction, in_public: bool = False) -> None:
    """Note that the action has counted, so that a later failure does not say otherwise."""
    interaction.extras["saved"] = True
    interaction.extras["in public"] = in_public


async def defer(interaction: Interaction, answer: Answer) -> None:
    if not interaction.response.is_done():
        private, new_message = answer is Answer.PRIVATE, answer is not Answer.UPDATE
        await _respond(
            interaction, lambda: interaction.response.defer(ephemeral=private, thinking=new_message)
        )
        interaction.extras["deferred for"] = answer


def is_late(interaction: Interaction) -> bool:
    """Tell whether the member may have seen this fail already, as after a gap in the connection."""
    return interaction.client.timing.age(interaction.id) > 2 * _DEFER_SECONDS


def _upload_must_wait(interaction: Interaction, reply: Reply) -> bool:
    """Tell whether to defer before sending a reply's files, as they may miss Discord's three seconds.

    That costs a request, so it is left out while uploads are quick and the channel could take a late one.
    """
    if not reply.uploads:
        return False
    large = sum(len(upload.content) for upload in reply.uploads) > _QUICK_UPLOAD
    only_chance = not reply.private and not context.may_post(interaction)
    return large or only_chance or interaction.client.timing.uploads_are_slow


async def send(interaction: Interaction, reply: Reply) -> int | None:
    """Send a reply, and return its message's id if that is known."""
    size = sum(len(upload.content) for upload in reply.uploads)
    if size > interaction.filesize_limit:
        raise Refusal("That file is more than Discord lets Umpire send here. Ask the host for it.")
    if _upload_must_wait(interaction, reply):
        await defer(interaction, Answer.of(reply.private))
    bot, respond = interaction.client, interaction.response.send_message
    if not interaction.response.is_done():
        sent = await _respond(
            interaction, lambda: respond(**reply.parts(bot), ephemeral=reply.private), bool(reply.uploads)
        )
        if sent:
            return sent.message_id
    extras = interaction.extras
    promised = extras.pop("deferred for", None)
    if extras.get("in doubt"):
        # Whatever is sent next takes the place of a "thinking", and is public if that was. So look first.
        interaction._original_response = None
        original = await interaction.original_response()
        promised = Answer.of(original.flags.ephemeral) if original.flags.loading else None
        if original.flags.ephemeral == reply.private and _shows(bot, original, reply):
            return original.id
    fills_in = promised is Answer.of(reply.private) and not reply.pings
    # An edit pings nobody and cannot change who sees it, so the "thinking" is ended and a new message sent.
    if thinking := promised in (Answer.PUBLIC, Answer.PRIVATE):
        extras["in doubt"] = True
        parts = reply.parts(bot, editing=True) if fills_in else {"content": "…"}
        original = await interaction.edit_original_response(**parts)
    extras["in doubt"] = False
    if fills_in:
        return original.id
    try:
        return await _follow_up(interaction, reply)
    finally:
        if thinking:
            with contextlib.suppress(discord.HTTPException, aiohttp.ClientError, OSError):
                await interaction.delete_original_response()


def _shows(bot: Umpire, message: discord.Message, reply: Reply) -> bool:
    words = command_links.linked(reply.text, bot.command_ids).strip()
    return message.content == words and not message.flags.loading


async def find_reply(interaction: Interaction, reply: Reply) -> int | None:
    """Return the id of a public reply that is in the channel, though its sending seemed to fail."""
    bot = interaction.client
    if reply.private or not context.may_see(interaction):
        return None
    return await receipts.find_sent(
        bot, interaction.channel_id or 0, lambda it: it.id > interaction.id and _shows(bot, it, reply)
    )


async def _follow_up(interaction: Interaction, reply: Reply) -> int:
    """Send a follow-up. It has no key against repeats, so after a server error it is looked for first."""

    async def request() -> int:
        parts = reply.parts(interaction.client)
        return int((await interaction.followup.send(**parts, ephemeral=reply.private, wait=True)).id)

    try:
        with receipts.no_repeats():
            return await request()
    except receipts.ServerError:
        return await find_reply(interaction, reply) or await request()


async def _respond(
    interaction: Interaction, request: Callable[[], Awaitable[T]], uploading: bool = False
) -> T | None:
    """Respond, and retry after a server error or a dropped connection, as Discord takes one answer only.

    Return None if Discord has an answer of ours already, from a try that seemed to fail.
    """
    # A battle's step is saved once, so its interaction cannot be a replay that was answered before.
    ours = interaction.extras.get("in public") or interaction.extras.get("tried")
    try:
        try:
            with receipts.no_repeats():
                return await request()
        except aiohttp.ClientConnectionError:
            ours = interaction.extras["tried"] = True
            return await request()
    except discord.HTTPException as error:
        if error.code == TOO_LATE and uploading:
            interaction.client.timing.note_slow_upload()
        if error.code != ALREADY_ANSWERED or not ours:
            raise
    # discord.py has no public way to learn of an answer whose receipt it never saw.
    interaction.response._response_type = discord.InteractionResponseType.channel_message
    interaction.extras["in doubt"] = True
    return None


async def send_saved(interaction: Interaction, reply: Reply) -> None:
    """Send a reply that tells of a change, which stands whether or not the reply arrives."""
    mark_saved(interaction)
    if not reply.private:
        interaction.extras["unsent"] = reply
    await send(interaction, reply)
    interaction.extras.pop("unsent", None)


async def update(interaction: Interaction, reply: Reply, keep_text: bool = False) -> None:
    """Redraw the message that the control is on."""

    def parts() -> dict[str, Any]:
        made = reply.parts(interaction.client, editing=True)
        if keep_text:
            del made["content"]
        return made

    if _upload_must_wait(interaction, reply):
        await defer(interaction, Answer.UPDATE)
    await _edit(interaction, parts, bool(reply.uploads))


async def update_controls(interaction: Interaction, rows: list[Row] | None = None, words: str = "") -> None:
    """Replace the controls of the message that was pressed, and its text if there are `words`.

    With no `rows` it gets the same again, as a client will not send a refused menu entry twice until then.
    """
    assert interaction.message
    if rows is None:
        present: list[Any] = [row.to_dict() for row in interaction.message.components]
        rows = [row["components"] for row in present]
    kept: dict[str, Any] = {"attachments": _files_on(interaction.message)}
    if words:
        kept["content"] = command_links.linked(words, interaction.client.command_ids)
    await _edit(interaction, lambda: {"view": Rows(rows)} | kept)


def _files_on(message: discord.Message) -> list[_KeptFile]:
    """List a message's files, which an update must name to keep. Discord may not list an embed's picture."""
    pictures = [_UPLOADED.search(embed.image.url or "") for embed in message.embeds]
    names = {int(found[1]): found[2] for found in pictures if found}
    names |= {file.id: file.filename for file in message.attachments}
    return [_KeptFile(*file) for file in names.items()]


async def _edit(
    interaction: Interaction, parts: Callable[[], dict[str, Any]], uploading: bool = False
) -> None:
    """Edit the message that was pressed. The parts are made for each try, as sending uses up their files."""
    response = interaction.response
    if response.is_done() or not await _respond(
        interaction, lambda: response.edit_message(**parts()), uploading
    ):
        await interaction.edit_original_response(**parts())
        interaction.extras["in doubt"] = False


async def await_or_defer(interaction: Interaction, work: Awaitable[T], answer: Answer) -> T:
    """Await the work, and defer the interaction if it is slow."""
    running = asyncio.ensure_future(work)
    done, _ = await asyncio.wait([running], timeout=0 if is_late(interaction) else _DEFER_SECONDS)
    if not done:
        try:
            await defer(interaction, answer)
        except Exception:
            running.cancel()
            raise
    return await running


async def run_in_worker(interaction: Interaction, work: Callable[[], T], answer: Answer) -> T:
    """Run pure work on a worker thread, so that other channels play on."""
    return await await_or_defer(interaction, interaction.client.on_worker(work), answer)


async def send_from_worker(interaction: Interaction, draw: Callable[[], Reply], answer: Answer) -> None:
    await send(interaction, await run_in_worker(interaction, draw, answer))


async def uploaded_text(
    interaction: Interaction, file: discord.Attachment, most_bytes: int, answer: Answer = Answer.PRIVATE
) -> str:
    """Download and decode a member's file, and defer the interaction if that is slow."""
    if file.size > most_bytes:
        size, limit = file.size // 1024 + 1, most_bytes // 1024
        raise Refusal(f"That file is {size:,} KB, and the limit is {limit:,} KB.")
    content = await await_or_defer(interaction, file.read(), answer)
    return await run_in_worker(interaction, lambda: files.decode(content), answer)
