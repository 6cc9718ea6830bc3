"""A whole game in one file, which docs/adding-a-game.md walks through. Only the tests register it."""

import re
from dataclasses import dataclass

from umpire.dice.requests import Die
from umpire.dice.sources import Dice
from umpire.engine import profile_items, statistics
from umpire.engine.actions import Action, Declare, Move, Strike
from umpire.engine.attacks import Attack, Matchup, Outcome
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.modifiers import Modifier
from umpire.engine.play import Play
from umpire.engine.report import die_sum, total
from umpire.engine.settings import Setting
from umpire.engine.state import GameState, Model, ModelState, Modifiers, Order, Where

RANGES = {"Skill": (0, 5), "Hits": (1, 9), "Points": (0, 999)}
BANDAGES = 2


@dataclass(frozen=True)
class Profile:
    skill: int
    hits: int
    points: int = 0


class Wounds(ModelState, frozen=True):
    taken: int = 0


class Supplies(GameState):
    bandages_used: dict[int, int] = {}
    """By side."""


def hurt(profile: Profile, wounds: Wounds, amount: int) -> Wounds:
    """Return the state after this many more wounds. A negative amount heals."""
    taken = max(0, min(profile.hits, wounds.taken + amount))
    return Wounds(taken, out=taken == profile.hits)


class Walk(Move[Profile, Wounds]):
    def inches(self, ground: Ground, model: Model[Profile, Wounds]) -> int:
        return 4


class Swing(Strike[Profile, Wounds]):
    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        return {"target cover": 1} if ground.in_cover(target) else {}


class Bandage(Action[Profile, Wounds]):
    key = "bandage"
    house = "bandages"
    where = Where.CHAT
    elsewhere = "At a table, count your own bandages and use /heal."

    def unable(self, ground: Ground[Profile, Wounds, Supplies], model: Model[Profile, Wounds]) -> str | None:
        if ground.battle.game_state.bandages_used.get(model.side, 0) == BANDAGES:
            return f"{model.name}’s side has no bandages left."
        return None if model.state.taken else f"{model.name} is unhurt."

    def worth(self, ground: Ground, model: Model[Profile, Wounds], order: Order) -> float:
        return 0.5 / model.profile.hits

    def perform(self, play: Play[Profile, Wounds, Supplies], model: Model, order: Order) -> None:
        used = play.battle.game_state.bandages_used
        used[model.side] = used.get(model.side, 0) + 1
        model.state = hurt(model.profile, model.state, -1)
        play.record("bandage", model, left=BANDAGES - used[model.side])


class Example(Game[Profile, Wounds]):
    key = "example"
    title = "Example"
    example = "Wat: Skill 3, Hits 2, 12 points"
    model_state_type = Wounds
    state_type = Supplies
    actions = (Swing(), Walk(), Bandage(), Declare("cover", "in cover"))
    modifiers = (Modifier("target cover"),)
    settings = (Setting("to_hit", 6, range(2, 7), "the total that an attack needs"),)
    statistics = {"Skill": statistics.number("skill"), "Hits": statistics.number("hits")}
    wording = {
        "bandage": "{actor} binds a wound. Bandages left: {left}",
        "wound": "{target} is wounded: {condition}",
    }

    def read(self, details: str) -> tuple[Profile, list[str]]:
        details, remarks = profile_items.without_second_cost(details)
        found: dict[str, int] = {}
        for item in profile_items.items(details):
            name = re.sub(r"[\d\s]", "", item).title()
            if name not in RANGES:
                raise profile_items.not_understood(item, RANGES)
            digits = re.sub(r"[^\d\s]", " ", item).strip()
            profile_items.once(found, name, profile_items.number(digits, name, *RANGES[name]))
        if missing := [name for name in ("Skill", "Hits") if name not in found]:
            raise profile_items.missing(missing, f"Write it like this. {self.example}")
        return Profile(found["Skill"], found["Hits"], found.get("Points", 0)), remarks

    def write(self, profile: Profile) -> str:
        cost = f", {profile.points} points" if profile.points else ""
        return f"Skill {profile.skill}, Hits {profile.hits}{cost}"

    def points(self, profile: Profile) -> int | None:
        return profile.points or None

    def describe(self, profile: Profile, state: Wounds) -> str:
        return "out" if state.out else f"{profile.hits - state.taken} of {profile.hits} Hits left"

    def strength(self, profile: Profile, state: Wounds) -> float:
        return 1 - state.taken / profile.hits

    def wound(self, play: Play, model: Model, amount: int | None, modifiers: Modifiers) -> None:
        model.state = hurt(model.profile, model.state, amount or 1)
        play.record("wound", None, model, condition=self.describe(model.profile, model.state))

    def restore(self, play: Play, model: Model, amount: int) -> None:
        model.state = hurt(model.profile, model.state, -amount)

    def build_attack(self, matchup: Matchup[Profile, Wounds]) -> Attack[Wounds]:
        attacker, target = matchup.attacker, matchup.target
        cover = dict(matchup.modifiers).get("target cover", 0)
        bonuses = [(attacker.profile.skill, "Skill"), (-cover, "cover")]
        needed = int(dict(matchup.settings)["to_hit"])

        def attack(dice: Dice) -> Outcome[Wounds]:
            face = dice.roll(Die(6), "the attack")
            dice.tell(lambda faces: f"Attack {die_sum(faces[0], bonuses)}, needing {needed}", "attacking")
            wounds = 2 if face == 6 else int(face + total(bonuses) >= needed)
            return Outcome(attacker.state, hurt(target.profile, target.state, wounds))

        return attack

    def verdict(self, matchup: Matchup[Profile, Wounds], outcome: Outcome[Wounds]) -> str:
        attacker, target = matchup.attacker, matchup.target
        verb = "misses" if outcome.target == target.state else "hits"
        return f"{attacker.name} {verb} {target.name}: {self.describe(target.profile, outcome.target)}"

    def initiative(self, play: Play[Profile, Wounds]) -> None:
        play.battle.open_phase(play.roll_initiative(6), quota=1, actions=lambda model: 2)
