"""Steps of a battle as headlines: who did what to whom. It reads facts, and never searches sentences."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from umpire.board import grid
from umpire.board.grid import Square
from umpire.engine.actions import Move, Timing
from umpire.engine.game import Game
from umpire.engine.report import ROLL, Event, Fact, ReportEntry, mention
from umpire.engine.state import BOT, Battle, Model
from umpire.text.words import count, listing

HEADLINES = {
    "kill": "{actor} cuts down {target}",
    "kill by shot": "{actor} shoots down {target}",
    "kill in reply": "{actor} fights back and cuts down {target}",
    "hit": "{actor} hits {target}{times}: {condition}",
    "hit by shot": "{actor} shoots {target}{times}: {condition}",
    "hit in reply": "{actor} hits back at {target}{times}: {condition}",
    "miss": "{actor} attacks {target}{times}: no harm done",
    "miss by shot": "{actor} shoots at {target}{times}: no harm done",
    "break": "{actor} strikes {target}: {condition}",
    "close": "{actor} closes with {target}",
    "advance": "{actor} advances{where}",
    "move": "{actor} moves{where}",
    "wait": "{actor} stays put",
}
"""A game's `headlines` can replace these, word one action's blows (`hit by ram`), or reword another fact."""
SHARED = {
    "close": "{actors} close with {target}",
    "advance": "{actors} advance",
    "move": "{actors} move",
    "wait": "{actors} stay put",
    "deploy": "{actors} take their places",
}
"""The line of several models that do the same. A game's `shared_headlines` adds its own kinds of fact."""
_BOOKKEEPING = {"round", "done", "all done", "bot done", "deployed", "deployment order", "open", "ready"}
# Its words are the step's note.
_BOOKKEEPING.add("narrate")
_STANCES = {"standing order", "declare", "undeclare"}
_MOST_NAMES = 4
_TIMES = {1: "", 2: " twice", 3: " three times", 4: " four times", 5: " five times", 6: " six times"}


class Rank(IntEnum):
    """How much a line matters, the least first."""

    BOOKKEEPING = auto()
    MINOR = auto()
    MOVE = auto()
    MISS = auto()
    DEED = auto()
    HARM = auto()
    NEWS = auto()
    NOTE = auto()
    """A player's own words."""
    KILL = auto()
    RESULT = auto()


class Headline(NamedTuple):
    text: str
    rank: Rank
    step: int
    fallen: tuple[Model, ...] = ()


def standing(events: Sequence[Event]) -> list[Event]:
    """Leave out the steps that were undone. The undos themselves stay."""
    if events and events[-1].step - events[0].step >= len(events):
        # Steps are missing, so the caller has left them out already.
        return list(events)
    kept: list[Event] = []
    undos: list[Event] = []
    for event in events:
        if not is_undo(event):
            # A logged roll is never undone.
            (undos if event.kind == ROLL else kept).append(event)
            continue
        undos.append(event)
        # An undo takes back a person's step, and the bot's turns since.
        while kept and kept.pop().user == BOT:
            pass
    return sorted(kept + undos, key=lambda event: event.step)


def is_undo(event: Event) -> bool:
    return event.kind == "Undo"


def headlines(game: Game, battle: Battle, events: Sequence[Event]) -> list[Headline]:
    """Tell these steps, oldest first. Bookkeeping is told only if nothing else has happened."""
    lines = _Teller(game, battle).tell(standing(events))
    return [line for line in lines if line.rank > Rank.BOOKKEEPING] or lines[-2:]


@dataclass
class _Blows:
    """What one model has done to another."""

    actor: Model
    target: Model
    manner: str = ""
    tries: int = 0
    hits: int = 0
    condition: str = ""
    wounded: bool = False
    killed: bool = False
    step: int = 0


@dataclass
class _Shared:
    """The same thing done by any number of one side's models, with each one's latest fact and words."""

    kind: str
    done: dict[int, tuple[Fact, str, int]] = field(default_factory=dict)


class _Teller:
    def __init__(self, game: Game, battle: Battle) -> None:
        self.game, self.battle = game, battle
        self.models = {model.id: model for model in battle.models}
        self.templates, self.shared = {**HEADLINES, **game.headlines}, {**SHARED, **game.shared_headlines}
        self.moves = {it.key for it in game.actions if isinstance(it, Move)}
        self.stances = _STANCES | {it.key for it in game.actions if it.timing is Timing.ANY}
        self.items: dict[Hashable, Headline | _Blows | _Shared] = {}
        """What is to be told, in the order in which each was last added to."""
        self.routine: dict[int, list[_Shared]] = {}
        """The shared lines that each model is on."""
        self.began: dict[int, Square] = {}
        self.kills: Counter[tuple[int | None, int | None]] = Counter()
        """For each attacker and target, how many of their lines are closed, as kills since healed."""
        self.added = 0

    def tell(self, events: list[Event]) -> list[Headline]:
        undos = [event for event in events if is_undo(event)]
        readied = max((event.step for event in events if event.kind == "Ready"), default=0)
        for event in events:
            if not is_undo(event):
                for entry in event.report.entries:
                    self._read(event, entry, in_lobby=event.step < readied)
            elif event is undos[-1]:
                who = listing(dict.fromkeys(mention(undo.user) for undo in undos))
                rank = Rank.NEWS if event is events[-1] else Rank.MINOR
                text = f"{who} undid {count(len(undos), 'step')}"
                if event is events[0] and (facts := event.report.entries[0].facts):
                    # What it took back may still stand in the record above.
                    text = f"{who} undid {facts[0].values['steps']}"
                self._add(Headline(text, rank, event.step))
            if event.report.narration:
                self._add(Headline(event.report.narration, Rank.NOTE, event.step))
        if events and events[-1].report.entries:
            self._add_last_words(events[-1].report.entries[-1], events[-1].step)
        return [line for item in self.items.values() if (line := self._word(item))]

    def _add_last_words(self, entry: ReportEntry, step: int) -> None:
        if self.battle.choice and entry.facts and entry.facts[-1].kind == "attack":
            # The game's own words say what has been earned, and so why there is a choice.
            key = self._key_of_blows(entry.facts[-1].actor, entry.facts[-1].target)
            if isinstance(blows := self.items.get(key), _Blows) and not blows.hits:
                del self.items[key]
            self._add(Headline(entry.alone, Rank.NEWS, step))
        elif self.battle.result and not entry.facts:
            # An old log does not say which entry is the result, but the result comes last.
            self._add(Headline(entry.alone, Rank.RESULT, step), self.added)

    def _add(self, item: Headline | _Blows | _Shared, key: Hashable = None) -> None:
        """Put an item last, in place of any with the same key."""
        if key is None:
            key = self.added = self.added + 1
        self.items.pop(key, None)
        self.items[key] = item

    def _read(self, event: Event, entry: ReportEntry, in_lobby: bool) -> None:
        if not entry.facts:
            self._add(Headline(entry.alone, Rank.MINOR if entry.minor else Rank.HARM, event.step))
        for fact in entry.facts:
            actor, target = (None if id is None else self.models.get(id) for id in (fact.actor, fact.target))
            if fact.kind == "attack" and actor and target and (fact.conditions or not fact.changes):
                self._attack(fact, actor, target, event.step)
            elif actor and (kind := self._shared_kind(fact)):
                self._share(kind, fact, actor, entry, event.step)
            else:
                line = self._in_own_words(fact, entry, event, in_lobby)
                # Only the latest is told of the same thing done again.
                key = fact.kind, entry.actor or fact.actor, fact.target, fact.values.get("label")
                self._add(line, key if actor and line.rank < Rank.HARM else None)

    def _shared_kind(self, fact: Fact) -> str:
        if fact.changes or fact.target is not None:
            return ""
        if fact.contact:
            return "close"
        if fact.kind in self.moves or len(fact.moves) > 1:
            return "move"
        return fact.kind if fact.kind in self.shared else ""

    def _in_own_words(self, fact: Fact, entry: ReportEntry, event: Event, in_lobby: bool) -> Headline:
        """Tell a fact as it was told at the time."""
        harmed = [change for change in fact.changes if change.after < change.before]
        fallen = tuple(self.models[it.model] for it in harmed if not it.after and it.model in self.models)
        if fact.kind in ("victory", "draw"):
            return Headline("🏆 " * (fact.kind == "victory") + entry.alone, Rank.RESULT, event.step)
        if fact.kind == "event":
            return Headline(entry.alone, Rank.NOTE, event.step)
        if fallen:
            return Headline(f"{_mark(fallen[0], True)} {entry.alone}", Rank.KILL, event.step, fallen)
        if harmed:
            return Headline(f"🩸 {entry.alone}", Rank.HARM, event.step)
        stance = fact.kind in self.stances and not fact.dice
        preparation = (stance and event.user == BOT) or (in_lobby and fact.kind == "join")
        if preparation or fact.kind in _BOOKKEEPING or fact.kind in self.game.bookkeeping:
            rank = Rank.BOOKKEEPING
        elif fact.actor is None:
            rank = Rank.NEWS if fact.target is None or not fact.changes else Rank.DEED
        elif stance or (fact.target is None and not fact.dice):
            rank = Rank.MINOR
        else:
            rank = Rank.DEED
        return Headline(self._reworded(fact) or entry.alone, rank, event.step)

    def _reworded(self, fact: Fact) -> str:
        """Word a fact by the game's headline for it, where its own sentence does not say who did it."""
        actor, target = (None if id is None else self.models.get(id) for id in (fact.actor, fact.target))
        if fact.kind in HEADLINES or fact.kind not in self.templates or not (actor and target):
            return ""
        return self.templates[fact.kind].format_map(
            {**fact.values, "actor": actor.name, "target": target.name}
        )

    def _attack(self, fact: Fact, actor: Model, target: Model, step: int) -> None:
        # That a model attacked says enough of how it got there, or loaded.
        for shared in self.routine.pop(actor.id, []):
            shared.done.pop(actor.id, None)
        action, hit_back = fact.values.get("action"), actor.id in fact.conditions
        manner = (
            f" by {action}"
            if f"hit by {action}" in self.templates
            else " by shot" * (action in self.game.shots)
        )
        if hit_back and any(change.model == target.id and not change.after for change in fact.changes):
            # A model's last blow is told before its fall.
            self._blow(fact, target, actor, "", step)
            hit_back = False
        if target.id in fact.conditions or not hit_back:
            self._blow(fact, actor, target, manner, step)
        if hit_back:
            self._blow(fact, target, actor, " in reply", step)

    def _key_of_blows(self, actor: int | None, target: int | None) -> Hashable:
        return actor, target, self.kills[actor, target]

    def _blow(self, fact: Fact, actor: Model, target: Model, manner: str, step: int) -> None:
        key = self._key_of_blows(actor.id, target.id)
        blows = self.items.get(key)
        if not isinstance(blows, _Blows):
            blows = _Blows(actor, target)
        elif blows.killed:
            # It has been healed since, and the kill keeps its line.
            self.kills[actor.id, target.id] += 1
            key, blows = self._key_of_blows(actor.id, target.id), _Blows(actor, target)
        blows.tries += 1
        if target.id in fact.conditions:
            blows.hits += 1
            blows.condition = fact.conditions[target.id]
        elif blows.hits:
            # The line stays where it is, or its condition might follow a later one.
            return
        # Among plain shots, one that the game words in its own way is what the line tells of.
        if manner != " by shot" or blows.manner.removeprefix(" by ") not in self.game.shots:
            blows.manner = manner
        blows.step = step
        for change in fact.changes:
            if change.model == target.id and change.after < change.before:
                blows.wounded, blows.killed = True, not change.after
        self._add(blows, key)

    def _share(self, kind: str, fact: Fact, actor: Model, entry: ReportEntry, step: int) -> None:
        shared = self.items.get((kind, actor.side))
        if not isinstance(shared, _Shared):
            shared = _Shared(kind)
        alone = entry.alone if len(entry.facts) == 1 and kind != "wait" else ""
        for id in self.models.keys() & {actor.id, *fact.moves}:
            earlier = self.routine.setdefault(id, [])
            if kind == "wait" and earlier:
                return
            for line in earlier:
                if line.kind in ("wait", "move", "close") and kind in ("move", "close"):
                    line.done.pop(id, None)
            if not any(line is shared for line in earlier):
                earlier.append(shared)
            if id in fact.moves:
                self.began.setdefault(id, fact.moves[id][0])
            shared.done[id] = fact, alone, step
        self._add(shared, (kind, actor.side))

    def _word(self, item: Headline | _Blows | _Shared) -> Headline | None:
        if isinstance(item, _Blows):
            return self._word_blows(item)
        if isinstance(item, _Shared):
            return self._word_shared(item) if item.done else None
        return item

    def _word_blows(self, blows: _Blows) -> Headline:
        target, times = blows.target, blows.hits or blows.tries
        result = "kill" if blows.killed else "hit" if blows.hits else "miss"
        if blows.killed and target.sheet.fixture:
            result = "break"
        text = self.templates.get(result + blows.manner, self.templates[result]).format(
            actor=blows.actor.name,
            target=target.name,
            condition=blows.condition,
            times=_TIMES.get(times, f" ({times} times)"),
        )
        if blows.wounded:
            text = f"{_mark(target, blows.killed)} {text}"
        if blows.killed:
            return Headline(text, Rank.KILL, blows.step, (target,))
        # A wound matters less once its victim has fallen.
        return Headline(text, Rank.HARM if blows.hits and target.present else Rank.MISS, blows.step)

    def _word_shared(self, shared: _Shared) -> Headline:
        kind, ids = shared.kind, sorted(shared.done)
        fact, alone, _ = shared.done[ids[0]]
        rank = Rank.MOVE if kind in ("move", "close") else Rank.MINOR
        if kind == "move" and self._advanced(shared):
            kind = "advance"
        met = dict.fromkeys(id for it, _, _ in shared.done.values() for id in it.contact[:1])
        foes = listing((self.models[id].name for id in met if id in self.models), most=_MOST_NAMES)
        names = listing((self.models[id].name for id in ids), most=_MOST_NAMES)
        if len(ids) > 1:
            text = self.shared[kind].format(actors=names, target=foes or "the enemy")
        elif kind == "close" or (rank is Rank.MOVE and fact.moves):
            where = f" to {grid.name(fact.moves[ids[0]][-1])}" if ids[0] in fact.moves else ""
            text = self.templates[kind].format(actor=names, target=foes or "the enemy", where=where)
        else:
            text = alone or self.templates[kind].format(actor=names, where="")
        return Headline(text, rank, max(step for _, _, step in shared.done.values()))

    def _advanced(self, shared: _Shared) -> bool:
        """Tell whether these models, taken together, have come nearer to the middle of the enemy."""
        ends = {id: fact.moves[id][-1] for id, (fact, _, _) in shared.done.items() if id in fact.moves}
        foes = self.battle.foes(self.models[next(iter(shared.done))])
        if not (squares := [foe.square for foe in foes if foe.square]):
            return False
        middle = sum(x for x, _ in squares) // len(squares), sum(y for _, y in squares) // len(squares)
        gains = (
            grid.distance(self.began[id], middle) - grid.distance(end, middle) for id, end in ends.items()
        )
        return sum(gains) > 0


def _mark(victim: Model, killed: bool) -> str:
    return "💥" if victim.sheet.fixture else "💀" if killed else "🩸"
