"""What must hold in all five games."""

import random
import tomllib
from collections import Counter
from math import sqrt

import pytest

from data import FOLDER
from umpire.campaign.ledger import marked
from umpire.campaign.state import Mark
from umpire.dice.odds import merged
from umpire.dice.sources import RandomDice
from umpire.games.registry import GAMES
from umpire.odds.forecast import outcomes
from umpire.odds.rulings import Question
from umpire.roster.forces import Character, ready_made

# For each game: a shooter with a melee weapon, that weapon, its missile, and dice that put Red first.
ARCHERS = {
    "karasudo": ("V3 A3 W3 Aw3 S1 Axe +2, Bow +2 range 12", "axe", "Bow", (10, 1)),
    "samurai": ("samurai, yari, musket", "yari", "musket", (1,)),
    "havoc": ("MOV 5, MAD 3, RAT 3, RDF 2, DMG 3, ARM 2, Wounds", "melee", "ranged", (6, 1)),
    "crusader": ("8 stands, Trained, T&L 6, Move 4, Light, lance, bow", "lance", "bow", (10, 1)),
}
STAR = "Body 4, Armour 2, Spear (impaling), Shield, Star"
MELEE_ONLY = {"joyous": STAR}
TRIALS = 2000


async def begin(club, game):
    details, *_, dice = ARCHERS[game]
    red, blue = ([f"{name}: {details}" for name in names] for names in (("Ada", "Bea"), ("Xan", "Yul")))
    await club.chat(game, red, blue, dice)


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_file_has_every_setting_and_its_default(game):
    book = tomllib.loads((FOLDER / "rules" / f"{game}.toml").read_text("utf-8"))
    entries = [entry for section in book["section"] for entry in section["entry"]]
    written = [item for entry in entries for item in entry.get("settings", {}).items()]
    assert sorted(written) == sorted((setting.name, str(setting.default)) for setting in GAMES[game].settings)


@pytest.mark.parametrize(
    ("game", "weapon"),
    [*((game, None) for game in GAMES), *((game, row[2]) for game, row in ARCHERS.items())],
)
def test_exact_odds_agree_with_play(game, weapon):
    assert game in ARCHERS | MELEE_ONLY, f"Add {game} to ARCHERS, or to MELEE_ONLY if nobody in it shoots."
    details = MELEE_ONLY.get(game) or ARCHERS[game][0]
    question = Question(game, Character("Ada", details), Character("Xan", details), weapon)
    matchup = question.matchup(question.battle({}))
    exact = merged(outcomes(question.game, matchup), lambda outcome: question.game.verdict(matchup, outcome))
    rng = random.Random(13)
    rulings = (question.rule({}, RandomDice(lambda sides: rng.randint(1, sides))) for _ in range(TRIALS))
    seen = Counter(report.entries[0].verdict for report in rulings)
    assert len(seen) > 2 and seen.keys() <= exact.keys()
    for verdict, chance in exact.items():
        # Four standard deviations, and one more sighting for the rarest.
        assert abs(seen[verdict] - TRIALS * chance) <= 4 * sqrt(TRIALS * chance * (1 - chance)) + 1, verdict


@pytest.mark.parametrize("game", ARCHERS)
async def test_a_shooter_is_never_sent_into_melee_unasked(club, game):
    await begin(club, game)
    said = await club.refused(club.ann("attack", attacker="Ada", target="Xan"), "Say which")
    assert f"weapon:{ARCHERS[game][2]}" in said and "/act" in said
    assert ("modifiers:charge" in said) == (game in ("karasudo", "crusader"))


@pytest.mark.parametrize("game", ARCHERS)
async def test_a_melee_weapon_asks_for_melee_and_nobody_shoots_into_it(club, game):
    await begin(club, game)
    _, weapon, missile, _ = ARCHERS[game]
    club.dice.load(*{"karasudo": (1, 10), "samurai": (1, 6, 1, 6), "havoc": (), "crusader": [1] * 16}[game])
    await club.ann("attack", attacker="Ada", target="Xan", weapon=weapon)
    assert club.battle.contacts == [(0, 2)]
    shooter = "Ada" if game == "karasudo" else "Bea"
    shot = club.ann("attack", attacker=shooter, target="Xan", weapon=missile)
    await club.refused(shot, "nobody shoots into or out of one (house rule)")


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
async def test_what_cannot_apply_is_refused_with_its_cause(club, game, weapon, modifiers, why):
    details = ARCHERS[game][0]
    await club.table(game, [f"Ada: {details}"], [f"Xan: {details}"])
    stated = {"modifiers": modifiers} if modifiers else {}
    await club.refused(club.ann("attack", attacker="Ada", target="Xan", weapon=weapon, **stated), why)


@pytest.mark.parametrize(
    ("game", "modifier", "shown"),
    [
        ("karasudo", "target cover", "+ 1 cover"),
        ("karasudo", "target heavy cover", "+ 2 cover"),
        ("samurai", "target moving", "+ 1 moving target"),
        ("havoc", "target cover", "+ 1 cover"),
    ],
)
async def test_a_modifier_for_shots_chooses_the_shot(club, game, modifier, shown):
    details = ARCHERS[game][0]
    await club.table(game, [f"Ada: {details}"], [f"Xan: {details}"])
    assert shown in await club.ann("attack", attacker="Ada", target="Xan", modifiers=modifier)
    assert not club.battle.contacts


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


def shipped(game):
    return [c.details for force in ready_made(game) for c in force.characters]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_what_was_derived_stays_derived_through_every_mark(game):
    rng = random.Random(5)
    for details in shipped(game):
        before = game.sheet(details).profile
        assert game.read(game.without_derived(details, before))[0] == before
        for statistic in game.statistics:
            marks = [Mark("Luck", name, rng.choice((-1, 1))) for name in (statistic, *game.statistics)[:3]]
            after, _ = marked(game, details, marks)
            profile = game.sheet(after).profile
            assert game.read(game.without_derived(after, profile))[0] == profile
            moved = {
                "H" if m.statistic == "Health" else "#" for m in marks if m.statistic in ("Health", "Actions")
            }
            assert game.derived(profile).keys() | moved >= game.derived(before).keys(), (details, marks)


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


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_cost_is_used_or_named(game):
    for details in shipped(game):
        profile, remarks = game.read(f"{details}, 113 points")
        assert "113 points" in game.write(profile) or len(remarks) > len(game.read(details)[1]), details


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_column_is_known_or_left_out(game):
    for heading in ("No.", "XP", "Level", "Kills", "Kitchen", "Weapon skill"):
        assert [game.cell(heading, value) for value in ("2", "1", "yes", "old")] == [None] * 4
    assert game.cell("Weapons", "axe") == "axe"
