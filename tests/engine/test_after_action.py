"""The report and the replay, read from the logs of battles that are played as a library."""

from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from benchmarks import luck as calibration
from tests.support import arena, logged
from tests.support.skirmish import PLAYERS, Skirmish
from umpire.board import animation, scenario
from umpire.board.grid import Terrain
from umpire.dice.sources import RandomDice
from umpire.engine import fellings
from umpire.engine.after_action import account, luck, replay, timeline
from umpire.engine.play import Play
from umpire.engine.snapshot import piece_of
from umpire.engine.state import copy_of
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.opponent import turn
from umpire.referee import gm
from umpire.referee.applying import apply_call
from umpire.referee.calls import Call
from umpire.referee.ending import End
from umpire.referee.fighting import Heal, Wound
from umpire.referee.gm.spots import Spot
from umpire.referee.joining import Remove
from umpire.referee.rights import Member, Rights

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
GM = Member(21, "Cat")


def position(pieces, board, progress, round):
    # An icon follows the weapon in hand, and the replay keeps the last one.
    return {it.id: it._replace(glyph=None) for it in pieces}, board, progress, round


def meddling(game, battle, chance):
    board, model = battle.field.scenario.board, chance.choice(battle.models).id
    square = chance.randrange(board.width), chance.randrange(board.height)
    recruits = arena.of_size(arena.suggested(game, None)[0], 1)
    return chance.choice(
        [
            gm.Place(model, Spot(square)),
            gm.Place(model, Spot(square), hidden=True),
            gm.BringOn(recruits, Spot(square), battle.sides[0], hidden=chance.random() < 0.5),
            gm.ChangeTerrain((square,), chance.choice(list(Terrain))),
            gm.SetDoor((square,), shut=True),
            *(gm.Reveal(it.key) for it in battle.hidden[:1]),
            Wound(model, 2),
            Heal(model, 2),
            Remove(model),
        ]
    )


def with_a_game_master(game, field, seed):
    """Gives the battle, its log, and the true position after each step."""
    chance, face = Random(seed), arena.dice(seed)
    play = arena.begin(game, field, arena.suggested(game, field), face)
    battle, events, truth = play.battle, [], []
    battle.gm = GM.id
    # A battle with no person in it ends at once.
    battle.models[-1].player = GM.id

    def note(report):
        events.append(logged.event(len(events) + 1, report))
        pieces = (piece_of(game, it) for it in battle.models)
        truth.append(position(pieces, battle.field.scenario.board, battle.progress, battle.round))

    note(play.finish())
    while not battle.result:
        if len(events) > 90 or chance.random() < 0.4:
            command, tried = (
                End() if len(events) > 90 else meddling(game, battle, chance),
                copy_of(battle, True),
            )
            try:
                report = apply_call(game, Call(GM, command), Rights(tried, GM), face).report
            except Refusal:
                continue
            battle = tried
        else:
            play = Play(game, battle, RandomDice(face))
            turn.step(play, battle.able(), arena.nearest)
            play.record("bot done")
            report = play.finish()
        note(report)
    return battle, events, truth


@every_game
def test_the_replay_passes_through_every_true_position(game):
    for seed, field in enumerate(scenario.shipped(game.key).values()):
        battle, events, truth = with_a_game_master(game, field, seed)
        line, pieces = timeline.of(game, battle, events), {}
        assert line.complete and line.exact
        for step, true in zip(line.steps, [None, *truth], strict=True):
            pieces |= step.pieces
            now = position(filter(None, pieces.values()), step.board, step.progress, step.round)
            assert not true or now == true, f"seed {seed}, step {step.number}"
        for most in 3, 60:
            frames = list(replay.frames(game, battle, line, most))
            last, present = frames[-1].scene, {(it.name, it.square) for it in battle.models if it.present}
            assert len(frames) <= most and last.board == battle.field.scenario.board
            assert {(it.name, it.square) for it in last.tokens if it.name in dict(present)} == present
            assert not any(it.fixture is False and it.name not in dict(present) for it in last.tokens)
        assert account.of(game, battle, events).has_replay


@every_game
def test_every_felling_by_a_model_is_credited_and_has_its_chances(game):
    for seed in range(4):
        battle, events = logged.fight(game, None, arena.suggested(game, None), seed)
        found, line = fellings.fellings(battle, events), timeline.of(game, battle, events)
        for model in battle.models:
            assert sum(it.by == model.id for it in found) == model.felled
        for side, its in luck.by_side(line.facts, line.cast, None).items():
            assert its.felled.did == sum(it.felled for it in battle.models if it.side == side)
        for fact in filter(lambda it: it.chances, line.facts):
            for wounds, chances in zip(fact.wounds, fact.chances[-2:], strict=True):
                assert sum(chances) == pytest.approx(1, abs=1e-5) and chances[wounds] > 0


def test_luck_comes_about_as_often_as_the_report_says():
    found = calibration.tallies(GAMES["karasudo"], range(1, 120, 2))
    rows = [calibration.wounds("", found), *calibration.rows("", found, [3, 9])]
    assert [row for row in rows if not row.met] == []


def test_a_long_battles_luck_agrees_with_the_exact_sum(monkeypatch):
    rolls = [luck.RolledBlow(int(n < 70), (0.7, 0.3)) for n in range(200)]
    exact = luck.tally(rolls)
    monkeypatch.setattr(luck, "_MOST_EXACT", 0)
    assert exact == pytest.approx(luck.tally(rolls), abs=0.005) and exact.expected == pytest.approx(60)


@pytest.mark.parametrize(
    ("rank", "words"),
    [
        (8 / 9, "one battle in nine is as lucky"),
        (1 / 42, "one battle in 42 is as unlucky"),
        (0.55, "that is average luck"),
        (1.0, "fewer than one battle in 1,000 is as lucky"),
    ],
)
def test_how_rare(rank, words):
    assert account.how_rare(rank) == words


@pytest.mark.parametrize("ended_it", [False, True])
@pytest.mark.parametrize(
    ("did", "chance", "blows", "words"),
    [
        (1, 0.79, 1, "that is average luck"),
        (0, 0.79, 1, "one battle in five is as unlucky"),
        (1, 0.2, 1, "one battle in five is as lucky"),
        (1, 0.5, 3, "one battle in eight is as lucky"),
        (0, 0.1, 6, "that is average luck"),
    ],
)
def test_the_luck_of_a_few_blows_is_their_plain_chance(did, chance, blows, words, ended_it):
    rolls = [luck.RolledBlow(did, (1 - chance, chance))] * blows
    assert account.how_rare(luck.tally(rolls, ended_it).rank) == words


def test_the_turning_point_is_where_the_winner_came_from_behind():
    fight = Skirmish("karasudo", "Axel, Kaede", "Brad, Okami")
    steps = [fight.wound(name, 20) for name in ("Axel", "Brad", "Okami")]
    events = [logged.event(n, it.report, PLAYERS[0].id) for n, it in enumerate(steps, 1)]
    told = account.of(fight.game, fight.battle, events).turning_point
    assert "Okami fell. Red came from behind" in told


def test_one_early_wound_makes_no_comeback():
    fight = Skirmish("karasudo", "Axel, Kaede", "Brad, Okami")
    steps = [fight.wound(*blow) for blow in (("Axel", 1), ("Brad", 20), ("Okami", 20))]
    events = [logged.event(n, it.report, PLAYERS[0].id) for n, it in enumerate(steps, 1)]
    assert "Brad fell. Red had more" in account.of(fight.game, fight.battle, events).turning_point


def test_a_log_with_facts_but_no_wounds_is_judged_by_its_fellings():
    game = GAMES["karasudo"]
    battle, events = logged.fight(game, arena.level_field(game), arena.suggested(game, None), 1)
    for fact in (fact for it in events for entry in it.report.entries for fact in entry.facts):
        fact.wounds, fact.chances = (0, 0), fact.chances and fact.chances._replace(wounds=(), wounds_back=())
    found = account.of(game, battle, [replace(it, report=replace(it.report, earlier=None)) for it in events])
    assert all("models" in side.dice[0] for side in found.sides) and found.has_replay
    assert len(found.notes) == 2


def test_a_replay_that_is_too_large_loses_frames_but_not_its_end(monkeypatch):
    game = GAMES["karasudo"]
    battle, events = logged.fight(game, arena.level_field(game), arena.suggested(game, None), 1)

    def drawn():
        gif = animation.animate(
            lambda most: list(replay.frames(game, battle, timeline.of(game, battle, events), most)),
            lambda: None,
        )
        image = Image.open(BytesIO(gif))
        image.seek(image.n_frames - 1)
        return len(gif), image.n_frames, image.convert("RGB")

    size, frames, end = drawn()
    monkeypatch.setattr(animation, "MOST_BYTES", size)
    smaller, fewer, same_end = drawn()
    assert smaller < size and fewer < frames and not ImageChops.difference(end, same_end).getbbox()
