"""The menus of one model's orders. They offer exactly what the game lists as legal."""

from collections.abc import Iterable, Iterator
from itertools import chain

from cogs.ui import controls, ids
from cogs.ui.card_view import CardView, stamp_of
from cogs.ui.controls import GREY, Component, Row
from umpire.engine import chances, orders
from umpire.engine.actions import Action, Move, StandingOrder, Strike, TargetKind, Timing
from umpire.engine.attacks import Matchup
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.report import AttackChances
from umpire.engine.state import Model, Order
from umpire.store.battles import StoredBattle
from umpire.text.words import clip, percent

Offer = tuple[Action, Order]
_WOUNDS_OFFERED = range(2, 7)


class Menus:
    def __init__(self, stored: StoredBattle, ground: Ground, view: CardView, model: Model) -> None:
        self.stamp, self.ground, self.view, self.model = stamp_of(stored), ground, view, model
        self.game = stored.game
        self.enforced = not stored.battle.at_table
        self.actions = orders.actions_of(self.game, stored.battle)
        self.without_chances: list[tuple[Component, Matchup]] = []
        """Attacks whose chances are not cached. `add_chances` adds them, and may be slow."""

    def add_chances(self) -> None:
        for entry, matchup in self.without_chances:
            attack = chances.attack_chances(self.game, matchup)
            entry["description"] = _with_chance(attack, entry["description"])

    def rows(self) -> list[Row]:
        """Return rows of attacks; of moves, or with no map the plainest actions; and of the rest."""
        mapped, name = isinstance(self.ground, Map), self.model.name
        attacks = [it for it in self.actions if it.target_kind is TargetKind.FOE and it.timing is Timing.TURN]
        moves = [action for action in self.actions if mapped and action.target_kind is TargetKind.PLACE]
        standing = [action for action in self.actions if isinstance(action, StandingOrder)]
        others = list(self._offers(it for it in self.actions if it not in (*attacks, *moves, *standing)))
        if mapped:
            squares = [controls.option(*move) for move in self.square_moves()[1:]]
            second = self._menu(f"{name} moves…", "moves", chain(squares, self._offers(moves)))
        else:
            quick = [(it, order) for it, order in others if it.timing is Timing.TURN and order.target is None]
            others = [offer for offer in others if offer not in quick[:5]]
            second = [self._button(offer) for offer in quick[:5]]
        first = self._menu(f"{name} attacks…", "attacks", self._offers(attacks))
        return [first, second, self._others_menu(others, standing)]

    def _others_menu(self, others: list[Offer], standing: list[StandingOrder]) -> Row:
        """Return the last menu. Standing orders are many and seldom changed, so they are folded away."""
        if self.view.menu == "standing":
            back = controls.option("Back", self.view.turn_to(self.stamp, ""))
            return self._menu("Standing orders…", "standing", chain([back], self._offers(standing)))
        extra = []
        if next(self._offers(standing), None):
            unfolded = self.view.turn_to(self.stamp, "standing")
            extra.append(controls.option("Standing orders…", unfolded, "What it does off your turn"))
        if not self.enforced and self.model.present:
            for amount in _WOUNDS_OFFERED:
                wound = ids.WoundModel(*self.stamp, self.model.id, amount)
                extra.append(controls.option(f"Wound by {amount}", wound))
        return self._menu("Something else…", "others", chain(others, extra))

    def choices(self, style: int) -> Row:
        """Return the answers to an open choice, as buttons."""
        return [self._button(offer, style) for offer in self._offers(self.actions)]

    def square_moves(self) -> list[tuple[str, ids.Control]]:
        """List the moves that ask for a square. The first is a button, which can be used twice running."""
        return [
            (f"{action.label} to a square…", ids.MoveToSquare(*self.stamp, action.key, self.model.id))
            for action in (self.actions if isinstance(self.ground, Map) else ())
            if isinstance(action, Move) and not orders.why_not(self.ground, self.model, action, self.enforced)
        ]

    def _offers(self, actions: Iterable[Action]) -> Iterator[Offer]:
        for action in actions:
            for order in orders.legal_for(self.ground, self.model, action, self.enforced):
                yield action, order

    def _menu(self, prompt: str, name: str, offers: Iterable[Component | Offer]) -> Row:
        shown, next_page = controls.paged(offers, self.view.page_of(name))
        entries = [offer if isinstance(offer, dict) else self._entry(*offer) for offer in shown]
        return self.view.paged_menu(self.stamp, prompt, name, entries, next_page)

    def _entry(self, action: Action, order: Order) -> Component:
        ground, model = self.ground, self.model
        entry = controls.option(action.offer(ground, model, order), self._control(action, order))
        if order.target is None:
            return entry
        target = ground.target_of(order)
        about = self.game.condition(target.profile, target.state)
        if target.square:
            about += f" · {target.tag}, {ground.inches(model, target)}″"
        if isinstance(action, Strike):
            matchup = action.matchup(ground, model, target, order, named=False)
            if attack := chances.known.get(matchup):
                about = _with_chance(attack, about)
            else:
                self.without_chances.append((entry, matchup))
        entry["description"] = about
        return entry

    def _button(self, offer: Offer, style: int = GREY) -> Component:
        action, order = offer
        return controls.button(action.offer(self.ground, self.model, order), self._control(*offer), style)

    def _control(self, action: Action, order: Order) -> ids.Control:
        if order.square:
            return ids.MoveTowards(*self.stamp, order.action, order.model, order.square)
        choice = action.choices(self.ground, self.model).index(order.choice)
        return ids.GiveOrder(*self.stamp, order.action, order.model, order.target, choice)


def _with_chance(attack: AttackChances, about: str) -> str:
    risk = f", {percent(attack.risks)} to fall" if attack.risks else ""
    return clip(f"{percent(attack.hurts)} to hurt{risk} · {about}", 100)
