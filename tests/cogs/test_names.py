"""Names: finding them, showing them as typed, and fitting a great many in."""

import re

import pytest

from tests.support.karasudo import PLAIN, RED_FIRST, plain
from tests.support.stored import facts


@pytest.fixture
async def crowd(club):
    await club.register(club.bob, "karasudo", plain("Daniel", "Dan", "Ashigaru", "Ronin", "Ōda", "O'Hara"))
    await club.table("karasudo", "Axel, Ronin", "Daniel, Dan, Ashigaru x10, Ronin, Ōda, O'Hara")
    return club


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("dan", "Dan"),
        ("Ashigaru 1", "Ashigaru 1"),
        ("ōDA", "Ōda"),
        ("oda", "Ōda"),
        ("O’Hara ", "O'Hara"),
        ("ronin (blue)", "Ronin (Blue)"),
        ("dani", "Daniel"),
    ],
)
async def test_a_name_is_found_and_shown_as_first_spelled(crowd, typed, found):
    said = await crowd.ann("attack", attacker="Axel", target=typed, dice="1 9")
    assert [crowd.battle.model(fact.target).name for fact in facts(crowd)] == [found]
    assert found in said.verdict


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("Ash", "could be Ashigaru 1, Ashigaru 2"),
        ("Ronin", "Ronin (Red) or Ronin (Blue)"),
        ("Danial", "Did you mean"),
        ("zzz", "Choose from"),
    ],
)
async def test_a_doubtful_name_asks_before_any_die_is_rolled(crowd, typed, answer):
    await crowd.refused(crowd.ann("attack", attacker="Axel", target=typed), answer)
    assert crowd.dice.rolled == 0


async def test_autocomplete_offers_the_likeliest_twenty_five(club):
    await club.chat("karasudo", "Axel x20", "Brad x20", (1, 10))
    assert (await club.bob.suggestions("attack", "attacker"))[:2] == ["Brad 1", "Brad 2"]
    assert len(await club.bob.suggestions("attack", "attacker")) == 25
    await club.bob("attack", attacker="Brad 1", target="Axel 7")
    assert (await club.bob.suggestions("attack", "target", attacker="Brad 1"))[0] == "Axel 7"
    assert await club.bob.suggestions("attack", "weapon", attacker="Brad 1") == ["Axe"]
    assert await club.bob.suggestions("attack", "modifiers", "unarmed, ch") == ["unarmed, charge"]
    assert "Charge" not in await club.bob.suggestions("act", "action", character="Brad 1")


async def test_every_autocomplete_answers_whatever_is_typed(club):
    async def ask_all():
        for command in club.env.bot.tree.walk_commands():
            for option in getattr(command, "parameters", ()):
                for typed in ("", "a", "*\\", "x" * 90) if option.autocomplete else ():
                    assert len(await club.ann.suggestions(command.qualified_name, option.name, typed)) <= 25

    await ask_all()
    await club.table("karasudo", "Crow Company", "Hill Wolves", scenario="shrine")
    await ask_all()


HOSTILE = [
    "@everyone",
    "<@&123>",
    "**Brad",
    "Brad\\",
    "```",
    "[a](https://x.io)",
    "# Big",
    "||x|| _y_",
    "\x021\x03 <@1>",
]
LIVE = re.compile(r"(?<!\\)(\\\\)*(@everyone|<@&|`|\]\(|://|\|\||_y|<@1>|^# )", re.M)


@pytest.mark.parametrize("hostile", HOSTILE)
async def test_players_text_stays_text(club, hostile):
    await club.ann("battle new", game="karasudo", mode="table")
    await club.ann("battle join", side="Foes", characters="Kuma")
    named = await club.ann("battle join", side=hostile, characters=f'"{hostile}": {PLAIN} {hostile} +2')
    if named.private:
        named = await club.ann("battle join", side=hostile, characters=f"Rin: {PLAIN} {hostile} +2")
    name = club.battle.models[1].name
    blow = await club.ann("attack", attacker=name, target="Kuma", dice="9 5", note=hostile)
    visible = hostile.replace("\x02", "").replace("\x03", "")
    # The weapon is in the verdict and in the damage, and then come the note and perhaps the attacker.
    assert blow.words.count(visible) == 3 + (name != "Rin")
    for said in (
        named,
        blow,
        await club.ann("status"),
        await club.ann("battle log"),
        await club.ann("roll", dice="d6", note=hostile),
    ):
        markdown = "\n".join([said.raw, *(embed["description"] for embed in said.message.embeds)])
        assert not LIVE.search(markdown) and not said.pings and not said.message.mention_everyone
        assert all(re.sub(r"\\.", "", line).count("**") % 2 == 0 for line in markdown.splitlines())
        assert visible in said


async def test_two_hundred_models_with_the_longest_names(club):
    names = [f"{number:03}{'*_' * 18}🐉" for number in range(200)]
    file = ("force.txt", "\n".join(plain(*names)).encode())
    await club.ann("battle new", game="karasudo", mode="chat")
    for person, side, force in ((club.ann, "*" * 40, names[:100]), (club.bob, "_" * 40, names[100:])):
        await person("character import", game="karasudo", file=file)
        for half in (force[:50], force[50:]):
            await person("battle join", side=side, characters=",".join(half))
    await club.refused(club.ann("battle join", side="Red", characters="Axel"), "holds 200")
    await club.ann("initiative")
    club.dice.load(*RED_FIRST)
    await club.bob("initiative")
    assert club.battle.to_act == 0

    page, reached = await club.ann("status"), set()
    while True:
        assert "’s turn" in page.card
        *labels, last = [option["label"] for option in page.controls[0]["options"]]
        assert all(label[2:] in page.card for label in labels)
        reached |= {label[2:] for label in labels}
        if last != "More…":
            break
        page = await club.ann.tap("More…", page, menu="Choose a model")
    assert reached >= set(names)

    listed, page = "", await club.ann("character list")
    for _ in range(14):
        listed, page = listed + page.card, await club.ann.tap("Next", page)
    assert all(name in listed for name in names)
    [log] = (await club.ann("battle log")).files.values()
    assert "Round 1" in log.decode()
