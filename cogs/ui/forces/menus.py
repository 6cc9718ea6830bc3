"""Private menus of a member's forces: to show one, to field one or to enlist one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import discord

from cogs.support import context
from cogs.support.base import Interaction
from cogs.ui import controls, text
from cogs.ui.builder.ids import BuildForce
from cogs.ui.cards.card_menus import stamp_of
from cogs.ui.forces import ids
from cogs.ui.ids import Control, Menu, name_id
from cogs.ui.reply import Answer, Reply, run_in_worker, send, update
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.limits import MODELS
from umpire.roster import sheets
from umpire.roster.forces import Force, ready_made
from umpire.services import forces
from umpire.services.campaigns.service import CampaignService
from umpire.store.battles import StoredBattle
from umpire.store.forces import ForceEntry
from umpire.text.words import count, fold

HOW_TO_MAKE = "Make one with /force build, or give /character import a list with a title."
_READ_AT_ONCE = 30
_PRICED_A_PAGE = 600
"""The most profiles that are read for one page. Past it, the larger forces are listed without a cost."""
T = TypeVar("T")


class _Listed(NamedTuple):
    game: Game
    name: str
    size: str


def undamaged(force: Force) -> Force:
    if not force.characters:
        raise Refusal(f"{force.title} is damaged, and cannot be read. Remove it with /force remove.")
    return force


def chosen(interaction: Interaction, game: Game, id: str, or_ready_made: bool = False) -> Force:
    """Return the force that a control names."""
    store, owner = interaction.client.store, context.owner(interaction)
    for entry in forces.entries(store, owner, game):
        if name_id(entry.name) == id:
            return undamaged(forces.load(store, owner, entry))
    for force in ready_made(game) if or_ready_made else ():
        if name_id(force.title) == id:
            return force
    raise Refusal("That force has been removed or renamed. /force list shows those that you have.")


async def reading(interaction: Interaction, profiles: int, work: Callable[[], T], page: int | None) -> T:
    """Do work that reads this many profiles. For a few, a worker thread would cost more than the work."""
    if profiles <= _READ_AT_ONCE:
        return work()
    return await run_in_worker(interaction, work, Answer.PRIVATE if page is None else Answer.UPDATE)


async def _page(
    interaction: Interaction,
    entries: Sequence[ForceEntry],
    page: int | None,
    also: Sequence[tuple[Game, Force]] = (),
) -> tuple[list[_Listed], int | None]:
    """Return a page of forces, and the page to offer next."""
    store, owner = interaction.client.store, context.owner(interaction)
    everything: list[ForceEntry | tuple[Game, Force]] = [*entries, *also]
    # Forces may have been removed since the page was offered.
    shown, then = controls.paged(everything, min(page or 0, (len(everything) - 1) // controls.PAGE))
    loaded = [
        (GAMES[it.game], forces.load(store, owner, it)) if isinstance(it, ForceEntry) else it for it in shown
    ]

    sizes = [len(it.characters) for _, it in loaded]
    # Reading every profile of a page of very large forces would take seconds.
    largest = MODELS if sum(sizes) <= _PRICED_A_PAGE else _PRICED_A_PAGE // len(sizes)

    def listed(game: Game, force: Force) -> _Listed:
        is_priced = len(force.characters) <= largest
        size = sheets.size_and_cost(game, force.characters) if is_priced else sheets.size(force.characters)
        return _Listed(game, force.title, size)

    return await reading(interaction, sum(sizes), lambda: [listed(*it) for it in loaded], page), then


def _menu(
    prompt: str,
    listed: Sequence[_Listed],
    then: int | None,
    pick: Callable[[Game, str], Control],
    turn: Callable[[int], Control],
) -> controls.Row:
    options = [controls.option(it.name, pick(it.game, name_id(it.name)), it.size) for it in listed]
    if then is not None:
        options.append(controls.next_page_option(then, turn(then)))
    return controls.menu(prompt, Menu("forces"), options)


async def send_or_turn(interaction: Interaction, reply: Reply, page: int | None) -> None:
    await (send if page is None else update)(interaction, reply)


async def to_show(interaction: Interaction, game: Game | None, page: int | None = None) -> None:
    if not (entries := forces.entries(interaction.client.store, context.owner(interaction), game)):
        raise Refusal(f"You have no {f'{game.title} ' if game else ''}forces here yet. {HOW_TO_MAKE}")
    listed, then = await _page(interaction, sorted(entries, key=lambda it: (it.game, fold(it.name))), page)
    lines = []
    for before, it in zip([None, *listed], listed, strict=False):
        if not before or before.game is not it.game:
            lines.append(text.bold(it.game.title))
        lines.append(f"• {text.escape(f'{it.name}: {it.size}')}")
    menu = _menu(
        "Show a force…",
        listed,
        then,
        lambda game, id: ids.ShowForce(game.key, id),
        lambda to: ids.ListForces(game.key if game else None, to),
    )
    heading = text.bold(f"You have {count(len(entries), 'force')}")
    if then is not None:
        heading += f"\nHere are {len(listed)}. The menu’s last entry turns the page."
    embed = discord.Embed(description=text.fit(lines, 4000))
    await send_or_turn(interaction, Reply(heading, [menu], embed, private=True), page)


async def to_field(interaction: Interaction, stored: StoredBattle, page: int | None) -> None:
    game, battle, stamp = stored.game, stored.battle, stamp_of(stored)
    build = [controls.button("Build a force", BuildForce(game.key))]
    if not (entries := forces.entries(interaction.client.store, context.owner(interaction), game)):
        reply = Reply(f"You have no {game.title} forces here yet. {HOW_TO_MAKE}", [build], private=True)
    else:
        menu = _menu(
            "Join with…",
            *await _page(interaction, entries, page),
            lambda _, id: ids.FieldForce(*stamp, id),
            lambda to: ids.ChooseForce(*stamp, to),
        )
        limited = battle.points and interaction.user.id != battle.gm
        limit = f"\nThe limit is {battle.points:,} points a side." if limited else ""
        reply = Reply(text.bold("Which force do you bring?") + limit, [menu, build], private=True)
    await send_or_turn(interaction, reply, page)


async def own_and_ready_made(
    interaction: Interaction,
    game: Game,
    page: int | None,
    pick: Callable[[str], Control],
    turn: Callable[[int], Control],
) -> controls.Row:
    """Return a menu of the forces that the member can enlist."""
    entries = forces.entries(interaction.client.store, context.owner(interaction), game)
    own = {fold(entry.name) for entry in entries}
    stock = [(game, force) for force in ready_made(game) if fold(force.title) not in own]
    return _menu("Enlist…", *await _page(interaction, entries, page, stock), lambda _, id: pick(id), turn)


async def to_enlist(
    interaction: Interaction, service: CampaignService, page: int | None, note: str = ""
) -> None:
    menu = await own_and_ready_made(
        interaction,
        service.game,
        page,
        lambda id: ids.EnlistForce(service.id, id),
        lambda to: ids.ChooseEnlisting(service.id, to),
    )
    words = f"{text.bold(f'Which force do you enlist in {service.campaign.name}?')}\n{text.escape(note)}"
    await send_or_turn(interaction, Reply(words.strip(), [menu], private=True), page)
