"""Answering a question with a ruling, a panel or its odds."""

from cogs.support import context, drafts, questions
from cogs.support.base import Interaction
from cogs.ui import controls, ids
from cogs.ui.cards import step_messages
from cogs.ui.reply import Answer, Reply, run_in_worker, send
from cogs.ui.rulings import odds_message
from cogs.ui.rulings.ruling_draft import RulingDraft
from cogs.ui.rulings.ruling_use import OpenPanel
from umpire.dice.sources import UnusableDice
from umpire.engine.state import Battle
from umpire.odds.rulings import Question


async def open_panel(interaction: Interaction, panel: RulingDraft) -> None:
    await OpenPanel(interaction, panel).show()


async def send_ruling(
    interaction: Interaction, question: Question, dice: str | None, small_print: str = ""
) -> None:
    """Send a ruling or, if its dice are too few or wrong, a panel that holds all that was typed."""
    panel = RulingDraft.of(question)
    try:
        report = questions.rule(interaction, question, dice)
    except UnusableDice as unusable:
        panel.hold(unusable)
        await open_panel(interaction, panel)
        return
    report.small_print.append(small_print)
    again = controls.button("Again", ids.RepeatRuling(drafts.save(interaction, panel)), controls.PRIMARY)
    await send(interaction, Reply(step_messages.draw(report), [[again]]))


async def odds(
    interaction: Interaction, asked: Question, answer: Answer, running: Battle | None = None
) -> str:
    """Write the odds, in the channel's battle unless another state of it is given."""
    running = running or questions.battle(interaction)
    questions.keep_secrets(interaction, asked, running, answer is Answer.PRIVATE)
    house_rules = context.house_rules(interaction, asked.game)
    asked, notes = questions.up_to_date(interaction, asked, running)
    matchup, small_print = asked.weighed(house_rules, running)
    notes += small_print
    return await run_in_worker(interaction, lambda: odds_message.draw(asked.game, matchup, notes), answer)
