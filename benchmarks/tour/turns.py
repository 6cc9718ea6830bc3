"""The tour of a chat turn's card: plans, places, Suggest and More."""

from functools import partial

from benchmarks.tappers import WithPlans, attack_plans, buttons, entries, largest_group
from benchmarks.tour.cases import Case, Cases, NotTimed, Tap, every_variety, tapped
from cogs.ui import ids
from tests.support.loopback.table import Table, Typed

_MOST_TAPS_TO_CARRY_ON = 60


def _entry(placeholder: str, label: str = ""):
    return partial(entries, kind="", placeholder=placeholder, label=label)


def _button(label: str):
    return lambda card: buttons(card, "", label)


_CARRY_ON, _PLACE = _entry("Give ", "Carry on$"), _entry("Send ", "1 · ")
_TO_A_SQUARE = (_entry("Send ", "Another square…"), _entry("Which column"), _entry("Which square"))
_ANYWHERE = {
    "[plan]": (attack_plans,),
    "[choose a group]": (largest_group,),
    "[group plan]": (largest_group, attack_plans),
    "[play it]": (_button("Suggest"), _button("Play it")),
}
_ON_A_MAP = {
    "[go to]": (_PLACE,),
    "[group go to]": (largest_group, _PLACE),
    "[another square]": _TO_A_SQUARE[:1],
    "[which column]": _TO_A_SQUARE[:2],
    "[which square]": _TO_A_SQUARE,
    "[which square] under More": (_button("More"), _entry(".* moves…", ".* to a square…"), *_TO_A_SQUARE[1:]),
}
"""Each case is a list of taps, of which the last is timed."""


async def cases(table: Table) -> Cases:
    # A step that changes nothing of the fight, to bring up the turn card.
    card = Typed(table.una, "battle umpire", {"member": table.una}).send

    def player():
        return table.runs(table.stored.battle.able()[0])

    async def tap(*steps):
        who, shown = player(), await card()
        for step in steps:
            if not (offered := step(shown)):
                raise NotTimed("It is not offered.")
            shown = await (await offered[0].by(who, shown)).finished()
        return shown

    async def begin():
        await table.open()
        while (battle := table.stored.battle).deploying:
            await table.done(battle).send()

    await begin()
    for name, steps in (_ANYWHERE | (_ON_A_MAP if table.field else {})).items():
        yield Case(name, partial(tap, *steps))
    yield tapped(player(), card, Tap(ids.GivePlan), note="the first offered")
    kinds = ids.GiveOrder, ids.Move, ids.EndActivation, ids.SimpleCommand, ids.ShowCard
    async for case in every_variety(table, player(), partial(tap, _button("More")), *kinds):
        yield case._replace(name=f"{case.name} under More")
    for _ in range(_MOST_TAPS_TO_CARRY_ON):
        if _CARRY_ON(await card()):
            break
        # Each new card has forgotten the group that was chosen.
        await tap(lambda shown: [it for it in WithPlans()(shown) if it not in largest_group(shown)])
        if table.stored.battle.result:
            await begin()
    yield tapped(player(), card, Tap(ids.CarryOn))
    yield Case("[show dice]", partial(tap, _button("Dice")))
