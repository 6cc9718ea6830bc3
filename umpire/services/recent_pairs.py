"""The last few pairs that a member has rolled for in a channel. They are kept, and erased, as a draft is."""

from umpire.odds.rulings import Question
from umpire.store import Store
from umpire.store.drafts import id_for
from umpire.store.roster import Owner

MOST = 4


def _id(owner: Owner, channel: int, game: str) -> int:
    return id_for(f"{owner.user} {channel} {game}")


def load(store: Store, owner: Owner, channel: int, game: str, now: int) -> list[Question]:
    """Return the pairs, the latest first."""
    return store.drafts.find(_id(owner, channel, game), channel, list[Question], now) or []


def remember(store: Store, owner: Owner, channel: int, asked: Question, now: int) -> None:
    both = asked.attacker, asked.target
    pair = Question(asked.game_key, *both, profiles=tuple(it for it in asked.profiles if it in both))
    before = load(store, owner, channel, asked.game_key, now)
    if before[:1] != [pair]:
        pairs = [pair, *(it for it in before if it.pair_key != pair.pair_key)][:MOST]
        store.drafts.put(owner, channel, pairs, now, _id(owner, channel, asked.game_key))
