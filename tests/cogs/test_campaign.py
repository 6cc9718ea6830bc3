import json

import pytest

from tests.support.campaigns import DEAD, LAID_UP, LIMP, NO_HARM, Season
from tests.support.karasudo import RED_FIRST, plain
from tests.support.stored import scores, winner
from umpire.campaign import tables
from umpire.games.registry import GAMES


@pytest.fixture
async def season(club):
    return await Season(club).begin()


async def a_week_passes(club):
    """Stop the reminders first, as their every tick would be simulated."""
    await club.env.bot.remove_cog("Reminders")
    await club.wait(hours=24 * 7)


async def test_eight_weeks(club, season):
    ann, bob, cat, dan, org = club.ann, club.bob, club.cat, club.dan, season.organiser
    eve, fay = club.member("Eve"), club.member("Fay")
    for person, force in ((cat, "Kaede"), (dan, "Okami"), (eve, "Suzume")):
        await person("campaign join", characters=force)

    # Week one, on a table. Axel falls, and the result is entered the wrong way round.
    first = await season.record(ann, bob, "win", LIMP, fallen="Axel")
    assert "Axel: Recovery 🎲2 3: Badly hurt; Injury 🎲1: Limp (−1 Agility)" in first
    number = int(first.verdict.split()[0][1:])
    await season.record(cat, dan, "draw")

    # Week two, by chat. Axel limps.
    await a_week_passes(club)
    await club.restart()
    await season.battle("chat", "Axel", "Brad")
    club.dice.load(10, 1)
    blow = await ann("attack", attacker="Axel", target="Brad")
    assert "Limp" in blow and winner(club) == "Red"
    club.dice.load(*LAID_UP)
    assert "misses 1 game" in await bob.tap("Confirm result")

    # Week three. The slip is found, and a sixth player joins.
    assert "1. Ann: 6 points" in await cat("campaign standings")
    await org("campaign adjust", reason="Entered the wrong way round", number=number, result="Bob")
    await fay("campaign join", characters="Hachi, Axel")
    assert "Ann: 3 points (1 won, 0 drawn, 1 lost)" in await cat("campaign standings")

    await club.refused(bob("campaign record", opponent=fay, result="win", mine="Brad"), "recovering")
    for week, (one, other, result) in enumerate(
        [(bob, fay, "win"), (eve, dan, "loss"), (bob, cat, "win"), (fay, eve, "draw"), (ann, dan, "loss")], 4
    ):
        await a_week_passes(club)
        last = await season.record(
            one, other, result, *([DEAD] if week == 8 else []), fallen="Goro" if week == 8 else None
        )
    assert "Goro: Recovery 🎲1 1: Dead" in last

    final = await season.end()
    assert final.words.splitlines()[1].startswith("1. Bob: 9 points (3 won, 0 drawn, 1 lost)")
    assert "Roll of honour\nGoro, of Ann" in await ann("campaign roster", player=ann)
    assert "Reason: Entered the wrong way round" in await season.in_full(ann, "history")
    await club.refused(ann("campaign record", opponent=bob, result="win"), "has ended")


async def test_an_injury_is_used_and_named_in_attack_defence_move_and_odds(club, season):
    await season.record(club.ann, club.bob, "loss", LIMP, fallen="Axel")
    await season.battle("table", "Axel", "Brad")
    named = "Counted for Axel: Limp (−1 Agility)"
    for said, used in (
        (await club.ann("attack", attacker="Axel", target="Brad", dice="1 9"), "🎲1 + 2 Agility"),
        (await club.ann("attack", attacker="Brad", target="Axel", dice="1 9"), "🎲9 + 2 Agility"),
        (await club.ann("move", character="Axel"), "up to 2″"),
        (await club.ann("odds", attacker="Axel", target="Brad"), "Hit 55.0%"),
    ):
        assert used in said and named in said


async def test_experience_brings_an_advance(club, season):
    for _ in range(3):
        assert "Advance" not in await season.record(club.ann, club.bob, "draw", mine="Axel", theirs="Brad")
    assert "Axel: +1 experience; Advance 🎲2: Strong (+1 Vigour)" in await season.record(
        club.ann, club.bob, "draw", (2,)
    )
    assert "V4 A3" in await club.ann("campaign roster", fighter="Axel")


async def test_the_aftermath_runs_once_needs_an_opponent_and_closes_undo(club, season):
    await season.battle("table", "Axel", "Brad")
    first_end = await club.ann("wound", character="Brad", amount=6)
    await club.ann("undo")
    await club.refused(club.bob.tap("Confirm", first_end), "has changed")
    ended = await club.ann("wound", character="Brad", amount=6)
    for person in (club.ann, club.cat):
        await club.refused(person.tap("Confirm", ended), "for an opponent")
    rolled = club.dice.rolled
    club.dice.load(*NO_HARM)
    await club.bob.tap("Confirm", ended)
    await club.refused(season.organiser.tap("Confirm", ended), "dealt with")
    await club.refused(club.ann("battle end"), "over")
    await club.refused(club.ann("undo"), "nothing to undo")
    assert club.dice.rolled == rolled + 2


async def test_a_recorded_result_counts_once_and_can_be_disputed(club, season):
    asked = await club.ann("campaign record", opponent=club.bob, result="win")
    await club.refused(club.ann.tap("Confirm", asked), "for an opponent")
    await club.refused(club.cat.tap("Dispute", asked), "for an opponent")
    await season.organiser.tap("Confirm", asked)
    await club.refused(club.bob.tap("Confirm", asked), "dealt with")
    disputed = await club.ann("campaign record", opponent=club.bob, result="win")
    await club.bob.tap("Dispute", disputed)
    assert scores(club)["Ann"] == (1, 0, 0)


@pytest.mark.parametrize("route", [{"fighter": "Axel", "change": "alive"}, {"number": 3, "result": "void"}])
async def test_reversing_a_death_brings_the_points_back_exactly(club, season, route):
    await season.record(club.ann, club.bob, "loss", DEAD, fallen="Axel")
    assert "Ann, 20 points" in await club.ann("campaign roster")
    await club.refused(club.ann("campaign adjust", reason="Mine", **route), "Only the organiser")
    await season.organiser("campaign adjust", reason="A slip", **route)
    roster = await club.ann("campaign roster")
    assert "Ann, 41 points" in roster and "Roll of honour" not in roster


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ("XP +3", "3 experience"),
        ("misses 2", "misses 2 games"),
        ("Gout: agility −9", "V3 A1"),
        ("profile: V9 A3 W3 Aw3 S1", "V9"),
        ("dead", "Roll of honour"),
    ],
)
async def test_the_organiser_corrects_a_fighter(club, season, change, shown):
    await season.organiser("campaign adjust", reason="Because", fighter="axel", change=change)
    assert shown in await season.in_full(club.ann, "roster", player=club.ann)


async def test_a_fighter_is_in_one_battle_at_a_time_and_only_its_owner_fields_it(club, season):
    await season.battle("table", "Axel", "Brad")
    ann = club.ann.at(club.guild.create_text_channel("elsewhere"))
    await ann("battle new", game="karasudo", mode="table", campaign="Winter")
    await club.refused(ann("battle join", side="Red", characters="Axel"), "in a campaign battle already")
    await club.refused(ann("battle join", side="Red", characters="Kuma"), "no Karasudo character")
    await club.refused(ann("battle join", side="Red", characters="Goro x2"), "only one Goro")
    await club.refused(ann("battle bot", side="Blue"), "friendlies")
    await club.ann("battle remove", character="Axel")
    assert "Axel and Goro" in await ann.tap("All my fit fighters")
    await club.refused(club.ann("undo"), "went back to its campaign")


async def test_the_organiser_frees_the_fighters_of_an_abandoned_battle(club, season):
    await season.battle("chat", "Axel", "Brad")
    await club.refused(club.ann.tap("a friendly", await club.ann("campaign confirm")), "Only the organiser")
    await season.make_friendly()
    assert club.battle.campaign is None
    assert "in a battle" not in await club.ann("campaign roster")


async def test_a_friendly_never_harms_a_fighter(club, season):
    before = (await club.ann("campaign roster")).text
    await club.chat("karasudo", "Axel", "Brad", (*RED_FIRST, 10, 1))
    assert "Confirm result" not in (await club.ann.tap("Attack Brad")).buttons
    assert (await club.ann("campaign roster")).text == before


async def test_export_import_and_export_give_the_same_campaign(club, season):
    await season.record(club.ann, club.bob, "loss", LIMP, fallen="Axel")
    await season.organiser("campaign adjust", reason="Painting", player=club.ann, points=2)
    await club.ann("campaign record", opponent=club.bob, result="win")
    file = await season.exported()
    abroad = season.abroad(season.organiser)
    assert "imported" in await abroad("campaign import", file=("campaign.json", file))
    assert (await abroad("campaign export")).files["campaign.json"] == file
    assert (await abroad("campaign standings")).text == (await club.ann("campaign standings")).text
    assert "A win for Ann" in await abroad.tap("Confirm 1", await abroad("campaign confirm"))
    assert "A win for Ann" in await club.bob("campaign confirm")


def with_campaign(**changed):
    return lambda file: json.dumps(
        json.loads(file) | {"campaign": json.loads(file)["campaign"] | changed}
    ).encode()


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda file: file[:-40], "damaged"),
        (lambda file: b"[" * 100_000, "damaged"),
        (lambda file: file.replace(b'"version":', b'"version":9'), "newer release"),
        (lambda file: file.replace(b"V3", b"V99"), "cannot be read"),
        (lambda file: file + b" " * 2**23, "limit is 8,192 KB"),
        (with_campaign(organiser=9), "not a member"),
        (with_campaign(game="chess"), "does not play"),
        (
            with_campaign(
                waiting=[{"players": [1, 9], "parts": [], "winner": 0, "by": 0, "at": 0, "entries": 0}]
            ),
            "waiting result",
        ),
        (with_campaign(history=[{"kind": "note", "what": "", "member": 9, "at": 0, "by": 0}]), "not there"),
        (with_campaign(tables=""), "tables cannot be read"),
        (with_campaign(history=[{"kind": "result corrected", "entry": 0, "at": 0, "by": 0}]), "not there"),
    ],
)
async def test_a_damaged_file_is_refused_and_nothing_changes(club, season, damage, why):
    file = ("campaign.json", damage(await season.exported()))
    await club.refused(club.ann("campaign import", file=file, name="Copy"), why)


async def test_another_server_sees_and_changes_nothing(club, season):
    await season.battle("chat", "Axel", "Brad")
    await club.register(club.ann, "karasudo", plain("Secret"))
    asked = await club.ann("campaign record", opponent=club.bob, result="win", mine="Goro", theirs="Kuma")
    for person in (club.ann, club.bob):
        abroad = season.abroad(person)
        for command in club.env.bot.tree.walk_commands():
            for option in getattr(command, "parameters", ()):
                if option.autocomplete:
                    offered = await abroad.suggestions(command.qualified_name, option.name)
                    assert not {"Winter", "Secret"} & set(offered)
        await club.refused(abroad("campaign roster", campaign="Winter"), "no campaigns")
        assert "No battle waits" in await abroad("mygames")
        assert b"Secret" not in (await abroad("privacy export")).files["my-data.json"]
    await club.refused(abroad.tap("Confirm", asked), "not on this server")


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"2-3"', '"2"', "no row has 3"),
        ('"2-3"', '"2-4"', "overlap on 4"),
        ('"9-12"', '"9-13"', "gives 2 to 12"),
        ("Agility -1", "Luck -1", "no Karasudo statistic"),
        ("dead =", "daed =", "daed"),
    ],
)
async def test_tables_are_checked(club, season, old, new, why):
    text = (await club.ann("campaign tables")).files["tables.toml"].decode()
    await club.refused(
        season.organiser("campaign tables", file=("t.toml", text.replace(old, new).encode())), why
    )


async def test_the_organiser_replaces_the_tables(club, season):
    file = ("t.toml", tables.shipped(GAMES["karasudo"]).replace("Limp", "Peg leg").encode("utf-16"))
    await club.refused(club.ann("campaign tables", file=file), "Only the organiser")
    await season.organiser("campaign tables", file=file)
    assert "Peg leg" in await season.record(club.ann, club.bob, "loss", LIMP, fallen="Axel")
