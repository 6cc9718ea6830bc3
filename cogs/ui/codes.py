"""The short codes that a battle's buttons and menu entries hold, and the commands that they stand for."""

from typing import NamedTuple

from cogs.ui import controls
from cogs.ui.controls import Control, Row, route
from umpire.engine import orders
from umpire.engine.actions import Action
from umpire.engine.ground import Ground
from umpire.engine.play import ground_of
from umpire.engine.state import Model, Order
from umpire.referee.calls import AnyCommand
from umpire.referee.ending import Claim, Skip, Undo
from umpire.referee.fighting import Act, Done, Heal, SameForTheRest, Wound
from umpire.referee.joining import Ready, SetUp
from umpire.store.battles import StoredBattle

PLAIN: dict[str, AnyCommand] = {
    "ready": Ready(),
    "setup": SetUp(),
    "done": Done(),
    "rest": SameForTheRest(),
    "undo": Undo(),
    "skip": Skip(),
    "claim": Claim(),
}


class CardView(NamedTuple):
    """Which of a battle's controls are showing. It lives in their ids, so it survives a restart."""

    focus: int | None = None
    whole: bool = False
    """The status card, with every model, and not just those whose turn it is."""
    menu: str = ""
    page: int = 0
    repeatable: bool = False
    """The message shows the battle's latest order, so Again may stand under it. No id holds this."""

    def page_of(self, menu: str) -> int:
        return self.page if menu == self.menu else 0

    @property
    def code(self) -> str:
        return f"{'' if self.focus is None else self.focus}.{self.whole:d}.{self.menu}.{self.page}"

    @classmethod
    def read(cls, code: str) -> "CardView":
        focus, whole, menu, page = code.split(".")
        return cls(int(focus) if focus else None, whole == "1", menu, int(page))


def stamped(stored: StoredBattle, code: str) -> str:
    """A control's id. The battle and version in it are how an old control is known."""
    return route("tap", stored.id, stored.version, code)


def menu(
    stored: StoredBattle,
    view: CardView,
    prompt: str,
    name: str,
    options: list[Control],
    next_page: int | None = None,
) -> Row:
    if next_page is not None:
        options += controls.more(next_page, "look." + view._replace(menu=name, page=next_page).code)
    return controls.menu(prompt, stamped(stored, name), options)


def of_order(ground: Ground, model: Model, action: Action, order: Order) -> str:
    if order.square:
        return f"near.{order.action}.{order.model}.{order.square[0]}.{order.square[1]}"
    choice = action.choices(ground, model).index(order.choice)
    return f"act.{order.action}.{order.model}.{'' if order.target is None else order.target}.{choice}"


def command(stored: StoredBattle, code: str) -> AnyCommand:
    if code in PLAIN:
        return PLAIN[code]
    battle, game = stored.battle, stored.game
    match code.split("."):
        case ["act", key, model, target, choice]:
            action = orders.action_of(game, battle, Order(key, int(model)))
            chosen = action.choices(ground_of(game, battle), battle.model(int(model)))[int(choice)]
            return Act(Order(key, int(model), int(target) if target else None, chosen))
        case ["near", key, model, column, row]:
            return Act(Order(key, int(model), square=(int(column), int(row)), towards=True))
        case ["again"] if battle.last:
            return Act(battle.last)
        case ["done", model]:
            return Done(int(model))
        case ["wound", model, amount]:
            return Wound(int(model), int(amount) or None)
        case ["heal", model]:
            return Heal(int(model))
    raise controls.Outdated
