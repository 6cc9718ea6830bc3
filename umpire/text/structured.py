"""TOML and JSON files: removing a chat's code fence, and saying plainly why one cannot be decoded."""

import re

from umpire.text.words import clip, tidy

_KINDS = {
    "int": "a whole number",
    "float": "a fraction",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list",
    "object": "a group of entries",
    "null": "nothing",
}


def unfenced(text: str) -> str:
    """Remove the ``` lines round text that was copied from a chat. Lines keep their numbers."""
    if not (fence := re.match(r"\s*```[a-z]*", text)):
        return text
    return "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```")


def _kinds(names: str) -> str:
    return " or ".join(_KINDS.get(name, name) for name in names.split(" | "))


def _place(path: str) -> str:
    """Write `.recovery.rows[2].misses` as `recovery, rows no. 3, misses`."""
    words = path.strip(".").replace(".", ", ")
    return re.sub(r"\[(\d+)\]", lambda found: f" no. {int(found[1]) + 1}", words)


def why_unreadable(error: Exception, text: str) -> str:
    """Reword a parser's error, as a clause that names the line or the entry."""
    what, _, path = str(error).partition(" - at `$")
    at = f"at {clip(_place(path.rstrip('`')), 100)}, " if path else ""
    if line := re.search(r"\(at line (\d+), column \d+\)", what):
        shown = clip(tidy(text.split("\n")[int(line[1]) - 1]), 80)
        fault = "gives an entry twice" if re.search("twice|overwrite|Duplicate", what) else "has a slip"
        return f"line {line[1]}, “{shown}”, {fault}. Look at its quotes, commas and brackets"
    if wrong := re.fullmatch(r"Expected `(.+)`, got `(.+)`", what):
        return f"{at}there should be {_kinds(wrong[1])}, and there is {_kinds(wrong[2])}"
    if bound := re.fullmatch(r"Expected `.+` (of length )?([<>])= (\S+)", what):
        measure, end = "length" if bound[1] else "number", "most" if bound[2] == "<" else "least"
        return f"{at}the {measure} must be at {end} {bound[3]}"
    if field := re.fullmatch(r"Object (missing required|contains unknown) field `(.*)`", what, re.S):
        fault = "is missing" if field[1].startswith("missing") else "is not a known entry"
        return f"{at}“{clip(tidy(field[2]), 40)}” {fault}"
    if at:
        return f"{at}the value is not one that is allowed"
    return "it is cut short" if re.search("truncated|end of document", what) else "its layout is broken"
