"""/ruling: an attack that needs no battle and records nothing, typed or tapped."""

from discord import app_commands

from cogs.support import context, drafts, options, questions
from cogs.support.base import BaseCog, Interaction, anywhere, control
from cogs.ui import controls, reports, ruling_replies
from cogs.ui.reply import Answer, Reply, send, update
from cogs.ui.ruling_panel import RulingDraft
from umpire.dice.sources import MoreDice
from umpire.engine import modifiers as stating
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.odds import rulings


class Ruling(BaseCog):
    """Rulings"""

    @app_commands.command()
    @anywhere
    async def ruling(
        self,
        interaction: Interaction,
        game: options.WhichGame,
        attacker: options.Attacker | None = None,
        target: options.Target | None = None,
        weapon: options.Weapon | None = None,
        modifiers: options.Modifiers | None = None,
        dice: options.Faces | None = None,
    ) -> None:
        """Resolve one attack, recording nothing. With only the game, opens a tap panel

        Args:
            game: Which game
            attacker: A model in this battle, a character, or a profile
            target: A model in this battle, a character, or a profile
            weapon: If not the usual one
            modifiers: With commas between, such as: charge, target cover
            dice: Your own dice, in order
        """
        if attacker and target:
            return await ruling_replies.give(
                interaction, questions.question(interaction, game, attacker, target, weapon, modifiers), dice
            )
        if dice or (weapon and not attacker):
            raise Refusal("Name the attacker and the target too, or leave the dice and weapon for the panel.")
        stating.read(modifiers, game.modifiers)
        ruling_draft = RulingDraft(game.key, modifiers=modifiers)
        if name := attacker or target:
            named = questions.names(interaction, game).one(name, "Attacker" if attacker else "Target")
            if named.is_profile:
                ruling_draft.profiles, ruling_draft.remarks = (named.character,), (named.remarks,)
            if attacker:
                ruling_draft.attacker = named.character
                ruling_draft.weapon = rulings.checked_weapon(game, named.character, weapon, modifiers)
            else:
                ruling_draft.target = named.character
        return await ruling_replies.open_panel(interaction, ruling_draft)

    @control("again")
    async def again(self, interaction: Interaction, draft: str) -> None:
        report = questions.rule(interaction, drafts.load(interaction, draft, RulingDraft).question(), None)
        again = controls.button("Again", controls.route("again", draft), controls.PRIMARY)
        await send(interaction, Reply(reports.draw(report), [[again]]))

    @control("ruling")
    async def tap(self, interaction: Interaction, draft: str, what: str, given: str | None = None) -> None:
        ruling_draft = drafts.load(interaction, draft, RulingDraft)
        if what == "share" and ruling_draft.report:
            await send(interaction, Reply(reports.draw(ruling_draft.report)))
        elif what == "odds":
            await self._odds(interaction, ruling_draft, int(draft))
        elif what == "dice" and given is None:
            await self._ask_dice(interaction, ruling_draft, draft)
        else:
            self._change(interaction, ruling_draft, what, given or "")
            self.store.drafts.update(int(draft), ruling_draft)
            await update(interaction, ruling_replies.draw_panel(interaction, ruling_draft, int(draft)))

    def _change(self, interaction: Interaction, ruling_draft: RulingDraft, what: str, given: str) -> None:
        ruling_draft.wipe()
        if what in ("attacker", "target"):
            self._choose(interaction, ruling_draft, ruling_draft.game, what, given)
        elif what == "weapon":
            ruling_draft.weapon = given.removeprefix("=") or None
        elif what == "modifiers":
            ruling_draft.modifiers = stating.toggled(
                given, ruling_draft.modifiers, ruling_draft.game.modifiers
            )
        elif what == "swap":
            ruling_draft.attacker, ruling_draft.target, ruling_draft.weapon, ruling_draft.modifiers = (
                ruling_draft.target,
                ruling_draft.attacker,
                None,
                None,
            )
        elif what in ("roll", "dice"):
            try:
                ruling_draft.report = questions.rule(
                    interaction, ruling_draft.question(), given if what == "dice" else None
                )
            except MoreDice as need:
                ruling_draft.need(need)

    def _choose(
        self, interaction: Interaction, ruling_draft: RulingDraft, game: Game, role: str, given: str
    ) -> None:
        if not given.startswith("="):
            ruling_draft.pages[role] = int(given)
            return
        now = ruling_draft.attacker if role == "attacker" else ruling_draft.target
        if not now or now.name != given[1:]:
            now = next((it for it in ruling_replies.offered(interaction, game) if it.name == given[1:]), None)
            if not now:
                raise Refusal(f"{given[1:]} is no longer one of the choices. Open a new panel with /ruling.")
            now = context.fighters(interaction).current(game, now)
        if role == "attacker":
            ruling_draft.attacker, ruling_draft.weapon = now, None
        else:
            ruling_draft.target = now

    async def _ask_dice(self, interaction: Interaction, ruling_draft: RulingDraft, draft: str) -> None:
        """A dry run says what the first dice are for."""
        wanted = ruling_draft.wanted
        try:
            questions.rule(interaction, ruling_draft.question(), ruling_draft.so_far)
        except MoreDice as need:
            wanted = need.wanted
        await interaction.response.send_modal(
            controls.dice_modal(controls.route("ruling", draft, "dice"), wanted, ruling_draft.so_far)
        )

    async def _odds(self, interaction: Interaction, ruling_draft: RulingDraft, draft: int) -> None:
        reply = ruling_replies.draw_panel(interaction, ruling_draft, draft)
        reply.text = await ruling_replies.odds(interaction, ruling_draft.question(), Answer.UPDATE)
        await update(interaction, reply)
