"""What each button, menu, menu entry and modal stands for, and the one codec for their ids.

An id is a struct as a JSON array: its tag, and then its fields. Posted messages hold these for good, so give
a struct a new tag if its fields change meaning. No field holds a member's own words: see `name_id`.
"""

import secrets
from functools import cache
from hashlib import blake2b
from typing import Any, Literal, Union

from msgspec import DecodeError, Struct, json

from cogs.ui.cards.card_view import CardView
from umpire.engine.state import Mode, Plan

Role = Literal["attacker", "target"]
Purpose = Literal["ruling", "battle", "fight", "force"]
SimpleName = Literal["ready", "setup", "done", "as suggested", "undo", "skip", "claim"]
RollAction = Literal["roll", "dice", "clear", "share"]
PanelAction = Literal["roll", "dice", "swap", "odds", "share", "back"]
PanelRef = int | tuple[int, str]
"""A panel's draft. A table's card has none until it is changed, and gives its battle and version."""
CountedGame = tuple[int, int]
"""The number and time of a game in a campaign's history."""


@cache
def _decoder() -> "json.Decoder[Control]":
    any_kind: Any = Union[tuple(kinds())]  # noqa: UP007
    return json.Decoder(any_kind)


class Control(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """The base of all controls. Only those with a tag can be sent."""

    def __init_subclass__(cls) -> None:
        _decoder.cache_clear()


class OnBattle(Control, frozen=True):
    """A control that was drawn for one version of a battle."""

    battle: int
    version: str


class OnDraft(Control, frozen=True):
    """A control that carries on with a stored draft."""

    draft: int


class OnPanel(Control, frozen=True):
    """A control of the panel for an attack."""

    draft: PanelRef


class Tick(Control, frozen=True):
    """An entry in a menu of several choices. The menu's handler is passed each one that is ticked."""


class Menu(Control, frozen=True, tag="menu"):
    """A menu of single choice. The entry that is chosen is the control to be handled."""

    name: str


class ShowCard(OnBattle, frozen=True, tag="view"):
    view: CardView


class Show(OnBattle, frozen=True, tag="show"):
    what: Literal["status", "log", "dice"]


class SimpleCommand(OnBattle, frozen=True, tag="command"):
    name: SimpleName


class GiveOrder(OnBattle, frozen=True, tag="order"):
    action: str
    model: int
    target: int | None
    choice: int
    """An index into the action's choices."""


class Move(OnBattle, frozen=True, tag="move"):
    action: str
    model: int
    square: tuple[int, int]
    towards: bool


class GivePlan(OnBattle, frozen=True, tag="plan"):
    model: int
    group: int | None
    """Which of the groups of the model's player takes the plan, if not the model alone."""
    plan: Plan


class CarryOn(OnBattle, frozen=True, tag="carry on"):
    model: int
    """A model of the player whose plans the entry describes."""


class Suggest(OnBattle, frozen=True, tag="suggest"):
    """The button that asks what the bot would do."""


class EndActivation(OnBattle, frozen=True, tag="done"):
    model: int


class WoundModel(OnBattle, frozen=True, tag="wound"):
    model: int
    amount: int | None = None


class HealModel(OnBattle, frozen=True, tag="heal"):
    model: int


class JoinWithForce(OnBattle, frozen=True, tag="join force"):
    title: str


class JoinScenarioSide(OnBattle, frozen=True, tag="join side"):
    side: int
    share: bool = False


class JoinWith(OnBattle, frozen=True, tag="join"):
    whom: Literal["own", "fighters", "bot"]


class JoinModal(OnBattle, frozen=True, tag="join modal"):
    """The modal that asks for a side and its characters."""


class EnterDice(OnDraft, frozen=True, tag="dice"):
    """A button that asks for the rest of a pending command's dice, and the modal that answers."""


class Consent(OnDraft, frozen=True, tag="consent"):
    agrees: bool


class PlayInThread(OnDraft, frozen=True, tag="thread"):
    """The button that is offered when a channel has a battle already."""


class ConfirmBattle(OnBattle, frozen=True, tag="confirm battle"):
    other_than: CountedGame | None = None
    """The counted game that a member has said this one is not."""


class MakeFriendly(OnBattle, frozen=True, tag="friendly"):
    sure: bool = False


class AnswerResult(Control, frozen=True, tag="result"):
    result: int
    answer: Literal["read", "confirm", "dispute"]
    other_than: CountedGame | None = None


class ListResults(OnDraft, frozen=True, tag="results"):
    """The button for another page of /campaign confirm."""


class EndCampaign(OnDraft, frozen=True, tag="end campaign"):
    """The button that agrees to /campaign end."""


class DeleteCampaign(OnDraft, frozen=True, tag="delete campaign"):
    """The button that agrees to /campaign delete."""


class ListCharacters(Control, frozen=True, tag="characters"):
    game: str | None
    page: int


class CorrectGuess(OnDraft, frozen=True, tag="guess"):
    row: int
    kind: str


class PasteProfiles(Control, frozen=True, tag="paste"):
    """The modal for an import, and a button that opens it again on a draft."""

    game: str
    replace: bool
    draft: int | None = None


class EraseMember(OnDraft, frozen=True, tag="erase"):
    """The button that agrees to /privacy erase."""


class EraseServer(OnDraft, frozen=True, tag="erase server"):
    """The button that agrees to /privacy erase-server."""


class RepeatRuling(OnDraft, frozen=True, tag="repeat ruling"):
    """The Again button of a ruling that was typed."""


class UsePanel(OnPanel, frozen=True, tag="panel"):
    """A button of the ruling panel, or its modal for dice."""

    action: PanelAction


class PickCharacter(OnPanel, frozen=True, tag="character"):
    role: Role
    name_id: str


class PageCharacters(OnPanel, frozen=True, tag="character page"):
    role: Role
    page: int


class PickWeapon(OnPanel, frozen=True, tag="weapon"):
    name_id: str


class PickModifiers(OnPanel, frozen=True, tag="modifiers"):
    """A menu of several choices, each a `TickModifier` or a `PickWeapon`."""


class TickModifier(Tick, frozen=True, tag="modifier"):
    spelling: str


class PickPair(OnPanel, frozen=True, tag="pair"):
    name_id: str


class KeepScore(OnDraft, frozen=True, tag="keep score"):
    name_id: str
    """A digest of the result that was on show."""


class BuildFigure(OnPanel, frozen=True, tag="figure"):
    role: Role


class StartFigure(OnPanel, frozen=True, tag="figure from"):
    role: Role
    name_id: str


class StepFigure(OnPanel, frozen=True, tag="figure step"):
    role: Role
    name_id: str
    by: int


class GetStarted(Control, frozen=True, tag="help"):
    purpose: Purpose
    game: str | None = None


class StartBattle(Control, frozen=True, tag="new battle"):
    game: str
    mode: Mode
    scenario: str | None = None


class ShowRule(Control, frozen=True, tag="rule"):
    label: str


class SettleByRoll(Control, frozen=True, tag="roll off"):
    """The button under a rule that does not settle the question."""


class OtherRolls(Control, frozen=True, tag="other rolls"):
    """The button that opens the menu of a game's rolls that stand alone."""

    game: str


class PickRoll(OnDraft, frozen=True, tag="which roll"):
    name_id: str


class PickNumber(OnDraft, frozen=True, tag="roll number"):
    name_id: str
    value: int


class PickSwitches(OnDraft, frozen=True, tag="roll switches"):
    """A menu of several choices, each a `TickModifier`."""


class UseRollMenu(OnDraft, frozen=True, tag="roll menu"):
    """A button of the menu of other rolls, or its modal for dice."""

    action: RollAction


def kinds(base: type[Control] = Control) -> list[type[Control]]:
    """List every control that can be sent. A feature may declare its own, in an `ids` module beside it."""
    below = [kind for direct in base.__subclasses__() for kind in (direct, *kinds(direct))]
    return [kind for kind in dict.fromkeys(below) if kind.__struct_config__.tag]


def encode(control: Control) -> str:
    return json.encode(control).decode()


def encode_once(control: Control) -> str:
    """Return an id that has not been used before. A phone shows what it last saw under a modal's id."""
    return f"{encode(control)}{secrets.token_hex(4)}"[:100]


def decode(id: str) -> Control | None:
    """Return the control that an id stands for, or None if it is not one of this release."""
    try:
        return _decoder().decode(id.rstrip("0123456789abcdef"))
    except DecodeError:
        return None


def name_id(name: str) -> str:
    """Return a short digest of a name, which could itself overflow the 100 characters of an id."""
    return blake2b(name.encode(), digest_size=8).hexdigest()
