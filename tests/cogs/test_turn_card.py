"""What a turn card, a briefing and the log's preview say."""

from statistics import median

import pytest

from cogs.ui.cards import card, step_messages
from cogs.ui.cards.card_view import CardView
from tests.support import arena, told
from tests.support.skirmish import Skirmish
from umpire.board import scenario
from umpire.engine import briefing
from umpire.engine.play import ground_of
from umpire.engine.state import Result
from umpire.games.registry import GAMES
from umpire.rulebook import books


def drawn(game, battle, focus=None, whole=False, **more):
    view = CardView(focus, whole)
    embed = card.draw(told.stored(game, battle), ground_of(game, battle), view, [], "", **more)
    return embed.description.splitlines()


def begun(key, name):
    game, field = GAMES[key], scenario.shipped(key)[name]
    return game, arena.begin(game, field, arena.suggested(game, field), arena.dice(1)).battle


def test_with_no_map_a_side_is_one_line():
    fight = Skirmish("karasudo", "Axel, Goro, Kaede, Suzume", "Brad", "chat", dice=(10, 1), activation="side")
    fight.wound("Goro", 3), fight.wound("Suzume", 20), fight.done("Kaede")
    assert drawn(fight.game, fight.battle, 0) == [
        "**Round 1 · Red’s turn**",
        "Defeat every enemy (3 against 1 left)",
        "Ann to play, due <t:0:R>",
        "**Axel**: 6 of 6 Health left · Axe · 2 Actions left",
        "🔴 **Red**: Axel, Goro (4 of 7 Health left), Kaede (done) · lost: Suzume",
        "🟦 **Blue**: Brad",
    ]


def test_a_map_replaces_the_models_unless_it_cannot_be_pictured():
    game, battle = begun("karasudo", "The Wayside Shrine")
    assert "Kuma" not in "".join(drawn(game, battle))
    assert "Kuma" in "".join(drawn(game, battle, pictures=False))
    assert "Kuma" in "".join(drawn(game, battle, whole=True))


def test_each_kind_of_scenario_says_how_to_win():
    game, battle = begun("karasudo", "The Wayside Shrine")
    battle.models[0].square = battle.field.scenario.hold[0]
    assert [briefing.aim(game, battle, side) for side in (0, 1)] == [
        "Hold the objective, F5-G6 (1 against 0)",
        "Hold the objective, F5-G6 (0 against 1)",
    ]
    game, battle = begun("samurai", "The Castle Gate")
    battle.fighting_models(0)[0].square = battle.field.scenario.sides[0].goal[0]
    assert [briefing.aim(game, battle, side) for side in (0, 1)] == [
        "Get 3 models into M5-N7 (1 there)",
        "Stop Raiders getting 3 models into M5-N7 (1 there)",
    ]
    game, battle = begun("crusader", "The Road to the Ford")
    battle.models[0].change_state(out=True)
    assert briefing.aim(game, battle, 0) == "End with more of your force left (80% against 100%)"


def test_standing_orders_show_for_the_side_to_act_and_only_while_they_differ():
    fight = Skirmish("havoc", "Champion, Ensign", "Ogre", "chat", dice=(6, 1))

    def orders(whole=False):
        return [line for line in drawn(fight.game, fight.battle, whole=whole) if "Standing orders" in line]

    fight.act("Champion", "blows", choice="non-lethal"), fight.act("Ogre", "split", choice="all")
    assert orders() == ["Standing orders · Blows: non-lethal (Champion)"]
    assert orders(whole=True) == [*orders(), "Standing orders · Attack dice: all (Ogre)"]
    fight.act("Champion", "blows", choice="lethal")
    assert orders() == [] and "3 HAVOC tokens" in drawn(fight.game, fight.battle)[2]


@pytest.mark.parametrize("key", GAMES)
def test_a_message_on_a_map_is_a_dozen_lines(key):
    game, events, sizes = GAMES[key], [], []
    for battle, event in told.turns(game, next(iter(scenario.shipped(key).values()), None), seed=2, size=8):
        events.append(event)
        lines = drawn(game, battle, next((model.id for model in battle.able()), None))
        assert len(lines) <= 6 and (
            battle.result or not battle.round or not battle.field or " of " in lines[0]
        )
        sizes.append(
            len(lines + step_messages.story(told.stored(game, battle), events[-2:], 2000).splitlines())
        )
    assert median(sizes) <= 12


def test_two_hundred_models_make_no_longer_a_card():
    fight = Skirmish("karasudo", "Axel x100", "Brad x100", "chat", dice=(10, 1))
    fight.wound("Brad 77")
    lines = drawn(fight.game, fight.battle, 0)
    assert len(lines) == 6 and "**: Brad 77 (5 of 6 Health left), Brad 1," in lines[-1]
    assert lines[-1].endswith("and 92 more")


@pytest.mark.parametrize("key", GAMES)
def test_a_briefing_is_short_and_names_real_house_rules(key):
    game, topics = GAMES[key], books.house_topics(key)
    assert set(game.main_house_rules) <= set(topics)
    for field in (None, *scenario.shipped(key).values()):
        battle = arena.begin(game, field, arena.suggested(game, field), arena.dice(1)).battle
        said = step_messages.briefing(told.stored(game, battle), 2000)
        assert len(said.splitlines()) <= 10 and "To win" in said and "48 hours" in said
        assert ("/rules" in said) == bool(topics) and all(topic in said for topic in game.main_house_rules)
        if field:
            story = battle.field.scenario
            assert story.about[:40] in said and f"After {game.round_word.lower()} {story.rounds}" in said


def test_a_briefing_names_a_changed_setting():
    fight = Skirmish("karasudo", "Axel", "Brad", "chat", dice=(10, 1), ties_hit="yes")
    title, *lines = briefing.lines(fight.game, fight.battle, ())
    assert (
        title == "Karasudo: Red (Ann) against Blue (Bob)" and "House rules changed: ties_hit = yes" in lines
    )


async def test_the_logs_preview_has_every_kill_and_the_victory(club):
    await club.table("karasudo", "Axel", "Brad, Okami")
    for _ in range(2):
        await club.ann("attack", attacker="Axel", target="Brad", dice="10 7")
    for _ in range(13):
        await club.ann("attack", attacker="Axel", target="Okami", dice="1 10")
    await club.ann("wound", character="Okami", amount=20)
    log = await club.ann("battle log")
    assert "💀 Axel cuts down Brad" in log and "💀 Okami takes 20" in log and "🏆 Victory to Red" in log


def test_a_broken_door_is_not_among_the_fallen():
    game, battle = begun("samurai", "The Castle Gate")
    for model in battle.models:
        model.change_state(out=model.name in ("Gate", "Benkei"))
    battle.result = Result(0, "it has reached its objective")
    assert "Fallen: Benkei." in drawn(game, battle)
