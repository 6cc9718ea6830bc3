"""A campaign that runs its own season."""

import threading
from collections import Counter
from itertools import chain
from random import Random
from types import SimpleNamespace

import pytest
from msgspec import json

from tests.support.rounds import League, play_out
from umpire.board import scenario
from umpire.campaign.state import GameEntry
from umpire.engine import fellings
from umpire.services.campaigns import results

DAY = 24


@pytest.fixture
async def league(club):
    """Four players, in the first of two rounds of four days."""
    league = await League(club).start(club.ann, club.bob, club.cat, club.dan, rounds=2, days=4)
    await league.organiser("campaign round")
    return league


async def test_six_members_play_six_rounds_and_the_organiser_types_one_command(club, monkeypatch):
    # Seeded, as a season of scenarios can happen to pass with nobody felled by a fighter.
    monkeypatch.setattr(
        "cogs.ui.campaigns.campaign_posts.secrets", SimpleNamespace(randbits=Random(1).getrandbits)
    )
    eve, fay = club.member("Eve"), club.member("Fay")
    watch = club.watch_writes()
    league = await League(club).start(
        club.ann, club.bob, club.cat, club.dan, eve, points=200, rounds=6, days=2
    )
    await league.wait(2 * DAY + 1)
    assert [it.against_bot for it in league.campaign.open_pairings].count(True) == 1
    await league.join(fay)
    ways = Counter()
    for number in range(1, 7):
        assert len(league.campaign.rounds) == number and len(league.campaign.open_pairings) == 3
        if number == 5:
            await eve("campaign leave")
        unplayed = league.campaign.open_pairings
        missed = unplayed.pop() if number == 3 else None
        for pairing in unplayed:
            way = "by_chat" if pairing.against_bot or ways["by_chat"] < ways["at_table"] else "at_table"
            ways[way] += 1
            await getattr(league, way)(pairing)
        if missed:
            await club.restart()
            await league.wait(2 * DAY + 1)
            [card] = league.posts("1 game to settle")
            assert card.pings == {league.organiser.id}
            await league.organiser.tap("1: Draw", card)
    campaign = league.campaign
    assert campaign.ended and not campaign.posts and not watch.strays
    assert sorted(ways.values()) == [8, 9]
    games = [it for it in campaign.history if isinstance(it, GameEntry)]
    assert Counter(it.round for it in games) == dict.fromkeys(range(6), 3)
    assert [it.round for it in games if it.awarded] == [2]
    assert any(isinstance(fall.by, int) for it in games for fall in it.falls)
    met = [frozenset(it.players) for round in campaign.rounds[:3] for it in round.pairings]
    assert len(set(met)) == 9
    headings = [said.verdict for said in league.posts("Winter") if "settled" not in said.verdict]
    rounds = ([f"Winter, round {n} of 6", f"Winter: round {n} of 6 is over"] for n in range(1, 7))
    assert headings[1:] == [*chain(*rounds), "Winter is over"]
    cards = [said for said in league.posts(" v ") if "this is your game." in said]
    assert len(cards) == 18
    results = [said for said in league.posts("A ") if "/campaign history" in said]
    assert len(results) == 18


async def test_a_table_game_is_entered_by_menus_and_only_it_scores(league, club):
    pairing, other_game = league.campaign.open_pairings
    (one, other), stranger = league.players(pairing), league.players(other_game)[0]
    card = league.card(pairing)
    assert card.pings == {one.id, other.id}
    await club.refused(stranger.tap("We played at a table", card), "That game is")
    listed = await one("mygames")
    assert "1 campaign game to play" in listed
    panel, second = await one.tap("We played at a table", listed), await other.tap("We played", card)
    panel = await one.tick("Axel", "Goro", on=panel, menu=f"{other.actor.name}: who fell")
    panel = await one.tap("Some sat out", panel)
    panel = await one.tick("Goro", on=panel, menu=f"{other.actor.name}: who sat out")
    asked = await one.tap(f"{one.actor.name} won", panel)
    assert "fielded Axel, Brad and Kuma. Fallen: Axel" in asked and asked.pings == {other.id}
    await club.refused(other.tap("Draw", second), "waiting already")
    await other.tap("Confirm", asked)
    await club.refused(one.tap("Play by chat", card), "settled or changed")
    assert "campaign game" not in await one("mygames")
    await league.record(one, stranger, "win")
    paired, extra = (it for it in league.campaign.history if isinstance(it, GameEntry))
    assert (paired.round, paired.unpaired, extra.round, extra.unpaired) == (0, False, None, True)
    assert all(change.experience for change in extra.changes)


async def test_both_players_find_one_thread_and_pick_only_their_own(league, club):
    pairing = league.campaign.open_pairings[0]
    one, other = league.players(pairing)
    await one.tap("Play by chat", league.card(pairing))
    await club.refused(other.tap("Play by chat", league.card(pairing)), "being set up")
    one, other = league.in_thread(one), league.in_thread(other)
    rosters, menu = one.latest, f"{one.actor.name}: bring"
    assert rosters.pings == {one.id, other.id}
    await club.refused(other.tick("Axel", on=rosters, menu=menu), "Those are")
    await one.tick("Axel", on=rosters, menu=menu)
    await one.tick("Axel", "Kuma", on=rosters, menu=menu)
    battle = club.store.battles.latest(one.channel.id).battle
    assert [(it.name, it.side) for it in battle.models] == [("Axel", 0), ("Kuma", 0)]
    assert battle.field.scenario.name == scenario.read(league.campaign.rounds[0].scenario).name
    assert any(it.message.id == rosters.message.id and it.controls for it in other.messages())


@pytest.mark.parametrize("instead", ["table", "deadline", "leaver"])
async def test_a_battle_that_never_began_gives_up_its_fighters(league, club, instead):
    pairing = league.campaign.open_pairings[0]
    one, other = league.players(pairing)
    await one.tap("Play by chat", league.card(pairing))
    await league.in_thread(one).tick("Axel", menu=f"{one.actor.name}: bring")
    assert club.store.campaigns.in_battle(1)
    if instead == "table":
        await league.at_table(pairing)
    elif instead == "leaver":
        await other("campaign leave")
    else:
        settling = await league.organiser.tap("Settle", await league.organiser("campaign round"))
        await league.organiser.tap("End the round", settling)
    assert not club.store.campaigns.in_battle(1)


async def test_players_are_chased_within_their_settings(league, club):
    first, second = league.campaign.open_pairings
    (silent, chased), (paused, _) = league.players(first), league.players(second)
    await silent("reminders", enabled=False)
    await paused("reminders", pause=3)
    await league.wait(4 * DAY - 1)
    pings = Counter(user for it in league.posts(" v ") if "still open" in it for user in it.pings)
    assert (pings[silent.id], pings[chased.id], pings[paused.id]) == (0, 2, 1)


async def test_a_deadline_can_be_extended_and_passes_without_the_organiser(league, club):
    await league.wait(4 * DAY + 1)
    [card] = league.posts("2 games to settle")
    await club.refused(club.ann.tap("End the round", card), "Only the organiser")
    await league.organiser.tap("more days", card)
    await club.refused(league.organiser.tap("more days", card), "not overdue")
    await league.wait(5 * DAY + 1)
    first, _ = league.campaign.rounds
    assert all(it.dropped for it in first.pairings)
    await club.refused(league.organiser.tap("End the round", card), "Round 1 is over")
    await club.refused(league.organiser.tap("1: Draw", card), "settled or changed")


async def test_the_organiser_changes_a_pairing_and_the_old_card_does_nothing(league, club):
    first, second = league.campaign.open_pairings
    (a, b), (c, d), old = league.players(first), league.players(second), league.card(first)
    await club.refused(a("campaign pair", player=a, opponent=c), "Only the organiser")
    await club.refused(league.organiser("campaign pair", player=b, opponent=a), "a pairing already")
    await league.organiser("campaign pair", player=a, opponent=c)
    changed = league.campaign.open_pairings
    assert [league.players(it) for it in changed] == [[a, c], [b, d]]
    await club.refused(a.tap("Play by chat", old), "settled or changed")
    await league.at_table(changed[0])
    await club.refused(league.organiser("campaign pair", player=a, opponent=b), "has its result")


async def test_a_leavers_opponent_meets_the_bot_and_then_a_late_joiner(league, club):
    stays, leaves = league.players(league.campaign.open_pairings[0])
    await leaves("campaign leave")
    assert league.card(league.campaign.open_pairings[-1]).buttons == ["Play by chat"]
    await league.join(club.meg)
    assert league.players(league.campaign.open_pairings[-1]) == [stays, club.meg]
    await league.wait(3 * DAY)
    await leaves("campaign join")
    assert len(league.titles) == 2


@pytest.mark.parametrize("failing", range(3))
@pytest.mark.parametrize("arrives", [False, True])
async def test_a_post_that_fails_is_there_once_after_a_restart(club, failing, arrives):
    league = await League(club).start(club.ann, club.bob, club.cat, club.dan, rounds=2, days=4)
    send, sent = club.env.bot.http.send_message, []

    async def unreliable(*args, **options):
        sent.append(args)
        if len(sent) <= failing:
            return await send(*args, **options)
        if arrives:
            await send(*args, **options)
        raise ConnectionResetError

    club.env.bot.http.send_message = unreliable
    await league.organiser("campaign round")
    assert len(league.campaign.posts) == 3 - failing
    await club.restart()
    await league.wait(1)
    assert len(league.campaign.rounds) == 1 and not league.campaign.posts
    assert [len(league.posts(it)) for it in ("round 1 of 2", *league.titles)] == [1, 1, 1]


async def test_a_lost_home_is_reported_once_and_the_season_waits_for_another(club):
    league = await League(club).start(club.ann, club.bob, rounds=2, days=1)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=404, code=10003, times=None)
    await league.wait(5 * DAY)
    [told] = league.direct_messages()
    assert "cannot post" in told and "/campaign season" in told
    [held] = league.campaign.rounds
    home = club.guild.create_text_channel("news")
    await league.organiser("campaign season", home=home)
    [round] = league.campaign.rounds
    assert round.due >= held.due + 3 * 86400 and len(league.posts(" v ", home)) == 1


async def test_an_older_export_has_no_rounds_until_they_are_set(club):
    league = await League(club).start(club.ann, club.bob)
    await league.record(club.ann, club.bob, "win")
    file = json.decode(await league.exported()) | {"version": 2}
    assert not {"rounds", "home", "posts"} & set(file["campaign"])
    oli = league.abroad(league.organiser)
    await oli("campaign import", file=("old.json", json.encode(file)))
    await oli("campaign season", points=300, rounds=3)
    await oli("campaign round")
    assert len(league.posts(" v ", oli.channel)) == 1
    assert "3 points" in await oli("campaign standings")


async def test_a_season_goes_on_after_an_import_and_a_damaged_round_is_refused(league, club):
    await league.at_table(league.campaign.open_pairings[0])
    file, oli = json.decode(await league.exported()), league.abroad(league.organiser)
    broken = json.decode(json.encode(file))
    broken["campaign"]["rounds"][0]["pairings"][0]["game"] = 0
    await club.refused(oli("campaign import", file=("c.json", json.encode(broken))), "round 1 does not match")
    await oli("campaign import", file=("c.json", json.encode(file)))
    assert [it.verdict for it in league.posts(" v ", oli.channel)] == league.titles


async def test_an_underdog_has_hired_models_once_and_they_are_no_fighters(club):
    league = await League(club).start(club.ann, club.bob, points=200, rounds=2)
    await club.ann("campaign join", characters="Kuma x3")
    for name in ("Goro", "Brad", "Kuma"):
        await league.adjust(fighter=f"{name} (Bob)", change="dead")
    await league.organiser("campaign season", points=100)
    await league.organiser("campaign round")
    [pairing] = league.campaign.open_pairings
    assert "Bob is the underdog" in league.card(pairing) and ": Hired" in league.card(pairing)
    await club.ann.tap("Play by chat", league.card(pairing))
    ann, bob = league.in_thread(club.ann), league.in_thread(club.bob)
    rosters = ann.latest
    await ann.tick("Axel", on=rosters, menu="Ann: bring")
    await bob.tick("Axel", on=rosters, menu="Bob: bring")

    def bobs():
        return [it for it in club.store.battles.latest(ann.channel.id).battle.models if it.player == bob.id]

    axel, *hired = bobs()
    assert hired and all("Hired" in it.name and it.fighter is None for it in hired)
    await bob("battle remove", character=axel.name)
    await bob.tick("Axel", on=rosters, menu="Bob: bring")
    assert len(bobs()) == 1 + len(hired)
    await ann("initiative"), await bob("initiative")
    await (bob if await play_out(ann, bob) is ann else ann).tap("Confirm")
    game = league.campaign.history[league.campaign.rounds[0].pairings[0].game]
    assert len(game.changes) == 2


async def test_with_no_budget_unequal_forces_are_remarked_on_in_either_order(club):
    league = await League(club).start(club.ann, rounds=2)
    assert "no limit" in league.begun
    assert "another player’s" not in await club.bob("campaign join", characters="Axel, Goro, Brad, Kuma")
    assert "another player’s" in await club.bob("campaign join", characters="Kuma x20")
    await league.organiser("campaign round")
    assert "There is no budget" in league.card(league.campaign.open_pairings[0])
    assert "another player’s" in await club.cat("campaign join", characters="Axel")


async def test_a_round_is_saved_once_for_each_post(club, monkeypatch):
    league = await League(club).start(club.ann, club.bob, club.cat, club.dan, rounds=2)
    save, saves = club.store.campaigns.save, []
    monkeypatch.setattr(club.store.campaigns, "save", lambda *args: saves.append(save(*args)))
    await league.organiser("campaign round")
    # The pairing, three posts, and the emptied queue.
    assert len(saves) == 5 and not league.campaign.posts


async def test_a_change_made_while_posts_are_going_out_is_kept(club):
    league = await League(club).start(club.ann, club.bob, rounds=2)
    send = club.env.bot.http.send_message

    async def meanwhile(*args, **options):
        campaign = league.campaign
        campaign.season.rounds += 1
        club.store.campaigns.save(1, campaign)
        return await send(*args, **options)

    club.env.bot.http.send_message = meanwhile
    await league.organiser("campaign round")
    assert league.campaign.season.rounds == 4 and not league.campaign.posts


async def test_confirming_a_battle_reads_its_log_off_the_event_loop(league, monkeypatch):
    felled_by, threads = fellings.felled_by, []

    def noting(*args):
        threads.append(threading.current_thread())
        return felled_by(*args)

    monkeypatch.setattr(results, "fellings", SimpleNamespace(felled_by=noting))
    await league.by_chat(league.campaign.open_pairings[0])
    assert threads and threading.main_thread() not in threads
