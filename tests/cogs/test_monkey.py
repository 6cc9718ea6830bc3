"""Five members tap and type at random. Whatever they do, the bot answers and the battle can go on.

MONKEY_SEEDS=20:60 and MONKEY_STEPS=300 make a longer run. A seed fixes the game, mode, map and campaign.
"""

import os
import random
import re
from collections import deque

import pytest

from cogs.ui import ids
from cogs.ui.cards import step_messages
from cogs.ui.cards.card_menus import stamp_of
from tests.support.club import Said, shown
from umpire.board import grid, scenario
from umpire.engine.state import BOT
from umpire.games.registry import GAMES
from umpire.roster import forces
from umpire.services.campaigns.service import ALL_FIT

SEEDS = range(*map(int, os.environ.get("MONKEY_SEEDS", "0:20").split(":")))
STEPS = int(os.environ.get("MONKEY_STEPS", "60"))
BROKEN = ("Something went wrong", "That counted, but", "could not be", "Not all of your data")
# Controls that are offered today though nobody can use them. Delete each line as it is mended.
EXCUSED = (
    "is full. Bring fewer", "on two sides", "no fit fighters", "You are not playing in", "already unhurt",
    "nothing to undo", "went back to its campaign", "State fewer",
)  # fmt: skip
HABITS = {
    "tap_new": 46, "tap_old": 6, "attack": 6, "move": 3, "act": 6, "done": 3, "initiative": 2, "wound": 4,
    "heal": 3, "remove": 2, "undo": 4, "handover": 2, "concede": 0.7, "bot": 1.5, "join": 2.5, "umpire": 0.5,
    "end": 0.5, "skip": 1.5, "erase": 0.7, "look": 5, "campaign": 2, "restart": 0.1,
    "idle": 1, "reopen": 0.5,
}  # fmt: skip


def drawn_for(stored, message):
    """Tell whether a message has a control for this version of the battle."""
    controls = [control for row in message.components for control in row["components"]]
    entries = [option["value"] for control in controls for option in control.get("options", ())[:1]]
    used = map(ids.decode, [*(control["custom_id"] for control in controls), *entries])
    return any(isinstance(it, ids.OnBattle) and (it.battle, it.version) == stamp_of(stored) for it in used)


class Monkey:
    habits = HABITS

    def __init__(self, club, seed):
        self.club, self.random = club, random.Random(seed)
        club.dice.random.seed(seed)
        self.game = list(GAMES.values())[seed % len(GAMES)]
        self.mode = "table" if seed % 3 == 2 else "chat"
        self.mapped, self.in_campaign = seed % 2 == 1, seed % 7 in (3, 6)
        self.people = [club.ann, club.bob, club.cat, club.dan, club.meg]
        self.forces = forces.ready_made(self.game)
        self.seen = deque(maxlen=40)
        """Copies of messages, as on phones left open."""
        self.trail, self.findings = [], {}

    async def run(self, steps):
        if self.in_campaign:
            await self.found_campaign()
        for _ in range(steps):
            if not self.club.stored or (self.club.battle.result and self.chance(0.3)):
                await self.open()
            elif not self.club.battle.started and self.chance(0.25):
                await self.begin()
            elif self.club.battle.result and self.club.battle.gm and self.chance(0.3):
                await self.join(*(person for person in self.people if person.id == self.club.battle.gm))
            else:
                await getattr(self, self.random.choices(list(self.habits), self.habits.values())[0])()
            self.check_battle()

    async def found_campaign(self):
        await self.type(self.club.meg, "campaign new", name="Winter", game=self.game.key)

    # What must hold

    def found(self, what):
        self.findings.setdefault(what, "\n    ".join(self.trail[-6:]))

    def check_battle(self):
        if not self.club.stored or (battle := self.club.battle).result:
            return
        squares = [model.square for model in battle.models if model.present and model.square]
        if len(squares) != len(set(squares)):
            self.found("two models share a square")
        if not battle.started:
            return
        waiting, people = battle.waiting_on(), battle.players.keys() - {BOT}
        if BOT in waiting:
            self.found("the bot has not taken its turn")
        if not battle.at_table and not waiting & people:
            self.found("a running chat battle waits on nobody")
        if not any(model.player != BOT and not model.conceded for model in battle.models):
            self.found("a running battle has no person in it")

    async def heard(self, person, did, said):
        """Checks a reply, and often follows where it leads."""
        self.trail.append(f"{person.actor.name}: {did} -> {'a box' if said.box else said.words[:200]!r}")
        if any(words in said.words for words in BROKEN):
            self.found(said.verdict)
        if said.box:
            return await self.fill(person, said)
        if said.controls:
            self.seen.append((person, said))
        if "Agree" in said.buttons and self.chance(0.85):
            asked = [other for other in self.people if other.id in said.pings]
            await self.use(self.pick(asked or self.people), said, "Agree", said.find("Agree")[0], None)
        elif said.buttons in (["Enter dice"], ["Erase my data"]):
            await self.use(person, said, said.buttons[0], said.find(said.buttons[0])[0], None)
        return said

    # Choosing

    def chance(self, share):
        return self.random.random() < share

    def pick(self, things):
        return self.random.choice(list(things))

    def sometimes(self, share, value):
        return value if self.chance(share) else None

    def somebody(self):
        """Mostly whoever is waited on, or else a player."""
        battle = self.club.battle
        users = self.pick([battle.waiting_on()] * 6 + [battle.players] * 3 + [()])
        return self.pick([person for person in self.people if person.id in users] or self.people)

    def model(self, able=False):
        battle = self.club.battle
        models = (able and self.chance(0.8) and battle.able()) or battle.models
        return self.pick(models).name if models else "Nobody"

    def side(self):
        return self.pick([*self.club.battle.sides * 3, "Green"])

    def recruits(self):
        if self.club.battle.campaign is not None and self.chance(0.8):
            return ALL_FIT
        force = self.pick(self.forces)
        return self.pick([force.title, *(c.name + self.pick(["", "", " x2"]) for c in force.characters)])

    def square(self):
        column, row = self.pick([m.square for m in self.club.battle.models if m.square] or [(2, 2)])
        return grid.name(tuple(max(0, at + self.random.randint(-2, 2)) for at in (column, row)))

    def faces(self):
        return " ".join(str(self.random.randint(1, 6)) for _ in range(self.pick([1, 1, 1, 2, 2, 4])))

    def dice(self):
        return self.sometimes(0.2 if self.club.battle.at_table else 0.01, self.faces())

    async def suggested(self, person, command, option, share=1, **filled):
        if self.chance(share):
            return self.pick(await person.suggestions(command, option, **filled) or [None])
        return None

    # Tapping

    async def use(self, person, on, label, id, value):
        assert all(map(ids.decode, [id, *(value or ())]))
        said = await person._use(on, id, value)
        if said.box and not on.message.visible_to(person.id):
            # It was tried from another member's private card, where simcord takes no box.
            return said
        return await self.heard(person, f"taps {label} [{id} {value or ''}]", said)

    async def fill(self, person, opened):
        if not self.club.stored:
            return opened
        held = opened.box["components"][0]["component"].get("value") or ""
        if re.search("is not a|Leave out", opened.box["components"][0].get("description") or ""):
            # The box holds dice that were refused, and adding to them would never mend that.
            held = ""
        answers = {
            ids.JoinModal: [self.side(), self.recruits()],
            ids.EnterDice: [held + self.faces()],
            ids.UsePanel: [held + self.faces()],
        }
        kind = type(ids.decode(opened.box["custom_id"]))
        fields = [row["component"] for row in opened.box["components"]]
        values = answers.get(kind) or [self.answer(field) for field in fields if field["type"] == 4]
        await self.heard(person, f"fills {values}", await person.fill(opened, *values))
        return opened

    def answer(self, field):
        """What the box holds or suggests, or else anything."""
        typed = self.pick([field.get("value"), field.get("placeholder"), self.model(), self.square()])
        return (typed or "Axel")[: field["max_length"]]

    def control(self, on):
        control = self.pick(on.controls)
        if control.get("label") in ("Undo", "Status", "Log"):
            control = self.pick(on.controls)
        if control["type"] == 2:
            return control["label"], control["custom_id"], None
        entry = self.pick(control["options"])
        return entry["label"], control["custom_id"], [entry["value"]]

    async def tap_new(self):
        """A current control that is refused to one member is tried by all. It must work for somebody."""
        person, stored = self.somebody(), self.club.stored
        messages = reversed(self.club.env.backend.messages[self.club.channel.id].values())
        current = (m for m in messages if m.visible_to(person.id) and drawn_for(stored, m))
        if not (message := next(current, None)):
            return await self.type(person, "status")
        card = Said(self.club, message)
        label, id, value = self.control(card)
        players_first = sorted(
            self.people, key=lambda p: (p is not person, p.id not in stored.battle.players)
        )
        refusals = []
        for tapper in players_first:
            said = await self.use(tapper, card, label, id, value)
            if not said.private or said.controls or said.files or self.club.stored.step != stored.step:
                return None
            if label == "Dice" and said.words == shown(self.sums()):
                return None
            refusals.append(said.verdict)
        if not any(words in refusal for words in EXCUSED for refusal in refusals):
            self.found(f"“{label}” is offered, but can only fail: {refusals[0]}")
        return None

    def sums(self):
        stored = self.club.stored
        return step_messages.sums(stored, self.club.env.bot.battle_service.recent(stored))

    async def tap_old(self):
        owner, old = self.pick(self.seen)
        await self.use(owner if old.private else self.somebody(), old, *self.control(old))

    # Typing

    async def type(self, person, command, /, **options):
        given = {name: value for name, value in options.items() if value is not None}
        spelt = " ".join(f"{k}:{v.actor.name if v in self.people else v}" for k, v in given.items())
        return await self.heard(person, f"/{command} {spelt}", await person(command, **given))

    def terms(self):
        field = self.pick(scenario.shipped(self.game.key)) if self.mapped else None
        options = {"game": self.game.key, "mode": self.mode, "scenario": field}
        return options | {"gm": self.sometimes(0.15, self.pick(self.people))}

    async def open(self):
        club, host = self.club, self.pick(self.people)
        if self.in_campaign:
            if club.stored and club.battle.campaign is not None:
                await self.confirm()
            for number, person in enumerate(self.people[:3]):
                await self.type(person, "campaign join", characters=self.forces[number % 2].title)
        options = self.terms()
        await self.type(host, "battle new", campaign="Winter" if self.in_campaign else None, **options)
        if not club.stored or club.battle.result:
            await self.type(host, "battle new", **options)
        sides = club.battle.sides or ["Red", "Blue", "Green"]
        players = self.people[: self.pick([0, 1, 2, 2, 2, 2, 3, 3])]
        for number, person in enumerate(players):
            await self.type(
                person, "battle join", side=sides[number % len(sides)], characters=self.recruits()
            )
        if len(players) == 1:
            await self.type(players[0], "battle bot", side=sides[1])

    async def begin(self):
        if len(self.club.battle.sides_fighting()) < 2:
            await self.join()
        for person in self.people:
            if person.id in self.club.battle.players and not self.club.battle.started:
                await self.type(person, "initiative")

    async def idle(self):
        """Nobody does anything, so that round limits are reached."""
        for _ in range(self.pick([3, 30])):
            if self.club.battle.able():
                await self.type(self.somebody(), "done")

    async def attack(self):
        person, attacker = self.somebody(), self.model(able=True)
        await self.type(
            person,
            "attack",
            attacker=attacker,
            target=await self.suggested(person, "attack", "target", attacker=attacker) or self.model(),
            weapon=await self.suggested(person, "attack", "weapon", 0.3, attacker=attacker),
            modifiers=await self.suggested(person, "attack", "modifiers", 0.3),
            dice=self.dice(),
        )

    async def move(self):
        to = self.pick([self.square(), self.model(), None])
        await self.type(self.somebody(), "move", character=self.model(able=True), to=to, dice=self.dice())

    async def act(self):
        person, given = self.somebody(), {"character": self.model(able=True)}
        given["action"] = await self.suggested(person, "act", "action", **given) or "Move"
        target = await self.suggested(person, "act", "target", 0.8, **given)
        choice = await self.suggested(person, "act", "choice", 0.3, **given)
        await self.type(person, "act", target=target, choice=choice, dice=self.dice(), **given)

    async def done(self):
        await self.type(self.somebody(), "done", character=self.sometimes(0.4, self.model(able=True)))

    async def initiative(self):
        await self.type(self.somebody(), "initiative", dice=self.dice(), deployment=self.sometimes(0.1, True))

    async def wound(self):
        person, amount = self.somebody(), self.pick([None, 1, 2, 3, 6, 20])
        modifiers = await self.suggested(person, "wound", "modifiers", 0.3)
        await self.type(person, "wound", character=self.model(), amount=amount, modifiers=modifiers)

    async def heal(self):
        fallen = [model.name for model in self.club.battle.models if model.state.out]
        name = self.pick([*fallen, self.model()])
        await self.type(self.somebody(), "heal", character=name, amount=self.pick([None, 2, 20]))

    async def remove(self):
        await self.type(self.somebody(), "battle remove", character=self.model(able=self.chance(0.5)))

    async def undo(self):
        await self.type(self.somebody(), "undo")

    async def handover(self):
        whose = self.sometimes(0.3, self.somebody())
        await self.type(self.somebody(), "battle handover", member=self.pick(self.people), player=whose)

    async def concede(self):
        await self.type(self.somebody(), "battle concede", side=self.sometimes(0.4, self.side()))

    async def bot(self):
        characters, whose = self.sometimes(0.4, self.recruits()), self.sometimes(0.2, self.somebody())
        await self.type(self.somebody(), "battle bot", side=self.side(), characters=characters, player=whose)

    async def join(self, person=None):
        await self.type(
            person or self.pick(self.people), "battle join", side=self.side(), characters=self.recruits()
        )

    async def umpire(self):
        await self.type(self.somebody(), "battle umpire", member=self.pick(self.people))

    async def end(self):
        await self.type(self.somebody(), "battle end", winner=self.sometimes(0.6, self.side()))

    async def reopen(self):
        await self.type(
            self.somebody(), "battle reopen", number=self.sometimes(0.3, self.random.randint(1, 3))
        )

    async def skip(self):
        for _ in range(self.pick([1, 1, 3]) if self.club.stored.due else 0):
            await self.club.wait(49)
            battle = self.club.battle
            others = [p for p in self.people if p.id in battle.players.keys() - battle.waiting_on()]
            await self.type(self.pick(others or self.people), self.pick(["battle skip"] * 3 + ["status"]))
        await self.type(self.pick(self.people), "battle claim")

    async def erase(self):
        await self.type(self.somebody(), "privacy erase")

    async def look(self):
        commands = ["status"] * 4 + ["map", "battle log", "mygames", "privacy export", "privacy show"]
        await self.type(self.somebody(), self.pick(commands))

    async def confirm(self):
        person = self.pick(self.people)
        said = await self.type(person, "campaign confirm")
        if said.controls:
            await self.use(person, said, *self.control(said))

    async def campaign(self):
        if not self.in_campaign:
            return
        person, command = (
            self.pick(self.people),
            self.pick(["roster", "standings", "history", "leave", "join"]),
        )
        if self.chance(0.3):
            await self.confirm()
        elif self.chance(0.3):
            other, result = self.pick(self.people), self.pick(["win", "draw", "loss"])
            said = await self.type(person, "campaign record", opponent=other, result=result)
            if said.controls:
                await self.use(other, said, *self.control(said))
        else:
            await self.type(person, f"campaign {command}")

    async def restart(self):
        await self.club.restart()


async def let_loose(monkey, steps):
    watch = monkey.club.watch_writes()
    try:
        await monkey.run(steps)
    finally:
        # pytest shows this if the test fails.
        print(*monkey.trail, sep="\n")
    assert watch.writes and not watch.strays
    assert not monkey.findings, "\n".join(f"FOUND {what}\n    {how}" for what, how in monkey.findings.items())


@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_that_members_do_breaks_a_battle(club, seed):
    await let_loose(Monkey(club, seed), STEPS)
