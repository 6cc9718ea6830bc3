"""A scenario's own models, events, doors, objects and named goals, in every game."""

import re
from pathlib import Path

import pytest

from tests.support import arena
from tests.support.skirmish import PLAYERS, Skirmish, refused
from umpire import limits
from umpire.board import scenario
from umpire.engine import briefing, map_scene, places
from umpire.engine.state import BOT, Mode
from umpire.games.registry import GAMES
from umpire.opponent import tactics
from umpire.referee.applying import new_battle
from umpire.referee.plans import moving
from umpire.roster import forces
from umpire.store import codec

FIELD = """Name: Vault
Game: {game}
Rounds: 6
Map:
. . . . . # . . . .
. . . . . + . . . .
. . . . . # . . . .
. . . . . # . . . .
Side: Red
Zone: A1-A4
{red}
Side: Blue
Zone: J1-J4
{blue}
"""
every_game = pytest.mark.parametrize("key", GAMES)


def line(key, name):
    game = GAMES[key]
    return game.line(name, forces.ready_made(game)[0].characters[0].details)


def field(key, red="", blue=""):
    return FIELD.format(game=key, red=red, blue=blue)


def table(key, red="", blue=""):
    red_force, blue_force = ([line(key, name) for name in names] for names in (("Ann", "Al"), ("Bob", "Bo")))
    fight = Skirmish(key, red_force, blue_force, scenario=field(key, red, blue))
    fight.opening = fight.initiative()
    return fight


def go(fight, name, square):
    """Puts a model on a square, and lets the battle notice."""
    fight.place(**{name: square})
    return fight.initiative()


def fell(fight, name):
    fight.model(name).change_state(out=True)
    return fight.initiative()


@every_game
def test_a_door_bars_the_way_and_sight_until_its_key_comes(key):
    fight = table(key, "Door: F2 Gate, needs the Key\nObject: C4 Key")
    fight.place(Bob="H2")
    go(fight, "Ann", "E2")
    ann, bob = fight.model("Ann"), fight.model("Bob")
    assert not fight.ground.in_sight(ann, bob) and fight.ground.reach(ann).cost((6, 1)) is None
    with refused("shut door"):
        fight.ground.cost(ann, (5, 1))
    assert "picked up" in go(fight, "Al", "C4").kinds
    assert "door opened" in go(fight, "Al", "E1").kinds
    assert fight.ground.in_sight(ann, bob) and fight.ground.reach(ann).cost((6, 1))


@every_game
def test_only_enemies_break_a_barred_door(key):
    fight = table(key, blue="Door: F2 Gate, strength 2")
    fight.place(Bob="G2")
    assert "thing struck" not in fight.initiative().kinds
    assert "thing struck" in go(fight, "Ann", "E2").kinds
    assert "thing broken" in fight.initiative().kinds and not fight.ground.shut_doors


@every_game
def test_an_object_is_carried_dropped_and_carried_home(key):
    fight = table(key, "Object: D2 Idol\nGoal: carry off the idol")
    assert "picked up" not in go(fight, "Bob", "E1").kinds
    fight.place(Bob="J1")
    assert moving.goal_square(fight.ground, fight.model("Ann"))[0] == 2
    go(fight, "Ann", "D3")
    assert moving.goal_square(fight.ground, fight.model("Ann"))[0] == 0
    assert briefing.aim(fight.game, fight.battle, 1) == "Keep the idol (with Ann) from A1-A4"
    fight.place(Ann="D4")
    assert fell(fight, "Ann").fact("dropped").values["square"] == "D4"
    assert "Idol" in [token.name for token in map_scene.scene(fight.game, fight.ground, None).tokens]
    go(fight, "Al", "C4")
    assert not fight.battle.result
    go(fight, "Al", "A4")
    assert fight.battle.result.winner == 0


@every_game
@pytest.mark.parametrize(
    ("red", "blue", "winner"),
    [
        ("Goal: fell the leader", "", 0),
        ("", "Goal: protect the leader", 0),
        ("", "Goal: escort leader to B1", 0),
    ],
)
def test_the_leader_is_the_first_model_brought(key, red, blue, winner):
    fight = table(key, red, blue)
    assert "Bob" in briefing.aim(fight.game, fight.battle, 0)
    fell(fight, "Bob")
    assert (fight.battle.result.winner, fight.battle.result.why) == (winner, "Bob fell")


@every_game
def test_only_the_named_model_meets_an_escort(key):
    fight = table(key, f"Model: B2 {line(key, 'Aya')}\nGoal: escort Aya to D1-D4")
    assert fight.model("Aya").player == PLAYERS[0].id
    go(fight, "Ann", "D1")
    assert not fight.battle.result
    go(fight, "Aya", "D4")
    assert fight.battle.result.winner == 0


def test_an_enemy_is_felled_and_then_carried_off():
    fight = table("karasudo", "Goal: carry the leader to A1", "Goal: protect the leader")
    fell(fight, "Bob")
    fight.place(Bo="G4")
    assert not fight.battle.result
    fight.battle.model(0).square = fight.model("Bob").square
    assert "picked up" in fight.initiative().kinds
    go(fight, "Ann", "A1")
    assert fight.battle.result.why == "Ann carried off Bob"


def test_a_protected_object_can_be_destroyed_and_otherwise_wins_at_the_limit():
    for attack, winner in ((True, 0), (False, 1)):
        fight = table("havoc", blue="Object: D2 Idol, strength 2\nGoal: protect the Idol")
        if attack:
            fight.place(Ann="C2")
        while not fight.battle.result:
            fight.initiative()
        assert fight.battle.result.winner == winner


@every_game
def test_each_event_is_told_once_and_as_it_was_written(key):
    fight = table(key, "Event: round 2: {Rain}.\nEvent: Red enters C1-C4: A bell.")
    assert "event" not in fight.opening.kinds
    assert go(fight, "Bob", "C1").fact("event").values == {"text": "{Rain}."}
    fight.place(Bob="J1")
    assert go(fight, "Ann", "C4").fact("event").values == {"text": "A bell."}
    fight.battle = codec.unpack(fight.game, *codec.pack(fight.battle, ()))
    assert "event" not in go(fight, "Ann", "C3").kinds


def test_walking_through_squares_enters_them():
    fight = table("karasudo", "Event: entering C1-C4: A bell.")
    assert "event" in fight.move("Ann", "E2").kinds


@every_game
def test_players_see_the_same_with_and_without_what_is_secret(key):
    secrets = f"Hidden: J1 {line(key, 'Oni')}\nReserve: round 3 {line(key, 'Late')}\nEvent: round 2: Boo."

    def seen(blue):
        fight = table(key, "Goal: fell the leader", blue)
        game, battle, ground = fight.game, fight.battle, fight.ground
        battle.deploying = True
        scene = map_scene.scene(game, ground, None)
        shown = scene.zones, scene.objective, [(token.name, token.square) for token in scene.tokens]
        return briefing.lines(game, battle, ()), briefing.aim(game, battle, 0), shown

    assert seen(secrets) == seen("")


def test_a_goal_may_name_a_reserve():
    fight = table("samurai", "Goal: fell Oni", "Reserve: round 2 at H1 Oni: hero")
    assert briefing.aim(fight.game, fight.battle, 0) == "Fell Oni"
    fight.initiative()
    assert briefing.aim(fight.game, fight.battle, 0) == "Fell Oni (on H1)"
    assert moving.goal_square(fight.ground, fight.model("Ann"))[0] == 6
    fell(fight, "Oni")
    assert fight.battle.result.why == "Oni fell"


def test_go_to_leads_to_the_key_of_a_door_in_the_way():
    fight = table("karasudo", "Door: F2 Gate, needs Key\nObject: D4 Key\nGoal: H1")
    ann = fight.model("Ann")
    fight.battle.to_act = 0
    [goal] = (it for it in places.places(fight.game, fight.ground, ann) if it.name == "The goal")
    assert goal.square in ((2, 2), (2, 3))


@pytest.mark.parametrize(("gm", "runner"), [(None, BOT), (PLAYERS[1], PLAYERS[1].id)])
def test_a_side_with_no_force_needs_no_player(gm, runner):
    text = field("samurai", blue="Force: none\nModel: H1-H2 Porter x2")
    battle = new_battle(GAMES["samurai"], Mode.CHAT, PLAYERS[0], gm, text, {})
    assert [(it.name, it.player) for it in battle.models] == [("Porter 1", runner), ("Porter 2", runner)]


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("Model: Oni: hero", "Give a square"),
        ("Model: F1 Oni: hero", "can stand"),
        ("Model: H1 Oni: heroic", "heroic"),
        ("Model: H1 Oni x2: hero", "more models than squares"),
        ("Model: H1 Gate: door", "stands still"),
        ("Hidden: Z9 Oni: hero", "off the map"),
        ("Reserve: Oni: hero", "Give a round"),
        ("Reserve: round 7 Oni: hero", "Round 7"),
        ("Event: Rain falls.", "Say when"),
        ("Event: Green enters A1: Boo.", "not one of the sides"),
        ("Event: round 2: " + "x" * 301, "300"),
        ("Door: B2 Gate", "is no door"),
        ("Door: F2 Gate, needs Key", "No object is called Key"),
        ("Door: F2 Gate, 30 points", "strength 3"),
        ("Object: F1 Idol", "is a wall"),
        ("Goal: fell Nobody", "nothing called Nobody"),
        ("Goal: fell the leader of Blue", "its own"),
        ("Goal: escort the leader", "Say where"),
    ],
)
def test_a_slip_is_refused_with_its_line(slip, cause):
    text = field("samurai", blue=slip)
    with refused(f"^Line 14: .*{re.escape(cause)}"):
        scenario.check(text)
        new_battle(GAMES["samurai"], Mode.CHAT, PLAYERS[0], None, text, {})


def test_the_limit_on_events():
    events = "Event: round 1: Boo.\n" * limits.SCENARIO_EVENTS
    assert len(scenario.read(field("samurai", blue=events)).events) == limits.SCENARIO_EVENTS
    with refused(f"^Line {14 + limits.SCENARIO_EVENTS}: .*at most"):
        scenario.read(field("samurai", blue=events + "Event: round 1: Boo."))


def test_an_indented_line_of_about_stays_there():
    text = field("samurai").replace("Map:", "About: A raid.\n  Object: to win.\nMap:")
    scenario.check(text)
    assert scenario.read(text).about == "A raid. Object: to win."
    with refused("more of About"):
        scenario.check(text.replace("to win.", "C3 Idol"))


def test_the_story_in_the_docs():
    text = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text("utf-8").split("```")[3]
    scenario.check(text)
    assert new_battle(GAMES[scenario.read(text).game], Mode.CHAT, PLAYERS[0], None, text, {}).hidden


STORIES = [
    (key, it) for key in GAMES for it in scenario.shipped(key).values() if scenario.read(it).has_script
]


@pytest.mark.parametrize(("key", "text"), STORIES, ids=[key for key, _ in STORIES])
def test_either_side_can_win_a_shipped_story(key, text):
    game, winners = GAMES[key], set()
    assert text != next(iter(scenario.shipped(key).values()))
    for seed in range(30):
        fought = arena.fight(game, text, arena.suggested(game, text), [tactics.choose] * 2, seed)
        winners.add(fought.battle.result.winner)
        if winners == {0, 1}:
            break
    assert winners == {0, 1}


def test_an_event_on_the_way_of_a_winning_move_is_told_before_the_result():
    fight = table("karasudo", "Goal: E1-E4", "Event: entering C1-C4: A bell.")
    kinds = list(fight.move("Ann", "E2").kinds)
    assert kinds.count("event") == 1 and kinds.index("event") < kinds.index("victory")
