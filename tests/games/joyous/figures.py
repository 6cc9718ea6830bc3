"""Two figures, Ahl and Bek, and short ways to set them fighting."""

PLAIN = "Body 3, Sword"
ARMOURED = "Body 3, Armour 2, Sword"
WIN_BY_1, WIN_BY_2, WIN_BY_3 = "1 6 6 4 5 6", "1 2 6 4 5 6", "1 2 3 4 5 6"
TIE, LOSE_BY_1 = "4 4 4 4 5 6", "4 5 6 1 6 6"
SAVED = f"{WIN_BY_1} 1"


def faces(typed):
    return [int(face) for face in typed.split()]


async def rule(club, dice, mine=PLAIN, theirs=ARMOURED, **options):
    names = {"attacker": f"Ahl: {mine}", "target": f"Bek: {theirs}"}
    return await club.ann("ruling", game="joyous", dice=dice, **names, **options)


async def table(club, mine=PLAIN, theirs=ARMOURED, **options):
    await club.table("joyous", [f"Ahl: {mine}"], [f"Bek: {theirs}"], **options)


async def chat(club, mine=PLAIN, theirs=ARMOURED):
    """Ahl is to act, and Bek will be next."""
    return await club.chat("joyous", [f"Ahl: {mine}"], [f"Bek: {theirs}"], dice=(2, 1))


def attack(club, dice=None, attacker="Ahl", target="Bek", **options):
    given = {"dice": dice} if dice else {}
    return club.ann("attack", attacker=attacker, target=target, **given, **options)


def act(club, action, character="Ahl", **options):
    return club.ann("act", character=character, action=action, **options)


def effects(said):
    return [button for button in said.buttons if button not in ("Undo", "Status")]
