"""The game master's private panel: the full view, and controls for everything in /gm.

An umpire's has the players' view, and only the corrections.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from cogs.support import context
from cogs.support.base import Interaction
from cogs.support.gm_options import GROUNDS, rights_in
from cogs.ui import controls, ids, text
from cogs.ui.cards.battle_message import render, status_line
from cogs.ui.cards.card_menus import stamp_of
from cogs.ui.cards.card_view import CardView
from cogs.ui.cards.condition_ids import ShowConditions
from cogs.ui.controls import DANGER, GREEN, PRIMARY, Component, Row
from cogs.ui.gm import full_view, gm_ids
from cogs.ui.gm.gm_ids import PanelMenu, ShowPanel
from cogs.ui.reply import Answer, Reply, defer, is_late, send, update
from umpire.board.scene import side_styles
from umpire.engine import hiding, orders, secret_statistics
from umpire.engine.actions import Move
from umpire.engine.state import BOT, Hidden
from umpire.referee.gm import ordering, placing, references
from umpire.referee.gm.references import Subject
from umpire.referee.rights import Rights
from umpire.roster.recruits import Pick
from umpire.store.battles import StoredBattle

T = TypeVar("T")


async def send_panel(interaction: Interaction, stored: StoredBattle, model: int | None = None) -> None:
    await send(interaction, await _draw(interaction, stored, ShowPanel(*stamp_of(stored), model)))


async def redraw(interaction: Interaction, stored: StoredBattle, view: ShowPanel, notice: str = "") -> None:
    """Redraw the panel that was pressed."""
    rights_in(interaction, stored).require_umpire("use this panel")
    if stored.battle.field or is_late(interaction):
        # Drawing the map may outlast Discord's wait, and would then be deferred for a new message.
        await defer(interaction, Answer.UPDATE)
    reply = await _draw(interaction, stored, view)
    if notice:
        reply.text = text.fit([notice, *reply.text.splitlines()], text.MESSAGE)
    await update(interaction, reply)


async def _draw(interaction: Interaction, stored: StoredBattle, view: ShowPanel) -> Reply:
    rights = rights_in(interaction, stored)
    rights.require_umpire("use this panel")
    panel = _Rows(stored, rights, view, lambda: context.fieldable(interaction, stored))
    rows = panel.rows()
    if rights.is_game_master:
        chosen = None if panel.chosen is None else references.model_of(panel.known[panel.chosen])
        reply = await full_view.render(interaction, stored, chosen)
    else:
        reply = await render(
            interaction, stored, CardView(whole=True), status_line(stored), True, Answer.PRIVATE
        )
    reply.rows = rows
    return reply


class _Rows:
    def __init__(
        self, stored: StoredBattle, rights: Rights, view: ShowPanel, picks: Callable[[], list[Pick]]
    ) -> None:
        self.game, self.battle, self.stamp = stored.game, stored.battle, stamp_of(stored)
        self.rights, self.view, self.picks = rights, view, picks
        self.known = references.everyone(rights)
        self.chosen = view.model if view.model in self.known else None

    def rows(self) -> list[Row]:
        last = [
            controls.button(
                "Undo",
                gm_ids.UndoStep(*self.stamp, len(self.battle.secret_steps) * self.rights.is_game_master),
            ),
            controls.button("Refresh", self._show()),
        ]
        if self.rights.is_game_master and placing.may_lie_in_wait(self.battle):
            last.append(controls.button("Lie in wait", gm_ids.LieInWait(*self.stamp), GREEN))
        models = self._paged("Choose a model…", "models", self.known.items(), self._model_entry)
        if not self.rights.is_game_master:
            return [models, self._model_buttons(), last]
        return [models, self._model_buttons(), self._open_menu(), self._battle_buttons(), last]

    def _show(self, menu: PanelMenu = "", page: int = 0) -> ShowPanel:
        return ShowPanel(*self.stamp, self.chosen, menu, page)

    def _page(self, menu: PanelMenu) -> int:
        return self.view.page if self.view.menu == menu else 0

    def _paged(
        self, prompt: str, menu: PanelMenu, things: Iterable[T], entry: Callable[[T], Component]
    ) -> Row:
        entries = controls.paged_options(things, self._page(menu), entry, lambda page: self._show(menu, page))
        return controls.menu(prompt, ids.Menu(menu), entries)

    def _model_entry(self, pair: tuple[int, Subject]) -> Component:
        reference, found = pair
        model = references.model_of(found)
        if isinstance(found, Hidden):
            about = hiding.whereabouts(found)
        elif not self.rights.is_game_master:
            about = secret_statistics.describe(self.game, model)
        else:
            about = self.game.describe(model.profile, model.state)
        label = f"{side_styles(self.battle.sides)[model.side].emoji} {references.name_of(found)}"
        show = ShowPanel(*self.stamp, reference, "models", self._page("models"))
        return controls.option(label, show, about, chosen=reference == self.chosen)

    def _form_fields(self, reference: int) -> tuple[int, str, bool, int, str]:
        return *self.stamp, False, reference, ids.name_id(references.name_of(self.known[reference]))

    def _model_buttons(self) -> Row:
        if (reference := self.chosen) is None:
            return []
        found, form, is_gm = self.known[reference], self._form_fields(reference), self.rights.is_game_master
        model, hidden, buttons = references.model_of(found), isinstance(found, Hidden), []
        if self.battle.field or not hidden:
            buttons.append(controls.button("Place…", gm_ids.PlaceForm(*form, hidden), PRIMARY))
        if is_gm or not model.secret:
            buttons.append(controls.button("Edit…", gm_ids.EditForm(*form)))
        if is_gm and model.fights:
            buttons.append(controls.button("Order…", self._show("orders")))
        if model.fights and not hidden:
            buttons.append(controls.button("Conditions", ShowConditions(*self.stamp, model.id)))
        if hidden:
            buttons.append(controls.button("Reveal", gm_ids.RevealModel(*self.stamp, reference), GREEN))
            buttons.append(controls.button("Remove", gm_ids.RemoveModel(*self.stamp, reference), DANGER))
        elif is_gm and model.fights and model.player in (self.battle.gm, BOT):
            buttons.append(controls.button("Hide…", gm_ids.PlaceForm(*form, True)))
        return buttons

    def _battle_buttons(self) -> Row:
        buttons = [
            controls.button("Bring on…", self._show("new")),
            controls.button("Bring on hidden…", self._show("new hidden")),
            controls.button("Narrate…", gm_ids.NarrationForm(*self.stamp, False)),
        ]
        if self.battle.field or any(model.sheet.fixture for model in self.battle.models):
            buttons.append(controls.button("Terrain…", self._show("terrain")))
        return buttons

    def _open_menu(self) -> Row:
        menu = self.view.menu
        if menu == "terrain":
            entries = [
                controls.option(name.capitalize(), gm_ids.TerrainForm(*self.stamp, False, number))
                for number, (name, ground) in enumerate(GROUNDS.items())
                if self.battle.field or isinstance(ground, bool)
            ]
            return controls.menu("What does the ground become?", ids.Menu(menu), entries)
        if menu in ("new", "new hidden"):
            prompt = "Who comes on?" if menu == "new" else "Who comes on, hidden?"
            return self._paged(prompt, menu, [None, *self.picks()], self._pick_entry)
        if menu == "orders" and self.chosen is not None:
            name, offers = references.name_of(self.known[self.chosen]), self._orders(self.chosen)
            row = self._paged(f"An order for {name}…", menu, offers, lambda entry: entry)
            # It names page 1 because no two controls may share an id, and the Order… button names page 0.
            none = controls.button(f"{name} can do nothing now", self._show(menu, 1), enabled=False)
            return row or [none]
        return []

    def _pick_entry(self, pick: Pick | None) -> Component:
        form = gm_ids.BringOnForm(
            *self.stamp, False, self.view.menu == "new hidden", ids.name_id(pick.name if pick else "")
        )
        if not pick:
            return controls.option("Type names or a profile…", form)
        return controls.option(
            pick.name, form, "A whole force" if pick.is_force else pick.characters[0].details
        )

    def _orders(self, reference: int) -> Iterator[Component]:
        """Yield the model's orders. They are listed on a copy of the battle, which is then dropped."""
        play, model = ordering.rehearse(self.game, self.rights, reference)
        battle, ground, enforced = play.battle, play.ground, not play.battle.at_table
        if reference >= 0 and battle.can_act(model) and not battle.choice:
            yield controls.option("End its activation", ids.EndActivation(*self.stamp, model.id))
        with ordering.own_turn(self.game, battle, model):
            actions = orders.actions_of(self.game, battle)
            for number, action in enumerate(actions):
                if isinstance(action, Move) and not orders.why_not(ground, model, action, enforced):
                    yield controls.option(
                        f"{action.label} to…", gm_ids.MoveForm(*self._form_fields(reference), number)
                    )
            for action in sorted(actions, key=lambda it: it.rare):
                for order in (
                    () if isinstance(action, Move) else orders.legal_for(ground, model, action, enforced)
                ):
                    choice = action.choices(ground, model).index(order.choice)
                    control = gm_ids.OrderModel(*self.stamp, action.key, reference, order.target, choice)
                    if not order.square:
                        yield controls.option(action.offer(ground, model, order), control)
