"""What is kept about a member, and erasing it without spoiling anyone else's game."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from umpire.campaign import erasing
from umpire.dice.sources import RollDie
from umpire.engine import log
from umpire.engine.report import mention, with_names
from umpire.services.battles import BattleService
from umpire.store import Store
from umpire.store.personal import STEPS_AT_A_TIME
from umpire.store.roster import Owner

DAYS_AFTER_REMOVAL = 30
_DAMAGED = "This record is damaged, so some of it cannot be given. The host can read what is left."


def summary(store: Store, user: int, guild: int | None) -> dict[str, int]:
    """Count what is kept about a member. With no guild, everywhere."""
    held = {what: holding.number for what, holding in store.personal.holdings(user, guild).items()}
    held["unfinished input"] = len(store.personal.drafts(user, guild))
    held["remembered tip"] = len(store.tips.seen(user, guild))
    if not guild:
        held["reminder setting"] = int(store.personal.reminder_settings(user) is not None)
    return held


def export(store: Store, user: int, guild: int | None) -> Iterator[bytes]:
    """Yield a JSON file in small pieces, some of them empty, so that others can play between."""
    personal = store.personal
    battles = personal.battles(user, guild)
    lists: dict[str, Iterable[object]] = {
        "characters": personal.characters(user, guild),
        "forces": (_force_data(store, user, *it) for it in personal.forces(user, guild)),
        "battles": (piece for it in battles for piece in _battle_data(store, user, *it)),
        "campaigns": (_campaign_data(store, user, *it) for it in store.campaigns.of_member(user, guild)),
        "unfinished input": personal.drafts(user, guild),
        "tips shown": sorted(store.tips.seen(user, guild)),
    }
    reminder_settings = store.reminders.reminder_settings(user) or personal.reminder_settings(user)
    yield b'{\n"user": "%d",\n"reminders": %s' % (user, _json(reminder_settings))
    for heading, items in lists.items():
        yield b",\n%s: [" % _json(heading)
        comma = b""
        for item in items:
            yield b"" if item is None else comma + _json(item)
            comma = comma if item is None else b",\n"
        yield b"]"
    yield b"\n}\n"


def _json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value))


def _force_data(store: Store, user: int, server: int, game: str, name: str) -> dict[str, Any]:
    characters = store.forces.characters(Owner(server, user), game, name)
    return {"server": str(server), "game": game, "name": name, "characters": characters}


def _battle_data(store: Store, user: int, id: int, server: int, channel: int) -> Iterator[object]:
    """Yield None for each stretch of the log that is read, and then the member's part in the battle."""
    data: dict[str, Any] = {"battle": id, "server": str(server), "channel": str(channel)}
    if stored := store.battles.by_id(id):
        battle, names = stored.battle, stored.battle.names
        roles = {"host": battle.host, "game master": battle.gm, "umpire": battle.umpire}
        data["name"] = with_names(mention(user), names)
        data["roles"] = [role for role, holder in roles.items() if holder == user]
        data["roles"] += ["player"] * (user in battle.players or user in battle.retired)
        models = [*battle.models, *(it.model for it in battle.hidden)]
        data["models"] = [stored.game.line(m.name, m.sheet.text) for m in models if m.player == user]
        if user == battle.gm and battle.secret_steps:
            data["secret steps"] = [step.text for step in battle.secret_steps]
    else:
        data["damaged"], names = _DAMAGED, {user: "you"}
    data["steps"] = []
    for after in range(0, store.battles.step_of(id) or 0, STEPS_AT_A_TIME):
        data["steps"] += log.as_text(store.personal.steps(id, user, after), names).splitlines()
        yield None
    yield data


def _campaign_data(store: Store, user: int, server: int, id: int) -> dict[str, Any] | None:
    if not (campaign := store.campaigns.readable(server, id)):
        name = next((it.name for it in store.campaigns.on_server(server) if it.id == id), None)
        return None if name is None else {"server": str(server), "campaign": name, "damaged": _DAMAGED}
    if (me := campaign.member(user)) is None:
        return None
    member = campaign.members[me]
    fighters = {index: fighter for index, fighter in enumerate(campaign.fighters) if fighter.owner == me}
    entries = erasing.entries_about(campaign, me)
    return {
        "server": str(server),
        "campaign": campaign.name,
        "name": member.name,
        "member number": me,
        "organiser": campaign.organiser == me,
        "playing": member.playing,
        "removed": member.removed,
        "fighters": list(fighters.values()),
        "fighter numbers": list(fighters),
        "entries": list(entries.values()),
        "entry numbers": list(entries),
        "waiting results": [result for result in campaign.waiting if me in (*result.players, result.by)],
        "pairings": [it for round in campaign.rounds for it in round.pairings if me in it.players],
    }


def erase(store: Store, user: int, guild: int | None, face: RollDie, now: int) -> Iterator[int | str | None]:
    """Erase a member's data, a short transaction at a time, so that others can play between.

    Yield the id of each battle that goes on, and the name of each damaged record that may still hold some.
    Each step looks afresh, so a second erasure at the same time, or after a failure, does no harm.
    """
    battles = BattleService(store, lambda: now, face)
    for id, _, _ in store.personal.battles(user, guild):
        yield from _erase_from_battle(battles, id, user)
    while campaigns := store.campaigns.of_member(user, guild):
        server, id = campaigns[0]
        with store.db.atomic():
            if not (campaign := store.campaigns.readable(server, id)):
                store.personal.scrub_damaged_campaign(id, user)
            elif erasing.remove_from_campaign(campaign, user):
                store.campaigns.save(id, campaign)
            else:
                store.campaigns.delete(id)
        yield None if campaign else f"campaign {id}"
    store.personal.erase(user, guild)


def _erase_from_battle(battles: BattleService, id: int, user: int) -> Iterator[int | str | None]:
    """Scrub the log first and give up the seat last, as the seat is how a second try finds the battle."""
    store, personal, done, whole = battles.store, battles.store.personal, 0, True
    while done + STEPS_AT_A_TIME < (store.battles.step_of(id) or 0):
        whole &= personal.scrub_steps(id, user, done, done + STEPS_AT_A_TIME)
        done += STEPS_AT_A_TIME
        yield None
    if not store.battles.has_seat(id, user):
        return
    with store.db.atomic():
        stored = store.battles.by_id(id)
        goes_on = stored and battles.remove_member(stored, user)
        if not stored:
            personal.scrub_damaged_battle(id, user)
        if last := store.battles.step_of(id):
            whole &= personal.scrub_steps(id, user, done, last)
            personal.forget_in_battle(id, user)
    yield id if goes_on else None
    if last and not (stored and whole):
        yield f"battle {id}"
