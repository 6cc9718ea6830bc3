"""Where the models stand. Rules ask the ground, and need not know whether there is a map."""

from collections.abc import Callable
from typing import Generic

from umpire.board.grid import Square
from umpire.engine.state import Battle, C, Model, Order, P, S
from umpire.engine.wording import Movement


class Ground(Generic[P, C, S]):
    """A battle with no map: distances are the players' word, and contact follows from fighting."""

    def __init__(self, battle: Battle[P, C, S]) -> None:
        self.battle = battle
        self.walked: dict[int, list[Square]] = {}
        """The squares that each model has crossed since the last fact was recorded."""
        self._contacts: dict[int, list[Model[P, C]]] | None = None
        self._indexed: tuple[list[tuple[int, int]], list[Model[P, C]]] | None = None
        """The contacts and the models that `_contacts` was made from."""
        self._kinds: dict[tuple[int, Callable[[P], bool]], list[Model[P, C]]] = {}

    def refresh(self) -> None:
        """Forget cached answers. Call it once a model has moved or fallen."""
        if self._indexed != (self.battle.contacts, self.battle.models):
            self._contacts = None

    def specialists(self, side: int, is_one: Callable[[P], bool]) -> list[Model[P, C]]:
        """List a side's fighting models of one kind. A menu asks for every entry, so it is cached."""
        if (found := self._kinds.get((side, is_one))) is None:
            found = [model for model in self.battle.models if model.side == side and is_one(model.profile)]
            self._kinds[side, is_one] = found
        return found and [model for model in found if model.fights]

    def target_of(self, order: Order) -> Model[P, C]:
        assert order.target is not None, "the referee has checked that this order has a target"
        return self.battle.model(order.target)

    def inches(self, one: Model[P, C], other: Model[P, C]) -> int | None:
        """Return how far apart two models are, or None with no map."""
        return None

    def nearest_first(self, model: Model[P, C], others: list[Model[P, C]]) -> list[Model[P, C]]:
        near = self.foes_touching(model)
        return sorted(others, key=lambda other: other not in near) if near else others

    def in_contact(self, one: Model[P, C], other: Model[P, C]) -> bool:
        return any(model.id == other.id for model in self._contacts_of(one))

    def foes_touching(self, model: Model[P, C]) -> list[Model[P, C]]:
        """List the enemies that the model is in melee with."""
        return [foe for foe in self._contacts_of(model) if foe.fights]

    def _contacts_of(self, model: Model[P, C]) -> list[Model[P, C]]:
        if self._contacts is None:
            self._contacts, self._indexed = {}, ([*self.battle.contacts], [*self.battle.models])
            by_id = {model.id: model for model in self.battle.models} if self.battle.contacts else {}
            for one, other in self.battle.contacts:
                self._contacts.setdefault(one, []).append(by_id[other])
                self._contacts.setdefault(other, []).append(by_id[one])
        return self._contacts.get(model.id, [])

    def stands_in(self, model: Model[P, C], position: str) -> bool:
        """Say whether the model is in `cover`, `heavy cover`, `high ground` or another position."""
        return position in model.declared

    def in_cover(self, model: Model[P, C]) -> bool:
        """Say whether the model is in cover or heavy cover."""
        return self.stands_in(model, "cover") or self.stands_in(model, "heavy cover")

    def cannot_reach(self, model: Model[P, C], target: Model[P, C], inches: int = 0) -> str | None:
        """Return why the model could not touch the target after moving this far, if so."""
        return None

    def cannot_shoot(self, model: Model[P, C], target: Model[P, C], inches: int) -> str | None:
        """Return why a shot with this range is impossible, if it is."""
        for who in (model, target):
            if who.fights and self.foes_touching(who):
                return f"{who.name} is in a melee, and nobody shoots into or out of one (house rule)."
        return None

    def engage(self, one: Model[P, C], other: Model[P, C]) -> None:
        """Put two enemies in contact. A map needs no telling."""
        if one.side != other.side and not self.in_contact(one, other):
            self.battle.contacts.append((min(one.id, other.id), max(one.id, other.id)))
            self._contacts = None

    def disengage(self, model: Model[P, C]) -> None:
        self.battle.contacts = [pair for pair in self.battle.contacts if model.id not in pair]
        self._contacts = None

    def set_off(self, model: Model[P, C]) -> None:
        """Take the model out of contact, and out of any position that was declared for it."""
        self.disengage(model)
        model.declared = ()

    def move(self, model: Model[P, C], order: Order, inches: int) -> Movement:
        """Move the model as ordered, by up to this many inches."""
        self.set_off(model)
        if order.target is None:
            return Movement([], [], order.choice, inches)
        target = self.target_of(order)
        self.engage(model, target)
        return Movement([], [target] * (target.side != model.side), target.name, to_a_model=True)

    def charge(self, model: Model[P, C], order: Order, inches: int) -> None:
        """Bring the model into contact with the order's target. On a map, one that is there already stays."""
        self.move(model, order, inches)

    def approach(self, model: Model[P, C], target: Model[P, C]) -> Square | None:
        """Return the square that the model would step to, to touch the target. None if it needs none."""
        return None

    def foes_around(self, model: Model[P, C], square: Square | None) -> list[Model[P, C]]:
        """Return the enemies that the model would touch if it stood on this square."""
        return []
