"""One campaign, as one member deals with it: who may change what, and the saving of it."""

from collections.abc import Sequence
from itertools import count

from umpire import lookup
from umpire.campaign import adjusting, tables
from umpire.campaign.ledger import Ledger
from umpire.campaign.state import Amended, Awarded, Campaign, Fighter, Fought, Noted, Rescored
from umpire.errors import Refusal
from umpire.games.game import Game
from umpire.limits import CAMPAIGN_FIGHTERS, NOTE_LENGTH
from umpire.referee.rights import Member
from umpire.roster.forces import Character
from umpire.roster.recruits import Pick
from umpire.store import Store
from umpire.words import clip, fold, listing, read_name, tidy

ALL_FIT = "All my fit fighters"


def found(store: Store, guild: int, caller: Member, name: str, game: Game) -> Campaign:
    campaign = Campaign(read_name(name, "campaign’s name"), game.key, 0, [], tables.shipped(game))
    campaign.enrol(caller.id, caller.name)
    store.campaigns.create(guild, campaign)
    return campaign


def adopt(store: Store, guild: int, caller: Member, campaign: Campaign, name: str | None, now: int) -> None:
    """Whoever imports a campaign organises it here."""
    campaign.name = read_name(name, "campaign’s name") if name else campaign.name
    if campaign.member(caller.id) != campaign.organiser:
        campaign.organiser = campaign.enrol(caller.id, caller.name)
        campaign.history.append(Noted("Imported by a new organiser", at=now, by=campaign.organiser))
    store.campaigns.create(guild, campaign)


def which(store: Store, guild: int, typed: str | None) -> int:
    """With no name, the server's only running campaign, or its only one."""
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

    def as_organiser(self) -> None:
        if not self.organises:
            organiser = self.campaign.members[self.campaign.organiser].name
            raise Refusal(f"Only the organiser can do that. Ask {organiser}.")

    def signature(self) -> int:
        return self.campaign.enrol(self.caller.id, self.caller.name)

    def write(self, entry: Fought | Rescored | Amended | Awarded | Noted, reason: str = "") -> None:
        entry.reason = tidy(reason)[:NOTE_LENGTH]
        self.campaign.history.append(entry)
        self.store.campaigns.save(self.id, self.campaign)
        self.ledger = Ledger(self.campaign)

    def _note(self, what: str, reason: str = "") -> None:
        self.write(Noted(clip(what, NOTE_LENGTH), at=self.now, by=self.signature()), reason)

    def join(self, recruits: Sequence[Character]) -> None:
        """Fighters are copies, with names of their own. Joining again enlists more."""
        campaign = self.campaign
        campaign.check_running()
        if len(campaign.fighters) + sum(recruit.copies for recruit in recruits) > CAMPAIGN_FIGHTERS:
            raise Refusal(f"A campaign holds {CAMPAIGN_FIGHTERS:,} fighters, the dead included. Bring fewer.")
        me, first = campaign.enrol(self.caller.id, self.caller.name, playing=True), len(campaign.fighters)
        used = {fold(fighter.name) for fighter in campaign.fighters}
        for recruit in recruits:
            if self.game.sheet(recruit.details).fixture:
                raise Refusal(f"{recruit.name} cannot fight, so it cannot enlist.")
            single = recruit.copies == 1
            names = (recruit.name if single and n == 1 else f"{recruit.name} {n}" for n in count(1))
            for _ in range(recruit.copies):
                name = next(name for name in names if fold(name) not in used)
                used.add(fold(name))
                campaign.fighters.append(Fighter(name, me, recruit.details))
        self._note(f"Enlisted: {listing(fighter.name for fighter in campaign.fighters[first:])}")

    def leave(self) -> None:
        me = self.campaign.player(self.caller.id)
        if any(self.campaign.fighters[fighter].owner == me for fighter in self.store.campaigns.away(self.id)):
            raise Refusal("You have fighters in a battle. Finish it and have the result confirmed first.")
        self.campaign.members[me].playing = False
        self._note("Left the campaign. Their fighters and results are kept")

    def end(self) -> None:
        self.as_organiser()
        self.campaign.check_running()
        if self.store.campaigns.away(self.id):
            raise Refusal("A battle is unfinished or unconfirmed. /campaign confirm settles it.")
        self.campaign.ended = True
        self._note("The campaign is over")

    def replace_tables(self, text: str) -> None:
        self.as_organiser()
        tables.read(self.game, text)
        self.campaign.tables = text
        self._note("New recovery, injury and advance tables")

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
        self._note("A new organiser", reason)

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

    def check_fit(self, fighters: Sequence[int]) -> None:
        self.campaign.check_running()
        away, seen = self.store.campaigns.away(self.id), set()
        for veteran in (self.ledger.veterans[fighter] for fighter in fighters):
            if veteran.died is not None:
                raise Refusal(f"{veteran.name} is dead. /campaign join enlists new fighters.")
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
