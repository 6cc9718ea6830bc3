import pytest

from umpire.errors import Refusal
from umpire.games.havoc.game import Havoc
from umpire.roster.forces import read_force, ready_made

GAME = Havoc()
PLAIN = "MOV 5, MAD 4, RDF 2, DMG 3, ARM 2"
CHAMPION = "MOV 5, MAD 4, RAT 0, RDF 2, DMG 3, ARM 2, Wounds, Named, 113 points"


def read(details):
    return GAME.read(details)[0]


@pytest.mark.parametrize(
    "typed",
    [
        CHAMPION,
        "named; WOUNDS; arm2 dmg3 rdf2 mad4 mov5 (113 pts)",
        "MOV: 5″ / MAD=4d6 / RDF 2 / DMG 3 / Armor 2 – Wounds, Named, points 113.",
    ],
)
def test_a_profile_reads_however_it_is_typed(typed):
    assert GAME.write(read(typed)) == CHAMPION


def test_what_is_written_reads_back():
    profile = read(f"{PLAIN}, RAT 12, range 24, standard-bearer, Magus")
    assert (profile.rat, profile.range, profile.standard_bearer, profile.points) == (12, 24, True, None)
    assert read(GAME.write(profile)) == profile


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("MOV 5, MAD 4, DMG 3", "RDF and ARM are missing"),
        (f"{PLAIN}, RAT 21", "RAT runs from 0 to 20"),
        (f"{PLAIN}, RAT -1", "RAT runs from 0 to 20"),
        (f"{PLAIN}, RAT 1.5", "RAT runs from 0 to 20"),
        (f"{PLAIN}, MAD 2", "MAD is given twice"),
        (f"{PLAIN}, Wonds", "Did you mean Wounds"),
        (f"{PLAIN}, Wounds 3", "Wounds takes no number"),
        (f"{PLAIN}, RAT", "needs a number"),
        (f"{PLAIN}, Flying", "not understood"),
    ],
)
def test_a_bad_profile_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        read(typed)


@pytest.mark.parametrize(
    ("items", "points"), [("113 points", 113), ("Wounds, 113 pts", 170), ("Wounds, 112 pts", 168)]
)
def test_wounds_cost_half_rounded_up(items, points):
    assert GAME.points(read(f"{PLAIN}, {items}")) == points


async def test_the_authors_first_force_comes_to_644_with_the_cost_of_wounds(club):
    troops = {"Horse x2": 60, "Spearman x10": 23, "Gunner x2": 62}
    lines = [f"Sensei: {CHAMPION}", *(f"{name}: {PLAIN}, {n} points" for name, n in troops.items())]
    await club.register(club.ann, "havoc", lines)
    assert "170 points" in await club.ann("character show", name="Sensei")
    await club.ann("battle new", game="havoc", mode="table")
    assert "644 points" in await club.ann(
        "battle join", side="Red", characters=f"Sensei, {', '.join(troops)}"
    )


@pytest.mark.parametrize(("points", "remarks"), [(500, 1), (501, 0)])
def test_a_second_named_model_needs_a_second_thousand_begun(points, remarks):
    force = [read(f"{PLAIN}, Named, 500 points"), read(f"{PLAIN}, Named, {points} points")]
    assert len(GAME.force_remarks(force)) == remarks


def test_a_spreadsheet_reads_as_the_line_does():
    header = "Name,MOV,MAD,RAT,RDF,DMG,ARM,Range,Wounds,Magus,Special,Points"
    sheet = f"{header}\nChampion,5,4,-,2,3,2,0,1,no,Named,113"
    assert read_force(GAME, sheet).characters[0].details == CHAMPION


def test_the_ready_made_forces_cost_the_same():
    first, second = (sum(read(c.details).points * c.copies for c in f.characters) for f in ready_made(GAME))
    assert first == second
