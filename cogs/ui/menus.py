"""The menus of one model's orders. They offer exactly what the game lists as legal."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from cogs.ui import codes, controls
from cogs.ui.codes import CardView
from cogs.ui.controls import QUIET, Control, Row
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
        self.stored, self.ground, self.view, self.model = stored, ground, view, model
        self.game = stored.game
        self.enforced = not stored.battle.at_table
        self.actions = orders.actions_of(self.game, stored.battle)
        self.unpriced: list[tuple[Control, Matchup]] = []
        """Attacks whose chances are not cached. `price` adds them, and may be slow."""

    def price(self) -> None:
        for entry, matchup in self.unpriced:
            entry["description"] = _with_chance(
                chances.attack_chances(self.game, matchup), entry["description"]
            )

    def rows(self) -> list[Row]:
        """Attacks; then moves on a map, or the plainest actions as buttons with none; then the rest."""
        mapped, name = isinstance(self.ground, Map), self.model.name
        attacks = [
            action
            for action in self.actions
            if action.target_kind is TargetKind.FOE and action.timing is Timing.TURN
        ]
        moves = [action for action in self.actions if mapped and action.target_kind is TargetKind.PLACE]
        standing = [action for action in self.actions if isinstance(action, StandingOrder)]
        others = list(
            self._offers(action for action in self.actions if action not in (*attacks, *moves, *standing))
        )
        if mapped:
            squares = [controls.option(label, code) for label, code in self.to_a_square()[1:]]
            second = self._menu(f"{name} moves…", "moves", chain(squares, self._offers(moves)))
        else:
            quick = [
                (action, order)
                for action, order in others
                if action.timing is Timing.TURN and order.target is None
            ]
            others = [offer for offer in others if offer not in quick[:5]]
            second = [self._button(offer) for offer in quick[:5]]
        return [
            self._menu(f"{name} attacks…", "attacks", self._offers(attacks)),
            second,
            self._rest(others, standing),
        ]

    def _rest(self, others: list[Offer], standing: list[StandingOrder]) -> Row:
        """Standing orders are many and seldom changed, so they are folded away behind one entry."""
        if self.view.menu == "standing":
            back = controls.option("Back", "look." + self.view._replace(menu="", page=0).code)
            return self._menu("Standing orders…", "standing", chain([back], self._offers(standing)))
        extra = []
        if next(self._offers(standing), None):
            unfolded = self.view._replace(menu="standing", page=0)
            extra.append(
                controls.option("Standing orders…", f"look.{unfolded.code}", "What it does off your turn")
            )
        if not self.enforced and self.model.present:
            extra += [controls.option(f"Wound by {n}", f"wound.{self.model.id}.{n}") for n in _WOUNDS_OFFERED]
        return self._menu("Something else…", "others", chain(others, extra))

    def choices(self, style: int) -> Row:
        """The answers to an open choice, as buttons."""
        return [self._button(offer, style) for offer in self._offers(self.actions)]

    def to_a_square(self) -> list[tuple[str, str]]:
        """Labels and codes. The first is a button, as an entry cannot be picked twice running."""
        return [
            (f"{action.label} to a square…", f"square.{action.key}.{self.model.id}")
            for action in (self.actions if isinstance(self.ground, Map) else ())
            if isinstance(action, Move) and not orders.barred(self.ground, self.model, action, self.enforced)
        ]

    def _offers(self, actions: Iterable[Action]) -> Iterator[Offer]:
        for action in actions:
            for order in orders.legal_for(self.ground, self.model, action, self.enforced):
                yield action, order

    def _menu(self, prompt: str, name: str, offers: Iterable[Control | Offer]) -> Row:
        shown, next_page = controls.paged(offers, self.view.page_of(name))
        entries = [offer if isinstance(offer, dict) else self._entry(*offer) for offer in shown]
        return codes.menu(self.stored, self.view, prompt, name, entries, next_page)

    def _entry(self, action: Action, order: Order) -> Control:
        ground, model = self.ground, self.model
        entry = controls.option(
            action.offer(ground, model, order), codes.of_order(ground, model, action, order)
        )
        if order.target is None:
            return entry
        target = ground.target_of(order)
        about = self.game.condition(target.profile, target.state)
        if target.square:
            about += f" · {target.tag}, {ground.inches(model, target)}″"
        if isinstance(action, Strike):
            matchup = action.matchup(ground, model, target, order, named=False)
            if prospect := chances.known.get(matchup):
                about = _with_chance(prospect, about)
            else:
                self.unpriced.append((entry, matchup))
        entry["description"] = about
        return entry

    def _button(self, offer: Offer, style: int = QUIET) -> Control:
        action, order = offer
        code = codes.of_order(self.ground, self.model, action, order)
        return controls.button(
            action.offer(self.ground, self.model, order), codes.stamped(self.stored, code), style
        )


@lru_cache(1024)
def _with_chance(prospect: AttackChances, about: str) -> str:
    risk = f", {percent(prospect.risks)} to fall" if prospect.risks else ""
    return clip(f"{percent(prospect.hurts)} to hurt{risk} · {about}", 100)
