"""Profiles and battles that HAVOC's tests share."""

from tests.support.maps import scenario_file
from tests.support.skirmish import Skirmish
from umpire.games.havoc import tokens
from umpire.games.havoc.standing_orders import banner_dice
from umpire.games.registry import GAMES
from umpire.odds.rulings import Question
from umpire.roster.forces import read_line

GAME = GAMES["havoc"]
RED_FIRST = (6, 1)
PLAIN = "MOV 5, MAD 2, RDF 1, DMG 1, ARM 1"
HERO, FOE, PAL = f"Hero: {PLAIN}, Wounds", f"Foe: {PLAIN}, Wounds", f"Pal: {PLAIN}"
ARCHER = f"Archer: {PLAIN}, RAT 2, range 6, Wounds"
SEER, BEARER = f"Seer: {PLAIN}, RAT 1, Magus", f"Bearer: {PLAIN}, Standard Bearer"
CHAMPION = "Champion: MOV 5, MAD 4, RDF 2, DMG 3, ARM 2, Wounds"
RONIN = "Ronin: MOV 5, MAD 3, RDF 2, DMG 2, ARM 2, Wounds"
BOWMAN = "Bowman: MOV 5, MAD 2, RAT 3, RDF 2, DMG 1, ARM 1, Wounds"


class HavocSkirmish(Skirmish):
    def __init__(self, red, blue, mode="table", **options):
        super().__init__("havoc", red, blue, mode, **options)

    def shoot(self, shooter, target="Foe", dice=(), modifiers=None):
        return self.attack(shooter, target, dice, "ranged", modifiers)

    def pass_until(self, phase, dice=()):
        """End turns until this phase opens, and return what the last of them did."""
        self.dice.load(*dice)
        while self.battle.phase != phase:
            happened = self.done()
        return happened

    def blows(self, happened):
        """Return each attack's striker, target and dice."""
        attacks = (fact for fact in happened.facts if fact.kind == "attack")
        return [
            (self.battle.model(it.actor).name, self.battle.model(it.target).name, it.dice) for it in attacks
        ]

    def tokens_left(self):
        return [tokens.left(self.battle, side) for side in (0, 1)]

    def augmentation(self, name):
        return tokens.augmentation(self.battle, self.model(name))

    def banner_dice(self):
        """Return the dice gained by each model that has the banner."""
        gains = {model.name: banner_dice(self.ground, model) for model in self.battle.models}
        return {name: dice for name, dice in gains.items() if dice}


def table(red, blue, **options):
    return HavocSkirmish(red, blue, **options)


def chat(red, blue, **options):
    """Begin a chat game with no map, in which Red has Momentum."""
    return HavocSkirmish(red, blue, "chat", dice=RED_FIRST, **options)


def mapped(red, blue, cover="", **squares):
    """Begin a chat game on two rows of open ground, with `cover` in a column of the first row."""
    rows = ["".join("*" if column == cover else "." for column in "ABCDEFGHIJKLMNOP"), "." * 16]
    _, text = scenario_file(rows, "A1, A2", "P1, P2", game="havoc")
    fight = chat(red, blue, scenario=text.decode())
    fight.pass_until("Phase 1", RED_FIRST)
    fight.place(**squares)
    return fight


def question(attacker, target=RONIN, weapon=None, modifiers=None):
    return Question("havoc", read_line(GAME, attacker)[0], read_line(GAME, target)[0], weapon, modifiers)
