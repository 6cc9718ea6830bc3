"""The question behind a ruling or odds, read against this channel's battle and the asker's characters."""

from msgspec.structs import replace

from cogs import places
from cogs.family import Interaction
from cogs.ui import chances
from cogs.ui.reply import Answer, heavy
from umpire import rulings
from umpire.battle.state import Battle
from umpire.dice.sources import dice_for
from umpire.games.game import Game
from umpire.games.registry import GAMES
from umpire.report import Report
from umpire.roster.recruits import Names
from umpire.rulings import Question


def battle(interaction: Interaction) -> Battle | None:
    sitting = places.running(interaction)
    return sitting.battle if sitting else None


def names(interaction: Interaction, game: Game) -> Names:
    running = battle(interaction)
    fielded = running.models if running and running.game == game.key else []
    return Names(game, places.picks(interaction, game), fielded, places.fighters(interaction))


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
    known = [names(interaction, each) for each in ([game] if game else GAMES.values())]
    return rulings.ask(known, attacker, target, weapon, modifiers)


def _up_to_date(
    interaction: Interaction, asked: Question, running: Battle | None
) -> tuple[Question, list[str]]:
    """Return the question with its campaign fighters as they are now, and notes on who was taken."""
    game, fighters = asked.game, places.fighters(interaction)
    both = [fighters.current(game, it) for it in (asked.attacker, asked.target)]
    asked, known = replace(asked, attacker=both[0], target=both[1]), places.picks(interaction, game)
    notes = [
        fighters.which(game, character, known)
        for character, model in zip(both, asked.fielded(running), strict=True)
        if not model and character not in asked.profiles
    ]
    return asked, list(dict.fromkeys(filter(None, notes)))


def rule(interaction: Interaction, asked: Question, dice: str | None) -> Report:
    running, house_rules = battle(interaction), places.house_rules(interaction, asked.game)
    asked, notes = _up_to_date(interaction, asked, running)
    return asked.rule(house_rules, dice_for(dice, interaction.client.face), running, notes)


async def odds(interaction: Interaction, asked: Question, answer: Answer) -> str:
    running, house_rules = battle(interaction), places.house_rules(interaction, asked.game)
    asked, notes = _up_to_date(interaction, asked, running)
    matchup, small_print = asked.weighed(house_rules, running)
    return await heavy(interaction, lambda: chances.draw(asked.game, matchup, notes + small_print), answer)
