"""The controls for a model's conditions."""

from cogs.ui.ids import OnBattle


class ShowConditions(OnBattle, frozen=True, tag="conditions"):
    """Opens the private panel of conditions. With no model, it asks for one."""

    model: int | None = None
    page: int = 0


class AddCondition(OnBattle, frozen=True, tag="add condition"):
    """A button that asks for a new condition, and the modal that answers."""

    model: int


class RemoveCondition(OnBattle, frozen=True, tag="remove condition"):
    model: int
    name_id: str


class CountRound(OnBattle, frozen=True, tag="count round"):
    """The button that ends a round for conditions, at a table that rolls no initiative."""
