"""Someone at a Discord client: typing commands, pressing buttons, filling in forms."""

import asyncio
from dataclasses import dataclass, field, replace

import discord

from tests.support.loopback.gateway import Gateway
from tests.support.loopback.messages import PATIENCE, Reply, walk
from tests.support.loopback.rest import Rest
from tests.support.loopback.world import (
    BOT,
    BOT_PERMISSIONS,
    MEMBER_PERMISSIONS,
    NO_MEMBER_PERMISSIONS,
    Channel,
    Upload,
    User,
    snowflake,
)

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
SUBCOMMAND, GROUP, USER, ATTACHMENT = 1, 2, 6, 11
PLAIN_OPTIONS = {str: 3, int: 4, bool: 5, float: 10}
TEXT_INPUT, LABEL, RADIO_GROUP, CHECKBOX = 4, 18, 21, 23


@dataclass(frozen=True)
class Player:
    """Each action returns the bot's `Reply` once it is acknowledged. Gather two to stage a race."""

    user: User
    channel: Channel
    _rest: Rest = field(repr=False)
    _gateway: Gateway = field(repr=False)
    permissions: discord.Permissions = MEMBER_PERMISSIONS

    def at(self, channel):
        return replace(self, channel=channel)

    def in_dm(self):
        known = (channel for channel in self._rest.channels.values() if channel.recipient == self.user)
        return self.at(next(known, None) or self._rest.add(Channel(None, recipient=self.user)))

    async def slash(self, command, /, **options):
        """`slash("battle new", game="karasudo", gm=bob)`. An option may be a `Player` or an `Upload`."""
        return await self._interact(COMMAND, self._command(command, options))

    async def autocomplete(self, command, focused, /, **options):
        """`autocomplete("attack", "target", attacker="Axel", target="br")`"""
        return await self._interact(AUTOCOMPLETE, self._command(command, {focused: ""} | options, focused))

    async def click(self, shown, label):
        """Presses a button on a `Reply` or a `Message`, as it was then."""
        return await self._use(shown, shown.find(label), {})

    async def select(self, shown, *picks, menu=None):
        """Picks options by label or value, or players. `menu` is its placeholder, where that is in doubt."""
        control, resolved = shown.find(menu or picks[0]), {}
        values = [self._value(pick, resolved, control) for pick in picks]
        return await self._use(shown, control, {"values": values, "resolved": resolved})

    async def submit(self, modal, *answers):
        """Answers a modal's fields in order; a list where several are picked. The rest stay as they are."""
        inputs, resolved = [], {}
        for place, control in enumerate(modal.controls):
            answer = answers[place] if place < len(answers) else _prefilled(control)
            picks = answer if isinstance(answer, list) else [answer]
            values = [self._value(pick, resolved, control) for pick in picks]
            single = control["type"] in (TEXT_INPUT, RADIO_GROUP, CHECKBOX)
            filled = {"value": next(iter(values), None)} if single else {"values": values}
            component = {"type": control["type"], "custom_id": control["custom_id"], **filled}
            inputs.append({"type": LABEL, "component": component})
        data = {"custom_id": modal.body["custom_id"], "components": inputs, "resolved": resolved}
        return await self.at(modal.channel)._interact(SUBMIT, data, modal.source)

    async def _use(self, shown, control, more):
        if control.get("disabled"):
            raise LookupError(f"{control} is disabled")
        message = shown.message if isinstance(shown, Reply) else shown
        data = {"component_type": control["type"], "custom_id": control["custom_id"], **more}
        return await self.at(message.channel)._interact(COMPONENT, data, message)

    def _command(self, command, values, focused=None):
        resolved = {}
        kinds = PLAIN_OPTIONS | {Player: USER, Upload: ATTACHMENT}
        options = [
            {"name": name, "type": kinds[type(value)], "value": self._value(value, resolved)}
            | ({"focused": True} if name == focused else {})
            for name, value in values.items()
        ]
        root, *below = command.split()
        for name, kind in zip(reversed(below), (SUBCOMMAND, GROUP), strict=False):
            options = [{"name": name, "type": kind, "options": options}]
        return {"id": str(BOT.id), "name": root, "type": 1, "options": options, "resolved": resolved}

    def _value(self, value, resolved, menu=None):
        """What Discord sends for it. Users and files go by id, and are described in `resolved`."""
        if isinstance(value, Upload):
            resolved.setdefault("attachments", {})[str(value.id)] = self._rest.host(value)
            return str(value.id)
        if isinstance(value, Player):
            key = str(value.user.id)
            resolved.setdefault("users", {})[key] = value.user.payload()
            if self.channel.guild:
                resolved.setdefault("members", {})[key] = value.user.member(value.permissions)
            return key
        if menu and "options" in menu:
            return {option[by]: option["value"] for by in ("value", "label") for option in menu["options"]}[
                value
            ]
        return value

    def _whereabouts(self):
        guild, as_user = self.channel.guild, {"1": str(self.user.id)}
        if guild is None:
            return {"context": 1, "user": self.user.payload(), "authorizing_integration_owners": {"0": "0"}}
        return {
            "context": 0,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-GB", "features": []},
            "member": self.user.member(self.permissions),
            "authorizing_integration_owners": {"0": str(guild.id)}
            if guild.has_bot or guild.commands_only
            else as_user,
            "app_permissions": str(guild.permissions if guild.has_bot else NO_MEMBER_PERMISSIONS),
        }

    async def _interact(self, kind, data, message=None):
        number = str(snowflake() - (int(self._rest.clock_behind * 1000) << 22))
        interaction = {
            "id": number,
            "token": f"token-{number}",
            "type": kind,
            "version": 1,
            # discord.py takes an empty `resolved` to mean that nothing was picked.
            "data": {key: value for key, value in data.items() if value != {}},
            "application_id": str(BOT.id),
            "app_permissions": str(BOT_PERMISSIONS),
            "attachment_size_limit": 10 * 2**20,
            "locale": "en-GB",
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload(),
            **self._whereabouts(),
            **({"message": message.data} if message else {}),
        }
        reply = self._rest.replies[interaction["token"]] = Reply(interaction, self.channel, message)
        await self._gateway.deliver(reply)
        try:
            async with asyncio.timeout(PATIENCE):
                await reply.answered.wait()
        except TimeoutError:
            raise TimeoutError(f"The bot never answered {data}") from None
        return reply


def _prefilled(control):
    if control["type"] == TEXT_INPUT:
        return control.get("value") or ""
    if control["type"] == CHECKBOX:
        return bool(control.get("default"))
    return [option["value"] for option in walk(control.get("options")) if option.get("default")]
