"""What a scenario does by itself: it brings on its models, names the leaders and tells its events."""

from msgspec.structs import replace

from umpire.board.grid import Square
from umpire.engine import goal_status, hiding, things
from umpire.engine.map import Map
from umpire.engine.play import Play
from umpire.engine.report import Fact
from umpire.engine.state import square_of


def catch_up(play: Play) -> None:
    """Do whatever the scenario has made due since the last change."""
    ground, battle = play.ground, play.battle
    if not isinstance(ground, Map) or not ground.scenario.has_script or battle.result:
        return
    if not battle.progress.begun:
        _begin(play, ground)
    if not battle.deploying:
        _tell_events(play, ground)
        things.carry(play, ground)
        things.open_doors(play, ground)


def finish(play: Play) -> None:
    """Follow up the move that ended the battle: bring along what was carried, and tell its events."""
    ground, battle = play.ground, play.battle
    goal_status.move_carried(battle)
    if isinstance(ground, Map) and battle.progress.begun and not battle.deploying:
        _tell_events(play, ground)


def _begin(play: Play, ground: Map) -> None:
    """Bring on the scenario's models, and make a leader of the first model that each side brought."""
    battle = play.battle
    for hidden in [it for it in battle.hidden if it.round == 1]:
        model = hiding.reveal(play, hidden, told=False)
        if battle.deploying:
            model.actions = 0
    leaders = {}
    for goal in ground.scenario.goals:
        force = [] if goal.leader_of is None else battle.fighting_models(goal.leader_of)
        if force and goal.key not in leaders:
            leader = play.game.leader(force)
            leaders[goal.key] = leader.id
            side = battle.sides[leader.side]
            play.record_fact(Fact("leader"), "{target} is the leader of {side}", None, leader, {"side": side})
    battle.progress = replace(battle.progress, begun=True, named=battle.progress.named | leaders)


def _tell_events(play: Play, ground: Map) -> None:
    battle = play.battle
    waiting = [(at, it) for at, it in enumerate(ground.scenario.events) if at not in battle.progress.told]
    trodden: dict[int | None, set[Square]] = {}
    if any(event.squares for _, event in waiting):
        for model in battle.models:
            for side in (None, model.side) if not model.sheet.fixture else ():
                trodden.setdefault(side, set()).update(model.trail, [square_of(model)])
    for place, event in waiting:
        if 0 < event.round <= battle.round or not event.squares.isdisjoint(trodden.get(event.side, ())):
            battle.progress = replace(battle.progress, told=(*battle.progress.told, place))
            play.record_fact(Fact("event"), "📜 {text}", None, None, {"text": event.text})
