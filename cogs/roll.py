"""/roll: any dice."""

from discord import app_commands

from cogs.support import options
from cogs.support.base import BaseCog, Interaction, anywhere
from cogs.ui import text
from cogs.ui.reply import Reply, send
from umpire.dice import notation
from umpire.text.words import tidy

_DETAIL_ROOM = 900


class Roll(BaseCog):
    """Dice"""

    @app_commands.command()
    @anywhere
    async def roll(
        self,
        interaction: Interaction,
        dice: app_commands.Range[str, 1, 1000],
        note: options.Note | None = None,
        private: bool = False,
    ) -> None:
        """Roll any dice

        Args:
            dice: Such as 2d6+3, 4d6kh3, 10d6 3+ reroll 1s, d10+3>=8, 3x 2d6 or d66
            note: What it is for
            private: Show only you
        """
        rolled = notation.roll(dice, self.bot.face)
        lines = [text.bold(rolled.verdict)]
        lines += [text.escape(f"🎲 {line}") for line in rolled.detail(_DETAIL_ROOM).splitlines()]
        lines += map(text.escape, rolled.readings)
        lines += [f"> {text.escape(words)}" for words in (rolled.note, tidy(note or "")) if words]
        lines.append(text.small([rolled.expression, *rolled.key]))
        await send(interaction, Reply(text.fit(lines, text.MESSAGE), private=private))
