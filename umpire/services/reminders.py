"""Members' reminder settings, and who is due a nudge."""

from collections import defaultdict

from msgspec.structs import replace

from umpire.errors import Refusal
from umpire.referee.reminders import DAY, ReminderSettings, read_quiet
from umpire.store import Store
from umpire.store.battles import StoredBattle
from umpire.text.zones import read_zone

_BATTLES_A_TICK = 30
_DAMAGED_SETTINGS = (
    "Your reminder settings are damaged, so you get no nudges. "
    "Use /reminders enabled:True to start afresh, with your timezone if you want quiet hours."
)


def change_settings(
    store: Store,
    user: int,
    enabled: bool | None,
    zone: str | None,
    quiet: str | None,
    paused_until: int | None,
) -> tuple[ReminderSettings, bool]:
    """Change the settings that are given. Return them all, and whether anything was saved."""
    stored = store.reminders.reminder_settings(user)
    if stored is None and enabled is None:
        raise Refusal(_DAMAGED_SETTINGS)
    before = stored or ReminderSettings()
    settings = replace(
        before,
        off=before.off if enabled is None else not enabled,
        zone=read_zone(zone) if zone else before.zone,
        quiet=read_quiet(quiet) if quiet else before.quiet,
        paused_until=before.paused_until if paused_until is None else paused_until,
    )
    if quiet and not settings.zone:
        raise Refusal("Quiet hours need your time zone. Give timezone too.")
    if settings != stored:
        store.reminders.set_reminder_settings(user, settings)
    return settings, settings != stored


def due(store: Store, now: int) -> list[tuple[int, list[int]]]:
    """List battles and whom to nudge in each. A player gets one at a time, so that a backlog trickles out."""
    by_battle, chosen = defaultdict(list), set()
    for battle, user in store.reminders.due_a_nudge(now):
        settings = None if user in chosen else store.reminders.reminder_settings(user)
        if settings and settings.allow(now):
            chosen.add(user)
            by_battle[battle].append(user)
    return list(by_battle.items())[:_BATTLES_A_TICK]


def count_nudge(store: Store, battle: int, users: list[int], now: int) -> StoredBattle | None:
    """Count a nudge before it is sent, so that no failure can repeat it. Return None if it is not to be."""
    if not (stored := store.battles.by_id(battle)):
        # A damaged battle would otherwise stay first in its players' queues.
        stop_nudging(store, battle, now)
        return None
    # It may have moved on while earlier nudges were going out.
    if now < min(stored.since + DAY, stored.due or now + 1):
        return None
    for user in users:
        store.reminders.count_nudge(battle, user, now)
    return stored


def stop_nudging(store: Store, battle: int, now: int) -> None:
    """Send no more nudges for a battle's present turn."""
    store.reminders.stop_nudging(battle, now)
