"""Airports with scheduled flights, under the names that travellers use."""

import math
import re
from collections.abc import Iterator

from sayward_lm.gazetteer import Airport, rows
from sayward_lm.keys import key_of
from sayward_lm.normalise import spoken_words
from sayward_lm.places import country_names, town_names
from sayward_lm.values import Entry

_SIZES = {"large": 30, "medium": 3, "small": 1}
_SHORT_RUNWAY_FEET = 5000
_SIGN_OF_MAIN = 1.15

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


def airport_entries() -> Iterator[Entry]:
    airports = list(rows(Airport))
    cities = {key_of(city) for airport in airports for city in airport.cities}
    return (_entry(airport, cities) for airport in airports)


def without_kind(name: str) -> str:
    return " ".join(_KIND.sub(" ", name).split()).strip("-–/ ")


def _own_parts(name: str, city: str) -> list[str]:
    """What is left of a name without its city and words such as "airport"."""
    name = f" {_SEPARATOR.sub(' / ', without_kind(name))} "
    for spelling in (city, city.replace("St ", "St. ")):
        name = name.replace(f" {_SEPARATOR.sub(' / ', spelling)} ", " / ")
    return [part for piece in name.split("/") if (part := piece.strip()) and key_of(part) != key_of(city)]


def _aliases(airport: Airport, all_cities: set[str]) -> Iterator[str]:
    title, city = airport.names[0], airport.cities[0]
    yield from (*town_names(city, airport.country), *airport.cities, title, *map(without_kind, airport.names))
    if airport.size != "large":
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


def _busyness(airport: Airport, is_named_for_city: bool) -> int:
    """No register gives passengers, so this goes by what a busy airport has and is called."""
    runway = max(airport.runway_feet, _SHORT_RUNWAY_FEET) / _SHORT_RUNWAY_FEET
    signs = is_named_for_city + any("International" in name for name in airport.names)
    return round(_SIZES[airport.size] * runway * _SIGN_OF_MAIN**signs * math.sqrt(airport.population) / 10)


def _entry(airport: Airport, all_cities: set[str]) -> Entry:
    code, city = airport.code, airport.cities[0]
    parts = [part for part in _own_parts(airport.names[0], city) if part not in city]
    region = airport.state or country_names().get(airport.country, "")
    name, place = " ".join((city, *parts)), f"{city}, {region}".rstrip(", ")
    distinct = {key_of(alias): alias for alias in (name, place, *_aliases(airport, all_cities)) if alias}
    return Entry(code, (*distinct.values(),), _busyness(airport, not parts), f"{name} ({code})", place, (code,))
