"""How a figure looks on the map."""

from umpire.board.look import Glyph, Look, weapon_glyph
from umpire.games.joyous.profile import Profile
from umpire.games.joyous.state import State


def look(profile: Profile, state: State) -> Look:
    glyph = Glyph.LEADER if "Star" in profile.traits else None
    if not glyph and profile.weapon and not (state.disarmed or state.weapon_broken):
        glyph = Glyph.POLEARM if "reach" in profile.weapon.qualities else weapon_glyph(profile.weapon.name)
    return Look(glyph, down="knocked down" if state.down else "")
