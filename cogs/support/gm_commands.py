"""Turning what a game master typed, in a command or a modal, into a command.

Each checks the right first, so that a refusal never shows whether a name was a good one.
"""

from msgspec.structs import replace

from cogs.support import context
from cogs.support.base import Interaction
from cogs.support.gm_options import GROUNDS, NEW
from umpire.board.areas import read_area
from umpire.board.grid import Terrain
from umpire.engine import parse_order
from umpire.engine.play import ground_of
from umpire.errors import Refusal
from umpire.referee import gm
from umpire.referee.gm import ordering, references, spots, terrain
from umpire.referee.rights import Rights
from umpire.store.battles import StoredBattle
from umpire.text import lookup
from umpire.text.words import fold


def place(
    interaction: Interaction,
    stored: StoredBattle,
    rights: Rights,
    character: str,
    to: str | None,
    hidden: bool | None,
    side: str | None,
) -> gm.GmCommand:
    """Read a model's whole name, then a character's, then the start of a model's, then new models."""
    rights.require_umpire("place a model")
    if hidden:
        rights.require_game_master("hide a model")
    model = references.named_exactly(rights, character)
    if model is None and not rights.is_game_master:
        model = references.find(rights, character)
    if (
        model is None
        and not side
        and not lookup.exactly(character, context.fieldable(interaction, stored), lambda it: it.name)
    ):
        known = references.names(rights)
        model = known.get(lookup.match(character, list(known)) or "")
    if model is None:
        return bring_on(interaction, stored, rights, character, to, side, bool(hidden))
    if side:
        raise Refusal(f"A side is only for a new model. Leave it out, or add “{NEW.strip()}” to the name.")
    return gm.Place(model, spots.read(ground_of(stored.game, stored.battle), to), hidden)


def bring_on(
    interaction: Interaction,
    stored: StoredBattle,
    rights: Rights,
    characters: str,
    to: str | None,
    side: str | None,
    hidden: bool,
) -> gm.BringOn:
    rights.require_game_master("bring on a new model")
    recruits = context.recruits_for(interaction, stored, characters.replace(NEW, ""))
    spot = spots.read(ground_of(stored.game, stored.battle), to)
    return gm.BringOn(recruits, spot, (side or "").strip(), hidden)


def order(
    stored: StoredBattle, rights: Rights, model: int, action: str, target: str | None, choice: str | None
) -> gm.ExtraOrder:
    play, actor = ordering.rehearse(stored.game, rights, model)
    with ordering.own_turn(stored.game, play.battle, actor):
        kind = parse_order.action(stored.game, play.battle, action)
        given = parse_order.act(stored.game, play.ground, actor, kind, target, choice)
    return gm.ExtraOrder(replace(given, model=model))


def ground_named(typed: str) -> Terrain | bool:
    usual = {"open": "open ground", "door": "shut door", "closed door": "shut door"}
    return GROUNDS[lookup.find(usual.get(fold(typed), typed), list(GROUNDS), "terrain")]


def change_ground(stored: StoredBattle, rights: Rights, squares: str, to: Terrain | bool) -> gm.GmCommand:
    rights.require_game_master("change the ground")
    battle = stored.battle
    doors = lookup.exactly(squares, [it for it in battle.models if it.sheet.fixture], lambda it: it.name)
    if doors and not isinstance(to, Terrain):
        return gm.SetDoor((), to, doors[0].id)
    if not battle.field:
        raise Refusal(terrain.NO_MAP)
    board, things = battle.field.scenario.board, battle.field.scenario.things
    named = lookup.exactly(squares, [it for it in things if it.door], lambda it: it.name)
    if not (area := (named[0].square,) if named else tuple(board.unpack(read_area(board, squares)))):
        raise Refusal("Name a square such as C7, or a block such as C7-D9.")
    return gm.ChangeTerrain(area, to) if isinstance(to, Terrain) else gm.SetDoor(area, to)
