"""The buttons and boxes that correct a list or a character, without its being typed again."""

from msgspec.structs import replace

from cogs.support import context, drafts
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import controls, ids
from cogs.ui.characters.character_ids import CorrectText, NameCharacter, NameForce, Respell, SaveAgain
from cogs.ui.characters.character_replies import Guesses, character_reply, guess_buttons, unchanged_fighters
from cogs.ui.characters.registering import BOX, Typed, register
from cogs.ui.reply import mark_saved, send, update
from umpire.games.registry import GAMES
from umpire.limits import NAME_LENGTH
from umpire.roster import list_slips
from umpire.services import importing
from umpire.text.words import read_name

_BOXES = 5


class CharacterCorrections(BaseCog):
    @handles_control
    async def correct_text(self, interaction: Interaction, control: CorrectText, *boxes: str) -> None:
        """Open the text for correcting, or take it back. A long one has a box for each early slip."""
        typed = drafts.load(interaction, control.draft, Typed)
        is_short = len(typed.text) <= BOX
        if boxes:
            by_slip = dict(zip(typed.slips, boxes, strict=False))
            text = boxes[0] if is_short else list_slips.rewritten(typed.text, by_slip)
            await register(interaction, replace(typed, text=text), control.draft)
            return
        modal, lines = (
            controls.Modal(f"Correct it for {GAMES[typed.game].title}", control),
            typed.text.splitlines(),
        )
        if is_short:
            first = typed.slips[0] if typed.slips else None
            about = f"Line {first.first}: {' '.join(first.why.split())}" if first else ""
            modal.ask("Profiles" if typed.purpose == "import" else "Profile", BOX, "", typed.text, about)
        for slip in [] if is_short else typed.slips[:_BOXES]:
            hint, about = "Leave it empty to leave the line out", " ".join(slip.why.split())
            modal.ask(f"Line {slip.first}", BOX, hint, slip.text(lines)[:BOX], about, required=False)
        await interaction.response.send_modal(modal)

    @handles_control
    async def respell(self, interaction: Interaction, control: Respell) -> None:
        typed = drafts.load(interaction, control.draft, Typed)
        pairs = list_slips.suggestions(typed.text, typed.slips)
        chosen = pairs if control.suggestion is None else pairs[control.suggestion : control.suggestion + 1]
        text = list_slips.respelt(typed.text, typed.slips, chosen)
        await register(interaction, replace(typed, text=text), control.draft)

    @handles_control
    async def save_again(self, interaction: Interaction, control: SaveAgain) -> None:
        typed = drafts.load(interaction, control.draft, Typed)
        if control.how == "replacing":
            typed.replace = True
        elif control.how == "without slips":
            typed.text = list_slips.rewritten(typed.text, dict.fromkeys(typed.slips, ""))
        elif control.how == "without force":
            typed.title = ""
        await register(interaction, typed, control.draft)

    @handles_control
    async def name_character(
        self, interaction: Interaction, control: NameCharacter, name: str | None = None
    ) -> None:
        typed = drafts.load(interaction, control.draft, Typed)
        if name is None:
            await interaction.response.send_modal(
                controls.Modal("Name the character", control).ask("Name", NAME_LENGTH)
            )
            return
        await register(interaction, replace(typed, text=f"{read_name(name)}: {typed.text}"), control.draft)

    @handles_control
    async def name_force(self, interaction: Interaction, control: NameForce, name: str | None = None) -> None:
        typed = drafts.load(interaction, control.draft, Typed)
        if name is None:
            modal = controls.Modal("Save as a force", control).ask("The force’s name", NAME_LENGTH)
            await interaction.response.send_modal(modal)
            return
        # Leave to overwrite characters was not leave to overwrite a force of this name.
        typed = replace(typed, title=read_name(name, "force’s name"), replace=False)
        await register(interaction, typed, control.draft)

    @handles_control
    async def correct_guess(self, interaction: Interaction, control: ids.CorrectGuess) -> None:
        offer, owner = drafts.load(interaction, control.draft, Guesses), context.owner(interaction)
        game, (whose, name) = GAMES[offer.game], offer.rows[control.row]
        character, note = importing.correct_guess(
            self.store, owner, game, whose, name, control.kind, offer.force
        )
        held = {it.name: it for it in self.store.roster.own(owner, game.key)}
        footer = f"{note} {unchanged_fighters(interaction, game, whose)}".strip()
        verdict = f"{whose} is changed: {name} is {control.kind}"
        reply = character_reply(verdict, game, character, footer=footer)
        reply.rows = guess_buttons(
            interaction, game, [held[it] for it in offer.characters if it in held], offer.force
        )
        mark_saved(interaction)
        await (send if offer.keep_reply else update)(interaction, reply)
