"""The monkey in a campaign with rounds, where it also uses game masters, conditions and forces.

MONKEY_SEEDS and MONKEY_STEPS make a longer run, as in `test_monkey`.
"""

import os
import secrets
from random import Random

import pytest

from tests.cogs.test_monkey import HABITS, STEPS, Monkey, let_loose
from tests.support.club import Said
from tests.support.rounds import League
from umpire.board import scenario
from umpire.campaign import pairings, state, transfer
from umpire.engine import hiding

SEEDS = range(*map(int, os.environ.get("MONKEY_SEEDS", "0:6").split(":")))
SEASON_HABITS = HABITS | {
    "tap_new": 20, "tap_around": 16, "condition": 6, "rule": 12, "hide": 4, "force": 3, "roll": 1,
    "season": 6, "play_pairing": 4, "erase": 1.2, "restart": 1, "end": 1.5, "concede": 1.5, "idle": 0.3,
}  # fmt: skip


class SeasonMonkey(Monkey):
    habits = SEASON_HABITS

    def __init__(self, club, seed):
        super().__init__(club, seed)
        self.in_campaign, self.mapped = True, seed % 4 < 2
        self.home = club.channel
        self.unseen = set()
        """The names of the hidden models that have never been in sight."""
        self.lurkers = 0

    async def found_campaign(self):
        terms = {"points": self.pick([None, 2000]), "rounds": 3, "days": self.pick([None, 4])}
        await self.type(self.club.meg, "campaign new", name="Winter", game=self.game.key, **terms)
        for number, person in enumerate(self.people[: self.pick([2, 3, 4])]):
            await self.type(person, "campaign join", characters=self.forces[number % 2].title)
        await self.type(self.club.meg, "campaign round")

    def terms(self):
        terms = super().terms() | {"gm": self.sometimes(0.7, self.club.dan)}
        return terms | ({"scenario": "random"} if self.mapped and self.chance(0.5) else {})

    # What must hold

    def campaigns(self):
        kept, guild = self.club.store.campaigns, self.club.guild.id
        return {it.id: kept.get(guild, it.id) for it in kept.on_server(guild)}

    def check_battle(self):
        super().check_battle()
        for id, campaign in self.campaigns().items():
            # A game that has been recorded still counts.
            unplayed = [it for it in campaign.open_pairings if not pairings.waiting_result(campaign, it)]
            seated = [campaign.members[member] for it in unplayed for member in it.members]
            stuck = not campaign.ended and not self.club.store.campaigns.is_due(id, 0)
            if stuck and not all(member.playing for member in seated):
                self.found("a pairing waits on somebody who has left")
            between = campaign.season.days and campaign.rounds and not campaign.open_round
            if stuck and between and pairings.can_be_paired(campaign):
                self.found("a round has ended, and the next is not paired")
            transfer.forget_local_ids(campaign)
            if transfer.read(transfer.export(campaign).decode()) != campaign:
                self.found("a campaign's export does not read back")

    async def heard(self, person, did, said):
        if self.unseen and self.club.stored:
            battle = self.club.battle
            self.unseen &= {hiding.name_of(it) for it in battle.hidden} if not battle.result else set()
            shown = [Said(self.club, it) for it in self.messages()[-3:] if not it.is_ephemeral]
            shown += [said] * (person.id not in (battle.gm, self.club.dan.id))
            for it in shown:
                words = " ".join([it.text, *it.buttons, *it.options, *map(str, it.files.values())])
                if any(name in words for name in self.unseen):
                    self.found("a hidden model is named to a player")
        return await super().heard(person, did, said)

    async def restart(self):
        before = self.club._everything()
        await super().restart()
        if any(self.club._everything()[table] != before[table] for table in ("states", "events", "forces")):
            self.found("a restart changed a battle or a force")

    async def erase(self):
        person = self.somebody()
        await self.type(person, "privacy erase")
        if any(campaign.member(person.id) is not None for campaign in self.campaigns().values()):
            self.found("an erased member is still in a campaign")
        if str(person.id) in str(self.club._everything()):
            self.found("an erased member's id is still stored")

    # Tapping

    def messages(self, channel=None):
        return list(self.club.env.backend.messages.get((channel or self.club.channel).id, {}).values())

    def go_to(self, channel):
        self.club.channel = channel
        self.seen.clear()
        self.unseen.clear()
        for person in self.people:
            person.channel = channel

    async def follow(self, person, said, taps=4):
        """Taps on through whatever a reply offers."""
        for _ in range(taps):
            said.controls = [it for it in said.controls if it.get("custom_id") and it["type"] in (2, 3)]
            if said.box or not said.controls:
                break
            said = await self.use(person, said, *self.control(said))

    async def tap_around(self):
        person = self.pick([self.somebody(), self.pick(self.people)])
        if recent := [it for it in self.messages() if it.components and it.visible_to(person.id)][-5:]:
            await self.follow(person, Said(self.club, self.pick(recent)))

    async def tap_old(self):
        if self.seen:
            await super().tap_old()

    async def play_pairing(self):
        """Somebody uses a post in the campaign's home, and all follow them if that opens a thread."""
        was, channels = self.club.channel, self.club.env.backend.channels
        known, cards = set(channels), [Said(self.club, it) for it in self.messages(self.home)]
        if not (cards := [it for it in cards if "Play by chat" in it.buttons][-2:]):
            return
        self.go_to(self.home)
        card = self.pick(cards)
        players = [it for it in self.people if it.id in card.pings] or self.people
        await self.follow(self.pick(players), card, taps=6)
        made = [it for id, it in channels.items() if id not in known and it.is_thread]
        self.go_to(type(was)(self.club.env, self.club.guild, made[0]) if made else self.home)

    # Typing

    def ruler(self):
        masters = [it for it in self.people if it.id == self.club.battle.gm]
        return self.pick(masters if masters and self.chance(0.9) else self.people)

    def place(self):
        return self.pick([self.square(), self.model(), None])

    async def hide(self):
        self.lurkers += 1
        name, details = f"Lurker{self.lurkers}x", self.pick(self.forces[0].characters).details
        self.unseen.add(name)
        line, side = self.game.line(name, details), self.sometimes(0.5, self.side())
        await self.type(self.ruler(), "gm place", character=line, to=self.place(), hidden=True, side=side)

    async def rule(self):
        person, command = self.ruler(), self.pick(["place", "reveal", "edit", "order", "terrain", "panel"])
        name = f"gm {command}"
        if command == "panel":
            return await self.follow(person, await self.type(person, name))
        if command == "terrain":
            square = self.square()
            to = await self.suggested(person, name, "to", square=square)
            return await self.type(person, name, square=square, to=to or "wall")
        given = {"character": await self.suggested(person, name, "character") or self.model()}
        if command == "place":
            given |= {"to": self.place(), "hidden": self.pick([None, True, False])}
        elif command == "edit":
            given["profile"] = self.pick(self.forces[1].characters).details
        elif command == "order":
            given["action"] = await self.suggested(person, name, "action", **given) or "Move"
            given["target"] = await self.suggested(person, name, "target", 0.8, **given)
        return await self.type(person, name, **given)

    async def condition(self):
        person, model = self.pick([self.ruler(), self.somebody()]), self.model(able=self.chance(0.5))
        if self.chance(0.25):
            return await self.type(person, "condition remove", character=model)
        if self.club.battle.at_table and self.chance(0.2):
            return await self.type(person, "condition round")
        change = await self.suggested(person, "condition add", "change", character=model)
        name, rounds = self.pick(["Poisoned", "Dazed"]), self.pick([None, 1, 2])
        return await self.type(
            person, "condition add", character=model, name=name, change=change, rounds=rounds
        )

    async def roll(self):
        dice = f"d6+{self.pick(self.game.statistics)}"
        await self.type(self.somebody(), "roll", dice=dice, character=self.model())

    async def force(self):
        person = self.somebody()
        if not (name := await self.suggested(person, "force show", "name", 0.7)):
            lines = [self.game.line(f"My {it.name}", it.details) for it in self.pick(self.forces).characters]
            listed = ("mine.txt", "\n".join(["Force: My Band", *lines[:3]]).encode())
            await self.type(person, "character import", game=self.game.key, file=listed)
            return await self.follow(person, await self.type(person, "force build", game=self.game.key))
        if self.chance(0.4):
            return await self.type(person, "battle join", side=self.side(), characters="My Band")
        if self.chance(0.4):
            return await self.type(person, "campaign join", characters="My Band")
        return await self.type(person, f"force {self.pick(['show', 'export', 'remove'])}", name=name)

    async def season(self):
        meg, one, other = self.club.meg, self.pick(self.people), self.pick([*self.people, None])
        command, options = self.pick(
            [
                *[("round", {})] * 3,
                ("pair", {"player": one, "opponent": other}),
                ("season", {"points": self.pick([0, 300, 3000]), "days": self.pick([None, 0, 2])}),
                ("adjust", {"reason": "Why not", "number": self.last_game(), "result": "void"}),
                ("adjust", {"reason": "Why not", "player": one, "change": "removed"}),
                ("roster", {}),
                ("history", {}),
            ]
        )
        await self.follow(meg, await self.type(meg, f"campaign {command}", **options), taps=2)
        if self.chance(0.15):
            await self.club.wait(49)

    def last_game(self):
        history = [entry for campaign in self.campaigns().values() for entry in campaign.history]
        return max((n for n, it in enumerate(history, 1) if isinstance(it, state.GameEntry)), default=1)


@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_that_members_do_breaks_a_season(club, seed, monkeypatch):
    # Pairings and their scenarios are not drawn with the club's dice.
    monkeypatch.setattr(secrets, "randbits", Random(seed).getrandbits)
    await let_loose(SeasonMonkey(club, seed), STEPS)


async def test_a_season_that_was_started_early_pairs_its_next_round_as_the_first_ends(club):
    league = await League(club).start(club.ann, club.bob, rounds=3, days=7)
    await league.organiser("campaign round")
    await league.at_table(*league.campaign.open_pairings)
    assert len(league.campaign.rounds) == 2 and league.campaign.open_pairings


async def test_the_game_masters_panel_says_when_a_model_has_no_orders(club):
    field = next(iter(scenario.shipped("crusader")))
    await club.ann("battle new", game="crusader", mode="chat", scenario=field, gm=club.dan)
    await club.ann("battle join", side=club.battle.sides[0], characters="Breton Horse")
    panel = await club.dan.tap("Breton Horse", await club.dan("gm panel"))
    [*_, row, _, _] = (await club.dan.tap("Order…", panel)).message.components
    assert row["components"][0]["label"] == "Breton Horse can do nothing now"


async def test_skip_is_not_offered_where_nobody_could_press_it(club):
    await club.chat("karasudo", "Axel", "Brad", gm=club.bob)
    await club.ann.tap("Erase my data", await club.ann("privacy erase"))
    await club.wait(49)
    assert club.battle.waiting_on() == {club.bob.id}
    await club.bob("status")
    assert not any("Skip the overdue turn" in said.buttons for said in club.bob.messages())
