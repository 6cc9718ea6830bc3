"""Puts a battle's card, map and controls together."""

from dataclasses import dataclass

from cogs.family import Interaction
from cogs.ui import card, text
from cogs.ui.codes import Look
from cogs.ui.menus import Menus
from cogs.ui.panel import Panel
from cogs.ui.reply import Answer, Reply, Upload, heavy, may_upload
from umpire.battle import scenery
from umpire.battle.map import Map
from umpire.battle.play import ground_of
from umpire.board.scene import Scene
from umpire.board.text import as_text
from umpire.referee.desk import Desk
from umpire.store.battles import Sitting

_PICTURE = "map.png"
_TEXT_MAP_ROOM = 1000


@dataclass
class Showing:
    """A reply that may still lack its picture and some chances, which `finish` adds."""

    reply: Reply
    menus: Menus | None
    scene: Scene | None

    @property
    def slow(self) -> bool:
        return bool(self.scene or (self.menus and self.menus.unpriced))

    def finish(self) -> Reply:
        if self.menus:
            self.menus.price()
        if self.scene and self.reply.embed:
            # Pillow costs a fifth of the bot's memory, and only maps need it.
            from umpire.board.picture import draw

            picture = draw(self.scene)
            self.reply.uploads.append(Upload(_PICTURE, picture.png, picture.alt))
            self.reply.embed.set_image(url=f"attachment://{_PICTURE}")
        return self.reply


def _campaign_name(desk: Desk, sitting: Sitting) -> str:
    headings = [] if sitting.battle.campaign is None else desk.store.campaigns.on(sitting.guild)
    return next((heading.name for heading in headings if heading.id == sitting.battle.campaign), "")


def prepare(desk: Desk, sitting: Sitting, look: Look, words: str, with_card: bool, pictures: bool) -> Showing:
    ground = ground_of(sitting.game, sitting.battle)
    panel = Panel(sitting, ground, look, desk.overdue(sitting))
    reply, scene = Reply(words, panel.rows), None
    if with_card:
        # The latest event is the message's own text, unless this is a status card.
        missed = [event for event in desk.missed(sitting) if look.whole or event.step < sitting.step]
        reply.embed = card.draw(sitting, ground, look, missed, _campaign_name(desk, sitting))
        if isinstance(ground, Map):
            scene = scenery.scene(sitting.game, ground, panel.model, look.whole)
        if scene and not pictures:
            grid = f"```\n{as_text(scene, _TEXT_MAP_ROOM)}\n```"
            reply.embed.add_field(name="For a picture, give Umpire the Attach Files permission", value=grid)
    return Showing(reply, panel.menus, scene if pictures else None)


async def show(
    interaction: Interaction, sitting: Sitting, look: Look, words: str, with_card: bool, answer: Answer
) -> Reply:
    showing = prepare(interaction.client.desk, sitting, look, words, with_card, may_upload(interaction))
    showing.reply.private = answer is Answer.PRIVATE
    return await heavy(interaction, showing.finish, answer) if showing.slow else showing.reply


def status_line(sitting: Sitting) -> str:
    return text.small([f"#{sitting.step}", card.headline(sitting.game, sitting.battle)])
