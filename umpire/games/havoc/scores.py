"""The numbers that `/roll` can name."""

from umpire.engine.statistics import Score
from umpire.games.havoc.profile import Profile
from umpire.games.havoc.state import State
from umpire.games.havoc.wounds import reduced


def scores(profile: Profile, state: State) -> list[Score]:
    return [
        Score("MOV", reduced(profile.mov, state.wounds), ("Move", "Movement")),
        Score("MAD", reduced(profile.mad, state.wounds), ("Melee",)),
        Score("RAT", reduced(profile.rat, state.wounds)),
        Score("RDF", reduced(profile.rdf, state.wounds)),
        Score("DMG", profile.dmg, ("Damage",)),
        Score("ARM", profile.arm, ("Armour", "Armor")),
        Score("Wounds", state.wounds),
    ]
