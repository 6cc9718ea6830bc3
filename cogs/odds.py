"""/odds: the exact chances of an attack, and of a fight to the end."""

from discord import app_commands

from cogs import options, places
from cogs.family import Family, Interaction, anywhere
from cogs.ui import chances
from cogs.ui.reply import Reply, heavy, send
from umpire import lookup, rulings
from umpire.battle import typed
from umpire.battle.play import ground_of
from umpire.errors import Refusal
from umpire.games.attacks import Matchup
from umpire.games.game import Game


def _matchup(
    interaction: Interaction,
    game: Game | None,
    names: tuple[str, str],
    weapon: str | None,
    modifiers: str | None,
) -> tuple[Game, Matchup]:
    """Two models of the battle here, as they stand. Failing that, two characters, unhurt."""
    sitting, slip = places.running(interaction), None
    if sitting and game in (None, sitting.game):
        game = sitting.game
        try:
            attacker, target = (typed.model(sitting.battle, name) for name in names)
        except lookup.Ambiguous:
            raise
        except Refusal as refusal:
            slip = refusal
        else:
            return game, rulings.matchup_for(
                game, ground_of(game, sitting.battle), attacker, target, weapon, modifiers
            )
    try:
        question = places.question(interaction, game, *names, weapon, modifiers)
    except Refusal as refusal:
        raise (slip if slip and ":" not in "".join(names) else refusal) from None
    return question.game, question.matchup(question.battle(places.house_rules(interaction, question.game)))


class Odds(Family):
    @app_commands.command()
    @anywhere
    async def odds(
        self,
        interaction: Interaction,
        attacker: options.Attacker,
        target: options.Target,
        game: options.WhichGame | None = None,
        weapon: options.Weapon | None = None,
        modifiers: options.Modifiers | None = None,
        public: bool = False,
    ) -> None:
        """The exact chances of an attack, and of a fight to the end

        Args:
            attacker: A model in this battle, a character, or a profile
            target: A model in this battle, a character, or a profile
            game: Which game, if the names do not tell
            weapon: If not the usual one
            modifiers: With commas between, such as: charge, target cover
            public: Show everyone
        """
        rules, matchup = _matchup(interaction, game, (attacker, target), weapon, modifiers)
        words = await heavy(interaction, lambda: chances.draw(rules, matchup), private=not public)
        await send(interaction, Reply(words, private=not public))
