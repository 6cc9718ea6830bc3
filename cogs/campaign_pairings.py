"""The two ways to play a pairing: by chat in a thread, or at a table with the result entered by menus."""

from contextlib import suppress
from functools import partial

from msgspec import Struct

from cogs.support import context, drafts
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.support.receipts import UNDELIVERED
from cogs.ui import controls, posting, text
from cogs.ui.campaigns import season_cards, waiting_results
from cogs.ui.campaigns.season_ids import (
    AnswerTableGame,
    BringFighters,
    FighterTick,
    PlayPairing,
    RecordPairing,
    TickTableGame,
)
from cogs.ui.cards import announcing, deleted_channels
from cogs.ui.cards.live_card import in_order
from cogs.ui.controls import MOST_ENTRIES, Row
from cogs.ui.ids import Control
from cogs.ui.lobby import opening
from cogs.ui.lobby.joining import join
from cogs.ui.reply import Answer, Reply, await_or_defer, mark_saved, run_in_worker, send, send_saved, update
from umpire.campaign import budget, fielding, pairings
from umpire.campaign.ledger import FighterStatus
from umpire.campaign.state import Pairing
from umpire.engine.state import Mode
from umpire.errors import Refusal
from umpire.referee import adding_models
from umpire.referee.calls import Call
from umpire.services.campaigns import bot_games, paired_games, recorded_games, rounds
from umpire.services.campaigns.service import CampaignService
from umpire.text.words import clip, listing


class TableGame(Struct, tag="table game", forbid_unknown_fields=True):
    """What has been ticked so far of a pairing's table game."""

    campaign: int
    pairing: int
    fallen: list[int] = []
    absent: list[int] = []
    ticking_absent: bool = False


def _pages(force: list[FighterStatus]) -> list[list[FighterStatus]]:
    """Split a force between two menus at most. A message has five rows, and two forces to show."""
    return [
        force[start : start + MOST_ENTRIES]
        for start in range(0, min(len(force), 2 * MOST_ENTRIES), MOST_ENTRIES)
    ]


def _menu(prompt: str, control: Control, fighters: list[FighterStatus], ticked: list[int]) -> Row:
    entries = [
        controls.option(it.name, FighterTick(it.id), ", ".join(map(str, it.marks)), it.id in ticked)
        for it in fighters
    ]
    return controls.menu(prompt, control, entries, several=True)


def _rosters(service: CampaignService, pairing: Pairing, battle: int) -> Reply:
    """Show both players' fit fighters, with a menu for each to pick from."""
    campaign, rows = service.campaign, []
    pings = season_cards.users(campaign, pairing.members)
    lines = [
        text.bold(f"{season_cards.round_name(campaign)}: {pairings.title(campaign, pairing)}"),
        f"{' '.join(f'<@{user}>' for user in pings)}, pick who fights from your menu below.",
    ]
    for member in pairing.members:
        name, force = pairings.name(campaign, member), paired_games.fit_fighters(service, member, battle)
        if force:
            line = f"{name}: {listing((it.name for it in force), most=12)}"
        else:
            line = str(fielding.nobody_fit(service.ledger, service.in_battle(), member, name))
        lines.append(text.escape(clip(line, 400)))
        for page, fighters in enumerate(_pages(force)):
            prompt = f"{name}: bring {'more ' * page}fighters…"
            rows.append(_menu(prompt, BringFighters(battle, member, page), fighters, []))
    lines.append(text.escape(budget.balance_line(service.ledger, *pairing.members)))
    return Reply("\n".join(filter(None, lines)), rows, pings=pings)


def _table_panel(service: CampaignService, game: TableGame, draft: int) -> Reply:
    campaign, pairing = service.campaign, paired_games.own_pairing(service, game.pairing, or_organiser=True)
    names, rows = [pairings.name(campaign, seat) for seat in pairing.players], []
    what, ticked = ("sat out", game.absent) if game.ticking_absent else ("fell", game.fallen)
    lines = [
        text.bold(pairings.title(campaign, pairing)),
        f"Tick who {what}, if anyone. Then press the result.",
    ]
    for side, force in enumerate(paired_games.table_forces(service, pairing)):
        for page, fighters in enumerate(_pages(force)):
            prompt = f"{names[side]}: who {'else ' * page}{what}?"
            rows.append(_menu(prompt, TickTableGame(draft, side, page), fighters, ticked))
    for label, ids in (("Fell", game.fallen), ("Sat out", game.absent)):
        if ids:
            lines.append(
                text.escape(f"{label}: {listing((campaign.fighters[id].name for id in ids), most=8)}")
            )
    answers = [
        controls.button(f"{clip(names[0], 20)} won", AnswerTableGame(draft, "first"), controls.GREEN),
        controls.button("Draw", AnswerTableGame(draft, "draw"), controls.GREEN),
        controls.button(f"{clip(names[1], 20)} won", AnswerTableGame(draft, "second"), controls.GREEN),
        controls.button(
            "Who fell…" if game.ticking_absent else "Some sat out…", AnswerTableGame(draft, "switch")
        ),
    ]
    return Reply("\n".join(lines), [*rows, answers], private=True)


class CampaignPairings(BaseCog):
    @handles_control
    async def play(self, interaction: Interaction, control: PlayPairing) -> None:
        # If both players press at once, the second finds the first one's thread.
        async with in_order(self.bot, -control.pairing, interaction, Answer.PRIVATE):
            service = context.campaign_by_id(interaction, control.campaign)
            if begun := rounds.battle_of(service, paired_games.own_pairing(service, control.pairing)):
                # Its thread may have been deleted while Umpire was away.
                looking = deleted_channels.check(self.bot, [begun.channel])
                await await_or_defer(interaction, looking, Answer.PRIVATE)
                service = context.campaign_by_id(interaction, control.campaign)
            pairing, campaign = paired_games.own_pairing(service, control.pairing), service.campaign
            if progress := season_cards.progress(service, pairing):
                await send(interaction, Reply(f"This game is under way: {progress}.", private=True))
                return
            parent, scenario = opening.thread_parent(interaction), campaign.rounds[-1].scenario or None
            plan = opening.NewBattle(campaign.game, Mode.CHAT, scenario, campaign=service.id)
            if pairing.against_bot:
                steps = bot_games.opening_steps(service, pairing, scenario)
                plan.steps = await run_in_worker(interaction, steps, Answer.PRIVATE)
            name = f"Round {len(campaign.rounds)}: {pairings.title(campaign, pairing)}"
            place = await opening.new_thread(interaction, parent, name)
            service = context.campaign_by_id(interaction, control.campaign)
            result = paired_games.open_battle(
                service, pairing.id, partial(opening.open_at, interaction, place, plan)
            )
        mark_saved(interaction)
        try:
            await opening.announce_in_thread(interaction, result)
        finally:
            if not pairing.against_bot:
                # The battle's own card can also be joined from.
                with suppress(*UNDELIVERED):
                    rosters = _rosters(service, pairing, result.stored.id)
                    await posting.post(self.bot, place.channel, rosters)

    @handles_control
    async def bring(self, interaction: Interaction, control: BringFighters, *ticks: FighterTick) -> None:
        stored = self.store.battles.by_id(control.battle)
        if not stored or stored.battle.campaign is None or stored.battle.started or stored.battle.result:
            raise Refusal("That battle is past choosing fighters. /status shows it.")
        service, battle = context.campaign_by_id(interaction, stored.battle.campaign), stored.battle
        if service.campaign.player(interaction.user.id) != control.member:
            raise Refusal(f"Those are {pairings.name(service.campaign, control.member)}’s fighters.")
        here = {model.fighter: model.side for model in battle.models if model.player == interaction.user.id}
        if not (new := [tick.fighter for tick in ticks if tick.fighter not in here]):
            raise Refusal("Tick a fighter who is not in the battle yet. /battle remove takes one out.")
        fielding.check_fit(service.ledger, service.in_battle(), new)
        side = next((battle.sides[side] for side in here.values()), None) or adding_models.open_side(battle)
        fighters = [service.ledger.fighters[id].as_fielded(service.game) for id in new]
        call = Call(context.member(interaction), join(interaction, stored, side, fighters))
        result = self.bot.battle_service.submit(stored, call, interaction.id)
        # The card comes as a new message, so that this one keeps the other player's menu.
        await announcing.announce(interaction, result, opening=True)

    @handles_control
    async def record(self, interaction: Interaction, control: RecordPairing) -> None:
        service = context.campaign_by_id(interaction, control.campaign)
        pairing = paired_games.own_pairing(service, control.pairing, or_organiser=True)
        if waiting := pairings.waiting_result(service.campaign, pairing):
            reply = waiting_results.question(service, waiting)
            reply.private = True
        else:
            game = TableGame(service.id, pairing.id)
            reply = _table_panel(service, game, drafts.save(interaction, game))
        await send(interaction, reply)

    async def _redraw(
        self, interaction: Interaction, service: CampaignService, game: TableGame, draft: int
    ) -> None:
        panel = _table_panel(service, game, draft)
        drafts.update(interaction, draft, game)
        await update(interaction, panel)

    @handles_control
    async def tick(self, interaction: Interaction, control: TickTableGame, *ticks: FighterTick) -> None:
        game = drafts.load(interaction, control.draft, TableGame)
        service = context.campaign_by_id(interaction, game.campaign)
        force = paired_games.table_forces(service, rounds.open_pairing(service, game.pairing))[control.side]
        listed = {it.id for it in force[control.page * MOST_ENTRIES :][:MOST_ENTRIES]}
        chosen = [tick.fighter for tick in ticks]
        ticked, other = (game.absent, game.fallen) if game.ticking_absent else (game.fallen, game.absent)
        ticked[:] = sorted(set(ticked) - listed | set(chosen))
        other[:] = [id for id in other if id not in chosen]
        await self._redraw(interaction, service, game, control.draft)

    @handles_control
    async def answer(self, interaction: Interaction, control: AnswerTableGame) -> None:
        game = drafts.load(interaction, control.draft, TableGame)
        service = context.campaign_by_id(interaction, game.campaign)
        if control.answer == "switch":
            game.ticking_absent = not game.ticking_absent
            await self._redraw(interaction, service, game, control.draft)
            return
        winner = {"first": 0, "second": 1}.get(control.answer)
        waiting = paired_games.record(service, game.pairing, winner, game.fallen, game.absent)
        mark_saved(interaction)
        drafts.drop(interaction, control.draft)
        question = waiting_results.question(service, waiting)
        question.pings = recorded_games.confirmers(service, waiting)
        with suppress(*UNDELIVERED):
            await update(interaction, Reply("The result is entered. It counts once it is confirmed."))
        await send_saved(interaction, question)
