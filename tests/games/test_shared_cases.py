"""Cases that several of the shipped games share, each in its own notation. A new game needs no row here."""

import pytest

from tests.games.test_every_game import verdicts_that_agree_with_the_odds
from tests.support.skirmish import Skirmish, refused
from umpire.campaign.ledger import marked
from umpire.campaign.state import Mark
from umpire.games.registry import GAMES
from umpire.odds.rulings import Question
from umpire.roster.forces import Character

# For each game: a shooter with a melee weapon, that weapon, its missile, and dice that put Red first.
ARCHERS = {
    "karasudo": ("V3 A3 W3 Aw3 S1 Axe +2, Bow +2 range 12", "axe", "Bow", (10, 1)),
    "samurai": ("samurai, yari, musket", "yari", "musket", (1,)),
    "havoc": ("MOV 5, MAD 3, RAT 3, RDF 2, DMG 3, ARM 2, Wounds", "melee", "ranged", (6, 1)),
    "crusader": ("8 stands, Trained, T&L 6, Move 4, Light, lance, bow", "lance", "bow", (10, 1)),
}
STAR = "Body 4, Armour 2, Spear (impaling), Shield, Star"


def by_chat(game):
    details, *_, dice = ARCHERS[game]
    red, blue = ([f"{name}: {details}" for name in names] for names in (("Ada", "Bea"), ("Xan", "Yul")))
    return Skirmish(game, red, blue, "chat", dice=dice)


def at_a_table(game):
    return Skirmish(game, *([f"{name}: {ARCHERS[game][0]}"] for name in ("Ada", "Xan")))


@pytest.mark.parametrize(
    ("game", "details", "weapon"),
    [("joyous", STAR, None), *((game, row[0], it) for game, row in ARCHERS.items() for it in (None, row[2]))],
)
def test_exact_odds_agree_with_play(game, details, weapon):
    question = Question(game, Character("Ada", details), Character("Xan", details), weapon)
    assert len(verdicts_that_agree_with_the_odds(question)) > 2


@pytest.mark.parametrize("game", ARCHERS)
def test_a_shooter_is_never_sent_into_melee_unasked(game):
    with refused("Say which") as caught:
        by_chat(game).attack("Ada", "Xan")
    said = str(caught.value)
    assert f"weapon:{ARCHERS[game][2]}" in said and "/act" in said
    assert ("modifiers:charge" in said) == (game in ("karasudo", "crusader"))


@pytest.mark.parametrize("game", ARCHERS)
def test_a_melee_weapon_asks_for_melee_and_nobody_shoots_into_it(game):
    skirmish, (_, weapon, missile, _) = by_chat(game), ARCHERS[game]
    dice = {"karasudo": (1, 10), "samurai": (1, 6, 1, 6), "havoc": (), "crusader": [1] * 16}[game]
    skirmish.attack("Ada", "Xan", dice, weapon)
    assert skirmish.battle.contacts == [(0, 2)]
    with refused(r"nobody shoots into or out of one \(house rule\)"):
        skirmish.attack("Ada" if game == "karasudo" else "Bea", "Xan", weapon=missile)


@pytest.mark.parametrize(
    ("game", "weapon", "modifiers", "why"),
    [
        ("karasudo", "Bow", "unarmed", "counts only in melee"),
        ("karasudo", "Axe", "unarmed", "does not go with weapon:Axe"),
        ("karasudo", "Axe", "target cover", "only against a shot"),
        ("karasudo", "Bow", "charge", "“charge” is for melee"),
        ("karasudo", "Bow", "target cover, target heavy cover", "cannot both be so"),
        ("samurai", "musket", "still", "counts only in melee"),
        ("samurai", "musket", "outnumber 2", "counts only in melee"),
        ("samurai", "katana", "target moving", "only against a shot"),
        ("samurai", "melee", "higher, target higher", "cannot both be so"),
        ("samurai", "bow", "", "Choose from musket, polearm or sword"),
        ("havoc", "melee", "non-lethal, augment 1", "no Death roll to augment"),
        ("crusader", "bow", "charge", "“charge” is for melee, and does not go with weapon:bow"),
    ],
)
def test_what_cannot_apply_is_refused_with_its_cause(game, weapon, modifiers, why):
    with refused(why):
        at_a_table(game).attack("Ada", "Xan", weapon=weapon, modifiers=modifiers)


@pytest.mark.parametrize(
    ("game", "modifier", "shown"),
    [
        ("karasudo", "target cover", "+ 1 cover"),
        ("karasudo", "target heavy cover", "+ 2 cover"),
        ("samurai", "target moving", "+ 1 moving target"),
        ("havoc", "target cover", "+ 1 cover"),
    ],
)
def test_a_modifier_for_shots_chooses_the_shot(game, modifier, shown):
    skirmish = at_a_table(game)
    shot = skirmish.attack("Ada", "Xan", modifiers=modifier)
    assert shown in " ".join(shot.report.entries[0].working)
    assert not skirmish.battle.contacts


@pytest.mark.parametrize(
    ("game", "details", "dice", "wanted"),
    [
        ("karasudo", ARCHERS["karasudo"][0], "10", "1 d10 for the defence"),
        ("samurai", "samurai", "6 1 2", "1 d6 for Xan’s white"),
        ("joyous", "Body 3, Sword", "1 2", "1 more d6 for Ada, then 3 for Xan"),
    ],
)
async def test_a_table_is_asked_for_just_the_dice_that_are_missing(club, game, details, dice, wanted):
    await club.table(game, [f"Ada: {details}"], [f"Xan: {details}"])
    assert f"Still to roll: {wanted}" in await club.ann("attack", attacker="Ada", target="Xan", dice=dice)


FIGHTER = "V3 A3 W3 Aw3 S1"
UNIT = "6 stands, Veteran, T&L 8, Move 8, Heavy"


@pytest.mark.parametrize(
    ("game", "details", "steps", "wanted"),
    [
        ("karasudo", FIGHTER, {"Agility": -1, "Awareness": 1}, {"actions": 1, "k": 7}),
        ("karasudo", f"{FIGHTER} / H6 #2 K6", {"Vigour": 1}, {"health": 7}),
        ("karasudo", FIGHTER, {"Health": 1, "Vigour": 1}, {"health": 8}),
        ("karasudo", FIGHTER, {"Actions": -1, "Agility": -1}, {"actions": 1, "agility": 2}),
        ("karasudo", f"{FIGHTER} H7", {"Vigour": 2}, {"health": 7}),
        ("karasudo", f"{FIGHTER} H6 (fixed)", {"Vigour": -1}, {"health": 6}),
        ("crusader", UNIT, {"Morale": 1}, {"wnd": 4, "hatk": 3}),
        ("crusader", UNIT, {"Morale": -1}, {"wnd": 3, "hatk": 2}),
        ("crusader", f"{UNIT}, Wnd 3", {"Morale": -2}, {"wnd": 3}),
        ("crusader", f"{UNIT}, Hatk 2 (fixed)", {"Morale": 1}, {"hatk": 2}),
    ],
)
def test_marks_move_what_is_derived_and_not_what_was_set(game, details, steps, wanted):
    game, marks = GAMES[game], [Mark("Luck", statistic, by) for statistic, by in steps.items()]
    for order in (marks, marks[::-1]):
        after, _ = marked(game, details, order)
        assert {field: getattr(game.sheet(after).profile, field) for field in wanted} == wanted
    after, _ = marked(game, details, marks)
    assert marked(game, after, marks, way=-1)[0] == marked(game, details, [])[0]
