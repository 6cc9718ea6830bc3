"""The turn survives whatever happens to the models in it."""

import pytest

from tests.support.karasudo import RED_FIRST, plain
from tests.support.skirmish import PLAYERS, UMPIRE, Skirmish, refused
from umpire.engine.state import Mode
from umpire.referee.fighting import Wound
from umpire.referee.joining import Join, Ready, Remove
from umpire.roster.forces import read_line


@pytest.mark.parametrize("command", [Remove, lambda id: Wound(id, 6)], ids=["remove", "wound"])
@pytest.mark.parametrize(
    ("victim", "rest"),
    [("A", ["B", "Y", "C"]), ("B", ["Y", "C"]), ("Y", ["B", "C"])],
    ids=["a spent model", "the active model", "a side's last ready model"],
)
def test_every_survivor_acts_once_and_the_round_advances_once(command, victim, rest):
    skirmish = Skirmish("karasudo", plain("A", "B", "C"), plain("X", "Y"), "chat", dice=RED_FIRST)
    skirmish.done("A")
    skirmish.done("X")
    skirmish.move("B")
    skirmish.submit(UMPIRE, command(skirmish.model(victim).id))
    acted = []
    while skirmish.battle.round == 1:
        acted.append(skirmish.able()[0])
        skirmish.done()
    assert acted == rest
    assert skirmish.battle.round == 2


def test_a_change_of_forces_clears_ready():
    skirmish, (ann, bob) = Skirmish("karasudo", "Axel", "Brad"), PLAYERS
    # A chat game would have begun at once, so this one is mustered at a table.
    skirmish.battle.mode = Mode.CHAT
    skirmish.submit(ann, Ready())
    skirmish.submit(bob, Join("Blue", [read_line(skirmish.game, *plain("Kuma"))[0]]))
    skirmish.submit(bob, Ready())
    assert not skirmish.battle.started
    with refused("has not begun"):
        skirmish.attack("Brad", "Axel")
    assert skirmish.submit(ann, Ready()).fact("round").values["round"] == 1
