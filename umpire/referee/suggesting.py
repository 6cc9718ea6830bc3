"""Suggest: what the bot would do with a player's turn, and playing it for them."""

from collections.abc import Callable, Iterator
from itertools import groupby
from random import Random
from typing import NamedTuple

from umpire.board import grid
from umpire.dice.sources import RandomDice
from umpire.engine import orders, secret_statistics
from umpire.engine.actions import Move, Timing
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.play import Play, ground_of
from umpire.engine.settings import SUGGEST
from umpire.engine.state import Battle, Model, Order
from umpire.errors import Refusal
from umpire.opponent import tactics, turn
from umpire.referee.command import Command, require_started
from umpire.referee.rights import Rights
from umpire.text.words import listing

_MOST_LISTED = 4
"""How many names, or squares, a group's line spells out."""


class _Step(NamedTuple):
    """An order in words. Models that differ only in their squares share a line."""

    words: str
    square: str = ""


def is_allowed(battle: Battle) -> bool:
    """Tell whether this battle has Suggest at all."""
    return not battle.at_table and battle.settings[SUGGEST.name] == "yes"


def suggestion(game: Game, battle: Battle, player: int) -> list[str]:
    """Say what the bot would do, a line for each model or group of like models. This may be slow.

    The turn is rehearsed on a copy, with dice that are always the same and are never shown. So the first
    order is certain, and those after a roll are only likely.
    """
    _require_turn(battle, player)
    if battle.deploying:
        return ["Deploy as shown"]
    pretend = Random(0)
    known = secret_statistics.as_known_to(game, battle, player)
    play = Play(game, known, RandomDice(lambda sides: pretend.randint(1, sides)))
    steps: dict[Model, list[_Step]] = {}

    def note(chosen: Order | Model) -> None:
        # A choice that is not open yet would only tell how the pretended dice fell.
        if steps and play.battle.choice:
            return
        if isinstance(chosen, Order):
            model = play.battle.model(chosen.model)
            steps.setdefault(model, []).append(_in_words(game, play.ground, model, chosen))
        elif chosen not in steps and not (steps and chosen.did):
            steps[chosen] = [_Step(_passing(play.ground, chosen))]

    _play_turn(play, player, note)
    return list(_lines(steps))


class PlaySuggestion(Command, frozen=True, tag="PlaySuggestion"):
    slow = True

    def apply(self, play: Play, rights: Rights) -> None:
        rights.require_taking_part()
        require_started(play)
        _require_turn(play.battle, rights.caller.id)
        rights.clear_skips()

        def note(chosen: Order | Model) -> None:
            # The bot says nothing when a model that has acted stops, but here that may be the whole step.
            if isinstance(chosen, Model) and chosen.did and not play.report.entries:
                play.record("done", models=chosen.name)

        _play_turn(play, rights.caller.id, note)
        play.remark("as suggested")


def _require_turn(battle: Battle, player: int) -> None:
    if battle.at_table:
        raise Refusal("Suggest is for battles by chat.")
    if not is_allowed(battle):
        raise Refusal("Suggest is off in this battle, by the house rule suggest = no.")
    if not (battle.started and player in battle.waiting_on()):
        raise Refusal("None of your models can act now. Suggest is for your own turn.")


def _play_turn(play: Play, player: int, note: Callable[[Order | Model], None]) -> None:
    """Play the rest of the player's turn, telling `note` of each decision before it is carried out."""

    def choose(game: Game, ground: Ground, models: list[Model]) -> Order | Model:
        note(chosen := _choose_unknowing(game, ground, models))
        return chosen

    turn.play_for(play, player, choose)


def _choose_unknowing(game: Game, ground: Ground, models: list[Model]) -> Order | Model:
    """Choose as the bot would without the secret statistics, unless they make that order illegal."""
    battle = ground.battle
    if any(model.secret for model in battle.models):
        known = secret_statistics.as_known_to(game, battle, models[0].player)
        chosen = tactics.choose(game, ground_of(game, known), [known.model(it.id) for it in models])
        if isinstance(chosen, Model):
            return battle.model(chosen.id)
        if not orders.objection(ground, orders.action_of(game, battle, chosen), chosen, enforced=True):
            return chosen
    return tactics.choose(game, ground, models)


def _in_words(game: Game, ground: Ground, model: Model, order: Order) -> _Step:
    action = orders.action_of(game, ground.battle, order)
    offer = action.offer(ground, model, order)
    if isinstance(action, Move) and order.square:
        # What follows the destination in a menu's entry is its price, such as a token.
        plain = Move.offer(action, ground, model, order)
        price = offer.removeprefix(plain) if offer.startswith(plain) else ""
        return _Step(f"{action.label.lower()}{price} to", grid.name(order.square))
    return _Step(offer if action.timing is Timing.CHOICE else offer[0].lower() + offer[1:])


def _passing(ground: Ground, model: Model) -> str:
    return "stay in the melee" if ground.foes_touching(model) else "do no more" if model.did else "wait"


def _lines(steps: dict[Model, list[_Step]]) -> Iterator[str]:
    groups: dict[object, list[Model]] = {}
    for model, its in steps.items():
        groups.setdefault((model.sheet, *(step.words for step in its)), []).append(model)
    for models in groups.values():
        said = []
        for alike in zip(*(steps[model] for model in models), strict=True):
            squares = listing(dict.fromkeys(step.square for step in alike), most=_MOST_LISTED)
            said.append(f"{alike[0].words} {squares}".rstrip())
        names = listing((model.name for model in models), most=_MOST_LISTED)
        yield f"{names}: {', '.join(_counted(words, len(list(run))) for words, run in groupby(said))}"


def _counted(words: str, times: int) -> str:
    return words if times == 1 else f"{words} twice" if times == 2 else f"{words} {times} times"
