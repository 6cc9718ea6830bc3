import sqlite3
from contextlib import closing

import pytest
from sqlite_utils import Migrations

from umpire.store import Store, database
from umpire.store.migrations import migrations


def test_a_backup_is_taken_before_a_migration_and_restores(tmp_path, monkeypatch):
    path = tmp_path / "umpire.db"
    with closing(Store(path)) as store:
        store.set_meta("kept", "yes")
    later = Migrations(migrations.name)
    later._migrations = list(migrations._migrations)
    later(name="later")(lambda db: db.execute("delete from facts"))
    with monkeypatch.context() as upgrade:
        upgrade.setattr(database, "migrations", later)
        with closing(Store(path)) as store:
            assert store.meta("kept") is None
    with pytest.raises(database.CannotOpen, match="newer release"):
        Store(path)
    [copy] = tmp_path.glob("*.bak")
    with closing(Store(copy)) as store:
        assert store.meta("kept") == "yes"


def test_writes_are_durable(tmp_path):
    with closing(Store(tmp_path / "umpire.db")) as store:
        pragmas = [
            store.db.execute(f"pragma {name}").fetchone()[0]
            for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
    assert pragmas == ["wal", 2, 1]


def test_another_programs_database_is_left_alone(tmp_path):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as other:
        other.execute("create table invoices (id)")
    before = path.read_bytes()
    with pytest.raises(database.CannotOpen, match="another program"):
        Store(path)
    assert path.read_bytes() == before


def test_a_backup_never_overwrites(tmp_path):
    path = tmp_path / "umpire.db"
    Store(path).close()
    with pytest.raises(database.CannotOpen, match="exists already"):
        database.backup(path, path)


def first_format(path, monkeypatch):
    first = Migrations(migrations.name)
    first._migrations = migrations._migrations[:1]
    with monkeypatch.context() as release:
        release.setattr(database, "migrations", first)
        return closing(Store(path))


def test_no_server_that_the_first_format_took_for_removed_can_be_purged(tmp_path, monkeypatch):
    with first_format(tmp_path / "umpire.db", monkeypatch) as store:
        store.db.execute("insert into removals values (5, 0)")
    with closing(Store(tmp_path / "umpire.db")) as store:
        assert not store.servers.absences()


def test_another_applications_database_is_not_even_upgraded(tmp_path, monkeypatch):
    path = tmp_path / "umpire.db"
    with first_format(path, monkeypatch) as store:
        store.claim(10)
    before = path.read_bytes()
    with pytest.raises(database.CannotOpen, match="umpire move 20"):
        Store(path, 20)
    assert path.read_bytes() == before and not list(tmp_path.glob("*.bak"))
