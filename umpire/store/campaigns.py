"""Campaigns, each one document, and which of their fighters are away in battles."""

import gc
import logging
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import DecodeError, json
from msgspec.structs import replace
from sqlite_utils import Database

from umpire.campaign.state import Campaign, Full
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import CAMPAIGN_FILE_BYTES, CAMPAIGNS
from umpire.text.words import fold

log = logging.getLogger(__name__)

_CAMPAIGNS = json.Decoder(Campaign)
# Ending and erasing are never refused, and add a few bytes. The export must still import afterwards.
_SPARE_BYTES = 16 * 1024


def _decode(body: bytes) -> Campaign:
    # A long history is 80,000 lists. Collecting garbage as they appear would triple the time of a load.
    gc.disable()
    try:
        return _CAMPAIGNS.decode(body)
    finally:
        gc.enable()


class CampaignSummary(NamedTuple):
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

    def on(self, guild: int) -> list[CampaignSummary]:
        query = "select id, name, ended from campaigns where guild = ? order by ended, id desc"
        return [CampaignSummary(*row) for row in self.db.execute(query, [guild])]

    def of(self, user: int, guild: int | None) -> list[tuple[int, int]]:
        """The guild and id of each that the user has been in."""
        query = """select guild, id from campaign_members join campaigns on id = campaign
            where user = ? and guild = coalesce(?, guild)"""
        return self.db.execute(query, [user, guild]).fetchall()

    def get(self, guild: int, id: int) -> Campaign:
        """Return the campaign, or raise `UnreadableCampaign`."""
        query = "select name, cast(body as blob), ended from campaigns where id = ? and guild = ?"
        row = self.db.execute(query, [id, guild]).fetchone()
        if not row:
            raise Refusal("That campaign is not on this server.")
        try:
            campaign = _decode(row[1])
            GAMES[campaign.game], campaign.members[campaign.organiser]
        except (DecodeError, UnicodeError, LookupError):
            if id not in self._logged:
                self._logged.add(id)
                log.exception("Campaign %s cannot be decoded, and is kept as it is", id)
            raise UnreadableCampaign(row[0]) from None
        campaign.ended |= bool(row[2])
        return campaign

    def with_result(self, result: int) -> int | None:
        """Return the id of the campaign in which this result is waiting."""
        row = self.db.execute("select campaign from waiting_results where id = ?", [result]).fetchone()
        return row[0] if row else None

    def check_room(self, guild: int) -> None:
        """Refuse if the server cannot run another campaign."""
        if sum(not other.ended for other in self.on(guild)) >= CAMPAIGNS:
            raise Refusal(f"A server runs {CAMPAIGNS} campaigns at most. End one first, with /campaign end.")

    def create(self, guild: int, campaign: Campaign) -> int:
        if any(fold(other.name) == fold(campaign.name) for other in self.on(guild)):
            raise Refusal(f"This server has a campaign called {campaign.name}. Give another name.")
        if not campaign.ended:
            self.check_room(guild)
        with self.db.atomic():
            id = self.db.execute("insert into campaigns values (null, ?, '', 0, '')", [guild]).lastrowid or 0
            self.save(id, campaign)
        return id

    def save(self, id: int, campaign: Campaign, growing: bool = False) -> None:
        """Store the campaign. Only one that is `growing` is held to the limits, so none blocks a way out."""
        body = json.encode(campaign)
        if growing:
            campaign.check_size()
            if len(body) > CAMPAIGN_FILE_BYTES - _SPARE_BYTES:
                raise Full(
                    f"{campaign.name} has reached {CAMPAIGN_FILE_BYTES >> 20} MB, the limit. Begin a new one."
                )
        # Whatever is stored must open again. Entries are added one at a time, so the older ones do.
        _CAMPAIGNS.decode(json.encode(replace(campaign, history=campaign.history[-1:])))
        with self.db.atomic():
            query = "update campaigns set name = ?, ended = ?, body = cast(? as text) where id = ?"
            self.db.execute(query, [campaign.name, campaign.ended, body, id])
            self._index(id, "campaign_members", "user", {m.user for m in campaign.members if m.user})
            self._index(id, "waiting_results", "id", {result.id for result in campaign.waiting})

    def _index(self, id: int, table: str, column: str, values: set[int]) -> None:
        """Make the table hold just these values for the campaign."""
        rows = self.db.execute(f"select {column} from {table} where campaign = ?", [id])
        stored = {value for (value,) in rows}
        for query, changed in (
            (f"delete from {table} where campaign = ? and {column} = ?", stored - values),
            (f"insert into {table} (campaign, {column}) values (?, ?)", values - stored),
        ):
            self.db.conn.executemany(query, [(id, value) for value in sorted(changed)])

    def set_aside(self, id: int) -> None:
        """Mark an unreadable campaign as ended, and leave its record as it is."""
        self.db.execute("update campaigns set ended = 1 where id = ?", [id])

    def next_battle(self, guild: int, after: int) -> int | None:
        """Return the id of the server's next battle. Only a battle's own state says whose it is."""
        query = "select min(id) from battles where guild = ? and id > ?"
        battle: int | None = self.db.execute(query, [guild, after]).fetchone()[0]
        return battle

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
