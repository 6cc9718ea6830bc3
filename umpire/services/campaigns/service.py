"""One member's dealings with one campaign: checking their rights, changing it and saving it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from umpire.campaign import (
    adjusting,
    budget,
    enlisting,
    fighter_labels,
    news,
    pairings,
    schedule,
    state,
    tables,
    transfer,
)
from umpire.campaign.ledger import FighterStatus, Ledger
from umpire.campaign.size import Full, check_size
from umpire.campaign.state import Campaign, NoteEntry, Season, new_id
from umpire.engine import wording
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import NOTE_LENGTH
from umpire.referee.reminders import DAY
from umpire.referee.rights import Member
from umpire.roster.forces import Character
from umpire.roster.recruits import Pick
from umpire.services.battles import BattleService
from umpire.store import Store
from umpire.text import lookup
from umpire.text.words import clip, listing, read_name, tidy

ALL_FIT = "All my fit fighters"


@dataclass
class _LazyCharacters(Sequence[Character]):
    """Fighters whose profiles are worked out only if they are chosen, as a campaign may have a thousand."""

    fighters: Sequence[FighterStatus]
    convert: Callable[[FighterStatus], Character]

    def __len__(self) -> int:
        return len(self.fighters)

    def __getitem__(self, index: Any) -> Any:
        return self.convert(self.fighters[index])


def check_server(guild: int) -> None:
    """Refuse a direct message. They all have guild 0, so a campaign there would be open to every user."""
    if not guild:
        raise Refusal("A campaign belongs to a server. Use this in one of its channels.")


def create(
    store: Store,
    guild: int,
    caller: Member,
    name: str,
    game: Game,
    season: Season | None = None,
    home: int | None = None,
    now: int = 0,
) -> Campaign:
    """Store a new campaign. If its rounds have a length, players have that long to enlist."""
    check_server(guild)
    campaign = Campaign(read_name(name, "campaign’s name"), game.key, 0, [], tables.shipped(game))
    campaign.enrol(caller.id, caller.name)
    campaign.season, campaign.home = season or Season(), home
    if campaign.season.days:
        campaign.season.starts = now + campaign.season.days * DAY
    store.campaigns.create(guild, campaign)
    return campaign


def import_campaign(
    store: Store,
    guild: int,
    caller: Member,
    campaign: Campaign,
    name: str | None,
    now: int,
    home: int | None = None,
) -> None:
    """Store an imported campaign, with the caller as its organiser."""
    transfer.forget_local_ids(campaign)
    for result in campaign.waiting:
        result.id = new_id()
    campaign.home = home
    for pairing in campaign.open_pairings:
        pairing.id = new_id()
    if campaign.open_round and not campaign.ended:
        schedule.start_clock(campaign, campaign.open_round, now)
        schedule.announce(campaign)
    campaign.name = read_name(name, "campaign’s name") if name else campaign.name
    if campaign.member(caller.id) != campaign.organiser:
        campaign.organiser = campaign.enrol(caller.id, caller.name)
        campaign.history.append(NoteEntry("Imported by a new organiser", at=now, by=campaign.organiser))
        try:
            check_size(campaign)
        except Full:
            campaign.history.pop()
    store.campaigns.create(guild, campaign)


def find_id(store: Store, guild: int, typed: str | None, exact: bool = False) -> int:
    """Return the id of the campaign named or else of the server's only running campaign, or its only one."""
    check_server(guild)
    summaries = store.campaigns.on_server(guild)
    if not summaries:
        raise Refusal("This server has no campaigns. Start one with /campaign new.")
    if typed:
        find = lookup.find_exact if exact else lookup.find
        return find(typed, summaries, "campaign on this server", lambda it: it.name).id
    running = [it for it in summaries if not it.ended] or summaries
    if len(running) > 1:
        raise Refusal(f"Say which campaign: {listing((it.name for it in running), 'or')}.")
    return running[0].id


class CampaignService:
    def __init__(self, store: Store, guild: int, id: int, caller: Member, now: int) -> None:
        self.store, self.guild, self.id, self.caller, self.now = store, guild, id, caller, now
        self.campaign = store.campaigns.get(guild, id)
        self.game = GAMES[self.campaign.game]
        self._paired_battles = self._battles_of_open_pairings()
        if self.campaign.open_round:
            # Battles change without the campaign being saved. The tie is stored by whatever saves it next.
            pairings.tie_battles(self.campaign, self.in_battle(), self._has_begun)

    def _has_begun(self, battle: int) -> bool:
        stored = self.store.battles.by_id(battle)
        return bool(stored and stored.battle.started)

    @property
    def battles(self) -> BattleService:
        return BattleService(self.store, lambda: self.now)

    def _battles_of_open_pairings(self) -> set[int]:
        return {it.battle for it in self.campaign.open_pairings if it.battle is not None}

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.campaign)

    @property
    def me(self) -> int | None:
        """The caller's index among the members."""
        return self.campaign.member(self.caller.id)

    @property
    def is_organiser(self) -> bool:
        return self.me == self.campaign.organiser

    @property
    def organises(self) -> bool:
        """Whether the caller is the organiser, or a manager with no stake, who may stand in for them."""
        return self.is_organiser or (self.caller.manages and not self.campaign.has_stake(self.me))

    @property
    def organiser(self) -> str:
        return self.campaign.organiser_name

    def check_organiser(self) -> None:
        if not self.organises:
            why = " A manager cannot stand in once they have played in the campaign." * self.caller.manages
            raise Refusal(f"Only the organiser can do that. Ask {self.organiser}.{why}")

    def enrol_caller(self) -> int:
        """Return the caller's index among the members, adding them if need be."""
        return self.campaign.enrol(self.caller.id, self.caller.name)

    def save(self, growing: bool = False) -> None:
        """Save the campaign, held to its limits if it is `growing`.

        A battle that never began, and whose pairing is now settled or changed, gives up its fighters.
        """
        paired = self._battles_of_open_pairings()
        with self.store.db.atomic():
            self.store.campaigns.save(self.id, self.campaign, growing)
            for stored in map(self.store.battles.by_id, self._paired_battles - paired):
                if stored and stored.battle.campaign == self.id and not stored.battle.started:
                    notice = wording.notice("friendly", campaign=self.campaign.name)
                    self.battles.release_from_campaign(stored, self.caller, notice)
        self._paired_battles = paired
        vars(self).pop("ledger", None)

    def write(self, entry: state.AnyEntry, reason: str = "") -> None:
        """Add an entry to the history, and save the campaign with whatever that means for its round."""
        entry.reason = tidy(reason)[:NOTE_LENGTH]
        if isinstance(entry, state.GameEntry):
            pairings.count_game(self.campaign, entry)
            self.campaign.queue("result", len(self.campaign.history))
        rescored = self.campaign.ended and isinstance(entry, state.ResultCorrection | state.PointsAdjustment)
        champions = news.champions(self.ledger) if rescored else None
        self.campaign.history.append(entry)
        if rescored and champions != news.champions(Ledger(self.campaign)):
            self.campaign.queue("finale")
        pairings.reseat(self.campaign, self.now)
        self.save(growing=True)

    def _note(self, what: str, reason: str = "", **more: Any) -> None:
        self.write(NoteEntry(clip(what, NOTE_LENGTH), at=self.now, by=self.enrol_caller(), **more), reason)

    def note_if_room(self, what: str, battle: int | None = None) -> str:
        """Save a change that no limit may block, with a note if one fits. Return the note's heading."""
        campaign = self.campaign
        entries, members = len(campaign.history), len(campaign.members)
        with suppress(Full):
            self._note(what, battle=battle)
            return f"#{entries + 1} {what}"
        del campaign.history[entries:], campaign.members[members:]
        self.save()
        return what

    def join(self, recruits: Sequence[Character]) -> None:
        self.campaign.check_running()
        me = self.enrol_caller()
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
        what = ". ".join(told) or "Joined, with no fighters yet"
        cost = budget.enlisting_line(Ledger(self.campaign), me)
        self._note(what, remarks=enlisting.remarks(self.game, new, cost))

    def _stop_playing(self, member: int) -> None:
        in_battle = self.in_battle()
        if busy := [it.name for it in self.ledger.kept if it.owner == member and it.id in in_battle]:
            raise Refusal(f"A battle holds {listing(busy)}. Settle it first: /campaign confirm lists it.")
        self.campaign.members[member].playing = False

    def leave(self) -> str:
        self._stop_playing(self.campaign.player(self.caller.id))
        return self.note_if_room("Left the campaign. Their fighters and results are kept")

    def set_closed(self, closed: bool) -> str:
        """Close the campaign to new players, or open it."""
        self.check_organiser()
        wanted = "closed" if closed else "open"
        if self.campaign.closed == closed:
            raise Refusal(f"{self.campaign.name} is {wanted} to new players already.")
        self.campaign.closed = closed
        return self.note_if_room(f"The campaign is {wanted} to new players")

    def admit(self, player: Member, change: str, reason: str) -> None:
        """Remove a player, or let one who was removed join again."""
        removing = lookup.find(change, adjusting.PLAYER_CHANGES, "change to a player") == "removed"
        if (member := self.campaign.member(player.id)) is None:
            raise Refusal(f"{player.name} has never been in {self.campaign.name}.")
        if self.campaign.members[member].removed == removing:
            raise Refusal(f"{player.name} {'is removed already' if removing else 'has not been removed'}.")
        if removing:
            self._stop_playing(member)
        self.campaign.members[member].removed = removing
        self._note("is removed. Their results stand" if removing else "may join again", reason, member=member)

    def replace_tables(self, text: str) -> list[str]:
        """Replace the tables, and return any remarks on how they were read."""
        self.check_organiser()
        remarks = tables.remarks(self.game, tables.read(self.game, text))
        self.campaign.tables = text
        self._note("New recovery, injury and advance tables")
        return remarks

    def rescore(self, number: int, result: str, reason: str) -> None:
        game = adjusting.game_at(self.ledger, number)
        if game.against_bot and any(self.me in side for side in game.sides):
            raise Refusal("That is your own game against Umpire, so its result stands.")
        known = adjusting.results(self.ledger, game)
        chosen = lookup.find_exact(result, list(known), "winner or result")
        winner, void, by = known[chosen], chosen == "void", self.enrol_caller()
        self.write(state.ResultCorrection(number - 1, winner, void, at=self.now, by=by), reason)

    def amend(self, fighter: str, change: str, reason: str) -> None:
        made = adjusting.change(self.ledger, adjusting.fighter(self.ledger, fighter), change)
        budget.charge_for(self.ledger, made)
        self.write(state.FighterAdjustment(made, at=self.now, by=self.enrol_caller()), reason)

    def award(self, player: Member, points: int, reason: str) -> None:
        member = self.campaign.player(player.id, f"{player.name} is")
        self.write(state.PointsAdjustment(member, points, at=self.now, by=self.enrol_caller()), reason)

    def hand_over(self, organiser: Member, reason: str) -> None:
        self.campaign.organiser = self.campaign.enrol(organiser.id, organiser.name)
        self._note("is the new organiser", reason, member=self.campaign.organiser)

    def counting_for(self, game: Game) -> int:
        """Return the campaign's id, if a new battle of this game can count for it."""
        self.campaign.check_running()
        if game is not self.game:
            raise Refusal(f"{self.campaign.name} is a campaign of {self.game.title}. Choose that game.")
        return self.id

    def in_battle(self) -> dict[int, int]:
        return self.store.campaigns.in_battle(self.id)

    def picks(self, member: int | None, with_marks: bool = True) -> list[Pick]:
        """Return a member's fighters, or everyone's. The unfit are listed, so that a refusal can say why.

        A recorded game needs only the names, and is spared the work of applying injuries and advances.
        """

        def convert(it: FighterStatus) -> Character:
            return it.as_fielded(self.game) if with_marks else Character(it.name, it.details, fighter=it.id)

        owner, busy = self.me if member is None else member, self.in_battle()
        named = [it for it in self.ledger.kept if member in (None, it.owner)]
        fit = [it for it in named if it.owner == owner and it.fit and it.id not in busy]
        names = (
            fighter_labels.labels(self.campaign)
            if member is None
            else [it.name for it in self.campaign.fighters]
        )
        singly = (Pick(names[it.id], _LazyCharacters([it], convert)) for it in named)
        return [Pick(ALL_FIT, _LazyCharacters(fit, convert), is_force=True), *singly]
