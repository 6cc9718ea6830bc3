"""An attack that is only asked about, and changes no battle."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from umpire import lookup
from umpire.battle import typed
from umpire.battle.ground import Ground
from umpire.battle.play import Play, ground_of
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
    profiles: tuple[Character, ...] = ()
    """Those that were typed out. They stand for no model of a battle."""

    @property
    def game(self) -> Game:
        return GAMES[self.game_key]

    def fielded(self, running: Battle | None) -> list[Model | None]:
        """The model of a running battle that each of the two is, if any."""
        models = running.models if running and running.game == self.game_key else []
        by_character = {recruits.as_character(model): model for model in models}
        return [None if it in self.profiles else by_character.get(it) for it in (self.attacker, self.target)]

    def battle(self, house_rules: Settings, running: Battle | None = None) -> Battle:
        """The two alone, in a battle that is never saved. A real model brings its state and rules."""
        game, fielded = self.game, self.fielded(running)
        settings = running.settings if running and any(fielded) else game.defaults() | house_rules
        battle: Battle = Battle(game.key, Mode.TABLE, 0, settings, sides=["Attacker", "Target"])
        twins = self.attacker.name == self.target.name
        for side, (character, real) in enumerate(zip((self.attacker, self.target), fielded, strict=True)):
            sheet = game.sheet(character.details)
            name = f"{character.name} {side + 1}" if twins else character.name
            state = real.state if real and real.present else game.fresh(sheet.profile, settings)
            battle.models.append(Model(side, name, side, 0, sheet, state, marks=real.marks if real else ()))
        if not battle.models[0].fights:
            raise Refusal(f"{self.attacker.name} cannot attack. Make it the target.")
        return battle

    def small_print(self, running: Battle | None) -> list[str]:
        """Who each was taken to be, where the name alone does not say."""
        fielded, notes = self.fielded(running), []
        for character, real in zip((self.attacker, self.target), fielded, strict=True):
            if character in self.profiles:
                notes.append(f"{character.name} read as {clip(character.details, 200)}")
            elif real and real.present:
                notes.append(
                    f"{real.name} as in this battle: {self.game.condition(real.profile, real.state)}"
                )
            elif real or any(fielded):
                notes.append(
                    f"{character.name} is {'out of' if real else 'not in'} this battle, so starts unhurt"
                )
        return list(dict.fromkeys(notes))

    def matchup(self, battle: Battle) -> Matchup:
        attacker, target = battle.models
        return matchup_for(self.game, Ground(battle), attacker, target, self.weapon, self.modifiers)

    def weighed(self, house_rules: Settings, running: Battle | None) -> Matchup:
        """For odds. Between two models of a running battle, where they stand counts too."""
        attacker, target = self.fielded(running)
        if running and attacker and target:
            ground = ground_of(self.game, running)
            return matchup_for(self.game, ground, attacker, target, self.weapon, self.modifiers)
        return self.matchup(self.battle(house_rules, running))

    def rule(self, house_rules: Settings, dice: Thrown, running: Battle | None = None) -> Report:
        battle = self.battle(house_rules, running)
        play = Play(self.game, battle, dice)
        attacker, target = battle.models
        land(play, attacker, target, self.matchup(battle))
        for note in (*self.small_print(running), "a ruling: nothing was recorded"):
            play.remark(note)
        return play.finish()


def checked_weapon(game: Game, attacker: Character, weapon: str | None, modifiers: str | None) -> str | None:
    """The weapon as the game spells it. Refuses what could be used on no target at all."""
    battle = Question(game.key, attacker, replace(attacker, name="")).battle({})
    model, double = battle.models
    order = typed.attack(game, Ground(battle), model, double, weapon, modifiers)
    is_modifier = weapon and lookup.exactly(weapon, game.modifiers, lambda modifier: modifier.name)
    return weapon if not weapon or is_modifier else order.choice or weapon


def ask(
    known: Mapping[Game, list[Pick]],
    attacker: str,
    target: str,
    weapon: str | None,
    modifiers: str | None,
    fielded: Sequence[Model] = (),
) -> Question:
    """Reads two names or profiles. Given several games, takes the one that both belong to."""

    def exact(game: Game) -> int:
        return sum(
            bool(lookup.exactly(name, known[game], lambda pick: pick.name)) for name in (attacker, target)
        )

    best = max(map(exact, known))
    questions, slips = [], list[list[Refusal]]()
    for game in (game for game in known if exact(game) == best):
        named, refusals = [], []
        for text, role in ((attacker, "Attacker"), (target, "Target")):
            try:
                named.append(recruits.one(game, text, known[game], role, fielded))
            except Refusal as refusal:
                refusals.append(refusal)
        if refusals:
            slips.append(refusals)
        else:
            profiles = tuple(it.character for it in named if it.is_profile)
            questions.append(
                Question(game.key, named[0].character, named[1].character, weapon, modifiers, profiles)
            )
    if len(questions) == 1:
        return questions[0]
    if questions:
        raise Refusal(
            f"That could be {listing((q.game.title for q in questions), 'or')}. Say which, with game."
        )
    # If only one game can read either of the two, that is the game, and its complaint is the useful one.
    if len(likely := [refusals for refusals in slips if len(refusals) == 1] or slips) == 1:
        raise likely[0][0]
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
