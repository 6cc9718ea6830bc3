"""/table-roll: one of a game's own rolls, with no battle and no characters, typed or tapped."""

from discord import app_commands

from cogs.support import drafts, options
from cogs.support.base import BaseCog, Interaction, anywhere, handles_control
from cogs.ui import controls, ids
from cogs.ui.cards import step_messages
from cogs.ui.reply import Reply, send, update
from cogs.ui.rulings import table_roll_menu
from cogs.ui.rulings.table_roll_menu import TableRollDraft
from umpire.dice.sources import MoreDice, dice_for
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.games.registry import GAMES

_Pick = ids.PickRoll | ids.PickNumber | ids.PickSwitches
_GONE = "That is no longer one of the choices. Open a new menu with /table-roll."


def _new_menu(game: Game, typed: str | None = None) -> TableRollDraft:
    if not game.table_rolls:
        raise Refusal(f"{game.title} has no rolls that stand alone. Use /ruling or /roll.")
    return TableRollDraft(
        game.key, (table_roll_menu.find(game, typed) if typed else game.table_rolls[0]).name
    )


def _roll(interaction: Interaction, menu: TableRollDraft, faces: str | None) -> None:
    """Put the result on the menu or, if the faces are too few, what is still to roll."""
    menu.report, menu.wanted, menu.problem = None, "", ""
    try:
        menu.report, menu.so_far = menu.roll.make(dice_for(faces, interaction.client.face), menu.stated), ""
    except MoreDice as need:
        menu.so_far, menu.wanted = need.so_far, need.wanted


def _roll_keeping_faces(interaction: Interaction, menu: TableRollDraft, faces: str) -> None:
    """Roll, but leave faces that are refused on the menu with the cause, to be corrected."""
    try:
        _roll(interaction, menu, faces)
    except Refusal as refusal:
        menu.so_far, menu.problem = faces, str(refusal)


async def _open(interaction: Interaction, menu: TableRollDraft) -> None:
    await send(interaction, table_roll_menu.draw(menu, drafts.save(interaction, menu)))


async def _redraw(interaction: Interaction, menu: TableRollDraft, draft: int) -> None:
    drafts.update(interaction, draft, menu)
    await update(interaction, table_roll_menu.draw(menu, draft))


class TableRolls(BaseCog):
    """Other rolls"""

    @app_commands.command(name="table-roll")
    @anywhere
    async def table_roll(
        self,
        interaction: Interaction,
        game: options.WhichGame,
        roll: options.RollName | None = None,
        numbers: options.RollNumbers | None = None,
        dice: options.Faces | None = None,
    ) -> None:
        """Make one of a game's own rolls, with no battle. With only the game, opens a menu

        Args:
            game: Which game
            roll: Such as Death roll, Injury roll or Initiative
            numbers: With commas between, such as: wounds 3, augment 1
            dice: Your own dice, in order
        """
        menu = _new_menu(game, roll)
        if not roll and (numbers or dice):
            raise Refusal("Name the roll too, or leave the numbers and dice for the menu.")
        menu.stated = menu.roll.read(numbers)
        if roll and dice and menu.roll.has_dice:
            _roll_keeping_faces(interaction, menu, dice)
        elif roll:
            _roll(interaction, menu, dice)
        if menu.report:
            await send(interaction, Reply(step_messages.draw(menu.report)))
        else:
            await _open(interaction, menu)

    @handles_control
    async def open_menu(self, interaction: Interaction, control: ids.OtherRolls) -> None:
        if control.game not in GAMES:
            raise Refusal(_GONE)
        await _open(interaction, _new_menu(GAMES[control.game]))

    @handles_control
    async def press(
        self, interaction: Interaction, control: ids.UseRollMenu, faces: str | None = None
    ) -> None:
        menu = drafts.load(interaction, control.draft, TableRollDraft)
        if control.action == "share" and menu.report:
            await send(interaction, Reply(step_messages.draw(menu.report)))
            return
        if control.action == "dice" and faces is None and menu.roll.has_dice:
            # A dry run says what the next dice are for.
            so_far = menu.so_far
            _roll_keeping_faces(interaction, menu, so_far)
            await interaction.response.send_modal(
                controls.dice_modal(control, so_far, menu.wanted or menu.problem)
            )
            return
        if control.action == "clear":
            menu.so_far = menu.wanted = menu.problem = ""
        elif faces is not None:
            _roll_keeping_faces(interaction, menu, faces)
        elif control.action == "roll" and not menu.so_far:
            _roll(interaction, menu, None)
        await _redraw(interaction, menu, control.draft)

    @handles_control
    async def pick(self, interaction: Interaction, control: _Pick, *ticked: ids.TickModifier) -> None:
        menu = drafts.load(interaction, control.draft, TableRollDraft)
        roll = menu.roll
        match control:
            case ids.PickRoll():
                names = {ids.name_id(it.name): it.name for it in menu.game.table_rolls}
                if control.name_id not in names:
                    raise Refusal(_GONE)
                if names[control.name_id] != roll.name:
                    menu = TableRollDraft(menu.game_key, names[control.name_id])
            case ids.PickNumber():
                number = next((it for it in roll.numbers if ids.name_id(it.name) == control.name_id), None)
                if not number or control.value not in number.values:
                    raise Refusal(_GONE)
                menu.stated[number.name] = control.value
            case ids.PickSwitches():
                kept = {name: n for name, n in menu.stated.items() if name not in roll.switches}
                menu.stated = kept | {it.spelling: 1 for it in ticked if it.spelling in roll.switches}
        menu.report, menu.wanted, menu.problem = None, "", ""
        if menu.so_far:
            _roll_keeping_faces(interaction, menu, menu.so_far)
        await _redraw(interaction, menu, control.draft)
