"""How Crusader's parts fit the umpire."""

from collections.abc import Mapping, Sequence

from umpire.engine.attacks import Matchup, Outcome
from umpire.engine.game import Game
from umpire.engine.modifiers import InChat, Modifier, for_both
from umpire.engine.settings import Setting
from umpire.engine.state import Modifiers, Settings
from umpire.engine.statistics import ladder, number
from umpire.errors import Refusal
from umpire.games.crusader import columns, combat, phases, profile, reading
from umpire.games.crusader.actions import ACTIONS
from umpire.games.crusader.moves import IF_CHARGED, doubled, unit_of
from umpire.games.crusader.profile import RANGES, Profile
from umpire.games.crusader.state import (
    BattleState,
    Ground,
    Model,
    Play,
    State,
    Unit,
    condition,
    odds_row,
    rout,
    shake,
    standing,
    strength,
)
from umpire.text.words import count, listing, percent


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
    condition = staticmethod(condition)
    odds_row = staticmethod(odds_row)
    strength = staticmethod(strength)
    build_attack = staticmethod(combat.build_attack)
    verdict = staticmethod(combat.verdict)
    initiative = staticmethod(phases.initiative)
    end_activation = staticmethod(phases.end_activation)
    after_action = staticmethod(phases.after_action)

    def points(self, profile: Profile) -> int | None:
        return profile.cost

    def about(self, profile: Profile) -> list[str]:
        assumed = " (the width is our default)" if profile.wide is None else ""
        lines = [
            f"Formation: {Unit(profile, State()).formation}{assumed}",
            f"Move {profile.move}″; charge, march or rout {2 * profile.move}″",
        ]
        if profile.cost is not None:
            lines.append(f"{profile.cost} points: {count(profile.stands, 'stand')} at {profile.points}")
        return lines

    def fresh(self, profile: Profile, settings: Settings) -> State:
        return State()

    def wound(self, play: Play, model: Model, amount: int | None, modifiers: Modifiers) -> None:
        """With a modifier and no amount, it records the morale result alone."""
        if wounds := amount or int(not modifiers):
            before = unit_of(model)
            model.state = before.hurt(wounds)
            lost, wnd = before.stands - unit_of(model).stands, model.profile.wnd
            carried = f" + {odd} carried" if (odd := before.state.wounds % wnd) else ""
            play.show(f"{count(wounds, 'wound')}{carried} at Wnd {wnd}: {count(lost, 'stand')} lost")
        if "shaken" in modifiers:
            model.state = shake(model.state)
        if "routed" in modifiers:
            model.state = rout(model.state)
        play.say(standing(model.name, model.profile, model.state))

    def heal(self, play: Play, model: Model, amount: int | None) -> None:
        if not model.state.wounds and not model.state.out:
            way = "steady, or rally to roll for it" if play.battle.at_table else "rally"
            cure = f" To steady it, use /act with {way}." if model.state.shaken else ""
            raise Refusal(f"{model.name}: already unhurt.{cure}")
        play.show(f"{count(min(amount or 1, model.state.wounds), 'wound')} healed")
        model.state = unit_of(model).hurt(-(amount or 1))
        play.say(f"{model.name}: healed, {condition(model.profile, model.state)}")

    def model_details(self, ground: Ground, model: Model) -> list[str]:
        """Players at a table have measuring to do, so they are given the distances."""
        distances = [f"Wnd {model.profile.wnd}", f"Move {model.profile.move}″ (×2: {doubled(model)}″)"]
        return [unit_of(model).formation, *(distances if ground.battle.at_table else ())]

    def model_notes(self, ground: Ground, model: Model) -> list[str]:
        if ground.battle.at_table:
            return []
        foes = listing((foe.name for foe in ground.foes_touching(model)), most=2)
        if foes:
            return [f"fighting {foes}"]
        return ["flees if charged"] if IF_CHARGED.flees(ground, model) else []

    def actions_left(self, model: Model) -> str:
        return "yet to act"

    def arms(self, model: Model) -> Sequence[str]:
        return model.profile.notes

    def odds_summary(self, matchup: Matchup[Profile, State], odds: Mapping[Outcome[State], float]) -> str:
        before = matchup.target.state.wounds
        mean = sum(chance * (outcome.target.wounds - before) for outcome, chance in odds.items())
        if matchup.action == "shoot":
            return f"Mean wounds {mean:.1f}"
        win, tie, lose = (
            percent(sum(chance for outcome, chance in odds.items() if outcome.detail == result))
            for result in (1, 0, -1)
        )
        return f"Win {win} · tie {tie} · lose {lose} · mean wounds {mean:.1f}"
