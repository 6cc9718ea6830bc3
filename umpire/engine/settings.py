"""The settings that `/houserule` can change."""

from dataclasses import dataclass

from umpire.errors import Refusal
from umpire.text.words import clip, fold, listing

_SYNONYMS = {"true": "yes", "on": "yes", "y": "yes", "false": "no", "off": "no", "n": "no"}


@dataclass(frozen=True)
class Setting:
    name: str
    default: int | str
    allowed: range | tuple[str, ...]
    about: str
    in_chat: int | str | None = None
    """The default in a chat game, where that differs."""
    with_gm: int | str | None = None
    """The default when a game master plays, where that differs."""
    earlier: int | str | None = None
    """Its value in a battle that began before it existed, where that is not the default."""

    def default_for(self, chat: bool, gm: bool) -> int | str:
        if gm and self.with_gm is not None:
            return self.with_gm
        return self.in_chat if chat and self.in_chat is not None else self.default

    @property
    def usual(self) -> str:
        chat = f" ({self.in_chat} in a chat game)" if self.in_chat is not None else ""
        gm = f" ({self.with_gm} with a game master)" if self.with_gm is not None else ""
        return f"{self.default}{chat}{gm}"

    @property
    def takes(self) -> str:
        if isinstance(self.allowed, range):
            return f"a whole number from {self.allowed[0]} to {self.allowed[-1]}"
        return listing(self.allowed, "or")

    def read(self, typed: str) -> int | str:
        word = fold(typed).removeprefix("+")
        value = int(word) if word.isdecimal() and len(word) < 7 else _SYNONYMS.get(word, word)
        if value not in self.allowed:
            raise Refusal(f"{self.name} cannot be “{clip(typed, 30)}”. It takes {self.takes}.")
        return value


SUGGEST = Setting("suggest", "yes", ("yes", "no"), "whether a player may ask what the bot would do")
MONSTERS = Setting(
    "monsters",
    "secret",
    ("secret", "open"),
    "whether players see the statistics of a game master’s models",
    earlier="open",
)
SHARED = (SUGGEST, MONSTERS)
"""The settings that every game has. They are about Umpire, and change no rule of play."""
