import pytest

from tests.games.samurai.playing import MISS, RED, Fight, chat
from tests.support.skirmish import refused
from umpire.games.samurai import phases

JIRO, TARO = "Jiro: samurai", "Taro: samurai"


async def test_the_deck_survives_a_restart_and_another_channel(club):
    await club.table("samurai", [JIRO], [TARO])
    elsewhere = club.ann.at(club.guild.create_text_channel("annex"))
    await elsewhere("battle new", game="samurai", mode="table")
    for side in ("East", "West"):
        await elsewhere("battle join", side=side, characters="Jiro")
    decks = []
    for number in range(11):
        if number == 3:
            await club.restart()
        await club.ann("initiative")
        await elsewhere("initiative")
        assert club.store.battles.latest(elsewhere.channel.id).battle.round == number + 1
        decks.append(club.battle.game_state)
    assert [deck.card_side for deck in decks].count(0) == 7
    assert [sum(deck.cards_left.values()) for deck in decks] == list(range(10, -1, -1))
    assert phases.deck(club.battle) == {"red": 7, "black": 4}


def test_a_table_draws_its_own_cards_from_the_deck_that_is_set():
    fight = Fight([JIRO], [TARO], black_cards=1)
    assert fight.initiative("Black").fact("round").values == {"round": 1, "colour": "black", "side": "Blue"}
    assert phases.deck(fight.battle) == {"red": 7, "black": 0}
    with refused("not a card"):
        fight.initiative("black")


@pytest.mark.parametrize(
    ("mine", "theirs", "actions"),
    [
        ("samurai", "samurai", 3),
        ("ninja", "samurai, mounted", 4),
        ("samurai, mounted", "samurai", 4),
        ("samurai, mounted", "samurai, mounted", 3),
        ("ninja, mounted", "samurai", 4),
    ],
)
def test_actions_on_a_card(mine, theirs, actions):
    fight = chat([f"Jiro: {mine}"], [f"Taro: {theirs}"])
    assert [model.actions for model in fight.battle.models] == [actions, 0]


def test_a_stun_costs_one_action_of_the_next_card_only():
    fight = chat([JIRO], [TARO])
    fight.order("Jiro", "attack", 4, 3, 4, 3, 1, 1, target="Taro")
    for name, colour in (("Taro", "black"), ("Jiro", "red")):
        for actions in (2, 3):
            fight.next_card(colour)
            assert fight.model(name).actions == actions


def test_a_card_may_activate_one_figure_and_the_rest_keep_their_stuns():
    fight = Fight([JIRO, "Saburo: samurai"], [TARO], card_activates="figure")
    for name in ("Jiro", "Saburo"):
        fight.wound(name, modifiers="stun")
    fight.initiative(dice="red")
    fight.move("Jiro", dice="3")
    assert fight.able() == ["Jiro"]
    fight.done()
    assert fight.able() == []
    fight.initiative(dice="red")
    assert [model.actions for model in fight.battle.models] == [3, 2, 0]


def test_a_stun_is_kept_when_nobody_takes_the_card():
    fight = Fight([JIRO, "Saburo: samurai"], [TARO], card_activates="figure")
    fight.wound("Jiro", modifiers="stun")
    fight.initiative(dice="red")
    fight.initiative(dice="black")
    assert fight.state("Jiro").stuns == 1


def test_run_follows_move_and_sprint_follows_run():
    fight = chat(["Jiro: ninja"], [TARO])
    with refused("after a Move"):
        fight.order("Jiro", "run")
    assert fight.order("Jiro", "move", 5).fact("move").dice == [5]
    with refused("after a Run"):
        fight.order("Jiro", "sprint")
    assert fight.order("Jiro", "run").kinds == ["run"]
    with refused("after a Move"):
        fight.order("Jiro", "run")
    assert fight.order("Jiro", "sprint").kinds == ["sprint"]


def test_two_attacks_in_a_row_and_no_walking_away():
    fight = chat(["Jiro: ninja, bow"], [TARO])
    for _ in range(2):
        fight.order("Jiro", "attack", *MISS, target="Taro")
    with refused("twice"):
        fight.order("Jiro", "attack", target="Taro")
    with refused("in contact"):
        fight.order("Jiro", "move")
    fight.order("Jiro", "nock")
    assert fight.order("Jiro", "attack", *MISS, *RED, target="Taro").kinds == ["attack", "round"]
    for _ in range(2):
        assert fight.order("Jiro", "attack", *MISS, target="Taro").kinds[0] == "attack"


def test_a_bow_is_nocked_for_each_shot():
    fight = chat(["Jiro: ninja, bow"], [TARO])
    with refused("Nock first"):
        fight.order("Jiro", "fire", target="Taro")
    fight.order("Jiro", "nock")
    with refused("already nocked"):
        fight.order("Jiro", "nock")
    assert not fight.order("Jiro", "fire", 1, 6, target="Taro").fact("attack").changes
    with refused("Nock first"):
        fight.order("Jiro", "fire", target="Taro")
    with refused("has no musket"):
        fight.order("Jiro", "load")


def test_a_musket_starts_loaded_and_takes_three_loads_across_cards():
    fight = chat(["Jiro: samurai, musket"], [TARO])
    fight.order("Jiro", "fire", 1, 6, target="Taro")
    fight.order("Jiro", "load")
    fight.order("Jiro", "load", *RED)
    with refused("1 more"):
        fight.order("Jiro", "fire", target="Taro")
    assert fight.order("Jiro", "load").kinds == ["loaded"]
    assert fight.order("Jiro", "fire", 1, 6, target="Taro").fact("attack").values["weapon"] == "musket"


def test_with_no_map_still_counts_only_when_stated_and_true():
    fight = chat([JIRO, "Saburo: samurai"], [TARO])
    fight.order("Saburo", "move", 1)
    with refused("has moved"):
        fight.attack("Saburo", "Taro", modifiers="still")
    assert fight.situation("Jiro", "Taro") == {}
    fight.order("Taro", "still")
    assert fight.situation("Jiro", "Taro") == {"target still": 1}
    # Each red die only ties with the white, so both hits come from standing still.
    fight.attack("Jiro", "Taro", (3, 3, 3, 3, 2, 2), modifiers="still")
    assert (fight.state("Jiro").wounds, fight.state("Taro").wounds) == (1, 1)


def test_watch_fires_once_without_waiting_and_costs_an_action():
    fight = chat([JIRO], ["Taro: samurai, musket"])
    assert fight.order("Jiro", "move", 1).kinds == ["move"]
    fight.order("Taro", "watch", choice="on")
    # 2 against 2 is one hit at a moving target. At a standing one it would be two.
    run = fight.order("Jiro", "run", 2, 2, 3)
    assert run.fact("attack").dice == [2, 2, 3] and "watch" in run.house and fight.state("Jiro").wounds == 1
    assert fight.order("Jiro", "sprint", 7).kinds == ["sprint", "round"]
    assert fight.model("Taro").actions == 2


def test_a_table_rolls_its_own_watch_fire():
    fight = Fight([JIRO], ["Taro: samurai, musket"])
    fight.initiative("red")
    fight.order("Taro", "watch", choice="on")
    move = fight.move("Jiro", dice="2")
    assert move.kinds == ["move"] and any("watch" in remark for remark in move.report.small_print)
    fight.attack("Taro", "Jiro", "1 6", "teppo", "target moving")
    fight.initiative("black")
    assert fight.model("Taro").actions == 2
