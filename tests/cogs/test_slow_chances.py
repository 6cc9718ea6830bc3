"""A step's result never waits long for the chances in the next menu."""

from concurrent.futures import Executor, Future

from cogs.ui.cards import battle_message
from cogs.ui.cards.live_card import turn_view
from umpire.referee.plans import sharing


class BusyWorker(Executor):
    def submit(self, work):
        self.work = work
        return Future()


async def test_a_card_goes_without_chances_that_are_slow_and_is_not_changed_later(club, monkeypatch):
    await club.chat("karasudo", "Axel", "Brad", dice=(10, 1))
    monkeypatch.setattr(battle_message, "_WAIT_FOR_CHANCES", 0)
    # Opening the battle drew this very card, and its chances are remembered.
    sharing._descriptions_in.cache_clear()
    message = battle_message.BattleMessage(club.env.bot, club.stored, turn_view(club.stored), "", True, True)
    [(entry, _)], worker = message.menus.without_chances, BusyWorker()
    await message.finish_promptly(worker)
    worker.work()
    assert entry["label"] == "Attack Brad" and not entry.get("description")
