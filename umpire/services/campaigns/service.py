"""One campaign, as one member deals with it: who may change what, and the saving of it."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from umpire.campaign import adjusting, enlisting, tables
from umpire.campaign.ledger import FighterStatus, Ledger
from umpire.campaign.state import Amended, Awarded, Campaign, Fought, Full, Noted, Rescored
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import NOTE_LENGTH
from umpire.referee.rights import Member
from umpire.roster.forces import Character
from umpire.roster.recruits import Pick
from umpire.store import Store
from umpire.text import lookup
from umpire.text.words import clip, count, listing, read_name, tidy

ALL_FIT = "All my fit fighters"


class _Fielded(Sequence[Character]):
    """Fighters whose profiles are worked out only if they are chosen, as a campaign may have a thousand."""

    def __init__(self, game: Game, veterans: Sequence[FighterStatus]) -> None:
        self.game, self.veterans = game, veterans

    def __len__(self) -> int:
        return len(self.veterans)

    def __getitem__(self, index: Any) -> Any:
        return self.veterans[index].as_fielded(self.game)


def _pick(name: str, game: Game, veterans: Sequence[FighterStatus], is_force: bool = False) -> Pick:
    return Pick(name, _Fielded(game, veterans), is_force)


def new_id() -> int:
    """Return an id for a waiting result. A counter would repeat itself after a backup is restored."""
    return secrets.randbits(62)


def check_server(guild: int) -> None:
    """Every direct message has guild 0, so a campaign there would be open to every user."""
    if not guild:
        raise Refusal("A campaign belongs to a server. Use this in one of its channels.")


def create(store: Store, guild: int, caller: Member, name: str, game: Game) -> Campaign:
    check_server(guild)
    campaign = Campaign(read_name(name, "campaign’s name"), game.key, 0, [], tables.shipped(game))
    campaign.enrol(caller.id, caller.name)
    store.campaigns.create(guild, campaign)
    return campaign


def import_campaign(
    store: Store, guild: int, caller: Member, campaign: Campaign, name: str | None, now: int
) -> None:
    """Whoever imports a campaign organises it here."""
    campaign.forget_local_ids()
    for result in campaign.waiting:
        result.id = new_id()
    campaign.name = read_name(name, "campaign’s name") if name else campaign.name
    if campaign.member(caller.id) != campaign.organiser:
        campaign.organiser = campaign.enrol(caller.id, caller.name)
        campaign.history.append(Noted("Imported by a new organiser", at=now, by=campaign.organiser))
        try:
            campaign.check_size()
        except Full:
            campaign.history.pop()
    store.campaigns.create(guild, campaign)


def find_id(store: Store, guild: int, typed: str | None, exact: bool = False) -> int:
    """Return the id of the campaign named or else of the server's only running campaign, or its only one."""
    check_server(guild)
    headings = store.campaigns.on(guild)
    if not headings:
        raise Refusal("This server has no campaigns. Start one with /campaign new.")
    if typed:
        find = lookup.find_exact if exact else lookup.find
        return find(typed, headings, "campaign on this server", lambda heading: heading.name).id
    running = [heading for heading in headings if not heading.ended] or headings
    if len(running) > 1:
        raise Refusal(f"Say which campaign: {listing((heading.name for heading in running), 'or')}.")
    return running[0].id


class CampaignService:
    def __init__(self, store: Store, guild: int, id: int, caller: Member, now: int) -> None:
        self.store, self.guild, self.id, self.caller, self.now = store, guild, id, caller, now
        self.campaign = store.campaigns.get(guild, id)
        self.game = GAMES[self.campaign.game]

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.campaign)

    @property
    def me(self) -> int | None:
        return self.campaign.member(self.caller.id)

    @property
    def is_organiser(self) -> bool:
        return self.me == self.campaign.organiser

    @property
    def organises(self) -> bool:
        """A manager with no stake may stand in, so that a campaign outlives its organiser."""
        return self.is_organiser or (self.caller.manages and not self.campaign.has_stake(self.me))

    @property
    def organiser(self) -> str:
        return self.campaign.members[self.campaign.organiser].name

    def as_organiser(self) -> None:
        if not self.organises:
            why = " A manager cannot stand in once they have played in the campaign." * self.caller.manages
            raise Refusal(f"Only the organiser can do that. Ask {self.organiser}.{why}")

    def signature(self) -> int:
        return self.campaign.enrol(self.caller.id, self.caller.name)

    def write(self, entry: Fought | Rescored | Amended | Awarded | Noted, reason: str = "") -> None:
        entry.reason = tidy(reason)[:NOTE_LENGTH]
        self.campaign.history.append(entry)
        self.store.campaigns.save(self.id, self.campaign, growing=True)
        vars(self).pop("ledger", None)

    def note(self, what: str, reason: str = "", member: int | None = None, battle: int | None = None) -> None:
        self.write(
            Noted(clip(what, NOTE_LENGTH), member, at=self.now, by=self.signature(), battle=battle), reason
        )

    def note_if_room(self, what: str, battle: int | None = None) -> str:
        """Save a change that no limit may block, with a note if one fits. Return its heading."""
        campaign = self.campaign
        entries, members = len(campaign.history), len(campaign.members)
        with suppress(Full):
            self.note(what, battle=battle)
            return f"#{entries + 1} {what}"
        del campaign.history[entries:], campaign.members[members:]
        self.store.campaigns.save(self.id, campaign)
        return what

    def join(self, recruits: Sequence[Character]) -> None:
        self.campaign.check_running()
        me = self.signature()
        member, waiting = self.campaign.members[me], [it.name for it in self.ledger.force(me)]
        if member.removed:
            raise Refusal(f"You were removed from {self.campaign.name}. Ask {self.organiser} to readmit you.")
        if self.campaign.closed and not self.is_organiser and not self.campaign.has_stake(me):
            raise Refusal(
                f"{self.campaign.name} is closed to new players. "
                f"Ask {self.organiser} to open it, with /campaign joining."
            )
        new = enlisting.enlist(self.ledger, me, recruits)
        if member.playing and not new:
            raise Refusal(
                f"You are in {self.campaign.name} already, with {listing(waiting) or 'no fighters'}. "
                "To enlist more, name other characters, or a total such as Spearman x6."
            )
        told = [f"Back, with {listing(waiting)}"] if waiting and not member.playing else []
        if new:
            told.append(f"Enlisted: {listing(fighter.name for fighter in new)}")
        member.playing = True
        what = clip(". ".join(told) or "Joined, with no fighters yet", NOTE_LENGTH)
        self.write(Noted(what, remarks=enlisting.remarks(self.game, new), at=self.now, by=me))

    def _stand_down(self, member: int) -> None:
        away = self.store.campaigns.away(self.id)
        if busy := [it.name for it in self.ledger.kept if it.owner == member and it.id in away]:
            raise Refusal(f"A battle holds {listing(busy)}. Settle it first: /campaign confirm lists it.")
        self.campaign.members[member].playing = False

    def leave(self) -> str:
        self._stand_down(self.campaign.player(self.caller.id))
        return self.note_if_room("Left the campaign. Their fighters and results are kept")

    def set_closed(self, closed: bool) -> str:
        """Close the campaign to new players, or open it."""
        self.as_organiser()
        state = "closed" if closed else "open"
        if self.campaign.closed == closed:
            raise Refusal(f"{self.campaign.name} is {state} to new players already.")
        self.campaign.closed = closed
        return self.note_if_room(f"The campaign is {state} to new players")

    def admit(self, player: Member, change: str, reason: str) -> None:
        """Removes a player, or lets one who was removed join again."""
        removing = lookup.find(change, adjusting.PLAYER_CHANGES, "change to a player") == "removed"
        if (member := self.campaign.member(player.id)) is None:
            raise Refusal(f"{player.name} has never been in {self.campaign.name}.")
        if self.campaign.members[member].removed == removing:
            raise Refusal(f"{player.name} {'is removed already' if removing else 'has not been removed'}.")
        if removing:
            self._stand_down(member)
        self.campaign.members[member].removed = removing
        self.note("is removed. Their results stand" if removing else "may join again", reason, member)

    def replace_tables(self, text: str) -> list[str]:
        """Replace the tables, and return any remarks on how they were read."""
        self.as_organiser()
        remarks = tables.remarks(self.game, tables.read(self.game, text))
        self.campaign.tables = text
        self.note("New recovery, injury and advance tables")
        return remarks

    def rescore(self, number: int, result: str, reason: str) -> None:
        known = adjusting.results(self.ledger, adjusting.game_at(self.ledger, number))
        chosen = lookup.find_exact(result, list(known), "winner or result")
        self.write(
            Rescored(number - 1, known[chosen], chosen == "void", at=self.now, by=self.signature()), reason
        )

    def amend(self, fighter: str, change: str, reason: str) -> None:
        made = adjusting.change(self.ledger, adjusting.fighter(self.ledger, fighter), change)
        self.write(Amended(made, at=self.now, by=self.signature()), reason)

    def award(self, player: Member, points: int, reason: str) -> None:
        member = self.campaign.player(player.id, f"{player.name} is")
        self.write(Awarded(member, points, at=self.now, by=self.signature()), reason)

    def hand_over(self, organiser: Member, reason: str) -> None:
        self.campaign.organiser = self.campaign.enrol(organiser.id, organiser.name)
        self.note("is the new organiser", reason, self.campaign.organiser)

    def counting_for(self, game: Game) -> int:
        self.campaign.check_running()
        if game is not self.game:
            raise Refusal(f"{self.campaign.name} is a campaign of {self.game.title}. Choose that game.")
        return self.id

    def picks(self, member: int | None) -> list[Pick]:
        """A member's fighters, or everyone's. The unfit are listed, so that `check_fit` can say why not."""
        veterans = [it for it in self.ledger.kept if member in (None, it.owner)]
        ready = _pick(ALL_FIT, self.game, self.ready(self.me if member is None else member), is_force=True)
        return [ready, *(_pick(it.name, self.game, [it]) for it in veterans)]

    def ready(self, member: int | None) -> list[FighterStatus]:
        """Return a member's fighters that are fit, and in no battle."""
        away = self.store.campaigns.away(self.id)
        return [it for it in self.ledger.kept if it.owner == member and it.fit and it.id not in away]

    def nobody_fit(self, member: int | None) -> Refusal:
        force, away = [] if member is None else self.ledger.force(member), self.store.campaigns.away(self.id)
        whose = self.caller.name if member is None else self.campaign.members[member].name
        resting = [f"{it.name} (misses {count(it.misses, 'game')})" for it in force if it.misses]
        busy = [it.name for it in force if it.id in away]
        words = [
            f"{whose} has no fit fighters.",
            f"Recovering: {listing(resting)}." if resting else "",
            f"In a battle until its result is confirmed: {listing(busy)}." if busy else "",
            "/campaign join enlists another to play with.",
            f"Or {self.organiser} can end a rest, with /campaign adjust and misses 0." if resting else "",
        ]
        return Refusal(" ".join(filter(None, words)))

    def check_fit(self, fighters: Sequence[int]) -> None:
        self.campaign.check_running()
        away, seen = self.store.campaigns.away(self.id), set()
        for veteran in (self.ledger.veterans[fighter] for fighter in fighters):
            if veteran.died is not None:
                raise Refusal(f"{veteran.name} is dead. /campaign join enlists new fighters.")
            if veteran.retired:
                raise Refusal(f"{veteran.name} is retired. Ask {self.organiser} to bring it back.")
            if veteran.misses:
                raise Refusal(
                    f"{veteran.name} is recovering, and must sit out {veteran.misses} "
                    "more of its player’s games."
                )
            if veteran.id in away:
                raise Refusal(
                    f"{veteran.name} is in a campaign battle already, and is free "
                    "once its result is confirmed."
                )
            if veteran.id in seen:
                raise Refusal(f"There is only one {veteran.name}. Name it once.")
            seen.add(veteran.id)
