"""A result that was recorded before results belonged to their campaign."""

import json

from tests.support.campaigns import Season
from umpire.store.migrations import m05_waiting_results


async def test_it_is_reached_through_campaign_confirm_and_damaged_records_are_left_alone(club):
    await Season(club).begin()
    posted, db = await club.ann("campaign standings"), club.store.db
    parts = [{"fighter": 0, "side": 0, "fell": False}, {"fighter": 2, "side": 1, "fell": False}]
    claim = {
        "outcome": {"parts": parts, "winner": 0},
        "claimant": club.ann.id,
        "players": [1, 2],
        "entries": 2,
    }
    db.execute("drop table waiting_results")
    db.execute(
        "insert into campaigns (id, guild, name, ended, body) values (2, ?, 'Bad', 1, '[')", [club.guild.id]
    )
    for id, body in enumerate([json.dumps(claim | {"campaign": n}) for n in (1, 2)] + ["{", "7"], 1):
        db["drafts"].insert({"id": id, "guild": club.guild.id, "user": 2, "expires": 10**10, "body": body})
    m05_waiting_results.upgrade(db)
    assert [row["id"] for row in db["drafts"].rows] == [2, 3, 4] and db["campaigns"].get(2)["body"] == "["
    await club.refused(club.bob._use(posted, "claimed:1:yes", None), "/campaign confirm")
    await club.refused(club.ann.tap("Confirm 1", await club.ann("campaign confirm")), "for an opponent")
    assert "A win for Ann" in await club.bob.tap("Confirm 1", await club.bob("campaign confirm"))
