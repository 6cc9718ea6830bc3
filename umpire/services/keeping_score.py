"""Opening a table battle whose first attack is a ruling that has been rolled already."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from umpire.dice.sources import RollDie, roll_die
from umpire.engine import parse_order
from umpire.engine.play import ground_of
from umpire.engine.report import Report
from umpire.engine.state import Battle, Mode
from umpire.errors import Refusal
from umpire.odds.rulings import Question
from umpire.referee import applying
from umpire.referee.calls import Call
from umpire.referee.fighting import Act
from umpire.referee.rights import Member, Rights
from umpire.referee.table_attack import join_against
from umpire.services.battles import BattleService, CommandResult
from umpire.store.battles import Channel, StoredBattle

_DIFFERS = "A battle here would no longer give that result, so nothing was recorded. Roll it again."


class Rolled(NamedTuple):
    """A ruling and its result."""

    question: Question
    report: Report
    own_dice: int
    """How many of its faces, from the first, were the player's."""

    def calls(self, battle: Battle, host: Member) -> Iterator[Call]:
        """Yield the two joins and the attack. Each must be applied to the battle before the next is taken."""
        asked, game = self.question, self.question.game
        yield Call(host, join_against(battle, asked.attacker, None))
        yield Call(host, join_against(battle, asked.target, battle.models[0]))
        attacker, target = battle.models
        ground = ground_of(game, battle)
        order = parse_order.attack(game, ground, attacker, target, asked.weapon, asked.modifiers)
        own = " ".join(map(str, self.report.faces[: self.own_dice]))
        yield Call(host, Act(order), own or None, roll_rest=True)

    def replay(self, then: RollDie) -> RollDie:
        """Return a die that gives the faces that Umpire rolled, and then any that a battle adds."""
        faces = iter(self.report.faces[self.own_dice :])

        def face(sides: int) -> int:
            if (rolled := next(faces, 0)) > sides:
                raise Refusal(_DIFFERS)
            return rolled or then(sides)

        return face

    def require_same(self, battle: Battle, recorded: Report) -> None:
        ruled, kept = (
            [(fact.kind, fact.dice, fact.changes) for entry in report.entries for fact in entry.facts]
            for report in (self.report, recorded)
        )
        # A result that an earlier release stored has no facts to compare.
        if not ruled or not battle.started or kept[: len(ruled)] != ruled:
            raise Refusal(_DIFFERS)


def can_keep(service: BattleService, place: Channel, host: Member, rolled: Rolled) -> bool:
    """Say whether a new battle would give the same result. A ruling may suppose what a battle would not."""
    game, face = rolled.question.game, rolled.replay(roll_die)
    battle = service.new_battle(place, game, Mode.TABLE, host, None, None)
    try:
        for call in rolled.calls(battle, host):
            report = applying.apply_call(game, call, Rights(battle, host), face).report
        rolled.require_same(battle, report)
    except Refusal:
        return False
    return True


def keep(
    service: BattleService,
    place: Channel,
    host: Member,
    rolled: Rolled,
    interaction: int,
    draft: int,
    next_draft: Callable[[StoredBattle], object],
) -> CommandResult:
    """Open the battle, record the attack and replace the ruling's draft: all of that, or none of it."""
    replaying = BattleService(service.store, service.now, rolled.replay(service.face))
    battle = service.new_battle(place, rolled.question.game, Mode.TABLE, host, None, None)
    with service.store.db.atomic():
        opened = service.open(place, battle, interaction)
        for call in rolled.calls(opened.stored.battle, host):
            result = replaying.submit(opened.stored, call, None)
        rolled.require_same(result.stored.battle, result.report)
        service.store.drafts.update(draft, next_draft(result.stored))
    result.report.small_print += [*opened.report.small_print, "keeping score, until /battle end"]
    return result
