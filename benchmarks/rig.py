"""What the benchmarks of the real process share: how much to measure, and the bots to measure."""

from contextlib import asynccontextmanager
from dataclasses import dataclass

from tests.support.loopback import FakeDiscord
from umpire.games.registry import GAMES

SIZES = (4, 40, 200)


@dataclass(frozen=True)
class Scope:
    game: str | None = None
    models: int | None = None
    only: str = ""
    scale: float = 1

    @property
    def games(self):
        return [game for key, game in GAMES.items() if self.game in (None, key)]

    @property
    def sizes(self):
        return [size for size in SIZES if self.models in (None, size)]

    def count(self, usual: int) -> int:
        return max(1, round(usual * self.scale))


@asynccontextmanager
async def running(script="bot.py"):
    """A fake of its own, with the process as `fake.bot`. A bot that logs an error spoils the run."""
    async with FakeDiscord() as fake:
        fake.bot = await fake.start(script)
        yield fake
        assert "Traceback" not in fake.bot.output, "The bot logged an error"


def floor():
    return running("benchmarks/floor.py")


def pinging(fake):
    player = fake.player("Pat")

    async def ping() -> float:
        return (await player.slash("ping")).took

    return ping


async def settle(player) -> None:
    """Waits out what the bot does after a reply, such as tidying a card, so that no other pays for it."""
    for _ in range(2):
        await player.autocomplete("character show", "name", name="-")
