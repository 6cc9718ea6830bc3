"""The panel where it meets other players, other figures, erasure and earlier releases."""

import pytest
from msgspec import json
from msgspec.structs import replace

from cogs.ui.rulings.ruling_draft import RulingDraft
from tests.cogs.test_panel import attacks, enter, in_the_box, kept, panel_for, ticked
from tests.cogs.test_privacy import erase, everything
from tests.support.campaigns import Season
from tests.support.karasudo import plain
from tests.support.tapping import entries_of
from umpire.text.words import percent


async def begun(club):
    await club.table("karasudo", "Axel, Goro", "Brad, Kuma")
    return await club.ann("attack", attacker="Goro", target="Kuma", dice="1 9")


@pytest.mark.parametrize(("label", "menu"), [("Axel", "Attacker"), ("Brad", "Target"), ("Swap", "")])
async def test_one_players_dice_do_not_follow_another_to_a_new_pair(club, label, menu):
    mine = await enter(club.ann, "10", await begun(club))
    theirs = await club.bob.tap(label, menu=menu)
    assert not theirs.private and {"Roll", "My dice"} <= set(theirs.buttons)
    assert in_the_box(await club.ann.tap("Enter dice", mine)) == "10"
    assert "table dice" not in await club.bob.tap("Roll", theirs)


async def test_a_player_keeps_their_dice_for_a_new_pair_and_the_defender_can_add_to_them(club):
    await enter(club.ann, "10", await begun(club))
    assert "so far: 10" in await club.ann.tap("Brad", club.bob.latest, menu="Target")
    assert in_the_box(await club.bob.tap("Enter dice")) == "10"
    await enter(club.bob, "10 7")
    assert attacks(club)[-1].dice == [10, 7]


async def test_erasure_leaves_no_character_in_anothers_panel_and_the_table_can_go_on(club):
    await club.register(club.ann, "karasudo", plain("Keepsake"))
    await panel_for(club.ann, attacker="Keepsake")
    await club.ann.tap("Roll")
    await begun(club)
    card = await club.bob.tap("Keepsake", menu="Attacker")
    await erase(club.ann.in_dm())
    assert b"Keepsake" not in everything(club)
    await club.bob.tap("Record an attack", await club.bob.tap("Roll", card))
    await club.bob.tap("Brad", menu="Attacker")
    await club.bob.tap("Axel", menu="Target")
    await enter(club.bob, "10 7")
    assert club.condition("Axel") == "2 of 6 Health left"


async def test_a_panel_that_is_out_of_date_leads_to_a_new_one(club):
    card = await begun(club)
    await enter(club.bob, "1 9", card)
    status = await club.refused(club.ann.tap("Roll", card), "out of date")
    await enter(club.ann, "1 8", await club.ann.tap("Record an attack", status))
    assert attacks(club)[-1].dice == [1, 8]


@pytest.mark.parametrize("model_first", [True, False])
async def test_a_figure_made_from_a_models_profile_does_not_stand_in_for_the_model(club, model_first):
    await kept(club)
    await club.ann.tap("Axel" if model_first else "Kuma", menu="Attacker")
    await club.ann.tap("Another figure…", menu="Target")
    shown = await club.ann.tap("Axel", menu="to start from")
    if not model_first:
        await club.ann.tap("Axel", menu="Attacker")
        shown = await club.ann.tap("Another figure…", menu="Target")
    shown = await club.ann.tap(entries_of(shown, "Adjust")[0], menu="Adjust")
    assert "Another Axel (adjusted) will join as a new model" in shown
    await enter(club.ann, "1 9")
    sides = {it.name: it.side for it in club.battle.models}
    assert sides == {"Axel": 0, "Brad": 1, "Another Axel (adjusted)": 1}


async def test_a_result_stored_without_facts_is_not_offered_for_keeping(club):
    await panel_for(club.ann)
    await club.ann.tap("Roll")
    [(id, body)] = club.store.db.execute("select id, body from drafts where id > 0").fetchall()
    panel = json.decode(body, type=RulingDraft)
    panel.report.entries = [replace(entry, facts=[]) for entry in panel.report.entries]
    club.store.drafts.update(id, panel)
    assert "Keep score" not in (await club.ann.tap("Back", await club.ann.tap("Odds"))).buttons


async def test_the_opponent_is_told_how_to_join_from_the_panel(club):
    await club.refused(club.bob.tap("Roll", await kept(club)), "a player can let you in")


async def test_keeping_score_with_campaign_fighters_is_a_friendly(club):
    await Season(club).begin()
    await club.ann("ruling", game="karasudo")
    await club.ann.tap("Axel (Winter)", menu="Attacker")
    await club.ann.tap("Brad (Winter)", menu="Target")
    card = await club.ann.tap("Keep score", await enter(club.ann, "10 7"))
    assert "2 of 6 Health left" in card and len(ticked(card)) == 2
    assert club.battle.campaign is None and {it.fighter for it in club.battle.models} == {None}


async def test_the_odds_of_a_newcomer_are_those_of_its_roll(club):
    await club.table("samurai", "Kagero", "Benkei")
    await club.ann("attack", attacker="Kagero", target="Benkei", dice="1 1 1 1 1 1")
    step = club.stored.step
    odds = await club.ann.tap("Odds", await club.ann.tap("Woodcutter", menu="Attacker"))
    assert club.stored.step == step and len(club.battle.models) == 2
    await club.ann.tap("Roll", odds)
    assert f"{percent(attacks(club)[-1].chances.hurts)} to hurt" in odds
