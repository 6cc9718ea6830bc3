"""The exact chances of a run of attacks on one target, within a limit of work."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from umpire.dice.odds import chances
from umpire.engine.attacks import Matchup, Outcome
from umpire.engine.game import Game
from umpire.engine.state import ModelState

_WORK_OF_A_MATCHUP, _WORK_OF_AN_OUTCOME = 100, 7
"""The work of finding them, where following one outcome is 1. Cached work counts, so words never vary."""
_TARGET = -1
"""Stands for the target's id, so that like targets share their odds."""


class PlanOdds(NamedTuple):
    hurts: float
    fells: float
    risks: float
    """The chance that the attacker is put out or, of several, that any is."""


class Attack(NamedTuple):
    step: int
    """Which order it is part of."""
    actor: int
    """Whose order that is. The attack may be a foe's answer to it."""
    attacker: int
    victim: int
    matchup: Matchup


_Hurt = tuple[int, ModelState | None]
"""An actor that has been hurt, with its condition until that order is over. After it, the actor stops."""
_Course = tuple[ModelState | None, _Hurt | None, bool]
"""One way that the attacks may have gone: the target's new condition, who is hurt, and whether any fell."""
_Change = tuple[ModelState | None, ModelState | None]
"""The target's condition if an attack has changed it, and the actor's if the attack has hurt it."""


# A melee between two units has outcomes that fill 20 KB.
@lru_cache(512)
def outcomes(game: Game, matchup: Matchup) -> Mapping[Outcome, float]:
    return chances(game.build_attack(matchup))


def _as_things_stand(attack: Attack, target: ModelState | None, actor: ModelState | None) -> Matchup:
    known, mine, theirs = (
        {_TARGET: target, attack.actor: actor},
        attack.matchup.attacker,
        attack.matchup.target,
    )
    mine = replace(mine, state=known.get(attack.attacker) or mine.state)
    theirs = replace(theirs, state=known.get(attack.victim) or theirs.state)
    return replace(attack.matchup, attacker=mine, target=theirs)


def _changes(game: Game, attack: Attack, matchup: Matchup) -> Mapping[_Change, float]:
    found: dict[_Change, float] = defaultdict(float)
    strikes, is_struck = attack.actor == attack.attacker, attack.actor == attack.victim
    own = matchup.attacker if strikes else matchup.target
    profile, at_target, before = own.profile, attack.victim == _TARGET, matchup.target.state
    strength = game.strength(profile, own.state)
    for outcome, chance in outcomes(game, matchup).items():
        changed = at_target and outcome.target != before
        now = outcome.attacker if strikes else outcome.target
        hurt = (strikes or is_struck) and game.strength(profile, now) < strength
        found[outcome.target if changed else None, now if hurt else None] += chance
    return found


def chained(game: Game, attacks: Sequence[Attack], target: int, most_work: float) -> PlanOdds | None:
    """Return the odds of these attacks in turn, or None if they take more work than this to find."""
    # The others are numbered as they appear, so that like attackers share their odds too.
    alias = {target: _TARGET}

    def number(id: int) -> int:
        return alias.setdefault(id, len(alias))

    aliased = (
        Attack(step, number(actor), number(attacker), number(victim), matchup)
        for step, actor, attacker, victim, matchup in attacks
    )
    return _chained(game, tuple(aliased), most_work)


@lru_cache(1024)
def _chained(game: Game, attacks: tuple[Attack, ...], most_work: float) -> PlanOdds | None:
    courses: dict[_Course, float] = {(None, None, False): 1.0}
    seen, work = set[Matchup](), 0
    for place, attack in enumerate(attacks):
        # Courses merge once they forget what no later attack depends on.
        next_step = {later.actor: later.step for later in reversed(attacks[place + 1 :])}
        onward: dict[_Course, float] = defaultdict(float)
        known: dict[_Change, Mapping[_Change, float]] = {}
        for (target, hurt, fallen), reached in courses.items():
            own = hurt[1] if hurt and hurt[0] == attack.actor else None
            changes: Mapping[_Change, float]
            if (target and target.out) or (hurt == (attack.actor, None)):
                changes = {(None, None): 1.0}
            elif not (changes := known.get((target, own), {})):
                if (matchup := _as_things_stand(attack, target, own)) not in seen:
                    seen.add(matchup)
                    work += _WORK_OF_A_MATCHUP + _WORK_OF_AN_OUTCOME * len(outcomes(game, matchup))
                changes = known[target, own] = _changes(game, attack, matchup)
            work += len(changes)
            if work > most_work:
                return None
            for (struck, harmed), chance in changes.items():
                latest = (attack.actor, harmed) if harmed else hurt
                if not latest or latest[0] not in next_step:
                    latest = None
                elif latest[1] and (latest[1].out or next_step[latest[0]] > attack.step):
                    latest = latest[0], None
                onward[struck or target, latest, fallen or bool(harmed and harmed.out)] += reached * chance
        courses = onward
    return _summed_up(game, attacks, courses)


def _summed_up(game: Game, attacks: Sequence[Attack], courses: Mapping[_Course, float]) -> PlanOdds:
    struck = next((attack.matchup.target for attack in attacks if attack.victim == _TARGET), None)
    hurts = fells = risks = 0.0
    for (target, _, fallen), chance in courses.items():
        risks += chance * fallen
        if struck and target:
            before, now = (game.strength(struck.profile, it) for it in (struck.state, target))
            hurts, fells = hurts + chance * (now < before), fells + chance * target.out
    return PlanOdds(hurts, fells, risks)
