"""The menus of a chat turn, where one pick spends an activation: plans, and numbered places."""

from collections.abc import Iterable
from itertools import chain

from cogs.ui import controls, ids
from cogs.ui.cards.card_menus import CardMenus
from cogs.ui.controls import Component, Row
from umpire.engine import places
from umpire.engine.map import Map
from umpire.engine.state import Model, Plan
from umpire.referee import plans


class PlanMenus:
    def __init__(self, menus: CardMenus, model: Model, group: plans.Group | None) -> None:
        self.menus, self.model = menus, model
        self.group = group or plans.Group(model.name, (model,))
        self.name = group.name[0].lower() + group.name[1:] if group else model.name
        ground = menus.ground
        self.places = places.places(menus.game, ground, model) if isinstance(ground, Map) else []

    def rows(self) -> list[Row]:
        return [self._plans(), self._places()]

    def _give(self, plan: Plan) -> ids.GivePlan:
        return ids.GivePlan(*self.menus.stamp, self.model.id, self.menus.view.group, plan)

    def _plans(self) -> Row:
        game, ground = self.menus.game, self.menus.ground
        first = []
        if summary := plans.carry_on_summary(game, ground, self.model.player):
            first.append(controls.option("Carry on", ids.CarryOn(*self.menus.stamp, self.model.id), summary))
        offers: Iterable[Component | plans.Offer] = chain(
            first, plans.offers(game, ground, self.group.models)
        )
        return self.menus.paged(f"Give {self.name} an order…", "plans", offers, self._entry)

    def _entry(self, offer: Component | plans.Offer) -> Component:
        if isinstance(offer, dict):
            return offer
        return self.menus.with_chances(offer.label, self._give(offer.plan), offer.about)

    def _places(self) -> Row:
        game, ground = self.menus.game, self.menus.ground
        if not isinstance(ground, Map) or not (self.places or places.legal_squares(game, ground, self.model)):
            return []
        entries = [
            controls.option(f"{number} · {it.name}", self._give(Plan("go", square=it.square)), it.about)
            for number, it in enumerate(self.places, 1)
        ]
        picking = self.menus.show(self.menus.view.turned_to("columns"))
        entries.append(controls.option("Another square…", picking, "Pick its column, and then its row"))
        return controls.menu(f"Send {self.name} to…", ids.Menu("places"), entries)
