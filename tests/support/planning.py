"""Giving plans in a `Skirmish`, and seeded battles that are played by plans alone."""

from random import Random

from tests.games.samurai.playing import in_scenario
from tests.support import arena
from tests.support.maps import scenario_file
from tests.support.skirmish import PLAYERS, Skirmish
from umpire.board import grid, scenario
from umpire.engine.state import Plan
from umpire.games.registry import GAMES
from umpire.referee import plans
from umpire.referee.fighting import Act

FIELDS = [
    (key, name) for key in GAMES for name in (None, *scenario.shipped(key))
]  # fmt: skip
"""Every game, with no map and on each of its scenarios."""


def models(fight, names):
    return [fight.model(name) for name in names.split(", ")]


def offered(fight, names):
    """The offers to these models, by label."""
    return {offer.label: offer for offer in plans.offers(fight.game, fight.ground, models(fight, names))}


def give(fight, names, plan, dice=()):
    """Gives a plan, or the offer with this label."""
    plan = offered(fight, names)[plan].plan if isinstance(plan, str) else plan
    chosen = models(fight, names)
    return fight.submit(PLAYERS[chosen[0].side], plans.GivePlan(tuple(it.id for it in chosen), plan), dice)


def go(fight, names, square, dice=()):
    return give(fight, names, Plan("go", square=fight.battle.field.scenario.board.square(square)), dice)


def carry_on(fight, side=0, dice=()):
    return fight.submit(PLAYERS[side], plans.CarryOn(), dice)


def siege(red, gap, points=40):
    """Samurai, with Red in column A and this many open columns before a wall whose door is in row 3."""
    rows = ["." * (gap + 1) + wall + ".." for wall in "##+##"]
    door, keep = grid.name((gap + 1, 2)), grid.name((gap + 3, 4))
    text = scenario_file(rows, "A1-A5", keep, game="samurai")[1].decode()
    text += f"Fixture: {door} Gate: door, {points} points\n"
    return in_scenario(text, red, ["Taro: samurai"], spots=[[(0, row) for row in range(5)]])


class SeededDice:
    def __init__(self, seed):
        self.face, self.rolled = arena.dice(seed), 0

    def load(self, *faces):
        assert not faces

    def __call__(self, sides):
        self.rolled += 1
        return self.face(sides)


class SeededSkirmish(Skirmish):
    """A chat game between a scenario's own forces, or with no map the ready-made ones, just deployed."""

    def __init__(self, key, field, seed, **house_rules):
        text = field and scenario.shipped(key)[field]
        self.seeded, self.luck = SeededDice(seed), Random(seed)
        super().__init__(key, *arena.suggested(GAMES[key], text)[:2], "chat", text, **house_rules)
        while self.battle.deploying:
            self.done()
        self.play_to_an_activation()

    def _characters(self, force):
        return force

    def submit(self, member, command, dice=()):
        self.dice = self.seeded
        return super().submit(member, command)

    def play_to_an_activation(self):
        """Answers any choice by default, and ends any turn in which no model has an action."""
        while not self.battle.result:
            model = self.battle.able()[0]
            if self.battle.choice:
                self.submit(PLAYERS[model.side], Act(self.game.default_choice(self.ground, model)))
            elif self.battle.can_act(model):
                return
            else:
                self.done()

    def choose(self):
        """Returns a model or a group that can act."""
        able = self.battle.able()
        groups = [group.models for group in plans.groups(self.game, self.ground, able[0].player)]
        return self.luck.choice([(self.luck.choice(able),), *groups[:2]])

    def play_a_plan(self):
        """Carries on about half the time, and otherwise takes one of the first offers."""
        side, ground = self.battle.to_act, self.ground
        if self.luck.random() < 0.5 and plans.carry_on_summary(self.game, ground, PLAYERS[side].id):
            carry_on(self, side)
        else:
            chosen = self.choose()
            offer = self.luck.choice(list(plans.offers(self.game, ground, chosen))[:2])
            self.submit(PLAYERS[side], plans.GivePlan(tuple(it.id for it in chosen), offer.plan))
        self.play_to_an_activation()
