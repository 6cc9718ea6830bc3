"""Whatever the bot can be asked is named in a tour. `replies` checks, as it runs, that each was answered."""

import ast
import importlib
from pathlib import Path

from benchmarks import tour
from benchmarks.tour import coverage, figures
from benchmarks.tour.figures import Figure
from cogs.ui import ids

MODULES = [importlib.import_module(name) for name in {it.cases.__module__ for it in tour.TOURS}]


def written(kind, field):
    """Return that field of each such node in the tours. An import alone is no node of these kinds."""
    files = [Path(module.__file__) for module in MODULES]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    return {getattr(node, field) for node in nodes if isinstance(node, kind)}


def synced(club):
    tree = club.env.bot.tree
    return dict(coverage.commands([command.to_dict(tree) for command in tree.get_commands()]))


async def test_every_command_is_in_a_tour(club):
    words = written(ast.Constant, "value")
    # `Table` types these.
    words |= {"initiative", "undo"}
    assert [name for name in synced(club) if name not in words and f"/{name}" not in words] == []


async def test_every_autocomplete_is_in_a_tour(club):
    families = {family for module in MODULES for family in getattr(module, "SUGGESTS", ())}
    suggesting = [
        name for name, options in synced(club).items() if any(it.get("autocomplete") for it in options)
    ]
    assert suggesting and [name for name in suggesting if name.split()[0] not in families] == []


def test_every_control_with_a_handler_is_in_a_tour():
    names = written(ast.Name, "id") | written(ast.Attribute, "attr")
    handled = set(ids.kinds()) - {ids.Menu, *ids.kinds(ids.Tick)}
    assert sorted(kind.__name__ for kind in handled if kind.__name__ not in names) == []


def replies(*ratios, models=40, picture=False):
    return [Figure("chat", f"/{n}", "havoc", models, ratio, 1, picture) for n, ratio in enumerate(ratios)]


def test_one_slow_reply_in_ten_is_allowed_and_two_are_not():
    pictures = replies(90, 90, picture=True)
    assert all(row.met for row in figures.summary(replies(*[5] * 9, 50) + pictures))
    [missed] = [row for row in figures.summary(replies(*[5] * 8, 6, 50)) if not row.met]
    assert missed.ratio == 6


def test_the_largest_battles_are_judged_by_their_growth():
    assert all(row.met for row in figures.summary(replies(4) + replies(20, models=200)))
    [missed] = [row for row in figures.summary(replies(2) + replies(20, models=200)) if not row.met]
    assert missed.ratio == 10
