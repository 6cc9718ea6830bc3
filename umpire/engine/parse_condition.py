"""Reading a condition as players type it: `Agility -2, 1 harm, loses 1 action`."""

import re

from umpire.engine import marks
from umpire.engine.condition_state import Condition
from umpire.engine.condition_text import ALL_ACTIONS
from umpire.engine.game import Game
from umpire.engine.state import Model
from umpire.errors import Refusal
from umpire.limits import HEALTH
from umpire.text import lookup
from umpire.text.words import clip, fold, read_name

MOST_STEPS, MOST_ROUNDS = 20, 99

_BETWEEN = re.compile(r"[,;]| and |\.(?: |$)")
_EACH_ROUND = re.compile(r" ?(?:\b(?:a|per|each|every) |/ ?)(?:round|turn|card)$")
_NO_ACTIONS = re.compile(r"(?:no|loses? all(?: its)?|all) actions?|can(?:not|'t) act")
_ACTIONS = re.compile(r"(?:loses?|costs?)? ?-? ?(\d{1,4}|an|one) actions?|actions? ?[-:]? ?(\d{1,4})")
_HARM_WORD = r"(?:harm|damage|wounds?)"
_HARM = re.compile(rf"(?:takes? )?(\d{{1,4}}) ?{_HARM_WORD}|{_HARM_WORD}:? ?(\d{{1,4}})")
_LOSS = re.compile(r"(?:-|loses? )(\d{1,4}) ?(?:health|hp|wounds?)|(?:health|hp) ?- ?(\d{1,4})")
_SIGN_LAST = re.compile(r"([a-z#][a-z& ]*?):? ?([+-]) ?(\d{1,4}) ?")
_SIGN_FIRST = re.compile(r"([+-]) ?(\d{1,4}) ?(?:to )?([a-z#][a-z& ]*)")
_WITHOUT = re.compile(r"(?:no|not|loses?|without) ([a-z ]+)")


def examples(game: Game) -> list[str]:
    """List one change of each kind, and then one for each other statistic."""
    first, *others = (f"{name} -1" for name in marks.steps_of(game))
    return [first, "1 harm", "loses 1 action", "no actions", *others]


def read(game: Game, model: Model, name: str, change: str | None, rounds: int | None) -> Condition:
    changes: dict[str, int] = {}
    actions = harm = 0
    for typed in filter(None, map(str.strip, _BETWEEN.split(fold(change or "")))):
        item = _EACH_ROUND.sub("", typed)
        if _NO_ACTIONS.fullmatch(item):
            actions = ALL_ACTIONS
        elif found := _ACTIONS.fullmatch(item):
            actions = min(ALL_ACTIONS, actions + _number(found))
        elif found := _HARM.fullmatch(item) or (_LOSS.fullmatch(item) if item != typed else None):
            harm += _number(found)
        else:
            for word, by in _changes(game, typed):
                statistic = _statistic(game, model, word)
                changes[statistic] = changes.get(statistic, 0) + by
    if any(abs(by) > MOST_STEPS for by in changes.values()):
        raise Refusal(f"A condition moves a statistic by {MOST_STEPS} at most. Give a smaller change.")
    if harm > HEALTH:
        raise Refusal(f"A condition does {HEALTH:,} harm at most. Give less.")
    changes = {statistic: by for statistic, by in changes.items() if by}
    return Condition(read_name(name, "condition’s name"), changes, actions, harm, rounds)


def read_rounds(typed: str) -> int | None:
    """Read `3` or `3 rounds`. With nothing, a condition lasts until it is removed."""
    if not (words := fold(typed)):
        return None
    found = re.fullmatch(r"([0-9]{1,4})(?: ?(?:round|turn|card)s?)?", words)
    if not found or not 1 <= int(found[1]) <= MOST_ROUNDS:
        raise Refusal(f"Give the rounds as a number from 1 to {MOST_ROUNDS}, or leave them empty.")
    return int(found[1])


def _number(found: re.Match[str]) -> int:
    word = found[1] or found[2]
    return int(word) if word.isdecimal() else 1


def _changes(game: Game, item: str) -> list[tuple[str, int]]:
    if not _SIGN_LAST.sub("", item):
        return [(word, int(sign + by)) for word, sign, by in _SIGN_LAST.findall(item)]
    if not _SIGN_FIRST.sub("", item):
        return [(word.strip(), int(sign + by)) for sign, by, word in _SIGN_FIRST.findall(item)]
    if found := _WITHOUT.fullmatch(item):
        return [(found[1], -1)]
    raise Refusal(
        f"“{clip(item, 40)}” is not a change. Write it like one of these: {', '.join(examples(game)[:4])}."
    )


def _statistic(game: Game, model: Model, word: str) -> str:
    known = list(marks.steps_of(game))
    for score in game.scores(model.profile, model.state):
        if score.name in known and word in map(fold, score.aliases):
            return score.name
    return lookup.find(word, known, f"{game.title} statistic")
