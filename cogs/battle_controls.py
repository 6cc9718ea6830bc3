"""What a battle's buttons, menus and boxes do."""

from msgspec.structs import replace

from cogs.support import context, drafts
from cogs.support.base import BaseCog, Interaction, control
from cogs.ui import battle_log, bot_side, codes, controls, live_card, submitting, text
from cogs.ui.battle_message import show, status_line
from cogs.ui.codes import CardView
from cogs.ui.reply import Answer, Reply, send, update
from cogs.ui.submitting import PendingCommand
from umpire.engine import parse_order
from umpire.engine.play import ground_of
from umpire.engine.report import mention
from umpire.errors import Refusal
from umpire.limits import NAME_LENGTH
from umpire.referee import adding_models
from umpire.referee.calls import AnyCommand
from umpire.referee.ending import Undo
from umpire.referee.fighting import Act
from umpire.referee.joining import Join
from umpire.referee.rights import Rights
from umpire.roster import forces
from umpire.services.battles import StaleControl
from umpire.services.campaigns.service import ALL_FIT
from umpire.store.battles import StoredBattle
from umpire.text import lookup
from umpire.text.words import listing

_JOINS = ("force", "camp", "share", "own", "bot", "fighters")


def _share_or_choose(stored: StoredBattle, side: int) -> Reply:
    """Ask a player what to do about a side that someone else took while their card was open."""
    battle = stored.battle
    assert battle.field
    players = listing(map(mention, sorted({model.player for model in battle.fighting_models(side)})))
    offers = [
        (f"Take {scenario_side.name}", f"camp.{other}", controls.PRIMARY)
        for other, scenario_side in enumerate(battle.field.scenario.sides)
        if scenario_side.force and not battle.fighting_models(other)
    ]
    offers.append(("Share it, with a second army", f"share.{side}", controls.QUIET))
    rows = [
        [controls.button(label, codes.stamped(stored, code), style)] for label, code, style in offers[-5:]
    ]
    words = text.bold(f"{battle.sides[side]} has just been taken by {players}") + "\nYou have not joined yet."
    return Reply(words, rows, private=True)


class BattleControls(BaseCog):
    @control("tap")
    async def tap(self, interaction: Interaction, battle: str, version: str, *given: str) -> None:
        # A button's code is in its id. A menu's is the entry that was chosen.
        code = given[-1]
        kind, _, rest = code.partition(".")
        step = self.store.battles.step_in(int(battle), version)
        if kind == "log" and step is not None:
            return await battle_log.send_log(interaction, int(battle))
        stored = context.latest_battle(interaction)
        if kind == "status":
            return await submitting.status(interaction, stored, private=True)
        like = Join("", []) if kind in _JOINS else codes.PLAIN.get(code)
        if not await self._current(interaction, stored, int(battle), step, like):
            return None
        if kind == "look":
            return await self._look(interaction, stored, CardView.read(rest))
        if kind in _JOINS:
            return await self._join(interaction, stored, kind, rest)
        if kind == "square":
            return await self._ask_square(interaction, stored, *rest.split("."))
        return await submitting.play(interaction, stored, codes.command(stored, code))

    async def _current(
        self,
        interaction: Interaction,
        stored: StoredBattle,
        battle: int,
        step: int | None,
        like: AnyCommand | None = None,
    ) -> bool:
        """Answers an old control with the present ones."""
        try:
            self.bot.battle_service.check_current(stored, battle, step, interaction.user.id, like)
        except StaleControl as stale:
            await submitting.status(interaction, stored, private=True, words=text.escape(str(stale)))
            return False
        return True

    async def _look(self, interaction: Interaction, stored: StoredBattle, view: CardView) -> None:
        """Whoever may not give the orders gets a copy, and leaves the shared card alone."""
        battle, message = stored.battle, interaction.message
        assert message
        mine = interaction.user.id in battle.players
        if mine and not battle.at_table and view.focus is not None:
            mine = battle.model(view.focus).player == interaction.user.id
        if mine or message.flags.ephemeral:
            reply = await show(interaction, stored, view, "", bool(message.embeds), Answer.UPDATE)
            await update(interaction, reply, keep_text=True)
        else:
            await send(
                interaction,
                await show(interaction, stored, view, status_line(stored), True, Answer.PRIVATE),
            )

    async def _join(self, interaction: Interaction, stored: StoredBattle, kind: str, which: str) -> None:
        battle, game = stored.battle, stored.game
        if kind == "bot":
            await bot_side.give_side(interaction, stored, adding_models.open_side(battle), None, None)
            return
        if kind == "force":
            force = lookup.find_exact(which, forces.ready_made(game), "ready-made force", lambda it: it.title)
            join = Join(adding_models.open_side(battle, force.title), force.characters)
        elif kind == "fighters":
            if interaction.user.id == battle.gm:
                raise Refusal("A game master brings monsters, not campaign fighters. Use My own characters.")
            join = Join(adding_models.open_side(battle), context.recruits_for(interaction, stored, ALL_FIT))
        elif kind == "camp" and battle.fighting_models(int(which)):
            await send(interaction, _share_or_choose(stored, int(which)))
            return
        elif kind in ("camp", "share") and battle.field:
            scenario_side = battle.field.scenario.sides[int(which)]
            join = Join(scenario_side.name, bot_side.suggested_force(game, scenario_side))
        else:
            own = [] if battle.campaign else self.store.roster.own(context.owner(interaction), game.key)
            side = "" if battle.field else adding_models.open_side(battle)
            box = controls.Modal("Join the battle", controls.route("enlist", stored.id, stored.version))
            box.ask("Side", NAME_LENGTH, " or ".join(battle.sides), side)
            box.ask(
                "Characters",
                2000,
                "Axel, Ashigaru x6",
                ", ".join(c.name for c in own[:12]),
                "With commas between",
            )
            await interaction.response.send_modal(box)
            return
        await submitting.play(interaction, stored, join)

    @control("enlist")
    async def joined(
        self, interaction: Interaction, battle: str, version: str, side: str, characters: str
    ) -> None:
        stored = context.latest_battle(interaction)
        # What is typed in the box does not depend on the step, but it must be this same battle.
        known = self.store.battles.step_in(int(battle), version) is not None
        if await self._current(interaction, stored, int(battle), stored.step if known else None):
            await submitting.play(
                interaction, stored, Join(side, context.recruits_for(interaction, stored, characters))
            )

    async def _ask_square(
        self, interaction: Interaction, stored: StoredBattle, action: str, model_id: str
    ) -> None:
        model = stored.battle.model(int(model_id))
        Rights(stored.battle, context.member(interaction)).commands(model)
        box = controls.Modal(
            f"Move {model.name}", controls.route("square", stored.id, stored.version, action, model.id)
        )
        await interaction.response.send_modal(box.ask("To which square?", 100, "C7"))

    @control("square")
    async def square(
        self, interaction: Interaction, battle: str, version: str, action: str, model: str, to: str
    ) -> None:
        stored = context.latest_battle(interaction)
        step = self.store.battles.step_in(int(battle), version)
        if await self._current(interaction, stored, int(battle), step):
            ground = ground_of(stored.game, stored.battle)
            order = parse_order.destination(ground, action, stored.battle.model(int(model)), to)
            await submitting.play(interaction, stored, Act(order))

    @control("dice")
    async def dice(self, interaction: Interaction, draft: str, faces: str | None = None) -> None:
        held, stored = drafts.load(interaction, draft, PendingCommand), context.latest_battle(interaction)
        if not await self._current(interaction, stored, held.battle, held.step):
            return
        if faces is None:
            await interaction.response.send_modal(
                controls.dice_modal(controls.route("dice", draft), held.waits_for, held.call.dice or "")
            )
        else:
            await submitting.submit(interaction, stored, replace(held.call, dice=faces))

    def _asked_about(self, interaction: Interaction, held: PendingCommand) -> StoredBattle:
        """Return the channel's battle, or the earlier one that the request would reopen."""
        earlier = self.store.battles.by_id(held.battle) if isinstance(held.call.command, Undo) else None
        if earlier and earlier.battle.result and earlier.channel == interaction.channel_id:
            return earlier
        return context.latest_battle(interaction)

    @control("agree")
    async def agree(self, interaction: Interaction, draft: str) -> None:
        held = drafts.load(interaction, draft, PendingCommand)
        stored = self._asked_about(interaction, held)
        if not await self._current(interaction, stored, held.battle, held.step):
            return
        call = replace(held.call, approvers=(*held.call.approvers, context.member(interaction)))
        await submitting.submit(interaction, stored, call, held.waits_for)
        live_card.answered(interaction)

    @control("refuse")
    async def refuse(self, interaction: Interaction, draft: str) -> None:
        held, me = drafts.load(interaction, draft, PendingCommand), context.member(interaction)
        stored = self._asked_about(interaction, held)
        if not await self._current(interaction, stored, held.battle, held.step):
            return
        umpire = self.bot.battle_service.rights(stored, me).is_umpire(me)
        if me.id not in (held.call.caller.id, *held.asked) and not umpire:
            raise Refusal(f"That is for {held.waits_for} to answer.")
        self.store.drafts.drop(int(draft))
        asker = mention(held.call.caller.id)
        words = (
            f"{asker} has withdrawn a request"
            if me.id == held.call.caller.id
            else f"{mention(me.id)} says no to {asker}"
        )
        await update(interaction, Reply(text.escape(f"{words}. Nothing has changed.")))
