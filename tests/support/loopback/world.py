"""Users, servers, channels and files, and the payloads in which Discord describes them."""

import itertools
from dataclasses import dataclass, field

import discord

TOKEN = "loopback-token"
LONG_AGO = "2024-01-01T00:00:00+00:00"
TEXT, DM, THREAD = 0, 1, 11
BOT_PERMISSIONS = 2252109051448320
NO_MEMBER_PERMISSIONS = discord.Permissions(
    embed_links=True, attach_files=True, mention_everyone=True, use_external_emojis=True
).value
MEMBER_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, use_application_commands=True, use_external_apps=True
)

_serial = itertools.count()


def snowflake():
    return discord.utils.time_snowflake(discord.utils.utcnow()) + next(_serial) % (1 << 22)


@dataclass(frozen=True)
class User:
    name: str
    id: int = field(default_factory=snowflake)
    bot: bool = False

    def payload(self):
        return {
            "id": str(self.id),
            "username": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def member(self, permissions=MEMBER_PERMISSIONS):
        return {
            "user": self.payload(),
            "roles": [],
            "joined_at": LONG_AGO,
            "flags": 0,
            "permissions": str(permissions.value),
        }


BOT = User("Umpire", bot=True)
APPLICATION = {
    "id": str(BOT.id),
    "name": BOT.name,
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": User("Owner").payload(),
    "verify_key": "",
    "flags": 0,
    "privacy_policy_url": "https://club.example/privacy",
    "integration_types_config": {
        "0": {
            "oauth2_install_params": {
                "scopes": ["applications.commands", "bot"],
                "permissions": str(BOT_PERMISSIONS),
            }
        },
        "1": {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}},
    },
}


@dataclass(frozen=True)
class Guild:
    id: int
    has_bot: bool = True
    """Without it, commands arrive only through a user install."""
    commands_only: bool = False
    """The server has installed the commands, but has no bot member."""
    permissions: int = BOT_PERMISSIONS

    def shard(self, shards):
        return (self.id >> 22) % shards

    def payload(self, channels):
        own = [channel for channel in channels if channel.guild == self]
        return {
            "id": str(self.id),
            "name": "Club",
            "unavailable": False,
            "owner_id": APPLICATION["owner"]["id"],
            "member_count": 1,
            "members": [BOT.member()],
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": str(self.permissions)}],
            "channels": [channel.payload() for channel in own if channel.kind != THREAD],
            "threads": [channel.payload() for channel in own if channel.kind == THREAD],
        }


@dataclass(frozen=True)
class Channel:
    guild: Guild | None
    name: str = "table"
    parent: "Channel | None" = None
    recipient: User | None = None
    id: int = field(default_factory=snowflake)

    @property
    def kind(self):
        return DM if self.guild is None else THREAD if self.parent else TEXT

    def payload(self):
        common = {"id": str(self.id), "type": self.kind}
        if self.guild is None:
            return common | {"recipients": [self.recipient.payload()]}
        common |= {"guild_id": str(self.guild.id), "name": self.name}
        if self.parent is None:
            return common | {"position": 0, "permission_overwrites": []}
        return common | {
            "parent_id": str(self.parent.id),
            "owner_id": str(BOT.id),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": False,
                "auto_archive_duration": 1440,
                "archive_timestamp": LONG_AGO,
            },
        }


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes = field(repr=False)
    id: int = field(default_factory=snowflake)

    def payload(self, base):
        url = f"{base}/cdn/{self.id}"
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": len(self.content),
            "url": url,
            "proxy_url": url,
        }
