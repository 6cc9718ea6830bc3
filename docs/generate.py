"""Rewrites the generated pages: `python -m docs.generate`."""

import re
from pathlib import Path

from umpire import rulebook
from umpire.rulebook import COMMON, Book, Entry, Standing

DOCS = Path(__file__).parent

MEANINGS = {
    Standing.PRINTED: "The author's rule, in our words",
    Standing.READING: "Our choice, where the author's text allows more than one",
    Standing.HOUSE: "Umpire's own rule, and not the author's",
    Standing.NAMED: "Mentioned in the author's text, which does not say how it works",
    Standing.USAGE: "Not a rule: how to work the bot",
}


def entry_lines(entry: Entry) -> list[str]:
    lines = [f"### {entry.topic}", ""]
    for statement in entry.statements:
        mark = "**" if statement.standing.is_rule else "*"
        lines.append(f"- {mark}{statement.standing.value}:{mark} {statement.marked}")
    lines += [f"- *Setting:* `{name}`, by default `{default}`." for name, default in entry.settings.items()]
    return [*lines, ""]


def anchor(heading: str) -> str:
    return "#" + re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def game_page(book: Book) -> str:
    lines = [
        f"<!-- Made from data/rules/{book.key}.toml by `python -m docs.generate`. Edit that file. -->",
        "",
    ]
    lines += [f"# {book.title}", ""]
    if book.key == COMMON:
        games = (rulebook.book(key) for key in rulebook.book_keys() if key != COMMON)
        links = ", ".join(f"[{game.name}]({game.key}.md)" for game in games)
        lines += [f"{book.introduction} {book.source}", "", f"The games: {links}.", ""]
    else:
        lines += [f"By {book.author}. {book.source}", "", book.introduction, ""]
        lines += [
            f"The [common rules]({COMMON}.md) apply too. In Discord, `/rules` finds any entry here.",
            "",
        ]
    used = {statement.standing for entry in book.entries for statement in entry.statements}
    lines += ["| Mark | Meaning |", "|---|---|"]
    lines += [f"| {standing.value} | {MEANINGS[standing]} |" for standing in Standing if standing in used]
    lines += ["", " · ".join(f"[{section.title}]({anchor(section.title)})" for section in book.sections), ""]
    for section in book.sections:
        lines += [f"## {section.title}", ""]
        lines += [line for entry in section.entries for line in entry_lines(entry)]
    return "\n".join(lines)


def pages() -> dict[Path, str]:
    """Every generated page, and what it should hold."""
    return {DOCS / "games" / f"{key}.md": game_page(rulebook.book(key)) for key in rulebook.book_keys()}


def main() -> None:
    for path, text in pages().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
