import pytest

from umpire.dice import sources


@pytest.mark.parametrize("sides", [1, 6, 20])
def test_the_operating_systems_die_shows_every_face_and_no_other(sides):
    assert {sources.roll_die(sides) for _ in range(3000)} == set(range(1, sides + 1))


def test_a_word_that_would_favour_the_low_faces_is_thrown_away(monkeypatch):
    # Words are taken from the end. 2**32 leaves 4 over when shared among six faces.
    monkeypatch.setattr(sources, "_words", [2**32 - 5, 2**32 - 4])
    assert sources.roll_die(6) == 6
