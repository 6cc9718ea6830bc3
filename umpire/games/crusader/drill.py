"""Rallying and changing formation."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.dice.requests import Count
from umpire.engine.actions import Action, Timing
from umpire.engine.state import Order, Where
from umpire.games.crusader.moves import NotInMelee
from umpire.games.crusader.profile import Profile
from umpire.games.crusader.state import Ground, Model, Play, State, Unit, unit_of

_SKIRMISH, _CLOSE = "skirmish order", "close order"


def _passes_training_test(play: Play, model: Model) -> bool:
    training = model.profile.training
    passed = play.dice.roll(Count(1, 10, 1, training), f"the T&L test of {model.name}")
    play.dice.tell(
        lambda faces: f"🎲{faces[0]}, needing T&L {training} or less: {'passes' if passed else 'fails'}"
    )
    play.name_marks(model, lambda it: it.profile.training)
    return bool(passed)


class Rally(NotInMelee):
    key = "rally"
    house = "rallying"
    readies = ("charge",)

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.state.shaken else f"{model.name}: not shaken, so no need to rally."

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        return model.profile.training / 20

    def perform(self, play: Play, model: Model, order: Order) -> None:
        if passed := _passes_training_test(play, model):
            model.change_state(shaken=False)
        play.record("rally" if passed else "failed rally", model)


class _Formation(Action[Profile, State]):
    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        """List the formations open to the unit, the smallest changes first."""
        unit = unit_of(model)
        widths = sorted(range(unit.stands, 0, -1), key=lambda width: abs(width - unit.width))[1:]
        may_change = model.profile.may_skirmish and not model.profile.skirmishers
        other_order = _CLOSE if unit.skirmishes else _SKIRMISH
        return [other_order] * may_change + [f"{width} wide" for width in widths]

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if self.choices(ground, model) else f"{model.name}: one stand, and no other formation."


class Reform(NotInMelee, _Formation):
    key = "reform"
    house = "reforming"

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        """Value only a change out of March Column, and prefer one that leaves ranks that count."""
        after = _reformed(model, order.choice)
        return 0.3 + 0.01 * after.depth if unit_of(model).in_column and not after.in_column else 0.0

    def perform(self, play: Play, model: Model, order: Order) -> None:
        if passed := _passes_training_test(play, model):
            model.state = _reformed(model, order.choice).state
        play.record("reform" if passed else "failed reform", model, formation=unit_of(model).formation)


class SetFormation(_Formation):
    """A new formation with no test, for a table that reforms by the book."""

    key = "form"
    label = "Set formation"
    timing = Timing.ANY
    where = Where.TABLE
    elsewhere = "In a chat game a new formation takes a test. Use /act with reform."

    def perform(self, play: Play, model: Model, order: Order) -> None:
        model.state = _reformed(model, order.choice).state
        play.record("form", model, formation=unit_of(model).formation)


class Steady(Action[Profile, State]):
    """A rally with no test, for a table that rallies by the book."""

    key = "steady"
    label = "No longer shaken"
    timing = Timing.ANY
    where = Where.TABLE
    elsewhere = "In a chat game that takes a test. Use /act with rally."

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.state.shaken else f"{model.name}: not shaken."

    def perform(self, play: Play, model: Model, order: Order) -> None:
        model.change_state(shaken=False)
        play.record("steady", model)


def _reformed(model: Model, choice: str) -> Unit:
    if choice in (_SKIRMISH, _CLOSE):
        return Unit(model.profile, replace(model.state, skirmishing=choice == _SKIRMISH))
    return Unit(model.profile, replace(model.state, wide=int(choice.removesuffix(" wide"))))
