"""The characters that each member has registered on each server."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database

from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import ROSTER_SIZE
from umpire.roster.forces import Character
from umpire.text.words import fold, listing


class Owner(NamedTuple):
    guild: int
    user: int


class RosterEntry(NamedTuple):
    game: str
    character: Character


def _same(game: str, held: Character, new: Character) -> bool:
    """Compare two profiles, since an earlier release may have written the held one differently."""
    sheet = GAMES[game].sheet
    try:
        return held.details == new.details or sheet(held.details).profile == sheet(new.details).profile
    except Refusal:
        return False


class Roster:
    def __init__(self, db: Database) -> None:
        self.db = db

    def entries(self, owner: Owner) -> list[RosterEntry]:
        query = "select game, name, details from characters where guild = ? and user = ? order by game, rowid"
        return [
            RosterEntry(game, Character(name, details))
            for game, name, details in self.db.execute(query, owner)
        ]

    def own(self, owner: Owner, game: str) -> list[Character]:
        return self._characters("user = ?", owner, game)

    def borrowed(self, owner: Owner, game: str) -> list[Character]:
        """Other members' characters. Rosters in direct messages are private."""
        return self._characters("user != ?", owner, game) if owner.guild else []

    def _characters(self, whose: str, owner: Owner, game: str) -> list[Character]:
        query = (
            f"select name, details from characters where guild = ? and {whose} and game = ? order by rowid"
        )
        return [Character(name, details) for name, details in self.db.execute(query, [*owner, game])]

    def add(self, owner: Owner, game: str, characters: Sequence[Character], replace: bool = False) -> None:
        """All or nothing. Unless `replace`, a name that is taken by a different profile is refused."""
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
            [size] = self.db.execute(
                "select count(*) from characters where guild = ? and user = ?", owner
            ).fetchone()
            if size > ROSTER_SIZE:
                raise Refusal(
                    f"That would make {size:,} characters, and the limit is {ROSTER_SIZE:,}. Remove some."
                )

    def edit(self, owner: Owner, entry: RosterEntry, new: Character) -> None:
        old_key, key = fold(entry.character.name), fold(new.name)
        if key != old_key and any(fold(other.name) == key for other in self.own(owner, entry.game)):
            raise Refusal(f"You already have {new.name}. Choose another name.")
        self.db.execute(
            "update characters set key = ?, name = ?, details = ? "
            "where guild = ? and user = ? and game = ? and key = ?",
            [key, new.name, new.details, *owner, entry.game, old_key],
        )

    def remove(self, owner: Owner, entry: RosterEntry) -> None:
        self.db.execute(
            "delete from characters where guild = ? and user = ? and game = ? and key = ?",
            [*owner, entry.game, fold(entry.character.name)],
        )
