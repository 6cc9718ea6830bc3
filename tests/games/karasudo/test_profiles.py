import re

import pytest

from tests.support.karasudo import AXEL, PLAIN
from tests.support.skirmish import refused
from umpire.games.karasudo.profile import Weapon
from umpire.games.registry import GAMES
from umpire.roster.forces import read_line, ready_made
from umpire.store.migrations import m04_profiles

GAME = GAMES["karasudo"]
PRINTED = {"Knife": 1, "Dagger": 1, "Sword": 2, "Axe": 2, "Mace": 2, "Spear": 3, "Halberd": 3, "Naginata": 3}


def read(line):
    return GAME.read(GAME.split(line)[1])


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("Axel: V3 A3 W3 Aw 3 S1 / H6 #2 K6 – Abilities: None  (13 points)", 13),
        ("Axel: V3 A3 W3 Aw3 S1 / H6 #2 K6 – Abilities: Brawl +1, Melee +2 (16 points)", 16),
        (
            "Axel:      V3 A3 W3 Aw3 S1 / H6 #2 K6 – Abilities: Armour +2, Shield +1, Brawl +1, Melee +2"
            " – (19 points)",
            19,
        ),
        (AXEL, 21),
    ],
)
def test_the_authors_four_stages_paste_in_unchanged(line, points):
    profile, remarks = read(line)
    assert (profile.points, remarks) == (points, [])


@pytest.mark.parametrize(
    "details",
    [
        "v3 a3 w3 aw3 s1 armor+2, shield+1, Axe+2, brawl+1, melee+2",
        "S1, Aw 3, W3, A3, V3 — Melee +2; Brawl +1; Axe +2; Shield; Armour +2",
        "V:3 A:3 W:3 Aw:3 S:1 - abilities: Armour 2, Shield 1, Axe 2, Brawl 1, Melee 2 - 21 pts",
        "V3A3W3Aw3S1 Armour +2 Shield +1 Axe +2 Brawl +1 Melee +2",
        "V3\u00a0A3\tW3 Aw3 S1, Medium armour, Shield +1, Axe ＋2, Brawl +1, Melee + 2.",
    ],
)
def test_spelling_spacing_and_order_do_not_matter(details):
    profile, [remark] = GAME.read(details)
    assert profile == read(AXEL)[0]
    assert "house formula" in remark


@pytest.mark.parametrize(("agility", "actions"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_what_is_left_out_is_derived(agility, actions):
    profile, _ = GAME.read(f"V4 A{agility} W2 Aw5 S1")
    assert (profile.health, profile.actions, profile.k) == (6, actions, 7)


def test_a_wrong_total_is_accepted_and_corrected():
    profile, [remark] = GAME.read(f"{PLAIN} H6 K6 (20 points)")
    assert profile.points == 13 and "not 20" in remark


async def test_free_health_and_actions_get_a_remark_that_the_opponent_sees(club):
    joined = await club.muster("karasudo", "chat", "Axel", [f"Rin: {PLAIN} / H7 #3"])
    assert not joined.private
    assert "H7 is above" in joined and "#3 is above" in joined


def test_low_health_and_actions_stand_as_typed():
    profile, remarks = GAME.read(f"{PLAIN} / H5 #1 K6")
    assert (profile.health, profile.actions) == (5, 1)
    assert ["as typed" in remark for remark in remarks] == [True, True]


def test_other_abilities_are_costed_and_shown():
    profile, _ = GAME.read(f"{PLAIN} Fear +1, Tough +2")
    assert GAME.write(profile) == stored("Tough +2, Fear +1", 16)


@pytest.mark.parametrize(
    ("details", "why"),
    [
        (f"{PLAIN} Meele +2", "slip for Melee"),
        (f"{PLAIN} Sheild +1", "slip for Shield"),
        (f"{PLAIN} Armr +1", "slip for Armour"),
        (f"{PLAIN} Brawll +1", "slip for Brawl"),
        (f"{PLAIN} Melee +21", "1 to 20"),
        (f"{PLAIN} Melee +0", "1 to 20"),
        (f"{PLAIN} Axe +21", "1 to 20"),
        (f"{PLAIN} Shield +1, Spear +3", "two-handed"),
        (f"{PLAIN} Hook", "“Hook” is not understood"),
        (f"{PLAIN} Axe +2 blah", "“blah” is not understood"),
        (f"{PLAIN} Carapace", "needs a rating"),
        (f"{PLAIN} Stealth +4", "(ability)"),
        (f"{PLAIN} Chainmail +2, Shield, Spear +3", "two-handed"),
        (f"{PLAIN} Axe -1", "not understood"),
        (f"{PLAIN} Bow +2", "needs a range"),
        (f"{PLAIN} Axe +2, axe +1", "twice"),
        (f"{PLAIN} V4", "V is given twice"),
        (f"{PLAIN} H101", "1 to 100"),
        (f"{PLAIN} H0", "1 to 100"),
        ("V3 A0 W3 Aw3 S1", "A runs from 1"),
        ("V3 A3 W3 S1", "Aw is missing"),
        (f"{PLAIN} {'Knife +1, ' * 50}", "500 characters"),
    ],
)
def test_a_bad_profile_is_refused_with_its_reason(details, why):
    with refused(re.escape(why)):
        read_line(GAME, f"Rin: {details}")


def test_a_matchlock_has_the_printed_range_and_a_spear_is_no_slip_for_fear():
    profile, _ = GAME.read(f"{PLAIN} Matchlock +3, Spear +3")
    assert profile.weapons == (Weapon("Matchlock", 3, range=10), Weapon("Spear", 3))


def test_ready_made_weapons_have_the_authors_ratings():
    profiles = [GAME.sheet(each.details).profile for force in ready_made(GAME) for each in force.characters]
    carried = {(w.name, w.rating) for profile in profiles for w in profile.weapons if w.name in PRINTED}
    assert carried and carried <= set(PRINTED.items())


@pytest.mark.parametrize(
    ("typed", "armour", "description"),
    [
        ("Plate mail +3", 3, "Plate mail"),
        ("Armour +2 (chainmail)", 2, "chainmail"),
        ("Armour (chainmail) +2", 2, "chainmail"),
        ("Chain armour +2", 2, "Chain armour"),
        ("thick hide 1", 1, "thick hide"),
        ("Tough skin +1", 1, "Tough skin"),
        ("Suit of plate +4", 4, "Suit of plate"),
        ("Granite +5 (armour)", 5, "Granite"),
        ("light armour", 1, None),
        ("Medium Armor (hauberk)", 2, "hauberk"),
        ("Armour: heavy", 3, None),
        ("Heavy armour +3", 3, None),
        ("Heavy armour +4", 4, "Heavy armour"),
    ],
)
def test_named_armour_is_armour(typed, armour, description):
    profile, _ = GAME.read(f"{PLAIN} {typed}, Sword +2")
    assert (profile.abilities, dict(profile.descriptions).get("Armour")) == (
        (("Armour", armour),),
        description,
    )
    assert profile.melee_weapons == ("Sword",)
    assert GAME.read(GAME.write(profile))[0] == profile


def test_an_unfamiliar_name_is_remarked_on_until_it_is_settled():
    profile, remarks = GAME.read(f"{PLAIN} H6 K6 Stealth +2, Rusty longsword +1")
    assert [remark.split()[0] for remark in remarks] == ["Stealth"]
    assert GAME.read(GAME.write(profile))[1] == remarks
    armoured, able, armed = GAME.guesses(profile)["Stealth"].values()
    assert (armoured.rating("Armour"), able.rating("Stealth"), armed.melee_weapons[0]) == (2, 2, "Stealth")
    for settled in (armoured, able, armed):
        left = ["Shown, but left to the players to apply: Stealth +2."] if settled is able else []
        assert GAME.read(GAME.write(settled)) == (settled, left)
        assert settled.points == profile.points


def stored(kit, points):
    return f"V3 A3 W3 Aw3 S1 / H6 #2 K6 – Abilities: {kit} – ({points} points)"


@pytest.mark.parametrize(
    ("kit", "armour", "named"),
    [("Armour +2, Plate mail +3", 2, "Plate mail"), ("Shield +1, Hide +1, Pike +3", 0, "two-handed")],
)
def test_a_stored_line_that_could_not_be_typed_now_still_reads(kit, armour, named):
    profile, remarks = GAME.read(stored(kit, 18))
    assert (profile.rating("Armour"), profile.points) == (armour, 18)
    assert named in " ".join(remarks)
    assert GAME.read(GAME.write(profile))[0] == profile


async def test_an_upgrade_mends_the_roster_and_leaves_a_battle_its_numbers(club):
    await club.table("karasudo", [f"Rin: {PLAIN} Axe +3, Sword +2"], "Brad")
    for table, column in (("texts", "text"), ("characters", "details")):
        club.store.db.execute(f"update {table} set {column} = replace({column}, 'Axe +3', 'Plate mail +3')")
    m04_profiles.upgrade(club.store.db)
    club.store.db.conn.commit()
    await club.restart()
    fielded = club.model("Rin").profile
    assert (fielded.rating("Armour"), fielded.melee_weapons) == (0, ("Plate mail", "Sword"))
    assert "Melee weapons: Sword +2" in await club.ann("character show", name="Rin")
    line = f"Rin: {stored('Plate mail +3, Sword +2', 18)}"
    added = await club.ann("character add", game="karasudo", profile=line)
    assert "registered" in added.verdict
