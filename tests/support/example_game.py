"""Registers the example game, for tests only."""

import atexit
import shutil
import tempfile
from pathlib import Path

import data

KEY = "example"
SOURCE = Path(__file__).parents[2] / "docs" / "example_game"


def register():
    """Add the example to the registry, and point the loaders at a copy of data/ that holds its files too.

    Call it before importing anything of Umpire's, which reads both as it is imported.
    """
    merged = Path(tempfile.mkdtemp(prefix="umpire-data-"))
    atexit.register(shutil.rmtree, merged, ignore_errors=True)
    for folder in (data.FOLDER, SOURCE / "data"):
        shutil.copytree(folder, merged, dirs_exist_ok=True)
    data.FOLDER = merged

    from docs.example_game.game import Example
    from umpire.games import registry

    registry.register(Example())
