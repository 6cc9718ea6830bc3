"""The lines that lead out of Umpire: the invite, and the host's privacy notice and contact."""

import re

from cogs.support import context, installing
from cogs.support.base import Interaction
from cogs.ui import text

_ADDRESS = re.compile(r"https?://[^\s<>]+")


def invite(interaction: Interaction) -> str:
    link = installing.server_link(interaction.application_id)
    if interaction.guild_id:
        return f"[Add Umpire to this server](<{link}&guild_id={interaction.guild_id}>). A manager can do it."
    return f"[Add Umpire to a server](<{link}>)"


def under_help(interaction: Interaction) -> str:
    """Write the foot of `/help`: the invite if the bot is not a member here, the notice and the contact."""
    bot, lines = interaction.client, []
    if context.user_install_only(interaction):
        lines.append(invite(interaction))
    elif context.not_a_member(interaction):
        lines += ["Only Umpire’s commands were added here, so it has no reminders or threads."]
        lines += [invite(interaction)]
    notice = bot.application and bot.application.privacy_policy_url
    small = [f"[Privacy notice](<{notice}>)"] if notice else []
    small.append("/privacy show lists your data")
    if _ADDRESS.fullmatch(bot.contact):
        small.append(f"[Contact the host](<{bot.contact}>)")
    elif bot.contact:
        small.append(f"Contact the host: {text.escape(bot.contact)}")
    return "\n".join([*lines, f"-# {' · '.join(small)}"])
