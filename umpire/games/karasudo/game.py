"""Karasudo's declarations, and the hooks that the engine calls."""

from umpire.engine.game import Game
from umpire.engine.modifiers import InChat, Modifier, for_both, free_bonus
from umpire.engine.settings import Setting
from umpire.engine.state import Battle, Modifiers, Settings
from umpire.games.karasudo import combat, duel, phases, profile, reading, wording
from umpire.games.karasudo.actions import ACTIONS
from umpire.games.karasudo.profile import Profile
from umpire.games.karasudo.state import Ground, Model, Play, State, damaged
from umpire.text.words import count


class Karasudo(Game[Profile, State]):
    key = "karasudo"
    title = "Karasudo"
    example = "Axel: V3 A3 W3 Aw3 S1 / H6 #2 K6 – Abilities: Armour +2, Shield +1, Axe +2, Melee +2"
    condition_type = State
    actions = ACTIONS
    modifiers = (
        Modifier("charge", in_chat=InChat.OWN_CHOICE, aliases=("charging", "charges")),
        Modifier("unarmed", in_chat=InChat.OWN_CHOICE, aliases=("brawl",)),
        Modifier("target cover"),
        Modifier("target heavy cover"),
        *for_both(free_bonus(20)),
    )
    settings = (
        Setting("activation", "alternate", ("alternate", "side"), "one model a turn, or all", with_gm="side"),
        Setting("ties_hit", "no", ("no", "yes"), "whether an attack that equals the defence hits"),
        Setting("missile_force", 3, range(11), "what a shot adds to damage, in place of Vigour"),
    )
    weapon_aliases = dict.fromkeys(("fist", "fists", "hands", "bare hands", "brawl"), "unarmed")
    statistics = {
        name: profile.step(name.lower()) for name in ("Agility", "Vigour", "Awareness", "Health", "Actions")
    }

    read = staticmethod(reading.read)
    write = staticmethod(profile.write)
    cell = staticmethod(reading.cell)
    derived = staticmethod(profile.derived)
    guesses = staticmethod(profile.guesses)
    about = staticmethod(profile.about)
    condition = staticmethod(wording.condition)
    build_attack = staticmethod(combat.build_attack)
    verdict = staticmethod(wording.verdict)
    odds_summary = staticmethod(wording.odds_summary)
    duel = staticmethod(duel.duel)
    deployment = staticmethod(phases.deployment)
    initiative = staticmethod(phases.initiative)
    end_round = staticmethod(phases.end_round)
    wording = wording.TEMPLATES

    def points(self, profile: Profile) -> int:
        return profile.points

    def fresh(self, profile: Profile, settings: Settings) -> State:
        return State()

    def strength(self, profile: Profile, state: State) -> float:
        return 1 - state.lost / profile.health

    def wound(self, play: Play, model: Model, amount: int | None, modifiers: Modifiers) -> None:
        model.state = damaged(model.profile, model.state, amount or 1)
        if model.state.out:
            play.cite_house_rule(combat.DOWN_HOUSE_RULE)
        left = self.condition(model.profile, model.state)
        play.record("down" if model.state.out else "wound", None, model, damage=amount or 1, condition=left)

    def heal(self, play: Play, model: Model, amount: int | None) -> None:
        if not model.state.lost:
            raise self.already_unhurt(model)
        model.state = damaged(model.profile, model.state, -(amount or 1))
        self.record_healing(play, model)

    def model_notes(self, ground: Ground, model: Model) -> list[str]:
        return ["shield lost"] if model.state.shield_lost else []

    def side_notes(self, battle: Battle[Profile, State], side: int) -> list[str]:
        return [f"led by {phases.leader(models).name}"] if (models := battle.fighting_models(side)) else []

    def actions_left(self, model: Model) -> str:
        return f"{count(model.actions, 'Action')} left"
