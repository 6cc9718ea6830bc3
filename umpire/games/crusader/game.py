"""Crusader as the engine sees it: what it declares, how it words things, and its hooks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

from umpire.dice.odds import chance_that, merged
from umpire.engine.attacks import Matchup, Outcome
from umpire.engine.equipment import is_weapon
from umpire.engine.game import Game
from umpire.engine.modifiers import InChat, Modifier, for_both, free_bonus
from umpire.engine.report import wielding
from umpire.engine.settings import Setting
from umpire.engine.state import Battle, Modifiers
from umpire.engine.statistics import ladder, number
from umpire.errors import Refusal
from umpire.games.crusader import columns, combat, costs, phases, profile, reading
from umpire.games.crusader.actions import ACTIONS
from umpire.games.crusader.figures import FIGURES
from umpire.games.crusader.look import look
from umpire.games.crusader.moves import IF_CHARGED
from umpire.games.crusader.profile import RANGES, Profile
from umpire.games.crusader.scores import scores
from umpire.games.crusader.state import BattleState, Ground, Model, Play, State, Unit, rout, shake, unit_of
from umpire.games.crusader.table_rolls import TABLE_ROLLS
from umpire.text.words import count, left_of, listing, percent

_WORTH_WHEN_SHAKEN = 0.7


class Crusader(Game[Profile, State]):
    key = "crusader"
    title = "Crusader"
    example = "Saxon Fyrd (8): Trained average poor 3 2 0 6 4 Light infantry, spear, 20 points"
    model_state_type = State
    look = staticmethod(look)
    scores = staticmethod(scores)
    state_type = BattleState
    actions = ACTIONS
    modifiers = (
        Modifier("charge", in_chat=InChat.OWN_CHOICE, aliases=("charging", "charges")),
        Modifier("flank", aliases=("flanking", "the flank", "target flank", "target flanked")),
        Modifier("target cover"),
        *for_both(Modifier("shaken", ruling_only=True)),
        Modifier("target caught"),
        *for_both(free_bonus(8)),
    )
    wound_modifiers = (Modifier("shaken", aliases=("shake",)), Modifier("routed", aliases=("rout", "routs")))
    table_rolls = TABLE_ROLLS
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
    figures = FIGURES
    cost_factors = staticmethod(costs.factors)
    # A unit's name may be plural, so a colon follows it.
    wording = {
        "move": "{actor}: moved {where}",
        "march": "{actor}: marched {where}",
        "no nearer": "{actor}: can get no nearer, so still to act",
        "flee": "{actor}: fled {inches}″",
        "failed charge": "The charge of {actor} falls short of {target}",
        "rally": "{actor}: rallied, and no longer shaken",
        "failed rally": "{actor}: failed to rally, and still shaken",
        "steady": "{actor}: no longer shaken",
        "reform": "{actor}: reformed to {formation}",
        "failed reform": "{actor}: failed to reform, and still {formation}",
        "form": "{actor}: {formation}",
        "column shaken": "{target}: met the enemy in March Column, so shaken",
        "army breaks": "The army of {side} breaks, and loses {rest}",
        "wound": "{target}: {condition}",
        "heal": "{target}: healed, {condition}",
    }
    # The past tense suits a name that is plural and one that is not.
    headlines = {
        "kill": "{actor} beat {target}: {condition}",
        "kill by shot": "{actor} shot {target}: {condition}",
        "kill in reply": "{actor} fought back and beat {target}: {condition}",
        "hit": "{actor} hit {target}{times}: {condition}",
        "hit by shot": "{actor} shot {target}{times}: {condition}",
        "hit in reply": "{actor} hit back at {target}{times}: {condition}",
        "miss": "{actor} fought {target}{times}: no harm done",
        "miss by shot": "{actor} shot at {target}{times}: no harm done",
        "close": "{actor} closed with {target}",
        "advance": "{actor} advanced{where}",
        "move": "{actor} moved{where}",
        "wait": "{actor} stayed put",
    }
    shared_headlines = {
        "close": "{actors} closed with {target}",
        "advance": "{actors} advanced",
        "move": "{actors} moved",
        "wait": "{actors} stayed put",
    }
    main_house_rules = ("The turn", "Melee", "Morale tests", "Breaking an army")

    split = staticmethod(columns.split)
    cell = staticmethod(columns.cell)
    read = staticmethod(reading.read)
    write = staticmethod(profile.write)
    past_limits = staticmethod(profile.past_limits)
    left_to_players = staticmethod(profile.left_to_players)
    derived = staticmethod(profile.derived)
    build_attack = staticmethod(combat.build_attack)
    initiative = staticmethod(phases.initiative)
    before_passing = staticmethod(phases.before_passing)
    after_action = staticmethod(phases.after_action)
    play_unasked = staticmethod(phases.play_unasked)

    def points(self, profile: Profile) -> int | None:
        return profile.cost

    def priced(self, profile: Profile, each: int) -> int:
        return each * profile.stands

    def unpriced(self, profile: Profile) -> Profile:
        return replace(profile, points=None)

    def about(self, profile: Profile) -> list[str]:
        assumed = " (the width is our default)" if profile.wide is None else ""
        lines = [
            f"Formation: {Unit(profile, State()).formation}{assumed}",
            f"Move {profile.move}″; charge, march or rout {profile.double_move}″",
        ]
        if profile.cost is not None:
            lines.append(f"{profile.cost} points: {count(profile.stands, 'stand')} at {profile.points}")
        return lines

    def describe(self, profile: Profile, state: State) -> str:
        odd_wounds = state.wounds % profile.wnd
        return _condition(profile, state, f"carrying {count(odd_wounds, 'wound')}" if odd_wounds else "")

    def strength(self, profile: Profile, state: State) -> float:
        if state.out:
            return 0.0
        return (1 - state.wounds / profile.wounds) * (_WORTH_WHEN_SHAKEN if state.shaken else 1)

    def wounds_between(self, profile: Profile, before: State, after: State) -> int:
        return (profile.wounds if after.out else after.wounds) - before.wounds

    def wound(self, play: Play, model: Model, amount: int | None, modifiers: Modifiers) -> None:
        """Record wounds and any morale result. A modifier with no amount adds no wound."""
        if wounds := amount or int(not modifiers):
            play.show(combat.unit_losses(unit_of(model), wounds))
            model.state = unit_of(model).hurt(wounds)
        if "shaken" in modifiers:
            model.state = shake(model.state)
        if "routed" in modifiers:
            model.state = rout(model.state)
        play.record("wound", None, model, condition=self.describe(model.profile, model.state))

    def restore(self, play: Play, model: Model, amount: int) -> None:
        if not model.state.wounds and not model.state.out:
            cures = (it.key for it in self.actions_in(play.battle) if it.key in ("rally", "steady"))
            advice = f" To steady it, use /act with {listing(cures, 'or')}." if model.state.shaken else ""
            raise Refusal(f"{model.name}: already unhurt.{advice}")
        play.show(f"{count(min(amount, model.state.wounds), 'wound')} healed")
        model.state = unit_of(model).hurt(-amount)

    def model_details(self, ground: Ground, model: Model) -> list[str]:
        return [unit_of(model).formation]

    def table_details(self, model: Model) -> list[str]:
        return [f"Wnd {model.profile.wnd}", f"Move {model.profile.move}″ (×2: {model.profile.double_move}″)"]

    def chat_notes(self, ground: Ground, model: Model) -> list[str]:
        if foes := listing((foe.name for foe in ground.foes_touching(model)), most=2):
            return [f"fighting {foes}"]
        return ["flees if charged"] if IF_CHARGED.flees(ground, model) else []

    def aim(self, battle: Battle[Profile, State]) -> str:
        return "Rout or destroy over half of the enemy’s units"

    def actions_left(self, model: Model) -> str:
        return "yet to act"

    def weapons(self, ground: Ground, model: Model) -> list[str]:
        return [weapon for weapon in super().weapons(ground, model) if weapon in RANGES or is_weapon(weapon)]

    def arms(self, model: Model) -> Sequence[str]:
        return model.profile.notes

    def verdict(self, matchup: Matchup[Profile, State], outcome: Outcome[State]) -> str:
        attacker, target = matchup.attacker, matchup.target
        mine = f"{attacker.name}: {self.describe(attacker.profile, outcome.attacker)}"
        theirs = f"{target.name}: {self.describe(target.profile, outcome.target)}"
        if matchup.action == "shoot":
            wounds = outcome.target.wounds - target.state.wounds
            dealt = count(wounds, "wound") if wounds else "no wounds"
            return f"{attacker.name} shot {wielding(matchup.weapon)}: {dealt}. {theirs}"
        arms = listing(filter(is_weapon, attacker.profile.notes), most=3)
        attack = f"{attacker.name} attacked {wielding(arms) if arms else 'hand to hand'}"
        if outcome.detail == -1:
            return f"{attack}, and lost. {mine}. {theirs}"
        return f"{attack}, and {'won' if outcome.detail else 'drew'}. {theirs}. {mine}"

    def odds_row(self, profile: Profile, state: State) -> str:
        """Return one row for each number of stands, whatever wounds they carry."""
        return _condition(profile, state, "")

    def odds_summary(self, matchup: Matchup[Profile, State], odds: Mapping[Outcome[State], float]) -> str:
        """Return the answer in terms of morale, and then a line on the wounds and who wins."""
        me, foe = matchup.attacker, matchup.target
        mine, theirs = merged(odds, attrgetter("attacker")), merged(odds, attrgetter("target"))
        hurt = chance_that(theirs, lambda end: end.wounds > foe.state.wounds)
        gain = _morale_odds(foe.state, theirs, "shake them", "rout or destroy them")
        answer = f"{me.name}: {percent(hurt)} to hurt {foe.name}, {gain}\nRisk to {me.name}: "
        mean = sum(chance * (end.wounds - foe.state.wounds) for end, chance in theirs.items())
        wounds = f"wounds {mean:.1f} ({foe.profile.wnd} to a stand)"
        if matchup.action == "shoot":
            return f"{answer}none\nMean {wounds}"
        results = merged(odds, attrgetter("detail"))
        win, tie, lose = (percent(results.get(result, 0.0)) for result in (1, 0, -1))
        risk = _morale_odds(me.state, mine, "be shaken", "rout or be destroyed")
        return f"{answer}{risk}\nWin {win} · tie {tie} · lose {lose} · mean {wounds}"


def _morale_odds(before: State, ends: Mapping[State, float], shaken: str, out: str) -> str:
    """Word a unit's chances of ending newly shaken, and of ending out."""
    lost = f"{percent(chance_that(ends, lambda end: end.out))} to {out}"
    shakes = chance_that(ends, lambda end: end.shaken and not end.out)
    return lost if before.shaken else f"{percent(shakes)} to {shaken}, {lost}"


def _condition(profile: Profile, state: State, wounds: str) -> str:
    stands = Unit(profile, state).stands
    if state.out:
        return "routed" if stands else "destroyed"
    shaken = "shaken" if state.shaken else ""
    return ", ".join(filter(None, (left_of(stands, profile.stands, "stands"), wounds, shaken)))
