"""A Karasudo campaign that is played in rounds, through its cards."""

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
        """The battle is begun, and its first player concedes."""
        players = self.players(pairing)
        await players[0].tap("Play by chat", self.card(pairing))
        players = [self.in_thread(person) for person in players]
        if not pairing.against_bot:
            rosters = players[0].latest
            for person in players:
                menu = f"{person.actor.name}: bring"
                [entries] = [it["options"] for it in rosters.controls if menu in it["placeholder"]]
                await person.tick(*(it["label"] for it in entries[:2]), on=rosters, menu=menu)
            for person in players:
                await person("initiative")
        ended = await players[0]("battle concede")
        if not pairing.against_bot:
            await players[1].tap("Confirm", ended)
