"""Let each game rewrite the stored profiles that it now reads differently."""

import json
from contextlib import suppress

from sqlite_utils import Database

from umpire.games.registry import GAMES

# What a damaged record raises. It is left as it is.
_DAMAGE = (ValueError, TypeError, KeyError, AttributeError)


def upgrade(db: Database) -> None:
    for table, column, source in (
        ("texts", "text", "texts join battles on battles.id = battle"),
        ("characters", "details", "characters"),
    ):
        for row, game, text in db.execute(f"select {table}.rowid, game, {column} from {source}").fetchall():
            with suppress(*_DAMAGE):
                if (new := GAMES[game].upgrade(text, in_battle=table == "texts")) != text:
                    db.execute(f"update {table} set {column} = ? where rowid = ?", [new, row])
    for id, body in db.execute("select id, body from campaigns").fetchall():
        with suppress(*_DAMAGE):
            campaign = json.loads(body)
            changes = [entry.get("change", {}) for entry in campaign.get("history", ())]
            for record in [*campaign.get("fighters", ()), *changes]:
                if record.get("details"):
                    record["details"] = GAMES[campaign["game"]].upgrade(record["details"], in_battle=False)
            if campaign != json.loads(body):
                new = json.dumps(campaign, ensure_ascii=False, separators=(",", ":"))
                db.execute("update campaigns set body = ? where id = ?", [new, id])
