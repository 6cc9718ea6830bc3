"""The private menu of a game's other rolls."""

from msgspec import Struct

from cogs.ui import controls, ids, text
from cogs.ui.cards import step_messages
from cogs.ui.controls import MOST_ENTRIES, Row
from cogs.ui.reply import Reply
from umpire.engine.game import Game
from umpire.engine.report import Report
from umpire.engine.state import Modifiers
from umpire.engine.table_rolls import Number, TableRoll
from umpire.games.registry import GAMES
from umpire.text import lookup


class TableRollDraft(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What the menu holds. It is a draft, so it outlives a restart."""

    game_key: str
    name: str
    stated: Modifiers = {}
    report: Report | None = None
    so_far: str = ""
    """Table dice that are not yet a whole roll, or that hold a slip."""
    wanted: str = ""
    problem: str = ""

    @property
    def game(self) -> Game:
        return GAMES[self.game_key]

    @property
    def roll(self) -> TableRoll:
        return find(self.game, self.name)


def find(game: Game, typed: str) -> TableRoll:
    return lookup.find(typed, game.table_rolls, f"{game.title} roll", lambda roll: roll.name)


def draw(menu: TableRollDraft, draft: int) -> Reply:
    roll, stated = menu.roll, menu.roll.filled(menu.stated)
    rolls = [
        controls.option(it.name, ids.PickRoll(draft, ids.name_id(it.name)), it.about, it is roll)
        for it in menu.game.table_rolls
    ]
    switches = [
        controls.option(it.capitalize(), ids.TickModifier(it), chosen=it in stated) for it in roll.switches
    ]
    rows = [
        controls.menu("Roll…", ids.Menu("roll"), rolls),
        *(_number_menu(draft, number, stated[number.name]) for number in roll.numbers),
        controls.menu("Tick what applies…", ids.PickSwitches(draft), switches, several=True),
        _buttons(menu, draft),
    ]
    return Reply(_words(menu), rows, private=True)


def _number_menu(draft: int, number: Number, now: int) -> Row:
    """List the lowest values, and the one chosen, even if it was typed."""
    values = list(number.values[:MOST_ENTRIES])
    if now not in values:
        values[-1] = now
    name = ids.name_id(number.name)
    entries = [
        controls.option(f"{number.label}: {n}", ids.PickNumber(draft, name, n), chosen=n == now)
        for n in values
    ]
    return controls.menu(f"{number.label}…", ids.Menu(name), entries)


def _buttons(menu: TableRollDraft, draft: int) -> Row:
    def button(label: str, action: ids.RollAction, style: int = controls.GREY) -> controls.Component:
        return controls.button(label, ids.UseRollMenu(draft, action), style)

    # Roll is withheld while faces wait, so that one tap cannot throw them away.
    if menu.so_far:
        return [button("Enter dice", "dice", controls.PRIMARY), button("Clear dice", "clear")]
    if menu.roll.has_dice:
        buttons = [button("Roll", "roll", controls.PRIMARY), button("My dice", "dice")]
    else:
        buttons = [button("Work it out", "roll", controls.PRIMARY)]
    return [*buttons, button("Share", "share")] if menu.report else buttons


def _words(menu: TableRollDraft) -> str:
    if menu.report:
        return step_messages.draw(menu.report)
    roll = menu.roll
    lines = [text.bold(f"Other rolls for {menu.game.title}: {roll.name}"), text.escape(roll.about)]
    if news := menu.problem or (menu.wanted and f"Still to roll: {menu.wanted}"):
        lines.append(text.bold(news))
    return "\n".join([*lines, text.small([menu.so_far and f"so far: {menu.so_far[-400:]}", roll.standing])])
