"""How a unit looks on the map."""

from umpire.board.look import Glyph, Look, weapon_glyph
from umpire.games.crusader.profile import Profile
from umpire.games.crusader.state import State


def look(profile: Profile, state: State) -> Look:
    glyph = weapon_glyph(", ".join(profile.missiles or profile.notes), shoots=bool(profile.missiles))
    return Look(glyph if profile.troops == "infantry" else Glyph.HORSE, down="shaken" if state.shaken else "")
