"""/rules: what a game says, and whose word it is."""

from collections.abc import Mapping, Sequence

from discord import app_commands

from cogs.support import context, options
from cogs.support.base import BaseCog, Interaction, anywhere, handles_control
from cogs.ui import controls, ids, text
from cogs.ui.cards import step_messages
from cogs.ui.controls import MOST_ENTRIES
from cogs.ui.reply import Reply, send, update
from umpire import rulebook
from umpire.dice.sources import RandomDice
from umpire.engine.game import Game
from umpire.games.registry import GAMES
from umpire.odds import rulings
from umpire.rulebook import RuleEntry
from umpire.text.words import clip, listing, tidy

_ROLL_OFF = controls.button("Roll off for it", ids.SettleByRoll(), controls.PRIMARY)


def _menu(prompt: str, entries: list[RuleEntry], most: int = 10, name: str = "rules") -> controls.Row:
    offered = [controls.option(it.label, ids.ShowRule(it.label)) for it in entries[:most]]
    return controls.menu(prompt, ids.Menu(name), offered)


def _settings_here(interaction: Interaction, key: str) -> tuple[Mapping[str, int | str], str]:
    """Return a game's settings as they stand, and where that is."""
    if (stored := context.running_battle(interaction)) and stored.game.key == key:
        return stored.battle.settings, "in this battle"
    return context.house_rules(interaction, GAMES[key]), "in this channel"


def _is_quick_reference(entry: RuleEntry) -> bool:
    return entry is rulebook.book(entry.key).quick_reference


def _quick_reference(interaction: Interaction, entry: RuleEntry, private: bool) -> Reply:
    in_force, where = _settings_here(interaction, entry.key)
    changed = [
        f"{setting.name} is {in_force[setting.name]}"
        for setting in GAMES[entry.key].settings
        if in_force.get(setting.name, setting.default) != setting.default
    ]
    lines = [text.bold(entry.label), text.escape(entry.answer)]
    lines += [text.escape(f"Not the default {where}: {listing(changed)}")] if changed else []
    lines.append(text.small([entry.credit]))
    entries = rulebook.book(entry.key).entries
    rules = [it for it in entries if any(statement.standing.is_rule for statement in it.statements)]
    menus = [
        _menu("Read a rule in full…", rules, MOST_ENTRIES),
        _menu("More rules…", rules[MOST_ENTRIES:], MOST_ENTRIES, "more"),
    ]
    return Reply("\n".join(lines), menus, private=private)


def _answer(
    interaction: Interaction, entries: list[RuleEntry], doubt: Sequence[str] = (), private: bool = False
) -> Reply:
    """Show the first entry. `doubt` is a heading and a line that say why it may not be the answer."""
    entry, *others = entries
    if _is_quick_reference(entry):
        return _quick_reference(interaction, entry, private)
    heading, *why = doubt or [entry.label]
    answer = entry.answer_under(*_settings_here(interaction, entry.key)) if entry.settings else entry.answer
    lines = [text.bold(heading), *map(text.escape, [*why, answer]), text.small([entry.credit])]
    silent = bool(doubt) or any(it.standing is rulebook.Standing.NAMED for it in entry.statements)
    rows = [_menu("See also…", others), [_ROLL_OFF] if silent else []]
    return Reply("\n".join(lines), rows, private=private)


def _reply(interaction: Interaction, topic: str, game: Game | None) -> Reply:
    found, asked = rulebook.consult(topic, game.key if game else None), f"“{clip(tidy(topic), 100)}”"
    where = game.title if game else "the game that you named" if found.elsewhere else "any of the games"
    no_rule = f"Umpire found no rule for {asked} in {where}"
    if not found.entries:
        return Reply(f"{text.bold(no_rule)}\nTry another word, or settle it with a roll-off.", [[_ROLL_OFF]])
    first = found.entries[0]
    if found.tied and found.elsewhere:
        others = listing(rulebook.book(entry.key).name for entry in found.entries)
        lines = [text.bold(no_rule), text.escape(f"Other games have one: {others}.")]
        return Reply("\n".join(lines), [_menu("Read another game’s rule…", found.entries), [_ROLL_OFF]])
    if found.tied:
        several = f"Several games have an entry for {asked}"
        verdict = text.bold("Each game has a quick reference" if _is_quick_reference(first) else several)
        games = _menu("Which game…", found.entries, MOST_ENTRIES)
        return Reply(f"{verdict}\nWhich are you playing?", [games], private=True)
    if found.elsewhere:
        return _answer(interaction, found.entries, [no_rule, f"This is another game’s rule: {first.label}."])
    doubt = [f"Umpire is not sure of a rule for {asked}", f"The nearest entry is {first.label}."]
    return _answer(interaction, found.entries, () if found.sure else doubt)


class Rules(BaseCog):
    """Rules"""

    @app_commands.command()
    @anywhere
    async def rules(
        self,
        interaction: Interaction,
        topic: options.Topic | None = None,
        game: options.WhichGame | None = None,
    ) -> None:
        """Look up a rule, and whether it is the author's or ours

        Args:
            topic: A word, or a question. Leave it out for the quick reference
            game: Which game, if not this channel's
        """
        await send(interaction, _reply(interaction, topic or "", game or context.game_here(interaction)))

    @handles_control
    async def see_also(self, interaction: Interaction, control: ids.ShowRule) -> None:
        if found := rulebook.search(control.label, None)[:1]:
            await send(interaction, _answer(interaction, found, private=True))
        else:
            await update(interaction, Reply("That entry has been renamed. Look it up again with /rules."))

    @handles_control
    async def roll_off(self, interaction: Interaction, control: ids.SettleByRoll) -> None:
        report = rulings.roll_off(interaction.user.id, RandomDice(self.bot.face))
        await send(interaction, Reply(step_messages.draw(report)))
