"""A Crusader unit's statistics, and what the book derives from them."""

from dataclasses import dataclass, replace
from math import isqrt

from umpire.engine import house_traits
from umpire.engine.profile_items import over
from umpire.engine.statistics import ladder
from umpire.text.words import count

MORALE = ("Dregs", "Levy", "Trained", "Regular", "Seasoned", "Veteran", "Elite")
SKILLS = ("poor", "average", "good")
ARMOUR = ("None", "Light", "Medium", "Heavy", "Extra Heavy")
RANGES = {"bow": 18, "crossbow": 18, "sling": 12, "javelin": 6}
SIZES = {"infantry": (4, 12), "cavalry": (4, 8), "chariots": (1, 8), "elephants": (1, 8)}
MOST_STANDS = 24
PLAYERS_WND = 20
_USUAL_WIDTH = 4


@dataclass(frozen=True)
class Profile:
    stands: int
    morale: str
    cs: str
    bs: str
    wnd: int
    hatk: int
    matk: int
    training: int
    move: int
    armour: str
    troops: str
    skirmishers: bool
    may_skirmish: bool
    army_list: bool
    missiles: tuple[str, ...]
    """Its missile weapons, the longest range first."""
    wide: int | None
    notes: tuple[str, ...]
    points: int | None
    """The cost of one stand."""
    derived: tuple[str, ...]
    """Those of Wnd, Hatk and Matk that the player did not set."""
    house_traits: tuple[str, ...] = ()

    @property
    def usual(self) -> dict[str, int]:
        return usual(self.morale, self.skirmishers, bool(self.missiles))

    @property
    def wounds(self) -> int:
        """The wounds that destroy the whole unit."""
        return self.stands * self.wnd

    @property
    def double_move(self) -> int:
        """The inches of a charge, march or rout."""
        return 2 * self.move

    @property
    def cost(self) -> int | None:
        return None if self.points is None else self.points * self.stands

    @property
    def starting_width(self) -> int:
        """The width given, or else the usual one, widened to keep the unit out of March Column."""
        return self.wide or max(_USUAL_WIDTH, isqrt(self.stands - 1) + 1)


def usual_hatk(morale: str, skirmishers: bool) -> int:
    return (1 if skirmishers else 2) + (morale == "Elite")


def usual_matk(armed: bool, skirmishers: bool) -> int:
    return (1 if skirmishers else 2) if armed else 0


def usual(morale: str, skirmishers: bool, armed: bool) -> dict[str, int]:
    """Return the Wnd, Hatk and Matk that the book gives such a unit."""
    return {
        "Wnd": (2 if skirmishers else 3) + (morale in ("Veteran", "Elite")),
        "Hatk": usual_hatk(morale, skirmishers),
        "Matk": usual_matk(armed, skirmishers),
    }


def step_morale(profile: Profile, by: int) -> Profile:
    """Raise or lower the morale class, and update the statistics derived from it."""
    moved: Profile = ladder("morale", MORALE)(profile, by)
    values = {name.lower(): moved.usual[name] for name in moved.derived}
    return replace(moved, **values)  # type: ignore[arg-type]


def past_limits(profile: Profile) -> list[str]:
    passed = over(("Wnd ", profile.wnd, PLAYERS_WND))
    least, most = SIZES[profile.troops]
    if not (least <= profile.stands <= most or profile.army_list):
        ours = ", by a house rule" if least == 1 else ""
        passed.append(
            f"{count(profile.stands, 'stand')} (a player’s {profile.troops} have {least} to {most}{ours}, "
            "unless you add the note “army list”)"
        )
    return passed


def left_to_players(profile: Profile) -> list[str]:
    return [*profile.notes, *profile.house_traits]


def derived(profile: Profile) -> dict[str, str]:
    return {name: _written(profile, name) for name in profile.derived}


def _written(profile: Profile, name: str) -> str:
    """Write Wnd, Hatk or Matk. A bare one at its usual value reads as derived, so a set one is marked."""
    value = getattr(profile, name.lower())
    fixed = name not in profile.derived and value == profile.usual[name]
    return f"{name} {value}{' (fixed)' if fixed else ''}"


def write(profile: Profile) -> str:
    p = profile
    parts = [
        f"{count(p.stands, 'stand')}, {p.morale}, CS {p.cs}, BS {p.bs}",
        *(_written(p, name) for name in p.usual),
        f"T&L {p.training}, Move {p.move}, Armour {p.armour}",
        p.troops,
        "skirmishers" if p.skirmishers else "",
        "may skirmish" if p.may_skirmish else "",
        "army list" if p.army_list else "",
        *p.missiles,
        *p.notes,
        *house_traits.written(p.house_traits),
        f"{p.wide} wide" if p.wide is not None else "",
        f"{p.points} points" if p.points is not None else "",
    ]
    return ", ".join(filter(None, parts))
