"""Every command, control and autocomplete, each at a moment when it has real work to do.

A tour takes a `Table` and yields cases. Between them it moves on to wherever the next ones can be done.
"""

from collections.abc import Callable
from typing import NamedTuple

from benchmarks.tour import (
    battles,
    campaigns,
    characters,
    endings,
    forces,
    game_master,
    lobby,
    rulings,
    seasons,
    turns,
)
from benchmarks.tour.cases import Cases
from tests.support.loopback.table import Table


class Tour(NamedTuple):
    name: str
    cases: Callable[[Table], Cases]
    mode: str = "table"
    mapped: bool = False
    sized: bool = True
    """Whether the number of models matters to it."""
    every_game: bool = False
    """It has controls that only some games offer, so even a short run takes it in all of them."""


TOURS = (
    Tour("characters", characters.cases, sized=False, every_game=True),
    Tour("rulings", rulings.cases, sized=False, every_game=True),
    Tour("starting", lobby.starting, sized=False),
    Tour("campaign", campaigns.cases, sized=False),
    Tour("season", seasons.cases, sized=False),
    Tour("full roster", forces.cases),
    Tour("table lobby", lobby.joining),
    Tour("chat lobby", lobby.joining, "chat"),
    Tour("table", battles.cases),
    Tour("table, no initiative", battles.without_initiative),
    Tour("chat", battles.cases, "chat"),
    Tour("turn card", turns.cases, "chat"),
    Tour("turn card, map", turns.cases, "chat", mapped=True),
    Tour("game master", game_master.cases),
    Tour("game master, map", game_master.cases, "chat", mapped=True),
    Tour("ending", endings.cases),
    Tour("ending, map", endings.cases, "chat", mapped=True),
)
