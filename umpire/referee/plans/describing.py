"""The line under an attack plan in a menu."""

from umpire.engine import secret_statistics
from umpire.engine.state import Model, Plan
from umpire.referee.plans.attacking import MELEE, Attacker, crew_of
from umpire.referee.plans.chaining import PlanOdds
from umpire.referee.plans.forecasting import PlanForecast
from umpire.referee.plans.sharing import Forecasts
from umpire.text.words import clip, count

ROOM = 100
_MOST_REHEARSED = 12
"""A larger group is offered without odds, as each rehearsal plays every model's activation."""
_MOST_ACTIVATIONS, _MOST_WORK = 72, 60_000
"""What one group's menu may rehearse, and may spend on chaining attacks."""


def shares_of_work(activations: int, foes: int) -> list[int]:
    """Share a menu's work among its targets, the nearest first. One with no share is not rehearsed."""
    rehearsed = foes if activations == 1 else min(foes, _MOST_ACTIVATIONS // activations)
    return [_MOST_WORK // rehearsed if place < rehearsed else 0 for place in range(foes)]


def describe(forecasts: Forecasts, plan: Plan, work: int, work_out: bool) -> str | None:
    """Say what an attack plan would come to. Unless `work_out`, return None rather than rehearse it."""
    assert plan.target is not None
    target = forecasts.battle.model(plan.target)
    if len(forecasts.models) > _MOST_REHEARSED or not work:
        return clip(f"{target.name}: {secret_statistics.describe(forecasts.game, target)}", ROOM)
    if work_out and plan not in forecasts.descriptions:
        forecasts.descriptions[plan] = _with_chances(forecasts, plan, target, work)
    return forecasts.descriptions.get(plan)


def _with_chances(forecasts: Forecasts, plan: Plan, target: Model, work: int) -> str:
    game, ground, models = forecasts.game, forecasts.ground, forecasts.models
    model, condition = models[0], secret_statistics.describe(game, target)
    ahead = forecasts.of(plan, target, work)
    alone, crew = forecasts.alone, crew_of(game, ground, model)[0]
    caveats = [*dict.fromkeys(filter(None, (step.caveat(ground, model) for step in ahead.steps)))]
    pauses = any(strike.opens_choice for strike in ahead.strikes[:-1])
    rough = "rough, if you carry on after choices" if pauses else "rough odds"
    notes = "".join(f" ({note})" for note in caveats + [rough] * (not ahead.exact))
    doing = _doing(ahead, alone) + notes
    secret = target.secret or any(model.secret for model in models)
    if secret and ahead.strikes:
        # Chances would give its statistics away.
        lines = [f"{doing} · {name}: {condition}" for name in (target.name, "foe")]
    elif ahead.odds:
        own, blows = model.name if alone and not crew else "one of yours", _blows(ahead) + notes
        named = _chances(ahead.odds, target, own, target.name)
        brief = _chances(ahead.odds, target, "yours" if own == model.name else own, "the foe")
        lines = [
            f"{doing}: {named} · {target.name}: {condition}",
            *(f"{lead}: {odds} · foe: {condition}" for lead in (doing, blows) for odds in (named, brief)),
            f"{blows}: {named}",
            f"{blows}: {brief}",
        ]
    elif ahead.singly:
        span = "–".join(dict.fromkeys(map(_whole_percent, (ahead.singly[0], ahead.singly[-1]))))
        each = f"each on its own {span} to {'damage' if target.sheet.fixture else 'hurt'}"
        lines = [f"{doing}: {each} · {name}: {condition}" for name in (target.name, "foe")]
    else:
        gap = min(ground.inches(it, target) or 0 for it in models)
        if alone and not ahead.strikes:
            if crew and gap <= game.square_inches:
                doing = Attacker(game, ground, model, target, plan.action, alone).obstacle().split(". ")[0]
            elif plan.action == MELEE and gap > game.square_inches and not ground.approach(model, target):
                doing = "No way through: only moves nearer"
        away = f", {gap}″ away" if gap > game.square_inches else ""
        lines = [f"{doing} · {name}: {condition}{away}" for name in (target.name, "foe")]
    return next((line for line in lines if len(line) <= ROOM), clip(lines[-1], ROOM))


def _blows(ahead: PlanForecast) -> str:
    strikes = ahead.strikes
    kinds = {"blow" if strike.melee else "shot" for strike in strikes}
    if later := next((strike.later for strike in strikes if strike.later), ""):
        return f"{'Fights' if len(strikes) == 1 else f'{len(strikes)} attacks,'} {later}"
    blows = count(len(strikes), kinds.pop() if len(kinds) == 1 else "attack")
    return blows if ahead.steady else f"Up to {blows}"


def _doing(ahead: PlanForecast, alone: bool) -> str:
    """Name what comes before the first attack, and count the attacks: `Move, run, 1 blow`."""
    first = ahead.steps.index(ahead.strikes[0]) if ahead.strikes else len(ahead.steps)
    words = list(dict.fromkeys(step.label for step in ahead.steps[:first])) if alone else []
    if not ahead.strikes:
        words.append("No attack yet")
    else:
        strike = ahead.strikes[0]
        if alone and strike.melee and not strike.later and strike.key not in ("attack", "fight"):
            words.append(strike.label)
        words.append(_blows(ahead))
        if not (ahead.odds or ahead.steady):
            words.append("if the moves roll well")
    return ", ".join([words[0], *(word[0].lower() + word[1:] for word in words[1:])])


def _chances(odds: PlanOdds, target: Model, attacker: str, name: str) -> str:
    hurts, fells, risks = map(_whole_percent, odds)
    fall = f"{fells} to break it" if target.sheet.fixture else f"{fells} to fell {name}"
    parts = [f"{hurts} to {'damage' if target.sheet.fixture else 'hurt'}"]
    if odds.fells:
        parts = [fall] if fells == hurts else [*parts, fall]
    if odds.risks:
        parts.append(f"{risks} to lose {attacker}")
    return ", ".join(parts)


def _whole_percent(chance: float) -> str:
    """Write a chance as a whole percentage, never rounding it to 0% or 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"
