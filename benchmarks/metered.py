"""Runs the real bot, and writes to a file the CPU time of each callback on its event loop.

A line has the interaction that the callback works for (or null), the seconds, and where most of them went.
"""

import asyncio
import gc
import json
import signal
import sys
from collections import Counter
from contextvars import ContextVar, copy_context
from functools import partial
from pathlib import Path
from threading import current_thread, main_thread
from time import thread_time

from discord.state import ConnectionState

ROOT = Path(__file__).resolve().parents[1]
FILE = "stretches.jsonl"
_OURS = tuple(f"{ROOT / package}/" for package in ("umpire", "cogs"))
_SAMPLE_SECONDS = 0.004
_interaction = ContextVar("interaction", default=None)


class Meter:
    def __init__(self, file) -> None:
        self.file, self.sampled_at, self.stacks = file, None, Counter()
        self.collecting = 0.0

    def sample(self, _, frame) -> None:
        """Charges the CPU since the last sample to each of our functions that is now running."""
        if self.sampled_at is None:
            return
        stack, spent, self.sampled_at = (), thread_time() - self.sampled_at, thread_time()
        while frame:
            if (code := frame.f_code).co_filename.startswith(_OURS):
                stack = (f"{frame.f_globals['__name__']}.{code.co_qualname}", *stack)
            frame = frame.f_back
        for depth in range(len(stack)):
            self.stacks[stack[: depth + 1]] += spent

    def hot(self, seconds: float) -> str:
        """Names the innermost function that took half of the time, and its caller."""
        heavy = [stack for stack, spent in self.stacks.items() if spent >= seconds / 2]
        collecting = f" ({self.collecting * 1000:.0f} ms of it collecting garbage)" * (
            self.collecting > seconds / 4
        )
        return (" > ".join(max(heavy, key=len, default=())[-2:]) or "no one function") + collecting

    def collection(self, phase: str, _) -> None:
        if current_thread() is main_thread():
            self.collecting += thread_time() * (1 if phase == "stop" else -1)

    def timing(self, run):
        def timed(handle) -> None:
            # asyncio has no public hook around a callback, and its debug mode goes by the wall clock.
            interaction = handle._context.get(_interaction)
            self.stacks.clear()
            self.collecting = 0.0
            start = self.sampled_at = thread_time()
            run(handle)
            self.sampled_at, seconds = None, thread_time() - start
            if interaction or seconds > _SAMPLE_SECONDS:
                print(json.dumps([interaction, seconds, self.hot(seconds)]), file=self.file, flush=True)

        return timed


def _labelling(parse):
    """Makes every task that an interaction starts inherit its token."""

    def labelled(state, data) -> None:
        context = copy_context()
        context.run(_interaction.set, data["token"])
        context.run(parse, state, data)

    return labelled


if __name__ == "__main__":
    sys.path[0] = str(ROOT)
    import bot

    with Path(FILE).open("a") as file:
        meter = Meter(file)
        asyncio.Handle._run = meter.timing(asyncio.Handle._run)
        ConnectionState.parse_interaction_create = _labelling(ConnectionState.parse_interaction_create)
        # Nothing reads the loop's wake-up socket during a long stretch, so the samples would fill it.
        signal.set_wakeup_fd = partial(signal.set_wakeup_fd, warn_on_full_buffer=False)
        gc.callbacks.append(meter.collection)
        signal.signal(signal.SIGVTALRM, meter.sample)
        signal.setitimer(signal.ITIMER_VIRTUAL, _SAMPLE_SECONDS, _SAMPLE_SECONDS)
        bot.main()
