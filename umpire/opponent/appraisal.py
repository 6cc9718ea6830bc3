"""What models and attacks are worth. The unit is that of `Action.worth`: felling an ordinary foe is 1."""

from collections import Counter
from functools import cached_property, lru_cache

from umpire.board.grid import Square
from umpire.board.scenario import Scenario
from umpire.engine import buildings, goal_status, orders
from umpire.engine.actions import Move, Strike, Timing
from umpire.engine.chances import attack_chances
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.ranges import AttackRange, SettingsKey, attack_range
from umpire.engine.report import AttackChances
from umpire.engine.state import Model, Order, Sheet
from umpire.opponent import matchup_estimates
from umpire.opponent.matchup_estimates import BestAttacks

MOST_HELPERS = 5
"""More add little to a blow."""
_YARDSTICKS = 3
_DOOR_WORTH = 3.0
"""A door is worth several foes, since nothing else can be done until it is down."""
_KILL_SHARE = 0.5
"""How much of an attack's worth lies in putting the target out now. The rest is in wearing it down."""
_STAMINA_EXPONENT = 0.6
"""Where every blow draws one back, a model is worth what it can outlast: this power of its stamina.

Elsewhere the wounded hit as hard as ever, and are worth as much.
"""
_OWN_LOSS_WEIGHT = 0.9
"""Its own losses count for a little less than the enemy's, so that an even fight is fought."""
_PATIENT_ROUNDS = 12
_SHOT_WEIGHT = 1.3
"""A shooter attacks more often than those who must walk to the fight."""
_OBJECTIVE_WORTH = 0.6
"""What standing on the objective adds to a model's value, by the last round."""
_NAMED_WORTH = 2.5
"""How many times its usual value a model has when a goal turns on it."""
_HOLDER_CAUTION = 0.7
"""The side that holds the objective wins by waiting, and so takes this much more care."""
_ENGAGED_SHOOTER_SHARE = 0.2
"""The share of a shooter's value that is won by holding it in a melee."""
_TOUGHNESS_EXPONENT = 0.6
"""In a model's rating, what it can take counts to this power, and what it deals in full."""


class Appraisal:
    """One side's view of the battle as it stands."""

    def __init__(self, game: Game, ground: Ground, side: int) -> None:
        battle = ground.battle
        self.game, self.ground, self.side = game, ground, side
        self.actions, self.strikes = game.actions_in(battle), game.strikes_in(battle)
        self.settings = tuple(battle.settings.items())
        self.friends = battle.fighting_models(side)
        self.foes = [model for model in battle.models if model.side != side and model.fights]
        self.doors = [m for m in battle.models if m.sheet.fixture and m.side != side and m.present]
        self.rating = _ratings(game, self.settings, tuple(m.sheet for m in battle.models))
        self.hold = frozenset(self.scenario.hold if isinstance(ground, Map) else ())
        self.time_gone = battle.round / ground.scenario.rounds if isinstance(ground, Map) else 0.0
        # Patience wears off, so that two who would each rather be attacked do come to blows.
        self.patience = max(0.0, min(1.0, 2 - battle.round / _PATIENT_ROUNDS))
        self._assessed: dict[Model, tuple[float, float]] = {}
        self.errands: dict[Model, tuple[Square, ...]] = {}
        """What `destination.errand` has found, since it is asked often."""

    @cached_property
    def scenario(self) -> Scenario:
        """A mapped battle's terms as they now stand."""
        return buildings.scenario_now(self.ground.battle)

    @cached_property
    def quarry(self) -> list[Model]:
        """The enemies whose fall a goal needs."""
        field = self.ground.battle.field
        return goal_status.quarry(self.ground.battle, field.scenario, self.side) if field else []

    @cached_property
    def wards(self) -> list[Model]:
        """Its own models whose fall an enemy's goal needs."""
        field = self.ground.battle.field
        return goal_status.wards(self.ground.battle, field.scenario, self.side) if field else []

    @cached_property
    def care(self) -> float:
        """How much its own losses count, against 1 for the enemy's."""
        mine, theirs = (sum(m.square in self.hold for m in side) for side in (self.friends, self.foes))
        caution = _HOLDER_CAUTION * (1 + self.time_gone) if mine > theirs else 0
        return _OWN_LOSS_WEIGHT * self.patience * (1 + caution)

    @cached_property
    def numbers_matter(self) -> bool:
        """Whether a friend in the melee changes the odds."""
        if not self.foes:
            return False
        model, foe = self.friends[0], self.foes[0]
        return self.best_attacks(model, foe, helpers=1).melee != self.best_attacks(model, foe).melee

    @cached_property
    def _blows_come_back(self) -> bool:
        return self.best_attacks(self.friends[0], self.friends[0]).melee.suffers > 0

    def best_attacks(self, model: Model, target: Model, helpers: int = 0) -> BestAttacks:
        helpers = min(helpers, MOST_HELPERS)
        return matchup_estimates.best_attacks(self.game, self.settings, model.sheet, target.sheet, helpers)

    def legal_moves(self, model: Model) -> list[Move]:
        moves = (a for a in self.actions if isinstance(a, Move) and a.timing is Timing.TURN)
        return [move for move in moves if not orders.why_not(self.ground, model, move, enforced=True)]

    def helpers(self, model: Model, target: Model) -> int:
        """Count the model's friends who are in contact with the target already."""
        return sum(friend is not model for friend in self.ground.foes_touching(target))

    def attack_range(self, model: Model) -> AttackRange:
        return attack_range(self.game, self.settings, model.sheet, model.state)

    def can_shoot(self, model: Model) -> bool:
        return bool(self.attack_range(model).shot) and not self.ground.foes_touching(model)

    def worth_of_engaging(self, foe: Model) -> float:
        """Return the worth of stopping this foe from shooting, by holding it in a melee."""
        return _ENGAGED_SHOOTER_SHARE * self.value(foe) if self.can_shoot(foe) else 0.0

    def left(self, model: Model) -> float:
        """Return the share of the model's stamina that is left."""
        return self._assess(model)[0]

    def value(self, model: Model) -> float:
        return self._assess(model)[1]

    def _assess(self, model: Model) -> tuple[float, float]:
        if not (found := self._assessed.get(model)):
            left = max(0.01, self.game.stamina(model.profile, model.state))
            post = _OBJECTIVE_WORTH * self.time_gone * (model.square in self.hold)
            worn = left**_STAMINA_EXPONENT if self._blows_come_back else 1
            value = self.rating[model.sheet] * worn + post
            if model in self.quarry or model in self.wards:
                value = _NAMED_WORTH * max(1.0, value)
            found = self._assessed[model] = left, value
        return found

    def gain(self, model: Model, target: Model, odds: AttackChances) -> float:
        """Return what an attack is worth: the harm that it does, less the harm that it risks."""
        won = self.harm(target, odds.deals, odds.fells)
        return won - self.care * self.harm(model, odds.suffers, odds.risks) if odds.suffers else won

    def harm(self, model: Model, lost: float, out: float) -> float:
        left, value = self._assess(model)
        return value * ((1 - _KILL_SHARE) * min(1.0, lost / left) + _KILL_SHARE * out)

    def odds(self, strike: Strike, model: Model, target: Model, weapon: str) -> AttackChances:
        order = Order(strike.key, model.id, target.id, weapon)
        return attack_chances(self.game, strike.matchup(self.ground, model, target, order, named=False))


@lru_cache(256)
def _ratings(game: Game, settings: SettingsKey, sheets: tuple[Sheet, ...]) -> dict[Sheet, float]:
    """Rate each profile, mostly by what it deals to the commonest models, and partly by what it can take."""
    numbers = Counter(sheet for sheet in sheets if not sheet.fixture)
    yardsticks = [sheet for sheet, _ in numbers.most_common(_YARDSTICKS)]

    def deals(mine: Sheet, theirs: Sheet) -> float:
        melee, shot = matchup_estimates.best_attacks(game, settings, mine, theirs, 0)
        return max(melee.deals, _SHOT_WEIGHT * shot.deals) + 0.01

    raw = {
        sheet: sum(deals(sheet, y) for y in yardsticks)
        / sum(deals(y, sheet) for y in yardsticks) ** _TOUGHNESS_EXPONENT
        for sheet in numbers
    }
    usual = sum(raw[sheet] * number for sheet, number in numbers.items()) / numbers.total()
    return {sheet: _DOOR_WORTH if sheet.fixture else raw[sheet] / usual for sheet in sheets}
