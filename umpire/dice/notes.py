"""Tells the note after a `/roll` from the roll: `1d20+6 dex save`.

A mistyped roll taken for a note would give a wrong total that looks right. So words that could be meant
to change the roll are refused, and `#` makes a note of anything.
"""

import re
from itertools import pairwise, product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from umpire.dice.parsing import REROLL_IN_WORDS
from umpire.errors import Refusal
from umpire.text.words import clip, fold

# The # of `6#4d6` repeats the roll.
_MARKED = re.compile(r"(?!\d+ ?#)([^#]*)#(.*)|(\d+ ?#[^#]*)#(.*)")
# The first word that is not notation. A reroll in words is matched only to be passed over.
_FIRST_WORD = re.compile(
    rf"(?=[,:; r])(?:{REROLL_IN_WORDS.pattern.removesuffix(' ?')}"
    r"|(?P<note>(?<![-*(=<>])(?<! \+)[,:;]? "
    r"(?!(?:[dex×]|(?:sided)?(?:k[hl]?|sided)|r[or]?|re-?roll(?:ing|s)?)(?:[ !+*()<>=]|-\W|$))"
    r"(?=[\"“'‘]?[^\W\d_][^\s\d%]*(?: |$))))",
    re.I,
)
# Dice, a sum, a target, faces, or a first word with a number: `d6`, `x2`, `+2`, `4+`, `1s`, `kj 3`.
_FIGURES = re.compile(
    r"(?<![a-z])(?:[dex]|k[hl]?|d[hl]|r[or]?) ?[\d%]|[-+*/] ?\d|\d ?[+*]|\d'?s\b|^\S+ \d|[<>=≥≤⁄]"
)
_TOO_SHORT = re.compile(r"(?:[b-hj-z]|[dkr][^aeiouy\W]|[hl]k)\b|\w$")
_WORD = re.compile(r"[a-z]+|\d")
_RULE_WORDS = """plus minus ones twos threes fours fives sixes adv dis disadv twice thrice
double doubled half halve halved rr kh kl dh dl"""
_OPENINGS = ("keep", "drop", "discard", "best", "worst")
_ALONE = frozenset(_RULE_WORDS.split())
_BEFORE_A_NUMBER = """add less times keep drop take best worst top need needs needing on over under vs dc ac a
hit hits hitting wound wounds wounding save saves saving"""
_NUMBERS = [*"0123456789", "one", "two", "three", "four", "five", "six", "ten"]
_PAIRS = {
    *product(_BEFORE_A_NUMBER.split(), _NUMBERS),
    *product(["or"], ["more", "less", "better", "higher", "lower"]),
    *product(["keep", "drop", "take", "pick"], ["best", "worst", "high", "low", "higher", "lower"]),
    *product(_NUMBERS, ["times", "up"]),
    ("re", "roll"),
}
_SECONDS = {second for _, second in _PAIRS}
_EVEN_MISSPELT = [
    "reroll",
    "rerolled",
    "rerolling",
    "explode",
    "exploding",
    "compound",
    "compounding",
    "advantage",
    "disadvantage",
    "highest",
    "lowest",
]
_STARTS, _ENDS = {word[:2] for word in _EVEN_MISSPELT}, {word[-3:] for word in _EVEN_MISSPELT}


def split_note(typed: str) -> tuple[str, str, bool]:
    """Return the roll, its note, and whether the note was only taken to be one, for want of a `#`."""
    if "#" in typed and (marked := _MARKED.fullmatch(typed)):
        return (marked[1] or marked[3] or "").strip(), (marked[2] or marked[4] or "").strip(), False
    at = 0
    while found := _FIRST_WORD.search(typed, at):
        at = found.end()
        if found["note"]:
            return typed[: found.start()], typed[at:], True
    return typed, "", False


def check_note(roll: str, note: str) -> None:
    """Refuse a note that may have been meant as part of the roll."""
    words = note.lower() if note.isascii() else fold(note)
    # A bare `kh` keeps one die, so `4d6 kh three` would keep the wrong number.
    counts_the_kept = roll[-1] in "khlKHL" and words.partition(" ")[0] in _NUMBERS
    if counts_the_kept or _may_change_the_roll(words):
        raise Refusal(
            f"Umpire cannot read “{clip(note, 40)}” as part of the roll. "
            f"If it is only a note, put # before it: {clip(roll, 40)} # {clip(note, 40)}"
        )


def _may_change_the_roll(note: str) -> bool:
    only_words = note.replace(" ", "").isalpha()
    words = note.split() if only_words else _WORD.findall(note)
    if _TOO_SHORT.match(note) or note.partition(" ")[0] in _OPENINGS or not _ALONE.isdisjoint(words):
        return True
    if not _SECONDS.isdisjoint(words) and not _PAIRS.isdisjoint(pairwise(words)):
        return True
    if not only_words and _FIGURES.search(note):
        return True
    for word in words:
        # One slip leaves the start or the end of a word whole, and that test is far quicker.
        may_be = (word[:2] in _STARTS or word[-3:] in _ENDS) and word != "explore"
        if may_be and process.extractOne(word, _EVEN_MISSPELT, scorer=OSA.distance, score_cutoff=1):
            return True
    return False
