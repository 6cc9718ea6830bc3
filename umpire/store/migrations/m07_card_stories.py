"""Record the step after which a live card's story begins."""

from sqlite_utils import Database


def upgrade(db: Database) -> None:
    db.table("battles").add_column("story_after", int, not_null_default=0)
    # Until now, a card's text told the latest step alone.
    db.execute("update battles set story_after = step - 1")
