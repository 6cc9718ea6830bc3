"""Campaigns, each one document, and which of their fighters are away in battles."""

import logging
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import DecodeError, json
from sqlite_utils import Database

from umpire.campaign.state import Campaign
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import CAMPAIGN_FILE_BYTES, CAMPAIGNS
from umpire.words import fold

log = logging.getLogger(__name__)

_CAMPAIGNS = json.Decoder(Campaign)


class Heading(NamedTuple):
    id: int
    name: str
    ended: bool


class UnreadableCampaign(Refusal):
    """A stored campaign cannot be decoded. It is left as it is, for the host to mend."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"The campaign {name} is damaged, and Umpire cannot read it. "
            "It is kept, and logged for the host. A server manager can set it aside with /campaign end."
        )


class Campaigns:
    def __init__(self, db: Database) -> None:
        self.db = db
        self._logged: set[int] = set()

    def on(self, guild: int) -> list[Heading]:
        query = "select id, name, ended from campaigns where guild = ? order by ended, id desc"
        return [Heading(*row) for row in self.db.execute(query, [guild])]

    def of(self, user: int, guild: int | None) -> list[tuple[int, int]]:
        """The guild and id of each that the user has been in."""
        query = """select guild, id from campaign_members join campaigns on id = campaign
            where user = ? and guild = coalesce(?, guild)"""
        return self.db.execute(query, [user, guild]).fetchall()

    def get(self, guild: int, id: int) -> Campaign:
        """Return the campaign, or raise `UnreadableCampaign`."""
        query = "select name, cast(body as blob) from campaigns where id = ? and guild = ?"
        row = self.db.execute(query, [id, guild]).fetchone()
        if not row:
            raise Refusal("That campaign is not on this server.")
        try:
            campaign = _CAMPAIGNS.decode(row[1])
            GAMES[campaign.game]
        except (DecodeError, UnicodeError, LookupError):
            if id not in self._logged:
                self._logged.add(id)
                log.exception("Campaign %s cannot be decoded, and is kept as it is", id)
            raise UnreadableCampaign(row[0]) from None
        return campaign

    def create(self, guild: int, campaign: Campaign) -> int:
        others = self.on(guild)
        if any(fold(other.name) == fold(campaign.name) for other in others):
            raise Refusal(f"This server has a campaign called {campaign.name}. Give another name.")
        if sum(not other.ended for other in others) >= CAMPAIGNS:
            raise Refusal(f"A server runs {CAMPAIGNS} campaigns at most. End one first.")
        with self.db.atomic():
            id = self.db.execute("insert into campaigns values (null, ?, '', 0, '')", [guild]).lastrowid or 0
            self.save(id, campaign)
        return id

    def save(self, id: int, campaign: Campaign) -> None:
        body = json.encode(campaign)
        # Whatever is stored must open again, and fit in an export that imports again.
        _CAMPAIGNS.decode(body)
        if len(body) > CAMPAIGN_FILE_BYTES - 100:
            raise Refusal(
                f"{campaign.name} has reached {CAMPAIGN_FILE_BYTES >> 20} MB, the limit. Begin a new one."
            )
        with self.db.atomic():
            query = "update campaigns set name = ?, ended = ?, body = ? where id = ?"
            self.db.execute(query, [campaign.name, campaign.ended, body.decode(), id])
            self.db.execute("delete from campaign_members where campaign = ?", [id])
            for user in filter(None, (member.user for member in campaign.members)):
                self.db.execute("insert into campaign_members values (?, ?)", [id, user])

    def delete(self, id: int) -> None:
        self.db.execute("delete from campaigns where id = ?", [id])

    def away(self, id: int) -> dict[int, int]:
        """Each fighter that is in a battle, and the battle."""
        return dict(
            self.db.execute("select fighter, battle from engagements where campaign = ?", [id]).fetchall()
        )

    def engage(self, id: int, battle: int, fighters: Iterable[tuple[int, str]]) -> None:
        """Makes these the battle's fighters, by id and name. Call it inside the battle's transaction."""
        self.db.execute("delete from engagements where battle = ?", [battle])
        for fighter, name in fighters:
            try:
                self.db.execute("insert into engagements values (?, ?, ?)", [id, fighter, battle])
            except sqlite3.IntegrityError:
                raise Refusal(
                    f"{name} is in a campaign battle already, and is free once its result is confirmed."
                ) from None
