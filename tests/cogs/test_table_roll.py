"""/table-roll, and its menu."""

import pytest

from cogs.ui import ids
from umpire.games.registry import GAMES


@pytest.mark.parametrize("key", GAMES)
async def test_every_roll_can_be_picked_rolled_and_shared(club, key):
    ann, rolls = club.ann.in_dm(), GAMES[key].table_rolls
    if not rolls:
        await club.refused(club.ann("table-roll", game=key), "no rolls that stand alone")
        return
    assert await ann.suggestions("table-roll", "roll", game=key) == [roll.name for roll in rolls]
    menu = await club.ann("table-roll", game=key)
    for roll in rolls:
        menu = await club.ann.tap(roll.name, menu, menu="Roll…")
        menu = await club.ann.tap("Roll" if roll.has_dice else "Work it out", menu)
        shared = await club.ann.tap("Share", menu)
        assert menu.private and not shared.private and shared.words == menu.words
        assert (await ann("table-roll", game=key, roll=roll.name)).verdict.startswith(f"{roll.name}: ")
    assert club.stored is None


async def test_a_death_roll_by_command(club):
    said = await club.ann(
        "table-roll", game="havoc", roll="death", numbers="wounds 3, augment 1", dice="6 2 1 1 4"
    )
    assert not said.private and said.words.splitlines() == [
        "Death roll: the model is eliminated",
        "Death dice: 3 Wounds + 1 Augmentation = 4",
        "Death roll 🎲6 2 1 1, 6s add 🎲4, all dice = 14, Lucky 13: eliminated",
        "table dice · wounds 3, augment 1 · the author’s rule · "
        "our reading: a 6 on an added die adds another",
    ]
    offered = await club.ann.suggestions(
        "table-roll", "numbers", "wounds 3, ", game="havoc", roll="Death roll"
    )
    assert offered[:2] == ["wounds 3, augment 0", "wounds 3, augment 1"]


async def test_faces_outlast_a_slip_a_restart_a_new_number_and_an_old_roll_button(club):
    first = await club.ann("table-roll", game="havoc")
    await club.ann.tap("Wounds, with the new one: 2")
    short = await club.ann.fill(await club.ann.tap("My dice"), "6 5")
    assert "Still to roll: 1 d6" in short and short.buttons == ["Enter dice", "Clear dice"]
    await club.restart()
    assert "so far: 6 5" in await club.ann.tap("Roll", first) and not club.dice.rolled
    slip = await club.ann.fill(await club.ann.tap("Enter dice"), "6 5 7")
    assert "“7” is not a face" in slip and "so far: 6 5 7" in slip
    assert "you gave 4" in await club.ann.fill(await club.ann.tap("Enter dice"), "6 5 1 1")
    assert "eliminated" in (await club.ann.tap("Dice from Augmentation: 1")).verdict


async def test_ticks_keep_the_numbers_and_dice_can_be_cleared(club):
    await club.ann("table-roll", game="samurai", roll="Injury", numbers="2, hero", dice="3")
    await club.ann.tap("Clear dice")
    await club.ann.tick("Hammer", menu="Tick")
    club.dice.load(1, 3)
    said = await club.ann.tap("Roll")
    assert said.verdict == "Injury roll: 2 wounds" and "hits 2, hammer ·" in said


async def test_an_old_copy_of_the_menu_changes_and_posts_nothing(club):
    await club.ann("table-roll", game="havoc")
    old = await club.ann.tap("Roll")
    await club.ann.tap("Initiative", menu="Roll…")
    await club.refused(club.ann.tap("Wounds, with the new one: 2", old), "no longer one of the choices")
    assert (await club.ann.tap("Share", old)).private


async def test_one_control_opens_the_menu(club):
    said = await club.ann._use(await club.ann("help"), ids.encode(ids.OtherRolls("crusader")), None)
    assert said.private and said.verdict == "Other rolls for Crusader: Stands lost"


async def test_refusals(club):
    await club.refused(club.ann("table-roll", game="havoc", roll="Deth roll"), "Did you mean Death roll?")
    await club.refused(club.ann("table-roll", game="havoc", numbers="3"), "Name the roll")
    await club.refused(club.ann("table-roll", game="crusader", roll="Rank", dice="3"), "takes no dice")


async def test_the_menu_works_through_a_user_install(club):
    club.uninvited = True
    menu = await club.ann("table-roll", game="samurai")
    rolled = await club.ann.fill(await club.ann.tap("My dice", menu), "5")
    assert (await club.ann.tap("Share", rolled)).verdict == "Injury roll: killed"
