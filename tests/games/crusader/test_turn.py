import pytest

from tests.games.crusader.units import FYRD, KNIGHTS, unit

RED_FIRST = (10, 1)
A, B, X, Y = unit("Alan"), unit("Bert", "bow, may skirmish"), unit("Xeno"), unit("Yuri")
SLINGERS = unit("Slingers", "skirmishers, sling", move=6)
MISSES = [1] * 16


def act(person, name, action, target=None, **options):
    return person("act", character=name, action=action, **options, **({"target": target} if target else {}))


async def test_initiative_adds_the_best_training_and_a_table_alternates(club):
    await club.table("crusader", [A, KNIGHTS], [FYRD, X])
    said = await club.ann("initiative", dice="4 5")
    assert said.verdict == "Turn 1: initiative to Red" and "🎲4 + 8 T&L = 12" in said
    assert (await act(club.ann, "Alan", "march")).verdict == "Alan: marched up to 8″"
    assert club.able() == ["Saxon Fyrd", "Xeno"]


async def test_a_melee_by_chat(club):
    await club.chat("crusader", [A, B, unit("Carl")], [X, Y], dice=RED_FIRST)
    await club.refused(act(club.ann, "Alan", "fight", "Xeno"), "Alan: in no melee")
    await club.refused(club.ann("move", character="Alan", to="Xeno"), "Only a charge makes contact")
    club.dice.load(*MISSES, *MISSES)
    first = await club.ann("attack", attacker="Alan", target="Xeno")
    assert "− 1 charge" in first and "flank" not in first.words and club.able() == ["Bert", "Carl"]
    assert "− 1 charge − 1 flank = 5" in await act(club.ann, "Bert", "charge", "Xeno")
    await club.ann("done")
    await club.refused(act(club.bob, "Xeno", "fight", "Alan"), "have fought this turn")
    club.dice.load(*RED_FIRST)
    await club.bob("done")
    for action, target in [
        ("move", None),
        ("march", None),
        ("charge", "Yuri"),
        ("shoot", "Yuri"),
        ("reform", "3"),
    ]:
        await club.refused(act(club.ann, "Bert", action, target), "can only fight")
    await club.refused(act(club.ann, "Alan", "fight", "Yuri"), "not in melee with Yuri")
    assert "charge" not in (await club.ann("attack", attacker="Alan", target="Xeno")).words


async def test_cover_is_declared_with_no_map(club):
    await club.chat("crusader", [B], [X], dice=RED_FIRST[::-1])
    await act(club.bob, "Xeno", "cover")
    await club.bob("done")
    assert "7 + 1 cover = 8" in await club.ann("attack", attacker="Bert", target="Xeno", weapon="bow")


async def test_a_column_is_shaken_on_contact_and_rallies_at_or_below_its_training(club):
    await club.table("crusader", [unit("Column", "2 wide")], [X])
    assert "in March Column, so shaken" in await club.ann("move", character="Column", to="Xeno")
    await club.ann("move", character="Column")
    await club.refused(act(club.ann, "Column", "charge", "Xeno"), "cannot charge")
    assert "failed to rally" in await act(club.ann, "Column", "rally", dice="7")
    assert "house rule: rallying" in await act(club.ann, "Column", "rally", dice="6")
    assert club.condition("Column") == "8/8 stands"


async def test_reforming(club):
    await club.table("crusader", [B, A], [X])
    assert "still 4 wide, 2 deep" in await act(club.ann, "Bert", "reform", "6 wide", dice="7")
    assert "reformed to 6 wide, 1 deep" in await act(club.ann, "Bert", "reform", "6", dice="6")
    assert "6 wide, skirmish order" in await act(club.ann, "Bert", "reform", "skirmish", dice="1")
    await club.refused(act(club.ann, "Alan", "reform", "skirmish"), "no choice for Reform")
    assert "6 stands × 1" in await club.ann(
        "attack", attacker="Bert", target="Xeno", weapon="bow", dice="1 " * 6
    )
    fight = await club.ann("attack", attacker="Bert", target="Xeno", dice="1 " * 5 + "9 9 1 1 1 1 1 1 10")
    assert "5 stands × 1" in fight and "Score 0 against" in fight
    assert club.condition("Bert") == "8/8 stands, 2 wounds"


@pytest.mark.parametrize(("die", "result"), [(3, "falls short"), (2, "caught fleeing, so shaken")])
async def test_fleeing_with_no_map(club, die, result):
    await club.chat("crusader", [A], [SLINGERS], dice=RED_FIRST)
    await act(club.bob, "Slingers", "charged", "flee")
    club.dice.load(die, *[1] * 12, 10)
    said = await act(club.ann, "Alan", "charge", "Slingers")
    assert result in said and "fleeing a charge" in said
    assert bool(club.battle.contacts) == club.model("Slingers").state.shaken == (die == 2)


async def test_skirmishers_stand_by_default_and_a_table_may_roll_the_flee_move(club):
    await club.table("crusader", [A], [SLINGERS])
    assert (await act(club.ann, "Slingers", "flee", dice="4")).verdict == "Slingers: fled 10″"
    assert "flee" not in (await act(club.ann, "Alan", "charge", "Slingers")).words


async def test_an_army_breaks_past_half(club):
    await club.table("crusader", [A], [unit(name, "chariots", 1) for name in ("One", "Two", "Three", "Four")])
    for name in ("One", "Two", "Three"):
        assert not club.battle.result
        said = await club.ann("attack", attacker="Alan", target=name, dice="9 9 9 9 1 1")
    assert "The army of Blue breaks" in said and "Victory to Red" in said and "break point" in said


async def test_book_owners_record_formation_and_morale_with_no_dice(club):
    await club.table("crusader", [A], [X, Y])
    assert (await act(club.ann, "Xeno", "form", "6")).verdict == "Xeno: 6 wide, 1 deep"
    assert "Xeno: 8/8 stands, shaken" in await club.ann("wound", character="Xeno", modifiers="shaken")
    assert "no longer shaken" in await act(club.ann, "Xeno", "steady")
    said = await club.ann("wound", character="Xeno", amount=3, modifiers="routed")
    assert "1 stand lost" in said and club.condition("Xeno") == "routed" and not club.dice.rolled


async def test_a_chat_game_has_no_free_formations(club):
    await club.chat("crusader", [A], [X], dice=RED_FIRST)
    await club.refused(act(club.ann, "Alan", "form", "6"), "takes a test")


async def test_a_side_with_only_single_melees_fights_them_unasked(club):
    await club.chat("crusader", [A, B], [X], dice=RED_FIRST)
    club.dice.load(*MISSES)
    await act(club.ann, "Alan", "charge", "Xeno")
    club.dice.load(1, 10, *MISSES)
    said = await club.ann("done")
    assert "initiative to Blue" in said and "A drawn melee" in said and club.battle.to_act == 0


async def test_ending_the_turn_does_not_decline_a_fight(club):
    await club.chat("crusader", [A, B], [X, Y], dice=RED_FIRST)
    club.dice.load(*MISSES)
    await act(club.ann, "Alan", "charge", "Xeno")
    await club.ann("done")
    club.dice.load(*RED_FIRST)
    await club.bob("done")
    club.dice.load(*MISSES)
    said = await club.ann("done")
    assert "A drawn melee" in said and "a unit in melee must fight" in said


async def test_an_endless_melee_pauses(club):
    await club.chat("crusader", [A], [X], dice=RED_FIRST)
    club.dice.load(*MISSES, *(*RED_FIRST, *MISSES) * 9)
    await act(club.ann, "Alan", "charge", "Xeno")
    assert 1 < club.battle.round < 9 and club.able() == ["Alan"]


async def test_that_skirmishers_have_no_ranks_is_marked_as_ours(club):
    await club.table("crusader", [A], [SLINGERS])
    assert "skirmishers have no ranks" in await club.ann("attack", attacker="Alan", target="Slingers")
