"""Battles whose channel has been deleted, or has not been shown their latest step."""

from umpire.engine.report import ROLL, ReportEntry
from umpire.engine.state import BOT
from umpire.opponent import turn
from umpire.referee.reminders import DAY
from umpire.referee.rights import Member
from umpire.services import history
from umpire.services.battles import PLAYER_ERASED, BattleService
from umpire.store import Store
from umpire.store.battles import StoredBattle

_WORTH_SHOWING = 7 * DAY
_NEED_NO_CARD = {ROLL, PLAYER_ERASED, history.BYSTANDER_ERASED, history.LEFT_CAMPAIGN}


def call_off(service: BattleService, channel: int) -> None:
    """Free the players and fighters of a deleted channel's unfinished battle. It counts for nobody."""
    store = service.store
    for id in store.reminders.unfinished(channel=channel):
        stored = store.battles.by_id(id)
        if stored and stored.battle.result:
            continue
        with store.db.atomic():
            if stored and stored.battle.campaign is not None:
                why = ReportEntry("The battle’s channel was deleted, so it counts for no campaign", [])
                service.release_from_campaign(stored, Member(BOT, "Umpire"), why)
            service.set_aside(id)


def unshown(store: Store, id: int) -> tuple[StoredBattle, set[int]] | None:
    """Return a chat game whose live card is behind it, and who has yet to hear of their turn or its end."""
    stored, live = store.battles.by_id(id), store.battles.live_card(id)
    if not stored or not live or turn.is_due(stored.battle):
        return None
    steps = [it for it in store.battles.events(id, after=live.step) if it.kind not in _NEED_NO_CARD]
    if not steps:
        return None
    battle, actors = stored.battle, [it.user for it in steps if it.user != BOT]
    new_turn = battle.started and stored.since >= steps[0].at
    called = set(battle.players) if battle.result else battle.waiting_on() if new_turn else set()
    return stored, called - {BOT, *actors[-1:]}


def behind(store: Store, now: int) -> list[int]:
    """List the battles that may be `unshown`, of those played lately."""
    return store.reminders.ahead_of_their_cards(now - _WORTH_SHOWING)
