"""What a HAVOC model can do with its activation, or with a token."""

from msgspec.structs import replace

from umpire.engine.actions import Action, Declare, Move, Strike, Timing, held_in_melee
from umpire.engine.attacks import Matchup
from umpire.engine.modifiers import BONUS
from umpire.engine.state import Modifiers, Order, Where
from umpire.errors import Refusal
from umpire.games.havoc import assault, combat, phases, standing_orders, tokens
from umpire.games.havoc.profile import Profile
from umpire.games.havoc.state import Ground, Model, Play, State
from umpire.games.havoc.wounds import reduced, wasted_augment

_Action = Action[Profile, State]


def _immobile(model: Model) -> str | None:
    return None if model.profile.mov else f"{model.name} has MOV 0, and cannot move."


class _MoveOrShot(_Action):
    """An action of a model that is not in melee, which a HAVOC token can also buy."""

    def is_bought(self, ground: Ground, model: Model) -> bool:
        """Return whether it costs a HAVOC token. In the Swing, every one does."""
        return self.timing is Timing.ANY or (ground.battle.phase == phases.SWING and model.actions > 0)

    def untimely(self, ground: Ground, model: Model) -> str | None:
        battle = ground.battle
        if why := held_in_melee(ground, model, "stays there (house rule)."):
            return f"{why} They fight in the Assault, after Phase 2."
        if battle.phase == phases.ASSAULT:
            return "Nobody moves or shoots in the Assault. Wait for the Swing."
        if battle.phase == phases.LOCKED:
            return "Phase 2 is over. Fight on, and then wait for the Swing."
        if self.timing is Timing.ANY and model.side != battle.to_act:
            return "A move or a shot is bought on your own turn. Wait for it."
        if self.timing is Timing.ANY and not tokens.left(battle, model.side):
            return f"{battle.sides[model.side]} has no HAVOC token left. More come with the next turn."
        return None

    def inches(self, ground: Ground, model: Model) -> int:
        return reduced(model.profile.mov, 0 if self.is_bought(ground, model) else model.state.wounds)

    def walk(self, play: Play, model: Model, order: Order) -> None:
        """Move a model, which leaves its cover but stays near its banner or Magus."""
        still_true = tuple(position for position in model.declared if position != "cover")
        where = play.ground.move(model, order, self.inches(play.ground, model))
        model.declared = still_true
        if bought := self.is_bought(play.ground, model):
            tokens.spend(play, model.side)
        play.record(BuyMove.key if bought else self.key, model, where=where)

    def caveat(self, ground: Ground, model: Model) -> str:
        return "1 token each" if self.is_bought(ground, model) else ""

    def priced(self, ground: Ground, model: Model, offer: str) -> str:
        return f"{offer} (1 token)" if self.is_bought(ground, model) else offer


class _Strike(Strike[Profile, State]):
    """A blow or a shot, for which a ruling may state either model's Wounds."""

    def misstated(self, target: Model, order: Order) -> str | None:
        return wasted_augment(order.modifiers) or super().misstated(target, order)

    def stated_condition(self, model: Model, stated: Modifiers, prefix: str) -> State:
        wounds = stated.get(f"{prefix}wounds")
        if wounds and not model.profile.has_wounds:
            raise Refusal(
                f"{model.name} lacks the Wounds trait, and so can carry none. Leave its wounds out."
            )
        return model.state if wounds is None else State(wounds)


class Attack(_Strike):
    """A whole Assault between two models, fought at once."""

    key = combat.ASSAULT
    label = "Attack"
    where = Where.TABLE
    ignores = ("target cover",)
    options = ("melee",)

    def untimely(self, ground: Ground, model: Model) -> str | None:
        # A table's players are not held to this, but the bot is.
        early = ground.battle.phase != phases.ASSAULT
        return "Blows fall in the Assault, after Phase 2. Move into contact." if early else None

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        moves = ground.battle.phase != phases.ASSAULT
        return ground.cannot_reach(model, target, WALK.inches(ground, model) if moves else 0)

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        return assault.situation(ground, model, target)

    def perform(self, play: Play, model: Model, order: Order) -> None:
        target = play.ground.target_of(order)
        play.ground.engage(model, target)
        matchup = self.matchup(play.ground, model, target, order)
        if play.battle.phase == phases.ASSAULT:
            for each, stated in zip((model, target), combat.each_side(matchup), strict=True):
                assault.declare(play, each, stated)
            target.actions = 0
        tokens.resolve_and_pay(play, model, target, matchup)


class CloseWith(_MoveOrShot, Attack):
    """A move into contact, offered with the odds of the Assault that it leads to."""

    where = Where.CHAT
    later = "in the Assault"

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        return self.priced(ground, model, f"Close with {ground.target_of(order).name}")

    def untimely(self, ground: Ground, model: Model) -> str | None:
        return super().untimely(ground, model) or _immobile(model)

    def perform(self, play: Play, model: Model, order: Order) -> None:
        whose = {BONUS: model, combat.TARGET + BONUS: play.ground.target_of(order)}
        if order.modifiers.keys() - whose.keys():
            raise Refusal(
                "In a chat game blows fall in the Assault, by standing order. State only +n, "
                "and use /act with split, tokens, augment or blows."
            )
        for name, bonus in order.modifiers.items():
            play.battle.game_state.bonuses[whose[name].id] = bonus
            play.remark(f"{whose[name].name} has {bonus:+} in the next Assault")
        model.standing_orders[standing_orders.FOE.key] = str(order.target)
        self.walk(play, model, order)
        play.cite_house_rule("the Assault")
        play.remark("blows fall in the Assault, after Phase 2")


class Shoot(_MoveOrShot, _Strike):
    key = "shoot"
    melee = False
    ignores = ("attack", "target attack", "banner", "target banner")
    options = ("ranged",)

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        return self.priced(ground, model, f"Shoot {ground.target_of(order).name}")

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.profile.rat else f"{model.name} has RAT 0, and cannot shoot. Attack in melee."

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        return ground.cannot_shoot(model, target, model.profile.range)

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        price = self.is_bought(ground, model)
        mine = tokens.by_standing_order(ground, model, target, tokens.STRIKING, melee=False, kept=price)
        theirs = tokens.by_standing_order(ground, target, model, tokens.DEFENDING, melee=False)
        if ground.in_cover(target):
            theirs["cover"] = 1
        return standing_orders.BLOWS.modifiers(model) | mine | combat.for_target(theirs)

    def matchup(
        self, ground: Ground, model: Model, target: Model, order: Order, named: bool = True
    ) -> Matchup[Profile, State]:
        matchup = super().matchup(ground, model, target, order, named)
        return replace(matchup, action=BuyShot.key) if self.is_bought(ground, model) else matchup

    def perform(self, play: Play, model: Model, order: Order) -> None:
        target = play.ground.target_of(order)
        matchup = self.matchup(play.ground, model, target, order)
        if self.is_bought(play.ground, model):
            tokens.spend(play, model.side)
        tokens.resolve_and_pay(play, model, target, matchup)


class BuyShot(Shoot):
    key = "bought"
    label = "Buy a shot"
    rare = True
    timing = Timing.ANY
    holds_turn = True


class Walk(_MoveOrShot, Move[Profile, State]):
    def unable(self, ground: Ground, model: Model) -> str | None:
        return _immobile(model)

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        return self.priced(ground, model, super().offer(ground, model, order))

    def perform(self, play: Play, model: Model, order: Order) -> None:
        self.walk(play, model, order)


class BuyMove(Walk):
    key = "buy move"
    label = "Buy a move"
    rare = True
    timing = Timing.ANY
    holds_turn = True


class Prepare(_Action):
    key = "prepare"
    label = "Prepare Augmentation"

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.profile.magus else f"{model.name} is not a Magus, and only a Magus prepares."

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if tokens.augmentation(ground.battle, model) is not None:
            return f"{model.name} has prepared once this turn already. Move or shoot instead."
        if ground.battle.phase not in (phases.FIRST, phases.SECOND):
            return "A Magus prepares in Phase 1 or Phase 2. Wait for the next turn."
        return None

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        gaps = (ground.inches(model, foe) or 0 for foe in ground.battle.foes(model))
        return 0.3 if any(gap <= standing_orders.MAGUS_INCHES for gap in gaps) else 0.0

    def perform(self, play: Play, model: Model, order: Order) -> None:
        tokens.prepare(play, model)


class FightOn(_Action):
    key = "fight on"
    merit = 0.1

    def unable(self, ground: Ground, model: Model) -> str | None:
        if ground.battle.phase != phases.LOCKED:
            return "That is for a turn in which all your models are locked in melee. Use /done."
        return None

    def perform(self, play: Play, model: Model, order: Order) -> None:
        for friend in play.battle.friends(model):
            if friend.player == model.player:
                friend.actions = 0
        play.record(self.key, model)


WALK = Walk()
ACTIONS: tuple[_Action, ...] = (
    Attack(),
    CloseWith(),
    Shoot(),
    WALK,
    Prepare(),
    FightOn(),
    BuyMove(),
    BuyShot(),
    Declare("cover", "in cover"),
    *standing_orders.ACTIONS,
)
