"""Countries, states and towns, from ISO 3166 and GeoNames."""

from collections.abc import Iterator
from functools import cache

import pycountry

from sayward_lm.gazetteer import Country, Town, rows
from sayward_lm.values import Entry

# What people say that the registers lack. The first is also the country's value.
_EVERYDAY_COUNTRY_NAMES = {
    "AE": "United Arab Emirates|UAE|Emirates",
    "BA": "Bosnia and Herzegovina|Bosnia",
    "CD": "Democratic Republic of the Congo|DR Congo|DRC|Congo Kinshasa",
    "CG": "Republic of the Congo|Congo Brazzaville",
    "CI": "Ivory Coast",
    "CV": "Cabo Verde|Cape Verde",
    "CZ": "Czechia|Czech Republic",
    "GB": "United Kingdom|UK|Britain|Great Britain|England|Scotland|Wales|Northern Ireland",
    "IE": "Ireland|Republic of Ireland",
    "KR": "South Korea|Korea|Republic of Korea",
    "MK": "North Macedonia|Macedonia",
    "MM": "Myanmar|Burma",
    "MO": "Macao|Macau",
    "NL": "Netherlands|The Netherlands|Holland",
    "PS": "Palestine",
    "SZ": "Eswatini|Swaziland",
    "TL": "Timor-Leste|East Timor",
    "TR": "Türkiye|Turkey",
    "US": "United States|America|The States|The United States|The US|The USA",
    "VA": "Vatican City|Holy See",
}
_EVERYDAY_TOWN_NAMES = {
    ("New York City", "US"): ("New York", "New York City", "NYC"),
    ("Los Angeles", "US"): ("Los Angeles", "LA"),
    ("Las Vegas", "US"): ("Las Vegas", "Vegas"),
    ("Washington", "US"): ("Washington", "Washington DC", "DC"),
}
_STATE_COUNTS = {"US": 3, "CA": 2, "AU": 1}


def town_names(name: str, country: str) -> tuple[str, ...]:
    """The usual one first."""
    return _EVERYDAY_TOWN_NAMES.get((name, country)) or _EVERYDAY_TOWN_NAMES.get((f"{name} City", country), (name,))


@cache
def country_names() -> dict[str, str]:
    return {entry.codes[0]: entry.value for entry in country_entries()}


@cache
def state_names() -> dict[tuple[str, str], str]:
    """By country code and state code."""
    return {(entry.group, entry.codes[0]): entry.value for entry in state_entries()}


def country_entries() -> Iterator[Entry]:
    for code, long_code, name, population in rows(Country):
        listed = pycountry.countries.get(alpha_2=code)
        # GeoNames still has a few countries that are gone, but also Kosovo, which ISO lacks.
        if listed is None and not code.startswith("X"):
            continue
        formal = [getattr(listed, kind, "") for kind in ("name", "common_name", "official_name")]
        everyday = _EVERYDAY_COUNTRY_NAMES.get(code, "").split("|")
        value, *aliases = dict.fromkeys(filter(None, (*everyday, name, *formal)))
        yield Entry(value, tuple(aliases), 1 + population // 100_000, codes=(code, long_code))


def state_entries() -> Iterator[Entry]:
    for country, count in _STATE_COUNTS.items():
        states = (state for state in pycountry.subdivisions if state.country_code == country)
        for state in sorted(states, key=lambda state: state.code):
            aliases = ("Washington DC",) if state.code == "US-DC" else ()
            yield Entry(state.name, aliases, count, group=country, codes=(state.code.partition("-")[2],))


def city_entries() -> Iterator[Entry]:
    for town in rows(Town):
        name, *others = town_names(town.name, town.country)
        region = state_names().get((town.country, town.state_code)) or country_names().get(town.country)
        yield Entry(name, (*others, f"{name}, {region}") if region else (*others,), town.population // 1000)
