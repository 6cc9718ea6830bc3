"""What is kept about a member, and erasing it without spoiling anyone else's game."""

from collections.abc import Iterator
from typing import Any

import msgspec

from umpire.battle import log, turns
from umpire.battle.play import Play
from umpire.battle.state import BOT, FORMER, Battle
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
        "reminder setting": int(store.personal.has_wishes(user)),
    }


def export(store: Store, user: int, guild: int | None) -> bytes:
    def battle(id: int) -> dict[str, Any]:
        sitting = store.battles.by_id(id)
        assert sitting
        names = sitting.battle.names
        steps = [event for event in store.battles.events(id) if event.user == user]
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

    everything = {
        "user": str(user),
        "characters": store.personal.characters(user, guild),
        "battles": list(map(battle, store.personal.battles(user, guild))),
        "campaigns": [campaign(*found) for found in store.campaigns.of(user, guild)],
        "unfinished input": store.personal.drafts(user, guild),
        "reminders": store.seats.wishes(user),
    }
    return msgspec.json.format(msgspec.json.encode(everything))


def erase(store: Store, user: int, guild: int | None, face: Face, now: int) -> Iterator[int | None]:
    """A transaction at a time, so that others can play between. Yields the battles that go on."""
    for id in store.personal.battles(user, guild):
        if sitting := store.battles.by_id(id):
            with store.db.atomic():
                goes_on = _leave_battle(store, sitting, user, face, now)
            yield id if goes_on else None
    for server, id in store.campaigns.of(user, guild):
        with store.db.atomic():
            _leave_campaign(store, id, store.campaigns.get(server, id), user)
        yield None
    store.personal.erase(user, guild)


def _leave_battle(store: Store, sitting: Sitting, user: int, face: Face, now: int) -> bool:
    battle = sitting.battle
    if not battle.players.keys() - {user, BOT, FORMER} and (user in battle.players or user == battle.host):
        store.battles.delete(sitting.id)
        return False
    running = not battle.result and any(model.player == user for model in battle.models)
    play = Play(sitting.game, battle, RandomDice(face))
    play.say("A member has had their data erased")
    if running:
        _give_up_models(play, user)
    _forget(battle, user)
    sitting.since = now if running else sitting.since
    store.battles.record(
        sitting, Event(sitting.step + 1, FORMER, now, "Erased", play.finish()), None, sealed=True
    )
    store.battles.close_undo(sitting)
    store.personal.scrub_log(sitting.id, user)
    return running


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


def _forget(battle: Battle, user: int) -> None:
    battle.players.pop(user, None)
    battle.names.pop(user, None)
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
        campaign.organiser = max(others, key=lambda index: campaign.members[index].playing)
    store.campaigns.save(id, campaign)
