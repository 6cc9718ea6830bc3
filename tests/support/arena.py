"""Whole battles between two players, with no Discord and no database, and three plain players to beat."""

from random import Random
from typing import NamedTuple

from umpire.board import scenario
from umpire.dice.sources import RandomDice
from umpire.engine import orders, turns
from umpire.engine.actions import Move, Strike, Timing
from umpire.engine.chances import attack_chances
from umpire.engine.map import Map
from umpire.engine.play import Play
from umpire.engine.state import BOT, Battle, Battlefield, Mode
from umpire.opponent import tactics, turn
from umpire.referee import adding_models, laying_out
from umpire.roster import forces, recruits

MOST_ORDERS = 3000


class Fought(NamedTuple):
    battle: Battle
    hands: int
    """How many times the turn changed hands."""
    first_blow: int
    """The round of the first attack."""


def suggested(game, field):
    """The forces that a scenario names or, with none, the ready-made ones."""
    if not field:
        return [force.characters for force in forces.ready_made(game)]
    known = recruits.picks(game, ())
    return [
        recruits.recruit(game, scenario_side.force, known, True)
        for scenario_side in scenario.read(field).sides
    ]


def of_size(force, size):
    ranks = [forces.Character(c.name, c.details) for c in force for _ in range(c.copies)]
    return [ranks[n % len(ranks)] for n in range(size)]


def dice(seed):
    luck = Random(seed)
    return lambda sides: int(luck.random() * sides) + 1


def begin(game, field, armies, face, mode=Mode.CHAT, bots=()):
    battle = Battle(
        game.key,
        mode,
        BOT,
        game.defaults(chat=mode is Mode.CHAT),
        game.state_type(),
        field and Battlefield(field),
    )
    battle.sides = (
        [scenario_side.name for scenario_side in battle.field.scenario.sides] if field else ["Red", "Blue"]
    )
    play = Play(game, battle, RandomDice(face))
    if field:
        laying_out.lay_out(play, battle.field.scenario)
    for side, army in enumerate(armies):
        adding_models.add_models(play, side, BOT, army)
    turn.start(play, bots)
    turns.advance(play)
    return play


def fight(game, field, armies, players, seed, mode=Mode.CHAT):
    face, bots = dice(seed), [side for side, player in enumerate(players) if player is tactics.choose]
    return play_out(begin(game, field, armies, face, mode, bots), players, face, seed)


def play_out(play, players, face, seed):
    """Plays to the end. A refused order, a dead end or an endless fight raises an error."""
    game, battle, side, hands, first_blow = play.game, play.battle, None, 0, 0
    strikes = {strike.key for strike in game.strikes_in(battle)}
    for _ in range(MOST_ORDERS):
        if battle.result:
            return Fought(battle, hands, first_blow)
        if battle.at_table and not battle.order:
            turns.next_round(play)
            turns.advance(play)
            continue
        able, now = battle.able(), battle.round
        assert able, f"{game.title}, seed {seed}: nobody can act"
        if able[0].side != side:
            side, hands, play = able[0].side, hands + 1, Play(game, battle, RandomDice(face))
        if players[side] is tactics.choose:
            turn.own_step(play, able)
        else:
            turn.step(play, able, players[side])
        if not first_blow and battle.last and battle.last.action in strikes:
            first_blow = now
    raise AssertionError(f"{game.title}, seed {seed}: the fight never ends")


def level_field(game):
    """The game's first scenario that sets both sides the same task."""
    return next(text for text in scenario.shipped(game.key).values() if scenario.read(text).holder is None)


def side_for(seed):
    return seed % 2


def wins(game, field, player, opponent, seed):
    """Forces are mirrored. Seeds take each side and each force in turn."""
    side, force = side_for(seed), suggested(game, None)[seed // 2 % 2]
    return fight(game, field, [force] * 2, seated(side, player, opponent), seed).battle.result.winner == side


def seated(side, player, opponent):
    return [opponent, player] if side else [player, opponent]


def _under_way(ground, models):
    """The one in the middle of its activation, or else all of them."""
    return [model for model in models if model.id in ground.battle.activated] or models


def open_to(game, ground, model):
    """Every legal order and, unless a choice is waiting, the model itself: the end of its activation."""
    legal = [order for _, order in orders.legal(game, ground, model, True)]
    return legal if ground.battle.choice else [*legal, model]


def at_random(seed):
    """Any model, and then anything open to it, all equally likely."""
    luck = Random(f"player {seed}")

    def choose(game, ground, models):
        return luck.choice(open_to(game, ground, luck.choice(_under_way(ground, models))))

    return choose


def never_passing(seed):
    """Any model, any action of its turn, any target. It never passes, and never gives up kit or tokens."""
    luck = Random(f"player {seed}")

    def choose(game, ground, models):
        model = luck.choice(_under_way(ground, models))
        actions = [action for action in game.actions_in(ground.battle) if action.timing is not Timing.ANY]
        for action in luck.sample(actions, len(actions)):
            if legal := list(orders.legal_for(ground, model, action, True)):
                return luck.choice(legal)
        return model

    return choose


def nearest(game, ground, models):
    """Makes its best attack on the nearest enemy. Failing that it loads, rallies or stands up, or closes."""
    model = _under_way(ground, models)[0]
    if ground.battle.choice:
        return game.default_choice(ground, model)

    def first_of(actions):
        offers = (next(orders.legal_for(ground, model, action, True), None) for action in actions)
        return [order for order in offers if order]

    def rank(order):
        strike, target = game.action(order.action, ground.battle), ground.target_of(order)
        odds = attack_chances(game, strike.matchup(ground, model, target, order, named=False))
        return ground.inches(model, target) or 0, (odds.suffers - odds.deals) / min(
            strike.cost, model.actions
        )

    actions = [action for action in game.actions_in(ground.battle) if action.timing is Timing.TURN]
    if attacks := first_of(action for action in actions if isinstance(action, Strike)):
        return min(attacks, key=rank)
    for action in actions:
        if not isinstance(action, Move):
            for order in orders.legal_for(ground, model, action, True):
                if action.worth(ground, model, order) > 0:
                    return order
    if isinstance(ground, Map) and not ground.foes_touching(model):
        # A later kind of move is a faster one.
        moves = first_of(action for action in reversed(actions) if isinstance(action, Move))
        return moves[0] if moves else model
    return model


PLAIN_PLAYERS = {
    "random (any legal order, or passing)": at_random,
    "random (turn actions only, never passing)": never_passing,
    "nearest": lambda seed: nearest,
}
"""Each is made from a seed."""
