"""A watch on the rule that only services write to the database."""

import sys
from pathlib import Path

from umpire import services

_SERVICES = str(Path(services.__file__).parent)
_WRITING = ("insert", "replace", "update", "delete", "create", "drop", "alter", "begin", "savepoint")


class WriteWatch:
    """Notes each write or transaction that has no service on its stack, once `attach` has a connection."""

    def __init__(self):
        self.writes = 0
        self.strays = []

    def attach(self, store):
        store.db.conn.set_trace_callback(self._trace)

    def _trace(self, statement):
        if not statement.lstrip()[:10].lower().startswith(_WRITING):
            return
        self.writes += 1
        frame = sys._getframe()
        while frame and not frame.f_code.co_filename.startswith(_SERVICES):
            frame = frame.f_back
        if not frame:
            # sqlite3 would swallow an exception raised here.
            self.strays.append(statement[:100])
