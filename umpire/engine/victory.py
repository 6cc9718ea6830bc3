"""When a battle is over, and who has won it."""

from collections.abc import Collection, Mapping

from umpire.board.grid import Square
from umpire.board.scenario import Scenario
from umpire.engine import goal_status, scripted, wording
from umpire.engine.buildings import scenario_now
from umpire.engine.game import Game
from umpire.engine.play import Play
from umpire.engine.state import BOT, Battle, Result


def _announcement(battle: Battle, result: Result) -> tuple[str, dict[str, str]]:
    if result.winner is None:
        return "draw", {"why": result.why}
    return "victory", {"side": battle.sides[result.winner], "why": result.why}


def headline(battle: Battle, result: Result) -> str:
    kind, values = _announcement(battle, result)
    return wording.TEMPLATES[kind].format_map(values)


def declare(play: Play, winner: int | None, why: str) -> None:
    battle = play.battle
    battle.result, battle.choice = Result(winner, why), None
    scripted.finish(play)
    kind, values = _announcement(battle, battle.result)
    play.record(kind, **values)


def standing_on(battle: Battle, side: int, squares: Collection[Square]) -> int:
    return sum(model.square in squares for model in battle.fighting_models(side))


def check(play: Play) -> bool:
    """Declare a result if one has been reached, and say whether the battle is over."""
    battle = play.battle
    if battle.result:
        return True
    sides = battle.sides_fighting()
    if not sides:
        declare(play, None, "no side can fight on")
    elif len(sides) == 1:
        declare(play, sides[0], "no enemy is left to fight")
    elif battle.field:
        scenario_sides = scenario_now(battle).sides
        for side in sides:
            goal, needed = scenario_sides[side].goal, scenario_sides[side].goal_count
            if goal and standing_on(battle, side, goal) >= needed:
                declare(play, side, "it has reached its objective")
                break
    if not battle.result and battle.field and battle.field.scenario.goals and not battle.deploying:
        _check_named_goals(play, battle.field.scenario, sides)
    return battle.result is not None


def _check_named_goals(play: Play, scenario: Scenario, sides: list[int]) -> None:
    """End the battle if a goal is met or lost. Among several winners, the most of its force left decides."""
    battle = play.battle
    goals = [goal for goal in scenario.goals if goal.side in sides]
    winners = {goal.side: why for goal in goals if (why := goal_status.why_won(battle, goal))}
    lost = [goal for goal in goals if goal_status.is_lost(battle, scenario, goal)]
    if not winners and lost:
        why = goal_status.fall_of(battle, lost[0])
        winners = dict.fromkeys({*sides} - {goal.side for goal in lost} or sides, why)
    if winners:
        winner = _highest({side: force_left(play.game, battle, side) for side in winners})
        declare(play, winner, winners[min(winners) if winner is None else winner])


def _highest(scores: Mapping[int, float]) -> int | None:
    best = [side for side, score in scores.items() if score > max(scores.values()) - 1e-9]
    return best[0] if len(best) == 1 else None


def force_left(game: Game, battle: Battle, side: int) -> float:
    """Return the share of a side's strength that is still in the fight."""
    force = [model for model in battle.models if model.side == side and not model.sheet.fixture]
    left = sum(game.strength(model.profile, model.state) for model in force if model.fights)
    return left / max(len(force), 1)


def time_is_up(battle: Battle) -> bool:
    """Say whether the battle ends with this round."""
    return battle.field is not None and battle.round >= battle.field.scenario.rounds


def check_round_limit(play: Play) -> None:
    battle = play.battle
    if not time_is_up(battle) or check(play):
        return
    scenario, sides = scenario_now(battle), battle.sides_fighting()
    holding = _highest({side: standing_on(battle, side, scenario.hold) for side in sides})
    if holding is not None:
        declare(play, holding, "time is up, and it holds the objective")
    elif scenario.holder in sides:
        declare(play, scenario.holder, "time is up, and it has held out")
    elif (stronger := _highest({side: force_left(play.game, battle, side) for side in sides})) is not None:
        declare(play, stronger, "time is up, and it has more of its force left")
    else:
        declare(play, None, "time is up, with nothing between the sides")


def check_someone_plays(play: Play) -> None:
    """End the battle as a draw once every person has conceded or left, so that the bot stops."""
    battle = play.battle
    if battle.started and not battle.result and all(m.conceded or m.player == BOT for m in battle.models):
        declare(play, None, "only Umpire is left to play")
