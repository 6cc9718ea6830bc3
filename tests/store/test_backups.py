import sqlite3
from contextlib import closing

import pytest

from umpire.referee.reminders import DAY
from umpire.store import Store
from umpire.store.backups import Backups
from umpire.store.database import CannotOpen


@pytest.fixture
def backups(tmp_path):
    Store(tmp_path / "umpire.db").close()
    return Backups(tmp_path / "umpire.db", days=3)


def test_the_latest_running_days_are_kept_and_the_hosts_files_are_left(backups):
    made = [backups.make(day * DAY, "daily") for day in (0, 1, 2, 2)]
    hosts = [backups.folder / name for name in ("umpire-1970-01-01.db", "other.db.1970-01-01.1.daily.bak")]
    for file in (*hosts, made[1].with_name(f"{made[1].name}.part")):
        file.touch()
    assert not backups.made_today(90 * DAY)
    made.append(backups.make(90 * DAY, "daily"))
    assert set(backups.folder.iterdir()) == {*hosts, *made[1:]}
    assert made[-1].stat().st_mode & 0o077 == 0


def test_a_damaged_database_displaces_no_backup(backups):
    made = {backups.make(day * DAY, "daily") for day in range(3)}
    with closing(sqlite3.connect(backups.path)) as db:
        [page] = db.execute("select rootpage from sqlite_schema where name = 'events'").fetchone()
        [size] = db.execute("pragma page_size").fetchone()
    with backups.path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    with pytest.raises(CannotOpen):
        backups.make(3 * DAY, "daily")
    assert set(backups.folder.iterdir()) == made
