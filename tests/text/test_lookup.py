import pytest

from umpire.errors import Refusal
from umpire.text import lookup

NAMES = ["Old Hana", "Hanako", "Hana", "Zoë", "Ashigaru"]


@pytest.mark.parametrize(("typed", "name"), [("HANA", "Hana"), ("zoe", "Zoë"), ("ash", "Ashigaru")])
def test_a_whole_name_wins_and_then_the_only_one_begun(typed, name):
    assert lookup.find(typed, NAMES, "model") == name


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("han", "could be Hanako, Hana or Old Hana"),
        ("Ashigrau", "Did you mean Ashigaru"),
        ("Brad", "no model called “Brad”. Choose from Old Hana, "),
    ],
)
def test_a_guess_is_offered_and_never_taken(typed, why):
    with pytest.raises(Refusal, match=why):
        lookup.find(typed, NAMES, "model")


def test_the_start_of_a_name_is_not_exact():
    with pytest.raises(Refusal, match="Did you mean Ashigaru"):
        lookup.find_exact("Ash", NAMES, "model")


def test_suggestions_begin_as_typed_or_else_look_like_it():
    assert lookup.suggest("", NAMES) == NAMES
    assert lookup.suggest("hana", NAMES) == ["Hana", "Hanako", "Old Hana"]
    assert lookup.suggest("shigaru", NAMES) == ["Ashigaru"]
