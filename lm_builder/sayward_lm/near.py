"""Finds the names that a text is a part of, or sounds like."""

import re
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from jellyfish import metaphone
from rapidfuzz import fuzz, process

from sayward_lm.abbreviations import ABBREVIATIONS, UNITS
from sayward_lm.keys import fold, in_digits
from sayward_lm.words import singular

# Likeness, where a spoken form has 1: the same words but for order and plurals, a part, or a like spelling and sound.
_SAME_WORDS, _PART, _MOST_ALIKE, _LEAST_ALIKE = 0.95, 0.9, 0.88, 0.7
# A part of more values than this says too little.
_MOST_SHARING = 8
_CANDIDATES = 12

_TERM = re.compile(r"[a-z]+|\d+(?:\.\d+)?")
_GROUPING = re.compile(r"'|(?<=\d),(?=\d{3})")
_FILLERS = frozenset("a an and at by for from i in is it my of on or please the to with".split())
# Leaving one of these out turns the meaning round: "smoking" is no part of "non-smoking".
_REVERSING = frozenset("no non not never dont without except under over less fewer".split())
_SHORT_FORMS = {
    long: short
    for table in (UNITS, ABBREVIATIONS)
    for short, longs in table.items()
    for long in longs
    if short.isalpha() and short not in _FILLERS
}
_OPPOSITE_PREFIXES = ("un", "in", "im", "non", "dis", "fe", "de")


def _terms(text: str) -> list[str]:
    return _TERM.findall(_GROUPING.sub("", fold(text)))


@lru_cache(maxsize=4096)
def _value_stem(term: str) -> str:
    """The same for a word, its plural and its abbreviation."""
    if term in _SHORT_FORMS:
        return _SHORT_FORMS[term]
    term = singular(term)
    # So that "cities" meets "city", and "boxes" meets "box".
    return term if len(term) < 4 else f"{term[:-1]}i" if term.endswith("y") else term.removesuffix("e")


def _essentials(terms: Iterable[str]) -> list[str]:
    return [term for term in terms if term in _REVERSING or term[0].isdigit()]


class _Spellings:
    """Strings in order of length, so that only those of about the right length are compared."""

    def __init__(self, strings: list[str]) -> None:
        self._positions = array("I", sorted(range(len(strings)), key=lambda position: len(strings[position])))
        self._strings = [strings[position] for position in self._positions]

    def like(self, text: str, least: int) -> Iterator[int]:
        low, high = (bisect_left(self._strings, len(text) * share, key=len) for share in (0.7, 1.45))
        found = process.extract(text, self._strings[low:high], scorer=fuzz.ratio, score_cutoff=least, limit=_CANDIDATES)
        return (self._positions[low + offset] for _, _, offset in found)


class NearNames:
    def __init__(self, names: Iterable[tuple[str, int]]) -> None:
        """Each name comes with the number of the value that it belongs to."""
        self._names: list[str] = []
        self._owners = array("I")
        holding: defaultdict[str, list[int]] = defaultdict(list)
        for position, (name, owner) in enumerate(names):
            terms = _terms(name)
            self._names.append(" ".join(terms))
            self._owners.append(owner)
            for term in terms:
                holding[_value_stem(term)].append(position)
        self._holding = {stem: tuple(positions) for stem, positions in holding.items()}
        self._value_count = len(set(self._owners))
        letters = [name.replace(" ", "") for name in self._names]
        self._letters, self._sounds = _Spellings(letters), _Spellings([*map(metaphone, letters)])

    def find(self, text: str) -> dict[int, float]:
        """The likeness of each value that is near."""
        found: dict[int, float] = {}
        for terms in dict.fromkeys((tuple(_terms(text)), tuple(_terms(in_digits(text))))):
            for position, likeness in (*self._containing(terms), *self._alike(terms)):
                owner = self._owners[position]
                found[owner] = max(likeness, found.get(owner, 0.0))
        return found

    def _containing(self, terms: tuple[str, ...]) -> list[tuple[int, float]]:
        stems = {_value_stem(term) for term in terms if term not in _FILLERS}
        if not stems or all(len(term) == 1 and term.isalpha() for term in terms):
            return []
        rarest, *others = sorted((self._holding.get(stem, ()) for stem in stems), key=len)
        positions = set(rarest).intersection(*others)
        sharing = len({self._owners[position] for position in positions})
        is_distinctive = sharing <= _MOST_SHARING and (sharing == 1 or sharing < self._value_count)
        found = []
        for position in positions if sharing <= _MOST_SHARING * 4 else ():
            left_out = {_value_stem(term) for term in self._names[position].split() if term not in _FILLERS} - stems
            if not left_out:
                found.append((position, _SAME_WORDS))
            elif is_distinctive and _REVERSING.isdisjoint(left_out):
                found.append((position, _PART))
        return found

    def _alike(self, terms: tuple[str, ...]) -> Iterator[tuple[int, float]]:
        letters = "".join(terms)
        if len(letters) < 3 or _FILLERS.issuperset(terms):
            return
        sound, essentials = metaphone(letters), _essentials(terms)
        for position in {*self._letters.like(letters, 72), *self._sounds.like(sound, 85)}:
            name = self._names[position].split()
            other = "".join(name)
            is_opposite = any(p + letters == other or p + other == letters for p in _OPPOSITE_PREFIXES)
            if _essentials(name) == essentials and not is_opposite:
                similarity = (fuzz.ratio(letters, other) + fuzz.ratio(sound, metaphone(other))) / 200
                if (likeness := min(_MOST_ALIKE, _PART * similarity)) > _LEAST_ALIKE:
                    yield position, likeness
