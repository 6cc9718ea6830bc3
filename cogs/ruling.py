"""/ruling: an attack that needs no battle and records nothing, typed or tapped."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from discord import app_commands

from cogs.support import context, drafts, options, questions
from cogs.support.base import BaseCog, Interaction, anywhere, handles_control
from cogs.ui import controls, ids, reports, ruling_panel, ruling_replies
from cogs.ui.reply import Answer, Reply, send, update
from cogs.ui.ruling_panel import RulingDraft
from umpire.engine import modifiers as modifier_text
from umpire.engine.parse_order import MELEE
from umpire.errors import Refusal
from umpire.odds import rulings
from umpire.roster.forces import Character
from umpire.services.drafts import update as update_draft

T = TypeVar("T")
_Pick = ids.PageCharacters | ids.PickCharacter | ids.PickWeapon | ids.PickModifiers


def _named(name_id: str, choices: Iterable[T], name: Callable[[T], str]) -> T:
    for choice in choices:
        if ids.name_id(name(choice)) == name_id:
            return choice
    raise Refusal("That is no longer one of the choices. Open a new panel with /ruling.")


def _picked(interaction: Interaction, panel: RulingDraft, control: ids.PickCharacter) -> Character:
    if (chosen := panel.character(control.role)) and ids.name_id(chosen.name) == control.name_id:
        return chosen
    found = _named(control.name_id, ruling_replies.offered(interaction, panel.game), lambda it: it.name)
    return context.fighters(interaction).current(panel.game, found)


async def _redraw(interaction: Interaction, panel: RulingDraft, draft: int) -> None:
    update_draft(interaction.client.store, draft, panel)
    await update(interaction, ruling_replies.draw_panel(interaction, panel, draft))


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
            question = questions.question(interaction, game, attacker, target, weapon, modifiers)
            return await ruling_replies.send_ruling(interaction, question, dice)
        if dice or (weapon and not attacker):
            raise Refusal("Name the attacker and the target too, or leave the dice and weapon for the panel.")
        modifier_text.read(modifiers, game.modifiers)
        panel = RulingDraft(game.key, modifiers=modifiers)
        if name := attacker or target:
            named = questions.names(interaction, game).one(name, "Attacker" if attacker else "Target")
            if named.is_profile:
                panel.profiles, panel.remarks = (named.character,), (named.remarks,)
            if attacker:
                panel.attacker = named.character
                panel.weapon = rulings.checked_weapon(game, named.character, weapon, modifiers)
            else:
                panel.target = named.character
        return await ruling_replies.open_panel(interaction, panel)

    @handles_control
    async def again(self, interaction: Interaction, control: ids.RepeatRuling) -> None:
        question = drafts.load(interaction, control.draft, RulingDraft).question()
        again = controls.button("Again", control, controls.PRIMARY)
        await send(interaction, Reply(reports.draw(questions.rule(interaction, question, None)), [[again]]))

    @handles_control
    async def press(self, interaction: Interaction, control: ids.UsePanel, faces: str | None = None) -> None:
        panel = drafts.load(interaction, control.draft, RulingDraft)
        if control.action == "share" and panel.report:
            await send(interaction, Reply(reports.draw(panel.report)))
        elif control.action == "odds":
            reply = ruling_replies.draw_panel(interaction, panel, control.draft)
            reply.text = await ruling_replies.odds(interaction, panel.question(), Answer.UPDATE)
            await update(interaction, reply)
        elif control.action == "dice" and faces is None:
            # A dry run says what the first dice are for.
            so_far = panel.so_far
            ruling_replies.roll(interaction, panel, so_far)
            await interaction.response.send_modal(controls.dice_modal(control, so_far, panel.wanted))
        else:
            panel.clear_roll()
            if control.action == "swap":
                panel.attacker, panel.target = panel.target, panel.attacker
                panel.weapon = panel.modifiers = None
            elif control.action != "share":
                panel.report = ruling_replies.roll(interaction, panel, faces)
            await _redraw(interaction, panel, control.draft)

    @handles_control
    async def pick(self, interaction: Interaction, control: _Pick, *ticked: ids.TickModifier) -> None:
        panel = drafts.load(interaction, control.draft, RulingDraft)
        panel.clear_roll()
        match control:
            case ids.PageCharacters():
                panel.pages[control.role] = control.page
            case ids.PickCharacter(role="attacker"):
                panel.attacker, panel.weapon = _picked(interaction, panel, control), None
            case ids.PickCharacter():
                panel.target = _picked(interaction, panel, control)
            case ids.PickWeapon():
                panel.weapon = _named(control.name_id, ruling_panel.weapons(panel), str) or MELEE
            case ids.PickModifiers():
                spellings = ",".join(modifier.spelling for modifier in ticked)
                panel.modifiers = modifier_text.toggled(spellings, panel.modifiers, panel.game.modifiers)
        await _redraw(interaction, panel, control.draft)
