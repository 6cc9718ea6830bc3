"""Record the channel in which each draft was made, and which battles are set aside."""

from sqlite_utils import Database


def upgrade(db: Database) -> None:
    db.table("drafts").add_column("channel", int)
    db.table("battles").add_column("set_aside", int, not_null_default=0)
