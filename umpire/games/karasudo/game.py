"""Karasudo as the engine sees it: what it declares, how it words things, and its hooks."""

from collections.abc import Mapping

from umpire.dice.odds import chance_that
from umpire.engine.attacks import Matchup, Outcome
from umpire.engine.game import Game
from umpire.engine.modifiers import InChat, Modifier, for_both, free_bonus
from umpire.engine.report import wielding
from umpire.engine.settings import Setting
from umpire.engine.state import Battle, Modifiers
from umpire.games.karasudo import combat, duel, phases, profile, reading
from umpire.games.karasudo.actions import ACTIONS
from umpire.games.karasudo.combat import damage_of
from umpire.games.karasudo.figures import FIGURES
from umpire.games.karasudo.look import look
from umpire.games.karasudo.profile import Profile
from umpire.games.karasudo.scores import scores
from umpire.games.karasudo.state import Ground, Model, Play, State, damaged
from umpire.games.karasudo.table_rolls import TABLE_ROLLS
from umpire.text.words import count, left_of, percent


class Karasudo(Game[Profile, State]):
    key = "karasudo"
    title = "Karasudo"
    example = "Axel: V3 A3 W3 Aw3 S1 / H6 #2 K6 – Abilities: Armour +2, Shield +1, Axe +2, Melee +2"
    model_state_type = State
    look = staticmethod(look)
    scores = staticmethod(scores)
    deployment_die = phases.DIE
    actions = ACTIONS
    modifiers = (
        Modifier("charge", in_chat=InChat.OWN_CHOICE, aliases=("charging", "charges")),
        Modifier("unarmed", in_chat=InChat.OWN_CHOICE, aliases=("brawl",)),
        Modifier("target cover"),
        Modifier("target heavy cover"),
        *for_both(free_bonus(20)),
    )
    table_rolls = TABLE_ROLLS
    settings = (
        Setting("activation", "alternate", ("alternate", "side"), "one model a turn, or all", with_gm="side"),
        Setting("ties_hit", "no", ("no", "yes"), "whether an attack that equals the defence hits"),
        Setting("missile_force", 3, range(11), "what a shot adds to damage, in place of Vigour"),
    )
    weapon_aliases = dict.fromkeys(("fist", "fists", "hands", "bare hands", "brawl"), "unarmed")
    statistics = {
        name: profile.step(name.lower()) for name in ("Agility", "Vigour", "Awareness", "Health", "Actions")
    }
    figures = FIGURES
    wording = {
        "wound": "{target} takes {damage} and has {condition}",
        "down": "{target} takes {damage} and is down",
        "regenerate": "{target} regenerates {amount} and has {condition}",
        "other": "{actor} spends an Action",
        "lead": "{actor} now leads {side}",
        "lose shield": "{actor} has lost the shield",
    }
    main_house_rules = ("Going down", "Shooting", "Cover", "Leaving melee")

    read = staticmethod(reading.read)
    write = staticmethod(profile.write)
    past_limits = staticmethod(profile.past_limits)
    left_to_players = staticmethod(profile.left_to_players)
    cell = staticmethod(reading.cell)
    derived = staticmethod(profile.derived)
    guesses = staticmethod(profile.guesses)
    about = staticmethod(profile.about)
    build_attack = staticmethod(combat.build_attack)
    duel = staticmethod(duel.duel)
    initiative = staticmethod(phases.initiative)
    end_round = staticmethod(phases.end_round)

    def points(self, profile: Profile) -> int:
        return profile.points

    def describe(self, profile: Profile, state: State) -> str:
        return "down" if state.out else left_of(profile.health - state.lost, profile.health, "Health")

    def strength(self, profile: Profile, state: State) -> float:
        return 1 - state.lost / profile.health

    def wounds_between(self, profile: Profile, before: State, after: State) -> int:
        return after.lost - before.lost

    def wound(self, play: Play, model: Model, amount: int | None, modifiers: Modifiers) -> None:
        model.state = damaged(model.profile, model.state, amount or 1)
        if model.state.out:
            play.cite_house_rule(combat.DOWN_HOUSE_RULE)
        left = self.describe(model.profile, model.state)
        play.record("down" if model.state.out else "wound", None, model, damage=amount or 1, condition=left)

    def restore(self, play: Play, model: Model, amount: int) -> None:
        model.state = damaged(model.profile, model.state, -amount)

    def model_notes(self, ground: Ground, model: Model) -> list[str]:
        return ["shield lost"] if model.state.shield_lost else []

    def leader(self, force: list[Model]) -> Model:
        return phases.leader(force)

    def side_notes(self, battle: Battle[Profile, State], side: int) -> list[str]:
        return [f"led by {phases.leader(models).name}"] if (models := battle.fighting_models(side)) else []

    def turn_notes(self, battle: Battle[Profile, State], side: int) -> list[str]:
        return []

    def actions_left(self, model: Model) -> str:
        return f"{count(model.actions, 'Action')} left"

    def verdict(self, matchup: Matchup[Profile, State], outcome: Outcome[State]) -> str:
        target, left = matchup.target.name, self.describe(matchup.target.profile, outcome.target)
        name, weapon = matchup.attacker.name, combat.weapon_of(matchup)
        how = wielding(weapon.name if weapon else None)
        if damage := damage_of(outcome):
            template = self.wording["down" if outcome.target.out else "wound"]
            return f"{name} hits {how}: {template.format(target=target, damage=damage, condition=left)}"
        result = f"misses {how}" if outcome.detail is None else f"hits {how}, but does no damage"
        return f"{name} {result}: {target} still has {left}"

    def odds_summary(self, matchup: Matchup[Profile, State], odds: Mapping[Outcome[State], float]) -> str:
        hit = chance_that(odds, lambda outcome: outcome.detail is not None)
        mean = sum(chance * damage_of(outcome) for outcome, chance in odds.items())
        return f"Hit {percent(hit)} · mean damage {mean:.1f}"
