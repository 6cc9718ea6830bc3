"""A simulated server with the real bot on it, and members who use it as people do."""

import random
import re
from collections import deque

import discord
import simcord

from bot import make_client
from tests.support.writes import WriteWatch
from umpire.store import Store


def shown(markdown):
    """As Discord would draw it, near enough."""
    markup = r"\\(.)|<(/[a-z -]+):\d+>|\*\*|^-# "
    return re.sub(markup, lambda found: found[1] or found[2] or "", markdown or "", flags=re.M)


class Dice:
    """Gives the faces that were loaded, and then seeded ones."""

    def __init__(self):
        self.loaded = deque()
        self.random = random.Random(1)
        self.rolled = 0

    def load(self, *faces):
        self.loaded.extend(faces)

    def __call__(self, sides):
        self.rolled += 1
        face = self.loaded.popleft() if self.loaded else self.random.randint(1, sides)
        assert face <= sides, f"a {face} was loaded for a d{sides}"
        return face


class Said:
    """A message as it was when it was read, or a box that was opened."""

    def __init__(self, club, message, result=None):
        self.club, self.result, self.message = club, result, message
        self.box = result.modal if result else None
        self.raw = message.content if message else ""
        self.card = "\n".join(
            shown(part)
            for embed in (message.embeds if message else ())
            for part in (embed.get("description"), *(field["value"] for field in embed.get("fields", ())))
        )
        self.words = shown(self.raw)
        self.text = f"{self.words}\n{self.card}".strip()
        self.verdict = self.words.partition("\n")[0]
        self.private = bool(message and message.is_ephemeral)
        self.pings = set(message.ping_user_ids) if message else set()
        self.controls = [
            control
            for row in (message.components if message else ())
            for control in row["components"]
            if not control.get("disabled")
        ]
        self.buttons = [control["label"] for control in self.controls if control["type"] == 2]
        self.entries = [option for control in self.controls for option in control.get("options", ())]
        self.options = [option["label"] for option in self.entries]
        cdn = club.env.backend.cdn
        self.files = {
            file["filename"]: cdn.get(file["url"]) for file in (message.attachments if message else ())
        }

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.buttons} {self.options}>"

    def find(self, label, menu=""):
        """A control's id, and the entry's value if it is in a menu. An exact label wins."""
        offered = [(c["label"], c["custom_id"], None) for c in self.controls if c["type"] == 2 and not menu]
        for control in self.controls:
            if menu in control.get("placeholder", ""):
                offered += [
                    (o["label"], control["custom_id"], o["value"]) for o in control.get("options", ())
                ]
        found = [offer for offer in offered if offer[0] == label] or [o for o in offered if label in o[0]]
        assert found, f"no {label!r} on {self}"
        return found[0][1:]


class Person:
    """`await ann("attack", attacker=...)` types a command. `await ann.tap("Again")` uses a control."""

    def __init__(self, club, actor, channel):
        self.club, self.actor, self.channel = club, actor, channel
        self.id = actor.id
        self.mention = f"<@{actor.id}>"

    def at(self, channel):
        return Person(self.club, self.actor, channel)

    def in_dm(self):
        return Person(self.club, self.actor.user, self.actor.user.dm_channel)

    def _where(self):
        return (self.channel,) if self.channel.guild else ()

    def _said(self, result):
        """What a person would look at next: the last follow-up, or else the message sent or updated."""
        message = result.followups[-1] if result.followups else result.response
        return Said(self.club, message and message._message, result)

    async def __call__(self, command, /, **options):
        given = {name: value.actor if isinstance(value, Person) else value for name, value in options.items()}
        return self._said(await self.actor.slash(*self._where(), command, **given))

    async def suggestions(self, command, option, typed="", /, **filled):
        choices = await self.actor.autocomplete(*self._where(), command, option, typed, **filled)
        return [choice["value"] for choice in choices]

    def messages(self):
        """What this person can see in the channel, oldest first."""
        stored = self.club.env.backend.messages.get(self.channel.id, {}).values()
        return [Said(self.club, message) for message in stored if message.visible_to(self.id)]

    @property
    def latest(self):
        """The newest message with controls on it."""
        stored = reversed(self.club.env.backend.messages[self.channel.id].values())
        return Said(self.club, next(m for m in stored if m.components and m.visible_to(self.id)))

    async def tap(self, label, on=None, menu=""):
        """Presses a button or picks a menu entry. `on` may be an old copy, as on a phone left open."""
        on = on or self.latest
        id, value = on.find(label, menu)
        return await self._use(on, id, None if value is None else [value])

    async def tick(self, *labels, on=None, menu=""):
        on = on or self.latest
        id = next(c["custom_id"] for c in on.controls if menu in c.get("placeholder", "") and c["type"] == 3)
        return await self._use(on, id, [on.find(label, menu)[1] for label in labels])

    async def _use(self, on, id, values):
        data = (
            {"custom_id": id, "component_type": 2}
            if values is None
            else {"custom_id": id, "component_type": 3, "values": values}
        )
        backend = self.club.env.backend
        extra = {"message": dict(simcord.backend.serializers.message_payload(backend, on.message))}
        result = await simcord.actors._dispatch_actor_interaction(
            self.actor, 3, self.channel, data, extra=extra, source_message_id=on.message.id
        )
        return self._said(result)

    async def fill(self, opened, *values):
        assert opened.box, f"no box was opened: {opened}"
        fields = {f"field{number}": value for number, value in enumerate(values)}
        return self._said(await self.actor.submit_modal(opened.result, fields))


class Club:
    """Ann, Bob, Cat and Dan are members. Meg manages the server."""

    def __init__(self, path):
        self.path = path
        self.env = None
        self.dice = Dice()
        self.store = Store(path)
        self.watch = None
        self.uninvited = False
        self.expected_errors = []

    def new_bot(self):
        return make_client(self.store, self.dice, shard_count=1)

    def gather(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("battlefield")
        self.ann, self.bob, self.cat, self.dan = map(self.member, ("Ann", "Bob", "Cat", "Dan"))
        self.meg = self.member("Meg", manage_guild=True, manage_channels=True)

    def member(self, name, **permissions):
        roles = (
            [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        return Person(self, self.guild.add_member(self.env.create_user(name), roles=roles), self.channel)

    async def restart(self):
        self.store.close()
        self.store = Store(self.path)
        if self.watch:
            self.watch.attach(self.store)
        await self.env.restart_bot(self.new_bot())

    def watch_writes(self):
        """Start noting writes that no service makes. It goes on through restarts."""
        self.watch = WriteWatch()
        self.watch.attach(self.store)
        return self.watch

    async def wait(self, hours):
        await self.env.advance_time(hours * 3600)

    @property
    def stored(self):
        return self.store.battles.latest(self.channel.id)

    @property
    def battle(self):
        return self.stored.battle

    def model(self, name):
        return next(model for model in self.battle.models if model.name == name)

    def condition(self, name):
        model = self.model(name)
        return self.stored.game.describe(model.profile, model.state)

    def able(self):
        return [model.name for model in self.battle.able()]

    async def register(self, person, game, lines):
        said = await person.fill(await person("character import", game=game), "\n".join(lines))
        assert "registered" in said.verdict, said

    async def muster(self, game, mode, red, blue, **options):
        """Ann is Red and Bob is Blue. Each force is what `/battle join` takes, or a list of profile lines."""
        await self.ann("battle new", game=game, mode=mode, **options)
        sides = self.battle.sides or ["Red", "Blue"]
        for person, side, force in zip((self.ann, self.bob), sides, (red, blue), strict=False):
            if not isinstance(force, str):
                await self.register(person, game, force)
                force = ", ".join(self.stored.game.split(line)[0].strip() for line in force)
            said = await person("battle join", side=side, characters=force)
            assert " joins " in said.verdict, said
        return said

    async def table(self, game, red, blue, **options):
        return await self.muster(game, "table", red, blue, **options)

    async def chat(self, game, red, blue, dice=(), **options):
        """A chat game that has begun. `dice` are loaded for its first rolls."""
        await self.muster(game, "chat", red, blue, **options)
        await self.ann("initiative")
        self.dice.load(*dice)
        return await self.bob("initiative")

    async def refused(self, attempt, why):
        """Awaits a command that must be refused, privately and for this reason, and must change nothing."""
        before = self._everything()
        said = await attempt
        assert said.private and why in said, said
        assert self._everything() == before
        return said

    def _everything(self):
        tables = set(self.store.db.table_names()) - {"drafts", "sqlite_sequence"}
        return {table: self.store.db.execute(f"select * from {table}").fetchall() for table in tables}
