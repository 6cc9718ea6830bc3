"""Putting a scenario's fixtures, models, doors and objects into a new battle."""

from msgspec.structs import replace

from umpire.board import goals
from umpire.board.scenario import Scenario
from umpire.board.scenario_text import Line, at_line
from umpire.board.script_lines import Placed, key_for
from umpire.engine import hiding
from umpire.engine.play import Play
from umpire.engine.progress import Progress
from umpire.engine.state import BOT, Hidden, Model
from umpire.errors import Refusal
from umpire.referee import adding_models
from umpire.roster import forces, recruits


def lay_out(play: Play, scenario: Scenario) -> None:
    """Lay the scenario out, or refuse it with the line that the game cannot read.

    A side's own models wait with the reserves until the battle begins, so that the side is free to join.
    """
    battle = play.battle
    battle.progress = Progress(
        shut=tuple(it.square for it in scenario.things if it.door),
        squares={it.key: it.square for it in scenario.things if not it.door},
    )
    fixtures = _add_fixtures(play, scenario)
    waiting = [hidden for placed in scenario.placed for hidden in _add(play, placed)]
    _name_models(play, scenario, fixtures, waiting)
    for hidden in waiting:
        if hidden.round == 1 and scenario.sides[hidden.model.side].placed_only:
            hiding.reveal(play, hidden, told=False)


def _add_fixtures(play: Play, scenario: Scenario) -> list[Model]:
    game, added = play.game, []
    for fixture in scenario.fixtures:
        with at_line(Line(fixture.line_number, fixture.line)) as text:
            advice = "A “Door:” or “Object:” line works in every game."
            try:
                character, _ = forces.read_line(game, text)
            except Refusal as slip:
                raise Refusal(f"{slip} {advice}") from None
            if character.copies > 1 or not game.sheet(character.details).fixture:
                raise Refusal(
                    f"{character.name} is not one thing that stands still, such as a door. {advice}"
                )
        added += adding_models.add_models(play, fixture.side, BOT, [character], fixture.square)
    return added


def _add(play: Play, placed: Placed) -> list[Hidden]:
    added: list[Hidden] = []
    with at_line(placed.line) as text:
        for character in recruits.recruit(play.game, text, recruits.picks(play.game, ()), bare_allowed=True):
            squares = placed.squares[len(added) :]
            if placed.squares and len(squares) < character.copies:
                raise Refusal("There are more models than squares. Give a block, such as C3-D5.")
            added += adding_models.add_hidden(play, placed.side, BOT, character, squares, placed.round)
    return added


def _name_models(play: Play, scenario: Scenario, fixtures: list[Model], waiting: list[Hidden]) -> None:
    """Find the one model that each goal names."""
    named, awaited = {}, {}
    keys = {hidden.model: hidden.key for hidden in waiting}
    for goal in scenario.goals:
        if goal.thing or goal.leader_of is not None:
            continue
        with at_line(Line(goal.line_number, "")):
            found = [model for model in (*fixtures, *keys) if key_for(model.name) == goal.key]
            if not found:
                advice = "Name “the leader”, or what a Model, Hidden, Reserve, Door or Object line brings."
                raise Refusal(f"The scenario has nothing called {goal.name}. {advice}")
            if len(found) > 1:
                raise Refusal(f"{len(found)} models are called {goal.name}. Give one a name of its own.")
            if found[0].sheet.fixture and goal.squares:
                raise Refusal(f"{found[0].name} stands still, so it cannot go anywhere.")
            goals.check_side(goal, found[0].side)
        if found[0] in keys:
            awaited[keys[found[0]]] = goal.key
        else:
            named[goal.key] = found[0].id
    play.battle.progress = replace(play.battle.progress, named=named, awaited=awaited)
