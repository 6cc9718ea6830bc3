"""The rows of controls under a battle's messages."""

from cogs.ui import controls, ids
from cogs.ui.cards import condition_panel, end_buttons, square_menus
from cogs.ui.cards.action_menus import ActionMenus
from cogs.ui.cards.card_menus import CardMenus, stamp_of
from cogs.ui.cards.card_view import CardView
from cogs.ui.cards.plan_menus import PlanMenus
from cogs.ui.controls import DANGER, GREEN, GREY, PRIMARY, Component, Row
from cogs.ui.gm import gm_ids
from cogs.ui.lobby.join_menu import join_menu
from cogs.ui.records import report_ids
from umpire.board.grid import Square
from umpire.board.scene import side_styles
from umpire.engine import orders, secret_statistics, turns
from umpire.engine.game import Game
from umpire.engine.ground import Ground
from umpire.engine.map import Map
from umpire.engine.state import BOT, Model
from umpire.opponent import turn
from umpire.referee import plans, rematches, suggesting
from umpire.referee.ending import anyone_can_skip
from umpire.referee.rights import absent
from umpire.referee.table_attack import may_fight_on
from umpire.store.battles import StoredBattle
from umpire.text.words import listing

_ROW = 5
"""The most buttons in a row, and the most rows under a message."""


def next_up(game: Game, ground: Ground, just_ordered: int | None = None) -> int | None:
    """Return the model that a turn card opens on: the last one ordered, or the first with an order."""
    battle = ground.battle
    able = battle.able()
    begun = [model for model in able if model.id in battle.activated]
    if just_ordered is None and battle.last and battle.last.model in battle.activated:
        just_ordered = battle.last.model
    again = [model for model in able if model.id == just_ordered]
    ready = (model for model in (*again, *begun, *able) if orders.has_a_choice(game, ground, model))
    return next(ready, able[0]).id if able else None


class CardControls:
    def __init__(self, stored: StoredBattle, ground: Ground, view: CardView, overdue: bool) -> None:
        self.stored = stored
        self.stamp = stamp_of(stored)
        self.battle = stored.battle
        self.game = stored.game
        self.ground = ground
        self.view = view
        self.overdue = overdue
        self.model = None if view.focus is None else self.battle.model(view.focus)
        self.menus = CardMenus(stored, ground, view)
        self.groups: list[plans.Group] = []
        self.numbered: list[Square] = []
        """The places that the menu numbers, for the map to show."""
        self.is_panel = self._is_panel()
        """Whether this is a table's panel, whose rows `ruling_table` draws."""
        self.rows = [] if self.is_panel else self._with_gm_button(self._rows())

    def _with_gm_button(self, rows: list[Row]) -> list[Row]:
        """Add the way to the private panel, where the battle has a game master or an umpire."""
        battle = self.battle
        # An umpire who has since played is one no longer.
        if battle.gm is None and battle.umpire in (None, *battle.players, *battle.retired):
            return rows
        label = "Umpire’s panel" if battle.gm is None else "Game master"
        button, rows = controls.button(label, gm_ids.OpenPanel(*self.stamp)), [row for row in rows if row]
        if rows and len(rows[-1]) < _ROW and "options" not in rows[-1][0]:
            return [*rows[:-1], [*rows[-1], button]]
        return [*rows, [button]][:_ROW]

    def _is_panel(self) -> bool:
        battle = self.battle
        if not battle.at_table or not battle.started or self.view != CardView():
            return False
        return not (battle.result or battle.choice or battle.deploying or turn.is_due(battle))

    def _rows(self) -> list[Row]:
        battle, view = self.battle, self.view
        if battle.result:
            buttons = [controls.button("Log", ids.Show(*self.stamp, "log"))]
            # A campaign's game against the bot is counted as it ends.
            if not (BOT in battle.players and rematches.has_fighters(battle)):
                buttons.append(self._command("Undo", "undo"))
            if battle.started:
                buttons.insert(0, controls.button("Report", report_ids.ShowReport(self.stored.id)))
            if may_fight_on(battle):
                buttons.append(controls.button("Bring in another", ids.UsePanel(self.stamp, "back")))
            return [
                self._models() if view.whole else [],
                end_buttons.what_next(self.stored),
                buttons if battle.at_table else [*buttons, self._dice()],
            ]
        if turn.is_due(battle) and not self.view.whole:
            return [[self._status()]]
        model = battle.model(battle.choice.model) if battle.choice else self.model
        if not battle.started and not model:
            return self._lobby()
        if not model or (model.player == BOT and not battle.at_table):
            return [self._models(), self._buttons()]
        if battle.choice:
            return self._choices(ActionMenus(self.menus, model).choices(PRIMARY))
        if view.menu in square_menus.MENUS and isinstance(self.ground, Map):
            return square_menus.SquareMenus(self.menus, self.ground, model).rows()
        if battle.at_table or view.whole or view.single or not (model.actions and battle.can_act(model)):
            rows = [self._models(), *ActionMenus(self.menus, model).rows(), self._buttons()]
            shown = battle.started and model.fights and (battle.at_table or view.whole or view.single)
            return condition_panel.with_way_in(rows, self.stamp, model) if shown else rows
        return self._turn(model)

    def _command(self, label: str, name: ids.SimpleName, style: int = GREY, on: bool = True) -> Component:
        return controls.button(label, ids.SimpleCommand(*self.stamp, name), style, enabled=on)

    def _status(self) -> Component:
        return controls.button("Status", ids.Show(*self.stamp, "status"))

    def _dice(self) -> Component:
        return controls.button("Dice", ids.Show(*self.stamp, "dice"))

    def _lobby(self) -> list[Row]:
        battle, two_sides = self.battle, len(self.battle.sides_fighting()) > 1
        buttons = [
            self._command("Start" if battle.at_table else "Ready", "ready", GREEN, two_sides),
            controls.button("My own characters…", ids.JoinWith(*self.stamp, "own")),
        ]
        if battle.at_table:
            buttons.append(self._command("Roll for deployment", "setup", GREY, two_sides))
        if battle.models:
            buttons += [self._command("Undo", "undo", GREY, self.stored.depth > 1), self._status()]
        return [join_menu(self.stored), self._models() if self.view.whole or battle.at_table else [], buttons]

    def _models(self) -> Row:
        """Return the menu of who takes the next order: groups, and then models."""
        battle, view = self.battle, self.view
        models = battle.able()
        if view.whole:
            models = sorted(battle.models, key=lambda model: model.side)
        elif battle.at_table:
            able = {model.id for model in models}
            models += [model for model in battle.models if model.present and model.id not in able]
        elif self.model:
            spent = turns.with_free_actions(self.game, self.ground, self.model.player)
            models = list(dict.fromkeys([*models, *spent]))
        if len(models) < 2 and not (view.whole or battle.at_table):
            return []
        return self.menus.paged(
            "Choose a model…",
            "models",
            [*range(len(self.groups)), *models],
            self._entry,
            condition_panel.MODELS_A_PAGE,
        )

    def _entry(self, chosen: int | Model) -> Component:
        """Return the entry for a model, or for a group by its number."""
        view = CardView(None, self.view.whole, "models", self.view.page_of("models"), single=self.view.single)
        if isinstance(chosen, int):
            name, models = self.groups[chosen]
            show = self.menus.show(view._replace(focus=models[0].id, group=chosen))
            return controls.option(name, show, listing(it.name for it in models), chosen == self.view.group)
        model, show = chosen, self.menus.show(view._replace(focus=chosen.id))
        about = secret_statistics.describe(self.game, model)
        if self.battle.can_act(model) and not self.battle.deploying and not model.secret:
            about += f" · {self.game.actions_left(model) if model.actions else 'spent'}"
        marker = side_styles(self.battle.sides)[model.side].emoji
        label = f"{marker} {model.name}" + (f" ({model.label})" if model.label else "")
        return controls.option(
            label, show, about, chosen=model is self.model and (self.view.group is None or not self.groups)
        )

    def _turn(self, model: Model) -> list[Row]:
        """Return a chat turn's controls, where one pick spends an activation."""
        view = self.view
        self.groups = plans.groups(self.game, self.ground, model.player)
        menus = PlanMenus(self.menus, model, None if view.group is None else self.groups[view.group])
        self.numbered = [place.square for place in menus.places]
        buttons = [
            *self._done(),
            self._command("Undo", "undo"),
            self._dice(),
            controls.button("More", self.menus.show(CardView(model.id, group=view.group, single=True))),
        ]
        if suggesting.is_allowed(self.battle):
            buttons.insert(0, controls.button("Suggest", ids.Suggest(*self.stamp), PRIMARY))
        return [self._models(), *menus.rows(), buttons, self._overdue_buttons()]

    def _choices(self, buttons: Row) -> list[Row]:
        rows = [buttons[start : start + 4] for start in range(0, len(buttons), 4)]
        dice = [] if self.battle.at_table else [self._dice()]
        return [*rows[:4], [self._command("Undo", "undo"), *dice, self._status(), *self._overdue_buttons()]]

    def _buttons(self) -> Row:
        battle, model, buttons = self.battle, self.model, []
        if model and (battle.at_table or (self.view.whole and battle.started)):
            if model.present:
                buttons.append(controls.button("Wound", ids.WoundModel(*self.stamp, model.id), DANGER))
            if model.state != self.game.fresh(model.profile, battle.settings):
                buttons.append(controls.button("Heal", ids.HealModel(*self.stamp, model.id)))
        elif self.view.single and model:
            back = CardView(model.id, group=self.view.group)
            buttons.append(controls.button("Back", self.menus.show(back), PRIMARY))
        buttons += self._done()
        if battle.at_table and (not battle.able() or ((self.view.whole or self.view.single) and not model)):
            style, two_sides = GREY if battle.able() else GREEN, len(battle.sides_fighting()) > 1
            buttons.append(self._command(self.game.initiative_label, "ready", style, two_sides))
        buttons = [*self._to_the_turn(), *self._overdue_buttons(), *buttons, self._command("Undo", "undo")]
        if not (battle.at_table or self.view.whole or self.view.single):
            buttons.append(self._dice())
        if not self.view.whole:
            buttons.append(self._status())
        if battle.at_table and battle.started and not (self.view.whole and turn.is_due(battle)):
            label = "Record an attack" if self.view.whole else "Back"
            buttons.append(controls.button(label, self.menus.show(CardView()), PRIMARY))
            if len(buttons) > _ROW:
                # The way back must stay, and Status is also a command.
                buttons = [button for button in buttons if button != self._status()]
        return buttons[:_ROW]

    def _to_the_turn(self) -> Row:
        """Return the way from a chat game's status card, which has no plans, to its turn card."""
        battle, model = self.battle, self.model
        if not self.view.whole or battle.at_table or not battle.able() or turn.is_due(battle):
            return []
        focus = model.id if model and battle.can_act(model) else next_up(self.game, self.ground)
        return [controls.button("Back to the turn", self.menus.show(CardView(focus)), PRIMARY)]

    def _done(self) -> Row:
        """Return the button that gives up what is left, unless it would do so for a model not in view."""
        battle, model = self.battle, self.model
        if not battle.able():
            return []
        if battle.deploying:
            return [self._command("Deploy as shown", "done", GREEN)]
        if battle.quota != 1:
            return [self._command("End turn", "done", GREEN)]
        if not model:
            return [self._command("Done", "done", GREEN)]
        done = controls.button("Done", ids.EndActivation(*self.stamp, model.id), GREEN)
        return [done] if battle.can_act(model) else []

    def _overdue_buttons(self) -> Row:
        skippable = self.overdue and not self.battle.is_solo() and anyone_can_skip(self.battle)
        buttons = [self._command("Skip the overdue turn", "skip", DANGER)] if skippable else []
        if absent(self.battle):
            buttons.append(self._command("Claim the win", "claim", DANGER))
        return buttons
