"""The answers that people give when /reminders asks where they are."""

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


async def test_ordinary_answers_are_understood(club):
    for typed, zone in ANSWERS.items():
        assert zone in await club.ann("reminders", timezone=typed), typed


async def test_any_other_asks_for_a_city_and_guesses_only_at_a_slip(club):
    for typed in ("Manchester", "York", "United States", "Australia", "IST", "?"):
        assert "Did you mean" not in await club.refused(
            club.ann("reminders", timezone=typed), "nearest big city"
        )
    await club.refused(club.ann("reminders", timezone="Lodnon"), "Did you mean Europe/London?")


def test_whatever_is_suggested_is_accepted():
    assert zones.suggest_zones("india")[0] == "Asia/Kolkata"
    for zone in zones.suggest_zones("") + zones.zones():
        assert zones.read_zone(zone) == zone
