"""Who may confirm a result, and whether its game may have been counted already."""

from collections import Counter
from collections.abc import Iterator

from umpire.campaign.state import Campaign, GameEntry, ResultCorrection
from umpire.engine.state import BOT, ERASED_PLAYER, Battle


def opponents(campaign: Campaign, battle: Battle, of: int) -> list[int]:
    """Return a user's opponents in a battle. All who played oppose one who had no side.

    A fighter counts for its owner, whoever moved it. Somebody who is on two sides is nobody's opponent.
    """
    models = [model for model in battle.models if not model.sheet.fixture]
    seats = {(m.player if m.fighter is None else campaign.user_of(m.fighter), m.side) for m in models}
    own = {side for user, side in seats if user == of}
    # Whoever plays a friend's fighters is on the friend's side. One phone that ran every side is on none.
    played = {model.side for model in models if model.player == of and of != ERASED_PLAYER}
    if not own and len(played) == 1:
        own = played
    sides = Counter(user for user, _ in seats)
    others = {user for user, side in seats if user and side not in own and sides[user] == 1}
    return sorted(others - {BOT, ERASED_PLAYER})


def counted_games(campaign: Campaign, start: int = 0) -> Iterator[tuple[int, GameEntry]]:
    """Yield the index and entry of each game from `start` on that is not void, the newest first."""
    void: dict[int, bool] = {}
    for index in reversed(range(start, len(campaign.history))):
        entry = campaign.history[index]
        if isinstance(entry, ResultCorrection):
            void.setdefault(entry.entry, entry.void)
        elif isinstance(entry, GameEntry) and not void.get(index):
            yield index, entry
