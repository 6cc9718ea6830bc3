"""A battle's message: its card, map and controls together."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial

from cogs.support import context
from cogs.support.base import Interaction
from cogs.support.client import Umpire
from cogs.ui import controls, text
from cogs.ui.campaigns.campaign_ids import CountForCampaign
from cogs.ui.cards import card
from cogs.ui.cards.card_controls import CardControls
from cogs.ui.cards.card_menus import stamp_of
from cogs.ui.cards.card_view import CardView
from cogs.ui.records import battle_report
from cogs.ui.reply import Answer, Reply, Upload, run_in_worker
from cogs.ui.rulings import ruling_table
from umpire.board.text import as_text, map_key
from umpire.engine import map_scene
from umpire.engine.map import Map
from umpire.engine.play import ground_of
from umpire.engine.report import facts_of
from umpire.services import history
from umpire.services.campaigns import friendlies
from umpire.store.battles import StoredBattle

_PICTURE = "map.png"
_TEXT_MAP_ROOM = 1000
_WAIT_FOR_CHANCES = 1.0
"""The most seconds that a step's result waits for its menus' chances."""


class BattleMessage:
    """A battle's reply. `finish` adds its picture, its lines of the report and any uncached chances."""

    def __init__(
        self,
        bot: Umpire,
        stored: StoredBattle,
        view: CardView,
        words: str,
        with_card: bool,
        pictures: bool,
    ) -> None:
        service, ground = bot.battle_service, ground_of(stored.game, stored.battle)
        panel = CardControls(stored, ground, view, service.overdue(stored))
        self.reply, self.menus, scene = Reply(words, panel.rows), panel.menus, None
        self.summary: Callable[[], str] | None = None
        if panel.is_panel:
            self.reply.rows = ruling_table.first_rows(bot.store, stored)
        if len(rows := [row for row in self.reply.rows if row]) < 5 and (
            offer := _campaign_offer(bot, stored)
        ):
            self.reply.rows = [*rows, offer]
        if with_card:
            missed = history.missed(bot.store, stored) if view.whole else []
            campaign = _campaign_name(bot, stored)
            self.reply.embed = embed = card.draw(stored, ground, view, missed, campaign, pictures)
            if stored.battle.result and stored.battle.started:
                self.summary = partial(
                    battle_report.summary, stored, bot.store.battles.fetch_events(stored.id)
                )
            if isinstance(ground, Map):
                facts = [] if stored.battle.at_table else facts_of(service.recent(stored))
                scene = map_scene.scene(stored.game, ground, panel.model, view.whole, panel.numbered, facts)
            if scene and pictures and (view.whole or view.single):
                embed.set_footer(text=(campaign and f"Campaign: {campaign}\n") + map_key(scene))
            elif scene and not pictures:
                grid = f"```\n{as_text(scene, _TEXT_MAP_ROOM)}\n```"
                embed.add_field(name="For a picture, give Umpire the Attach Files permission", value=grid)
        self.scene = scene if pictures else None
        self.slow = bool(self.scene or self.summary or self.menus.without_chances)

    def finish(self) -> Reply:
        self.menus.add_chances()
        if self.summary and self.reply.embed and (lines := self.summary()):
            self.reply.embed.insert_field_at(0, name="From the report", value=lines, inline=False)
        if self.scene and self.reply.embed:
            # Pillow costs a fifth of the bot's memory, and only maps need it.
            from umpire.board.picture import draw

            picture = draw(self.scene)
            self.reply.uploads.append(Upload(_PICTURE, picture.png, picture.alt))
            self.reply.embed.set_image(url=f"attachment://{_PICTURE}")
        return self.reply

    async def finish_promptly(self, worker: Executor) -> None:
        """Finish on a worker. If that is slow, leave out the remaining chances, but never the picture."""
        drawing = asyncio.get_running_loop().run_in_executor(worker, self.finish)
        await asyncio.wait([drawing], timeout=_WAIT_FOR_CHANCES)
        self.menus.stop_adding_chances()
        if self.scene or self.summary or drawing.done():
            await drawing


def _campaign_offer(bot: Umpire, stored: StoredBattle) -> controls.Row:
    """Return a button for each campaign that a friendly could count for instead."""
    return [
        controls.button(
            f"Play it for {it.name}", CountForCampaign(*stamp_of(stored), it.id), controls.PRIMARY
        )
        for it in friendlies.campaigns_for(bot.store, stored)[:5]
    ]


def _campaign_name(bot: Umpire, stored: StoredBattle) -> str:
    headings = [] if stored.battle.campaign is None else bot.store.campaigns.on_server(stored.guild)
    return next((heading.name for heading in headings if heading.id == stored.battle.campaign), "")


async def render(
    interaction: Interaction,
    stored: StoredBattle,
    view: CardView,
    words: str,
    with_card: bool,
    how: Answer,
) -> Reply:
    """Return the finished reply. The slow parts are drawn on a worker thread."""
    pictures = context.may_upload(interaction)
    message = BattleMessage(interaction.client, stored, view, words, with_card, pictures)
    message.reply.private = how is Answer.PRIVATE
    return await run_in_worker(interaction, message.finish, how) if message.slow else message.reply


def status_line(stored: StoredBattle) -> str:
    return text.small([f"#{stored.step}", card.headline(stored.game, stored.battle)])
