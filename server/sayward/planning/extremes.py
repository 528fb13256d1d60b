"""Picks the cheapest, quickest, earliest or largest of some rows."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from sayward.grounding.wording import stem
from sayward.page.tree import Node
from sayward.planning.lists import text_of
from sayward.reading.document import Document
from sayward_lm.words import terms

_NUMBER = r"-?\d[\d,]*(?:\.\d+)?"
_MONEY = re.compile(rf"[$£€]\s?({_NUMBER})|({_NUMBER})\s?(?:[$£€]|usd|eur|gbp)", re.I)
_DURATION = re.compile(r"(\d+)\s?h(?:ours?|rs?)?(?![a-z]),?\s?(\d+)?|(\d+)\s?m(?:in\w*)?\b", re.I)
_CLOCK = re.compile(r"\b(\d\d?):(\d\d)\s?([ap]m)?", re.I)

Measure = Callable[[str], float | None]


def _as_float(number: str) -> float:
    return float(number.replace(",", ""))


def _price(text: str) -> float | None:
    return _as_float(found[1] or found[2]) if (found := _MONEY.search(text)) else None


def _minutes_taken(text: str) -> float | None:
    return int(found[1] or 0) * 60 + int(found[2] or found[3] or 0) if (found := _DURATION.search(text)) else None


def _minute_of_day(text: str) -> float | None:
    if not (found := _CLOCK.search(text)):
        return None
    hour = int(found[1]) % 12 + 12 * (found[3].lower() == "pm") if found[3] else int(found[1])
    return hour * 60 + int(found[2])


def _only_number(text: str) -> float | None:
    numbers = re.findall(_NUMBER, text)
    return _as_float(numbers[0]) if len(numbers) == 1 else None


@dataclass(frozen=True)
class Extreme:
    words: str
    is_most: bool
    # Without one, other words must say which number is meant.
    measure: Measure | None = None


_COST = r"[- ](?:priced?|cost|fare)"
_EXTREMES = (
    Extreme(f"cheapest|least (?:expensive|costly)|lowest{_COST}|most affordable", False, _price),
    Extreme(f"dearest|most (?:expensive|costly)|priciest|highest{_COST}", True, _price),
    Extreme("shortest|quickest|fastest", False, _minutes_taken),
    Extreme("longest|slowest", True, _minutes_taken),
    Extreme("earliest|soonest", False, _minute_of_day),
    Extreme("latest", True, _minute_of_day),
    Extreme("smallest|lowest|fewest|least|worst|youngest", False),
    Extreme("largest|biggest|highest|greatest|most|best|top(?=[- ]rated)", True),
)


def extreme_in(text: str) -> tuple[Extreme, re.Match[str]] | None:
    found = ((extreme, re.search(rf"\b(?:{extreme.words})\b", text, re.I)) for extreme in _EXTREMES)
    return next(((extreme, match) for extreme, match in found if match), None)


def most_extreme(extreme: Extreme, rows: Sequence[Node], about: Collection[str], document: Document) -> list[Node]:
    """Several if they tie. `about` holds stems that may name the column or the number."""
    sizes = [(size, row) for row in rows if (size := _size(row, extreme.measure, about, document)) is not None]
    if len(sizes) < 2:
        return []
    best = (max if extreme.is_most else min)(size for size, _ in sizes)
    return [row for size, row in sizes if size == best]


def _size(row: Node, measure: Measure | None, about: Collection[str], document: Document) -> float | None:
    lines = [block.text for block in document.blocks_in(row)] or [text_of(row, document.page)]
    whole = " ".join(lines)
    if measure and (size := measure(whole)) is not None:
        return size
    if cell := _cell_under(row, about, document):
        return _only_number(text_of(cell, document.page))
    for word in filter(str.isalpha, about):
        labelled = re.compile(rf"\b{word}\w*:?\s?[$£€]?({_NUMBER})|({_NUMBER})\s?{word}", re.I)
        if found := next(filter(None, map(labelled.search, lines)), None):
            return _as_float(found[1] or found[2])
    return _only_number(whole) if measure in (None, _price) else None


def _cell_under(row: Node, about: Collection[str], document: Document) -> Node | None:
    page, table = document.page, document.around(row, "table", "grid")
    first = next((n for n in page.outline.descendants(table) if n.tag == "tr"), None) if table else None
    pairs = zip(page.tree.elements(first.rendered), page.tree.elements(row.rendered), strict=False) if first else ()
    return next((cell for head, cell in pairs if set(about) & set(map(stem, terms(text_of(head, page))))), None)
