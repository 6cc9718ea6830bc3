"""Random scenarios through Discord, and downloading any scenario."""

import pytest

from tests.cogs.test_stories import STORY
from umpire.referee.battlefields.missions import MISSIONS


def in_their_zones(battle):
    sides, squares = battle.field.scenario.sides, {model.square for model in battle.models}
    return len(squares) == len(battle.models) and all(m.square in sides[m.side].zone for m in battle.models)


async def test_random_is_suggested_first_and_an_unknown_mission_is_refused(club):
    assert (await club.ann.suggestions("battle new", "scenario", game="havoc"))[0] == "random"
    new = club.ann("battle new", game="havoc", mode="chat", scenario="random picnic")
    said = await club.refused(new, "no mission called “picnic”")
    assert all(mission in said for mission in MISSIONS)


@pytest.mark.parametrize("mode", ["chat", "table"])
async def test_the_map_follows_the_forces_that_join_and_undo_takes_it_back(club, mode):
    await club.ann("battle new", game="havoc", mode=mode, scenario="random raid")
    red, blue = club.battle.sides
    await club.ann("battle join", side=red, characters="Pikeman x2")
    small = club.battle.field.scenario
    assert "redrawn" in await club.bob("battle join", side=blue, characters="Reaver x60")
    large = club.battle.field.scenario
    assert (large.name, large.about) == (small.name, small.about)
    assert large.board.height > small.board.height and in_their_zones(club.battle)
    assert club.battle.progress.squares == {it.key: it.square for it in large.things}
    await club.refused(club.ann("battle join", side=red, characters="Pikeman x70, Teppo x70"), "holds 200")
    await club.restart()
    await club.bob("undo")
    assert club.battle.field.scenario == small and in_their_zones(club.battle)


async def test_a_breakthrough_asks_for_half_of_each_force_and_is_fixed_once_begun(club):
    await club.chat("havoc", "Pikeman", "Reaver x9", scenario="random breakthrough")
    field = club.battle.field
    assert [side.goal_count for side in field.scenario.sides] == [1, 5]
    await club.ann("battle join", side=club.battle.sides[0], characters="Teppo x4")
    await club.bob.tap("Agree")
    assert len(club.battle.models) == 14 and club.battle.field.text == field.text


async def test_a_tables_map_is_fixed_by_its_first_attack_which_stays_in_the_report(club):
    await club.table("karasudo", "Axel", "Brad x12", scenario="random hold", gm=club.cat)
    await club.ann("attack", attacker="Axel", target="Brad 1")
    field = club.battle.field.text
    await club.cat("battle join", side=club.battle.sides[0], characters="Goro")
    await club.cat("battle remove", character="Brad 12")
    assert club.model("Goro") and club.battle.field.text == field
    await club.cat("battle end")
    assert "1 blow" in await club.ann("battle report")


async def test_the_map_and_the_goal_shrink_when_a_player_leaves(club):
    await club.muster("havoc", "chat", "Pikeman x2", "Reaver x4", scenario="random breakthrough")
    small = club.battle.field.text
    await club.cat("battle join", side=club.battle.sides[0], characters="Teppo x30")
    assert "redrawn" in await club.cat("battle concede")
    assert club.battle.field.text == small and in_their_zones(club.battle)


async def test_a_downloaded_scenario_plays_again_on_the_same_map_whoever_joins(club):
    await club.ann("battle new", game="havoc", mode="chat", scenario="random")
    played = club.battle.field.scenario
    said = await club.bob("battle scenario")
    [file] = said.files.values()
    assert said.private
    await club.ann("battle end")
    await club.muster("havoc", "chat", "Pikeman", "Reaver", file=("again.txt", file))
    again = club.battle.field.scenario
    assert (again.name, again.board) == (played.name, played.board)
    assert again.terms_in("round") == played.terms_in("round")
    await club.refused(club.ann("battle join", side=again.sides[0].name, characters="Teppo x60"), "is full")


async def test_a_story_is_downloaded_only_by_its_game_master_until_it_is_over(club):
    await club.ann("battle new", game="karasudo", mode="chat", file=("s.txt", STORY.encode()), gm=club.cat)
    await club.refused(club.bob("battle scenario"), "give away its story")
    assert [*(await club.cat("battle scenario")).files.values()] == [STORY.encode()]
    await club.ann("battle join", side=club.battle.sides[0], characters="Axel")
    for person in (club.ann, club.cat):
        await person("initiative")
    assert club.battle.started
    await club.cat("battle end")
    assert [*(await club.bob("battle scenario")).files.values()] == [STORY.encode()]


async def test_a_battle_with_no_map_has_no_file(club):
    await club.ann("battle new", game="havoc", mode="chat")
    await club.refused(club.ann("battle scenario"), "no map")


@pytest.mark.parametrize(("key", "word"), [("samurai", "card"), ("havoc", "turn"), ("karasudo", "round")])
async def test_the_time_limit_is_in_the_games_own_word_before_ready(club, key, word):
    card = (await club.ann("battle new", game=key, mode="chat", scenario="random hold")).card
    assert f"After {word} {club.battle.field.scenario.rounds}," in card
