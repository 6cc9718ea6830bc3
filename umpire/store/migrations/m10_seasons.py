"""Index when each campaign next has something to do, and which members have a pairing to play."""

from sqlite_utils import Database


def upgrade(db: Database) -> None:
    db.execute(
        """create table campaign_alarms (
            campaign integer primary key references campaigns on delete cascade, at integer not null)"""
    )
    db.execute("alter table campaign_members add column paired integer not null default 0")
