"""What each group of queries shares.

They use sqlite-utils' table API where it fits. It adds 10 to 100 µs a call, so whatever a battle's action or
an autocomplete runs is plain SQL. So is an update of a row that may be damaged, as the API reads it first.
"""

import logging
from typing import TypeVar

from sqlite_utils import Database

T = TypeVar("T")


class Queries:
    def __init__(self, db: Database) -> None:
        self.db = db
        self._logged: set[int] = set()

    def _value(self, query: str, *values: object) -> T | None:
        """Return the first value of the first row, or None if there is no row."""
        row = self.db.execute(query, values).fetchone()
        return row[0] if row else None

    def _log_damage(self, message: str, id: int, level: int = logging.ERROR) -> None:
        """Log the decoding error that is being handled, once for each record."""
        if id not in self._logged:
            self._logged.add(id)
            logging.getLogger(type(self).__module__).log(level, message, id, exc_info=True)

    def _overwrite_deleted(self) -> None:
        """Empty the write-ahead log, which would otherwise hold deleted data for a while yet."""
        self.db.execute("pragma wal_checkpoint(truncate)")
