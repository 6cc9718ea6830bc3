"""Fighters as people write them with no colon, and lines that only look like those."""

import pytest

from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.roster import forces

KEYS = "karasudo", "samurai", "joyous", "havoc"


def read(key, text):
    force = forces.read_force(GAMES[key], text)
    return force.title, force.characters


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize(
    "line",
    ["Tom x4 - axe, shield", "* **Tom** ×4 – axe, shield", "4 Tom (axe, shield)", "4 Tom with axe, shield"],
)
def test_a_fighter_with_no_colon_is_neither_lost_nor_added_to_the_one_above(key, line):
    assert read(key, f"Crows\n- Ann: spear\n{line}") == read(key, "Crows\nAnn: spear\nTom x4: axe, shield")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Kenji (bow)\nTaro (spear)", "Kenji: bow\nTaro: spear"),
        ("Mori (samurai)\n\nTaro (hero)", "Mori: samurai\nTaro: hero"),
        ("Mori\n1 Hero on horse\n10 Peasants", "Mori\nHero: hero, mounted\nPeasants x10: peasant"),
        ("4 Samurai w/ bows", "Samurai x4: samurai, bow"),
        ("Yari x5 – ashigaru, spear", "Yari x5: ashigaru, polearm"),
        ("5x Ashigaru [50pts]: Spears", "Ashigaru x5: ashigaru, polearm"),
        ("Ninja: samurai, bow", '"Ninja": samurai, bow'),
        ("Taro: hero\n\nNotes: painted last week", "Taro: hero"),
    ],
)
def test_a_samurai_list_reads_as_it_was_meant(text, meant):
    assert read("samurai", text) == read("samurai", meant)


def test_a_number_of_stands_is_no_number_of_copies():
    below = read("crusader", "Host\n\nArchers\n8 stands (4 wide)\nbow")
    assert below == read("crusader", "Host\nArchers: 8 stands (4 wide), bow")


def test_a_cost_that_the_game_multiplies_is_remarked_on():
    force = forces.read_force(GAMES["crusader"], "Knights [45pts]: Veteran, heavy cavalry, 6 stands")
    assert any("comes to 270 points" in it for it in force.remarks)


@pytest.mark.parametrize("key", GAMES)
def test_a_column_of_stray_words_is_no_list(key):
    with pytest.raises(Refusal, match="does not look like a list"):
        read(key, "\n".join(["lorem", "ipsum", "dolor"] * 3000))
