"""The characters that each member has registered on each server."""

from collections.abc import Sequence
from typing import NamedTuple

from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import ROSTER_SIZE
from umpire.roster.forces import Character
from umpire.store.queries import Queries
from umpire.text.words import fold, listing

_ONE = "guild = ? and user = ? and game = ? and key = ?"


class Owner(NamedTuple):
    guild: int
    user: int


class RosterEntry(NamedTuple):
    game: str
    character: Character

    @property
    def name(self) -> str:
        return self.character.name


def _same(game: str, held: Character, new: Character) -> bool:
    """Compare two profiles, since an earlier release may have written the held one differently."""
    sheet = GAMES[game].sheet
    try:
        return held.details == new.details or sheet(held.details).profile == sheet(new.details).profile
    except Refusal:
        return False


class Roster(Queries):
    def entries(self, owner: Owner) -> list[RosterEntry]:
        query = "select game, name, details from characters where guild = ? and user = ? order by game, rowid"
        rows = self.db.execute(query, owner)
        return [RosterEntry(game, Character(name, details)) for game, name, details in rows]

    def own(self, owner: Owner, game: str) -> list[Character]:
        return self._characters("user = ?", owner, game)

    def borrowed(self, owner: Owner, game: str, but_not: int | None = None) -> list[Character]:
        """Return the characters of all other members but one. Rosters in direct messages are private."""
        return self._characters(f"user not in (?, {but_not or 0:d})", owner, game) if owner.guild else []

    def _characters(self, whose: str, owner: Owner, game: str) -> list[Character]:
        query = f"""select name, details from characters
            where guild = ? and {whose} and game = ? order by rowid"""
        return [Character(name, details) for name, details in self.db.execute(query, [*owner, game])]

    def add(self, owner: Owner, game: str, characters: Sequence[Character], replace: bool = False) -> None:
        """Add all of the characters or none. Unless `replace`, refuse a name that has another profile."""
        held = {fold(character.name): character for character in self.own(owner, game)}
        clashes = [c.name for c in characters if not (replace or _same(game, held.get(fold(c.name), c), c))]
        if clashes:
            raise Refusal(
                f"You already have {listing(clashes)}, with other details. "
                "Choose another name, use /character edit, or import with replace."
            )
        with self.db.atomic():
            for character in characters:
                self.db.execute(
                    "insert into characters values (?, ?, ?, ?, ?, ?) "
                    "on conflict (guild, user, game, key) do update set details = excluded.details",
                    [*owner, game, fold(character.name), character.name, character.details],
                )
            size = self.db.table("characters").count_where("guild = ? and user = ?", owner)
            if size > ROSTER_SIZE:
                raise Refusal(
                    f"That would make {size:,} characters, and the limit is {ROSTER_SIZE:,}. Remove some."
                )

    def edit(self, owner: Owner, entry: RosterEntry, new: Character) -> None:
        old_key, key = fold(entry.character.name), fold(new.name)
        if key != old_key and any(fold(other.name) == key for other in self.own(owner, entry.game)):
            raise Refusal(f"You already have {new.name}. Choose another name.")
        query = f"update characters set key = ?, name = ?, details = ? where {_ONE}"
        self.db.execute(query, [key, new.name, new.details, *owner, entry.game, old_key])

    def remove(self, owner: Owner, entry: RosterEntry) -> None:
        self.db.table("characters").delete_where(_ONE, [*owner, entry.game, fold(entry.character.name)])
