"""When a player may be reminded."""

from umpire.referee import reminders


def test_quiet_hours_may_span_midnight():
    night = reminders.ReminderSettings(zone="UTC")
    assert [hour for hour in range(24) if night.allow(hour * 3600)] == list(range(8, 22))
