"""`umpire`, installed away from the checkout. It borrows our packages, so nothing is fetched."""

import shutil
import subprocess
import sys
import sysconfig
import tomllib

import pytest

from tests.support.loopback.fake import ROOT
from tests.support.loopback.table import Table, Typed
from umpire.board import scenario
from umpire.games.registry import GAMES

OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check")


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(command, *arguments):
    run(sys.executable, "-m", "pip", command, *OFFLINE, *arguments)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it stands, less whatever git ignores, committed afresh."""
    copy = tmp_path_factory.mktemp("repository")
    shutil.copytree(
        ROOT, copy, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".?*", "__pycache__", "*.db*")
    )
    shutil.copy(ROOT / ".gitignore", copy)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    run("git", *author, "commit", "--message", "Test", cwd=copy)
    return copy


def install(source, folder):
    """Gives an interpreter that sees only Umpire, as installed, and the libraries. Then the command."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    pip("install", "--no-compile", "--ignore-installed", "--prefix", folder, source)
    # A folder named in a .pth file has its own .pth files ignored, and so any editable install of Umpire.
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin" / "python", folder / "bin" / "umpire"


@pytest.fixture(scope="module")
def from_wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", "--wheel-dir", folder, repository)
    return install(*folder.glob("*.whl"), folder / "venv")


@pytest.fixture
def from_git(repository, tmp_path):
    return install(f"git+{repository.as_uri()}", tmp_path / "venv")


@pytest.fixture(params=["from_wheel", "from_git"])
def installed(request):
    return request.getfixturevalue(request.param)


async def test_it_runs_the_bot_with_its_data_and_plays_a_battle(installed, fake):
    python, umpire = installed
    await fake.start(umpire, python=python, env={"PYTHONPATH": None})
    for key, game in GAMES.items():
        name, field = next(iter(scenario.shipped(key).items()))
        table = Table(fake, game, "chat", None, field)
        await Typed(table.ann, "battle new", {"game": key, "mode": "chat", "scenario": name}).send()
        card = await table.join(0).send()
        assert card.message.files[0].content.startswith(b"\x89PNG")
        assert "I found no rule" not in (await table.ann.slash("rules", topic="movement")).text
    table = Table(fake, GAMES["samurai"], "chat", 4, None)
    await table.open()
    for _ in range(200):
        if table.stored.battle.result:
            break
        await table.play_on()
    assert table.stored.battle.result


async def test_practice_without_simcord_gives_the_command_to_install_it(from_wheel, fake):
    python, umpire = from_wheel
    # This is how Python marks a module as not to be found.
    (fake.folder / "sitecustomize.py").write_text("import sys\nsys.modules['simcord'] = None\n")
    bot = await fake.launch(umpire, "practice", python=python, env={"PYTHONPATH": fake.folder})
    assert await bot.exited() == 1
    [line] = bot.output.splitlines()
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert line.endswith(" -m pip install " + " ".join(f'"{package}"' for package in extras["practice"]))
