"""A database with years of play in it: a few real battles, copied many times over."""

import sqlite3
from contextlib import closing

from tests.support.loopback.table import Table

STEPS = 100
_SERVERS = 500


async def play_some(fake, games) -> None:
    """Each has exactly `STEPS` actions, unless it is over sooner."""
    for game in games:
        for mode in ("table", "chat"):
            table = Table(fake, game, mode, 40)
            await table.open()
            while (stored := table.stored).step < STEPS and not stored.battle.result:
                await table.play_on()


def multiply(path, battles: int) -> tuple[int, int]:
    """Copies until there are that many battles and `STEPS` times as many actions, and counts both.

    Every copy is its channel's latest battle, and so keeps all its undo steps: the worst case for size.
    """
    with closing(sqlite3.connect(path)) as db:
        db.executescript("pragma synchronous = off; pragma cache_size = -500000")
        real, steps = db.execute("select count(*), sum(step) from battles").fetchone()
        rounds = max(-(-battles // real), -(-battles * STEPS // steps))
        db.execute("create temp table copies (n)")
        db.executemany("insert into copies values (?)", [(n,) for n in range(1, rounds)])
        id, battle = f"id + n * {real}", f"battle + n * {real}"
        elsewhere = f"channel - ({id}) * 4194304"
        _copy(db, "battles", "id", id=id, channel=elsewhere, guild=f"guild + n % {_SERVERS}")
        _copy(db, "seats", "user", battle=battle, user="user + n * (user != 0)")
        _copy(db, "texts", "number", battle=battle)
        _copy(db, "states", "depth", battle=battle)
        _copy(db, "events", "step", battle=battle, interaction=f"interaction - n * {2**40}")
        db.commit()
        db.execute("pragma wal_checkpoint(truncate)")
        return db.execute("select (select count(*) from battles), count(*) from events").fetchone()


def _copy(db, table: str, order: str, **changed: str) -> None:
    """The battles advance side by side, as real ones do, so that their rows are scattered."""
    columns = [changed.get(row[1], f'"{row[1]}"') for row in db.execute(f"pragma table_info({table})")]
    db.execute(f"insert into {table} select {', '.join(columns)} from {table}, copies order by {order}, n")
