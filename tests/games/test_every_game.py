"""What must hold in any game. A failure here names what the game lacks."""

import ast
import inspect
import random
import string
from collections import Counter
from math import sqrt
from pathlib import Path

import pytest

from tests.support import arena
from umpire import rulebook
from umpire.board import scenario
from umpire.campaign import tables
from umpire.campaign.ledger import marked
from umpire.campaign.state import Mark
from umpire.dice.odds import merged
from umpire.dice.sources import RandomDice
from umpire.engine import wording
from umpire.engine.actions import Move
from umpire.games.registry import GAMES
from umpire.odds.forecast import outcomes
from umpire.odds.rulings import Question
from umpire.roster.forces import read_line, ready_made

TRIALS = 2000
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def shipped(game):
    return [c.details for force in ready_made(game) for c in force.characters]


def calls(game, method):
    """Yield each call of a method with this name in the game's own folder."""
    for file in Path(inspect.getfile(type(game))).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == method:
                yield node


def verdicts_that_agree_with_the_odds(question, trials=TRIALS):
    """Roll an attack many times, check each verdict's share against the odds, and return those seen."""
    matchup = question.matchup(question.battle({}))
    exact = merged(outcomes(question.game, matchup), lambda outcome: question.game.verdict(matchup, outcome))
    rng = random.Random(13)
    rulings = (question.rule({}, RandomDice(lambda sides: rng.randint(1, sides))) for _ in range(trials))
    seen = Counter(report.entries[0].verdict for report in rulings)
    assert seen.keys() <= exact.keys()
    for verdict, chance in exact.items():
        # Four standard deviations, and one more sighting for the rarest.
        assert abs(seen[verdict] - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance)) + 1, verdict
    return seen


@every_game
def test_the_rules_file_has_every_setting_and_its_default(game):
    written = [item for entry in rulebook.book(game.key).entries for item in entry.settings.items()]
    assert sorted(written) == sorted((setting.name, str(setting.default)) for setting in game.settings), (
        f"In data/rules/{game.key}.toml, each setting needs one entry with its name and default."
    )


@every_game
def test_the_rules_file_explains_every_action_that_is_a_house_rule(game):
    def is_explained(action):
        found = [entry for name in (action.house, action.key) for entry in rulebook.search(name, game.key)]
        return any(it.standing is rulebook.Standing.HOUSE for entry in found for it in entry.statements)

    lacking = [action.house for action in game.actions if action.house and not is_explained(action)]
    assert not lacking, f"In data/rules/{game.key}.toml, /rules finds no `house:` line for: {lacking}"


@every_game
def test_every_fact_has_a_template_whose_names_it_gives(game):
    templates = {**wording.TEMPLATES, **game.wording}
    for action in game.actions:
        if type(action).perform is Move.perform:
            assert action.key in templates, f"`wording` needs a template for “{action.key}”."
    for call in calls(game, "record"):
        if isinstance(kind := getattr(call.args[0], "value", None), str):
            assert kind in templates, f"`wording` needs a template for “{kind}”."
            given = {"actor", "target", *(keyword.arg for keyword in call.keywords)}
            named = {name.split(".")[0] for _, name, *_ in string.Formatter().parse(templates[kind]) if name}
            # None stands for `**values`, which could be anything.
            assert None in given or named <= given, f"“{kind}” is recorded without {named - given}."


@every_game
def test_every_profile_reads_back_as_it_is_written(game):
    for details in (read_line(game, game.example)[0].details, *shipped(game)):
        profile, _ = game.read(details)
        assert game.read(game.write(profile))[0] == profile, details
        assert game.strength(profile, game.fresh(profile, game.defaults())) == 1, details


@every_game
def test_the_campaign_tables_can_be_read(game):
    assert tables.read(game, tables.shipped(game)).advances.rows


@every_game
def test_the_scenarios_give_two_sides_their_forces_and_one_is_level(game):
    texts = scenario.shipped(game.key)
    for name, text in texts.items():
        read = scenario.read(text)
        assert read.game == game.key, f"{name} needs the line `Game: {game.key}`."
        assert [bool(side.force) for side in read.sides] == [True] * 2, f"{name} needs two `Force:` lines."
        assert all(arena.suggested(game, text))
    assert any(scenario.read(text).holder is None for text in texts.values()), "One must have no `Holder:`."


@every_game
def test_exact_odds_agree_with_play(game):
    attacker, target = (force.characters[0] for force in ready_made(game)[:2])
    assert verdicts_that_agree_with_the_odds(Question(game.key, attacker, target), trials=500)


@every_game
def test_what_was_derived_stays_derived_through_every_mark(game):
    rng = random.Random(5)
    for details in shipped(game):
        before = game.sheet(details).profile
        assert game.read(game.without_derived(details, before))[0] == before
        for statistic in game.statistics:
            marks = [Mark("Luck", name, rng.choice((-1, 1))) for name in (statistic, *game.statistics)[:3]]
            after, _ = marked(game, details, marks)
            profile = game.sheet(after).profile
            assert game.read(game.without_derived(after, profile))[0] == profile
            moved = {
                "H" if m.statistic == "Health" else "#" for m in marks if m.statistic in ("Health", "Actions")
            }
            assert game.derived(profile).keys() | moved >= game.derived(before).keys(), (details, marks)


@every_game
def test_a_cost_is_used_or_named(game):
    for details in shipped(game):
        profile, remarks = game.read(f"{details}, 113 points")
        assert "113 points" in game.write(profile) or len(remarks) > len(game.read(details)[1]), details


@every_game
def test_a_column_is_known_or_left_out(game):
    for heading in ("No.", "XP", "Level", "Kills", "Kitchen", "Weapon skill"):
        if heading.casefold() not in game.example.casefold():
            assert [game.cell(heading, value) for value in ("2", "1", "yes", "old")] == [None] * 4
    assert game.cell("Weapons", "axe") == "axe"
