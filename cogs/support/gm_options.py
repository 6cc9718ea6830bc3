"""The options of /gm. They suggest nothing to a member who may not use the command."""

from collections.abc import Callable, Iterable

from discord.app_commands import Range, Transform

from cogs.support import autocomplete, context
from cogs.support.autocomplete import filled
from cogs.support.base import Interaction
from cogs.support.options import Suggested
from umpire import limits
from umpire.board import grid
from umpire.board.grid import Terrain
from umpire.engine import conditions, hiding, orders, parse_order
from umpire.engine.actions import TargetKind
from umpire.engine.map import Map
from umpire.engine.play import ground_of
from umpire.referee.gm import ordering, references, spots
from umpire.referee.gm.narrating import NARRATION_LENGTH
from umpire.referee.rights import Rights
from umpire.store.battles import StoredBattle
from umpire.text import lookup

NEW = " (new)"
"""A suffix that asks for a new model, where the battle has one of that name."""
GROUNDS: dict[str, Terrain | bool] = {
    "shut door": True,
    "open door": False,
    **{"open ground" if it is Terrain.OPEN else it.value: it for it in Terrain if it is not Terrain.DOOR},
}
"""What a square can be made. A truth value says whether a door is shut."""

_Suggest = Callable[[Interaction, StoredBattle, Rights, str], Iterable[str]]


def rights_in(interaction: Interaction, stored: StoredBattle) -> Rights:
    return interaction.client.battle_service.rights(stored, context.member(interaction))


def _for_referees(suggest: _Suggest, longest: int = 100) -> Suggested:
    def guarded(interaction: Interaction, text: str) -> Iterable[str]:
        stored = context.latest_battle(interaction)
        rights = rights_in(interaction, stored)
        return suggest(interaction, stored, rights, text) if rights.is_umpire(rights.caller) else []

    return Suggested(guarded, longest)


def _models(interaction: Interaction, stored: StoredBattle, rights: Rights, text: str) -> list[str]:
    return lookup.suggest(text, list(references.names(rights)))


def _models_or_new(interaction: Interaction, stored: StoredBattle, rights: Rights, text: str) -> list[str]:
    new = (
        [pick.name + NEW for pick in context.fieldable(interaction, stored)] if rights.is_game_master else []
    )
    return lookup.suggest(text, [*references.names(rights), *new])


def _hidden(interaction: Interaction, stored: StoredBattle, rights: Rights, text: str) -> list[str]:
    rights.require_game_master("reveal a model")
    return lookup.suggest(text, list(map(hiding.name_of, stored.battle.hidden)))


def _square_names(squares: Iterable[grid.Square], text: str) -> list[str]:
    begun = text.strip().upper()
    return [name for name in map(grid.name, squares) if name.startswith(begun)][:25]


def _spots(interaction: Interaction, stored: StoredBattle, rights: Rights, text: str) -> list[str]:
    battle, ground = stored.battle, ground_of(stored.game, stored.battle)
    models = lookup.suggest(text, [model.name for model in battle.models if model.present])
    if not isinstance(ground, Map):
        stances = lookup.suggest(text, [it.key for it in spots.positions(stored.game, battle)])
        return list(dict.fromkeys([*stances, *models[:20], text.strip()]))
    free = (it for it in ground.board.unpack(ground.board.standable) if it not in ground.occupants)
    squares = _square_names(free, text)
    return squares + models if any(map(str.isdigit, text)) else models[:12] + squares


def _squares(interaction: Interaction, stored: StoredBattle, rights: Rights, text: str) -> list[str]:
    """Suggest the doors first, as they change most often."""
    named = lookup.suggest(text, [model.name for model in stored.battle.models if model.sheet.fixture])
    if not stored.battle.field:
        return named
    board = stored.battle.field.scenario.board
    named += lookup.suggest(text, [it.name for it in stored.battle.field.scenario.things if it.door])
    doors = board.ground[Terrain.DOOR]
    squares = [*board.unpack(doors), *board.unpack(sum(board.ground.values()) & ~doors)]
    return named + _square_names(squares, text)


def _profiles(interaction: Interaction, stored: StoredBattle, rights: Rights, text: str) -> list[str]:
    """Suggest the model's whole profile, to be altered, and the names of the game's statistics."""
    model = references.model_of(
        references.subject(rights, references.find(rights, filled(interaction, "character")))
    )
    if model.secret and not rights.is_game_master:
        return []
    names = (
        [] if text.strip()[-1:].isdigit() else autocomplete.next_in_list(text, list(stored.game.statistics))
    )
    return list(dict.fromkeys([text.strip() or conditions.own_sheet(model).text, *names]))


def _order_parts(part: str) -> _Suggest:
    def suggest(interaction: Interaction, stored: StoredBattle, rights: Rights, text: str) -> list[str]:
        rights.require_game_master("give any model an order")
        game, reference = stored.game, references.find(rights, filled(interaction, "character"))
        play, model = ordering.rehearse(game, rights, reference)
        battle, ground = play.battle, play.ground
        if part == "action":
            with ordering.own_turn(game, battle, model):
                known = orders.actions_of(game, battle)
                able = [
                    it.label for it in known if not orders.why_not(ground, model, it, not battle.at_table)
                ]
            return lookup.suggest(text, able)
        action = parse_order.action(game, battle, filled(interaction, "action"))
        if part == "choice" or action.target_kind is TargetKind.NOTHING:
            return lookup.suggest(text, action.choices(ground, model))
        if action.target_kind is TargetKind.PLACE:
            return _spots(interaction, stored, rights, text)
        foes = ground.nearest_first(
            model, [it for it in battle.models if it.present and it.side != model.side]
        )
        return lookup.suggest(text, [foe.name for foe in foes])

    return suggest


def _sides(interaction: Interaction, stored: StoredBattle, rights: Rights, text: str) -> list[str]:
    fresh = [] if stored.battle.field else [text.strip()]
    return list(dict.fromkeys(autocomplete.sides(interaction, text) + fresh))


AnyModel = Transform[str, _for_referees(_models)]
ModelOrNew = Transform[str, _for_referees(_models_or_new, 2 * limits.PROFILE_LENGTH)]
HiddenModel = Transform[str, _for_referees(_hidden)]
Spot = Transform[str, _for_referees(_spots)]
Squares = Transform[str, _for_referees(_squares, 200)]
Ground = Transform[str, Suggested(lambda _, text: lookup.suggest(text, list(GROUNDS)))]
Profile = Transform[str, _for_referees(_profiles, 2 * limits.PROFILE_LENGTH)]
Action = Transform[str, _for_referees(_order_parts("action"))]
Target = Transform[str, _for_referees(_order_parts("target"))]
Choice = Transform[str, _for_referees(_order_parts("choice"))]
Side = Transform[str, _for_referees(_sides)]
Narration = Range[str, 1, NARRATION_LENGTH]
