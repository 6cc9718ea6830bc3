"""The question behind a ruling or odds, read against this channel's battle and the asker's characters."""

from msgspec.structs import replace

from cogs.support import context
from cogs.support.base import Interaction
from umpire.dice.sources import dice_for
from umpire.engine.game import Game
from umpire.engine.report import Report
from umpire.engine.state import Battle
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.odds import rulings
from umpire.odds.rulings import Question
from umpire.roster.recruits import NameResolver


def battle(interaction: Interaction) -> Battle | None:
    stored = context.running_battle(interaction)
    return stored.battle if stored else None


def names(interaction: Interaction, game: Game) -> NameResolver:
    running = battle(interaction)
    fielded = running.models if running and running.game == game.key else []
    return NameResolver(game, context.picks(interaction, game), fielded, context.fighters(interaction))


def question(
    interaction: Interaction,
    game: Game | None,
    attacker: str,
    target: str,
    weapon: str | None = None,
    modifiers: str | None = None,
) -> Question:
    """Read two names in the game given, or else in that of the battle here, or in whichever has them."""
    stored = None if game else context.running_battle(interaction)
    first = game or (stored.game if stored else None)
    known = [names(interaction, each) for each in ([first] if first else GAMES.values())]
    elsewhere = (names(interaction, each) for each in GAMES.values() if stored and each is not first)
    asked = rulings.ask(known, attacker, target, weapon, modifiers, elsewhere)
    keep_secrets(interaction, asked, battle(interaction), private=True)
    return asked


def keep_secrets(interaction: Interaction, asked: Question, running: Battle | None, private: bool) -> None:
    """Refuse a question about a model with secret statistics, unless only the game master sees the answer."""
    secret = next((model for model in asked.fielded(running) if model and model.secret), None)
    if not (running and secret):
        return
    if interaction.user.id != running.gm:
        raise Refusal(f"Only the game master sees the statistics of {secret.name}. Attack it to learn more.")
    if not private:
        raise Refusal(f"That would show everyone the statistics of {secret.name}. Use /odds, in private.")


def up_to_date(
    interaction: Interaction, asked: Question, running: Battle | None
) -> tuple[Question, list[str]]:
    """Return the question with its campaign fighters as they are now, and notes on who was taken."""
    game, fighters = asked.game, context.fighters(interaction)
    both = [fighters.current(game, it) for it in (asked.attacker, asked.target)]
    asked, known = replace(asked, attacker=both[0], target=both[1]), context.picks(interaction, game)
    notes = [
        fighters.which(game, character, known)
        for character, model in zip(both, asked.fielded(running), strict=True)
        if not model and character not in asked.profiles
    ]
    return asked, list(dict.fromkeys(filter(None, notes)))


def rule(interaction: Interaction, asked: Question, dice: str | None, roll_rest: bool = False) -> Report:
    running, house_rules = battle(interaction), context.house_rules(interaction, asked.game)
    keep_secrets(interaction, asked, running, private=False)
    asked, notes = up_to_date(interaction, asked, running)
    return asked.rule(house_rules, dice_for(dice, interaction.client.face, roll_rest), running, notes)
