"""No round passes without a player, in any game."""

from random import Random

import pytest

from tests.support import arena
from umpire.dice.sources import RandomDice
from umpire.engine import turns
from umpire.engine.play import Play
from umpire.engine.state import BOT, Mode, Order, Player
from umpire.games.registry import GAMES
from umpire.opponent import turn
from umpire.referee import adding_models
from umpire.referee.applying import apply_call, new_battle
from umpire.referee.calls import Call
from umpire.referee.fighting import Act, Done
from umpire.referee.rights import Member, Rights
from umpire.referee.suggesting import PlaySuggestion
from umpire.roster.forces import read_line

ROUNDS = 12
PEOPLE = {11: Member(11, "Ann"), 12: Member(12, "Bob")}


def begin(game, field, armies, players, face):
    battle = new_battle(game, Mode.CHAT, PEOPLE[11], None, field, {})
    battle.sides = battle.sides or ["Red", "Blue"]
    battle.players = {player: Player(ready=True) for player in players if player != BOT}
    play = Play(game, battle, RandomDice(face))
    for side, (army, player) in enumerate(zip(armies, players, strict=True)):
        adding_models.add_models(play, side, player, army)
    turns.start(play)
    turns.advance(play)
    return battle


def take_a_step(game, battle, face, luck):
    """Play the bot's turn, or a person's next order. A person mostly closes and fights."""
    play = Play(game, battle, RandomDice(face))
    if turn.is_due(battle):
        turn.take(play)
        return
    able = battle.able()
    order = None if battle.deploying or luck.random() < 0.1 else arena.nearest(game, play.ground, able)
    member = PEOPLE[able[0].player]
    command = Act(order) if isinstance(order, Order) else Done()
    if luck.random() < 0.15:
        command = PlaySuggestion()
    apply_call(game, Call(member, command), Rights(battle, member), face)


@pytest.mark.parametrize("players", [(11, 12), (11, BOT), (BOT, 12)])
@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("key", GAMES)
def test_every_person_has_a_turn_in_every_round_and_no_needless_one(key, mapped, players):
    game = GAMES[key]
    field = arena.level_field(game) if mapped else None
    for seed, size in enumerate((1, 2, 3, 4)):
        face, luck = arena.dice(seed), Random(seed)
        armies = [arena.of_size(army, size) for army in arena.suggested(game, None)]
        battle = begin(game, field, armies, players, face)
        asked, dealt_to, stops = set(), {}, set()
        while not battle.result and battle.round <= ROUNDS:
            now, waiting = battle.round, battle.waiting_on()
            assert waiting
            dealt_to[now] = {players[side] for side in battle.order}
            if not battle.choice:
                if battle.held and not battle.activated and (now, battle.turn) not in stops:
                    assert asked.isdisjoint((now, player) for player in waiting)
                    stops.add((now, battle.turn))
                asked |= {(now, player) for player in waiting}
            take_a_step(game, battle, face, luck)
            assert battle.round <= max(1, now) + 1 or BOT not in waiting
            for ended in range(max(1, now), battle.round):
                for person in set(players) - {BOT}:
                    # A card that is dealt to the enemy is only half a round.
                    half = person not in dealt_to.get(ended, ())
                    assert (ended, person) in asked or (half and (ended - 1, person) in asked | {(0, person)})


def test_a_melee_of_the_bots_that_cannot_end_still_stops_in_each_round():
    game, face = GAMES["havoc"], arena.dice(1)
    army = [read_line(game, "Monk: MOV 5, MAD 1, RDF 1, DMG 0, ARM 1")[0]]
    play = arena.begin(game, None, [army, army], face)
    for _ in range(6):
        before = play.battle.round
        turn.step(play, play.battle.able(), arena.nearest)
        assert play.battle.round <= before + 1
    assert play.battle.round > 3
