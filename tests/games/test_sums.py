"""Every sum adds up as a player reads it, and every attack's verdict says who attacked and with what."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from cogs.ui.cards import step_messages
from tests.support import sums
from tests.support.club import shown
from tests.support.karasudo import PLAIN
from tests.support.skirmish import PLAYERS, Skirmish
from umpire.dice.sources import TableDice
from umpire.engine import orders, parse_order
from umpire.engine.roll_offs import roll_off
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.referee.fighting import Act
from umpire.roster.forces import ready_made

EXPECTED = {
    "karasudo": {"sum", "margin"},
    "samurai": {"sum", "hits"},
    "joyous": {"sum", "successes", "target"},
    "havoc": {"sum", "pool", "dropped dice", "target", "Lucky 13"},
    "crusader": {"sum", "product", "successes", "margin", "target", "stands"},
}
BARE_HANDS = ("unarmed", "in melee", "hand to hand")


def stated(luck, modifiers):
    examples = [example for modifier in modifiers for example in modifier.examples()]
    return ", ".join(luck.sample(examples, min(len(examples), luck.randrange(3))))


def played(key, seed):
    """Yields what happens at a table: initiative, wounds, attacks of every kind, and any other action."""
    game, luck = GAMES[key], Random(seed)
    fight = Skirmish(key, *(force.title for force in ready_made(game)[:2]))
    fight.dice.random.seed(seed)
    for step in range(40):
        if fight.battle.result:
            return
        model = luck.choice([model for model in fight.battle.models if model.fights])
        if fight.battle.choice:
            model = fight.battle.model(fight.battle.choice.model)
        foe = luck.choice(list(fight.battle.foes(model)))
        with suppress(Refusal):
            if step % 10 == 0:
                yield fight.initiative()
            elif step % 10 == 1:
                yield fight.wound(foe.name, luck.randint(1, 2), stated(luck, game.wound_modifiers))
            elif step % 10 == 2 or fight.battle.choice:
                _, order = luck.choice(list(orders.legal(game, fight.ground, model, enforced=False)))
                yield fight.submit(PLAYERS[0], Act(order))
            else:
                weapon = luck.choice([None, *parse_order.weapons(game, fight.ground, model)])
                yield fight.attack(model.name, foe.name, (), weapon, stated(luck, game.modifiers))


@pytest.mark.parametrize("key", GAMES)
def test_every_sum_adds_up_as_shown(key):
    found = Counter()
    for seed in range(12):
        for happened in played(key, seed):
            found += sums.check(shown(step_messages.draw(happened.report)))
    assert found.keys() >= EXPECTED.get(key, {"sum"}) and found.total() > 50, found


@pytest.mark.parametrize("key", EXPECTED)
def test_every_verdict_names_the_attacker_and_the_weapon(key):
    names = [
        model.name for model in Skirmish(key, *(it.title for it in ready_made(GAMES[key])[:2])).battle.models
    ]
    entries = [entry for seed in range(4) for it in played(key, seed) for entry in it.report.entries]
    attacks = [(entry.verdict, entry.facts[0]) for entry in entries if entry.facts[0].kind == "attack"]
    assert len(attacks) > 20
    for verdict, fact in attacks:
        weapon = {"ranged": "a shot", "melee": "in melee"}.get(fact.values["weapon"], fact.values["weapon"])
        assert verdict.startswith(names[fact.actor]) and weapon in verdict, verdict
        assert any(words in verdict for words in (" with ", *BARE_HANDS)), verdict


@pytest.mark.parametrize(
    "line",
    [
        "Attack 🎲6 2 6 6 3 = 12",
        "Attack 🎲6 [5], 6s add 🎲3, best two = 9",
        "Damage 1 margin + 3 Vigour − 6 armour = 0, at the least",
        "Attack dice: 3 − 2 Wounds",
        "🎲6 + 2 Trained = 8, needing 6: fails",
    ],
)
def test_the_checker_catches_a_line_that_does_not_hold(line):
    with pytest.raises(AssertionError):
        sums.check(line)


def test_a_tie_is_rolled_again_with_its_bonuses_shown():
    dice = TableDice("3 5 1 4 5")
    faces = roll_off(dice, 10, ["Red", "Blue", "Green"], [[(4, "T&L")], [(2, "T&L")], []], "initiative")
    assert list(faces.items()) == [(0, 4), (1, 5), (2, 1)]
    assert dice.working[3:] == [
        "A tie, so Red and Blue roll again",
        "Red 🎲4 + 4 T&L = 8",
        "Blue 🎲5 + 2 T&L = 7",
    ]


def test_braces_in_the_name_of_a_weapon_stay_text():
    fight = Skirmish("karasudo", [f"Rin: {PLAIN}, {{actor}} axe +3"], "Brad")
    assert "with {actor} axe" in fight.attack("Rin", "Brad", "1 9").report.entries[0].verdict


async def test_a_shared_hit_names_the_attacker(club):
    await club.ann("ruling", game="karasudo", attacker="Axel", target="Brad", dice="10")
    await club.ann.fill(await club.ann.tap("Enter dice"), "10 7")
    assert (await club.ann.tap("Share")).verdict.startswith("Axel hits with Axe: Brad takes 4")


async def test_an_archer_who_names_no_weapon_is_told_what_missed(club):
    await club.table("karasudo", "Suzume", "Brad")
    said = await club.ann("attack", attacker="Suzume", target="Brad", dice="1 10")
    assert said.verdict.startswith("Suzume misses with Knife")
