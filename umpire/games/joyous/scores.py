"""The numbers that `/roll` can name."""

from umpire.engine.statistics import Score
from umpire.games.joyous.profile import Profile
from umpire.games.joyous.state import Hands, State


def scores(profile: Profile, state: State) -> list[Score]:
    return [
        Score("Body", profile.body, ("B",)),
        Score("Armour", profile.armour, ("Armor", "Arm")),
        Score("Size", profile.size),
        Score("Impact", Hands(profile, state).impact),
        Score("Star", state.star_dice * ("Star" in profile.traits), ("Star dice", "Star Power")),
    ]
