"""Games that count for a campaign: fielding its fighters, and confirming a result exactly once."""

from collections import Counter
from collections.abc import Iterable, Sequence

from umpire.campaign import campaign_text
from umpire.campaign.aftermath import GameResult
from umpire.campaign.state import Campaign, Fought, Part
from umpire.engine import wording
from umpire.engine.report import Event, Report, ReportEntry, mention
from umpire.engine.state import BOT, ERASED_PLAYER
from umpire.errors import Refusal
from umpire.referee.rights import Member
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.roster.recruits import Pick
from umpire.services.campaigns.service import CampaignService
from umpire.store import Store
from umpire.store.battles import StoredBattle
from umpire.text import lookup
from umpire.text.words import listing

ERASED = "Erased"
"""The kind of event that an erasure leaves in a battle whose course it did not change."""


def field(
    service: CampaignService, typed: str, known: list[Pick], member: int | None = None
) -> list[Character]:
    """For the caller, unless a member is given."""
    if not all(pick.characters for pick in lookup.suggest(typed, known, lambda pick: pick.name, 1)):
        raise service.nobody_fit(service.campaign.member(service.caller.id) if member is None else member)
    chosen = recruits.recruit(service.game, typed, known, bare_allowed=False)
    service.check_fit([c.fighter for c in chosen if c.fighter is not None for _ in range(c.copies)])
    return chosen


def fieldable(service: CampaignService, at_table: bool) -> list[Pick]:
    """Your own fighters. At a table the organiser may field anyone's, so that one phone can run the game."""
    return service.picks(
        None if at_table and service.organises else service.campaign.player(service.caller.id)
    )


def opponents(seats: Iterable[tuple[int | None, int]], of: int | None) -> list[int]:
    """Return the opponents of a user, given each user and side. All who played oppose one who had no side.

    Somebody who is on two sides is nobody's opponent.
    """
    seated = {(user, side) for user, side in seats if user}
    own = {side for user, side in seated if user == of}
    sides = Counter(user for user, _ in seated)
    return sorted(
        {user for user, side in seated if side not in own and sides[user] == 1} - {BOT, ERASED_PLAYER}
    )


def confirmers_of(store: Store, stored: StoredBattle, campaign: Campaign | None = None) -> list[int]:
    """Who may confirm a battle's result, beside the organiser. A game master counts as an opponent."""
    battle = stored.battle
    if battle.campaign is None or not battle.result or not battle.started:
        return []
    try:
        campaign = campaign or store.campaigns.get(stored.guild, battle.campaign)
    except Refusal:
        return []
    models = [model for model in battle.models if not model.sheet.fixture]
    seats = [(m.player if m.fighter is None else campaign.user_of(m.fighter), m.side) for m in models]
    latest_first = (store.battles.events(stored.id, step, most=1)[0] for step in reversed(range(stored.step)))
    giver = next(event.user for event in latest_first if event.kind != ERASED)
    # Whoever plays a friend's fighters is on the friend's side. One phone that ran every side is on none.
    played = {model.side for model in models if model.player == giver and giver != ERASED_PLAYER}
    if len(played) == 1 and all(user != giver for user, _ in seats):
        seats.append((giver, played.pop()))
    return opponents(seats, of=giver)


def _organises(service: CampaignService, stored: StoredBattle | None) -> bool:
    """Tell whether the caller has the organiser's say. A manager never stands in over their own battle."""
    if stored and not service.is_organiser:
        battle = stored.battle
        if service.caller.id in (*battle.retired, *(model.player for model in battle.models)):
            return False
    return service.organises


def organiser_may_confirm(campaign: Campaign, parts: Iterable[Part]) -> bool:
    """Tell whether the organiser is neutral in a game. With a fighter in it, they are only a player."""
    return all(campaign.fighters[part.fighter].owner != campaign.organiser for part in parts)


def check_confirmer(
    service: CampaignService,
    confirmers: Sequence[int],
    stored: StoredBattle | None = None,
    parts: Sequence[Part] = (),
) -> None:
    """Refuse all but the `confirmers`, and an organiser or stand-in who had no part in the game."""
    neutral = organiser_may_confirm(service.campaign, parts)
    if service.caller.id in confirmers or (
        _organises(service, stored) and (neutral or not service.is_organiser)
    ):
        return
    who = f"the organiser, {service.organiser}" if neutral else "a server manager who has not played"
    if confirmers:
        opponents = listing(map(mention, confirmers), "or")
        who = f"an opponent of whoever gave the result ({opponents}), or for {who}"
    if service.is_organiser:
        way_out = "make it a friendly" if stored else "withdraw it with Dispute"
        who += f", as your own fighters took part. If nobody answers, use /campaign confirm to {way_out}"
    raise Refusal(f"That is for {who}.")


def settle(service: CampaignService, game: Fought) -> list[str]:
    """Write a game and its aftermath into the history, and return how it is told."""
    game.by = service.signature()
    service.write(game)
    return campaign_text.latest(service.campaign)


def release_unfought(service: CampaignService, stored: StoredBattle, interaction: int) -> str | None:
    """Release a battle that ended before any fighter fought, and say so. Return None for any other."""
    battle = stored.battle
    if not battle.result or (battle.started and any(model.fighter is not None for model in battle.models)):
        return None
    entry = wording.notice("not fought")
    release(service.store, stored, service.caller, service.now, entry, interaction)
    return entry.verdict


def outcome_of(service: CampaignService, stored: StoredBattle) -> GameResult:
    """Return a battle's result, if the caller may confirm it now."""
    battle = stored.battle
    if not battle.result:
        raise Refusal("That battle is not over. Finish it, or use /battle end.")
    parts = [Part(m.fighter, m.side, m.state.out) for m in battle.models if m.fighter is not None]
    check_confirmer(service, confirmers_of(service.store, stored, service.campaign), stored, parts)
    service.campaign.check_running()
    return GameResult(parts, battle.result.winner)


def confirm_battle(
    service: CampaignService, stored: StoredBattle, game: Fought, interaction: int
) -> list[str]:
    game.battle = stored.id
    with service.store.db.atomic():
        told = settle(service, game)
        # The heading names the players, and a name written into the log could not be erased.
        entry = wording.notice(
            "confirmed", told[1:], campaign=service.campaign.name, number=len(service.campaign.history)
        )
        release(service.store, stored, service.caller, service.now, entry, interaction)
    return told


def check_may_make_friendly(service: CampaignService, stored: StoredBattle) -> None:
    service.as_organiser()
    if not _organises(service, stored):
        raise Refusal(
            f"You played in that battle, so only the organiser can do that. Ask {service.organiser}."
        )


def make_friendly(service: CampaignService, stored: StoredBattle, interaction: int) -> str:
    """Take a battle out of the campaign, and return the heading that tells of it."""
    check_may_make_friendly(service, stored)
    battle = stored.battle
    which = "A finished" if battle.result else "An unfinished"
    fighters = listing(model.name for model in battle.models if model.fighter is not None)
    entry = wording.notice("friendly", campaign=service.campaign.name)
    with service.store.db.atomic():
        release(service.store, stored, service.caller, service.now, entry, interaction)
        return service.note_if_room(
            f"{which} battle is made a friendly, and does not count for {fighters}", battle=stored.id
        )


def release(
    store: Store,
    stored: StoredBattle,
    by: Member,
    now: int,
    entry: ReportEntry,
    interaction: int | None = None,
) -> None:
    """Part a battle from its campaign: its fighters are free, and nothing before this can be undone."""
    battle = stored.battle
    campaign, battle.campaign = battle.campaign, None
    battle.names[by.id] = by.name
    event = Event(stored.step + 1, by.id, now, "Aftermath", Report([entry]))
    with store.db.atomic():
        store.campaigns.engage(campaign or 0, stored.id, [])
        store.battles.record(stored, event, interaction, sealed=True)
        store.battles.close_undo(stored)
