"""Everything that is kept, in one SQLite file.

The store is synchronous and runs on the event loop, so two actions can never interleave.
"""

from pathlib import Path

from umpire.store import database
from umpire.store.battles import Battles
from umpire.store.campaigns import Campaigns
from umpire.store.drafts import Drafts
from umpire.store.forces import Forces
from umpire.store.house_rules import HouseRules
from umpire.store.personal import PersonalData
from umpire.store.reminders import Reminders
from umpire.store.roster import Roster
from umpire.store.servers import Servers
from umpire.store.tips import Tips


class Store:
    def __init__(self, path: Path, application: int | None = None) -> None:
        """Open the database. If it is not this `application`'s, it is refused before any upgrade."""
        self.path = path
        self.db, self._lock = database.open_for_bot(path, application)
        self.campaigns = Campaigns(self.db)
        self.battles = Battles(self.db)
        self.personal = PersonalData(self.db)
        self.reminders = Reminders(self.db)
        self.servers = Servers(self.db)
        self.roster = Roster(self.db)
        self.forces = Forces(self.db)
        self.tips = Tips(self.db)
        self.drafts = Drafts(self.db)
        self.house_rules = HouseRules(self.db)

    def meta(self, key: str) -> str | None:
        """Return something that the bot remembers about itself."""
        return next((row["value"] for row in self.db.table("facts").rows_where("key = ?", [key])), None)

    def set_meta(self, key: str, value: str) -> None:
        self.db.table("facts").insert({"key": key, "value": value}, replace=True)

    def claim(self, application: int) -> None:
        """Make a database that has no Discord application this one's, and refuse another's."""
        database.check(self.path, application)
        if self.meta("application") is None:
            self.set_meta("application", str(application))

    def move_to(self, application: int) -> None:
        """Hand the database to another application. No server has had that one, so none has removed it."""
        if self.meta("application") != str(application):
            with self.db.atomic():
                self.db.table("memberships").delete_where()
                self.set_meta("application", str(application))

    def close(self) -> None:
        self.db.close()
        self._lock.close()
