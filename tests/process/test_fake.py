import asyncio
import signal

import pytest

from tests.support.loopback import FakeDiscord, Fault, Upload

FLOOR = "benchmarks/floor.py"
SAMPLE = "tests/support/loopback/sample_bot.py"


@pytest.fixture
async def fake():
    async with FakeDiscord(shards=2) as fake:
        yield fake


async def test_the_floor_answers_on_both_shards_and_after_a_restart(fake):
    players = [fake.player("Ann"), fake.player("Bob", fake.channel(fake.guild(shard=1)))]
    for starts, how in enumerate([signal.SIGKILL, signal.SIGTERM], 1):
        bot = await fake.start(FLOOR)
        replies = await asyncio.gather(*[player.slash("ping") for player in players])
        assert [reply.text for reply in replies] == ["pong", "pong"]
        assert [reply.channel.guild.shard(2) for reply in replies] == [0, 1]
        assert fake.syncs == starts
        assert bot.rss > 10
        assert await bot.stop(how) == -how
        assert "Traceback" not in bot.output


async def test_a_wrong_token_is_rejected(fake):
    bot = await fake.launch(FLOOR, env={"DISCORD_TOKEN": "wrong"})
    assert await bot.exited() == 1
    assert "LoginFailure" in bot.output


async def test_a_rate_limit_is_retried_and_a_replay_is_answered_too_late(fake):
    await fake.start(FLOOR)
    ann = fake.player("Ann")
    fake.fail("callback", Fault.RATE_LIMITED)
    await fake.gateway.resume(await ann.slash("ping"))
    assert [call.status for call in await fake.called("callback", 3)] == [429, 200, 400]
    assert (await ann.slash("ping")).text == "pong"
    assert len(fake.gateway.identifies) == 2


async def test_every_kind_of_interaction_in_every_kind_of_place(fake):
    bot = await fake.start(SAMPLE)
    ann, bob = fake.player("Ann"), fake.player("Bob")
    card = await ann.slash("show card", file=Upload("force.txt", b"Axel"), to=bob)
    assert (card.text, card.message.files[0].content) == ("Bob", b"Axel")
    written = await bob.submit(await bob.click(card, "Write"), "Charge!")
    assert (written.text, written.private) == ("Charge!", True)
    picked = await bob.select(card, "Axe")
    assert (picked.text, picked.controls, picked.message.id) == ("axe", [], card.message.id)
    assert (await ann.autocomplete("show place", "word", word="ax")).choices == ["AX"]
    elsewhere = fake.channel(fake.guild(has_bot=False))
    places = [ann, ann.at(fake.thread(fake.general)), ann.in_dm(), ann.at(elsewhere)]
    assert [(await player.slash("show place")).text for player in places] == [
        "text server",
        "public_thread server",
        "private server",
        "text user",
    ]
    assert "Traceback" not in bot.output


async def test_later_messages_are_recorded_and_faults_reach_the_bot(fake):
    await fake.start(SAMPLE)
    ann = fake.player("Ann")
    assert (await (await ann.slash("show slowly")).finished()).text == "done"
    assert [message.text for message in fake.messages()] == ["done", "second"]
    assert [call.status for call in fake.calls("DELETE")] == [204]
    for pattern, fault, seen in [
        ("POST /channels", Fault.UNAVAILABLE, "DiscordServerError 0"),
        ("POST /channels", Fault.DROPPED, "ServerDisconnectedError"),
        ("PATCH /webhooks", Fault.EXPIRED_TOKEN, "HTTPException 50027"),
    ]:
        fake.fail(pattern, fault)
        reply = await (await ann.slash("show slowly")).finished()
        assert reply.followups[0].text == seen


async def test_the_launcher_refuses_other_addresses(fake):
    # Only the audit events are raised: even with a broken guard, no socket would be opened.
    script = fake.folder / "stray.py"
    script.write_text(
        "import sys\n"
        "for host in sys.argv[1:]:\n"
        "    for event in [('socket.connect', None, (host, 80)), ('socket.getaddrinfo', host, 80)]:\n"
        "        try:\n"
        "            sys.audit(*event)\n"
        "            print('allowed')\n"
        "        except RuntimeError:\n"
        "            print('refused')\n"
    )
    bot = await fake.launch(script, "127.0.0.1", "192.0.2.1", "example.invalid")
    assert await bot.exited() == 0
    assert bot.output.split() == ["allowed"] * 2 + ["refused"] * 4
