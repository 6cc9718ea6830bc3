"""The commands of the fight itself."""

from discord import app_commands

from cogs.support import context, options, questions
from cogs.support.base import BaseCog, Interaction
from cogs.ui.cards import submitting
from cogs.ui.rulings import ruling_replies
from umpire.engine import modifiers as modifier_text
from umpire.engine import parse_order
from umpire.engine.play import ground_of
from umpire.errors import Refusal
from umpire.referee.ending import Undo
from umpire.referee.fighting import Act, Done, Heal, Wound
from umpire.referee.joining import Ready, SetUp


class Fight(BaseCog):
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
        command = SetUp() if deployment else Ready()
        await submitting.play(interaction, context.latest_battle(interaction), command, dice)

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
        if not (stored := context.running_battle(interaction, strict=True)):
            question = questions.question(interaction, game, attacker, target, weapon, modifiers)
            return await ruling_replies.send_ruling(interaction, question, dice, "no battle is running here")
        battle = stored.battle
        if game and game is not stored.game:
            raise Refusal(f"The battle here is {stored.game.title}. For {game.title}, use /ruling.")
        models = parse_order.model(battle, attacker), parse_order.model(battle, target)
        order = parse_order.attack(stored.game, ground_of(stored.game, battle), *models, weapon, modifiers)
        return await submitting.play(interaction, stored, Act(order), dice, note)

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
        stored = context.latest_battle(interaction)
        ground = ground_of(stored.game, stored.battle)
        order = parse_order.destination(ground, "move", parse_order.model(stored.battle, character), to)
        await submitting.play(interaction, stored, Act(order), dice, note)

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
        stored = context.latest_battle(interaction)
        game, battle = stored.game, stored.battle
        actor, kind = parse_order.model(battle, character), parse_order.action(game, battle, action)
        order = parse_order.act(game, ground_of(game, battle), actor, kind, target, choice)
        await submitting.play(interaction, stored, Act(order), dice, note)

    @app_commands.command()
    async def done(self, interaction: Interaction, character: options.Actor | None = None) -> None:
        """End your turn, giving up any actions that are left

        Args:
            character: End only this model's activation
        """
        stored = context.latest_battle(interaction)
        model = parse_order.model(stored.battle, character).id if character else None
        await submitting.play(interaction, stored, Done(model))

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
        stored = context.latest_battle(interaction)
        stated = modifier_text.read(modifiers, stored.game.wound_modifiers)
        wound = Wound(parse_order.model(stored.battle, character).id, amount, stated)
        await submitting.play(interaction, stored, wound, dice, note)

    @app_commands.command()
    async def heal(
        self, interaction: Interaction, character: options.AnyModel, amount: options.Amount | None = None
    ) -> None:
        """Take harm off a model

        Args:
            character: Who is healed
            amount: How much, in the game's own terms. One if left out
        """
        stored = context.latest_battle(interaction)
        model = parse_order.model(stored.battle, character)
        await submitting.play(interaction, stored, Heal(model.id, amount))

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """Show whose turn it is and how every model stands"""
        await submitting.status(interaction, context.latest_battle(interaction), private=False)

    @app_commands.command(name="map")
    async def map_(self, interaction: Interaction) -> None:
        """Show the whole map, just to you"""
        stored = context.latest_battle(interaction)
        if not stored.battle.field:
            raise Refusal("This battle has no map. For one that has, give /battle new a scenario.")
        await submitting.status(interaction, stored, private=True)

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the last step"""
        await submitting.play(interaction, context.latest_battle(interaction), Undo())
