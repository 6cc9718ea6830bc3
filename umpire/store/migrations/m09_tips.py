"""Create the table of the tips that each member has been shown."""

from sqlite_utils import Database


def upgrade(db: Database) -> None:
    db.execute(
        """create table tips (
            user integer not null, tip text not null, guild integer not null, primary key (user, tip))"""
    )
