"""Rosters, maps, logs and campaigns of ten times the usual size, and at the stated limits."""

import re
import sqlite3
from contextlib import closing, suppress
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from tests.support.loopback.table import troops
from umpire import limits
from umpire.board.grid import LEGEND, column_name
from umpire.campaign import tables, transfer
from umpire.campaign.state import Campaign, CampaignMember, Change, Fighter, GameEntry, Mark
from umpire.errors import Refusal
from umpire.roster import forces

ROOM = 0.95
"""How full a campaign or a roster is made, so that the commands that add to it are not refused."""


class Size(NamedTuple):
    name: str
    seconds: float
    """The longest that the event loop may be held."""
    models: int
    squares: int
    """Along each edge of the map."""
    own_characters: int
    all_characters: int
    steps: int
    members: int
    fighters: int
    records: int
    marks: int
    force_bytes: int
    campaign_bytes: int


TENFOLD = Size("ten times the usual", 0.05, 100, 40, 200, 1000, 1000, 60, 300, 3000, 400, 0, 0)
LIMITS = Size(
    "at the limits",
    0.2,
    models=limits.MODELS,
    squares=60,
    own_characters=limits.ROSTER_SIZE,
    all_characters=5000,
    # A log has no stated limit. This is 25 rounds of two actions for each of 200 models.
    steps=10_000,
    members=limits.CAMPAIGN_PLAYERS,
    fighters=limits.CAMPAIGN_FIGHTERS,
    records=limits.CAMPAIGN_RECORDS,
    marks=limits.CAMPAIGN_PROFILE_CHANGES,
    force_bytes=limits.FORCE_FILE_BYTES,
    campaign_bytes=limits.CAMPAIGN_FILE_BYTES,
)


def characters(game, name: str, number: int) -> list[forces.Character]:
    """Makes characters whose numbers vary, so that one cached profile does not serve for all."""
    luck, made = Random(name), []
    for place, model in enumerate(islice(cycle([*troops(game, 0), *troops(game, 1)]), number)):
        details = model.details
        varied = re.sub(r"\d+", lambda found: str(int(found[0]) + luck.randrange(2)), details)
        with suppress(Refusal):
            details = forces.read_details(game, name, varied)[0].details
        made.append(forces.Character(f"{name}{place}", details))
    return made


def force_file(game, force, size: Size) -> bytes:
    return "\n".join(game.line(c.name, c.details) for c in force).encode().ljust(size.force_bytes, b"\n")


def field(game, size: Size, apart: bool) -> str:
    """Makes a cluttered square map, with the sides at its far edges or face to face in the middle."""
    luck, weights, edge = Random(0), [60, 4, 4, 2, 3, 4, 1, 2], size.squares
    zones = (0, edge - 3) if apart else (edge // 2 - 4, edge // 2 + 1)
    clear = {left + across for left in zones for across in range(3)}
    rows = [
        "".join("." if column in clear else luck.choices(list(LEGEND), weights)[0] for column in range(edge))
        for _ in range(edge)
    ]
    lines = ["Name: The Plain", f"Game: {game.key}", "Rounds: 100", "Map:", *rows, ""]
    for side, left in zip(("Red", "Blue"), zones, strict=True):
        lines += [f"Side: {side}", f"Zone: {column_name(left)}1-{column_name(left + 2)}{edge}"]
    return "\n".join(lines)


def lengthen_log(database, stored, size: Size) -> None:
    """Repeats a battle's events until it has had that many steps."""
    with closing(sqlite3.connect(database)) as db, db:
        copy = """insert into events (battle, step, user, at, kind, report)
            select battle, ?, user, at, kind, report from events where battle = ? and step = ?"""
        steps = range(stored.step + 1, size.steps + 1)
        db.executemany(copy, [(step, stored.id, step % stored.step + 1) for step in steps])
        db.execute("update battles set step = max(step, ?) where id = ?", [size.steps, stored.id])


def campaign_file(game, size: Size, organiser, *players) -> bytes:
    """Exports a campaign called Winter, whose games each have five fighters a side."""
    members = [CampaignMember(it.user.name, it.user.id) for it in (*players, organiser)]
    members += [
        CampaignMember(f"Member {n}", 1000 + n) for n in range(len(members), int(size.members * ROOM))
    ]
    enlisted = characters(game, "Veteran", int(size.fighters * ROOM))
    fighters = [Fighter(c.name, place % len(members), c.details) for place, c in enumerate(enlisted)]
    games, marks = int(size.records * ROOM) // 13, int(size.marks * ROOM)
    told = ["No lasting harm".ljust(size.campaign_bytes // size.records - 30, ".")]
    statistics, history = cycle(game.statistics), []
    for number in range(games):
        sides = [[number % len(members)], [(number + 1) % len(members)]]
        changes = [
            Change(fighter, told, experience=1)
            for [member] in sides
            for fighter in range(member, len(fighters), len(members))[:5]
        ]
        for change in changes[:marks][:2]:
            change.gains, marks = [Mark("Hardened", next(statistics), 1)], marks - 1
        history.append(GameEntry(sides, number % 2, changes, at=10**9, by=0))
    campaign = Campaign("Winter", game.key, len(players), members, tables.shipped(game), fighters, history)
    return transfer.export(campaign)
