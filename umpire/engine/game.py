"""The base class of every game. docs/adding-a-game.md walks through a whole one."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Generic

from umpire.board.look import Look
from umpire.engine import condition_text, profile_items
from umpire.engine.actions import Action, Strike
from umpire.engine.attacks import Attack, Duel, Matchup, Outcome
from umpire.engine.equipment import is_weapon
from umpire.engine.figures import Figures
from umpire.engine.ground import Ground
from umpire.engine.modifiers import Modifier
from umpire.engine.play import Play
from umpire.engine.settings import SHARED, Setting
from umpire.engine.state import Battle, C, GameState, Model, Modifiers, Order, P, Settings, Sheet, Where
from umpire.engine.statistics import Score, Step, plain_scores
from umpire.engine.table_rolls import TableRoll
from umpire.errors import Refusal
from umpire.limits import SIDES
from umpire.text.words import count


class Game(ABC, Generic[P, C]):
    """A game's rules. `P` is its profile and `C` its condition, both frozen."""

    key: str
    """The name that its battles are stored under, and that its files in data/ have."""
    title: str
    example: str
    """A whole profile line, shown to those who get one wrong."""
    model_state_type: type[C]
    state_type: type[GameState] = GameState
    actions: tuple[Action[P, C], ...]
    """What a model can do. `/attack` with no weapon takes the first strike that the model can make."""
    modifiers: tuple[Modifier, ...] = ()
    """What may be stated for an attack, as `wound_modifiers` may for `/wound`."""
    wound_modifiers: tuple[Modifier, ...] = ()
    settings: tuple[Setting, ...] = ()
    table_rolls: tuple[TableRoll, ...] = ()
    """The rolls that `/table-roll` makes with no battle and no characters."""
    statistics: Mapping[str, Step]
    """What a campaign's tables can change, by the name that players know."""
    figures = Figures()
    """The classes and kit that the panel offers for making up a figure."""
    wording: Mapping[str, str] = {}
    """A template for each kind of fact that the game records, or words in its own way."""
    headlines: Mapping[str, str] = {}
    """Its own versions of any of `turn_story.HEADLINES`."""
    shared_headlines: Mapping[str, str] = {}
    """For a routine kind of fact, the line that several models share: `{actors} nock arrows`."""
    bookkeeping: tuple[str, ...] = ()
    """The kinds of fact that a story leaves out, such as the turn of a card."""
    main_house_rules: tuple[str, ...] = ()
    """The topics of its rulebook whose house rules matter most. A briefing names them first."""
    weapon_aliases: Mapping[str, str] = {}
    """Other words that players type for a weapon, and the name that each stands for."""
    round_word = "Round"
    initiative_label = "Roll initiative"
    square_inches = 1
    """The width of a map's square."""
    deployment_die: int | None = None
    """The die that its rules roll for who deploys first. With none, a house rule rolls a d6."""
    most_sides = SIDES

    # Profiles

    def split(self, line: str) -> tuple[str, str] | None:
        """Split a line into its name and details. Return None if it is not shaped like a profile."""
        name, colon, details = line.partition(":")
        return (name, details) if colon and details.strip() else None

    def line(self, name: str, details: str) -> str:
        """Join a name and details into a line that `split` can take apart."""
        return f"{name}: {details}"

    @abstractmethod
    def read(self, details: str) -> tuple[P, list[str]]:
        """Return the profile and any remarks on it. Refuse whatever is not understood."""

    @abstractmethod
    def write(self, profile: P) -> str:
        """Return details that read back as this profile. They are what is stored."""

    def derived(self, profile: P) -> Mapping[str, str]:
        """Map each statistic that was worked out from others to the item that `write` makes of it."""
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
        """Map each name that `read` guessed at to its other meanings (`armour`), each with its profile."""
        return {}

    def cell(self, heading: str, value: str) -> str | None:
        """Turn a spreadsheet's cell into an item for `read`. None if the game does not know the column."""
        known = heading.casefold() in map(str.casefold, self.statistics)
        return profile_items.from_cell(heading, value, known)

    def points(self, profile: P) -> int | None:
        """Return the cost that the rules print or the player typed, if there is one."""
        return None

    def cost_factors(self, profile: P) -> Mapping[str, float]:
        """Return what our own cost depends on, for a profile with no `points`. Self-play fits the weights."""
        return {}

    def priced(self, profile: P, each: int) -> int:
        """Return a model's whole cost, from what its `cost_factors` come to."""
        return each

    def unpriced(self, profile: P) -> P:
        """Return the profile without a typed cost, which no longer holds once it has been changed."""
        return profile

    def past_limits(self, profile: P) -> list[str]:
        """List what passes the players' limits: `Tetsubo +4 (players stop at 3)`. Only a game master may."""
        return []

    def left_to_players(self, profile: P) -> list[str]:
        """List its traits and abilities that the bot shows, and does not act on."""
        return []

    def about(self, profile: P) -> list[str]:
        """List the notes shown under a profile, such as what follows from its statistics."""
        return []

    def is_fixture(self, profile: P) -> bool:
        """Say whether this is a thing that can be attacked but never acts, such as a door."""
        return False

    def force_remarks(self, force: list[P]) -> list[str]:
        """List remarks on a side's whole force, shown when models join it."""
        return []

    # A model's state

    def fresh(self, profile: P, settings: Settings) -> C:
        """Return the condition that a model begins a battle in."""
        return self.model_state_type()

    @abstractmethod
    def describe(self, profile: P, state: C) -> str:
        """Describe a condition in the game's words: `2 of 6 Health left`, `2 Wounds taken`."""

    @abstractmethod
    def strength(self, profile: P, state: C) -> float:
        """Return how much of the model is left: 1 unhurt, 0 out. An attack that lowers it has hurt."""

    def wounds_between(self, profile: P, before: C, after: C) -> int:
        """Count the wounds of one attack, for the report on the dice. By default any hurt is one.

        Where a model has a set number, one that is put out loses all that it had left.
        """
        return int(self.strength(profile, after) < self.strength(profile, before))

    def scores(self, profile: P, state: C) -> list[Score]:
        """List the present numbers that `/roll` can use. By default, each statistic's field of that name."""
        return plain_scores(profile, self.statistics)

    def stamina(self, profile: P, state: C) -> float:
        """Return its strength, counting anything else that attacks wear away, for the bot player."""
        return self.strength(profile, state)

    @abstractmethod
    def wound(self, play: Play[P, C], model: Model[P, C], amount: int | None, modifiers: Modifiers) -> None:
        """Apply and record `/wound`. The players have decided the harm, so no house rule alters it."""

    @abstractmethod
    def restore(self, play: Play[P, C], model: Model[P, C], amount: int) -> None:
        """Undo this many plain wounds for `/heal`, even of a model that is out. Leave an unhurt one alone."""

    @staticmethod
    def look(profile: P, state: C) -> Look:
        """Return what its token shows on a map, besides its label and strength."""
        return Look()

    def model_details(self, ground: Ground[P, C], model: Model[P, C]) -> list[str]:
        """List its present statistics, for `/status` and for the model chosen on a turn card."""
        return []

    def model_notes(self, ground: Ground[P, C], model: Model[P, C]) -> list[str]:
        """List what every card adds to its condition: `loaded`, `in melee`."""
        return []

    def table_details(self, model: Model[P, C]) -> list[str]:
        """List further statistics for a table, whose players do their own measuring."""
        return []

    def chat_notes(self, ground: Ground[P, C], model: Model[P, C]) -> list[str]:
        """List further notes for a chat game, whose players cannot see the models."""
        return []

    def leader(self, force: list[Model[P, C]]) -> Model[P, C]:
        """Return who leads a side as the battle begins, for a scenario's goal."""
        return force[0]

    def side_notes(self, battle: Battle[P, C], side: int) -> list[str]:
        """List what `/status` says of a side, such as its cards or tokens."""
        return []

    def aim(self, battle: Battle[P, C]) -> str:
        """Say how a battle is won by fighting alone, as an order to the player."""
        return "Defeat every enemy"

    def turn_notes(self, battle: Battle[P, C], side: int) -> list[str]:
        """List what a turn card says of the side to act: what it has to spend."""
        return self.side_notes(battle, side)

    def weapons(self, ground: Ground[P, C], model: Model[P, C]) -> list[str]:
        """List what it usually fights and shoots with, for the model chosen on a turn card."""
        strikes = (it for it in self.strikes_in(ground.battle) if not it.unable(ground, model))
        chosen = (
            weapon for it in strikes if (weapon := it.usual_weapon(ground, model, {})) not in it.options
        )
        return list(dict.fromkeys([*self.arms(model)[:1], *chosen]))

    def actions_left(self, model: Model[P, C]) -> str:
        return f"{count(model.actions, 'action')} left"

    # Attacks

    def arms(self, model: Model[P, C]) -> Sequence[str]:
        """List its melee weapons that no strike offers as a choice. Naming one asks for melee."""
        return ()

    @abstractmethod
    def build_attack(self, matchup: Matchup[P, C]) -> Attack[C]:
        """Return a function from dice to the outcome. Play, rulings and exact odds all call it."""

    @abstractmethod
    def verdict(self, matchup: Matchup[P, C], outcome: Outcome[C]) -> str:
        """Return the template for how an attack went. The matchup's names are `{actor}` and `{target}`."""

    def odds_row(self, profile: P, state: C) -> str:
        """Return the row of `/odds` that a condition falls in."""
        return self.describe(profile, state)

    def odds_summary(self, matchup: Matchup[P, C], odds: Mapping[Outcome[C], float]) -> str:
        """Return a line for `/odds` in the game's own terms. Any lines before it replace the usual answer."""
        return ""

    def duel(self, matchup: Matchup[P, C]) -> Duel | None:
        """Return the chances of a fight to the end, or None if the game does not work them out."""
        return None

    # The turn

    @abstractmethod
    def initiative(self, play: Play[P, C]) -> None:
        """Begin `battle.round`: roll, give the models their actions, and open a phase."""

    def next_phase(self, play: Play[P, C]) -> bool:
        """Open the round's next phase, once every action is spent. Return False if it has no more."""
        return False

    def end_round(self, play: Play[P, C]) -> None:
        """Apply whatever happens between rounds."""

    def end_activation(self, play: Play[P, C], model: Model[P, C]) -> None:
        """Apply whatever follows when a model gives up its remaining actions."""

    def before_passing(self, play: Play[P, C], model: Model[P, C]) -> None:
        """Take any compulsory action before a model's activation ends. Only a chat game calls this."""

    def play_unasked(self, play: Play[P, C]) -> None:
        """Play whatever needs nobody's decision. Only a chat game calls this, after every change."""

    def default_choice(self, ground: Ground[P, C], model: Model[P, C]) -> Order:
        """Return the answer to the open `Choice`, for when play goes on without one."""
        raise NotImplementedError(f"{self.title} opens a Choice, so it needs `default_choice`.")

    def after_action(self, play: Play[P, C]) -> None:
        """Apply what follows from any change, such as an army breaking, before victory is checked."""

    # The same for every game

    def heal(self, play: Play[P, C], model: Model[P, C], amount: int | None) -> None:
        before = model.state
        self.restore(play, model, amount or 1)
        if model.state == before:
            raise Refusal(f"{model.name} is already unhurt.")
        play.record("heal", None, model, condition=self.describe(model.profile, model.state))

    def changed_states(self, *changes: tuple[Model[P, C], C]) -> dict[int, str]:
        """Describe, by id, each of these new conditions that reads differently from its model's own."""
        return {
            model.id: words
            for model, state in changes
            if state != model.state
            and (words := self.describe(model.profile, state)) != self.describe(model.profile, model.state)
        }

    def actions_in(self, battle: Battle[P, C]) -> tuple[Action[P, C], ...]:
        """Return the actions that this kind of battle has."""
        return self._actions[battle.kind]

    def strikes_in(self, battle: Battle[P, C]) -> list[Strike[P, C]]:
        return [action for action in self.actions_in(battle) if isinstance(action, Strike)]

    def action(self, key: str, battle: Battle[P, C]) -> Action[P, C]:
        """Return the variant of an action that this battle has, or if it has none, another."""
        return next(action for action in (*self.actions_in(battle), *self.actions) if action.key == key)

    @cached_property
    def shots(self) -> frozenset[str]:
        """The keys of its attacks that are not melee."""
        return frozenset(it.key for it in self.actions if isinstance(it, Strike) and not it.melee)

    @cached_property
    def _actions(self) -> dict[Where, tuple[Action[P, C], ...]]:
        return {kind: tuple(action for action in self.actions if kind in action.where) for kind in Where}

    def details_of(self, ground: Ground[P, C], model: Model[P, C]) -> list[str]:
        more = self.table_details(model) if ground.battle.at_table else []
        # By chat, a weapon that has no rule is only named, as there is nothing for a player to do about it.
        named = () if ground.battle.at_table else [it for it in self.arms(model)[:1] if is_weapon(it)]
        if left := [it for it in self.left_to_players(model.profile) if it not in named]:
            more = [*more, f"left to the players: {', '.join(left)}"]
        return self.model_details(ground, model) + more

    def notes_on(self, ground: Ground[P, C], model: Model[P, C]) -> list[str]:
        more = [] if ground.battle.at_table else self.chat_notes(ground, model)
        passing = condition_text.on_a_card(model.conditions, self.round_word) if model.conditions else []
        return passing + self.model_notes(ground, model) + more

    @property
    def all_settings(self) -> tuple[Setting, ...]:
        """Its own settings, and those that every game has."""
        return (*self.settings, *SHARED)

    def defaults(self, chat: bool = False, gm: bool = False) -> Settings:
        """Return each setting's default for this kind of battle."""
        return {setting.name: setting.default_for(chat, gm) for setting in self.all_settings}

    def sheet(self, details: str) -> Sheet[P]:
        """Read details into a sheet. Equal details give the same object, so it can be a cache key."""
        return _sheet(self, details)


@lru_cache(4096)
def _sheet(game: Game[P, C], details: str) -> Sheet[P]:
    profile, remarks = game.read(details)
    return Sheet(details, profile, game.is_fixture(profile), tuple(remarks))
