"""A game that omits something is told what."""

import pytest

import data
from docs.example_game.game import Example, Swing, Walk
from umpire.engine.actions import Action, Move
from umpire.engine.game import Game
from umpire.games.registry import GAMES, register


class Stroll(Move):
    pass


class Nameless(Action):
    def perform(self, play, model, order):
        pass


class Idle(Action):
    key = "idle"


def example_without(name):
    members = {key: value for key, value in vars(Example).items() if key != name and not key.startswith("_")}
    return type("Partial", (Game,), members)


@pytest.mark.parametrize("name", ["key", "title", "example", "model_state_type", "actions", "statistics"])
def test_a_missing_attribute_is_named(name):
    with pytest.raises(TypeError, match=f"Partial lacks the attribute `{name}`"):
        register(example_without(name)())


@pytest.mark.parametrize("name", sorted(Game.__abstractmethods__))
def test_a_missing_method_is_named(name):
    with pytest.raises(TypeError, match=f"abstract method '?{name}"):
        example_without(name)()


@pytest.mark.parametrize(
    ("actions", "named"),
    [
        ((Swing(),), "a `Move` whose key is “move”"),
        ((Walk(),), "a `Strike`"),
        ((Swing(), Stroll()), "`Stroll.inches`"),
        ((Swing(), Walk(), Nameless()), "`Nameless.key`"),
        ((Swing(), Walk(), Idle()), "`Idle.perform`"),
    ],
)
def test_a_missing_action_or_part_of_one_is_named(actions, named):
    game = Example()
    game.actions = actions
    with pytest.raises(TypeError, match=f"lacks {named}. See"):
        register(game)


def test_every_missing_data_file_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(data, "FOLDER", tmp_path)
    (tmp_path / "forces" / "example").mkdir(parents=True)
    (tmp_path / "forces" / "example" / "only.txt").touch()
    with pytest.raises(TypeError) as caught:
        register(Example())
    for name in (
        "forces/example/*.txt (at least 2)",
        "scenarios/example/",
        "rules/example",
        "campaigns/example",
    ):
        assert f"data/{name}" in str(caught.value)


def test_a_key_that_is_taken_is_refused():
    first = GAMES["example"]
    with pytest.raises(TypeError, match="“example” is taken"):
        register(Example())
    assert GAMES["example"] is first
