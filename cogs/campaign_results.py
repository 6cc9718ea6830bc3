"""The buttons that confirm or withdraw a campaign result."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from cogs.support import context, drafts
from cogs.support.base import BaseCog, Interaction, control
from cogs.ui import campaign_pages, card, controls, live_card, waiting_results
from cogs.ui.reply import Answer, Reply, run_in_worker, send, send_saved, update
from umpire.campaign import aftermath, campaign_text
from umpire.campaign.aftermath import GameResult
from umpire.campaign.state import Fought, Waiting
from umpire.errors import Refusal
from umpire.services.campaigns import recorded_games, results
from umpire.services.campaigns.service import CampaignService
from umpire.store.battles import StoredBattle
from umpire.text.words import listing

T = TypeVar("T")

_DEALT_WITH = "That result has been dealt with already. /campaign history shows what counted."


class _MaybeSameGame(Exception):
    def __init__(self, question: Reply) -> None:
        self.question = question


def _check_another_game(service: CampaignService, waiting: Waiting, answer: str) -> None:
    """Raise a question if the game may have been counted already, unless `answer` says that it has not."""
    if (number := recorded_games.same_game(service, waiting)) is None:
        return
    if answer != (another := f"not.{number}.{service.campaign.history[number].at}"):
        lines = [
            "Is this the same game?",
            f"Counted already: {campaign_text.history(service.ledger, number)[0]}",
            f"Still waiting: {recorded_games.headline(service, waiting)}",
            *recorded_games.question(service, waiting)[1:],
        ]
        row = waiting_results.answer_buttons(
            waiting, "Another game: count it", "The same game: withdraw it", another
        )
        raise _MaybeSameGame(Reply(campaign_pages.public(lines).text, [row], private=True))


def _check_another_battle(service: CampaignService, stored: StoredBattle, answer: str) -> None:
    """Raise a question if the battle may have been recorded by hand too, unless `answer` says otherwise."""
    if (number := recorded_games.recorded_meanwhile(service, stored)) is None:
        return
    if answer != (another := f"not.{number}.{service.campaign.history[number].at}"):
        lines = [
            "Is this the same game?",
            f"Counted already: {campaign_text.history(service.ledger, number)[0]}",
            f"Still waiting: battle {stored.id}, {card.headline(stored.game, stored.battle)}",
            f"If it is, ask {service.organiser} to make the battle a friendly, with /campaign confirm.",
        ]
        yes = controls.route("confirm", stored.id, stored.version, another)
        row = [controls.button("Another game: count it", yes, controls.GO)]
        raise _MaybeSameGame(Reply(campaign_pages.public(lines).text, [row], private=True))


class CampaignResults(BaseCog):
    def _battle(
        self, interaction: Interaction, battle: str, version: str
    ) -> tuple[CampaignService, StoredBattle]:
        if self.store.battles.step_in(int(battle), version) is None:
            raise Refusal("That button is out of date. /campaign confirm has new ones.")
        stored = self.store.battles.by_id(int(battle))
        if not stored or stored.battle.campaign is None:
            raise Refusal(_DEALT_WITH)
        return context.campaign_by_id(interaction, stored.battle.campaign), stored

    def _waiting(self, interaction: Interaction, id: str) -> tuple[CampaignService, Waiting]:
        if (campaign := self.store.campaigns.with_result(int(id))) is None:
            raise Refusal(_DEALT_WITH)
        service = context.campaign_by_id(interaction, campaign)
        return service, next(it for it in service.campaign.waiting if it.id == int(id))

    async def _roll(
        self,
        interaction: Interaction,
        service: CampaignService,
        subject: T,
        reload: Callable[[], tuple[CampaignService, T]],
        outcome_of: Callable[[CampaignService, T], GameResult],
    ) -> tuple[CampaignService, T, Fought]:
        """Roll the aftermath on a worker thread, then load and check again. Start over if play moved on."""
        outcome = outcome_of(service, subject)
        while True:
            entries = len(service.campaign.history)
            game = await run_in_worker(interaction, partial(self._aftermath, service, outcome), Answer.PUBLIC)
            service, subject = reload()
            outcome = outcome_of(service, subject)
            if len(service.campaign.history) == entries:
                return service, subject, game

    def _aftermath(self, service: CampaignService, outcome: GameResult) -> Fought:
        return aftermath.run(service.ledger, outcome, self.bot.face, 0, service.now)

    @control("unsettled")
    async def turn_page(self, interaction: Interaction, draft: str) -> None:
        wanted = drafts.load(interaction, draft, waiting_results.ResultsPage)
        service = context.campaign_by_id(interaction, wanted.campaign)
        await update(interaction, waiting_results.unsettled(interaction, service, wanted.page))

    @control("confirm")
    async def confirm(self, interaction: Interaction, battle: str, version: str, answer: str = "") -> None:
        def outcome_of(service: CampaignService, stored: StoredBattle) -> GameResult:
            outcome = results.outcome_of(service, stored)
            _check_another_battle(service, stored, answer)
            return outcome

        def current() -> tuple[CampaignService, StoredBattle]:
            service, stored = self._battle(interaction, battle, version)
            if version != stored.version:
                raise Refusal("The battle has changed since that result. Use /status for the present one.")
            return service, stored

        service, stored = current()
        if verdict := results.release_unfought(service, stored, interaction.id):
            await send_saved(interaction, campaign_pages.public([verdict]))
            return
        try:
            service, stored, game = await self._roll(interaction, service, stored, current, outcome_of)
        except _MaybeSameGame as doubt:
            await send(interaction, doubt.question)
            return
        told = results.confirm_battle(service, stored, game, interaction.id)
        await send_saved(interaction, campaign_pages.aftermath(told))

    @control("friendly")
    async def friendly(
        self, interaction: Interaction, battle: str, version: str = "", sure: str = ""
    ) -> None:
        service, stored = self._battle(interaction, battle, version)
        if sure and version == stored.version:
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
        yes = controls.route("friendly", battle, stored.version, "yes")
        await send(interaction, campaign_pages.question(lines, "Make it a friendly", yes))

    @control("claimed")
    async def claimed(self, interaction: Interaction, id: str, answer: str) -> None:
        def outcome_of(service: CampaignService, waiting: Waiting) -> GameResult:
            outcome = recorded_games.outcome_of(service, waiting)
            _check_another_game(service, waiting, answer)
            return outcome

        current = partial(self._waiting, interaction, id)
        service, waiting = current()
        if answer == "read":
            reply = waiting_results.question(service, waiting)
            await send(interaction, Reply(reply.text, reply.rows, private=True))
            return
        if answer == "no":
            recorded_games.dispute(service, waiting)
            told = [
                "That result is withdrawn",
                f"{recorded_games.headline(service, waiting)} does not count.",
            ]
            reply = campaign_pages.signed(service, told)
        else:
            try:
                rolled = await self._roll(interaction, service, waiting, current, outcome_of)
            except _MaybeSameGame as doubt:
                await send(interaction, doubt.question)
                return
            reply = campaign_pages.aftermath(recorded_games.confirm(*rolled))
        await send_saved(interaction, reply)
        if interaction.message and not interaction.message.flags.ephemeral:
            live_card.answered(interaction)
