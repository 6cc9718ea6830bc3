"""Campaigns, each one document, and which of their fighters are in battles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from msgspec import DecodeError, json
from msgspec.structs import replace

from umpire.campaign import schedule
from umpire.campaign.size import Full, check_size
from umpire.campaign.state import Campaign
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import CAMPAIGN_FILE_BYTES, CAMPAIGNS
from umpire.store.queries import Queries
from umpire.text.words import fold

_CAMPAIGNS = json.Decoder(Campaign)
# Ending and erasing are never refused, and add a few bytes. The export must still import afterwards.
_SPARE_BYTES = 16 * 1024


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause garbage collection, which would triple the time to load the 80,000 lists of a long history."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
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


class Campaigns(Queries):
    @property
    def writes(self) -> int:
        """A number that rises whenever anything in the database is written."""
        return self._value("select total_changes()") or 0

    def on_server(self, guild: int) -> list[CampaignSummary]:
        query = "select id, name, ended from campaigns where guild = ? order by ended, id desc"
        return [CampaignSummary(*row) for row in self.db.execute(query, [guild])]

    def of_member(self, user: int, guild: int | None) -> list[tuple[int, int]]:
        """Return the server and id of each campaign that the user has been in."""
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
            with collector_paused():
                campaign = _CAMPAIGNS.decode(row[1])
            GAMES[campaign.game], campaign.members[campaign.organiser]
        except (DecodeError, UnicodeError, LookupError):
            self._log_damage("Campaign %s cannot be decoded, and is kept as it is", id)
            raise UnreadableCampaign(row[0]) from None
        campaign.ended |= bool(row[2])
        return campaign

    def readable(self, guild: int, id: int) -> Campaign | None:
        """Return the campaign, or None if it is gone or cannot be decoded."""
        with suppress(Refusal):
            return self.get(guild, id)
        return None

    def with_result(self, result: int) -> int | None:
        """Return the id of the campaign in which this result is waiting."""
        return self._value("select campaign from waiting_results where id = ?", result)

    def with_pairing_for(self, user: int, guild: int | None) -> list[tuple[int, int]]:
        """Return the server and id of each running campaign in which the user has a pairing to play."""
        query = """select guild, id from campaign_members join campaigns on id = campaign
            where user = ? and paired and not ended and guild = coalesce(?, guild) order by id"""
        return self.db.execute(query, [user, guild]).fetchall()

    def due(self, now: int) -> list[tuple[int, int]]:
        """Return the server and id of each campaign that has something to do or to post."""
        query = "select guild, id from campaign_alarms join campaigns on id = campaign where at <= ?"
        return self.db.execute(query, [now]).fetchall()

    def is_due(self, id: int, now: int) -> bool:
        return bool(self._value("select 1 from campaign_alarms where campaign = ? and at <= ?", id, now))

    def set_alarm(self, id: int, at: int | None) -> None:
        if at is None:
            self.db.execute("delete from campaign_alarms where campaign = ?", [id])
        else:
            self.db.execute("replace into campaign_alarms values (?, ?)", [id, at])

    def check_room(self, guild: int) -> None:
        """Refuse if the server cannot run another campaign."""
        if sum(not other.ended for other in self.on_server(guild)) >= CAMPAIGNS:
            raise Refusal(f"A server runs {CAMPAIGNS} campaigns at most. End one first, with /campaign end.")

    def create(self, guild: int, campaign: Campaign) -> int:
        if any(fold(other.name) == fold(campaign.name) for other in self.on_server(guild)):
            raise Refusal(f"This server has a campaign called {campaign.name}. Give another name.")
        if not campaign.ended:
            self.check_room(guild)
        with self.db.atomic():
            blank = {"guild": guild, "name": "", "ended": False, "body": ""}
            id = self.db.table("campaigns").insert(blank).last_rowid or 0
            self.save(id, campaign)
        return id

    def save(self, id: int, campaign: Campaign, growing: bool = False) -> None:
        """Store the campaign. Only one that is `growing` is held to the limits, so none blocks a way out."""
        body = json.encode(campaign)
        if growing:
            check_size(campaign)
            if len(body) > CAMPAIGN_FILE_BYTES - _SPARE_BYTES:
                raise Full(
                    f"{campaign.name} has reached {CAMPAIGN_FILE_BYTES >> 20} MB, the limit. Begin a new one."
                )
        # Whatever is stored must open again. Entries are added one at a time, so the older ones do.
        _CAMPAIGNS.decode(json.encode(replace(campaign, history=campaign.history[-1:])))
        with self.db.atomic():
            # The table API's `update` would first read the old body, which may be megabytes.
            query = "update campaigns set name = ?, ended = ?, body = cast(? as text) where id = ?"
            self.db.execute(query, [campaign.name, campaign.ended, body, id])
            self._index(id, "campaign_members", "user", {m.user for m in campaign.members if m.user})
            self._index(id, "waiting_results", "id", {result.id for result in campaign.waiting})
            self.set_alarm(id, schedule.alarm(campaign))
            if campaign.rounds:
                users = [campaign.members[m].user for it in campaign.open_pairings for m in it.members]
                query = """update campaign_members set paired = user in (select value from json_each(?))
                    where campaign = ?"""
                self.db.execute(query, [json.encode(list(filter(None, users))).decode(), id])

    def _index(self, id: int, name: str, column: str, values: set[int]) -> None:
        """Make a table hold just these values for the campaign."""
        table = self.db.table(name)
        stored = {row[0] for row in self.db.execute(f"select {column} from {name} where campaign = ?", [id])}
        for value in stored - values:
            table.delete_where(f"campaign = ? and {column} = ?", [id, value])
        if added := sorted(values - stored):
            table.insert_all({"campaign": id, column: value} for value in added)

    def set_aside(self, id: int) -> None:
        """Mark an unreadable campaign as ended, and leave its record as it is."""
        self.db.execute("update campaigns set ended = 1 where id = ?", [id])

    def delete(self, id: int) -> None:
        self.db.table("campaigns").delete_where("id = ?", [id])

    def in_battle(self, id: int) -> dict[int, int]:
        """Return the id of each fighter that is in a battle, with the id of that battle."""
        return dict(self.db.execute("select fighter, battle from engagements where campaign = ?", [id]))
