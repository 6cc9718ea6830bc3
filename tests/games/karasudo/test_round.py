from tests.support.karasudo import BLUE_FIRST, PLAIN, RED_FIRST, plain
from tests.support.skirmish import PLAYERS, Skirmish, refused
from umpire.engine.state import Mode
from umpire.referee.fighting import Done
from umpire.referee.joining import Join, Ready, SetUp
from umpire.referee.rights import Member

MISS = (1, 10)
RED, BLUE = 0, 1


def chat(red, blue, dice=RED_FIRST):
    return Skirmish("karasudo", red, blue, "chat", dice=dice)


def assert_level(game, red, blue):
    """Assert that these faces tie for initiative, which fixes the gap between the sides' bonuses."""
    assert game.initiative(f"{red} {blue} 1 9").fact("round").dice == [red, blue, 1, 9]
    assert game.battle.order == [BLUE, RED]


def test_initiative_adds_the_best_awareness_and_rolls_a_tie_again():
    assert_level(Skirmish("karasudo", "Axel, Kaede", "Brad"), 5, 6)


def test_leadership_makes_the_leader_and_adds_the_higher_score():
    game = Skirmish("karasudo", [f"Lord: {PLAIN} Leadership +2", "Scout: V3 A3 W3 Aw5 S1"], "Okami")
    assert_level(game, 6, 5)
    with refused("has Leadership"):
        game.act("Scout", "lead")


def test_a_side_may_name_its_leader():
    game = Skirmish("karasudo", "Axel, Kaede", "Brad")
    assert game.act("Axel", "Make leader").kinds == ["lead"]
    assert_level(game, 5, 5)


def test_the_roll_for_deployment_is_a_plain_d10():
    rolled = Skirmish("karasudo", "Kaede", "Brad").submit(PLAYERS[0], SetUp(), "9 0")
    assert rolled.fact("deployment order").values == {"first": "Blue", "later": "Red"}


def test_sides_alternate_and_the_larger_finishes():
    game = chat(plain("A", "B", "C"), plain("X"))
    game.done("B")
    assert game.able() == ["X"]
    game.done()
    assert game.able() == ["A", "C"]
    game.done()
    assert game.able() == ["C"]


def test_one_model_finishes_before_another_begins():
    game = chat(plain("A", "B"), plain("X"))
    game.move("A")
    assert game.model("A").actions == 1
    with refused("Finish with A"):
        game.move("B")
    with refused("turn of Red"):
        game.move("X")
    assert game.act("A", "other").kinds == ["other"]
    assert game.able() == ["X"]


def test_a_charge_needs_every_action_to_be_a_move():
    game = chat(["Rin: V3 A5 W3 Aw3 S1", f"Pal: {PLAIN}"], ["Ox: V3 A5 W3 Aw3 S1"])
    game.move("Rin")
    game.attack("Rin", "Ox", (5, 5), modifiers="charge")
    assert game.state("Ox").lost == 2
    game.attack("Ox", "Pal", MISS)
    with refused("every Action"):
        game.act("Ox", "charge", "Pal")


def test_with_no_map_a_move_up_to_the_foe_may_begin_a_charge():
    game = chat("Axel", "Brad")
    game.move("Axel", "Brad")
    game.attack("Axel", "Brad", (6, 7), modifiers="charge")
    assert game.state("Brad").lost == 1
    with refused("already in contact"):
        game.act("Brad", "charge", "Axel")


def test_three_sides_go_round_in_initiative_order():
    game = Skirmish("karasudo", plain("A", "B"), plain("X", "Y"))
    # A chat `Skirmish` would begin before a third side could join.
    game.battle.mode = Mode.CHAT
    ann, bob, cat = *PLAYERS, Member(14, "Cat")
    game.submit(cat, Join("Green", game._characters("Axel")))
    game.submit(ann, Ready())
    game.submit(bob, Ready())
    game.submit(cat, Ready(), (1, 9, 5))
    for player, able in ((bob, ["X", "Y"]), (cat, ["Axel"]), (ann, ["A", "B"]), (bob, ["Y"])):
        assert game.able() == able
        game.submit(player, Done(None))


def test_regeneration_restores_up_to_health_and_never_the_fallen():
    wounds = {"Hurt": 3, "Grazed": 1, "Felled": 6}
    game = Skirmish("karasudo", [f"{name}: {PLAIN} Regeneration +2" for name in wounds], "Brad")
    game.initiative()
    assert [game.wound(name, amount).kinds for name, amount in wounds.items()] == [
        ["wound"],
        ["wound"],
        ["down"],
    ]
    second = game.initiative("9 1")
    assert (second.kinds, second.house) == (["regenerate", "regenerate", "round"], ["Regeneration"])
    assert [game.state(name).lost for name in wounds] == [1, 0, 6]


def test_a_fallen_leaders_successor_rolls_and_nobody_waits():
    game = chat("Axel", "Okami, Kuma", BLUE_FIRST)
    game.done("Kuma")
    game.attack("Axel", "Okami", (10, 1))
    assert game.state("Okami").out
    # Kuma's Awareness of 2 loses to Axel's 3, where Okami's Leadership of 4 would have won.
    assert game.done(dice=(5, 5)).fact("round").values["side"] == "Red"
    assert game.battle.round == 2
