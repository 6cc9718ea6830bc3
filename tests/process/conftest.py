import pytest
import pytest_asyncio

from tests.support.loopback import FakeDiscord
from tests.support.loopback.table import Table
from umpire.games.registry import GAMES

GAME = next(iter(GAMES.values()))


@pytest.fixture
async def fake():
    async with FakeDiscord() as fake:
        yield fake


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def live():
    """One bot on two shards for a whole module, since starting is the slow part."""
    async with FakeDiscord(shards=2) as fake:
        fake.guilds = [fake.home, fake.guild(shard=1)]
        fake.bot = await fake.start("bot.py")
        yield fake


@pytest_asyncio.fixture(loop_scope="module")
async def table(live):
    """A battle under way. Whatever a test does to it, play must go on afterwards."""
    table = Table(live, GAME)
    await table.open()
    yield table
    assert not live.rest.faults
    step = table.stored.step
    await table.play_on()
    assert table.stored.step == step + 1
