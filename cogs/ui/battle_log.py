"""A battle's log: its latest verdicts in the message, and all of it as a file."""

from functools import partial

from cogs.support import context
from cogs.support.base import Interaction
from cogs.ui import text
from cogs.ui.reply import Answer, Reply, Upload, run_in_worker, send
from umpire.engine import log
from umpire.errors import Refusal
from umpire.store.battles import StoredBattle
from umpire.text.words import clip, count

_SHOWN = 12
_SHORT = 500
"""The most steps that are written out without a worker thread."""


def _readable(interaction: Interaction, number: int | None) -> StoredBattle:
    """Return a battle of this channel, or one on this server that the reader had a part in."""
    battles = interaction.client.store.battles
    if number is None:
        return context.latest_battle(interaction)
    if stored := battles.by_id(number):
        took_part = stored.guild == interaction.guild_id and battles.has_seat(number, interaction.user.id)
        if took_part or stored.channel == interaction.channel_id:
            return stored
    raise Refusal(
        f"There is no battle {number} that you can read here. Ask in the channel where it was played."
    )


async def send_log(interaction: Interaction, number: int | None) -> None:
    stored = _readable(interaction, number)
    events = interaction.client.store.battles.events(stored.id)
    lines = [f"#{event.step} {clip(event.report.entries[0].alone, 120)}" for event in events[-_SHOWN:]]
    heading = f"Battle {stored.id} has {count(len(events), 'step')}. " + (
        "The file has every die."
        if context.may_upload(interaction)
        else "For all of it, give Umpire the Attach Files permission."
    )
    reply = Reply(text.fit([text.bold(heading), *map(text.escape, lines)], text.MESSAGE), private=True)
    if context.may_upload(interaction):
        write = partial(log.as_text, events, stored.battle.names)
        whole = await run_in_worker(interaction, write, Answer.PRIVATE) if len(events) > _SHORT else write()
        reply.uploads.append(Upload(f"battle-{stored.id}.txt", whole.encode()))
    await send(interaction, reply)
