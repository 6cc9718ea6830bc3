import pytest

from umpire.games.registry import GAMES
from umpire.roster import costs, forces

UNIT = "Veteran, heavy cavalry, 6 stands"


@pytest.mark.parametrize(
    ("line", "total", "remark"),
    [
        ("2x Guard (6) [300pts]: Veteran, heavy cavalry", 300, "all of the copies together"),
        (f"2x Guard [300pts each]: {UNIT}", 600, ""),
        (f"Guard (270 points): {UNIT}", 270, ""),
        (f"Guard: {UNIT} [270pts]", 270, ""),
        (f"Guard [200pts]: {UNIT}", 198, "198 points, the nearest to 200"),
        (f"Guard: {UNIT}, 45 points", 270, ""),
        (f"Guard [45pts]: {UNIT}, 45 points", 270, "comes to 270 points"),
    ],
)
def test_a_cost_in_brackets_is_the_whole_units(line, total, remark):
    force = forces.read_force(GAMES["crusader"], line)
    assert costs.total(GAMES["crusader"], force.characters) == total
    assert remark in " ".join(force.remarks)
