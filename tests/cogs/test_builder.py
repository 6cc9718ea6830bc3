"""Building forces and characters by tapping."""

import random

import pytest

from cogs.ui import ids
from cogs.ui.builder.ids import BuildCharacter, BuildForce, EditForce
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.roster import costs
from umpire.roster.building import Build
from umpire.roster.forces import Character
from umpire.services import characters, forces
from umpire.store.roster import Owner

KARASUDO = GAMES["karasudo"]


async def press(club, control):
    return await club.ann._use(await club.ann("help"), ids.encode(control), None)


def owner(club):
    return Owner(club.guild.id, club.ann.id)


def saved(club, name, game=KARASUDO):
    return forces.get(club.store, owner(club), game, name)


async def one_figure(club, archetype="Samurai", points=100):
    await press(club, BuildForce("karasudo", points))
    await club.ann.tap(archetype, menu="archetype")
    return await club.ann.tap("Done")


async def save_as(club, name, button="Save"):
    return await club.ann.fill(await club.ann.tap(button), name)


@pytest.mark.parametrize("mode", ["chat", "table"])
@pytest.mark.parametrize("key", GAMES)
async def test_a_newcomer_builds_and_fields_five_models_in_25_taps(club, key, mode):
    """A menu counts as two taps, to open it and to choose, and a box as one more, to submit it."""
    ann, budget = club.ann, costs.usual_budget(GAMES[key])
    await ann("battle new", game=key, mode=mode)
    shown, taps = await ann.tap("Build a force…", menu="Join"), 2
    for name, copies in ("Aki", 1), ("Ben", 1), ("Guard", 3):
        cheapest = min(shown.entries[:6], key=lambda it: int(it["label"].rpartition("(")[2].split()[0]))
        await ann.tap(cheapest["label"], menu="archetype")
        shown = await ann.fill(await ann.tap("Name it"), name)
        if copies > 1:
            await ann.tap(f"{copies} (", menu="How many")
        assert "left" in shown
        shown = await ann.tap("Done")
        taps += 5 + 2 * (copies > 1)
    await save_as(club, "First Band", "Save and join the battle")
    assert taps + 2 <= 25
    assert len(club.battle.models) == 5 and {it.player for it in club.battle.models} == {ann.id}
    assert costs.total(GAMES[key], saved(club, "First Band", GAMES[key]).characters) <= budget


@pytest.mark.parametrize("key", GAMES)
async def test_whatever_is_offered_is_taken_and_keeps_within_the_budget(club, key):
    pick, budget = random.Random(key), costs.usual_budget(GAMES[key]) // 2
    shown = await press(club, BuildForce(key, budget))
    for _ in range(40):
        menus = [it for it in shown.controls if it["type"] == 3 and "budget" not in it["placeholder"]]
        if "Done" in shown.buttons and (not menus or pick.random() < 0.2):
            shown = await club.ann.tap("Done")
        else:
            menu = pick.choice(menus)
            shown = await club.ann._use(shown, menu["custom_id"], [pick.choice(menu["options"])["value"]])
        assert f" of {budget:,} " in shown and " left" in shown and " over" not in shown.words.split("\n")[1]
        assert "no longer one" not in shown and "no longer fit" not in shown


async def test_a_draft_outlives_a_restart_and_a_dismissed_message(club):
    shown = await one_figure(club)
    await club.restart()
    assert "2 models" in await club.ann.tap("Ninja", shown, menu="archetype")
    await press(club, BuildForce("karasudo"))
    assert "Ninja" in await club.ann.tap("Carry on with your draft (2 models)")
    await club.ann.tap("Done")
    await save_as(club, "Band")
    assert (await press(club, BuildForce("karasudo"))).buttons == ["Surprise me"]


async def test_a_second_press_changes_nothing(club):
    shown = await one_figure(club)
    await club.ann.tap("Ninja", shown, menu="archetype")
    again = await club.ann.tap("Ninja", shown, menu="archetype")
    assert "out of date" in again and "2 models" in again


async def test_a_taken_name_is_replaced_only_when_asked(club):
    old = forces.save(club.store, owner(club), KARASUDO, "Band", [Character("Rin", "V3 A3 W3 Aw3 S1")])
    await one_figure(club)
    assert "already have" in await save_as(club, "band")
    assert saved(club, "Band") == old
    assert "'band'" in str((await club.ann.tap("Use another name")).box)
    await club.ann.tap("Replace it")
    assert [it.name for it in saved(club, "Band").characters] == ["Samurai"]


async def test_a_saved_force_is_edited_in_place_unless_it_has_changed_meanwhile(club):
    await one_figure(club)
    await save_as(club, "Band")
    first = club.ann.latest
    await press(club, EditForce("karasudo", ids.name_id("Band")))
    for label in ("Samurai (", "2 (", "Done", "Save"):
        await club.ann.tap(label, menu="Change or" if label == "Samurai (" else "How" if "(" in label else "")
    assert saved(club, "Band").characters[0].copies == 2
    shown = await club.ann.tap("Done", await club.ann.tap("Ninja", first, menu="archetype"))
    assert "Replace it" in (await club.ann.tap("Save", shown)).buttons


async def test_a_refused_name_is_in_the_box_again(club):
    await one_figure(club)
    await club.ann.tap("Ninja", menu="archetype")
    assert "comma" in await save_as(club, "Rin, the Quiet", "Name it")
    assert "Rin, the Quiet" in str((await club.ann.tap("Name it")).box)
    assert "already" in await save_as(club, "samurai", "Name it")


async def test_a_force_that_cannot_join_is_still_saved(club):
    await club.ann("battle new", game="karasudo", mode="chat", points=10)
    await one_figure(club)
    assert "is saved, but has not joined" in await save_as(club, "Band", "Save and join the battle")
    assert saved(club, "Band") and not club.battle.models


async def test_a_surprise_fills_what_is_left_and_a_second_takes_its_place(club):
    await one_figure(club, points=150)
    for _ in range(2):
        shown = await club.ann.tap("Surprise me")
        assert "• Samurai:" in shown and " left" in shown and "1 model " not in shown
    assert "is saved" in await club.ann.tap("Save")


async def test_editing_a_character_loses_nothing_that_the_menus_do_not_know(club):
    line = "Rin: V3 A3 W3 Aw3 S1 H5, Armour +2 (chain), Oar +2 (weapon), Luck +1 (ability)"
    await club.register(club.ann, "karasudo", [line])
    [before] = club.store.roster.own(owner(club), "karasudo")
    await press(club, BuildCharacter("karasudo", ids.name_id("Rin")))
    await club.ann.tap("Vigour up")
    await club.ann.tap("Save")
    await club.ann.tap("Vigour down")
    await save_as(club, "Ren", "Name it")
    await club.ann.tap("Save")
    assert club.store.roster.own(owner(club), "karasudo") == [Character("Ren", before.details)]


async def test_a_new_character_does_not_overwrite_its_namesake(club):
    await club.register(club.ann, "samurai", ["Jin: hero"])
    await press(club, BuildCharacter("samurai"))
    await club.ann.tap("Ashigaru", menu="archetype")
    await club.ann.tap("Add Bow")
    assert "already have" in await save_as(club, "Jin")
    await save_as(club, "Jun", "Use another name")
    own = club.store.roster.own(owner(club), "samurai")
    assert own == [Character("Jin", "hero"), Character("Jun", "ashigaru, bow")]


async def test_any_of_a_thousand_characters_is_three_choices_away(club):
    roster = [Character(f"Rin {number:03}", "V3 A3 W3 Aw3 S1") for number in range(1000)]
    characters.add(club.store, owner(club), KARASUDO, roster)
    await press(club, BuildForce("karasudo"))
    for label in ("More…", "to Rin 999", "Rin 999 ("):
        shown = await club.ann.tap(label, menu="your own")
    assert "1 model" in shown and "Rin 999" in shown


async def test_the_commands_open_the_builder_and_leave_the_shared_card_alone(club):
    assert "0 of 60 points · 60 left" in await club.ann("force build", game="karasudo", points=60)
    card = await club.ann("battle new", game="karasudo", mode="chat", points=40)
    shown = await club.bob.tap("Build a force…")
    assert shown.private and "0 of 40 points" in shown and "No budget" not in shown.options
    now = club.cat.latest
    assert (now.text, now.options, now.buttons) == (card.text, card.options, card.buttons)


@pytest.mark.parametrize(("copies", "more_points_help"), [(200, False), (199, True)])
def test_a_refused_surprise_suggests_more_points_only_if_they_would_help(copies, more_points_help):
    figure = Character("Guard", KARASUDO.write(KARASUDO.read("V2 A2 W2 Aw2 S1")[0]), copies)
    build = Build("karasudo", figures=[figure])
    with pytest.raises(Refusal) as refusal:
        build.surprise(costs.total(KARASUDO, [figure]), random.Random(1))
    assert ("raise the budget" in str(refusal.value)) == more_points_help


@pytest.mark.parametrize("changed", [False, True])
async def test_a_force_that_is_removed_or_changed_elsewhere_can_be_saved_again(club, changed):
    await one_figure(club)
    builder = await save_as(club, "Band")
    built = saved(club, "Band")
    await club.ann("force remove", name="Band")
    if changed:
        forces.save(club.store, owner(club), KARASUDO, "Band", [Character("Rin", "V3 A3 W3 Aw3 S1")])
    assert (await press(club, BuildForce("karasudo"))).buttons == ["Surprise me"]
    shown = await club.ann.tap("No budget", builder)
    assert "(not saved)" in shown and "Show its sheet" not in shown.buttons
    shown = await club.ann.tap("Save", shown)
    if changed:
        shown = await club.ann.tap("Replace it", shown)
    assert "(saved)" in shown and saved(club, "Band") == built


async def test_a_character_that_is_removed_elsewhere_can_be_saved_again(club):
    await club.register(club.ann, "samurai", ["Jin: hero"])
    builder = await press(club, BuildCharacter("samurai", ids.name_id("Jin")))
    await club.ann("character remove", name="Jin")
    shown = await club.ann.fill(await club.ann.tap("Name it", builder), "Jin")
    assert "(not saved)" in shown
    await club.ann.tap("Save", shown)
    assert club.store.roster.own(owner(club), "samurai") == [Character("Jin", "hero")]
