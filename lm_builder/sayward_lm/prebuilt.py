"""Value sets that many forms need."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache

from sayward_lm.abbreviations import MONTHS
from sayward_lm.airports import airport_entries
from sayward_lm.keys import key_of
from sayward_lm.normalise import without_asides
from sayward_lm.places import city_entries, country_entries, state_entries
from sayward_lm.values import Entry, ValueSet

_AIRPORT_CODE = re.compile(r"(?<=[(\[])[A-Z]{3}(?=[)\]])|^[A-Z]{3}(?= ?[-–:(])|(?<=[-–] )[A-Z]{3}$")
_STATE_CODE = re.compile(r"(?<=, )[A-Z]{2,3}\b")
_QUALIFIED = re.compile(r"(.+?)(?:, | \()([^()]+)\)?")
_DASH = re.compile(r" [-–—/|] |: |(?<=\d)-(?=[A-Z])")


def _month_entries() -> Iterator[Entry]:
    return (Entry(month, (month[:3], str(number), f"{number:02}")) for number, month in enumerate(MONTHS, 1))


_SOURCES: dict[str, Callable[[], Iterable[Entry]]] = {
    "airports": airport_entries,
    "cities": city_entries,
    "states": state_entries,
    "countries": country_entries,
    "months": _month_entries,
}
PREBUILT_NAMES = tuple(_SOURCES)


@cache
def prebuilt(name: str) -> ValueSet:
    if name not in _SOURCES:
        raise ValueError(f"There is no prebuilt model called {name!r}; choose from {', '.join(PREBUILT_NAMES)}.")
    return ValueSet(_SOURCES[name]())


def with_known_aliases(texts: Iterable[str], name: str) -> ValueSet:
    """A list's own options as the values, each with the names of the prebuilt entry that it stands for."""
    return _with_known_aliases(tuple(texts), name)


@lru_cache(maxsize=64)
def _with_known_aliases(texts: tuple[str, ...], name: str) -> ValueSet:
    meanings = [_meanings(text, name) for text in texts]
    # "WA" is Western Australia among Australian states.
    groups = Counter(found[0].group for found in meanings if len(found) == 1)
    least = min((entry.count for found in meanings for entry in found), default=1)
    claims = Counter(found[0] for found in dict(zip(texts, meanings, strict=True)).values() if len(found) == 1)
    taken = {key_of(text) for text in texts}
    entries = []
    for text, found in zip(texts, meanings, strict=True):
        # A list that offers both "England" and "Scotland" means neither as the United Kingdom.
        is_a_part = found and claims[found[0]] > 1 and text not in (found[0].value, *found[0].codes)
        if not found or (is_a_part and name == "countries"):
            entries.append(Entry(text, count=least))
            continue
        known = max(found, key=lambda entry: groups[entry.group])
        alike = [entry for entry in found if entry.group == known.group]
        names = [n for n in known.names if key_of(n) not in taken and all(n in entry.names for entry in alike)]
        codes = tuple(code for code in known.codes if code in names or code == text)
        aliases = tuple(alias for alias in names if alias not in codes)
        entries.append(replace(known, value=text, aliases=aliases, codes=codes, label=_label(text, known)))
    return ValueSet(entries)


def _label(text: str, known: Entry) -> str:
    """A bare code or number is read out as what it stands for."""
    return (known.label or known.value) if text in known.codes or text.isdigit() else ""


def _meanings(text: str, name: str) -> list[Entry]:
    values = prebuilt(name)
    for wording in _wordings(text.strip(), name):
        if found := values.exact(wording):
            return found
    first, *others = (values.exact(piece) for piece in _DASH.split(text))
    return [entry for entry in first if all(entry in found for found in others)]


def _wordings(text: str, name: str) -> Iterator[str]:
    if name == "airports":
        yield from _AIRPORT_CODE.findall(text)
    yield text
    # "Korea, South" and "Korea (South)".
    if found := _QUALIFIED.fullmatch(text):
        yield f"{found[2]} {found[1]}"
    text = without_asides(text) or text
    yield text
    for code in _STATE_CODE.findall(text):
        yield from (text.replace(f", {code}", f", {state.value}") for state in prebuilt("states").exact(code))
