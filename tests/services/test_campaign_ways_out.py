"""Whatever has happened to a campaign, someone who is present can end it and delete it."""

from contextlib import closing, suppress
from random import Random

import pytest

from umpire import limits
from umpire.campaign import aftermath, transfer
from umpire.campaign.size import check_size
from umpire.campaign.state import CampaignMember as Place
from umpire.campaign.state import Fighter, NoteEntry
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.referee.reminders import DAY
from umpire.referee.rights import Member
from umpire.roster.forces import Character
from umpire.services import privacy
from umpire.services.campaigns import ending, recorded_games
from umpire.services.campaigns import service as campaigns
from umpire.services.campaigns.service import CampaignService
from umpire.store import Store

GUILD, PLAIN = 7, "V3 A3 W3 Aw3 S1"
OLI, MEG = Member(10, "Oli"), Member(11, "Meg", manages=True)


@pytest.fixture
def store(empty_database):
    with closing(Store(empty_database)) as store:
        store.db.execute("pragma synchronous = off")
        yield store


def found(store):
    campaigns.create(store, GUILD, OLI, "Winter", GAMES["karasudo"])
    return store.campaigns.on_server(GUILD)[0].id


def delete(store, id, caller, now):
    ending.check_delete(CampaignService(store, GUILD, id, caller, now))
    list(ending.delete(store, GUILD, id, caller, now))
    assert not store.campaigns.on_server(GUILD)


def take_a_step(service, other, random):
    """Return whether the caller has enlisted a fighter, or None if the step does not change that."""
    match random.choice(
        ["join"] * 3 + ["leave", "admit", "hand over", "close", "record", "confirm", "erase"]
    ):
        case "join":
            service.join([Character(random.choice("ABC"), PLAIN)])
            return True
        case "leave":
            service.leave()
        case "admit":
            service.check_organiser()
            service.admit(other, random.choice(["removed", "readmitted"]), "")
        case "hand over":
            service.check_organiser()
            service.hand_over(other, "")
        case "close":
            service.set_closed(random.random() < 0.3)
        case "record":
            recorded_games.claim(service, (service.caller, other), (None, None), None, 0)
        case "confirm":
            for waiting in service.campaign.waiting[:1]:
                outcome = recorded_games.outcome_of(service, waiting)
                recorded_games.confirm(
                    service, waiting, aftermath.run(service.ledger, outcome, lambda _: 1, 0, 0)
                )
        case "erase":
            list(privacy.erase(service.store, service.caller.id, GUILD, lambda _: 1, 0))
            return False
    return None


def test_after_any_history_any_manager_can_end_and_none_with_a_stake_stands_in(store):
    for seed in range(12):
        random, id, enlisted = Random(seed), found(store), {}
        for _ in range(40):
            caller, other = (
                Member(n, f"M{n}", random.random() < 0.4) for n in random.sample(range(10, 15), 2)
            )
            with suppress(Refusal):
                if (
                    stake := take_a_step(CampaignService(store, GUILD, id, caller, 0), other, random)
                ) is not None:
                    enlisted[caller.id] = stake
            if not store.campaigns.on_server(GUILD):
                id, enlisted = found(store), {}
            manager = Member(random.randrange(10, 15), "Meg", manages=True)
            service = CampaignService(store, GUILD, id, manager, 0)
            assert service.organises == (service.is_organiser or not enlisted.get(manager.id))
            waiting = list(service.campaign.waiting)
            ending.end(service)
            assert store.campaigns.on_server(GUILD)[0].ended
            ending.reopen(CampaignService(store, GUILD, id, manager, 0))
            assert store.campaigns.get(GUILD, id).waiting == waiting
        ending.end(service := CampaignService(store, GUILD, id, manager, 0))
        assert transfer.read(transfer.export(service.campaign).decode()) == service.campaign
        delete(store, id, manager, (ending.IDLE_DAYS + 1) * DAY)


@pytest.mark.parametrize("limit", ["records", "bytes", "members"])
def test_no_limit_stops_a_stand_in_ending_and_deleting(store, limit):
    id = found(store)
    campaign = store.campaigns.get(GUILD, id)
    if limit == "records":
        campaign.history = [NoteEntry("", at=0, by=0)] * limits.CAMPAIGN_RECORDS
    elif limit == "bytes":
        campaign.history = [NoteEntry("𝔫" * 200, at=0, by=0)] * (limits.CAMPAIGN_FILE_BYTES // 840 - 4)
    else:
        campaign.members += [Place(f"M{n}", 100 + n) for n in range(limits.CAMPAIGN_PLAYERS)]
    store.campaigns.save(id, campaign)
    with pytest.raises(Refusal, match="Begin a new one"):
        CampaignService(store, GUILD, id, MEG, 0).join([])
    ending.end(CampaignService(store, GUILD, id, MEG, 0))
    ended = store.campaigns.get(GUILD, id)
    check_size(ended)
    assert ended.ended and len(transfer.export(ended)) <= limits.CAMPAIGN_FILE_BYTES
    delete(store, id, MEG, 0)


def test_erased_players_use_no_room_and_reserve_no_name(store):
    id = found(store)
    campaign = store.campaigns.get(GUILD, id)
    campaign.members += [Place("Former", None, playing=False)] * limits.CAMPAIGN_PLAYERS
    campaign.fighters = [Fighter("Rin", 1, PLAIN)] * limits.CAMPAIGN_FIGHTERS
    store.campaigns.save(id, campaign)
    CampaignService(store, GUILD, id, MEG, 0).join([Character("Rin", PLAIN)])
    campaign = store.campaigns.get(GUILD, id)
    assert [fighter.name for fighter in campaign.kept_fighters()] == ["Rin"]
    assert transfer.read(transfer.export(campaign).decode()) == campaign
