"""The tour of a campaign's rounds and pairing cards, and of a solo campaign."""

from functools import partial

from benchmarks.tour.campaigns import Campaign
from benchmarks.tour.cases import Case, Cases, Tap, asking, every_step, follow, posted, tapped, typed
from cogs.ui.campaigns.season_ids import (
    AnswerTableGame,
    BringFighters,
    PairRound,
    PlayPairing,
    RecordPairing,
    SettlePairing,
    SettleRound,
    TickTableGame,
)
from cogs.ui.campaigns.solo_ids import ChooseRecruit, EnlistAnother, StartSolo
from cogs.ui.forces.ids import ChooseEnlisting, EnlistForce
from tests.support.loopback.messages import until
from tests.support.loopback.table import Table, Typed
from umpire import limits

_SEASON = {"points": limits.POINTS // 100, "rounds": 6, "days": 7}


async def cases(table: Table) -> Cases:
    """Little of a season can be done twice, so most cases start one of their own, with the same people."""
    fake, first = table.fake, Campaign(table)
    ann, oli = first.ann, first.oli

    async def founded() -> Campaign:
        it = Campaign(table, like=first)
        await it.new(**_SEASON).send()
        return it

    async def enlisted() -> Campaign:
        await (it := await founded()).enlist()
        return it

    async def paired() -> Campaign:
        it = await enlisted()
        await Typed(it.oli, "campaign round", {}).send()
        await posted(fake, it.channel, Tap(PlayPairing))
        return it

    def organising(stage, command: str, **options):
        async def ask():
            return await (await stage()).oli.slash(command, **options)

        return ask

    async def card():
        return await posted(fake, (await paired()).channel, Tap(PlayPairing))

    async def rosters():
        home = (await follow(ann, card, Tap(PlayPairing))).channel
        thread = await until(
            lambda: next((it for it in fake.rest.channels.values() if it.parent == home), None), "the thread"
        )
        return await posted(fake, thread, Tap(BringFighters))

    async def brought():
        shown = await rosters()
        menu = next(it for it in shown.controls if it["placeholder"].startswith("Ann"))
        return await ann.select(shown, *(it["value"] for it in menu["options"]), menu=menu["custom_id"])

    for case in every_step(
        ann, organising(founded, "campaign season"), Tap(ChooseEnlisting), Tap(EnlistForce)
    ):
        yield case
    yield Case("/campaign round, pairing", organising(enlisted, "campaign round"))
    yield tapped(oli, organising(enlisted, "campaign season"), Tap(PairRound))
    yield Case("/campaign pair", organising(paired, "campaign pair", player=ann))
    yield tapped(ann, card, Tap(PlayPairing))
    yield Case("[bring fighters]", brought)
    yield tapped(ann, card, Tap(RecordPairing), Tap(AnswerTableGame, answer="first"))
    settling = partial(follow, oli, organising(paired, "campaign round"), Tap(SettleRound, how="show"))
    yield tapped(oli, settling, Tap(SettlePairing, verdict="draw"))
    yield tapped(oli, settling, Tap(SettleRound, how="end"))

    it = await paired()
    yield typed(overview := Typed(it.oli, "campaign round", {}))
    yield typed(Typed(it.oli, "campaign season", {"days": 5}))
    yield typed(Typed(it.ann, "mygames", {}), note="with a pairing")
    yield tapped(oli, overview.send, Tap(SettleRound, how="show"))
    panel = Tap(RecordPairing), Tap(TickTableGame), Tap(AnswerTableGame, answer="switch")
    for case in every_step(ann, asking(it.ann, "campaign round"), *panel):
        yield case
    async for case in _solo(table):
        yield case


async def _solo(table: Table) -> Cases:
    fake, player = table.fake, table.fake.player("Sol")
    game, force = Tap(StartSolo, game=table.game.key), Tap(StartSolo, name_id=bool)

    def help_():
        return player.at(fake.channel(fake.guild())).slash("help")

    async def begun():
        """Return the buttons of a solo campaign whose player has points to spend."""
        here = player.at((await follow(player, help_, Tap(StartSolo), game, force)).channel)
        await Typed(here, "campaign season", {"points": _SEASON["points"]}).send()
        return await follow(here, asking(here, "help"), Tap(StartSolo), game)

    yield tapped(player, help_, Tap(StartSolo))
    yield tapped(player, help_, Tap(StartSolo), game, note="its forces")
    yield tapped(player, help_, Tap(StartSolo), game, force, note="starting")
    yield tapped(player, begun, Tap(PlayPairing), note="against the bot")
    for case in every_step(player, begun, Tap(ChooseRecruit), Tap(EnlistAnother)):
        yield case
