"""The promises that the project makes about its own shape."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import bot
from tests.support import example_game
from umpire.games.registry import GAMES

ROOT = Path(__file__).parent.parent
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PROJECT = PYPROJECT["project"]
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


def test_players_are_not_offered_the_example_game():
    # In a process of its own, where no test has registered it.
    script = """
import json
from umpire.games.registry import GAMES
from umpire.rulebook import book_keys
print(json.dumps([list(GAMES), book_keys()]))
"""
    games, books = json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT))
    assert [*games, example_game.KEY] == list(GAMES) and example_game.KEY not in books
    in_the_wheel = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    assert not any(example_game.SOURCE.is_relative_to(ROOT / part) for part in in_the_wheel)


def test_the_guide_quotes_the_whole_example_game_and_its_data():
    guide = (ROOT / "docs" / "adding-a-game.md").read_text("utf-8")

    def quoted(languages):
        return re.findall(rf"^```(?:{languages})\n(.*?)^```", guide, re.M | re.S)

    def lines(text):
        return [line for line in text.splitlines() if line]

    _docstring, *code = lines((example_game.SOURCE / "game.py").read_text("utf-8"))
    assert lines("".join(quoted("python"))) == code
    files = (example_game.SOURCE / "data").rglob("*.t*")
    assert sorted(quoted("text|toml")) == sorted(file.read_text("utf-8") for file in files)
