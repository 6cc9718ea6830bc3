"""/houserule: the settings of each game, by channel."""

from discord import app_commands

from cogs.support import context, options
from cogs.support.base import BaseCog, Interaction
from cogs.ui import text
from cogs.ui.reply import Reply, send, send_saved
from umpire.engine.settings import Setting
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.services import house_rules
from umpire.text.words import count

_RUNNING = text.small(["for new battles and rulings here", "a running battle keeps its own"])


def _in_force(setting: Setting, value: int | str | None) -> str:
    defaults = {setting.default, setting.in_chat, setting.with_gm} - {None}
    if value is None or defaults == {value}:
        return setting.usual
    if value == setting.default:
        return f"{value}, in every kind of battle"
    return f"{value}, changed from {setting.usual}"


def _check_rights(interaction: Interaction) -> None:
    allowed = interaction.permissions
    in_own_right = allowed.manage_channels or (context.place(interaction).parent and allowed.manage_threads)
    if interaction.guild_id and not in_own_right:
        raise Refusal(
            "Changing house rules needs the Manage Channel permission here. Ask someone who has it."
        )


class HouseRule(BaseCog):
    """House rules"""

    group = app_commands.Group(name="houserule", description="This channel's house rules")

    @group.command(name="set")
    async def set_(
        self,
        interaction: Interaction,
        game: options.WhichGame,
        setting: options.SettingName,
        value: options.SettingValue,
    ) -> None:
        """Change a setting for this channel and its threads

        Args:
            game: Which game
            setting: Which setting
            value: Its new value
        """
        _check_rights(interaction)
        found = house_rules.find_setting(game, setting)
        was = context.house_rules(interaction, game).get(found.name, found.usual)
        chosen = house_rules.change(self.store, context.place(interaction), game, found, value)
        verdict = text.bold(f"{game.title}: {found.name} is now {chosen}")
        about = text.escape(f"That is {found.about}. It was {was}.")
        await send_saved(interaction, Reply(f"{verdict}\n{about}\n{_RUNNING}"))

    @group.command(name="list")
    async def list_(self, interaction: Interaction, game: options.WhichGame | None = None) -> None:
        """Show the settings in force here

        Args:
            game: Which game, if not this channel's
        """
        game = game or context.game_here(interaction)
        lines = []
        for each in [game] if game else GAMES.values():
            changed = context.house_rules(interaction, each)
            lines.append(text.bold(each.title))
            for setting in each.all_settings:
                value = _in_force(setting, changed.get(setting.name))
                about = f": {setting.about}" if game else ""
                lines.append(text.escape(f"• {setting.name} = {value}{about}"))
        await send(interaction, Reply(text.fit([*lines, _RUNNING], text.MESSAGE), private=True))

    @group.command()
    async def reset(
        self, interaction: Interaction, game: options.WhichGame, setting: options.SettingName | None = None
    ) -> None:
        """Put settings back. A thread goes back to its channel's

        Args:
            game: Which game
            setting: Only this one
        """
        _check_rights(interaction)
        name = house_rules.find_setting(game, setting).name if setting else None
        undone = house_rules.reset(self.store, context.place(interaction), game, name)
        now = {each.name: each.usual for each in game.all_settings} | context.house_rules(interaction, game)
        lines = [f"• {it} was {value}, and is now {now.get(it, 'unused')}" for it, value in undone.items()]
        verdict = text.bold(f"{game.title}: {name or count(len(undone), 'setting')} put back")
        await send_saved(interaction, Reply("\n".join([verdict, *map(text.escape, lines), _RUNNING])))
