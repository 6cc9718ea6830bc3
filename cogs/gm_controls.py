"""The handlers of the game master's panel."""

from msgspec.structs import replace

from cogs.support import context, gm_commands
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.support.gm_options import GROUNDS, rights_in
from cogs.ui import controls, ids
from cogs.ui.cards import submitting
from cogs.ui.cards.card_menus import stamp_of
from cogs.ui.gm import gm_ids, gm_panel
from umpire import limits
from umpire.engine import orders
from umpire.engine.play import ground_of
from umpire.engine.state import Order
from umpire.errors import Refusal
from umpire.referee import gm
from umpire.referee.calls import AnyCommand
from umpire.referee.ending import Undo
from umpire.referee.gm import editing, ordering, references, spots
from umpire.referee.gm.narrating import NARRATION_LENGTH, read_narration
from umpire.referee.rights import Rights
from umpire.services.battles import StaleControl
from umpire.store.battles import StoredBattle

_Press = gm_ids.RevealModel | gm_ids.RemoveModel | gm_ids.OrderModel | gm_ids.UndoStep
_TEXT = 2 * limits.PROFILE_LENGTH


def _battle(interaction: Interaction, control: ids.OnBattle) -> tuple[StoredBattle, Rights]:
    """Return the battle however far it has moved on: a modal says all that it does, as a command would."""
    stored = submitting.battle_of(interaction, control, any_step=True)
    rights = rights_in(interaction, stored)
    rights.require_umpire("use this panel")
    return stored, rights


def _subject(rights: Rights, control: gm_ids.ModelForm) -> references.Subject:
    found = references.subject(rights, control.model)
    if ids.name_id(references.name_of(found)) != control.name_id:
        raise Refusal("That model has changed since. Press Refresh, and choose it again.")
    return found


def _modal(title: str, stored: StoredBattle, control: gm_ids.Form) -> controls.Modal:
    return controls.Modal(title, replace(control, version=stored.version, filled=True))


def _ask_where(modal: controls.Modal, stored: StoredBattle, required: bool) -> controls.Modal:
    if stored.battle.field:
        return modal.ask("Where?", 100, "C7", about="A square, or a model to stand beside", required=required)
    return modal.ask("Where?", 100, about="A model to stand beside, cover, or any place", required=required)


async def _play(
    interaction: Interaction,
    stored: StoredBattle,
    command: AnyCommand,
    model: int | None = None,
    note: str = "",
) -> None:
    """Carry out a command, and send a new panel below its result."""
    await submitting.play(interaction, stored, command, note=note)
    if interaction.extras.get("saved"):
        await gm_panel.send_panel(interaction, context.latest_battle(interaction), model)


def _pressed(stored: StoredBattle, rights: Rights, control: _Press) -> AnyCommand:
    if isinstance(control, gm_ids.UndoStep):
        return Undo()
    rights.require_game_master("do that")
    if isinstance(control, gm_ids.RevealModel):
        return gm.Reveal(-control.model)
    if isinstance(control, gm_ids.RemoveModel):
        return gm.RemoveHidden(-control.model)
    play, model = ordering.rehearse(stored.game, rights, control.model)
    action = orders.action_of(stored.game, play.battle, Order(control.action, model.id))
    with ordering.own_turn(stored.game, play.battle, model):
        choices = action.choices(play.ground, model)
    if control.choice >= len(choices):
        raise StaleControl
    return gm.ExtraOrder(Order(control.action, control.model, control.target, choices[control.choice]))


class GameMasterControls(BaseCog):
    @handles_control
    async def open_panel(self, interaction: Interaction, control: gm_ids.OpenPanel) -> None:
        await gm_panel.send_panel(interaction, _battle(interaction, control)[0])

    @handles_control
    async def show(self, interaction: Interaction, control: gm_ids.ShowPanel) -> None:
        await gm_panel.redraw(interaction, _battle(interaction, control)[0], control)

    @handles_control
    async def press(self, interaction: Interaction, control: _Press) -> None:
        """Carry out a control that needs no typing. An old one only brings the panel up to date."""
        stored, rights = _battle(interaction, control)
        stale, model = control.version != stored.version, None
        if isinstance(control, gm_ids.UndoStep):
            stale |= rights.is_game_master and control.secret_steps != len(stored.battle.secret_steps)
        else:
            model = control.model
        if stale:
            view = gm_ids.ShowPanel(*stamp_of(stored), model)
            await gm_panel.redraw(interaction, stored, view, StaleControl.NOTHING_CHANGED)
        else:
            await _play(interaction, stored, _pressed(stored, rights, control), model)

    @handles_control
    async def lie_in_wait(self, interaction: Interaction, control: gm_ids.LieInWait) -> None:
        await _play(interaction, submitting.battle_of(interaction, control), gm.LieInWait())

    @handles_control
    async def place(self, interaction: Interaction, control: gm_ids.PlaceForm, to: str = "") -> None:
        stored, rights = _battle(interaction, control)
        name = references.name_of(_subject(rights, control))
        if not control.filled:
            hides = control.hidden and control.model >= 0
            modal = _modal(f"{'Hide' if hides else 'Place'} {name}", stored, control)
            await interaction.response.send_modal(_ask_where(modal, stored, required=not hides))
            return
        spot = spots.read(ground_of(stored.game, stored.battle), to)
        await _play(interaction, stored, gm.Place(control.model, spot, control.hidden or None), control.model)

    @handles_control
    async def edit(self, interaction: Interaction, control: gm_ids.EditForm, profile: str = "") -> None:
        stored, rights = _battle(interaction, control)
        found = _subject(rights, control)
        details = editing.editable(rights, references.model_of(found)).text
        if not control.filled:
            modal = _modal(f"Correct {references.name_of(found)}", stored, control)
            about = "It keeps its wounds and conditions"
            await interaction.response.send_modal(
                modal.ask("Its whole profile", _TEXT, "", details, about, long=True)
            )
            return
        await _play(interaction, stored, gm.EditProfile(control.model, profile, whole=True), control.model)

    @handles_control
    async def move(self, interaction: Interaction, control: gm_ids.MoveForm, to: str = "") -> None:
        stored, rights = _battle(interaction, control)
        rights.require_game_master("give any model an order")
        name, actions = (
            references.name_of(_subject(rights, control)),
            orders.actions_of(stored.game, stored.battle),
        )
        if control.version != stored.version:
            raise Refusal(f"{StaleControl.NOTHING_CHANGED} Press Refresh.")
        action = actions[control.move]
        if not control.filled:
            modal = _modal(f"{action.label}: {name}", stored, control)
            about = f"{'A square' if stored.battle.field else 'Any place'}, or a model to walk up to"
            await interaction.response.send_modal(modal.ask("Where to?", 100, about=about))
            return
        command = gm_commands.order(stored, rights, control.model, action.key, to, None)
        await _play(interaction, stored, command, control.model)

    @handles_control
    async def bring_on(self, interaction: Interaction, control: gm_ids.BringOnForm, *typed: str) -> None:
        stored, rights = _battle(interaction, control)
        rights.require_game_master("bring on a new model")
        if control.filled:
            who, *where, side = typed
            to = where[0] if where else None
            await _play(
                interaction,
                stored,
                gm_commands.bring_on(interaction, stored, rights, who, to, side, control.hidden),
            )
            return
        names = (pick.name for pick in context.fieldable(interaction, stored))
        name = next((it for it in names if ids.name_id(it) == control.name_id), "")
        modal = _modal("Bring on, hidden" if control.hidden else "Bring on", stored, control)
        modal.ask("Who?", _TEXT, "", name, "Names with commas between, or a profile. Add x3 for three")
        if stored.battle.field or not control.hidden:
            _ask_where(modal, stored, required=control.hidden)
        modal.ask(
            "Which side?", 100, ", ".join(stored.battle.sides), about="Your own if left out", required=False
        )
        await interaction.response.send_modal(modal)

    @handles_control
    async def terrain(self, interaction: Interaction, control: gm_ids.TerrainForm, squares: str = "") -> None:
        stored, rights = _battle(interaction, control)
        name, ground = list(GROUNDS.items())[control.ground]
        if control.filled:
            await _play(interaction, stored, gm_commands.change_ground(stored, rights, squares, ground))
            return
        about = "A square such as C7, a block such as C7-D9, or a door’s name"
        await interaction.response.send_modal(
            _modal(name.capitalize(), stored, control).ask("Where?", 200, about=about)
        )

    @handles_control
    async def narrate(self, interaction: Interaction, control: gm_ids.NarrationForm, words: str = "") -> None:
        stored, _ = _battle(interaction, control)
        if control.filled:
            await _play(interaction, stored, gm.Narrate(), note=read_narration(words))
            return
        modal = _modal("Narration", stored, control)
        await interaction.response.send_modal(
            modal.ask("What do the players see or hear?", NARRATION_LENGTH, long=True)
        )
