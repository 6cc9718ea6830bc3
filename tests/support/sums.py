"""Reads the numbers back out of a reply, and checks them with none of the code that wrote them."""

import re
from collections import Counter

DICE = r"🎲(?:\[\d+\]|\d+)(?: (?:\[\d+\]|\d+))*"
NUMBER = r"−?\d+"
# A term's label may hold a name or a remark in brackets, and so digits, but never a sign.
SUM = re.compile(rf"({NUMBER})(?: (?:for \d+ )?[^\d+−=:🎲]*?)?((?: [+−] \d+[^+−=🎲]*)+) = ({NUMBER})")
POOL = re.compile(rf"({DICE})(?:, 6s add ({DICE}))?(?:, (best two|all dice))? = (\d+)")
PRODUCT = re.compile(r"(\d+) \w+ × (\d+) \w+ = (\d+)")


def number(text):
    return int(text.replace("−", "-").replace(" ", ""))


def faces(dice):
    """The faces that count, and those in brackets."""
    found = re.findall(r"(\[?)(\d+)", dice or "")
    return [int(n) for mark, n in found if not mark], [int(n) for mark, n in found if mark]


def last_number(text):
    """The total that a roll ends on, or its one face."""
    return number(re.findall(rf"(?:= |🎲|^|\w )({NUMBER})", text)[-1])


def check(reply):
    """Asserts that every sum and decision in a reply holds. Returns how many of each kind it found."""
    found, lines = Counter(), reply.splitlines()
    for at, line in enumerate(lines):
        kinds = Counter(_sums(line))
        assert kinds.total() == line.count(" = "), f"a total that cannot be read: {line}"
        assert len(re.findall(r" [+−] \d", SUM.sub("", line))) == 0, f"a sum with no total: {line}"
        found += kinds + Counter(_decisions(line, lines[:at]))
    return found


def _sums(line):
    for first, rest, total in SUM.findall(line):
        assert number(first) + sum(map(number, re.findall(r"[+−] \d+", rest))) == number(total), line
        yield "sum"
    for one, other, total in PRODUCT.findall(line):
        assert int(one) * int(other) == int(total), line
        yield "product"
    for thrown, added, rule, total in POOL.findall(line):
        kept, dropped = faces(f"{thrown} {added}")
        assert sum(kept) == int(total), line
        assert not dropped or (rule == "best two" and len(kept) == 2 and max(dropped) <= min(kept)), line
        assert len(kept) <= 2 or rule == "all dice", line
        assert sum(map(len, faces(added))) == (kept + dropped).count(6), line
        yield "dropped dice" if dropped else "pool"


def _decisions(line, before):
    if it := re.search(r"(.*), needing (?:T&L )?(\d+)( or less)?: (\w+)", line):
        rolled, needed = (0 if "no dice" in it[1] else last_number(it[1])), int(it[2])
        met = rolled <= needed if it[3] else rolled >= needed
        assert met == (it[4] not in ("fails", "no") and (it[4] != "holds" or "Impact" not in line)), line
        yield "target"
    if it := re.search(r"(.*) against (.*): (?:.* by (\d+)|(misses)|a tie.*|a draw)$", line):
        margin = last_number(it[1]) - last_number(it[2])
        assert margin < 0 if it[4] else abs(margin) == int(it[3] or 0), line
        yield "margin"
    if it := re.search(r"(.*), (under|Lucky) 13", line):
        assert (last_number(it[1]) >= 13) == (it[2] == "Lucky"), line
        yield "Lucky 13"
    if it := re.search(r"(.*): (\d+) (does not beat|beats|doubles) (\d+)", line):
        attack, defence = last_number(before[-1]), last_number(it[1])
        result = "doubles" if attack >= 2 * defence else "beats" if attack > defence else "does not beat"
        assert (int(it[2]), it[3], int(it[4])) == (attack, result, defence), line
        yield "hits"
    if it := re.search(rf"({DICE}) against ({DICE}): (\d+) to (\d+)", line):
        for dice, successes in ((it[1], it[3]), (it[2], it[4])):
            kept, dropped = faces(dice)
            assert len(kept) == int(successes) and max(kept, default=1) <= 3 < min(dropped, default=6), line
        yield "successes"
    if it := re.fullmatch(rf"({DICE}) → (\d+)", line):
        needs = last_number(next(it for it in reversed(before) if it.startswith("Needs")))
        kept, dropped = faces(it[1])
        assert len(kept) == int(it[2]) and max(dropped, default=0) < needs <= min(kept, default=10), line
        yield "successes"
    if it := re.search(r"(.*) at Wnd (\d+): (\d+) stands? lost$", line):
        assert last_number(it[1]) // int(it[2]) == int(it[3]), line
        yield "stands"
