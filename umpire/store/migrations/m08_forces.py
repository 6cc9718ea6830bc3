"""Create the table of named forces."""

from sqlite_utils import Database


def upgrade(db: Database) -> None:
    # `characters` is JSON, and comes last so that listing the names does not read it.
    db.execute(
        """create table forces (
            guild integer not null, user integer not null, game text not null,
            key text not null, name text not null, models integer not null, characters text not null,
            primary key (guild, user, game, key))"""
    )
