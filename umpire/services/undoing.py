"""Whether a battle's last step may be undone, and on whose word."""

from umpire.campaign.state import FighterAdjustment, GameEntry, ResultCorrection
from umpire.errors import Refusal
from umpire.limits import UNDO_STEPS
from umpire.referee import gm
from umpire.referee.ending import Concede
from umpire.referee.rights import Rights
from umpire.store import Store
from umpire.store.battles import StoredBattle, Undoable


def allowed(store: Store, stored: StoredBattle, rights: Rights) -> tuple[Undoable, str]:
    """Return what an undo would take back, and that in words. Refuse it, or ask for the consent it needs."""
    rights.require_taking_part()
    if not (found := store.battles.undoable(stored)):
        raise Refusal(
            f"There is nothing to undo. Undo goes back {UNDO_STEPS} steps at most, "
            "and stops once a campaign result is confirmed."
        )
    events, sealed, earlier, _ = found
    mine, me = events[-1], rights.caller.id
    bots_turn = "Umpire’s turn, and " if len(events) > 1 else ""
    first, *later = mine.report.entries
    what = f"{bots_turn}#{mine.step} ({first.verdict}{', and what followed' if later else ''})"
    if {m.fighter for m in earlier.models} - {m.fighter for m in stored.battle.models} - {None}:
        raise Refusal("That fighter went back to its campaign, where much can change. Use /battle join.")
    if _fighters_moved_on(store, stored):
        raise Refusal("Its fighters went back to their campaign, which has moved on since. Use /battle new.")
    # Taking back a concession or a result costs the others what they had gained.
    decisive = earlier.started and (stored.battle.result or mine.kind == Concede().tag)
    reopening = stored.battle.result and stored.battle.started
    if reopening and stored.battle.gm and not rights.is_umpire(rights.caller):
        # Asked whether or not anything is hidden, since the asking would tell.
        wish = f"undo {what}, which reopens battle {stored.id}. Its secrets have been open since it ended"
        rights.require_word_of_referee(stored.battle.gm, wish)
    elif mine.kind in gm.RULINGS:
        rights.require_word_of_referee(mine.user, f"undo {what}")
    elif sealed or decisive or mine.user != me:
        reopens = f", which reopens battle {stored.id}" if stored.battle.result else ""
        rights.require_consent(f"undo {what}{reopens}", stored.battle.sides_fighting())
    return found, what


def _fighters_moved_on(store: Store, stored: StoredBattle) -> bool:
    """Tell whether a battle that ended before it began has fighters who may have changed, or died."""
    battle = stored.battle
    if battle.started or not battle.result or all(model.fighter is None for model in battle.models):
        return False
    campaign = None if battle.campaign is None else store.campaigns.readable(stored.guild, battle.campaign)
    recent = (entry for entry in campaign.history if entry.at >= stored.at) if campaign else ()
    return any(isinstance(entry, GameEntry | ResultCorrection | FighterAdjustment) for entry in recent)
