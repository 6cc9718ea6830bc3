"""A battle's message: its card, map and controls together."""

from dataclasses import dataclass

from cogs.support.base import Interaction
from cogs.ui import card, text
from cogs.ui.card_controls import CardControls
from cogs.ui.card_view import CardView
from cogs.ui.menus import Menus
from cogs.ui.reply import Answer, Reply, Upload, may_upload, run_in_worker
from umpire.board.scene import Scene
from umpire.board.text import as_text
from umpire.engine import map_scene
from umpire.engine.map import Map
from umpire.engine.play import ground_of
from umpire.services.battles import BattleService
from umpire.store.battles import StoredBattle

_PICTURE = "map.png"
_TEXT_MAP_ROOM = 1000


@dataclass
class UnfinishedReply:
    """A reply that may still lack its picture and some chances, which `finish` adds."""

    reply: Reply
    menus: Menus | None
    scene: Scene | None

    @property
    def slow(self) -> bool:
        return bool(self.scene or (self.menus and self.menus.without_chances))

    def finish(self) -> Reply:
        if self.menus:
            self.menus.add_chances()
        if self.scene and self.reply.embed:
            # Pillow costs a fifth of the bot's memory, and only maps need it.
            from umpire.board.picture import draw

            picture = draw(self.scene)
            self.reply.uploads.append(Upload(_PICTURE, picture.png, picture.alt))
            self.reply.embed.set_image(url=f"attachment://{_PICTURE}")
        return self.reply


def _campaign_name(battle_service: BattleService, stored: StoredBattle) -> str:
    headings = (
        [] if stored.battle.campaign is None else battle_service.store.campaigns.on_server(stored.guild)
    )
    return next((heading.name for heading in headings if heading.id == stored.battle.campaign), "")


def prepare(
    battle_service: BattleService,
    stored: StoredBattle,
    view: CardView,
    words: str,
    with_card: bool,
    pictures: bool,
) -> UnfinishedReply:
    ground = ground_of(stored.game, stored.battle)
    panel = CardControls(stored, ground, view, battle_service.overdue(stored))
    reply, scene = Reply(words, panel.rows), None
    if with_card:
        # The latest event is the message's own text, unless this is a status card.
        missed = [event for event in battle_service.missed(stored) if view.whole or event.step < stored.step]
        reply.embed = card.draw(stored, ground, view, missed, _campaign_name(battle_service, stored))
        if isinstance(ground, Map):
            scene = map_scene.scene(stored.game, ground, panel.model, view.whole)
        if scene and not pictures:
            grid = f"```\n{as_text(scene, _TEXT_MAP_ROOM)}\n```"
            reply.embed.add_field(name="For a picture, give Umpire the Attach Files permission", value=grid)
    return UnfinishedReply(reply, panel.menus, scene if pictures else None)


async def show(
    interaction: Interaction,
    stored: StoredBattle,
    view: CardView,
    words: str,
    with_card: bool,
    answer: Answer,
) -> Reply:
    unfinished = prepare(
        interaction.client.battle_service, stored, view, words, with_card, may_upload(interaction)
    )
    unfinished.reply.private = answer is Answer.PRIVATE
    return (
        await run_in_worker(interaction, unfinished.finish, answer) if unfinished.slow else unfinished.reply
    )


def status_line(stored: StoredBattle) -> str:
    return text.small([f"#{stored.step}", card.headline(stored.game, stored.battle)])
