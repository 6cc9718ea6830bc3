"""The copies that the bot makes of its own database. Nothing here uses the bot's connection."""

import re
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from umpire.store import database

USUAL_DAYS = 7


def _date(now: int) -> str:
    return f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d}"


class Backups:
    def __init__(self, path: Path, days: int) -> None:
        self.path = path
        self.days = days
        self.folder = path.with_name("backups")
        self._name = re.compile(rf"{re.escape(path.name)}\.(\d{{4}}-\d\d-\d\d)\.\d+\.[\w-]+\.bak(\.part.*)?")
        self._one_at_a_time = threading.Lock()

    def _files(self) -> dict[Path, str]:
        """Return each file that was made here, with its date. The host's own files are never among them."""
        matches = {file: self._name.fullmatch(file.name) for file in self.folder.glob("*")}
        return {file: match[1] for file, match in matches.items() if match}

    def made_today(self, now: int) -> bool:
        return any(file.suffix == ".bak" and date == _date(now) for file, date in self._files().items())

    def make(self, now: int, reason: str) -> Path:
        """Copy the database, check the copy, and only then delete old ones. Slow: call it on a thread."""
        with self._one_at_a_time, database.explaining_errors(f"A backup cannot be made in {self.folder}"):
            self.folder.mkdir(mode=0o700, exist_ok=True)
            stems = (f"{self.path.name}.{_date(now)}.{number}." for number in count(1))
            taken = [file.name for file in self._files()]
            stem = next(stem for stem in stems if not any(name.startswith(stem) for name in taken))
            copy = self.folder / f"{stem}{reason}.bak"
            database.backup(self.path, copy)
            try:
                _check(copy)
            except sqlite3.Error:
                copy.unlink()
                raise
            self._delete_old(_date(now))
            return copy

    def _delete_old(self, today: str) -> None:
        """Keep the latest days that have a backup, so that days when the bot was down cost none."""
        files = self._files()
        dates = sorted({date for file, date in files.items() if file.suffix == ".bak" and date <= today})
        oldest = dates[-self.days :][0]
        for file, date in files.items():
            if date < oldest or file.suffix != ".bak":
                file.unlink()


def _check(copy: Path) -> None:
    with closing(sqlite3.connect(copy)) as connection:
        if connection.execute("pragma quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("the database is damaged")
