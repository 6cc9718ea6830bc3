"""Whatever a release stored or exported opens whole in later ones, and plays on as it would have.

For each format, `released` has a database and exports that the release itself wrote, and what it saw in them:

- `stored` and `files`: a question for `released/adapter.py`, and the answer.
- `played`: further orders for each battle, with their dice and the state after each.
- `undone`: which of a battle's states each undo brings back.

None of those files is ever written again. When the code changes shape, the adapter follows it.
"""

import gzip
import json
import lzma
import random
import sqlite3
import zlib
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

from cogs.ui import ids
from tests.store.released import adapter
from umpire.engine.settings import Setting
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.store.roster import Owner

RELEASED = Path(__file__).parent / "released"
FORMATS = sorted(file.name.partition(".")[0] for file in RELEASED.glob("*.db.gz"))
every_format = pytest.mark.parametrize("format", FORMATS)


@cache
def seen(format):
    return json.loads(lzma.decompress((RELEASED / f"{format}.seen.json.xz").read_bytes()))


def battles(format):
    return {item["ask"][1]: item["saw"] for item in seen(format)["stored"] if item["ask"][0] == "battle"}


def unpacked(format, folder):
    path = folder / "old.db"
    path.write_bytes(gzip.decompress((RELEASED / f"{format}.db.gz").read_bytes()))
    return path


@pytest.fixture
def store(format, tmp_path):
    with adapter.opened(unpacked(format, tmp_path)) as store:
        yield store


def differences(then, now, where=""):
    """Yields each value that has changed or gone. A record may have gained fields."""
    if then == now:
        return
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            yield from differences(value, now.get(name, "(no such field)"), f"{where}.{name}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for place, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{where}[{place}]")
    else:
        yield f"{where}: was {then!r}, is {now!r}"


def changes_in_battle(store, format, id):
    return list(differences(battles(format)[id], adapter.battle(store, id)))


@every_format
def test_every_stored_value_is_as_the_release_saw_it(store, format):
    changes = []
    for item in seen(format)["stored"]:
        question, *about = item["ask"]
        changes += differences(item["saw"], getattr(adapter, question)(store, *about), str(item["ask"]))
    assert not changes, "\n".join(changes)


@every_format
def test_every_export_imports_to_what_the_release_saw(format):
    for item in seen(format)["files"]:
        question, *about = item["ask"]
        found = getattr(adapter, question)((RELEASED / item["file"]).read_text("utf-8"), *about)
        assert list(differences(item["saw"], found, item["file"])) == []


@every_format
def test_the_same_orders_and_dice_lead_to_the_same_states(store, format):
    play = adapter.play_as_format_1 if format == "1" else adapter.play
    for played in seen(format)["played"]:
        id = played["battle"]
        for number, step in enumerate(played["steps"]):
            dice, where = list(step["dice"]), f"battle {id}, order {number}"
            play(store, id, step["call"], seen(format)["now"], dice)
            assert list(differences(step["state"], adapter.state(store, id), where)) == []
            assert not dice, where


@every_format
def test_every_battle_under_way_plays_on_by_todays_rules(store, format):
    """This reaches the bot's turns and the rules that have changed, which no recording can."""
    luck = random.Random(1)
    for id, battle in battles(format).items():
        state = battle["states"][-1]
        if state["started"] and battle["waiting on"]:
            adapter.play_any(store, id, seen(format)["now"], lambda sides: luck.randint(1, sides))
            assert list(differences(state, adapter.state(store, id))), f"battle {id} has not moved on"


@every_format
def test_undo_brings_back_each_earlier_state(store, format):
    for undone in seen(format)["undone"]:
        id = undone["battle"]
        for place in undone["states"]:
            adapter.undo(store, id, seen(format)["now"])
            # Members' names are never undone.
            earlier, now = battles(format)[id]["states"][place], adapter.state(store, id)
            assert list(differences(earlier | {"names": now["names"]}, now, f"battle {id}")) == []


def rewritten(folder, game, field, new_name):
    """Gives format 1 with a field renamed or left out in one battle of the game, and that battle's id.

    To today's code, that is the same as its own field having been renamed with no migration.
    """
    path = unpacked("1", folder)
    query = "select id, s.depth, state from battles b join states s on battle = id and s.depth = b.depth"
    with closing(sqlite3.connect(path)) as db, db:
        stored = db.execute(f"{query} where game = ?", [game]).fetchall()
        for id, depth, packed in stored:
            state = json.loads(zlib.decompress(packed))
            conditions = (model[5] for model in state["models"])
            if record := next((record for record in (state, *conditions) if field in record), None):
                value = record.pop(field)
                record |= {new_name: value} if new_name else {}
                row = [zlib.compress(json.dumps(state).encode()), id, depth]
                db.execute("update states set state = ? where battle = ? and depth = ?", row)
                return path, id
    raise LookupError(f"No battle of {game} has {field}")


FIELDS = [("karasudo", "lost"), ("samurai", "carrying"), ("joyous", "choice"), ("havoc", "counters")]


@pytest.mark.parametrize(("game", "field"), FIELDS)
def test_a_stored_field_that_the_code_does_not_know_is_an_error(tmp_path, game, field):
    path, id = rewritten(tmp_path, game, field, "renamed")
    with adapter.opened(path) as store, pytest.raises(Refusal):
        changes_in_battle(store, "1", id)


@pytest.mark.parametrize(("game", "field"), FIELDS)
def test_a_value_that_falls_back_to_its_default_is_noticed(tmp_path, game, field):
    path, id = rewritten(tmp_path, game, field, None)
    with adapter.opened(path) as store:
        assert any(f".{field}: was" in change for change in changes_in_battle(store, "1", id))


@every_format
def test_a_new_setting_needs_no_migration(store, format, monkeypatch):
    for game in GAMES.values():
        monkeypatch.setattr(game, "settings", (*game.settings, Setting("fog", 3, range(9), "How thick")))
    for id, battle in battles(format).items():
        expected = battle["states"][-1]["settings"] | {"fog": 3}
        assert list(differences(expected, adapter.state(store, id)["settings"])) == []


async def test_the_button_under_a_list_that_an_earlier_release_refused_opens_that_list(club):
    owner = Owner(club.guild.id, club.ann.id)
    draft = club.store.drafts.put(owner, club.channel.id, "Goro: V99", club.env.bot.now())
    button = ids.encode(ids.PasteProfiles("karasudo", False, draft))
    opened = await club.ann._use(await club.ann("help"), button, None)
    assert opened.box["components"][0]["component"]["value"] == "Goro: V99"
