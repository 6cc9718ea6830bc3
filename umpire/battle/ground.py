"""Where the models stand. Rules ask the ground, and need not know whether there is a map."""

from typing import Generic

from umpire.battle.state import Battle, C, Model, Order, P


class Ground(Generic[P, C]):
    """A battle with no map: distances are the players' word, and contact follows from fighting."""

    def __init__(self, battle: Battle[P, C]) -> None:
        self.battle = battle

    def refresh(self) -> None:
        """Forgets what was worked out, once a model has moved or fallen."""

    def target_of(self, order: Order) -> Model[P, C]:
        assert order.target is not None, "the referee has checked that this order has a target"
        return self.battle.model(order.target)

    def inches(self, one: Model[P, C], other: Model[P, C]) -> int | None:
        """How far apart they are, if that is known."""
        return None

    def nearest_first(self, model: Model[P, C], others: list[Model[P, C]]) -> list[Model[P, C]]:
        near = self.foes_touching(model)
        return sorted(others, key=lambda other: other not in near) if near else others

    def in_contact(self, one: Model[P, C], other: Model[P, C]) -> bool:
        return (min(one.id, other.id), max(one.id, other.id)) in self.battle.contacts

    def foes_touching(self, model: Model[P, C]) -> list[Model[P, C]]:
        """The enemies that it is in melee with."""
        ids = [a + b - model.id for a, b in self.battle.contacts if model.id in (a, b)]
        return [foe for foe in map(self.battle.model, ids) if foe.fights]

    def stands_in(self, model: Model[P, C], position: str) -> bool:
        """Whether it is in `cover`, `heavy cover`, `high ground` or another of the game's positions."""
        return position in model.declared

    def cannot_reach(self, model: Model[P, C], target: Model[P, C], inches: int = 0) -> str | None:
        """Why it could not be in contact after moving this far, if that is so."""
        return None

    def cannot_shoot(self, model: Model[P, C], target: Model[P, C], inches: int) -> str | None:
        """Why a shot with this range is impossible, if it is."""
        return None

    def engage(self, one: Model[P, C], other: Model[P, C]) -> None:
        if one.side != other.side and not self.in_contact(one, other):
            self.battle.contacts.append((min(one.id, other.id), max(one.id, other.id)))

    def disengage(self, model: Model[P, C]) -> None:
        self.battle.contacts = [pair for pair in self.battle.contacts if model.id not in pair]

    def move(self, model: Model[P, C], order: Order, inches: int) -> str:
        """Moves it as ordered, and says where to: `to C7, beside Brad`."""
        self.disengage(model)
        model.declared = ()
        if order.target is not None:
            target = self.battle.model(order.target)
            self.engage(model, target)
            return f"up to {target.name}"
        return f"to {order.choice}" if order.choice else f"up to {inches}″"
