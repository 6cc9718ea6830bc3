"""Joyous Heroes as the engine sees it: what it declares, how it words things, and its hooks."""

from collections.abc import Mapping, Sequence

from umpire.dice.odds import chance_that
from umpire.engine.attacks import Matchup, Outcome
from umpire.engine.game import Game
from umpire.engine.modifiers import Modifier, for_both, free_bonus
from umpire.engine.report import wielding
from umpire.engine.settings import Setting
from umpire.engine.state import Modifiers, Settings
from umpire.engine.statistics import item, number
from umpire.errors import Refusal
from umpire.games.joyous import combat, costs, duel, effects, phases, profile, state, wounds
from umpire.games.joyous.actions import ACTIONS, ACTIVATION
from umpire.games.joyous.combat import Winner, earns_effect
from umpire.games.joyous.figures import FIGURES
from umpire.games.joyous.look import look
from umpire.games.joyous.profile import Profile
from umpire.games.joyous.scores import scores
from umpire.games.joyous.state import Ground, Hands, Model, Play, State, describe
from umpire.games.joyous.table_rolls import TABLE_ROLLS
from umpire.text.words import count, percent

_DOWN = Modifier("down", aliases=("knocked down", "prone"))


class Joyous(Game[Profile, State]):
    key = "joyous"
    title = "Joyous Heroes"
    example = "Kagesh: Body 5, Armour 2, Size 2, Sword (Impact 3, steel), Shield, Star, Disarm"
    model_state_type = State
    look = staticmethod(look)
    scores = staticmethod(scores)
    actions = ACTIONS
    modifiers = for_both(
        Modifier("reach", aliases=("reach advantage",)),
        _DOWN,
        Modifier("friends", range(11), aliases=("friend",)),
        free_bonus(10),
    )
    wound_modifiers = (_DOWN,)
    table_rolls = TABLE_ROLLS
    settings = (
        Setting("move", 8, range(1, 25), "how many inches a figure moves"),
        Setting("headlong_dice", 2, range(7), "the extra dice for a Headlong attack"),
        Setting("reach_dice", 1, range(7), "the extra dice for Reach Advantage"),
    )
    statistics = {
        **{name: number(name.lower()) for name in ("Body", "Armour", "Size")},
        **{trait: item("traits", trait) for trait in profile.TRAITS},
    }
    figures = FIGURES
    cost_factors = staticmethod(costs.factors)
    wording = {
        "round": "Round {round}: {side} to act",
        "idle round": "Round {round}: nobody can act",
        "wound": "{target} is {condition}",
        "stand up": "{actor} stands up",
        "pick up": "{actor} is armed again",
        "knock down": "{target} is knocked down",
        "push back": "{actor} pushes {target} back {where}, and follows",
        "obstacle": "{actor} pushes {target} back against an obstacle, and has Reach Advantage",
        "push to obstacle": (
            "{actor} pushes {target} back {where}, against an obstacle, and has Reach Advantage"
        ),
        "hazard": "{actor} pushes {target} back into a hazard: {target} is {condition}",
        "push to hazard": "{actor} pushes {target} back {where}, into a hazard: {target} is {condition}",
        "maneuver": "{actor} maneuvers round {target}",
        "maneuver to": "{actor} maneuvers round {target} to {square}",
        "fall back": "{actor} falls back {where}, and {target} follows",
        "disarm": "{actor} disarms {target}",
        "disarm failed": "{actor} fails to disarm {target}",
        "counterstrike": "{actor} counterstrikes: {target} is {condition}",
        "counterstrike saved": "{actor} counterstrikes: Evenly Matched",
        "counterstrike failed": "{actor}’s counterstrike misses",
        "break": "{actor} breaks {target}’s {item}",
        "break failed": "{target}’s {item} holds",
    }
    headlines = {
        "miss": "{actor} attacks {target}{times}: Evenly Matched",
        "knock down": "{actor} knocks {target} down",
        "break failed": "{actor} fails to break {target}’s {item}",
    }
    shared_headlines = {"stand up": "{actors} stand up"}
    bookkeeping = ("idle round",)
    main_house_rules = ("Activation", "Movement", "Extra dice", "Combat Effects")

    read = staticmethod(profile.read)
    write = staticmethod(profile.write)
    past_limits = staticmethod(profile.past_limits)
    left_to_players = staticmethod(profile.left_to_players)
    cell = staticmethod(profile.cell)
    describe = staticmethod(state.describe)
    build_attack = staticmethod(combat.build_attack)
    duel = staticmethod(duel.duel)
    initiative = staticmethod(phases.initiative)
    end_activation = staticmethod(phases.end_activation)
    end_round = staticmethod(phases.end_round)
    default_choice = staticmethod(effects.default_choice)

    def fresh(self, profile: Profile, settings: Settings) -> State:
        return State(star_dice=profile.body if "Star" in profile.traits else 0)

    def strength(self, profile: Profile, state: State) -> float:
        return float(not state.out)

    def stamina(self, profile: Profile, state: State) -> float:
        """Count each Star die as a life, since it stops about one wound."""
        return 0.0 if state.out else (1 + state.star_dice) / (1 + self.fresh(profile, {}).star_dice)

    def wound(self, play: Play, model: Model, amount: int | None, modifiers: Modifiers) -> None:
        """Apply a row of the results table, with no save, or knock the figure down."""
        if not modifiers:
            model.state = wounds.wounded(model.state, amount or 1)
        elif amount:
            raise Refusal("A figure is either wounded or knocked down. Give the amount, or down, not both.")
        else:
            model.change_state(down=True)
        play.record("wound", None, model, condition=self.describe(model.profile, model.state))

    def restore(self, play: Play, model: Model, amount: int) -> None:
        model.change_state(out=False, dead=False, down=False)

    def model_notes(self, ground: Ground, model: Model) -> list[str]:
        now = model.state
        notes = {
            count(now.star_dice, "Star die", "Star dice"): "Star" in model.profile.traits,
            "disarmed": now.disarmed,
            "weapon broken": now.weapon_broken,
            "shield broken": now.shield_broken,
            "Reach Advantage": now.cornered,
        }
        return [note for note in notes if notes[note] and not now.out]

    def actions_left(self, model: Model) -> str:
        if model.state.down:
            return "to stand up"
        return "a move and a melee left" if model.actions == ACTIVATION else "a melee left"

    def arms(self, model: Model) -> Sequence[str]:
        held = Hands(model.profile, model.state).weapon
        return [held.name if held else "unarmed"]

    def verdict(self, matchup: Matchup[Profile, State], outcome: Outcome[State]) -> str:
        attacker, target = matchup.attacker, matchup.target
        held = Hands(attacker.profile, attacker.state).weapon
        attack = f"{attacker.name} attacks {target.name} {wielding(held.name if held else None)}"
        if outcome.detail is None:
            return f"{attack}: Evenly Matched"
        won = outcome.detail is Winner.ATTACKER
        if earns_effect(outcome):
            return f"{attack}: Evenly Matched, but {(attacker if won else target).name} earns a Combat Effect"
        loser, state = (target, outcome.target) if won else (attacker, outcome.attacker)
        return f"{attack}: {loser.name} is {describe(loser.profile, state)}"

    def odds_summary(self, matchup: Matchup[Profile, State], odds: Mapping[Outcome[State], float]) -> str:
        wins = chance_that(odds, lambda outcome: outcome.detail is Winner.ATTACKER)
        ties = chance_that(odds, lambda outcome: outcome.detail is None)
        results = f"Win {percent(wins)} · tie {percent(ties)} · lose {percent(1 - wins - ties)}"
        return f"{results} · Combat Effect {percent(chance_that(odds, earns_effect))}"
