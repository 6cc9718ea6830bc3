"""Whatever is exported imports as the same thing, through its bytes."""

from contextlib import suppress

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.fuzz import samples
from umpire import limits
from umpire.campaign import transfer
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.roster import files, forces
from umpire.services import character_lookup
from umpire.store.roster import RosterEntry
from umpire.text.words import fold, tidy

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)
AWKWARD = ["**", "*", "_", "`", '"', " ", "|", ";", "Axel", "[113pts]", "9 points", "Stats", "Name", "Total"]
NAMES = st.text(st.characters(codec="utf-8"), min_size=1, max_size=6) | st.lists(
    st.sampled_from(AWKWARD), min_size=1, max_size=4
).map("".join)


def through_a_file(game, characters):
    content = character_lookup.export(RosterEntry(game.key, character) for character in characters)
    assert len(content) <= limits.FORCE_FILE_BYTES
    return forces.read_force(game, files.decode(content)).characters


@seeded
@given(st.lists(NAMES, min_size=1, max_size=3, unique_by=fold))
@example(["足軽"])
@example(["武蔵"])
@example(["GIF89a"])
@example(["Axel", "**Axel**", "Axel [113pts]", "Axel [90pts]", "Stats", "Axel Stats", '"Axel"', "*Total"])
@example(["a|Name|b", "Force", "Kit", "Class"])
def test_characters_of_any_name(names):
    accepted = {}
    for game in GAMES.values():
        with suppress(Refusal):
            details = game.split(game.example)[1]
            accepted[game] = [forces.read_details(game, name, details)[0] for name in names]
    assume(accepted)
    for game, characters in accepted.items():
        characters = [replace(character, copies=1) for character in characters]
        assert through_a_file(game, characters) == characters


@seeded
@given(NAMES.map(tidy).filter(bool))
@example("足軽")
@example("武蔵")
def test_a_campaign_of_any_names(name):
    campaign = samples.campaign(GAMES["samurai"])
    campaign.name, campaign.fighters[0] = name, replace(campaign.fighters[0], name=name)
    assert transfer.read(files.decode(transfer.export(campaign))) == campaign


def test_a_full_roster_of_the_longest_profiles():
    assert limits.ROSTER_SIZE * (4 * limits.PROFILE_LENGTH + 4) <= limits.FORCE_FILE_BYTES
    game = GAMES["crusader"]
    details = f"{forces.read_line(game, game.example)[0].details}, "
    longest, _ = forces.read_line(game, f"{'𠮷' * 40}: {details}".ljust(limits.PROFILE_LENGTH, "𠮷"))
    roster = [replace(longest, name=f"{n:03}{'𠮷' * 37}") for n in range(limits.ROSTER_SIZE)]
    assert through_a_file(game, roster) == roster


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", "足軽 武蔵"),
        ("utf-16-le", "足軽 武蔵"),
        ("cp932", "足軽 武蔵"),
        ("cp1250", "Łukasz Přemysl Žižka"),
        ("cp1251", "Иван Добрыня"),
        ("cp1252", "Renée Björn"),
        ("mac-roman", "Renée Björn"),
    ],
)
def test_a_spreadsheet_keeps_its_names(encoding, names):
    text = "Name,V,A,W,Aw,S\r\n" + "".join(f"{name},3,3,3,3,1\r\n" for name in names.split())
    assert files.decode(text.encode(encoding)) == text


def test_the_first_accent_may_come_late():
    text = "Rin: hero\n" * 100_000 + "武蔵: hero"
    assert files.decode(text.encode()) == text


def test_a_file_cut_in_mid_letter_is_refused():
    with pytest.raises(Refusal, match="cut short"):
        files.decode("Rin: hero".encode("utf-16")[:-1])
