"""Reads the words that pick from a list: "the last two", "all but Ann", "the cheapest"."""

import re
from dataclasses import dataclass, replace

from sayward.planning.extremes import Bound, Extreme, bound_in, extreme_in
from sayward.planning.reference import COUNT, EXCEPT, NTH, POSITION, number_in, place_of

_NOT = r"(?:(?:that|which) (?:are|is|were|was)(?: not|n['’]t)|not)(?= (?:from|by|for|about|in) )"
_EXCEPT = re.compile(rf"(.*?),? (?:{EXCEPT}|{_NOT}) (.+)", re.I)
_EVERY = re.compile(r"\b(?:all|every(?:thing|one)?|each|both)\b", re.I)
_RUN = re.compile(rf"\b(first|top|last|bottom) ({COUNT})\b", re.I)
_SO_MANY = re.compile(
    rf"^(?:exactly |any |just )?({COUNT}) (?=of |(?:\S+ ){{0,2}}?[a-z]+s\b|[a-z]+ (?:by|from) )", re.I
)


@dataclass(frozen=True)
class RowPhrase:
    # What is left once the words for the rest are taken out.
    words: str
    is_several: bool = False
    count: int | None = None
    # From 1, or from -1 at the end. With a count, the end to count from, and with an extreme, the rank.
    place: int | None = None
    extreme: Extreme | None = None
    spared: str = ""
    bound: Bound | None = None

    @property
    def picks(self) -> bool:
        """It picks from a list even with no words of a row's own."""
        return bool(self.is_several or self.place or self.extreme or self.bound)


def read_phrase(phrase: str) -> RowPhrase:
    if comparison := bound_in(phrase):
        return replace(read_phrase(_without(comparison[1])), bound=comparison[0])
    if (found := _EXCEPT.fullmatch(phrase)) and _EVERY.search(found[1]):
        return RowPhrase(_EVERY.sub("", found[1]), True, spared=found[2])
    if found := _RUN.search(phrase):
        return RowPhrase(_without(found), True, number_in(found[2]), 1 if found[1].lower() in ("first", "top") else -1)
    if (superlative := extreme_in(phrase)) and (found := re.search(rf"\b({COUNT}) {superlative[1][0]}", phrase, re.I)):
        return RowPhrase(_without(found), True, number_in(found[1]), extreme=superlative[0])
    if found := _SO_MANY.search(phrase):
        return RowPhrase(_without(found), True, number_in(found[1]))
    if found := _EVERY.search(phrase):
        return RowPhrase(_without(found), True)
    if superlative:
        extreme, found = superlative
        # "The second cheapest".
        ranked = re.search(rf"\b({NTH})[- ]{re.escape(found[0])}", phrase, re.I)
        return RowPhrase(_without(ranked or found), place=place_of(ranked[1]) if ranked else None, extreme=extreme)
    if found := POSITION.search(phrase):
        return RowPhrase(_without(found), place=place_of(found[0]))
    return RowPhrase(phrase)


def _without(found: re.Match[str]) -> str:
    return " ".join(f"{found.string[: found.start()]} {found.string[found.end() :]}".split())
