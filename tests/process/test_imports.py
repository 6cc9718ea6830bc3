"""Libraries that few commands need stay out of an idle bot's memory."""

import subprocess
import sys

from tests.support.loopback.fake import ROOT

LOAD_EVERY_COG = """
import importlib, pkgutil, sys
import bot, cogs
for module in pkgutil.iter_modules(cogs.__path__):
    importlib.import_module(f"cogs.{module.name}")
print(*sys.modules)
"""


def test_loading_the_cogs_leaves_out_the_libraries_that_few_commands_need():
    loaded = set(subprocess.check_output([sys.executable, "-c", LOAD_EVERY_COG], cwd=ROOT, text=True).split())
    assert "cogs.force" in loaded
    assert not loaded & {"PIL", "networkx", "chardet"}
