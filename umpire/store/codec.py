"""States and reports as compressed JSON. A state's profiles and scenario are kept apart, and numbered."""

import zlib
from functools import cache, lru_cache
from typing import Any

from msgspec import json

from umpire.engine.game import Game
from umpire.engine.report import Report
from umpire.engine.state import Battle, Battlefield, Sheet


def pack(battle: Battle, texts: tuple[str, ...]) -> tuple[bytes, tuple[str, ...]]:
    """Return the compressed state, and `texts` with any new ones added."""
    numbers = {text: number for number, text in enumerate(texts)}

    def number(shared: Sheet | Battlefield) -> int:
        return numbers.setdefault(shared.text, len(numbers))

    return zlib.compress(json.encode(battle, enc_hook=number)), tuple(numbers)


@cache
def _battle_type(game: Game) -> Any:
    return Battle[Any, game.model_state_type, game.state_type]  # type: ignore[name-defined]


def unpack(game: Game, state: bytes, texts: tuple[str, ...]) -> Battle:
    def shared(kind: type, number: int) -> Sheet | Battlefield:
        return Battlefield(texts[number]) if kind is Battlefield else game.sheet(texts[number])

    battle: Battle = json.decode(zlib.decompress(state), type=_battle_type(game), dec_hook=shared)
    # A setting that is newer than the battle takes its default, unless that would change the battle's rules.
    earlier = {setting.name: setting.earlier for setting in game.settings if setting.earlier is not None}
    battle.settings = game.defaults(not battle.at_table, battle.gm is not None) | earlier | battle.settings
    return battle


def pack_report(report: Report) -> bytes:
    return zlib.compress(json.encode(report))


def unpack_report(stored: bytes) -> Report:
    return json.decode(zlib.decompress(stored), type=Report)


@lru_cache(512)
def attacks_in(stored: bytes) -> tuple[tuple[int | None, int | None], ...]:
    """Return each attack's attacker and target. A table's next few cards all ask, so it is cached."""
    facts = (fact for entry in unpack_report(stored).entries for fact in entry.facts)
    return tuple((fact.actor, fact.target) for fact in facts if fact.kind == "attack")
