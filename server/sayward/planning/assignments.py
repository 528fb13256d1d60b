"""Cuts some words into a field and its value, in every way that they allow."""

import re
from collections.abc import Iterator

from sayward.planning.instruction import Part
from sayward.planning.quoting import QUOTED, is_quotation

LEAD_IN = re.compile(
    r"(?:in |with )?(?:the )?(?:text|value|words?|number|message|phrase|string)(?: of)? (?=“|-?\d)", re.I
)
_FIELD_FIRST = re.compile(r" (?:to(?: be)?|with|(?:the )?same as|as|is|=|at)(?= )|:(?= )", re.I)
_VALUE_FIRST = re.compile(r" (?:in ?to|in|as|for|on|under|with|using) ", re.I)
_NAMES_ITS_FIELD_FIRST = "set|change|fill|fill in|fill out|update|make|slide|adjust|populate|replace".split("|")


def fields_and_values(part: Part) -> Iterator[tuple[str, str]]:
    """Each way to cut the words into a field and a value."""
    words = part.words
    field_first = [(words[: cut.start()], words[cut.end() + 1 :]) for cut in _FIELD_FIRST.finditer(words)]
    value_first = [(words[cut.end() :], words[: cut.start()]) for cut in _VALUE_FIRST.finditer(words)][::-1]
    ways = (*field_first, *value_first) if part.said in _NAMES_ITS_FIELD_FIRST else (*value_first, *field_first)
    # A quotation is more likely the value than the field.
    yield from sorted(ways, key=lambda way: is_quotation(way[0]) and not is_quotation(way[1]))
    if found := re.fullmatch(rf"(.+?),? ({QUOTED})", words):
        yield ("" if LEAD_IN.match(words) else found[1]), found[2]
