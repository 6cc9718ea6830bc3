"""Whether a scenario can be played as it is written."""

from umpire.board import paths


def every_goal_can_be_reached(scenario) -> bool:
    """Each side can walk to every square that is marked, that has an object, or that is in a zone."""
    wanted = [*scenario.marked, *(it.square for it in scenario.things)]
    wanted += [square for side in scenario.sides for square in side.zone]
    reaches = [paths.reach_from(scenario.board, side.zone[0], ()) for side in scenario.sides]
    return all(reach.cost(square) is not None for reach in reaches for square in wanted)
