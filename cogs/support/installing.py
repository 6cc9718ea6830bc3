"""How Umpire is installed: its permissions, its two links, and the application's settings in the portal."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)


def server_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def user_link(application: int) -> str:
    return discord.utils.oauth_url(application, scopes=["applications.commands"]) + "&integration_type=1"


def missing_permissions(granted: discord.Permissions) -> list[str]:
    """Name the permissions that Umpire asks for and has not been given, as Discord's settings do."""
    if granted.administrator:
        return []
    names = [name for name, missing in PERMISSIONS & ~granted if missing]
    titles = [name.replace("read_messages", "view_channel").replace("_", " ").title() for name in names]
    return [title.replace(" In ", " in ") for title in titles]


def what_to_change(application: discord.AppInfo) -> str | None:
    """Say in one sentence what to change in the developer portal, or return None if all is well."""
    server, changes = application.guild_integration_config, []
    installs = {"Guild Install": server, "User Install": application.user_integration_config}
    if unticked := [name for name, config in installs.items() if not config]:
        changes.append(f"under Installation, tick {' and '.join(unticked)}")
    # With a link of the host's own, the Add App button does not use the default settings.
    if not application.custom_install_url:
        defaults = (server and server.oauth2_install_params) or application.install_params
        needs = [] if defaults and "bot" in defaults.scopes else ["the scope bot"]
        if missing := missing_permissions(defaults.permissions if defaults else discord.Permissions.none()):
            needs.append(f"the permission{'s' * (len(missing) > 1)} {', '.join(missing)}")
        if needs:
            changes.append(
                f"under Installation > Default Install Settings > Guild Install, add {' and '.join(needs)}"
            )
    if application.bot_require_code_grant:
        changes.append("under Bot, turn off Requires OAuth2 Code Grant")
    if application.interactions_endpoint_url:
        changes.append("under General Information, clear the Interactions Endpoint URL")
    return f"In the developer portal, {'; '.join(changes)}." if changes else None


def what_to_publish(application: discord.AppInfo, contact: str) -> str | None:
    """Say in one sentence what `/help` lacks of the host's privacy notice and contact, or return None."""
    steps = [] if contact else ["set UMPIRE_CONTACT"]
    if not application.privacy_policy_url:
        steps.append("fill in Privacy Policy URL under General Information in the developer portal")
    why = "Discord requires a privacy notice and a way to reach you, which /help shows"
    return f"{why}, so {' and '.join(steps)}." if steps else None
