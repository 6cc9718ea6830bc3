"""What a model's suggested cost depends on."""

from math import log, log1p

from umpire.games.havoc.profile import Profile


def factors(profile: Profile) -> dict[str, float]:
    """Leave out Wounds, whose cost is printed."""
    p = profile
    pools = {"MOV": p.mov, "MAD": p.mad, "RAT": p.rat, "RDF": p.rdf, "DMG": p.dmg, "ARM": p.arm}
    return {
        **{f"log {name}": log1p(size) for name, size in pools.items()},
        "log range": log(p.range) if p.rat else 0,
        "Magus": p.magus,
        "Standard Bearer": p.standard_bearer,
    }
