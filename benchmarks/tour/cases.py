"""The kinds of case that a tour is made of: a typed command, a run of taps, and an autocomplete."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from functools import partial
from typing import NamedTuple

from benchmarks.tour.coverage import commands, named
from cogs.ui import ids
from cogs.ui.gm import gm_ids
from tests.support.loopback import Reply
from tests.support.loopback.messages import MODAL, until
from tests.support.loopback.table import Table, Typed

_DANGER = 4
_TRIES = 20


class Case(NamedTuple):
    name: str
    do: Callable[[], Awaitable[Reply]]
    """Its reply is what is timed. It is done many times, and the table's battle is undone after each."""


class NotTimed(Exception):
    """It was refused, or not on offer. A quick refusal must not pass for the real thing."""


BROKEN = (AssertionError, LookupError, TimeoutError, NotTimed)
"""What a tour raises when it no longer fits the bot."""
Cases = AsyncIterator[Case]


class Offer(NamedTuple):
    """A button or a menu's entry, on a message."""

    message: object
    control: dict
    entry: dict | None

    @property
    def struct(self) -> ids.Control:
        return ids.decode(self.entry["value"] if self.entry else self.control["custom_id"])

    @property
    def name(self) -> str:
        """A tick goes by the name of its menu, as several menus share one kind of tick."""
        is_tick = isinstance(self.struct, ids.Tick)
        return named(ids.decode(self.control["custom_id"]) if is_tick else self.struct)

    def is_a(self, kinds) -> bool:
        return isinstance(self.struct, kinds) or isinstance(ids.decode(self.control["custom_id"]), kinds)

    def by(self, player):
        if self.entry:
            return player.select(self.message, self.entry["value"], menu=self.control["custom_id"])
        return player.click(self.message, self.control["custom_id"])


def messages(shown) -> list:
    """Return a reply's messages, or a lone message in a list."""
    return list(filter(None, [shown.message, *shown.followups])) if isinstance(shown, Reply) else [shown]


def offers(shown) -> Iterator[Offer]:
    for message in messages(shown):
        for control in message.controls:
            for entry in () if control.get("disabled") else control.get("options", [None]):
                if not (entry and entry.get("default")):
                    yield Offer(message, control, entry)


class Tap:
    """Uses the first control of a kind that has these fields. A field may be given as a test."""

    def __init__(self, kind: type[ids.Control], label: str = "", **fields) -> None:
        self.kind, self.label, self.fields = kind, label, fields
        words = [it for name, it in fields.items() if isinstance(it, str) and name not in ("game", "name_id")]
        self.name = f"[{' '.join([kind.__struct_config__.tag, *words])}]"

    def find(self, shown) -> Offer | None:
        return next(filter(self._fits, offers(shown)), None)

    def _fits(self, offer: Offer) -> bool:
        if not offer.is_a(self.kind) or self.label not in (offer.entry or offer.control)["label"]:
            return False
        pairs = ((wanted, getattr(offer.struct, name)) for name, wanted in self.fields.items())
        return all(wanted(value) if callable(wanted) else wanted == value for wanted, value in pairs)

    async def __call__(self, player, shown) -> Reply:
        if not (offer := self.find(shown)):
            raise NotTimed(f"{self.name} is not offered under: {shown.text[:200]}")
        return await offer.by(player)


def is_refusal(reply: Reply) -> bool:
    """A large battle's panel for the game master opens with plain words, as a refusal does."""
    return reply.refused and not Tap(gm_ids.ShowPanel).find(reply)


class Fill:
    """Answers a box of this kind. Fields that are left out stay as they are."""

    def __init__(self, kind: type[ids.Control], *answers: str) -> None:
        self.kind, self.answers, self.name = kind, answers, f"[{kind.__struct_config__.tag}] box"

    async def __call__(self, player, shown) -> Reply:
        if shown.kind != MODAL or not isinstance(ids.decode(shown.body["custom_id"]), self.kind):
            raise NotTimed(f"{self.name} did not open: {shown.text[:200]}")
        return await player.submit(shown, *self.answers)


async def follow(player, source, *steps: Tap | Fill) -> Reply:
    """Take each step on the answer to the last, starting from what `source()` brings up."""
    shown = await source()
    for step in steps:
        if isinstance(shown, Reply):
            await shown.finished()
        shown = await step(player, shown)
    return await shown.finished()


def tapped(player, source, *steps: Tap | Fill, note: str = "") -> Case:
    """Return the case that times the last of these steps."""
    return Case(", ".join(filter(None, [steps[-1].name, note])), partial(follow, player, source, *steps))


def every_step(player, source, *steps: Tap | Fill, note: str = "") -> Iterator[Case]:
    for end in range(len(steps)):
        yield tapped(player, source, *steps[: end + 1], note=note)


async def every_variety(table: Table, player, source, *kinds: type[ids.Control]) -> Cases:
    """Yield a case for each variety of these controls that `source()` offers, such as `[command undo]`."""

    async def offered() -> dict[str, Offer]:
        found = [it for it in offers(await (await source()).finished()) if it.is_a(kinds)]
        return {it.name: it for it in reversed(found)}

    async def use(name: str) -> Reply:
        # What an attack's reply offers depends on its dice.
        for _ in range(_TRIES):
            before = table.stored
            if offer := (await offered()).get(name):
                return await offer.by(player)
            await rewind(table, before)
        raise NotTimed("It is seldom offered.")

    before, names = table.stored, await offered()
    await rewind(table, before)
    for name in sorted(names):
        yield Case(f"[{name}]", partial(use, name))


def asking(player, command: str, /, **options):
    """Return a source that types this command."""
    return partial(player.slash, command, **options)


def typed(step: Typed, first: Typed | None = None, note: str = "") -> Case:
    """Return the case of a command. `first` prepares for it, and may be refused if that is done already."""

    async def do():
        if first:
            await (await first.player.slash(first.command, **first.options)).finished()
        return await step.player.slash(step.command, **step.options)

    return Case(", ".join(filter(None, [f"/{step.command}", note])), do)


def suggestions(player, fake, families: tuple[str, ...], context: dict) -> Iterator[Case]:
    """Yield each autocomplete of the commands that begin with these words.

    Nothing is typed yet, which is when there is most to offer, and the earlier options are filled in.
    """
    for command, options in commands(fake.rest.commands):
        names = [option["name"] for option in options]
        for place, option in enumerate(options):
            if option.get("autocomplete") and command.split()[0] in families:
                given = {name: context[name] for name in names[:place] if name in context}
                ask = partial(player.autocomplete, command, option["name"], **given)
                yield Case(f"suggest /{command} {option['name']}", ask)


async def agreed(step: Typed) -> Reply:
    """Send a command that asks first, and press its red button."""
    question = await step.send()
    [button] = [control for control in question.controls if control.get("style") == _DANGER]
    return await (await step.player.click(question, button["custom_id"])).finished()


async def posted(fake, channel, tap: Tap):
    """Wait for a message in the channel that offers this, and return the latest."""
    return await until(lambda: next(filter(tap.find, reversed(fake.messages(channel))), None), tap.name)


def another(table: Table) -> Table:
    """Return the same people in a new channel, for a case that cannot be undone."""
    other = Table(table.fake, table.game, table.mode, table.models, table.field, table.channel.guild)
    other.ann, other.bob = other.players = [it.at(other.channel) for it in table.players]
    other.una = table.una.at(other.channel)
    return other


async def rewind(table: Table, before) -> None:
    """Undo whatever has been done to the table's battle since, secret steps included."""
    await table.rewind(before)
    if before and before.battle.gm:
        for _ in table.stored.battle.secret_steps[len(before.battle.secret_steps) :]:
            await table.undo().send()
