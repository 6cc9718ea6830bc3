"""/ruling: an attack that needs no battle and records nothing, typed or tapped."""

from itertools import islice

from discord import app_commands

from cogs import asking, drafts, options, places
from cogs.family import Family, Interaction, anywhere, control
from cogs.ui import controls, reports, ruling_panel
from cogs.ui.reply import Answer, Reply, send, update
from cogs.ui.ruling_panel import Slate
from umpire import rulings
from umpire.dice.sources import MoreDice
from umpire.errors import Refusal
from umpire.games import modifiers as stating
from umpire.games.game import Game
from umpire.limits import CAMPAIGN_FIGHTERS
from umpire.roster.forces import Character
from umpire.roster.recruits import Nearness
from umpire.rulings import Question


def _offered(interaction: Interaction, game: Game) -> list[Character]:
    """List the battle's models, the member's fighters, characters, and then others' fighters."""
    names, listed = asking.names(interaction, game), places.fighters(interaction).listed(game)
    mine, others = list[Character](), list[Character]()
    for it in islice(listed, CAMPAIGN_FIGHTERS):
        fighter = Character(it.label, "campaign fighter", fighter=it.id)
        (mine if it.nearness is Nearness.OWN_FIGHTER else others).append(fighter)
    return [*names.models, *mine, *names.characters, *others]


def _panel(interaction: Interaction, slate: Slate, draft: int) -> Reply:
    return ruling_panel.draw(slate, draft, _offered(interaction, slate.game), asking.battle(interaction))


async def open_panel(interaction: Interaction, slate: Slate) -> None:
    await send(interaction, _panel(interaction, slate, drafts.save(interaction, slate)))


async def give(interaction: Interaction, question: Question, dice: str | None, small_print: str = "") -> None:
    slate = Slate.of(question)
    try:
        report = asking.rule(interaction, question, dice)
    except MoreDice as need:
        slate.need(need)
        await open_panel(interaction, slate)
        return
    report.small_print.append(small_print)
    again = controls.button(
        "Again", controls.route("again", drafts.save(interaction, slate)), controls.PRIMARY
    )
    await send(interaction, Reply(reports.draw(report), [[again]]))


class Ruling(Family):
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
            return await give(
                interaction, asking.question(interaction, game, attacker, target, weapon, modifiers), dice
            )
        if dice or (weapon and not attacker):
            raise Refusal("Name the attacker and the target too, or leave the dice and weapon for the panel.")
        stating.read(modifiers, game.modifiers)
        slate = Slate(game.key, modifiers=modifiers)
        if name := attacker or target:
            named = asking.names(interaction, game).one(name, "Attacker" if attacker else "Target")
            if named.is_profile:
                slate.profiles, slate.remarks = (named.character,), (named.remarks,)
            if attacker:
                slate.attacker = named.character
                slate.weapon = rulings.checked_weapon(game, named.character, weapon, modifiers)
            else:
                slate.target = named.character
        return await open_panel(interaction, slate)

    @control("again")
    async def again(self, interaction: Interaction, draft: str) -> None:
        report = asking.rule(interaction, drafts.load(interaction, draft, Slate).question(), None)
        again = controls.button("Again", controls.route("again", draft), controls.PRIMARY)
        await send(interaction, Reply(reports.draw(report), [[again]]))

    @control("ruling")
    async def tap(self, interaction: Interaction, draft: str, what: str, given: str | None = None) -> None:
        slate = drafts.load(interaction, draft, Slate)
        if what == "share" and slate.report:
            await send(interaction, Reply(reports.draw(slate.report)))
        elif what == "odds":
            await self._odds(interaction, slate, int(draft))
        elif what == "dice" and given is None:
            await self._ask_dice(interaction, slate, draft)
        else:
            self._change(interaction, slate, what, given or "")
            self.store.drafts.update(int(draft), slate)
            await update(interaction, _panel(interaction, slate, int(draft)))

    def _change(self, interaction: Interaction, slate: Slate, what: str, given: str) -> None:
        slate.wipe()
        if what in ("attacker", "target"):
            self._choose(interaction, slate, slate.game, what, given)
        elif what == "weapon":
            slate.weapon = given.removeprefix("=") or None
        elif what == "modifiers":
            slate.modifiers = stating.toggled(given, slate.modifiers, slate.game.modifiers)
        elif what == "swap":
            slate.attacker, slate.target, slate.weapon, slate.modifiers = (
                slate.target,
                slate.attacker,
                None,
                None,
            )
        elif what in ("roll", "dice"):
            try:
                slate.report = asking.rule(interaction, slate.question(), given if what == "dice" else None)
            except MoreDice as need:
                slate.need(need)

    def _choose(self, interaction: Interaction, slate: Slate, game: Game, role: str, given: str) -> None:
        if not given.startswith("="):
            slate.pages[role] = int(given)
            return
        now = slate.attacker if role == "attacker" else slate.target
        if not now or now.name != given[1:]:
            now = next((it for it in _offered(interaction, game) if it.name == given[1:]), None)
            if not now:
                raise Refusal(f"{given[1:]} is no longer one of the choices. Open a new panel with /ruling.")
            now = places.fighters(interaction).current(game, now)
        if role == "attacker":
            slate.attacker, slate.weapon = now, None
        else:
            slate.target = now

    async def _ask_dice(self, interaction: Interaction, slate: Slate, draft: str) -> None:
        """A dry run says what the first dice are for."""
        wanted = slate.wanted
        try:
            asking.rule(interaction, slate.question(), slate.so_far)
        except MoreDice as need:
            wanted = need.wanted
        await interaction.response.send_modal(
            controls.dice_box(controls.route("ruling", draft, "dice"), wanted, slate.so_far)
        )

    async def _odds(self, interaction: Interaction, slate: Slate, draft: int) -> None:
        reply = _panel(interaction, slate, draft)
        reply.text = await asking.odds(interaction, slate.question(), Answer.UPDATE)
        await update(interaction, reply)
