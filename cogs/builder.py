"""The handlers of the builder's controls."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from random import Random

from cogs.support import context
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import controls
from cogs.ui.builder import draft as builder_drafts
from cogs.ui.builder import figure_menus, ids, opening
from cogs.ui.builder.draft import BuilderDraft
from cogs.ui.builder.screens import Screen
from cogs.ui.cards import announcing
from cogs.ui.ids import name_id
from cogs.ui.lobby import joining
from cogs.ui.reply import Answer, mark_saved, run_in_worker, update, update_controls
from cogs.ui.rulings.ruling_use import named
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import NAME_LENGTH
from umpire.roster import costs, made_up
from umpire.roster.forces import Force
from umpire.services import building, forces, overwriting
from umpire.text.words import fold, read_name

_OUT_OF_DATE = "That was out of date, so nothing has changed. This is your draft as it stands."


async def _redraw(interaction: Interaction, id: int, draft: BuilderDraft, note: str = "") -> None:
    await update(interaction, Screen(interaction, id, draft).reply(note))


async def _keep_and_redraw(interaction: Interaction, id: int, draft: BuilderDraft, note: str = "") -> None:
    builder_drafts.keep(interaction, id, draft)
    await _redraw(interaction, id, draft, note)


@asynccontextmanager
async def _refusals_shown(interaction: Interaction, id: int) -> AsyncIterator[None]:
    """Answer a refusal with the draft as it is stored, and the reason above it."""
    try:
        yield
    except Refusal as why:
        await _redraw(interaction, id, builder_drafts.load(interaction, id), str(why))


async def _clear_menu(interaction: Interaction) -> None:
    """Redraw a menu that the builder was chosen from, or a client would not send that entry again."""
    if "values" not in (interaction.data or ()):
        return
    stored = context.running_battle(interaction)
    if not (stored and await announcing.redraw(interaction, stored, stored.version)):
        await update_controls(interaction)


def _current(interaction: Interaction, control: ids.OnBuilder) -> BuilderDraft:
    draft = builder_drafts.load(interaction, control.draft)
    if draft.version != control.drawn:
        raise Refusal(_OUT_OF_DATE)
    return draft


def _change_figure(draft: BuilderDraft, row: int, control: ids.UseBuilder) -> str:
    """Apply a control of the open figure. Return anything that the player must be told."""
    build, game = draft.build, draft.build.game
    if control.action == "change":
        before = game.sheet(build.figures[row].details).profile
        build.change(row, figure_menus.chosen(build.changes(row), control.name_id, control.number))
        if game.unpriced(before) != before:
            return "Its listed cost no longer holds, so it now has house points, which are Umpire’s own."
    elif control.action == "copies":
        build.set_copies(row, control.number)
    else:
        if control.action == "remove":
            build.remove(row)
            build.name = "" if build.single else build.name
        draft.show(None)
    return ""


def _name_box(control: ids.NameBuild, draft: BuilderDraft) -> controls.Modal:
    build = draft.build
    if draft.row is None:
        kind, name = "force", build.name
    else:
        kind, name = "figure", build.figures[draft.row].name
    modal = controls.Modal(f"Name the {'character' if build.single else kind}", control)
    return modal.ask("Name", NAME_LENGTH, filled=draft.typed.get(kind, name))


class Builder(BaseCog):
    @handles_control
    async def build_force(self, interaction: Interaction, control: ids.BuildForce) -> None:
        await _clear_menu(interaction)
        await opening.build_force(interaction, GAMES[control.game], control.points)

    @handles_control
    async def edit_force(self, interaction: Interaction, control: ids.EditForce) -> None:
        game, owner = GAMES[control.game], context.owner(interaction)
        names = (it.name for it in forces.entries(self.store, owner, game))
        name = next((it for it in names if name_id(it) == control.name_id), "")
        if not (force := name and forces.get(self.store, owner, game, name)):
            raise Refusal("You have no force of that name here. /force list shows yours.")
        await opening.edit(interaction, game, force.title, force.characters, single=False)

    @handles_control
    async def build_character(self, interaction: Interaction, control: ids.BuildCharacter) -> None:
        game = GAMES[control.game]
        if not control.name_id:
            return await opening.build_character(interaction, game)
        for character in self.store.roster.own(context.owner(interaction), game.key):
            if name_id(character.name) == control.name_id:
                return await opening.edit(interaction, game, character.name, [character], single=True)
        raise Refusal("You have no character of that name here. /character list shows yours.")

    @handles_control
    async def turn_page(self, interaction: Interaction, control: ids.PageBuilder) -> None:
        async with _refusals_shown(interaction, control.draft):
            draft = _current(interaction, control)
            draft.pages[control.menu] = control.page
            await _keep_and_redraw(interaction, control.draft, draft)

    @handles_control
    async def use(self, interaction: Interaction, control: ids.UseBuilder) -> None:
        async with _refusals_shown(interaction, control.draft):
            id, draft, note = control.draft, _current(interaction, control), ""
            build, game = draft.build, draft.build.game
            if draft.row is not None:
                note = _change_figure(draft, draft.row, control)
            elif control.action in ("start", "own"):
                own = partial(self.store.roster.own, context.owner(interaction), game.key)
                offered = own() if control.action == "own" else made_up.starts(game)
                build.add(named(control.name_id, offered, lambda it: it.name))
                draft.show(len(build.figures) - 1)
            elif control.action == "open":
                draft.show(control.number)
            elif control.action == "budget":
                build.points = control.number or None
            elif control.action == "surprise":
                fill = partial(
                    build.surprise, build.points or costs.usual_budget(game), Random(interaction.id)
                )
                await run_in_worker(interaction, fill, Answer.UPDATE)
                _current(interaction, control)
            elif found := builder_drafts.unfinished(interaction, build):
                id, draft = found
            else:
                raise Refusal("That draft has been saved since, or has expired.")
            await _keep_and_redraw(interaction, id, draft, note)

    @handles_control
    async def name(self, interaction: Interaction, control: ids.NameBuild, typed: str | None = None) -> None:
        """Open the box for a name, or take what was typed in it."""
        async with _refusals_shown(interaction, control.draft):
            draft = _current(interaction, control)
            if typed is None:
                await interaction.response.send_modal(_name_box(control, draft))
                return
            try:
                if draft.row is None:
                    draft.build.name = read_name(typed, "force’s name")
                else:
                    draft.build.rename(draft.row, typed)
            except Refusal as why:
                draft.typed["force" if draft.row is None else "figure"] = typed
                await _keep_and_redraw(interaction, control.draft, draft, str(why))
                return
            draft.typed = {}
            if control.what in ("save", "join"):
                await self._save(interaction, control.draft, draft, control.what == "join")
            else:
                await _keep_and_redraw(interaction, control.draft, draft)

    @handles_control
    async def save(self, interaction: Interaction, control: ids.SaveBuild) -> None:
        async with _refusals_shown(interaction, control.draft):
            draft = _current(interaction, control)
            if draft.build.name:
                await self._save(interaction, control.draft, draft, control.join, control.replace)
            else:
                ask = ids.NameBuild(control.draft, control.drawn, "join" if control.join else "save")
                await interaction.response.send_modal(_name_box(ask, draft))

    async def _save(
        self, interaction: Interaction, id: int, draft: BuilderDraft, join: bool, replace: bool = False
    ) -> None:
        build, before = draft.build, draft.build.saved_name
        whose = self.store, context.owner(interaction), build.game
        names, force = ([build.name], "") if build.single else ([], build.name)
        try:
            if replace and (changed := overwriting.changed_since(*whose, draft.seen, names, force)):
                why_not = f"You have changed {changed[0]} since. Replacing would lose those changes."
                raise forces.NameTaken(why_not)
            building.save(self.store, context.owner(interaction), build, replace)
        except forces.NameTaken as why:
            draft.seen = overwriting.snapshot(*whose)
            builder_drafts.keep(interaction, id, draft)
            await update(interaction, Screen(interaction, id, draft).name_taken(str(why), join))
            return
        except Refusal as why:
            await _keep_and_redraw(interaction, id, draft, f"Not saved. {why}")
            return
        builder_drafts.keep(interaction, id, draft)
        note = f"{build.name} is saved."
        if join:
            stored = builder_drafts.battle_to_join(interaction, build)
            try:
                if not stored:
                    raise Refusal("The battle here has no side for you now.")
                await joining.field(interaction, stored, Force(build.figures, [], build.name))
                return
            except Refusal as why:
                note = f"{build.name} is saved, but has not joined. {why}"
                if stored and stored.battle.points:
                    # The draft may have been begun for another battle, or for none.
                    build.points = stored.battle.points
                    builder_drafts.keep(interaction, id, draft)
        elif build.single:
            note += " Battles and campaigns that it is in keep it as it was." if before else ""
        else:
            note += " Any battle’s Join menu now offers it."
            if fold(before) not in ("", fold(build.name)):
                note += f" {before} is kept too."
        mark_saved(interaction)
        await _redraw(interaction, id, draft, note)
