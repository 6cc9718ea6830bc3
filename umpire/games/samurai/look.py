"""How a figure looks on the map."""

from umpire.board.look import Glyph, Look
from umpire.games.samurai.profile import Profile
from umpire.games.samurai.state import State


def look(profile: Profile, state: State) -> Look:
    if profile.door:
        return Look()
    glyphs = {
        Glyph.RAM: state.carrying,
        Glyph.HORSE: profile.mounted,
        Glyph.GUN: "musket" in profile.kit,
        Glyph.BOW: "bow" in profile.kit,
        Glyph.LEADER: profile.hero,
        Glyph.POLEARM: "polearm" in profile.kit,
        Glyph.AXE: "axe" in profile.kit,
        Glyph.CLUB: "hammer" in profile.kit,
    }
    return Look(
        next(filter(glyphs.get, glyphs), Glyph.BLADE),
        loaded=any(map(state.is_ready, profile.missiles)),
        down="stunned" if state.stuns else "",
    )
