"""A battle's log: its latest verdicts in the message, and all of it as a file."""

from cogs.family import Interaction
from cogs.ui import text
from cogs.ui.reply import Reply, Upload, heavy, may_upload, send
from umpire.battle import log
from umpire.store.battles import Sitting
from umpire.words import clip, count

_SHOWN = 12


async def send_log(interaction: Interaction, sitting: Sitting) -> None:
    events = interaction.client.store.battles.events(sitting.id)
    lines = [f"#{event.step} {clip(event.report.passages[0].verdict, 120)}" for event in events[-_SHOWN:]]
    heading = f"The log has {count(len(events), 'step')}. " + (
        "The file has every die."
        if may_upload(interaction)
        else "For all of it, give Umpire the Attach Files permission."
    )
    reply = Reply(text.fit([text.bold(heading), *map(text.escape, lines)], text.MESSAGE), private=True)
    if may_upload(interaction):
        whole = await heavy(interaction, lambda: log.as_text(events, sitting.battle.names), private=True)
        reply.uploads.append(Upload(f"battle-{sitting.id}.txt", whole.encode()))
    await send(interaction, reply)
