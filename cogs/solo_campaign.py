"""The buttons that start a solo campaign, and that spend a campaign's budget on another fighter."""

from discord.ext import commands

from cogs.support import context
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import controls, text
from cogs.ui.campaigns import after_bot_game, campaign_pages, season
from cogs.ui.campaigns.solo_ids import ChooseRecruit, EnlistAnother, StartSolo
from cogs.ui.forces import menus as force_menus
from cogs.ui.ids import Menu
from cogs.ui.reply import Reply, mark_saved, send, send_saved
from umpire.campaign import budget
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.services.campaigns import recruiting, solo
from umpire.services.campaigns.service import CampaignService, check_server
from umpire.store.battles import StoredBattle

_ABOUT = (
    f"You play {solo.ROUNDS} rounds against Umpire, which gets stronger each round. "
    "Injuries, advances and deaths last, and no roll can be undone."
)


class SoloCampaign(BaseCog):
    @commands.Cog.listener()
    async def on_bot_game_counted(
        self, service: CampaignService, stored: StoredBattle, interaction: Interaction | None
    ) -> None:
        await after_bot_game.show(self.bot, service, stored, interaction)

    @handles_control
    async def start(self, interaction: Interaction, control: StartSolo) -> None:
        place, me, now = context.place(interaction), context.member(interaction), self.bot.now()
        check_server(place.guild)
        if not control.game:
            games = [controls.button(it.title, StartSolo(it.key), controls.PRIMARY) for it in GAMES.values()]
            rows = [games[start : start + 3] for start in range(0, len(games), 3)]
            words = f"{text.bold('A solo campaign of which game?')}\n{_ABOUT}"
            await send(interaction, Reply(words, rows, private=True))
            return
        game = GAMES[control.game]
        if service := solo.running(self.store, place.guild, me, game, now):
            heading = text.bold(f"You have a solo campaign of {game.title} already: {service.campaign.name}")
            words = f"{heading}\nTo start afresh, finish it first with /campaign end."
            await send(interaction, Reply(words, [after_bot_game.next_steps(service)], private=True))
        elif control.name_id:
            force = force_menus.chosen(interaction, game, control.name_id, or_ready_made=True)
            service = solo.start(self.store, place, me, game, force, now)
            mark_saved(interaction)
            await season.pair_next(interaction, service)
        else:
            menu = await force_menus.own_and_ready_made(
                interaction,
                game,
                control.page,
                lambda id: StartSolo(game.key, id),
                lambda to: StartSolo(game.key, page=to),
            )
            reply = Reply(text.bold("Which force do you lead?"), [menu], private=True)
            await force_menus.send_or_turn(interaction, reply, control.page)

    @handles_control
    async def choose_recruit(self, interaction: Interaction, control: ChooseRecruit) -> None:
        service = context.campaign_by_id(interaction, control.campaign)
        service.campaign.check_running()
        me, ledger = service.campaign.player(service.caller.id), service.ledger
        purse = f"You have {budget.left(ledger, me):,} {budget.unit(ledger)} to spend"
        if not (recruits := recruiting.affordable(service, me)):
            raise Refusal(f"{purse}, which buys none of the fighters that you have had.")
        had = sum(it.owner == me for it in ledger.fighters)
        options = [
            controls.option(
                f"{it.name}: {budget.price(ledger, it.details):,}",
                EnlistAnother(service.id, id, had),
                it.details,
            )
            for id, it in recruits.items()
        ]
        words = f"{text.bold(purse)}\nFor any other character, use /campaign join."
        menu = controls.menu("Enlist a new…", Menu("forces"), options[: controls.MOST_ENTRIES])
        await send(interaction, Reply(words, [menu], private=True))

    @handles_control
    async def enlist_another(self, interaction: Interaction, control: EnlistAnother) -> None:
        service = context.campaign_by_id(interaction, control.campaign)
        recruiting.enlist_another(service, control.like, control.had)
        reply = campaign_pages.latest_entry(service)
        reply.rows = [after_bot_game.next_steps(service)]
        await send_saved(interaction, reply)
