"""How a model looks on the map."""

from umpire.board.look import Glyph, Look
from umpire.games.havoc.profile import Profile
from umpire.games.havoc.state import State


def look(profile: Profile, state: State) -> Look:
    glyphs = {
        Glyph.MAGIC: profile.magus,
        Glyph.BANNER: profile.standard_bearer,
        Glyph.SHOOTER: profile.rat > 0,
        Glyph.LEADER: "Named" in profile.traits,
    }
    return Look(next(filter(glyphs.get, glyphs), Glyph.BLADE))
