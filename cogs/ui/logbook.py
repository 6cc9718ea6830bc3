"""A battle's log: its latest verdicts in the message, and all of it as a file."""

from functools import partial

from cogs.family import Interaction
from cogs.ui import text
from cogs.ui.reply import Answer, Reply, Upload, heavy, may_upload, send
from umpire.battle import log
from umpire.errors import Refusal
from umpire.store.battles import Sitting
from umpire.words import clip, count

_SHOWN = 12
_SHORT = 500


def _readable(interaction: Interaction, number: int | None) -> Sitting:
    """One played in this channel, or one on this server that the reader had a part in."""
    battles = interaction.client.store.battles
    if number is None:
        return interaction.client.desk.sitting(interaction.channel_id or 0)
    if sitting := battles.by_id(number):
        took_part = sitting.guild == interaction.guild_id and battles.has_seat(number, interaction.user.id)
        if took_part or sitting.channel == interaction.channel_id:
            return sitting
    raise Refusal(
        f"There is no battle {number} that you can read here. Ask in the channel where it was played."
    )


async def send_log(interaction: Interaction, number: int | None) -> None:
    sitting = _readable(interaction, number)
    events = interaction.client.store.battles.events(sitting.id)
    lines = [f"#{event.step} {clip(event.report.passages[0].alone, 120)}" for event in events[-_SHOWN:]]
    heading = f"Battle {sitting.id} has {count(len(events), 'step')}. " + (
        "The file has every die."
        if may_upload(interaction)
        else "For all of it, give Umpire the Attach Files permission."
    )
    reply = Reply(text.fit([text.bold(heading), *map(text.escape, lines)], text.MESSAGE), private=True)
    if may_upload(interaction):
        write = partial(log.as_text, events, sitting.battle.names)
        whole = await heavy(interaction, write, Answer.PRIVATE) if len(events) > _SHORT else write()
        reply.uploads.append(Upload(f"battle-{sitting.id}.txt", whole.encode()))
    await send(interaction, reply)
