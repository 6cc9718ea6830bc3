"""Whatever a release stored opens whole in later ones. Each format has a database in `released`."""

import gzip
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.club import Dice
from umpire.battle import log
from umpire.campaign.ledger import Ledger
from umpire.referee.calls import Call
from umpire.referee.desk import Desk
from umpire.referee.ending import Undo
from umpire.referee.fighting import Done
from umpire.referee.rights import Member
from umpire.store import Store
from umpire.store.roster import Owner

UMPIRE = Member(99, "Meg", manages=True)


@pytest.fixture(
    params=sorted((Path(__file__).parent / "released").glob("*.db.gz")), ids=lambda file: file.name
)
def store(request, tmp_path):
    (tmp_path / "old.db").write_bytes(gzip.decompress(request.param.read_bytes()))
    with closing(Store(tmp_path / "old.db")) as store:
        yield store


def test_every_battle_reads_plays_on_and_undoes_to_its_start(store):
    desk, games = Desk(store, lambda: 0, Dice()), set()
    for (id,) in store.db.execute("select id from battles").fetchall():
        sitting = store.battles.by_id(id)
        games.add(sitting.battle.game)
        assert "Ann joins" in log.as_text(store.battles.events(id), sitting.battle.names)
        desk.submit(sitting, Call(Member(min(sitting.battle.waiting_on()), "Ann"), Done()), None)
        while (sitting := store.battles.by_id(id)).battle.started:
            desk.submit(sitting, Call(UMPIRE, Undo()), None)
        assert all(sitting.game.strength(model.profile, model.state) == 1 for model in sitting.battle.models)
    assert games >= {"karasudo", "samurai", "joyous", "havoc", "crusader"}


def test_the_campaign_the_roster_and_the_settings_are_whole(store):
    [guild] = store.personal.guilds()
    [heading] = store.campaigns.on(guild)
    campaign = store.campaigns.get(guild, heading.id)
    axel = Ledger(campaign).veterans[0]
    assert (axel.name, list(map(str, axel.marks))) == ("Axel", ["Limp (−1 Agility)"])
    ann = campaign.members[axel.owner].user
    assert [entry.character.name for entry in store.roster.entries(Owner(guild, ann))] == ["Rin"]
    assert store.seats.wishes(ann).zone == "Asia/Tokyo"
    assert store.house_rules.set_in(store.battles.by_id(1).channel, "karasudo") == {"ties_hit": "yes"}
