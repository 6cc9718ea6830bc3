"""Every house rule that a reply names can be looked up by those words."""

import ast
import inspect
from pathlib import Path

import pytest

import umpire
from umpire.games.registry import GAMES
from umpire.rulebook import COMMON, Standing, book, consult

SHARED = [file for part in ("engine", "odds") for file in (Path(umpire.__file__).parent / part).glob("*.py")]


def strings(node, assigned):
    """Yield the text that an expression may come to, following names to what they were given."""
    match node:
        case ast.Constant(str(text)) if text:
            yield text
        case ast.JoinedStr(parts):
            yield "".join(part.value if isinstance(part, ast.Constant) else "7" for part in parts)
        case ast.Name(name) | ast.Attribute(attr=name):
            for value in assigned.get(name, ()):
                yield from strings(value, {key: it for key, it in assigned.items() if key != name})
        case ast.Dict(keys, values):
            yield from (text for each in values for text in strings(each, {}))
            if not all(isinstance(value, ast.Constant) for value in values):
                yield from (key.value for key in keys if isinstance(key, ast.Constant))
        case ast.IfExp(_, body, other):
            yield from (*strings(body, assigned), *strings(other, assigned))
        case ast.ListComp(ast.Subscript(table)):
            yield from strings(table, assigned)
        case ast.comprehension(_, source):
            yield from strings(source, assigned)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from strings(child, assigned)


def cited_in(files):
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    assigned, citing = {}, []
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name) | ast.Attribute(attr=name)], value):
                if name.isupper() or name in ("applies", "fallen", "height_rule"):
                    assigned.setdefault(name, []).append(value)
                citing += [value] * (name == "house")
            case ast.keyword("house", value) | ast.Call(ast.Attribute(attr="cite_house_rule"), [value]):
                citing.append(value)
            case ast.Call(ast.Attribute(attr="tell"), [_, *values]):
                citing += values
            case ast.Call(ast.Attribute(ast.Attribute(attr="house") | ast.Name("house"), "append"), values):
                citing += values
    return {text for value in citing for text in strings(value, assigned)}


@pytest.mark.parametrize("key", GAMES)
def test_a_cited_house_rule_is_found_by_its_words(key):
    def is_found(words):
        found = consult(words, key)
        standings = {statement.standing for entry in found.entries[:1] for statement in entry.statements}
        return found.sure and not found.elsewhere and Standing.HOUSE in standings

    own = cited_in(Path(inspect.getfile(type(GAMES[key]))).parent.glob("*.py"))
    assert own
    lacking = sorted(words for words in own | cited_in(SHARED) if not is_found(words))
    assert not lacking, (
        f"Under [cited] in data/rules/{key}.toml, name an entry with a `house:` line for each."
    )


@pytest.mark.parametrize("key", GAMES)
def test_a_citation_leads_to_the_entry_named_for_it(key):
    for words, topic in (book(COMMON).cited | book(key).cited).items():
        for typed in (words, f"house rule: {words}".replace("4", "6")):
            assert consult(typed, key).entries[0].topic == topic
