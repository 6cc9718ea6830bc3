"""The commands of the fight itself."""

from discord import app_commands

from cogs import asking, options, places, playing, ruling
from cogs.family import Family, Interaction
from umpire.battle import typed
from umpire.battle.play import ground_of
from umpire.errors import Refusal
from umpire.games import modifiers as stating
from umpire.referee.ending import Undo
from umpire.referee.fighting import Act, Done, Heal, Wound
from umpire.referee.joining import Ready, SetUp


class Fight(Family):
    """Fighting"""

    @app_commands.command()
    async def initiative(
        self, interaction: Interaction, dice: options.Faces | None = None, deployment: bool = False
    ) -> None:
        """At a table, begin a round. In a chat game, say that you are ready

        Args:
            dice: Your own dice, for the sides in the order that they joined
            deployment: Roll for who deploys first instead
        """
        await playing.play(interaction, places.sitting(interaction), SetUp() if deployment else Ready(), dice)

    @app_commands.command()
    async def attack(
        self,
        interaction: Interaction,
        attacker: options.Attacker,
        target: options.Target,
        weapon: options.Weapon | None = None,
        modifiers: options.Modifiers | None = None,
        dice: options.Faces | None = None,
        note: options.Note | None = None,
        game: options.WhichGame | None = None,
    ) -> None:
        """Resolve an attack and record it. With no battle here, just give the ruling

        Args:
            attacker: Who attacks
            target: Who is attacked
            weapon: If not the usual one
            modifiers: With commas between, such as: charge, target cover
            dice: Your own dice, in order
            note: A line of narration for the log
            game: With no battle here: which game, if the names do not tell
        """
        if not (sitting := places.running(interaction, strict=True)):
            question = asking.question(interaction, game, attacker, target, weapon, modifiers)
            return await ruling.give(interaction, question, dice, "no battle is running here")
        battle = sitting.battle
        if game and game is not sitting.game:
            raise Refusal(f"The battle here is {sitting.game.title}. For {game.title}, use /ruling.")
        models = typed.model(battle, attacker), typed.model(battle, target)
        order = typed.attack(sitting.game, ground_of(sitting.game, battle), *models, weapon, modifiers)
        return await playing.play(interaction, sitting, Act(order), dice, note)

    @app_commands.command()
    async def move(
        self,
        interaction: Interaction,
        character: options.Actor,
        to: options.Destination | None = None,
        dice: options.Faces | None = None,
        note: options.Note | None = None,
    ) -> None:
        """Move a model

        Args:
            character: Who moves
            to: A square such as C7, or a model to walk up to. With no map, anywhere that you care to name
            dice: Your own dice, in a game that rolls to move
            note: A line of narration for the log
        """
        sitting = places.sitting(interaction)
        ground = ground_of(sitting.game, sitting.battle)
        order = typed.destination(ground, "move", typed.model(sitting.battle, character), to)
        await playing.play(interaction, sitting, Act(order), dice, note)

    @app_commands.command()
    async def act(
        self,
        interaction: Interaction,
        character: options.Actor,
        action: options.Action,
        target: options.ActionTarget | None = None,
        choice: options.ActionChoice | None = None,
        dice: options.Faces | None = None,
        note: options.Note | None = None,
    ) -> None:
        """Do anything else that the game allows, or give a standing order

        Args:
            character: Who acts
            action: What it does
            target: To whom, or where to
            choice: The weapon, or what the standing order is to be
            dice: Your own dice, in order
            note: A line of narration for the log
        """
        sitting = places.sitting(interaction)
        game, battle = sitting.game, sitting.battle
        actor, kind = typed.model(battle, character), typed.action(game, battle, action)
        order = typed.act(game, ground_of(game, battle), actor, kind, target, choice)
        await playing.play(interaction, sitting, Act(order), dice, note)

    @app_commands.command()
    async def done(self, interaction: Interaction, character: options.Actor | None = None) -> None:
        """End your turn, giving up any actions that are left

        Args:
            character: End only this model's activation
        """
        sitting = places.sitting(interaction)
        await playing.play(
            interaction, sitting, Done(typed.model(sitting.battle, character).id if character else None)
        )

    @app_commands.command()
    async def wound(
        self,
        interaction: Interaction,
        character: options.AnyModel,
        amount: options.Amount | None = None,
        modifiers: options.WoundModifiers | None = None,
        dice: options.Faces | None = None,
        note: options.Note | None = None,
    ) -> None:
        """Record harm that was decided away from the bot

        Args:
            character: Who is hurt
            amount: How much, in the game's own terms. One if left out
            modifiers: What the game allows, such as: non-lethal
            dice: Your own dice, if the game rolls for the wound
            note: A line of narration for the log
        """
        sitting = places.sitting(interaction)
        stated = stating.read(modifiers, sitting.game.wound_modifiers)
        await playing.play(
            interaction, sitting, Wound(typed.model(sitting.battle, character).id, amount, stated), dice, note
        )

    @app_commands.command()
    async def heal(
        self, interaction: Interaction, character: options.AnyModel, amount: options.Amount | None = None
    ) -> None:
        """Take harm off a model

        Args:
            character: Who is healed
            amount: How much, in the game's own terms. One if left out
        """
        sitting = places.sitting(interaction)
        await playing.play(interaction, sitting, Heal(typed.model(sitting.battle, character).id, amount))

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """Show whose turn it is and how every model stands"""
        await playing.status(interaction, places.sitting(interaction), private=False)

    @app_commands.command(name="map")
    async def map_(self, interaction: Interaction) -> None:
        """Show the whole map, just to you"""
        sitting = places.sitting(interaction)
        if not sitting.battle.field:
            raise Refusal("This battle has no map. For one that has, give /battle new a scenario.")
        await playing.status(interaction, sitting, private=True)

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the last step"""
        await playing.play(interaction, places.sitting(interaction), Undo())
