"""A name that holds a command stays text once it is stored, and Umpire's own advice can still be tapped."""

from cogs.ui import command_links
from cogs.ui.cards import step_messages
from tests.cogs.test_first_contact import IDS, links
from tests.support.karasudo import RED_FIRST, plain
from tests.support.rounds import League
from umpire.engine.report import Report


async def test_a_campaigns_name_in_a_refusal_and_in_small_print(club):
    await club.ann("campaign new", name="Winter /undo", game="karasudo")
    await club.restart()
    refused = await club.bob("campaign leave")
    assert "Winter /undo" in refused and links(refused) == ["campaign join"]
    joined = await club.bob("campaign join", characters="Axel")
    assert "Winter /undo" in joined and "undo" not in links(joined)


async def test_a_members_name_in_small_print(club):
    eve = club.member("Eve /undo")
    await eve("campaign new", name="Winter", game="karasudo")
    standings = await club.bob("campaign standings")
    assert "organised by Eve /undo" in standings and not links(standings)


async def test_a_models_name_in_a_battles_refusal(club):
    await club.chat("karasudo", plain("Axel /undo"), "Brad", RED_FIRST)
    refused = await club.bob("attack", attacker="Axel", target="Brad")
    assert "Axel /undo" in refused and "undo" not in links(refused)


async def test_a_models_name_beside_advice_in_a_reports_small_print(club):
    await club.table("karasudo", "Axel", "Brad")
    battle = club.battle
    battle.models[0].name = "Axel /undo"
    drawn = step_messages.draw(Report([], ["Axel /undo is out; /roll for it"]), battle=battle)
    assert command_links.linked(drawn, IDS).endswith("Axel \\/undo is out; </roll:3> for it")


async def test_a_results_post_still_links_the_history(club):
    league = await League(club).start(club.ann, club.bob, rounds=2, days=4)
    await league.organiser("campaign round")
    await league.at_table(league.campaign.open_pairings[0])
    [post] = [said for said in league.posts("") if "#" in said and "/campaign history" in said]
    assert links(post) == ["campaign history"]
