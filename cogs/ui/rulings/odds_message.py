"""Odds as a message, with a bar for each outcome."""

from collections.abc import Sequence

from cogs.ui import text
from cogs.ui.cards import step_messages
from umpire.engine import modifiers
from umpire.engine.attacks import Duel, Matchup
from umpire.engine.chances import attack_chances
from umpire.engine.game import Game
from umpire.engine.resolving import counted_marks, renamed
from umpire.odds.forecast import forecast, idle_in_duel
from umpire.text.words import percent

_WIDTH = 5
"""Any wider, and the longer labels wrap on a phone."""
_MOST_ROWS = 14
_SPARE = 150
"""Room that is left in the message for `in_another_game`."""


def _bar(label: str, chance: float) -> str:
    filled, half = divmod(round(chance * _WIDTH * 2), 2)
    return f"`{('█' * filled + '▌' * half).ljust(_WIDTH, '░')} {percent(chance):>6}` {text.escape(label)}"


def _bars(rows: list[tuple[str, float]]) -> list[str]:
    """Draw a bar for each outcome, with the rarest put together if there are too many to read."""
    if len(rows) > _MOST_ROWS:
        likeliest = set(sorted(rows, key=lambda row: -row[1])[: _MOST_ROWS - 1])
        rest = sum(row[1] for row in rows if row not in likeliest)
        rarer = f"any of {len(rows) - len(likeliest)} rarer results"
        rows = [*(row for row in rows if row in likeliest), (rarer, rest)]
    return [_bar(*row) for row in rows]


def _duel(game: Game, matchup: Matchup, duel: Duel) -> list[str]:
    idle = modifiers.spell(idle_in_duel(game, matchup, duel), game.modifiers)
    assumed = ["in melee, with usual weapons and default choices", idle and f"unchanged by: {idle}"]
    heading = ["**If they fight to the end**", text.small(assumed)]
    if duel.stalemate > 1 - 1e-12:
        return [*heading, "A stalemate: neither can ever put the other out."]
    attacker, target = matchup.attacker.name, matchup.target.name
    wins = [(f"{attacker} wins", duel.attacker_wins), (f"{target} wins", duel.target_wins)]
    draws = [("both are out", duel.both_out), ("stalemate", duel.stalemate)]
    return heading + _bars(wins + [row for row in draws if row[1]])


def draw(game: Game, matchup: Matchup, notes: Sequence[str] = ()) -> str:
    odds, attacker, target = forecast(game, matchup), matchup.attacker.name, matchup.target.name
    lines = [text.bold(odds.answer[0]), *map(text.escape, odds.answer[1:])]
    lines += [text.small([f"For {attacker}: {odds.summary}"])] if odds.summary else []
    in_attack = counted_marks(game, matchup, lambda it: attack_chances(game, renamed(it, "", "")), game.duel)
    lines += map(text.escape, in_attack)
    for name, rows in ((target, odds.target), (attacker, odds.attacker)):
        lines += [text.bold(f"{name}, after the attack"), *_bars(rows)] if rows else []
    if odds.duel:
        lines += _duel(game, matchup, odds.duel)
    usual = {setting.name: setting.default for setting in game.settings}
    changed = [f"{name} = {value}" for name, value in matchup.settings if value != usual.get(name, value)]
    stated = modifiers.spell({name: n for name, n in matchup.modifiers if n}, game.modifiers)
    house = step_messages.house_rules(odds.house)
    foot = text.small(["exact odds", matchup.weapon, stated, *notes, *changed, house])
    return f"{text.fit(lines, text.MESSAGE - _SPARE - text.size(foot))}\n{foot}"


def in_another_game(odds: str, found_in: Game, playing: Game) -> str:
    """Head the odds with their game, when it is not that of this channel's battle."""
    return f"{text.small([f'Found in {found_in.title}. The battle here is {playing.title}.'])}\n{odds}"
