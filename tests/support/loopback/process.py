"""A bot, running as a process of its own."""

import asyncio
import contextlib
import signal

import psutil

from tests.support.loopback.messages import PATIENCE, until


class BotProcess:
    def __init__(self, process, log):
        self.pid = process.pid
        self._process = process
        self._log = log

    @property
    def exit_code(self):
        return self._process.returncode

    @property
    def output(self):
        """All that it has printed or logged."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def rss(self):
        """Resident memory, in MiB."""
        return psutil.Process(self.pid).memory_info().rss / 2**20

    async def printed(self, text):
        await until(lambda: text in self.output, f"the bot to print {text!r}")

    async def exited(self):
        return await asyncio.wait_for(self._process.wait(), PATIENCE)

    async def stop(self, how=signal.SIGTERM):
        """Returns the exit code."""
        with contextlib.suppress(ProcessLookupError):
            self._process.send_signal(how)
        return await self.exited()

    async def kill(self):
        return await self.stop(signal.SIGKILL)
