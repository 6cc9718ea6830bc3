"""Named forces: showing, exporting, fielding and enlisting them, and a battle's limit of points."""

import io
import json
from unittest.mock import Mock

import pytest
from PIL import Image

from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import FORCES, MODELS
from umpire.roster import costs, printing, sheets, surprise
from umpire.roster.forces import Character, Force, read_force, ready_made
from umpire.services import characters, forces
from umpire.store.roster import Owner

KARASUDO = GAMES["karasudo"]
AXEL = ready_made(KARASUDO)[0].characters[0].details
EACH = costs.of_sheet(KARASUDO, KARASUDO.sheet(AXEL))
WATCH = [Character("Captain", AXEL), Character("Guard", AXEL, 3)]


def owner(club, person):
    return Owner(club.guild.id, person.id)


def save(club, person, name="Night Watch", force=WATCH, game=KARASUDO, **more):
    return forces.save(club.store, owner(club, person), game, name, force, **more)


def stock(game, profiles):
    known = [it.details for force in ready_made(game) for it in force.characters]
    return [Character(f"Unit {n}", known[n % len(known)], 1 + n % 3) for n in range(profiles)]


def names(club):
    return [model.name for model in club.battle.models]


@pytest.mark.parametrize("title", ["Night Watch", "Ninja", "V3 A3", "100 points", 'a "b": c', "*Red*, x3"])
def test_an_export_reads_back_as_the_same_force(title):
    for game in GAMES.values():
        force = Force(stock(game, 12), [], title)
        back = read_force(game, sheets.export(game, force).decode("utf-8-sig"))
        assert (back.title, back.characters) == (title, force.characters)


def test_forty_profiles_print_on_one_page_and_any_that_do_not_fit_are_counted():
    for game in GAMES.values():
        page = printing.draw(game, Force(stock(game, 40), [], "W" * 40))
        image = Image.open(io.BytesIO(page.png))
        left, _, right, bottom = image.point(lambda shade: 255 - shade).getbbox()
        assert not page.left_out and not page.lacks_letters
        assert min(left, image.width - right, image.height - bottom) > 80
    crowded = printing.draw(KARASUDO, Force(stock(KARASUDO, MODELS), [], "武士"))
    assert crowded.left_out and crowded.lacks_letters


async def test_a_refused_save_changes_nothing(club):
    for number in range(FORCES):
        save(club, club.ann, f"Band {number}")
    before = club._everything()
    for name, force, why in (
        ("One more", WATCH, "the limit"),
        ("band 1", WATCH[:1], "different force"),
        ("Band 1", [*WATCH, Character("Horde", AXEL, MODELS)], f"at most {MODELS}"),
        ("Band 1", WATCH * 2, "two characters called Captain"),
    ):
        with pytest.raises(Refusal, match=why):
            save(club, club.ann, name, force)
    assert club._everything() == before
    save(club, club.ann, "Band 1", WATCH[:1], replace=True)
    said, seen = await club.ann("force list"), set()
    while "More…" in said.options:
        seen |= set(said.options)
        said = await club.ann.tap("More…", said)
    assert len({it for it in seen | set(said.options) if it.startswith("Band")}) == FORCES


async def test_a_force_is_shown_printed_removed_and_imported_again(club):
    await club.refused(club.ann("force list"), "/force build")
    save(club, club.ann)
    shown = await club.ann.tap("Night Watch", await club.ann("force list"))
    assert shown.private and f"4 models, {4 * EACH} points" in shown and "Guard ×3" in shown
    await club.restart()
    assert (await club.ann.tap("Print", shown)).files["night-watch.png"].startswith(b"\x89PNG")
    exported = (await club.ann("force export", name="night")).files["night-watch.txt"]
    await club.refused(club.bob("force show", name="Night Watch"), "no forces")
    await club.refused(club.ann("force remove", name="Night"), "Did you mean Night Watch")
    assert (await club.ann("force remove", name="night watch")).files["night-watch.txt"] == exported
    await club.refused(club.ann.tap("Print", shown), "has been removed")
    await club.register(club.ann, "karasudo", ["Guard: V2 A2 W2 Aw2 S1"])
    await club.ann("character import", game="karasudo", file=("night-watch.txt", exported))
    assert forces.get(club.store, owner(club, club.ann), KARASUDO, "Night Watch").characters == WATCH


async def test_a_long_sheet_turns_its_pages(club):
    save(club, club.ann, force=stock(KARASUDO, 40))
    first = await club.ann("force show", name="Night Watch")
    last = await club.ann.tap("Previous", first)
    assert "Unit 0 " in first and "Unit 39" not in first and "Unit 39" in last


async def test_a_force_is_fielded_by_name_whatever_became_of_the_roster(club):
    await club.register(club.ann, "karasudo", [f"Guard: {AXEL}", f"Night Watch: {AXEL}"])
    save(club, club.ann)
    await club.ann("character remove", name="Guard")
    await club.ann("battle new", game="karasudo", mode="chat")
    assert "Night Watch (force)" in await club.ann.suggestions("battle join", "characters", "nig")
    await club.refused(club.bob("battle join", side="Blue", characters="Night Watch"), "There is no")
    await club.ann("battle join", side="Red", characters="Night Watch (force)")
    assert names(club) == ["Captain", "Guard 1", "Guard 2", "Guard 3"]


@pytest.mark.parametrize("mode", ["chat", "table"])
async def test_a_force_is_fielded_once_from_the_menu(club, mode):
    save(club, club.ann)
    card = await club.ann("battle new", game="karasudo", mode=mode)
    assert "Build a force" in (await club.bob.tap("One of my forces", card)).buttons
    menu = await club.ann.tap("One of my forces", card)
    await club.bob.tap("Hill Wolves", card)
    await club.ann.tap("Night Watch", menu)
    assert club.battle.sides == ["Hill Wolves", "Night Watch"] and "Guard 3" in names(club)
    await club.refused(club.ann.tap("Night Watch", menu), "out of date")


async def test_a_force_is_enlisted_by_name_or_from_a_menu(club):
    save(club, club.ann)
    save(club, club.bob, "Day Watch", [Character("Sentry", AXEL, 2)])
    await club.ann("campaign new", name="Winter", game="karasudo")
    assert await club.ann.suggestions("campaign join", "characters", "nig") == ["Night Watch"]
    assert "Guard 3" in await club.ann("campaign join", characters="Night Watch")
    menu = await club.bob.tap("Enlist a force", await club.bob("campaign join"))
    assert "Night Watch" not in menu.options and "Hill Wolves" in menu.options
    assert "Sentry 2" in await club.bob.tap("Day Watch", menu)
    await club.refused(club.bob.tap("Day Watch", menu), "already")
    assert "Night Watch" in (await club.ann("campaign join")).options


@pytest.mark.parametrize("mode", ["chat", "table"])
async def test_the_limit_binds_teammates_together_and_not_the_game_master(club, mode):
    save(club, club.ann)
    card = await club.ann("battle new", game="karasudo", mode=mode, points=3 * EACH, gm=club.dan)
    assert f"Limit: {3 * EACH} points a side" in card
    await club.refused(club.ann.tap("Night Watch", await club.ann.tap("One of my", card)), f"{EACH} over")
    await club.refused(club.ann("battle bot", side="Blue", characters="Axel x4"), f"{EACH} over")
    await club.ann("battle join", side="Red", characters="Axel x2")
    await club.dan("battle join", side="Red", characters="Axel x9")
    await club.refused(club.bob("battle join", side="Red", characters="Axel x2"), f"used {2 * EACH} already")
    await club.bob("battle join", side="Red", characters="Axel")
    assert len(names(club)) == 12


async def test_a_lobby_with_no_limit_says_when_it_is_lopsided(club):
    said = await club.muster("karasudo", "chat", "Axel x4", "Axel x3")
    assert f"lopsided: Red has {4 * EACH} points, and Blue has {3 * EACH}" in said
    assert "lopsided" not in await club.bob("battle join", side="Blue", characters="Axel")


@pytest.mark.parametrize("limit", [{}, {"points": 5 * EACH}])
async def test_a_surprise_is_made_to_the_limit_or_else_to_match(club, monkeypatch, limit):
    monkeypatch.setattr(surprise, "force", generator := Mock(wraps=surprise.force))
    await club.ann("battle new", game="karasudo", mode="chat", **limit)
    card = await club.ann("battle join", side="Red", characters="Axel x3")
    await club.bob.tap("Surprise me", card)
    await club.refused(club.bob.tap("Surprise me", card), "out of date")
    assert [call.args[1] for call in generator.call_args_list] == [limit.get("points", 3 * EACH)]
    assert club.battle.sides_of(club.bob.id) == {1}


async def test_only_a_game_master_brings_a_profile_past_the_players_limits(club):
    giant = "Oni: V35 A3 W3 Aw3 S1"
    await club.ann("battle new", game="karasudo", mode="table", gm=club.dan)
    await club.refused(club.ann("battle join", side="Red", characters=giant), "Only a game master")
    await club.ann("campaign new", name="Winter", game="karasudo")
    await club.refused(club.ann("campaign join", characters=giant), "Only a game master")
    await club.dan("battle join", side="Red", characters=giant)
    assert names(club) == ["Oni"]


@pytest.mark.parametrize("size", [30, 1000])
async def test_my_own_characters_fills_in_all_that_a_battle_holds(club, size):
    characters.add(
        club.store, owner(club, club.ann), KARASUDO, [Character(f"Rin {n}", AXEL) for n in range(size)]
    )
    box = await club.ann.tap("My own", await club.ann("battle new", game="karasudo", mode="table"))
    await club.ann.fill(box, "Red", box.box["components"][1]["component"]["value"])
    assert len(names(club)) == min(size, MODELS)


async def test_forces_are_personal_data(club):
    save(club, club.ann)
    save(club, club.bob)
    [force] = json.loads((await club.ann("privacy export")).files["my-data.json"])["forces"]
    assert force["name"] == "Night Watch" and force["characters"][1]["copies"] == 3
    await club.ann.tap("Erase", await club.ann("privacy erase"))
    assert [len(forces.entries(club.store, owner(club, it))) for it in (club.ann, club.bob)] == [0, 1]
    list(club.store.servers.purge(club.guild.id))
    assert not forces.entries(club.store, owner(club, club.bob))


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("map.PNG", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is a picture"),
        ("map.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not text"),
        ("map.txt", b"", "is empty"),
        ("map.txt", b"\xef\xbb\xbf \n", "is empty"),
    ],
)
async def test_a_picture_or_an_empty_file_opens_no_battle(club, name, content, why):
    said = await club.refused(club.ann("battle new", game="karasudo", mode="chat", file=(name, content)), why)
    assert "CSV" not in said


async def test_a_damaged_force_spoils_no_other_and_can_be_removed(club):
    save(club, club.ann)
    club.store.db.execute("update forces set characters = '[{'")
    save(club, club.ann, "Day Watch")
    assert (await club.ann("force list")).options == ["Day Watch", "Night Watch"]
    await club.refused(club.ann("force show", name="Night Watch"), "damaged")
    assert "is removed" in await club.ann("force remove", name="Night Watch")


async def test_an_imported_list_joins_by_its_title_with_its_counts(club):
    lines = f"Night Watch\nCaptain: {AXEL}\nGuard x3: {AXEL}"
    await club.ann.fill(await club.ann("character import", game="karasudo"), lines)
    await club.ann("battle new", game="karasudo", mode="chat")
    await club.ann("battle join", side="Red", characters="night watch")
    assert names(club) == ["Captain", "Guard 1", "Guard 2", "Guard 3"]


async def test_a_game_masters_secret_force_joins_with_no_profile_or_cost(club):
    save(club, club.dan)
    await club.meg("houserule set", game="karasudo", setting="monsters", value="secret")
    await club.ann("battle new", game="karasudo", mode="chat", gm=club.dan)
    said = await club.dan("battle join", side="Red", characters="Night Watch")
    assert "with 4 models" in said and "Aw3" not in said and "points" not in said
