"""Good inputs for the fuzzer to start from, beside the shipped ones."""

from random import Random

from umpire.board import scenario
from umpire.campaign import aftermath, tables
from umpire.campaign.aftermath import GameResult, Part
from umpire.campaign.ledger import Ledger
from umpire.campaign.state import (
    Account,
    Campaign,
    CampaignMember,
    Change,
    Fall,
    Fighter,
    FighterAdjustment,
    Mark,
    NoteEntry,
    Pairing,
    PointsAdjustment,
    ResultCorrection,
    Round,
    Season,
    WaitingResult,
)
from umpire.engine import parse_condition
from umpire.referee.battlefields import choosing
from umpire.roster import forces

# Odd spellings that are worth spoiling. A game needs no entry here, or in SHEETS.
PROFILES = {
    "karasudo": [
        "2x Rin: Vigour 3, Agility=4, W:3 Aw3 S1 Health 7 Actions 2 K6 Chain armour +3; Shield, Matchlock +3",
        "- Oni: V9 A3 W3 Aw3 S1 Abilities: Club (iron) +3 Sling +1, range 8, Tough 2, Fear +1 (30 pts)",
    ],
    "samurai": ["Gate: door, 30 points", "1. Jiro: Hero Samurai with katana & fire arrows / two swords"],
    "joyous": [
        "Ur: Body=4 Armor 1, Weapon: Morning Star, Impact 4, magic, off-hand dagger, Traits: Headlong",
        "Ka: Body 3, unarmed, steel Shield (magical), Counter-strike and Disarm",
    ],
    "havoc": ['Seer: Move 5" MAD=2d6 RAT 3 RDF 2 damage 2 armor 1 range 24 inches, Magus, cost 40'],
    "crusader": [
        "Saxon Fyrd (8) Trained average poor 3 2 0 6 4 Light spear, shieldwall, 20",
        'Knights\t6\tElite\tgood\t-\t4\t3\t0\t9\t8"\tExtra Heavy\theavy cavalry',
        "Herd x2: 2 stands, Morale: Levy, T&L 5, Move 6, unarmoured, elephants, army list, Notes: frontage 2",
    ],
}
SHEETS = {
    "karasudo": 'Name,V,A,W,Aw,S,Armour,Weapons\nZoë,3,3,3,3,1,2,"Axe +2, Bow +1 range 9"\nRen,4,3,3,3,1,0,',
    "samurai": "My force;;\nName;Class;Bow;Kit;Qty;ID\nJiro;samurai;yes;axe;1;1\nTaro;ashigaru;0;;3;2\n",
    "joyous": "Name\tBody\tArmour\tWeapon\tImpact\tOff hand\nUr\t4\t1\tSword\t3\tdagger\nKa\t3\t0\tnone",
    "havoc": "|Model|MOV|MAD|RDF|DMG|ARM|Wounds|Points|\n|-|-|-|-|-|-|-|-|\n|Pike|5|2|2|3.0|2|1|30|\n",
    "crusader": "Unit,Stands,Morale,CS,T&L,Move,Armour,Notes\nFyrd,8,Trained,poor,6,4,Light,spear\n",
}
TITLES = ["# Mine\n", "Force: The Best\nTotal: 90 points\n"]
ROLLS = ["2d6+3", "4d6kh3 - 2d20kl", "3d6!", "10d6>=4", "d%", "(2d6+6)*5", "8d10 7+", "-(1000d2 x 3)"]
ROLLS += ["6#4d6r1kh3", "10d6 3+ reroll 1s and 2s", "3x 2d6ro<3>=7", "1d20+6 dex save", "d6 # DC 15"]
FACES = ["6 3 1 2 0 hit", "🎲 [6, 3, 1], then 2 and 10; miss"]
QUIET_HOURS = ["22-8", "10pm to 7:00 am", "none"]
CHANGES = ["dead", "experience +1", "xp -2", "misses 2 games", "remove Limp"]
STORY = """Name: Story
Game: samurai
Rounds: 6
Map:
. . . # . .
. . . + . .
. . . # . .
Object: B3 Iron key, 2 blows
Event: at round 2 - Rain.
Event: when Red enters D2, E1 to F1: A bell.
Side: Red
Zone: A1-A3
Model: B1 Aya: samurai
Goal: escort Aya to F1-F3
Goal: kill the enemy leader
Goal: carry off the leader of Blue
Side: Blue
Force: none
Zone: F1-F3
Door: D2 Gate, needs the Iron key, strength 3
Model: E1-E2 Porter x2
Hidden: at C3 Oni: hero
Reserve: round 3 at F1, F2 Late x2: ninja
Reserve: card 4 Kagero
Goal: protect the Gate
"""
DESCRIPTIONS = [
    "Jin: an old warrior with a katana and light armour",
    "Mara: a quick archer with a bow and a dagger",
    "Guards x3: veteran swordsmen with shields, in heavy armour",
    "Boss: a mounted hero, carrying a two-handed axe",
]
AMENDMENTS = {
    "karasudo": ["V4 A2", "Vigour: 5, Bow +2 range 12"],
    "samurai": ["bow"],
    "joyous": ["Body 6", "Armour=2, Headlong"],
    "havoc": ["MAD 3 / ARM 1"],
    "crusader": ["Move 8"],
}
SCENARIO_NAMES = ["random", "Random: a raid!", "random escorting", "hold"]
PLACES = ["C3", "c 3", "beside the well", "cover"]
ZONES = ["London", "America/New_York", "UTC"]


def profiles(game):
    shipped = [game.line(c.name, c.details) for force in forces.ready_made(game) for c in force.characters]
    described = ["Jin: an old warrior with a katana and light armour, Fearless (trait), trait: Poison 2"]
    return [*PROFILES.get(game.key, ()), game.example, *shipped, *described * (game.key in PROFILES)]


def force_files(game):
    rows = [f'{c.name};{c.copies};"{c.details}"' for c in forces.ready_made(game)[0].characters]
    sheets = ["\n".join(["Name;Qty;Profile", *rows]), *filter(None, [SHEETS.get(game.key)])]
    # The example may have the name of a ready-made character, and a force has each name once.
    lines = {forces.read_line(game, line)[0].name: line for line in profiles(game)[:5]}
    return [*sheets, *(title + "\n".join(lines.values()) for title in TITLES)]


def pasted_lists(game):
    """As chat messages and roster builders lay them out."""
    one, two, three = (forces.ready_made(game)[0].characters * 2)[:3]
    return [
        f"**Night Watch**\n\nLeaders\n- **Ulf**: {one.details}\n\nTroops\n1. Bo x2: {two.details}\n",
        f"```\n++ Night Watch ++\n\n+ Heroes +\n\nUlf: {one.details}\n\n2x Bo: {two.details}\n```",
        f"# Night Watch\n\nName: Ulf\nStats: {one.details}\n\nName: Bo\nProfile: {three.details}\n",
        *(f"{line}\nUlf: {one.details}" for line in descriptions(game)),
    ]


def descriptions(game):
    return DESCRIPTIONS if game.key in PROFILES else [game.example]


def amendments(game):
    return [*AMENDMENTS.get(game.key, ()), game.example, forces.ready_made(game)[1].characters[0].details]


def conditions(game):
    one, *others = parse_condition.examples(game)
    return [one, *others, f"{one}; takes 2 damage each round and can't act", "-1 action, lose 1 hp/turn"]


def named_rolls(game):
    profile = game.sheet(forces.ready_made(game)[0].characters[0].details).profile
    scores = game.scores(profile, game.fresh(profile, {it.name: it.default for it in game.settings}))
    names = [word for score in scores for word in (score.name, *score.aliases)]
    first = next(score.name for score in scores if score.value > 0)
    return [*(f"d10+{name}>=8" for name in names), f"({first})d6", f"3x {first} d6<=3 # {first}"]


def random_scenarios(game):
    return [choosing.scenario_text(game, name, Random(1), models=3) for name in choosing.RANDOM_NAMES]


def season(game):
    """A campaign with a budget, a round played, a round open and a result that waits."""
    made = campaign(game)
    played = made.history[0]
    played.round, played.underdog, played.underdog_pay = 0, 1, 5
    played.falls, played.accounts = [Fall(2, 1), Fall("Bandit", 0)], [Account(0, "We held the ford.")]
    made.season, made.fighters[0].paid = Season(200, 4, 7, 10**9), 20
    field = next(iter(scenario.shipped(game.key).values()), "")
    made.rounds = [
        Round(10**9, 0, [Pairing((0, 1), game=0)], closed=1),
        Round(10**9, 1, [Pairing((0, None), chased=(1, 0)), Pairing((1, None))], field, 10**9 + 9, income=30),
    ]
    made.waiting = [WaitingResult((0, 1), [Part(0, 0, False), Part(1, 1, True)], 0, 0, 10**9, 5)]
    return made


def campaign(game):
    """With an entry of every kind."""
    characters = forces.ready_made(game)[0].characters[:4]
    fighters = [Fighter(c.name, place % 2, c.details) for place, c in enumerate(characters)]
    members = [
        CampaignMember("Ann", 11),
        CampaignMember("Bob", 12),
        CampaignMember("Erased", None, playing=False),
    ]
    made = Campaign("Winter", game.key, 0, members, tables.shipped(game), fighters)
    parts = [Part(place, place % 2, fell=place > 1) for place in range(len(fighters))]
    limp, random = Mark("Limp", next(iter(game.statistics)), -1), Random(1)
    made.history = [
        aftermath.run(Ledger(made), GameResult(parts, 0), lambda sides: random.randint(1, sides), 0, 10**9),
        ResultCorrection(0, 1, at=10**9, by=0, reason="A slip"),
        FighterAdjustment(
            Change(0, ["gains Limp"], 3, 1, [limp], "Scar", 1, False, fighters[0].details), at=0, by=1
        ),
        PointsAdjustment(1, 2, at=0, by=0),
        NoteEntry("Begun", at=0, by=2),
    ]
    return made
