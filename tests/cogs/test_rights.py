"""Who may do what, in each mode."""

import pytest

from tests.support.karasudo import PLAIN, RED_FIRST, plain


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
    step = chat.sitting.step
    await chat.refused(chat.cat(command, **options), "onlookers change nothing")
    asked = await chat.ann(command, **options)
    assert asked.buttons == ["Agree", "Refuse"] and asked.pings == {chat.bob.id}
    assert chat.sitting.step == step
    await chat.meg(command, **options)
    log = (await chat.ann("battle log")).files[f"battle-{chat.sitting.id}.txt"].decode()
    assert f"#{step + 1} · " in log and "Meg" in log.split(f"#{step + 1} · ")[1]


@pytest.mark.parametrize(("command", "options"), CORRECTIONS)
async def test_an_opponents_word_is_enough_and_nobody_elses(chat, command, options):
    asked = await chat.ann(command, **options)
    for person in (chat.ann, chat.cat):
        await chat.refused(person.tap("Agree", asked), "an opponent or the umpire")
    assert f"agreed by {chat.bob.mention}" in await chat.bob.tap("Agree", asked)
    await chat.refused(chat.bob.tap("Agree", asked), "out of date")


async def test_a_request_never_holds_up_play_and_lapses_with_it(chat):
    asked = await chat.ann("heal", character="Axel")
    await chat.ann("move", character="Axel")
    await chat.refused(chat.bob.tap("Agree", asked), "out of date")


async def test_a_refused_request_is_gone(chat):
    asked = await chat.ann("heal", character="Axel")
    await chat.refused(chat.cat.tap("Refuse", asked), "to answer")
    assert "says no" in await chat.bob.tap("Refuse", asked)
    await chat.refused(chat.meg.tap("Agree", asked), "dealt with")


async def test_nothing_takes_effect_on_one_players_word(chat):
    before, rolled = chat.sitting.step, chat.dice.rolled
    assert "asks to have Axel attack Brad with +20" in await chat.ann(
        "attack", attacker="Axel", target="Brad", modifiers="+20"
    )
    assert "asks to join" in await chat.ann("battle join", side="Red", characters="Kaede x10")
    assert "asks to join" in await chat.meg("battle join", side="Green", characters="Kaede")
    await chat.refused(
        chat.ann("attack", attacker="Axel", target="Brad", dice="10 1"), "the bot rolls every die"
    )
    await chat.refused(
        chat.ann("attack", attacker="Axel", target="Brad", modifiers="target cover"), "not yours"
    )
    await chat.refused(chat.ann("act", character="Brad", action="cover"), "one of your own")
    await chat.refused(chat.ann("battle join", side="Red", characters=f"Oni: {PLAIN}"), "/character add")
    assert (chat.sitting.step, chat.dice.rolled) == (before, rolled)


async def test_your_own_step_is_yours_to_undo_until_dice_have_shown(chat):
    await chat.ann("move", character="Axel")
    assert "asks to undo" in await chat.bob("undo")
    assert "Undone" in await chat.ann("undo")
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
    for command, options in (("move", {}), ("wound", {}), ("heal", {}), ("battle remove", {})):
        await club.refused(club.cat(command, character="Axel", **options), "onlookers")
        assert not (await club.bob(command, character="Axel", **options)).private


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

    assert " joins Monsters" in await gm("battle join", side="Monsters", characters=f"Oni: {PLAIN}")
    trap = await gm("wound", character="Goro", amount=2, note="A pit opens")
    assert trap.verdict == "Goro takes 2 and is on 5/7 Health" and "A pit opens" in trap


async def test_conceding_gives_the_win(chat):
    assert "Victory to Blue" in await chat.ann("battle concede")
    await chat.refused(chat.bob("move", character="Brad"), "over")


async def test_one_phone_must_say_which_side_concedes(club):
    await club.ann("battle new", game="karasudo", mode="table")
    await club.ann.tap("Crow Company")
    await club.ann.tap("Hill Wolves")
    await club.refused(club.ann("battle concede"), "Say which side")
    assert "Victory to Crow Company" in await club.ann("battle concede", side="hill")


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
