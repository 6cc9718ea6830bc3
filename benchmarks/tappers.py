"""Players who read only the live card. Each yields what it would tap, the best first.

The two purposeful ones play one plain strategy: attack if you can, else get ready to, else advance.
"""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from cogs.ui import ids

_PRIMARY = 1
_ENDINGS = ("End turn", "Done")


class Tap(NamedTuple):
    kind: str
    """What it is counted under, to show where the taps go."""
    control: dict
    entry: dict | None = None

    def by(self, player, card):
        """Return the bot's reply, to be awaited."""
        if self.entry:
            return player.select(card, self.entry["value"], menu=self.control["custom_id"])
        return player.click(card, self.control["custom_id"])


def buttons(card, kind: str, *labels: str) -> list[Tap]:
    return [Tap(kind, it) for it in card.controls if it.get("label") in labels and not it.get("disabled")]


def entries(card, kind: str, placeholder: str, label: str = "") -> list[Tap]:
    """Both patterns are matched from the start."""
    return [
        Tap(kind, menu, entry)
        for menu in card.controls
        if re.match(placeholder, menu.get("placeholder", ""))
        for entry in menu["options"]
        if re.match(label, entry["label"])
    ]


def _answers(card) -> list[Tap]:
    """Deploy where the models stand, and give the first answer to a question."""
    if deploy := buttons(card, "setting up", "Deploy as shown"):
        return deploy
    if buttons(card, "", *_ENDINGS):
        return []
    return [Tap("answer", it) for it in card.controls if it.get("style") == _PRIMARY]


class WithOrders:
    """The player of f521fb5, which has single orders and Same for the rest.

    That card stays on a model that can do nothing useful, so this player chooses the others before it ends
    the turn. It goes back to one that it has found idle only if the turn would otherwise be empty.
    """

    def __init__(self) -> None:
        self.idle = set()
        self.new_turn()

    def new_turn(self) -> None:
        self.leader, self.seen, self.ordered, self.fought = None, set(), set(), set()
        self.heading = {}

    def __call__(self, card) -> Iterator[Tap]:
        yield from _answers(card)
        models = {_name(tap): tap for tap in entries(card, "choose a model", "Choose a model…")}
        attacks = entries(card, "attack", ".* attacks…")
        moves = entries(card, "move", ".* moves…", "(Move|Run|Sprint|March) towards ")
        names = [name for name, tap in models.items() if tap.entry.get("default")]
        names += [tap.control["placeholder"].rpartition(" ")[0] for tap in attacks + moves]
        name, same = next(iter(names), None), buttons(card, "Same for the rest", "Same for the rest")
        # It copies a whole activation, so it saves most once the leader has finished.
        if name != self.leader:
            yield from same
        self.leader = name
        self.seen.add(name)
        if attacks:
            self.fought.add(name)
        orders = [
            *attacks[:1],
            *entries(card, "nock or load", "Something else…", "(Nock|Load)$"),
            *buttons(card, "nock or load", "Nock", "Load"),
            *self._advance(name, moves),
        ]
        if orders:
            self.ordered.add(name)
            self.idle.discard(name)
        elif name not in self.ordered:
            self.idle.add(name)
        yield from orders
        yield from same
        if buttons(card, "", "End turn"):
            unseen = sorted((name for name in models if name not in self.seen), key=self.idle.__contains__)
            yield from (models[name] for name in unseen if name not in self.idle or not self.ordered)
        yield from buttons(card, "end turn", *_ENDINGS)

    def _advance(self, name: str | None, moves: list[Tap]) -> list[Tap]:
        """Keep to one heading for the turn, at the fastest pace, and never walk out of a fight."""
        if not moves or name in self.fought:
            return []
        heading = self.heading.setdefault(name, moves[0].entry["label"].partition(" ")[2])
        return [tap for tap in moves if tap.entry["label"].partition(" ")[2] == heading][-1:]


def _name(tap: Tap) -> str:
    """An entry has its side's marker before the name, and on a map its tag after."""
    return tap.entry["label"].partition(" ")[2].partition(" (")[0]


class WithPlans:
    """The player of this release."""

    def new_turn(self) -> None:
        """Carry on does its remembering for it."""

    def __call__(self, card) -> Iterator[Tap]:
        yield from _answers(card)
        yield from entries(card, "Carry on", "Give ", "Carry on$")
        yield from largest_group(card)
        yield from attack_plans(card)[:1]
        yield from entries(card, "place", "Send ", "1 · ")
        yield from buttons(card, "end turn", *_ENDINGS)


def attack_plans(card) -> list[Tap]:
    offers = ((tap, ids.decode(tap.entry["value"])) for tap in entries(card, "attack plan", "Give "))
    return [tap for tap, it in offers if isinstance(it, ids.GivePlan) and it.plan.kind == "attack"]


def largest_group(card) -> list[Tap]:
    """Return nothing if there is no group, or if one has been chosen."""
    choices = entries(card, "choose a group", "Choose a model…")
    groups = [tap for tap in choices if ids.decode(tap.entry["value"]).view.group is not None]
    if not groups or any(tap.entry.get("default") for tap in groups):
        return []
    return [max(groups, key=_group_size)]


def _group_size(tap: Tap) -> int:
    """Its label may give the number, and its description lists the names."""
    if number := re.search(r"\d+", tap.entry["label"]):
        return int(number[0])
    return len(re.split(", | and ", tap.entry.get("description", "")))


class AtRandom:
    """Any control that is enabled, and then any of its entries."""

    def __init__(self, seed: str) -> None:
        self.luck = Random(seed)

    def new_turn(self) -> None:
        """It remembers nothing."""

    def __call__(self, card) -> Iterator[Tap]:
        while True:
            control = self.luck.choice([it for it in card.controls if not it.get("disabled")])
            entry = self.luck.choice(control["options"]) if "options" in control else None
            yield Tap("any", control, entry)

    def square(self) -> str:
        """Every shipped map has these."""
        return f"{self.luck.choice('ABCDEFGHIJKL')}{self.luck.randint(1, 10)}"
