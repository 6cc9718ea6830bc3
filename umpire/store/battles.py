"""Battles: the log of each, and a stack of its latest states with the present one on top."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import DecodeError

from umpire.engine import wording
from umpire.engine.game import Game
from umpire.engine.report import Event, Report
from umpire.engine.state import BOT, Battle
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import UNDO_STEPS
from umpire.store import codec, seats
from umpire.store.queries import Queries
from umpire.store.reminders import IDLE


class Channel(NamedTuple):
    guild: int
    """0 in a direct message."""
    channel: int
    parent: int | None = None
    """A thread's channel."""


class Undoable(NamedTuple):
    """What an undo takes back: a person's latest step, and the bot's turn if that followed it."""

    events: list[Event]
    """The newest first."""
    sealed: bool
    earlier: Battle
    since: int


class LiveCard(NamedTuple):
    message: int
    step: int
    """The step that it shows."""
    story_after: int
    """Its text tells the steps after this one."""


class Step(NamedTuple):
    """An event without its report."""

    step: int
    user: int
    kind: str


class Replayed(Refusal):
    def __init__(self) -> None:
        super().__init__("That has been counted already.")


class UnreadableBattle(Refusal):
    """A stored battle cannot be decoded. It is left as it is, for the host to mend."""

    def __init__(self, battle: int) -> None:
        super().__init__(
            f"Battle {battle} is damaged, and Umpire cannot read it. It is kept, and logged for the host. "
            "To play here again, use /battle new."
        )
        self.battle = battle


@dataclass
class StoredBattle:
    """A battle, where it is being played, and how far it has got."""

    id: int
    guild: int
    channel: int
    step: int
    """The number of its latest event. It only ever rises, even on an undo."""
    depth: int
    """The height of its stack of states, which an undo lowers."""
    since: int
    """When the present turn began."""
    card: int | None
    """The message that holds the live turn card."""
    texts: tuple[str, ...]
    """The profiles and the scenario, which its states refer to by number."""
    battle: Battle
    seats: dict[int, int]
    """Its rows of `seats`: each member, and whether the battle is waiting for them."""
    at: int
    """When its latest event happened."""
    packed: bytes = b""
    """Its state as it was read or last saved."""

    @property
    def version(self) -> str:
        """What a control holds, to tell when it is out of date.

        The step alone would not do: after a backup is restored, play reaches the same steps again.
        """
        return f"{self.step}.{self.at}"

    @property
    def game(self) -> Game:
        return GAMES[self.battle.game]

    @property
    def due(self) -> int | None:
        """When the present turn of a chat game becomes overdue."""
        battle = self.battle
        running = battle.started and not battle.at_table and not battle.result
        return self.since + battle.pace_hours * 3600 if running else None


_BATTLES = """select b.id, guild, channel, b.step, b.depth, b.since, card, texts, game, state, at
    from battles b join states s on s.battle = b.id and s.depth = b.depth
    join events e on e.battle = b.id and e.step = b.step"""


class Battles(Queries):
    def _stored(self, row: tuple[Any, ...]) -> StoredBattle:
        id, guild, channel, step, depth, since, card, count, game, state, at = row
        query = "select text from texts where battle = ? order by number limit ?"
        texts = tuple(text for (text,) in self.db.execute(query, [id, count]))
        with self._decoding(id):
            battle = codec.unpack(GAMES[game], state, texts)
        return StoredBattle(
            id, guild, channel, step, depth, since, card, texts, battle, seats.of(battle), at, state
        )

    @contextmanager
    def _decoding(self, battle: int) -> Iterator[None]:
        """Turn a failure to decode into `UnreadableBattle`, and log it once for each battle."""
        try:
            yield
        except (DecodeError, zlib.error, Refusal, LookupError, TypeError):
            self._log_damage("Battle %s cannot be decoded, and is kept as it is", battle)
            raise UnreadableBattle(battle) from None

    def latest(self, channel: int) -> StoredBattle | None:
        """Return the channel's newest battle, or raise `UnreadableBattle`."""
        query = f"{_BATTLES} where channel = ? and not set_aside order by b.id desc limit 1"
        row = self.db.execute(query, [channel]).fetchone()
        return self._stored(row) if row else None

    def game_in(self, channel: int) -> str | None:
        query = "select game from battles where channel = ? and not set_aside order by id desc limit 1"
        return self._value(query, channel)

    def by_id(self, battle: int) -> StoredBattle | None:
        """Return the battle, or None if it is gone or cannot be decoded."""
        row = self.db.execute(f"{_BATTLES} where b.id = ?", [battle]).fetchone()
        with suppress(UnreadableBattle):
            return self._stored(row) if row else None
        return None

    def _report(self, battle: int, stored: bytes) -> Report:
        with suppress(UnreadableBattle), self._decoding(battle):
            return codec.unpack_report(stored)
        return Report([wording.notice("damaged")])

    def events(self, battle: int, after: int = 0, most: int = -1) -> list[Event]:
        return list(self.fetch_events(battle, after, most))

    def fetch_events(self, battle: int, after: int = 0, most: int = -1) -> Iterator[Event]:
        """Read the events now, and decode each as it is asked for, which any thread may do."""
        query = """select step, user, at, kind, report from events
            where battle = ? and step > ? order by step limit ?"""
        rows = self.db.execute(query, [battle, after, most]).fetchall()
        return (Event(step, user, at, kind, self._report(battle, raw)) for step, user, at, kind, raw in rows)

    def attacks_after(self, battle: int, step: int) -> list[tuple[int | None, int | None]]:
        """Return the attacker and target of each later attack, the newest first."""
        query = "select report from events where battle = ? and step > ? order by step desc"
        found: list[tuple[int | None, int | None]] = []
        for (raw,) in self.db.execute(query, [battle, step]).fetchall():
            with suppress(UnreadableBattle), self._decoding(battle):
                found += reversed(codec.attacks_in(raw))
        return found

    def latest_steps(self, battle: int, most: int) -> list[Step]:
        """Return up to `most` steps, the newest first."""
        query = "select step, user, kind from events where battle = ? order by step desc limit ?"
        return list(map(Step._make, self.db.execute(query, [battle, most])))

    def step_in(self, battle: int, version: str) -> int | None:
        """Return the step of a `StoredBattle.version`, or None if this battle never had that version."""
        step, _, at = version.partition(".")
        query = "select step from events where battle = ? and step = ? and at = ?"
        return self._value(query, battle, step, at)

    def step_of(self, battle: int) -> int | None:
        return self._value("select step from battles where id = ?", battle)

    def rewritten(self, stored: StoredBattle) -> bool:
        """Tell whether a secret step has changed the present state since this copy of it was read."""
        query = "select state != ? from states where battle = ? and depth = ?"
        return bool(self._value(query, stored.packed, stored.id, stored.depth))

    def undoable(self, stored: StoredBattle) -> Undoable | None:
        query = "select step, sealed, since, state from states where battle = ? order by depth desc"
        events: list[Event] = []
        any_sealed = False
        with closing(self.db.execute(query, [stored.id])) as rows:
            for step, sealed, since, state in rows:
                if events and events[-1].user != BOT:
                    with suppress(UnreadableBattle), self._decoding(stored.id):
                        earlier = codec.unpack(stored.game, state, stored.texts)
                        return Undoable(events, any_sealed, earlier, since)
                    raise Refusal("The record of the step before is damaged, so this one cannot be undone.")
                events += self.events(stored.id, after=step - 1, most=1)
                any_sealed |= bool(sealed)
        return None

    def has_seat(self, battle: int, user: int) -> bool:
        return bool(self.db.table("seats").count_where("battle = ? and user = ?", [battle, user]))

    def last_played(self, channel: int, user: int) -> int | None:
        """Return the id of the newest battle in this channel that the user had a part in."""
        query = "select max(id) from seats join battles on id = battle where user = ? and channel = ?"
        return self._value(query, user, channel)

    def next_on_server(self, guild: int, after: int) -> int:
        """Return the id of the server's next battle, or 0 if there is none."""
        return self._value("select min(id) from battles where guild = ? and id > ?", guild, after) or 0

    def create(self, place: Channel, battle: Battle, event: Event, interaction: int | None) -> StoredBattle:
        with self.db.atomic():
            # The battle before keeps only enough steps to be reopened: a person's, and the bot's after it.
            self.db.table("states").delete_where(
                """battle = (select max(id) from battles where channel = ? and not set_aside)
                and depth < (select depth - 2 from battles where id = battle)""",
                [place.channel],
            )
            row = {"guild": place.guild, "channel": place.channel, "step": 0, "depth": 0, "since": event.at}
            id = self.db.table("battles").insert(row | {"game": battle.game, "texts": 0}).last_rowid or 0
            stored = StoredBattle(
                id, place.guild, place.channel, 0, 0, event.at, None, (), battle, {}, event.at
            )
            self.record(stored, event, interaction, sealed=True)
        return stored

    def set_aside(self, battle: int) -> None:
        """Free the channel, players and fighters of a battle that cannot be read. Nothing of it is lost."""
        with self.db.atomic():
            self.db.table("battles").update(battle, {"set_aside": True})
            self.db.execute("update seats set waiting = ? where battle = ?", [IDLE, battle])
            self.free_fighters(battle)

    def bring_back(self, stored: StoredBattle) -> None:
        """Make an earlier battle its channel's latest, by setting aside those that came after it."""
        with self.db.atomic():
            query = "update battles set set_aside = id > :id where channel = :channel and id >= :id"
            self.db.execute(query, {"id": stored.id, "channel": stored.channel})
            stored.seats = {}
            self._index(stored)

    def delete(self, battle: int) -> None:
        self.db.table("battles").delete_where("id = ?", [battle])

    def record(self, stored: StoredBattle, event: Event, interaction: int | None, sealed: bool) -> None:
        """Save a step. A `sealed` one showed dice or needed consent, so its player cannot undo it alone."""
        state, texts = codec.pack(stored.battle, stored.texts)
        with self._with_event(stored, event, interaction):
            self._add_texts(stored.id, texts, len(stored.texts))
            stored.texts, stored.depth, stored.packed = texts, stored.depth + 1, state
            row = [stored.id, stored.depth, event.step, sealed, stored.since, state]
            self.db.execute("insert into states values (?, ?, ?, ?, ?, ?)", row)
            self._delete_states(stored.id, below=stored.depth - UNDO_STEPS)

    def record_secret(self, stored: StoredBattle) -> None:
        """Save a change to the present state that is no step, so that nothing a player holds goes stale."""
        known, stored.texts = len(stored.texts), codec.pack(stored.battle, stored.texts)[1]
        with self.db.atomic():
            self._add_texts(stored.id, stored.texts, known)
            self._rewrite_state(stored, stored.depth, stored.battle)
            self.db.execute("update battles set texts = ? where id = ?", [len(stored.texts), stored.id])

    def _add_texts(self, battle: int, texts: tuple[str, ...], known: int) -> None:
        for number in range(known, len(texts)):
            self.db.execute("insert into texts values (?, ?, ?)", [battle, number, texts[number]])

    def record_final(self, stored: StoredBattle, event: Event, interaction: int | None) -> None:
        """Save a step that cannot be undone, and delete every earlier state. Call it in a transaction."""
        self.record(stored, event, interaction, sealed=True)
        self._delete_states(stored.id, below=stored.depth)

    def record_keeping_undo(self, stored: StoredBattle, earlier: Battle, event: Event) -> None:
        """Log an event that rewrites the present state and the one before it, and delete all the others."""
        with self._with_event(stored, event, None):
            self._delete_states(stored.id, below=stored.depth - 1)
            self._rewrite_state(stored, stored.depth - 1, earlier)
            self._rewrite_state(stored, stored.depth, stored.battle)

    def take_back(self, stored: StoredBattle, steps: int, event: Event, interaction: int | None) -> None:
        with self._with_event(stored, event, interaction):
            stored.depth -= steps
            self.db.execute("delete from states where battle = ? and depth > ?", [stored.id, stored.depth])
            # It is written again because members' names are never undone.
            self._rewrite_state(stored, stored.depth, stored.battle, stored.since)

    def _rewrite_state(
        self, stored: StoredBattle, depth: int, battle: Battle, since: int | None = None
    ) -> None:
        query = "update states set state = ?, since = coalesce(?, since) where battle = ? and depth = ?"
        stored.packed = codec.pack(battle, stored.texts)[0]
        self.db.execute(query, [stored.packed, since, stored.id, depth])

    def _delete_states(self, battle: int, below: int) -> None:
        self.db.execute("delete from states where battle = ? and depth < ?", [battle, below])

    @contextmanager
    def _with_event(self, stored: StoredBattle, event: Event, interaction: int | None) -> Iterator[None]:
        """Log an event, in one transaction with the change of state that the block makes."""
        db, report = self.db, codec.pack_report(event.report)
        with db.atomic():
            try:
                row = [stored.id, event.step, event.user, event.at, event.kind, report, interaction]
                db.execute("insert into events values (?, ?, ?, ?, ?, ?, ?)", row)
            except sqlite3.IntegrityError:
                raise Replayed from None
            yield
            stored.step, stored.at = event.step, event.at
            db.execute(
                "update battles set step = ?, depth = ?, texts = ?, since = ?, due = ? where id = ?",
                [stored.step, stored.depth, len(stored.texts), stored.since, stored.due, stored.id],
            )
            self._index(stored)

    def _index(self, stored: StoredBattle) -> None:
        """Bring up to date the rows that say whom the battle is waiting for, and which fighters it holds."""
        stored.seats = seats.update(self.db, stored.id, stored.battle, stored.seats)
        if stored.battle.campaign is not None:
            self.free_fighters(stored.id)
            seats.engage_fighters(self.db, stored.id, stored.battle)

    def free_fighters(self, battle: int) -> None:
        self.db.execute("delete from engagements where battle = ?", [battle])

    def live_card(self, battle: int) -> LiveCard | None:
        query = "select card, card_step, story_after from battles where id = ? and card"
        row = self.db.execute(query, [battle]).fetchone()
        return LiveCard(*row) if row else None

    def swap_card(self, battle: int, step: int, message: int, story_after: int = 0) -> int | None:
        """Make the card of the later step the live one, this or the stored one, and return any other."""
        old = self.live_card(battle)
        if old and (old.step, old.message) > (step, message):
            return None if old.message == message else message
        # Waiting for the disk takes 220 µs against 18, a tenth of a chat reply. If a power cut loses
        # this write, one old card keeps its buttons.
        self.db.execute("pragma synchronous = normal")
        try:
            query = "update battles set card = ?, card_step = ?, story_after = ? where id = ?"
            self.db.execute(query, [message, step, story_after, battle])
        finally:
            self.db.execute("pragma synchronous = full")
        return old.message if old and old.message != message else None
