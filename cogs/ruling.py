"""/ruling, and the handlers of the panel: for a ruling, which records nothing, or for a table battle."""

from contextlib import suppress

from discord import app_commands

from cogs.support import context, drafts, options, questions
from cogs.support.base import BaseCog, Interaction, anywhere, handles_control
from cogs.support.receipts import UNDELIVERED
from cogs.ui import controls, ids
from cogs.ui.cards import announcing, step_messages
from cogs.ui.reply import Answer, Reply, defer, is_late, mark_saved, send, update
from cogs.ui.rulings import ruling_panel, ruling_replies, ruling_table, ruling_use
from cogs.ui.rulings.ruling_draft import RulingDraft
from cogs.ui.rulings.ruling_use import OpenPanel, named
from umpire.engine import modifiers as modifier_text
from umpire.engine.parse_order import MELEE
from umpire.errors import Refusal
from umpire.odds import rulings
from umpire.services import keeping_score
from umpire.text.words import listing

_Pick = ids.PageCharacters | ids.PickCharacter | ids.PickPair | ids.PickWeapon | ids.PickModifiers
_ROLES: tuple[ids.Role, ...] = ("attacker", "target")
_KEPT = "Umpire is keeping score. Carry on with the panel below."


def _typed_panel(
    interaction: Interaction, panel: RulingDraft, names: tuple[str | None, ...], weapon: str | None
) -> RulingDraft:
    """Fill in each name that can be read, and note why any other cannot."""
    known = questions.names(interaction, panel.game)
    for role, name in zip(_ROLES, names, strict=True):
        try:
            if name:
                panel.choose(role, *known.one(name, role.title()))
            if role == "attacker" and panel.attacker:
                panel.weapon = rulings.checked_weapon(panel.game, panel.attacker, weapon, panel.modifiers)
        except Refusal as slip:
            panel.note = f"{panel.note}\n{slip}".strip()
    return panel


def _pick_pair(used: OpenPanel, name_id: str) -> None:
    """Choose a recent pair. A character is looked up again, as it may have changed or gone since."""
    pair = named(name_id, used.offers().recent, lambda it: it.pair_key)
    for role, it in zip(_ROLES, (pair.attacker, pair.target), strict=True):
        if it in pair.profiles:
            used.panel.choose(role, it, is_profile=True)
        else:
            used.pick(role, ids.name_id(it.name))


def _weapons(used: OpenPanel) -> list[str]:
    return ruling_panel.weapons(used.panel, questions.battle(used.interaction))


def _weapon(used: OpenPanel, pick: ids.PickWeapon) -> str:
    return named(pick.name_id, _weapons(used), str) or MELEE


def _tick(used: OpenPanel, ticked: tuple[ids.TickModifier | ids.PickWeapon, ...]) -> None:
    """Take the weapon and the modifiers from their menu. Of two weapons, the newly ticked stands."""
    panel = used.panel
    weapons = [_weapon(used, it) for it in ticked if isinstance(it, ids.PickWeapon)]
    # A weapon that was typed, and that the menu does not list, cannot have been unticked.
    if weapons or panel.weapon in [name or MELEE for name in _weapons(used)]:
        panel.weapon = min(weapons, key=lambda name: name == panel.weapon, default=None)
    spellings = ",".join(it.spelling for it in ticked if isinstance(it, ids.TickModifier))
    panel.modifiers = modifier_text.toggled(spellings, panel.modifiers, panel.game.modifiers)


def _check_again(used: OpenPanel) -> None:
    """Note on a changed panel what its dice still lack, or why its attack cannot be made."""
    panel = used.panel
    if panel.attacker and panel.target:
        try:
            used.try_dice()
        except Refusal as why:
            panel.note = str(why)
        panel.wanted = panel.wanted if panel.so_far else ""


def _swap(used: OpenPanel) -> None:
    panel = used.panel
    kept = panel.swap()
    _check_again(used)
    if kept:
        stays = f"Not turned round, so untick what no longer applies: {listing(kept)}."
        panel.note = f"{stays}\n{panel.note}".strip()


async def _press(used: OpenPanel, control: ids.UsePanel, faces: str | None) -> None:
    interaction, panel = used.interaction, used.panel
    match control.action:
        case "share" if panel.report or panel.odds:
            await send(interaction, Reply(ruling_panel.words(panel)))
        case "odds":
            asked, battle = used.position()
            await used.show_odds(await ruling_replies.odds(interaction, asked, Answer.UPDATE, battle))
        case "share" | "back":
            panel.odds, panel.note, panel.building = "", "", None
            await used.show()
        case "swap":
            panel.clear_shown()
            _swap(used)
            await used.show()
        case "roll":
            panel.clear_shown()
            if panel.so_far:
                used.try_dice()
            await (used.show() if panel.note else used.roll())
        case "dice" if faces is None:
            panel.clear_shown()
            # A dry run says what the next dice are for.
            if panel.so_far:
                # Whatever is wrong, the box must open for the dice to be corrected or cleared.
                panel.question()
                _check_again(used)
            else:
                used.try_dice()
            about = panel.note or panel.wanted
            await interaction.response.send_modal(controls.dice_modal(control, panel.so_far, about, True))
        case "dice":
            panel.clear_shown()
            panel.so_far = (faces or "").strip()
            await (used.roll() if panel.so_far and used.try_dice() else used.show())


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
        question = None
        if attacker and target:
            # The panel says which name is at fault, and keeps the rest.
            with suppress(Refusal):
                question = questions.question(interaction, game, attacker, target, weapon, modifiers)
        elif dice or (weapon and not attacker):
            raise Refusal("Name the attacker and the target too, or leave the dice and weapon for the panel.")
        if question:
            return await ruling_replies.send_ruling(interaction, question, dice)
        modifier_text.read(modifiers, game.modifiers)
        panel = RulingDraft(game.key, modifiers=modifiers, so_far=dice or "")
        panel = _typed_panel(interaction, panel, (attacker, target), weapon)
        return await ruling_replies.open_panel(interaction, panel)

    @handles_control
    async def again(self, interaction: Interaction, control: ids.RepeatRuling) -> None:
        question = drafts.load(interaction, control.draft, RulingDraft).question()
        again = controls.button("Again", control, controls.PRIMARY)
        await send(
            interaction, Reply(step_messages.draw(questions.rule(interaction, question, None)), [[again]])
        )

    @handles_control
    async def press(self, interaction: Interaction, control: ids.UsePanel, faces: str | None = None) -> None:
        used = ruling_use.load(interaction, control.draft)
        try:
            await _press(used, control, faces)
        except Refusal as why:
            await used.refuse(why)

    @handles_control
    async def pick(
        self, interaction: Interaction, control: _Pick, *ticked: ids.TickModifier | ids.PickWeapon
    ) -> None:
        used = ruling_use.load(interaction, control.draft)
        panel = used.panel
        if panel.stamp or not isinstance(control, ids.PageCharacters):
            panel.clear_shown()
        if not isinstance(control.draft, int) and not isinstance(control, ids.PickModifiers):
            # These were the last attack's, and nobody has chosen them for another pair.
            panel.modifiers = None
        match control:
            case ids.PageCharacters():
                panel.pages[control.role] = control.page
            case ids.PickCharacter():
                used.pick(control.role, control.name_id)
            case ids.PickPair():
                _pick_pair(used, control.name_id)
            case ids.PickWeapon():
                panel.weapon = _weapon(used, control)
            case ids.PickModifiers():
                _tick(used, ticked)
        if panel.so_far:
            _check_again(used)
        await used.show()

    @handles_control
    async def keep_score(self, interaction: Interaction, control: ids.KeepScore) -> None:
        """Open a table battle here, and record in it the ruling that was on show."""
        if is_late(interaction):
            # If this fails the player has been told that it did, so it must not count.
            await defer(interaction, Answer.UPDATE)
        panel = drafts.load(interaction, control.draft, RulingDraft)
        if panel.stamp:
            raise Refusal("That result is recorded already. /status shows the battle.")
        if not panel.report or panel.result_id != control.name_id:
            raise Refusal("The panel has moved on from that result, so nothing was recorded.")
        if context.user_install_only(interaction):
            raise context.NeedsServer
        result = keeping_score.keep(
            self.bot.battle_service,
            context.place(interaction),
            context.member(interaction),
            OpenPanel(interaction, panel, control.draft).rolled(),
            interaction.id,
            control.draft,
            ruling_table.first_draft,
        )
        mark_saved(interaction, in_public=True)
        with suppress(*UNDELIVERED):
            await update(interaction, Reply(_KEPT))
        await announcing.announce(interaction, result)
