"""A named force as a sheet for a phone, a picture to print, or a file to import."""

import re

import discord

from cogs.support import context
from cogs.support.base import Interaction
from cogs.ui import controls, text
from cogs.ui.builder.ids import EditForce
from cogs.ui.cards.card_menus import stamp_of
from cogs.ui.forces import ids
from cogs.ui.forces.menus import reading, send_or_turn
from cogs.ui.ids import name_id
from cogs.ui.lobby.join_menu import has_free_side
from cogs.ui.reply import Answer, Reply, Upload, send, send_from_worker
from umpire.engine.game import Game
from umpire.roster import sheets
from umpire.roster.forces import Force
from umpire.text.words import count

_PAGE_ROOM = 2500


def _pages(game: Game, force: Force) -> list[str]:
    pages = [""]
    for entry in sheets.entries(game, force.characters):
        block = f"{text.bold(entry.heading)} · {entry.cost}\n{text.escape(entry.details)}\n\n"
        if pages[-1] and text.size(pages[-1] + block) > _PAGE_ROOM:
            pages.append("")
        pages[-1] += block
    return pages


def _sheet(game: Game, force: Force, page: int, first_buttons: controls.Row) -> Reply:
    pages, which = _pages(game, force), (game.key, name_id(force.title))
    page %= len(pages)
    heading = f"{text.bold(force.title)}\n{game.title} · {sheets.size_and_cost(game, force.characters)}"
    embed = discord.Embed(description=pages[page].rstrip())
    rows = [
        [
            *first_buttons,
            controls.button("Edit", EditForce(*which)),
            controls.button("Print", ids.DownloadForce(*which, "picture")),
            controls.button("Export", ids.DownloadForce(*which, "text")),
        ]
    ]
    if len(pages) > 1:
        embed.set_footer(text=f"Page {page + 1} of {len(pages)}")
        turns = ("Previous", page - 1), ("Next", page + 1)
        rows.append([controls.button(word, ids.ShowForce(*which, to)) for word, to in turns])
    return Reply(heading, rows, embed, private=True)


def _join_button(interaction: Interaction, game: Game, force: Force) -> controls.Row:
    """Offer to join the battle here, if it is a friendly of this game that is waiting for a side."""
    stored = context.running_battle(interaction)
    if not stored or stored.game is not game or stored.battle.started or stored.battle.campaign is not None:
        return []
    join = ids.FieldForce(*stamp_of(stored), name_id(force.title))
    return [controls.button("Join the battle", join, controls.PRIMARY)] if has_free_side(stored) else []


async def show(interaction: Interaction, game: Game, force: Force, page: int | None = None) -> None:
    join = _join_button(interaction, game, force)
    reply = await reading(
        interaction, len(force.characters), lambda: _sheet(game, force, page or 0, join), page
    )
    await send_or_turn(interaction, reply, page)


def _file_name(force: Force, extension: str) -> str:
    return f"{'-'.join(re.findall(r'[a-z0-9]+', force.title.lower())) or 'force'}.{extension}"


def as_file(game: Game, force: Force) -> Upload:
    return Upload(_file_name(force, "txt"), sheets.export(game, force))


async def send_file(interaction: Interaction, game: Game, force: Force) -> None:
    words = f"{text.bold(force.title)}\nGive this file to /character import, for {game.title}, on any server."
    await send(interaction, Reply(words, uploads=[as_file(game, force)], private=True))


async def send_picture(interaction: Interaction, game: Game, force: Force) -> None:

    def draw() -> Reply:
        # Pillow takes memory, so it is loaded only when a picture is wanted.
        from umpire.roster import printing

        page = printing.draw(game, force)
        lines = [text.bold(force.title), "One page, for A4 or Letter paper. Open it to save or print it."]
        if page.left_out:
            lines.append(
                f"There was no room for the last {count(page.left_out, 'profile')}. Export has them all."
            )
        if page.lacks_letters:
            lines.append(
                "Umpire’s font lacks some of these letters, so they print as boxes. Export has them."
            )
        alt = f"The force sheet of {force.title}. /force show gives it as text."
        return Reply(
            "\n".join(lines), uploads=[Upload(_file_name(force, "png"), page.png, alt)], private=True
        )

    await send_from_worker(interaction, draw, Answer.PRIVATE)
