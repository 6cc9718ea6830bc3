"""Finding a time zone from whatever a player calls it."""

import re
from collections import Counter
from functools import cache
from importlib.resources import files

from rapidfuzz.distance import OSA

from umpire.errors import Refusal
from umpire.text import lookup
from umpire.text.words import clip, listing, tidy

# What people answer that the time zone tables do not list. An abbreviation stands for its best-known
# place, so that summer time is followed. IST is left out: India, Ireland and Israel all use it.
_ALSO_CALLED = {
    "Europe/London": "GMT, BST, UK, GB, United Kingdom, Great Britain, England, Scotland, Wales",
    "America/New_York": "EST, EDT, ET, Eastern, Boston, Philadelphia, Washington DC, Atlanta, Miami, NYC, NY",
    "America/Chicago": "CST, CDT, CT, Central, Dallas, Houston",
    "America/Denver": "MST, MDT, MT, Mountain",
    "America/Los_Angeles": "PST, PDT, PT, Pacific, San Francisco, Seattle, California",
    "Europe/Paris": "CET, CEST, Central European",
    "Europe/Athens": "EET, EEST, Eastern European",
    "Europe/Amsterdam": "Holland",
    "Europe/Prague": "Czechia",
    "Europe/Moscow": "MSK",
    "Africa/Johannesburg": "SAST, Cape Town",
    "Asia/Kolkata": "Delhi, New Delhi, Mumbai, Bengaluru, Bangalore",
    "Asia/Shanghai": "China, Beijing",
    "Asia/Seoul": "KST, Korea, South Korea",
    "Asia/Tokyo": "JST",
    "Australia/Sydney": "AEST, AEDT",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Perth": "AWST",
    "Pacific/Auckland": "NZ, NZST, NZDT, Wellington",
    "America/Argentina/Buenos_Aires": "Argentina",
    "America/Sao_Paulo": "Rio de Janeiro",
}


def zones() -> list[str]:
    """List the zones that are places. In `Etc/GMT+2` the sign is the reverse of what people expect."""
    regions = re.compile("(Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)/")
    listed = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    return ["UTC", *sorted(filter(regions.match, listed))]


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _countries() -> dict[str, str]:
    """Return the zone of each country that has only one, or one that the table calls the main one."""
    names, rows = {row[0]: row[1] for row in _table("iso3166.tab")}, _table("zone.tab")
    sizes = Counter(row[0] for row in rows)
    return {
        names[code]: zone
        for code, _, zone, *remark in rows
        if sizes[code] == 1 or re.search(r"^most of |\((mainland|peninsula)\)", "".join(remark))
    }


def _older_names() -> dict[str, str]:
    """Return the zone for each older name that computers still show, such as `US/Eastern`."""
    lines = files("tzdata.zoneinfo").joinpath("tzdata.zi").read_text(encoding="utf-8").splitlines()
    links, places = (line.split() for line in lines if line.startswith("L ")), set(zones())
    return {name: zone for _, zone, name in links if zone in places and "/" in name}


def _comparable(place: str) -> str:
    spaced = lookup.unaccented(re.sub("[/_]", " ", place)).replace("-", " ")
    plainly = spaced.replace("&", "and").replace(".", "")
    return re.sub(r"^the | (standard |daylight |summer )?time$", "", plainly)


@cache
def _places() -> dict[str, str]:
    """Return the zone for every name that is accepted."""
    named = {name: zone for zone in zones() for name in (zone, zone.rpartition("/")[2])} | _countries()
    named |= {name: zone for zone, names in _ALSO_CALLED.items() for name in names.split(", ")}
    return {_comparable(name): zone for name, zone in (_older_names() | named).items()}


def suggest_zones(typed: str) -> list[str]:
    if not (begun := _comparable(typed)):
        return list(_ALSO_CALLED)
    places = _places()
    found = [places[name] for name in places if f"{name} city".startswith(begun)]
    return list(dict.fromkeys([places[begun], *found] if begun in places else found))


def read_zone(typed: str) -> str:
    """Return the zone of a place, or refuse. Only a whole name will do: York is not New York."""
    if re.search(r"\d", typed):
        raise Refusal("Name a city in your time zone, such as London, so that summer time is followed.")
    places, wanted = _places(), _comparable(typed)
    for name in (wanted, wanted.removesuffix(" city")):
        if name in places:
            return places[name]
    near = dict.fromkeys(zone for name, zone in places.items() if len(name) > 4 and _is_typo(wanted, name))
    guess = f" Did you mean {listing(near, 'or', 3)}?" if near else ""
    raise Refusal(
        f"Umpire cannot tell the time zone from “{clip(tidy(typed), 40)}”.{guess} "
        "Name the nearest big city, such as London or New York, or choose from the suggestions."
    )


def _is_typo(typed: str, name: str) -> bool:
    """Say whether they are one typo apart. Among so many places, a looser test finds the wrong one."""
    return typed[:1] == name[0] and OSA.distance(typed, name) == 1
