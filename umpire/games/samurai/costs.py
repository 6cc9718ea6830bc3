"""What a figure's house cost depends on."""

from math import log

from umpire.games.samurai.profile import KIT, WOUNDS, Profile


def factors(profile: Profile) -> dict[str, float]:
    # Each class pays for the step from the one below, so that a better class never costs less.
    return {
        "ashigaru or better": profile.kind != "peasant",
        "samurai or better": profile.kind in ("samurai", "ninja", "hero"),
        "ninja": profile.kind == "ninja",
        "hero": profile.hero,
        "log extra wounds": log(profile.wounds / WOUNDS[profile.kind]) if profile.wounds else 0,
        **{item: item in profile.kit for item in KIT},
    }
