"""Synthetic speech for what the recordings lack: airports, and sentences that fill several fields."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.voices import VOICES, speak, with_noise
from sayward.models.store import cache_folder
from sayward.speech.audio import RATE
from sayward_lm.gazetteer import Airport, rows
from sayward_lm.number_words import cardinal, ordinal
from sayward_lm.prebuilt import prebuilt

_NOISE_DECIBELS = 15
_CITIES = (
    "Boston, Denver, Seattle, Chicago, Miami, Dallas, Atlanta, Phoenix, Houston, Las Vegas, San Diego, New Orleans, "
    "London, Paris, Madrid, Berlin, Tokyo, Sydney, Toronto, Dublin, Lisbon, Vienna, Singapore, Salt Lake City"
).split(", ")


@dataclass(frozen=True)
class Task:
    page: str
    focus: str
    text: str
    # For each element, the values that count as right. A checked box has the value "check".
    wanted: dict[str, tuple[str, ...]]


def recording(task: Task, number: int) -> Path:
    voice = VOICES[number % len(VOICES)]
    path = cache_folder() / "synthetic" / f"{voice} {''.join(c for c in task.text if c.isalnum() or c == ' ')}.flac"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(path, with_noise(speak(task.text, voice), _NOISE_DECIBELS, np.random.default_rng(number)), RATE)
    return path


def airport_tasks(count: int, seed: int, countries: tuple[str, ...] = ()) -> Iterator[Task]:
    """Drawn from the airports that the model ranks highest, and called by city or by full name."""
    chance = random.Random(seed)
    abroad = {airport.code for airport in rows(Airport) if countries and airport.country not in countries}
    entries = [entry for entry in prebuilt("airports").entries if entry.value not in abroad]
    for entry in chance.sample(sorted(entries, key=lambda e: -e.count)[: 150 if countries else 300], count):
        city = entry.group.partition(",")[0]
        text = city if chance.random() < 0.6 else entry.label.rpartition(" (")[0]
        yield Task("flights.html", "#from", text, {"#from": (entry.value, city)})


def sentence_tasks(count: int, seed: int) -> Iterator[Task]:
    chance = random.Random(seed)
    for number in range(count):
        yield _pizza(chance) if number % 3 == 2 else _flight(chance)


def _flight(chance: random.Random) -> Task:
    origin, destination = chance.sample(_CITIES, 2)
    day, adults = date.today() + timedelta(chance.randint(1, 6)), chance.randint(2, 6)
    when = f"next {day:%A}"
    if chance.random() < 0.5:
        day += timedelta(chance.randint(10, 200))
        when = f"on {day:%B} {ordinal(day.day)}"
    wanted = {"#from": origin, "#to": destination, "#depart": day.isoformat(), "#adults": str(adults)}
    text = chance.choice(
        [
            "From {a} to {b} {when}, {n} adults",
            "I'd like to fly from {a} to {b} {when} with {n} adults",
            "{n} adults, going to {b} from {a}, leaving {when}",
            "Book a flight to {b} {when} for {n} adults, from {a}",
        ]
    ).format(a=origin, b=destination, when=when, n=cardinal(adults))
    if chance.random() < 0.3:
        text, wanted["#cabin"] = f"{text}, in business class", "Business"
    return Task("flights.html", "#from", text, {selector: (value,) for selector, value in wanted.items()})


def _pizza(chance: random.Random) -> Task:
    size = chance.choice(["small", "medium", "large"])
    crust = chance.choice(["Thin crust", "Deep pan", "Stuffed crust"])
    toppings = chance.sample(["extra cheese", "mushrooms", "green peppers", "olives"], chance.randint(1, 2))
    opening = chance.choice(["I'd like a", "Can I have a", "A", "Give me a"])
    wanted: dict[str, tuple[str, ...]] = {f"#{name.split()[-1]}": ("check",) for name in (size, *toppings)}
    text = f"{opening} {size} {crust.lower()} with {' and '.join(toppings)}"
    return Task("pizza.html", "#small", text, wanted | {"#crust": (crust,)})
