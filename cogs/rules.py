"""/rules: what a game says, and whose word it is."""

from discord import app_commands

from cogs.support import context, options
from cogs.support.base import BaseCog, Interaction, anywhere, handles_control
from cogs.ui import controls, ids, reports, text
from cogs.ui.reply import Reply, send, update
from umpire import rulebook
from umpire.dice.sources import RandomDice
from umpire.games.registry import GAMES
from umpire.odds import rulings
from umpire.rulebook import RuleEntry
from umpire.text.words import clip, tidy

_ROLL_OFF = controls.button("Roll off for it", ids.SettleByRoll(), controls.PRIMARY)


def _menu(prompt: str, entries: list[RuleEntry]) -> controls.Row:
    offered = [controls.option(it.label, ids.ShowRule(it.label)) for it in entries[:10]]
    return controls.menu(prompt, ids.Menu("rules"), offered)


def _as_played_here(interaction: Interaction, entry: RuleEntry) -> str:
    if not entry.settings:
        return entry.answer
    if (stored := context.running_battle(interaction)) and stored.game.key == entry.key:
        return entry.answer_under(stored.battle.settings, "in this battle")
    return entry.answer_under(context.house_rules(interaction, GAMES[entry.key]), "in this channel")


def _answer(
    interaction: Interaction, entries: list[RuleEntry], doubt: str = "", private: bool = False
) -> Reply:
    entry, *others = entries
    nearest = [text.escape(f"The nearest entry is {entry.label}.")] if doubt else []
    answer = text.escape(_as_played_here(interaction, entry))
    lines = [text.bold(doubt or entry.label), *nearest, answer, text.small([entry.credit])]
    silent = bool(doubt) or any(it.standing is rulebook.Standing.NAMED for it in entry.statements)
    rows = [_menu("See also…", others), [_ROLL_OFF] if silent else []]
    return Reply("\n".join(lines), rows, private=private)


class Rules(BaseCog):
    """Rules"""

    @app_commands.command()
    @anywhere
    async def rules(
        self, interaction: Interaction, topic: options.Topic, game: options.WhichGame | None = None
    ) -> None:
        """Look up a rule, and whether it is the author's or ours

        Args:
            topic: A word, or a question
            game: Which game, if not this channel's
        """
        game = game or context.game_here(interaction)
        found, asked = rulebook.consult(topic, game.key if game else None), f"“{clip(tidy(topic), 100)}”"
        if found.tied:
            verdict = text.bold(f"Several games have an entry for {asked}")
            games = _menu("Which game…", found.entries)
            reply = Reply(f"{verdict}\nWhich are you playing?", [games], private=True)
        elif found.entries:
            doubt = "" if found.sure else f"There may be no rule for {asked}"
            reply = _answer(interaction, found.entries, doubt)
        else:
            where = game.title if game else "any of the games"
            verdict = text.bold(f"Umpire found no rule for {asked} in {where}")
            reply = Reply(f"{verdict}\nTry another word, or settle it with a roll-off.", [[_ROLL_OFF]])
        await send(interaction, reply)

    @handles_control
    async def see_also(self, interaction: Interaction, control: ids.ShowRule) -> None:
        if found := rulebook.search(control.label, None)[:1]:
            await send(interaction, _answer(interaction, found, private=True))
        else:
            await update(interaction, Reply("That entry has been renamed. Look it up again with /rules."))

    @handles_control
    async def roll_off(self, interaction: Interaction, control: ids.SettleByRoll) -> None:
        report = rulings.roll_off(interaction.user.id, RandomDice(self.bot.face))
        await send(interaction, Reply(reports.draw(report)))
