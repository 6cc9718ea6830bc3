import re

import pytest

from tests.support.maps import skirmish_on_map
from tests.support.skirmish import Skirmish, refused
from umpire.board.grid import Board
from umpire.board.labels import label_for
from umpire.board.scene import SIDE_STYLES, side_styles
from umpire.engine import map_scene, parse_order
from umpire.limits import MODELS
from umpire.referee.adding_models import open_side

GUARDS = ["Guard 1: samurai", "Guard 2: samurai"]


def test_every_tag_has_a_label_of_its_own_that_is_no_square_and_no_number():
    initials, seconds = "ABGLIİÉΩЖ", ["", "a", "l", "A", "é"]
    tags = {a + b + n for a in initials for b in seconds for n in ["", *map(str, range(100))]}
    tags = {tag for tag in tags if len(tag) <= 3} | set(map(str, range(1, MODELS + 2)))
    labels, largest = set(map(label_for, tags)), Board(("." * 60,) * 60)
    assert len(labels) == len(tags)
    for label in labels:
        assert largest.square(label) is None
        assert 0 < len(label) <= 3
        assert not re.search(r"\d$", label)


def test_a_stored_tag_is_relabelled_and_typing_it_means_what_it_did():
    fight = skirmish_on_map("samurai", ["rr.....", "......b"], GUARDS, ["Goro: samurai"], dice=(1,))
    guard = fight.model("Guard 1")
    assert (guard.tag, guard.label, fight.model("Goro").label) == ("G1", "1g", "Go")
    assert parse_order.destination(fight.ground, "move", guard, "G1").square == (6, 0)
    with refused("no model"):
        fight.model("G1")


@pytest.mark.parametrize(
    ("names", "hues"),
    [
        (["Crows", "Herons"], "red blue"),
        (["Blue", "Crows"], "blue red"),
        (["The Blues", "Red Guard"], "blue red"),
        (["Crows", "RED-2", "Golden Horde"], "blue red yellow"),
        (["Blue Dragons", "Blue"], "red blue"),
        (["Fred", "Sacred Band", "Greenhorns"], "red blue orange"),
        (["White"] * 6, "white red blue orange green yellow"),
    ],
)
def test_a_side_named_for_a_colour_wears_it(names, hues):
    assert [style.hue for style in side_styles(names)] == hues.split()


def test_the_map_shows_a_side_in_the_colour_of_its_name():
    fight = skirmish_on_map("samurai", ["rr.....", "......b"], GUARDS, ["Goro: samurai"], dice=(1,))
    fight.battle.sides = ["Blue", "Crows"]
    tokens = map_scene.scene(fight.game, fight.ground, None).tokens
    assert [SIDE_STYLES[token.style].hue for token in tokens] == ["blue", "blue", "red"]


def test_a_new_side_is_named_for_a_colour_that_nobody_wears():
    battle = Skirmish("samurai", GUARDS, ["Goro: samurai"]).battle
    battle.sides = ["The Blues", "Orange Order"]
    assert open_side(battle) == "Red"
