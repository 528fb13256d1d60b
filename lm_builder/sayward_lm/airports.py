"""Airports with scheduled flights, under the names that travellers use.

`airportsdata` knows each airport's city; `airports-py` knows its size and whether airlines fly there.
"""

import gzip
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files
from typing import Any, NamedTuple
from urllib.parse import unquote

import airportsdata

from sayward_lm.keys import key_of
from sayward_lm.normalise import spoken_words
from sayward_lm.places import Town, country_names, town_names, towns
from sayward_lm.records import flat_records
from sayward_lm.values import Entry

_SIZES = {"large_airport": 30, "medium_airport": 3, "small_airport": 1}
_SMALL_TOWN, _SHORT_RUNWAY_FEET = 10_000, 5000
_SIGN_OF_MAIN = 1.15
# In degrees of latitude: about 90 km.
_NEARBY = 0.8

_KIND = re.compile(
    r"\b(?:airport|international|intl|int['’]l|intercontinental|intcntl|regional|rgnl|municipal|national|ntl|"
    r"metropolitan|metro|airfield|aerodrome|airstrip|jetport)\b\.?",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"\s*[-–—/(),]\s*")
# Alone, these name no airport.
_ORDINARY = frozenset(
    """air and area base bay beach capital central city coast county de del downtown east el executive field force
    gateway harbor island la lake le memorial new north of san south state station the valley west world""".split()
)


class _Traffic(NamedTuple):
    code: str
    size: int
    runway_feet: int
    # The name of its Wikipedia article, which is the one in common use.
    title: str
    name: str


class _Airport(NamedTuple):
    traffic: _Traffic
    # The one in common use first.
    names: tuple[str, ...]
    # Its own city first, then others that it serves.
    cities: tuple[str, ...]
    country: str
    region: str
    population: int


def airport_entries() -> Iterator[Entry]:
    airports = list(_airports())
    cities = {key_of(city) for airport in airports for city in airport.cities}
    return (_entry(airport, cities) for airport in airports)


def _traffic(record: dict[str, Any]) -> _Traffic | None:
    size, scheduled = _SIZES.get(record["type"], 0), record["scheduled_service"]
    if not size or scheduled == "FALSE" or (not scheduled and record["type"] != "large_airport"):
        return None
    article = unquote(record["wikipedia"] or "").partition("en.wikipedia.org/wiki/")[2]
    title = re.sub(r" \(.*|#.*", "", article.replace("_", " ")) or record["airport"]
    feet = str(record["runway_length"]).replace(",", "")
    return _Traffic(record["iata"], size, int(feet) if feet.isdigit() else 0, title, record["airport"])


def _airports() -> Iterator[_Airport]:
    with (
        (files("airports") / "data" / "airports.gz").open("rb") as packed,
        gzip.open(packed, "rt", encoding="utf-8") as file,
    ):
        served = {traffic.code: traffic for traffic in map(_traffic, flat_records(file)) if traffic}
    shared_cities = {code: city["name"] for city in airportsdata.load_iata_macs().values() for code in city["airports"]}
    towns_named: defaultdict[tuple[str, str], list[Town]] = defaultdict(list)
    for town in towns():
        towns_named[town.country, "".join(spoken_words(town_names(town.name, town.country)[0]))].append(town)

    for code, record in airportsdata.load("IATA").items():
        if (traffic := served.get(code)) is None:
            continue
        country, title = record["country"], traffic.title
        listed = shared_cities.get(code) or record["city"].partition("/")[0].strip()
        in_title, in_listed = _runs(title), _runs(listed)
        nearby = {
            town_names(town.name, country)[0]: town.population
            for key in dict.fromkeys((*in_title, *in_listed))
            for town in towns_named.get((country, key), ())
            if _is_near(town, record["lat"], record["lon"])
        }
        own = next((size for town, size in nearby.items() if key_of(town) in in_listed), 0)
        # The register may give a suburb, or the city in its own language, where the title gives the city.
        is_settled = code in shared_cities or key_of(listed) in in_title
        larger = [] if is_settled else [town for town, size in nearby.items() if size > own]
        city = (larger[0] if larger else listed) or _without_kind(title) or code
        region = record["subd"] if country in ("US", "CA", "AU") else country_names().get(country, "")
        cities = tuple(dict.fromkeys(filter(None, (city, listed, *nearby))))
        names = tuple(dict.fromkeys((title, traffic.name, record["name"])))
        yield _Airport(traffic, names, cities, country, region, nearby.get(city, own or _SMALL_TOWN))


def _runs(text: str) -> list[str]:
    """The keys of every run of up to three words."""
    words = spoken_words(text)
    return ["".join(words[start : start + length]) for start in range(len(words)) for length in (3, 2, 1)]


def _is_near(town: Town, latitude: float, longitude: float) -> bool:
    across = (town.longitude - longitude) * math.cos(math.radians(latitude))
    return math.hypot(town.latitude - latitude, across) < _NEARBY


def _without_kind(name: str) -> str:
    return " ".join(_KIND.sub(" ", name).split()).strip("-–/ ")


def _own_parts(name: str, city: str) -> list[str]:
    """What is left of a name without its city and words such as "airport"."""
    name = f" {_SEPARATOR.sub(' / ', _without_kind(name))} "
    for spelling in (city, city.replace("St ", "St. ")):
        name = name.replace(f" {_SEPARATOR.sub(' / ', spelling)} ", " / ")
    return [part for piece in name.split("/") if (part := piece.strip()) and key_of(part) != key_of(city)]


def _aliases(airport: _Airport, all_cities: set[str]) -> Iterator[str]:
    title, city = airport.traffic.title, airport.cities[0]
    yield from (*town_names(city, airport.country), *airport.cities, title, *map(_without_kind, airport.names))
    if airport.traffic.size < _SIZES["large_airport"]:
        return
    yield from (f"{city} Airport", airport.names[-1], title.removesuffix(" Airport"))
    for name in airport.names:
        for part in _own_parts(name, city):
            # The second is often a surname: "Kennedy".
            for short in (part, part.rpartition(" ")[2]):
                if len(short) > 3 and not _ORDINARY.issuperset(spoken_words(short)):
                    yield from (f"{city} {short}", f"{short} Airport")
                    # "Jackson" is Jackson, however much busier Hartsfield-Jackson is.
                    if key_of(short) not in all_cities:
                        yield short


def _busyness(airport: _Airport, is_named_for_city: bool) -> int:
    """No register gives passengers, so this goes by what a busy airport has and is called."""
    runway = max(airport.traffic.runway_feet, _SHORT_RUNWAY_FEET) / _SHORT_RUNWAY_FEET
    signs = is_named_for_city + any("International" in name for name in airport.names)
    return round(airport.traffic.size * runway * _SIGN_OF_MAIN**signs * math.sqrt(airport.population) / 10)


def _entry(airport: _Airport, all_cities: set[str]) -> Entry:
    code, city = airport.traffic.code, airport.cities[0]
    parts = [part for part in _own_parts(airport.traffic.title, city) if part not in city]
    name, place = " ".join((city, *parts)), f"{city}, {airport.region}".rstrip(", ")
    distinct = {key_of(alias): alias for alias in (name, place, *_aliases(airport, all_cities)) if alias}
    return Entry(code, (*distinct.values(),), _busyness(airport, not parts), f"{name} ({code})", place, (code,))
