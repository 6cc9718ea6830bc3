"""The steps that build and upgrade the database: one module each, run in the order of their numbers.

A released step is never edited or renamed: add another. A step imports nothing from Umpire, whose meaning
may change after it.
"""

import importlib
import pkgutil

from sqlite_utils import Migrations

migrations = Migrations("umpire")

for _step in sorted(module.name for module in pkgutil.iter_modules(__path__)):
    migrations(name=_step.partition("_")[2])(importlib.import_module(f"{__name__}.{_step}").upgrade)
