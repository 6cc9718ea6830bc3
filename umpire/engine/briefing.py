"""What a battle is about: how it is won, how that stands, and what it is played under."""

from collections.abc import Callable, Sequence

from umpire.board.areas import area_name
from umpire.engine import goal_status, things, victory
from umpire.engine.buildings import scenario_now
from umpire.engine.game import Game
from umpire.engine.report import mention, with_names
from umpire.engine.state import BOT, Battle
from umpire.text.words import clip, count, listing

_HOUSE_TOPICS = 4


def aim(game: Game, battle: Battle, side: int) -> str:
    """Say in one line how this side wins, and how that stands."""
    foes = [other for other in battle.sides_fighting() if other != side]
    waiting = battle.progress.in_wait

    def against(score: Callable[[int], object]) -> str:
        return f"{score(side)} against {listing(str(score(foe)) for foe in foes)}"

    left = against(lambda it: "?" if it in waiting else len(battle.fighting_models(it)))
    defeat = f"{game.aim(battle)} ({left} left)"
    if not battle.field:
        return defeat
    scenario = scenario_now(battle)
    aims = goal_status.tasks(battle, scenario, side)
    short = [it for it in (side, *foes) if goal_status.too_few(battle, scenario, it)]
    runners = [it for it in (side, *foes) if scenario.sides[it].goal and it not in short]
    # One foe's goal is enough for a line.
    for runner in runners[: 1 + (side in runners)]:
        goal, needed = scenario.sides[runner].goal, count(scenario.sides[runner].goal_count, "model")
        task = f"Get {needed}" if runner == side else f"Stop {battle.sides[runner]} getting {needed}"
        aims.append(f"{task} into {area_name(goal)} ({victory.standing_on(battle, runner, goal)} there)")
    if scenario.hold:
        holding = against(lambda it: victory.standing_on(battle, it, scenario.hold))
        aims.append(f"Hold the objective, {area_name(scenario.hold)} ({holding})")
    if not aims:
        aims.append(defeat if scenario.holder in foes else _at_time_limit(game, battle, side, against))
    if side in short:
        aims.append(f"Too few on the map for the goal, which needs {scenario.sides[side].goal_count}")
    return " · ".join(aims)


def _at_time_limit(
    game: Game, battle: Battle, side: int, against: Callable[[Callable[[int], object]], str]
) -> str:
    scenario = scenario_now(battle)
    if scenario.holder == side:
        return f"Hold out to the end of {game.round_word.lower()} {scenario.rounds}"
    if battle.progress.in_wait or any(model.secret for model in battle.models):
        # The share that is left would give away their strength.
        return "End with more of your force left"
    shares = against(lambda it: f"{victory.force_left(game, battle, it):.0%}")
    return f"End with more of your force left ({shares})"


def changed_settings(game: Game, battle: Battle) -> str:
    """Return a line that lists the settings which are not at their defaults, if any."""
    usual = game.defaults(not battle.at_table, battle.gm is not None)
    changed = [f"{name} = {value}" for name, value in battle.settings.items() if value != usual.get(name)]
    return f"House rules changed: {', '.join(changed)}" if changed else ""


def lines(game: Game, battle: Battle, house_topics: Sequence[str]) -> list[str]:
    """Brief the players, title first. `house_topics` are the rulebook's topics that hold a house rule."""
    sides = listing((_side_with_players(battle, side) for side in battle.sides_fighting()), "against")
    order = game.aim(battle)
    to_win = order[:1].lower() + order[1:]
    if battle.field:
        scenario = battle.field.scenario
        terms = scenario.terms_in(game.round_word.lower())
        told = [f"{scenario.name}: {sides}", clip(scenario.about, 400), terms, f"To win sooner, {to_win}."]
        told.append(things.explained(scenario.things))
    else:
        told = [f"{game.title}: {sides}", f"To win, {to_win}."]
    told += [
        f"Umpire plays {battle.sides[side]} on {level.label}: it {level.style}."
        for side, level in battle.levels.items()
        if side in battle.sides_of(BOT)
    ]
    told += [_house_rules(game, house_topics), changed_settings(game, battle)]
    if not battle.at_table:
        then = "an attack or a place to go" if battle.field else "what it does"
        told.append(f"On your turn, pick a model from the menu, and then {then}. More has the rest.")
        if not battle.is_solo():
            told.append(f"Whenever play passes to you, you have {count(battle.pace_hours, 'hour')}.")
    return list(filter(None, told))


def _side_with_players(battle: Battle, side: int) -> str:
    players = dict.fromkeys(model.player for model in battle.fighting_models(side))
    who = with_names(listing(map(mention, players), most=3), battle.names)
    return f"{battle.sides[side]} ({who or 'out of sight'})"


def _house_rules(game: Game, topics: Sequence[str]) -> str:
    if not topics:
        return ""
    first = [topic for topic in game.main_house_rules if topic in topics]
    named = listing(dict.fromkeys([*first, *topics]), most=_HOUSE_TOPICS + 1)
    return f"Some rules are Umpire’s house rules, not the author’s. See /rules for {named}."
