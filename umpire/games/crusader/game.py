"""Crusader's turn, and how its parts fit the umpire."""

from collections.abc import Mapping

from msgspec.structs import replace

from umpire.battle.state import Modifiers, Settings
from umpire.errors import Refusal
from umpire.games.attacks import Matchup, Outcome
from umpire.games.crusader import columns, combat, profile, reading, unit
from umpire.games.crusader.actions import ACTIONS, HOUSE_COMBAT
from umpire.games.crusader.moves import IF_CHARGED, Ground, Model, Play, doubled, unit_of
from umpire.games.crusader.profile import RANGES, Profile
from umpire.games.crusader.unit import State, Unit
from umpire.games.game import Game
from umpire.games.modifiers import InChat, Modifier, for_both
from umpire.games.settings import Setting
from umpire.games.statistics import ladder, number
from umpire.words import count, listing, percent


class Crusader(Game[Profile, State]):
    key = "crusader"
    title = "Crusader"
    example = "Saxon Fyrd (8): Trained average poor 3 2 0 6 4 Light infantry, spear, 20 points"
    condition_type = State
    actions = ACTIONS
    modifiers = (
        Modifier("charge", in_chat=InChat.OWN_CHOICE, aliases=("charging", "charges")),
        Modifier("flank", aliases=("flanking", "the flank", "target flank", "target flanked")),
        Modifier("target cover"),
        *for_both(Modifier("shaken", ruling_only=True)),
        Modifier("target caught"),
    )
    settings = (
        Setting("activation", "alternate", ("alternate", "side"), "one unit a turn, or all", in_chat="side"),
        Setting("to_hit", 7, range(2, 11), "what a d10 needs to wound, before modifiers"),
        Setting("morale_target", 6, range(1, 17), "what a morale test needs to hold"),
    )
    weapon_aliases = {f"{weapon}s": weapon for weapon in RANGES}
    round_word = "Turn"
    square_inches = 2
    statistics = {
        "Morale": ladder("morale", profile.MORALE),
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
    condition = staticmethod(unit.condition)
    strength = staticmethod(unit.strength)
    aim = staticmethod(combat.aim)
    verdict = staticmethod(combat.verdict)

    def points(self, profile: Profile) -> int | None:
        return profile.cost

    def about(self, profile: Profile) -> list[str]:
        assumed = " (the width is our default)" * (profile.wide is None)
        return [
            f"Formation: {Unit(profile, State()).formation}{assumed}",
            f"Move {profile.move}″; charge, march or rout {2 * profile.move}″",
            *[f"{profile.cost} points: {count(profile.stands, 'stand')} at {profile.points}"]
            * (profile.cost is not None),
        ]

    def fresh(self, profile: Profile, settings: Settings) -> State:
        return State()

    def wound(self, play: Play, model: Model, amount: int | None, modifiers: Modifiers) -> None:
        before, wounds = unit_of(model), amount or 1
        model.state = before.hurt(wounds)
        lost, wnd = before.stands - unit_of(model).stands, model.profile.wnd
        carried = f" + {odd} carried" if (odd := before.state.wounds % wnd) else ""
        play.show(f"{count(wounds, 'wound')}{carried} at Wnd {wnd}: {count(lost, 'stand')} lost")
        play.say(unit.standing(model.name, model.profile, model.state))

    def heal(self, play: Play, model: Model, amount: int | None) -> None:
        if not model.state.wounds and not model.state.out:
            cure = " To steady it, use /act with rally." * model.state.shaken
            raise Refusal(f"{model.name} has no wounds to heal.{cure}")
        play.show(f"{count(min(amount or 1, model.state.wounds), 'wound')} healed")
        model.state = unit_of(model).hurt(-(amount or 1))
        play.say(unit.standing(model.name, model.profile, model.state))

    def model_notes(self, ground: Ground, model: Model) -> list[str]:
        """Players at a table have measuring to do, so they are given the distances."""
        notes = [unit_of(model).formation]
        if ground.battle.at_table:
            return [*notes, f"Wnd {model.profile.wnd}", f"Move {model.profile.move}″ (×2: {doubled(model)}″)"]
        if foes := ground.foes_touching(model):
            notes.append(f"fighting {listing((foe.name for foe in foes), most=2)}")
        return notes + ["flees if charged"] * IF_CHARGED.flees(ground, model)

    def actions_left(self, model: Model) -> str:
        return "yet to act"

    def odds_row(self, profile: Profile, state: State) -> str:
        return unit.condition(profile, replace(state, wounds=state.wounds - state.wounds % profile.wnd))

    def odds_summary(self, matchup: Matchup[Profile, State], odds: Mapping[Outcome[State], float]) -> str:
        before = matchup.target.state.wounds
        mean = sum(chance * (outcome.target.wounds - before) for outcome, chance in odds.items())
        if matchup.action == "shoot":
            return f"Mean wounds {mean:.1f}"
        win, draw, lose = (
            percent(sum(chance for outcome, chance in odds.items() if outcome.detail == result))
            for result in (1, 0, -1)
        )
        return f"Win {win} · draw {draw} · lose {lose} · mean wounds {mean:.1f}"

    def initiative(self, play: Play) -> None:
        battle = play.battle
        best = {
            side: [(max(model.profile.training for model in battle.fighters(side)), "T&L")]
            for side in battle.sides_fighting()
        }
        order = play.roll_off(10, best, "initiative")
        play.say(f"Turn {battle.round}: initiative to {battle.sides[order[0]]}")
        play.rests_on("the turn sequence")
        battle.counters = {name: n for name, n in battle.counters.items() if name == HOUSE_COMBAT}
        for model in battle.models:
            model.actions = 1
        battle.open_phase(order, quota=0 if battle.settings["activation"] == "side" else 1)

    def after_action(self, play: Play) -> None:
        battle = play.battle
        for model in battle.models:
            exposed = model.fights and not model.state.shaken and unit_of(model).in_column
            if exposed and play.ground.foes_touching(model):
                model.state = unit.shake(model.state)
                play.say(f"{model.name} meets the enemy in March Column, and is shaken")
        # A table that rolls by the book and only records wounds has the book's own army morale.
        if HOUSE_COMBAT in battle.counters or not battle.at_table:
            for side in battle.sides_fighting():
                _check_army(play, side)


def _check_army(play: Play, side: int) -> None:
    army = [model for model in play.battle.models if model.side == side]
    lost = sum(model.state.out for model in army)
    if 2 * lost > len(army):
        for model in play.battle.fighters(side):
            model.state = unit.rout(model.state)
        play.ground.refresh()
        play.rests_on("the army’s break point")
        play.show(f"{lost} of its {len(army)} units are lost, and the rest rout")
        play.say(f"The army of {play.battle.sides[side]} breaks")
