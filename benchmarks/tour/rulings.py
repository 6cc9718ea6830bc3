"""The tour of what needs no battle: rulings, odds, rolls, rules, house rules and reminders."""

from functools import partial

from benchmarks import sizes
from benchmarks.tour.cases import (
    Cases,
    Fill,
    Tap,
    asking,
    every_step,
    every_variety,
    follow,
    suggestions,
    tapped,
    typed,
)
from cogs.ui import ids
from cogs.ui.builder.ids import PageFigureMenu
from tests.support.loopback import Upload
from tests.support.loopback.table import Table, Typed, troops

SUGGESTS = ("ruling", "odds", "table-roll", "rules", "houserule", "reminders")
_MORE_THAN_A_MENU = 25


async def cases(table: Table) -> Cases:
    game, ann, una = table.game, table.ann, table.una
    hero, foe, which = troops(game, 0)[0].name, troops(game, 1)[0].name, {"game": game.key}
    pair = which | {"attacker": hero, "target": foe}
    for command, options in {
        "help": {},
        "mygames": {},
        "reminders": {"timezone": "London"},
        "roll": {"dice": "4d6kh3+2"},
        "rules": which | {"topic": "who goes first"},
        "ruling": pair,
        "odds": pair,
        "houserule list": which,
    }.items():
        yield typed(Typed(ann, command, options))
    yield typed(Typed(ann, "ruling", which), note="as a panel")
    yield tapped(ann, asking(ann, "ruling", **pair), Tap(ids.RepeatRuling))
    yield tapped(ann, asking(ann, "rules", **which, topic="attack"), Tap(ids.ShowRule))
    yield tapped(ann, asking(ann, "rules", topic="xyzzy"), Tap(ids.SettleByRoll))
    context = pair
    for setting in game.settings[:1]:
        context = pair | {"setting": setting.name}
        change = Typed(una, "houserule set", which | {"setting": setting.name, "value": str(setting.default)})
        yield typed(change)
        yield typed(Typed(una, "houserule reset", which), first=change)
    for case in suggestions(ann, table.fake, SUGGESTS, context):
        yield case
    async for case in _panel(table, hero):
        yield case
    if game.table_rolls:
        async for case in _other_rolls(table):
            yield case


async def _panel(table: Table, hero: str) -> Cases:
    game, ann = table.game, table.ann
    against_foe = Tap(ids.PickCharacter, role="target", name_id=lambda it: it != ids.name_id(hero))
    roll = Tap(ids.UsePanel, action="roll")

    def opened(player=ann):
        return player.slash("ruling", game=game.key, attacker=hero)

    rolled = partial(follow, ann, opened, against_foe, roll)
    picks = ids.UsePanel, ids.PickCharacter, ids.PickModifiers
    async for case in every_variety(table, ann, rolled, *picks):
        yield case
    yield tapped(ann, rolled, Tap(ids.UsePanel, action="dice"), Fill(ids.UsePanel, "1"))
    yield tapped(ann, opened, Tap(ids.PickPair))
    # Only some have a second weapon.
    for character in (*troops(game, 0), *troops(game, 1)):
        yield tapped(ann, asking(ann, "ruling", game=game.key, attacker=character.name), Tap(ids.PickWeapon))

    def elsewhere():
        """Keep score opens a battle, so it needs a new place each time."""
        return opened(ann.at(table.fake.channel(table.fake.guild())))

    yield tapped(ann, elsewhere, against_foe, roll, Tap(ids.KeepScore))
    figure = Tap(ids.BuildFigure), Tap(ids.StartFigure)
    for case in every_step(ann, opened, *figure, Tap(ids.StepFigure)):
        yield case
    yield tapped(ann, opened, *figure, Tap(PageFigureMenu))
    many = table.fake.player("Max", table.channel)
    file = sizes.force_file(game, sizes.characters(game, "Extra", _MORE_THAN_A_MENU), sizes.TENFOLD)
    await Typed(many, "character import", {"game": game.key, "file": Upload("force.txt", file)}).send()
    yield tapped(many, partial(opened, many), Tap(ids.PageCharacters))


async def _other_rolls(table: Table) -> Cases:
    ann, which = table.ann, {"game": table.game.key}
    menu = Typed(ann, "table-roll", which)
    yield typed(Typed(ann, "table-roll", which | {"roll": table.game.table_rolls[0].name}))
    yield typed(menu, note="as a menu")
    yield tapped(ann, asking(ann, "ruling", **which), Tap(ids.OtherRolls))
    kinds = ids.PickRoll, ids.PickNumber, ids.PickSwitches, ids.UseRollMenu
    picks = [Tap(ids.PickRoll, name_id=ids.name_id(it.name)) for it in table.game.table_rolls]
    opened = await menu.send()
    for source in (menu.send, *(partial(follow, ann, menu.send, it) for it in picks if it.find(opened))):
        async for case in every_variety(table, ann, source, *kinds):
            yield case
