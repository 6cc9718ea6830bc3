"""Campaign games against the bot, and spending a budget, through the commands and buttons."""

import pytest

from cogs.ui import controls
from cogs.ui.campaigns.season_ids import SettlePairing
from tests.support.campaigns import Season
from tests.support.rounds import play_out
from umpire.campaign import budget
from umpire.campaign.ledger import Ledger
from umpire.campaign.state import OUTSIDER, GameEntry
from umpire.engine.state import BOT
from umpire.games.registry import GAMES
from umpire.roster import costs
from umpire.roster.forces import ready_made
from umpire.services.campaigns import posting, rounds


def campaign(club):
    store, guild = club.env.bot.store, club.ann.channel.guild.id
    return store.campaigns.get(guild, store.campaigns.on_server(guild)[0].id)


def games(club):
    return [it for it in campaign(club).history if isinstance(it, GameEntry)]


def fought(club):
    return club.env.bot.store.battles.by_id(campaign(club).rounds[-1].pairings[0].battle)


def bots_cost(stored):
    return sum(costs.of_sheet(stored.game, it.sheet) for it in stored.battle.models if it.player == BOT)


async def play(club, person, label="Play by chat", on=None):
    """Open the round's battle, and return the person in its thread."""
    await person.tap(label, on)
    return club.ann.at(next(it for it in club.channel.threads if it.id == fought(club).channel))


async def start(club, game=GAMES["karasudo"]):
    ann = club.ann
    forces = await ann.tap(game.title, await ann.tap("Solo campaign", await ann("help")))
    await ann.tap(ready_made(game)[0].title, forces)
    return forces


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_solo_campaign_goes_from_help_to_its_second_round(club, game):
    await start(club, game)
    ann = await play(club, club.ann)
    first = fought(club)
    assert first.battle.started
    await club.refused(ann("undo"), "what has happened stands")
    await ann("battle concede")
    [lost] = games(club)
    assert (lost.winner, lost.against_bot, lost.round) == (OUTSIDER, True, 0)
    assert not any("Confirm result" in it.buttons for it in ann.messages())
    await club.refused(ann("undo"), "nothing to undo")
    await club.refused(ann("battle reopen"), "cannot be reopened")
    await club.restart()
    await play(club, ann, "Play round 2")
    assert fought(club).id != first.id
    assert bots_cost(fought(club)) == pytest.approx(0.8 * campaign(club).season.points, rel=0.2)


async def test_nothing_gives_a_second_try(club):
    forces = await start(club)
    card = club.ann.latest
    ann = await play(club, club.ann)
    battle = fought(club).battle
    foe = next(it.name for it in battle.models if it.player == BOT)
    await club.refused(ann("battle end"), "what has happened stands")
    await club.refused(ann("wound", character=foe), "what has happened stands")
    await club.refused(ann("battle remove", character=foe), "what has happened stands")
    await club.refused(ann("campaign leave"), "A battle holds")
    await club.refused(ann.tap("a friendly", await ann("campaign confirm")), "so it counts")
    assert "under way" in await club.ann.tap("Play by chat", card)
    assert "already" in await club.ann.tap(ready_made(GAMES["karasudo"])[0].title, forces)
    await ann("battle concede")
    number = campaign(club).history.index(games(club)[0]) + 1
    await club.refused(ann("campaign adjust", reason="Oops", number=number, result="void"), "result stands")


async def test_a_game_that_ends_while_the_campaign_is_ended_counts_once_it_is_reopened(club):
    await start(club)
    ann = await play(club, club.ann)
    await Season(club).end(club.ann)
    await ann("battle concede")
    card = ann.latest
    await club.refused(ann("undo"), "what has happened stands")
    await club.ann("campaign reopen")
    await ann.tap("Confirm result", card)
    assert [it.winner for it in games(club)] == [OUTSIDER]


async def test_a_battle_that_was_walked_away_from_is_lost_when_the_round_ends(club):
    ann = club.ann
    await ann("campaign new", name="Winter", game="karasudo", rounds=3, days=1)
    await ann("campaign join", characters="Axel, Goro")
    await ann("campaign round")
    await play(club, ann)
    service = posting.unasked(club.env.bot.store, ann.channel.guild.id, 1, club.env.bot.now())
    rounds.end_round(service, 1, service.campaign.open_round.due, club.dice)
    assert [it.winner for it in games(club)] == [OUTSIDER] and not service.in_battle()


async def test_a_player_with_nobody_fit_is_given_a_fighter(club):
    ann = club.ann
    await ann("campaign new", name="Winter", game="karasudo", rounds=3, points=50)
    await ann("campaign join", characters="Axel")
    await ann("campaign adjust", reason="Plague", fighter="Axel", change="dead")
    await ann("campaign round")
    await play(club, ann)
    assert [it.fighter for it in fought(club).battle.models if it.player == ann.id and it.fights] == [1]


async def test_income_buys_a_fighter_once(club):
    await start(club)
    ann = await play(club, club.ann)
    for round in (2, 3):
        await ann("battle concede")
        ann = await play(club, ann, f"Play round {round}")
    await ann("battle concede")
    had, purse = len(campaign(club).fighters), budget.left(Ledger(campaign(club)), 0)
    menu = await ann.tap("Enlist a fighter")
    assert "Play round 4" in (await ann.tap(menu.options[0], menu)).buttons
    await club.refused(ann.tap(menu.options[0], menu), "out of date")
    [new] = campaign(club).fighters[had:]
    assert new.paid and budget.left(Ledger(campaign(club)), 0) == purse - new.paid


async def test_a_solo_campaign_does_not_get_in_a_clubs_way(club):
    await start(club)
    await club.bob("campaign new", name="Winter", game="karasudo")
    assert "Winter" in await club.cat("campaign join", characters="Axel")


async def test_the_budget_holds_through_leaving_and_joining(club):
    ann = club.ann
    await club.bob("campaign new", name="Winter", game="karasudo", points=120)
    await club.refused(ann("campaign join", characters="Hill Wolves, Kuma x20"), "you have 120 to spend")
    assert "Enlisted" in await ann("campaign join", characters="Hill Wolves")
    await ann("campaign leave")
    await club.refused(ann("campaign join", characters="Kuma x3"), "to spend")


async def test_only_its_player_chooses_a_fighters_advance_and_only_until_it_fights(club):
    season = await Season(club).begin()
    await season.adjust(fighter="Axel", change="experience +3")
    await season.record(club.ann, club.bob, "win", [2, 5])
    result = next(it for it in club.ann.messages() if "Choose advances" in it.buttons)
    await club.refused(club.bob.tap("Choose advances", result), "no advance to choose")
    panel = await club.ann.tap("Choose advances", result)
    assert "Axel has Strong" in panel
    assert "Axel has Hardy" in await club.ann.tap("Hardy", panel)
    await season.battle("chat", "Axel", "Brad")
    assert club.model("Axel").marks == ("Hardy (+1 Health)",)
    await club.refused(club.ann.tap("Strong", panel), "closed")


async def test_the_odd_player_of_three_meets_a_force_that_matches_theirs(club):
    people = [club.ann, club.bob, club.cat]
    await club.meg("campaign new", name="Winter", game="karasudo", rounds=3, points=120)
    for person in people:
        await person("campaign join", characters="Hill Wolves")
    await club.meg("campaign round")
    [seat] = [it for it in campaign(club).open_pairings if it.against_bot]
    odd = next(it for it in people if it.id == campaign(club).members[seat.players[0]].user)
    card = next(it for it in odd.messages() if "v Umpire" in it.verdict)
    assert card.buttons == ["Play by chat"]
    await odd.tap("Play by chat", card)
    battle = next(it.battle for it in campaign(club).open_pairings if it.against_bot)
    stored, ledger = club.env.bot.store.battles.by_id(battle), Ledger(campaign(club))
    own = budget.strength(ledger, ledger.force(seat.players[0]))
    assert bots_cost(stored) == pytest.approx(own, rel=0.1)
    # A manager's way out of an abandoned battle is no way to a draw.
    await club.meg.at(club.channel.threads[0])("battle end")
    assert [it.winner for it in games(club)] == [OUTSIDER]


async def test_conceding_earns_nothing_and_playing_on_does(club):
    await start(club)
    ann = await play(club, club.ann)
    await ann("battle concede")
    assert not any(it.experience for it in games(club)[0].changes)
    await play_out(ann := await play(club, ann, "Play round 2"))
    played = games(club)[1]
    fallen = {it.who for it in played.falls}
    assert played.changes and all(bool(it.experience) != (it.fighter in fallen) for it in played.changes)


async def test_the_organiser_cannot_give_themselves_an_unplayed_game_against_the_bot(club):
    await start(club)
    ann, [pairing] = club.ann, campaign(club).open_pairings
    card = await ann.tap("Settle", await ann("campaign round"))
    assert card.buttons[:2] == ["1: Umpire wins", "1: No points"]
    older = controls.button("Draw", SettlePairing(1, pairing.id, "draw"))["custom_id"]
    await club.refused(ann._use(card, older, None), "only if it is played")
    await ann.tap("Umpire wins", card)
    await club.refused(ann("campaign adjust", number=len(campaign(club).history), result="Ann"), "stands")


async def test_a_solo_campaign_leaves_no_name_in_its_battles_logs(club):
    await start(club)
    await (await play(club, club.ann))("battle concede")
    await club.ann.tap("Erase my data", await club.ann("privacy erase"))
    assert "Ann" not in repr(club.store.battles.events(1))
