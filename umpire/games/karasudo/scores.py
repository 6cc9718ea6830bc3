"""The numbers that `/roll` can name."""

from umpire.engine.statistics import Score
from umpire.games.karasudo.profile import RATINGS, Profile
from umpire.games.karasudo.state import State


def scores(profile: Profile, state: State) -> list[Score]:
    ratings = (
        dict.fromkeys(RATINGS, 0) | dict(profile.abilities) | ({"Shield": 0} if state.shield_lost else {})
    )
    return [
        Score("Agility", profile.agility, ("A", "Agi")),
        Score("Vigour", profile.vigour, ("V", "Vig", "Vigor")),
        Score("Awareness", profile.awareness, ("Aw",)),
        Score("W", profile.w),
        Score("S", profile.s),
        Score("K", profile.k),
        Score("Health", profile.health - state.lost, ("H", "HP")),
        Score("Actions", profile.actions, ("#",)),
        *(Score(name, rating, ("Armor",) * (name == "Armour")) for name, rating in ratings.items()),
        *(Score(weapon.name, weapon.rating) for weapon in profile.weapons),
    ]
