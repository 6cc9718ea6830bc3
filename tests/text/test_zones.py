"""The answers that people give when /reminders asks where they are."""

import pytest

from umpire.errors import Refusal
from umpire.text import zones

ANSWERS = {
    "GMT": "Europe/London",
    "U.K.": "Europe/London",
    "est": "America/New_York",
    "Eastern Time": "America/New_York",
    "Boston": "America/New_York",
    "America/New_York": "America/New_York",
    "PST": "America/Los_Angeles",
    "CET": "Europe/Paris",
    "India": "Asia/Kolkata",
    "Delhi": "Asia/Kolkata",
    "Germany": "Europe/Berlin",
    "the Netherlands": "Europe/Amsterdam",
    "São Paulo": "America/Sao_Paulo",
}


@pytest.mark.parametrize(("typed", "zone"), ANSWERS.items())
def test_ordinary_answers_are_understood(typed, zone):
    assert zones.read_zone(typed) == zone


@pytest.mark.parametrize("typed", ["Manchester", "York", "United States", "Australia", "IST", "?"])
def test_any_other_asks_for_a_city_and_makes_no_guess(typed):
    with pytest.raises(Refusal, match="nearest big city") as refusal:
        zones.read_zone(typed)
    assert "Did you mean" not in str(refusal.value)


def test_a_typo_is_offered_its_place():
    with pytest.raises(Refusal, match=r"Did you mean Europe/London\?"):
        zones.read_zone("Lodnon")


def test_whatever_is_suggested_is_accepted():
    assert zones.suggest_zones("india")[0] == "Asia/Kolkata"
    for zone in zones.suggest_zones("") + zones.zones():
        assert zones.read_zone(zone) == zone
