"""The panel: what it keeps, keeping score from it, and its life as a table battle's card."""

import pytest

from tests.support.karasudo import plain
from tests.support.tapping import entries_of
from umpire.games.registry import GAMES
from umpire.roster.forces import ready_made


async def panel_for(person, game="karasudo", attacker="Axel", target="Brad", **options):
    await person("ruling", game=game, attacker=attacker, **options)
    return await person.tap(target, menu="Target")


async def enter(person, faces, on=None):
    on = on or person.latest
    return await person.fill(
        await person.tap("Enter dice" if "Enter dice" in on.buttons else "My dice", on), faces
    )


def ticked(said):
    return [entry["label"] for entry in said.entries if entry.get("default")]


def in_the_box(opened):
    return opened.box["components"][0]["component"]["value"].strip()


def attacks(club):
    events = club.store.battles.events(club.stored.id)
    return [
        fact for it in events for entry in it.report.entries for fact in entry.facts if fact.kind == "attack"
    ]


async def kept(club, faces="1 9"):
    await panel_for(club.ann)
    return await club.ann.tap("Keep score", await enter(club.ann, faces))


async def test_roll_keeps_half_entered_dice_through_odds_swaps_and_picks(club):
    await panel_for(club.ann)
    await enter(club.ann, "10")
    for label in ("Odds", "Swap", "Swap"):
        await club.ann.tap(label)
    assert "Still to roll: 1 d10 for the defence" in await club.ann.tick("+1", menu="Modifiers")
    club.dice.load(8)
    said = await club.ann.tap("Roll the rest")
    assert "2 of 6 Health left" in said and "table dice: 10, and Umpire rolled the rest" in said
    assert club.dice.rolled == 1
    assert "table dice" not in await club.ann.tap("Again")


async def test_swap_mirrors_modifiers_and_says_which_it_cannot(club):
    await panel_for(club.ann, "samurai", "Takeda", "Benkei", weapon="bow", modifiers="higher, target moving")
    said = await club.ann.tap("Swap")
    assert {"target higher", "target moving"} <= set(ticked(said)) and "higher" not in ticked(said)
    assert "no longer applies: target moving." in said and "counts only against a shot" in said
    assert {"bow", "higher", "target moving"} <= set(ticked(await club.ann.tap("Swap")))


async def test_share_posts_what_is_on_show_and_odds_keep_the_result(club):
    await panel_for(club.ann)
    result = await club.ann.tap("Roll")
    odds = await club.ann.tap("Odds")
    assert (await club.ann.tap("Share", odds)).words == odds.words != result.words
    assert "Keep score" not in odds.buttons
    back = await club.ann.tap("Back", odds)
    assert (back.words, back.buttons) == (result.words, result.buttons)


async def test_a_bad_face_is_refused_with_its_cause_and_kept(club):
    said = await club.ann("ruling", game="karasudo", attacker="Axel", target="Brad", dice="11 7")
    assert "“11” is not a face of the d10 for the attack. Type" in said
    assert "“11” is not a face" in await club.ann.tap("Roll") and not club.dice.rolled
    assert in_the_box(await club.ann.tap("Enter dice")) == "11 7"
    assert "My dice" in (await enter(club.ann, "")).buttons
    assert "Leave out the last 1" in await enter(club.ann, "10 7 3")
    assert "2 of 6 Health left" in await enter(club.ann, "10 7")


async def test_a_bad_face_typed_at_a_table_can_be_corrected(club):
    await club.table("karasudo", "Axel", "Brad")
    said = await club.refused(club.ann("attack", attacker="Axel", target="Brad", dice="10 77"), "“77”")
    assert in_the_box(await club.ann.tap("Enter dice", said)) == "10 77"
    assert "2 of 6 Health left" in await enter(club.ann, "10 7", said)


async def test_a_bad_name_keeps_the_rest(club):
    said = await club.ann(
        "ruling", game="karasudo", attacker="Axel", target="Qqq", modifiers="+1", dice="9 7"
    )
    assert "Qqq" in said and ticked(said) == ["Attacker: Axel", "+1"]
    await club.ann.tap("Brad", menu="Target")
    assert "2 of 6 Health left" in await club.ann.tap("Roll") and not club.dice.rolled


async def test_of_two_weapons_the_newly_ticked_stands(club):
    await panel_for(club.ann, attacker="Suzume", weapon="Knife")
    assert ticked(await club.ann.tick("Knife", "Bow", "+1", menu="Weapon"))[2:] == ["Bow", "+1"]


async def test_recent_pairs_are_a_members_own_and_are_looked_up_again(club):
    await club.register(club.ann, "karasudo", plain("Rin"))
    for attacker in ("Rin", "Goro"):
        await panel_for(club.ann, attacker=attacker)
        await club.ann.tap("Roll")
    await club.restart()
    assert not [it for it in (await club.bob("ruling", game="karasudo")).options if "→" in it]
    await club.ann("character remove", name="Rin")
    fresh = await club.ann("ruling", game="karasudo")
    assert [it for it in fresh.options if "→" in it] == ["Goro → Brad", "Rin → Brad"]
    await club.refused(club.ann.tap("Rin → Brad", fresh), "no longer one of the choices")
    assert "Goro attacks Brad" in await club.ann.tap("Goro → Brad", fresh)


@pytest.mark.parametrize("key", GAMES)
async def test_keep_score_records_that_result_once(club, key):
    first, second = (force.characters[0].name for force in ready_made(GAMES[key])[:2])
    await panel_for(club.ann, key, first, second)
    ruling, rolled = await club.ann.tap("Roll"), club.dice.rolled
    card = await club.ann.tap("Keep score", ruling)
    assert not card.private and "table dice" not in card
    assert card.words.startswith(ruling.words.rpartition("\n")[0])
    assert [(model.name, model.side) for model in club.battle.models] == [(first, 0), (second, 1)]
    await club.refused(club.ann.tap("Keep score", ruling), "recorded already")
    assert len(attacks(club)) == 1 and club.dice.rolled == rolled


async def test_keep_score_says_whose_the_dice_were_and_takes_no_earlier_result(club):
    await panel_for(club.ann)
    earlier = await enter(club.ann, "1 9")
    await enter(club.ann, "10")
    club.dice.load(7)
    later = await club.ann.tap("Roll the rest")
    await club.refused(club.ann.tap("Keep score", earlier), "moved on")
    assert "table dice: 10, and Umpire rolled the rest" in await club.ann.tap("Keep score", later)
    assert club.condition("Brad") == "2 of 6 Health left"


async def test_keep_score_is_offered_only_where_it_can_work(club):
    await panel_for(club.ann, "havoc", "Champion", "Ogre", modifiers="target wounds 2")
    assert "Keep score" not in (await club.ann.tap("Roll")).buttons
    await panel_for(club.ann)
    offered = await club.ann.tap("Roll")
    club.uninvited = True
    assert "Keep score" not in (await club.ann.tap("Back", await club.ann.tap("Odds", offered))).buttons
    await club.refused(club.ann.tap("Keep score", offered), "needs Umpire on the server")
    club.uninvited = False
    await club.bob("battle new", game="karasudo", mode="table")
    await club.refused(club.ann.tap("Keep score", offered), "already running")
    assert "Keep score" not in (await club.ann.tap("Again", offered)).buttons


async def test_a_result_that_a_house_rule_has_since_changed_is_not_recorded(club):
    await panel_for(club.ann, attacker="Hachi", weapon="Matchlock")
    shot = await enter(club.ann, "8 5")
    await club.meg("houserule set", game="karasudo", setting="missile_force", value="1")
    await club.refused(club.ann.tap("Keep score", shot), "no longer give that result")


async def test_a_recorded_attack_with_real_dice_is_three_taps_and_an_entry(club):
    await club.table("karasudo", "Axel, Goro", "Brad, Kuma")
    card = await club.ann("attack", attacker="Goro", target="Kuma", modifiers="charge", dice="1 9")
    assert ticked(card) == ["Attacker: Goro", "Target: Kuma", "charge"]
    turned = await club.bob.tap("Brad", menu="Attacker")
    assert ticked(turned) == ["Attacker: Brad"] and "Kuma" not in entries_of(turned, "Target")
    chosen = await club.bob.tap("Axel", menu="Target")
    assert chosen.words == card.words
    await club.restart()
    box, second_box = await club.bob.tap("My dice", chosen), await club.ann.tap("My dice", chosen)
    said = await club.bob.fill(box, "10 7")
    assert club.condition("Axel") == "2 of 6 Health left" and "charge" not in said and not said.private
    await club.refused(club.ann.fill(second_box, "10 7"), "out of date")
    await club.refused(club.bob.tap("Roll", chosen), "out of date")
    assert ticked(await club.ann.tap("Goro → Kuma", said)) == ["Attacker: Goro", "Target: Kuma"]


@pytest.mark.parametrize("key", GAMES)
async def test_roll_on_a_new_card_repeats_any_attack(club, key):
    await club.table(key, *(force.title for force in ready_made(GAMES[key])[:2]))
    attacker = club.battle.models[0].name
    more = await club.ann.tap("More", await club.ann("initiative"))
    menus = await club.ann.tap(attacker, more, menu="Choose a model")
    card = await club.ann.tap(entries_of(menus, "attacks…")[0], menus)
    order = club.battle.last
    while club.battle.choice:
        card = await club.ann.tap(card.buttons[0], card)
    for model in (order.model, order.target):
        if not club.battle.model(model).present:
            card = await club.ann("heal", character=club.battle.model(model).name, amount=20)
    before = len(attacks(club))
    await club.ann.tap("Roll", card)
    assert club.battle.last == order and len(attacks(club)) > before


async def test_half_entered_dice_at_a_table_leave_the_record_alone(club):
    card = await kept(club)
    short = await club.refused(enter(club.ann, "10", card), "Still to roll")
    assert club.bob.latest.words == card.words
    club.dice.load(7)
    assert "Umpire rolled the rest" in await club.ann.tap("Roll the rest", short)
    assert attacks(club)[-1].dice == [10, 7]


async def test_a_newcomer_joins_opposite_its_foe_and_one_undo_takes_it_back(club):
    await kept(club)
    await club.ann.tap("Kuma", menu="Attacker")
    await enter(club.ann, "1 9")
    await club.ann.tap("Goro", menu="Target")
    await enter(club.ann, "1 9")
    assert {it.name: it.side for it in club.battle.models} == {"Axel": 0, "Brad": 1, "Kuma": 0, "Goro": 1}
    await club.ann.tap("Undo")
    assert len(club.battle.models) == 3


async def test_an_onlooker_moves_no_card_and_joins_only_by_a_players_word(club):
    card = await kept(club)
    await club.refused(club.cat.tap("Roll", card), "onlookers change nothing")
    mine = await club.cat.tap("Kuma", card, menu="Attacker")
    assert mine.private and club.ann.latest.controls == card.controls
    request = await enter(club.cat, "1 9", mine)
    assert len(club.battle.models) == 2
    await club.ann.tap("Agree", request)
    assert club.model("Kuma").player == club.cat.id and attacks(club)[-1].dice == [1, 9]


async def test_score_can_be_kept_after_a_first_blow_that_ends_the_battle(club):
    await panel_for(club.ann, target="Okami")
    ended = await club.ann.tap("Keep score", await enter(club.ann, "10 1"))
    assert club.battle.result
    await club.ann.tap("Bring in another", ended)
    await club.ann.tap("Brad", menu="Target")
    await enter(club.ann, "10 7")
    assert not club.battle.result and club.model("Brad").side == club.model("Okami").side
    assert "Bring in another" not in (await club.ann("battle end")).buttons


async def test_more_leads_to_the_single_actions_and_back(club):
    card = await kept(club)
    more = await club.ann.tap("More", card)
    assert {"Roll initiative", "Status"} <= set(more.buttons)
    assert (await club.ann.tap("Back", more)).controls == card.controls
    assert "Brad takes 1" in await club.ann.tap("Wound", await club.ann.tap("Brad", more))


async def test_a_samurai_with_a_polearm_is_three_taps_through_a_user_install(club):
    club.uninvited = True
    await club.ann("ruling", game="samurai", target="Kagero")
    await club.ann.tap("Another figure…", menu="Attacker")
    await club.ann.tap("Samurai", menu="Class")
    await club.ann.tap("Polearm", menu="Kit")
    assert "Samurai read as samurai, polearm" in await club.ann.tap("Roll")


@pytest.mark.parametrize("key", GAMES)
async def test_an_adjusted_figure_joins_a_table_battle(club, key):
    first, second = (force.characters[0].name for force in ready_made(GAMES[key])[:2])
    await club.table(key, first, second)
    await club.ann("initiative")
    await club.ann.tap(first, menu="Attacker")
    await club.ann.tap("Another figure…", menu="Target")
    shown = await club.ann.tap(second, menu="to start from")
    await club.ann.tap(entries_of(shown, "Adjust")[0], menu="Adjust")
    await club.ann.tap("Roll")
    stock, adjusted = club.model(second), club.model(f"{second} (adjusted)")
    assert adjusted.side == stock.side and adjusted.profile != stock.profile


async def test_kit_that_the_game_forbids_is_not_offered(club):
    await club.ann("ruling", game="joyous", attacker="Kagesh")
    shown = await club.ann.tap("Another figure…", menu="Attacker")
    assert "Wield Maul" not in shown.options
    assert "Wield Maul" in (await club.ann.tap("Drop Shield")).options


async def test_a_table_says_why_an_attack_cannot_be_made_and_keeps_the_panel(club):
    await kept(club)
    card = await club.ann.tick("target cover", menu="Modifiers")
    for label in ("Roll", "My dice", "Odds"):
        said = await club.refused(club.ann.tap(label, card), "counts only against a shot")
        assert ticked(said) == ticked(card)
    odds = await club.ann.tap("Odds", await club.ann.tick(on=said, menu="Modifiers"))
    assert odds.private and (await club.ann.tap("Share", odds)).words == odds.words
