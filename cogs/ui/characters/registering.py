"""Reading and saving a list, a line or an edit. If that fails, buttons offer to correct the text."""

from typing import Literal

import discord
from msgspec import Struct
from msgspec.structs import replace

from cogs.support import context, drafts
from cogs.support.base import Interaction
from cogs.ui import controls, text
from cogs.ui.characters.character_ids import CorrectText, NameCharacter, NameForce, Respell, SaveAgain
from cogs.ui.characters.character_replies import character_reply, guess_buttons, unchanged_fighters
from cogs.ui.reply import Answer, Reply, Upload, mark_saved, run_in_worker, send, update
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.roster import amending, costs, forces, list_slips, titles
from umpire.roster.forces import Character, Force, size_of
from umpire.roster.list_slips import ListSlips, Slip
from umpire.services import character_lookup, characters, importing, overwriting
from umpire.services.forces import name_from
from umpire.store.roster import RosterEntry
from umpire.text.words import clip, count, listing

BOX = 4000
"""The most that one box of a modal holds."""
_SUGGESTIONS = 10
_NOT_SAVED = {
    "nothing": "Nothing was imported.",
    "characters": "The force was not saved. Its characters are still registered.",
    "force": "Your characters were not replaced.",
}


class Typed(Struct, forbid_unknown_fields=True):
    """What a member gave, and the draft that keeps it until it is saved."""

    game: str
    text: str
    purpose: Literal["import", "add", "edit"] = "import"
    replace: bool = False
    editing: str = ""
    """The name of the character that an edit is for."""
    title: str | None = None
    """The force's name, in place of the list's own. If it is empty, no force is saved."""
    slips: list[Slip] = []
    saved: Literal["nothing", "characters", "force"] = "nothing"
    """What an earlier step saved of this list."""
    seen: list[str] | None = None
    """What the member had when replacing was offered. Anything newer is asked about again."""


class _Nameless(Refusal):
    """Details that read well, but came with no name."""


async def register(interaction: Interaction, typed: Typed, draft: int | None = None) -> None:
    """Save what was typed, or say why not. A `draft` is used up, and its message redrawn."""
    force = None
    if typed.purpose == "import":
        answer = Answer.PRIVATE if draft is None else Answer.UPDATE
        force = await run_in_worker(interaction, lambda: _read_list(typed), answer)
    if draft is not None:
        # A second press may have used it while the list was being read.
        drafts.load(interaction, draft, Typed)
    try:
        if isinstance(force, Refusal):
            raise force
        if force:
            reply = _import(interaction, typed, force)
        else:
            reply = _add(interaction, typed) if typed.purpose == "add" else _edit(interaction, typed)
        mark_saved(interaction)
    except Refusal as refusal:
        reply = _refused(interaction, typed, refusal, force.title if isinstance(force, Force) else "")
    if draft is None:
        await send(interaction, reply)
        return
    await update(interaction, reply)
    drafts.drop(interaction, draft)


def _read_list(typed: Typed) -> Force | Refusal:
    try:
        return forces.read_force(GAMES[typed.game], typed.text)
    except Refusal as refusal:
        return refusal


def _snapshot(interaction: Interaction, typed: Typed) -> list[str]:
    return overwriting.snapshot(interaction.client.store, context.owner(interaction), GAMES[typed.game])


def _save(interaction: Interaction, typed: Typed, new: list[Character], title: str) -> importing.Saved:
    store, owner, game = interaction.client.store, context.owner(interaction), GAMES[typed.game]
    if typed.replace and typed.seen is not None:
        names = (it.name for it in new)
        if changed := overwriting.changed_since(store, owner, game, typed.seen, names, name_from(title)):
            raise importing.Clash(
                f"You have changed {listing(changed, most=6)} since. Replacing would lose those changes."
            )
    return importing.save(store, owner, game, new, title, typed.replace)


def _add(interaction: Interaction, typed: Typed) -> Reply:
    game = GAMES[typed.game]
    try:
        character, remarks = forces.read_line(game, typed.text)
    except Refusal:
        forces.check_length(typed.text)
        if not game.split(typed.text) and titles.reads(game, typed.text):
            raise _Nameless(f"“{clip(typed.text, 60)}” only needs a name.") from None
        raise
    _save(interaction, typed, [character], "")
    if character.copies > 1:
        remarks.append(f"It is registered once. Ask for copies when you join, as in x{character.copies}.")
    footer = unchanged_fighters(interaction, game, character.name) if typed.replace else ""
    reply = character_reply(f"{character.name} is registered", game, character, remarks, footer)
    reply.rows = guess_buttons(interaction, game, [character])
    return reply


def _edit(interaction: Interaction, typed: Typed) -> Reply:
    store, owner, game = interaction.client.store, context.owner(interaction), GAMES[typed.game]
    own = [RosterEntry(game.key, it) for it in store.roster.own(owner, game.key)]
    entry = character_lookup.find(own, typed.editing)
    character, remarks = amending.amend(game, entry.character, typed.text)
    characters.change(store, owner, entry, character)
    remarks.append(f"It was {character_lookup.line(entry)}")
    footer = unchanged_fighters(interaction, game, entry.character.name)
    reply = character_reply(f"{character.name} is changed", game, character, remarks, footer)
    reply.rows = guess_buttons(interaction, game, [character])
    return reply


def _import(interaction: Interaction, typed: Typed, read: Force) -> Reply:
    game = GAMES[typed.game]
    title = read.title if typed.title is None else typed.title
    force, unchanged = _save(interaction, typed, read.characters, title)
    registered = [it for it in read.characters if it not in unchanged] if unchanged else read.characters
    lines, buttons = [], []
    if force:
        models = count(size_of(force.characters), "model")
        cost = costs.in_words(game, force.characters)
        lines.append(f"The force {force.title} is saved: {models}, {cost}. Join a battle by that name.")
    elif typed.saved != "force" and any(it.copies > 1 for it in read.characters):
        again = replace(typed, slips=[], saved="characters")
        lines.append("Each is registered once. To keep the counts, save the list as a force.")
        buttons.append(controls.button("Save as a force…", NameForce(drafts.save(interaction, again))))
    if unchanged:
        names = listing((it.name for it in unchanged), most=6)
        lines.append(f"Your characters keep their other details for {names}. The force has the list’s.")
        # With its title, a late press would overwrite the force, which may have been edited since.
        again = replace(typed, slips=[], title="", saved="force", seen=_snapshot(interaction, typed))
        control = SaveAgain(drafts.save(interaction, again), "replacing")
        buttons.append(controls.button("Replace my characters too", control))
    heading = text.bold(f"{count(len(registered), 'character')} registered")
    words = text.fit([heading, *(text.escape(it) for it in lines + read.remarks)], text.MESSAGE)
    profiles = [
        text.escape(game.line(it.name + f" x{it.copies}" * (it.copies > 1), it.details))
        for it in read.characters
    ]
    embed = discord.Embed(description=text.fit(profiles, 4000, "/character list has them all."))
    guesses = guess_buttons(interaction, game, registered, force.title if force else "", bool(buttons))
    return Reply(words, [*guesses, buttons], embed, private=True)


def _refused(interaction: Interaction, typed: Typed, refusal: Refusal, title: str) -> Reply:
    """Tell every slip, and offer each way on that needs no retyping."""
    found = refusal.slips if isinstance(refusal, ListSlips) else []
    if typed.purpose != "import":
        found = [Slip(1, 1, str(refusal), list_slips.suggested_by(refusal))]
    if isinstance(refusal, importing.Clash):
        typed = replace(typed, replace=False, seen=_snapshot(interaction, typed))
    elif typed.replace and typed.seen is None:
        typed = replace(typed, seen=_snapshot(interaction, typed))
    draft = drafts.save(interaction, replace(typed, slips=found))
    pairs = list_slips.suggestions(typed.text, found)
    respellings = [
        controls.button(f"{clip(word, 30)} → {clip(meant, 30)}", Respell(draft, number), controls.GREEN)
        for number, (word, meant) in enumerate(pairs[:_SUGGESTIONS])
    ]
    ways = []
    if isinstance(refusal, _Nameless):
        ways.append(controls.button("Name it", NameCharacter(draft), controls.GREEN))
    if pairs[1:]:
        ways.append(
            controls.button(f"Make all {len(pairs)} corrections", Respell(draft, None), controls.GREEN)
        )
    if found or len(typed.text) <= BOX:
        ways.append(controls.button("Correct it", CorrectText(draft), controls.PRIMARY))
    if isinstance(refusal, importing.Clash):
        ways.append(controls.button("Replace mine", SaveAgain(draft, "replacing"), controls.DANGER))
        ways += [controls.button("Use another name…", NameForce(draft))] if title or typed.title else []
    elif isinstance(refusal, ListSlips):
        label = "Leave those lines out" if found[1:] else "Leave it out"
        ways.append(controls.button(label, SaveAgain(draft, "without slips")))
    elif title or not ways or "limit" in str(refusal):
        ways.append(controls.button("Try again", SaveAgain(draft, "as it is")))
    if isinstance(refusal, importing.NoRoomForForce) and typed.saved == "nothing":
        ways.append(controls.button("Register without a force", SaveAgain(draft, "without force")))
    lines = [_NOT_SAVED[typed.saved]] * (typed.purpose == "import") + str(refusal).splitlines()
    reply = Reply("\n".join(map(text.escape, lines)), [respellings[:5], respellings[5:], ways], private=True)
    if text.size(reply.text) > text.MESSAGE:
        every = (f"Line {slip.first}: {why}\n" for slip in found for why in slip.why.splitlines())
        reply.uploads.append(Upload("slips.txt", "".join(every).encode("utf-8-sig")))
        reply.text = text.fit(reply.text.splitlines(), text.MESSAGE, "The file has them all.")
    return reply
