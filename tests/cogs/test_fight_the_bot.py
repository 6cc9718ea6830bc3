"""Fight the bot: a fresh battle, its choices, its levels and its tips."""

import json
from random import Random

import pytest

from tests.support import arena, tapping
from umpire.board import scenario
from umpire.engine.ground import Ground
from umpire.engine.levels import Level
from umpire.engine.state import BOT
from umpire.games.registry import GAMES
from umpire.referee import solo
from umpire.roster import made_up, points_limit
from umpire.roster.forces import Character, ready_made
from umpire.services import forces
from umpire.store.roster import Owner

SHIPPED = [(key, name) for key in GAMES for name in scenario.shipped(key)]


async def quick_fight(person, game="Karasudo"):
    return await person.tap(game, await person.tap("Fight the bot", await person("help")))


async def choose(person, game, *labels):
    await person.tap(game, await person.tap("Fight the bot", await person("help")), menu="Or choose")
    for label in labels:
        said = await person.tap(label)
    return said


def tip_on(card):
    return card.message.embeds[0]["description"].partition("💡")[2]


@pytest.mark.parametrize("key", GAMES)
async def test_two_taps_never_give_the_same_battle_twice(club, key):
    fields, armies = set(), set()
    for _ in range(3):
        await quick_fight(club.ann, GAMES[key].title)
        assert club.battle.started and club.battle.levels == {1: Level.EASY}
        fields.add(club.battle.field.text)
        armies.add(tuple(model.sheet.text for model in club.battle.models))
        await club.ann("battle concede")
    assert len(fields) == 3 and len(armies) > 1


async def test_every_choice_counts_and_the_level_is_remembered(club):
    game = GAMES["karasudo"]
    band = [Character("Rin", ready_made(game)[0].characters[0].details, 3)]
    for number in range(30):
        forces.save(club.store, Owner(club.guild.id, club.ann.id), game, f"Band {number}", band)
    await choose(club.ann, "Karasudo", "More…", "Force: Band 0", "right or bottom", "Hard")
    await club.restart()
    await club.ann.tap("Start")
    assert [model.name for model in club.battle.fighting_models(1)] == ["Rin 1", "Rin 2", "Rin 3"]
    assert club.battle.sides_of(BOT) == {0} and club.battle.levels == {0: Level.HARD}
    assert points_limit.spent(game, club.battle, 0) > 1.3 * points_limit.spent(game, club.battle, 1)
    await club.ann("battle concede")
    await club.ann.tap("Start", await club.ann.tap("New battle"))
    assert club.battle.levels == {1: Level.HARD} and not club.battle.result


async def test_a_force_that_leaves_umpire_too_few_models_is_refused(club):
    game = GAMES["karasudo"]
    horde = [Character("Rin", ready_made(game)[0].characters[0].details, 101)]
    forces.save(club.store, Owner(club.guild.id, club.ann.id), game, "Horde", horde)
    await choose(club.ann, "Karasudo", "Force: Horde")
    await club.refused(club.ann.tap("Start"), "100 or fewer")


@pytest.mark.parametrize(("key", "name"), SHIPPED)
async def test_each_shipped_scenario_is_played_and_replayed_from_each_side(club, key, name):
    terms = scenario.read(scenario.shipped(key)[name])
    for side, force in zip(solo.open_sides(terms), ("Surprise me", "Force: "), strict=False):
        picks = f"Scenario: {name}", f"Side: {terms.sides[side].name}", force, "Hard"
        said = await choose(club.ann, GAMES[key].title, *picks, "Start")
        assert not said.private, said
        first = club.battle
        assert first.started and first.sides_of(club.ann.id) == {side}
        await club.ann("battle concede")
        await club.ann.tap("Rematch")
        assert not club.battle.result and club.battle.levels == first.levels
        assert everyone(club.battle) == everyone(first)
        await club.ann("battle concede")


def everyone(battle):
    return sorted((it.side, it.sheet.text) for it in (*battle.models, *(it.model for it in battle.hidden)))


@pytest.mark.parametrize("level", [None, *Level])
async def test_the_typed_command_takes_a_level(club, level):
    await club.ann("battle new", game="karasudo", mode="chat")
    await club.ann("battle join", side="Red", characters="Axel x8")
    await club.ann("battle bot", side="Blue", **({"level": level.value} if level else {}))
    mine, its = (points_limit.spent(GAMES["karasudo"], club.battle, side) for side in range(2))
    assert its / mine == pytest.approx(level.share if level else 1, abs=0.1)
    assert club.battle.levels == ({1: level} if level else {})


async def test_a_tip_is_one_line_of_the_card_and_never_comes_again(club):
    tips = [tip_on(await quick_fight(club.ann))]
    for _ in range(14):
        if club.battle.result:
            break
        said = await tapping._one_tap(club.ann, club.ann.latest, club.battle)
        assert "💡" not in said.words
        tips.append(tip_on(said))
    await club.ann("battle concede")
    await club.restart()
    tips.append(tip_on(await quick_fight(club.ann.in_dm())))
    shown = list(filter(None, tips))
    assert len(shown) == len(set(shown)) >= 5 and not any("\n" in tip for tip in shown)
    assert tip_on(await quick_fight(club.bob)) == shown[0]


async def test_tips_are_exported_erased_and_purged(club):
    await quick_fight(club.ann)
    [file] = (await club.ann("privacy export")).files.values()
    assert json.loads(file)["tips shown"] == ["deploy"]
    await club.ann.tap("Erase my data", await club.ann("privacy erase"))
    assert not club.store.tips.seen(club.ann.id)
    await quick_fight(club.bob)
    assert club.store.tips.seen(club.bob.id)
    list(club.store.servers.purge(club.guild.id))
    assert not club.store.tips.seen(club.bob.id)


@pytest.mark.parametrize("key", GAMES)
def test_no_figure_of_a_first_battle_leaves_anything_to_the_players(key):
    game = GAMES[key]
    force = [it for seed in range(3) for it in solo.surprise_force(game, Random(seed))]
    battle = arena.begin(game, None, [force, made_up.starts(game)], arena.dice(1)).battle
    for model in battle.fighting_models(0):
        assert "left to the players" not in " ".join(game.details_of(Ground(battle), model))


async def test_a_units_spear_is_named_on_its_card_and_its_own_rule_is_left_to_the_players(club):
    unit = "Fyrd: 6 stands, Regular, T&L 6, Move 4, Armour Light, spear, hates cavalry"
    card = (await club.chat("crusader", [unit], [unit.replace("Fyrd", "Levy")])).card
    assert " · spear · " in card and "left to the players: hates cavalry" in card


async def test_a_concession_is_given_as_the_reason_for_the_result(club):
    await quick_fight(club.ann)
    mine, its = club.battle.sides
    report = await club.ann.tap("Report", await club.ann("battle concede"))
    assert f"Victory to {its}: {mine} conceded" in report
