"""Starting a campaign of one, against the bot."""

from itertools import count

from umpire.campaign.state import Season
from umpire.engine.game import Game
from umpire.errors import Refusal
from umpire.limits import POINTS
from umpire.referee.rights import Member
from umpire.roster import costs
from umpire.roster.forces import Force
from umpire.services.campaigns.service import CampaignService, check_server, create, find_id
from umpire.store import Store
from umpire.store.battles import Channel
from umpire.text.words import fold

ROUNDS = 8


def running(store: Store, guild: int, caller: Member, game: Game, now: int) -> CampaignService | None:
    """Return the caller's unfinished solo campaign of this game."""
    check_server(guild)
    own = {id for _, id in store.campaigns.of_member(caller.id, guild)}
    for id in (it.id for it in store.campaigns.on_server(guild) if it.id in own and not it.ended):
        campaign = store.campaigns.readable(guild, id)
        if campaign and campaign.game == game.key and campaign.closed and campaign.has_rounds:
            playing = [it.user for it in campaign.members if it.playing]
            if playing == [caller.id]:
                return CampaignService(store, guild, id, caller, now)
    return None


def start(
    store: Store, place: Channel, caller: Member, game: Game, force: Force, now: int
) -> CampaignService:
    """Make a campaign that is closed to others, with the force enlisted. If that is refused, save nothing."""
    guild, cost = place.guild, costs.total(game, force.characters)
    if cost > POINTS:
        raise Refusal(f"That force costs {cost:,}, and a budget is {POINTS:,} at most. Choose another.")
    taken = {fold(it.name) for it in store.campaigns.on_server(guild)}
    # It is not named after its player, as the name goes into battles' logs, which outlast an erasure.
    names = (f"Solo {game.title}{f' {n}' if n > 1 else ''}" for n in count(1))
    name = next(name for name in names if fold(name) not in taken)
    season = Season(points=cost, rounds=ROUNDS)
    with store.db.atomic():
        made = create(store, guild, caller, name, game, season=season, home=place.channel, now=now)
        service = CampaignService(store, guild, find_id(store, guild, made.name, exact=True), caller, now)
        service.campaign.closed = True
        service.join(force.characters)
    return service
