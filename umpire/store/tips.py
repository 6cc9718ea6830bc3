"""Which tips each member has been shown. A tip seen on one server is not shown on another."""

from umpire.store.queries import Queries
from umpire.store.roster import Owner


class Tips(Queries):
    def seen(self, user: int, guild: int | None = None) -> set[str]:
        query = "select tip from tips where user = ? and guild = coalesce(?, guild)"
        return {tip for (tip,) in self.db.execute(query, [user, guild])}

    def add(self, owner: Owner, tip: str) -> None:
        self.db.execute("insert or ignore into tips values (?, ?, ?)", [owner.user, tip, owner.guild])
