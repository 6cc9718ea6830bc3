"""A Karasudo campaign that is played in rounds, through its cards."""

from discord.ext import tasks

from cogs.ui import controls, ids
from tests.support.campaigns import Season
from tests.support.club import Person, Said
from umpire.campaign.pairings import title


class League(Season):
    def __init__(self, club):
        super().__init__(club)
        self.people = {}

    async def start(self, *people, **terms):
        self.begun = await self.organiser("campaign new", name="Winter", game="karasudo", **terms)
        for person in people:
            await self.join(person)
        return self

    async def join(self, person):
        self.people[person.id] = person
        said = await person("campaign join", characters="Axel, Goro, Brad, Kuma")
        assert "Enlisted" in said, said

    async def wait(self, hours):
        """Let time pass, with the bot looking once an hour, as days of five-minute ticks are slow."""
        for cog in self.club.env.bot.cogs.values():
            for loop in vars(cog).values():
                if isinstance(loop, tasks.Loop) and loop.minutes:
                    loop.change_interval(hours=1)
        await self.club.wait(hours)

    @property
    def campaign(self):
        store = self.club.store.campaigns
        return store.get(self.club.guild.id, store.on_server(self.club.guild.id)[0].id)

    @property
    def titles(self):
        campaign = self.campaign
        return [title(campaign, it) for it in campaign.open_pairings]

    def players(self, pairing):
        return [self.people[self.campaign.members[member].user] for member in pairing.members]

    def posts(self, words, channel=None):
        """The public messages whose first line has these words, oldest first."""
        person = self.organiser.at(channel or self.club.channel)
        return [said for said in person.messages() if words in said.verdict and not said.private]

    def card(self, pairing):
        return [it for it in self.posts(title(self.campaign, pairing)) if "Play by chat" in it.buttons][-1]

    def in_thread(self, person):
        """The same person, in the thread that was made last."""
        thread = max(it.id for it in self.club.env.backend.channels.values() if it.is_thread)
        handle = type(self.club.channel)(
            self.club.env, self.club.guild, self.club.env.backend.channels[thread]
        )
        return Person(self.club, person.actor, handle)

    def direct_messages(self):
        backend = self.club.env.backend
        private = [id for id, channel in backend.channels.items() if channel.guild_id is None]
        return [Said(self.club, it) for id in private for it in backend.messages.get(id, {}).values()]

    async def at_table(self, pairing):
        """The first player wins, and nobody falls."""
        one, other = self.players(pairing)
        panel = await one.tap("We played at a table", self.card(pairing))
        return await other.tap("Confirm", await one.tap(" won", panel))

    async def by_chat(self, pairing):
        """The battle is played out by Suggest, and its result confirmed."""
        players = self.players(pairing)
        await players[0].tap("Play by chat", self.card(pairing))
        players = [self.in_thread(person) for person in players]
        if not pairing.against_bot:
            rosters = players[0].latest
            for person in players:
                menu = f"{person.actor.name}: bring"
                [entries] = [it["options"] for it in rosters.controls if menu in it["placeholder"]]
                await person.tick(*(it["label"] for it in entries[:1]), on=rosters, menu=menu)
            for person in players:
                await person("initiative")
        last = await play_out(*players)
        if not pairing.against_bot:
            await next(it for it in players if it is not last).tap("Confirm")


async def play_out(*players):
    """Play their channel's battle to its end as Umpire would, and return who took the last step."""
    battles = players[0].club.store.battles
    while not (stored := battles.latest(players[0].channel.id)).battle.result:
        person = next(it for it in players if it.id in stored.battle.waiting_on())
        # What Suggest's Play it sends, which spares a tap a turn.
        button = controls.button("Play it", ids.SimpleCommand(stored.id, stored.version, "as suggested"))
        await person._use(person.latest, button["custom_id"], None)
    return person
