"""Choosing the steps of a battle's log that a card tells of. Only those that are chosen are decoded."""

from functools import cache
from itertools import groupby

from umpire.engine import turn_story
from umpire.engine.report import ROLL, Event
from umpire.engine.state import BOT
from umpire.referee.conditions import AddCondition, RemoveCondition
from umpire.referee.ending import Undo
from umpire.referee.fighting import Heal, Wound
from umpire.referee.joining import NameUmpire
from umpire.store import Store
from umpire.store.battles import StoredBattle

OFF_TURN = "OffTurn"
"""The kind of event for an order given in somebody else's turn. It is stored, so never change it."""
LEFT_CAMPAIGN, BYSTANDER_ERASED = "Aftermath", "Erased"
"""Two kinds of event that no command causes. These are stored too."""

_NO_TURN = {
    OFF_TURN,
    ROLL,
    LEFT_CAMPAIGN,
    BYSTANDER_ERASED,
    *(command.__struct_config__.tag for command in (AddCondition, RemoveCondition)),
    *(command.tag for command in (Undo(), Wound(0), Heal(0), NameUmpire(0, ""))),
}
"""The kinds of event that do not show that their member was taking a turn."""
MOST_TOLD = 100
_MOST_RECENT = 30


def between(store: Store, stored: StoredBattle, after: int, until: int) -> list[Event]:
    """Return the steps in this span, or the latest of them if there are very many."""
    after = max(after, until - MOST_TOLD)
    return store.battles.events(stored.id, after, until - after) if until > after else []


def recent(store: Store, stored: StoredBattle) -> list[Event]:
    """Return the steps of this turn and the last. After the bot's turn, that is the one before it too."""
    battle = stored.battle
    sides_of = cache(lambda user: BOT if user == BOT else battle.sides_of(user))
    steps = [it for it in store.battles.latest_steps(stored.id, _MOST_RECENT) if it.kind not in _NO_TURN]
    turns = [list(run) for _, run in groupby(steps, lambda it: sides_of(it.user))][:2]
    if turns and (last := turns[0][0].user) != BOT and battle.to_act not in battle.sides_of(last):
        # The turn has just passed, so this one has no steps yet.
        del turns[1:]
    after = turns[-1][-1].step - 1 if turns else stored.step - _MOST_RECENT
    return [
        it for it in turn_story.standing(store.battles.events(stored.id, after)) if not turn_story.is_undo(it)
    ]


def missed(store: Store, stored: StoredBattle) -> list[Event]:
    """Return the steps since the last turn of whichever player to act has been away longest."""
    battle = stored.battle
    if battle.at_table or not battle.started or not (away := battle.waiting_on() - {BOT}):
        return []
    for step, user, kind in store.battles.latest_steps(stored.id, MOST_TOLD):
        if kind not in _NO_TURN:
            away.discard(user)
        if not away:
            return between(store, stored, step, stored.step)
    return between(store, stored, 0, stored.step)
