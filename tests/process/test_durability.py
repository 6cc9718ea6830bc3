"""What has been acknowledged is never lost."""

import sqlite3
from contextlib import closing

from cogs.ui.controls import GREEN, PRIMARY
from tests.process.conftest import GAME
from tests.support.loopback.crashes import Crowd, audit
from tests.support.loopback.table import Table
from umpire.games.registry import GAMES


async def test_every_game_plays_on_from_an_old_button_after_sigkill(fake):
    bot = await fake.start("bot.py")
    tables = [Table(fake, game, "chat") for game in GAMES.values()]
    cards = []
    for table in tables:
        await table.open()
        await table.play_on()
        cards.append(await table.card())
    logs = [table.events for table in tables]
    await bot.kill()

    await fake.start("bot.py")
    for table, card, log in zip(tables, cards, logs, strict=True):
        player = table.runs(table.stored.battle.able()[0])
        # The dice are real, so the first blow may have opened a choice.
        style = PRIMARY if table.stored.battle.choice else GREEN
        button = next(control for control in card.controls if control.get("style") == style)
        reply = await (await player.click(card, button["custom_id"])).finished()
        assert not reply.private, reply.text
        assert reply.message.id == card.id and reply.data["content"] != card.data["content"]
        assert table.events[:-1] == log


async def test_sigkill_under_load(fake):
    bot, crowd = await fake.start("bot.py"), Crowd(fake, GAMES.values(), tables=5)
    await crowd.open()
    for restart in (True, True, False):
        await crowd.kill(bot)
        assert audit(fake.database, crowd.acknowledged) == []
        bot = restart and await fake.start("bot.py")

    # The audit itself must notice an action that is lost, and so half done.
    with closing(sqlite3.connect(fake.database)) as db, db:
        db.execute("update battles set step = step + 1 where id = 1")
    assert len(audit(fake.database, [*crowd.acknowledged, 404])) == 2


async def test_a_backup_taken_during_play_can_be_restored(fake):
    bot, crowd = await fake.start("bot.py"), Crowd(fake, [GAME], tables=1)
    copy, quiet = fake.folder / "copy.db", Table(fake, GAME)
    await crowd.open()

    async def back_up():
        before = list(crowd.acknowledged)
        backup = await fake.launch("bot.py", "backup", copy, env={"DISCORD_TOKEN": None})
        assert await backup.exited() == 0, backup.output
        assert len(crowd.acknowledged) > len(before)
        return before

    await quiet.open()
    log, before = quiet.events, await crowd.during(back_up)
    assert audit(copy, before) == []
    await quiet.play_on()
    assert await bot.stop() == 0

    copy.replace(fake.database)
    await fake.start("bot.py")
    assert quiet.events == log
    assert f"#{len(log) + 1}" in (await quiet.play_on()).text
