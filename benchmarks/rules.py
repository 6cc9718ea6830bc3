"""How often `/rules` puts the right entry first, on model-written questions that it was not tuned on."""

import tomllib
from pathlib import Path

from benchmarks.timing import Row
from umpire.rulebook import consult

QUESTIONS = Path(__file__).with_name("rule_questions.toml")


async def measure() -> list[Row]:
    """The peer is the number of questions that the row is out of."""
    rows, answers = [], []
    for key, questions in tomllib.loads(QUESTIONS.read_text("utf-8")).items():
        for question, topic in questions.items():
            found = consult(question, key)
            own = [] if found.elsewhere else [entry.topic for entry in found.entries]
            answers.append((own[:1] == [topic], topic in own, bool(own) and found.sure))
        right = sum(first for first, _, _ in answers[-len(questions) :])
        rows.append(Row(f"{key}: right entry first", right, len(questions), unit=""))
    asked = len(answers)
    return [
        *rows,
        Row("right entry first", sum(first for first, _, _ in answers), asked, at_least=0.9, unit=""),
        Row("right entry first or in the menu", sum(shown for _, shown, _ in answers), asked, unit=""),
        Row("right entry first, as sure", sum(first and sure for first, _, sure in answers), asked, unit=""),
        Row(
            "wrong entry first, as sure",
            sum(sure and not first for first, _, sure in answers),
            asked,
            unit="",
        ),
    ]
