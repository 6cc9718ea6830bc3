"""/roll: any dice."""

from discord import app_commands

from cogs.support import options
from cogs.support.base import BaseCog, Interaction, anywhere
from cogs.ui import text
from cogs.ui.reply import Reply, send
from umpire.dice import notation
from umpire.text.words import tidy

_DETAIL_ROOM = 600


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
            dice: Such as 2d6+3, 4d6kh3, 3d6!, d66 or 10d10>=7
            note: What it is for
            private: Show only you
        """
        rolled = notation.roll(dice, self.bot.face)
        lines = [text.bold(rolled.verdict), text.escape(f"🎲 {rolled.detail(_DETAIL_ROOM)}")]
        lines += map(text.escape, rolled.readings)
        lines += [f"> {text.escape(tidy(note))}"] if note else []
        lines.append(text.small([rolled.expression]))
        await send(interaction, Reply(text.fit(lines, text.MESSAGE), private=private))
