"""The buttons that confirm or withdraw a campaign result."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from cogs.support import context, drafts
from cogs.support.base import BaseCog, Interaction, handles_control
from cogs.ui import controls, ids
from cogs.ui.campaigns import advance_buttons, campaign_news, campaign_pages, season, waiting_results
from cogs.ui.campaigns.campaign_ids import CountForCampaign
from cogs.ui.cards import card, live_card, submitting
from cogs.ui.controls import Row
from cogs.ui.reply import Answer, Reply, run_in_worker, send, send_saved, update
from umpire.campaign import aftermath, campaign_text, fighter_labels
from umpire.campaign.aftermath import GameResult
from umpire.campaign.state import GameEntry, WaitingResult
from umpire.errors import Refusal
from umpire.referee.for_campaign import CountFor
from umpire.services.campaigns import friendlies, recorded_games, results
from umpire.services.campaigns.service import CampaignService
from umpire.store.battles import StoredBattle
from umpire.text.words import listing

T = TypeVar("T")

_ANOTHER = "Another game: count it"
_OUT_OF_DATE = "That button is out of date. /campaign confirm has new ones."
_DEALT_WITH = "That result has been dealt with already. /campaign history shows what counted."


def _entry(service: CampaignService, number: int | None) -> ids.CountedGame | None:
    return None if number is None else (number, service.campaign.history[number].at)


def _same_game(service: CampaignService, counted: ids.CountedGame, lines: list[str], row: Row) -> Reply:
    heading = campaign_text.history(service.ledger, fighter_labels.labels(service.campaign), counted[0])[0]
    already = f"Counted already: {heading}"
    words = campaign_pages.public(["Is this the same game?", already, *lines]).text
    return Reply(words, [row], private=True)


def _recorded_outcome(
    control: ids.AnswerResult, service: CampaignService, waiting: WaitingResult
) -> GameResult | Reply:
    """Return a recorded game's outcome, or a question if it may have been counted already."""
    outcome = recorded_games.outcome_of(service, waiting)
    counted = _entry(service, recorded_games.same_game(service, waiting))
    if counted and counted != control.other_than:
        headline = f"Still waiting: {recorded_games.headline(service, waiting)}"
        row = waiting_results.answer_buttons(waiting, _ANOTHER, "The same game: withdraw it", counted)
        return _same_game(service, counted, [headline, *recorded_games.question(service, waiting)[1:]], row)
    return outcome


def _battle_outcome(
    control: ids.ConfirmBattle, service: CampaignService, stored: StoredBattle
) -> GameResult | Reply:
    """Return a battle's outcome, or a question if it may have been recorded by hand too."""
    outcome = results.outcome_of(service, stored)
    counted = _entry(service, recorded_games.recorded_meanwhile(service, stored))
    if counted and counted != control.other_than:
        lines = [
            f"Still waiting: battle {stored.id}, {card.headline(stored.game, stored.battle)}",
            f"If it is, ask {service.organiser} to make the battle a friendly, with /campaign confirm.",
        ]
        yes = controls.button(_ANOTHER, ids.ConfirmBattle(stored.id, stored.version, counted), controls.GREEN)
        return _same_game(service, counted, lines, [yes])
    return outcome


async def _tell_aftermath(interaction: Interaction, service: CampaignService, told: list[str]) -> None:
    """Show the dice of the game that has just counted. Where its news is posted, they are shown privately."""
    campaign, reply = service.campaign, campaign_pages.aftermath(told)
    number = max(at for at, it in enumerate(campaign.history) if isinstance(it, GameEntry))
    home = None if campaign.home_lost else campaign.home
    reply.private, reply.rows = (
        home == interaction.channel_id,
        advance_buttons.rows(service.id, campaign, number),
    )
    if not home:
        reply.rows.append(campaign_news.account_row(service.id, campaign, number))
    await season.send_and_catch_up(interaction, service, reply)


class CampaignResults(BaseCog):
    def _battle(
        self, interaction: Interaction, control: ids.OnBattle
    ) -> tuple[CampaignService, StoredBattle]:
        """Return a control's campaign and battle, which may be in another channel."""
        submitting.step_drawn_at(interaction, control, Refusal(_OUT_OF_DATE))
        stored = self.store.battles.by_id(control.battle)
        if not stored or stored.battle.campaign is None:
            raise Refusal(_DEALT_WITH)
        return context.campaign_by_id(interaction, stored.battle.campaign), stored

    def _waiting(self, interaction: Interaction, id: int) -> tuple[CampaignService, WaitingResult]:
        if (campaign := self.store.campaigns.with_result(id)) is None:
            raise Refusal(_DEALT_WITH)
        service = context.campaign_by_id(interaction, campaign)
        return service, next(it for it in service.campaign.waiting if it.id == id)

    async def _roll(
        self,
        interaction: Interaction,
        service: CampaignService,
        subject: T,
        reload: Callable[[], tuple[CampaignService, T]],
        outcome_of: Callable[[CampaignService, T], GameResult | Reply],
    ) -> tuple[CampaignService, T, GameEntry] | None:
        """Roll the aftermath on a worker thread, then load and check again. Start over if play moved on.

        If `outcome_of` has a question, ask it and return None.
        """
        game, entries = None, 0
        while not isinstance(outcome := outcome_of(service, subject), Reply):
            if game and len(service.campaign.history) == entries:
                return service, subject, game
            entries = len(service.campaign.history)
            roll = partial(aftermath.run, service.ledger, outcome, self.bot.face, 0, service.now)
            game = await run_in_worker(interaction, roll, Answer.PUBLIC)
            service, subject = reload()
        await send(interaction, outcome)
        return None

    @handles_control
    async def turn_page(self, interaction: Interaction, control: ids.ListResults) -> None:
        wanted = drafts.load(interaction, control.draft, waiting_results.ResultsPage)
        service = context.campaign_by_id(interaction, wanted.campaign)
        await update(interaction, waiting_results.unsettled(interaction, service, wanted.page))

    @handles_control
    async def confirm(self, interaction: Interaction, control: ids.ConfirmBattle) -> None:
        def current() -> tuple[CampaignService, StoredBattle]:
            service, stored = self._battle(interaction, control)
            if control.version != stored.version:
                raise Refusal("The battle has changed since that result. Use /status for the present one.")
            return service, stored

        service, stored = current()
        outcome_of = partial(_battle_outcome, control)
        if verdict := results.release_unfought(service, stored, interaction.id):
            await send_saved(interaction, campaign_pages.public([verdict]))
        elif rolled := await self._roll(interaction, service, stored, current, outcome_of):
            told = results.confirm_battle(*rolled, interaction.id)
            await _tell_aftermath(interaction, rolled[0], told)

    @handles_control
    async def count_for_campaign(self, interaction: Interaction, control: CountForCampaign) -> None:
        service = context.campaign_by_id(interaction, control.campaign)
        command = CountFor(service.id, service.campaign.name)
        stored = submitting.battle_of(interaction, control, command)
        friendlies.check_may_count(service, stored)
        await submitting.play(interaction, stored, command)

    @handles_control
    async def friendly(self, interaction: Interaction, control: ids.MakeFriendly) -> None:
        service, stored = self._battle(interaction, control)
        if control.sure and control.version == stored.version:
            heading = results.make_friendly(service, stored, interaction.id)
            await send_saved(interaction, campaign_pages.signed(service, [heading]))
            return
        results.check_may_make_friendly(service, stored)
        fighters = listing(model.name for model in stored.battle.models if model.fighter is not None)
        lines = [
            f"Make battle {stored.id} a friendly?",
            card.headline(stored.game, stored.battle),
            f"It will not count for {service.campaign.name}, and frees {fighters or 'no fighters'}. "
            "This cannot be undone.",
        ]
        yes = ids.MakeFriendly(stored.id, stored.version, sure=True)
        await send(interaction, campaign_pages.question(lines, "Make it a friendly", yes, " ".join(lines)))

    @handles_control
    async def answer_result(self, interaction: Interaction, control: ids.AnswerResult) -> None:
        current = partial(self._waiting, interaction, control.result)
        service, waiting = current()
        if control.answer == "read":
            reply = waiting_results.question(service, waiting)
            await send(interaction, Reply(reply.text, reply.rows, private=True))
            return
        if control.answer == "dispute":
            recorded_games.dispute(service, waiting)
            void = f"{recorded_games.headline(service, waiting)} does not count."
            await send_saved(interaction, campaign_pages.signed(service, ["That result is withdrawn", void]))
        else:
            outcome_of = partial(_recorded_outcome, control)
            if not (rolled := await self._roll(interaction, service, waiting, current, outcome_of)):
                return
            await _tell_aftermath(interaction, rolled[0], recorded_games.confirm(*rolled))
        if interaction.message and not interaction.message.flags.ephemeral:
            live_card.retire_question(interaction)
