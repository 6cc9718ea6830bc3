"""The settings that each channel has changed."""

from umpire.engine.state import Settings
from umpire.store.battles import Channel
from umpire.store.queries import Queries


class HouseRules(Queries):
    def set_in(self, channel: int | None, game: str) -> Settings:
        """Return the settings that were changed in this very channel."""
        rows = self.db.table("house_rules").rows_where("channel = ? and game = ?", [channel, game])
        return {row["name"]: row["value"] for row in rows}

    def in_force(self, place: Channel, game: str) -> Settings:
        """Return the changed settings. A thread has its channel's, except where it has set its own."""
        inherited = self.set_in(place.parent, game) if place.parent else {}
        return inherited | self.set_in(place.channel, game)

    def set(self, place: Channel, game: str, name: str, value: int | str) -> None:
        row = {"guild": place.guild, "channel": place.channel, "game": game, "name": name, "value": value}
        self.db.table("house_rules").insert(row, replace=True)

    def reset(self, place: Channel, game: str, name: str | None) -> None:
        """Reset one setting, or all of the game's."""
        query = "delete from house_rules where channel = ? and game = ? and name = coalesce(?, name)"
        self.db.execute(query, [place.channel, game, name])
