"""A turn is one message: taps update the live card, and it is handed on when somebody must be pinged."""

import threading

import pytest

from cogs.ui.cards import step_messages, submitting
from tests.cogs.test_failures import slow  # noqa: F401
from tests.cogs.test_solo import MISSES, against_the_bot
from tests.support.club import shown
from tests.support.karasudo import BLUE_FIRST, RED_FIRST
from umpire.engine import map_scene
from umpire.games.registry import GAMES
from umpire.referee.fighting import Done
from umpire.services import history

HIT = (9, 5)
CALLBACK, FOLLOW_UP = ("POST", "/interactions/*/callback"), ("POST", "/webhooks/*")


class Requests:
    """The requests that the bot makes from now on, by kind."""

    def __init__(self, club):
        self.log = club.env.backend.http_requests
        self.start = len(self.log)

    @property
    def made(self):
        return [request.path.split("/")[1] for request in list(self.log)[self.start :]]


def cards(club):
    return [said for said in club.cat.messages() if said.controls]


def briefings(club):
    briefing = shown(step_messages.briefing(club.stored, 2000))
    assert briefing
    return [said for said in club.cat.messages() if said.words == briefing]


async def end_turn(person, on=None):
    on = on or person.latest
    return await person.tap("End turn" if "End turn" in on.buttons else "Done", on)


@pytest.fixture
async def sides(club):
    """Ann's Axel and Goro have their turn together, against Bob's Brad and Kuma."""
    await club.meg("houserule set", game="karasudo", setting="activation", value="side")
    await club.chat("karasudo", "Axel, Goro", "Brad, Kuma", RED_FIRST)
    return club


@pytest.fixture
async def team(club):
    """Ann and Cat share the side whose turn it is, on a map."""
    await club.muster("karasudo", "chat", "Axel", "Brad", scenario="shrine")
    await club.cat("battle join", side=club.battle.sides[0], characters="Goro")
    club.dice.load(*RED_FIRST)
    for person in (club.ann, club.bob, club.cat):
        await person("initiative")
    assert club.battle.waiting_on() == {club.ann.id, club.cat.id}
    return club


async def test_a_tap_that_keeps_the_turn_is_one_request_and_no_new_message(team):
    card, requests = team.ann.latest, Requests(team)
    said = await team.ann.tap("Deploy as shown")
    assert requests.made == ["interactions"]
    assert said.message.id == card.message.id == team.stored.card
    assert "Axel" in said.words and said.files and said.buttons


async def test_the_lobby_is_one_message_until_somebody_is_called(club):
    lobby = await club.ann("battle new", game="karasudo", mode="chat")
    await club.ann.tap("Crow Company")
    joined = await club.ann.tap("Umpire plays the other side")
    assert joined.message.id == lobby.message.id and len(club.cat.messages()) == 1
    assert "Ann joins" in joined.words and "Umpire" in joined.words and "Ready" in joined.buttons


async def test_the_turn_passes_with_a_record_and_a_follow_up_that_pings(sides):
    sides.dice.load(*HIT)
    await sides.ann("attack", attacker="Axel", target="Kuma")
    requests = Requests(sides)
    card = await end_turn(sides.ann)
    record = sides.bob.messages()[-2]
    assert requests.made == ["interactions", "webhooks"]
    assert "Axel hits Kuma" in record.words and not (record.card or record.controls or record.files)
    assert card.pings == {sides.bob.id} and card.words == f"{sides.bob.mention}, your turn."
    assert [said.message.id for said in cards(sides)] == [card.message.id] == [sides.stored.card]


async def test_the_player_pinged_is_told_of_blows_that_the_record_lacks(sides):
    sides.dice.load(*HIT)
    await sides.ann("attack", attacker="Axel", target="Kuma")
    await sides.ann("status")
    card = await end_turn(sides.ann)
    assert "Kuma" not in sides.bob.messages()[-2].words
    assert "Since your last turn" in card.words and "Axel hits Kuma" in card.words


async def test_a_nudge_tells_what_was_missed_and_its_card_is_live(sides):
    sides.dice.load(*HIT)
    await sides.ann("attack", attacker="Axel", target="Kuma")
    await sides.ann("done")
    await sides.wait(hours=25)
    nudge, requests = sides.bob.latest, Requests(sides)
    assert "this battle waits" in nudge and "Axel hits Kuma" in nudge.words
    await end_turn(sides.bob)
    assert "channels" not in requests.made


async def test_the_story_outlives_a_restart_and_drops_what_is_undone(sides):
    typed = await sides.ann("move", character="Axel", to="the bridge")
    await sides.restart()
    said = await sides.ann.tap("Undo")
    assert said.message.id == typed.message.id
    assert said.words == "Ann undid #6 (Axel moves to the bridge)"


async def test_a_turn_of_very_many_steps_keeps_its_first_kill(club, monkeypatch):
    monkeypatch.setattr(history, "MOST_TOLD", 4)
    await club.meg("houserule set", game="karasudo", setting="activation", value="side")
    await club.chat("karasudo", "Axel x7", "Brad, Kuma", RED_FIRST)
    club.dice.load(10, 1, 10, 1)
    await club.ann.tap("Attack Kuma")
    assert club.model("Kuma").state.out
    for _ in range(5):
        await club.ann.tap("Wait")
    assert any("cuts down Kuma" in said.words for said in club.cat.messages())


async def test_the_bots_turn_is_part_of_the_same_update(club):
    await club.ann("battle new", game="karasudo", mode="chat")
    await club.ann("battle join", side="Red", characters="Axel")
    await club.ann("battle bot", side="Blue", characters="Brad")
    club.dice.load(*RED_FIRST, *MISSES, *RED_FIRST, *MISSES, *RED_FIRST)
    card = await club.ann("initiative")
    requests = Requests(club)
    # A new round begins, but the record would have nothing to tell.
    said = await end_turn(club.ann)
    assert requests.made == ["interactions"] and club.battle.round == 2
    assert said.message.id == card.message.id and "Brad attacks Axel" in said.words
    said = await end_turn(club.ann)
    record = club.ann.messages()[-2]
    assert requests.made == ["interactions", "interactions", "webhooks"] and not said.pings
    assert record.message.id == card.message.id and not record.controls
    assert "Brad attacks Axel" in record.words and "Brad attacks Axel" in said.words


async def test_the_end_is_handed_on_with_the_blow_that_won(club):
    await against_the_bot(club, "Axel", "Brad", (*RED_FIRST, 10, 1, 10, 1))
    card = club.ann.latest
    last = await end_turn(club.ann)
    assert club.battle.result and last.message.id != card.message.id
    assert "Brad cuts down Axel" in last.words and len(cards(club)) == 1


async def test_ready_leaves_the_briefing_as_the_record(club):
    await club.muster("karasudo", "chat", "Axel", "Brad", scenario="shrine")
    lobby = await club.ann.tap("Ready")
    club.dice.load(*RED_FIRST)
    requests = Requests(club)
    card = await club.bob.tap("Ready")
    [briefing] = briefings(club)
    assert briefing.message.id == lobby.message.id and not briefing.controls
    assert card.pings == {club.ann.id} and requests.made == ["interactions", "webhooks"]


@pytest.mark.parametrize("dice", [RED_FIRST, BLUE_FIRST])
async def test_a_typed_beginning_is_briefed_once(club, dice):
    await against_the_bot(club, "Axel", "Brad", (*dice, *MISSES))
    assert briefings(club)[0].message.id == club.ann.messages()[-2].message.id
    await end_turn(club.ann)
    assert len(briefings(club)) == 1


@pytest.mark.parametrize("in_a_thread", [False, True])
async def test_fight_the_bot_is_briefed_once(club, in_a_thread):
    if in_a_thread:
        await club.table("karasudo", "Axel", "Brad")
    games = await club.ann.tap("Fight the bot", await club.ann("help"))
    said = await club.ann.tap(GAMES["karasudo"].title, games)
    if in_a_thread:
        await club.ann.tap("Play in a new thread", said)
        [club.channel] = club.channel.threads
        club.cat = club.cat.at(club.channel)
    assert len(briefings(club)) == len(cards(club)) == 1


async def test_a_private_copy_is_used_up_and_its_reply_is_the_live_card(sides):
    copy = await sides.ann.tap("Status", await sides.ann.tap("More"))
    said = await end_turn(sides.ann, copy)
    assert not said.private and said.pings == {sides.bob.id}
    assert [it.message.id for it in sides.ann.messages() if it.controls] == [said.message.id]


async def test_a_stale_tap_on_the_live_card_redraws_it(team):
    old = team.cat.latest
    card = await team.ann.tap("Deploy as shown", old)
    requests = Requests(team)
    said = await team.refused(team.cat.tap("Deploy as shown", old), "nothing has changed")
    assert not said.card and requests.made == ["interactions", "webhooks"]
    [now] = cards(team)
    assert (now.message.id, now.words, now.controls) == (card.message.id, card.words, card.controls)


async def test_a_stale_tap_on_a_record_leaves_it_a_record(sides):
    old = sides.ann.latest
    card = await end_turn(sides.ann, old)
    said = await sides.refused(end_turn(sides.ann, old), "out of date")
    assert said.card and [it.message.id for it in cards(sides)] == [card.message.id]


@pytest.mark.parametrize("late", [False, True])
async def test_a_refused_pick_redraws_the_live_card_as_it_was(team, monkeypatch, late):
    for person in (team.ann, team.cat, team.bob):
        team.dice.load(*RED_FIRST * (person is team.bob))
        await person("done")
    monkeypatch.setattr(submitting, "is_late", lambda interaction: late)
    card, requests = team.bob.latest, Requests(team)
    order = next(entry["label"] for entry in card.entries if not entry["value"].startswith('["view"'))
    await team.refused(team.bob.tap(order), "one of your own")
    edits = [it for it in list(requests.log)[requests.start :] if "components" in str(it.json)]
    assert len(edits) == 1 and (team.bob.latest.options, team.bob.latest.buttons) == (
        card.options,
        card.buttons,
    )


async def test_a_failed_update_is_followed_by_a_new_card_with_the_story(team):
    old = team.ann.latest
    team.env.inject_error(*CALLBACK, status=503)
    said = await team.ann.tap("Deploy as shown")
    assert "Axel" in said.words and said.message.id != old.message.id
    assert [it.message.id for it in cards(team)] == [said.message.id] == [team.stored.card]


@pytest.mark.parametrize("failing", [CALLBACK, FOLLOW_UP])
async def test_a_failed_hand_on_still_pings_and_tells_the_blow(sides, failing):
    sides.dice.load(*HIT)
    await sides.ann("attack", attacker="Axel", target="Kuma")
    step = sides.stored.step
    sides.env.inject_error(*failing, status=503)
    await end_turn(sides.ann)
    [card] = cards(sides)
    assert card.pings == {sides.bob.id} and sides.stored.step == step + 1
    assert any("Axel hits Kuma" in said.words for said in sides.bob.messages()[-2:])


async def test_if_nothing_new_can_be_sent_the_record_is_the_card_again(sides):
    old = sides.ann.latest
    sides.env.inject_error(*FOLLOW_UP, status=503)
    sides.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    await end_turn(sides.ann)
    assert [it.message.id for it in cards(sides)] == [old.message.id]
    sides.dice.load(*RED_FIRST)
    assert (await end_turn(sides.bob)).pings == {sides.ann.id}


async def test_slow_drawing_is_deferred_as_an_update(team, slow):  # noqa: F811
    card = team.ann.latest
    said = await team.ann.tap("Deploy as shown")
    assert said.message.id == card.message.id and "Axel" in said.words
    said = await team.cat.tap("Deploy as shown")
    assert said.pings == {team.bob.id} and len(cards(team)) == 1


@pytest.mark.parametrize("moves_on", [False, True])
async def test_a_slow_command_is_worked_out_on_a_worker_and_saved_only_if_still_current(
    sides, monkeypatch, moves_on
):
    apply, threads, step = Done.apply, [], sides.stored.step

    def noting(command, play, rights):
        threads.append(threading.current_thread())
        apply(command, play, rights)

    monkeypatch.setattr(Done, "slow", True)
    monkeypatch.setattr(Done, "apply", noting)
    if moves_on:
        monkeypatch.setattr(type(sides.store.battles), "step_of", lambda battles, battle: step + 1)
        await sides.refused(end_turn(sides.ann), "moved on")
    else:
        assert (await end_turn(sides.ann)).pings == {sides.bob.id} and sides.stored.step == step + 1
    assert len(threads) == 1 and threads[0] is not threading.main_thread()


async def test_recent_is_this_turn_and_the_last_without_what_was_undone(sides):
    def recent():
        return [event.step - start for event in history.recent(sides.store, sides.stored)]

    await sides.ann("move", character="Goro")
    start = sides.stored.step
    await sides.ann("undo")
    await sides.ann("move", character="Axel")
    await sides.ann("done")
    assert recent() == [2, 3]
    await sides.bob("move", character="Brad")
    assert recent() == [2, 3, 4]
    sides.dice.load(*RED_FIRST)
    await sides.bob("done")
    assert recent() == [4, 5]


async def test_the_map_is_given_the_numbered_places_and_the_latest_facts(club, monkeypatch):
    await club.chat("karasudo", "Axel", "Brad", (*RED_FIRST, *RED_FIRST), scenario="shrine")
    await club.ann("done")
    await club.bob("done")
    scene, given = map_scene.scene, []
    monkeypatch.setattr(map_scene, "scene", lambda *parts: given.append(parts[-2:]) or scene(*parts))
    await club.ann("move", character="Axel", to="Brad")
    [(numbered, facts)] = given
    assert numbered and any(club.model("Axel").id in fact.moves for fact in facts)


async def test_a_standing_order_off_your_turn_loses_nothing_that_you_missed(club):
    await club.chat("samurai", "Benkei, Porter", "Gunner", [1])
    await club.ann("move", character="Benkei", to="the bridge")
    await club.bob("act", character="Gunner", action="watch", choice="on")
    while club.bob.id not in club.battle.waiting_on():
        await club.ann("done")
    assert "bridge" in (await club.bob("status")).card.partition("Since your last turn")[2]
