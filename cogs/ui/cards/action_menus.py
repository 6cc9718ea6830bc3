"""The menus of one model's single actions. They offer exactly what the game lists as legal."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from cogs.ui import controls, ids
from cogs.ui.cards.card_menus import CardMenus
from cogs.ui.controls import GREY, Component, Row
from umpire.engine import chances, orders, secret_statistics
from umpire.engine.actions import Action, Move, StandingOrder, Strike, TargetKind, Timing
from umpire.engine.attacks import Matchup
from umpire.engine.map import Map
from umpire.engine.state import Model, Order
from umpire.text.words import percent

Offer = tuple[Action, Order]
_WOUNDS_OFFERED = range(2, 7)


class ActionMenus:
    def __init__(self, menus: CardMenus, model: Model) -> None:
        self.menus, self.model = menus, model
        self.game, self.ground, self.stamp, self.view = menus.game, menus.ground, menus.stamp, menus.view
        self.enforced = not self.ground.battle.at_table
        self.actions = orders.actions_of(self.game, self.ground.battle)

    def rows(self) -> list[Row]:
        """Return rows of attacks; of moves, or with no map the plainest actions; and of the rest."""
        mapped, name = isinstance(self.ground, Map), self.model.name
        attacks = [it for it in self.actions if it.target_kind is TargetKind.FOE and it.timing is Timing.TURN]
        moves = [action for action in self.actions if mapped and action.target_kind is TargetKind.PLACE]
        standing = [action for action in self.actions if isinstance(action, StandingOrder)]
        others = list(self._offers(it for it in self.actions if it not in (*attacks, *moves, *standing)))
        if mapped:
            second = self._menu(f"{name} moves…", "moves", chain(self._square_moves(), self._offers(moves)))
        else:
            quick = [(it, order) for it, order in others if it.timing is Timing.TURN and order.target is None]
            others = [offer for offer in others if offer not in quick[:5]]
            second = [self._button(offer) for offer in quick[:5]]
        first = self._menu(f"{name} attacks…", "attacks", self._offers(attacks))
        return [first, second, self._others_menu(others, standing)]

    def _others_menu(self, others: list[Offer], standing: list[StandingOrder]) -> Row:
        """Return the last menu. Standing orders are many and seldom changed, so they are folded away."""
        if self.view.menu == "standing":
            back = controls.option("Back", self.menus.show(self.view.turned_to("")))
            return self._menu("Standing orders…", "standing", chain([back], self._offers(standing)))
        extra = []
        if next(self._offers(standing), None):
            unfolded = self.menus.show(self.view.turned_to("standing"))
            extra.append(controls.option("Standing orders…", unfolded, "What it does off your turn"))
        if not self.enforced and self.model.present:
            for amount in _WOUNDS_OFFERED:
                wound = ids.WoundModel(*self.stamp, self.model.id, amount)
                extra.append(controls.option(f"Wound by {amount}", wound))
        return self._menu("Something else…", "others", chain(others, extra))

    def choices(self, style: int) -> Row:
        """Return the answers to an open choice, as buttons."""
        return [self._button(offer, style) for offer in self._offers(self.actions)]

    def _square_moves(self) -> Iterator[Component]:
        for number, action in enumerate(self.actions):
            if isinstance(action, Move) and not orders.why_not(
                self.ground, self.model, action, self.enforced
            ):
                picking = self.view.turned_to("columns")._replace(move=number)
                yield controls.option(f"{action.label} to a square…", self.menus.show(picking))

    def _offers(self, actions: Iterable[Action]) -> Iterator[Offer]:
        for action in sorted(actions, key=lambda action: action.rare):
            for order in orders.legal_for(self.ground, self.model, action, self.enforced):
                yield action, order

    def _menu(self, prompt: str, name: str, offers: Iterable[Component | Offer]) -> Row:
        return self.menus.paged(prompt, name, offers, self._entry)

    def _entry(self, offer: Component | Offer) -> Component:
        if isinstance(offer, dict):
            return offer
        (action, order), ground, model = offer, self.ground, self.model
        label, control = action.offer(ground, model, order), self._control(action, order)
        if order.target is None:
            return controls.option(label, control)
        target = ground.target_of(order)
        about = secret_statistics.describe(self.game, target)
        if target.square:
            about += f" · {target.label}, {ground.inches(model, target)}″"
        if not isinstance(action, Strike) or model.secret or target.secret:
            return controls.option(label, control, about)
        matchup = action.matchup(ground, model, target, order, named=False)
        return self.menus.with_chances(label, control, partial(self._with_chance, matchup, about))

    def _with_chance(self, matchup: Matchup, about: str, work_out: bool) -> str | None:
        attack = chances.attack_chances(self.game, matchup) if work_out else chances.known.get(matchup)
        if not attack:
            return None
        risk = f", {percent(attack.risks)} to lose {self.model.name}" if attack.risks else ""
        return f"{percent(attack.hurts)} to hurt{risk} · {about}"

    def _button(self, offer: Offer, style: int = GREY) -> Component:
        action, order = offer
        return controls.button(action.offer(self.ground, self.model, order), self._control(*offer), style)

    def _control(self, action: Action, order: Order) -> ids.Control:
        if order.square:
            return ids.Move(*self.stamp, order.action, order.model, order.square, towards=True)
        choice = action.choices(self.ground, self.model).index(order.choice)
        return ids.GiveOrder(*self.stamp, order.action, order.model, order.target, choice)
