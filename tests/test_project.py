"""The promises that the project makes about its own shape."""

import re
import tomllib
from pathlib import Path

import pytest

import bot
from umpire.games.registry import GAMES

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def matching(pattern, *folders):
    files = (file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    return [file.relative_to(ROOT) for file in files if re.search(pattern, file.read_text("utf-8"), re.M)]


def test_the_game_master_never_imports_discord():
    assert not matching(r"^\s*(import|from) (discord|cogs)\b", "umpire")


def test_nothing_outside_the_games_asks_which_game_it_is():
    keys = "|".join(GAMES)
    asking = matching(rf"[\"']({keys})[\"']|games\.({keys})", "umpire", "cogs")
    assert not [file for file in asking if file.parts[:2] != ("umpire", "games")]


def test_every_dependency_is_pinned():
    pinned = (ROOT / "requirements.txt").read_text().lower().replace(".", "-")
    for dependency in PROJECT["dependencies"]:
        assert re.match(r"[\w.-]+", dependency)[0].replace(".", "-") + "==" in pinned


def test_the_practice_command_names_the_practice_extra():
    assert re.findall(r'"(.+?)"', bot.PRACTICE_PACKAGES) == PROJECT["optional-dependencies"]["practice"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")([^)"#:]+)[)"#]', page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
