"""Opening, upgrading and copying the database file."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePath

from sqlite_utils import Database

from umpire.store.migrations import migrations

# The whole bot waits while SQLite does, and Discord wants an answer in three seconds.
_BUSY_SECONDS = 0.5


class CannotOpen(Exception):
    """The database cannot be opened or copied. The message is one sentence for the host."""


@contextmanager
def explaining_errors(doing: str) -> Iterator[None]:
    """Turn a failure of the disk or of SQLite into a sentence for the host."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise CannotOpen(f"{doing}: {getattr(error, 'strerror', None) or error}.") from None


def read_only_uri(path: PurePath) -> str:
    """Return SQLite's URI for an absolute path. It takes a Windows server's name only as part of the path."""
    place = path.as_uri().removeprefix("file:")
    return f"file:{'' if place.startswith('///') else '//'}{place}?mode=ro"


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(read_only_uri(path.resolve()), uri=True))


def check(path: Path, application: int | None = None) -> tuple[int, int]:
    """Refuse a database that is not this bot's to open, or count its applied and pending migrations."""
    name = f"The database at {path}"
    with explaining_errors(f"{name} cannot be opened"):
        if not path.exists():
            return 0, 0
        with _read_only(path) as connection, closing(sqlite3.connect(":memory:")) as blank:
            db = Database(connection, execute_plugins=False)
            applied, pending = len(migrations.applied(db)), len(migrations.pending(db))
            if not applied and set(db.table_names()) - {migrations.migrations_table}:
                raise CannotOpen(f"{name} belongs to another program, so set UMPIRE_DB to a new file.")
            if applied + pending > len(migrations.pending(Database(blank, execute_plugins=False))):
                raise CannotOpen(f"{name} is from a newer release of Umpire, so upgrade to open it.")
            query = "select value from facts where key = 'application'"
            row = connection.execute(query).fetchone() if applied and application else None
    if row and row[0] != str(application):
        raise CannotOpen(
            f"{name} belongs to Discord application {row[0]} and DISCORD_TOKEN to {application}, so correct "
            f"DISCORD_TOKEN or UMPIRE_DB, or hand the data over on purpose with `umpire move {application}`."
        )
    return applied, pending


def verify(path: Path) -> None:
    """Refuse a database in which SQLite finds damage. It is only read."""
    with explaining_errors(f"The database at {path} cannot be read"), _read_only(path) as connection:
        if connection.execute("pragma quick_check(1)").fetchone() != ("ok",):
            raise CannotOpen(f"The database at {path} is damaged, so restore a backup.")


def open_for_bot(path: Path, application: int | None = None) -> tuple[Database, sqlite3.Connection]:
    """Open and upgrade the database. Return it, and a lock that keeps a second bot out until closed."""
    with explaining_errors(f"The database at {path} cannot be opened"), ExitStack() as on_failure:
        path.parent.mkdir(parents=True, exist_ok=True)
        applied, pending = check(path, application)
        lock = on_failure.enter_context(closing(_lock(path)))
        if applied and pending:
            before = path.with_name(f"{path.name}.v{applied}.bak")
            before.unlink(missing_ok=True)
            backup(path, before)
        path.touch(mode=0o600)
        connection = on_failure.enter_context(closing(sqlite3.connect(path, timeout=_BUSY_SECONDS)))
        db = Database(connection, execute_plugins=False)
        db.enable_wal()
        # On macOS a write reaches the disk only with fullfsync.
        for pragma in ("synchronous = full", "fullfsync = on", "foreign_keys = on", "secure_delete = on"):
            db.execute(f"pragma {pragma}")
        migrations.apply(db)
        on_failure.pop_all()
        return db, lock


def _lock(path: Path) -> sqlite3.Connection:
    """Take the lock. It is SQLite's own, which works on every system and dies with the process."""
    lock = sqlite3.connect(path.resolve().with_name(f"{path.resolve().name}.lock"), timeout=0)
    try:
        lock.execute("pragma journal_mode = off")
        lock.execute("begin exclusive")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise CannotOpen(f"Another Umpire is using the database at {path}, so stop that one first.") from None
    return lock


def backup(path: Path, copy: Path) -> None:
    """Make a whole and consistent copy, even while the bot is writing."""
    if copy.exists():
        raise CannotOpen(f"{copy} exists already, so name a new file for the backup.")
    unfinished = copy.with_name(f"{copy.name}.part")
    with explaining_errors(f"The database at {path} cannot be copied to {copy}"), _read_only(path) as source:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(mode=0o600)
        try:
            with closing(sqlite3.connect(unfinished)) as target:
                source.backup(target)
            unfinished.rename(copy)
        finally:
            unfinished.unlink(missing_ok=True)
