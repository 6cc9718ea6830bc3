import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.crusader.units import FYRD, KNIGHTS, unit
from umpire.errors import Refusal
from umpire.games.crusader.game import Crusader
from umpire.games.crusader.profile import past_limits
from umpire.games.crusader.state import State, Unit
from umpire.roster import forces

GAME = Crusader()
HEADER = "Unit (stands),Morale,CS,BS,Wnd,Hatk,Matk,T&L,Move,Armour,Notes"
ROW = "Saxon Fyrd (8),Trained,average,poor,3,2,0,6,4,Light,infantry,spear,20 points"


def profile(line):
    return GAME.read(forces.read_line(GAME, line)[0].details)[0]


def test_the_knights():
    knights = profile(KNIGHTS)
    assert (knights.wnd, knights.hatk, knights.matk, knights.cost) == (4, 2, 0, 270)
    assert (Unit(knights, State()).depth, knights.bs, knights.notes) == (2, "average", ("lance",))


@pytest.mark.parametrize(
    ("morale", "notes", "derived"),
    [
        ("Seasoned", "", (3, 2, 0)),
        ("Veteran", "", (4, 2, 0)),
        ("Elite", "bow", (4, 3, 2)),
        ("Dregs", "javelins", (3, 2, 2)),
        ("Seasoned", "skirmishers", (2, 1, 0)),
        ("Veteran", "skirmishers, crossbow", (3, 1, 1)),
        ("Elite", "skirmishers, slings", (3, 2, 1)),
        ("Trained", "may skirmish, bow", (3, 2, 2)),
    ],
)
def test_derived_statistics(morale, notes, derived):
    read = profile(unit("A", notes, morale=morale))
    assert (read.wnd, read.hatk, read.matk) == derived


@pytest.mark.parametrize(
    "text",
    [
        ROW,
        ROW.replace(",", "\t"),
        ROW.replace(",", "\t\t"),
        ROW.replace(",", ", "),
        ROW.replace(",", ";"),
        ROW.replace(",", " "),
        ROW.replace(" (8)", ",8"),
        ROW.replace(" (8)", " 8").replace(",", " "),
        "• " + FYRD,
        GAME.example,
        '"Saxon Fyrd",8,"Trained",average,poor,3,2,0,6,4,Light,"infantry, spear",20',
        "Saxon Fyrd\t8\tTrained\t\tpoor\t\t\t\t6\t4\tLight\tspear\t20",
        'Saxon Fyrd (8) TRAINED - Poor 3 2 - 6 4" light armor, spear, 20pts',
        "Saxon Fyrd: spear, points 20, Armor: light, move 4″, t & l 6, BS=poor, trained, 8 stands",
        "Saxon Fyrd (8 stands) – Trained BS poor T&L6 Move 4 Light infantry spear (20 points)",
        f"{HEADER}\n{ROW}",
        f"{HEADER}\n{ROW}".replace(",", "\t"),
        f"{HEADER}\n{ROW}".replace("Unit (stands)", "Unit"),
        f"{HEADER}\n{ROW}".replace(",", " "),
        f"Saxons (1066)\n\n{HEADER}\n\n{ROW}\n,,,,",
        "Unit Name,Number of Stands,Morale Class,Bow skill,Combat skill,Training and Leadership,Movement,"
        'Armour,Notes & Weapons,Points\nSaxon Fyrd,8,Trained,poor,average,6,4,Light,"infantry, spear",20',
    ],
)
def test_the_fyrd_reads_however_it_is_typed(text):
    assert forces.read_force(GAME, text).characters == [forces.read_line(GAME, FYRD)[0]]


@pytest.mark.parametrize(
    "name", ["Legio 10", "Veteran Spears", "2nd Levy", "Good Men", "Legio 10 Veteran Foot"]
)
@pytest.mark.parametrize("stands", [" (8) ", ",8,", "\t8\t", " 8 "])
def test_a_name_may_look_like_statistics(name, stands):
    character, _ = forces.read_line(GAME, f"{name}{stands}Trained average poor 3 2 0 6 4 Extra Heavy")
    assert character.name == name and character.details.startswith("8 stands, Trained")
    assert "Armour Extra Heavy" in character.details


@pytest.mark.parametrize("name", ["Fyrd x3 (8)", "Fyrd (8) x3", "3x Fyrd (8):"])
def test_copies(name):
    character, _ = forces.read_line(GAME, f"{name} Trained average poor 3 2 0 6 4 None")
    assert (character.name, character.copies) == ("Fyrd", 3)


@pytest.mark.parametrize(
    "names",
    ["Saxon Fyrd", "Saxon Fyrd x3, Thegns", "Levy 1, Levy 2, Levy 3", "Fyrd (Red), Elite Guard", "Move"],
)
def test_names_are_no_profile(names):
    assert GAME.split(names) is None


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (FYRD.replace("Trained", "Traned"), "Morale cannot be “Traned”"),
        (FYRD.replace("poor", "por"), "BS cannot be “por”"),
        (FYRD.replace("Light", "Lihgt"), "Armour cannot be"),
        (FYRD.replace("3 2 0", "3 2"), "does not fit the book’s columns"),
        (FYRD.replace("3 2 0", "3 2 0 0"), "does not fit the book’s columns"),
        (FYRD.replace(" poor", ""), "does not fit the book’s columns"),
        (FYRD.replace(" (8)", ""), "number of stands is missing"),
        (FYRD.replace("Saxon Fyrd ", ""), "name is empty"),
        (FYRD.replace("0 6", "0 11"), "T&L runs from 1 to 10"),
        (FYRD.replace("0 6", "0 0"), "T&L runs from 1 to 10"),
        (KNIGHTS.replace("T&L 8, ", ""), "T&L is missing"),
        (KNIGHTS + ", Hakt 3", "Did you mean Hatk"),
        (KNIGHTS + ", Light", "Armour is given twice"),
        (KNIGHTS + ", infantry", "Keep one"),
        (KNIGHTS.replace("3 wide", "7 wide"), "Width runs from 1 to 6"),
        (KNIGHTS.replace("CS good", "good"), "Label each statistic"),
        (f"{HEADER.replace('CS,BS', 'BS,CS').replace(',', ' ')}\n{FYRD}", "not in the book’s order"),
    ],
)
def test_a_slip_on_the_first_line_is_refused_and_never_taken_for_a_title(line, why):
    with pytest.raises(Refusal, match=why):
        forces.read_force(GAME, f"{line}\n{unit('Sound')}")


@pytest.mark.parametrize(
    ("notes", "least", "most"),
    [("", 4, 12), ("cavalry", 4, 8), ("chariots", 1, 8), ("elephants", 1, 8), ("cavalry, army list", 1, 24)],
)
def test_unit_size(notes, least, most):
    for stands in (least, most):
        assert profile(unit("A", notes, stands)).stands == stands
        assert not past_limits(profile(unit("A", notes, stands)))
    for stands in (least - 1, most + 1):
        if 1 <= stands <= 24:
            assert "army list" in past_limits(profile(unit("A", notes, stands)))[0]
        else:
            with pytest.raises(Refusal, match="from 1 to 24"):
                profile(unit("A", notes, stands))


@pytest.mark.parametrize(
    ("stands", "notes", "formation"),
    [
        (5, "3 wide", "3 wide, 2 deep"),
        (4, "3 wide", "3 wide, 1 deep"),
        (6, "4 wide", "4 wide, 1 deep"),
        (7, "4 wide", "4 wide, 2 deep"),
        (4, "2 wide", "2 wide, 1 deep"),
        (5, "2 wide", "2 wide, March Column"),
        (9, "3 wide", "3 wide, 3 deep"),
        (10, "3 wide", "3 wide, March Column"),
        (3, "chariots", "3 wide, 1 deep"),
        (16, "army list", "4 wide, 4 deep"),
        (17, "army list", "5 wide, 3 deep"),
        (8, "skirmishers, 2 wide", "2 wide, skirmish order"),
    ],
)
def test_formation(stands, notes, formation):
    assert Unit(profile(unit("A", notes, stands)), State()).formation == formation


@pytest.mark.parametrize(
    ("notes", "remark"),
    [("Wnd 5", "Wnd 5 stands as typed"), ("Matk 2", "To shoot"), ("javlin", "If you mean javelin")],
)
def test_remarks(notes, remark):
    assert remark in " ".join(forces.read_line(GAME, unit("A", notes))[1])


@pytest.mark.parametrize("note", ["heavy spear", "elite guard", "fears elephants", "pike (long, 2 hands)"])
def test_other_notes_are_kept_and_do_nothing(note):
    read = profile(unit("A", note))
    assert (read.notes, read.armour, read.morale, read.troops) == ((note,), "Light", "Trained", "infantry")


def test_what_is_written_reads_back():
    lines = [
        unit("A", "heavy cavalry, bow, javelin, may skirmish"),
        unit("Move 2", "elephants, Hatk 6", stands=1),
    ]
    shipped = [character for force in forces.ready_made(GAME) for character in force.characters]
    for character in [*shipped, *(forces.read_line(GAME, line)[0] for line in lines)]:
        assert forces.read_line(GAME, GAME.line(character.name, character.details))[0] == character


WORDS = "heavy no armour elite cavalry bow and spear 3 wide 20 points pts ( ) , : - . x2 Move notes good"


@given(st.sampled_from([FYRD, KNIGHTS, unit("A")]), st.lists(st.sampled_from(WORDS.split()), max_size=6))
def test_any_notes_are_refused_or_read_back(line, words):
    try:
        character, _ = forces.read_line(GAME, f"{line} {' '.join(words)}")
    except Refusal:
        return
    assert forces.read_line(GAME, GAME.line(character.name, character.details))[0] == character


async def test_rulings_take_bare_details(club):
    bare = "8 Trained average poor 3 2 0 6 4 Light"
    said = await club.ann("ruling", game="crusader", attacker=bare, target=FYRD, dice="1 " * 16)
    assert "Saxon Fyrd: 8 of 8 stands left" in said.verdict and "Attacker: 8 of 8 stands left" in said.verdict
    slip = bare.replace("poor", "pour")
    await club.refused(club.ann("ruling", game="crusader", attacker=slip, target=FYRD), "BS cannot be")
