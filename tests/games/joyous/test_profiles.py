import pytest

from umpire.errors import Refusal
from umpire.games.joyous.game import Joyous
from umpire.roster.forces import ready_made
from umpire.store.migrations import m04_profiles

GAME = Joyous()
KAGESH = "Body 5, Armour 2, Size 2, Sword (Impact 3, steel), Shield, Star, Disarm"


@pytest.mark.parametrize(
    "typed",
    [
        KAGESH,
        "Body: 5, Armour: 2, Weapon: Sword (Impact 3, steel), Shield, Traits: Star, Skills: Disarm",
        "disarm; STAR; shield; sword (Steel; impact:3); armor=2; body 5.",
        "Body5 Armour 2, steel sword Impact 3, Shield, Star and Disarm",
        "Body 5,  Armour 2, Sword(steel), Impact 3, Shield, Star / Disarm",
    ],
)
def test_a_profile_as_people_type_it(typed):
    assert GAME.write(GAME.read(typed)[0]) == KAGESH


@pytest.mark.parametrize(
    ("typed", "kit"),
    [
        ("Body 1", ""),
        ("Body 1, unarmed, magic buckler", ", Buckler (magical)"),
        ("Body 1, Morning Star, Dagger (off hand)", ", Morning Star (Impact 2), off-hand dagger"),
        ("Body 1, Two–handed axe, reach", ", Axe (Impact 2, two-handed, reach)"),
    ],
)
def test_defaults_and_kit_read_back(typed, kit):
    profile, _ = GAME.read(typed)
    assert GAME.write(profile) == f"Body 1, Armour 0, Size 2{kit}"
    assert GAME.read(GAME.write(profile))[0] == profile


def test_the_ready_made_forces_need_no_remarks():
    assert [GAME.read(c.details)[1] for force in ready_made(GAME) for c in force.characters] == [[]] * 8


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Armour 2", "Body is missing"),
        ("Ahl: Body 3", "not understood"),
        ("Body 0", "Body runs from 1 to 16"),
        ("Body 17", "Body runs from 1 to 16"),
        ("Body 3, Armour 9", "Armour runs from 0 to 8"),
        ("Body 3, Size 13", "Size runs from 1 to 12"),
        ("Body 3, Axe (Impact 17)", "Impact runs from 1 to 16"),
        ("Body 3, Body 4", "given twice"),
        ("Body 3, Armour", "needs a number"),
        ("Body 3, Amour 2", "Did you mean Armour?"),
        ("Body 3, Carapace", "looks like armour"),
        ("Body 3, Sheild", "Did you mean Shield?"),
        ("Body 3, Axe (impalng)", "Did you mean impaling?"),
        ("Body 3, Axe (Impact 3), Sword (Impact 2)", "one weapon"),
        ("Body 3, Shield, Buckler", "holds one thing"),
        ("Body 3, Maul (two-handed), Shield", "leaves no hand"),
        ("Body 3, Shield (reach)", "steel or magical"),
        ("Body 3, Axe, Shield, steel", "could be steel"),
        ("Body 3, Impact 3", "belong to a weapon"),
    ],
)
def test_a_bad_profile_is_refused(typed, why):
    with pytest.raises(Refusal) as refusal:
        GAME.read(typed)
    assert why in str(refusal.value)


def test_a_guess_is_owned_up_to():
    profile, [weapon, skill] = GAME.read("Body 3, Flying, Counterstrike")
    assert profile.weapon.name == "Flying"
    assert "as a weapon" in weapon and "does nothing" in skill


def test_a_spreadsheets_cells():
    headings = "Body,Armor,Weapon,Impact,Off hand,Star,Skills"
    cells = map(GAME.cell, headings.split(","), ["4", "1", "Sabre", "3", "Dagger", "yes", "Counterstrike"])
    kit = "Sabre (Impact 3), off-hand dagger, Star, Counterstrike"
    assert GAME.write(GAME.read(", ".join(cells))[0]) == f"Body 4, Armour 1, Size 2, {kit}"


@pytest.mark.parametrize(
    ("typed", "kit", "named"),
    [
        ("Headlong Attack", ", Headlong", None),
        ("headlong charge, Star Power, Disarm skill", ", Star, Headlong, Disarm", None),
        ("Headlong Attacks Axe (Impact 3)", ", Axe (Impact 3), Headlong", None),
        ("Pike (Impact 3), Impaling Weapon, Reach Advantage", ", Pike (Impact 3, impaling, reach)", None),
        ("Knock Down", "", "Knock Down"),
        ("Break Shield or Weapon", "", "Break Shield or Weapon"),
        ("Chain armour 0", "", "Chain"),
        ("Armour 0 (leather)", "", "leather"),
        ("unarmed, Axe (Impact 3)", ", Axe (Impact 3)", "Unarmed"),
        ("Flying, Impact 3", ", Flying (Impact 3)", "Flying"),
    ],
)
def test_the_authors_terms_are_no_weapons_and_the_rest_is_named(typed, kit, named):
    profile, remarks = GAME.read(f"Body 5, {typed}")
    assert GAME.write(profile) == f"Body 5, Armour 0, Size 2{kit}"
    assert [named in remark for remark in remarks] == [True] * bool(named)


async def test_an_upgrade_takes_away_the_weapon_called_attack(club):
    bare = "Body 5, Armour 0, Size 2"
    await club.register(club.ann, "joyous", [f"Ahl: {bare}, Attack (Impact 2), Headlong"])
    await club.ann("campaign new", game="joyous", name="Tombs")
    await club.ann("campaign join", characters="Ahl")
    m04_profiles.upgrade(club.store.db)
    for query in ("select details from characters", "select body from campaigns"):
        assert f"{bare}, Headlong" in club.store.db.execute(query).fetchone()[0]
