"""One line of help on a chat game's card, for something that its player meets for the first time."""

from collections.abc import Callable
from typing import NamedTuple

from cogs.ui import ids, text
from cogs.ui.reply import Reply
from umpire.engine.state import BOT, Battle, Model
from umpire.store import Store
from umpire.store.battles import StoredBattle

_CARD_ROOM = 4096


class _Card(NamedTuple):
    """A card as one player sees it."""

    battle: Battle
    reply: Reply
    pictured: bool

    def has(self, label: str) -> bool:
        return any(it.get("label") == label for row in self.reply.rows for it in row)

    def offers(self, kind: type[ids.Control], plan: str = "") -> bool:
        """Tell whether a menu has an entry of this kind and, if it gives a plan, this kind of plan."""
        entries = (entry for row in self.reply.rows for it in row for entry in it.get("options", ()))
        found = (control for entry in entries if isinstance(control := ids.decode(entry["value"]), kind))
        return any(not plan or (isinstance(it, ids.GivePlan) and it.plan.kind == plan) for it in found)

    def any_model(self, test: Callable[[Model], bool]) -> bool:
        return any(map(test, self.battle.models))


def _has_map(card: _Card) -> bool:
    return card.pictured and card.battle.field is not None


# The first that applies is shown. The keys are stored: change none.
_TIPS: dict[str, tuple[Callable[[_Card], bool], str]] = {
    "deploy": (
        lambda card: card.has("Deploy as shown"),
        "Your models are placed already. Press **Deploy as shown** to begin.",
    ),
    "choice": (
        lambda card: card.battle.choice is not None,
        "The attack has stopped for you to choose. Press one of the blue buttons.",
    ),
    "order": (
        lambda card: not card.battle.deploying and card.offers(ids.GivePlan),
        "Open the menu that says **Give … an order**, and pick what to do.",
    ),
    "fallen": (
        lambda card: _has_map(card) and card.any_model(lambda it: it.state.out),
        "A ✕ on the map is where a model fell.",
    ),
    "carry on": (
        lambda card: card.offers(ids.CarryOn),
        "**Carry on**, at the top of the orders, has your models go on with what they were doing.",
    ),
    "attack": (
        lambda card: card.offers(ids.GivePlan, "attack"),
        "An **Attack** order moves your model up and strikes if it can. The menu says what to expect.",
    ),
    "dice": (
        lambda card: card.has("Dice") and any(mark in card.reply.text for mark in "🩸💀"),
        "🩸 is a wound and 💀 a kill. **Dice** shows every roll behind them.",
    ),
    "suggest": (
        lambda card: card.has("Suggest") and not card.battle.deploying,
        "Not sure what to do? **Suggest** shows what Umpire would play in your place.",
    ),
    "places": (
        lambda card: _has_map(card) and card.offers(ids.GivePlan, "go"),
        "The numbered pins on the map are the places in the **Send … to** menu.",
    ),
    "more": (
        lambda card: card.has("More") and not card.battle.deploying,
        "**More** has single actions, standing orders and the state of every model.",
    ),
    "again": (
        lambda card: card.has("Rematch"),
        "**Rematch** plays this battle again with fresh dice. **New battle** starts a different one.",
    ),
}


class Tip(NamedTuple):
    user: int
    key: str


def add_to(reply: Reply, store: Store, stored: StoredBattle, pictured: bool) -> Tip | None:
    """End the card with the first tip that is new to its player, and return that. A shared turn gets none."""
    battle = stored.battle
    readers = (battle.players.keys() if battle.result else battle.waiting_on()) - {BOT}
    if not battle.started or len(readers) != 1 or not reply.embed:
        return None
    [user], card = readers, _Card(battle, reply, pictured)
    seen = store.tips.seen(user)
    for key in ["again"] if battle.result else _TIPS:
        applies, words = _TIPS[key]
        if key not in seen and applies(card):
            if text.size(whole := f"{reply.embed.description}\n💡 {words}") > _CARD_ROOM:
                return None
            reply.embed.description = whole
            return Tip(user, key)
    return None
