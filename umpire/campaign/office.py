"""One campaign, as one member deals with it: who may change what, and the saving of it."""

from collections.abc import Sequence

from umpire import lookup
from umpire.campaign import adjusting, enlisting, tables
from umpire.campaign.ledger import Ledger
from umpire.campaign.state import Amended, Awarded, Campaign, Fought, Noted, Rescored
from umpire.errors import Refusal
from umpire.games.game import Game
from umpire.limits import NOTE_LENGTH
from umpire.referee.rights import Member
from umpire.roster.forces import Character
from umpire.roster.recruits import Pick
from umpire.store import Store
from umpire.words import clip, count, listing, read_name, tidy

ALL_FIT = "All my fit fighters"


def check_server(guild: int) -> None:
    """Every direct message has guild 0, so a campaign there would be open to every user."""
    if not guild:
        raise Refusal("A campaign belongs to a server. Use this in one of its channels.")


def found(store: Store, guild: int, caller: Member, name: str, game: Game) -> Campaign:
    check_server(guild)
    campaign = Campaign(read_name(name, "campaign’s name"), game.key, 0, [], tables.shipped(game))
    campaign.enrol(caller.id, caller.name)
    store.campaigns.create(guild, campaign)
    return campaign


def adopt(store: Store, guild: int, caller: Member, campaign: Campaign, name: str | None, now: int) -> None:
    """Whoever imports a campaign organises it here."""
    campaign.forget_battle_numbers()
    campaign.name = read_name(name, "campaign’s name") if name else campaign.name
    if campaign.member(caller.id) != campaign.organiser:
        campaign.organiser = campaign.enrol(caller.id, caller.name)
        campaign.history.append(Noted("Imported by a new organiser", at=now, by=campaign.organiser))
    store.campaigns.create(guild, campaign)


def which(store: Store, guild: int, typed: str | None) -> int:
    """With no name, the server's only running campaign, or its only one."""
    check_server(guild)
    headings = store.campaigns.on(guild)
    if not headings:
        raise Refusal("This server has no campaigns. Start one with /campaign new.")
    if typed:
        return lookup.find(typed, headings, "campaign on this server", lambda heading: heading.name).id
    running = [heading for heading in headings if not heading.ended] or headings
    if len(running) > 1:
        raise Refusal(f"Say which campaign: {listing((heading.name for heading in running), 'or')}.")
    return running[0].id


class Office:
    def __init__(self, store: Store, guild: int, id: int, caller: Member, now: int) -> None:
        self.store, self.id, self.caller, self.now = store, id, caller, now
        self.campaign = store.campaigns.get(guild, id)
        self.ledger = Ledger(self.campaign)
        self.game = self.ledger.game

    @property
    def organises(self) -> bool:
        """A manager who is not playing may stand in, so that a campaign outlives its organiser."""
        me = self.campaign.member(self.caller.id)
        playing = me is not None and self.campaign.members[me].playing
        return me == self.campaign.organiser or (self.caller.manages and not playing)

    @property
    def organiser(self) -> str:
        return self.campaign.members[self.campaign.organiser].name

    def as_organiser(self) -> None:
        if not self.organises:
            raise Refusal(f"Only the organiser can do that. Ask {self.organiser}.")

    def signature(self) -> int:
        return self.campaign.enrol(self.caller.id, self.caller.name)

    def write(self, entry: Fought | Rescored | Amended | Awarded | Noted, reason: str = "") -> None:
        entry.reason = tidy(reason)[:NOTE_LENGTH]
        self.campaign.history.append(entry)
        self.campaign.check_size()
        self.store.campaigns.save(self.id, self.campaign)
        self.ledger = Ledger(self.campaign)

    def note(self, what: str, reason: str = "", member: int | None = None, battle: int | None = None) -> None:
        self.write(
            Noted(clip(what, NOTE_LENGTH), member, at=self.now, by=self.signature(), battle=battle), reason
        )

    def join(self, recruits: Sequence[Character]) -> None:
        self.campaign.check_running()
        me = self.signature()
        member, waiting = self.campaign.members[me], [it.name for it in self.ledger.force(me)]
        if member.removed:
            raise Refusal(f"You were removed from {self.campaign.name}. Ask {self.organiser} to readmit you.")
        new = enlisting.enlist(self.ledger, me, recruits)
        if member.playing and not new:
            raise Refusal(
                f"You are in {self.campaign.name} already, with {listing(waiting) or 'no fighters'}. "
                "To enlist more, name other characters, or a total such as Spearman x6."
            )
        told = [f"Back, with {listing(waiting)}"] if waiting and not member.playing else []
        if new:
            told.append(f"Enlisted: {listing(new)}")
        member.playing = True
        self.note(". ".join(told) or "Joined, with no fighters yet")

    def _stand_down(self, member: int) -> None:
        away = self.store.campaigns.away(self.id)
        if busy := [it.name for it in self.ledger.veterans if it.owner == member and it.id in away]:
            raise Refusal(f"A battle holds {listing(busy)}. Settle it first: /campaign confirm lists it.")
        self.campaign.members[member].playing = False

    def leave(self) -> None:
        self._stand_down(self.campaign.player(self.caller.id))
        self.note("Left the campaign. Their fighters and results are kept")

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

    def end(self) -> None:
        self.as_organiser()
        self.campaign.check_running()
        if self.store.campaigns.away(self.id):
            raise Refusal("A battle is unfinished or unconfirmed. /campaign confirm settles it.")
        self.campaign.ended = True
        self.note("The campaign is over")

    def replace_tables(self, text: str) -> None:
        self.as_organiser()
        tables.read(self.game, text)
        self.campaign.tables = text
        self.note("New recovery, injury and advance tables")

    def rescore(self, number: int, result: str, reason: str) -> None:
        known = adjusting.results(self.ledger, adjusting.game_at(self.ledger, number))
        chosen = lookup.find(result, list(known), "winner or result")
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
        veterans = [it for it in self.ledger.veterans if member in (None, it.owner)]
        picks = [Pick(it.name, (it.as_fielded(self.game),)) for it in veterans]
        mine, away = (
            self.campaign.member(self.caller.id) if member is None else member,
            self.store.campaigns.away(self.id),
        )
        ready = (
            pick
            for pick, it in zip(picks, veterans, strict=True)
            if it.fit and it.owner == mine and it.id not in away
        )
        return [Pick(ALL_FIT, tuple(pick.characters[0] for pick in ready), is_force=True), *picks]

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
