"""The controls of the game master's panel. Each `model` is a reference, which may be to a hidden one."""

from typing import Literal

from cogs.ui.ids import OnBattle

PanelMenu = Literal["", "models", "orders", "new", "new hidden", "terrain"]


class OpenPanel(OnBattle, frozen=True, tag="gm"):
    """The card's button, which sends a new panel."""


class ShowPanel(OnBattle, frozen=True, tag="gm view"):
    """A view of the panel: its model, the menu that is open, and that menu's page."""

    model: int | None = None
    menu: PanelMenu = ""
    page: int = 0


class Form(OnBattle, frozen=True):
    """A control that opens a modal, and with `filled` the modal itself."""

    filled: bool


class ModelForm(Form, frozen=True):
    model: int
    name_id: str
    """A digest of the model's name, since an undo can give its id to another."""


class PlaceForm(ModelForm, frozen=True, tag="gm place"):
    hidden: bool


class EditForm(ModelForm, frozen=True, tag="gm edit"):
    pass


class MoveForm(ModelForm, frozen=True, tag="gm move"):
    move: int
    """Which of the battle's actions it is."""


class BringOnForm(Form, frozen=True, tag="gm new"):
    hidden: bool
    name_id: str
    """A digest of the name that the modal opens with."""


class TerrainForm(Form, frozen=True, tag="gm terrain"):
    ground: int
    """An index into `GROUNDS`."""


class NarrationForm(Form, frozen=True, tag="gm narrate"):
    pass


class RevealModel(OnBattle, frozen=True, tag="gm reveal"):
    model: int


class RemoveModel(OnBattle, frozen=True, tag="gm remove"):
    model: int


class UndoStep(OnBattle, frozen=True, tag="gm undo"):
    secret_steps: int
    """How many the panel knew of. They leave the battle's version as it is."""


class OrderModel(OnBattle, frozen=True, tag="gm order"):
    action: str
    model: int
    target: int | None
    choice: int
    """An index into the action's choices."""


class LieInWait(OnBattle, frozen=True, tag="gm wait"):
    pass
