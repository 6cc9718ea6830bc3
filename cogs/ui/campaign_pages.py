"""A campaign's pages. What does not fit in the message comes whole as a file.

Standings, the roster and the history touch no store, so that they can be drawn on a worker thread.
"""

from collections.abc import Container

import discord

from cogs.support import context
from cogs.support.base import Interaction
from cogs.ui import controls, ids, text
from cogs.ui.reply import Reply, Upload
from umpire.campaign import campaign_text
from umpire.campaign.ledger import DRAW, WIN
from umpire.services.campaigns.service import CampaignService

Block = list[str]
"""A heading, and the lines under it."""


def _formatted(blocks: list[Block]) -> list[str]:
    return [line for heading, *rest in blocks for line in (text.bold(heading), *map(text.escape, rest))]


def public(block: Block, small_print: str = "", room: int = text.MESSAGE) -> Reply:
    foot = f"\n{text.small([small_print])}" if small_print else ""
    words = text.fit(_formatted([block]), room - text.size(foot), "/campaign history has them all.")
    return Reply(words + foot)


def signed(service: CampaignService, block: Block) -> Reply:
    return public(block, f"{service.campaign.name} · {service.caller.name}")


def latest_entry(service: CampaignService, *remarks: str) -> Reply:
    return signed(service, [*campaign_text.latest(service.campaign), *remarks])


def question(block: Block, label: str, yes: ids.Control) -> Reply:
    """Ask privately before something is ended or destroyed."""
    words = public([*block, "If not, dismiss this message."]).text
    return Reply(words, [[controls.button(label, yes, controls.DANGER)]], private=True)


def aftermath(told: Block) -> Reply:
    return public(told, "house rules: the aftermath and its tables")


def standings(service: CampaignService, note: str = "") -> Reply:
    campaign = service.campaign
    heading = f"{campaign.name}: {'final standings' if campaign.ended else 'standings'}"
    organiser = campaign.members[campaign.organiser].name
    small_print = f"house rule: {WIN} for a win and {DRAW} for a draw · organised by {organiser}"
    if campaign.closed and not campaign.ended:
        small_print += " · closed to new players"
    if note:
        small_print += f" · {note}"
    lines = campaign_text.standings(service.ledger) or ["Nobody has joined yet."]
    return public([heading, *lines], small_print)


def _message_or_file(interaction: Interaction, name: str, blocks: list[Block]) -> Reply:
    lines, may_upload = _formatted(blocks[:100]), context.may_upload(interaction)
    reply = Reply(text.fit(lines, text.MESSAGE, "The file has them all." if may_upload else ""), private=True)
    if may_upload and (len(blocks) > 100 or reply.text != "\n".join(lines)):
        reply.uploads.append(Upload(name, "\n".join("\n  ".join(block) for block in blocks).encode()))
    return reply


def roster(
    interaction: Interaction, service: CampaignService, player: discord.User | None, away: Container[int]
) -> Reply:
    ledger, campaign = service.ledger, service.campaign
    only = campaign.player(player.id, f"{player.display_name} is") if player else None
    members = [index for index, it in enumerate(campaign.members) if it.playing and only in (None, index)]
    blocks = [[f"{campaign.name}: the roster"]]
    for member in sorted(members, key=lambda index: index != campaign.member(interaction.user.id)):
        points = ledger.force_points(member)
        lines = [
            line
            for it in ledger.force(member)
            for line in campaign_text.fighter_lines(ledger, it, it.id in away)
        ]
        blocks.append([campaign.members[member].name + (f", {points:,} points" if points else ""), *lines])
    if dead := campaign_text.roll_of_honour(ledger, only):
        blocks.append(["Roll of honour", *dead])
    return _message_or_file(interaction, "roster.txt", blocks)


def history(interaction: Interaction, service: CampaignService) -> Reply:
    numbers = reversed(range(len(service.campaign.history)))
    blocks = [[f"{service.campaign.name}: the history, latest first"]]
    blocks += [campaign_text.history(service.ledger, number) for number in numbers]
    return _message_or_file(interaction, "history.txt", blocks)
