"""The named forces that each member has saved on each server."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import DecodeError, json

from umpire.roster.forces import Character, size_of
from umpire.store.queries import Queries
from umpire.store.roster import Owner
from umpire.text.words import fold

_ONE = "guild = ? and user = ? and game = ? and key = ?"


class ForceEntry(NamedTuple):
    """A saved force, without its characters."""

    game: str
    name: str
    models: int


class Forces(Queries):
    def entries(self, owner: Owner) -> list[ForceEntry]:
        """List the member's forces in every game, the latest saved first."""
        query = "select game, name, models from forces where guild = ? and user = ? order by rowid desc"
        return [ForceEntry(*row) for row in self.db.execute(query, owner)]

    def characters(self, owner: Owner, game: str, name: str) -> list[Character] | None:
        """Return a force's characters: None if there is no such force, and an empty list if it is damaged."""
        stored: str | None = self._value(
            f"select characters from forces where {_ONE}", *owner, game, fold(name)
        )
        try:
            return None if stored is None else json.decode(stored, type=list[Character])
        except DecodeError:
            self._log_damage("A force of member %s cannot be decoded", owner.user, logging.WARNING)
            return []

    def put(self, owner: Owner, game: str, name: str, characters: Sequence[Character]) -> None:
        models = size_of(characters)
        row = [*owner, game, fold(name), name, models, json.encode(characters).decode()]
        self.db.execute("insert or replace into forces values (?, ?, ?, ?, ?, ?, ?)", row)

    def remove(self, owner: Owner, game: str, name: str) -> None:
        self.db.table("forces").delete_where(_ONE, [*owner, game, fold(name)])
