"""One position has one answer: a ruling, the odds, the menu's chance and the attack itself agree."""

import random

import pytest
from msgspec.structs import replace

from tests.services.test_random_play import SETUPS, begun
from umpire.dice.sources import RandomDice
from umpire.engine import orders, parse_order
from umpire.engine.actions import Strike
from umpire.engine.chances import attack_chances
from umpire.engine.modifiers import InChat
from umpire.engine.play import Play, ground_of
from umpire.errors import Refusal
from umpire.odds.rulings import Question
from umpire.roster.recruits import as_character
from umpire.store import codec

SEEDS, MOVES, ASKED_EVERY = range(1), 48, 3


def dice(seed):
    rng = random.Random(seed)
    return RandomDice(lambda sides: rng.randint(1, sides))


def same_chances(game, one, other):
    """Work the chances out only if the two attacks differ in more than their names."""

    def nameless(matchup):
        figures = {role: replace(getattr(matchup, role), name="") for role in ("attacker", "target")}
        return replace(matchup, **figures, modifiers=tuple(sorted(matchup.modifiers)))

    one, other = nameless(one), nameless(other)
    return one == other or list(attack_chances(game, one)) == pytest.approx(list(attack_chances(game, other)))


def questions(game, battle, rng):
    """Yield a few of the attacks that the battle allows now, as a player might type them."""
    ground, enforced = ground_of(game, battle), not battle.at_table
    models = [m for m in battle.models if m.fights] if battle.at_table or battle.choice else battle.able()
    model = rng.choice(models)
    open_now = ground_of(game, replace(battle, choice=None)) if battle.choice else ground
    strikes = [it for it in orders.legal(game, open_now, model, enforced) if isinstance(it[0], Strike)]
    allowed = [
        m for m in game.modifiers if not m.ruling_only and not (enforced and m.in_chat is InChat.WORKED_OUT)
    ]
    for strike, order in rng.sample(strikes, min(2, len(strikes))):
        stated = [modifier.name for modifier in game.modifiers if modifier.name == strike.key]
        if allowed and rng.random() < 0.4:
            stated += rng.choice(allowed).examples()[:1]
        both = as_character(model), as_character(ground.target_of(order))
        yield Question(game.key, *both, order.choice or None, ", ".join(stated))


@pytest.mark.parametrize(("game", "mode", "field"), SETUPS)
def test_a_ruling_the_odds_the_menu_and_the_attack_agree(game, mode, field, monkeypatch):
    rolled, aim, compared = [], game.build_attack, 0
    monkeypatch.setattr(game, "build_attack", lambda matchup: rolled.append(matchup) or aim(matchup))

    def check(question, battle, seed):
        stored = codec.pack(battle, ())
        play = Play(game, codec.unpack(game, *stored), dice(seed))
        attacker, target = question.fielded(play.battle)
        try:
            order = parse_order.attack(
                game, play.ground, attacker, target, question.weapon, question.modifiers
            )
            menu = game.action(order.action, play.battle).matchup(
                play.ground, attacker, target, order, named=False
            )
            rolled.clear()
            orders.carry_out(play, order)
        except Refusal:
            # A ruling waives what a chat game enforces, and nothing else.
            if battle.at_table:
                with pytest.raises(Refusal):
                    question.rule({}, dice(seed), battle)
                with pytest.raises(Refusal):
                    question.weighed({}, battle)
            return False
        attack = rolled[:1]
        ruling = question.rule({}, dice(seed), battle)
        assert codec.pack(battle, ()) == stored
        if play.dice.faces:
            told = [(it.verdict, it.working) for it in ruling.entries]
            assert told == [(it.verdict, it.working) for it in play.report.entries[: len(told)]]
        try:
            odds = question.weighed({}, battle)[0]
        except Refusal:
            assert battle.choice, "only an open choice that rolls dice leaves the odds unknown"
            return True
        # No menu offers an attack during a choice. None is rolled if the target flees, or blows fall later.
        for matchup in attack if battle.choice else [menu, *attack]:
            assert same_chances(game, odds, matchup), (question, odds.modifiers, matchup.modifiers)
        return True

    for seed in SEEDS:
        rng = random.Random(seed)
        with begun(game, mode, field, seed) as table:
            for move in range(4 * MOVES):
                battle = table.battle
                if battle.result or (move >= MOVES and compared):
                    break
                if move % ASKED_EVERY == 0:
                    compared += sum(check(it, battle, move) for it in questions(game, battle, rng))
                table.submit(*table.any_move(game))
    assert compared
