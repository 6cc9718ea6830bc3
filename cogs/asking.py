"""The question behind a ruling or odds, read against this channel's battle and the asker's characters."""

from cogs import places
from cogs.family import Interaction
from cogs.ui import chances
from cogs.ui.reply import Answer, heavy
from umpire import rulings
from umpire.battle.state import Battle, Model
from umpire.games.game import Game
from umpire.games.registry import GAMES
from umpire.rulings import Question


def battle(interaction: Interaction) -> Battle | None:
    sitting = places.running(interaction)
    return sitting.battle if sitting else None


def fielded(interaction: Interaction, game: Game) -> list[Model]:
    running = battle(interaction)
    return running.models if running and running.game == game.key else []


def question(
    interaction: Interaction,
    game: Game | None,
    attacker: str,
    target: str,
    weapon: str | None = None,
    modifiers: str | None = None,
) -> Question:
    if not game and (sitting := places.running(interaction)):
        game = sitting.game
    known = {each: places.picks(interaction, each) for each in ([game] if game else GAMES.values())}
    return rulings.ask(known, attacker, target, weapon, modifiers, fielded(interaction, game) if game else ())


async def odds(interaction: Interaction, asked: Question, answer: Answer) -> str:
    running = battle(interaction)
    matchup = asked.weighed(places.house_rules(interaction, asked.game), running)
    notes = asked.small_print(running)
    return await heavy(interaction, lambda: chances.draw(asked.game, matchup, notes), answer)
