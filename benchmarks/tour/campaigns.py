"""The tour of a campaign with no rounds: its results, pages, corrections and end. Then /privacy."""

from functools import partial
from itertools import count

from benchmarks.tour.cases import (
    Case,
    Cases,
    Fill,
    Tap,
    agreed,
    asking,
    every_step,
    every_variety,
    follow,
    posted,
    suggestions,
    tapped,
    typed,
)
from cogs.ui import ids
from cogs.ui.campaigns.advance_buttons import ChooseAdvance, ShowAdvances
from cogs.ui.campaigns.campaign_ids import (
    ChooseCorrection,
    ChooseSubject,
    Correct,
    CountForCampaign,
    ShowEntry,
    ShowFighter,
    ShowPage,
    TellAccount,
)
from tests.support.loopback import Upload
from tests.support.loopback.table import Table, Typed, troops
from umpire.roster.forces import ready_made
from umpire.services.campaigns.service import ALL_FIT

SUGGESTS = ("campaign",)
WINTER = {"campaign": "Winter"}
_MORE_THAN_A_PAGE = 5


class Campaign:
    """Oli organises, on a server of their own, so that it is the only campaign there."""

    def __init__(self, table: Table, like: "Campaign | None" = None) -> None:
        """`like` is another campaign, whose people this one shares."""
        self.fake, self.game = table.fake, table.game
        self.channel = self.fake.channel(self.fake.guild())
        people = (like.ann, like.bob, like.oli) if like else map(self.fake.player, ("Ann", "Bob", "Oli"))
        self.ann, self.bob, self.oli = (it.at(self.channel) for it in people)
        self.record = Typed(self.ann, "campaign record", WINTER | {"opponent": self.bob, "result": "win"})
        self.hero = troops(self.game, 0)[0].name

    def new(self, **season) -> Typed:
        return Typed(self.oli, "campaign new", {"name": "Winter", "game": self.game.key, **season})

    async def enlist(self) -> None:
        for player, force in zip((self.ann, self.bob), ready_made(self.game), strict=False):
            await (await player.slash("campaign join", characters=force.title)).finished()

    def stranger(self, **permissions):
        """Return someone on a new server."""
        return self.fake.player("Meg", self.fake.channel(self.fake.guild()), **permissions)


async def cases(table: Table, found=None) -> Cases:
    """`found` is given the organiser and both players, and makes Winter in place of a new campaign."""
    it = Campaign(table)
    yield Case("/campaign new", lambda: Campaign(table).new().send())
    await (found(it.oli, it.ann, it.bob) if found else it.new().send())
    await it.enlist()
    for part in (_results, _pages, _corrections, _membership, _ending):
        async for case in part(table, it):
            yield case


async def _results(table: Table, it: Campaign) -> Cases:
    ann, bob, oli, game = it.ann, it.bob, it.oli, it.game
    confirm, dispute = (Tap(ids.AnswerResult, answer=answer) for answer in ("confirm", "dispute"))
    waiting = Typed(oli, "campaign confirm", WINTER)

    async def recorded():
        """Withdraw the result, as only so many may wait."""
        await (await dispute(ann, asked := await it.record.send())).finished()
        return asked

    yield Case("/campaign record", recorded)
    yield tapped(bob, it.record.send, dispute)
    yield tapped(bob, it.record.send, confirm)

    async def advanced():
        """It takes a new campaign each time, as a fighter soon has all the advances that there are."""
        new = Campaign(table, like=it)
        await new.new().send()
        await new.enlist()
        change = {"reason": "Training", "fighter": f"{it.hero} (Ann)", "change": "experience +4"}
        await Typed(new.oli, "campaign adjust", change).send()
        await follow(bob, new.record.send, confirm)
        return await posted(it.fake, new.channel, Tap(ShowAdvances))

    for case in every_step(ann, advanced, Tap(ShowAdvances), Tap(ChooseAdvance, option=1)):
        yield case
    await follow(bob, it.record.send, confirm)
    news, tellings = partial(posted, it.fake, it.channel, Tap(TellAccount)), count()
    yield tapped(ann, news, Tap(TellAccount))
    yield Case(
        "[account] box",
        lambda: follow(
            ann, news, Tap(TellAccount), Fill(TellAccount, f"We held for {next(tellings)} hours.")
        ),
    )

    async def fought():
        """Ann beats Bob through the bot, and the organiser lists the result."""
        await Typed(ann, "battle new", WINTER | {"game": game.key, "mode": "table"}).send()
        for side, player in (("Red", ann), ("Blue", bob)):
            await Typed(player, "battle join", {"side": side, "characters": ALL_FIT}).send()
        await Typed(bob, "battle concede", {}).send()
        return await waiting.send()

    async def friendly():
        other = Table(it.fake, game, guild=it.channel.guild)
        other.ann, other.bob = other.players = [ann.at(other.channel), bob.at(other.channel)]
        for step in (other.new(), other.join(0), other.join(1)):
            card = await step.send()
        return card

    yield tapped(oli, fought, Tap(ids.ConfirmBattle))
    yield tapped(oli, fought, Tap(ids.MakeFriendly), Tap(ids.MakeFriendly, sure=True))
    yield tapped(ann, friendly, Tap(CountForCampaign))
    for _ in range(_MORE_THAN_A_PAGE):
        await it.record.send()
    yield typed(waiting)
    yield tapped(oli, waiting.send, Tap(ids.ListResults))


async def _pages(table: Table, it: Campaign) -> Cases:
    ann = it.ann
    for command in ("campaign standings", "campaign tables", "campaign export"):
        yield typed(Typed(ann, command, WINTER))
    for command in ("campaign roster", "campaign history"):
        yield typed(step := Typed(ann, command, WINTER))
        async for case in every_variety(table, ann, step.send, ShowPage, ShowFighter, ShowEntry):
            yield case
    for case in suggestions(ann, it.fake, SUGGESTS, WINTER | {"fighter": it.hero}):
        yield case


async def _corrections(table: Table, it: Campaign) -> Cases:
    oli = it.oli
    yield typed(Typed(oli, "campaign adjust", WINTER | {"reason": "Painting", "player": it.ann, "points": 1}))
    yield typed(menus := Typed(oli, "campaign adjust", WINTER), note="as menus")
    async for case in every_variety(table, oli, menus.send, ChooseSubject):
        yield case
    players = partial(follow, oli, menus.send, Tap(ChooseSubject, subject="player"))
    for case in every_step(
        oli, players, Tap(ChooseCorrection, "Ann"), Tap(Correct), Fill(Correct, "Painting")
    ):
        yield case


async def _membership(_: Table, it: Campaign) -> Cases:
    join, leave = Typed(it.ann, "campaign join", WINTER), Typed(it.ann, "campaign leave", WINTER)
    await leave.send()
    yield typed(leave, first=join)
    await join.send()
    yield typed(join, first=leave)
    close, reopen = (Typed(it.oli, "campaign joining", WINTER | {"status": to}) for to in ("closed", "open"))
    yield typed(reopen, first=close)


async def _ending(_: Table, it: Campaign) -> Cases:
    ann, oli = it.ann, it.oli
    exported = (await Typed(ann, "campaign export", WINTER).send()).message.files[0].content
    end = Typed(oli, "campaign end", WINTER)

    async def imported(organiser):
        return await Typed(organiser, "campaign import", {"file": Upload("campaign.json", exported)}).send()

    def on_a_copy(command: str, **options):
        """Return a source that asks this of a copy of the campaign, on another server."""

        async def ask():
            await imported(manager.at(channel := it.fake.channel(it.fake.guild())))
            return await manager.at(channel).slash(command, **options)

        return ask

    async def reopened():
        await agreed(end)
        return await Typed(oli, "campaign reopen", WINTER).send()

    async def erased():
        sam = it.fake.player("Sam", it.channel)
        await Typed(sam, "campaign join", WINTER | {"characters": it.hero}).send()
        return await follow(sam, asking(sam, "privacy erase"), Tap(ids.EraseMember))

    manager = it.stranger(manage_guild=True)
    yield Case("/campaign import, with its download", lambda: imported(it.stranger()))
    yield typed(end)
    yield tapped(manager, on_a_copy("campaign end"), Tap(ids.EndCampaign))
    yield Case("/campaign reopen", reopened)
    yield typed(Typed(oli, "campaign delete", WINTER))
    yield tapped(manager, on_a_copy("campaign delete", **WINTER), Tap(ids.DeleteCampaign))
    yield typed(Typed(manager.at(it.channel), "privacy erase-server", {}))
    yield tapped(manager, on_a_copy("privacy erase-server"), Tap(ids.EraseServer))
    for command in ("privacy show", "privacy export", "privacy erase"):
        yield typed(Typed(ann, command, {}))
    yield Case("[erase]", erased)
