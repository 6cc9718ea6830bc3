"""Ways to spoil a good input."""

import json
import re

ODDITIES = [
    *" \t\n\r,;:.|/\\()[]{}\"'`+-*#&=!%<>_x0",
    # Letters that change under case folding, digits that are not ASCII, and signs that NFKC expands.
    *"İıſKßǰŉΐéō²½①٣５：，（）…⑴ﷺ㎏¨´–−×“”’′″🎲\u0301\u200b\u200d\u202e\ufeff\xa0\x00\x1c\x85\u2028",
    *("-1", "00", "1.5", "99", "100", "101", "999", "1000", "9" * 20, "9" * 4400, " x2", " and ", "//"),
]
VALUES = [None, True, -1, 0, 1, 2, 9, -9, 999, 10**11, 2**63 - 1, 2**64, 1.5, "", " ", [], [[]], {}]
_LOOKALIKES = str.maketrans("iIsk123 ", "ıİſ\u212a１٢³\xa0")
_PIECE = re.compile(r"[^\W\d]+|\d+|.", re.S)


def pieces(text):
    return _PIECE.findall(text)


def spoil_text(random, text, words, longest):
    """A few slips. One kind repeats a scrap up to the longest input, which is what shows a slow pattern."""
    for _ in range(random.choice((1, 1, 1, 2, 2, 3, 6))):
        start = random.randint(0, len(text))
        if random.random() < 0.7:
            start += len(re.match(r"\w{0,20}", text[start : start + 20])[0])
        end = start + random.choice((0, 0, 0, 1, 1, 2, 5, 20))
        word, oddity = random.choice(words), random.choice(ODDITIES)
        line = text[text.rfind("\n", 0, start) + 1 : text.find("\n", start) + 1]
        new = random.choice(
            ("", word, f" {word}", f", {word}", f" {word} {random.randint(0, 12)}", oddity, oddity, line)
        )
        if random.random() < 0.03:
            scrap = random.choice((new, new, oddity + new, text[start:end])) or " "
            new = scrap * (random.choice((longest - len(text), longest // 2, 5000, 350)) // len(scrap))
        elif random.random() < 0.05:
            new = text[start:end].swapcase()
        elif random.random() < 0.03:
            new = text[start:end].translate(_LOOKALIKES)
        text = (text[:start] + new + text[end:])[:longest]
    return text


def spoil_json(random, text, words, longest):
    """Mostly keeps the syntax whole, so as to reach the checks behind the parser."""
    try:
        document = json.loads(text)
        places = list(_places(document))
    except (ValueError, RecursionError):
        places = []
    if not places or random.random() < 0.1:
        return spoil_text(random, text, words, longest)
    holder, key = random.choice(places)
    value, (other, other_key) = holder[key], random.choice(places)
    match random.randrange(5):
        case 0:
            del holder[key]
        case 1:
            holder[key] = json.loads(json.dumps(other[other_key]))
        case 2 if isinstance(holder, list):
            most = (longest - len(text)) // (len(json.dumps(value)) + 2)
            holder += [value] * (most if random.random() < 0.01 else random.choice((1, 1, 5, 100)))
        case 2 | 3 if isinstance(value, str):
            holder[key] = spoil_text(random, value, words, max(500, 2 * len(value)))
        case _:
            holder[key] = random.choice(VALUES)
    return json.dumps(document)[:longest]


def _places(node):
    if not isinstance(node, dict | list):
        return
    keys = node if isinstance(node, dict) else range(len(node))
    for key in keys:
        yield node, key
        yield from _places(node[key])
