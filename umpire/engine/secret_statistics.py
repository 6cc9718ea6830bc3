"""What players are shown of a model whose statistics are secret: its harm in words, and rolls as totals."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from umpire.engine.report import Fact, Report, ReportEntry, marks_line, mention, wielding
from umpire.engine.state import BOT, Battle, Model, copy_of

if TYPE_CHECKING:
    from umpire.engine.game import Game

_HARM = ((1.0, "unhurt"), (2 / 3, "lightly hurt"), (1 / 3, "hurt"), (0.0, "badly hurt"))
"""The least share of its strength that a model has left, for each word."""
_BARS = {"unhurt": 1.0, "lightly hurt": 0.8, "hurt": 0.5, "badly hurt": 0.2}
_NUMBER = re.compile(r"\d")
_SUM = re.compile(r"🎲[^=:]*= (−?\d+)")
_ONE_DIE = re.compile(r"🎲(\d+)(?=[:,]|$| against)")
_NEEDED = re.compile(r", (?:needing|under|not under|on) [^:]*")
_TOTALS = re.compile(r"\0−?\d+")


def _harm(strength: float) -> str:
    return next(word for least, word in _HARM if strength >= least)


def _in_words(condition: str, strength: float) -> str:
    """Reword a game's description of a condition, with one word in place of the parts that count."""
    parts = re.sub(r" ×\d+", "", condition).split(", ")
    counted = _harm(strength) if strength else "out"
    return ", ".join(dict.fromkeys(counted if _NUMBER.search(part) else part for part in parts))


def describe(game: "Game", model: Model) -> str:
    """Describe a model's condition as the players may know it."""
    condition = game.describe(model.profile, model.state)
    return _in_words(condition, game.strength(model.profile, model.state)) if model.secret else condition


def strength(game: "Game", model: Model) -> float:
    """Return the length of a model's bar on the map. A secret one's tells no more than its words do."""
    left = game.strength(model.profile, model.state)
    return _BARS[_harm(left)] if model.secret and left else left


def notes(model: Model, all_notes: Iterable[str]) -> list[str]:
    """Return the notes on a model, without those of a secret one that begin with a count."""
    return [note for note in all_notes if not (model.secret and _NUMBER.match(note))]


def as_known_to(game: "Game", battle: Battle, player: int) -> Battle:
    """Return a copy in which each model that is secret from a player is an unhurt double of their first."""
    known = copy_of(battle)
    own = next(it for it in battle.models if it.player == player and not it.sheet.fixture)
    sheet = own.own_sheet or own.sheet
    for model in known.models:
        if model.secret and player != battle.gm:
            model.state = replace(game.fresh(sheet.profile, battle.settings), out=model.state.out)
            model.sheet, model.own_sheet, model.conditions, model.marks = sheet, None, (), ()
    return known


def conceal(game: "Game", battle: Battle, report: Report) -> Report:
    """Return a report as the players may read it. If that differs, the whole one is kept as its `full`."""
    for model in battle.models:
        # Whoever is handed a model must be able to see it.
        model.secret = model.secret and battle.gm is not None and model.player in (battle.gm, BOT)
    if not any(model.secret for model in battle.models):
        return report
    concealer = _Concealer(game, battle)
    entries = list(map(concealer.entry, report.entries))
    small_print = [note for note in report.small_print if not concealer.counts_for_one(note)]
    if (entries, small_print) == (report.entries, report.small_print):
        return report
    # With the dice, a total would give away what was added to them.
    return replace(report, entries=entries, small_print=small_print, faces=[], full=report)


class _Concealer:
    def __init__(self, game: "Game", battle: Battle) -> None:
        self.game, self.gm = game, mention(battle.gm or BOT)
        self.models: dict[int | None, Model] = {model.id: model for model in battle.models}
        secret = [model for model in battle.models if model.secret]
        self.ids = {model.id for model in secret}
        self.sides = tuple({battle.sides[model.side] for model in secret})
        self.secret_names, self.names = _any_name(secret), _any_name(battle.models)

    def _has_numbers(self, line: str) -> bool:
        return bool(_NUMBER.search(self.names.sub("", line)))

    def counts_for_one(self, line: str) -> bool:
        """Say whether a line names a secret model, and has a number in it."""
        return bool(self.secret_names.search(line)) and self._has_numbers(line)

    def entry(self, entry: ReportEntry) -> ReportEntry:
        fact = entry.facts[0] if entry.facts else Fact("")
        if fact.kind == "join" and fact.values.get("player") == self.gm:
            # The names stay, and the profiles and their cost go.
            force = str(fact.values["force"])
            verdict = entry.verdict.removesuffix(force) + force.partition(", ")[0]
            return replace(entry, verdict=verdict, working=entry.working[:1])
        if not any(it.actor in self.ids or it.target in self.ids for it in entry.facts):
            return replace(entry, working=self._bystander_lines(entry.working))
        facts = list(map(self._fact, entry.facts))
        working = list(filter(None, map(self._totals, entry.working)))
        return replace(entry, verdict=self._verdict(entry.verdict, facts[0]), working=working, facts=facts)

    def _fact(self, fact: Fact) -> Fact:
        conditions = {
            id: _in_words(words, self._left(fact, id)) if id in self.ids else words
            for id, words in fact.conditions.items()
        }
        return replace(fact, conditions=conditions, chances=None)

    def _left(self, fact: Fact, id: int) -> float:
        """Return a model's strength just after a fact."""
        model = self.models[id]
        after = (change.after for change in fact.changes if change.model == id)
        return next(after, self.game.strength(model.profile, model.state))

    def _verdict(self, verdict: str, fact: Fact) -> str:
        actor, target = self.models.get(fact.actor), self.models.get(fact.target)
        if not target or not self._has_numbers(verdict):
            return verdict
        if fact.kind == "attack" and actor:
            weapon = str(fact.values.get("weapon", ""))
            how = f" {wielding(weapon).format()}" if weapon not in ("", "melee", "ranged") else ""
            harm = ". ".join(f"{self.models[id].name}: {words}" for id, words in fact.conditions.items())
            return f"{actor.name} attacks {target.name}{how}. {harm or 'No harm done'}"
        changes = [change for change in fact.changes if change.model == target.id]
        if target.secret and (changes or "condition" in fact.values or fact.kind == "wound"):
            healed = fact.kind == "heal" or any(change.after > change.before for change in changes)
            words = _in_words(str(fact.values.get("condition", 0)), self._left(fact, target.id))
            return f"{target.name} {'is healed' if healed else 'takes harm'}: {words}"
        return verdict

    def _bystander_lines(self, lines: list[str]) -> list[str]:
        """Conceal the working of a fact that is about no secret model, such as a roll for initiative."""
        for side in self.sides:
            if any(line.startswith(side) and _NEEDED.match(line, len(side)) for line in lines):
                # Its models are tested against its die. Players see who passes, so they must not see the die.
                rolled = f"{side} rolls in secret"
                lines = [rolled if line.startswith(f"{side} 🎲") else line for line in lines]
                lines = [_NEEDED.sub("", line) if line.startswith(f"{side}, ") else line for line in lines]
        return list(filter(None, map(self._bystander_line, lines)))

    def _bystander_line(self, line: str) -> str:
        if line.startswith(self.sides) and not self.names.match(line):
            return _SUM.sub(r"\1", line)
        return self._totals(line) if self.counts_for_one(line) else line

    def _totals(self, line: str) -> str:
        """Return a line of working with a total for each roll, or nothing if it is about statistics."""
        if not self._has_numbers(line) or line.startswith(marks_line("", ()).removesuffix(": ")):
            return line
        if "🎲" not in line:
            return ""
        rolls, colon, outcome = _ONE_DIE.sub("\0\\1", _SUM.sub("\0\\1", line)).rpartition(": ")
        rolls, outcome = _NEEDED.sub("", rolls if colon else outcome), outcome if colon else ""
        if self._has_numbers(_TOTALS.sub("", rolls)) or "\0" not in rolls:
            # A pool of dice, whose size is a statistic.
            return f"Result: {outcome}" if outcome and not {"🎲", "\0"} & set(outcome) else ""
        rolls = f"Roll {rolls}" if rolls.startswith("\0") else rolls
        return f"{rolls}{colon}{outcome}".replace("\0", "")


def _any_name(models: Iterable[Model]) -> re.Pattern[str]:
    names = sorted((model.name for model in models), key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
