"""The rows of controls under a battle's messages."""

from cogs.ui import controls, ids
from cogs.ui.card_view import CardView, stamp_of
from cogs.ui.controls import DANGER, GREEN, GREY, PRIMARY, Component, Row
from cogs.ui.menus import Menus
from umpire.board.grid import Square
from umpire.board.scene import SIDE_STYLES
from umpire.engine import orders
from umpire.engine.ground import Ground
from umpire.engine.state import BOT, Battle, Model, Order
from umpire.opponent import turn
from umpire.referee.fighting import rest_can_follow
from umpire.referee.rights import absent
from umpire.roster import forces
from umpire.services.campaigns.service import ALL_FIT
from umpire.store.battles import StoredBattle
from umpire.text.words import listing


def next_up(battle: Battle) -> int | None:
    """Return the model whose menus a turn card opens on: one in mid-activation, or the first."""
    able = battle.able()
    begun = [model for model in able if model.id in battle.activated]
    again = [model for model in begun if battle.last and model.id == battle.last.model]
    return (again or begun or able)[0].id if able else None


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
        chooser = self.battle.model(self.battle.choice.model) if self.battle.choice else self.model
        takes_orders = chooser and (self.battle.at_table or chooser.player != BOT)
        self.menus = Menus(stored, ground, view, chooser) if chooser and takes_orders else None
        self.numbered: list[Square] = []
        """The places that the menu numbers, for the map to show."""
        self.rows = self._rows()

    def _rows(self) -> list[Row]:
        battle = self.battle
        if battle.result:
            again = controls.button("New battle", ids.GetStarted("battle"), PRIMARY)
            if battle.campaign is not None and battle.started:
                again = controls.button("Confirm result", ids.ConfirmBattle(*self.stamp), GREEN)
            log = controls.button("Log", ids.Show(*self.stamp, "log"))
            return [self._models() if self.view.whole else [], [again, log, self._command("Undo", "undo")]]
        if turn.is_due(battle) and not self.view.whole:
            return [[self._status()]]
        if battle.choice and self.menus:
            return self._choices(self.menus.choices(PRIMARY))
        if not battle.started and not self.model:
            return self._lobby()
        return [self._models(), *(self.menus.rows() if self.menus else ()), self._buttons()]

    def _command(self, label: str, name: ids.SimpleName, style: int = GREY, on: bool = True) -> Component:
        return controls.button(label, ids.SimpleCommand(*self.stamp, name), style, enabled=on)

    def _status(self) -> Component:
        return controls.button("Status", ids.Show(*self.stamp, "status"))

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
        joining = controls.menu("Join with a force…", ids.Menu("join"), self._forces())
        return [joining, self._models() if self.view.whole or battle.at_table else [], buttons]

    def _forces(self) -> list[Component]:
        """List the forces that can take a free side. To share a side, a player uses My own characters."""
        battle, taken = self.battle, self.battle.sides_fighting()
        scenario_sides = battle.field.scenario.sides if battle.field else ()
        if len(taken) == (len(scenario_sides) or self.game.most_sides):
            return []
        if battle.campaign is not None:
            return [controls.option(ALL_FIT, ids.JoinWith(*self.stamp, "fighters"), "From the campaign")]
        offers = [
            controls.option(scenario_side.name, ids.JoinScenarioSide(*self.stamp, side), scenario_side.force)
            for side, scenario_side in enumerate(scenario_sides)
            if scenario_side.force and side not in taken
        ] or [
            controls.option(
                it.title, ids.JoinWithForce(*self.stamp, it.title), listing(c.name for c in it.characters)
            )
            for it in forces.ready_made(self.game)
        ]
        if taken and BOT not in battle.players:
            bot = ids.JoinWith(*self.stamp, "bot")
            offers.append(controls.option("Umpire plays the other side", bot, "With a force to match"))
        return offers

    def _models(self) -> Row:
        battle, view = self.battle, self.view
        models = battle.able()
        if view.whole:
            models = sorted(battle.models, key=lambda model: model.side)
        elif battle.at_table:
            able = {model.id for model in models}
            models += [model for model in battle.models if model.present and model.id not in able]
        elif len(models) < 2:
            return []
        shown, next_page = controls.paged(models, view.page_of("models"))
        entries = [self._model_entry(model) for model in shown]
        return view.paged_menu(self.stamp, "Choose a model…", "models", entries, next_page)

    def _model_entry(self, model: Model) -> Component:
        about = self.game.condition(model.profile, model.state)
        if self.battle.can_act(model) and not self.battle.deploying:
            about += f" · {self.game.actions_left(model)}"
        label = f"{SIDE_STYLES[model.side].emoji} {model.name}" + (f" ({model.tag})" if model.tag else "")
        show = ids.ShowCard(*self.stamp, model.id, self.view.whole, "models", self.view.page_of("models"))
        return controls.option(label, show, about, chosen=model is self.model)

    def _choices(self, buttons: Row) -> list[Row]:
        rows = [buttons[start : start + 4] for start in range(0, len(buttons), 4)]
        return [*rows[:4], [self._command("Undo", "undo"), self._status(), *self._overdue_buttons()]]

    def _buttons(self) -> Row:
        battle, model, buttons = self.battle, self.model, []
        if model and (battle.at_table or (self.view.whole and battle.started)):
            if model.present:
                buttons.append(controls.button("Wound", ids.WoundModel(*self.stamp, model.id), DANGER))
            if model.state != self.game.fresh(model.profile, battle.settings):
                buttons.append(controls.button("Heal", ids.HealModel(*self.stamp, model.id)))
        elif battle.at_table and self.view.repeatable and battle.last and self._can_repeat(battle.last):
            buttons.append(controls.button("Again", ids.RepeatOrder(*self.stamp), PRIMARY))
        if len(buttons) < 2 and rest_can_follow(self.game, self.ground):
            buttons.append(self._command("Same for the rest", "rest", PRIMARY))
        if self.menus:
            buttons += [controls.button(*move, PRIMARY) for move in self.menus.square_moves()[:1]]
        if battle.able():
            buttons.append(self._done())
        if battle.at_table and (not battle.able() or (self.view.whole and not model)):
            style, two_sides = GREY if battle.able() else GREEN, len(battle.sides_fighting()) > 1
            buttons.append(self._command(self.game.initiative_label, "ready", style, two_sides))
        buttons = [*self._overdue_buttons(), *buttons, self._command("Undo", "undo")]
        if not self.view.whole:
            buttons.append(self._status())
        return buttons[:5]

    def _can_repeat(self, order: Order) -> bool:
        action = self.game.action(order.action, self.battle)
        return not orders.objection(self.ground, action, order, enforced=False)

    def _done(self) -> Component:
        battle, model = self.battle, self.model
        if battle.deploying:
            return self._command("Deploy as shown", "done", GREEN)
        if battle.quota == 1 and model and battle.can_act(model):
            return controls.button("Done", ids.EndActivation(*self.stamp, model.id), GREEN)
        return self._command("Done" if battle.quota == 1 else "End turn", "done", GREEN)

    def _overdue_buttons(self) -> Row:
        buttons = [self._command("Skip the overdue turn", "skip", DANGER)] if self.overdue else []
        if absent(self.battle):
            buttons.append(self._command("Claim the win", "claim", DANGER))
        return buttons
