"""What is kept about a member, and erasing it without spoiling anyone else's game."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from umpire.battle import log, turns, victory
from umpire.battle.play import Play
from umpire.battle.state import BOT, FORMER, Battle, Player
from umpire.campaign.results import ERASED
from umpire.campaign.state import Campaign
from umpire.dice.sources import Face, RandomDice
from umpire.referee.joining import reassign, withdraw
from umpire.report import mention, with_names
from umpire.store import Store
from umpire.store.battles import Event, Sitting

DAYS_AFTER_REMOVAL = 30


def summary(store: Store, user: int, guild: int | None) -> dict[str, int]:
    """With no guild, everywhere."""
    return {
        "character": len(store.personal.characters(user, guild)),
        "battle": len(store.personal.battles(user, guild)),
        "campaign": len(store.campaigns.of(user, guild)),
        "unfinished input": len(store.personal.drafts(user, guild)),
    } | ({} if guild else {"reminder setting": int(store.personal.has_wishes(user))})


def export(store: Store, user: int, guild: int | None) -> Iterator[bytes]:
    """A JSON file, a battle or a campaign at a time, so that others can play between."""

    def battle(sitting: Sitting) -> dict[str, Any]:
        names = sitting.battle.names
        steps = [event for event in store.battles.events(sitting.id) if event.user == user]
        models = [sitting.game.line(m.name, m.sheet.text) for m in sitting.battle.models if m.player == user]
        where = {"server": str(sitting.guild), "channel": str(sitting.channel)}
        return where | {
            "name": with_names(mention(user), names),
            "models": models,
            "steps": log.as_text(steps, names).splitlines(),
        }

    def campaign(server: int, id: int) -> dict[str, Any]:
        it = store.campaigns.get(server, id)
        me = it.member(user) or 0
        fighters = [fighter for fighter in it.fighters if fighter.owner == me]
        entries = [entry for entry in it.history if entry.by == me]
        return {
            "server": str(server),
            "campaign": it.name,
            "name": it.members[me].name,
            "fighters": fighters,
            "entries": entries,
        }

    sittings = filter(None, map(store.battles.by_id, store.personal.battles(user, guild)))
    lists: dict[str, Iterable[object]] = {
        "characters": store.personal.characters(user, guild),
        "battles": map(battle, sittings),
        "campaigns": (campaign(*found) for found in store.campaigns.of(user, guild)),
        "unfinished input": store.personal.drafts(user, guild),
    }
    yield b'{\n"user": "%d",\n"reminders": %s' % (user, _json(store.seats.wishes(user)))
    for heading, items in lists.items():
        yield b",\n%s: [" % _json(heading)
        for number, item in enumerate(items):
            yield b",\n" * bool(number) + _json(item)
        yield b"]"
    yield b"\n}\n"


def _json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value))


def erase(store: Store, user: int, guild: int | None, face: Face, now: int) -> Iterator[int | None]:
    """A transaction at a time, so that others can play between. Yields the battles that go on.

    Each step looks afresh, so a second erasure at the same time, or after a failure, does no harm.
    """
    for id in store.personal.battles(user, guild):
        if (sitting := store.battles.by_id(id)) and user in sitting.seats:
            with store.db.atomic():
                goes_on = _leave_battle(store, sitting, user, face, now)
            yield id if goes_on else None
    while campaigns := store.campaigns.of(user, guild):
        server, id = campaigns[0]
        with store.db.atomic():
            _leave_campaign(store, id, store.campaigns.get(server, id), user)
        yield None
    store.personal.erase(user, guild)


def _leave_battle(store: Store, sitting: Sitting, user: int, face: Face, now: int) -> bool:
    battle = sitting.battle
    running = not battle.result and any(model.player == user for model in battle.models)
    campaign = None if battle.campaign is None else store.campaigns.get(sitting.guild, battle.campaign)
    if campaign:
        _return_fighters(campaign, battle, user)
    if _theirs_alone(battle, user):
        store.battles.delete(sitting.id)
        return False
    play = Play(sitting.game, battle, RandomDice(face))
    play.say("A member has had their data erased")
    if running:
        _give_up_models(play, user)
    _forget(battle, user)
    if campaign and all(member.user in (user, None) for member in campaign.members):
        # The campaign is about to go with its last member, and a game master keeps the battle.
        battle.campaign = None
    sitting.since = now if running else sitting.since
    event = Event(sitting.step + 1, FORMER, now, "Departure" if running else ERASED, play.finish())
    store.battles.record(sitting, event, None, sealed=True)
    store.battles.close_undo(sitting)
    store.personal.scrub_log(sitting.id, user)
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
    """A battle that a campaign has settled is part of its history, whoever held the phone."""
    settled = battle.campaign is None and any(model.fighter is not None for model in battle.models)
    others = battle.players.keys() - {user, BOT, FORMER}
    return not others and not settled and (user in battle.players or user == battle.host)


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
    turns.settle(play)
    victory.check_someone_plays(play)


def _forget(battle: Battle, user: int) -> None:
    played = battle.started and (user in battle.players or user in battle.retired)
    battle.players.pop(user, None)
    battle.names.pop(user, None)
    battle.retired = [other for other in battle.retired if other != user]
    if played:
        battle.retired.append(FORMER)
    for model in battle.models:
        model.player = FORMER if model.player == user else model.player
    battle.host = FORMER if battle.host == user else battle.host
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
