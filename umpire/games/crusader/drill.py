"""Rallying and changing formation."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.dice.requests import Count
from umpire.engine.actions import Action, Timing
from umpire.engine.state import Order
from umpire.games.crusader.moves import held, unit_of
from umpire.games.crusader.profile import Profile
from umpire.games.crusader.state import Ground, Model, Play, State, Unit

_SKIRMISH, _CLOSE = "skirmish order", "close order"


class _Drill(Action[Profile, State]):
    """An order that is carried out only on a d10 at or below T&L."""

    def untimely(self, ground: Ground, model: Model) -> str | None:
        return held(ground, model)

    def passes(self, play: Play, model: Model) -> bool:
        training = model.profile.training
        passed = play.dice.roll(Count(1, 10, 1, training), f"the T&L test of {model.name}")
        play.dice.tell(lambda faces: f"🎲{faces[0]}, needing T&L {training} or less")
        return bool(passed)


class Rally(_Drill):
    key = "rally"
    house = "rallying"

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.state.shaken else f"{model.name}: not shaken, so no need to rally."

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        return model.profile.training / 20

    def perform(self, play: Play, model: Model, order: Order) -> None:
        if self.passes(play, model):
            model.state = replace(model.state, shaken=False)
            play.say(f"{model.name}: rallied, and no longer shaken")
        else:
            play.say(f"{model.name}: failed to rally, and still shaken")


class _Formation(Action[Profile, State]):
    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        """The smallest changes first."""
        unit = unit_of(model)
        now = unit.width
        widths = sorted(range(unit.stands, 0, -1), key=lambda width: abs(width - now))[1:]
        may_change = model.profile.may_skirmish and not model.profile.skirmishers
        other_order = _CLOSE if unit.skirmishes else _SKIRMISH
        frontages = [f"{width} wide" for width in widths]
        return [other_order, *frontages] if may_change else frontages

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if self.choices(ground, model) else f"{model.name}: one stand, and no other formation."


class Reform(_Formation, _Drill):
    key = "reform"
    house = "reforming"

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        """Leaving March Column is worth an activation, and the more so if it leaves ranks that count."""
        after = _reformed(model, order.choice)
        return 0.3 + 0.01 * after.depth if unit_of(model).in_column and not after.in_column else 0.0

    def perform(self, play: Play, model: Model, order: Order) -> None:
        passed = self.passes(play, model)
        if passed:
            model.state = _reformed(model, order.choice).state
        result = "reformed to" if passed else "failed to reform, and still"
        play.say(f"{model.name}: {result} {unit_of(model).formation}")


class Form(_Formation):
    """For a table that reforms by the book, and only records the result."""

    key = "form"
    label = "Set formation"
    timing = Timing.ANY
    cost = 0

    def unable(self, ground: Ground, model: Model) -> str | None:
        if not ground.battle.at_table:
            return "In a chat game a new formation takes a test. Use /act with reform."
        return super().unable(ground, model)

    def perform(self, play: Play, model: Model, order: Order) -> None:
        model.state = _reformed(model, order.choice).state
        play.say(f"{model.name}: {unit_of(model).formation}")


class Steady(Action[Profile, State]):
    """For a table that rallies by the book, and only records the result."""

    key = "steady"
    label = "No longer shaken"
    timing = Timing.ANY
    cost = 0

    def unable(self, ground: Ground, model: Model) -> str | None:
        if not ground.battle.at_table:
            return "In a chat game that takes a test. Use /act with rally."
        return None if model.state.shaken else f"{model.name}: not shaken."

    def perform(self, play: Play, model: Model, order: Order) -> None:
        model.state = replace(model.state, shaken=False)
        play.say(f"{model.name}: no longer shaken")


def _reformed(model: Model, choice: str) -> Unit:
    if choice in (_SKIRMISH, _CLOSE):
        return Unit(model.profile, replace(model.state, skirmishing=choice == _SKIRMISH))
    return Unit(model.profile, replace(model.state, wide=int(choice.removesuffix(" wide"))))
