"""/rules: what a game says, and whose word it is."""

from discord import app_commands

from cogs import options, places
from cogs.family import Family, Interaction, anywhere, control
from cogs.ui import controls, results, text
from cogs.ui.reply import Reply, send, update
from umpire import rulebook, rulings
from umpire.dice.sources import RandomDice
from umpire.rulebook import Entry
from umpire.words import clip, tidy

_ROLL_OFF = controls.button("Roll off for it", "rolloff", controls.PRIMARY)


def _answer(entry: Entry, others: list[Entry], private: bool) -> Reply:
    lines = [text.bold(entry.label), text.escape(entry.answer), text.small([entry.credit])]
    see_also = controls.menu(
        "See also…", "rule", [controls.option(other.label, other.label) for other in others[:10]]
    )
    silent = any(statement.standing is rulebook.Standing.NAMED for statement in entry.statements)
    return Reply("\n".join(lines), [see_also, [_ROLL_OFF] * silent], private=private)


class Rules(Family):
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
        game = game or places.game_here(interaction)
        if found := rulebook.search(topic, game.key if game else None):
            await send(interaction, _answer(found[0], found[1:], private=False))
            return
        verdict = (
            f"I found no rule for “{clip(tidy(topic), 100)}” in {game.title if game else 'any of the games'}"
        )
        await send(
            interaction,
            Reply(f"{text.bold(verdict)}\nTry another word, or settle it with a roll-off.", [[_ROLL_OFF]]),
        )

    @control("rule")
    async def see_also(self, interaction: Interaction, label: str) -> None:
        for entry in rulebook.search(label, None)[:1]:
            await send(interaction, _answer(entry, [], private=True))
            return
        await update(interaction, Reply("That entry has been renamed. Look it up again with /rules."))

    @control("rolloff")
    async def roll_off(self, interaction: Interaction) -> None:
        await send(
            interaction, Reply(results.draw(rulings.roll_off(interaction.user.id, RandomDice(self.bot.face))))
        )
