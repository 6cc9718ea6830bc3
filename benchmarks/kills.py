"""SIGKILL at random moments, with cards being edited, rounds played and backups made.

No acknowledged action may be lost, doubled or half done.
"""

from benchmarks.rig import Scope
from benchmarks.timing import Row
from tests.support.loopback import FakeDiscord
from tests.support.loopback.crashes import Crowd, audit
from tests.support.loopback.errands import Backups, Rounds

_POSTS_KEPT = 100
"""After a kill, the bot reads its latest posts to see which of them arrived."""


async def measure(scope: Scope) -> list[Row]:
    kills, clean, [game, *_] = scope.count(200), 0, scope.games
    async with FakeDiscord() as fake:
        rounds, backups = Rounds(fake, game), Backups(fake, game)
        crowd = Crowd(fake, scope.games, tables=5, chats=5, others=[rounds, backups])
        for kill in range(kills):
            bot = await fake.start("bot.py")
            if not kill:
                await crowd.open()
            before = list(crowd.acknowledged)
            # Every other kill waits for a result, and so falls among the posts and pairings that follow one.
            results = len(rounds.confirmed) + kill % 2
            await crowd.kill(bot, lambda results=results: len(rounds.confirmed) >= results)
            if wrong := [*audit(fake.database, crowd.acknowledged), *rounds.wrong(), *backups.wrong(before)]:
                print(*wrong, sep="\n")
                break
            clean += 1
            cards = {table.stored.card for table in crowd.tables}
            kept = [it for it in fake.rest.messages.values() if it.id in cards]
            kept += fake.messages(rounds.channel)[-_POSTS_KEPT:]
            fake.forget()
            fake.rest.messages.update({it.id: it for it in kept})
        paired = sum(len(it.rounds) for it in rounds.campaigns())
    print(
        f"{crowd.edited_cards:,} cards edited; {len(rounds.confirmed):,} results in {paired:,} rounds; "
        f"{backups.whole:,} backups made, and {backups.cut_short:,} cut short\n"
    )
    what = f"kills that left a sound database, over {len(crowd.acknowledged):,} acknowledged actions"
    return [Row(what, clean, kills, at_least=1, unit="kills")]
