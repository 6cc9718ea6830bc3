"""What models and attacks are worth. The unit is that of `Action.worth`: felling an ordinary foe is 1."""

from collections import Counter
from functools import lru_cache

from umpire.battle.ground import Ground
from umpire.battle.state import Model, Order, Sheet
from umpire.forecast import Prospect, prospect
from umpire.games.actions import Strike
from umpire.games.game import Game
from umpire.opponent import sparring
from umpire.opponent.sparring import Bout, Span, Terms

_YARDSTICKS = 3
_DOOR = 3.0
"""A door is worth several foes, since nothing else can be done until it is down."""
_FINISHING = 0.3
"""How much of an attack's worth lies in putting the target out now. The rest is in wearing it down."""
_CARE = 0.85
"""Its own losses count for a little less than the enemy's, so that an even fight is fought."""
_CAREFUL_ROUNDS = 12
_SHOOTING = 1.5
"""A shooter attacks more often than those who must walk to the fight."""


class Appraisal:
    """One side's view of the battle as it stands."""

    def __init__(self, game: Game, ground: Ground, side: int) -> None:
        battle = ground.battle
        self.game, self.ground, self.side = game, ground, side
        self.terms = tuple(battle.settings.items())
        self.friends = battle.fighters(side)
        self.foes = [model for model in battle.models if model.side != side and model.fights]
        self.doors = [m for m in battle.models if m.sheet.fixture and m.side != side and m.present]
        self.might = _might(game, self.terms, tuple(m.sheet for m in battle.models))
        # Care wears off, so that two who would each rather be attacked do come to blows.
        self.care = _CARE * max(0.0, min(1.0, 2 - battle.round / _CAREFUL_ROUNDS))

    def bout(self, model: Model, target: Model, helped: bool = False) -> Bout:
        return sparring.bout(self.game, self.terms, model.sheet, target.sheet, helped)

    def span(self, model: Model) -> Span:
        return sparring.span(self.game, self.terms, model.sheet, model.state)

    def left(self, model: Model) -> float:
        return max(0.01, self.game.strength(model.profile, model.state))

    def gain(self, model: Model, target: Model, odds: Prospect) -> float:
        """A wounded model hits nearly as hard as ever, so harm counts as a share of what is left of it."""
        won = self._harm(target, odds.deals, odds.fells)
        return won - self.care * self._harm(model, odds.suffers, odds.risks) if odds.suffers else won

    def _harm(self, model: Model, lost: float, out: float) -> float:
        share = min(1.0, lost / self.left(model))
        return self.might[model.sheet] * ((1 - _FINISHING) * share + _FINISHING * out)

    def attack(self, strike: Strike, model: Model, target: Model, order: Order) -> float:
        matchup = strike.matchup(self.ground, model, target, order, named=False)
        return self.gain(model, target, prospect(self.game, matchup))


@lru_cache(256)
def _might(game: Game, terms: Terms, sheets: tuple[Sheet, ...]) -> dict[Sheet, float]:
    """Mostly what each deals to the battle's commonest models, and partly what it can take from them."""
    numbers = Counter(sheet for sheet in sheets if not sheet.fixture)
    yardsticks = [sheet for sheet, _ in numbers.most_common(_YARDSTICKS)]

    def deals(mine: Sheet, theirs: Sheet) -> float:
        melee, shot = sparring.bout(game, terms, mine, theirs, False)
        return max(melee.deals, _SHOOTING * shot.deals) + 0.01

    raw = {
        sheet: sum(deals(sheet, y) for y in yardsticks) / sum(deals(y, sheet) for y in yardsticks) ** 0.5
        for sheet in numbers
    }
    usual = sum(raw[sheet] * number for sheet, number in numbers.items()) / numbers.total()
    return {sheet: _DOOR if sheet.fixture else raw[sheet] / usual for sheet in sheets}
