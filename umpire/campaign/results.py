"""Games that count for a campaign: fielding its fighters, and confirming a result exactly once."""

from collections.abc import Iterable, Sequence

from umpire import lookup
from umpire.battle.state import BOT, FORMER
from umpire.campaign import aftermath, telling
from umpire.campaign.aftermath import GameResult, Part
from umpire.campaign.office import Office
from umpire.dice.sources import Face
from umpire.errors import Refusal
from umpire.report import Passage, Report, mention
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.roster.recruits import Pick
from umpire.store import Store
from umpire.store.battles import Event, Sitting
from umpire.store.campaigns import UnreadableCampaign
from umpire.words import listing

ERASED = "Erased"
"""The kind of event that an erasure leaves in a battle whose course it did not change."""


def field(office: Office, typed: str, known: list[Pick], member: int | None = None) -> list[Character]:
    """For the caller, unless a member is given."""
    if not all(pick.characters for pick in lookup.suggest(typed, known, lambda pick: pick.name, 1)):
        raise office.nobody_fit(office.campaign.member(office.caller.id) if member is None else member)
    chosen = recruits.recruit(office.game, typed, known, bare_allowed=False)
    office.check_fit([c.fighter for c in chosen if c.fighter is not None for _ in range(c.copies)])
    return chosen


def fieldable(office: Office, at_table: bool) -> list[Pick]:
    """Your own fighters. At a table the organiser may field anyone's, so that one phone can run the game."""
    return office.picks(None if at_table and office.organises else office.campaign.player(office.caller.id))


def opponents(seats: Iterable[tuple[int | None, int]], of: int) -> list[int]:
    """Given each user and side. If the one who gave a result had no side, that is everyone who played."""
    seats = set(seats)
    own = {side for user, side in seats if user == of}
    return sorted({user for user, side in seats if user and side not in own} - {BOT, FORMER})


def confirmers_of(store: Store, sitting: Sitting) -> list[int]:
    """Who may confirm a battle's result, beside the organiser. A game master counts as an opponent."""
    battle = sitting.battle
    if battle.campaign is None or not battle.result or not battle.started:
        return []
    try:
        campaign = store.campaigns.get(sitting.guild, battle.campaign)
    except UnreadableCampaign:
        return []
    seats = (
        (model.player if model.fighter is None else campaign.user_of(model.fighter), model.side)
        for model in battle.models
        if not model.sheet.fixture
    )
    latest_first = (
        store.battles.events(sitting.id, step, most=1)[0] for step in reversed(range(sitting.step))
    )
    return opponents(seats, of=next(event.user for event in latest_first if event.kind != ERASED))


def check_confirmer(office: Office, confirmers: Sequence[int]) -> None:
    if office.caller.id not in confirmers and not office.organises:
        who = f"the organiser, {office.organiser}"
        if confirmers:
            opponents = listing(map(mention, confirmers), "or")
            who = f"an opponent of whoever gave the result ({opponents}), or for {who}"
        raise Refusal(f"That is for {who}.")


def settle(office: Office, outcome: GameResult, face: Face, battle: int | None = None) -> list[str]:
    game = aftermath.run(office.ledger, outcome, face, office.signature(), office.now)
    game.battle = battle
    office.write(game)
    return telling.entry(office.ledger, len(office.campaign.history) - 1)


def confirm_battle(office: Office, sitting: Sitting, face: Face, interaction: int) -> list[str]:
    battle, campaign = sitting.battle, office.campaign
    if not battle.result:
        raise Refusal("That battle is not over. Finish it, or use /battle end.")
    parts = [Part(m.fighter, m.side, m.state.out) for m in battle.models if m.fighter is not None]
    if not parts or not battle.started:
        verdict = "It never began, so it does not count for the campaign"
        _release(office, sitting, interaction, Passage(verdict, []))
        return [verdict]
    check_confirmer(office, confirmers_of(office.store, sitting))
    with office.store.db.atomic():
        told = settle(office, GameResult(parts, battle.result.winner), face, sitting.id)
        # The heading names the players, and a name written into the log could not be erased.
        verdict = f"Confirmed for {campaign.name}, as #{len(campaign.history)} of its history"
        _release(office, sitting, interaction, Passage(verdict, told[1:]))
    return told


def make_friendly(office: Office, sitting: Sitting, interaction: int) -> None:
    office.as_organiser()
    battle = sitting.battle
    which = "A finished" if battle.result else "An unfinished"
    fighters = listing(model.name for model in battle.models if model.fighter is not None)
    with office.store.db.atomic():
        office.note(
            f"{which} battle is made a friendly, and does not count for {fighters}", battle=sitting.id
        )
        verdict = f"This battle is now a friendly, and does not count for {office.campaign.name}"
        _release(office, sitting, interaction, Passage(verdict, []))


def _release(office: Office, sitting: Sitting, interaction: int, passage: Passage) -> None:
    """The battle leaves the campaign: its fighters are free, and nothing before this can be undone."""
    store, battle = office.store, sitting.battle
    battle.campaign = None
    battle.names[office.caller.id] = office.caller.name
    event = Event(sitting.step + 1, office.caller.id, office.now, "Aftermath", Report([passage]))
    with store.db.atomic():
        store.campaigns.engage(office.id, sitting.id, [])
        store.battles.record(sitting, event, interaction, sealed=True)
        store.battles.close_undo(sitting)
