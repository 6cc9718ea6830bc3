"""Databases that are quick to make and to write, for tests that are not about the disk."""

import os
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from umpire.store import Store

# SQLite keeps its real settings there, but has no disk to wait for at each commit.
_IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None


@cache
def _migrated():
    with tempfile.TemporaryDirectory(dir=_IN_MEMORY) as folder:
        path = Path(folder) / "umpire.db"
        Store(path).close()
        return path.read_bytes()


@contextmanager
def empty_database():
    """Yield the path of a migrated database, in a folder of its own that is deleted afterwards."""
    with tempfile.TemporaryDirectory(prefix="umpire-test-", dir=_IN_MEMORY) as folder:
        path = Path(folder) / "umpire.db"
        path.write_bytes(_migrated())
        yield path
