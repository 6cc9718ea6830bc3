"""/odds: the exact chances of an attack, and of a fight to the end."""

from discord import app_commands

from cogs.support import context, options, questions
from cogs.support.base import BaseCog, Interaction, anywhere
from cogs.ui.reply import Answer, Reply, send
from cogs.ui.rulings import odds_message, ruling_replies


class Odds(BaseCog):
    """Odds"""

    @app_commands.command()
    @anywhere
    async def odds(
        self,
        interaction: Interaction,
        attacker: options.Attacker,
        target: options.Target,
        game: options.WhichGame | None = None,
        weapon: options.Weapon | None = None,
        modifiers: options.Modifiers | None = None,
        public: bool = False,
    ) -> None:
        """The exact chances of an attack, and of a fight to the end

        Args:
            attacker: A model in this battle, a character, or a profile
            target: A model in this battle, a character, or a profile
            game: Which game, if the names do not tell
            weapon: If not the usual one
            modifiers: With commas between, such as: charge, target cover
            public: Show everyone
        """
        question = questions.question(interaction, game, attacker, target, weapon, modifiers)
        stored = None if game else context.running_battle(interaction)
        words = await ruling_replies.odds(interaction, question, Answer.of(private=not public))
        if stored and stored.game is not question.game:
            words = odds_message.in_another_game(words, question.game, stored.game)
        await send(interaction, Reply(words, private=not public))
