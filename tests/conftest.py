import gc
import logging
import secrets
import sys
from random import Random

import discord
import hypothesis
import pytest
import simcord
from simcord.http import router

from tests.support import example_game, limits
from umpire.errors import Refusal

# Bytecode is kept, or each worker of each run would rewrite and compile every test again.
sys.dont_write_bytecode = False
# Tests make many short-lived objects, and Python's default would collect after every 700.
gc.set_threshold(10_000, 20, 100)

example_game.register()

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001


def pytest_collection_finish():
    # Otherwise each full collection walks every imported module and collected test.
    gc.freeze()


@pytest.fixture(autouse=True)
def _a_real_process_has_no_example_game(request, monkeypatch):
    if request.path.parent.name == "process":
        monkeypatch.delitem(sys.modules["umpire.games.registry"].GAMES, example_game.KEY)


@pytest.fixture(autouse=True)
def _pairings_are_drawn_alike_each_run(monkeypatch):
    monkeypatch.setattr(secrets, "randbits", Random(0).getrandbits)


@pytest.fixture
def empty_database():
    # The store reads the games' data as it is imported, so this waits until the example is registered.
    from tests.support import scratch

    with scratch.empty_database() as path:
        yield path


@pytest.fixture
async def club(empty_database, monkeypatch, caplog):
    """Strict: a logged error, an unanswered interaction or a broken limit of Discord's fails the test."""
    # The cogs list the games as they are imported, so this waits until the example is registered.
    from tests.support.club import Club

    club, broken = Club(empty_database), []
    dispatch, base_payload = router.dispatch, simcord.interactions.base_payload

    def checked_dispatch(backend, method, path, **request):
        broken.extend(limits.broken_by_request(method, path, request.get("json"), request.get("files") or ()))
        return dispatch(backend, method, path, **request)

    def installed_payload(backend, **interaction):
        record, payload = base_payload(backend, **interaction)
        owners = {"0": str(interaction["guild_id"] or 0)}
        if club.uninvited:
            owners = {"1": str(interaction["user_id"])}
            payload |= {"guild_id": "404"} if interaction["guild_id"] else {"context": 2}
        return record, payload | {"authorizing_integration_owners": owners}

    monkeypatch.setattr(router, "dispatch", checked_dispatch)
    monkeypatch.setattr(simcord.interactions, "base_payload", installed_payload)
    env = simcord.Env(club.new_bot(), settle_timeout=30)
    await env.start()
    club.gather(env)
    yield club
    unanswered = [
        asked for asked in env.backend.interactions.values() if not asked.responded or asked.loading
    ]
    await env.shutdown()
    club.store.close()
    # simcord also counts the errors that the bot's own handler has answered.
    raised = {type(getattr(error, "original", error)) for error in env.errors}
    assert not {kind for kind in raised if not issubclass(kind, Refusal | discord.HTTPException)} - set(
        club.expected_errors
    )
    records = caplog.get_records("setup") + caplog.get_records("call")
    errors = [record for record in records if record.levelno >= logging.ERROR]
    assert [
        record.exc_info[0] if record.exc_info else record.msg for record in errors
    ] == club.expected_errors
    assert not unanswered
    assert not broken
