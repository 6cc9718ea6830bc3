"""Free bonuses, and Suggest against secret statistics."""

import pytest

from tests.support.skirmish import PLAYERS, Skirmish, refused
from umpire.games.registry import GAMES
from umpire.odds.rulings import Question
from umpire.referee import suggesting
from umpire.referee.gm import SetDoor
from umpire.roster.forces import ready_made


@pytest.mark.parametrize("game", ["karasudo", "joyous", "samurai", "havoc"])
def test_a_free_bonus_counts_in_a_fight_to_the_end(game):
    both = [force.characters[0] for force in ready_made(GAMES[game])[:2]]

    def wins(modifiers):
        matchup, _ = Question(game, *both, "melee", modifiers).weighed({}, None)
        return GAMES[game].duel(matchup).attacker_wins

    assert wins("target +2") < wins(None) < wins("+2")


@pytest.mark.parametrize(("bonus", "damage"), [("+3", 6), ("-9", 0)])
def test_a_free_bonus_adds_to_the_damage_to_a_door(bonus, damage):
    skirmish = Skirmish("samurai", "Woodcutter", ["Gate: door", "Guard: samurai"])
    with refused("Only"):
        skirmish.attack("Woodcutter", "Gate", modifiers="higher")
    skirmish.attack("Woodcutter", "Gate", dice=[4], modifiers=bonus)
    assert skirmish.state("Gate").wounds == damage


def test_a_gate_that_is_opened_is_not_called_broken():
    skirmish = Skirmish("samurai", "Woodcutter", ["Gate: door", "Guard: samurai"])
    skirmish.battle.gm, gate = PLAYERS[1].id, skirmish.model("Gate")
    skirmish.submit(PLAYERS[1], SetDoor((), False, gate.id))
    assert skirmish.game.describe(gate.profile, skirmish.state("Gate")) == "open"


async def test_a_bonus_stated_in_closing_counts_in_one_assault(club):
    await club.chat("havoc", "Champion", "Ogre", dice=(6, 1), gm=club.cat)
    said = await club.cat("attack", attacker="Champion", target="Ogre", modifiers="+2, target -1")
    assert "Champion has +2 in the next Assault" in str(club.store.battles.events(club.stored.id)), said
    while club.battle.round == 1 and not club.battle.result:
        await (club.ann if club.battle.to_act == 0 else club.bob)("done")
    [log] = (await club.ann("battle log")).files.values()
    assert "2 stated" in log.decode() and not club.battle.game_state.bonuses


@pytest.mark.parametrize("game", GAMES)
def test_a_suggestion_is_the_same_whatever_the_secret_statistics(game):
    rules = GAMES[game]
    everyone = [it for force in ready_made(rules) for it in force.characters]
    told = set()
    for one, other in zip(everyone[:5], everyone[::-1], strict=False):
        monsters = [rules.line("Oni", one.details), rules.line("Kappa", other.details)]
        skirmish = Skirmish(game, everyone[0].name, monsters, mode="chat", dice=(6, 1))
        battle = skirmish.battle
        battle.gm, battle.to_act, battle.models[0].actions = PLAYERS[1].id, 0, 1
        for model in battle.models[1:]:
            model.secret = True
        told.add(tuple(suggesting.suggestion(rules, battle, PLAYERS[0].id)))
    assert len(told) == 1
    assert skirmish.submit(PLAYERS[0], suggesting.PlaySuggestion()).facts
