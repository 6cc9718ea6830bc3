"""What is kept about a member, and erasing it without spoiling anyone else's game."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from umpire.campaign.state import Amended, Awarded, Campaign, Fought, HistoryEntry, Noted, Rescored
from umpire.dice.sources import RandomDice, RollDie
from umpire.engine import log, turns, victory
from umpire.engine.play import Play
from umpire.engine.report import Event, mention, with_names
from umpire.engine.state import BOT, ERASED_PLAYER, Battle, Player
from umpire.errors import Refusal
from umpire.referee.joining import reassign, withdraw
from umpire.services.campaigns.results import ERASED
from umpire.store import Store
from umpire.store.battles import StoredBattle
from umpire.store.personal import STEPS_AT_A_TIME

DAYS_AFTER_REMOVAL = 30
_DAMAGED = "This record is damaged, so some of it cannot be given. The host can read what is left."


def summary(store: Store, user: int, guild: int | None) -> dict[str, int]:
    """Count what is kept about a member. With no guild, everywhere."""
    held = {what: holding.number for what, holding in store.personal.holdings(user, guild).items()}
    held["unfinished input"] = len(store.personal.drafts(user, guild))
    return held | (
        {} if guild else {"reminder setting": int(store.personal.reminder_settings(user) is not None)}
    )


def _campaign(store: Store, server: int, id: int) -> Campaign | None:
    """Return the campaign, or None if it is gone or cannot be decoded."""
    try:
        return store.campaigns.get(server, id)
    except Refusal:
        return None


def export(store: Store, user: int, guild: int | None) -> Iterator[bytes]:
    """Yield a JSON file in small pieces, some of them empty, so that others can play between."""
    personal = store.personal
    lists: dict[str, Iterable[object]] = {
        "characters": personal.characters(user, guild),
        "battles": (
            piece for it in personal.battles(user, guild) for piece in _battle_data(store, user, *it)
        ),
        "campaigns": (_campaign_data(store, user, *it) for it in store.campaigns.of(user, guild)),
        "unfinished input": personal.drafts(user, guild),
    }
    reminder_settings = store.seats.reminder_settings(user) or personal.reminder_settings(user)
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


def _battle_data(
    store: Store, user: int, id: int, server: int, channel: int
) -> Iterator[dict[str, Any] | None]:
    """Yield None for each stretch of the log that is read, and then the member's part in the battle."""
    data: dict[str, Any] = {"battle": id, "server": str(server), "channel": str(channel)}
    if stored := store.battles.by_id(id):
        battle, names = stored.battle, stored.battle.names
        roles = {"host": battle.host, "game master": battle.gm, "umpire": battle.umpire}
        data["name"] = with_names(mention(user), names)
        data["roles"] = [role for role, holder in roles.items() if holder == user]
        data["roles"] += ["player"] * (user in battle.players or user in battle.retired)
        data["models"] = [stored.game.line(m.name, m.sheet.text) for m in battle.models if m.player == user]
    else:
        data["damaged"], names = _DAMAGED, {user: "you"}
    data["steps"] = []
    for after in range(0, store.battles.step_of(id) or 0, STEPS_AT_A_TIME):
        data["steps"] += log.as_text(store.personal.steps(id, user, after), names).splitlines()
        yield None
    yield data


def _campaign_data(store: Store, user: int, server: int, id: int) -> dict[str, Any] | None:
    if not (campaign := _campaign(store, server, id)):
        name = next((heading.name for heading in store.campaigns.on(server) if heading.id == id), None)
        return None if name is None else {"server": str(server), "campaign": name, "damaged": _DAMAGED}
    if (me := campaign.member(user)) is None:
        return None
    member = campaign.members[me]
    fighters = {index: fighter for index, fighter in enumerate(campaign.fighters) if fighter.owner == me}
    entries: dict[int, HistoryEntry] = {}
    for index, entry in enumerate(campaign.history):
        if (
            entry.by == me
            or (isinstance(entry, Fought) and any(me in side for side in entry.sides))
            or (isinstance(entry, Rescored) and entry.entry in entries)
            or (isinstance(entry, Amended) and entry.change.fighter in fighters)
            or (isinstance(entry, Awarded | Noted) and entry.member == me)
        ):
            entries[index] = entry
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
    }


def erase(store: Store, user: int, guild: int | None, face: RollDie, now: int) -> Iterator[int | str | None]:
    """Erase a member's data, a short transaction at a time, so that others can play between.

    Yields the id of each battle that goes on, and the name of each damaged record that may still hold some.
    Each step looks afresh, so a second erasure at the same time, or after a failure, does no harm.
    """
    for id, _, _ in store.personal.battles(user, guild):
        yield from _erase_from_battle(store, id, user, face, now)
    while campaigns := store.campaigns.of(user, guild):
        server, id = campaigns[0]
        with store.db.atomic():
            if campaign := _campaign(store, server, id):
                _leave_campaign(store, id, campaign, user)
            else:
                store.personal.scrub_damaged_campaign(id, user)
        yield None if campaign else f"campaign {id}"
    store.personal.erase(user, guild)


def _erase_from_battle(
    store: Store, id: int, user: int, face: RollDie, now: int
) -> Iterator[int | str | None]:
    """Scrub the log first and give up the seat last, as the seat is how a second try finds the battle."""
    personal, done, whole = store.personal, 0, True
    while done + STEPS_AT_A_TIME < (store.battles.step_of(id) or 0):
        whole &= personal.scrub_steps(id, user, done, done + STEPS_AT_A_TIME)
        done += STEPS_AT_A_TIME
        yield None
    if not store.battles.has_seat(id, user):
        return
    with store.db.atomic():
        stored = store.battles.by_id(id)
        goes_on = stored and _leave_battle(store, stored, user, face, now)
        if not stored:
            personal.scrub_damaged_battle(id, user)
        if last := store.battles.step_of(id):
            whole &= personal.scrub_steps(id, user, done, last)
            personal.unseat(id, user)
    yield id if goes_on else None
    if last and not (stored and whole):
        yield f"battle {id}"


def _leave_battle(store: Store, stored: StoredBattle, user: int, face: RollDie, now: int) -> bool:
    """Take the member out of a battle, and return whether it goes on without their models' player."""
    battle = stored.battle
    running = not battle.result and any(model.player == user for model in battle.models)
    campaign = None if battle.campaign is None else _campaign(store, stored.guild, battle.campaign)
    if campaign:
        _return_fighters(campaign, battle, user)
    # With its campaign unreadable, nothing says whose fighters these are.
    if _theirs_alone(battle, user) and (campaign or battle.campaign is None):
        store.battles.delete(stored.id)
        return False
    play = Play(stored.game, battle, RandomDice(face))
    play.record("erasure")
    if running:
        _give_up_models(play, user)
    _forget(battle, user)
    if campaign and all(member.user in (user, None) for member in campaign.members):
        # The campaign is about to go with its last member, and a game master keeps the battle.
        battle.campaign = None
    stored.since = now if running else stored.since
    event = Event(stored.step + 1, ERASED_PLAYER, now, "Departure" if running else ERASED, play.finish())
    store.battles.record(stored, event, None, sealed=True)
    store.battles.close_undo(stored)
    return running


def _return_fighters(campaign: Campaign, battle: Battle, user: int) -> None:
    """An organiser may have fielded other members' fighters, which go back to their owners."""
    for model in battle.models:
        if model.player == user and model.fighter is not None:
            owner = campaign.members[campaign.fighters[model.fighter].owner]
            if owner.user and owner.user != user:
                model.player = owner.user
                battle.players.setdefault(owner.user, Player())
                battle.names.setdefault(owner.user, owner.name)


def _theirs_alone(battle: Battle, user: int) -> bool:
    """Tell whether nobody else ever had a part in the battle.

    One that a campaign has settled is part of its history, whoever held the phone.
    """
    settled = battle.campaign is None and any(model.fighter is not None for model in battle.models)
    return not settled and not {*battle.names, *battle.players, *battle.retired} - {user, BOT, ERASED_PLAYER}


def _give_up_models(play: Play, user: int) -> None:
    """The bot stands in, except in a campaign, where it does not play."""
    battle = play.battle
    models = [model for model in battle.models if model.player == user]
    if not battle.started:
        withdraw(play, [model for model in models if not model.sheet.fixture])
    elif battle.campaign is not None:
        for model in models:
            model.conceded |= model.fights
    elif not battle.at_table:
        reassign(play, models, BOT)
        play.show("Umpire takes over their models")
    turns.advance(play)
    victory.check_someone_plays(play)


def _forget(battle: Battle, user: int) -> None:
    played = user in battle.retired or (battle.started and user in battle.players)
    battle.players.pop(user, None)
    battle.names.pop(user, None)
    battle.retired = [other for other in battle.retired if other != user]
    if played:
        battle.retired.append(ERASED_PLAYER)
    for model in battle.models:
        model.player = ERASED_PLAYER if model.player == user else model.player
    battle.host = ERASED_PLAYER if battle.host == user else battle.host
    battle.gm = None if battle.gm == user else battle.gm
    battle.umpire = None if battle.umpire == user else battle.umpire


def _leave_campaign(store: Store, id: int, campaign: Campaign, user: int) -> None:
    """Their results and fighters stay under a number, or the others' standings would change."""
    me = campaign.member(user) or 0
    member = campaign.members[me]
    member.user, member.name, member.playing = None, f"Former player {me + 1}", False
    for entry in campaign.history:
        entry.reason = "" if entry.by == me else entry.reason
    others = [index for index, other in enumerate(campaign.members) if other.user]
    if not others:
        store.campaigns.delete(id)
        return
    if campaign.organiser == me:
        campaign.organiser = max(
            others, key=lambda index: (campaign.members[index].playing, not campaign.members[index].removed)
        )
    store.campaigns.save(id, campaign)
