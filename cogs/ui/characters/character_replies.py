"""Showing a character, with the buttons that edit it and that correct the reader's guesses."""

from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from cogs.support import context, drafts
from cogs.support.base import Interaction
from cogs.ui import controls, ids, text
from cogs.ui.builder.ids import BuildCharacter
from cogs.ui.reply import Reply
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.roster import costs
from umpire.roster.forces import Character
from umpire.roster.recruits import Precedence
from umpire.services import characters
from umpire.text.words import clip, listing

# A message has five rows, and one is left for other buttons.
_ROWS = 4


class Guesses(Struct, forbid_unknown_fields=True):
    """The draft behind the buttons that correct the reader's guesses."""

    game: str
    characters: list[str]
    """Those that the reply was about."""
    rows: list[tuple[str, str]]
    """For each row of buttons, a character and the name in its line that was guessed at."""
    force: str = ""
    """The force that was saved with them, which is corrected too."""
    keep_reply: bool = False
    """Whether the reply has other buttons, which redrawing it would lose."""


def character_reply(
    verdict: str, game: Game, character: Character, remarks: Sequence[str] | None = None, footer: str = ""
) -> Reply:
    """Show a character, with these remarks or else its own. One that no longer reads is shown as stored."""
    try:
        sheet = game.sheet(character.details)
        ours = not sheet.fixture and game.points(sheet.profile) is None
        cost = f"It costs {costs.of_sheet(game, sheet):,} house points, which are Umpire’s own." * ours
        notes = [*game.about(sheet.profile), cost, *(sheet.remarks if remarks is None else remarks)]
    except Refusal as refusal:
        notes = [f"It cannot fight until its line is corrected. {refusal}", *(remarks or ())]
    lines = [game.line(character.name, character.details), *notes]
    advice = [text.escape(footer)] if footer else []
    words = text.fit([text.bold(verdict), *map(text.escape, filter(None, lines)), *advice], text.MESSAGE)
    return Reply(words, private=True)


def unchanged_fighters(interaction: Interaction, game: Game, name: str) -> str:
    """Warn that a change to a character does not reach the member's campaign fighters of that name."""
    called = context.fighters(interaction).called(game, name)
    labels = [it.label for it in called if it.precedence is Precedence.OWN_FIGHTER]
    return (
        f"Campaign fighters keep their own lines. Not changed: {listing(labels, most=4)}." if labels else ""
    )


def guess_buttons(
    interaction: Interaction,
    game: Game,
    about: Sequence[Character],
    force: str = "",
    keep_reply: bool = False,
) -> list[controls.Row]:
    """Make a row of buttons for each of the first few names that the reader guessed at."""
    doubtful = (
        (c.name, name, list(kinds)) for c in about for name, kinds in characters.guesses(game, c).items()
    )
    if not (shown := list(islice(doubtful, _ROWS))):
        return []
    names = [character.name for character in about]
    rows = [(whose, name) for whose, name, _ in shown]
    draft = drafts.save(interaction, Guesses(game.key, names, rows, force, keep_reply))
    return [
        [
            controls.button(
                f"{f'{clip(whose, 20)}: ' if len(names) > 1 else ''}{clip(name, 30)} is {kind}",
                ids.CorrectGuess(draft, row, kind),
            )
            for kind in kinds
        ]
        for row, (whose, name, kinds) in enumerate(shown)
    ]


def edit_button(game: Game, character: Character, label: str = "Edit") -> controls.Component:
    return controls.button(label, BuildCharacter(game.key, ids.name_id(character.name)))
