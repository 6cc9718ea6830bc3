"""Only services write. The monkey test holds battles to that, and these hold what it never types."""

from tests.support.karasudo import RED_FIRST, plain
from umpire.games.registry import GAMES


async def test_a_write_or_transaction_outside_a_service_is_noticed(club):
    watch = club.watch_writes()
    with club.store.db.atomic():
        assert [statement.strip().lower() for statement in watch.strays] == ["begin"]
        club.store.drafts.drop(2)
    assert watch.strays[-1].lower().startswith("delete")


async def test_every_other_kind_of_change_goes_through_a_service(club):
    watch, meg, setting = club.watch_writes(), club.meg, GAMES["karasudo"].settings[0]
    await club.chat("karasudo", "Axel", "Brad", RED_FIRST)

    async def tap(label, command, **options):
        return await meg.tap(label, await meg(command, **options))

    async def erase_after_a_restart():
        await club.restart()
        await tap("Erase", "privacy erase-server")

    changes = [
        lambda: meg("character add", game="karasudo", profile=plain("Rin")[0]),
        lambda: meg("character edit", name="Rin", profile=plain("Ren")[0]),
        lambda: meg("character remove", name="Ren"),
        lambda: club.register(meg, "karasudo", plain("Rin")),
        lambda: meg("houserule set", game="karasudo", setting=setting.name, value=str(setting.default)),
        lambda: meg("houserule reset", game="karasudo"),
        lambda: meg("reminders", timezone="London"),
        lambda: tap("Swap", "ruling", game="karasudo"),
        lambda: tap("Play in a new thread", "battle new", game="karasudo", mode="chat"),
        lambda: meg("campaign new", name="Winter", game="karasudo"),
        lambda: tap("End the campaign", "campaign end"),
        lambda: tap("Delete the campaign", "campaign delete", campaign="Winter"),
        lambda: club.wait(hours=25),
        erase_after_a_restart,
    ]
    for number, change in enumerate(changes):
        before = watch.writes
        await change()
        assert watch.writes > before, number
    assert not club.stored and not watch.strays
