"""Budgets, the underdog's help, the choice of advances and the bot's force."""

import tomllib
from random import Random

import pytest

from umpire.campaign import adjusting, advances, aftermath, budget, enlisting, opposition, tables, transfer
from umpire.campaign.aftermath import GameResult
from umpire.campaign.ledger import Ledger
from umpire.campaign.state import (
    Campaign,
    CampaignMember,
    Change,
    FighterAdjustment,
    Pairing,
    Part,
    ResultCorrection,
    Round,
    Season,
    WaitingResult,
)
from umpire.engine.levels import Level
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.roster import costs, surprise
from umpire.roster.forces import Character, ready_made

KARASUDO = GAMES["karasudo"]
LINE = "V3 A3 W3 Aw3 S1"
PRICE = costs.total(KARASUDO, [Character("Rin", LINE)])
ANN, BOB = 0, 1


def club_of(points, game=KARASUDO, players=2):
    members = [CampaignMember(name, 2 + at) for at, name in enumerate(["Ann", "Bob"][:players])]
    return Campaign("Winter", game.key, 0, members, tables.shipped(game), season=Season(points))


def enlist(campaign, member, copies=1, name="Rin"):
    return enlisting.enlist(Ledger(campaign), member, [Character(name, LINE, copies=copies)])


def left(campaign, member=ANN):
    return budget.left(Ledger(campaign), member)


def play(campaign, fighters, fell=(), faces=()):
    parts = [Part(id, campaign.fighters[id].owner, id in fell) for id in fighters]
    faces = iter(faces)
    game = aftermath.run(Ledger(campaign), GameResult(parts, 0), lambda _: next(faces, 1), 0, 0)
    campaign.history.append(game)
    return game


def adjust(campaign, fighter, typed):
    ledger = Ledger(campaign)
    made = adjusting.change(ledger, ledger.fighters[fighter], typed)
    budget.charge_for(ledger, made)
    campaign.history.append(FighterAdjustment(made, at=0, by=0))


def next_round(campaign, *players):
    campaign.rounds.append(
        Round(0, len(campaign.history), [Pairing(players)], income=budget.income(campaign))
    )


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_enlisting_stays_within_the_points_in_every_game(game):
    force = [it for it in ready_made(game)[0].characters if not game.sheet(it.details).fixture]
    cost = costs.total(game, force)
    short = club_of(cost - 1, game)
    with pytest.raises(Refusal, match=f"you have {cost - 1:,} to spend"):
        enlisting.enlist(Ledger(short), ANN, force)
    assert not short.fighters
    enough = club_of(cost + 1, game)
    enlisting.enlist(Ledger(enough), ANN, force)
    assert (left(enough), left(enough, BOB)) == (1, cost + 1)
    assert transfer.read(transfer.export(enough).decode()) == enough


@pytest.mark.parametrize("loss", ["in a game", "dead", "retired"])
def test_a_lost_fighter_is_replaced_only_out_of_income(loss):
    campaign = club_of(2 * PRICE)
    enlist(campaign, ANN, 2)
    play(campaign, [0], fell=[0]) if loss == "in a game" else adjust(campaign, 0, loss)
    while left(campaign) < PRICE:
        with pytest.raises(Refusal, match="to spend"):
            enlist(campaign, ANN, 2)
        next_round(campaign, ANN, BOB)
    before = left(campaign)
    assert len(enlist(campaign, ANN, 2)) == 1 and left(campaign) == before - PRICE
    assert left(campaign, BOB) == 2 * PRICE + before


def test_an_adjustment_is_paid_for_but_voiding_a_game_is_not():
    campaign = club_of(2 * PRICE)
    enlist(campaign, ANN)
    for step in ("retired", "serving", "dead", "alive", "Limp: Agility -1"):
        adjust(campaign, 0, step)
    assert left(campaign) == PRICE
    play(campaign, [0], fell=[0])
    adjust(campaign, 0, "alive")
    assert left(campaign) == 0
    for dearer in ("remove Limp", "Strong: Vigour +2", "profile: V5 A4 W5 Aw4 S2"):
        with pytest.raises(Refusal, match="Ann has 0"):
            adjust(campaign, 0, dearer)
    play(campaign, [0], fell=[0])
    with pytest.raises(Refusal, match="make it void"):
        adjust(campaign, 0, "alive")
    campaign.history.append(ResultCorrection(len(campaign.history) - 1, void=True, at=0, by=0))
    assert Ledger(campaign).fighters[0].serving


def test_a_player_with_nobody_fit_can_have_one_of_the_cheapest():
    campaign, cheapest = club_of(PRICE), surprise.cheapest(KARASUDO)
    enlist(campaign, ANN)
    play(campaign, [0], fell=[0])
    assert enlisting.enlist(Ledger(campaign), ANN, [cheapest]) and left(campaign) == 0
    with pytest.raises(Refusal):
        enlisting.enlist(Ledger(campaign), ANN, [Character("Other", cheapest.details)])


def test_a_budget_set_later_charges_the_living_and_leaves_no_debt():
    campaign = club_of(0)
    enlist(campaign, ANN, 9), enlist(campaign, BOB, 2)
    assert play(campaign, range(11), fell=[10]).underdog is None
    budget.set_points(Ledger(campaign), 3 * PRICE)
    assert (left(campaign), left(campaign, BOB)) == (0, 2 * PRICE)
    budget.set_points(Ledger(campaign), 4 * PRICE)
    assert left(campaign) == PRICE


def outnumbered():
    campaign = club_of(4 * PRICE)
    enlist(campaign, ANN, 4), enlist(campaign, BOB, 4)
    adjust(campaign, 0, "dead"), adjust(campaign, 1, "misses 1")
    return campaign


def test_the_underdog_is_paid_and_learns_more_until_the_game_is_void():
    campaign = outnumbered()
    assert (
        f"Ann is the underdog (house rule). Win or lose, they get {PRICE // 2} more"
        in budget.balance_line(Ledger(campaign), BOB, ANN)
    )
    game = play(campaign, range(2, 8))
    assert [it.experience for it in game.changes] == [2, 2, 1, 1, 1, 1]
    assert (left(campaign), left(campaign, BOB)) == (PRICE // 2, 0)
    campaign.history.append(ResultCorrection(len(campaign.history) - 1, void=True, at=0, by=0))
    assert left(campaign) == 0


def test_holding_back_or_an_unpaired_game_earns_no_help():
    campaign = club_of(4 * PRICE)
    enlist(campaign, ANN, 2), enlist(campaign, BOB, 4)
    assert play(campaign, [0, 2, 3, 4, 5]).underdog is None
    campaign = outnumbered()
    next_round(campaign, ANN, None)
    assert play(campaign, range(2, 8)).underdog is None


def veteran(text=None):
    campaign = club_of(0)
    campaign.tables = text or campaign.tables
    enlist(campaign, ANN)
    campaign.history.append(FighterAdjustment(Change(0, experience=3), at=0, by=0))
    return campaign


def marks(campaign):
    return [mark.name for mark in Ledger(campaign).fighters[0].marks]


def test_the_first_roll_counts_until_the_second_is_chosen():
    campaign = veteran()
    [change] = play(campaign, [0], faces=[2, 5]).changes
    assert marks(campaign) == ["Strong"]
    for option, name in ((0, "Hardy"), (0, "Hardy"), (1, "Strong")):
        advances.choose(campaign, 1, 0, option, {})
        assert marks(campaign) == [name] and change.told[-1] == f"takes {name}"


@pytest.mark.parametrize("why", ["in a battle", "recorded", "played", "void", "adjusted"])
def test_the_choice_closes(why):
    campaign = veteran()
    play(campaign, [0], faces=[2, 5])
    if why == "recorded":
        campaign.waiting.append(WaitingResult((0, 1), [Part(0, 0, False)], 0, 0, 0, 2))
    elif why == "played":
        play(campaign, [0])
    elif why == "void":
        campaign.history.append(ResultCorrection(1, void=True, at=0, by=0))
    elif why == "adjusted":
        adjust(campaign, 0, "remove Strong")
    with pytest.raises(Refusal, match="closed"):
        advances.choose(campaign, 1, 0, 0, {0} if why == "in a battle" else {})
    assert "Hardy" not in marks(campaign)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_both_advances_change_the_fighter_and_differ_in_every_game(game):
    random, offered = Random(1), 0
    for character in (it for it in ready_made(game)[0].characters if not game.sheet(it.details).fixture):
        campaign = club_of(0, game)
        enlisting.enlist(Ledger(campaign), ANN, [Character("Rin", character.details)])
        for _ in range(12):
            before = Ledger(campaign).fighters[0]
            [change] = play(campaign, [0], faces=[random.randint(1, 2) for _ in range(9)]).changes
            if both := advances.options(change):
                offered += 1
                assert both[0] != both[1] and all(before.is_changed_by(game, it) for it in both)
        assert transfer.read(transfer.export(campaign).decode()) == campaign
    assert offered


def test_tables_without_the_new_sections_roll_an_advance_once():
    campaign = veteran(tables.shipped(KARASUDO).partition("[choice]")[0])
    [change] = play(campaign, [0], faces=[2, 5]).changes
    assert len(change.told) == 2 and not advances.options(change)


def test_a_section_left_out_means_what_umpires_own_says():
    text = tables.shipped(KARASUDO)
    own, bare = tables.read(KARASUDO, text), tables.read(KARASUDO, text.partition("[budget]")[0])
    assert own == bare and {"budget", "underdog", "solo"} <= tomllib.loads(text).keys()


def test_new_tables_change_only_later_income():
    campaign = club_of(100)
    next_round(campaign, ANN, BOB), next_round(campaign, ANN, BOB)
    campaign.tables = campaign.tables.replace("income = 15", "income = 50")
    assert left(campaign) == 115
    next_round(campaign, ANN, BOB)
    assert left(campaign) == 165


def test_the_bot_matches_a_club_player_and_rises_against_a_lone_one():
    assert opposition.facing(Ledger(outnumbered()), ANN) == (2 * PRICE, Level.NORMAL)
    campaign, met = club_of(100, players=1), []
    for _ in range(6):
        next_round(campaign, ANN, None)
        met.append(opposition.facing(Ledger(campaign), ANN))
    assert [it.points for it in met] == [70, 80, 90, 100, 110, 120]
    assert [it.level for it in met[::2]] == list(Level)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_bots_force_costs_about_what_it_should(game):
    usual = costs.total(game, ready_made(game)[0].characters)
    for seed, share in enumerate((0.7, 1, 1.4)):
        force = opposition.force(game, round(share * usual), 5, Random(seed))
        assert costs.total(game, force) == pytest.approx(share * usual, rel=0.15)
