"""A battle's log: its kills and its latest steps in the message, and all of it as a file."""

from cogs.support import context
from cogs.support.base import Interaction
from cogs.ui import text
from cogs.ui.cards import step_messages
from cogs.ui.reply import Answer, Reply, Upload, run_in_worker, send
from umpire.engine import log, turn_story
from umpire.engine.report import Event
from umpire.errors import Refusal
from umpire.referee import secret_steps
from umpire.store.battles import StoredBattle
from umpire.text.words import count

_SHOWN = 12
_MOST_LINES = 20
_SHORT = 500
"""The most steps that are written out without a worker thread."""


def readable(interaction: Interaction, number: int | None) -> StoredBattle:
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


def _preview(stored: StoredBattle, events: list[Event], room: int) -> str:
    """Write every kill of the battle, and the story of its latest steps."""
    game, battle, steps = stored.game, stored.battle, turn_story.standing(events)
    # An undo of an earlier step must take none of these with it, so they are told without the undos.
    played = [event for event in steps if not turn_story.is_undo(event) or event is steps[-1]]
    earlier = turn_story.headlines(game, battle, played[:-_SHOWN])
    lines = [line for line in earlier if line.rank >= turn_story.Rank.KILL]
    lines += turn_story.headlines(game, battle, played[-_SHOWN:])
    return step_messages.draw_headlines(battle, lines, _MOST_LINES, room, "")


def _write(stored: StoredBattle, events: list[Event], full: bool) -> Reply:
    heading = f"Battle {stored.id} has {count(len(events), 'step')}. The file has every die."
    title = text.bold(heading)
    reply = Reply(f"{title}\n{_preview(stored, events, text.MESSAGE - text.size(title) - 1)}", private=True)
    whole = log.as_text(secret_steps.full_log(stored.battle, events) if full else events, stored.battle.names)
    reply.uploads.append(Upload(f"battle-{stored.id}.txt", whole.encode()))
    return reply


async def send_log(interaction: Interaction, number: int | None) -> None:
    stored = readable(interaction, number)
    events = interaction.client.store.battles.fetch_events(stored.id)
    full = secret_steps.are_open_to(stored.battle, interaction.user.id)

    def write() -> Reply:
        return _write(stored, list(events), full)

    reply = await run_in_worker(interaction, write, Answer.PRIVATE) if stored.step > _SHORT else write()
    await send(interaction, reply)
