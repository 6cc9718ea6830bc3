"""What the bot has learnt of its delays to and from Discord."""

import math

import discord

_DRIFT = 0.0005
"""The seconds in each second by which the host's clock is allowed to gain."""
_CAUTIOUS_SECONDS = 3600


class Timing:
    def __init__(self) -> None:
        self._least_age, self._measured_at = math.inf, 0.0
        self._slow_upload_at = -math.inf

    def age(self, interaction: int) -> float:
        """Return the seconds since an interaction was made, even if the host's clock is wrong.

        The quickest one so far is taken to have come at once, so its apparent age is the clock's error.
        """
        now = discord.utils.utcnow().timestamp()
        apparent = now - discord.utils.snowflake_time(interaction).timestamp()
        self._least_age = min(apparent, self._least_age + _DRIFT * abs(now - self._measured_at))
        self._measured_at = now
        return apparent - self._least_age

    def note_slow_upload(self) -> None:
        self._slow_upload_at = discord.utils.utcnow().timestamp()

    @property
    def uploads_are_slow(self) -> bool:
        """Whether an answer with a file has missed Discord's deadline in the last hour."""
        return discord.utils.utcnow().timestamp() < self._slow_upload_at + _CAUTIOUS_SECONDS
