"""Figures that are made up from what a game declares."""

import pytest

from umpire.games.registry import GAMES
from umpire.roster import forces, made_up

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def changed(game, details, *labels):
    for label in labels:
        details = next(it.details for it in made_up.changes(game, details) if it.label.startswith(label))
    return details


@every_game
def test_every_change_on_offer_gives_a_figure_that_could_be_registered(game):
    offered = set()
    for start in made_up.starts(game):
        for change in made_up.changes(game, start.details, ruling=True):
            figure = made_up.adjusted(game, start, change)
            assert forces.read_details(game, figure.name, figure.details)[0] == figure
            offered.add(change.name)
    assert offered >= {*game.figures.kit, *(game.figures.statistics or game.statistics)}


@every_game
def test_all_that_is_declared_is_explained_and_no_archetype_is_hidden(game):
    figures = game.figures
    for it in (*figures.archetypes.values(), *figures.kit.values(), *figures.statistics.values()):
        assert 0 < len(it.about) <= 100
    assert not figures.archetypes.keys() & {it.name for f in forces.ready_made(game) for it in f.characters}


def test_a_missile_weapon_brings_the_attacks_that_follow_from_it():
    game = GAMES["crusader"]
    foot = next(it for it in made_up.starts(game) if it.name == "Flemish Foot")
    assert game.sheet(changed(game, foot.details, "Add Bow")).profile.matk == 2


@pytest.mark.parametrize(
    ("key", "details", "kept"),
    [
        (
            "karasudo",
            "V3 A3 W3 Aw3 S1 H5, Oar +2 (weapon), Luck +1 (ability)",
            "H5|Oar|Luck",
        ),
        ("joyous", "Body 4, Moon Fang (Impact 3, magical), Buckler (steel)", "Moon Fang|Buckler"),
        (
            "crusader",
            "6 stands, Elite, Wnd 7, T&L 8, Move 4, Heavy, axe, hates Danes",
            "Wnd 7|axe|Danes",
        ),
    ],
)
def test_a_statistic_changes_and_what_the_menus_do_not_know_stays(key, details, kept):
    steps = [it for it in made_up.changes(GAMES[key], details) if not it.is_kit]
    assert steps and all(word in it.details for it in steps for word in kept.split("|"))


def test_a_weapon_of_the_players_own_can_be_dropped():
    assert "Oar" not in changed(GAMES["karasudo"], "V3 A3 W3 Aw3 S1, Oar +2 (weapon)", "Drop Oar")


def test_only_a_ruling_is_offered_what_is_free():
    game, details = GAMES["karasudo"], "V3 A3 W3 Aw3 S1, Armour +3"
    free = {"Health up to 7", "Actions up to 3"}
    assert free <= {it.label for it in made_up.changes(game, details, ruling=True)}
    assert not {*free, "Armour up to 4"} & {it.label for it in made_up.changes(game, details)}
    assert "Door" not in [it.name for it in made_up.starts(GAMES["samurai"])]


@every_game
def test_no_run_of_changes_passes_a_players_limits(game):
    for name in game.figures.statistics or game.statistics:
        details = made_up.starts(game)[0].details
        for _ in range(22):
            rises = (it.details for it in made_up.changes(game, details) if (it.name, it.by) == (name, 1))
            details = next(rises, details)
        assert not game.past_limits(game.sheet(details).profile)
