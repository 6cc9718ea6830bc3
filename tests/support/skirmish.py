"""A battle played as a library, with no Discord and no database, for testing rules on facts."""

import pytest

from tests.support.club import Dice
from umpire.engine import orders, parse_order
from umpire.engine.modifiers import read as read_modifiers
from umpire.engine.play import ground_of
from umpire.engine.state import Mode, copy_of
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.referee.applying import apply_call, new_battle
from umpire.referee.calls import Call
from umpire.referee.fighting import Act, Done, Heal, Wound
from umpire.referee.joining import Join, Ready
from umpire.referee.rights import Member, Rights
from umpire.roster import forces, recruits

PLAYERS = Member(11, "Ann"), Member(12, "Bob")
UMPIRE = Member(13, "Meg", manages=True)


class Happened:
    """What one command did."""

    def __init__(self, report):
        self.report, self.house = report, report.house
        self.facts = [fact for entry in report.entries for fact in entry.facts]
        self.kinds = [fact.kind for fact in self.facts]

    def fact(self, kind):
        [found] = (fact for fact in self.facts if fact.kind == kind)
        return found

    def __repr__(self):
        return repr(self.report)


class Skirmish:
    """Ann has the first side and Bob the second. A force is ready-made names, or a list of profile lines.

    A chat game begins at once, on the `dice` given. Each order comes from the model's own player.
    `dice` on an order are table dice if they are text, and otherwise the faces that the bot will roll.
    """

    def __init__(self, game, red, blue, mode="table", scenario=None, dice=(), **house_rules):
        self.game, self.dice = GAMES[game], Dice()
        self.battle = new_battle(self.game, Mode(mode), PLAYERS[0], None, scenario, house_rules)
        for player, side, force in zip(
            PLAYERS, self.battle.sides or ("Red", "Blue"), (red, blue), strict=False
        ):
            self.submit(player, Join(side, self._characters(force)))
        if not self.battle.at_table:
            self.submit(PLAYERS[0], Ready())
            self.opening = self.submit(PLAYERS[1], Ready(), dice)

    def _characters(self, force):
        if isinstance(force, str):
            return recruits.recruit(self.game, force, recruits.picks(self.game, ()), bare_allowed=True)
        return [forces.read_line(self.game, line)[0] for line in force]

    def submit(self, member, command, dice=()):
        """Carries out any command. One that is refused changes nothing."""
        typed, battle = dice if isinstance(dice, str) else None, copy_of(self.battle, with_hidden=True)
        self.dice.load(*(dice if typed is None else ()))
        play = apply_call(self.game, Call(member, command, typed), Rights(battle, member), self.dice)
        self.battle = battle
        return Happened(play.report)

    @property
    def ground(self):
        return ground_of(self.game, self.battle)

    def model(self, name):
        """The model as it is now. Each command replaces it, so look it up again."""
        return parse_order.model(self.battle, name)

    def state(self, name):
        return self.model(name).state

    def able(self):
        return [model.name for model in self.battle.able()]

    def legal(self, name):
        """The orders open to a model, with turn and range enforced even at a table."""
        return [order for _, order in orders.legal(self.game, self.ground, self.model(name), enforced=True)]

    def place(self, **squares):
        """Puts models on squares, as in `place(Axel="C7")`."""
        for name, square in squares.items():
            self.model(name).square = self.battle.field.scenario.board.square(square)

    def _order(self, order, dice):
        return self.submit(PLAYERS[self.battle.model(order.model).side], Act(order), dice)

    def attack(self, attacker, target, dice=(), weapon=None, modifiers=None):
        models = self.model(attacker), self.model(target)
        return self._order(parse_order.attack(self.game, self.ground, *models, weapon, modifiers), dice)

    def move(self, name, to=None, dice=()):
        return self._order(parse_order.destination(self.ground, "move", self.model(name), to), dice)

    def act(self, name, action, target=None, choice=None, dice=()):
        kind = parse_order.action(self.game, self.battle, action)
        return self._order(
            parse_order.act(self.game, self.ground, self.model(name), kind, target, choice), dice
        )

    def done(self, name=None, dice=()):
        """Ends a model's activation, or the turn of whoever is to act."""
        model = self.model(name) if name else self.battle.able()[0]
        return self.submit(PLAYERS[model.side], Done(model.id if name else None), dice)

    def initiative(self, dice=()):
        return self.submit(PLAYERS[0], Ready(), dice)

    def wound(self, name, amount=None, modifiers=None, dice=()):
        stated = read_modifiers(modifiers, self.game.wound_modifiers)
        return self.submit(UMPIRE, Wound(self.model(name).id, amount, stated), dice)

    def heal(self, name, amount=None):
        return self.submit(UMPIRE, Heal(self.model(name).id, amount))


def refused(cause):
    """`with refused("range"):` expects a refusal. Give one or two words that name its cause."""
    return pytest.raises(Refusal, match=cause)
