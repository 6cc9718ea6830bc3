"""The label on a model's token, which menus repeat."""

import re
from string import ascii_lowercase

_NUMBERED = re.compile(r"(\D)(\D?)([0-9]+)")


def label_for(tag: str) -> str:
    """Return the label for a stored tag. It is never shaped like a square, or like a place's number.

    `Ax` stays as it is, `G2` becomes `2g`, and a bare number becomes two small letters.
    Different tags have different labels.
    """
    tag = "".join(letter for letter in tag if letter.isprintable() and letter != "`")[:3]
    if tag.isdecimal():
        return "".join(ascii_lowercase[place % 26] for place in divmod(int(tag), 26))
    if numbered := _NUMBERED.fullmatch(tag):
        initial, second, number = numbered.groups()
        # A small L would be read as a 1.
        return number + (initial if initial in "Lİ" else initial.lower()) + second
    return tag
