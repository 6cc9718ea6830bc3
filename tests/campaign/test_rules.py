"""Tables, points and imported text."""

import json
from itertools import product

import pytest

from tests.fuzz import samples
from umpire.campaign import aftermath, tables, transfer
from umpire.campaign.aftermath import GameResult
from umpire.campaign.ledger import Ledger
from umpire.campaign.state import Campaign, CampaignMember, Change, Fighter, FighterAdjustment, Part
from umpire.errors import Refusal
from umpire.games.registry import GAMES

KARASUDO = GAMES["karasudo"]
NOTHING = 'dice = "d2"\nrows = [{roll = "1-2", name = "Fine"}]'
INJURED = 'dice = "d2"\nrows = [{roll = "1-2", name = "Hurt", injury = true}]'


def written(recovery=INJURED, injuries=NOTHING, advances=NOTHING):
    return (
        f"experience_an_advance = 1\n[recovery]\n{recovery}\n[injuries]\n{injuries}\n[advances]\n{advances}"
    )


def campaign_with(text):
    fighters = [Fighter(name, 0, "V3 A1 W3 Aw3 S1") for name in ("Rin", "Ren")]
    return Campaign("Winter", "karasudo", 0, [CampaignMember("Ann", 2)], text, fighters)


def fate(text, fell, *faces):
    """Return what befalls a fighter whose Agility can go no lower, and the dice that were thrown."""
    thrown = []

    def face(sides):
        thrown.append(sides)
        return faces[len(thrown) - 1]

    game = aftermath.run(Ledger(campaign_with(text)), GameResult([Part(0, 0, fell)], 0), face, 0, 0)
    return game.changes[0], thrown


def halves(first, second):
    rows = f'{{roll = "{first}", name = "Dead", dead = true}}, {{roll = "{second}", name = "Fine"}}'
    return written(recovery=f'dice = "D66"\nrows = [{rows}]')


def test_d66_is_tens_and_units():
    for tens, units in product(range(1, 7), repeat=2):
        change, thrown = fate(halves("11-23", "24-66"), True, tens, units)
        assert thrown == [6, 6] and bool(change.dead) == ((tens, units) <= (2, 3))
    assert tables.read(KARASUDO, halves("11-36", "41-66"))
    for first, second, why in (("11-37", "41-66", "digits from 1 to 6"), ("11-35", "41-66", "no row has 36")):
        with pytest.raises(Refusal, match=why):
            tables.read(KARASUDO, halves(first, second))


def test_a_d66_table_numbered_from_one_is_one_die_and_says_so():
    text = halves("1-9", "10-66")
    change, thrown = fate(text, True, 9)
    assert change.dead and thrown == [66]
    assert "66-sided" in tables.remarks(KARASUDO, tables.read(KARASUDO, text))[0]


@pytest.mark.parametrize(
    ("table", "said", "laid_up"),
    [
        ("advances", "", False),
        ("advances", ", harm = true", True),
        ("injuries", "", True),
        ("injuries", ", harm = false", False),
    ],
)
def test_only_harm_that_changes_nothing_lays_a_fighter_up(table, said, laid_up):
    rows = f'dice = "d2"\nrows = [{{roll = "1-2", name = "Odd", change = "Agility -1"{said}}}]'
    change, _ = fate(written(**{table: rows}), table == "injuries", 1, 1)
    assert bool(change.misses) == laid_up and not change.gains


@pytest.mark.parametrize("winner", [0, 1, None])
def test_a_player_on_both_sides_scores_nothing(winner):
    campaign = campaign_with(written())
    outcome = GameResult([Part(0, 0, False), Part(1, 1, False)], winner)
    campaign.history.append(aftermath.run(Ledger(campaign), outcome, lambda _: 1, 0, 0))
    [standing] = Ledger(campaign).standings()
    assert (standing.points, standing.won, standing.lost) == (0, 0, 0)


@pytest.mark.parametrize("unseen", ["\u202e", "\u200b", "\x02"])
def test_every_text_of_an_import_is_cleaned(unseen):
    def spoiled(value, key=""):
        if isinstance(value, dict):
            return {key: spoiled(item, key) for key, item in value.items()}
        if isinstance(value, list):
            return [spoiled(item, key) for item in value]
        return unseen + value if isinstance(value, str) and key not in ("kind", "tables") else value

    campaign = samples.campaign(KARASUDO)
    campaign.history.append(FighterAdjustment(Change(0, ["was called 足軽"]), at=0, by=0))
    file = json.loads(transfer.export(campaign))
    assert transfer.read(json.dumps(file | {"version": 1, "campaign": spoiled(file["campaign"])})) == campaign
