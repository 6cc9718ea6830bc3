"""Two figures, Ahl and Bek, and short ways to set them fighting.

A table refuses too many dice and stops for too few, so typed dice that settle a melee prove its pools.
"""

from tests.support.skirmish import Skirmish
from umpire.engine.actions import Timing

PLAIN = "Body 3, Sword"
ARMOURED = "Body 3, Armour 2, Sword"
WIN_BY_1, WIN_BY_2, WIN_BY_3 = "1 6 6 4 5 6", "1 2 6 4 5 6", "1 2 3 4 5 6"
TIE, LOSE_BY_1 = "4 4 4 4 5 6", "4 5 6 1 6 6"
SAVED = f"{WIN_BY_1} 1"
RED_FIRST = (2, 1)


def faces(typed):
    return [int(face) for face in typed.split()]


def table(mine=PLAIN, theirs=ARMOURED, **house_rules):
    return Skirmish("joyous", [f"Ahl: {mine}"], [f"Bek: {theirs}"], **house_rules)


def chat(mine=PLAIN, theirs=ARMOURED):
    """Begin a chat game in which Ahl is to act, and Bek will be next."""
    return Skirmish("joyous", [f"Ahl: {mine}"], [f"Bek: {theirs}"], "chat", dice=RED_FIRST)


def attack(game, dice=(), **options):
    return game.attack("Ahl", "Bek", dice, **options)


def won(mine=PLAIN, theirs=ARMOURED):
    """Return a table at which Ahl has a Combat Effect to pick."""
    game = table(mine, theirs)
    attack(game, SAVED)
    return game


def effects(game):
    """List the Combat Effects open to Ahl, each with its distance or square if it has one."""
    return [
        f"{order.action} {order.choice}".strip()
        for order in game.legal("Ahl")
        if game.game.action(order.action, game.battle).timing is Timing.CHOICE
    ]


def advantages(game, attacker="Ahl", target="Bek"):
    """Return the modifiers that the battle works out for an attack."""
    strike = game.game.action("attack", game.battle)
    return strike.situation(game.ground, game.model(attacker), game.model(target))


def fates(game):
    """Name all that has befallen the two, such as `Bek dead`, and whoever has an effect to pick."""
    found = []
    for name in ("Ahl", "Bek"):
        state, choice = game.state(name), game.battle.choice
        picks = choice and choice.model == game.model(name).id
        if (
            fate := "dead"
            if state.dead
            else "out"
            if state.out
            else "down"
            if state.down
            else picks and "picks"
        ):
            found.append(f"{name} {fate}")
    return ", ".join(found)
