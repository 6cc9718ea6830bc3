"""What the map of a battle shows."""

from collections.abc import Mapping, Sequence

from umpire.board.grid import Square
from umpire.board.scene import SIDE_STYLES, Blow, Scene, Token, side_styles
from umpire.engine import places, secret_statistics, things
from umpire.engine.buildings import scenario_now
from umpire.engine.game import Game
from umpire.engine.map import Map
from umpire.engine.report import Fact, Piece
from umpire.engine.state import Battle, Model, square_of

_MOST_BLOWS = 10


def scene(
    game: Game,
    ground: Map,
    active: Model | None,
    whole: bool = False,
    numbered: Sequence[Square] = (),
    recent: Sequence[Fact] = (),
) -> Scene:
    """Gather what the map shows. `numbered` are the places in the menu, and `recent` has the latest blows."""
    battle, scenario = ground.battle, scenario_now(ground.battle)
    styles = [SIDE_STYLES.index(style) for style in side_styles(battle.sides)]
    placing = battle.deploying or not battle.started
    fallen = (model for model in battle.models if model.state.out and not model.sheet.fixture)
    # A blow at a body that somebody now stands on would seem to be at the living.
    shown = {m.id: m for m in battle.models if ground.is_free(m, square_of(m)) and not m.conceded}
    return Scene(
        ground.board,
        tuple(_token(game, battle, m, styles[m.side], m is active) for m in battle.models if m.present)
        + things.tokens(ground),
        reach=tuple(places.legal_squares(game, ground, active)) if active and not placing else (),
        objective=scenario.marked,
        zones=tuple(zip(styles, (side.zone for side in scenario.sides), strict=True)) if placing else (),
        open_doors=ground.open_doors,
        whole=whole or placing,
        numbered=tuple(numbered),
        fallen=tuple(Token(square_of(m), styles[m.side], m.tag, m.name) for m in fallen),
        blows=blows_among(game, shown, recent),
    )


def _token(game: Game, battle: Battle, model: Model, style: int, active: bool) -> Token:
    health = secret_statistics.strength(game, model)
    return Token(
        square_of(model),
        style,
        model.tag,
        model.name,
        health,
        spent=battle.is_spent(model),
        active=active,
        fixture=model.sheet.fixture,
        trail=model.trail,
        look=game.look(model.profile, model.state),
        conditions=tuple([it.name for it in model.conditions]),
        condition=secret_statistics.describe(game, model) if health < 1 else "",
    )


def blows_among(
    game: Game, shown: Mapping[int, Model] | Mapping[int, Piece], recent: Sequence[Fact]
) -> tuple[Blow, ...]:
    """Return the latest attacks, one for each attacker and target, between the squares they are on now."""
    blows: dict[tuple[int, int], Blow] = {}

    def add(source: Model | Piece, target: Model | Piece, hurt: bool, shot: bool) -> None:
        assert source.square and target.square
        earlier = blows.pop((source.id, target.id), None)
        hurt |= bool(earlier and earlier.hurt)
        blows[source.id, target.id] = Blow(source.square, target.square, hurt, shot)

    for fact in recent:
        if fact.actor is None or fact.target is None or not (fact.actor in shown and fact.target in shown):
            continue
        actor, target = shown[fact.actor], shown[fact.target]
        if actor.side == target.side or actor.square == target.square:
            continue
        harmed = {change.model for change in fact.changes if change.after < change.before}
        if target.id in harmed or (fact.kind == "attack" and not harmed):
            add(actor, target, target.id in harmed, fact.values.get("action") in game.shots)
        if actor.id in harmed:
            add(target, actor, True, False)
    # Where there are too many to read, misses go first, and then the oldest.
    return tuple(sorted(blows.values(), key=lambda blow: blow.hurt))[-_MOST_BLOWS:]
