"""The controls of a chat turn: plans, groups, numbered places, the square picker, Suggest and Dice."""

import pytest

from tests.support.karasudo import RED_FIRST, plain
from tests.support.maps import on_map, scenario_file
from tests.support.stored import kinds
from tests.support.tapping import entries_of
from umpire.board import grid

FIELD = ["r.............", "..............", ".............b"]
MISSES = (1, 10, 1, 10)


def square_of(club, name):
    return grid.name(club.model(name).square)


async def three_against_one(club):
    await club.meg("houserule set", game="karasudo", setting="activation", value="side")
    rows = ["r" + "." * 28 + "b", "r" + "." * 29, "r" + "." * 29]
    return await on_map(club, "karasudo", rows, plain(*"XYZ"), "Brad", RED_FIRST)


async def test_one_pick_spends_the_activation_and_is_one_undo(club):
    await club.chat("karasudo", "Axel", "Kuma", (*RED_FIRST, *MISSES))
    step = club.stored.step
    await club.ann.tap("Attack Kuma")
    assert (club.stored.step, club.able()) == (step + 1, ["Kuma"])
    await club.ann("undo")
    await club.bob.tap("Agree")
    assert club.able() == ["Axel"] and not club.model("Axel").did


async def test_a_group_takes_one_order_and_carries_on_next_turn(club):
    await three_against_one(club)
    await club.ann.tap("Everyone")
    await club.ann.tap("Brad", menu="an order…")
    columns = [club.model(name).square[0] for name in "XYZ"]
    assert min(columns) == 6 and club.able() == ["Brad"]
    club.dice.load(*RED_FIRST)
    await club.bob.tap("End turn")
    await club.ann.tap("Carry on")
    assert all(club.model(name).square[0] > was for name, was in zip("XYZ", columns, strict=True))


@pytest.mark.parametrize("who", ["Everyone", "Y"])
async def test_a_side_heads_for_its_goal_and_carries_on_into_it(club, who):
    await club.meg("houserule set", game="karasudo", setting="activation", value="side")
    name, text = scenario_file(["." * 50] * 3, "A1-A3", "AX1")
    file = name, text.replace(b"Zone: A1-A3", b"Zone: A1-A3\nGoal: 3 in T1-T3")
    await club.chat("karasudo", plain(*"XYZ"), "Brad", RED_FIRST, file=file)
    await club.ann("done")
    club.dice.load(*RED_FIRST)
    assert "Head for the goal" in entries_of(await club.bob("done"), "an order…")
    card = await club.ann.tap(who, menu="Choose a model")
    assert entries_of(card, "an order…")[0] == "Head for the goal"
    await club.ann.tap("Head for the goal")
    await club.restart()
    for _ in range(3):
        if club.battle.to_act == 0:
            await club.ann.tap("End turn")
        club.dice.load(*RED_FIRST)
        card = await club.bob.tap("End turn")
        await club.ann.tap("Carry on", card)
    assert square_of(club, "Y")[0] == "T"
    assert bool(club.battle.result) == (who == "Everyone")


async def test_carry_on_never_plays_plans_that_a_teammate_has_not_read(club):
    await club.meg("houserule set", game="karasudo", setting="activation", value="side")
    await club.muster("karasudo", "chat", "Axel", "Kuma")
    await club.cat("battle join", side="Red", characters="Goro")
    club.dice.load(*RED_FIRST, *MISSES, *MISSES, *RED_FIRST)
    for person in (club.ann, club.bob, club.cat):
        await person("initiative")
    for person in (club.ann, club.cat):
        await person.tap("Attack Kuma")
    card = await club.bob.tap("End turn")
    await club.refused(club.cat.tap("Carry on", card), "Choose one of your own models")
    club.dice.load(*MISSES)
    await club.cat.tap("Carry on", await club.cat.tap("Goro", card, menu="Choose a model"))
    assert club.able() == ["Axel"]


@pytest.mark.parametrize("asker", ["ann", "bob", "cat"])
async def test_a_status_card_leads_back_to_the_plans(club, asker):
    card = await club.chat("karasudo", "Axel", "Kuma", RED_FIRST)
    await getattr(club, asker)("status")
    back = await club.ann.tap("Back to the turn")
    assert not back.private and (back.buttons, back.options) == (card.buttons, card.options)


async def test_a_suggested_deployment_does_not_speak_of_dice(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST, scenario="shrine")
    suggested = await club.ann.tap("Suggest")
    assert "Deploy as shown" in suggested and "dice" not in suggested


async def test_a_numbered_place_is_where_the_model_goes(club):
    card = await on_map(club, "karasudo", FIELD, "Axel", "Brad", RED_FIRST, more="Hold: D2")
    entry = next(entry for entry in card.entries if entry.get("description", "").startswith("D2"))
    assert entry["label"][0].isdigit()
    await club.ann.tap(entry["label"], card)
    assert square_of(club, "Axel") == "D2"


async def test_any_square_is_picked_with_the_map_in_view(club):
    await on_map(club, "karasudo", FIELD, "Axel", "Brad", RED_FIRST)
    await club.ann.tap("Another square…")
    picking = await club.ann.tap("Column K")
    assert "map.png" in picking.files and entries_of(picking, "Which square?") == ["K1", "K2", "K3"]
    await club.restart()
    await club.ann.tap("K3", picking)
    assert club.model("Axel").square[0] == 6
    club.dice.load(*RED_FIRST)
    await club.bob.tap("Done")
    await club.ann.tap("Carry on")
    assert square_of(club, "Axel") == "K3"


async def test_a_single_move_offers_only_its_own_squares_and_back_returns(club):
    await on_map(club, "karasudo", FIELD, "Axel", "Brad", RED_FIRST)
    more = await club.ann.tap("More")
    picking = await club.ann.tap("Move to a square…")
    assert entries_of(picking, "Which column?") == [f"Column {letter}" for letter in "ABCDEFG"]
    assert (await club.ann.tap("Back")).options == more.options
    await club.ann.tap("Column G", picking)
    await club.ann.tap("G2")
    assert square_of(club, "Axel") == "G2"


async def test_a_model_is_deployed_by_picking_a_square_of_its_zone(club):
    await club.chat("karasudo", "Axel", "Brad", (1, 10), scenario="shrine")
    zone = {grid.name(square) for square in club.battle.field.scenario.sides[1].zone}
    await club.bob.tap("Another square…")
    offered = entries_of(await club.bob.tap("Column L"), "Which square?")
    assert offered and set(offered) <= zone
    await club.bob.tap(offered[-1])
    assert square_of(club, "Brad") == offered[-1] and club.battle.deploying


async def test_rare_actions_are_under_more(club):
    card = await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    assert not [label for label in card.options if "Brawl" in label]
    assert "Brawl" in entries_of(await club.ann.tap("More"), "attacks…")[-1]


async def test_suggest_is_private_changes_nothing_and_plays_once(club):
    await club.chat("karasudo", "Axel", "Kuma", RED_FIRST)
    rolled = club.dice.rolled
    await club.refused(club.bob.tap("Suggest"), "whose turn it is")
    suggested = await club.refused(club.ann.tap("Suggest"), "Kuma")
    assert club.dice.rolled == rolled
    club.dice.load(*MISSES)
    await club.ann.tap("Play it", suggested)
    assert "attack" in kinds(club) and club.able() == ["Kuma"]
    await club.refused(club.ann.tap("Play it", suggested), "out of date")


async def test_a_setting_takes_suggest_off_the_card(club):
    await club.meg("houserule set", game="karasudo", setting="suggest", value="no")
    assert "Suggest" not in (await club.chat("karasudo", "Axel", "Kuma", RED_FIRST)).buttons


@pytest.mark.parametrize("reader", ["ann", "bob", "cat"])
async def test_dice_shows_anyone_the_sums_of_the_turn_before(club, reader):
    await club.chat("karasudo", "Axel", "Kuma", (*RED_FIRST, 2, 9, 3, 8))
    await club.ann.tap("Attack Kuma")
    person = getattr(club, reader)
    await club.refused(person.tap("Dice"), "🎲2 + 3 Agility")


async def test_dice_has_the_winning_blow_after_the_result_is_confirmed(club):
    await club.ann("campaign new", name="Winter", game="karasudo")
    await club.ann("campaign join", characters="Axel")
    await club.bob("campaign join", characters="Kuma")
    await club.chat("karasudo", "Axel", "Kuma", (*RED_FIRST, 10, 1), campaign="Winter")
    end = await club.ann.tap("Attack Kuma")
    assert "A win for Ann" in await club.bob.tap("Confirm result", end)
    assert "🎲10 + 3 Agility" in await club.ann.tap("Dice", end)


async def test_status_has_no_done_while_it_shows_an_enemy(club):
    await club.chat("karasudo", "Axel, Goro", "Brad", RED_FIRST)
    status = await club.ann("status")
    assert "Done" not in (await club.ann.tap("Brad", status)).buttons
    await club.ann.tap("Done", await club.ann.tap("Goro", status))
    assert (club.model("Goro").actions, club.model("Axel").actions > 0) == (0, True)


async def test_a_free_action_leaves_the_card_on_its_model(club):
    await club.chat("karasudo", "Axel, Goro", "Brad", RED_FIRST)
    await club.ann.tap("Goro")
    await club.ann.tap("More")
    assert entries_of(await club.ann.tap("Stands in cover"), "Give Goro")


async def test_more_has_the_key_to_the_marks_on_the_map(club):
    await on_map(club, "karasudo", FIELD, "Axel", "Brad", RED_FIRST)
    assert "frame: chosen" in (await club.ann.tap("More")).message.embeds[0]["footer"]["text"]


async def test_an_undo_of_the_record_above_says_what_it_took_back(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    await club.ann.tap("Wait")
    assert "Axel" in (await club.ann.tap("Undo")).words


async def test_more_and_back_keep_the_group(club):
    await three_against_one(club)
    chosen = await club.ann.tap("Everyone")
    await club.ann.tap("More")
    assert entries_of(await club.ann.tap("Back"), "Give everyone") == entries_of(chosen, "an order…")


async def test_undoing_a_groups_order_does_not_pass_for_one_models_move(club):
    await three_against_one(club)
    await club.ann.tap("Everyone")
    await club.ann.tap("Brad", menu="an order…")
    assert "and what followed" in (await club.ann.tap("Undo")).words
