import pytest

from tests.games.samurai.playing import MISS, RED, act, next_card

JIRO, TARO = "Jiro: samurai", "Taro: samurai"


async def test_the_deck_survives_a_restart_and_another_channel(club):
    await club.table("samurai", [JIRO], [TARO])
    elsewhere = club.ann.at(club.guild.create_text_channel("annex"))
    await elsewhere("battle new", game="samurai", mode="table")
    for side in ("East", "West"):
        await elsewhere("battle join", side=side, characters="Jiro")
    drawn = []
    for number in range(11):
        if number == 3:
            await club.restart()
        drawn.append(await club.ann("initiative"))
        assert f"Card {number + 1} is" in await elsewhere("initiative")
    assert [sum(f"is {colour}" in said.verdict for said in drawn) for colour in ("red", "black")] == [7, 4]
    assert ["The deck is refilled: 7 red and 4 black" in said for said in drawn] == [False] * 10 + [True]


async def test_a_table_draws_its_own_cards_from_the_deck_that_is_set(club):
    await club.meg("houserule set", game="samurai", setting="black_cards", value="1")
    await club.table("samurai", [JIRO], [TARO])
    said = await club.ann("initiative", dice="Black")
    assert said.verdict == "Card 1 is black: Blue to act" and "Left: 7 red and 0 black" in said
    assert "7 red cards left" in await club.ann("status")
    await club.refused(club.ann("initiative", dice="black"), "not a card left")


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
async def test_actions_on_a_card(club, mine, theirs, actions):
    await club.chat("samurai", [f"Jiro: {mine}"], [f"Taro: {theirs}"], RED)
    assert [model.actions for model in club.battle.models] == [actions, 0]


async def test_a_stun_costs_one_action_of_the_next_card_only(club):
    await club.chat("samurai", [JIRO], [TARO], RED)
    await act(club, "Jiro", "attack", 4, 3, 4, 3, 1, 1, target="Taro")
    for name, colour in (("Taro", "black"), ("Jiro", "red")):
        for actions in (2, 3):
            await next_card(club, colour)
            assert club.model(name).actions == actions


async def test_a_card_may_activate_one_figure_and_the_rest_keep_their_stuns(club):
    await club.meg("houserule set", game="samurai", setting="card_activates", value="figure")
    await club.table("samurai", [JIRO, "Saburo: samurai"], [TARO])
    for name in ("Jiro", "Saburo"):
        await club.ann("wound", character=name, modifiers="stun")
    await club.ann("initiative", dice="red")
    await club.ann("move", character="Jiro", dice="3")
    assert club.able() == ["Jiro"]
    await club.ann("done")
    assert club.able() == []
    await club.ann("initiative", dice="red")
    assert [model.actions for model in club.battle.models] == [3, 2, 0]


async def test_a_stun_is_kept_when_nobody_takes_the_card(club):
    await club.meg("houserule set", game="samurai", setting="card_activates", value="figure")
    await club.table("samurai", [JIRO, "Saburo: samurai"], [TARO])
    await club.ann("wound", character="Jiro", modifiers="stun")
    await club.ann("initiative", dice="red")
    await club.ann("initiative", dice="black")
    assert club.condition("Jiro") == "stunned"


async def test_run_follows_move_and_sprint_follows_run(club):
    await club.chat("samurai", ["Jiro: ninja"], [TARO], RED)
    await club.refused(act(club, "Jiro", "run"), "straight after a Move")
    assert (await act(club, "Jiro", "move", 5)).verdict == "Jiro moves up to 5″"
    await club.refused(act(club, "Jiro", "sprint"), "straight after a Run")
    assert (await act(club, "Jiro", "run")).verdict == "Jiro runs up to 4″"
    await club.refused(act(club, "Jiro", "run"), "straight after a Move")
    assert (await act(club, "Jiro", "sprint")).verdict == "Jiro sprints up to 8″"


async def test_two_attacks_in_a_row_and_no_walking_away(club):
    await club.chat("samurai", ["Jiro: ninja, bow"], [TARO], RED)
    for _ in range(2):
        await act(club, "Jiro", "attack", *MISS, target="Taro")
    await club.refused(act(club, "Jiro", "attack", target="Taro"), "twice in a row")
    await club.refused(act(club, "Jiro", "move"), "only a hero’s leap")
    await act(club, "Jiro", "nock")
    assert "Neither" in await act(club, "Jiro", "attack", *MISS, *RED, target="Taro")
    for _ in range(2):
        assert "Neither" in await act(club, "Jiro", "attack", *MISS, target="Taro")


async def test_a_bow_is_nocked_for_each_shot(club):
    await club.chat("samurai", ["Jiro: ninja, bow"], [TARO], RED)
    await club.refused(act(club, "Jiro", "fire", target="Taro"), "Nock first")
    await act(club, "Jiro", "nock")
    await club.refused(act(club, "Jiro", "nock"), "already nocked")
    assert "Jiro misses Taro: unhurt" in await act(club, "Jiro", "fire", 1, 6, target="Taro")
    await club.refused(act(club, "Jiro", "fire", target="Taro"), "Nock first")
    await club.refused(act(club, "Jiro", "load"), "has no musket")


async def test_a_musket_starts_loaded_and_takes_three_loads_across_cards(club):
    await club.chat("samurai", ["Jiro: samurai, musket"], [TARO], RED)
    await act(club, "Jiro", "fire", 1, 6, target="Taro")
    await act(club, "Jiro", "load")
    await act(club, "Jiro", "load", *RED)
    await club.refused(act(club, "Jiro", "fire", target="Taro"), "needs 1 more Load")
    assert "the musket is ready" in await act(club, "Jiro", "load")
    assert "misses" in await act(club, "Jiro", "fire", 1, 6, target="Taro")


async def test_with_no_map_still_counts_only_when_stated_and_true(club):
    await club.chat("samurai", [JIRO, "Saburo: samurai"], [TARO], RED)
    await act(club, "Saburo", "move", 1)
    await club.refused(club.ann("attack", attacker="Saburo", target="Taro", modifiers="still"), "has moved")
    assert "+ 1 still" not in await act(club, "Jiro", "attack", *MISS, target="Taro")
    await act(club, "Taro", "still")
    club.dice.load(*MISS)
    said = await club.ann("attack", attacker="Jiro", target="Taro", modifiers="still")
    assert said.words.count("+ 1 still") == 2


async def test_watch_fires_once_without_waiting_and_costs_an_action(club):
    await club.chat("samurai", [JIRO], ["Taro: samurai, musket"], RED)
    assert "fires" not in await act(club, "Jiro", "move", 1)
    await act(club, "Taro", "watch", choice="on")
    said = await act(club, "Jiro", "run", 3, 3, 3)
    assert "+ 1 moving target" in said and "watch" in said and club.condition("Jiro") == "1/3 wounds"
    assert "fires" not in await act(club, "Jiro", "sprint", 7)
    assert club.model("Taro").actions == 2


async def test_a_table_rolls_its_own_watch_fire(club):
    await club.table("samurai", [JIRO], ["Taro: samurai, musket"])
    await club.ann("initiative", dice="red")
    await act(club, "Taro", "watch", choice="on")
    assert "Taro is on watch" in await club.ann("move", character="Jiro", dice="2")
    await club.bob(
        "attack", attacker="Taro", target="Jiro", weapon="teppo", modifiers="target moving", dice="1 6"
    )
    assert "Taro has 2 actions, after 1 shot" in await club.ann("initiative", dice="black")
