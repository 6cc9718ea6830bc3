"""The rows of controls under a battle's messages."""

from cogs.ui import codes, controls
from cogs.ui.codes import CardView
from cogs.ui.controls import DANGER, GO, PRIMARY, QUIET, Control, Row
from cogs.ui.menus import Menus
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
    """The model whose menus a turn card opens on: one in mid-activation, or else the first."""
    able = battle.able()
    begun = [model for model in able if model.id in battle.activated]
    again = [model for model in begun if battle.last and model.id == battle.last.model]
    return (again or begun or able)[0].id if able else None


class CardControls:
    def __init__(self, stored: StoredBattle, ground: Ground, view: CardView, overdue: bool) -> None:
        self.stored = stored
        self.battle = stored.battle
        self.game = stored.game
        self.ground = ground
        self.view = view
        self.overdue = overdue
        self.model = None if view.focus is None else self.battle.model(view.focus)
        chooser = self.battle.model(self.battle.choice.model) if self.battle.choice else self.model
        takes_orders = chooser and (self.battle.at_table or chooser.player != BOT)
        self.menus = Menus(stored, ground, view, chooser) if chooser and takes_orders else None
        self.rows = self._rows()

    def _rows(self) -> list[Row]:
        battle = self.battle
        if battle.result:
            again = controls.button("New battle", controls.route("help", "battle"), PRIMARY)
            if battle.campaign is not None and battle.started:
                again = controls.button(
                    "Confirm result", controls.route("confirm", self.stored.id, self.stored.version), GO
                )
            models = self._models() if self.view.whole else []
            return [models, [again, self._button("Log", "log"), self._button("Undo", "undo")]]
        if turn.is_due(battle) and not self.view.whole:
            return [[self._button("Status", "status")]]
        if battle.choice and self.menus:
            return self._choices(self.menus.choices(PRIMARY))
        if not battle.started and not self.model:
            return self._lobby()
        return [self._models(), *(self.menus.rows() if self.menus else ()), self._buttons()]

    def _button(self, label: str, code: str, style: int = QUIET, enabled: bool = True) -> Control:
        return controls.button(label, codes.stamped(self.stored, code), style, enabled)

    def _lobby(self) -> list[Row]:
        battle, two_sides = self.battle, len(self.battle.sides_fighting()) > 1
        buttons = [
            self._button("Start" if battle.at_table else "Ready", "ready", GO, two_sides),
            self._button("My own characters…", "own"),
        ]
        if battle.at_table:
            buttons.append(self._button("Roll for deployment", "setup", QUIET, two_sides))
        if battle.models:
            buttons += [
                self._button("Undo", "undo", QUIET, self.stored.depth > 1),
                self._button("Status", "status"),
            ]
        joining = codes.menu(self.stored, self.view, "Join with a force…", "join", self._forces())
        return [joining, self._models() if self.view.whole or battle.at_table else [], buttons]

    def _forces(self) -> list[Control]:
        """Each takes a side that is free. To share one, a player names it under My own characters."""
        battle, taken = self.battle, self.battle.sides_fighting()
        scenario_sides = battle.field.scenario.sides if battle.field else ()
        if len(taken) == (len(scenario_sides) or self.game.most_sides):
            return []
        if battle.campaign is not None:
            return [controls.option(ALL_FIT, "fighters", "From the campaign")]
        offers = [
            controls.option(scenario_side.name, f"camp.{side}", scenario_side.force)
            for side, scenario_side in enumerate(scenario_sides)
            if scenario_side.force and side not in taken
        ] or [
            controls.option(force.title, f"force.{force.title}", listing(c.name for c in force.characters))
            for force in forces.ready_made(self.game)
        ]
        if taken and BOT not in battle.players:
            offers.append(controls.option("Umpire plays the other side", "bot", "With a force to match"))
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
        return codes.menu(self.stored, view, "Choose a model…", "models", entries, next_page)

    def _model_entry(self, model: Model) -> Control:
        about = self.game.condition(model.profile, model.state)
        if self.battle.can_act(model) and not self.battle.deploying:
            about += f" · {self.game.actions_left(model)}"
        label = f"{SIDE_STYLES[model.side].emoji} {model.name}" + (f" ({model.tag})" if model.tag else "")
        code = f"look.{model.id}.{self.view.whole:d}.models.{self.view.page_of('models')}"
        return controls.option(label, code, about, chosen=model is self.model)

    def _choices(self, buttons: Row) -> list[Row]:
        rows = [buttons[start : start + 4] for start in range(0, len(buttons), 4)]
        return [
            *rows[:4],
            [self._button("Undo", "undo"), self._button("Status", "status"), *self._impatience()],
        ]

    def _buttons(self) -> Row:
        battle, model, buttons = self.battle, self.model, []
        if model and (battle.at_table or (self.view.whole and battle.started)):
            if model.present:
                buttons.append(self._button("Wound", f"wound.{model.id}.0", DANGER))
            if model.state != self.game.fresh(model.profile, battle.settings):
                buttons.append(self._button("Heal", f"heal.{model.id}"))
        elif battle.at_table and self.view.repeatable and battle.last and self._can_repeat(battle.last):
            buttons.append(self._button("Again", "again", PRIMARY))
        if len(buttons) < 2 and rest_can_follow(self.game, self.ground):
            buttons.append(self._button("Same for the rest", "rest", PRIMARY))
        if self.menus:
            buttons += [self._button(label, code, PRIMARY) for label, code in self.menus.to_a_square()[:1]]
        if battle.able():
            buttons.append(self._done())
        if battle.at_table and (not battle.able() or (self.view.whole and not model)):
            style, two_sides = QUIET if battle.able() else GO, len(battle.sides_fighting()) > 1
            buttons.append(self._button(self.game.initiative_label, "ready", style, two_sides))
        buttons = [*self._impatience(), *buttons, self._button("Undo", "undo")]
        if not self.view.whole:
            buttons.append(self._button("Status", "status"))
        return buttons[:5]

    def _can_repeat(self, order: Order) -> bool:
        return not orders.objection(
            self.ground, self.game.action(order.action, self.battle), order, enforced=False
        )

    def _done(self) -> Control:
        battle, model = self.battle, self.model
        if battle.deploying:
            return self._button("Deploy as shown", "done", GO)
        if battle.quota == 1 and model and battle.can_act(model):
            return self._button("Done", f"done.{model.id}", GO)
        return self._button("Done" if battle.quota == 1 else "End turn", "done", GO)

    def _impatience(self) -> Row:
        buttons = [self._button("Skip the overdue turn", "skip", DANGER)] if self.overdue else []
        if absent(self.battle):
            buttons.append(self._button("Claim the win", "claim", DANGER))
        return buttons
