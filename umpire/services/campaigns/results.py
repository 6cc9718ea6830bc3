"""Games that count for a campaign: fielding its fighters, and confirming a result exactly once."""

from collections.abc import Iterable, Sequence
from functools import partial

from umpire.campaign import campaign_text, confirming, fielding
from umpire.campaign.aftermath import GameResult
from umpire.campaign.state import Campaign, Fall, GameEntry, Part
from umpire.engine import fellings, wording
from umpire.engine.report import Event, mention
from umpire.engine.state import BOT, Battle
from umpire.errors import Refusal
from umpire.limits import NAME_LENGTH
from umpire.referee.rights import is_campaign_game_against_bot
from umpire.roster import costs, recruits
from umpire.roster.forces import Character
from umpire.roster.recruits import Pick
from umpire.services.campaigns import fighter_picks
from umpire.services.campaigns.service import CampaignService
from umpire.services.history import BYSTANDER_ERASED
from umpire.store import Store
from umpire.store.battles import StoredBattle
from umpire.text import lookup
from umpire.text.words import clip, listing


def choose_fighters(
    service: CampaignService, typed: str, known: list[Pick], member: int | None = None
) -> list[Character]:
    """Return the fighters named, if all are fit. They are the caller's, unless a member is given."""
    ledger, in_battle = service.ledger, service.in_battle()
    typed = fighter_picks.as_listed(service, typed, known, member)
    if not all(pick.characters for pick in lookup.suggest(typed, known, lambda pick: pick.name, 1)):
        owner = service.me if member is None else member
        raise fielding.nobody_fit(ledger, in_battle, owner, service.caller.name)
    chosen = recruits.recruit(service.game, typed, known, bare_allowed=False)
    fighters = [it.fighter for it in chosen if it.fighter is not None for _ in range(it.copies)]
    fielding.check_fit(ledger, in_battle, fighters)
    return chosen


def fieldable(service: CampaignService, at_table: bool) -> list[Pick]:
    """Return the caller's fighters. At a table the organiser has everyone's, so one phone can run a game."""
    owner = None if at_table and service.organises else service.campaign.player(service.caller.id)
    return fighter_picks.with_forces(service, service.picks(owner))


def confirmers_of(store: Store, stored: StoredBattle, campaign: Campaign | None = None) -> list[int]:
    """Return the opponents of whoever gave a battle's result. A game master counts as one."""
    battle = stored.battle
    if battle.campaign is None or not battle.result or not battle.started:
        return []
    if not (campaign := campaign or store.campaigns.readable(stored.guild, battle.campaign)):
        return []
    latest_first = (store.battles.events(stored.id, step, most=1)[0] for step in reversed(range(stored.step)))
    giver = next(event.user for event in latest_first if event.kind != BYSTANDER_ERASED)
    return confirming.opponents(campaign, battle, of=giver)


def _organises(service: CampaignService, stored: StoredBattle | None) -> bool:
    """Tell whether the caller has the organiser's say. A manager never stands in over their own battle."""
    if stored and not service.is_organiser:
        battle = stored.battle
        if service.caller.id in (*battle.retired, *(model.player for model in battle.models)):
            return False
    return service.organises


def check_confirmer(
    service: CampaignService,
    confirmers: Sequence[int],
    stored: StoredBattle | None = None,
    parts: Sequence[Part] = (),
) -> None:
    """Refuse all but the `confirmers`, and an organiser or stand-in who had no part in the game."""
    campaign = service.campaign
    neutral = all(campaign.fighters[part.fighter].owner != campaign.organiser for part in parts)
    may_rule = _organises(service, stored) and (neutral or not service.is_organiser)
    if may_rule or service.caller.id in confirmers:
        return
    who = f"the organiser, {service.organiser}" if neutral else "a server manager who has not played"
    if confirmers:
        opponents = listing(map(mention, confirmers), "or")
        who = f"an opponent of whoever gave the result ({opponents}), or for {who}"
    if service.is_organiser:
        way_out = "make it a friendly" if stored else "withdraw it with Dispute"
        who += f", as your own fighters took part. If nobody answers, use /campaign confirm to {way_out}"
    raise Refusal(f"That is for {who}.")


def add_game(service: CampaignService, game: GameEntry) -> list[str]:
    """Write a game and its aftermath into the history, and return how it is told."""
    game.by = service.enrol_caller()
    service.write(game)
    return campaign_text.latest(service.campaign)


def release_unfought(service: CampaignService, stored: StoredBattle, interaction: int) -> str | None:
    """Release a battle that ended before any fighter fought, and say so. Return None for any other."""
    battle = stored.battle
    if not battle.result or (battle.started and any(model.fighter is not None for model in battle.models)):
        return None
    entry = wording.notice("not fought")
    service.battles.release_from_campaign(stored, service.caller, entry, interaction)
    return entry.verdict


def outcome_of(service: CampaignService, stored: StoredBattle) -> GameResult:
    """Return a battle's result, if the caller may confirm it now."""
    battle = stored.battle
    if not battle.result:
        raise Refusal("That battle is not over. Finish it, or use /battle end.")
    parts = [Part(m.fighter, m.side, m.state.casualty) for m in battle.models if m.fighter is not None]
    against_bot = is_campaign_game_against_bot(battle)
    if not against_bot:
        check_confirmer(service, confirmers_of(service.store, stored, service.campaign), stored, parts)
    service.campaign.check_running()
    falls = partial(_falls, battle, service.store.battles.fetch_events(stored.id))
    if not against_bot:
        return GameResult(parts, battle.result.winner, falls=falls)
    bots = (it.own_sheet or it.sheet for it in battle.models if it.player == BOT)
    given_up = any(it.conceded for it in battle.models if it.player != BOT)
    cost = sum(costs.of_sheet(stored.game, it) for it in bots)
    return GameResult(parts, battle.result.winner, cost, falls, given_up)


def _falls(battle: Battle, events: Iterable[Event]) -> list[Fall]:
    """Return who fell to whom in a battle, wherever either is a fighter."""
    killers = fellings.felled_by(battle, list(events))
    called: dict[int | None, int | str] = {
        it.id: clip(it.name, NAME_LENGTH) if it.fighter is None else it.fighter for it in battle.models
    }
    falls = (Fall(called[it.id], called.get(killers.get(it.id))) for it in battle.models if it.state.casualty)
    return [it for it in falls if isinstance(it.who, int) or isinstance(it.by, int)]


def confirm_battle(
    service: CampaignService, stored: StoredBattle, game: GameEntry, interaction: int | None
) -> list[str]:
    """Count a battle for its campaign and free its fighters, in one transaction."""
    campaign, game.battle = service.campaign, stored.id
    # The campaign's words name the players, and a name written into the log could not be erased.
    names = {model.fighter: model.name for model in stored.battle.models if model.fighter is not None}
    rolls = [campaign_text.change(names, made) for made in game.changes]
    with service.store.db.atomic():
        told = add_game(service, game)
        entry = wording.notice("confirmed", rolls, campaign=campaign.name, number=len(campaign.history))
        service.battles.release_from_campaign(stored, service.caller, entry, interaction)
    return told


def check_may_make_friendly(service: CampaignService, stored: StoredBattle) -> None:
    service.check_organiser()
    battle = stored.battle
    if is_campaign_game_against_bot(battle) and service.caller.id in (*battle.players, *battle.retired):
        raise Refusal(
            "That is your own game against Umpire, so it counts. Finish it, or give up with /battle concede."
        )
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
    note = f"{which} battle is made a friendly, and does not count for {fighters}"
    with service.store.db.atomic():
        service.battles.release_from_campaign(stored, service.caller, entry, interaction)
        return service.note_if_room(note, battle=stored.id)
