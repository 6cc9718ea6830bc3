"""Every game's campaign tables, against its ready-made fighters."""

import pytest

from umpire.campaign import aftermath, tables
from umpire.campaign.aftermath import GameResult
from umpire.campaign.ledger import FighterStatus, Ledger
from umpire.campaign.state import Campaign, CampaignMember, Change, Fighter, FighterAdjustment, Mark, Part
from umpire.games.registry import GAMES
from umpire.roster.forces import ready_made


@pytest.mark.parametrize("key", GAMES)
def test_every_shipped_row_changes_some_ready_made_fighter(key):
    game = GAMES[key]
    shipped = tables.read(game, tables.shipped(game))
    characters = [character for force in ready_made(game) for character in force.characters]
    for mark in filter(None, (row.mark(game) for row in shipped.injuries.rows + shipped.advances.rows)):
        assert any(
            FighterStatus(0, c.name, 0, c.details, [mark]).as_fielded(game).details != c.details
            for c in characters
        ), mark


@pytest.mark.parametrize("key", GAMES)
def test_no_pile_of_marks_makes_an_illegal_profile(key):
    game = GAMES[key]
    for character in (character for force in ready_made(game) for character in force.characters):
        for by in (9, -9):
            marks = [Mark("Much", statistic, by) for statistic in game.statistics] * 3
            details = FighterStatus(0, "Rin", 0, character.details, marks).as_fielded(game).details
            assert game.write(game.read(details)[0]) == details


def faces_for(table, total):
    """Return faces of a table's dice that give this total."""
    if table.is_d66:
        return list(divmod(total, 10))
    dice, _ = table.thrown
    return [(total + die) // dice for die in range(dice)]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("fell", [True, False])
def test_every_roll_does_something_to_every_ready_made_fighter(game, fell):
    shipped = tables.read(game, tables.shipped(game))
    table, before = shipped.advances, []
    if fell:
        injuring = [total for total in shipped.recovery.totals if shipped.recovery.row(total).injury]
        assert injuring, "The recovery table needs a row with `injury = true`."
        table, before = shipped.injuries, faces_for(shipped.recovery, injuring[0])
    characters = [c for force in ready_made(game) for c in force.characters]
    for character in (c for c in characters if not game.sheet(c.details).fixture):
        for roll in table.totals:
            fighters = [Fighter("Rin", 0, character.details)]
            campaign = Campaign("W", game.key, 0, [CampaignMember("Ann", 2)], tables.shipped(game), fighters)
            campaign.history.append(
                FighterAdjustment(Change(0, experience=shipped.experience_an_advance), at=0, by=0)
            )
            # An advance is rolled twice.
            faces = iter(before + faces_for(table, roll) * 2)
            outcome = GameResult([Part(0, 0, fell)], 0)
            campaign.history.append(
                aftermath.run(Ledger(campaign), outcome, lambda _, f=faces: next(f), 0, 0)
            )
            [after] = Ledger(campaign).fighters
            changed = after.as_fielded(game).details != character.details
            assert changed == bool(after.marks), (character.name, roll)
            assert changed or after.misses or not after.serving, (character.name, roll)
