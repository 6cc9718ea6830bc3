"""Record the servers that the bot has been a member of, in place of those that it could not see."""

from sqlite_utils import Database


def upgrade(db: Database) -> None:
    # A row of `removals` may be a server that installed only the commands, so none is carried over.
    # `absent` is the running seconds for which the server has been gone, or null while the bot is in it.
    db.execute("create table memberships (guild integer primary key, absent integer)")
