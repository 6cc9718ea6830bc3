"""What a player is told on joining a campaign."""

from tests.support.campaigns import Season
from umpire.campaign import transfer

PLAIN = "V3 A3 W3 Aw3 S1"


async def test_a_guessed_weapon_is_remarked_on_once_as_it_is_enlisted(club):
    season = await Season(club).begin()
    await club.register(club.cat, "karasudo", [f"Golem: {PLAIN} Granite +3"])
    joined = await club.cat("campaign join", characters="Golem x2")
    assert "Golem 1 and Golem 2: Granite is taken for a weapon" in joined
    assert "Granite" not in await club.cat("campaign join", characters="Golem x2, Kaede")
    assert "Granite" in transfer.read((await season.exported()).decode()).history[-2].remarks[0]


async def test_a_bare_profile_is_remarked_on_and_many_remarks_are_cut_short(club):
    await Season(club).begin()
    kit = ", ".join(f"{stone} +1" for stone in ("Granite", "Basalt", "Marble", "Quartz", "Gneiss", "Pumice"))
    joined = await club.cat("campaign join", characters=f"Golem: {PLAIN} {kit}")
    assert "This force costs" in joined and joined.words.count("is taken for a weapon") == 3
    assert "There are more remarks" in joined
    assert "Pumice is taken for a weapon" in await club.cat("character show", name="Golem")
