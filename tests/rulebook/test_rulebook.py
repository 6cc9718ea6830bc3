import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.rulebook import COMMON, Standing, book, book_keys, books, consult, search, topics

DOCS = Path(__file__).resolve().parents[2] / "docs"
ENTRIES = [entry for key in book_keys() for entry in book(key).entries]

# The topic that should come first, with " | " between equally good ones. None: the game has no such rule.
QUESTIONS = {
    "karasudo": {
        "can I shoot into melee?": "Shooting into melee",
        "CHARGING": "Charge",
        "how do chrages work?": "Charge",
        "how does armor work": "Armour",
        "initative": "Initiative",
        "sheild": "Shields",
        "who goes first?": "Initiative",
        "what happens on a tie": "Attacking",
        "can I use a shield with a two handed weapon?": "Shields",
        "how far can I move": "Movement",
        "my leader died, what now?": "Leaders",
        "why does the example say 3 damage": "The slip in the second example",
        "what does Fear do": "Abilities without rules",
        "ties_hit": "Attacking",
        "defense": "Attacking",
        "how is damage calculated": "Damage",
        "morale": None,
        "swimming": None,
        "can I attack while swimming?": None,
        "cavalry": None,
        "is there a morale test": None,
        "flanking": None,
        "poison": None,
        "do I get a bonus for charging?": "Charge",
        "can I walk out of combat": "Leaving melee",
        "what happens at zero health": "Going down",
        "how much does a sword cost": "Points | Weapons",
        "fighting with bare fists": "Unarmed fighting",
        "does cover help against arrows": "Cover",
        "regenration": "Recovery",
        "how many actions do I get": "Activation | Working out H, # and K",
        "can we play on hexes": "Units of distance",
        "moving diagonally": "Squares and diagonals",
        "grappling": None,
        "can I hide": None,
        "critical hits": None,
        "fighting at night": None,
        "does a shield help me parry": "Shields | Attacking",
        "can my archer shoot someone behind cover": "Cover | Shooting",
        "what's the max armour": "Armour",
        "who sets up first": "Set-up",
        "can I attack and then move?": "Movement | Activation",
        "does my wizard get a free attack when he charges": "Charge",
        "what if I roll a natural one": "Natural 1",
        "vigor": "Attributes",
        "falling damage": None,
        "riding a horse": None,
        "experience": None,
        "save": None,
        "7": None,
    },
    "samurai": {
        "how many wounds can a hero take?": "Wounds",
        "reloading muskets": "Nocking and loading",
        "can ninjas climb walls": "Climbing",
        "batering ram": "Battering ram",
        "how do I break down the door": "Doors",
        "overwatch": "Firing during an enemy's move",
        "can I attack three times": "Attacks in a row",
        "what does stunned mean": "Stuns",
        "horses": "Mounted figures",
        "bow range": "Shooting",
        "morale": None,
        "armor": None,
        "points cost": "Points",
        "points": "Points",
        "what happens when the deck runs out": "Cards",
        "how far can I sprint": "Movement",
        "can my hero jump into a fight": "Leaping",
        "do I get a bonus for being on a hill": "Cover and height",
        "what does a naginata do": "Polearms, hammers and two weapons",
        "three guys attacking one": "Outnumbering",
        "setting the castle on fire": "Burning",
        "what do I need to roll to kill": "Injury roll",
        "seppuku": None,
        "crossing a river": None,
        "shields": None,
        "how long does it take to load a teppo": "Nocking and loading",
        "how many men to carry the log": "Battering ram",
        "can both figures be hit at once": "Melee",
        "can a samurai leave a melee": "Leaving melee",
        "how many actions does cavalry get": "Actions | Mounted figures",
        "outnumbred": "Outnumbering",
        "charge bonus": None,
        "healing wounds": None,
        "leadership": None,
    },
    "joyous": {
        "what is star power": "Star Power",
        "manoeuvre": "Maneuver",
        "armor save": "Armour saves",
        "can I break a magic sword?": "Break Shield or Weapon",
        "how do I stand up": "Knock Down",
        "pushed off a roof": "Agility Challenge",
        "disram": "Disarm",
        "shooting": "Missiles",
        "morale": None,
        "spells": None,
        "what counts as a success": "Fighting a melee",
        "what does obviously dead mean": "Results table",
        "who picks the combat effect": "Combat Effects",
        "do headlong and impaling stack": "Headlong attacks | Impaling weapons",
        "does a buckler improve my save": "Armour saves",
        "counterstirke": "Counterstrike",
        "why can't my figure activate": "Activation",
        "mounted combat": None,
        "healing": None,
        "how many dice do I roll in melee": "Fighting a melee | Extra dice",
        "do I lose star dice on a six": "Star Power",
        "pushed against a wall": "Push Back",
        "what size do I need for knock down": "Knock Down",
        "fighting without a weapon": "Extra dice | Weapons and the off hand",
        "cover": None,
        "points values": None,
    },
    "havoc": {
        "LOS": "Sight on a map",
        "lucky 13": "Death roll",
        "what do sixes do": "Exploding 6s",
        "how do wounds affect my stats": "Wound penalties",
        "can I use a havoc token on the death roll?": "Death roll",
        "do sixes explode": "Exploding 6s",
        "how much does the wounds trait cost": "Points",
        "do wounds reduce movement": "Wound penalties",
        "who wins ties": "Scoring a roll",
        "inspire": "Inspire",
        "augmentaton range": "Augmentation",
        "morale": None,
        "charge": None,
        "when does a wounded model die": "Death roll | Wounds",
        "what's the range of the banner": "Standard Bearers",
        "how do I split my melee dice": "Splitting MAD",
        "what is the swing": "HAVOC tokens | The turn",
        "how many tokens per turn": "HAVOC tokens",
        "momentun": "The turn",
        "can wounds be healed": "Regeneration and Healing",
        "vehicles": None,
        "climbing a ladder": None,
        "does the banner come before the wound penalty": "Standard Bearers | Wound penalties",
        "can MAD drop to zero": "Wound penalties",
        "how many points for a starter army": "Points",
        "shooting at a target in cover": "Shooting",
        "what does a magus do": "Augmentation",
        "flying": None,
        "line of sight": "Sight on a map",
        "reach": None,
    },
    "crusader": {
        "what base size for cavalry": "Basing",
        "can I play in 15mm": "Other scales",
        "snaking": "Snaking",
        "when does a unit run away": "Morale tests",
        "stands": "Unit size",
        "moral": "Morale tests",
        "how do I rally a shaken unit": "Reforming and rallying",
        "what is T&L": "Training and Leadership",
        "how many stands in a unit": "Unit size",
        "does my second rank count": "Depth",
        "artillery": "Chapters we do not have",
        "magic": None,
        "weather": None,
        "how far do javelins go": "Shooting",
        "charged in the flank": "Flanks and the map",
        "when does my army break": "Breaking an army",
        "is the command stand free": "Points",
        "do leftover wounds carry over": "Wounds",
        "can skirmishers evade a charge": "Fleeing",
        "what happens if a column is attacked": "March Column",
        "sieges": None,
        "ambush": None,
        "boats": None,
        "how many attacks do elite troops get": "Attacks a stand",
        "what do I need to hit heavy armor": "Armour | Rolling to wound",
        "can a shaken unit charge": "Charge | Morale tests",
        "how close to the enemy can I march": "Movement",
        "do I have to rebase my figures": "Basing",
        "pursuit": None,
        "shieldwall": None,
    },
}

# Neither the search nor the entries were adjusted to these, so they show how it does on new questions.
# Keep it so: to fix one, move it to QUESTIONS and write another here.
UNTUNED = {
    "karasudo": {
        "how do I work out damage": "Damage",
        "what is awareness for": "Attributes",
        "can I carry two weapons": "Weapons",
        "range of a matchlock": "Shooting",
        "playing with three players": "Activation",
        "is there a penalty for disengaging": "Leaving melee",
        "do I need a morale check when my leader dies": None,
        "picking locks": None,
    },
    "samurai": {
        "when do we reshuffle": "Cards",
        "does a stun count as a wound": "Stuns",
        "can I run without moving first": "Movement",
        "chopping a door with an axe": "Doors",
        "do muskets start loaded": "Nocking and loading",
        "what does a hammer do": "Polearms, hammers and two weapons",
        "smoke bombs": None,
        "cannons": None,
    },
    "joyous": {
        "how far is a push back": "Push Back",
        "can steel shields be broken": "Break Shield or Weapon",
        "how do I pick my weapon up again": "Disarm",
        "what is evenly matched": "Results table",
        "bonus for a longer weapon": "Reach Advantage",
        "sorcery": None,
        "fatigue": None,
    },
    "havoc": {
        "is there a limit to wounds": "Wounds",
        "do two banners stack": "Standard Bearers",
        "who strikes first in the assault": "The Assault",
        "non lethal damage": "Non-lethal attacks",
        "turn it up to eleven": "Turn it Up to 11",
        "grenades": None,
        "panic test": None,
    },
    "crusader": {
        "how wide should my unit be": "Formation",
        "what happens when I fail a morale test": "Morale tests",
        "how big are elephant bases": "Basing",
        "how do I change formation": "Reforming and rallying",
        "can a unit bend round a wood": "Snaking",
        "baggage train": None,
        "night fighting": None,
    },
}


def rows(table):
    return [(key, question, wanted) for key, asked in table.items() for question, wanted in asked.items()]


def is_answered(key, question, wanted):
    found = search(question, key)
    return bool(found) and found[0].topic in wanted.split(" | ") if wanted else not found


@pytest.mark.parametrize(("key", "question", "wanted"), rows(QUESTIONS))
def test_a_question_finds_its_rule_or_nothing(key, question, wanted):
    assert is_answered(key, question, wanted), [entry.topic for entry in search(question, key)]


def test_most_untuned_questions_are_answered():
    missed = [row for row in rows(UNTUNED) if not is_answered(*row)]
    assert len(missed) <= 0.15 * len(rows(UNTUNED)), missed


def test_every_entry_is_well_formed():
    for entry in ENTRIES:
        assert entry.statements, entry.label
        assert len(entry.label) <= 100, "Discord's limit for a choice"
        assert len(f"{entry.topic}\n{entry.answer}\n{entry.credit}") <= 900, entry.label
        assert "`" not in entry.answer, entry.label
        assert all(re.search(r"[.?]$", statement.text) for statement in entry.statements), entry.label
        assert (entry.title, entry.author) == (book(entry.key).title, book(entry.key).author)


@pytest.mark.parametrize("key", GAMES)
def test_every_game_explains_how_to_use_it(key):
    assert {"Profile", "Dice order", "Modifiers", "Conditions"} <= {e.topic for e in book(key).entries}


def test_every_book_is_a_games_or_the_common_one():
    assert set(book_keys()) == {*GAMES, COMMON}


def test_common_rules_are_nobodys_printed_rules():
    standings = {statement.standing for entry in book(COMMON).entries for statement in entry.statements}
    assert standings == {Standing.HOUSE, Standing.USAGE}


def test_an_answer_marks_each_statement_and_names_its_settings():
    (shooting,) = search("Shooting", "karasudo")
    marks = [line.partition(":")[0] for line in shooting.answer.splitlines()]
    assert marks == ["Printed", "House rule", "Using Umpire", "Setting"]
    assert shooting.answer.endswith("missile_force, by default 3")
    assert "House rules are Umpire’s own" in shooting.credit


def test_what_is_only_named_or_only_usage_is_no_rule():
    assert any(statement.standing.is_rule for statement in search("death roll", "havoc")[0].statements)
    assert not any(statement.standing.is_rule for statement in search("inspire", "havoc")[0].statements)
    assert not any(statement.standing.is_rule for statement in search("dice order", "havoc")[0].statements)


def test_a_setting_finds_its_entry():
    for entry in ENTRIES:
        for name in entry.settings:
            assert search(name, entry.key)[0] is entry


def test_a_statement_without_a_standing_is_a_fault():
    with pytest.raises(ValueError, match="standing"):
        books._read_statement("prnted: Roll a die.")


@pytest.mark.parametrize("key", [*GAMES, None])
def test_a_chosen_topic_finds_that_entry_alone(key):
    for entry in ENTRIES:
        assert search(entry.label, key) == [entry]
        if key and entry.key in (key, COMMON):
            assert search(entry.topic.upper(), key) == [entry]
            assert topics(entry.label, key)[0] is entry


def test_with_no_game_every_book_is_searched_unless_one_is_named():
    assert {entry.key for entry in search("charging", None)} >= {"karasudo", "crusader"}
    assert search("charging in Crusader", None)[0].label == "Charge (Crusader)"
    assert search("havoc morale", None) == []


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", "Profile"),
        ("CHA", "Charge"),
        ("fumb", "Natural 1"),
        ("sheild", "Shields"),
        ("my shield ge", "Shields"),
    ],
)
def test_topics_follow_the_typing(typed, first):
    offered = topics(typed, "karasudo")
    assert offered[0].topic == first
    assert len(set(offered)) == len(offered) <= 25
    assert {entry.key for entry in offered} <= {"karasudo", COMMON}


@pytest.mark.parametrize("query", ["", "  ", "???", "q", "what is the", "🎲", "x" * 6000])
def test_a_question_about_nothing_finds_nothing(query):
    assert search(query, "samurai") == search(query, None) == []


@pytest.mark.parametrize(
    "query", ['"charge', "charge*", "NOT charge", "(charge OR", "^charge_ &", "charge\0"]
)
def test_a_question_is_never_read_as_an_sqlite_query(query):
    assert search(query, "karasudo")[0].topic == "Charge"


def test_threads_can_search_at_once():
    asked = rows(QUESTIONS)
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda row: is_answered(*row), asked))


def test_an_answer_is_sure_only_if_the_question_names_it():
    assert consult("how does armor work", "karasudo").sure
    nearest = consult("can I walk out of combat", "karasudo")
    assert (nearest.entries[0].topic, nearest.sure) == ("Leaving melee", False)


def test_with_no_game_the_answers_of_several_are_tied():
    tied = consult("charging", None)
    assert tied.tied and {entry.key for entry in tied.entries} >= {"karasudo", "crusader"}
    assert not consult("charging in Crusader", None).tied


def test_a_question_that_is_only_partly_answered_is_never_sure():
    for question in ("can I attack while swimming?", "falling damage"):
        assert not consult(question, "karasudo").sure


def test_a_game_is_never_surely_given_a_rule_that_it_lacks():
    for key, question, wanted in rows(QUESTIONS):
        found = consult(question, key)
        assert wanted or found.elsewhere or not found.sure, question
        assert all((entry.key not in (key, COMMON)) == found.elsewhere for entry in found.entries), question


def test_another_game_answers_when_this_one_cannot():
    found = consult("what is lucky 13", "karasudo")
    assert found.elsewhere and [entry.label for entry in found.entries] == ["Death roll (HAVOC)"]
    assert consult("snaking in crusader", "havoc").entries[0].label == "Snaking (Crusader)"


@pytest.mark.parametrize("key", GAMES)
def test_the_quick_reference_fits_a_screen_and_answers_how_to_play(key):
    reference = book(key).quick_reference
    assert 3 <= len(reference.statements) <= books.QUICK_LINES and len(reference.answer) <= books.QUICK_ROOM
    assert all(statement.standing.is_rule for statement in reference.statements)
    for question in ("", "How do I play?", "what are the rules", "cheat sheet", reference.label):
        assert consult(question, key).entries == [reference], question
    assert consult(f"how do I play {book(key).name}", "samurai").entries == [reference]
    assert reference in consult("", None).entries


def test_an_unknown_game_is_refused():
    with pytest.raises(Refusal, match="no rules for “chess”"):
        search("castling", "chess")


def test_the_generated_pages_are_current():
    # In a process of its own, which has no example game to describe.
    script = "import json, docs.generate as g; print(json.dumps({str(p): t for p, t in g.pages().items()}))"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=DOCS.parent)
    pages = {Path(path): text for path, text in json.loads(printed).items()}
    for path, text in pages.items():
        assert path.read_text(encoding="utf-8") == text, "Run `python -m docs.generate`."
    assert set((DOCS / "games").iterdir()) <= set(pages)
