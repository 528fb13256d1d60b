"""What is known about a field, and the features that the classifier reads from it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

from anyascii import anyascii

from sayward_lm.words import identifier_words

_MAX_WORDS = 12


@dataclass(frozen=True)
class Clues:
    # An input's type, "select", "textarea", or an ARIA role.
    kind: str
    label: str
    attributes: Mapping[str, str] = field(default_factory=dict)
    options: tuple[str, ...] = ()
    before: str = ""
    after: str = ""
    legend: str = ""


def features(clues: Clues) -> list[int]:
    """Hashes of what the field shows. Never of what it holds, so that filling it cannot change its type."""
    attribute = clues.attributes.get
    found = {crc32(fact.encode()) for fact in _facts(clues)}
    for source, text in (
        ("label", clues.label),
        ("hint", attribute("placeholder", "")),
        ("hint", attribute("title", "")),
        ("name", attribute("name", "")),
        ("name", attribute("id", "")),
        ("auto", attribute("autocomplete", "")),
    ):
        words = identifier_words(text[:200])
        # An identifier's last words are the specific ones.
        words = words[-_MAX_WORDS:] if source == "name" else words[:_MAX_WORDS]
        for word in words:
            found.update(_word_features(source, word))
        phrases = [f"pair {a} {b}" for a, b in pairwise(words)]
        if words:
            phrases += [f"{source} is {' '.join(words)}", f"{source} ends {words[-1]}", f"{source} starts {words[0]}"]
        found.update(crc32(phrase.encode()) for phrase in phrases)
    for source, text in (
        ("class", attribute("class", "")),
        ("before", clues.before),
        ("after", clues.after),
        ("legend", clues.legend),
        *(("option", option) for option in _sample(clues.options)),
    ):
        found.update(crc32(f"{source} {word}".encode()) for word in identifier_words(text[:120])[:8])
    return sorted(found)


@lru_cache(maxsize=8192)
def _word_features(source: str, word: str) -> tuple[int, ...]:
    """Letter runs let "fname", "firstname" and "Vorname" share what is learnt."""
    marked = f"<{word[:24]}>"
    runs = [] if word.isdecimal() else [marked[n : n + size] for size in (3, 5) for n in range(len(marked) - size + 1)]
    return tuple(crc32(feature.encode()) for feature in (f"{source} {word}", f"word {word}", *runs))


def _facts(clues: Clues) -> Iterator[str]:
    yield f"kind {clues.kind}"
    yield f"label words {min(len(clues.label.split()), 8)}"
    for name in ("maxlength", "size", "inputmode", "min", "max", "step", "role", "pattern", "readonly", "list"):
        if (value := clues.attributes.get(name)) is not None:
            yield f"has {name}"
            yield f"{name} = {anyascii(value[:20])}"
            if value.isdecimal():
                yield f"{name} near {int(value[:9]).bit_length()}"
    placeholder = clues.attributes.get("placeholder", "")
    if placeholder:
        yield f"hint shape {_shape(placeholder)}"
    for symbol in "@$£€+/?#%":
        if symbol in placeholder or symbol in clues.label:
            yield f"symbol {symbol}"
    if clues.options:
        count = len(clues.options)
        yield f"options {min(count, 32)}"
        yield f"options near {count.bit_length()}"
        yield from (f"option shape {_shape(option)}" for option in _sample(clues.options))


def _sample(options: tuple[str, ...]) -> tuple[str, ...]:
    return options if len(options) <= 8 else (*options[:4], options[len(options) // 2], *options[-3:])


def _shape(text: str) -> str:
    return re.sub(r"[A-Za-z]+", "a", re.sub(r"\d", "9", anyascii(text[:24])))[:12]
