"""What a battle's buttons, menus and boxes do."""

from msgspec.structs import replace

from cogs import drafts, places, playing, solo
from cogs.family import Family, Interaction, control
from cogs.playing import Held
from cogs.ui import codes, controls, live_card, logbook, text
from cogs.ui.codes import Look
from cogs.ui.reply import Answer, Reply, send, update
from cogs.ui.showing import show, status_line
from umpire import lookup
from umpire.battle import muster, typed
from umpire.battle.play import ground_of
from umpire.campaign.office import ALL_FIT
from umpire.errors import Refusal
from umpire.limits import NAME_LENGTH
from umpire.referee.calls import AnyCommand
from umpire.referee.desk import Stale
from umpire.referee.ending import Undo
from umpire.referee.fighting import Act
from umpire.referee.joining import Join
from umpire.referee.rights import Rights
from umpire.report import mention
from umpire.roster import forces
from umpire.store.battles import Sitting
from umpire.words import listing

_JOINS = ("force", "camp", "share", "own", "bot", "fighters")


def _share_or_choose(sitting: Sitting, side: int) -> Reply:
    """Ask a player what to do about a side that someone else took while their card was open."""
    battle = sitting.battle
    assert battle.field
    players = listing(map(mention, sorted({model.player for model in battle.fighters(side)})))
    offers = [
        (f"Take {camp.name}", f"camp.{other}", controls.PRIMARY)
        for other, camp in enumerate(battle.field.scenario.sides)
        if camp.force and not battle.fighters(other)
    ]
    offers.append(("Share it, with a second army", f"share.{side}", controls.QUIET))
    rows = [
        [controls.button(label, codes.stamped(sitting, code), style)] for label, code, style in offers[-5:]
    ]
    words = text.bold(f"{battle.sides[side]} has just been taken by {players}") + "\nYou have not joined yet."
    return Reply(words, rows, private=True)


class Taps(Family):
    @control("tap")
    async def tap(self, interaction: Interaction, battle: str, version: str, *given: str) -> None:
        # A button's code is in its id. A menu's is the entry that was chosen.
        code = given[-1]
        kind, _, rest = code.partition(".")
        step = self.store.battles.step_in(int(battle), version)
        if kind == "log" and step is not None:
            return await logbook.send_log(interaction, int(battle))
        sitting = places.sitting(interaction)
        if kind == "status":
            return await playing.status(interaction, sitting, private=True)
        like = Join("", []) if kind in _JOINS else codes.PLAIN.get(code)
        if not await self._current(interaction, sitting, int(battle), step, like):
            return None
        if kind == "look":
            return await self._look(interaction, sitting, Look.read(rest))
        if kind in _JOINS:
            return await self._join(interaction, sitting, kind, rest)
        if kind == "square":
            return await self._ask_square(interaction, sitting, *rest.split("."))
        return await playing.play(interaction, sitting, codes.command(sitting, code))

    async def _current(
        self,
        interaction: Interaction,
        sitting: Sitting,
        battle: int,
        step: int | None,
        like: AnyCommand | None = None,
    ) -> bool:
        """Answers an old control with the present ones."""
        try:
            self.bot.desk.check_current(sitting, battle, step, interaction.user.id, like)
        except Stale as stale:
            await playing.status(interaction, sitting, private=True, words=text.escape(str(stale)))
            return False
        return True

    async def _look(self, interaction: Interaction, sitting: Sitting, look: Look) -> None:
        """Whoever may not give the orders gets a copy, and leaves the shared card alone."""
        battle, message = sitting.battle, interaction.message
        assert message
        mine = interaction.user.id in battle.players
        if mine and not battle.at_table and look.focus is not None:
            mine = battle.model(look.focus).player == interaction.user.id
        if mine or message.flags.ephemeral:
            reply = await show(interaction, sitting, look, "", bool(message.embeds), Answer.UPDATE)
            await update(interaction, reply, keep_text=True)
        else:
            await send(
                interaction,
                await show(interaction, sitting, look, status_line(sitting), True, Answer.PRIVATE),
            )

    async def _join(self, interaction: Interaction, sitting: Sitting, kind: str, which: str) -> None:
        battle, game = sitting.battle, sitting.game
        if kind == "bot":
            await solo.give_side(interaction, sitting, muster.open_side(battle), None, None)
            return
        if kind == "force":
            force = lookup.find_exact(which, forces.ready_made(game), "ready-made force", lambda it: it.title)
            join = Join(muster.open_side(battle, force.title), force.characters)
        elif kind == "fighters":
            if interaction.user.id == battle.gm:
                raise Refusal("A game master brings monsters, not campaign fighters. Use My own characters.")
            join = Join(muster.open_side(battle), places.recruits_for(interaction, sitting, ALL_FIT))
        elif kind == "camp" and battle.fighters(int(which)):
            await send(interaction, _share_or_choose(sitting, int(which)))
            return
        elif kind in ("camp", "share") and battle.field:
            camp = battle.field.scenario.sides[int(which)]
            join = Join(camp.name, solo.suggested_force(game, camp))
        else:
            own = [] if battle.campaign else self.store.roster.own(places.owner(interaction), game.key)
            side = "" if battle.field else muster.open_side(battle)
            box = controls.Box("Join the battle", controls.route("enlist", sitting.id, sitting.version))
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
        await playing.play(interaction, sitting, join)

    @control("enlist")
    async def joined(
        self, interaction: Interaction, battle: str, version: str, side: str, characters: str
    ) -> None:
        sitting = places.sitting(interaction)
        # What is typed in the box does not depend on the step, but it must be this same battle.
        known = self.store.battles.step_in(int(battle), version) is not None
        if await self._current(interaction, sitting, int(battle), sitting.step if known else None):
            await playing.play(
                interaction, sitting, Join(side, places.recruits_for(interaction, sitting, characters))
            )

    async def _ask_square(
        self, interaction: Interaction, sitting: Sitting, action: str, model_id: str
    ) -> None:
        model = sitting.battle.model(int(model_id))
        Rights(sitting.battle, places.member(interaction)).commands(model)
        box = controls.Box(
            f"Move {model.name}", controls.route("square", sitting.id, sitting.version, action, model.id)
        )
        await interaction.response.send_modal(box.ask("To which square?", 100, "C7"))

    @control("square")
    async def square(
        self, interaction: Interaction, battle: str, version: str, action: str, model: str, to: str
    ) -> None:
        sitting = places.sitting(interaction)
        step = self.store.battles.step_in(int(battle), version)
        if await self._current(interaction, sitting, int(battle), step):
            ground = ground_of(sitting.game, sitting.battle)
            order = typed.destination(ground, action, sitting.battle.model(int(model)), to)
            await playing.play(interaction, sitting, Act(order))

    @control("dice")
    async def dice(self, interaction: Interaction, draft: str, faces: str | None = None) -> None:
        held, sitting = drafts.load(interaction, draft, Held), places.sitting(interaction)
        if not await self._current(interaction, sitting, held.battle, held.step):
            return
        if faces is None:
            await interaction.response.send_modal(
                controls.dice_box(controls.route("dice", draft), held.waits_for, held.call.dice or "")
            )
        else:
            await playing.submit(interaction, sitting, replace(held.call, dice=faces))

    def _asked_about(self, interaction: Interaction, held: Held) -> Sitting:
        """Return the channel's battle, or the earlier one that the request would reopen."""
        earlier = self.store.battles.by_id(held.battle) if isinstance(held.call.command, Undo) else None
        if earlier and earlier.battle.result and earlier.channel == interaction.channel_id:
            return earlier
        return places.sitting(interaction)

    @control("agree")
    async def agree(self, interaction: Interaction, draft: str) -> None:
        held = drafts.load(interaction, draft, Held)
        sitting = self._asked_about(interaction, held)
        if not await self._current(interaction, sitting, held.battle, held.step):
            return
        call = replace(held.call, backers=(*held.call.backers, places.member(interaction)))
        await playing.submit(interaction, sitting, call, held.waits_for)
        live_card.answered(interaction)

    @control("refuse")
    async def refuse(self, interaction: Interaction, draft: str) -> None:
        held, me = drafts.load(interaction, draft, Held), places.member(interaction)
        sitting = self._asked_about(interaction, held)
        if not await self._current(interaction, sitting, held.battle, held.step):
            return
        umpire = self.bot.desk.rights(sitting, me).is_umpire(me)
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
