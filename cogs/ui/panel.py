"""The buttons and menus under a battle's messages. They offer exactly what the game lists as legal."""

from collections.abc import Callable, Iterator
from itertools import chain

from cogs.ui import codes, controls
from cogs.ui.codes import Look
from cogs.ui.controls import DANGER, GO, PRIMARY, QUIET, Control, Row
from umpire import forecast
from umpire.battle import orders
from umpire.battle.ground import Ground
from umpire.battle.map import Map
from umpire.battle.state import BOT, Battle, Model, Order
from umpire.board.scene import SIDES
from umpire.campaign.office import ALL_FIT
from umpire.games.actions import Action, Aim, Move, Strike, Timing
from umpire.games.attacks import Matchup
from umpire.opponent import turn
from umpire.referee.ending import absent
from umpire.referee.fighting import rest_can_follow
from umpire.roster import forces
from umpire.store.battles import Sitting
from umpire.words import clip, listing, percent

Offer = tuple[Action, Order]
_WOUNDS_OFFERED = range(2, 7)


def next_up(battle: Battle) -> int | None:
    """The model whose menus a turn card opens on: one in mid-activation, or else the first."""
    able = battle.able()
    begun = [model for model in able if model.id in battle.activated]
    again = [model for model in begun if battle.last and model.id == battle.last.model]
    return (again or begun or able)[0].id if able else None


class Panel:
    def __init__(self, sitting: Sitting, ground: Ground, look: Look, overdue: bool) -> None:
        self.sitting = sitting
        self.battle = sitting.battle
        self.game = sitting.game
        self.ground = ground
        self.look = look
        self.overdue = overdue
        self.model = None if look.focus is None else self.battle.model(look.focus)
        self.unpriced: list[tuple[Control, Matchup]] = []
        """Attacks whose chances are not cached. `price` adds them, and may be slow."""
        self.rows = self._rows()

    def price(self) -> None:
        for entry, matchup in self.unpriced:
            _add_chance(entry, forecast.prospect(self.game, matchup))

    def _rows(self) -> list[Row]:
        battle = self.battle
        if battle.result:
            again = controls.button("New battle", controls.route("help", "battle"), PRIMARY)
            if battle.campaign is not None and battle.started:
                again = controls.button(
                    "Confirm result", controls.route("confirm", self.sitting.id, self.sitting.step), GO
                )
            models = self._models() if self.look.whole else []
            return [models, [again, self._button("Log", "log"), self._button("Undo", "undo")]]
        if turn.is_due(battle) and not self.look.whole:
            return [[self._button("Status", "status")]]
        if battle.choice:
            return self._choices(battle.model(battle.choice.model))
        if not battle.started and not self.model:
            return self._lobby()
        return [self._models(), *(self._orders(self.model) if self.model else ()), self._buttons()]

    def _button(self, label: str, code: str, style: int = QUIET) -> Control:
        return controls.button(label, codes.stamped(self.sitting, code), style)

    def _menu(self, prompt: str, name: str, options: list[Control], next_page: int | None = None) -> Row:
        onward = controls.more(next_page, "look." + self.look._replace(menu=name, page=next_page or 0).code)
        return controls.menu(prompt, codes.stamped(self.sitting, name), options + onward)

    def _lobby(self) -> list[Row]:
        battle = self.battle
        offers = [
            controls.option(force.title, f"force.{number}", listing(c.name for c in force.characters))
            for number, force in enumerate(forces.ready_made(self.game))
        ]
        if battle.field:
            camps = enumerate(battle.field.scenario.sides)
            offers = [
                controls.option(c.name, f"camp.{side}", c.force) for side, c in camps if c.force
            ] or offers
        if battle.campaign is not None:
            offers = [controls.option(ALL_FIT, "fighters", "From the campaign")]
        if battle.sides_fighting() and BOT not in battle.players and battle.campaign is None:
            offers.append(controls.option("Umpire plays the other side", "bot", "With a force to match"))
        buttons = [
            self._button("Start" if battle.at_table else "Ready", "ready", GO),
            self._button("My own characters…", "own"),
        ]
        if battle.at_table:
            buttons.append(self._button("Roll for deployment", "setup"))
        if battle.models:
            buttons += [self._button("Undo", "undo"), self._button("Status", "status")]
        models = self._models() if self.look.whole or battle.at_table else []
        return [self._menu("Join with a force…", "join", offers), models, buttons]

    def _models(self) -> Row:
        battle, look = self.battle, self.look
        models = battle.able()
        if look.whole:
            models = sorted(battle.models, key=lambda model: model.side)
        elif battle.at_table:
            able = {model.id for model in models}
            models += [model for model in battle.models if model.present and model.id not in able]
        elif len(models) < 2:
            return []
        shown, next_page = controls.paged(models, look.page_of("models"))
        entries = [self._model_entry(model) for model in shown]
        return self._menu("Choose a model…", "models", entries, next_page)

    def _model_entry(self, model: Model) -> Control:
        about = self.game.condition(model.profile, model.state)
        if self.battle.can_act(model) and not self.battle.deploying:
            about += f" · {self.game.actions_left(model)}"
        label = f"{SIDES[model.side].emoji} {model.name}" + (f" ({model.tag})" if model.tag else "")
        code = f"look.{model.id}.{self.look.whole:d}.models.{self.look.page_of('models')}"
        return controls.option(label, code, about, chosen=model is self.model)

    def _offers(self, model: Model, wanted: Callable[[Action], bool]) -> Iterator[Offer]:
        enforced = not self.battle.at_table
        for action in filter(wanted, orders.actions_of(self.game, self.battle)):
            for order in orders.legal_for(self.ground, model, action, enforced):
                yield action, order

    def _orders(self, model: Model) -> list[Row]:
        mapped = isinstance(self.ground, Map)

        def is_attack(action: Action) -> bool:
            return action.aim is Aim.FOE and action.timing is Timing.TURN

        def is_move(action: Action) -> bool:
            return mapped and action.aim is Aim.PLACE

        attacks = self._order_menu(f"{model.name} attacks…", "attacks", self._offers(model, is_attack))
        others = list(self._offers(model, lambda action: not is_attack(action) and not is_move(action)))
        if mapped:
            moves = self._offers(model, is_move)
            squares = [controls.option(label, code) for label, code in self._to_a_square(model)[1:]]
            second = self._order_menu(f"{model.name} moves…", "moves", moves, squares)
        else:
            quick = [offer for offer in others if offer[0].timing is Timing.TURN and offer[1].target is None][
                :5
            ]
            others = [offer for offer in others if offer not in quick]
            second = [self._order_button(offer) for offer in quick]
        wounds = []
        if self.battle.at_table and model.present:
            wounds = [controls.option(f"Wound by {n}", f"wound.{model.id}.{n}") for n in _WOUNDS_OFFERED]
        return [attacks, second, self._order_menu("Something else…", "others", iter(others), last=wounds)]

    def _to_a_square(self, model: Model) -> list[tuple[str, str]]:
        """The first is a button, as a menu entry cannot be picked again after its box is closed."""
        enforced = not self.battle.at_table
        return [
            (f"{action.label} to a square…", f"square.{action.key}.{model.id}")
            for action in orders.actions_of(self.game, self.battle)
            if isinstance(action, Move) and not orders.barred(self.ground, model, action, enforced)
        ]

    def _order_menu(
        self,
        prompt: str,
        name: str,
        offers: Iterator[Offer],
        first: list[Control] | None = None,
        last: list[Control] | None = None,
    ) -> Row:
        everything: Iterator[Control | Offer] = chain(first or (), offers, last or ())
        shown, next_page = controls.paged(everything, self.look.page_of(name))
        entries = [offer if isinstance(offer, dict) else self._entry(*offer) for offer in shown]
        return self._menu(prompt, name, entries, next_page)

    def _entry(self, action: Action, order: Order) -> Control:
        ground, model = self.ground, self.battle.model(order.model)
        code = codes.of_order(ground, action, order)
        if order.target is None:
            return controls.option(action.offer(ground, model, order), code)
        target = ground.target_of(order)
        about = self.game.condition(target.profile, target.state)
        if (inches := ground.inches(model, target)) is not None:
            about += f" · {target.tag}, {inches}″"
        entry = controls.option(action.offer(ground, model, order), code, about)
        if isinstance(action, Strike):
            matchup = action.matchup(ground, model, target, order, named=False)
            if prospect := forecast.known.get(matchup):
                _add_chance(entry, prospect)
            else:
                self.unpriced.append((entry, matchup))
        return entry

    def _order_button(self, offer: Offer, style: int = QUIET) -> Control:
        action, order = offer
        label = action.offer(self.ground, self.battle.model(order.model), order)
        return self._button(label, codes.of_order(self.ground, action, order), style)

    def _choices(self, chooser: Model) -> list[Row]:
        buttons = [self._order_button(offer, PRIMARY) for offer in self._offers(chooser, lambda _: True)]
        rows = [buttons[start : start + 4] for start in range(0, len(buttons), 4)]
        return [
            *rows[:4],
            [self._button("Undo", "undo"), self._button("Status", "status"), *self._impatience()],
        ]

    def _buttons(self) -> Row:
        battle, model, buttons = self.battle, self.model, []
        if model and (battle.at_table or self.look.whole):
            buttons += [self._button("Wound", f"wound.{model.id}.0", DANGER)] * model.present
            buttons.append(self._button("Heal", f"heal.{model.id}"))
        elif battle.at_table and battle.last and battle.model(battle.last.model).fights:
            buttons += [self._button("Again", "again", PRIMARY)] * self._can_repeat(battle.last)
        if len(buttons) < 2 and rest_can_follow(self.game, self.ground):
            buttons.append(self._button("Same for the rest", "rest", PRIMARY))
        if model and isinstance(self.ground, Map):
            buttons += [self._button(label, code, PRIMARY) for label, code in self._to_a_square(model)[:1]]
        if battle.able():
            buttons.append(self._done())
        if battle.at_table and (not battle.able() or (self.look.whole and not model)):
            buttons.append(self._button(self.game.initiative_label, "ready", QUIET if battle.able() else GO))
        buttons = [*self._impatience(), *buttons, self._button("Undo", "undo")]
        return [*buttons, *[self._button("Status", "status")] * (not self.look.whole)][:5]

    def _can_repeat(self, order: Order) -> bool:
        return not orders.objection(self.ground, self.game.action(order.action), order, enforced=False)

    def _done(self) -> Control:
        battle, model = self.battle, self.model
        if battle.deploying:
            return self._button("Deploy as shown", "done", GO)
        if battle.quota == 1 and model and battle.can_act(model):
            return self._button("Done", f"done.{model.id}", GO)
        return self._button("Done" if battle.quota == 1 else "End turn", "done", GO)

    def _impatience(self) -> Row:
        skip = [self._button("Skip the overdue turn", "skip", DANGER)] * self.overdue
        return skip + [self._button("Claim the win", "claim", DANGER)] * bool(absent(self.battle))


def _add_chance(entry: Control, prospect: forecast.Prospect) -> None:
    risk = f", {percent(prospect.risks)} to fall" if prospect.risks else ""
    entry["description"] = clip(f"{percent(prospect.hurts)} to hurt{risk} · {entry['description']}", 100)
