"""Forces at their limits, in menus and in a lobby."""

import pytest

from umpire.games.registry import GAMES
from umpire.limits import MODELS
from umpire.roster.forces import Character
from umpire.services import forces
from umpire.store.roster import Owner


async def test_a_page_of_very_large_forces_prices_only_the_small_ones(club):
    owner, game = Owner(club.guild.id, club.ann.id), GAMES["samurai"]
    for number, size in enumerate([2, *[MODELS] * 4]):
        figures = [Character(f"Man {it}", "peasant") for it in range(size)]
        forces.save(club.store, owner, game, f"Band {number}", figures)
    listed = await club.ann("force list")
    assert "Band 0: 2 models, " in listed and "Band 1: 200 models\n" in listed
    assert "house points" in await club.ann("force show", name="Band 1")


@pytest.mark.parametrize("on_a_map", [False, True])
@pytest.mark.parametrize("key", ["karasudo", "havoc"])
async def test_a_surprise_fits_its_zone_and_leaves_room_for_the_other_side(club, key, on_a_map):
    scenario = (await club.ann.suggestions("battle new", "scenario", game=key))[0]
    await club.ann(
        "battle new", game=key, mode="chat", points=50_000, **{"scenario": scenario} if on_a_map else {}
    )
    await club.ann.tap("Surprise me")
    await club.ann.tap("Umpire plays")
    assert len(club.battle.sides_fighting()) == 2
