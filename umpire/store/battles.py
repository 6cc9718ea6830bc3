"""Battles: the log of each, and a stack of its latest states with the present one on top."""

import logging
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import DecodeError
from sqlite_utils import Database

from umpire.engine import wording
from umpire.engine.game import Game
from umpire.engine.report import Event, Report
from umpire.engine.state import BOT, Battle
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import UNDO_STEPS
from umpire.store import codec
from umpire.store.campaigns import Campaigns
from umpire.store.seats import IDLE, WAITED_ON, WAITS_FOR_OTHERS

log = logging.getLogger(__name__)


class Channel(NamedTuple):
    guild: int
    """0 in a direct message."""
    channel: int
    parent: int | None = None
    """A thread's channel."""


class Steps(NamedTuple):
    """What an undo takes back: a person's latest step, and the bot's turn if that followed it."""

    events: list[Event]
    """The newest first."""
    sealed: bool
    earlier: Battle
    since: int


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
    since: int
    """When the present turn began."""
    card: int | None
    """The message that holds the live turn card."""
    texts: tuple[str, ...]
    battle: Battle
    seats: dict[int, int]
    """As stored: each member, and who is waiting for whom."""
    at: int
    """When its latest event happened."""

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


def _seats(battle: Battle) -> dict[int, int]:
    """Everyone who has had a part has a seat. A table waits for nobody but the bot."""
    seats = dict.fromkeys(battle.names, IDLE)
    if not battle.at_table and not battle.result:
        seats |= dict.fromkeys(battle.players.keys() - {BOT}, WAITS_FOR_OTHERS)
    if not battle.at_table or BOT in battle.players:
        seats |= {user: WAITED_ON for user in battle.waiting_on() if user == BOT or not battle.at_table}
    return seats


_BATTLES = """select b.id, guild, channel, b.step, b.depth, b.since, card, texts, game, state, at
    from battles b join states s on s.battle = b.id and s.depth = b.depth
    join events e on e.battle = b.id and e.step = b.step"""
_EVENTS = "select step, user, at, kind, report from events where battle = ?"


class Battles:
    def __init__(self, db: Database) -> None:
        self.db = db
        self._campaigns = Campaigns(db)
        # Texts are only ever added to, so their count says which of them a battle has.
        self._texts = lru_cache(512)(self._read_texts)
        self._logged: set[int] = set()

    def _read_texts(self, battle: int, count: int) -> tuple[str, ...]:
        rows = self.db.execute(
            "select text from texts where battle = ? order by number limit ?", [battle, count]
        )
        return tuple(text for (text,) in rows)

    def _stored(self, row: tuple[Any, ...]) -> StoredBattle:
        id, guild, channel, step, depth, since, card, count, game, state, at = row
        texts = self._texts(id, count)
        with self._decoding(id):
            battle = codec.unpack(GAMES[game], state, texts)
        return StoredBattle(id, guild, channel, step, depth, since, card, texts, battle, _seats(battle), at)

    @contextmanager
    def _decoding(self, battle: int) -> Iterator[None]:
        """Turn a failure to decode into `Unreadable`, and log it once for each battle."""
        try:
            yield
        except (DecodeError, zlib.error, Refusal, LookupError, TypeError):
            if battle not in self._logged:
                self._logged.add(battle)
                log.exception("Battle %s cannot be decoded, and is kept as it is", battle)
            raise UnreadableBattle(battle) from None

    def latest(self, channel: int) -> StoredBattle | None:
        """Return the channel's newest battle, or raise `Unreadable`."""
        row = self.db.execute(
            f"{_BATTLES} where channel = ? and not set_aside order by b.id desc limit 1", [channel]
        ).fetchone()
        return self._stored(row) if row else None

    def game_in(self, channel: int) -> str | None:
        query = "select game from battles where channel = ? and not set_aside order by id desc limit 1"
        row = self.db.execute(query, [channel]).fetchone()
        return row[0] if row else None

    def by_id(self, battle: int) -> StoredBattle | None:
        """Return the battle, or None if it is gone or cannot be decoded."""
        row = self.db.execute(f"{_BATTLES} where b.id = ?", [battle]).fetchone()
        with suppress(UnreadableBattle):
            return self._stored(row) if row else None
        return None

    def _events(self, where: str, *values: int) -> list[Event]:
        rows = self.db.execute(f"{_EVENTS} {where}", values)
        return [
            Event(step, user, at, kind, self._report(values[0], report))
            for step, user, at, kind, report in rows
        ]

    def _report(self, battle: int, stored: bytes) -> Report:
        with suppress(UnreadableBattle), self._decoding(battle):
            return codec.unpack_report(stored)
        return Report([wording.notice("damaged")])

    def events(self, battle: int, after: int = 0, most: int = -1) -> list[Event]:
        return self._events("and step > ? order by step limit ?", battle, after, most)

    def since_last_by(self, stored: StoredBattle, users: set[int], most: int) -> list[Event]:
        """Up to `most` events, from after the one of these users who has been away longest."""
        query = "select step, user from events where battle = ? order by step desc limit ?"
        unseen, after = set(users), stored.step - most
        with closing(self.db.execute(query, [stored.id, most])) as latest_first:
            for step, user in latest_first:
                unseen.discard(user)
                if not unseen:
                    after = step
                    break
        return self.events(stored.id, after) if after < stored.step else []

    def step_in(self, battle: int, version: str) -> int | None:
        """Return the step of a `Sitting.version`, or None if this battle never had that version."""
        step, _, at = version.partition(".")
        query = "select step from events where battle = ? and step = ? and at = ?"
        row = self.db.execute(query, [battle, step, at]).fetchone()
        return row[0] if row else None

    def step_of(self, battle: int) -> int | None:
        row = self.db.execute("select step from battles where id = ?", [battle]).fetchone()
        return row[0] if row else None

    def last_steps(self, stored: StoredBattle) -> Steps | None:
        query = "select step, sealed, since, state from states where battle = ? order by depth desc"
        events: list[Event] = []
        any_sealed = False
        with closing(self.db.execute(query, [stored.id])) as rows:
            for step, sealed, since, state in rows:
                if events and events[-1].user != BOT:
                    with suppress(UnreadableBattle), self._decoding(stored.id):
                        earlier = codec.unpack(stored.game, state, stored.texts)
                        return Steps(events, any_sealed, earlier, since)
                    raise Refusal("The record of the step before is damaged, so this one cannot be undone.")
                events += self._events("and step = ?", stored.id, step)
                any_sealed |= bool(sealed)
        return None

    def has_seat(self, battle: int, user: int) -> bool:
        query = "select 1 from seats where battle = ? and user = ?"
        return bool(self.db.execute(query, [battle, user]).fetchone())

    def create(self, place: Channel, battle: Battle, event: Event, interaction: int | None) -> StoredBattle:
        with self.db.atomic():
            # The battles before keep only enough steps to be reopened: a person's, and the bot's after it.
            self.db.execute(
                """delete from states where battle = (select max(id) from battles where channel = ? and not
                set_aside) and depth < (select depth - 2 from battles where id = battle)""",
                [place.channel],
            )
            row = [place.guild, place.channel, battle.game, event.at]
            id = self.db.execute(
                "insert into battles values (null, ?, ?, ?, 0, 0, 0, ?, null, null, 0, 0)", row
            ).lastrowid
            stored = StoredBattle(
                id or 0, place.guild, place.channel, 0, 0, event.at, None, (), battle, {}, event.at
            )
            self.record(stored, event, interaction, sealed=True)
        return stored

    def set_aside(self, battle: int) -> None:
        """Free the channel, players and fighters of a battle that cannot be read. Nothing of it is lost."""
        with self.db.atomic():
            self.db.execute("update battles set set_aside = 1 where id = ?", [battle])
            self.db.execute("update seats set waiting = ? where battle = ?", [IDLE, battle])
            self.db.execute("delete from engagements where battle = ?", [battle])

    def bring_back(self, stored: StoredBattle) -> None:
        """Make an earlier battle its channel's latest, by setting aside those that came after it."""
        with self.db.atomic():
            query = "update battles set set_aside = id > :id where channel = :channel and id >= :id"
            self.db.execute(query, {"id": stored.id, "channel": stored.channel})
            stored.seats = {}
            self._reseat(stored, _seats(stored.battle))
            if stored.battle.campaign is not None:
                self._engage(stored, stored.battle.campaign)

    def last_played(self, channel: int, user: int) -> int | None:
        """Return the number of the newest battle in this channel that the user had a part in."""
        query = "select max(id) from seats join battles on id = battle where user = ? and channel = ?"
        number: int | None = self.db.execute(query, [user, channel]).fetchone()[0]
        return number

    def delete(self, battle: int) -> None:
        self.db.execute("delete from battles where id = ?", [battle])

    def close_undo(self, stored: StoredBattle) -> None:
        self.db.execute("delete from states where battle = ? and depth < ?", [stored.id, stored.depth])

    def record(self, stored: StoredBattle, event: Event, interaction: int | None, sealed: bool) -> None:
        """A sealed step has shown dice or needed consent, so its own player cannot simply undo it."""
        state, texts = codec.pack(stored.battle, stored.texts)
        with self._logging(stored, event, interaction):
            for number in range(len(stored.texts), len(texts)):
                self.db.execute("insert into texts values (?, ?, ?)", [stored.id, number, texts[number]])
            stored.texts, stored.depth = texts, stored.depth + 1
            row = [stored.id, stored.depth, event.step, sealed, stored.since, state]
            self.db.execute("insert into states values (?, ?, ?, ?, ?, ?)", row)
            too_old = [stored.id, stored.depth - UNDO_STEPS]
            self.db.execute("delete from states where battle = ? and depth < ?", too_old)

    def take_back(self, stored: StoredBattle, steps: int, event: Event, interaction: int | None) -> None:
        with self._logging(stored, event, interaction):
            stored.depth -= steps
            self.db.execute("delete from states where battle = ? and depth > ?", [stored.id, stored.depth])
            # It is written again because members' names are never undone.
            state, _ = codec.pack(stored.battle, stored.texts)
            query = "update states set state = ?, since = ? where battle = ? and depth = ?"
            self.db.execute(query, [state, stored.since, stored.id, stored.depth])

    @contextmanager
    def _logging(self, stored: StoredBattle, event: Event, interaction: int | None) -> Iterator[None]:
        """One transaction for an event and the change of state that it brings."""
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
            if (seats := _seats(stored.battle)) != stored.seats:
                self._reseat(stored, seats)
            if (campaign := stored.battle.campaign) is not None:
                self._engage(stored, campaign)

    def _engage(self, stored: StoredBattle, campaign: int) -> None:
        """A battle that was ended before it began holds nobody."""
        battle = stored.battle
        models = battle.models if battle.started or not battle.result else []
        fighters = [(model.fighter, model.name) for model in models if model.fighter is not None]
        self._campaigns.engage(campaign, stored.id, fighters)

    def _reseat(self, stored: StoredBattle, seats: dict[int, int]) -> None:
        for user in stored.seats.keys() - seats.keys():
            self.db.execute("delete from seats where battle = ? and user = ?", [stored.id, user])
        for user, waiting in seats.items() - stored.seats.items():
            self.db.execute(
                "insert into seats (battle, user, waiting) values (?, ?, ?) "
                "on conflict (battle, user) do update set waiting = excluded.waiting",
                [stored.id, user, waiting],
            )
        stored.seats = seats

    def swap_card(self, battle: int, step: int, message: int) -> int | None:
        """Make the card of the later step the live one, this or the stored one, and return the other."""
        row = self.db.execute("select card_step, card from battles where id = ?", [battle]).fetchone()
        stored: int | None = row[1] if row else None
        if stored and row > (step, message):
            return message
        # Not worth a wait for the disk: if a power cut loses it, one old card keeps its buttons.
        self.db.execute("pragma synchronous = normal")
        try:
            self.db.execute(
                "update battles set card = ?, card_step = ? where id = ?", [message, step, battle]
            )
        finally:
            self.db.execute("pragma synchronous = full")
        return stored
