"""Tables of places, which `python -m scripts.gazetteer` writes. NOTICE.txt credits their sources."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar


class Country(NamedTuple):
    code: str
    long_code: str
    name: str
    population: int


class Town(NamedTuple):
    name: str
    country: str
    state_code: str
    population: int


class Airport(NamedTuple):
    code: str
    # "large", "medium" or "small".
    size: str
    runway_feet: int
    # The one in common use first.
    names: list[str]
    # Its own city first, then others that it serves.
    cities: list[str]
    country: str
    # Only in the US, Canada and Australia.
    state: str
    # Of its own city.
    population: int


Row = TypeVar("Row", Country, Town, Airport)


def path_of(kind: type[Row]) -> Path:
    return Path(__file__).with_name(f"{kind.__name__.lower()}.jsonl")


def rows(kind: type[Row]) -> Iterator[Row]:
    with path_of(kind).open(encoding="utf-8") as lines:
        yield from (kind(*json.loads(line)) for line in lines)
