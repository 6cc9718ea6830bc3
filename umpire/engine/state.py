"""A battle as it stands. It is stored as it is: a new field needs a default, and a rename a migration."""

from collections.abc import Callable
from copy import copy, deepcopy
from enum import IntFlag, StrEnum
from typing import Any, Generic, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace
from typing_extensions import TypeVar

from umpire.board import scenario
from umpire.board.grid import Square
from umpire.board.labels import label_for
from umpire.engine.condition_state import Condition
from umpire.engine.levels import Level
from umpire.engine.progress import Progress

BOT = 0
"""The player id of the bot, when it runs a side."""
ERASED_PLAYER = 1
"""Stands for any member whose data has been erased."""
NO_ID = -1
"""The id of a hidden model that has never been seen."""
USUAL_PACE = 48
"""The hours after which a chat turn is overdue."""


class ModelState(Struct, frozen=True, omit_defaults=True, kw_only=True, forbid_unknown_fields=True):
    """What the fighting has done to a model. Each game adds its own fields."""

    out: bool = False

    @property
    def casualty(self) -> bool:
        """Whether a campaign counts the model among the fallen."""
        return self.out

    @property
    def on_fire(self) -> bool:
        """Whether this is a door whose building burns."""
        return False


class GameState(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What a game keeps for a whole battle, such as a deck or tokens. Each game adds its own fields."""


P = TypeVar("P", default=Any)
C = TypeVar("C", bound=ModelState, default=Any)
S = TypeVar("S", default=Any)
Modifiers = dict[str, int]
Settings = dict[str, int | str]


class Mode(StrEnum):
    TABLE = "table"
    CHAT = "chat"


class Where(IntFlag):
    """The kinds of battle: at a table or by chat, with a map or without."""

    TABLE_NO_MAP, TABLE_MAP, CHAT_NO_MAP, CHAT_MAP = 1, 2, 4, 8
    TABLE, CHAT = TABLE_NO_MAP | TABLE_MAP, CHAT_NO_MAP | CHAT_MAP
    MAP, NO_MAP = TABLE_MAP | CHAT_MAP, TABLE_NO_MAP | CHAT_NO_MAP
    ANYWHERE = TABLE | CHAT


class Sheet(Generic[P]):
    """A profile and its text. A battle stores the text once, however many models and steps share it."""

    __slots__ = ("fixture", "profile", "remarks", "text")

    def __init__(self, text: str, profile: P, fixture: bool, remarks: tuple[str, ...]) -> None:
        self.text = text
        self.profile = profile
        self.remarks = remarks
        self.fixture = fixture
        """It can be attacked, but never acts and keeps no side in the fight: a door."""


class Battlefield:
    """A scenario and its text, stored once like a sheet."""

    __slots__ = ("scenario", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        self.scenario = scenario.read(text)


class Plan(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """What a model is to spend its activation on. It may take several orders, and several turns."""

    kind: Literal["attack", "go", "do"]
    target: int | None = None
    square: Square | None = None
    action: str = ""
    """What to do, with none to wait. For an attack, the way: `melee`, `shoot`, or a borrowed strike's key.

    To go to the side's goal it is `goal`.
    """
    choice: str = ""


class Model(Struct, Generic[P, C], array_like=True, eq=False, forbid_unknown_fields=True):
    """A figure or unit in a battle.

    It is stored by position, to keep 50 states of 200 models small, so a new field goes last.
    """

    id: int
    name: str
    side: int
    player: int
    sheet: Sheet[P]
    state: C
    actions: int = 0
    """Left in this phase; with none, the model is spent."""
    did: tuple[str, ...] = ()
    """The actions that it has taken in this phase."""
    standing_orders: dict[str, str] = {}
    """Its standing orders, where they differ from the default."""
    declared: tuple[str, ...] = ()
    """Where its player says that it stands, when there is no map."""
    conceded: bool = False
    felled: int = 0
    """How many foes it has put out."""
    fighter: int | None = None
    """Who it is in a campaign."""
    marks: tuple[str, ...] = ()
    """The injuries and advances that its sheet already allows for, to be named where they count."""
    tag: str = ""
    square: Square | None = None
    trail: tuple[Square, ...] = ()
    plan: Plan | None = None
    """What it was last told to do, for Carry on."""
    conditions: tuple[Condition, ...] = ()
    own_sheet: Sheet[P] | None = None
    """Its sheet without its conditions, while any of them changes a statistic."""
    secret: bool = False
    """Whether only the game master may see its statistics."""

    @property
    def profile(self) -> P:
        return self.sheet.profile

    @property
    def label(self) -> str:
        """What its token says. Show this, and never the tag. It is empty with no map."""
        return label_for(self.tag)

    @property
    def present(self) -> bool:
        """Whether it is still on the field."""
        return not (self.state.out or self.conceded)

    @property
    def fights(self) -> bool:
        """Whether it is still on the field, and is no fixture."""
        return not (self.state.out or self.conceded or self.sheet.fixture)

    def change_state(self, **fields: object) -> None:
        """Replace its condition, which is frozen, with a copy that has these values."""
        self.state = replace(self.state, **fields)


class Hidden(Struct, Generic[P, C], omit_defaults=True, eq=False, forbid_unknown_fields=True):
    """A model that no player knows of. It is not among the battle's models until it shows itself."""

    key: int
    model: Model[P, C]
    """Its id is `NO_ID`, unless it has been seen before."""
    round: int = 0
    """The round in which it arrives, if it is a reserve. Until then it is not on the field."""
    numbered: bool = False
    """Whether it is one of several copies."""
    beside: tuple[Square, ...] = ()
    """The squares next to it that enemies stood on already when it hid."""
    found: bool = False
    """Whether an enemy has just run into it."""
    dealt: bool = False
    """Whether it has been dealt this phase's actions. If not, it will have as many as its friends."""


class SecretStep(Struct, Generic[P, C], omit_defaults=True, forbid_unknown_fields=True):
    """A change to the hidden models. It has no number in the log, and only the game master reads it."""

    text: str
    before: list[Hidden[P, C]] = []
    after: list[Hidden[P, C]] = []
    step: int = 0
    """The step of the log that it follows."""
    at: int = 0
    depth: int = 0
    """The state that it changed, while it can be undone by itself."""
    undone: bool = False


class Player(Struct, omit_defaults=True, forbid_unknown_fields=True):
    ready: bool = False
    skips: int = 0
    """How many of their turns running have been skipped."""


class Order(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One thing that a model is told to do."""

    action: str
    model: int
    target: int | None = None
    choice: str = ""
    """A weapon, the value of a standing order or, with no map, where a move is said to go."""
    square: Square | None = None
    towards: bool = False
    """The square is a direction: go as near to it as the move allows."""
    modifiers: Modifiers = {}


class Choice(Struct, frozen=True, forbid_unknown_fields=True):
    """An open choice: an attack has stopped for `model` to choose what it does to `foe`."""

    model: int
    foe: int


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    winner: int | None
    why: str


class Battle(Struct, Generic[P, C, S], omit_defaults=True, forbid_unknown_fields=True):
    game: str
    mode: Mode
    host: int
    settings: Settings
    game_state: S
    field: Battlefield | None = None
    campaign: int | None = None
    pace_hours: int = USUAL_PACE
    gm: int | None = None
    umpire: int | None = None
    players: dict[int, Player] = {}
    retired: list[int] = []
    """Those who played and have handed over. They can never be its umpire."""
    names: dict[int, str] = {}
    """Everyone who has had a part, for where a mention cannot be shown."""
    sides: list[str] = []
    models: list[Model[P, C]] = []
    enlisted: int = 0
    """How many models have ever joined, so that an id is never used twice."""
    started: bool = False
    deploying: bool = False
    round: int = 0
    phase: str = ""
    order: list[int] = []
    """The sides that take turns in this phase. Empty until initiative is rolled."""
    quota: int = 0
    """How many models a side activates in one turn; 0 is all of them."""
    to_act: int | None = None
    turn: int = 0
    """Counts the times that the turn has changed hands."""
    extended: int = -1
    """The turn that a change of player has already given fresh time."""
    activated: list[int] = []
    choice: Choice | None = None
    last: Order | None = None
    """The latest order, for giving it again."""
    contacts: list[tuple[int, int]] = []
    """With no map: who has fought whom, and not moved since."""
    result: Result | None = None
    held: list[int] = []
    """Models with no actions, whose players the turn waits for all the same."""
    passed: list[int] = []
    """A model of each player who has ended this turn."""
    asked: dict[int, int] = {}
    """For some of each person's models, the last round in which that person had a turn."""
    points: int = 0
    """The most that a side may cost. With 0 there is no limit."""
    hidden: list[Hidden[P, C]] = []
    secret_steps: list[SecretStep[P, C]] = []
    progress: Progress = Progress()
    levels: dict[int, Level] = {}
    """The bot's level on each side for which one was chosen."""

    @property
    def at_table(self) -> bool:
        return self.mode is Mode.TABLE

    @property
    def kind(self) -> Where:
        if self.at_table:
            return Where.TABLE_MAP if self.field else Where.TABLE_NO_MAP
        return Where.CHAT_MAP if self.field else Where.CHAT_NO_MAP

    def model(self, id: int) -> Model[P, C]:
        # A model's id is its place in the list, until an earlier one is removed.
        models = self.models
        if 0 <= id < len(models) and models[id].id == id:
            return models[id]
        return next(model for model in models if model.id == id)

    def fighting_models(self, side: int) -> list[Model[P, C]]:
        return [model for model in self.models if model.side == side and model.fights]

    def foes(self, of: Model[P, C]) -> list[Model[P, C]]:
        return [model for model in self.models if model.side != of.side and model.fights]

    def friends(self, of: Model[P, C]) -> list[Model[P, C]]:
        return [model for model in self.fighting_models(of.side) if model is not of]

    def sides_fighting(self) -> list[int]:
        """List the sides that can still fight, in the order in which they joined and roll."""
        return sorted({model.side for model in self.models if model.fights}.union(self.progress.in_wait))

    def sides_of(self, player: int) -> set[int]:
        return {model.side for model in self.models if model.player == player and not model.sheet.fixture}

    def can_act(self, model: Model[P, C]) -> bool:
        return (
            model.actions > 0
            and model.side == self.to_act
            and (not self.quota or len(self.activated) < self.quota or model.id in self.activated)
            and model.fights
        )

    def is_spent(self, model: Model[P, C]) -> bool:
        return model.side in self.order and not model.actions and not model.sheet.fixture

    def able(self) -> list[Model[P, C]]:
        """List the models whose turn it is."""
        if self.result:
            return []
        if self.choice:
            return [self.model(self.choice.model)]
        side = self.to_act
        able = [m for m in self.models if m.actions and m.side == side and self.can_act(m)]
        if not able and (held := set(self.held)):
            return [model for model in self.models if model.id in held and model.fights]
        if self.quota == 1 and self.round % 2 == 0:
            # One model takes the whole turn, and the bot would always be quicker than a person on its side.
            return [model for model in able if model.player != BOT] or able
        return able

    def is_solo(self) -> bool:
        """Tell whether one person plays the bot, with nobody else to keep waiting."""
        return BOT in self.players and len({*self.players, self.gm, self.umpire} - {BOT, None}) == 1

    def waiting_on(self) -> set[int]:
        """Return the players whose move it is."""
        if self.started or self.result:
            return {model.player for model in self.able()}
        ready_to_begin = len(self.sides_fighting()) > 1
        return {id for id, player in self.players.items() if ready_to_begin and not player.ready}

    def open_phase(
        self,
        order: list[int],
        quota: int = 0,
        name: str = "",
        actions: Callable[[Model[P, C]], int] | None = None,
    ) -> None:
        """Let the sides in `order` take turns until all actions are spent, first dealing any `actions`."""
        if actions:
            for model in self.models:
                model.actions, model.did = actions(model), ()
        for hidden in self.hidden:
            # Dealing may tell the players of a model's stuns, which only one that has been seen can have.
            deal = actions if hidden.model.id == NO_ID else None
            hidden.dealt = deal is not None
            hidden.model.actions, hidden.model.did = deal(hidden.model) if deal else 0, ()
        self.order, self.quota, self.phase = order, quota, name
        self.to_act, self.activated = None, []


def copy_of(battle: Battle, with_hidden: bool = False) -> Battle:
    """Copy whatever an attack can change. Profiles and the map are shared.

    Unless asked for, it has no hidden models, so nothing that is tried out on it can find one.
    """
    models = [replace(model, standing_orders={**model.standing_orders}) for model in battle.models]
    parts = {name: copy(part) for name, part in asdict(battle).items() if isinstance(part, list | dict)}
    parts["hidden"] = [replace(it, model=replace(it.model)) for it in battle.hidden] if with_hidden else []
    parts["secret_steps"] = [*battle.secret_steps] if with_hidden else []
    return replace(battle, **parts | {"models": models, "game_state": deepcopy(battle.game_state)})


def square_of(model: Model) -> Square:
    assert model.square is not None, "on a map, every model is placed as it joins"
    return model.square
