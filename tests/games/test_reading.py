"""What the five readers share: plain words, slips, house traits, and profiles past the players' limits."""

from contextlib import suppress

import pytest

from tests.support.skirmish import Skirmish, refused
from umpire.dice.odds import chances
from umpire.engine import modifiers
from umpire.engine.attacks import Matchup
from umpire.engine.parse_description import is_usual
from umpire.engine.profile_slips import Misread
from umpire.engine.resolving import combatant
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.roster import forces

PLAIN = {
    "karasudo": "V3 A3 W3 Aw3 S1, Tetsubo +3",
    "samurai": "samurai",
    "havoc": "MOV 5, MAD 4, RDF 2, DMG 3, ARM 2",
    "joyous": "Body 4, Armour 1",
    "crusader": "8 stands, Trained, T&L 6, Move 4, Armour Light",
}
MONSTERS = {
    "karasudo": ("V3 A3 W3 Aw3 S1, Tetsubo +4", "Tetsubo +4"),
    "samurai": ("a samurai with six wounds", "6 wounds"),
    "havoc": ("MOV 5, MAD 16, RDF 2, DMG 3, ARM 2", "MAD 16"),
    "joyous": ("Body 12, Armour 1", "Body 12"),
    "crusader": ("16 stands, Trained, T&L 6, Move 4, Armour Light, 8 wide", "16 stands"),
}
every_game = pytest.mark.parametrize("game", [GAMES[key] for key in PLAIN], ids=list(PLAIN))


def read(game, details):
    character, remarks = forces.read_line(game, f"Jin: {details}")
    return game.sheet(character.details).profile, remarks


@every_game
@pytest.mark.parametrize("typed", ["katana, light armour", "an old archer in leather armour", "Spearmen"])
def test_a_description_starts_from_the_usual_figure_and_says_so(game, typed):
    profile, remarks = read(game, typed)
    assert is_usual(remarks) and not game.past_limits(profile)
    assert not is_usual(game.read(game.write(profile))[1])


@every_game
@pytest.mark.parametrize("bare", ["no armor", "unarmoured", "Unarmored"])
def test_each_way_to_say_no_armour_reads_alike(game, bare):
    assert read(game, f"spear, {bare}")[0] == read(game, "spear, no armour")[0]


@pytest.mark.parametrize(
    ("key", "typed", "meant"),
    [
        ("karasudo", "a samurai with a katana", "V3 A3 W3 Aw3 S1 Katana +2"),
        ("karasudo", "V4 A3 W3 Aw3 S1 yari and heavy armour", "V4 A3 W3 Aw3 S1 Yari +3, Armour +3"),
        ("karasudo", "bow, range 18, knife", "V3 A3 W3 Aw3 S1 Bow +2 range 18, Knife +1"),
        ("samurai", "a samurai with a katana", "samurai"),
        ("samurai", "Regular Samurai", "samurai"),
        ("samurai", "Peasants with spears", "peasant, polearm"),
        ("samurai", "Heroes on horseback, 4 wounds", "hero, mounted"),
        ("havoc", "a samurai with a katana", "MOV 5, MAD 2, RDF 2, DMG 3, ARM 1"),
        ("havoc", f"{PLAIN['havoc']}, Wounds trait, heavy armour", f"{PLAIN['havoc']}, Wounds"),
        ("joyous", "a samurai with a katana", "Body 4, Katana"),
        ("joyous", "Body 5, sword and dagger, chainmail", "Body 5, Armour 2, Sword, off-hand dagger"),
        ("crusader", "a samurai with a katana", "6 stands, Regular, T&L 6, Move 4, Light, katana"),
        ("crusader", "8 stands of veteran archers", "8 stands, Veteran, T&L 6, Move 4, Light, bow"),
    ],
)
def test_plain_words_mean_what_the_notation_does(key, typed, meant):
    assert read(GAMES[key], typed)[0] == read(GAMES[key], meant)[0]


@pytest.mark.parametrize(
    ("key", "typed", "meaning"),
    [
        ("karasudo", "A3 W3 Aw3 S1, katana", "V is Vigour"),
        ("havoc", "MOV 5, RDF 2, DMG 3, ARM 2, sword", "MAD is the dice for melee"),
        ("joyous", "Armour 2, sword", "fights with"),
        ("crusader", "8 stands, Trained, Move 4, Light, spear", "T&L is Training and Leadership"),
    ],
)
def test_one_forgotten_statistic_is_explained_and_never_guessed(key, typed, meaning):
    with refused(meaning):
        read(GAMES[key], typed)


@pytest.mark.parametrize(
    ("key", "typed", "words", "correction"),
    [
        ("karasudo", "V99 A3 W3 Aw3 S1 Meele +2, zzz", ["99", "Meele", "zzz"], ("Meele", "Melee")),
        ("samurai", "ninja, hamer, zzz, 99 wounds", ["hamer", "zzz", "99"], ("hamer", "hammer")),
        ("havoc", f"{PLAIN['havoc']}, RAT 99, Wonds, zzz", ["99", "Wonds", "zzz"], ("Wonds", "Wounds")),
        ("joyous", "Body 99, Sheild, Amour 2", ["Sheild", "Amour", "99"], ("Sheild", "Shield")),
        ("crusader", "8 stands, Morale Levvy, T&L 99, Move 4, Light", ["Levvy", "99"], ("Levvy", "Levy")),
    ],
)
def test_every_slip_is_quoted_on_a_line_of_its_own(key, typed, words, correction):
    with pytest.raises(Misread) as refusal:
        GAMES[key].read(typed)
    lines = str(refusal.value).splitlines()
    assert len(lines) == len(words) and correction in refusal.value.corrections
    assert all(f"“{word}”" in line for word, line in zip(words, lines, strict=True))


def test_an_ability_with_no_rule_is_left_to_the_players():
    _, remarks = read(GAMES["karasudo"], f"{PLAIN['karasudo']}, Tough +3, Blast +3, Regeneration +1")
    assert remarks[-1] == "Shown, but left to the players to apply: Tough +3 and Blast +3."


@every_game
@pytest.mark.parametrize("typed", ["Hates cavalry (trait)", "trait: hates cavalry"])
def test_a_house_trait_is_kept_shown_and_changes_nothing(game, typed):
    plain, _ = read(game, PLAIN[game.key])
    profile, remarks = read(game, f"{PLAIN[game.key]}, {typed}")
    assert game.left_to_players(profile) == ["Hates cavalry"] and "left to the players" in remarks[-1]
    assert game.write(profile).replace(", Hates cavalry (house trait)", "") == game.write(plain)
    for step in game.statistics.values():
        assert game.left_to_players(step(profile, 1)) == ["Hates cavalry"]
    fight = Skirmish(game.key, [f"Jin: {game.write(profile)}"], [f"Bo: {PLAIN[game.key]}"])
    assert "Hates cavalry" in " ".join(game.details_of(fight.ground, fight.model("Jin")))


@every_game
def test_a_slip_is_a_trait_only_if_the_player_insists(game):
    slip = dict(zip(PLAIN, ["Tuogh", "Hamer", "Wonds", "Disram", "Cavalri"], strict=True))[game.key]
    with refused("looks like a slip"):
        read(game, f"{PLAIN[game.key]}, {slip} (trait)")
    assert game.left_to_players(read(game, f"{PLAIN[game.key]}, {slip} (house trait)")[0]) == [slip]


@every_game
def test_house_traits_are_limited(game):
    with refused("5 house traits at most"):
        read(game, ", ".join([PLAIN[game.key], *(f"Odd {letter} (trait)" for letter in "abcdef")]))


def harm(game, attacker, target, stated=""):
    """Return the mean share of its strength that the target loses in one melee."""
    fight = Skirmish(game.key, [f"A: {PLAIN[game.key]}"], [f"B: {PLAIN[game.key]}"])
    models = fight.model("A"), fight.model("B")
    for model, details in zip(models, (attacker, target), strict=True):
        model.sheet = game.sheet(details)
    strike = next(it for it in game.strikes_in(fight.battle) if it.melee)
    matchup = Matchup(
        *map(combatant, models),
        strike.key,
        strike.usual_weapon(fight.ground, models[0], {}),
        tuple(modifiers.read(stated, game.modifiers).items()),
        tuple(fight.battle.settings.items()),
    )
    odds = chances(game.build_attack(matchup))
    assert sum(odds.values()) == pytest.approx(1)
    return sum(p * (1 - game.strength(models[1].profile, it.target)) for it, p in odds.items())


@every_game
def test_a_monster_is_read_remarked_on_and_fights_with_its_values(game):
    plain, (details, passed) = PLAIN[game.key], MONSTERS[game.key]
    profile, remarks = read(game, details)
    assert passed in game.past_limits(profile)[0] and "Only a game master" in remarks[-1]
    assert not game.past_limits(read(game, plain)[0])
    if game.key == "samurai":
        assert harm(game, plain, details) < harm(game, plain, plain)
    else:
        assert harm(game, details, plain) > harm(game, plain, plain)


@every_game
def test_a_free_bonus_helps_and_a_penalty_hinders(game):
    plain = PLAIN[game.key]
    worst, worse, even, better = (harm(game, plain, plain, stated) for stated in ("-8", "-1", "", "+2"))
    assert worst <= worse < even < better


@every_game
def test_each_statistic_reads_back_as_far_as_it_goes(game):
    for step in game.statistics.values():
        profile = read(game, PLAIN[game.key])[0]
        with suppress(Refusal):
            for _ in range(45):
                profile = game.read(game.write(step(profile, 1)))[0]
        assert game.read(game.write(profile))[0] == profile


def test_a_monsters_actions_stop_at_ten():
    assert read(GAMES["karasudo"], "V3 A40 W3 Aw3 S1")[0].actions == 10
