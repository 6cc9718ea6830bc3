"""A battle's scenario, as a file to edit and play again."""

from cogs.support.base import Interaction
from cogs.ui import text
from cogs.ui.records import battle_log
from cogs.ui.reply import Reply, Upload, send
from umpire.errors import Refusal
from umpire.referee import secret_steps
from umpire.referee.battlefields.generating import without_heading


async def send_scenario(interaction: Interaction, number: int | None) -> None:
    stored = battle_log.readable(interaction, number)
    battle = stored.battle
    if not battle.field:
        raise Refusal("That battle has no map, so it has no scenario to download.")
    scenario = battle.field.scenario
    if (scenario.placed or scenario.events) and not secret_steps.are_open_to(battle, interaction.user.id):
        ask = "Ask the game master." if battle.result else "Ask again when the battle is over."
        raise Refusal(f"This scenario’s file would give away its story. {ask}")
    how = "Edit it in any text editor, or leave it as it is. To play it, attach it to /battle new as file."
    reply = Reply(f"{text.bold(scenario.name)}\n{how}", private=True)
    reply.uploads.append(Upload(f"scenario-{stored.id}.txt", without_heading(battle.field.text).encode()))
    await send(interaction, reply)
