"""The buttons that confirm a campaign result, and the list of those that wait."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec import Struct

from cogs import drafts, places
from cogs.family import Family, Interaction, control
from cogs.ui import card, chronicle, controls, live_card, text
from cogs.ui.controls import Row
from cogs.ui.reply import Answer, Reply, heavy, send, send_saved, update
from umpire.campaign import aftermath, claims, results, telling
from umpire.campaign.aftermath import GameResult
from umpire.campaign.office import Office
from umpire.campaign.state import Fought, Waiting
from umpire.errors import Refusal
from umpire.store.battles import Sitting
from umpire.words import clip, listing

T = TypeVar("T")

_PAGE = 4
_DEALT_WITH = "That result has been dealt with already. /campaign history shows what counted."


class ResultsPage(Struct, tag="campaign results", forbid_unknown_fields=True):
    campaign: int
    page: int


def _either(users: list[int]) -> str:
    return listing([*(f"<@{user}>" for user in users[:3]), "the organiser"], "or")


def _answers(waiting: Waiting, yes: str, no: str, answer: str = "yes") -> Row:
    return [
        controls.button(yes, controls.route("claimed", waiting.id, answer), controls.GO),
        controls.button(no, controls.route("claimed", waiting.id, "no")),
    ]


def _asking(office: Office, waiting: Waiting) -> Reply:
    reply = chronicle.public(claims.question(office, waiting), room=1800)
    reply.text += f"\n{_either(claims.confirmers(office, waiting))}: is that right?"
    reply.rows = [_answers(waiting, "Confirm", "Dispute")]
    return reply


async def ask(interaction: Interaction, office: Office, waiting: Waiting) -> None:
    reply = _asking(office, waiting)
    reply.pings = claims.confirmers(office, waiting)
    await send_saved(interaction, reply)


def _listed_result(office: Office, waiting: Waiting, number: int) -> tuple[str, Row]:
    """Return a line and its buttons. A result too long to show whole is confirmed from its own message."""
    words = text.escape(" ".join(f"{line.rstrip('?')}." for line in claims.question(office, waiting)))
    row = _answers(waiting, f"Confirm {number}", f"Dispute {number}")
    if text.size(words) > 300:
        words = text.escape(clip(claims.headline(office, waiting), 140))
        row = [controls.button(f"Read {number}", controls.route("claimed", waiting.id, "read"))]
    who = _either(claims.confirmers(office, waiting))
    return f"{number}. {words}\n-# recorded <t:{waiting.at}:R>, for {who} to confirm", row


def _listed_battle(office: Office, id: int, number: int) -> tuple[str, Row]:
    if not (sitting := office.store.battles.by_id(id)):
        cure = "/battle new in its channel sets it aside for the host, and frees its fighters."
        return f"{number}. Battle {id} is damaged, and cannot be read. {cure}", []
    headline = text.escape(clip(card.headline(sitting.game, sitting.battle), 140))
    words = f"{number}. <#{sitting.channel}> {headline}"
    row = [controls.button(f"Make {number} a friendly", controls.route("friendly", id, sitting.version))]
    if sitting.battle.result:
        who = _either(results.confirmers_of(office.store, sitting, office.campaign))
        words += f"\n-# for {who} to confirm"
        confirm = controls.route("confirm", id, sitting.version)
        row.insert(0, controls.button(f"Confirm {number}", confirm, controls.GO))
    return words, row


def unsettled(interaction: Interaction, office: Office, page: int = 0) -> Reply:
    """List the open battles and waiting results, with the caller's own results first."""
    me, name = office.me, office.campaign.name
    items: list[Waiting | int] = [it for it in office.campaign.waiting if me in it.players]
    items += sorted(set(office.store.campaigns.away(office.id).values()))
    items += [it for it in office.campaign.waiting if me not in it.players]
    if not items:
        raise Refusal(f"{name} has no waiting result, and no battle that is unfinished or unconfirmed.")
    shown, next_page = controls.paged(enumerate(items, 1), page if page * _PAGE < len(items) else 0, _PAGE)
    listed = [
        _listed_battle(office, it, number) if isinstance(it, int) else _listed_result(office, it, number)
        for number, it in shown
    ]
    lines = [text.bold(f"Waiting results and open battles of {name}: {len(items)}")]
    rows = [row for _, row in listed]
    if next_page is not None:
        draft = drafts.save(interaction, ResultsPage(office.id, next_page))
        label = "More" if next_page else "Back to the start"
        rows.append([controls.button(label, controls.route("unsettled", draft))])
    return Reply("\n".join(lines + [words for words, _ in listed]), rows, private=True)


class _MaybeSameGame(Exception):
    def __init__(self, question: Reply) -> None:
        self.question = question


def _check_another_game(office: Office, waiting: Waiting, answer: str) -> None:
    """Raise a question if the game may have been counted already, unless `answer` says that it has not."""
    if (number := claims.same_game(office, waiting)) is None:
        return
    if answer != (another := f"not.{number}.{office.campaign.history[number].at}"):
        lines = [
            "Is this the same game?",
            f"Counted already: {telling.history(office.ledger, number)[0]}",
            f"Still waiting: {claims.headline(office, waiting)}",
            *claims.question(office, waiting)[1:],
        ]
        row = _answers(waiting, "Another game: count it", "The same game: withdraw it", another)
        raise _MaybeSameGame(Reply(chronicle.public(lines).text, [row], private=True))


def _check_another_battle(office: Office, sitting: Sitting, answer: str) -> None:
    """Raise a question if the battle may have been recorded by hand too, unless `answer` says otherwise."""
    if (number := claims.recorded_meanwhile(office, sitting)) is None:
        return
    if answer != (another := f"not.{number}.{office.campaign.history[number].at}"):
        lines = [
            "Is this the same game?",
            f"Counted already: {telling.history(office.ledger, number)[0]}",
            f"Still waiting: battle {sitting.id}, {card.headline(sitting.game, sitting.battle)}",
            f"If it is, ask {office.organiser} to make the battle a friendly, with /campaign confirm.",
        ]
        yes = controls.route("confirm", sitting.id, sitting.version, another)
        row = [controls.button("Another game: count it", yes, controls.GO)]
        raise _MaybeSameGame(Reply(chronicle.public(lines).text, [row], private=True))


class Confirming(Family):
    def _battle(self, interaction: Interaction, battle: str, version: str) -> tuple[Office, Sitting]:
        if self.store.battles.step_in(int(battle), version) is None:
            raise Refusal("That button is out of date. /campaign confirm has new ones.")
        sitting = self.store.battles.by_id(int(battle))
        if not sitting or sitting.battle.campaign is None:
            raise Refusal(_DEALT_WITH)
        return places.office_of(interaction, sitting.battle.campaign), sitting

    def _waiting(self, interaction: Interaction, id: str) -> tuple[Office, Waiting]:
        if (campaign := self.store.campaigns.with_result(int(id))) is None:
            raise Refusal(_DEALT_WITH)
        office = places.office_of(interaction, campaign)
        return office, next(it for it in office.campaign.waiting if it.id == int(id))

    async def _roll(
        self,
        interaction: Interaction,
        office: Office,
        subject: T,
        reload: Callable[[], tuple[Office, T]],
        outcome_of: Callable[[Office, T], GameResult],
    ) -> tuple[Office, T, Fought]:
        """Roll the aftermath on a worker thread, then load and check again. Start over if play moved on."""
        outcome = outcome_of(office, subject)
        while True:
            entries = len(office.campaign.history)
            game = await heavy(interaction, partial(self._aftermath, office, outcome), Answer.PUBLIC)
            office, subject = reload()
            outcome = outcome_of(office, subject)
            if len(office.campaign.history) == entries:
                return office, subject, game

    def _aftermath(self, office: Office, outcome: GameResult) -> Fought:
        return aftermath.run(office.ledger, outcome, self.bot.face, 0, office.now)

    @control("unsettled")
    async def turn_page(self, interaction: Interaction, draft: str) -> None:
        wanted = drafts.load(interaction, draft, ResultsPage)
        office = places.office_of(interaction, wanted.campaign)
        await update(interaction, unsettled(interaction, office, wanted.page))

    @control("confirm")
    async def confirm(self, interaction: Interaction, battle: str, version: str, answer: str = "") -> None:
        def outcome_of(office: Office, sitting: Sitting) -> GameResult:
            outcome = results.outcome_of(office, sitting)
            _check_another_battle(office, sitting, answer)
            return outcome

        def current() -> tuple[Office, Sitting]:
            office, sitting = self._battle(interaction, battle, version)
            if version != sitting.version:
                raise Refusal("The battle has changed since that result. Use /status for the present one.")
            return office, sitting

        office, sitting = current()
        if verdict := results.release_unfought(office, sitting, interaction.id):
            await send_saved(interaction, chronicle.public([verdict]))
            return
        try:
            office, sitting, game = await self._roll(interaction, office, sitting, current, outcome_of)
        except _MaybeSameGame as doubt:
            await send(interaction, doubt.question)
            return
        told = results.confirm_battle(office, sitting, game, interaction.id)
        await send_saved(interaction, chronicle.aftermath(told))

    @control("friendly")
    async def friendly(
        self, interaction: Interaction, battle: str, version: str = "", sure: str = ""
    ) -> None:
        office, sitting = self._battle(interaction, battle, version)
        if sure and version == sitting.version:
            heading = results.make_friendly(office, sitting, interaction.id)
            await send_saved(interaction, chronicle.signed(office, [heading]))
            return
        results.check_may_make_friendly(office, sitting)
        fighters = listing(model.name for model in sitting.battle.models if model.fighter is not None)
        lines = [
            f"Make battle {sitting.id} a friendly?",
            card.headline(sitting.game, sitting.battle),
            f"It will not count for {office.campaign.name}, and frees {fighters or 'no fighters'}. "
            "This cannot be undone.",
        ]
        yes = controls.route("friendly", battle, sitting.version, "yes")
        await send(interaction, chronicle.question(lines, "Make it a friendly", yes))

    @control("claimed")
    async def claimed(self, interaction: Interaction, id: str, answer: str) -> None:
        def outcome_of(office: Office, waiting: Waiting) -> GameResult:
            outcome = claims.outcome_of(office, waiting)
            _check_another_game(office, waiting, answer)
            return outcome

        current = partial(self._waiting, interaction, id)
        office, waiting = current()
        if answer == "read":
            reply = _asking(office, waiting)
            await send(interaction, Reply(reply.text, reply.rows, private=True))
            return
        if answer == "no":
            claims.dispute(office, waiting)
            told = ["That result is withdrawn", f"{claims.headline(office, waiting)} does not count."]
            reply = chronicle.signed(office, told)
        else:
            try:
                rolled = await self._roll(interaction, office, waiting, current, outcome_of)
            except _MaybeSameGame as doubt:
                await send(interaction, doubt.question)
                return
            reply = chronicle.aftermath(claims.confirm(*rolled))
        await send_saved(interaction, reply)
        if interaction.message and not interaction.message.flags.ephemeral:
            live_card.answered(interaction)
