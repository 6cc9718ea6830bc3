"""The numbers that `/roll` can name. A grade is what it adds to a roll by the house rules."""

from umpire.engine.statistics import Score
from umpire.games.crusader.profile import ARMOUR, MORALE, SKILLS, Profile
from umpire.games.crusader.state import State, Unit


def scores(profile: Profile, state: State) -> list[Score]:
    unit, average = Unit(profile, state), SKILLS.index("average")
    return [
        Score("Morale", MORALE.index(profile.morale), ("Mor",)),
        Score("T&L", profile.training, ("TL", "T & L", "Training", "Leadership")),
        Score("CS", SKILLS.index(profile.cs) - average, ("Combat skill",)),
        Score("BS", SKILLS.index(profile.bs) - average),
        Score("Stands", unit.stands),
        Score("Wnd", profile.wnd),
        Score("Hatk", unit.hatk),
        Score("Matk", unit.matk),
        Score("Move", profile.move, ("Mv", "Mov")),
        Score("Armour", ARMOUR.index(profile.armour), ("Armor",)),
    ]
