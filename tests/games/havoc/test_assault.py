"""The Assault phase."""

import pytest

from tests.games.havoc import oracle
from tests.games.havoc.support import (
    ARCHER,
    CHAMPION,
    FOE,
    GAME,
    HERO,
    PAL,
    RED_FIRST,
    RONIN,
    HavocSkirmish,
    chat,
    question,
    table,
)
from tests.support import arena
from tests.support.skirmish import PLAYERS
from umpire.dice.sources import MoreDice, RandomDice
from umpire.engine.play import Play
from umpire.engine.state import BOT, Mode
from umpire.games.havoc.state import State
from umpire.opponent import turn
from umpire.referee.joining import Join, Ready
from umpire.referee.rights import Member

STRONG_FOE = "Foe: MOV 5, MAD 4, RDF 1, DMG 1, ARM 1, Wounds"


class ThreeSided(HavocSkirmish):
    """A chat game in which Cat has a third side, and Momentum goes in the order of joining."""

    def __init__(self, red, blue, green, **house_rules):
        super().__init__(red, blue, **house_rules)
        self.battle.mode, cat = Mode.CHAT, Member(14, "Cat")
        self.submit(cat, Join("Green", self._characters(green)))
        for player in PLAYERS:
            self.submit(player, Ready())
        self.submit(cat, Ready(), (6, 3, 1))


def test_many_on_one_meet_its_whole_defence_and_its_declared_attack():
    fight = chat([HERO, PAL, ARCHER], [STRONG_FOE], havoc_tokens=0)
    fight.act("Foe", "foe", "Hero")
    for name in ("Hero", "Pal"):
        fight.attack(name, "Foe")
    fight.done()
    first, second, back = [5, 1, 1, 5, 1, 3], [4, 2, 2], [5, 4, 3, 2, 1, 1]
    fight.done()
    assault = fight.done(dice=first + second + back)
    assert assault.fact("assault begins").values == {"models": 3}
    assert fight.blows(assault) == [("Hero", "Foe", first), ("Pal", "Foe", second), ("Foe", "Hero", back)]
    assert fight.state("Foe") == fight.state("Hero") == State(1)
    assert fight.battle.round == 2 and "which foe is struck" not in assault.house


def test_a_foe_that_the_umpire_picks_is_the_likeliest_to_fall_and_a_house_rule():
    fight = chat([HERO, PAL], [FOE], havoc_tokens=0)
    fight.attack("Hero", "Foe")
    fight.attack("Pal", "Foe")
    assault = fight.done(dice=(1, 5) * 3)
    assert fight.blows(assault)[2] == ("Foe", "Pal", [1, 5]) and "which foe is struck" in assault.house


def test_the_momentum_side_strikes_first_and_the_last_blow_ends_the_battle():
    fight = chat([HERO], [PAL], havoc_tokens=0)
    fight.act("Hero", "split", choice="all")
    assert fight.attack("Hero", "Pal").kinds == ["assault"]
    assault = fight.done(dice=(2, 2, 3, 2, 1))
    assert fight.blows(assault) == [("Hero", "Pal", [2, 2, 3, 2, 1])]
    assert assault.kinds == ["done", "assault begins", "attack", "victory"]
    assert (fight.battle.result.winner, fight.battle.round) == (0, 1)


def test_a_kill_in_the_assault_is_credited():
    fight = chat([HERO], [PAL], havoc_tokens=0)
    fight.attack("Hero", "Pal")
    fight.done(dice=(5, 1, 5, 1))
    assert fight.model("Hero").felled == 1


def test_a_blow_records_its_exact_chances():
    fight = chat([CHAMPION], [RONIN], havoc_tokens=0)
    fight.attack("Champion", "Ronin")
    assault = fight.done()
    chances = next(fact.chances for fact in assault.facts if fact.kind == "attack")
    ronin = oracle.attack(question(CHAMPION)).marginals[1]
    expected = 1 - ronin.probability(0), ronin.probability(oracle.OUT), 0
    assert (chances.hurts, chances.fells, chances.suffers) == pytest.approx(tuple(map(float, expected)))


def test_a_side_brought_back_since_the_roll_for_momentum_strikes_last():
    fight = ThreeSided([HERO], [FOE], [PAL], havoc_tokens=0)
    fight.wound("Pal")
    for dice in ((), (), (), RED_FIRST):
        fight.done(dice=dice)
    fight.heal("Pal")
    fight.attack("Hero", "Pal")
    fight.done()
    assert fight.blows(fight.done(dice=(1, 5, 1, 5))) == [("Hero", "Pal", [1, 5]), ("Pal", "Hero", [1, 5])]


def test_at_a_table_one_attacked_by_two_keeps_its_dice_and_strikes_back_once():
    fight = table([HERO, PAL], [STRONG_FOE])
    fight.initiative("6 1")
    fight.pass_until("The Assault")
    fight.attack("Hero", "Foe", "5, 1 1, 5, 1, 1; 1 1, 5")
    assert fight.state("Foe") == State(1)
    assert fight.blows(fight.attack("Pal", "Foe", "1, 1 1")) == [("Pal", "Foe", [1, 1, 1])]
    # The Assault is over, so the Wound now counts.
    with pytest.raises(MoreDice, match=r"1 d6 .* defence .* Foe"):
        fight.attack("Hero", "Foe", "1")


def test_at_a_table_the_bot_moves_into_contact_and_saves_its_blows_for_the_assault():
    fight = table("Champion", "Ogre", scenario=arena.level_field(GAME))
    # Left the objective, it would only stand on it and wait.
    fight.move("Champion", "H6")
    fight.model("Ogre").player = BOT
    facts = []
    while not any(fact.kind == "attack" for fact in facts):
        assert fight.battle.round < 5
        if turn.is_due(fight.battle):
            phase, report = fight.battle.phase, turn.take(Play(GAME, fight.battle, RandomDice(fight.dice)))
            facts += [fact for entry in report.entries for fact in entry.facts]
        elif fight.able():
            fight.done()
        else:
            fight.initiative(RED_FIRST)
    assert phase == "The Assault"
    assert [fact.contact for fact in facts if fact.kind == "move"][-1] == [fight.model("Champion").id]
