"""The buttons of a finished battle's card that lead to the next one."""

from cogs.ui import controls, ids
from cogs.ui.cards.card_menus import stamp_of
from cogs.ui.controls import GREEN, GREY, PRIMARY, Row
from cogs.ui.lobby.fight_ids import ChooseFight, Rematch
from umpire.engine.state import BOT
from umpire.referee import rematches
from umpire.store.battles import StoredBattle


def what_next(stored: StoredBattle) -> Row:
    battle, stamp = stored.battle, stamp_of(stored)
    if battle.campaign is not None and battle.started:
        return [controls.button("Confirm result", ids.ConfirmBattle(*stamp), GREEN)]
    buttons = []
    if rematches.is_possible(battle):
        buttons.append(controls.button("Rematch", Rematch(*stamp, False), PRIMARY))
        if rematches.swapped_seats(battle):
            buttons.append(controls.button("Swap sides", Rematch(*stamp, True)))
    alone = not battle.at_table and battle.sides_of(BOT) and len(rematches.people(battle)) == 1
    new = ChooseFight(battle.game) if alone else ids.GetStarted("battle")
    return [*buttons, controls.button("New battle", new, GREY if buttons else PRIMARY)]
