"""/character: a member's own roster."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby, islice

import discord
from discord import app_commands
from msgspec import Struct

from cogs.support import context, drafts, options, questions
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import controls, failures, ids, text
from cogs.ui.reply import (
    Answer,
    Reply,
    Upload,
    mark_saved,
    run_in_worker,
    send,
    send_saved,
    update,
    uploaded_text,
)
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import FORCE_FILE_BYTES
from umpire.roster import forces
from umpire.roster.forces import Character
from umpire.roster.recruits import NO_CAMPAIGN, Precedence
from umpire.services import character_lookup, characters
from umpire.store.roster import RosterEntry
from umpire.text.words import clip, count, fold, listing

_PAGE = 15
_ROWS = 5


class _Guesses(Struct, forbid_unknown_fields=True):
    """The draft behind the buttons that correct the reader's guesses."""

    game: str
    characters: list[str]
    """Those that the reply was about."""
    rows: list[tuple[str, str]]
    """For each row of buttons, a character and the name in its line that was guessed at."""


def _character_reply(
    verdict: str, game: Game, character: Character, remarks: Sequence[str] | None = None, footer: str = ""
) -> Reply:
    """Show a character, with these remarks or else its own. One that no longer reads is shown as stored."""
    try:
        sheet = game.sheet(character.details)
        notes = [*game.about(sheet.profile), *(sheet.remarks if remarks is None else remarks)]
    except Refusal as refusal:
        notes = [f"It cannot fight until its line is corrected. {refusal}", *(remarks or ())]
    lines = [game.line(character.name, character.details), *notes]
    words = text.fit([text.bold(verdict), *map(text.escape, filter(None, [*lines, footer]))], text.MESSAGE)
    return Reply(words, private=True)


def _namesake(
    interaction: Interaction, name: str, entries: list[RosterEntry]
) -> tuple[RosterEntry, str] | None:
    """If a campaign fighter has this name, return whom a ruling would take it for, and a note."""
    fighters, running, wanted = context.fighters(interaction), questions.battle(interaction), fold(name)
    called = {key: near[0].precedence for key, game in GAMES.items() if (near := fighters.called(game, name))}
    if not called:
        return None
    # The nearest namesake may belong to another game than any fighter's.
    fielded = [running.game] if running and any(fold(it.name) == wanted for it in running.models) else []
    own = [entry.game for entry in entries if fold(entry.character.name) == wanted]
    mine = [key for key, precedence in called.items() if precedence is Precedence.OWN_FIGHTER]
    keys = fielded or mine or own or sorted(called, key=called.__getitem__)
    if keys is own and own[1:]:
        return None
    for key in keys:
        names = questions.names(interaction, GAMES[key])
        if not (found := names.whole(name)):
            continue
        if found in names.models:
            marks = names.fielded[names.models.index(found)].marks
            return RosterEntry(key, Character(found.name, found.details, marks=marks)), "As in this battle."
        return RosterEntry(key, found), fighters.which(GAMES[key], found, names.known)
    return None


def _unchanged_fighters(interaction: Interaction, game: Game, name: str) -> str:
    """Warn that a change to a character does not reach the member's campaign fighters of that name."""
    called = context.fighters(interaction).called(game, name)
    labels = [it.label for it in called if it.precedence is Precedence.OWN_FIGHTER]
    return (
        f"Campaign fighters keep their own lines. Not changed: {listing(labels, most=4)}." if labels else ""
    )


def _as_typed(entry: RosterEntry) -> RosterEntry:
    """Give an entry without its derived values, so that they follow any change made to the file."""
    game, details = GAMES[entry.game], entry.character.details
    with suppress(Refusal):
        details = game.without_derived(details, game.sheet(details).profile)
    return RosterEntry(entry.game, Character(entry.character.name, details))


def _guess_buttons(interaction: Interaction, game: Game, about: Sequence[Character]) -> list[controls.Row]:
    """Make a row of buttons for each of the first few names that the reader guessed at."""
    doubtful = (
        (c.name, name, list(kinds)) for c in about for name, kinds in characters.guesses(game, c).items()
    )
    if not (shown := list(islice(doubtful, _ROWS))):
        return []
    names = [character.name for character in about]
    draft = drafts.save(interaction, _Guesses(game.key, names, [(whose, name) for whose, name, _ in shown]))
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


def _about_copies(added: list[Character]) -> list[str]:
    several = [character.name for character in added if character.copies > 1]
    advice = "registered once. Ask for copies when you join, as in x6."
    return [f"{listing(several)}: {advice}"] if several else []


class CharacterCommands(BaseCog):
    """Characters"""

    group = app_commands.Group(name="character", description="Your characters on this server")

    def _entries(self, interaction: Interaction, game: Game | None = None) -> list[RosterEntry]:
        entries = self.store.roster.entries(context.owner(interaction))
        if not (entries := [entry for entry in entries if not game or entry.game == game.key]):
            what = f"{game.title} characters" if game else "characters"
            raise Refusal(f"You have no {what} here yet. Use /character add, or /character import.")
        return entries

    @group.command()
    async def add(
        self, interaction: Interaction, game: options.WhichGame, profile: options.ProfileLine
    ) -> None:
        """Register a character

        Args:
            game: Which game it is for
            profile: One line: its name, a colon, and its details
        """
        character, remarks = forces.read_line(game, profile)
        characters.add(self.store, context.owner(interaction), game, [character])
        remarks += _about_copies([character])
        reply = _character_reply(f"{character.name} is registered", game, character, remarks)
        reply.rows = _guess_buttons(interaction, game, [character])
        await send_saved(interaction, reply)

    @handles_control
    async def correct_guess(self, interaction: Interaction, control: ids.CorrectGuess) -> None:
        offer, owner = drafts.load(interaction, control.draft, _Guesses), context.owner(interaction)
        game, (whose, name) = GAMES[offer.game], offer.rows[control.row]
        character = characters.correct_guess(self.store, owner, game, whose, name, control.kind)
        held = {it.name: it for it in self.store.roster.own(owner, game.key)}
        footer = _unchanged_fighters(interaction, game, whose)
        verdict = f"{whose} is changed: {name} is {control.kind}"
        reply = _character_reply(verdict, game, character, footer=footer)
        reply.rows = _guess_buttons(interaction, game, [held[it] for it in offer.characters if it in held])
        mark_saved(interaction)
        await update(interaction, reply)

    @group.command(name="import")
    async def import_(
        self,
        interaction: Interaction,
        game: options.WhichGame,
        file: discord.Attachment | None = None,
        replace: bool = False,
    ) -> None:
        """Register a whole force, from a file or a paste box

        Args:
            game: Which game it is for
            file: Text with a profile a line, or CSV under a header row. Leave it out to paste
            replace: Overwrite your characters of the same names
        """
        if file is None:
            await self.paste(interaction, ids.PasteProfiles(game.key, replace))
        else:
            profiles = await uploaded_text(interaction, file, FORCE_FILE_BYTES)
            await self._import(interaction, game, profiles, replace)

    @handles_control
    async def paste(
        self, interaction: Interaction, control: ids.PasteProfiles, lines: str | None = None
    ) -> None:
        """Open the paste box, or import what was pasted into it."""
        game = GAMES[control.game]
        if lines is None:
            before = "" if control.draft is None else drafts.load(interaction, control.draft, str)
            about = "One a line, or a spreadsheet’s cells under a header row"
            modal = controls.Modal(f"Import for {game.title}", control)
            await interaction.response.send_modal(modal.ask("Profiles", 4000, game.example, before, about))
            return
        try:
            await self._import(interaction, game, lines, control.replace)
        except Refusal as refusal:
            again = ids.PasteProfiles(game.key, control.replace, drafts.save(interaction, lines))
            reply = failures.refusal(refusal)
            reply.rows = [[controls.button("Correct it", again, controls.PRIMARY)]]
            await send(interaction, reply)

    async def _import(self, interaction: Interaction, game: Game, profiles: str, replace: bool) -> None:
        try:
            force = await run_in_worker(
                interaction, lambda: forces.read_force(game, profiles), Answer.PRIVATE
            )
            characters.add(self.store, context.owner(interaction), game, force.characters, replace)
        except Refusal as refusal:
            raise Refusal(f"Nothing was imported.\n{refusal}") from None
        lines = force.remarks + _about_copies(force.characters)
        lines += [game.line(it.name, it.details) for it in force.characters]
        heading = text.bold(f"{count(len(force.characters), 'character')} registered")
        words = text.fit([heading, *map(text.escape, lines)], text.MESSAGE, "/character list has them all.")
        rows = _guess_buttons(interaction, game, force.characters)
        await send_saved(interaction, Reply(words, rows, private=True))

    @group.command(name="list")
    async def list_(self, interaction: Interaction, game: options.WhichGame | None = None) -> None:
        """List your characters

        Args:
            game: Only those of this game
        """
        await send(interaction, self._page(interaction, game, 0))

    @handles_control
    async def turn_page(self, interaction: Interaction, control: ids.ListCharacters) -> None:
        await update(interaction, self._page(interaction, GAMES.get(control.game or ""), control.page))

    def _page(self, interaction: Interaction, game: Game | None, page: int) -> Reply:
        entries = self._entries(interaction, game)
        pages = -(-len(entries) // _PAGE)
        page %= pages
        lines = []
        for key, group in groupby(entries[page * _PAGE : (page + 1) * _PAGE], lambda entry: entry.game):
            lines.append(text.bold(GAMES[key].title))
            lines += [f"• {text.escape(clip(character_lookup.line(entry), 110))}" for entry in group]
        heading, buttons = text.bold(f"You have {count(len(entries), 'character')}"), []
        if pages > 1:
            heading += f" (page {page + 1} of {pages})"
            for word, to in ("Previous", page - 1), ("Next", page + 1):
                buttons.append(controls.button(word, ids.ListCharacters(game.key if game else None, to)))
        return Reply(heading, [buttons], discord.Embed(description=text.fit(lines, 4000)), private=True)

    @group.command()
    async def show(self, interaction: Interaction, name: options.OwnCharacter) -> None:
        """Show a character, a campaign fighter or a model in this battle

        Args:
            name: Which one
        """
        entries = self.store.roster.entries(context.owner(interaction))
        running = None if name.endswith(NO_CAMPAIGN) else context.running_battle(interaction)
        entry, which = _namesake(interaction, name, entries) or (
            character_lookup.find_anywhere(entries, running, name.removesuffix(NO_CAMPAIGN)),
            "",
        )
        game, character = GAMES[entry.game], entry.character
        marks = f" with {listing(character.marks, most=6)}" if character.marks else ""
        reply = _character_reply(f"{character.name}{marks}, for {game.title}", game, character, footer=which)
        reply.rows = _guess_buttons(interaction, game, [character] if entry in entries else [])
        await send(interaction, reply)

    @group.command()
    async def edit(
        self, interaction: Interaction, name: options.OwnCharacter, profile: options.ProfileLine
    ) -> None:
        """Change one of your characters. Battles that it is in keep it as it was

        Args:
            name: Which one
            profile: Its new line. With details alone, it keeps its name
        """
        entry = character_lookup.find(self._entries(interaction), name)
        game = GAMES[entry.game]
        character, remarks = characters.edit(self.store, context.owner(interaction), entry, profile)
        remarks.append(f"It was {character_lookup.line(entry)}")
        footer = _unchanged_fighters(interaction, game, entry.character.name)
        reply = _character_reply(f"{character.name} is changed", game, character, remarks, footer)
        reply.rows = _guess_buttons(interaction, game, [character])
        await send_saved(interaction, reply)

    @group.command()
    async def remove(self, interaction: Interaction, name: options.OwnCharacter) -> None:
        """Remove one of your characters. Battles that it is in keep it

        Args:
            name: Which one
        """
        entry = character_lookup.find(self._entries(interaction), name)
        characters.remove(self.store, context.owner(interaction), entry)
        remark = "To have it back, give that line to /character add."
        verdict = f"{entry.character.name} is removed"
        await send_saved(interaction, _character_reply(verdict, GAMES[entry.game], entry.character, [remark]))

    @group.command()
    async def export(self, interaction: Interaction, game: options.WhichGame | None = None) -> None:
        """Download your characters, a file a game, ready to import again

        Args:
            game: Only those of this game
        """
        entries = self._entries(interaction, game)
        context.need_uploads(interaction)
        uploads = [
            Upload(f"{key}.txt", character_lookup.export(map(_as_typed, group)))
            for key, group in groupby(entries, lambda entry: entry.game)
        ]
        heading = text.bold(count(len(entries), "character"))
        await send(interaction, Reply(heading, uploads=uploads, private=True))
