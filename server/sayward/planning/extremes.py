"""Picks the cheapest, quickest, earliest or largest of some rows."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sayward.page.page import Page
from sayward.page.tree import Node
from sayward.planning.lists import table_rows, text_of
from sayward.planning.referents import stems_of
from sayward.reading.document import Document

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


def only_number(text: str) -> float | None:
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


def most_extreme(extreme: Extreme, rows: Sequence[Node], about: Sequence[str], document: Document) -> list[Node]:
    """Several if they tie. `about` holds stems that may name the column or the number."""
    sizes = [(size, row) for row in rows if (size := _size(row, extreme.measure, about, document)) is not None]
    if len(sizes) < 2:
        return []
    best = (max if extreme.is_most else min)(size for size, _ in sizes)
    return [row for size, row in sizes if size == best]


@dataclass(frozen=True)
class Bound:
    """As in "with a score below 4" and "under £20"."""

    # Words for the column or number. Without any, it is a price.
    about: str
    holds: Callable[[float, float], bool]
    limit: float


_BEFORE_A_BOUND = r"(?: (?:with|whose|where) (?:an? |the )?(?P<before>\w+ )?(?:is |of )?| (?:that )?cost(?:s|ing)? | )"
_LIMIT = rf"(?P<sign>[$£€])?(?P<limit>{_NUMBER})(?: (?P<unit>[a-z]+))?"
_COMPARISONS = {
    "below|under|(?:less|fewer|lower|cheaper|smaller) than": operator.lt,
    "above|over|(?:more|greater|higher|dearer|larger|bigger) than": operator.gt,
    "at least": operator.ge,
    "at most": operator.le,
}


def bound_in(text: str) -> tuple[Bound, re.Match[str]] | None:
    for words, holds in _COMPARISONS.items():
        found = re.search(f"{_BEFORE_A_BOUND}(?:{words}) {_LIMIT}$", text, re.I)
        if found and (found["before"] or found["sign"] or found["unit"]):
            about = found["before"] or ("" if found["sign"] else found["unit"])
            return Bound(about, holds, _as_float(found["limit"])), found
    return None


def within_bound(bound: Bound, rows: Sequence[Node], document: Document) -> list[Node]:
    """A row that does not show the number is left out."""
    about = stems_of(bound.about)
    sizes = (_named_size(row, about, document) if about else _price(text_of(row, document.page)) for row in rows)
    return [row for row, size in zip(rows, sizes, strict=True) if size is not None and bound.holds(size, bound.limit)]


def _lines(row: Node, document: Document) -> list[str]:
    return [block.text for block in document.blocks_in(row)] or [text_of(row, document.page)]


def _size(row: Node, measure: Measure | None, about: Sequence[str], document: Document) -> float | None:
    whole = " ".join(_lines(row, document))
    sizes = (measure(whole) if measure else None, _named_size(row, about, document))
    fallback = only_number(whole) if measure in (None, _price) and not _cells_under(row, about, document.page) else None
    return next((size for size in sizes if size is not None), fallback)


def _named_size(row: Node, about: Sequence[str], document: Document) -> float | None:
    if cells := _cells_under(row, about, document.page):
        return only_number(text_of(cells[0], document.page))
    for word in filter(str.isalpha, about):
        labelled = re.compile(rf"\b{word}\w*:?\s?[$£€]?({_NUMBER})|({_NUMBER})\s?{word}", re.I)
        if found := next(filter(None, map(labelled.search, _lines(row, document))), None):
            return _as_float(found[1] or found[2])
    return None


def _cells_under(row: Node, about: Sequence[str], page: Page) -> list[Node]:
    """The last named comes first, since "the order with the highest total" names two columns."""
    pairs = list(zip(next(table_rows(row, page), []), page.tree.elements(row.rendered), strict=False))
    return [cell for word in reversed(about) for head, cell in pairs if word in stems_of(text_of(head, page))]
