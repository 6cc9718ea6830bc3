"""What else goes on while a crowd plays: a campaign's rounds, and backups. Each can say what is wrong."""

import asyncio
from collections import Counter

from tests.support.loopback.crashes import audit
from tests.support.loopback.messages import MESSAGE, UPDATE
from tests.support.loopback.table import Typed, reading, troops
from umpire.campaign import transfer
from umpire.campaign.state import GameEntry
from umpire.store.campaigns import Campaigns


class Rounds:
    """Four players record and confirm their paired games, season after season."""

    def __init__(self, fake, game):
        self.fake, self.game = fake, game
        self.channel = fake.channel(fake.guild())
        self.organiser = fake.player("Oli", self.channel)
        people = [fake.player(name, self.channel) for name in ("Ann", "Bob", "Cat", "Dan")]
        self.players = {it.user.id: it for it in people}
        self.confirmed = set()
        """The ids of the pairings whose confirmation was acknowledged."""

    def campaigns(self):
        with reading(self.fake.database) as db:
            kept, guild = Campaigns(db), self.channel.guild.id
            return [kept.get(guild, id) for id in sorted(it.id for it in kept.on_server(guild))]

    async def open(self):
        while not any(it.rounds for it in self.campaigns()):
            await self._step()

    async def keep_going(self):
        while True:
            await self._step()

    async def _step(self):
        *_, campaign = [None, *(campaigns := self.campaigns())]
        if not campaign or campaign.ended:
            terms = {"name": f"Season {len(campaigns)}", "game": self.game.key, "rounds": 30, "days": 7}
            await Typed(self.organiser, "campaign new", terms).send()
        elif late := [it for user, it in self.players.items() if campaign.member(user) is None]:
            await Typed(late[0], "campaign join", {"characters": troops(self.game, 0)[0].name}).send()
        elif not campaign.rounds:
            await (await self.organiser.slash("campaign round")).finished()
        elif campaign.open_pairings:
            await self._play(campaign, campaign.open_pairings[0])
        else:
            # After a kill the next round waits for the bot's clock, or for this.
            await (await self.organiser.slash("campaign round")).finished()
            await asyncio.sleep(0.02)

    async def _play(self, campaign, pairing):
        one, other = (self.players[campaign.members[member].user] for member in pairing.members)
        if campaign.waiting:
            asked = await Typed(other, "campaign confirm", {}).send()
        else:
            asked = await Typed(one, "campaign record", {"opponent": other, "result": "draw"}).send()
        reply = await other.click(
            asked, next(it["label"] for it in asked.controls if "Confirm" in it["label"])
        )
        if reply.kind in (MESSAGE, UPDATE) and not reply.refused:
            self.confirmed.add(pairing.id)

    def wrong(self):
        settled = set()
        for campaign in self.campaigns():
            paired = {it.game: it.id for round in campaign.rounds for it in round.pairings if not it.is_open}
            games = {at for at, entry in enumerate(campaign.history) if isinstance(entry, GameEntry)}
            if games != paired.keys():
                yield f"the games of {campaign.name} are not those of its pairings"
            settled.update(paired.values())
            transfer.forget_local_ids(campaign)
            if transfer.read(transfer.export(campaign).decode()) != campaign:
                yield f"{campaign.name} does not read back"
        yield from (f"the result of pairing {id} is lost" for id in self.confirmed - settled)
        cards = Counter(
            control["custom_id"]
            for message in self.fake.messages(self.channel)
            for control in message.controls
            if control.get("label") == "Play by chat" and not message.private
        )
        yield from (f"{id} is posted {times} times" for id, times in cards.items() if times > 1)


class Backups:
    """A manager has the running bot back its database up, which it does before it erases her server."""

    def __init__(self, fake, game):
        self.fake, self.game = fake, game
        self.manager = fake.player("Meg", fake.channel(fake.guild()), manage_guild=True)
        self.whole = self.cut_short = 0

    async def open(self):
        await self.manager.slash("character add", game=self.game.key, profile=self.game.example)

    async def keep_going(self):
        while True:
            await self.open()
            asked = await (await self.manager.slash("privacy erase-server")).finished()
            await (await self.manager.click(asked, "Erase this server’s data")).finished()
            await asyncio.sleep(0.05)

    def wrong(self, acknowledged):
        """Each finished copy must hold what was `acknowledged` before it began. They are then deleted."""
        files = sorted(self.fake.folder.glob("backups/*"), key=lambda it: it.stat().st_mtime_ns)
        copies = [it for it in files if it.suffix == ".bak"]
        self.whole += len(copies)
        self.cut_short += any(it.suffix == ".part" for it in files)
        for copy in copies[-1:]:
            yield from (f"{copy.name}: {fault}" for fault in audit(copy, acknowledged))
        for file in self.fake.folder.glob("backups/*"):
            file.unlink()
