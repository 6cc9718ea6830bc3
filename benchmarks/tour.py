"""Every command, control and autocomplete, each at a moment when it has real work to do.

Controls are found on the bot's own messages and autocompletes in its own command list, so new ones join in.
"""

import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple

from cogs.support.base import every_cog
from cogs.ui import ids
from tests.support.loopback import Reply, Upload
from tests.support.loopback.messages import MODAL
from tests.support.loopback.table import Table, Typed, troops
from umpire.board import scenario
from umpire.engine import orders
from umpire.engine.actions import TargetKind
from umpire.referee.ending import absent
from umpire.roster.forces import ready_made
from umpire.services.campaigns.service import ALL_FIT

every_cog()  # Some controls are declared beside their cogs.


class Case(NamedTuple):
    name: str
    do: Callable[[], Awaitable[Reply]]
    """Its reply is what is timed. Whatever it does to the table's battle is then undone."""


class NotTimed(Exception):
    """It was refused, or not on offer. A quick refusal must not pass for the real thing."""


Tour = AsyncIterator[Case]
_DANGER = 4


def commands(payload, above=()):
    """Each command in a synced list, by its full name, with its options."""
    for command in payload:
        name, options = (*above, command["name"]), command.get("options", [])
        if any(option["type"] in (1, 2) for option in options):
            yield from commands(options, name)
        else:
            yield " ".join(name), options


def _typed(step: Typed, first: Typed | None = None) -> Case:
    async def do():
        if first:
            await first.player.slash(first.command, **first.options)
        return await step.player.slash(step.command, **step.options)

    return Case(f"/{step.command}", do)


async def agreed(step: Typed) -> Reply:
    """Sends a command that asks first, and presses its red button."""
    question = await step.send()
    [button] = [control for control in question.controls if control.get("style") == _DANGER]
    return await (await step.player.click(question, button["custom_id"])).finished()


def _setting(command: str) -> str:
    family = command.split()[0]
    if family in {"attack", "move", "act", "done", "wound", "heal", "battle"}:
        return "battle"
    return "campaign" if family == "campaign" else "neither"


def _suggestions(player, fake, setting: str, context: dict):
    """With nothing typed yet, which is when there is most to offer, and the earlier options filled in."""
    for command, options in commands(fake.rest.commands):
        if _setting(command) == setting:
            names = [option["name"] for option in options]
            for place, option in enumerate(options):
                if option.get("autocomplete"):
                    given = {name: context[name] for name in names[:place] if name in context}
                    ask = partial(player.autocomplete, command, option["name"], **given)
                    yield Case(f"suggest /{command} {option['name']}", ask)


def named(control) -> str:
    """Return a control's tag, and the word that tells it from others of its kind: `command undo`."""
    struct = ids.decode(control["custom_id"])
    if isinstance(struct, ids.Move | ids.CorrectGuess):
        return struct.__struct_config__.tag
    words = (
        getattr(struct, field, None) for field in ("name", "what", "whom", "action", "answer", "purpose")
    )
    refusal = "refused" if isinstance(struct, ids.Consent) and not struct.agrees else None
    return " ".join(filter(None, [struct.__struct_config__.tag, *words, refusal]))


async def each_control(table: Table, player, source, typing: dict | None = None) -> Tour:
    """One of each kind on the message that `source` brings up, and any box for which there is `typing`."""

    async def bring_up(name):
        """What an attack's reply offers depends on its dice."""
        for _ in range(20):
            before, shown = table.stored, await (await source()).finished()
            for control in shown.controls:
                if named(control) == name and not control.get("disabled"):
                    return shown, control
            await table.rewind(before)
        raise NotTimed("It is seldom offered.")

    async def press(name):
        shown, control = await bring_up(name)
        if "options" not in control:
            return await player.click(shown, control["custom_id"])
        pick = min(control["options"], key=lambda option: bool(option.get("default")))
        return await player.select(shown, pick["value"], menu=control["custom_id"])

    async def fill(name):
        box = await press(name)
        assert box.kind == MODAL
        return await player.submit(box, *typing[name])

    before, shown = table.stored, await (await source()).finished()
    await table.rewind(before)
    for name in dict.fromkeys(named(it) for it in shown.controls if not it.get("disabled")):
        yield Case(f"[{name}]", partial(press, name))
        if name in (typing or {}):
            yield Case(f"[{name}] box", partial(fill, name))


async def without_a_battle(table: Table) -> Tour:
    game, ann, una, fake = table.game, table.ann, table.una, table.fake
    force, foe = troops(game, 0), troops(game, 1)[0].name
    which, hero = {"game": game.key}, force[0].name
    pair = which | {"attacker": hero, "target": foe}
    lines = "\n".join(game.line(character.name, character.details) for character in force)
    add = Typed(ann, "character add", which | {"profile": game.line("Spare", force[0].details)})
    remove = Typed(ann, "character remove", {"name": "Spare"})
    imported = Typed(ann, "character import", which | {"file": Upload("force.txt", lines.encode())})
    await imported.send()
    titled = Upload("band.txt", f'Force: "Band"\n{lines}'.encode())
    await (save_force := Typed(ann, "character import", which | {"file": titled})).send()

    async def paste():
        return await ann.submit(await ann.slash("character import", **which), lines)

    async def new():
        return await Table(fake, game).new().send()

    async def in_a_thread():
        return await mapped.ann.click(
            await mapped.ann.slash("battle new", mode="chat", game=game.key), "Play in a new thread"
        )

    mapped = Table(fake, game, "chat", None, next(iter(scenario.shipped(game.key).values())))
    await mapped.open()
    yield _typed(Typed(mapped.ann, "map", {}))
    yield Case("/battle new", new)
    yield Case("[thread]", in_a_thread)
    yield _typed(imported)._replace(name="/character import, with its download")
    yield Case("[paste] box", paste)
    yield _typed(add, first=remove)
    yield _typed(remove, first=add)
    yield _typed(Typed(ann, "force remove", {"name": "Band"}), first=save_force)
    await save_force.send()
    yield _typed(Typed(ann, "character edit", {"name": hero, "profile": game.line(hero, force[0].details)}))
    for command, options in {
        "character list": {},
        "character show": {"name": hero},
        "character export": {},
        "force build": which,
        "force list": {},
        "force show": {"name": "Band"},
        "force export": {"name": "Band"},
        "help": {},
        "mygames": {},
        "reminders": {"timezone": "London"},
        "roll": {"dice": "4d6kh3+2"},
        "rules": which | {"topic": "who goes first"},
        "ruling": pair,
        "odds": pair,
        "houserule list": which,
    }.items():
        yield _typed(Typed(ann, command, options))
    yield _typed(Typed(ann, "ruling", which))._replace(name="/ruling, as a panel")
    if game.table_rolls:
        yield _typed(Typed(ann, "table-roll", which | {"roll": game.table_rolls[0].name}))
        yield _typed(Typed(ann, "table-roll", which))._replace(name="/table-roll, as a menu")
        async for case in each_control(table, ann, partial(ann.slash, "table-roll", **which)):
            yield case
    for setting in game.settings[:1]:
        change = Typed(una, "houserule set", which | {"setting": setting.name, "value": str(setting.default)})
        yield _typed(change)
        yield _typed(Typed(una, "houserule reset", which), first=change)
        which = which | {"setting": setting.name}

    async def panel():
        shown = await (await ann.slash("ruling", game=game.key, attacker=hero)).finished()
        first = shown.find("Target…")["options"][1]["value"]
        return await ann.click(await ann.select(shown, first, menu="Target…"), "Roll")

    async def another_figure():
        shown = await panel()
        return await ann.select(shown, shown.find("Target…")["options"][0]["value"], menu="Target…")

    async def keep_score():
        host = fake.player("Ann", fake.channel(table.channel.guild))
        shown = await (await host.slash("ruling", game=game.key, attacker=hero)).finished()
        entry = next(it for it in shown.find("Target…")["options"] if it["label"] == foe)
        shown = await host.click(await host.select(shown, entry["value"], menu="Target…"), "Roll")
        return await host.click(shown, "Keep score")

    async def bad_paste():
        return await ann.submit(await ann.slash("character import", game=game.key), f"{lines}\nOdd: 99 99")

    async def no_rule():
        return await ann.slash("rules", topic="xyzzy")

    rule = partial(ann.slash, "rules", game=game.key, topic="attack")
    typed = (
        partial(ann.slash, "help"),
        partial(ann.slash, "character list"),
        partial(ann.slash, "force list"),
        partial(ann.slash, "force show", name="Band"),
        partial(ann.slash, "ruling", **pair),
    )
    for source in (*typed, panel, another_figure, bad_paste, rule, no_rule):
        async for case in each_control(table, ann, source, {"panel dice": ["1"]}):
            # It opens a battle, so it needs a channel of its own each time.
            yield case._replace(do=keep_score) if case.name == "[keep score]" else case
    for case in _suggestions(ann, fake, "neither", pair | which):
        yield case


async def in_a_campaign(table: Table, found=None) -> Tour:
    """On a server of its own, so that each game's is the only campaign there.

    `found` is given the organiser and both players, and makes a campaign called Winter in place of a new one.
    """
    fake, game = table.fake, table.game
    channel = fake.channel(fake.guild())
    ann, bob, oli = (fake.player(name, channel) for name in ("Ann", "Bob", "Oli"))
    which = {"campaign": "Winter"}

    async def new():
        organiser = fake.player("Oli", fake.channel(fake.guild()))
        return await organiser.slash("campaign new", name="Winter", game=game.key)

    async def imported():
        organiser = fake.player("Oli", fake.channel(fake.guild()))
        return await organiser.slash("campaign import", file=Upload("campaign.json", exported))

    async def confirm():
        return await bob.click(await record.send(), "Confirm")

    async def erase():
        stranger = fake.player("Sam", channel)
        await stranger.slash("campaign join", **which, characters=troops(game, 0)[0].name)
        return await agreed(Typed(stranger, "privacy erase", {}))

    async def recorded():
        """Withdraws the result, as only so many may wait."""
        await (await ann.click(asked := await record.send(), "Dispute")).finished()
        return asked

    async def settled(button):
        """Ann beats Bob through the bot, and the organiser deals with the result."""
        await Typed(ann, "battle new", which | {"game": game.key, "mode": "table"}).send()
        for side, player in enumerate((ann, bob)):
            await Typed(player, "battle join", {"side": ("Red", "Blue")[side], "characters": ALL_FIT}).send()
        await Typed(bob, "battle concede", {}).send()
        return await oli.click(await Typed(oli, "campaign confirm", which).send(), button)

    async def made_friendly():
        question = await settled("Make 1 a friendly")
        return await oli.click(question, "Make it a friendly")

    async def reopened():
        await agreed(end)
        return await Typed(oli, "campaign reopen", which).send()

    async def deleted():
        await Typed(oli, "campaign import", {"file": Upload("c.json", exported), "name": "Spare"}).send()
        return await agreed(Typed(oli, "campaign delete", {"campaign": "Spare"}))

    async def server_erased():
        manager = fake.player("Meg", fake.channel(fake.guild()), manage_guild=True)
        await Typed(manager, "campaign import", {"file": Upload("campaign.json", exported)}).send()
        return await agreed(Typed(manager, "privacy erase-server", {}))

    yield Case("/campaign new", new)
    await (found(oli, ann, bob) if found else oli.slash("campaign new", name="Winter", game=game.key))
    for player, force in zip((ann, bob), ready_made(game), strict=False):
        await player.slash("campaign join", characters=force.title)
    record = Typed(ann, "campaign record", which | {"opponent": bob, "result": "win"})
    join, leave = (Typed(ann, f"campaign {verb}", which) for verb in ("join", "leave"))
    end = Typed(oli, "campaign end", which)
    yield Case("/campaign record", recorded)
    yield Case("[result confirm]", confirm)
    yield _typed(Typed(oli, "campaign adjust", which | {"reason": "Painting", "player": ann, "points": 1}))
    for page in ("roster", "standings", "history", "tables", "export"):
        yield _typed(Typed(ann, f"campaign {page}", which))
    exported = (await Typed(ann, "campaign export", {}).send()).message.files[0].content
    yield Case("/campaign import, with its download", imported)
    for case in _suggestions(ann, fake, "campaign", which | {"fighter": troops(game, 0)[0].name}):
        yield case
    await leave.send()
    yield _typed(leave, first=join)
    await join.send()
    yield _typed(join, first=leave)
    yield Case("[confirm battle]", partial(settled, "Confirm 1"))
    yield Case("[friendly], once agreed", made_friendly)
    close, reopen = (Typed(oli, "campaign joining", which | {"status": to}) for to in ("closed", "open"))
    yield _typed(reopen, first=close)
    yield _typed(end)
    yield Case("/campaign reopen", reopened)
    yield Case("/campaign delete, once agreed", deleted)
    yield Case("/privacy erase-server, once agreed", server_erased)
    await ann.slash("battle new", game=game.key, mode="table", **which)
    await ann.slash("battle join", side="Red", characters=troops(game, 0)[0].name)
    yield _typed(Typed(oli, "campaign confirm", which))
    for verb in ("show", "export", "erase"):
        yield _typed(Typed(ann, f"privacy {verb}", {}))
    yield Case("[erase]", erase)


async def in_a_battle(table: Table) -> Tour:
    """Between cases it moves the battle on, to wherever the next ones can be done."""
    ann, bob, una, chat = table.ann, table.bob, table.una, table.mode == "chat"
    status = partial(ann.slash, "status")
    await table.new().send()
    await table.join(0).send()
    yield _typed(table.join(1))
    yield _typed(table.join(1)._replace(player=ann, command="battle bot"))
    async for case in each_control(table, bob, status):
        if case.name == "[menu join]":
            yield case

    async def enlist():
        box = await bob.click(await (await status()).finished(), "My own characters…")
        return await bob.submit(box, *table.join(1).options.values())

    yield Case("[join modal]", enlist)
    await table.join(1).send()
    *others, start = table.ready()
    yield _typed(name_umpire := Typed(una, "battle umpire", {"member": una}))
    for step in others:
        await step.send()
    yield _typed(start)
    async for case in each_control(table, start.player, status):
        if case.name in ("[command ready]", "[command setup]"):
            yield case
    await start.send()

    yield _typed(await table.reach(table.move))
    yield _typed(await table.reach(table.act))
    yield _typed(attack := await table.reach(table.attack))
    player, (actor, target) = attack.player, attack.options.values()
    wound = Typed(una, "wound", {"character": target})
    heir = table.fake.player("Cat", table.channel)
    handover = Typed(player, "battle handover", {"member": heir})
    yield _typed(Typed(player, "done", {}))
    yield _typed(wound)
    yield _typed(Typed(una, "heal", {"character": target}), first=wound)
    yield _typed(table.undo(), first=attack)
    yield _typed(Typed(una, "battle remove", {"character": target}))
    yield _typed(end := Typed(una, "battle end", {}))
    yield _typed(Typed(una, "battle reopen", {}), first=end)
    yield _typed(handover)
    for command in ("status", "battle log", "battle concede"):
        yield _typed(Typed(player, command, {}))
    yield _typed(Typed(player, "odds", attack.options))._replace(name="/odds, in a battle")

    # A step that changes nothing of the fight, to bring up the turn card and to give Undo something to do.
    card = name_umpire.send

    async def choose(name, shown):
        menu = shown.find("Choose a model…")
        entry = next(option for option in menu["options"] if name in option["label"])
        return await player.select(shown, entry["value"], menu=menu["custom_id"])

    async def orders_for_one():
        return await choose(actor, await player.click(await (await card()).finished(), "More"))

    async def one_that_is_hurt():
        first = table.stored.battle.models[0].name
        await Typed(una, "wound", {"character": first}).send()
        return await choose(first, await Typed(player, "status", {}).send())

    sources = [(player, card), (heir, handover.send)]
    if not chat:
        own_dice = partial(player.slash, "attack", **attack.options, dice="1")
        sources += [(player, orders_for_one), (player, one_that_is_hurt)]
        sources += [(player, own_dice), (player, attack.send)]
    for who, source in sources:
        async for case in each_control(table, who, source, {"dice": ["1"], "panel dice": ["1"]}):
            yield case
    battle = table.stored.battle
    action = next(a.key for a in orders.actions_of(table.game, battle) if a.target_kind is TargetKind.FOE)
    context = attack.options | {"game": table.game.key, "character": actor, "action": action}
    for case in _suggestions(player, table.fake, "battle", context):
        yield case
    if chat:
        async for case in _overdue(table):
            yield case


async def _overdue(table: Table) -> Tour:
    """Bob has gone away. The bot's clock cannot be moved, so his turn is backdated in the database."""

    async def skip():
        with closing(sqlite3.connect(table.fake.database)) as db, db:
            db.execute("update battles set since = 0, due = 0 where channel = ?", [table.channel.id])
        return await table.ann.slash("battle skip")

    while not absent(battle := table.stored.battle):
        if table.ann.user.id in battle.waiting_on():
            await table.done(battle).send()
        else:
            yield Case("/battle skip", skip)
            assert not (await skip()).refused
    yield _typed(Typed(table.ann, "battle claim", {}))
