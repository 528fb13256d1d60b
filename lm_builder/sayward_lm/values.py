"""A set of values that a field may take, with the ways of saying each."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from sayward_lm.automaton import Automaton
from sayward_lm.katz import Bigrams, compile_bigrams, train
from sayward_lm.keys import heard_keys, key_of
from sayward_lm.near import NearNames
from sayward_lm.normalise import MOST_READINGS, readings, spoken_words, without_asides

_MOST_EXACT, _MOST_NEAR = 50, 8
# Near values this far behind the nearest are not worth asking about.
_NEAR_SPREAD = 0.08
# A large set keeps only the commonest readings of each name, to be ready in time.
_LARGE, _READINGS_IF_LARGE = 1000, 4
# Most of these are also the code of some airport, state or country.
_EVERYDAY_WORDS = frozenset(
    """a ad add age ago ah air all am an and any are arm as ask at bad bag be bed big box boy bus but buy by can car
    cat day did do dog due eat end er far few fit fly for get go got guy ha had has he her hey hi him his hot how id
    if ill im in is it its job key kid let lot low ma man map may me men mom mr ms my net new no nor not now of off oh
    ok old on one or our out own pa pay per pm put ran red run sat saw say sea see set she sit six so son sun tab ten
    the to too top try two uh um up us use van via was way we who why win yes yet you zip""".split()
)


@dataclass(frozen=True, slots=True)
class Entry:
    # What goes into the field.
    value: str
    # Other names for it, such as an airport's city and code.
    aliases: tuple[str, ...] = ()
    # How often it is asked for, relative to the others.
    count: int = 1
    # How replies name it, if not by its value.
    label: str = ""
    # What it has in common with others that answer to the same name, such as an airport's city.
    group: str = ""
    # Those of its names that are said letter by letter, so that the word "or" is not taken for Oregon.
    codes: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.value, *self.aliases, *self.codes)))


@dataclass(frozen=True, slots=True)
class Lookup:
    entry: Entry
    # 1 for one of the entry's own spoken forms; less for a part of one, or for words that sound like one.
    likeness: float


_Table = dict[str, tuple[Entry, ...]]


class _Index:
    """Everything derived from some entries. Each part is built when first needed."""

    def __init__(self, entries: tuple[Entry, ...]) -> None:
        self.ranked = sorted(entries, key=lambda entry: -entry.count)
        self._most_readings = MOST_READINGS if len(entries) < _LARGE else _READINGS_IF_LARGE
        # Whole names, names without their asides, and codes that are also everyday words.
        self.whole: _Table = {}
        self.shortened: _Table = {}
        self.spelled: _Table = {}
        # One string of readings for each entry: far smaller than their words would be.
        self._said = ["\0".join(self._add(entry)) for entry in self.ranked]

    def _add(self, entry: Entry) -> list[str]:
        said: list[str] = []
        for name in entry.names:
            if name in entry.codes:
                said.append(" ".join(name))
                _file(self.spelled if name.lower() in _EVERYDAY_WORDS else self.whole, (name,), entry)
                continue
            said += _file(self.whole, readings(name, self._most_readings), entry)
            if shorter := without_asides(name):
                said += _file(self.shortened, readings(shorter, self._most_readings), entry)
        return said

    def phrase_counts(self) -> dict[tuple[str, ...], int]:
        counts: dict[tuple[str, ...], int] = {}
        for entry, said in zip(self.ranked, self._said, strict=True):
            for phrase in dict.fromkeys(map(spoken_words, said.split("\0"))):
                counts[phrase] = counts.get(phrase, 0) + max(entry.count, 1)
        counts.pop((), None)
        return counts

    @cached_property
    def phrases(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(map(sys.intern, phrase)) for phrase in self.phrase_counts())

    @cached_property
    def bigrams(self) -> Bigrams:
        return train(self.phrase_counts().items())

    @cached_property
    def automaton(self) -> Automaton:
        # Only exports need the phrases and the model again, so they are not kept.
        counts = self.phrase_counts()
        return compile_bigrams(train(counts.items()), counts)

    @cached_property
    def near(self) -> NearNames:
        return NearNames(
            (text, rank)
            for rank, entry in enumerate(self.ranked)
            for name in entry.names
            if name not in entry.codes
            for text in (name, without_asides(name))
            if text
        )


def _file(under: _Table, texts: tuple[str, ...], entry: Entry) -> tuple[str, ...]:
    for key in map(key_of, texts):
        filed = under.get(key, ())
        if len(filed) < _MOST_EXACT and (not filed or filed[-1] is not entry):
            under[key] = (*filed, entry)
    return texts


def _distinct(entries: Iterable[Entry]) -> list[Entry]:
    """Two towns called Portland put the same thing in the field, so there is nothing to ask."""
    by_value: dict[str, Entry] = {}
    for entry in entries:
        by_value.setdefault(entry.value, entry)
    return list(by_value.values())


# Pages are prepared again and again with the same options. Large sets are few, and must not push those out.
_small_index, _large_index = lru_cache(maxsize=512)(_Index), lru_cache(maxsize=8)(_Index)


class ValueSet:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = tuple(entries)

    @cached_property
    def _index(self) -> _Index:
        return (_small_index if len(self.entries) < _LARGE else _large_index)(self.entries)

    @property
    def phrases(self) -> tuple[tuple[str, ...], ...]:
        """Every spoken form, those of the likeliest entries first."""
        return self._index.phrases

    @property
    def bigrams(self) -> Bigrams:
        return self._index.bigrams

    @property
    def automaton(self) -> Automaton:
        """Guides the recogniser. Its likeliest value has a weight near zero."""
        return self._index.automaton

    def prepare(self) -> None:
        """Builds now what the first utterance would otherwise wait for."""
        _ = self._index.automaton, self._index.near

    def exact(self, text: str) -> list[Entry]:
        """The entries that `text` is a spoken form of, likeliest first."""
        index, keys = self._index, heard_keys(text)
        for table in (index.whole, index.shortened):
            for key in keys:
                if key in table:
                    return _distinct(table[key])
        if keys and keys[0] in index.spelled and (text.isupper() or len(spoken_words(text)) == len(keys[0])):
            return list(index.spelled[keys[0]])
        return []

    def lookup(self, text: str) -> list[Lookup]:
        """The exact entries if there are any, and otherwise a few near ones, best first."""
        if entries := self.exact(text):
            return [Lookup(entry, 1.0) for entry in entries]
        near = sorted(self._index.near.find(text).items(), key=lambda found: (-found[1], found[0]))
        by_value: dict[str, Lookup] = {}
        for rank, likeness in near:
            if likeness > near[0][1] - _NEAR_SPREAD:
                entry = self._index.ranked[rank]
                by_value.setdefault(entry.value, Lookup(entry, likeness))
        return list(by_value.values())[:_MOST_NEAR]
