"""Games that count for a campaign: fielding its fighters, and confirming a result exactly once."""

from collections import Counter
from collections.abc import Iterable, Sequence

from umpire import lookup
from umpire.battle.state import BOT, FORMER
from umpire.campaign import telling
from umpire.campaign.aftermath import GameResult
from umpire.campaign.office import Office
from umpire.campaign.state import Campaign, Fought, Part
from umpire.errors import Refusal
from umpire.referee.rights import Member
from umpire.report import Passage, Report, mention
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.roster.recruits import Pick
from umpire.store import Store
from umpire.store.battles import Event, Sitting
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


def opponents(seats: Iterable[tuple[int | None, int]], of: int | None) -> list[int]:
    """Return the opponents of a user, given each user and side. All who played oppose one who had no side.

    Somebody who is on two sides is nobody's opponent.
    """
    seated = {(user, side) for user, side in seats if user}
    own = {side for user, side in seated if user == of}
    sides = Counter(user for user, _ in seated)
    return sorted({user for user, side in seated if side not in own and sides[user] == 1} - {BOT, FORMER})


def confirmers_of(store: Store, sitting: Sitting, campaign: Campaign | None = None) -> list[int]:
    """Who may confirm a battle's result, beside the organiser. A game master counts as an opponent."""
    battle = sitting.battle
    if battle.campaign is None or not battle.result or not battle.started:
        return []
    try:
        campaign = campaign or store.campaigns.get(sitting.guild, battle.campaign)
    except Refusal:
        return []
    models = [model for model in battle.models if not model.sheet.fixture]
    seats = [(m.player if m.fighter is None else campaign.user_of(m.fighter), m.side) for m in models]
    latest_first = (
        store.battles.events(sitting.id, step, most=1)[0] for step in reversed(range(sitting.step))
    )
    giver = next(event.user for event in latest_first if event.kind != ERASED)
    # Whoever plays a friend's fighters is on the friend's side. One phone that ran every side is on none.
    played = {model.side for model in models if model.player == giver and giver != FORMER}
    if len(played) == 1 and all(user != giver for user, _ in seats):
        seats.append((giver, played.pop()))
    return opponents(seats, of=giver)


def _organises(office: Office, sitting: Sitting | None) -> bool:
    """Tell whether the caller has the organiser's say. A manager never stands in over their own battle."""
    if sitting and not office.is_organiser:
        battle = sitting.battle
        if office.caller.id in (*battle.retired, *(model.player for model in battle.models)):
            return False
    return office.organises


def check_confirmer(office: Office, confirmers: Sequence[int], sitting: Sitting | None = None) -> None:
    if office.caller.id not in confirmers and not _organises(office, sitting):
        who = f"the organiser, {office.organiser}"
        if confirmers:
            opponents = listing(map(mention, confirmers), "or")
            who = f"an opponent of whoever gave the result ({opponents}), or for {who}"
        raise Refusal(f"That is for {who}.")


def settle(office: Office, game: Fought) -> list[str]:
    """Write a game and its aftermath into the history, and return how it is told."""
    game.by = office.signature()
    office.write(game)
    return telling.latest(office.campaign)


def release_unfought(office: Office, sitting: Sitting, interaction: int) -> str | None:
    """Release a battle that ended before any fighter fought, and say so. Return None for any other."""
    battle = sitting.battle
    if not battle.result or (battle.started and any(model.fighter is not None for model in battle.models)):
        return None
    verdict = "No fighter of the campaign fought in it, so it does not count"
    release(office.store, sitting, office.caller, office.now, Passage(verdict, []), interaction)
    return verdict


def outcome_of(office: Office, sitting: Sitting) -> GameResult:
    """Return a battle's result, if the caller may confirm it now."""
    battle = sitting.battle
    if not battle.result:
        raise Refusal("That battle is not over. Finish it, or use /battle end.")
    parts = [Part(m.fighter, m.side, m.state.out) for m in battle.models if m.fighter is not None]
    check_confirmer(office, confirmers_of(office.store, sitting, office.campaign), sitting)
    office.campaign.check_running()
    return GameResult(parts, battle.result.winner)


def confirm_battle(office: Office, sitting: Sitting, game: Fought, interaction: int) -> list[str]:
    game.battle = sitting.id
    with office.store.db.atomic():
        told = settle(office, game)
        # The heading names the players, and a name written into the log could not be erased.
        verdict = f"Confirmed for {office.campaign.name}, as #{len(office.campaign.history)} of its history"
        release(office.store, sitting, office.caller, office.now, Passage(verdict, told[1:]), interaction)
    return told


def check_may_make_friendly(office: Office, sitting: Sitting) -> None:
    office.as_organiser()
    if not _organises(office, sitting):
        raise Refusal(
            f"You played in that battle, so only the organiser can do that. Ask {office.organiser}."
        )


def make_friendly(office: Office, sitting: Sitting, interaction: int) -> str:
    """Take a battle out of the campaign, and return the heading that tells of it."""
    check_may_make_friendly(office, sitting)
    battle = sitting.battle
    which = "A finished" if battle.result else "An unfinished"
    fighters = listing(model.name for model in battle.models if model.fighter is not None)
    verdict = f"This battle is now a friendly, and does not count for {office.campaign.name}"
    with office.store.db.atomic():
        release(office.store, sitting, office.caller, office.now, Passage(verdict, []), interaction)
        return office.note_if_room(
            f"{which} battle is made a friendly, and does not count for {fighters}", battle=sitting.id
        )


def release(
    store: Store, sitting: Sitting, by: Member, now: int, passage: Passage, interaction: int | None = None
) -> None:
    """Part a battle from its campaign: its fighters are free, and nothing before this can be undone."""
    battle = sitting.battle
    campaign, battle.campaign = battle.campaign, None
    battle.names[by.id] = by.name
    event = Event(sitting.step + 1, by.id, now, "Aftermath", Report([passage]))
    with store.db.atomic():
        store.campaigns.engage(campaign or 0, sitting.id, [])
        store.battles.record(sitting, event, interaction, sealed=True)
        store.battles.close_undo(sitting)
