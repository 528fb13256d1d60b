"""Picks the cheapest, quickest, earliest or largest of some rows."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sayward.page.page import Page
from sayward.page.tree import Node
from sayward.planning.lists import table_rows, text_of
from sayward.planning.reference import COUNT, number_in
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


def most_extreme(
    extreme: Extreme, rank: int, rows: Sequence[Node], about: Sequence[str], document: Document
) -> list[Node]:
    """Several if they tie. `about` holds stems that may name the column or the number."""
    sizes = [(size, row) for row in rows if (size := _size(row, extreme.measure, about, document)) is not None]
    if len(sizes) < max(rank, 2):
        return []
    best = sorted((size for size, _ in sizes), reverse=extreme.is_most)[rank - 1]
    return [row for size, row in sizes if size == best]


@dataclass(frozen=True)
class Bound:
    """As in "with a score below 4" and "under £20"."""

    # Words for the column or number. Without any, it is a price.
    about: str
    limits: tuple[tuple[Callable[[float, float], bool], float], ...]

    def holds(self, size: float | None) -> bool:
        return size is not None and all(compare(size, limit) for compare, limit in self.limits)


_LESS = "(?:below|under|(?:less|fewer|lower|cheaper|smaller) than)"
_MORE = "(?:above|over|(?:more|greater|higher|dearer|larger|bigger) than)"
_AMOUNT = rf"[$£€]?(?:{_NUMBER}|{COUNT})(?: (?!(?:and|or|but|hundred|thousand|million)\b)[a-z]+)?"
_COMPARISONS = {
    rf"(?:not? {_LESS}|at least) {_AMOUNT}|{_AMOUNT} or (?:more|higher|above|over|better)": operator.ge,
    rf"(?:not? {_MORE}|at most) {_AMOUNT}|{_AMOUNT} or (?:less|fewer|lower|below|under)": operator.le,
    rf"{_LESS} {_AMOUNT}": operator.lt,
    rf"{_MORE} {_AMOUNT}": operator.gt,
}
_COMPARISON = "|".join(_COMPARISONS)
_BOUND = re.compile(
    r"(?: (?:with|whose|where) (?:an? |the )?(?P<before>(?!not? )\w+ )??(?:is |of )?| (?:that )?cost(?:s|ing)? | )"
    rf"(?:(?P<first>{_COMPARISON})(?:,? (?:and|but) (?P<second>{_COMPARISON}))?|"
    rf"between (?P<low>{_AMOUNT}) and (?P<high>{_AMOUNT}))$",
    re.I,
)


def bound_in(text: str) -> tuple[Bound, re.Match[str]] | None:
    if not (found := _BOUND.search(text)):
        return None
    said = (f"at least {found['low']}", f"at most {found['high']}") if found["low"] else found.group("first", "second")
    limits = tuple(
        (compare, only_number(_in_figures(words)) or 0)
        for words in filter(None, said)
        for pattern, compare in _COMPARISONS.items()
        if re.fullmatch(pattern, words, re.I)
    )
    is_price = re.search(r"[$£€]|\b(dollar|euro)s?\b", found[0], re.I)
    unit = re.search(r"\d (?!(?:and|or|but)\b)([a-z]+)", _in_figures(found[0]), re.I)
    about = found["before"] or (unit[1] if unit and not is_price else "")
    return (Bound(about, limits), found) if about or is_price else None


def _in_figures(words: str) -> str:
    return re.sub(rf"\b(?=[a-z])(?:{COUNT})\b", lambda count: str(number_in(count[0])), words, flags=re.I)


def within_bound(bound: Bound, rows: Sequence[Node], document: Document) -> list[Node]:
    """A row that does not show the number is left out."""
    about = stems_of(bound.about)
    sizes = (_named_size(row, about, document) if about else _price(text_of(row, document.page)) for row in rows)
    return [row for row, size in zip(rows, sizes, strict=True) if bound.holds(size)]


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
