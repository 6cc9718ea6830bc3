"""SIGKILL at random moments under load. No acknowledged action may be lost, doubled or half done."""

from benchmarks.rig import Scope
from benchmarks.timing import Row
from tests.support.loopback import FakeDiscord
from tests.support.loopback.crashes import Crowd, audit


async def measure(scope: Scope) -> list[Row]:
    kills, clean = scope.count(200), 0
    async with FakeDiscord() as fake:
        crowd = Crowd(fake, scope.games, tables=10)
        for kill in range(kills):
            bot = await fake.start("bot.py")
            if not kill:
                await crowd.open()
            await crowd.kill(bot)
            if wrong := audit(fake.database, crowd.acknowledged):
                print(*wrong, sep="\n")
                break
            clean += 1
            fake.forget()
    what = f"kills that left a sound database, over {len(crowd.acknowledged):,} acknowledged actions"
    return [Row(what, clean, kills, at_least=1, unit="kills")]
