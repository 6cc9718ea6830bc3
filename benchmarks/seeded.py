"""`seeded.py CHECKOUT PORT` runs that checkout's bot with dice that can be repeated.

A channel's name is the seed. Once it has started, and when all the work for an interaction is done, it sends
a line to the loopback port, so that what is counted does not depend on how busy the machine is.
"""

import asyncio
import socket
import sys
from contextvars import ContextVar, copy_context
from functools import partial
from random import Random
from types import SimpleNamespace

from discord.ext.commands.bot import BotBase
from discord.state import ConnectionState

_tasks: ContextVar[set | None] = ContextVar("tasks", default=None)


def _watching(driver: socket.socket):
    """Return a task factory that tells the driver when the last of an interaction's tasks has ended."""

    def ended(tasks: set, task) -> None:
        tasks.remove(task)
        if not tasks:
            driver.sendall(b"\n")

    def create(loop, coroutine, **options):
        task = asyncio.Task(coroutine, loop=loop, **options)
        if (tasks := _tasks.get()) is not None:
            tasks.add(task)
            task.add_done_callback(partial(ended, tasks))
        return task

    return create


def main() -> None:
    _, sys.path[0], port = sys.argv
    del sys.argv[1:]
    import bot
    from cogs.ui import reply
    from umpire.dice import sources

    luck, seed = Random(), None
    parse, dispatch = ConnectionState.parse_interaction_create, BotBase.dispatch
    sources._words = SimpleNamespace(pop=partial(luck.getrandbits, 32))
    # Slow work is deferred, which is one more request. The first name is that of f521fb5.
    reply._PATIENCE = reply._DEFER_SECONDS = 20
    # f521fb5 always waits for a menu's chances, and has no such module.
    if battle_message := sys.modules.get("cogs.ui.cards.battle_message"):
        battle_message._WAIT_FOR_CHANCES = 20
    driver = socket.create_connection(("127.0.0.1", int(port)))
    driver.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def watch(start, *arguments) -> None:
        asyncio.get_running_loop().set_task_factory(_watching(driver))
        context = copy_context()
        context.run(_tasks.set, set())
        context.run(start, *arguments)

    def seeded(state, data) -> None:
        nonlocal seed
        if seed != data["channel"]["name"]:
            luck.seed(seed := data["channel"]["name"])
        watch(parse, state, data)

    def dispatching(client, event, *arguments, **named) -> None:
        """Once ready, the bot takes any turn that is due to it, which would race with a battle."""
        if event == "ready":
            watch(dispatch, client, event)
        else:
            dispatch(client, event, *arguments, **named)

    ConnectionState.parse_interaction_create, BotBase.dispatch = seeded, dispatching
    bot.main()


if __name__ == "__main__":
    main()
