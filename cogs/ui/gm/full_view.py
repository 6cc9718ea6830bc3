"""The game master's private view of a battle, with its hidden models and secret statistics."""

import dataclasses

from msgspec.structs import replace

from cogs.support.base import Interaction
from cogs.ui import text
from cogs.ui.cards import card
from cogs.ui.cards.card_view import CardView
from cogs.ui.reply import Answer, Reply, Upload, run_in_worker
from umpire.board.scene import Scene
from umpire.engine import hiding, map_scene
from umpire.engine.map import Map
from umpire.engine.play import ground_of
from umpire.engine.state import Battle, Model, copy_of
from umpire.referee.gm import placing
from umpire.store.battles import StoredBattle

_PICTURE = "map.png"


def _opened(battle: Battle) -> Battle:
    """Copy a battle with no statistics secret, and with the models that lie hidden in sight as 1?, 2?…"""
    whole = copy_of(battle)
    for number, hidden in enumerate(it for it in battle.hidden if it.model.square and not it.round):
        name, tag = hiding.name_of(hidden), hiding.tag_of(hidden)
        whole.models.append(replace(hidden.model, id=battle.enlisted + number, name=name, tag=tag, actions=1))
    for model in whole.models:
        model.secret = False
    return whole


def _secret_lines(stored: StoredBattle, chosen: Model | None) -> list[str]:
    battle, game = stored.battle, stored.game
    hidden = [
        f"{hiding.name_of(it)}, {battle.sides[it.model.side]}: {hiding.whereabouts(it)}"
        for it in battle.hidden
    ]
    if placing.may_lie_in_wait(battle):
        hidden.append("To begin with a whole side hidden, press Lie in wait. Players learn its name.")
    lines = [text.bold("Hidden"), *map(text.escape, hidden)] if hidden else ["No model is hidden."]
    profile = game.line(chosen.name, chosen.sheet.text) if chosen else "Choose a model to see its profile."
    return [text.escape(profile), *lines]


async def render(interaction: Interaction, stored: StoredBattle, chosen: Model | None) -> Reply:
    """Return the full view, with no controls. The caller has checked that it is for the game master."""
    whole = _opened(stored.battle)
    listed = replace(whole, models=whole.models[: len(stored.battle.models)])
    embed = card.draw(
        dataclasses.replace(stored, battle=listed),
        ground_of(stored.game, listed),
        CardView(whole=True),
        [],
        "",
        terms=False,
    )
    reply = Reply(text.fit(_secret_lines(stored, chosen), text.MESSAGE), embed=embed, private=True)
    if not isinstance(ground := ground_of(stored.game, whole), Map):
        return reply
    scene: Scene = map_scene.scene(stored.game, ground, None, whole=True)

    def add_picture() -> Reply:
        # Pillow costs a fifth of the bot's memory, and only maps need it.
        from umpire.board.picture import draw

        picture = draw(scene)
        reply.uploads.append(Upload(_PICTURE, picture.png, picture.alt))
        embed.set_image(url=f"attachment://{_PICTURE}")
        return reply

    return await run_in_worker(interaction, add_picture, Answer.PRIVATE)
