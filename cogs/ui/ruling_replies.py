"""Answering a question with a ruling, a panel or its odds."""

from itertools import islice

from cogs.support import context, drafts, questions
from cogs.support.base import Interaction
from cogs.ui import chances, controls, ids, reports, ruling_panel
from cogs.ui.reply import Answer, Reply, run_in_worker, send
from cogs.ui.ruling_panel import RulingDraft
from umpire.dice.sources import MoreDice
from umpire.engine.game import Game
from umpire.engine.report import Report
from umpire.limits import CAMPAIGN_FIGHTERS
from umpire.odds.rulings import Question
from umpire.roster.forces import Character
from umpire.roster.recruits import Precedence


def offered(interaction: Interaction, game: Game) -> list[Character]:
    """List the battle's models, the member's fighters, characters, and then others' fighters."""
    names, listed = questions.names(interaction, game), context.fighters(interaction).listed(game)
    mine, others = list[Character](), list[Character]()
    for it in islice(listed, CAMPAIGN_FIGHTERS):
        fighter = Character(it.label, "campaign fighter", fighter=it.id)
        (mine if it.precedence is Precedence.OWN_FIGHTER else others).append(fighter)
    return [*names.models, *mine, *names.characters, *others]


def draw_panel(interaction: Interaction, panel: RulingDraft, draft: int) -> Reply:
    return ruling_panel.draw(panel, draft, offered(interaction, panel.game), questions.battle(interaction))


async def open_panel(interaction: Interaction, panel: RulingDraft) -> None:
    await send(interaction, draw_panel(interaction, panel, drafts.save(interaction, panel)))


def roll(interaction: Interaction, panel: RulingDraft, faces: str | None) -> Report | None:
    """Return the ruling or, if the faces are too few, note on the panel what is still to roll."""
    try:
        return questions.rule(interaction, panel.question(), faces)
    except MoreDice as need:
        panel.so_far, panel.wanted = need.so_far, need.wanted
        return None


async def send_ruling(
    interaction: Interaction, question: Question, dice: str | None, small_print: str = ""
) -> None:
    panel = RulingDraft.of(question)
    if not (report := roll(interaction, panel, dice)):
        await open_panel(interaction, panel)
        return
    report.small_print.append(small_print)
    again = controls.button("Again", ids.RepeatRuling(drafts.save(interaction, panel)), controls.PRIMARY)
    await send(interaction, Reply(reports.draw(report), [[again]]))


async def odds(interaction: Interaction, asked: Question, answer: Answer) -> str:
    running, house_rules = questions.battle(interaction), context.house_rules(interaction, asked.game)
    asked, notes = questions.up_to_date(interaction, asked, running)
    matchup, small_print = asked.weighed(house_rules, running)
    notes += small_print
    return await run_in_worker(interaction, lambda: chances.draw(asked.game, matchup, notes), answer)
