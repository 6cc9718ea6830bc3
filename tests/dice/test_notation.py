import random
import re
from functools import partial
from itertools import product

import d20
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from umpire.dice.notation import roll
from umpire.errors import Refusal


def fall(text, *faces):
    left = list(faces)
    rolled = roll(text, lambda sides: left.pop(0))
    assert not left
    return rolled


def highest(sides):
    return sides


@pytest.mark.parametrize(
    ("text", "faces", "verdict", "detail"),
    [
        ("2d6+3", [5, 6], "14", "2d6 (5, 6) + 3"),
        ("d4-d6-1", [1, 5], "−5", "1d4 (1) − 1d6 (5) − 1"),
        ("1D6 +3", [4], "7", "1d6 (4) + 3"),
        ("D10", [4], "4", "1d10 (4)"),
        ("1d6−1", [4], "3", "1d6 (4) − 1"),
        ("3d6kh2", [1, 5, 3], "8", "3d6kh2 ([1], 5, 3)"),
        ("2d20kl1", [17, 4], "4", "2d20kl1 ([17], 4)"),
        ("1d6!", [6, 6, 2], "14", "1d6! (6!, +6!, +2)"),
        ("3d10>=7", [7, 6, 10], "2 successes", "3d10>=7 (7✓, 6, 10✓)"),
        ("-d6+10", [4], "6", "−1d6 (4) + 10"),
        ("4d6kh3", [3, 1, 6, 1], "10", "4d6kh3 (3, 1, 6, [1])"),
        ("2d20kl", [17, 4], "4", "2d20kl1 ([17], 4)"),
        ("2d6!", [6, 6, 2, 3], "17", "2d6! (6!, +6!, +2, 3)"),
        ("2d6!kl1", [6, 2, 3], "2", "2d6!kl1 ([6!], +2, [3])"),
        ("4d6>=4", [4, 3, 6, 5], "3 successes", "4d6>=4 (4✓, 3, 6✓, 5✓)"),
        ("2d6>4", [4, 5], "1 success", "2d6>4 (4, 5✓)"),
        ("2d6<=2", [2, 3], "1 success", "2d6<=2 (2✓, 3)"),
        ("2d6<2", [2, 3], "0 successes", "2d6<2 (2, 3)"),
        ("2d6=3", [4, 3], "1 success", "2d6=3 (4, 3✓)"),
        ("d6!>=5", [6, 5], "2 successes", "1d6!>=5 (6!✓, +5✓)"),
        ("3d6k2>=4", [4, 5, 6], "2 successes", "3d6kh2>=4 ([4], 5✓, 6✓)"),
        ("2d6>=4+d6", [4, 1, 5], "6", "2d6>=4 (4✓, 1) + 1d6 (5)"),
        ("d66", [3, 5], "35", "1d66 (35)"),
        ("2D66kh1+1", [1, 6, 6, 1], "62", "2d66kh1 ([16], 61) + 1"),
        ("d666", [1, 2, 3], "123", "1d666 (123)"),
        ("(2d10)>=10", [3, 9], "12: success", "(2d10 (3, 9))>=10"),
        ("2d6+1<=7", [3, 4], "8: failure", "2d6 (3, 4) + 1<=7"),
        ("2d6!!k1", [6, 4, 3], "10", "2d6!!kh1 (6!+4=10, [3])"),
        ("2d6!!>=8", [6, 4, 3], "1 success", "2d6!!>=8 (6!+4=10✓, 3)"),
        ("2d6e>=5", [5, 6, 1, 2], "14", "2d6e>=5 (5!, +6!, +1, 2)"),
        ("2d6e5", [5, 6, 2], "13", "2d6e5 (5!, +6, 2)"),
        ("1+2d6*10", [1, 2], "31", "1 + 2d6 (1, 2) × 10"),
        ("5*(2d6+6)", [1, 2], "45", "5 × (2d6 (1, 2) + 6)"),
        ("d3", [3], "3", "1d3 (3)"),
        ("d10+3>=8", [5], "8: success", "1d10 (5) + 3>=8"),
        ("d10+3 8+", [4], "7: failure", "1d10 (4) + 3>=8"),
        ("2d6>=7", [3, 4], "7: success", "(2d6 (3, 4))>=7"),
        ("d20+d4>=15", [10, 4], "14: failure", "(1d20 (10) + 1d4 (4))>=15"),
        ("4d6r1", [1, 1, 4, 2, 3, 6], "15", "4d6r1 (1→1→4, 2, 3, 6)"),
        ("2d6ro<3", [2, 1, 3], "4", "2d6ro<3 (2→1, 3)"),
        ("3d6 3+ reroll 1s", [1, 1, 1, 5, 2], "1 success", "3d6ro1>=3 (1→1, 1→5✓, 2)"),
        ("2d6r1!kh1", [1, 6, 1, 2, 3], "6", "2d6r1!kh1 (1→6!, [+1→2], [3])"),
        ("d6ro1!!", [1, 6, 1, 2], "8", "1d6ro1!! (1→6!+1→2=8)"),
        ("2x 2d6", [1, 2, 3, 4], "3, 7", "2d6 (1, 2) gives 3\n2d6 (3, 4) gives 7"),
        (
            "2#d6+1>=4",
            [2, 3],
            "1 of 2 succeeded",
            "1d6 (2) + 1>=4 gives 3: failure\n1d6 (3) + 1>=4 gives 4: success",
        ),
        ("3x2d6", [1, 2], "9", "3 × 2d6 (1, 2)"),
    ],
)
def test_a_roll_shows_its_verdict_and_every_die(text, faces, verdict, detail):
    rolled = fall(text, *faces)
    assert (rolled.verdict, rolled.detail(200)) == (verdict, detail)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("1D6 +3", "1d6 + 3"),
        ("D10", "1d10"),
        ("1d6−1", "1d6 − 1"),
        ("1d6 – 1", "1d6 − 1"),
        (" 2 d 6\u00a0+\t1 ", "2d6 + 1"),
        ("`2d6`", "2d6"),
        ("“2d6”", "2d6"),
        ("２ｄ６＋１", "2d6 + 1"),
        ("d%", "1d100"),
        ("4d6 K 3", "4d6kh3"),
        ("4d6kh3!", "4d6!kh3"),
        ("5d6 ≥ 4", "5d6>=4"),
        ("5d6=>4", "5d6>=4"),
        ("5d6 4+", "5d6>=4"),
        ("2d6X10", "2d6 × 10"),
        ("( d6 + 1 ) * 2", "(1d6 + 1) × 2"),
        ("4d6rr1", "4d6r1"),
        ("4d6r1r2k3", "4d6r<=2kh3"),
        ("10d6 3+, Re-roll ones", "10d6ro1>=3"),
        ("10d6 rerolling 1's and 2's 4+", "10d6ro<=2>=4"),
        ("10d6 4+ reroll misses", "10d6ro<=3>=4"),
        ("10d6<3 reroll fails", "10d6ro>=3<3"),
        ("2d6+3 reroll 1s", "2d6ro1 + 3"),
        ("6 # 4d6kh3", "6#4d6kh3"),
    ],
)
def test_rolls_as_people_type_them(typed, clean):
    assert roll(typed, lambda sides: 3).expression == clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("banana", "“banana” is not a roll"),
        (" ", "empty"),
        ("20", "no dice"),
        ("1d6 3", "“3” after “1d6”"),
        ("1d6 2d6", "“2d6” after “1d6”"),
        ("2d6 + Str", "“Str” after “2d6 +”"),
        ("2D6Fix", "“Fix” after “2D6”"),
        ("2d6 × 3 ≥ ?", "“≥ ?” after “2d6 × 3”"),
        ("d6r<7", "reroll for ever"),
        ("d1r1", "reroll for ever"),
        ("d66r>=11", "reroll for ever"),
        ("d6r<6!", "explode for ever"),
        ("d6r7", "never reroll"),
        ("d66r17", "never reroll"),
        ("d6r1r3", "only one reroll"),
        ("10d6 reroll misses", "what each die needs"),
        ("21#d6", "1 to 20 times"),
        ("20#51d6", "1,000 dice"),
        ("2d6+", "stops short"),
        ("(2d6", "left open"),
        ("2d6)", "“)”"),
        ("d6!!!", "“!”"),
        ("d6e>=1", "for ever"),
        ("d66e>9", "for ever"),
        ("d6e7", "never explode"),
        ("d6+1>=3+1", "“+1”"),
        ("d20>=25+d4", "(1d20 + 1d4)>=25"),
        ("d6*d6", "plain number"),
        ("9999999d6", "1,000 dice"),
        ("600d6+401d6", "1,000 dice"),
        ("0d6", "1 to 1,000"),
        ("1d0", "1 to 1,000,000"),
        ("d1!", "at least 2 sides"),
        ("1d1!", "at least 2 sides"),
        ("1+" * 150 + "1", "200 characters"),
        ("9" * 200, "1,000,000"),
        ("d1000001", "1,000,000"),
        ("d6" + "+1" * 100, "200 characters"),
        ("(" * 200, "stops short"),
        ("2d6kh3", "at most 2"),
        ("2d6kh0", "at least one"),
        ("2d6>=7+1", "die by die"),
    ],
)
def test_a_refusal_names_the_cause_before_any_die_falls(text, cause):
    with pytest.raises(Refusal) as refusal:
        fall(text)
    assert cause in str(refusal.value)
    assert text.strip()[:59] in str(refusal.value)


def test_a_d66_gives_each_of_its_36_results_once():
    results = [fall("d66", *faces).total for faces in product(range(1, 7), repeat=2)]
    assert results == [n for n in range(11, 67) if 1 <= n % 10 <= 6]


def offered(rolled):
    return re.findall(r"(?:roll|write) ([(\d#]*d\d.*)\.$", "\n".join(rolled.readings), re.M)


@pytest.mark.parametrize(
    ("text", "faces", "total", "other", "other_faces", "other_verdict"),
    [
        ("2d10>=10", [3, 9], 12, "(2d10)>=10", [3, 9], "12: success"),
        ("2d6!k1", [6, 4, 3], 13, "2d6!!kh1", [6, 4, 3], "10"),
        ("3d6!>5", [5, 2, 1], 8, "3d6e>=5", [5, 2, 1, 4], "12"),
        ("d66", [3, 5], None, "d66 sided", [40], "40"),
        ("2d6x5", [1, 2], None, "2d6e5", [5, 1, 2], "8"),
        ("d6r1", [1, 1, 2], None, "1d6ro1", [1, 1], "1"),
        ("d6 reroll 1s", [1, 1], None, "1d6r1", [1, 1, 2], "2"),
        ("2xd6", [3], None, "2#d6", [3, 4], "3, 4"),
    ],
)
def test_where_rollers_differ_the_other_reading_is_offered(
    text, faces, total, other, other_faces, other_verdict
):
    rolled = fall(text, *faces)
    assert total is None or f"total {total}." in " ".join(rolled.readings)
    assert other in offered(rolled)
    assert fall(other, *other_faces).verdict == other_verdict


@pytest.mark.parametrize("text", ["2d6+3", "4d6kh3", "3d6!", "d%", "d20>=11", "2d6x10", "2d6!!k1"])
def test_a_roll_with_one_meaning_needs_no_reading(text):
    assert roll(text, lambda sides: 2).readings == []


def test_every_roll_that_is_offered_can_be_rolled():
    face = partial(random.Random(1).randint, 1)
    parts = (
        ("d6", "3d10", "2d66"),
        ("", "!", "!!", "e6"),
        ("", "k1", "ro<=12"),
        ("", ">1", ">5", "<3", "=4", "<=6"),
        ("", "+d4"),
    )
    for text in map("".join, product(*parts)):
        if not text.startswith("2d66e6"):
            rolled = roll(text, face)
            assert all(roll(other, face).expression != rolled.expression for other in offered(rolled))


def test_added_dice_count_towards_the_limit():
    assert fall("d6!+998d6", 6, *[1] * 999).total == 1005
    with pytest.raises(Refusal, match="1,000 dice"):
        fall("d6!+d6!+997d6", 6, 1, 6)
    with pytest.raises(Refusal, match="1,000 dice"):
        roll("d6!", highest)
    with pytest.raises(Refusal, match="1,000 dice"):
        roll("d1000000r>1", highest)
    with pytest.raises(Refusal, match="1,000 dice"):
        roll("2#300d6ro6", highest)


def test_the_largest_roll_keeps_its_total_and_is_visibly_shortened():
    rolled = roll("998d1000000+2d6+3", highest)
    assert rolled.total == 998_000_015
    assert rolled.detail(80) == "998d1000000 (1000000, 1000000, … 996 more worth 996000000) + 2d6 (6, 6) + 3"


def test_detail_fits_any_room():
    rolled = roll("30d6kh2+12d10>=5-1", highest)
    whole = rolled.detail(2000)
    assert rolled.detail(len(whole)) == whole
    for room in range(1, len(whole)):
        assert len(rolled.detail(room)) <= room
        assert "…" in rolled.detail(room)


POOLS = st.builds(
    "{}d{}{}".format, st.integers(2, 9), st.integers(1, 20), st.sampled_from(["", "kh1", "kl2", "*3"])
)
SUMS = st.recursive(
    POOLS, lambda inner: st.builds("({}{}{})*2".format, inner, st.sampled_from("+-"), inner), max_leaves=5
)


@settings(derandomize=True, deadline=None)
@given(SUMS, st.integers(0, 1000))
def test_totals_agree_with_d20_on_the_same_dice(text, seed):
    random.seed(seed)
    ours = roll(text, lambda sides: random.randrange(sides) + 1)
    random.seed(seed)
    assert ours.total == d20.roll(text).total


PIECES = [
    "e",
    "r",
    "ro",
    "#",
    " reroll 2s",
    "6",
    " sided",
    "d6",
    "2d10",
    *"d%03!",
    "kh",
    "kl",
    ">=",
    *"<+-*() ",
    "{}",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map(lambda pieces: "3d6" + "".join(pieces)))
def test_any_text_is_refused_or_reads_the_same_when_typed_back(text):
    try:
        rolled = roll(text, lambda sides: 1)
    except Refusal:
        return
    again = roll(rolled.expression, lambda sides: 1)
    assert (again.expression, again.total) == (rolled.expression, rolled.total)


@pytest.mark.parametrize(
    ("text", "other"), [("5+1d20>=15", "(5 + 1d20)>=15"), ("d20>=15+5", "(1d20 + 5)>=15")]
)
def test_one_counted_die_with_a_bonus_says_how_to_compare_the_total(text, other):
    assert any(other in reading for reading in roll(text, lambda sides: 12).readings)


@pytest.mark.parametrize(
    ("text", "expression", "note"),
    [
        ("1d20+6 dex save", "1d20 + 6", "dex save"),
        ("2d6 Kick", "2d6", "Kick"),
        ("d6 xbow dmg", "1d6", "xbow dmg"),
        ("2d6, Ld test for unit 3", "2d6", "Ld test for unit 3"),
        ("10d6 3+ to hit", "10d6>=3", "to hit"),
        ("10d6 3+ reroll 1s Ōda’s archers!", "10d6ro1>=3", "Ōda’s archers!"),
        ("3x 2d6 rally", "3#2d6", "rally"),
        ("d20 I attack", "1d20", "I attack"),
        ("2d6 # drop lowest, +3", "2d6", "drop lowest, +3"),
        ("2#d6#turn 2", "2#1d6", "turn 2"),
    ],
)
def test_words_after_the_roll_are_its_note(text, expression, note):
    rolled = roll(text, lambda sides: 3)
    assert (rolled.expression, rolled.note) == (expression, note)


MISTYPED = """kj3|kj 3|hk|dl|dl1|d|r|rerol 1s|rerol ones|reroll|reroll the lot|drop lowest|keep best two
keep higest|exploding|explodng sixes|advantage|with adv|plus 3|plus three|fire +2|fire + d6|fire 1d6|+ dex|O|½
hitting on 4s|to hit 4+|vs 15|needs a 4|save >= 8|twice|plus dex|for damage x2|and reroll 1s
kh three|keep|drop the low one|best of three|pick higher|to hit 4|hitting on threes|four up|three times
doubled|rerolled|vs AC 15|less one"""


@pytest.mark.parametrize("rest", re.split(r"[|\n]", MISTYPED))
def test_a_mistyped_roll_is_never_taken_for_a_note(rest):
    with pytest.raises(Refusal, match=re.escape(f"“4d6 {rest}”")):
        fall(f"4d6 {rest}")


@pytest.mark.parametrize(
    "text", ["2d6 kh!", "2d6 k!!", "2d6 kl+ d6", "(2d6 k)", "2d66 sided!!", "2d6 sidedkl"]
)
def test_notation_after_a_space_is_not_a_note(text):
    spaced, joined = (roll(it, lambda sides: 3) for it in (text, text.replace(" ", "")))
    assert (spaced.expression, spaced.note) == (joined.expression, "")


@pytest.mark.parametrize(
    ("rest", "advice"),
    [("(fire)", "put #"), ("🔥", "put #"), ("- fire", "put #"), ("reroll wounds", "reroll misses")],
)
def test_words_that_are_refused_say_what_to_type(rest, advice):
    with pytest.raises(Refusal, match=advice):
        fall(f"4d6 {rest}")


def test_failed_hits_are_misses():
    rolled = roll("10d6 4+ reroll failed hits", lambda sides: 4)
    assert (rolled.expression, rolled.note) == ("10d6ro<=3>=4", "")


def worth(shown, counted):
    """Read back one die, or the dice that were cut."""
    if cut := re.fullmatch(r"… \d+ more (?:worth|with) (\d+)✓?", shown):
        return int(cut[1])
    if shown.startswith("["):
        return 0
    parts, _, compounded = re.sub(r"\d+→|[!✓]", "", shown).partition("=")
    face = sum(map(int, parts.lstrip("+").split("+")))
    assert face == int(compounded or face)
    if counted:
        assert shown.endswith("✓") == (face >= 4)
        return int(face >= 4)
    return face


def read_back(line):
    def pool(found):
        return str(sum(worth(die, ">=4" in found[1]) for die in found[2].split(", ")))

    return eval(re.sub(r"(\d+d\d\S*) \(([^)]*)\)", pool, line).replace("−", "-").replace("×", "*"))


def test_every_sum_adds_up_as_shown():
    face = partial(random.Random(2).randint, 1)
    parts = (
        ("", "3#"),
        ("4d6", "90d6", "5-2*(d8+3d10"),
        ("", "r1", "ro<3"),
        ("", "!", "!!", "e>=5"),
        ("", "kh2", "kl3"),
        ("", ">=4"),
    )
    for text in map("".join, product(*parts)):
        rolled = roll(text + ")" * ("(" in text), face)
        lines = [line.partition(" gives ") for line in rolled.detail(320).splitlines()]
        told = [int(number) for number in re.findall(r"-?\d+", rolled.verdict.replace("−", "-"))]
        assert [read_back(dice) for dice, _, _ in lines] == told, text
        assert ", ".join(result for _, _, result in lines) in ("", rolled.verdict)


@pytest.mark.parametrize(
    ("ours", "theirs"), [("r1", "rr1"), ("r<4", "rr<4"), ("ro<3", "ro<3"), ("ro6", "ro6")]
)
def test_a_rerolled_die_agrees_with_d20(ours, theirs):
    for seed in range(40):
        random.seed(seed)
        total = roll(f"1d6{ours}", lambda sides: random.randrange(sides) + 1).total
        random.seed(seed)
        assert total == d20.roll(f"1d6{theirs}").total
