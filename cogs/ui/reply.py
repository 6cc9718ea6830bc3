"""A reply, and how to send it whatever state the interaction is in."""

import asyncio
import contextlib
import io
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

import aiohttp
import discord

from cogs.support.base import Interaction
from cogs.ui.controls import Row, Rows
from umpire.errors import Refusal
from umpire.roster import files

T = TypeVar("T")

MOST_PINGS = 20
_DEFER_SECONDS = 0.7
_QUICK_UPLOAD = 1_000_000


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


@dataclass
class Reply:
    text: str
    """Already escaped."""
    rows: list[Row] = field(default_factory=list)
    embed: discord.Embed | None = None
    uploads: list[Upload] = field(default_factory=list)
    private: bool = False
    pings: Collection[int] = ()

    def parts(self, editing: bool = False) -> dict[str, Any]:
        parts: dict[str, Any] = {"content": self.text}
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
        await interaction.response.defer(ephemeral=private, thinking=new_message)
        interaction.extras["deferred for"] = answer


def is_late(interaction: Interaction) -> bool:
    """Tell whether the member may have seen this fail already, as after a gap in the connection."""
    return (discord.utils.utcnow() - interaction.created_at).total_seconds() > 2 * _DEFER_SECONDS


async def send(interaction: Interaction, reply: Reply) -> int | None:
    """Send a reply, and return its message's id if that is known."""
    size = sum(len(upload.content) for upload in reply.uploads)
    if size > interaction.filesize_limit:
        raise Refusal("That file is more than Discord lets Umpire send here. Ask the host for it.")
    if size > _QUICK_UPLOAD:
        await defer(interaction, Answer.of(reply.private))
    if not interaction.response.is_done():
        return await _first_answer(interaction, reply)
    promised = interaction.extras.pop("deferred for", None)
    if promised is Answer.of(reply.private) and not reply.pings:
        return (await interaction.edit_original_response(**reply.parts(editing=True))).id
    # An edit pings nobody and cannot change who sees it, so the "thinking" is ended and a new message sent.
    thinking = promised in (Answer.PUBLIC, Answer.PRIVATE)
    if thinking:
        await interaction.edit_original_response(content="…")
    message = await interaction.followup.send(**reply.parts(), ephemeral=reply.private, wait=True)
    if thinking:
        with contextlib.suppress(discord.HTTPException):
            await interaction.delete_original_response()
    return int(message.id)


async def _first_answer(interaction: Interaction, reply: Reply) -> int | None:
    respond = interaction.response.send_message
    return (await _respond(lambda: respond(**reply.parts(), ephemeral=reply.private))).message_id


async def _respond(request: Callable[[], Awaitable[T]]) -> T:
    """Respond, and retry a dropped connection once. That is safe, as Discord takes one answer only."""
    try:
        return await request()
    except aiohttp.ClientConnectionError:
        return await request()


async def send_saved(interaction: Interaction, reply: Reply) -> None:
    """Send a reply that tells of a change, which stands whether or not the reply arrives."""
    mark_saved(interaction)
    await send(interaction, reply)


async def update(interaction: Interaction, reply: Reply, keep_text: bool = False) -> None:
    """Redraw the message that the control is on."""

    def parts() -> dict[str, Any]:
        made = reply.parts(editing=True)
        if keep_text:
            del made["content"]
        return made

    await _edit(interaction, parts)


async def update_controls(interaction: Interaction, rows: list[Row] | None = None, words: str = "") -> None:
    """Replace the controls of the message that was pressed, and its text if there are `words`.

    With no `rows` it gets the same again, as a client will not send a refused menu entry twice until then.
    """
    assert interaction.message
    if rows is None:
        present: list[Any] = [row.to_dict() for row in interaction.message.components]
        rows = [row["components"] for row in present]
    await _edit(interaction, lambda: {"view": Rows(rows)} | ({"content": words} if words else {}))


async def _edit(interaction: Interaction, parts: Callable[[], dict[str, Any]]) -> None:
    """Edit the message that was pressed. The parts are made for each try, as sending uses up their files."""
    if interaction.response.is_done():
        await interaction.edit_original_response(**parts())
    else:
        await _respond(lambda: interaction.response.edit_message(**parts()))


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
    running = asyncio.get_running_loop().run_in_executor(interaction.client.worker, work)
    return await await_or_defer(interaction, running, answer)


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
