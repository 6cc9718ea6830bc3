"""The organiser's private menus for /campaign adjust: what to correct, which one, and how."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from cogs.ui import controls, ids
from cogs.ui.campaigns import campaign_pages
from cogs.ui.campaigns.campaign_ids import ChooseCorrection, ChooseSubject, Correct, Subject
from cogs.ui.controls import Component
from cogs.ui.reply import Reply
from umpire.campaign import campaign_text, corrections, fighter_labels
from umpire.campaign.corrections import Offer
from umpire.campaign.state import GameEntry
from umpire.errors import Refusal
from umpire.services.campaigns.service import CampaignService

_SUBJECTS: dict[Subject, str] = {"game": "A game’s result", "fighter": "A fighter", "player": "A player"}


def start(service: CampaignService) -> Reply:
    lines = [
        f"What needs correcting in {service.campaign.name}?",
        "For points, removing someone or a new organiser, choose A player.",
    ]
    row = [controls.button(label, ChooseSubject(service.id, subject)) for subject, label in _SUBJECTS.items()]
    return Reply(campaign_pages.public(lines).text, [row], private=True)


def _menu(
    lines: list[str], at: ChooseSubject | ChooseCorrection, entries: Iterable[Component], back: ChooseSubject
) -> Reply:
    shown = controls.paged_options(entries, at.page, lambda it: it, lambda page: replace(at, page=page))
    words = campaign_pages.public(lines if shown else [*lines, "There are none yet."]).text
    rows = [controls.menu("Choose…", ids.Menu("adjust"), shown), [controls.button("Back", back)]]
    return Reply(words, rows, private=True)


def _games(service: CampaignService) -> Iterator[Component]:
    campaign = service.campaign
    for index in reversed(range(len(campaign.history))):
        if isinstance(game := campaign.history[index], GameEntry):
            label = f"#{index + 1} {campaign_text.game_result(campaign, game, game.winner)}"
            about = "Since corrected" if index in service.ledger.corrections else ""
            yield controls.option(label, ChooseCorrection(service.id, "game", index), about)


def subjects(service: CampaignService, at: ChooseSubject) -> Reply:
    id, top, names = service.id, ChooseSubject(service.id), fighter_labels.owners(service.campaign)
    if at.subject is None:
        return start(service)
    if at.subject == "game":
        return _menu(["Which game?"], at, _games(service), top)
    if at.subject == "player":
        members = (index for index, it in enumerate(service.campaign.members) if it.user)
        entries = (controls.option(names[it], ChooseCorrection(id, "player", it)) for it in members)
        return _menu(["Which player?"], at, entries, top)
    if at.owner is None:
        owners = sorted({it.owner for it in service.ledger.kept})
        entries = (controls.option(names[it], ChooseSubject(id, "fighter", 0, it)) for it in owners)
        return _menu(["Whose fighter?"], at, entries, top)
    entries = (
        controls.option(
            it.name,
            ChooseCorrection(id, "fighter", it.id),
            "Dead" if it.died is not None else "Retired" * it.retired,
        )
        for it in service.ledger.kept
        if it.owner == at.owner
    )
    return _menu(["Which fighter?"], at, entries, ChooseSubject(id, "fighter"))


def offered(service: CampaignService, subject: Subject, index: int) -> tuple[list[str], list[Offer]]:
    """Return the lines that describe a game, fighter or player, and the corrections that can be made."""
    campaign, ledger, names = service.campaign, service.ledger, fighter_labels.labels(service.campaign)
    if subject == "game":
        offers = corrections.for_game(ledger, index)
        return campaign_text.history(ledger, names, index, brief=True), offers
    if subject == "fighter" and index < len(names) and campaign.user_of(index):
        it = ledger.fighters[index]
        now = campaign_text.fighter_line(it, False) if it.serving else campaign_text.honour_line(ledger, it)
        return [names[index], now], corrections.for_fighter(ledger, it)
    if subject == "player" and index < len(campaign.members) and campaign.members[index].user:
        return [campaign.members[index].name], corrections.for_player(campaign, index)
    raise Refusal(f"That {subject} is no longer in {campaign.name}. Use /campaign adjust again.")


def choices(service: CampaignService, at: ChooseCorrection) -> Reply:
    (lines, offers), made = offered(service, at.subject, at.index), corrections.made(service.campaign)
    entries = (
        controls.option(it.label, Correct(service.id, at.subject, at.index, ids.name_id(it.words), made))
        for it in offers
    )
    return _menu([*lines, "What is to change?"], at, entries, ChooseSubject(service.id, at.subject))
