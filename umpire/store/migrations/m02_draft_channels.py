"""Record each draft's channel, which battles are set aside, and the step that a live card shows."""

from sqlite_utils import Database


def upgrade(db: Database) -> None:
    db.table("drafts").add_column("channel", int)
    db.table("battles").add_column("set_aside", int, not_null_default=0)
    db.table("battles").add_column("card_step", int, not_null_default=0)
