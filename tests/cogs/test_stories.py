"""A story scenario through Discord: two players against a game master, or against the bot."""

from pathlib import Path

import pytest

from tests.support.tapping import play_out

STORY = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text("utf-8").split("```")[3]


@pytest.mark.parametrize("with_gm", [True, False])
async def test_a_story_is_played_to_its_end_and_not_given_away(club, with_gm):
    gm = {"gm": club.cat} if with_gm else {}
    await club.ann("battle new", game="karasudo", mode="chat", file=("story.txt", STORY.encode()), **gm)
    await club.ann("battle join", side="Rescuers", characters="Axel, Goro")
    await club.bob("battle join", side="Rescuers", characters="Kaede")
    for person in (club.ann, club.bob, *gm.values()):
        await person.tap("Ready")
    await club.ann("status")
    await club.ann("battle log")
    said = "\n".join(map(repr, club.ann.messages()))
    assert "if Hana reaches A1-A4" in said and "Mill door (G2, needs the Iron key" in said
    assert not [secret for secret in ("Kuma", "Okami", "Hooves", "your time") if secret in said]
    assert [club.model(name).player for name in ("Hana", "Kaede")] == [club.ann.id, club.bob.id]
    await club.restart()
    await club.bob("battle concede")
    await play_out(club)
    assert club.battle.result


async def test_the_game_master_opens_a_scenarios_door_by_its_name(club):
    await club.ann("battle new", game="karasudo", mode="chat", gm=club.cat, file=("a.txt", STORY.encode()))
    assert "Mill door" in await club.cat.suggestions("gm terrain", "square", "mi")
    assert "G2 opens" in await club.cat("gm terrain", square="mill door", to="open door")


@pytest.mark.parametrize("square", ["I2", "G2"])
async def test_a_model_on_another_lines_square_is_refused(club, square):
    file = ("a.txt", STORY.replace("E3 Kuma", f"{square} Kuma").encode())
    await club.refused(club.ann("battle new", game="karasudo", mode="chat", file=file), f"{square} is taken")
