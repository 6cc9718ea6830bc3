"""Every stated limit: at its edge, one past it, and at ten times it."""

import pytest

from tests.fuzz import samples
from tests.support.karasudo import PLAIN, plain
from tests.support.stored import fighters, kinds, ledger, roster
from umpire import limits
from umpire.campaign import transfer
from umpire.campaign.state import CampaignMember, Change, Fighter, FighterAdjustment, Mark, NoteEntry
from umpire.games.registry import GAMES
from umpire.referee.calls import Call
from umpire.referee.fighting import Heal, Wound
from umpire.referee.rights import Member

UNIT = "Fyrd: 8 stands, Levy, CS poor, BS poor, Wnd 3, Hatk 2, Matk 0, T&L 6, Move 4, Armour None, infantry, "


def beyond(limit):
    return limit + 1, 10 * limit


def option(club, command, name):
    """As Discord is told of it. Discord itself refuses whatever is outside its bounds."""
    tree = club.env.bot.tree
    node = {"options": [each.to_dict(tree) for each in tree.get_commands()]}
    for word in (*command.split(), name):
        node = next(child for child in node["options"] if child["name"] == word)
    return node


def add(club, profile, game="karasudo"):
    return club.ann("character add", game=game, profile=profile)


def import_force(club, text):
    return club.ann("character import", game="karasudo", file=("force.txt", text.encode()))


def guards(number, batch="A"):
    return "\n".join(plain(*(f"Guard {batch}{n}" for n in range(number))))


def new_battle(club, **options):
    return club.ann("battle new", game="karasudo", mode="table", **options)


def field(width=20, height=2, sides=2):
    rows = "\n".join(["." * width] * height)
    scenario_sides = "".join(f"Side: Camp {n}\nZone: {chr(ord('A') + n % 20)}1\n" for n in range(sides))
    return "field.txt", f"Name: Field\nGame: karasudo\nRounds: 5\nMap:\n{rows}\n{scenario_sides}".encode()


def import_campaign(club, campaign, size=0, name="Winter"):
    return club.ann("campaign import", file=("c.json", transfer.export(campaign).ljust(size)), name=name)


@pytest.fixture
def campaign():
    return samples.campaign(GAMES["karasudo"])


async def test_a_character_name(club):
    for length in beyond(limits.NAME_LENGTH):
        await club.refused(add(club, f"{'n' * length}: {PLAIN}"), "over 40 characters")
    await add(club, f"{'n' * 40}: {PLAIN}")
    assert roster(club, club.ann) == ["n" * 40]


@pytest.mark.parametrize(
    ("command", "named", "rest"),
    [("battle join", "side", {"characters": "Axel"}), ("campaign new", "name", {"game": "karasudo"})],
)
async def test_a_side_or_campaign_name(club, command, named, rest):
    await new_battle(club)
    await club.refused(club.ann(command, **{named: "n" * 41}, **rest), "over 40 characters")
    assert option(club, command, named)["max_length"] < 10 * limits.NAME_LENGTH
    await club.ann(command, **{named: "n" * 40}, **rest)
    assert [*club.battle.sides, *(it.name for it in club.store.campaigns.on_server(club.guild.id))] == [
        "n" * 40
    ]


async def test_a_profile(club):
    await club.refused(add(club, UNIT.ljust(501, "n"), "crusader"), "at most 500 characters")
    assert option(club, "character add", "profile")["max_length"] < 10 * limits.PROFILE_LENGTH
    await club.refused(import_force(club, f"Rin: {PLAIN} ".ljust(5000, "n")), "at most 500 characters")
    await add(club, UNIT.ljust(500, "n"), "crusader")
    assert roster(club, club.ann) == ["Fyrd"]


async def test_a_note(club):
    assert "n" * 200 in await club.ann("roll", dice="d6", note="n" * 200)
    for command in ("roll", "attack", "move", "act", "wound"):
        assert option(club, command, "note")["max_length"] == limits.NOTE_LENGTH


async def test_the_size_of_a_force_file(club):
    for size in beyond(limits.FORCE_FILE_BYTES):
        await club.refused(import_force(club, guards(1).ljust(size, "\n")), "limit is 2,048 KB")
    await import_force(club, guards(1).ljust(2048 * 1024))
    assert roster(club, club.ann) == ["Guard A0"]


async def test_the_profiles_in_a_force_file(club):
    for number in beyond(limits.FORCE_PROFILES):
        await club.refused(import_force(club, guards(number)), "at most 1,000 profiles")
    await import_force(club, guards(1000))
    assert len(roster(club, club.ann)) == 1000


async def test_a_roster(club):
    """No one command can bring ten times as many, so this brings the most that one can."""
    for batch in "AB":
        await import_force(club, guards(500, batch))
    assert len(roster(club, club.ann)) == 1000
    await club.refused(add(club, f"Rin: {PLAIN}"), "limit is 1,000")
    await club.refused(import_force(club, guards(500, "C")), "limit is 1,000")
    assert "1000 characters" in (await club.ann("character list")).text.replace(",", "")


async def test_the_models_in_a_battle(club):
    await new_battle(club)
    for copies in beyond(limits.MODELS):
        await club.refused(club.ann("battle join", side="Red", characters=f"Axel x{copies}"), "200 models")
    await club.refused(club.ann("battle join", side="Red", characters="Axel x200, " * 10), "holds 200")
    await club.ann("battle join", side="Red", characters="Axel x200")
    await club.refused(club.bob("battle join", side="Blue", characters="Brad"), "holds 200")
    assert len(club.battle.models) == 200 and "Axel" in await club.ann("status")


async def test_the_sides_that_join_a_battle(club):
    await new_battle(club)
    for side in "ABCDEF":
        await club.ann("battle join", side=side, characters="Axel")
    await club.refused(club.ann("battle join", side="G", characters="Axel"), "6 sides at most")
    assert len(club.battle.sides) == limits.SIDES


async def test_the_sides_in_a_scenario(club):
    for sides in beyond(limits.SIDES):
        await club.refused(new_battle(club, file=field(sides=sides)), "2 to 6 sides")
    await new_battle(club, file=field(sides=6))
    assert len(club.battle.sides) == 6


async def test_a_map(club):
    for size in beyond(60):
        for shape in ({"width": size}, {"height": size}):
            await club.refused(new_battle(club, file=field(**shape)), "at most 60 by 60")
    await club.refused(new_battle(club, file=field(600, 600)), "limit is 64 KB")
    await new_battle(club, file=field(60, 60))
    assert (await club.ann("map")).files["map.png"].startswith(b"\x89PNG")


async def test_health(club):
    for health in beyond(limits.HEALTH):
        await club.refused(add(club, f"Oni: {PLAIN} H{health}"), "1 to 100")
    await club.table("karasudo", [f"Oni: {PLAIN} H100"], "Brad")
    await club.ann("wound", character="Oni", amount=100)
    assert club.model("Oni").state.lost == 100
    for command in ("wound", "heal"):
        assert option(club, command, "amount")["max_value"] == limits.HEALTH


async def test_the_length_of_a_roll(club):
    club.dice.load(6)
    assert (await club.ann("roll", dice="d6" + "+1" * 99)).verdict == "105"
    await club.refused(club.ann("roll", dice="1d6" + "+1" * 99), "over 200 characters")
    assert option(club, "roll", "dice")["max_length"] < 2000


async def test_the_dice_in_a_roll(club):
    assert (await club.ann("roll", dice="1000d1")).verdict == "1000"
    for dice in beyond(1000):
        await club.refused(club.ann("roll", dice=f"{dice}d6"), "more than 1,000 dice")


async def test_added_dice_count_towards_a_roll(club):
    club.dice.load(*[2] * 999, 1)
    assert (await club.ann("roll", dice="d2!")).verdict == "1999"
    for dice in beyond(1000):
        club.dice.load(*[2] * (dice - 1))
        await club.refused(club.ann("roll", dice="d2!"), "exploded past 1,000 dice")


async def test_table_dice(club):
    await club.table("karasudo", "Axel", "Brad")
    await club.refused(club.ann("initiative", dice="2 " + "1 " * 999), "you gave 1000")
    await club.refused(club.ann("initiative", dice="2 " + "1 " * 1000), "more than 1,000 dice")
    assert option(club, "initiative", "dice")["max_length"] < 10 * limits.TABLE_DICE


@pytest.mark.parametrize("steps", [limits.UNDO_STEPS, *beyond(limits.UNDO_STEPS)])
async def test_undo(club, steps):
    await club.table("karasudo", [f"Oni: {PLAIN} H100"], "Brad")
    await club.ann("wound", character="Oni", amount=7)
    # Straight to the service, as 500 steps through Discord are slow.
    service, ann = club.env.bot.battle_service, Member(club.ann.id, "Ann")
    for step in range(steps):
        service.submit(club.stored, Call(ann, (Heal if step % 2 else Wound)(club.model("Oni").id)), None)
    for _ in range(50):
        await club.ann("undo")
        assert kinds(club) == ["undo"]
    assert club.model("Oni").state.lost == 7 + steps % 2
    await club.refused(club.ann("undo"), "50 steps at most")


async def test_the_campaigns_on_a_server(club, campaign):
    """They come one at a time, so there is no way to ten times as many."""
    for number in range(limits.CAMPAIGNS):
        await club.ann("campaign new", name=f"Year {number}", game="karasudo")
        assert len(club.store.campaigns.on_server(club.guild.id)) == number + 1
    await club.refused(club.ann("campaign new", name="More", game="karasudo"), "25 campaigns at most")
    await club.refused(import_campaign(club, campaign), "25 campaigns at most")


async def test_the_members_of_a_campaign(club, campaign):
    members = [
        CampaignMember("Ann", club.ann.id),
        *(CampaignMember(f"Member {n}", n) for n in range(2, 1001)),
    ]
    for number in beyond(limits.CAMPAIGN_PLAYERS):
        campaign.members = members[:number]
        await club.refused(import_campaign(club, campaign), "holds 100 members")
    campaign.members = members[:99]
    await import_campaign(club, campaign)
    await club.bob("campaign join", characters="Brad")
    assert len(ledger(club).campaign.members) == 100
    await club.refused(club.cat("campaign join", characters="Kuma"), "holds 100 members")


async def test_the_fighters_in_a_campaign(club, campaign):
    guardsmen = [Fighter(f"Guard {n}", n % 2, PLAIN) for n in range(10_000)]
    for number in beyond(limits.CAMPAIGN_FIGHTERS):
        campaign.fighters = guardsmen[:number]
        await club.refused(import_campaign(club, campaign), "1,000 fighters")
    campaign.fighters = guardsmen[:999]
    await import_campaign(club, campaign)
    await club.ann("campaign join", characters="Axel")
    assert len(ledger(club).fighters) == 1000
    await club.refused(club.bob("campaign join", characters="Brad"), "1,000 fighters")
    whole = await club.ann.tap("All as a file", await club.ann("campaign roster"))
    assert b"Guard 998" in whole.files["roster.txt"]


async def test_the_size_of_a_campaign_file(club, campaign):
    for size in beyond(limits.CAMPAIGN_FILE_BYTES):
        await club.refused(import_campaign(club, campaign, size), "limit is 8,192 KB")
    await import_campaign(club, campaign, 8 * 1024 * 1024)
    assert [it.name for it in club.store.campaigns.on_server(club.guild.id)] == ["Winter"]


async def test_a_campaign_never_outgrows_its_file(club, campaign):
    campaign.members[0].user = club.ann.id
    note, empty = NoteEntry("n" * 200, at=0, by=0), len(transfer.export(campaign))
    campaign.history.append(note)
    each = len(transfer.export(campaign)) - empty
    campaign.history += [note] * ((limits.CAMPAIGN_FILE_BYTES - empty) // each - 2)
    await import_campaign(club, campaign)
    assert [it.name for it in club.store.campaigns.on_server(club.guild.id)] == ["Winter"]
    await club.refused(club.ann("campaign join", characters="Axel x20"), "8 MB, the limit")


async def test_the_records_in_a_campaigns_history(club, campaign):
    for number in (limits.CAMPAIGN_RECORDS + 1, 4 * limits.CAMPAIGN_RECORDS):
        campaign.history = [NoteEntry("", at=0, by=0)] * number
        await club.refused(import_campaign(club, campaign), "40,000 records")
    campaign.members[0].user, campaign.history = club.ann.id, campaign.history[: limits.CAMPAIGN_RECORDS]
    await import_campaign(club, campaign)
    assert [it.name for it in club.store.campaigns.on_server(club.guild.id)] == ["Winter"]


async def test_the_changes_to_a_campaigns_profiles(club, campaign):
    campaign.members[0].user, campaign.fighters = club.ann.id, [Fighter("Rin", 0, PLAIN)]
    change = FighterAdjustment(Change(0, details=PLAIN), at=0, by=0)
    lame = FighterAdjustment(Change(0, gains=[Mark("Lame", "Agility", -2)]), at=0, by=0)
    for number in beyond(limits.CAMPAIGN_PROFILE_CHANGES):
        campaign.history = [lame] + [change] * (number - 2)
        await club.refused(import_campaign(club, campaign), "2,000 changes")
    campaign.history = [lame] + [change] * (limits.CAMPAIGN_PROFILE_CHANGES - 2)
    await import_campaign(club, campaign)
    assert [it.name for it in club.store.campaigns.on_server(club.guild.id)] == ["Winter"]
    adjusting = club.ann("campaign adjust", fighter="Rin", change="Strong: Vigour +1", reason="A prize")
    await club.refused(adjusting, "2,000 changes")


async def test_the_living_fighters_of_one_player(club):
    await club.ann("campaign new", name="Winter", game="karasudo")
    await club.refused(club.ann("campaign join", characters="Axel x50, " * 10), "50 living fighters")
    await club.ann("campaign join", characters="Axel x50")
    assert len(fighters(club, club.ann)) == 50
    await club.refused(club.ann("campaign join", characters="Goro"), "50 living fighters")
