"""HAVOC tokens and Augmentation tokens: how many are left, and which rolls they go on."""

from collections.abc import Collection

from umpire.engine.state import Modifiers
from umpire.errors import Refusal
from umpire.games.havoc.combat import AUGMENT, TOKEN, Blow, Roll
from umpire.games.havoc.standing import AUGMENT_ORDER, MAGUS_INCHES, NEAR_MAGUS, NEVER, TOKENS
from umpire.games.havoc.state import Battle, Ground, Model, Play
from umpire.text.words import count

PREPARED = 4
STRIKING = (Roll.ATTACK, Roll.DAMAGE, Roll.DEATH)
DEFENDING = (Roll.DEFENCE, Roll.ARMOUR)


def left(battle: Battle, side: int) -> int:
    return int(battle.settings["havoc_tokens"]) - battle.game_state.tokens_spent.get(side, 0)


def _afford(battle: Battle, side: int, tokens: int) -> None:
    if tokens > (had := left(battle, side)) and not battle.at_table:
        raise Refusal(
            f"{battle.sides[side]} has {count(had, 'HAVOC token')} to spare, too few for that. "
            "Do without, or wait for the next turn."
        )


def spend(play: Play, side: int, tokens: int = 1) -> None:
    """A table may spend what it has not got, and is told so."""
    battle, had = play.battle, left(play.battle, side)
    _afford(battle, side, tokens)
    if tokens > had:
        play.remark(f"{battle.sides[side]} had too few HAVOC tokens")
    if tokens:
        play.cite_house_rule("HAVOC tokens")
        battle.game_state.tokens_spent[side] = battle.game_state.tokens_spent.get(side, 0) + min(tokens, had)


def augmentation(battle: Battle, magus: Model) -> int | None:
    """None until it has prepared this turn."""
    return battle.game_state.augmentation.get(magus.id)


def prepare(play: Play, magus: Model) -> None:
    play.battle.game_state.augmentation[magus.id] = PREPARED
    play.cite_house_rule("Augmentation")
    play.say(f"{magus.name} prepares {PREPARED} Augmentation tokens")


def _magi(ground: Ground, model: Model, foe: Model, vouched: bool, melee: bool = False) -> list[Model]:
    """Those with a token for this model's rolls against this foe. `vouched` is the word for 12 inches."""
    if not ground.battle.game_state.augmentation:
        return []

    def reaches(magus: Model) -> bool:
        inches = ground.inches(magus, foe)
        touches = (melee and magus is model) or ground.in_contact(magus, foe)
        return vouched or touches if inches is None else inches <= MAGUS_INCHES

    magi = ground.specialists(model.side, NEAR_MAGUS.is_one)
    if model.state.out:
        # A Magus that has just fallen still pays for the dice that it defended itself with.
        magi = sorted([*magi, model], key=lambda magus: magus.id)
    return [magus for magus in magi if augmentation(ground.battle, magus) and reaches(magus)]


def by_order(
    ground: Ground, model: Model, foe: Model, rolls: Collection[Roll], melee: bool, kept: int = 0
) -> Modifiers:
    """The dice that standing orders add to these rolls. `kept` tokens are spoken for."""
    battle, added = ground.battle, Modifiers()
    roll = TOKENS.roll(ground, model, melee)
    if roll and roll in rolls and left(battle, model.side) > kept:
        added[TOKEN[roll]] = 1
    for magus in _magi(ground, model, foe, NEAR_MAGUS.key in model.declared, melee):
        if (order := AUGMENT_ORDER.current(ground, magus)) != NEVER and order in rolls:
            name = AUGMENT[Roll(order)]
            offered = added.get(name, 0) + (augmentation(battle, magus) or 0)
            added[name] = min(offered, int(battle.settings["augment_limit"]))
    return added


def check(play: Play, model: Model, foe: Model, stated: Modifiers) -> None:
    """Refuses, before any die is rolled, what a player in a chat game could not pay for."""
    battle = play.battle
    if battle.at_table:
        return
    _afford(battle, model.side, sum(stated.get(name, 0) for name in TOKEN.values()))
    to_hand = sum(augmentation(battle, magus) or 0 for magus in _magi(play.ground, model, foe, True))
    if sum(stated.get(name, 0) for name in AUGMENT.values()) > to_hand:
        raise Refusal(
            f"There is too little Augmentation within {MAGUS_INCHES}″ of {foe.name}. "
            "Have a Magus prepare some nearby, or leave augment out."
        )


def pay(play: Play, striker: Model, foe: Model, mine: Modifiers, theirs: Modifiers, struck: Blow) -> None:
    """Only the rolls that were made are paid for."""
    death_roll = struck is Blow.WOUNDED and foe.profile.has_wounds and "non-lethal" not in mine
    made = {
        Roll.ATTACK: struck >= Blow.MISSED,
        Roll.DEFENCE: struck >= Blow.MISSED,
        Roll.DAMAGE: struck >= Blow.TURNED,
        Roll.ARMOUR: struck >= Blow.TURNED and bool(striker.profile.dmg or _added(mine, Roll.DAMAGE)),
        Roll.DEATH: death_roll,
    }
    for roll in (roll for roll in Roll if made[roll]):
        model, other, stated = (striker, foe, mine) if roll in STRIKING else (foe, striker, theirs)
        if roll in TOKEN:
            spend(play, model.side, stated.get(TOKEN[roll], 0))
        _draw_on_magi(play, model, other, roll, stated.get(AUGMENT[roll], 0))


def _added(stated: Modifiers, roll: Roll) -> int:
    return stated.get(TOKEN[roll], 0) + stated.get(AUGMENT[roll], 0)


def _draw_on_magi(play: Play, model: Model, foe: Model, roll: Roll, owed: int) -> None:
    if not owed:
        return
    play.cite_house_rule("Augmentation")
    magi = _magi(play.ground, model, foe, True)
    for magus in sorted(magi, key=lambda magus: AUGMENT_ORDER.current(play.ground, magus) != roll):
        given = min(owed, augmentation(play.battle, magus) or 0)
        play.battle.game_state.augmentation[magus.id] -= given
        owed -= given
    if owed:
        play.remark("no Magus in range had that Augmentation prepared")
