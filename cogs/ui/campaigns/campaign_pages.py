"""A campaign's messages, and its lists in pages that fit a phone.

The lists touch no store, so that they can be drawn on a worker thread.
"""

from collections.abc import Container, Sequence
from functools import partial
from itertools import groupby

import discord
from msgspec.structs import replace

from cogs.ui import controls, ids, text
from cogs.ui.campaigns import advance_buttons
from cogs.ui.campaigns.campaign_ids import ShowEntry, ShowFighter, ShowPage
from cogs.ui.controls import Row
from cogs.ui.reply import Reply, Upload
from umpire.campaign import budget, campaign_text, fighter_labels, news, rankings
from umpire.campaign.ledger import DRAW, WIN, FighterStatus, Ledger
from umpire.errors import Refusal
from umpire.services.campaigns.service import CampaignService
from umpire.text import lookup
from umpire.text.words import clip

SCORING = f"house rule: {WIN} for a win and {DRAW} for a draw · {rankings.TIE_RULE}"
_FIGHTERS, _ENTRIES, _PLACES = 12, 6, 12
"""How many of each a page holds."""

Block = list[str]
"""A heading, and the lines under it."""


def formatted(blocks: list[Block]) -> list[str]:
    return [line for heading, *rest in blocks for line in (text.bold(heading), *map(text.escape, rest))]


def public(block: Block, small_print: str = "", room: int = text.MESSAGE) -> Reply:
    foot = f"\n{text.small([small_print])}" if small_print else ""
    words = text.fit(formatted([block]), room - text.size(foot), "/campaign history has them all.")
    return Reply(words + foot)


def signed(service: CampaignService, block: Block) -> Reply:
    return public(block, f"{service.campaign.name} · {service.caller.name}")


def latest_entry(service: CampaignService, *remarks: str) -> Reply:
    return signed(service, [*campaign_text.latest(service.campaign), *remarks])


def question(block: Block, label: str, yes: ids.Control, theirs: str = "") -> Reply:
    """Ask privately before something is ended or destroyed. `theirs` is as for `text.advice`."""
    heading, *rest = block
    lines = [text.advice(line, theirs) for line in rest]
    words = text.fit([text.bold(heading), *lines, "If not, dismiss this message."], text.MESSAGE)
    return Reply(words, [[controls.button(label, yes, controls.DANGER)]], private=True)


def aftermath(told: Block) -> Reply:
    return public(told, "house rules: the aftermath and its tables")


def _page(things: int, size: int, at: ShowPage) -> tuple[slice, str, Row]:
    """Return the part of a list that a page shows, the words for that page, and the buttons that turn it."""
    pages = max(1, -(-things // size))
    page = min(at.page or 0, pages - 1)
    buttons = [controls.button("Previous", replace(at, page=page - 1))] if page else []
    if page + 1 < pages:
        buttons.append(controls.button("Next", replace(at, page=page + 1), controls.PRIMARY))
    which = f" ({page + 1} of {pages})" if pages > 1 else ""
    return slice(page * size, (page + 1) * size), which, buttons


def _file_button(at: ShowPage) -> Row:
    return [controls.button("All as a file", replace(at, page=None))]


def _as_file(name: str, blocks: list[Block]) -> Reply:
    content = "\n".join("\n  ".join(block) for block in blocks).encode()
    return Reply(text.bold(blocks[0][0]), uploads=[Upload(name, content)], private=True)


def _private(blocks: list[Block], rows: list[Row], advice: str = "The menu shows each in full.") -> Reply:
    return Reply(text.fit(formatted(blocks), text.MESSAGE, advice), rows, private=True)


def standings(service: CampaignService, note: str = "", page: int = 0) -> Reply:
    campaign, table = service.campaign, rankings.rankings(service.ledger)
    shown, which, buttons = _page(len(table), _PLACES, ShowPage(service.id, "standings", page))
    heading = f"{campaign.name}: {'final standings' if campaign.ended else 'standings'}{which}"
    small_print = f"{SCORING} · organised by {campaign.organiser_name}"
    if campaign.closed and not campaign.ended:
        small_print += " · closed to new players"
    if note:
        small_print += f" · {note}"
    lines = [campaign_text.standing(service.ledger, it) for it in table[shown]] or ["Nobody has joined yet."]
    reply = public([heading, *lines], small_print)
    reply.rows = [buttons] if buttons else []
    return reply


def _in_roster_order(service: CampaignService, only: int | None) -> list[FighterStatus]:
    """List the serving fighters by owner, with the caller's first and leavers' last, and then the others."""
    members, me = service.campaign.members, service.me

    def order(it: FighterStatus) -> tuple[int, ...]:
        return (0, it.owner != me, not members[it.owner].playing, it.owner) if it.serving else (1,)

    return sorted((it for it in service.ledger.fighters if only in (None, it.owner)), key=order)


def _roster_blocks(
    ledger: Ledger, fighters: Sequence[FighterStatus], away: Container[int], profiles: bool
) -> list[Block]:
    blocks = []
    for owner, force in groupby(fighters, lambda it: it.owner if it.serving else None):
        if owner is None:
            blocks.append(["Roll of honour", *(campaign_text.honour_line(ledger, it) for it in force)])
            continue
        member, cost = ledger.campaign.members[owner], ledger.force_cost(owner)
        block = [member.name + (f", {cost}" if cost else "") + ", has left" * (not member.playing)]
        block += filter(None, [budget.left_line(ledger, owner)])
        for it in force:
            block.append(campaign_text.fighter_line(it, it.id in away))
            if profiles:
                block += [it.as_fielded(ledger.game).details, *map(str, it.marks[3:])]
        blocks.append(block)
    return blocks


def roster_page(service: CampaignService, at: ShowPage, away: Container[int]) -> Reply:
    ledger, fighters = service.ledger, _in_roster_order(service, at.member)
    heading = f"{service.campaign.name}: the roster"
    if at.page is None:
        return _as_file("roster.txt", [[heading], *_roster_blocks(ledger, fighters, away, profiles=True)])
    if not fighters:
        return Reply(f"{text.bold(heading)}\nNo fighters yet. /campaign join enlists some.", private=True)
    shown, which, buttons = _page(len(fighters), _FIGHTERS, at)
    names, owners = fighter_labels.labels(service.campaign), fighter_labels.owners(service.campaign)
    cards = [
        controls.option(names[it.id], ShowFighter(service.id, it.id, at.page, at.member), owners[it.owner])
        for it in fighters[shown]
    ]
    rows = [controls.menu("A fighter’s card: profile, deeds, scars…", ids.Menu("fighter"), cards)]
    blocks = _roster_blocks(ledger, fighters[shown], away, profiles=False)
    return _private([[heading + which], *blocks], [*rows, buttons + _file_button(at)])


def roster(service: CampaignService, player: discord.User | None, away: Container[int]) -> Reply:
    only = service.campaign.member(player.id) if player else None
    if player and only is None:
        raise Refusal(f"{player.display_name} is not playing in {service.campaign.name}.")
    return roster_page(service, ShowPage(service.id, "roster", 0, only), away)


def fighter_card(service: CampaignService, fighter: int, choice: Row, back: ShowPage | None = None) -> Reply:
    """Draw a fighter's card. `choice` has the buttons of any advance that the caller can still change."""
    button = controls.button("Back" if back else "The roster", back or ShowPage(service.id, "roster"))
    return _private(
        news.fighter_card(service.ledger, fighter), [choice, [button]], "/campaign history has the rest."
    )


def card_of(service: CampaignService, typed: str, player: discord.User | None) -> partial[Reply]:
    """Find a fighter by name, and return the work of drawing its card. The caller's own comes first."""
    campaign, kept = service.campaign, service.ledger.kept
    owner = campaign.member(player.id) if player else service.me
    own = lookup.exactly(typed, (it for it in kept if it.owner == owner), lambda it: it.name)
    what = f"fighter in {campaign.name}"
    id = own[0].id if own else fighter_labels.find_exact(campaign, typed, [it.id for it in kept], what)
    return partial(fighter_card, service, id, advance_buttons.for_fighter(service, id))


def history(service: CampaignService, page: int | None = 0) -> Reply:
    ledger, names = service.ledger, fighter_labels.labels(service.campaign)
    numbers, at = range(len(service.campaign.history))[::-1], ShowPage(service.id, "history", page)
    heading = f"{service.campaign.name}: the history, latest first"
    if page is None:
        return _as_file(
            "history.txt", [[heading], *(campaign_text.history(ledger, names, n) for n in numbers)]
        )
    if not numbers:
        return _private([[heading, "Nothing has happened yet."]], [])
    shown, which, buttons = _page(len(numbers), _ENTRIES, at)
    blocks = [campaign_text.history(ledger, names, number, brief=True) for number in numbers[shown]]
    entries = [
        controls.option(block[0], ShowEntry(service.id, number, page))
        for number, block in zip(numbers[shown], blocks, strict=True)
    ]
    rows = [controls.menu("One entry in full, with its dice…", ids.Menu("entry"), entries)]
    short = [[clip(line, 200) for line in block] for block in blocks]
    return _private([[heading + which], *short], [*rows, buttons + _file_button(at)])


def entry(service: CampaignService, number: int, page: int) -> Reply:
    block = campaign_text.history(service.ledger, fighter_labels.labels(service.campaign), number)
    back = ShowPage(service.id, "history", page)
    return _private([block], [[controls.button("Back", back), *_file_button(back)]], "The file has them all.")
