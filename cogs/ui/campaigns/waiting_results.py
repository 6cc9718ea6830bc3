"""The messages about campaign results that wait to be confirmed."""

from msgspec import Struct

from cogs.support import drafts
from cogs.support.base import Interaction
from cogs.ui import controls, ids, text
from cogs.ui.campaigns import campaign_pages
from cogs.ui.cards import card
from cogs.ui.controls import Row
from cogs.ui.reply import Reply
from umpire.campaign.state import WaitingResult
from umpire.errors import Refusal
from umpire.services.campaigns import recorded_games, results
from umpire.services.campaigns.service import CampaignService
from umpire.text.words import clip, listing

_PAGE = 4


class ResultsPage(Struct, tag="campaign results", forbid_unknown_fields=True):
    campaign: int
    page: int


def _confirmers(users: list[int]) -> str:
    return listing([*(f"<@{user}>" for user in users[:3]), "a neutral organiser"], "or")


def answer_buttons(
    waiting: WaitingResult, yes: str, no: str, other_than: ids.CountedGame | None = None
) -> Row:
    return [
        controls.button(yes, ids.AnswerResult(waiting.id, "confirm", other_than), controls.GREEN),
        controls.button(no, ids.AnswerResult(waiting.id, "dispute")),
    ]


def question(service: CampaignService, waiting: WaitingResult) -> Reply:
    reply = campaign_pages.public(recorded_games.question(service, waiting), room=1800)
    reply.text += f"\n{_confirmers(recorded_games.confirmers(service, waiting))}: is that right?"
    reply.rows = [answer_buttons(waiting, "Confirm", "Dispute")]
    return reply


def _listed_result(service: CampaignService, waiting: WaitingResult, number: int) -> tuple[str, Row]:
    """Return a line and its buttons. A result too long to show whole is confirmed from its own message."""
    lines = recorded_games.question(service, waiting)
    words = text.escape(" ".join(f"{line.rstrip('?')}." for line in lines))
    row = answer_buttons(waiting, f"Confirm {number}", f"Dispute {number}")
    if text.size(words) > 300:
        words = text.escape(clip(recorded_games.headline(service, waiting), 140))
        row = [controls.button(f"Read {number}", ids.AnswerResult(waiting.id, "read"))]
    who = _confirmers(recorded_games.confirmers(service, waiting))
    return f"{number}. {words}\n-# recorded <t:{waiting.at}:R>, for {who} to confirm", row


def _listed_battle(service: CampaignService, id: int, number: int) -> tuple[str, Row]:
    if not (stored := service.store.battles.by_id(id)):
        advice = "/battle new in its channel sets it aside for the host, and frees its fighters."
        return f"{number}. Battle {id} is damaged, and cannot be read. {advice}", []
    headline = text.escape(clip(card.headline(stored.game, stored.battle), 140))
    words = f"{number}. <#{stored.channel}> {headline}"
    row = [controls.button(f"Make {number} a friendly", ids.MakeFriendly(id, stored.version))]
    if stored.battle.result:
        who = _confirmers(results.confirmers_of(service.store, stored, service.campaign))
        words += f"\n-# for {who} to confirm"
        confirm = ids.ConfirmBattle(id, stored.version)
        row.insert(0, controls.button(f"Confirm {number}", confirm, controls.GREEN))
    return words, row


def unsettled(interaction: Interaction, service: CampaignService, page: int = 0) -> Reply:
    """List the open battles and waiting results, with the caller's own results first."""
    me, name = service.me, service.campaign.name
    items: list[WaitingResult | int] = [it for it in service.campaign.waiting if me in it.players]
    items += sorted(set(service.store.campaigns.in_battle(service.id).values()))
    items += [it for it in service.campaign.waiting if me not in it.players]
    if not items:
        raise Refusal(f"{name} has no waiting result, and no battle that is unfinished or unconfirmed.")
    page = controls.page_or_first(page, len(items), _PAGE)
    shown, next_page = controls.paged(enumerate(items, 1), page, _PAGE)
    listed = [
        _listed_battle(service, it, number) if isinstance(it, int) else _listed_result(service, it, number)
        for number, it in shown
    ]
    lines = [text.bold(f"Waiting results and open battles of {name}: {len(items)}")]
    rows = [row for _, row in listed]
    if next_page is not None:
        draft = drafts.save(interaction, ResultsPage(service.id, next_page))
        label = "More" if next_page else "Back to the start"
        rows.append([controls.button(label, ids.ListResults(draft))])
    return Reply("\n".join(lines + [words for words, _ in listed]), rows, private=True)
