"""A campaign's news, pages, names, places and corrections by menu."""

from io import BytesIO

import pytest
from PIL import Image

from cogs.ui import text
from cogs.ui.campaigns import campaign_news
from tests.support.campaigns import DEAD, LIMP, NO_HARM, Season
from tests.support.club import shown
from umpire.campaign import fighter_labels, rankings, tables
from umpire.campaign.ledger import Ledger
from umpire.campaign.state import Campaign, CampaignMember, Change, Fall, Fighter, GameEntry, Pairing, Round
from umpire.games.registry import GAMES
from umpire.roster.forces import ready_made

ACCOUNT = "Add your account or photo"


@pytest.fixture
async def season(club):
    return await Season(club).begin()


def posts(club, words):
    return [it for it in club.dan.messages() if words in it]


def stored(club):
    return club.store.campaigns.get(club.guild.id, 1)


async def axel_fells_brad(club, season, recovery):
    await season.battle("chat", "Axel", "Brad")
    club.dice.load(10, 1)
    await club.ann("attack", attacker="Axel", target="Brad")
    club.dice.load(*recovery)
    return await club.bob.tap("Confirm result")


async def submit(person, opened, **fields):
    return person._said(await person.actor.submit_modal(opened.result, fields))


async def test_a_battle_elsewhere_is_told_at_home_and_stays_in_the_fighters_cards(club, season):
    home, away = club.channel, club.guild.create_text_channel("away")
    club.channel = club.ann.channel = club.bob.channel = away
    assert not (await axel_fells_brad(club, season, DEAD)).private
    [told] = posts(club, "A win for Ann over Bob")
    assert told.message.channel_id == home.id
    assert told.words.splitlines()[1:3] == ["Brad fell to Axel.", "† Dead: Brad."]

    axel = await club.cat.tap("Axel", await club.cat("campaign roster"))
    assert "1 game · 1 win · 1 kill" in axel and "Won against Bob; felled Brad" in axel
    assert "Roll of honour" in await club.cat.tap("Back", axel)
    assert "fell to Axel; died" in await club.cat("campaign roster", fighter="brad")

    await season.end()
    [finale] = posts(club, "Winter is over")
    assert "Champion: Ann, with 3 points" in finale and "Deadliest: Axel, with 1 kill" in finale
    assert "Brad (Bob) fell to Axel, after 1 game" in finale and "standings.png" in finale.files


async def test_a_void_game_takes_its_kills_and_scars_with_it(club, season):
    await axel_fells_brad(club, season, LIMP)
    assert len(posts(club, "A win for Ann over Bob")) == 1
    assert "Scars: Limp" in await club.cat("campaign roster", fighter="Brad")
    await season.adjust(number=len(stored(club).history), result="void")
    assert "Scars" not in await club.cat("campaign roster", fighter="Brad")
    assert "0 kills" in await club.cat("campaign roster", fighter="Axel")


async def test_an_account_is_posted_kept_exported_and_erased_and_a_photo_only_posted(club, season):
    await season.record(club.ann, club.bob, "win", LIMP, fallen="Kuma")
    [told] = posts(club, "Kuma fell to Ann’s force")
    assert "Hurt: Kuma suffers Limp" in told
    await club.restart()
    await club.refused(club.cat.tap(ACCOUNT, told), "Only those who played")
    await club.refused(submit(club.bob, await club.bob.tap(ACCOUNT, told), field0=" "), "nothing new")

    words, photo = "# We *held* the ford @everyone", b"\x89PNG a muddy field"
    said = await submit(club.bob, await club.bob.tap(ACCOUNT, told), field0=words, field1=("ford.png", photo))
    assert words in said and not said.private and not said.pings and said.files == {"photo.png": photo}
    assert not any("muddy" in line or "ford.png" in line for line in club.store.db.conn.iterdump())
    await club.refused(submit(club.bob, await club.bob.tap(ACCOUNT, told), field0=words), "nothing new")

    said = await submit(club.ann, await club.ann.tap(ACCOUNT, told), field0="Easy", field1=("a.exe", b"MZ"))
    assert said.private and "not a JPEG" in said and posts(club, "Easy")
    assert f"Bob’s account: {words}" in await club.cat.tap("A win", await club.cat("campaign history"))
    assert b"the ford" in (await club.bob("privacy export")).files["my-data.json"]
    exported = await season.exported()
    abroad = season.abroad(club.cat)
    assert "imported" in await abroad("campaign import", file=("campaign.json", exported))

    await club.bob.in_dm().tap("Erase my data", await club.bob.in_dm()("privacy erase"))
    everything = "\n".join(club.store.db.conn.iterdump())
    assert "the ford" not in everything and "Easy" in everything
    assert "out of the history" in await submit(club.ann, await club.ann.tap(ACCOUNT, told), field0="")
    assert b"Easy" not in await season.exported()


async def test_namesakes_are_told_apart_by_owner_wherever_they_are_named(club, season):
    ann, cat, oli = club.ann, club.cat, season.organiser
    assert "Enlisted: Axel and Kaede" in await cat("campaign join", characters="Axel, Kaede")
    told = await season.record(cat, ann, "win", LIMP, fallen="axel (cat)", mine="Axel (Cat)", theirs="Axel")
    assert "Axel (Cat): Recovery" in told and "Axel (Ann): +1 experience" in told
    assert await oli.suggestions("campaign adjust", "fighter", "ax") == ["Axel (Ann)", "Axel (Cat)"]
    await club.refused(season.adjust(fighter="Axel", change="dead"), "Axel (Ann) or Axel (Cat)")
    assert "Axel (Ann): +2" in await season.adjust(fighter="Ann’s Axel", change="experience +2")
    assert "Limp" in await cat("campaign roster", fighter="Axel")
    assert "Limp" not in await cat("campaign roster", fighter="Axel", player=ann)
    for name in ("Axel (Cat)", "Axel (Cat in Winter)"):
        assert "Limp" in await ann("character show", name=name)
    await club.refused(
        club.bob("character show", name="Axel"), "Axel (Ann in Winter) or Axel (Cat in Winter)"
    )

    await oli("battle new", game="karasudo", mode="table", campaign="Winter")
    await club.refused(oli("battle join", side="Red", characters="Axel"), "Axel (Ann) or Axel (Cat)")
    await oli("battle join", side="Red", characters="Axel (Cat)")
    await oli("battle join", side="Blue", characters="Axel (Ann)")
    assert [it.fighter for it in club.battle.models] == [4, 0]
    await oli("initiative")
    await oli.tap("Confirm result", await oli("battle end", winner="Red"))
    log = repr(club.store.battles.events(club.stored.id))
    assert "+1 experience" in log and "Cat" not in log and "Ann" not in log


def test_a_name_from_before_stays_and_answers_to_its_owner():
    members = [CampaignMember("Ann, B", 2), CampaignMember("ann b", 3)]
    fighters = [
        Fighter("Axel", 0, ""),
        Fighter("Axel 2", 1, "", "Axel"),
        *(Fighter("Rin", n, "") for n in (0, 1)),
    ]
    campaign = Campaign("Old", "karasudo", 0, members, "", fighters)
    labels = fighter_labels.labels(campaign)
    assert labels == ["Axel", "Axel 2", "Rin (Ann B)", "Rin (ann b 2)"]
    typed = [*labels, "Axel (Ann B 2)"]
    assert [fighter_labels.find_exact(campaign, it, range(4), "fighter") for it in typed] == [0, 1, 2, 3, 1]


async def test_a_force_joins_a_battle_by_the_name_that_it_enlisted_under(club, season):
    force = ready_made(GAMES["karasudo"])[0]
    await club.cat("campaign join", characters=force.title)
    await season.adjust(fighter=f"{force.characters[0].name} (Cat)", change="misses 1")
    await club.cat("battle new", game="karasudo", mode="chat", campaign="Winter")
    await club.cat("battle join", side="Red", characters=force.title)
    assert len(club.battle.models) == sum(it.copies for it in force.characters) - 1
    assert all(stored(club).user_of(it.fighter) == club.cat.id for it in club.battle.models)


async def test_members_who_open_a_friendly_are_offered_the_campaign_and_its_cards_name_it(club, season):
    lobby = await club.muster("karasudo", "chat", "Okami", "Kaede")
    await club.refused(club.dan.tap("Play it for Winter", lobby), "not in this battle")
    assert "now counts for the campaign Winter" in await club.bob.tap("Play it for Winter", lobby)
    await club.refused(club.ann.tap("Play it for Winter", lobby), "out of date")
    await club.bob("undo")
    assert club.battle.campaign is None and len(club.battle.models) == 2
    await club.ann.tap("Play it for Winter", await club.ann("status"))
    for person in (club.ann, club.bob):
        await person.tap("All my fit fighters", await person("status"))
    for person in (club.ann, club.bob):
        await person("initiative")
    assert club.battle.started and len(club.store.campaigns.in_battle(1)) == 4
    assert "campaign: Winter" in club.ann.latest.message.embeds[0]["footer"]["text"]


async def test_a_friendly_with_an_outsider_or_of_another_game_is_left_alone(club, season):
    opened = await club.ann("battle new", game="karasudo", mode="chat")
    assert "Play it for Winter" in opened.buttons
    joined = await club.cat("battle join", side="Red", characters="Kaede")
    assert "Play it for Winter" not in joined.buttons
    await club.refused(club.ann.tap("Play it for Winter", opened), "stays a friendly")
    elsewhere = club.ann.at(club.guild.create_text_channel("away"))
    assert "Play it for Winter" not in (await elsewhere("battle new", game="havoc", mode="chat")).buttons


async def test_corrections_by_menus(club, season):
    oli = season.organiser
    await season.record(club.ann, club.bob, "win", LIMP, fallen="Kuma")
    await club.refused(club.ann("campaign adjust"), "Only the organiser")

    async def menu(*taps):
        said = await oli("campaign adjust")
        for label in taps:
            said = await oli.tap(label, said)
        return said

    assert "A win for Bob" in await oli.fill(
        await menu("A game’s result", "A win for Ann", "A win for Bob"), ""
    )
    assert "loses Limp" in await oli.fill(await menu("A fighter", "Bob", "Kuma", "Remove Limp"), "")
    assert "gains Limp" in await oli.fill(await menu("A fighter", "Ann", "Goro", "Give Limp"), "")
    assert "Rin: was called Axel" in await oli.fill(
        await menu("A fighter", "Ann", "Axel", "Rename"), "Rin", ""
    )
    choices = await menu("A player", "Ann")
    said = await oli.fill(await oli.tap("Add 2 points", choices), "Painted")
    assert "Ann: +2" in said and "Reason: Painted" in said and not said.private
    await club.refused(oli.tap("Add 2 points", choices), "has changed")
    choices = await menu("A player", "Bob")
    assert "Bob is the new organiser" in await oli.fill(await oli.tap("Make the organiser", choices), "")
    await club.refused(oli.tap("Add 1 point", choices), "Only the organiser")


async def test_level_players_share_a_place(club, season):
    await club.cat("campaign join", characters="Kaede")
    await season.record(club.ann, club.bob, "draw")
    lines = (await club.cat("campaign standings")).words.splitlines()
    assert [line.split(":")[0] for line in lines[1:4]] == ["1= Ann", "1= Bob", "3. Cat"]
    await season.end()
    assert posts(club, "Joint champions: Ann and Bob")


async def test_those_who_left_or_were_erased_stay_in_the_final_roster(club, season):
    await season.record(club.ann, club.bob, "win", NO_HARM, fallen="Kuma")
    await season.end()
    await club.ann("campaign leave")
    await club.bob.tap("Erase my data", await club.bob("privacy erase"))
    roster = await club.cat("campaign roster")
    assert (
        roster.options == ["Axel", "Goro", "Brad", "Kuma"]
        and "Former player" in roster
        and "Bob" not in roster
    )
    assert (await club.cat("campaign roster", player=club.ann)).options == ["Axel", "Goro"]


@pytest.mark.parametrize("has_home", [True, False])
async def test_the_heir_of_an_erased_organiser_is_told(club, season, has_home):
    if not has_home:
        campaign = stored(club)
        campaign.home = None
        club.store.campaigns.save(1, campaign)
    await season.organiser.tap("Erase my data", await season.organiser("privacy erase"))
    await club.wait(hours=0.1)
    reader = club.ann if has_home else club.ann.in_dm()
    [told] = [it for it in reader.messages() if "you now organise Winter" in it]
    assert club.ann.mention in told


async def test_pages_are_short_and_reach_everything(club, season):
    await club.cat("campaign join", characters="Hachi x30")
    for _ in range(6):
        await season.adjust(player=club.cat, points=1)
    for book, total in (("roster", 34), ("history", 9)):
        page, seen = await club.cat(f"campaign {book}"), []
        while True:
            assert len(page.words.splitlines()) <= 18 and not page.files
            seen += page.options
            if "Next" not in page.buttons:
                break
            page = await club.cat.tap("Next", page)
        assert len(set(seen)) == total
        assert f"{book}.txt" in (await club.cat.tap("All as a file", page)).files


@pytest.mark.parametrize("members", [2, 100])
@pytest.mark.parametrize("key", GAMES)
def test_the_news_fits_a_message_whatever_the_names(key, members):
    game = GAMES[key]
    details = ready_made(game)[0].characters[0].details
    people = [CampaignMember(f"{n}{'_' * 30}", n + 2) for n in range(members)]
    fighters = [Fighter(f"{n % 10}{'*' * 39}", n // 10, details) for n in range(10 * members)]
    campaign = Campaign("山" * 40, key, 0, people, tables.shipped(game), fighters)
    for one in range(0, members, 2):
        ours, theirs = range(10 * one, 10 * one + 10), range(10 * one + 10, 10 * one + 20)
        changes = [*(Change(id, experience=1) for id in ours), *(Change(id, dead=True) for id in theirs)]
        falls = list(map(Fall, theirs, ours))
        campaign.history.append(GameEntry([[one], [one + 1]], 0, changes, round=0, falls=falls, at=1, by=0))
    campaign.rounds = [Round(0, 0, [Pairing((0, 1), game=0)], closed=len(campaign.history))]
    ledger = Ledger(campaign)
    assert {it.number for it in rankings.rankings(ledger)} == {1, members // 2 + 1}
    told = (
        campaign_news.result(1, ledger, 0),
        campaign_news.digest(1, ledger, 0),
        campaign_news.finale(1, ledger),
    )
    assert all(text.size(it.text) <= text.MESSAGE for it in told)
    assert "round 1 is over" in shown(told[1].text) and "hampion" in told[2].text
    for it in told[1:]:
        width, height = Image.open(BytesIO(it.uploads[0].content)).size
        assert height < 1.2 * width
