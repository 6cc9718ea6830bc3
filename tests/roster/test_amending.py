"""Changing a statistic that is written as a word, or after its number."""

import pytest

from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.roster import amending, forces

GAME = GAMES["crusader"]
KNIGHTS = forces.ready_made(GAME)[0].characters[0]


@pytest.mark.parametrize(
    ("typed", "changes"),
    [
        ("Elite", {"morale": "Elite"}),
        ("CS poor", {"cs": "poor"}),
        ("light armour, Move 6", {"armour": "Light", "move": 6}),
        ("2 stands, 2 wide", {"stands": 2, "wide": 2}),
    ],
)
def test_a_statistic_that_is_named_again_is_replaced_and_the_rest_is_kept(typed, changes):
    old = GAME.sheet(KNIGHTS.details).profile
    new = GAME.sheet(amending.amend(GAME, KNIGHTS, typed)[0].details).profile
    for name in ("stands", "morale", "cs", "bs", "training", "move", "armour", "wide", "notes", "points"):
        assert getattr(new, name) == changes.get(name, getattr(old, name))


@pytest.mark.parametrize(("typed", "why"), [("Elite, Dregs", "given twice"), ("CS splendid", "cannot be")])
def test_a_slip_in_the_change_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        amending.amend(GAME, KNIGHTS, typed)


AXEL = "V3 A3 W3 Aw3 S1, Armour +2, Axe +2, Sword +1"
HORSE = "4 stands, Regular, T&L 7, Move 8, Armour Medium, cavalry, bow"
STAR = "Body 5, Armour 2, Size 2, Sword (Impact 3), Shield, Star"
CHAMPION = "MOV 5, MAD 4, RAT 0, RDF 2, DMG 3, ARM 2, Wounds, Named"


def amended(game, details, typed):
    old, _ = forces.read_details(GAMES[game], "Model", details)
    return GAMES[game].sheet(amending.amend(GAMES[game], old, typed)[0].details).profile


@pytest.mark.parametrize(
    ("game", "details", "typed", "was", "now"),
    [
        ("crusader", HORSE, "infantry", "cavalry", "infantry"),
        ("crusader", f"{HORSE}, heavy cavalry", "infantry", "cavalry, bow, heavy cavalry", "infantry, bow"),
        ("crusader", HORSE, "elephant", "cavalry", "elephants"),
        ("crusader", HORSE, "no bow", ", bow", ""),
        ("crusader", HORSE, "no armour", "Medium", "None"),
        ("crusader", HORSE, "no retreat", "bow", "bow, no retreat"),
        ("samurai", "hero, mounted, bow", "no bow", ", bow", ""),
        ("samurai", "hero, mounted, bow", "not mounted", ", mounted", ""),
        ("karasudo", AXEL, "no axe", ", Axe +2", ""),
        ("karasudo", AXEL, "without a sword", ", Sword +1", ""),
        ("karasudo", AXEL, "no armour", ", Armour +2", ""),
        ("joyous", STAR, "no shield", ", Shield", ""),
        ("joyous", STAR, "Buckler", "Shield", "Buckler"),
        ("havoc", CHAMPION, "not Named", ", Named", ""),
        ("havoc", CHAMPION, "no armour", "ARM 2", "ARM 0"),
        ("joyous", STAR, "no armour", "Armour 2", "Armour 0"),
        ("samurai", "hero, mounted, bow", "remove bow", ", bow", ""),
        ("crusader", HORSE, "remove bow", ", bow", ""),
        ("karasudo", AXEL, "drop the axe", ", Axe +2", ""),
        ("karasudo", AXEL, "no Axe +2", ", Axe +2", ""),
        ("karasudo", AXEL, "no armor", ", Armour +2", ""),
        ("karasudo", AXEL, "unarmoured", ", Armour +2", ""),
        ("karasudo", AXEL, "add a bow", "Sword +1", "Sword +1, Bow +2 range 12"),
        ("karasudo", AXEL, "Sword, A4", "A3", "A4"),
    ],
)
def test_an_item_is_swapped_or_taken_away(game, details, typed, was, now):
    assert amended(game, details, typed) == GAMES[game].sheet(details.replace(was, now)).profile


@pytest.mark.parametrize(
    ("game", "details", "typed", "why"),
    [
        ("samurai", "peasant", "no bow", "to take away"),
        ("karasudo", AXEL, "Agility -1", "new value"),
        ("karasudo", AXEL, "Agility +1", "new value"),
        ("havoc", CHAMPION, "MAD +1", "new value"),
        ("karasudo", AXEL, "A-1", "new value"),
        ("crusader", HORSE, "-1 stand", "new value"),
        ("crusader", HORSE, "+1 stand", "new value"),
        ("samurai", "peasant", "remove bow", "to take away"),
        ("samurai", "peasant", "-bow", "what goes"),
        ("karasudo", AXEL, "replace axe with bow", "what goes"),
        ("crusader", HORSE, "crossbow instead of bow", "what goes"),
        ("crusader", HORSE, "infantry, cavalry", "Keep one"),
        ("joyous", STAR, "Fear", "one weapon"),
    ],
)
def test_a_change_that_would_do_something_else_is_refused(game, details, typed, why):
    with pytest.raises(Refusal, match=why):
        amended(game, details, typed)


@pytest.mark.parametrize(("game", "details"), [("samurai", "peasant"), ("karasudo", AXEL)])
def test_a_weapon_that_a_figure_lacks_is_not_given_to_it(game, details):
    assert GAMES[game].sheet(f"{details}, no bow").profile == GAMES[game].sheet(details).profile


def test_a_no_dachi_is_a_weapon():
    assert len(amended("karasudo", AXEL, "no dachi").weapons) == 3


@pytest.mark.parametrize("typed", ["Body 6, no shield", "Body 6 no shield"])
def test_what_takes_something_away_is_a_change_and_not_a_whole_profile(typed):
    profile = amended("joyous", "Body 5, Armour 2, Sword, Shield", typed)
    assert (profile.body, profile.armour, profile.weapon.name, profile.off_hand) == (6, 2, "Sword", None)


@pytest.mark.parametrize(
    ("game", "details", "typed"), [("joyous", STAR, "mounted"), ("karasudo", AXEL, "unarmed")]
)
def test_a_change_that_does_nothing_is_refused(game, details, typed):
    with pytest.raises(Refusal, match="change nothing"):
        amended(game, details, typed)
