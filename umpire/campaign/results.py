"""Games that count for a campaign: fielding its fighters, and confirming a result exactly once."""

from msgspec import Struct

from umpire import lookup
from umpire.campaign import aftermath, telling
from umpire.campaign.aftermath import Outcome, Part
from umpire.campaign.office import ALL_FIT, Office
from umpire.dice.sources import Face
from umpire.errors import Refusal
from umpire.referee.rights import Member
from umpire.report import Passage, Report
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.roster.recruits import Pick
from umpire.store.battles import Event, Sitting


class Claimed(Struct):
    """A table game's result, waiting as a draft for the other player's word."""

    campaign: int
    outcome: Outcome
    claimant: int


def field(office: Office, typed: str, known: list[Pick]) -> list[Character]:
    chosen = recruits.recruit(office.game, typed, known, bare_allowed=False)
    office.check_fit([c.fighter for c in chosen if c.fighter is not None for _ in range(c.copies)])
    return chosen


def fieldable(office: Office, at_table: bool) -> list[Pick]:
    """Your own fighters. At a table the organiser may field anyone's, so that one phone can run the game."""
    return office.picks(None if at_table and office.organises else office.campaign.player(office.caller.id))


def claim(
    office: Office,
    players: tuple[Member, Member],
    forces: tuple[str | None, str | None],
    fallen: str | None,
    winner: int | None,
) -> Claimed:
    if players[0].id == players[1].id:
        raise Refusal("A game takes two. Name your opponent.")
    if players[0].id != office.caller.id:
        office.as_organiser()
    sides = [
        field(office, force or ALL_FIT, office.picks(office.campaign.player(player.id, f"{player.name} is")))
        for player, force in zip(players, forces, strict=True)
    ]
    names = [character.name for side in sides for character in side]
    fell = {lookup.find(name, names, "fighter in this game") for name in recruits.names_in(fallen or "")}
    parts = [Part(c.fighter or 0, side, c.name in fell) for side, force in enumerate(sides) for c in force]
    return Claimed(office.id, Outcome(parts, winner), office.caller.id)


def _check_confirmer(office: Office, outcome: Outcome, claimant: int) -> None:
    """The organiser, or an opponent of whoever gave the result or, failing that, of the winner."""
    campaign = office.campaign

    def sides_of(user: int) -> set[int]:
        member = campaign.member(user)
        return {part.side for part in outcome.parts if campaign.fighters[part.fighter].owner == member}

    interested = sides_of(claimant) or {-1 if outcome.winner is None else outcome.winner}
    if not office.organises and not sides_of(office.caller.id) - interested:
        raise Refusal("That is for an opponent of the player who gave the result, or for the organiser.")


def _settle(office: Office, outcome: Outcome, face: Face) -> list[str]:
    office.write(aftermath.run(office.ledger, outcome, face, office.signature(), office.now))
    return telling.entry(office.ledger, len(office.campaign.history) - 1)


def confirm_claim(office: Office, claimed: Claimed, draft: int, face: Face) -> list[str]:
    _check_confirmer(office, claimed.outcome, claimed.claimant)
    office.check_fit([part.fighter for part in claimed.outcome.parts])
    with office.store.db.atomic():
        office.store.drafts.drop(draft)
        return _settle(office, claimed.outcome, face)


def dispute_claim(office: Office, claimed: Claimed, draft: int) -> None:
    if office.caller.id != claimed.claimant:
        _check_confirmer(office, claimed.outcome, claimed.claimant)
    office.store.drafts.drop(draft)


def confirm_battle(office: Office, sitting: Sitting, face: Face, interaction: int) -> list[str]:
    battle = sitting.battle
    if not battle.result:
        raise Refusal("That battle is not over. Finish it, or use /battle end.")
    parts = [
        Part(m.fighter, m.side, m.state.out, m.felled > 0) for m in battle.models if m.fighter is not None
    ]
    if not parts or not battle.started:
        return [
            release(office, sitting, interaction, "It never began, so it does not count for the campaign")
        ]
    outcome = Outcome(parts, battle.result.winner)
    [last] = office.store.battles.events(sitting.id, after=sitting.step - 1)
    _check_confirmer(office, outcome, last.user)
    with office.store.db.atomic():
        heading, *detail = told = _settle(office, outcome, face)
        release(office, sitting, interaction, f"Confirmed for {office.campaign.name}: {heading}", detail)
    return told


def release(
    office: Office, sitting: Sitting, interaction: int | None, verdict: str, detail: list[str] | None = None
) -> str:
    """The battle leaves the campaign: its fighters are free, and nothing before this can be undone."""
    store, battle = office.store, sitting.battle
    battle.campaign = None
    battle.names[office.caller.id] = office.caller.name
    event = Event(
        sitting.step + 1, office.caller.id, office.now, "Aftermath", Report([Passage(verdict, detail or [])])
    )
    with store.db.atomic():
        store.campaigns.engage(office.id, sitting.id, [])
        store.battles.record(sitting, event, interaction, sealed=True)
        store.battles.close_undo(sitting)
    return verdict
