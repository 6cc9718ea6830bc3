"""One record that cannot be decoded harms nothing else."""

import json
import logging
import zlib

import pytest

from tests.support.campaigns import Season
from tests.support.karasudo import RED_FIRST

STATE = ("states", "state", "battle = 1")
REPORT = ("events", "report", "battle = 1 and step = 2")
CAMPAIGN = ("campaigns", "body", "id = 1")
DRAFT = ("drafts", "body", "true")
WISHES = ("reminders", "wishes", "true")


def retyped(text):
    """Still JSON, as after a faulty release."""
    return json.dumps({**json.loads(text), "game": 5, "passages": 5, "zone": "Atlantis"}).encode()


def cut(text):
    return text[:-2]


def garbage(text):
    return b"\xff\xfe"


def damage(db, table, column, where, how):
    packed = column in ("state", "report")
    for row, stored in db.execute(
        f"select rowid, cast({column} as blob) from {table} where {where}"
    ).fetchall():
        spoilt = zlib.compress(how(zlib.decompress(stored))) if packed and how is not garbage else how(stored)
        value = "?" if packed else "cast(? as text)"
        db.execute(f"update {table} set {column} = {value} where rowid = ?", [spoilt, row])


@pytest.mark.parametrize(
    ("record", "how"),
    [
        (STATE, retyped),
        (STATE, garbage),
        (REPORT, garbage),
        (CAMPAIGN, retyped),
        (CAMPAIGN, cut),
        (DRAFT, garbage),
        (WISHES, retyped),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else value.__name__,
)
async def test_reminders_and_privacy_go_on(club, caplog, record, how):
    ann = club.ann = club.member("Annabel")
    db = club.store.db
    await (await Season(club).begin()).battle("chat", "Axel", "Brad")
    await club.wait(hours=0.1)
    club.channel = club.guild.create_text_channel("sound")
    club.ann, club.bob = ann.at(club.channel), club.cat.at(club.channel)
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    await ann("reminders", pause=0)
    await ann("privacy erase")
    damage(db, *record, how)

    await club.wait(hours=25)
    assert any(said.pings == {ann.id} and "waits on you" in said for said in club.ann.messages()) == (
        record != WISHES
    )
    assert len(list(club.env.bot.backups.folder.iterdir())) == 2
    assert f"/{club.channel.id}/" in await ann("mygames")
    assert "• 2 battles\n• 1 campaign" in await ann("privacy show")
    kept = json.loads((await ann("privacy export")).files["my-data.json"])
    assert (len(kept["battles"]), len(kept["campaigns"])) == (2, 1)
    assert ("damaged" in json.dumps(kept)) == (record in (STATE, REPORT, CAMPAIGN))
    if record == WISHES:
        await club.refused(ann("reminders"), "damaged")
        assert "Reminders are on" in await ann("reminders", enabled=True)

    asked = await ann.in_dm()("privacy erase")
    await ann.in_dm().tap("Erase", asked)
    assert ("1 damaged record" in asked.message.content) == (record in (STATE, REPORT, CAMPAIGN))
    assert (db.table("battles").count, db.table("campaigns").count) == (2, 1)
    blobs = db.execute("select state from states union all select report from events")
    left = club.path.read_bytes() + b"".join(zlib.decompress(b) for (b,) in blobs if b != garbage(b))
    assert not any(trace in left for trace in (b"Annabel", str(ann.id).encode(), ann.id.to_bytes(8)))
    assert record == DRAFT or any("cannot be" in line for line in caplog.messages)
    # The damaged record may be logged as an error, but nothing may fail because of it.
    errors = [line for line in caplog.records if line.levelno >= logging.ERROR]
    assert all("cannot be" in line.msg for line in errors)
    club.expected_errors = [line.exc_info[0] if line.exc_info else line.msg for line in errors]
