"""The Assault phase."""

from tests.games.havoc.support import FOE, HERO, PAL, RED_FIRST
from tests.support.skirmish import PLAYERS, Skirmish
from umpire.engine.state import Mode
from umpire.referee.joining import Join, Ready
from umpire.referee.rights import Member


class ThreeSided(Skirmish):
    """A chat game in which Cat has a third side, and Momentum goes in the order of joining."""

    def __init__(self, red, blue, green, **house_rules):
        super().__init__("havoc", red, blue, **house_rules)
        self.battle.mode, cat = Mode.CHAT, Member(14, "Cat")
        self.submit(cat, Join("Green", self._characters(green)))
        for player in PLAYERS:
            self.submit(player, Ready())
        self.submit(cat, Ready(), (6, 3, 1))


def test_a_side_brought_back_since_the_roll_for_momentum_strikes_last():
    fight = ThreeSided([HERO], [FOE], [PAL], havoc_tokens=0)
    fight.wound("Pal")
    for dice in ((), (), (), RED_FIRST):
        fight.done(dice=dice)
    fight.heal("Pal")
    fight.attack("Hero", "Pal")
    fight.done()
    assault = fight.done(dice=(1, 5, 1, 5))
    strikers = [fight.battle.model(fact.actor).name for fact in assault.facts if fact.kind == "attack"]
    assert strikers == ["Hero", "Pal"]
