"""A force's cost wherever it shows, and the ways on from the builder and from a refused line."""

import pytest

from umpire.games.registry import GAMES
from umpire.roster import costs
from umpire.roster.forces import read_force, ready_made
from umpire.roster.list_slips import ListSlips
from umpire.services import forces
from umpire.store.roster import Owner


async def saved_surprise(club, key):
    await club.ann("force build", game=key)
    await club.ann.tap("Surprise me")
    shown, owner = await club.ann.tap("Save"), Owner(club.guild.id, club.ann.id)
    return shown, forces.load(club.store, owner, forces.entries(club.store, owner)[0])


@pytest.mark.parametrize("key", GAMES)
async def test_a_force_costs_the_same_everywhere_and_its_sheet_pastes_back(club, key):
    shown, force = await saved_surprise(club, key)
    cost = costs.in_words(GAMES[key], force.characters)
    sheet = await club.ann.tap("Show its sheet", shown)
    back = read_force(GAMES[key], sheet.text)
    assert cost in sheet and (back.title, back.characters) == (force.title, force.characters)
    await club.ann("campaign new", name="League", game=key)
    await club.ann("campaign join", characters=force.title)
    assert cost in await club.ann("campaign roster") and cost in await club.ann("campaign standings")


@pytest.mark.parametrize("key", GAMES)
async def test_the_sheet_of_a_ready_made_force_pastes_back_at_the_same_cost(club, key):
    game = GAMES[key]
    for force in ready_made(game):
        forces.save(club.store, Owner(club.guild.id, club.ann.id), game, force.title, force.characters)
        sheet = await club.ann("force show", name=force.title)
        assert read_force(game, sheet.text).characters == force.characters


@pytest.mark.parametrize("key", GAMES)
async def test_a_pasted_sheet_keeps_whatever_name_its_force_has(club, key):
    game, owner = GAMES[key], Owner(club.guild.id, club.ann.id)
    characters = ready_made(game)[0].characters
    for name in "Troops", "Team: A", "3 Kings (old)", "1. Kompanie", "100 points", "# 1 *Band*":
        forces.save(club.store, owner, game, name, characters)
        sheet = await club.ann("force show", name=name)
        for pasted in sheet.text, sheet.text.replace("\n", "\r\n"), f"{sheet.raw}\n{sheet.card}":
            back = read_force(game, pasted)
            assert (back.title, back.characters) == (name, characters)


async def test_a_saved_force_fights_the_bot_in_two_taps(club):
    shown, force = await saved_surprise(club, "samurai")
    assert "Too little" not in shown
    await club.ann.tap("Start", await club.ann.tap("Fight the bot with it", shown))
    own = {it.sheet.text for it in club.battle.models if it.player == club.ann.id and not it.sheet.fixture}
    assert own == {it.details for it in force.characters}


async def test_a_draft_takes_the_limit_of_the_battle_that_refused_it(club):
    await club.ann("battle new", game="samurai", mode="chat", points=300)
    await club.ann.tap("Build a force…")
    shown = await club.ann.tap("Surprise me")
    await club.ann("battle end")
    await club.bob("battle new", game="samurai", mode="chat", points=100)
    shown = await club.ann.tap("Save and join the battle", shown)
    assert "of 100 house points" in shown and "over the budget" in shown


async def test_an_edit_that_passes_the_limit_is_told(club):
    await club.register(club.ann, "samurai", ["Jin: hero"])
    await club.ann("battle new", game="samurai", mode="chat", points=60, gm=club.meg)
    await club.ann("battle join", side="Red", characters="Jin")
    said = await club.meg("gm edit", character="Jin", profile="hero, mounted, bow")
    assert "over the limit" in said.words and "over the limit" in said.card
    assert "over the limit" not in await club.meg("gm edit", character="Jin", profile="peasant, spear")


@pytest.mark.parametrize(
    ("key", "details"),
    [("karasudo", "katana, light armour"), ("samurai", "Regular Samurai"), ("samurai", "Peasants")],
)
async def test_details_with_no_name_need_only_one(club, key, details):
    await club.ann("character add", game=key, profile=details)
    said = await club.ann.fill(await club.ann.tap("Name it"), "Jin")
    assert said.verdict == "Jin is registered" and ("house points" in said) == (key == "samurai")


@pytest.mark.parametrize("row", ["Rin,#DIV/0!,3,3,3,1,katanna", "#REF!,3,3,3,3,1,katanna"])
def test_a_formulas_error_hides_no_other_slip_of_its_row(row):
    with pytest.raises(ListSlips) as refused:
        read_force(GAMES["karasudo"], f"Name,V,A,W,Aw,S,Kit\n{row}")
    [slip] = refused.value.slips
    formula, spelling = slip.why.splitlines()
    assert "a formula’s error" in formula and "katanna" in spelling
    assert slip.suggestions == (("katanna", "katana"),)


def test_a_cost_may_follow_details_in_brackets():
    text = "Clan Oda - 300pts\n> Nobu (hero, mounted) - 90pts\n> 6 Ashigaru w/ spears\n> 2 ninjas"
    force = read_force(GAMES["samurai"], text)
    assert [(it.name, it.copies) for it in force.characters] == [("Nobu", 1), ("Ashigaru", 6), ("ninjas", 2)]
