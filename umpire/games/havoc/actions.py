"""What a HAVOC model can do with its activation, or with a token."""

from collections.abc import Sequence

from msgspec.structs import replace

from umpire.engine.actions import Action, Declare, Move, Strike, Timing, resolve_attack
from umpire.engine.attacks import Combatant, Matchup
from umpire.engine.state import Modifiers, Order
from umpire.engine.wording import Movement
from umpire.errors import Refusal
from umpire.games.havoc import assault, combat, phases, standing, tokens
from umpire.games.havoc.combat import TARGET, Roll
from umpire.games.havoc.profile import Profile
from umpire.games.havoc.state import Ground, Model, Play, State, idle_augment, present

_Action = Action[Profile, State]
_EVERY_ROLL = frozenset(Roll)


def _is_bought(action: _Action, ground: Ground, model: Model) -> bool:
    """In the Swing, every move and shot is."""
    return action.timing is Timing.ANY or (ground.battle.phase == phases.SWING and model.actions > 0)


def _held(action: _Action, ground: Ground, model: Model) -> str | None:
    """Why it can neither move nor shoot now."""
    battle = ground.battle
    if foes := ground.foes_touching(model):
        return (
            f"{model.name} is in contact with {foes[0].name}, and stays there (house rule). "
            "They fight in the Assault, after Phase 2."
        )
    if battle.phase == phases.ASSAULT:
        return "Nobody moves or shoots in the Assault. Wait for the Swing."
    if battle.phase == phases.LOCKED:
        return "Phase 1 has not begun. Fight on first."
    if action.timing is Timing.ANY and model.side != battle.to_act:
        return "A move or a shot is bought on your own turn. Wait for it."
    if action.timing is Timing.ANY and not tokens.left(battle, model.side):
        return f"{battle.sides[model.side]} has no HAVOC token left. More come with the next turn."
    return None


def _stride(action: _Action, ground: Ground, model: Model) -> int:
    return present(model.profile.mov, 0 if _is_bought(action, ground, model) else model.state.wounds)


def _rooted(model: Model) -> str | None:
    return None if model.profile.mov else f"{model.name} has MOV 0, and cannot move."


def _walk(action: _Action, play: Play, model: Model, order: Order) -> Movement:
    """Moves it, and says where to."""
    ground = play.ground
    words = tuple(word for word in model.declared if word != "cover")
    where = ground.move(model, order, _stride(action, ground, model))
    model.declared = words
    if _is_bought(action, ground, model):
        tokens.spend(play, model.side)
        play.show("Bought with a HAVOC token")
    return where


def _priced(action: _Action, ground: Ground, model: Model, offer: str) -> str:
    return f"{offer} (1 token)" if _is_bought(action, ground, model) else offer


def _of_target(stated: Modifiers) -> Modifiers:
    return {TARGET + name: n for name, n in stated.items()}


def _wounded(figure: Combatant[Profile, State], wounds: int | None) -> Combatant[Profile, State]:
    if wounds and not figure.profile.has_wounds:
        raise Refusal(f"{figure.name} lacks the Wounds trait, and so can carry none. Leave its wounds out.")
    return figure if wounds is None else replace(figure, state=State(wounds))


class _Fight(Strike[Profile, State]):
    def misstated(self, target: Model, order: Order) -> str | None:
        return idle_augment(order.modifiers) or super().misstated(target, order)

    def matchup(
        self, ground: Ground, model: Model, target: Model, order: Order, named: bool = True
    ) -> Matchup[Profile, State]:
        matchup = super().matchup(ground, model, target, order, named)
        if not order.modifiers:
            return matchup
        return replace(
            matchup,
            attacker=_wounded(matchup.attacker, order.modifiers.get("wounds")),
            target=_wounded(matchup.target, order.modifiers.get("target wounds")),
        )

    def resolve(self, play: Play, model: Model, target: Model, matchup: Matchup[Profile, State]) -> None:
        mine, theirs = combat.each_side(matchup)
        tokens.check(play, model, target, mine)
        struck, back = combat.blows(resolve_attack(play, model, target, matchup))
        tokens.pay(play, model, target, mine, theirs, struck)
        tokens.pay(play, target, model, theirs, mine, back)


class Attack(_Fight):
    """At a table, a whole Assault between two. In a chat game, the move into contact that leads to one."""

    key = combat.ASSAULT
    label = "Attack"
    ignores = ("target cover",)

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return ("melee",)

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        name = ground.target_of(order).name
        return (
            f"Attack {name}" if ground.battle.at_table else _priced(self, ground, model, f"Close with {name}")
        )

    def untimely(self, ground: Ground, model: Model) -> str | None:
        if ground.battle.phase == phases.ASSAULT:
            return None
        if ground.battle.at_table:
            # People there are not held to this, but the bot is.
            return "Blows fall in the Assault, after Phase 2. Move into contact."
        return _held(self, ground, model) or _rooted(model)

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        moves = ground.battle.phase != phases.ASSAULT
        return ground.cannot_reach(model, target, _stride(self, ground, model) if moves else 0)

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        def own(one: Model, other: Model) -> Modifiers:
            return assault.stance(ground, one) | tokens.by_order(ground, one, other, _EVERY_ROLL, melee=True)

        return own(model, target) | _of_target(own(target, model))

    def perform(self, play: Play, model: Model, order: Order) -> None:
        ground, target = play.ground, play.ground.target_of(order)
        if play.battle.at_table:
            ground.engage(model, target)
            matchup = self.matchup(ground, model, target, order)
            if play.battle.phase == phases.ASSAULT:
                for fighter, stated in zip((model, target), combat.each_side(matchup), strict=True):
                    assault.record(play, fighter, stated)
                target.actions = 0
            self.resolve(play, model, target, matchup)
            return
        if order.modifiers:
            raise Refusal(
                "In a chat game blows fall in the Assault, by standing order. Leave the modifiers out, "
                "and use /act with split, tokens, augment or blows."
            )
        model.standing_orders[standing.FOE.key] = str(target.id)
        where = _walk(self, play, model, order)
        play.cite_house_rule("the Assault")
        play.remark("blows fall in the Assault, after Phase 2")
        play.say(f"{model.name} moves {where}")


class Shoot(_Fight):
    key = "shoot"
    melee = False
    ignores = ("attack", "target attack", "banner", "target banner")

    def choices(self, ground: Ground, model: Model) -> Sequence[str]:
        return ("ranged",)

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        return _priced(self, ground, model, f"Shoot {ground.target_of(order).name}")

    def unable(self, ground: Ground, model: Model) -> str | None:
        return None if model.profile.rat else f"{model.name} has RAT 0, and cannot shoot. Attack in melee."

    def untimely(self, ground: Ground, model: Model) -> str | None:
        return _held(self, ground, model)

    def out_of_reach(self, ground: Ground, model: Model, target: Model, choice: str) -> str | None:
        return ground.cannot_shoot(model, target, model.profile.range)

    def situation(self, ground: Ground, model: Model, target: Model) -> Modifiers:
        price = _is_bought(self, ground, model)
        mine = tokens.by_order(ground, model, target, tokens.STRIKING, melee=False, kept=price)
        theirs = tokens.by_order(ground, target, model, tokens.DEFENDING, melee=False)
        if ground.in_cover(target):
            theirs["cover"] = 1
        return assault.manner(model) | mine | _of_target(theirs)

    def matchup(
        self, ground: Ground, model: Model, target: Model, order: Order, named: bool = True
    ) -> Matchup[Profile, State]:
        matchup = super().matchup(ground, model, target, order, named)
        return replace(matchup, action=BuyShot.key) if _is_bought(self, ground, model) else matchup

    def perform(self, play: Play, model: Model, order: Order) -> None:
        target = play.ground.target_of(order)
        matchup = self.matchup(play.ground, model, target, order)
        tokens.spend(play, model.side, _is_bought(self, play.ground, model))
        self.resolve(play, model, target, matchup)


class BuyShot(Shoot):
    key = "bought"
    label = "Buy a shot"
    timing = Timing.ANY
    cost = 0


class Walk(Move[Profile, State]):
    def inches(self, ground: Ground, model: Model) -> int:
        return _stride(self, ground, model)

    def unable(self, ground: Ground, model: Model) -> str | None:
        return _rooted(model)

    def untimely(self, ground: Ground, model: Model) -> str | None:
        return _held(self, ground, model)

    def offer(self, ground: Ground, model: Model, order: Order) -> str:
        return _priced(self, ground, model, super().offer(ground, model, order))

    def perform(self, play: Play, model: Model, order: Order) -> None:
        play.say(f"{model.name} moves {_walk(self, play, model, order)}")


class BuyMove(Walk):
    key = "buy move"
    label = "Buy a move"
    timing = Timing.ANY
    cost = 0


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
        return 0.3 if any(gap <= standing.MAGUS_INCHES for gap in gaps) else 0.0

    def perform(self, play: Play, model: Model, order: Order) -> None:
        tokens.prepare(play, model)


class FightOn(_Action):
    key = "fight on"

    def unable(self, ground: Ground, model: Model) -> str | None:
        if ground.battle.phase != phases.LOCKED:
            return "That is for when play has paused with every model locked in melee. Use /done."
        return None

    def worth(self, ground: Ground, model: Model, order: Order) -> float:
        return 0.1

    def perform(self, play: Play, model: Model, order: Order) -> None:
        for friend in play.battle.friends(model):
            friend.actions = 0
        play.say("The melee goes on")


ACTIONS: tuple[_Action, ...] = (
    Attack(),
    Shoot(),
    Walk(),
    Prepare(),
    FightOn(),
    BuyMove(),
    BuyShot(),
    Declare("cover", "in cover"),
    standing.BANNER,
    standing.NEAR_MAGUS,
    standing.AUGMENT_ORDER,
    standing.SPLIT,
    standing.TOKENS,
    standing.SWING_ORDER,
    standing.BLOWS,
    standing.FOE,
)
