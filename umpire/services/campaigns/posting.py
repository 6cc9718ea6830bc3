"""Keeping track of a campaign's posts as they are sent. Each leaves the queue only once it has arrived."""

from umpire.campaign import schedule
from umpire.campaign.state import Post, new_id
from umpire.engine.state import BOT
from umpire.referee.rights import Member
from umpire.services.campaigns.service import CampaignService
from umpire.store import Store

_LATE = 3600
"""A round that is announced later than this has its time start again."""


def unasked(store: Store, guild: int, id: int, now: int) -> CampaignService:
    """Return the service for what the bot does on its own. Any entry is signed by the organiser."""
    service = CampaignService(store, guild, id, Member(BOT, ""), now)
    organiser = service.campaign.members[service.campaign.organiser]
    service.caller = Member(organiser.user or BOT, organiser.name)
    return service


def next_post(service: CampaignService) -> Post | None:
    """Return what is to be sent now. If that is a round or a deadline long held up, restart its time."""
    campaign, now = service.campaign, service.now
    post = next((it for it in campaign.posts if (it.kind == "lost") == campaign.home_lost), None)
    if post and (round := campaign.open_round) and post.about == len(campaign.rounds) - 1:
        if post.kind == "round" and now > round.at + _LATE:
            schedule.start_clock(campaign, round, now)
            service.save()
        elif post.kind == "deadline" and round.overdue and now > round.overdue + _LATE:
            round.overdue = now
            service.save()
    return post


def note_try(service: CampaignService, id: int, checksum: int) -> None:
    """Record that a post is about to be sent, so that it is looked for before it is sent again."""
    for post in service.campaign.posts:
        if post.id == id:
            post.tried = service.now, checksum
    service.save()


def note_sent(service: CampaignService, id: int) -> None:
    service.campaign.posts = [post for post in service.campaign.posts if post.id != id]
    service.save()


def note_home_lost(service: CampaignService, channel: int | None) -> None:
    """Hold the posts, and queue word to the organiser, unless the home has moved from that channel."""
    campaign = service.campaign
    if campaign.home == channel:
        campaign.home_lost = True
        campaign.posts.append(Post("lost", new_id()))
        service.save()


def silence(store: Store, id: int) -> None:
    """Stop waking a campaign that cannot be read."""
    store.campaigns.set_alarm(id, None)
