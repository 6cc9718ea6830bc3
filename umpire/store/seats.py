"""The rows that say whom a battle is waiting for, and which fighters it holds."""

import sqlite3

from sqlite_utils import Database

from umpire.campaign.fielding import already_in_battle
from umpire.engine.state import BOT, Battle
from umpire.store.reminders import IDLE, WAITED_ON, WAITS_FOR_OTHERS


def of(battle: Battle) -> dict[int, int]:
    """Return a seat for everyone who has had a part. A table battle waits for nobody but the bot."""
    seats = dict.fromkeys(battle.names, IDLE)
    if not battle.at_table and not battle.result:
        seats |= dict.fromkeys(battle.players.keys() - {BOT}, WAITS_FOR_OTHERS)
    if not battle.at_table or BOT in battle.players:
        seats |= {user: WAITED_ON for user in battle.waiting_on() if user == BOT or not battle.at_table}
    return seats


def update(db: Database, id: int, battle: Battle, stored: dict[int, int]) -> dict[int, int]:
    """Write the seats that differ from those `stored`, and return them all."""
    seats = of(battle)
    for user in stored.keys() - seats.keys():
        db.execute("delete from seats where battle = ? and user = ?", [id, user])
    for user, waiting in seats.items() - stored.items():
        db.execute(
            "insert into seats (battle, user, waiting) values (?, ?, ?) "
            "on conflict (battle, user) do update set waiting = excluded.waiting",
            [id, user, waiting],
        )
    return seats


def engage_fighters(db: Database, id: int, battle: Battle) -> None:
    # A battle that was ended before it began holds nobody.
    for model in battle.models if battle.started or not battle.result else ():
        try:
            if model.fighter is not None:
                db.execute("insert into engagements values (?, ?, ?)", [battle.campaign, model.fighter, id])
        except sqlite3.IntegrityError:
            raise already_in_battle(model.name) from None
