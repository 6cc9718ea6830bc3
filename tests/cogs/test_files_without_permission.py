"""An answer to an interaction carries its files where the bot lacks Attach Files."""

import discord
import pytest

from tests.cogs.test_named_forces import save


@pytest.fixture
def strict(club):
    denied = {club.env.bot.user: discord.PermissionOverwrite(attach_files=False)}
    return club.guild.create_text_channel("strict", overwrites=denied)


async def test_a_removed_force_comes_with_the_file_that_brings_it_back(club, strict):
    save(club, club.ann)
    assert "night-watch.txt" in (await club.ann.at(strict)("force remove", name="Night Watch")).files


async def test_a_battle_has_its_log_and_replay(club, strict):
    ann = club.ann = club.ann.at(strict)
    club.bob, club.channel = club.bob.at(strict), strict
    await club.chat("karasudo", "Axel", "Brad", scenario="shrine")
    assert not (await ann("status")).files
    await ann("battle concede")
    report = await ann("battle report")
    assert (await ann.tap("Log", report)).files
    [replay] = (await ann.tap("Replay", report)).files.values()
    assert replay.startswith(b"GIF")
