"""What a game must provide. `P` is its profile and `C` its condition, both frozen."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Generic

from umpire.engine import profile_items
from umpire.engine.actions import Action, Strike
from umpire.engine.attacks import Attack, Duel, Matchup, Outcome
from umpire.engine.ground import Ground
from umpire.engine.modifiers import Modifier
from umpire.engine.play import Play
from umpire.engine.settings import Setting
from umpire.engine.state import Battle, C, GameState, Model, Modifiers, Order, P, Settings, Sheet, Where
from umpire.engine.statistics import Step
from umpire.errors import Refusal
from umpire.limits import SIDES
from umpire.text.words import count


class Game(ABC, Generic[P, C]):
    key: str
    title: str
    example: str
    """A whole profile line, shown to those who get one wrong."""
    condition_type: type[C]
    state_type: type[GameState] = GameState
    actions: tuple[Action[P, C], ...]
    """`/attack` with no weapon takes the first strike that a model is able to make."""
    modifiers: tuple[Modifier, ...] = ()
    wound_modifiers: tuple[Modifier, ...] = ()
    settings: tuple[Setting, ...] = ()
    statistics: Mapping[str, Step]
    """What a campaign's tables can change, by the name that players know."""
    wording: Mapping[str, str] = {}
    """A template for each kind of fact that the game records, or words in its own way."""
    weapon_aliases: Mapping[str, str] = {}
    round_word = "Round"
    initiative_label = "Roll initiative"
    square_inches = 1
    most_sides = SIDES

    # Profiles

    def split(self, line: str) -> tuple[str, str] | None:
        """A line's name and details, if it is shaped like a profile at all."""
        name, colon, details = line.partition(":")
        return (name, details) if colon and details.strip() else None

    def line(self, name: str, details: str) -> str:
        return f"{name}: {details}"

    @abstractmethod
    def read(self, details: str) -> tuple[P, list[str]]:
        """The profile, and remarks on it. Refuses whatever it does not understand."""

    @abstractmethod
    def write(self, profile: P) -> str:
        """Details that read back as this profile. They are what is stored."""

    def derived(self, profile: P) -> Mapping[str, str]:
        """Give each statistic that only follows from others, and the item that `write` makes of it."""
        return {}

    def without_derived(self, text: str, profile: P) -> str:
        """Take a profile's derived values out of a copy of its line, so that `read` works them out afresh.

        A value that was changed in the copy stays. Text that lacks one of them is no copy, and stays whole.
        """
        derived = self.derived(profile)
        if all(re.search(rf"(?<![^\s,]){re.escape(name)} ?\d", text) for name in derived):
            for item in derived.values():
                text = re.sub(
                    rf"(?:,|(?<=[\d)])(?: /)?) {re.escape(item)}(?=$|,| (?!\((?:fixed|usual)))", "", text
                )
        return text

    def guesses(self, profile: P) -> Mapping[str, Mapping[str, P]]:
        """Give each name that `read` guessed at, what else it could be (`armour`), and the profile if so."""
        return {}

    def upgrade(self, details: str, in_battle: bool) -> str:
        """Rewrite details that the first release stored. Those in a battle must keep their numbers."""
        return details

    def cell(self, heading: str, value: str) -> str | None:
        """Turn a spreadsheet's cell into an item for `read`. None if the game does not know the column."""
        return profile_items.from_cell(
            heading, value, known=heading.casefold() in map(str.casefold, self.statistics)
        )

    def points(self, profile: P) -> int | None:
        return None

    def about(self, profile: P) -> list[str]:
        """What follows from a profile, for when it is shown."""
        return []

    def is_fixture(self, profile: P) -> bool:
        return False

    def force_remarks(self, force: list[P]) -> list[str]:
        return []

    # Condition

    def fresh(self, profile: P, settings: Settings) -> C:
        """Return the condition that a model begins a battle in."""
        return self.condition_type()

    @abstractmethod
    def condition(self, profile: P, state: C) -> str:
        """In the game's words: `2/6 Health`."""

    @abstractmethod
    def strength(self, profile: P, state: C) -> float:
        """How much of the model is left: 1 unhurt, 0 out. An attack that lowers it has hurt."""

    def stamina(self, profile: P, state: C) -> float:
        """Its strength, counting anything else that attacks wear away. The bot player goes by this."""
        return self.strength(profile, state)

    @abstractmethod
    def wound(self, play: Play[P, C], model: Model[P, C], amount: int | None, modifiers: Modifiers) -> None:
        """Harm decided away from the bot. No house rule may touch it."""

    @abstractmethod
    def heal(self, play: Play[P, C], model: Model[P, C], amount: int | None) -> None:
        """With no amount, undoes what a `wound` with none does. It can bring back a model that is out."""

    def model_details(self, ground: Ground[P, C], model: Model[P, C]) -> list[str]:
        """Its present statistics: for `/status`, and on a turn card for the chosen model alone."""
        return []

    def model_notes(self, ground: Ground[P, C], model: Model[P, C]) -> list[str]:
        """What every card adds to the condition: `loaded`, `in melee`."""
        return []

    def table_details(self, model: Model[P, C]) -> list[str]:
        """List further statistics for a table, whose players do their own measuring."""
        return []

    def chat_notes(self, ground: Ground[P, C], model: Model[P, C]) -> list[str]:
        """List further notes for a chat game, whose players cannot see the models."""
        return []

    def side_notes(self, battle: Battle[P, C], side: int) -> list[str]:
        """What `/status` says of a side: cards or tokens left."""
        return []

    def actions_left(self, model: Model[P, C]) -> str:
        return f"{count(model.actions, 'action')} left"

    # Attacks

    def arms(self, model: Model[P, C]) -> Sequence[str]:
        """Its melee weapons that are no choice of any strike. To name one is to ask for melee."""
        return ()

    @abstractmethod
    def build_attack(self, matchup: Matchup[P, C]) -> Attack[C]:
        """Works out what no die changes, and gives the rest as a rule to roll, or to walk for its odds."""

    @abstractmethod
    def verdict(self, matchup: Matchup[P, C], outcome: Outcome[C]) -> str:
        """Return the template for how an attack went. The matchup's names are `{actor}` and `{target}`."""

    def odds_row(self, profile: P, state: C) -> str:
        """The row of `/odds` that a condition falls in."""
        return self.condition(profile, state)

    def odds_summary(self, matchup: Matchup[P, C], odds: Mapping[Outcome[C], float]) -> str:
        """A line for `/odds` in the game's own terms."""
        return ""

    def duel(self, matchup: Matchup[P, C]) -> Duel | None:
        """None if the game has no duels."""
        return None

    # The turn

    def deployment(self, play: Play[P, C]) -> list[int]:
        """Rolls for the order in which the sides deploy."""
        play.cite_house_rule("the roll for deployment")
        return play.roll_off(6, {side: [] for side in play.battle.sides_fighting()}, "deployment")

    @abstractmethod
    def initiative(self, play: Play[P, C]) -> None:
        """Begins `battle.round`: rolls, gives the models their actions, and opens a phase."""

    def next_phase(self, play: Play[P, C]) -> bool:
        """Every action is spent. Opens the round's next phase, if it has one."""
        return False

    def end_round(self, play: Play[P, C]) -> None:
        """Whatever happens before the next initiative."""

    def end_activation(self, play: Play[P, C], model: Model[P, C]) -> None:
        """The model passes up the actions that it has left."""

    def before_passing(self, play: Play[P, C], model: Model[P, C]) -> None:
        """In a chat game only: do what the model may not pass up, before its activation ends."""

    def play_unasked(self, play: Play[P, C]) -> None:
        """In a chat game only: after every change, play whatever needs nobody's decision."""

    def default_choice(self, ground: Ground[P, C], model: Model[P, C]) -> Order:
        """What answers the open `Choice` when play goes on without an answer."""
        raise NotImplementedError

    def after_action(self, play: Play[P, C]) -> None:
        """Runs after every change, before victory is checked: an army may break."""

    # The same for every game

    def already_unhurt(self, model: Model[P, C]) -> Refusal:
        return Refusal(f"{model.name} is already unhurt.")

    def record_healing(self, play: Play[P, C], model: Model[P, C]) -> None:
        play.record("heal", None, model, condition=self.condition(model.profile, model.state))

    def actions_in(self, battle: Battle[P, C]) -> tuple[Action[P, C], ...]:
        """Return the actions that this kind of battle has."""
        return self._actions[battle.kind]

    def strikes_in(self, battle: Battle[P, C]) -> list[Strike[P, C]]:
        return [action for action in self.actions_in(battle) if isinstance(action, Strike)]

    def action(self, key: str, battle: Battle[P, C]) -> Action[P, C]:
        """Return the variant of an action that this battle has, or if it has none, another."""
        return next(action for action in (*self.actions_in(battle), *self.actions) if action.key == key)

    @cached_property
    def _actions(self) -> dict[Where, tuple[Action[P, C], ...]]:
        return {kind: tuple(action for action in self.actions if kind in action.where) for kind in Where}

    def details_of(self, ground: Ground[P, C], model: Model[P, C]) -> list[str]:
        more = self.table_details(model) if ground.battle.at_table else []
        return self.model_details(ground, model) + more

    def notes_on(self, ground: Ground[P, C], model: Model[P, C]) -> list[str]:
        more = [] if ground.battle.at_table else self.chat_notes(ground, model)
        return self.model_notes(ground, model) + more

    def defaults(self, chat: bool = False, gm: bool = False) -> Settings:
        return {setting.name: setting.default_for(chat, gm) for setting in self.settings}

    def sheet(self, details: str) -> Sheet[P]:
        """The same object for the same details, so that a sheet can be part of a cache key."""
        return _sheet(self, details)


@lru_cache(4096)
def _sheet(game: Game[P, C], details: str) -> Sheet[P]:
    profile, remarks = game.read(details)
    return Sheet(details, profile, game.is_fixture(profile), tuple(remarks))
