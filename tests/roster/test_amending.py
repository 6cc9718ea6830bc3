"""Changing a statistic that is written as a word, or after its number."""

import pytest

from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.roster import amending, forces

GAME = GAMES["crusader"]
KNIGHTS = forces.ready_made(GAME)[0].characters[0]


@pytest.mark.parametrize(
    ("typed", "changes"),
    [
        ("Elite", {"morale": "Elite"}),
        ("CS poor", {"cs": "poor"}),
        ("light armour, Move 6", {"armour": "Light", "move": 6}),
        ("2 stands, 2 wide", {"stands": 2, "wide": 2}),
    ],
)
def test_a_statistic_that_is_named_again_is_replaced_and_the_rest_is_kept(typed, changes):
    old = GAME.sheet(KNIGHTS.details).profile
    new = GAME.sheet(amending.amend(GAME, KNIGHTS, typed)[0].details).profile
    for name in ("stands", "morale", "cs", "bs", "training", "move", "armour", "wide", "notes", "points"):
        assert getattr(new, name) == changes.get(name, getattr(old, name))


@pytest.mark.parametrize(("typed", "why"), [("Elite, Dregs", "given twice"), ("CS splendid", "cannot be")])
def test_a_slip_in_the_change_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        amending.amend(GAME, KNIGHTS, typed)
