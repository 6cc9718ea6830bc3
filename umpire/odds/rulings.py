"""An attack that is only asked about, and changes no battle."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from umpire.dice.requests import RollOff
from umpire.dice.sources import MoreDice, TableDice, ThrownDice
from umpire.engine import orders, parse_order, wording
from umpire.engine.actions import Strike
from umpire.engine.attacks import Matchup
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.play import Play, ground_of
from umpire.engine.report import Report, mention
from umpire.engine.state import Battle, Mode, Model, Order, Settings, copy_of, square_of
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.roster import recruits
from umpire.roster.forces import Character
from umpire.roster.recruits import NameResolver
from umpire.text import lookup
from umpire.text.words import clip, listing

_ROLES = ("Attacker", "Target")


class Question(Struct, frozen=True, omit_defaults=True):
    """An attack that someone has asked about, for a ruling or for its odds."""

    game_key: str
    attacker: Character
    target: Character
    weapon: str | None = None
    modifiers: str | None = None
    profiles: tuple[Character, ...] = ()
    """Those that were typed out. They stand for no model of a battle."""
    remarks: tuple[str, ...] = ()
    """On how each of `profiles` was read."""

    @property
    def game(self) -> Game:
        return GAMES[self.game_key]

    @property
    def pair_key(self) -> str:
        """What tells these two from another pair: their names, and the profiles that belong to no name."""
        return "\n".join([self.attacker.name, self.target.name, *(it.details for it in self.profiles)])

    def fielded(self, running: Battle | None) -> list[Model | None]:
        """Return the model of a running battle that each of the two is, if any."""
        models = running.models if running and running.game == self.game_key else []
        by_character = {recruits.as_character(model): model for model in models}
        return [None if it in self.profiles else by_character.get(it) for it in (self.attacker, self.target)]

    def _facing(self, running: Battle | None) -> tuple[int, int] | None:
        """Return the ids of the two, if they are enemies who are both still in the running battle."""
        one, other = self.fielded(running)
        if one and other and one.fights and other.present and one.side != other.side:
            return one.id, other.id
        return None

    def battle(self, house_rules: Settings, running: Battle | None = None) -> Battle:
        """Make a battle of the two alone. A real model brings its condition, its cover and its settings."""
        game, fielded = self.game, self.fielded(running)
        settings = running.settings if running and any(fielded) else game.defaults() | house_rules
        battle: Battle = Battle(game.key, Mode.TABLE, 0, settings, game.state_type(), sides=list(_ROLES))
        twins = self.attacker.name == self.target.name
        for side, (character, real) in enumerate(zip((self.attacker, self.target), fielded, strict=True)):
            if not real and character.details == recruits.SECRET:
                raise Refusal(f"Only the game master sees the statistics of {character.name}.")
            sheet = real.sheet if real else game.sheet(character.details)
            name = f"{character.name} {side + 1}" if twins else character.name
            fresh = game.fresh(sheet.profile, settings)
            model = Model(side, name, side, 0, sheet, fresh, marks=(real or character).marks)
            if running and real and real.present:
                model.state, model.did, model.declared = real.state, real.did, real.declared
                if isinstance(ground := ground_of(game, running), Map):
                    model.declared += (str(ground.board.terrain(square_of(real))),)
            battle.models.append(model)
        if not battle.models[0].fights:
            raise Refusal(f"{self.attacker.name} cannot attack. Make it the target.")
        return battle

    def _order(self, ground: Ground, attacker: Model, target: Model) -> tuple[Strike, Order]:
        """Read the attack as /attack does, whoever's turn it is and however far apart they stand."""
        order = parse_order.attack(self.game, ground, attacker, target, self.weapon, self.modifiers)
        strike = self.game.action(order.action, ground.battle)
        assert isinstance(strike, Strike)
        if why := strike.unsuitable(ground, attacker, target):
            raise Refusal(why)
        return strike, order

    def matchup(self, battle: Battle) -> Matchup:
        """Return the attack in a battle of the two alone."""
        ground, (attacker, target) = Ground(battle), battle.models
        strike, order = self._order(ground, attacker, target)
        return strike.matchup(ground, attacker, target, order)

    def _set_up(
        self, house_rules: Settings, running: Battle | None, dice: ThrownDice
    ) -> tuple[Play, Strike, Order]:
        """Bring an unsaved battle to the moment of the attack. Rulings and odds both start here."""
        facing = self._facing(running)
        battle = copy_of(running) if running and facing else self.battle(house_rules, running)
        play = Play(self.game, battle, dice)
        ground, (attacker, target) = play.ground, map(battle.model, facing or (0, 1))
        strike, order = self._order(ground, attacker, target)
        if battle.choice:
            chooser = battle.model(battle.choice.model)
            orders.close_choice(play)
            if why := orders.objection(ground, strike, order, enforced=False):
                raise Refusal(f"{chooser.name} has a choice to make first. By its default: {why}")
        if not battle.at_table:
            # A table waives turn and cost, and strikes at once. What it would leave to its players is stated.
            worked_out = strike.situation(ground, attacker, target)
            battle.mode = Mode.TABLE
            strike = next(it for it in self.game.strikes_in(battle) if it.key == strike.key)
            at_table = strike.situation(ground, attacker, target)
            extra = {name: n for name, n in worked_out.items() if name not in at_table}
            order = replace(order, modifiers=extra | order.modifiers)
        return play, strike, order

    def rule(
        self,
        house_rules: Settings,
        dice: ThrownDice,
        running: Battle | None = None,
        notes: Sequence[str] = (),
    ) -> Report:
        """Make the attack with the code that /attack runs, and record nothing."""
        play, strike, order = self._set_up(house_rules, running, dice)
        play.cite_house_rule(strike.house)
        strike.perform(play, play.battle.model(order.model), order)
        if not self._facing(running):
            # These are remarks on an army, such as the tokens that it lacks, and two alone have none.
            play.report.small_print.clear()
        for note in (*notes, *self._small_print(house_rules, running), "a ruling: nothing was recorded"):
            play.remark(note)
        return play.finish()

    def weighed(self, house_rules: Settings, running: Battle | None) -> tuple[Matchup, list[str]]:
        """Return the attack that `rule` would roll, and its small print. Refuses whatever `rule` would."""
        try:
            play, strike, order = self._set_up(house_rules, running, TableDice(""))
        except MoreDice:
            raise Refusal(
                "The odds depend on a choice that is still open in this battle. Make it first."
            ) from None
        attacker = play.battle.model(order.model)
        matchup = strike.matchup(play.ground, attacker, play.ground.target_of(order), order)
        with suppress(MoreDice):
            strike.perform(play, attacker, order)
        return matchup, self._small_print(house_rules, running)

    def _small_print(self, house_rules: Settings, running: Battle | None) -> list[str]:
        """Say who each was taken to be, and what was counted, where the names alone do not."""
        game, fielded, notes = self.game, self.fielded(running), []
        for character, real in zip((self.attacker, self.target), fielded, strict=True):
            if character in self.profiles:
                notes.append(f"{character.name} read as {clip(character.details, 200)}")
                notes += (
                    said for it, said in zip(self.profiles, self.remarks, strict=False) if it == character
                )
            elif real and real.present:
                notes.append(f"{real.name} as in this battle: {game.describe(real.profile, real.state)}")
            elif real or any(fielded):
                where = "out of" if real else "not in"
                notes.append(f"{character.name} is {where} this battle, so starts unhurt")
        if not running or running.game != game.key:
            return list(dict.fromkeys(notes))
        if self._facing(running):
            notes += ["the open choice is taken by its default"] if running.choice else []
        elif any(real and real.present for real in fielded):
            notes.append("not two enemies in this battle, so only their condition and cover count")
        here = game.defaults(not running.at_table, running.gm is not None) | house_rules
        for name, value in ((setting.name, here[setting.name]) for setting in game.settings):
            if (kept := running.settings.get(name, value)) != value:
                notes.append(
                    f"{name} is {kept}, as this battle began, not this channel’s {value}"
                    if any(fielded)
                    else f"{name} is this channel’s {value}, not this battle’s {kept}"
                )
        return list(dict.fromkeys(notes))


def checked_weapon(game: Game, attacker: Character, weapon: str | None, modifiers: str | None) -> str | None:
    """Return the weapon as the game spells it, or refuse one that could be used on no target at all."""
    if attacker.details == recruits.SECRET:
        return weapon
    battle = Question(game.key, attacker, replace(attacker, name="")).battle({})
    model, double = battle.models
    order = parse_order.attack(game, Ground(battle), model, double, weapon, modifiers)
    is_modifier = weapon and lookup.exactly(weapon, game.modifiers, lambda modifier: modifier.name)
    return weapon if not weapon or is_modifier else order.choice or weapon


def ask(
    known: Sequence[NameResolver],
    attacker: str,
    target: str,
    weapon: str | None,
    modifiers: str | None,
    elsewhere: Iterable[NameResolver] = (),
) -> Question:
    """Read two names or profiles. Given several games, take the one that both belong to.

    If none can read them, try any game in `elsewhere` that has more of the two by their whole names.
    """

    def is_whole(names: NameResolver, typed: str) -> bool:
        try:
            return names.whole(typed) is not None
        except Refusal:
            # The name is known, though it may stand for several, or for one who cannot be read.
            return True

    def has(names: NameResolver) -> int:
        return is_whole(names, attacker) + is_whole(names, target)

    scores = list(map(has, known))
    questions, slips = [], list[list[Refusal]]()
    for names in (names for names, score in zip(known, scores, strict=True) if score == max(scores)):
        named, refusals = [], []
        for text, role in zip((attacker, target), _ROLES, strict=True):
            try:
                named.append(names.one(text, role))
            except Refusal as refusal:
                refusals.append(refusal)
        if refusals:
            slips.append(refusals)
        else:
            typed_out = [it for it in named if it.is_profile]
            profiles, remarks = tuple(it.character for it in typed_out), tuple(it.remarks for it in typed_out)
            both = named[0].character, named[1].character
            questions.append(Question(names.game.key, *both, weapon, modifiers, profiles, remarks))
    if len(questions) == 1:
        return questions[0]
    if questions:
        titles = listing((question.game.title for question in questions), "or")
        raise Refusal(f"That could be {titles}. Say which, with game.")
    if better := [names for names in elsewhere if has(names) > max(scores)]:
        return ask(better, attacker, target, weapon, modifiers)
    # If only one game can read either of the two, that is the game, and its complaint is the useful one.
    if len(likely := [refusals for refusals in slips if len(refusals) == 1] or slips) == 1:
        raise likely[0][0]
    raise Refusal(
        f"No battle here, and no one game, has both “{clip(attacker, 40)}” and “{clip(target, 40)}”. "
        "Check the names, or say which game it is, with game."
    )


def roll_off(asker: int, dice: ThrownDice) -> Report:
    """Roll a d6 against a d6, to settle what the rules do not."""
    winner, _ = dice.roll(RollOff(6, (0, 0)), "the roll-off")
    throws = [f"🎲{mine} against 🎲{theirs}" for mine, theirs in dice.throws]
    entry = wording.notice("roll-off lost" if winner else "roll-off won", throws, player=mention(asker))
    return Report([entry], house=["a roll-off settles a doubt"], faces=dice.faces)
