"""Rewrites the generated pages: `python -m docs.generate`."""

import re
from pathlib import Path

from discord import app_commands

from cogs.support.base import every_cog
from umpire import limits, rulebook
from umpire.board import grid, scenario
from umpire.dice import notation
from umpire.rulebook import COMMON, Book, RuleEntry, Standing

DOCS = Path(__file__).parent

MEANINGS = {
    Standing.PRINTED: "The author's rule, in our words",
    Standing.READING: "Our choice, where the author's text allows more than one",
    Standing.HOUSE: "Umpire's own rule, and not the author's",
    Standing.NAMED: "Mentioned in the author's text, which does not say how it works",
    Standing.USAGE: "Not a rule: how to work Umpire",
}

LIMITS = {
    "A name": f"{limits.NAME_LENGTH} characters",
    "A profile": f"{limits.PROFILE_LENGTH} characters",
    "A note": f"{limits.NOTE_LENGTH} characters",
    "A force file": f"{limits.FORCE_FILE_BYTES // 1024} KB, or {limits.FORCE_PROFILES} profiles",
    "The paste box": "4,000 characters, which is Discord's limit",
    "Your characters on one server": f"{limits.ROSTER_SIZE:,}",
    "A battle": f"{limits.MODELS} models and {limits.SIDES} sides, or as few as the game takes",
    "Health, and one `/wound` or `/heal`": limits.HEALTH,
    "Undo": f"{limits.UNDO_STEPS} steps",
    "A scenario": f"{grid.MAX_SIZE} by {grid.MAX_SIZE} squares, and {scenario.MAX_BYTES // 1024} KB",
    "A `/roll`": f"{notation.ROLL_LENGTH} characters and {notation.ROLL_DICE:,} dice, added dice included",
    "Table dice for one action": f"{limits.TABLE_DICE:,}",
    "A campaign file": f"{limits.CAMPAIGN_FILE_BYTES >> 20} MB; see [more](campaigns.md#limits)",
}


def entry_lines(entry: RuleEntry) -> list[str]:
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


def command_lines(command: app_commands.Command) -> list[str]:
    usage = " ".join(option.name if option.required else f"[{option.name}]" for option in command.parameters)
    anywhere = (
        " Works wherever you have installed the app."
        if (command.root_parent or command).allowed_installs
        else ""
    )
    lines = [
        f"### `{f'/{command.qualified_name} {usage}'.strip()}`",
        "",
        f"{command.description}.{anywhere}",
        "",
    ]
    for option in command.parameters:
        choices = ", ".join(choice.name for choice in option.choices)
        default = f" (default {option.default})" if option.default else ""
        lines.append(
            f"- `{option.name}`: {option.description}{default}" + (f". One of: {choices}" if choices else "")
        )
    return lines + ([""] if command.parameters else [])


def command_page() -> str:
    lines = [
        "<!-- Made from the cogs by `python -m docs.generate`. Edit their docstrings. -->",
        "",
        "# Commands",
        "",
        "Brackets mark what may be left out. Names, weapons, modifiers and topics "
        "autocomplete, and can be typed too.",
        "",
    ]
    for cog in every_cog():
        found = [c for top in cog.__cog_app_commands__ for c in getattr(top, "commands", [top])]
        lines += [f"## {cog.__doc__}", ""] if found else []
        lines += [line for command in found for line in command_lines(command)]
    lines += ["## Limits", "", "| What | At most |", "|---|---|"]
    return "\n".join([*lines, *(f"| {what} | {most} |" for what, most in LIMITS.items()), ""])


def pages() -> dict[Path, str]:
    """Every generated page, and what it should hold."""
    games = {DOCS / "games" / f"{key}.md": game_page(rulebook.book(key)) for key in rulebook.book_keys()}
    return games | {DOCS / "commands.md": command_page()}


def main() -> None:
    for path, text in pages().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
