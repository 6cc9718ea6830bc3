"""Who may do what, in each mode."""

import pytest

from tests.support.karasudo import PLAIN, RED_FIRST, plain
from tests.support.maps import scenario_file
from tests.support.stored import kinds, winner


@pytest.fixture
async def chat(club):
    await club.chat("karasudo", "Axel, Goro", "Brad, Kuma", RED_FIRST)
    await club.meg("wound", character="Axel", amount=2)
    return club


CORRECTIONS = [
    ("heal", {"character": "Axel"}),
    ("wound", {"character": "Brad"}),
    ("battle end", {}),
    ("battle remove", {"character": "Brad"}),
    ("undo", {}),
]


@pytest.mark.parametrize(("command", "options"), CORRECTIONS)
async def test_only_the_umpire_corrects_a_chat_game_alone(chat, command, options):
    step = chat.stored.step
    await chat.refused(chat.cat(command, **options), "onlookers change nothing")
    asked = await chat.ann(command, **options)
    assert asked.buttons == ["Agree", "Refuse"] and asked.pings == {chat.bob.id}
    assert chat.stored.step == step
    await chat.meg(command, **options)
    log = (await chat.ann("battle log")).files[f"battle-{chat.stored.id}.txt"].decode()
    assert f"#{step + 1} · " in log and "Meg" in log.split(f"#{step + 1} · ")[1]


@pytest.mark.parametrize(("command", "options"), CORRECTIONS)
async def test_an_opponents_word_is_enough_and_nobody_elses(chat, command, options):
    asked = await chat.ann(command, **options)
    for person in (chat.ann, chat.cat):
        await chat.refused(person.tap("Agree", asked), "an opponent or a server manager")
    assert f"agreed by {chat.bob.mention}" in await chat.bob.tap("Agree", asked)
    await chat.refused(chat.bob.tap("Agree", asked), "has lapsed")


async def test_a_request_never_holds_up_play_and_lapses_with_it(chat):
    asked = await chat.ann("heal", character="Axel")
    await chat.ann("move", character="Axel")
    await chat.refused(chat.bob.tap("Agree", asked), "has lapsed")


async def test_a_refused_request_is_gone(chat):
    asked = await chat.ann("heal", character="Axel")
    await chat.refused(chat.cat.tap("Refuse", asked), "to answer")
    assert "says no" in await chat.bob.tap("Refuse", asked)
    await chat.refused(chat.meg.tap("Agree", asked), "dealt with")


async def test_nothing_takes_effect_on_one_players_word(chat):
    before, rolled = chat.stored.step, chat.dice.rolled
    assert "asks to have Axel attack Brad (Axe) with +20" in await chat.ann(
        "attack", attacker="Axel", target="Brad", modifiers="+20"
    )
    assert "asks to join" in await chat.ann("battle join", side="Red", characters="Kaede x10")
    assert "asks to join" in await chat.meg("battle join", side="Green", characters="Kaede")
    await chat.refused(
        chat.ann("attack", attacker="Axel", target="Brad", dice="10 1"), "Umpire rolls every die"
    )
    await chat.refused(
        chat.ann("attack", attacker="Axel", target="Brad", modifiers="target cover"), "not yours"
    )
    await chat.refused(chat.ann("act", character="Brad", action="cover"), "one of your own")
    await chat.refused(chat.ann("battle join", side="Red", characters=f"Oni: {PLAIN}"), "/character add")
    assert (chat.stored.step, chat.dice.rolled) == (before, rolled)


async def test_your_own_step_is_yours_to_undo_until_dice_have_shown(chat):
    await chat.ann("move", character="Axel")
    assert "asks to undo" in await chat.bob("undo")
    await chat.ann("undo")
    assert kinds(chat) == ["undo"] and not chat.model("Axel").did
    await chat.ann("attack", attacker="Axel", target="Brad")
    assert "asks to undo" in await chat.ann("undo")


async def test_a_named_umpire_needs_the_opponent_and_must_not_be_playing(chat):
    await chat.refused(chat.ann("battle umpire", member=chat.bob), "is playing")
    await chat.bob.tap("Agree", await chat.ann("battle umpire", member=chat.cat))
    assert "by the umpire" in await chat.cat("heal", character="Axel")
    await chat.refused(chat.cat("move", character="Axel"), "one of your own")


async def test_a_manager_who_plays_is_no_umpire(club):
    await club.muster("karasudo", "chat", "Axel", "Brad")
    await club.meg("battle join", side="Blue", characters="Kuma")
    for person in (club.ann, club.bob, club.meg):
        await person("initiative")
    asked = await club.meg("wound", character="Axel")
    await club.refused(club.bob.tap("Agree", asked), "an opponent")


async def test_at_a_table_any_player_does_anything_and_an_onlooker_nothing(club):
    await club.register(club.cat, "karasudo", plain("Borrowed"))
    await club.table("karasudo", "Axel, Borrowed", f"Oni: {PLAIN}")
    for command, kind in (
        ("move", "move"),
        ("wound", "wound"),
        ("heal", "heal"),
        ("battle remove", "remove"),
    ):
        await club.refused(club.cat(command, character="Axel"), "onlookers")
        await club.bob(command, character="Axel")
        assert kinds(club) == [kind]


async def test_four_players_against_a_game_master(club):
    party = [club.ann, club.bob, club.cat, club.dan]
    gm = club.member("Gil")
    assert "Game master: Gil" in await gm("battle new", game="karasudo", mode="chat", gm=gm)
    for person, name in zip(party, ("Axel", "Kaede", "Goro", "Suzume"), strict=True):
        await person("battle join", side="Heroes", characters=name)
    await gm("battle join", side="Monsters", characters="Kuma")
    club.dice.load(*RED_FIRST)
    for person in (*party, gm):
        begun = await person("initiative")
    assert begun.pings == {person.id for person in party}

    await club.refused(club.ann("move", character="Kaede"), "one of your own")
    await club.ann("done")
    assert club.able() == ["Kaede", "Goro", "Suzume"]
    asked = await club.bob("wound", character="Kuma")
    await club.refused(club.cat.tap("Agree", asked), "an opponent")
    await club.bob("battle concede")
    assert club.able() == ["Goro", "Suzume"] and not club.battle.result

    await gm("battle join", side="Monsters", characters=f"Oni: {PLAIN}")
    assert club.battle.sides[club.model("Oni").side] == "Monsters"
    trap = await gm("wound", character="Goro", amount=2, note="A pit opens")
    assert club.model("Goro").state.lost == 2 and "A pit opens" in trap


async def test_conceding_gives_the_win(chat):
    await chat.ann("battle concede")
    assert winner(chat) == "Blue"
    await chat.refused(chat.bob("move", character="Brad"), "over")


async def test_one_phone_must_say_which_side_concedes(club):
    await club.ann("battle new", game="karasudo", mode="table")
    await club.ann.tap("Crow Company")
    await club.ann.tap("Hill Wolves")
    await club.refused(club.ann("battle concede"), "Say which side")
    await club.ann("battle concede", side="hill")
    assert winner(club) == "Crow Company"


async def test_handing_over_needs_the_heir_and_replacing_needs_an_opponent_too(chat):
    await chat.refused(chat.ann("battle handover", member=chat.bob), "another side")
    asked = await chat.ann("battle handover", member=chat.cat)
    await chat.refused(chat.bob.tap("Agree", asked), chat.cat.mention)
    await chat.cat.tap("Agree", asked)
    assert chat.model("Axel").player == chat.cat.id
    await chat.refused(chat.ann("move", character="Axel"), "onlookers")

    accepted = await chat.dan.tap(
        "Agree", await chat.bob("battle handover", member=chat.dan, player=chat.cat)
    )
    assert chat.model("Axel").player == chat.cat.id
    await chat.meg.tap("Agree", accepted)
    assert chat.model("Axel").player == chat.dan.id


async def test_a_manager_cannot_hand_over_and_then_umpire_their_own_game(club):
    await club.muster("karasudo", "chat", "Axel", "Brad")
    await club.meg("battle join", side="Red", characters="Goro")
    for person in (club.ann, club.bob, club.meg):
        await person("initiative")
    await club.meg("battle bot", side="Red", player=club.meg)
    await club.refused(club.meg("wound", character="Brad"), "onlookers")


async def test_a_late_join_needs_the_other_side_and_a_new_side_needs_both(chat):
    asked = await chat.cat("battle join", side="Red", characters="Kaede")
    await chat.refused(chat.ann.tap("Agree", asked), "an opponent")
    asked = await chat.ann.tap("Agree", await chat.cat("battle join", side="Green", characters="Kaede"))
    assert len(chat.battle.sides) == 2 and asked.pings == {chat.bob.id}
    assert "from the next round" in await chat.bob.tap("Agree", asked)


async def test_two_sides_cannot_agree_at_a_thirds_expense(club):
    await club.muster("karasudo", "chat", "Axel", "Brad")
    await club.cat("battle join", side="Green", characters="Goro")
    for person in (club.ann, club.bob, club.cat):
        await person("initiative")
    for command, options in (("wound", {"character": "Brad"}), ("battle end", {"winner": "Red"})):
        await club.refused(club.cat.tap("Agree", await club.ann(command, **options)), "a player of Blue")


async def test_a_player_is_on_one_side_unless_alone(club):
    await club.ann("battle new", game="karasudo", mode="chat")
    await club.ann.tap("Crow Company")
    await club.ann.tap("Hill Wolves")
    await club.refused(club.bob("battle join", side="Hill Wolves", characters="Kuma"), "on two sides")
    await club.ann("initiative")
    assert club.battle.round == 1


async def test_a_lobby_is_never_held_up_by_someone_who_has_gone(club):
    await club.muster("karasudo", "chat", "Axel", "Brad")
    await club.ann("battle remove", character="Brad")
    assert [model.name for model in club.battle.models] == ["Axel"]
    await club.ann("undo")
    await club.refused(club.ann("battle end", winner="Red"), "has not begun")
    await club.ann("battle end")
    assert winner(club) is None


async def test_a_game_masters_next_wave_takes_up_the_fight_again(club):
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST, gm=club.bob)
    await club.bob("wound", character="Brad", amount=6)
    assert winner(club) == "Red"
    await club.bob("battle join", side="Blue", characters="Kuma")
    assert not club.battle.result and club.able()


async def test_a_slip_in_a_sides_name_makes_no_new_enemy(club):
    await club.table("karasudo", "Axel", "Brad")
    await club.refused(club.cat("battle join", side="Bleu", characters="Kuma"), "Did you mean Blue?")


async def test_everyone_can_see_every_profile(club):
    joined = await club.muster("karasudo", "chat", "Axel", ["Peasant: V1 A12 W1 Aw1 S1"])
    assert "A12" in joined
    assert "A12" in await club.ann("character show", name="Peasant")
    assert "A12" in await club.ann.tap("Peasant", await club.ann("status"))
    assert "Naginata" in await club.cat("character show", name="goro")


async def test_an_earlier_battles_log_is_for_its_channel_and_its_players(club):
    await club.table("karasudo", "Axel", "Brad")
    ended, number = await club.ann("battle end"), club.stored.id
    await club.ann("battle new", game="karasudo", mode="chat")
    assert "ended early" in await club.cat.tap("Log", ended)
    elsewhere = club.guild.create_text_channel("elsewhere")
    assert "ended early" in await club.bob.at(elsewhere)("battle log", number=number)
    await club.refused(club.cat.at(elsewhere)("battle log", number=number), "that you can read")


@pytest.mark.parametrize("command", ["battle umpire", "battle handover", "undo", "heal"])
async def test_every_other_side_has_a_say(club, command):
    await club.muster("karasudo", "chat", "Axel", "Brad")
    await club.cat("battle join", side="Green", characters="Goro")
    for person in (club.ann, club.bob, club.cat):
        await person("initiative")
    await club.meg("wound", character="Axel")
    options = {
        "battle umpire": {"member": club.dan},
        "battle handover": {"member": club.dan, "player": club.cat},
        "heal": {"character": "Axel"},
    }
    step, asked = club.stored.step, await club.ann(command, **options.get(command, {}))
    if command == "battle handover":
        asked = await club.dan.tap("Agree", asked)
    asked = await club.bob.tap("Agree", asked)
    assert club.stored.step == step and asked.pings == {club.cat.id}


async def test_nobody_who_has_played_becomes_umpire_again(chat):
    await chat.bob.tap("Agree", await chat.ann("battle umpire", member=chat.cat))
    for heir in (chat.cat, chat.meg):
        await heir.tap("Agree", await chat.ann("battle handover", member=heir))
        await chat.ann.tap("Agree", await heir("battle handover", member=chat.ann))
    await chat.meg.tap("Erase my data", await chat.meg("privacy erase"))
    for former in (chat.cat, chat.meg):
        await chat.refused(former("battle end", winner="Red"), "onlookers")


async def test_a_game_masters_wave_gets_fresh_time_and_never_reopens_a_battle_that_ran_out_of_it(club):
    file = scenario_file(["...."], "A1", "C1-D1", rounds=1)
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST, gm=club.bob, file=file)
    await club.ann("done")
    club.dice.load(*RED_FIRST)
    await club.bob("done")
    await club.bob("wound", character="Brad", amount=6)
    await club.wait(hours=49)
    await club.bob("battle join", side="Blue", characters="Kuma")
    await club.refused(club.bob("battle skip"), "48 hours")
    await club.ann("done")
    assert club.battle.result.why.startswith("time is up")
    await club.refused(club.bob("battle join", side="Blue", characters="Hachi"), "over")
