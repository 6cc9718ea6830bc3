"""/ruling, /odds, /rules and /houserule."""

import re

import pytest

from tests.support.karasudo import PLAIN, RED_FIRST, plain
from umpire import rulebook
from umpire.games.registry import GAMES
from umpire.roster.forces import ready_made


@pytest.mark.parametrize("key", GAMES)
async def test_the_first_ruling_is_three_taps_and_the_next_is_one(club, key):
    first, second = (force.characters[0].name for force in ready_made(GAMES[key])[:2])
    assert (await club.ann("ruling", game=key)).private
    await club.ann.tap(first, menu="Attacker")
    await club.ann.tap(second, menu="Target")
    assert "nothing was recorded" in await club.ann.tap("Roll")
    await club.restart()
    again = await club.ann.tap("Again")
    shared = await club.ann.tap("Share", again)
    assert again.private and not shared.private and shared.words == again.words
    assert f"to hurt {second}" in await club.ann.tap("Odds", again)
    assert club.stored is None


@pytest.mark.parametrize("key", GAMES)
async def test_every_toggle_of_the_panel_can_be_rolled_or_is_refused_with_a_reason(club, key):
    first, second = (force.characters[0].name for force in ready_made(GAMES[key])[:2])
    await club.ann("ruling", game=key, attacker=first)
    panel = await club.ann.tap(second, menu="Target")
    menus = [control for control in panel.controls if "Modifiers…" in control.get("placeholder", "")]
    assert len(menus) == bool(GAMES[key].modifiers)
    for option in (option for menu in menus for option in menu["options"]):
        await club.ann.tick(option["label"], on=panel, menu="Modifiers")
        said = await club.ann.tap("Roll", panel)
        if "Again" in said.buttons:
            assert "nothing was recorded" in said
        else:
            # A refusal names the modifier or the model at fault, and offers nothing.
            culprits = (*re.findall(r"[a-z]{3,}", option["label"].lower()), first.lower(), second.lower())
            assert said.private and not said.buttons and any(it in said.text.lower() for it in culprits), said


async def test_a_panel_takes_toggles_a_swap_and_table_dice(club):
    await club.ann("ruling", game="karasudo", attacker="Brad", modifiers="+1")
    await club.ann.tap("Axel", menu="Target")
    assert "Axel attacks Brad" in await club.ann.tap("Swap")
    await club.ann.tick("+1", menu="Modifiers")
    await club.ann.tick("charge", "+1", "+2", menu="Modifiers")
    assert "Still to roll: 1 d10 for the defence" in await club.ann.fill(await club.ann.tap("My dice"), "6")
    box = await club.ann.tap("Enter dice")
    assert box.box["components"][0]["component"]["value"] == "6 "
    assert "so far: 5" in await club.ann.fill(box, "5")
    said = await club.ann.fill(await club.ann.tap("Enter dice"), "6 7")
    assert "+ 1 charge + 2 stated = 14" in said and "table dice" in said


@pytest.mark.parametrize(
    ("dice", "why"),
    [
        *((dice, "is not a face") for dice in ("6+3", "4.5", "-2", "6 3+1", "6 + 3", "6-3", ".5 3")),
        *((dice, "Leave out the last 1") for dice in ("6 3 hit", "6,3,1")),
    ],
)
async def test_no_part_of_table_dice_is_passed_over(club, dice, why):
    await club.refused(club.ann("attack", attacker="Axel", target="Brad", dice=dice), why)


@pytest.mark.parametrize("dice", ["10, 7", "10. 7.", "🎲10 and 🎲7", "(0) then [7]", "10/7"])
async def test_table_dice_may_be_separated_in_many_ways(club, dice):
    assert "2 of 6 Health left" in await club.ann("attack", attacker="Axel", target="Brad", dice=dice)


async def test_three_tables_share_a_channel(club):
    people = {club.ann: "Axel", club.bob: "Goro", club.cat: "Kaede"}
    for person, name in people.items():
        await person("ruling", game="karasudo", attacker=name)
    for person, name in people.items():
        assert f"{name} attacks Brad" in await person.tap("Brad", menu="Target")


async def test_a_large_roster_is_paged(club):
    await club.register(club.ann, "karasudo", plain(*(f"Rin {n}" for n in range(30))))
    await club.ann("ruling", game="karasudo", attacker=PLAIN)
    await club.ann.tap("More…", menu="Target")
    assert "Attacker attacks Rin 29" in await club.ann.tap("Rin 29", menu="Target")


async def test_a_ruling_takes_bare_profiles_and_leaves_the_battle_alone(club):
    await club.table("karasudo", "Axel", "Brad")
    said = await club.ann(
        "ruling", game="karasudo", attacker=f"{PLAIN} Abilities: Axe +2", target="Brad", dice="10 1"
    )
    assert said.verdict == "Attacker hits with Axe: Brad takes 8 and is down"
    assert club.condition("Brad") == "6 of 6 Health left"
    await club.refused(club.ann("ruling", game="karasudo", attacker="V3 A3 W3", target="Brad"), "missing")


async def test_an_attack_with_no_battle_is_a_ruling(club):
    said = await club.ann("attack", attacker="Axel", target="Brad", dice="10 7")
    assert "2 of 6 Health left" in said and "nothing was recorded" in said
    await club.refused(club.ann("attack", attacker="Axel", target="Qqq"), "Qqq")


async def test_odds_follow_present_wounds_and_house_rules(club):
    await club.meg("houserule set", game="karasudo", setting="ties hit", value="true")
    await club.table("karasudo", "Axel", "Brad")
    assert "50.0%` Axel wins" in await club.ann("odds", attacker="Axel", target="Brad")
    await club.ann("wound", character="Brad", amount=5)
    said = await club.ann("odds", attacker="Axel", target="Brad")
    assert "55.0% to hurt Brad, 55.0% to put Brad out" in said
    assert "Hit 72.0%" in said and "ties_hit = yes" in said
    assert "50.0%` Axel wins" not in said


async def test_an_attack_menu_shows_each_targets_chance(club):
    card = await club.ann.tap("More", await club.chat("karasudo", "Axel", "Brad, Okami", RED_FIRST))
    shown = {entry["label"]: entry.get("description") for entry in card.entries}
    assert shown["Attack Brad (Axe)"] == "55.0% to hurt · 6 of 6 Health left"
    assert shown["Charge Brad (Axe)"].startswith("64.0%")


@pytest.mark.parametrize("in_dm", [False, True])
async def test_a_user_install_has_the_five_commands_and_says_what_else_needs(club, in_dm):
    club.uninvited = True
    ann = club.ann.in_dm() if in_dm else club.ann
    assert "2 of 6" in await ann("ruling", game="karasudo", attacker="Axel", target="Brad", dice="10 7")
    assert "55.0%" in await ann("odds", attacker="Axel", target="Brad")
    assert (await ann("roll", dice="1d1+1")).verdict == "2"
    assert "Printed" in await ann("rules", topic="charge", game="karasudo")
    assert (await ann("help")).buttons == ["Quick ruling"]
    await club.refused(ann("battle new", game="karasudo", mode="chat"), "needs Umpire on the server")
    installable = [
        c.name for c in club.env.bot.tree.get_commands() if c.allowed_installs and c.allowed_installs.user
    ]
    assert sorted(installable) == ["help", "odds", "privacy", "roll", "rules", "ruling", "table-roll"]


async def test_rules_give_standing_and_author(club):
    said = await club.ann("rules", topic="how do chrages work?", game="karasudo")
    assert "Printed: " in said and "Carrion Crow" in said


async def test_with_no_rule_there_is_a_roll_off(club):
    await club.table("karasudo", "Axel", "Brad")
    assert "no rule for “swimming” in Karasudo" in await club.ann("rules", topic="swimming")
    club.dice.load(3, 3, 5, 2)
    assert f"{club.bob.mention} wins the roll-off" in await club.bob.tap("Roll off")


async def test_house_rules_need_rights_and_good_values(club):
    change = {"game": "karasudo", "setting": "missile_force"}
    await club.refused(club.ann("houserule set", **change, value="4"), "Manage Channel")
    await club.refused(club.meg("houserule set", **change, value="11"), "from 0 to 10")
    await club.refused(club.meg("houserule set", game="karasudo", setting="zzz", value="1"), "ties_hit")


async def test_a_running_battle_keeps_its_own_and_a_thread_inherits(club):
    await club.meg("houserule set", game="karasudo", setting="missile_force", value="5")
    await club.table("karasudo", "Suzume", "Brad")
    await club.meg("houserule set", game="karasudo", setting="missile_force", value="6")
    assert "House rules changed: missile_force = 5" in await club.ann("status")

    await club.ann.tap("new thread", await club.ann("battle new", game="karasudo", mode="table"))
    meg = club.meg.at(club.channel.threads[0])
    assert "missile_force = 6" in await meg("status")
    await meg("houserule set", game="karasudo", setting="missile_force", value="1")
    assert "missile_force = 1, changed from 3" in await meg("houserule list")
    await meg("houserule reset", game="karasudo")
    assert "missile_force = 6, changed" in await meg("houserule list")
    await club.meg("houserule reset", game="karasudo", setting="missile_force")
    assert "changed from" not in await meg("houserule list", game="karasudo")


async def test_a_setting_that_is_changed_or_reset_is_named_with_what_it_was(club):
    await club.meg("houserule set", game="karasudo", setting="ties_hit", value="yes")
    await club.meg("houserule set", game="karasudo", setting="missile_force", value="4")
    said = await club.meg("houserule set", game="karasudo", setting="missile_f", value="5")
    assert "missile_force is now 5" in said and "It was 4" in said
    await club.refused(club.meg("houserule reset", game="samurai", setting="-"), "Choose from")
    said = await club.meg("houserule reset", game="karasudo")
    assert "missile_force was 5, and is now 3" in said and "ties_hit was yes, and is now no" in said


async def test_rules_show_the_setting_in_force(club):
    await club.meg("houserule set", game="karasudo", setting="missile_force", value="5")
    assert "missile_force is 5 in this channel" in await club.ann("rules", topic="shooting", game="karasudo")
    await club.table("karasudo", "Axel", "Brad")
    await club.meg("houserule set", game="karasudo", setting="missile_force", value="6")
    assert "missile_force is 5 in this battle, by default 3" in await club.ann("rules", topic="shooting")


@pytest.mark.parametrize(("game", "topic"), [("havoc", "running"), ("joyous", "magic")])
async def test_a_weak_match_is_only_the_nearest_entry(club, game, topic):
    said = await club.ann("rules", topic=topic, game=game)
    assert "The nearest entry is" in said and said.buttons == ["Roll off for it"]
    assert "nearest" not in await club.ann("rules", topic="armor", game=game)


async def test_with_no_game_a_shared_topic_asks_which(club):
    said = await club.ann("rules", topic="charge")
    assert said.private and {"Charge (Crusader)", "Charge (Karasudo)"} <= set(said.options)
    assert "Carrion Crow" in await club.ann.tap("Charge (Karasudo)", said)
    for topic, key in (
        ("lucky 13", "havoc"),
        ("charge in crusader", "crusader"),
        ("Charge (Karasudo)", "karasudo"),
        ("roll-offs", rulebook.COMMON),
    ):
        said = await club.ann("rules", topic=topic)
        assert not said.private and rulebook.book(key).title in said, topic


@pytest.mark.parametrize("value", ["6+", '6"', "6”", "6″", "6 in", " 6 Inches"])
async def test_a_value_is_read_as_wargamers_write_it(club, value):
    assert "move is now 6" in await club.meg("houserule set", game="joyous", setting="move", value=value)
    await club.refused(club.meg("houserule set", game="joyous", setting="move", value="6 cm"), "whole number")


async def test_a_setting_at_its_default_is_not_called_changed(club):
    await club.meg("houserule set", game="crusader", setting="to_hit", value="7+")
    await club.meg("houserule set", game="crusader", setting="activation", value="alternate")
    said = await club.ann("houserule list", game="crusader")
    assert "changed from" not in said and "alternate, in every kind of battle" in said


@pytest.mark.parametrize("key", ["havoc", "samurai"])
async def test_the_panel_leads_to_the_games_other_rolls(club, key):
    rolls = await club.ann.tap("Other rolls", await club.ann("ruling", game=key))
    assert rolls.private and len(rolls.options) >= len(GAMES[key].table_rolls) > 0
