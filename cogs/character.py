"""/character: a member's own roster."""

from contextlib import suppress
from itertools import groupby

import discord
from discord import app_commands

from cogs.support import context, drafts, options, questions
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import controls, ids, text
from cogs.ui.builder.opening import build_character
from cogs.ui.characters.character_replies import character_reply, edit_button, guess_buttons
from cogs.ui.characters.registering import BOX, Typed, register
from cogs.ui.reply import Reply, Upload, send, send_saved, update, uploaded_text
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import FORCE_FILE_BYTES
from umpire.roster.forces import Character
from umpire.roster.recruits import NO_CAMPAIGN, Precedence
from umpire.services import character_lookup, characters
from umpire.store.roster import RosterEntry
from umpire.text import lookup
from umpire.text.words import clip, count, fold, listing

_PAGE = 15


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
            model = names.fielded[names.models.index(found)]
            present = Character(found.name, model.sheet.text, marks=model.marks)
            return RosterEntry(key, present), "As in this battle."
        return RosterEntry(key, found), fighters.which(GAMES[key], found, names.known)
    return None


def _as_typed(entry: RosterEntry) -> RosterEntry:
    """Give an entry without its derived values, so that they follow any change made to the file."""
    game, details = GAMES[entry.game], entry.character.details
    with suppress(Refusal):
        details = game.without_derived(details, game.sheet(details).profile)
    return RosterEntry(entry.game, Character(entry.character.name, details))


def _in_each_game(namesakes: list[RosterEntry]) -> Reply:
    """Show a member's characters of one name, which are in several games."""
    lines, buttons = [], []
    for key, character in namesakes:
        game = GAMES[key]
        lines.append(text.bold(f"{character.name}, for {game.title}"))
        lines.append(text.escape(game.line(character.name, character.details)))
        buttons.append(edit_button(game, character, f"Edit for {game.title}"))
    return Reply(text.fit(lines, text.MESSAGE), [buttons[:5], buttons[5:10]], private=True)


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
        self, interaction: Interaction, game: options.WhichGame, profile: options.ProfileLine | None = None
    ) -> None:
        """Register a character

        Args:
            game: Which game it is for
            profile: One line: its name, a colon, and its details. Leave it out to build one by menus
        """
        if profile is None:
            await build_character(interaction, game)
        else:
            await register(interaction, Typed(game.key, profile, "add"))

    @group.command(name="import")
    async def import_(
        self,
        interaction: Interaction,
        game: options.WhichGame,
        file: discord.Attachment | None = None,
        replace: bool = False,
    ) -> None:
        """Register a list, from a file or a paste box. One with a title is saved as a force too

        Args:
            game: Which game it is for
            file: A list as text, or CSV under a header row. Leave it out to paste
            replace: Overwrite your characters, and your force, of the same names
        """
        if file is None:
            await self.paste(interaction, ids.PasteProfiles(game.key, replace))
        else:
            profiles = await uploaded_text(interaction, file, FORCE_FILE_BYTES)
            await register(interaction, Typed(game.key, profiles, replace=replace))

    @handles_control
    async def paste(
        self, interaction: Interaction, control: ids.PasteProfiles, lines: str | None = None
    ) -> None:
        """Open the paste box, or import what was pasted into it."""
        game = GAMES[control.game]
        if lines is not None:
            await register(interaction, Typed(game.key, lines, replace=control.replace))
            return
        about = "A list, or a spreadsheet’s cells under a header row. A title on top saves it as a force"
        modal = controls.Modal(f"Import for {game.title}", control)
        before = "" if control.draft is None else drafts.load(interaction, control.draft, str)
        await interaction.response.send_modal(modal.ask("Profiles", BOX, game.example, before, about))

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
        nearest, name = _namesake(interaction, name, entries), name.removesuffix(NO_CAMPAIGN)
        own = lookup.exactly(name, entries, lambda entry: entry.character.name)
        if own[1:] and not nearest:
            await send(interaction, _in_each_game(own))
            return
        entry, which = nearest or (character_lookup.find_anywhere(entries, running, name), "")
        game, character = GAMES[entry.game], entry.character
        marks = f" with {listing(character.marks, most=6)}" if character.marks else ""
        reply = character_reply(f"{character.name}{marks}, for {game.title}", game, character, footer=which)
        if entry in entries:
            reply.rows = [*guess_buttons(interaction, game, [character]), [edit_button(game, character)]]
        await send(interaction, reply)

    @group.command()
    async def edit(
        self, interaction: Interaction, name: options.OwnCharacter, profile: options.ProfileLine
    ) -> None:
        """Change one of your characters. Battles that it is in keep it as it was

        Args:
            name: Which one
            profile: What changes, such as Body 6, or its whole new line
        """
        entry = character_lookup.find(self._entries(interaction), name)
        await register(interaction, Typed(entry.game, profile, "edit", editing=entry.character.name))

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
        await send_saved(
            interaction, character_reply(verdict, GAMES[entry.game], entry.character, [], remark)
        )

    @group.command()
    async def export(self, interaction: Interaction, game: options.WhichGame | None = None) -> None:
        """Download your characters, a file a game, ready to import again

        Args:
            game: Only those of this game
        """
        entries = self._entries(interaction, game)
        uploads = [
            Upload(f"{key}.txt", character_lookup.export(map(_as_typed, group)))
            for key, group in groupby(entries, lambda entry: entry.game)
        ]
        heading = text.bold(count(len(entries), "character"))
        await send(interaction, Reply(heading, uploads=uploads, private=True))
