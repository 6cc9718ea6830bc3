"""The settings that each channel has changed."""

from sqlite_utils import Database

from umpire.engine.state import Settings
from umpire.store.battles import Channel


class HouseRules:
    def __init__(self, db: Database) -> None:
        self.db = db

    def set_in(self, channel: int | None, game: str) -> Settings:
        return dict(
            self.db.execute(
                "select name, value from house_rules where channel = ? and game = ?", [channel, game]
            )
        )

    def in_force(self, place: Channel, game: str) -> Settings:
        """A thread has its channel's, except where it has set its own."""
        inherited = self.set_in(place.parent, game) if place.parent else {}
        return inherited | self.set_in(place.channel, game)

    def set(self, place: Channel, game: str, name: str, value: int | str) -> None:
        row = [place.guild, place.channel, game, name, value]
        self.db.execute("insert or replace into house_rules values (?, ?, ?, ?, ?)", row)

    def reset(self, place: Channel, game: str, name: str | None) -> int:
        """One setting, or all of the game's. Gives how many had been set."""
        query = "delete from house_rules where channel = ? and game = ? and name = coalesce(?, name)"
        return self.db.execute(query, [place.channel, game, name]).rowcount
