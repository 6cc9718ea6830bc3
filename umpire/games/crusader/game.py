"""Crusader, as the engine sees it."""

from collections.abc import Sequence

from umpire.engine.game import Game
from umpire.engine.modifiers import InChat, Modifier, for_both
from umpire.engine.settings import Setting
from umpire.engine.state import Settings
from umpire.engine.statistics import ladder, number
from umpire.games.crusader import columns, combat, phases, profile, reading, wording, wounds
from umpire.games.crusader.actions import ACTIONS
from umpire.games.crusader.moves import IF_CHARGED
from umpire.games.crusader.profile import RANGES, Profile
from umpire.games.crusader.state import BattleState, Ground, Model, State, strength, unit_of
from umpire.text.words import listing


class Crusader(Game[Profile, State]):
    key = "crusader"
    title = "Crusader"
    example = "Saxon Fyrd (8): Trained average poor 3 2 0 6 4 Light infantry, spear, 20 points"
    condition_type = State
    state_type = BattleState
    actions = ACTIONS
    modifiers = (
        Modifier("charge", in_chat=InChat.OWN_CHOICE, aliases=("charging", "charges")),
        Modifier("flank", aliases=("flanking", "the flank", "target flank", "target flanked")),
        Modifier("target cover"),
        *for_both(Modifier("shaken", ruling_only=True)),
        Modifier("target caught"),
    )
    wound_modifiers = (Modifier("shaken", aliases=("shake",)), Modifier("routed", aliases=("rout", "routs")))
    settings = (
        Setting("activation", "alternate", ("alternate", "side"), "one unit a turn, or all", in_chat="side"),
        Setting("to_hit", 7, range(2, 11), "what a d10 needs to wound, before modifiers"),
        Setting("morale_target", 6, range(1, 17), "what a morale test needs to hold"),
    )
    weapon_aliases = {f"{weapon}s": weapon for weapon in RANGES}
    round_word = "Turn"
    square_inches = 2
    statistics = {
        "Morale": profile.step_morale,
        "CS": ladder("cs", profile.SKILLS),
        "BS": ladder("bs", profile.SKILLS),
        "T&L": number("training"),
        "Move": number("move"),
        "Stands": number("stands"),
    }

    split = staticmethod(columns.split)
    cell = staticmethod(columns.cell)
    read = staticmethod(reading.read)
    write = staticmethod(profile.write)
    derived = staticmethod(profile.derived)
    condition = staticmethod(wording.condition)
    odds_row = staticmethod(wording.odds_row)
    odds_summary = staticmethod(wording.odds_summary)
    about = staticmethod(wording.about)
    strength = staticmethod(strength)
    build_attack = staticmethod(combat.build_attack)
    verdict = staticmethod(wording.verdict)
    wound = staticmethod(wounds.wound)
    heal = staticmethod(wounds.heal)
    initiative = staticmethod(phases.initiative)
    before_passing = staticmethod(phases.before_passing)
    after_action = staticmethod(phases.after_action)
    play_unasked = staticmethod(phases.play_unasked)
    wording = wording.TEMPLATES

    def points(self, profile: Profile) -> int | None:
        return profile.cost

    def fresh(self, profile: Profile, settings: Settings) -> State:
        return State()

    def model_details(self, ground: Ground, model: Model) -> list[str]:
        return [unit_of(model).formation]

    def table_details(self, model: Model) -> list[str]:
        return [f"Wnd {model.profile.wnd}", f"Move {model.profile.move}″ (×2: {model.profile.double_move}″)"]

    def chat_notes(self, ground: Ground, model: Model) -> list[str]:
        if foes := listing((foe.name for foe in ground.foes_touching(model)), most=2):
            return [f"fighting {foes}"]
        return ["flees if charged"] if IF_CHARGED.flees(ground, model) else []

    def actions_left(self, model: Model) -> str:
        return "yet to act"

    def arms(self, model: Model) -> Sequence[str]:
        return model.profile.notes
