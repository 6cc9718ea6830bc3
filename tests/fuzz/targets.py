"""Each reader, and what must hold of whatever it accepts."""

from contextlib import contextmanager, suppress
from functools import cache, partial
from random import Random

from tests.fuzz import mutation, samples
from tests.fuzz.engine import Reader
from umpire import limits
from umpire.board import scenario
from umpire.campaign import (
    adjusting,
    aftermath,
    budget,
    campaign_text,
    news,
    pairings,
    rankings,
    schedule,
    tables,
    transfer,
)
from umpire.campaign.aftermath import GameResult, Part
from umpire.campaign.ledger import Ledger
from umpire.campaign.state import FighterAdjustment, GameEntry
from umpire.dice import notation
from umpire.dice.sources import RandomDice, TableDice
from umpire.engine import briefing, condition_text, conditions, parse_condition
from umpire.engine import modifiers as stating
from umpire.engine.play import Play, ground_of
from umpire.engine.state import Mode
from umpire.errors import Refusal
from umpire.games.registry import GAMES
from umpire.odds import character_rolls
from umpire.referee import reminders
from umpire.referee.applying import apply_call, new_battle
from umpire.referee.battlefields import choosing
from umpire.referee.calls import Call
from umpire.referee.conditions import AddCondition
from umpire.referee.gm import spots
from umpire.referee.joining import Join, Ready
from umpire.referee.rights import Member, Rights
from umpire.roster import amending, files, forces, list_slips
from umpire.text import lookup, zones

_ANN, _MEG = Member(11, "Ann"), Member(12, "Meg")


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
    with suppress(Refusal):
        scenario.check(typed)
    with accepted():
        assert read.terms_in("round") and all(scenario_side.zone for scenario_side in read.sides)
        names = [scenario_side.name for scenario_side in read.sides]
        assert [lookup.find(name, names, "side") for name in names] == names
    if game := GAMES.get(read.game):
        battle = new_battle(game, Mode.CHAT, _ANN, None, typed, {})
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


def check_list(game, typed):
    """A list that is refused can be put through each correction that its reply offers."""
    try:
        check_force(game, typed)
    except list_slips.ListSlips as refusal:
        found = refusal.slips
        respelt = list_slips.respelt(typed, found, list_slips.suggestions(typed, found))
        for corrected in (respelt, list_slips.rewritten(typed, dict.fromkeys(found, ""))):
            with suppress(Refusal):
                check_force(game, corrected)
        raise


def check_amendment(game, typed):
    _reads_back(game, amending.amend(game, forces.ready_made(game)[0].characters[0], typed)[0])


def _begun(game, field=None):
    """A table battle between the game's ready-made forces, which Meg runs."""
    battle = new_battle(game, Mode.TABLE, _ANN, _MEG, field, {})
    for side, force in zip(battle.sides or ["Red", "Blue"], forces.ready_made(game), strict=False):
        _apply(game, battle, _ANN, Join(side, force.characters[:2]))
    _apply(game, battle, _ANN, Ready())
    return battle


def _apply(game, battle, member, command):
    apply_call(game, Call(member, command), Rights(battle, member), lambda sides: (sides + 1) // 2)


def check_condition(game, typed):
    """A model can be given what is read, and counted down, and still has a profile that reads."""
    with suppress(Refusal):
        assert 1 <= (parse_condition.read_rounds(typed) or 1) <= parse_condition.MOST_ROUNDS
    battle = _begun(game)
    model = battle.models[0]
    condition = parse_condition.read(game, model, "Cursed", typed, 1)
    assert condition_text.in_full(condition, game.round_word)
    with suppress(Refusal):
        _apply(game, battle, _MEG, AddCondition(model.id, condition))
    with accepted():
        assert game.sheet(model.sheet.text).profile == model.profile
        conditions.count_round(Play(game, battle, RandomDice(lambda sides: sides)))


def check_named_roll(game, typed):
    model = _model(game)
    rolled = character_rolls.roll(
        game, "Ulf", model.sheet, model.state, (), typed, lambda sides: sides // 2 + 1
    )
    assert len(rolled.rolled.detail(600)) <= 600


@cache
def _model(game):
    return _begun(game).models[0]


def check_place(ground, typed):
    square = spots.read(ground, typed).square
    assert not square or ground.board.terrain(square)


def check_scenario_name(game, typed):
    text = choosing.scenario_text(game, typed, Random(typed), models=3)
    with accepted():
        scenario.check(text)


def check_bytes(typed):
    files.decode(typed.encode("latin-1", "replace")).encode()


def check_campaign(typed):
    _lives_on(transfer.read(typed))


def _lives_on(campaign):
    """Its pages can be shown, another game can be played, and it exports as a file that imports."""
    with accepted():
        ledger = Ledger(campaign)
        names = [it.name for it in ledger.fighters]
        for place in rankings.rankings(ledger):
            campaign_text.standing(ledger, place)
        news.honours(ledger)
        news.roll_of_the_dead(ledger)
        for veteran in ledger.fighters[:20]:
            campaign_text.fighter_line(veteran, in_battle=False)
            news.fighter_card(ledger, veteran.id)
        for number, entry in enumerate(campaign.history):
            campaign_text.history(ledger, names, number)
            if isinstance(entry, GameEntry):
                news.result(ledger, number)
        for number, round in enumerate(campaign.rounds):
            if round.closed is not None:
                news.digest(ledger, number)
        schedule.alarm(campaign)
        budget.income(campaign)
        for member in range(len(campaign.members)):
            budget.left_line(ledger, member)
        for pairing in campaign.open_pairings:
            pairings.title(campaign, pairing)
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


def lists():
    return [
        *_each_game("list", check_list, samples.pasted_lists, 4000, slow=0.25),
        *_each_game("description", check_profile, samples.descriptions, limits.PROFILE_LENGTH),
        *_each_game("amendment", check_amendment, samples.amendments, limits.PROFILE_LENGTH),
    ]


def in_battle():
    readers = [
        *_each_game("condition", check_condition, samples.conditions, 200),
        *_each_game("named roll", check_named_roll, samples.named_rolls, notation.ROLL_LENGTH),
    ]
    for game in GAMES.values():
        for field in (None, *list(scenario.shipped(game.key).values())[:1]):
            ground = ground_of(game, _begun(game, field))
            seeds = ["C3", ground.battle.models[0].name, *([] if field else samples.PLACES)]
            readers.append(Reader(f"{game.key} place", partial(check_place, ground), seeds, 100))
    return readers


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
    seeds = [text for key in GAMES for text in scenario.shipped(key).values()]
    drawn = samples.random_scenarios(GAMES["karasudo"])
    return [
        Reader(name, check_scenario, texts, scenario.MAX_BYTES, slow=0.25)
        for name, texts in (("scenario", seeds), ("story", [samples.STORY]), ("random scenario", drawn))
    ] + [
        Reader(
            "scenario name", partial(check_scenario_name, GAMES["karasudo"]), samples.SCENARIO_NAMES, 100, 1
        )
    ]


def campaign_tables():
    return _each_game(
        "tables", check_tables, lambda game: [tables.shipped(game)], tables.MOST_BYTES, slow=0.25
    )


def imports():
    saved = [
        samples.SHEETS["karasudo"].encode(code).decode("latin-1") for code in ("utf-8", "utf-16", "cp1252")
    ]
    return [
        *_each_game("force", check_force, samples.force_files, limits.FORCE_FILE_BYTES, slow=0.5),
        Reader("bytes", check_bytes, saved, limits.FORCE_FILE_BYTES, slow=0.5),
    ]


def campaigns():
    made = [make(game) for game in GAMES.values() for make in (samples.campaign, samples.season)]
    exports = [transfer.export(it).decode() for it in made]
    return [Reader("campaign", check_campaign, exports, limits.CAMPAIGN_FILE_BYTES, 5, mutation.spoil_json)]


TARGETS = {
    "profiles": profiles,
    "modifiers": modifiers,
    "dice": dice,
    "scenarios": scenarios,
    "tables": campaign_tables,
    "imports": imports,
    "lists": lists,
    "battle": in_battle,
    "campaigns": campaigns,
}
