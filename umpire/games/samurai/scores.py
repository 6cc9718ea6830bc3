"""The numbers that `/roll` can name. A figure has few, so a class or an item is 1 if it has it."""

from umpire.engine.statistics import Score
from umpire.games.samurai.profile import KIT, Profile
from umpire.games.samurai.rolls import wound_limit
from umpire.games.samurai.state import State


def scores(profile: Profile, state: State) -> list[Score]:
    return [
        Score("Hero", int(profile.hero)),
        Score("Ninja", int(profile.kind == "ninja")),
        Score("Wounds left", wound_limit(profile, state) - state.wounds, ("Wounds",)),
        Score("Wounds taken", state.wounds),
        Score("Stuns", state.stuns),
        *(Score(kit.capitalize(), int(kit in profile.kit)) for kit in KIT),
    ]
