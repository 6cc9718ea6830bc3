"""Everything that is kept, in one SQLite file.

The store is synchronous and runs on the event loop, so two actions can never interleave.
"""

from pathlib import Path

from umpire.store import database
from umpire.store.battles import Battles
from umpire.store.campaigns import Campaigns
from umpire.store.drafts import Drafts
from umpire.store.house_rules import HouseRules
from umpire.store.personal import Personal
from umpire.store.roster import Roster
from umpire.store.seats import Seats


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.db, self._lock = database.open_for_bot(path)
        self.campaigns = Campaigns(self.db)
        self.battles = Battles(self.db)
        self.personal = Personal(self.db)
        self.seats = Seats(self.db)
        self.roster = Roster(self.db)
        self.drafts = Drafts(self.db)
        self.house_rules = HouseRules(self.db)

    def fact(self, key: str) -> str | None:
        """Something that the bot remembers about itself."""
        row = self.db.execute("select value from facts where key = ?", [key]).fetchone()
        return row[0] if row else None

    def set_fact(self, key: str, value: str) -> None:
        self.db.execute("insert or replace into facts values (?, ?)", [key, value])

    def close(self) -> None:
        self.db.close()
        self._lock.close()
