"""What the bot has said: messages, and its replies to interactions."""

import asyncio
import re
from dataclasses import dataclass, field

from tests.support.loopback.world import Channel, Upload

EPHEMERAL, LOADING = 1 << 6, 1 << 7
MESSAGE, DEFER, DEFER_UPDATE, UPDATE, CHOICES, MODAL = range(4, 10)
# Seconds before a wait fails. Far over Discord's three, so that a busy machine fails no test.
PATIENCE = 30


async def until(condition, what):
    """Waits for `condition()` to be true, and returns it."""
    for _ in range(PATIENCE * 200):
        if result := condition():
            return result
        await asyncio.sleep(0.005)
    raise TimeoutError(f"Gave up waiting for {what}")


def walk(node):
    """Every object in a payload, at any depth, in reading order."""
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from walk(child)


class Shown:
    """Text and controls, in `data`."""

    @property
    def text(self):
        parts = walk([self.data.get("embeds"), self.data.get("components")])
        words = [part.get(key) for part in parts for key in self._worded(part)]
        return re.sub(
            r"<(/[a-z -]+):\d+>", r"\1", "\n".join(filter(None, [self.data.get("content"), *words]))
        )

    @staticmethod
    def _worded(part):
        if "label" in part or "custom_id" in part:
            return ()
        is_field = "name" in part and "value" in part
        return ("name", "value") if is_field else ("title", "description", "content", "text")

    @property
    def controls(self):
        return [part for part in walk(self.data.get("components")) if "custom_id" in part]

    def find(self, label):
        """The button or menu with this label, placeholder or custom id; or the menu that offers it."""
        for control in self.controls:
            if label in (control.get("label"), control.get("placeholder"), control["custom_id"]):
                return control
        for control in self.controls:
            if any(label in (option["label"], option["value"]) for option in control.get("options", [])):
                return control
        offered = [
            part.get("label") or part.get("placeholder") or part["custom_id"] for part in self.controls
        ]
        raise LookupError(f"No {label!r} among {offered}, under: {self.text}")


@dataclass(frozen=True)
class Message(Shown):
    """A message at one moment. An edit makes a new one, so an old one still has its old buttons."""

    channel: Channel
    data: dict
    files: list[Upload]

    @property
    def id(self):
        return int(self.data["id"])

    @property
    def private(self):
        return bool(self.data["flags"] & EPHEMERAL)


@dataclass
class Reply(Shown):
    """One interaction, and all that the bot did about it."""

    interaction: dict = field(repr=False)
    channel: Channel
    source: Message | None = field(repr=False)
    """The message whose control was used."""
    kind: int | None = None
    body: dict = field(default_factory=dict)
    """The callback's data, as sent."""
    latency: float = 0.0
    """Seconds from sending the interaction to having read the callback."""
    took: float = 0.0
    """The same, but to the last of the edits and follow-ups."""
    message: Message | None = field(default=None, repr=False)
    """The original response, as this interaction last left it."""
    followups: list[Message] = field(default_factory=list)
    edits: int = 0
    expired: bool = False
    """Its first answer came too late, so nothing more can be done with it."""
    sent_at: float = 0.0
    answered: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def data(self):
        return self.message.data if self.message else self.body

    @property
    def private(self):
        return bool(self.data.get("flags", 0) & EPHEMERAL)

    @property
    def refused(self):
        """Umpire opens an answer with a bold verdict, small print, the dice still wanted or a new thread."""
        answers = self.text.startswith(("**", "-#", "Still to roll", "Your battle is in"))
        answers |= "\n-# Only you see this." in self.text
        # The answer to Dice may open with any headline. A refusal comes before any die is rolled.
        return self.kind == MESSAGE and self.private and not answers and "🎲" not in self.text

    @property
    def id(self):
        return int(self.interaction["id"])

    @property
    def choices(self):
        return [choice["name"] for choice in self.body["choices"]]

    async def finished(self):
        """Waits until a deferred reply has been filled in."""
        deferred = self.kind in (DEFER, DEFER_UPDATE)
        await until(lambda: not deferred or self.edits or self.followups, "a deferred reply")
        return self
