"""Keeping track of a campaign's posts as they are sent. Each leaves the queue only once it has arrived."""

from collections.abc import Callable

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


class Sending:
    """One run of a campaign's posts. A campaign may be megabytes, so it is saved only once for each."""

    def __init__(self, store: Store, guild: int, id: int, now: Callable[[], int]) -> None:
        self.store, self.guild, self.id, self.now = store, guild, id, now
        self._loaded: tuple[CampaignService, int] | None = None
        self._sent: set[int] = set()

    def load(self) -> CampaignService:
        """Return the campaign as it stands. It is read again only if the database has been written to."""
        if not self._loaded or self._loaded[1] != self.store.campaigns.writes:
            self._loaded = unasked(self.store, self.guild, self.id, self.now()), self.store.campaigns.writes
        service = self._loaded[0]
        service.now = self.now()
        service.campaign.posts = [post for post in service.campaign.posts if post.id not in self._sent]
        return service

    def note_try(self, id: int, checksum: int) -> None:
        """Record that a post is about to be sent, so that it is looked for before it is sent again."""
        service = self.load()
        for post in service.campaign.posts:
            if post.id == id:
                post.tried = service.now, checksum
        self._save(service)

    def note_sent(self, id: int) -> None:
        """Take a post off the queue. That is saved with the next one's try, or by `finish`."""
        self._sent.add(id)

    def finish(self) -> None:
        if self._sent:
            self._save(self.load())

    def _save(self, service: CampaignService) -> None:
        self.store.campaigns.save(self.id, service.campaign)
        self._loaded, self._sent = (service, self.store.campaigns.writes), set()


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
