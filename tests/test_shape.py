"""Promises about the source's shape that import-linter cannot check."""

import ast
import importlib
import pkgutil
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import cogs
from cogs.support.base import BaseCog

ROOT = Path(__file__).parent.parent
SOURCE = [ROOT / "bot.py", *(ROOT / "cogs").rglob("*.py"), *(ROOT / "umpire").rglob("*.py")]


def nodes(kind):
    trees = (ast.parse(file.read_text("utf-8")) for file in SOURCE)
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]


def test_the_games_ask_at_most_ten_times_about_the_mode_or_the_map():
    question = re.compile(r"at_table|\bMode\.|isinstance\([^)]*\bMap\b|battle\.(?:field|kind|mode)\b")
    games = (ROOT / "umpire" / "games").rglob("*.py")
    asked = [f"{file.name}: {found}" for file in games for found in question.findall(file.read_text("utf-8"))]
    assert len(asked) <= 10, asked


def test_each_file_at_the_top_of_cogs_is_one_cog():
    for file in pkgutil.iter_modules(cogs.__path__):
        if not file.ispkg:
            name = importlib.import_module(f"cogs.{file.name}").__name__
            assert len([cog for cog in BaseCog.__subclasses__() if cog.__module__ == name]) == 1, name


def test_no_stored_tag_comes_from_a_class_name():
    tagged = {"Command", "HistoryEntry"}
    for node in nodes(ast.ClassDef):
        tags = [keyword.value.value for keyword in node.keywords if keyword.arg == "tag"]
        if tags or tagged & set(map(ast.unparse, node.bases)):
            assert [type(tag) for tag in tags] == [str], node.name


def test_whatever_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]

    def key(requirement):
        return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0].lower())

    declared = set(map(key, project["dependencies"] + project["optional-dependencies"]["practice"]))
    imported = {node.module for node in nodes(ast.ImportFrom)}
    imported |= {name.name for node in nodes(ast.Import) for name in node.names}
    outside = {name.split(".")[0] for name in imported} - {*sys.stdlib_module_names, "cogs", "data", "umpire"}
    homes = packages_distributions()
    assert not [name for name in outside if declared.isdisjoint(map(key, homes[name]))]
