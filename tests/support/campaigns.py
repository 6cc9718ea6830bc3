"""A Karasudo campaign, with Ann and Bob in it."""

from tests.support.club import Person
from tests.support.karasudo import RED_FIRST

DEAD, LIMP, LAID_UP, NO_HARM = (1, 1), (2, 3, 1), (4, 4), (6, 6)


class Season:
    def __init__(self, club):
        self.club = club
        self.organiser = club.member("Oli")

    async def begin(self):
        await self.organiser("campaign new", name="Winter", game="karasudo")
        await self.club.ann("campaign join", characters="Axel, Goro")
        await self.club.bob("campaign join", characters="Brad, Kuma")
        return self

    async def record(self, one, other, result, dice=(), **options):
        given = {name: value for name, value in options.items() if value}
        asked = await one("campaign record", opponent=other, result=result, **given)
        self.club.dice.load(*dice)
        return await other.tap("Confirm", asked)

    async def end(self, person=None, **options):
        person = person or self.organiser
        return await person.tap("End the campaign", await person("campaign end", **options))

    async def make_friendly(self):
        asked = await self.organiser.tap("a friendly", await self.organiser("campaign confirm"))
        return await self.organiser.tap("Make it a friendly", asked)

    async def adjust(self, **options):
        return await self.organiser("campaign adjust", reason="Because", **options)

    async def battle(self, mode, red, blue):
        """Ann has the first turn of a chat game."""
        if mode == "chat":
            return await self.club.chat("karasudo", red, blue, RED_FIRST, campaign="Winter")
        return await self.club.table("karasudo", red, blue, campaign="Winter")

    async def in_full(self, person, book, **options):
        """The roster with its profiles, or the history with its dice, as its file has it."""
        file = await person.tap("All as a file", await person(f"campaign {book}", **options))
        return file.files[f"{book}.txt"].decode()

    async def exported(self):
        return (await self.organiser("campaign export")).files["campaign.json"]

    def abroad(self, person):
        """The same user, on another server."""
        guild = self.club.env.create_guild("Abroad")
        return Person(self.club, guild.add_member(person.actor.user), guild.create_text_channel("general"))
