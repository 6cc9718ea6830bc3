"""How a character looks on the map."""

from umpire.board.look import Glyph, Look, weapon_glyph
from umpire.games.karasudo.profile import Profile
from umpire.games.karasudo.state import State


def look(profile: Profile, state: State) -> Look:
    best = max(profile.weapons, key=lambda weapon: (weapon.range > 0, weapon.rating), default=None)
    if profile.rating("Leadership") > 0 and not (best and best.range):
        return Look(Glyph.LEADER)
    return Look(weapon_glyph(best.name, best.range > 0) if best else None)
