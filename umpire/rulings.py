"""An attack between two characters who are in no battle."""

from collections.abc import Mapping

from msgspec import Struct

from umpire import lookup
from umpire.battle import typed
from umpire.battle.ground import Ground
from umpire.battle.play import Play
from umpire.battle.state import Battle, Mode, Model, Settings
from umpire.dice.requests import RollOff
from umpire.dice.sources import Thrown
from umpire.errors import Refusal
from umpire.games.actions import Strike, land
from umpire.games.attacks import Matchup
from umpire.games.game import Game
from umpire.games.registry import GAMES
from umpire.report import Passage, Report, mention
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.roster.recruits import Pick
from umpire.words import clip, listing


def matchup_for(
    game: Game, ground: Ground, attacker: Model, target: Model, weapon: str | None, modifiers: str | None
) -> Matchup:
    """The attack as asked, whoever's turn it is and however far apart they stand."""
    if attacker is target:
        raise Refusal(f"{attacker.name} cannot be its own target. Name another model.")
    if gone := [model.name for model in (attacker, target) if not model.present]:
        raise Refusal(f"{gone[0]} is out of the battle. Name another model.")
    order = typed.attack(game, ground, attacker, target, weapon, modifiers)
    strike = game.action(order.action)
    assert isinstance(strike, Strike)
    if why := strike.unsuitable(ground, attacker, target):
        raise Refusal(why)
    return strike.matchup(ground, attacker, target, order)


class Question(Struct, frozen=True, omit_defaults=True):
    game_key: str
    attacker: Character
    target: Character
    weapon: str | None = None
    modifiers: str | None = None

    @property
    def game(self) -> Game:
        return GAMES[self.game_key]

    def battle(self, house_rules: Settings) -> Battle:
        """The two alone and unhurt, in a battle that is never saved."""
        game, settings = self.game, self.game.defaults() | house_rules
        battle: Battle = Battle(game.key, Mode.TABLE, 0, settings, sides=["Attacker", "Target"])
        twins = self.attacker.name == self.target.name
        for side, character in enumerate((self.attacker, self.target)):
            sheet, name = game.sheet(character.details), character.name + f" {side + 1}" * twins
            battle.models.append(Model(side, name, side, 0, sheet, game.fresh(sheet.profile, settings)))
        if not battle.models[0].fights:
            raise Refusal(f"{self.attacker.name} cannot attack. Make it the target.")
        return battle

    def matchup(self, battle: Battle) -> Matchup:
        attacker, target = battle.models
        return matchup_for(self.game, Ground(battle), attacker, target, self.weapon, self.modifiers)

    def rule(self, house_rules: Settings, dice: Thrown) -> Report:
        battle = self.battle(house_rules)
        play = Play(self.game, battle, dice)
        attacker, target = battle.models
        land(play, attacker, target, self.matchup(battle))
        play.remark("a ruling: nothing was recorded")
        return play.finish()


def ask(
    known: Mapping[Game, list[Pick]], attacker: str, target: str, weapon: str | None, modifiers: str | None
) -> Question:
    """Reads two names or profiles. Given several games, takes the one that both belong to."""

    def exact(game: Game) -> int:
        return sum(
            bool(lookup.exactly(name, known[game], lambda pick: pick.name)) for name in (attacker, target)
        )

    best = max(map(exact, known))
    questions, slips = [], []
    for game in (game for game in known if exact(game) == best):
        try:
            first = recruits.one(game, attacker, known[game], "Attacker")
            second = recruits.one(game, target, known[game], "Target")
            questions.append(Question(game.key, first, second, weapon, modifiers))
        except Refusal as slip:
            slips.append(slip)
    if len(questions) == 1:
        return questions[0]
    if questions:
        raise Refusal(
            f"That could be {listing((q.game.title for q in questions), 'or')}. Say which, with game."
        )
    if len(slips) == 1:
        raise slips[0]
    raise Refusal(
        f"No battle here, and no one game, has both “{clip(attacker, 40)}” and “{clip(target, 40)}”. "
        "Check the names, or say which game it is, with game."
    )


def roll_off(asker: int, dice: Thrown) -> Report:
    """Settles what the rules do not."""
    winner, _ = dice.roll(RollOff(6, (0, 0)), "the roll-off")
    throws = [f"🎲{mine} against 🎲{theirs}" for mine, theirs in dice.throws]
    verdict = f"{mention(asker)} {'loses' if winner else 'wins'} the roll-off"
    return Report([Passage(verdict, throws)], house=["a roll-off settles a doubt"], faces=dice.faces)
