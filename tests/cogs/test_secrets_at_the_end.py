"""Secrets when a battle ends, is reopened or loses its game master, who is Cat."""

import pytest


async def story(club, mode="chat"):
    await club.ann("battle new", game="havoc", mode=mode, scenario="The Lantern Witch", gm=club.cat)
    await club.ann("battle join", side="Heron Banner", characters="Champion")
    await club.cat("battle join", side="Marsh Coven", characters="Fowler")


async def begin(club):
    for person in (club.ann, club.cat):
        await person("initiative")
    while club.battle.deploying:
        await (club.ann if club.ann.id in club.battle.waiting_on() else club.cat)("done")


async def erase(person):
    asked = await person("privacy erase")
    await person.tap(asked.buttons[0], on=asked)


async def test_ending_a_battle_before_it_begins_opens_no_secrets(club):
    await story(club)
    await club.ann("battle end")
    for person, reads in ((club.ann, False), (club.cat, True)):
        [log] = (await person("battle log")).files.values()
        assert (b"Ogre" in log) == reads
    await club.refused(club.ann("battle scenario"), "Ask the game master")


@pytest.mark.parametrize("ending", ["battle end", "battle concede"])
async def test_a_player_at_a_table_reopens_a_battle_only_on_the_game_masters_word(club, ending):
    await story(club, "table")
    await club.ann("initiative")
    await club.ann("battle remove", character="Fowler")
    await club.cat.tap("Agree", on=await club.ann(ending))
    asked = await club.ann("undo")
    assert club.battle.result and "secrets have been open" in asked
    await club.cat.tap(asked.buttons[0], on=asked)
    assert not club.battle.result


async def duel_at_a_table(club, player):
    await player("battle new", game="havoc", mode="table", gm=club.cat)
    await player("battle join", side="Red", characters="Champion")
    await club.cat("gm place", character="Ogre")


@pytest.mark.parametrize(
    ("ending", "options"),
    [
        ("battle end", {}),
        ("battle end", {"winner": "Red"}),
        ("battle concede", {}),
        ("battle concede", {"side": "Monsters"}),
        ("battle remove", {"character": "Ogre"}),
    ],
)
async def test_a_player_at_a_table_ends_a_battle_only_on_the_game_masters_word(club, ending, options):
    await duel_at_a_table(club, club.ann)
    await club.ann("initiative")
    asked = await club.ann(ending, **options)
    assert "opens the game master’s secrets" in asked and asked.pings == {club.cat.id}
    await club.ann.tap("Agree", on=asked)
    assert not club.battle.result
    await club.cat.tap("Agree", on=asked)
    assert club.battle.result


@pytest.mark.parametrize("agreeing", ["cat", "meg"])
async def test_a_player_at_a_table_names_an_umpire_only_on_the_game_masters_word(club, agreeing):
    await duel_at_a_table(club, club.ann)
    asked = await club.ann("battle umpire", member=club.dan)
    await club.refused(club.dan.tap("Agree", on=asked), "needs the word")
    await club.refused(club.dan("battle end"), "not in this battle")
    await getattr(club, agreeing).tap("Agree", on=asked)
    assert club.battle.umpire == club.dan.id


async def test_a_manager_ends_a_table_whose_game_master_has_gone(club):
    await duel_at_a_table(club, club.ann)
    await club.meg("battle end")
    assert club.battle.result
    await duel_at_a_table(club, club.meg)
    await club.meg("battle end")
    assert not club.battle.result
    await club.wait(49)
    assert "by a server manager" in await club.meg("battle end")


async def test_a_hidden_model_that_a_goal_names_outlasts_its_game_master(club):
    await story(club)
    await begin(club)
    await club.cat("gm place", character="Mother Eel", to="N4", hidden=True)
    await club.cat("gm place", character="Teppo", to="O9", hidden=True)
    await erase(club.cat)
    assert club.model("Mother Eel").present
    assert "Teppo" not in [it.name for it in (*club.battle.models, *(it.model for it in club.battle.hidden))]


@pytest.mark.parametrize("begun", [True, False])
async def test_a_side_in_wait_goes_with_its_game_master(club, begun):
    await club.ann("battle new", game="havoc", mode="chat", gm=club.cat)
    await club.ann("battle join", side="Red", characters="Champion")
    await club.cat("gm place", character="Ogre", side="Monsters", hidden=True)
    if begun:
        await club.ann("initiative")
    await erase(club.cat)
    assert club.battle.sides_fighting() == [0] and bool(club.battle.result) == begun


async def test_a_rematch_has_a_corrected_model_of_the_scenarios_once(club):
    await club.ann("battle new", game="samurai", mode="table", scenario="The Bride's Road", gm=club.cat)
    await club.ann("battle join", side="Escort", characters="Benkei")
    await club.cat("battle join", side="Hired Blades", characters="Musashi")
    await club.ann("initiative")
    assert "corrected" in await club.cat("gm edit", character="Lady Aya", profile="samurai, bow")
    end = await club.cat("battle end")
    for person in (club.ann, club.cat):
        await person.tap("Rematch", on=end)
    assert not club.battle.result and [it.name for it in club.battle.models] == ["Benkei"]


@pytest.mark.parametrize("ambush", [True, False])
async def test_removing_a_sides_last_model_is_asked_for_alike_whatever_is_hidden(club, ambush):
    await duel_at_a_table(club, club.ann)
    if ambush:
        await club.cat("gm place", character="Teppo", hidden=True)
    await club.ann("initiative")
    asked = await club.ann("battle remove", character="Ogre")
    assert "remove Ogre, the last of its side" in asked and "Teppo" not in asked
    await club.cat.tap("Agree", on=asked)
    assert bool(club.battle.result) != ambush


async def test_a_player_alone_against_the_bot_asks_the_game_master(club):
    await club.ann("battle new", game="havoc", mode="chat", gm=club.cat)
    await club.ann("battle join", side="Red", characters="Champion")
    await club.cat("battle join", side="Blue", characters="Ogre")
    await club.cat("battle bot", side="Blue")
    await club.ann("initiative")
    for command, options in (("wound", {"character": "Ogre"}), ("undo", {})):
        asked = await club.ann(command, **options)
        assert asked.pings == {club.cat.id} and "Agree" in asked.buttons


@pytest.mark.parametrize(("command", "options"), [("add", {"name": "Poisoned"}), ("remove", {})])
async def test_only_the_game_master_is_told_that_a_condition_is_for_a_hidden_model(club, command, options):
    await duel_at_a_table(club, club.ann)
    before = await club.ann(f"condition {command}", character="Teppo", **options)
    await club.cat("gm place", character="Teppo", hidden=True)
    assert (await club.ann(f"condition {command}", character="Teppo", **options)).text == before.text
    await club.refused(club.cat(f"condition {command}", character="Teppo", **options), "is hidden")


async def bring_in_another(club, person):
    await duel_at_a_table(club, club.ann)
    await club.ann("initiative")
    while not club.battle.result:
        ended = await club.ann("wound", character="Ogre")
    await person.tap("Bring in another", on=ended)
    await person.tap("Champion", menu="Attacker")
    return await person.tap("Hexer", menu="Target")


@pytest.mark.parametrize("typed", [False, True])
async def test_a_player_brings_in_another_only_on_the_game_masters_word(club, typed):
    panel = await bring_in_another(club, club.ann)
    asked = await club.ann.tap("My dice" if typed else "Roll", on=panel)
    if typed:
        asked = await club.ann.fill(asked, "1")
    assert "secrets have been open" in asked and asked.pings == {club.cat.id}
    await club.ann.tap("Agree", on=asked)
    assert club.battle.result and len(club.battle.models) == 2
    agreed = await club.cat.tap("Agree", on=asked)
    for count in range(2, 20):
        if "Still to roll" in agreed:
            agreed = await club.cat.fill(await club.cat.tap("Enter dice", on=agreed), "1 " * count)
    assert not club.battle.result and club.model("Hexer").player == club.ann.id


async def test_the_game_master_brings_in_another_unasked(club):
    await club.cat.tap("Roll", on=await bring_in_another(club, club.cat))
    assert not club.battle.result
