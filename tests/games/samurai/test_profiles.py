import pytest
from hypothesis import given
from hypothesis import strategies as st

from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.games.samurai.profile import KIT, WOUNDS, read, write
from umpire.roster.forces import read_force


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Two-Weapons;  HERO.", "hero, two weapons"),
        ("ashiguru with a yari", "ashigaru, polearm"),
        ("mounted samurai, yumi and katana", "samurai, mounted, bow"),
        ("peasant, naginata, teppo", "peasant, polearm, musket"),
        ("Hero Samurai, matchlock", "hero, musket"),
        ("ninja, fire arrows", "ninja, bow, fire arrows"),
        ("door (30 pts)", "door, 30 points"),
        ("gate", "door"),
    ],
)
def test_a_profile_is_read_as_people_type_it(typed, written):
    assert write(read(typed)[0]) == written


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("30 points", "class is missing"),
        ("hero, ninja", "has ninja and hero"),
        ("samurai, hamer", "Did you mean hammer"),
        ("samurai, long hair", "“long hair” is not understood"),
        ("door, axe", "no kit"),
        ("door, 0 points", "from 1 to 1000"),
        ("door, -5 points", "not understood"),
        ("door, 5 points, 6 points", "twice"),
    ],
)
def test_a_bad_profile_is_refused_with_its_reason(typed, why):
    with pytest.raises(Refusal, match=why):
        read(typed)


def test_a_sword_is_not_dropped_silently():
    assert read("samurai, katana")[1] == ["A sword adds nothing, so it is left out."]


@given(st.sampled_from(list(WOUNDS)), st.lists(st.sampled_from(KIT)))
def test_what_is_written_reads_back(kind, kit):
    profile, _ = read(", ".join([*kit, kind]))
    assert read(write(profile)) == (profile, [])


def test_a_spreadsheet_is_read():
    sheet = (
        "Name,Class,Kit,Mounted,Bow,Points\nJiro,samurai,yari,yes,1,\nTaro,peasant,,no,0,\nGate,door,,,,30"
    )
    details = [character.details for character in read_force(GAMES["samurai"], sheet).characters]
    assert details == ["samurai, mounted, polearm, bow", "peasant", "door, 30 points"]
