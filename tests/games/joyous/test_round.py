from tests.games.joyous.figures import PLAIN, TIE, attack, chat, faces

RED = ["Ahl: Body 4, Sword", "Cho: Body 3, Sword", "Dax: Body 1, Sword, Star"]
BLUE = [f"Bek: {PLAIN}"]


async def test_only_stars_and_those_whose_body_meets_the_die_act(club):
    said = await club.chat("joyous", RED, BLUE, dice=(4, 3))
    assert "Red, on Body 4+: only Ahl and Dax" in said and "house rule: activation" in said
    await club.refused(attack(club, attacker="Cho"), "Cho")
    await club.refused(club.bob("attack", attacker="Bek", target="Ahl"), "It is the turn of Red")
    await club.ann("done")
    assert club.able() == ["Bek"]


async def test_after_a_tie_the_new_dice_count(club):
    await club.chat("joyous", RED, BLUE, dice=(6, 6, 3, 1))
    assert club.able() == ["Ahl", "Cho", "Dax"]


async def test_a_third_side_keeps_its_die_when_two_tie(club):
    await club.table("joyous", RED, BLUE)
    await club.ann("battle join", side="Green", characters="Zealot")
    said = await club.ann("initiative", dice="2 4 2 1 5")
    assert all(part in said for part in ("Red, on Body 1+", "Blue, on Body 4+", "Green, on Body 5+"))


async def test_a_round_in_which_nobody_can_act_passes_by_itself(club):
    said = await club.chat("joyous", [f"Ahl: {PLAIN}"], BLUE, dice=(5, 4, 6, 3))
    assert "Round 1: nobody can act" in said and "Round 2: Blue to act" in said


async def test_one_move_and_then_one_melee(club):
    await club.chat("joyous", RED, BLUE, dice=(2, 1))
    assert "Cho has a melee left" in await club.ann("move", character="Cho")
    await club.refused(club.ann("move", character="Cho"), "already moved")
    club.dice.load(*faces(TIE))
    await attack(club, attacker="Cho")
    await club.refused(attack(club, attacker="Cho"), "no actions left")


async def test_friends_follow_from_who_has_fought_whom(club):
    await club.table("joyous", RED, BLUE)
    await attack(club, TIE, "Cho")
    assert "Ahl rolls 4 Body + 1 friend = 5" in await attack(club, "6 " * 8)
    assert "Cho rolls 3 Body + 1 friend = 4" in await attack(club, "6 " * 7, "Bek", "Cho")
    await club.ann("move", character="Ahl")
    assert "friends" not in await attack(club, TIE, "Cho")


async def test_a_chat_player_cannot_claim_an_advantage(club):
    await chat(club)
    await club.refused(attack(club, modifiers="reach"), "not yours to state")
