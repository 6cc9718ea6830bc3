"""Each reader, and what must hold of whatever it accepts."""

from contextlib import contextmanager, suppress
from functools import partial

from tests.fuzz import mutation, samples
from tests.fuzz.engine import Reader
from umpire import limits
from umpire.board import scenario
from umpire.campaign import adjusting, aftermath, campaign_text, tables, transfer
from umpire.campaign.aftermath import GameResult, Part
from umpire.campaign.ledger import Ledger
from umpire.campaign.state import FighterAdjustment
from umpire.dice import notation
from umpire.dice.sources import TableDice
from umpire.engine import briefing
from umpire.engine import modifiers as stating
from umpire.engine.state import Mode
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.referee import reminders
from umpire.referee.applying import new_battle
from umpire.referee.rights import Member
from umpire.roster import files, forces
from umpire.text import lookup, zones


@contextmanager
def accepted():
    """Once an input is accepted, even a refusal is a fault."""
    try:
        yield
    except Refusal as refusal:
        raise AssertionError(refusal) from refusal


def _reads_back(game, character):
    with accepted():
        assert game.write(game.read(character.details)[0]) == character.details
        again, _ = forces.read_line(game, forces.exported_line(game, character))
        assert (again.name, again.details) == (character.name, character.details)


def check_profile(game, line):
    with suppress(Refusal):
        _reads_back(game, forces.read_line_or_details(game, line.partition(":")[2], "Target")[0])
    _reads_back(game, forces.read_line(game, line)[0])


def check_modifiers(known, typed):
    stated = stating.read(typed, known)
    with accepted():
        assert stating.read(stating.spell(stated, known), known) == stated


def check_setting(setting, typed):
    assert setting.read(typed) in setting.allowed


def check_quiet_hours(typed):
    assert set(reminders.read_quiet(typed)) <= set(range(24))


def check_change(game, typed):
    campaign = samples.campaign(game)
    ledger = Ledger(campaign)
    campaign.history.append(
        FighterAdjustment(adjusting.change(ledger, ledger.fighters[0], typed), at=0, by=0)
    )
    _lives_on(campaign)


def check_roll(typed):
    def face(sides):
        return (sides + 1) // 2

    rolled = notation.roll(typed, face)
    assert len(rolled.detail(600)) <= 600
    if len(rolled.expression) <= notation.ROLL_LENGTH:
        with accepted():
            assert notation.roll(rolled.expression, face).total == rolled.total


def check_faces(typed):
    dice = TableDice(typed)
    assert set(dice.take(4, 6)) <= set(range(1, 7)) and 1 <= dice.take(1, 10)[0] <= 10
    assert dice.draw({"hit": 1, "miss": 1, "gone": 0}) != "gone"
    dice.finish()


def check_scenario(typed):
    read = scenario.read(typed)
    with accepted():
        assert read.terms_in("round") and all(scenario_side.zone for scenario_side in read.sides)
        names = [scenario_side.name for scenario_side in read.sides]
        assert [lookup.find(name, names, "side") for name in names] == names
    if game := GAMES.get(read.game):
        battle = new_battle(game, Mode.CHAT, Member(11, "Ann"), None, typed, {})
        with accepted():
            assert all(briefing.lines(game, battle, ()))


def check_tables(game, typed):
    """Every total has its row, and a campaign can keep what the row does."""
    read = tables.read(game, typed)
    with accepted():
        for table in (read.recovery, read.injuries, read.advances):
            dice, sides = table.thrown
            assert all(table.row(total) for total in (dice, dice * sides))
    campaign = samples.campaign(game)
    campaign.tables = typed
    _lives_on(campaign)


def check_force(game, typed):
    force = forces.read_force(game, typed)
    for character in force.characters[:20]:
        _reads_back(game, character)


def check_bytes(typed):
    files.decode(typed.encode("latin-1", "replace")).encode()


def check_campaign(typed):
    _lives_on(transfer.read(typed))


def _lives_on(campaign):
    """Its pages can be shown, another game can be played, and it exports as a file that imports."""
    with accepted():
        ledger = Ledger(campaign)
        campaign_text.standings(ledger)
        campaign_text.roll_of_honour(ledger, None)
        for veteran in ledger.fighters:
            campaign_text.fighter_lines(ledger, veteran, in_battle=False)
        for number in range(len(campaign.history)):
            campaign_text.history(ledger, number)
        parts = [Part(it.id, it.id % 2, fell=it.id > 1) for it in ledger.fighters[:4]]
        faces = (lambda sides: 1, lambda sides: (sides + 1) // 2, lambda sides: sides)
        for face in faces if parts else ():
            campaign.history.append(aftermath.run(ledger, GameResult(parts, 0), face, 0, 0))
        assert transfer.read(transfer.export(campaign).decode()) == campaign


def _each_game(what, check, seeds, longest, **more):
    return [
        Reader(f"{game.key} {what}", partial(check, game), seeds(game), longest, **more)
        for game in GAMES.values()
    ]


def profiles():
    return _each_game("profile", check_profile, samples.profiles, 4000)


def modifiers():
    def changes(game):
        statistic = next(iter(game.statistics))
        as_it_is = Ledger(samples.campaign(game)).fighters[0].as_fielded(game).details
        return [*samples.CHANGES, f"Scar: {statistic} -1", f"profile: {as_it_is}"]

    readers = [
        Reader("quiet hours", check_quiet_hours, samples.QUIET_HOURS, 30),
        Reader("time zone", zones.read_zone, samples.ZONES, 100),
        *_each_game("campaign change", check_change, changes, 600),
    ]
    for game in GAMES.values():
        for known in filter(None, (game.modifiers, game.wound_modifiers)):
            seeds = [example for modifier in known for example in modifier.examples()]
            readers.append(Reader(f"{game.key} modifiers", partial(check_modifiers, known), seeds, 200))
        readers += [
            Reader(setting.name, partial(check_setting, setting), [str(setting.default)], 100)
            for setting in game.settings
        ]
    return readers


def dice():
    return [
        Reader("roll", check_roll, samples.ROLLS, 1000),
        Reader("short roll", check_roll, samples.ROLLS, notation.ROLL_LENGTH),
        Reader("table dice", check_faces, samples.FACES, 3000),
    ]


def scenarios():
    seeds = [text for key in GAMES for text in scenario.shipped(key).values()] + [samples.STORY]
    return [Reader("scenario", check_scenario, seeds, scenario.MAX_BYTES, slow=0.25)]


def campaign_tables():
    return _each_game(
        "tables", check_tables, lambda game: [tables.shipped(game)], tables.MOST_BYTES, slow=0.25
    )


def imports():
    saved = [
        samples.SHEETS["karasudo"].encode(code).decode("latin-1") for code in ("utf-8", "utf-16", "cp1252")
    ]
    exports = [transfer.export(samples.campaign(game)).decode() for game in GAMES.values()]
    return [
        *_each_game("force", check_force, samples.force_files, limits.FORCE_FILE_BYTES, slow=0.5),
        Reader("bytes", check_bytes, saved, limits.FORCE_FILE_BYTES, slow=0.5),
        Reader("campaign", check_campaign, exports, limits.CAMPAIGN_FILE_BYTES, 5, mutation.spoil_json),
    ]


TARGETS = {
    "profiles": profiles,
    "modifiers": modifiers,
    "dice": dice,
    "scenarios": scenarios,
    "tables": campaign_tables,
    "imports": imports,
}
