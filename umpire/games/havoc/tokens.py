"""HAVOC tokens and Augmentation tokens: how many are left, and which rolls they go on."""

from collections.abc import Collection

from umpire.engine.attacks import Matchup
from umpire.engine.resolving import resolve_attack
from umpire.engine.state import Modifiers
from umpire.games.havoc.combat import AUGMENT, TOKEN, Blow, Roll, blows, each_side
from umpire.games.havoc.profile import Profile
from umpire.games.havoc.standing_orders import AUGMENT_ORDER, MAGUS_INCHES, NEAR_MAGUS, NEVER, TOKENS
from umpire.games.havoc.state import Battle, Ground, Model, Play, State
from umpire.text.words import count

PREPARED = 4
STRIKING = (Roll.ATTACK, Roll.DAMAGE, Roll.DEATH)
DEFENDING = (Roll.DEFENCE, Roll.ARMOUR)
_ROLLS = tuple(Roll)


def left(battle: Battle, side: int) -> int:
    return int(battle.settings["havoc_tokens"]) - battle.game_state.tokens_spent.get(side, 0)


def _check_enough(play: Play, side: int, tokens: int) -> None:
    if tokens > (had := left(play.battle, side)):
        play.object_to(
            f"{play.battle.sides[side]} has {count(had, 'HAVOC token')} to spare, too few for that. "
            "Do without, or wait for the next turn."
        )


def spend(play: Play, side: int, tokens: int = 1) -> None:
    """Spend a side's HAVOC tokens. A table may spend what it has not got, and is told so."""
    battle, had = play.battle, left(play.battle, side)
    _check_enough(play, side, tokens)
    if tokens > had:
        play.remark(f"{battle.sides[side]} had too few HAVOC tokens")
    play.cite_house_rule("HAVOC tokens")
    battle.game_state.tokens_spent[side] = battle.game_state.tokens_spent.get(side, 0) + min(tokens, had)


def augmentation(battle: Battle, magus: Model) -> int | None:
    """Return a Magus's tokens, or None if it has not prepared this turn."""
    return battle.game_state.augmentation.get(magus.id)


def prepare(play: Play, magus: Model) -> None:
    play.battle.game_state.augmentation[magus.id] = PREPARED
    play.cite_house_rule("Augmentation")
    play.record("prepare", magus, tokens=PREPARED)


def _magi(ground: Ground, model: Model, foe: Model, said_near: bool, melee: bool = False) -> list[Model]:
    """Return the Magi that can augment a roll against `foe`. `said_near` stands in for an unknown range."""
    # An Assault asks three times a blow, and usually no Magus has prepared.
    if not ground.battle.game_state.augmentation:
        return []

    def reaches(magus: Model) -> bool:
        inches = ground.inches(magus, foe)
        touches = (melee and magus is model) or ground.in_contact(magus, foe)
        return said_near or touches if inches is None else inches <= MAGUS_INCHES

    magi = ground.specialists(model.side, NEAR_MAGUS.is_one)
    if model.state.out:
        # A Magus that has just fallen still pays for the dice that it defended itself with.
        magi = sorted([*magi, model], key=lambda magus: magus.id)
    return [magus for magus in magi if augmentation(ground.battle, magus) and reaches(magus)]


def by_standing_order(
    ground: Ground, model: Model, foe: Model, rolls: Collection[Roll] = _ROLLS, *, melee: bool, kept: int = 0
) -> Modifiers:
    """Return the dice that standing orders add to these rolls, leaving `kept` HAVOC tokens unspent."""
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


def resolve_and_pay(play: Play, model: Model, foe: Model, matchup: Matchup[Profile, State]) -> None:
    """Make an attack, and spend both sides' tokens. Object first if the attacker could not pay."""
    mine, theirs = each_side(matchup)
    _check_enough(play, model.side, sum(mine.get(name, 0) for name in TOKEN.values()))
    wanted = sum(mine.get(name, 0) for name in AUGMENT.values())
    magi = _magi(play.ground, model, foe, True) if wanted else []
    if wanted > sum(augmentation(play.battle, magus) or 0 for magus in magi):
        play.object_to(
            f"There is too little Augmentation within {MAGUS_INCHES}″ of {foe.name}. "
            "Have a Magus prepare some nearby, or leave augment out."
        )
    struck, back = blows(resolve_attack(play, model, foe, matchup))
    _pay(play, model, foe, mine, theirs, struck)
    _pay(play, foe, model, theirs, mine, back)


def _pay(play: Play, striker: Model, foe: Model, mine: Modifiers, theirs: Modifiers, struck: Blow) -> None:
    """Spend the tokens for one blow, but only on the rolls that were made."""
    made = [Roll.ATTACK, Roll.DEFENCE] if struck >= Blow.MISSED else []
    if struck >= Blow.NO_DAMAGE:
        has_dice = striker.profile.dmg or mine.get(TOKEN[Roll.DAMAGE]) or mine.get(AUGMENT[Roll.DAMAGE])
        made += [Roll.DAMAGE, Roll.ARMOUR] if has_dice else []
    if struck is Blow.WOUNDED and foe.profile.has_wounds and "non-lethal" not in mine:
        made.append(Roll.DEATH)
    for roll in made:
        model, other, stated = (striker, foe, mine) if roll in STRIKING else (foe, striker, theirs)
        if roll in TOKEN and (tokens := stated.get(TOKEN[roll])):
            spend(play, model.side, tokens)
        if owed := stated.get(AUGMENT[roll]):
            _spend_augmentation(play, model, other, roll, owed)


def _spend_augmentation(play: Play, model: Model, foe: Model, roll: Roll, owed: int) -> None:
    """Take tokens from the Magi in range, first from those whose standing order names this roll."""
    play.cite_house_rule("Augmentation")
    magi = _magi(play.ground, model, foe, True)
    for magus in sorted(magi, key=lambda magus: AUGMENT_ORDER.current(play.ground, magus) != roll):
        given = min(owed, augmentation(play.battle, magus) or 0)
        play.battle.game_state.augmentation[magus.id] -= given
        owed -= given
    if owed:
        play.remark("no Magus in range had that Augmentation prepared")
