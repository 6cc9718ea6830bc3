"""The codec for the ids of controls, and what becomes of an id that it cannot read."""

import pytest
from msgspec import inspect

from cogs.support.base import every_cog
from cogs.ui import ids
from tests.support.karasudo import RED_FIRST, plain
from umpire import limits, rulebook
from umpire.board import grid, scenario
from umpire.games.registry import GAMES
from umpire.roster.forces import ready_made

every_cog()  # Some controls are declared beside their cogs.
LAST_RELEASE = [
    ("tap:1:5.1700000000:done", None),
    ("tap:1:5.1700000000:attacks", ["act.attack.0.1.0"]),
    ("ruling:7:attacker", ["=Axel"]),
    ("claimed:1:yes", None),
    ("erase", None),
    ("rolloff", None),
]
MALFORMED = [("7", None), ('["dice"]', None), ('["dice",1,2]', None), ('["menu","join"]', ["force.Crows"])]
MOST = {"group": limits.MODELS, "column": grid.MAX_SIZE, "move": 99, "page": 999}


def longest_words():
    """Return the longest text that each field can hold. All of it is shipped, and none typed by a member."""
    games = GAMES.values()
    choices = {
        "version": [f"{10**6}.{2**32}"],
        "game": GAMES,
        "action": [action.key for game in games for action in game.actions],
        "title": [force.title for game in games for force in ready_made(game)],
        "scenario": [name for key in GAMES for name in scenario.shipped(key)],
        "label": [entry.label for key in (rulebook.COMMON, *GAMES) for entry in rulebook.book(key).entries],
        "spelling": [text for game in games for it in game.modifiers for text in it.examples()],
        "name_id": [ids.name_id('"' * 1000)],
        "choice": [grid.name((grid.MAX_SIZE - 1,) * 2)],
        "menu": ["standing"],
        "name": ["standing"],
        "kind": ["an ability"],
    }
    return {field: max(words, key=len) for field, words in choices.items()}


def largest(field, kind):
    match kind:
        case inspect.UnionType(types=(_, inspect.TupleType())) if field == "draft":
            return 2**63, longest_words()["version"]
        case inspect.UnionType():
            return largest(field, kind.types[0])
        case inspect.TupleType():
            return (limits.MODELS, limits.MODELS) if field == "square" else (10**6, 2**32)
        case inspect.NamedTupleType():
            return kind.cls(*(largest(it.name, it.type) for it in kind.fields))
        case inspect.StructType():
            # The longest plan names an action and its choice, and so no target or square.
            return kind.cls("do", action=longest_words()["action"], choice=longest_words()["choice"])
        case inspect.LiteralType():
            return max(kind.values, key=len)
        case inspect.EnumType():
            return next(iter(kind.cls))
        case inspect.StrType():
            return longest_words()[field]
        case inspect.BoolType():
            return False
    return 2**63 if field in ("draft", "result", "battle") else MOST.get(field, 10**4)


@pytest.mark.parametrize("kind", ids.kinds())
def test_the_largest_of_each_control_fits_an_id_and_comes_back(kind):
    control = kind(*(largest(field.name, field.type) for field in inspect.type_info(kind).fields))
    assert len(ids.encode(control)) <= 100
    assert ids.decode(ids.encode(control)) == control


async def test_every_control_has_a_handler(club):
    assert set(ids.kinds()) - set(club.env.bot.handlers) == {ids.Menu, *ids.kinds(ids.Tick)}


async def test_an_unknown_id_changes_nothing_and_brings_the_present_card(club):
    card = await club.chat("karasudo", "Axel", "Brad", RED_FIRST)
    for id, values in LAST_RELEASE + MALFORMED:
        await club.refused(club.ann._use(card, id, values), "out of date")
        assert club.ann.latest.message.id == card.message.id and club.ann.latest.controls == card.controls
    await club.ann("status")
    for id, values in LAST_RELEASE + MALFORMED:
        said = await club.refused(club.ann._use(card, id, values), "out of date")
        assert "Round 1" in said.card and "Attack Brad" in " ".join(said.options)


async def test_with_no_battle_an_unknown_id_says_how_to_start_again(club):
    posted = await club.ann("help")
    for id, values in LAST_RELEASE + MALFORMED:
        await club.refused(club.ann._use(posted, id, values), "Type its command again, or use /help")


async def test_a_character_who_has_gone_cannot_be_picked_from_an_old_panel(club):
    await club.register(club.ann, "karasudo", plain("Rin"))
    panel = await club.ann("ruling", game="karasudo")
    await club.ann("character remove", name="Rin")
    await club.refused(club.ann.tap("Rin", panel, menu="Attacker"), "no longer one of the choices")
