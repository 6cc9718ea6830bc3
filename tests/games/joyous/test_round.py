from tests.games.joyous.figures import PLAIN, RED_FIRST, SAVED, TIE, advantages, attack, chat, faces
from tests.support.skirmish import PLAYERS, Skirmish, refused
from umpire.referee.joining import Join
from umpire.roster.forces import Character

RED = ["Ahl: Body 4, Sword", "Cho: Body 3, Sword", "Dax: Body 1, Sword, Star"]
BLUE = [f"Bek: {PLAIN}"]


def test_only_stars_and_those_whose_body_meets_the_die_act():
    game = Skirmish("joyous", RED, BLUE, "chat", dice=(4, 3))
    assert (game.able(), game.opening.house) == (["Ahl", "Dax"], ["activation"])
    with refused("no actions"):
        game.attack("Cho", "Bek")
    with refused("turn of Red"):
        game.attack("Bek", "Ahl")
    game.done()
    assert game.able() == ["Bek"]


def test_after_a_tie_the_new_dice_count():
    assert Skirmish("joyous", RED, BLUE, "chat", dice=(6, 6, 3, 1)).able() == ["Ahl", "Cho", "Dax"]


def test_a_third_side_keeps_its_die_when_two_tie():
    def force(side):
        return [Character(f"{side}{body}", f"Body {body}") for body in range(1, 7)]

    game = Skirmish("joyous", *([f"{it.name}: {it.details}" for it in force(side)] for side in "RB"))
    game.submit(PLAYERS[0], Join("Green", force("G")))
    game.initiative("2 4 2 1 5")
    sides = map(game.battle.fighting_models, range(3))
    assert [min(model.profile.body for model in side if model.actions) for side in sides] == [1, 4, 5]


def test_a_round_in_which_nobody_can_act_stops_only_for_standing_orders():
    game = Skirmish("joyous", [f"Ahl: {PLAIN}"], BLUE, "chat", dice=(5, 4, 6, 3))
    assert game.opening.fact("idle round").values == {"round": 1}
    assert game.opening.fact("no actions").values == {"side": "Red"}
    assert game.done().fact("no actions").values == {"side": "Blue"}
    assert game.done().fact("round").values == {"round": 2, "side": "Blue"}


def test_one_move_and_then_one_melee():
    game = Skirmish("joyous", RED, BLUE, "chat", dice=RED_FIRST)
    game.move("Cho")
    with refused("already moved"):
        game.move("Cho")
    game.attack("Cho", "Bek", faces(TIE))
    with refused("no actions"):
        game.attack("Cho", "Bek")


def test_friends_follow_from_who_has_fought_whom():
    game = Skirmish("joyous", RED, BLUE)
    game.attack("Cho", "Bek", TIE)
    assert advantages(game) == {"friends": 1}
    attack(game, "6 " * 8)
    assert advantages(game, "Bek", "Cho") == {"target friends": 1}
    game.move("Ahl")
    assert advantages(game, "Cho") == {}


def test_with_no_map_a_new_foe_means_leaving_the_old():
    game = Skirmish("joyous", [f"Ahl: {PLAIN}"], [*BLUE, f"Cid: {PLAIN}"])
    attack(game, TIE)
    assert game.attack("Ahl", "Cid", TIE).house == []
    assert game.battle.contacts == [(0, 2)]


def test_a_chat_player_cannot_claim_an_advantage():
    with refused("not yours"):
        attack(chat(), modifiers="reach")


def test_done_for_a_model_with_only_its_choice_left_settles_the_choice():
    game = chat()
    game.model("Ahl").actions = 1
    attack(game, faces(SAVED))
    assert game.battle.choice
    game.done("Ahl")
    assert (game.battle.choice, game.able()) == (None, ["Bek"])
