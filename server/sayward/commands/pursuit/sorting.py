"""Sorts by a column's header or a drop-down of orders: "sort by price, highest first"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from sayward.commands.answering import set_value
from sayward.commands.chaining import followed_by
from sayward.commands.decision import Decision, Intent, Situation, problem
from sayward.commands.operate import operate
from sayward.commands.pursuit.progress import Turn
from sayward.grounding.target import MAX_CHOICES
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.page.tree import Node
from sayward.phrasing import called
from sayward.planning.extremes import only_number
from sayward.planning.instruction import Part
from sayward.planning.lists import controls_in, table_rows, text_of
from sayward.planning.referents import referents, stems_of

_LOW = "low(?:est)?|small(?:est)?|least|fewest|cheapest|shortest|earliest|least expensive|a"
_HIGH = "high(?:est)?|large(?:st)?|big(?:gest)?|most|greatest|dearest|longest|latest|most expensive|z"
_SORTING = re.compile(
    rf"(?:.+ )?by (?P<column>.+?)(?:,? (?:in |from |with )?(?:the )?(?:"
    rf"(?P<ascending>ascending|increasing|alphabetical(?:ly)?|(?:{_LOW}) (?:first|to \w+))|"
    rf"(?P<descending>descending|decreasing|reverse|(?:{_HIGH}) (?:first|to \w+)))(?: order)?)?",
    re.I,
)
_ORDERS = ("ascending", "descending")
# Some headers go through "unsorted" as well.
_MOST_CLICKS = 3


def sort(part: Part, situation: Situation) -> Turn | None:
    found = _SORTING.fullmatch(part.words.replace("-to-", " to ")) if part.said in ("sort", "order") else None
    if found is None:
        return None
    wanted = _order_in(found)
    if (header := _header(found["column"], situation.page)) is None:
        return _from_a_list(found["column"].removesuffix(" first"), wanted, situation)
    if wanted is None:
        return Turn(operate(Intent("click"), header[0], situation))
    return Turn(_until(wanted, found["column"], 0, situation))


def _order_in(found: re.Match[str]) -> str | None:
    return next((order for order in _ORDERS if found[order]), None)


def _from_a_list(column: str, wanted: str | None, situation: Situation) -> Turn | None:
    """Its options are read as the words were: "Price: high to low" is "price, highest first"."""
    lists = (c for c in situation.page.controls if re.search(r"\b(sort|order by)", c.label, re.I) and not c.disabled)
    fitting = [
        (control, option)
        for control in lists
        for option in control.options
        if (found := _SORTING.fullmatch(f"by {_as_said(option.text)}"))
        and set(stems_of(column)) <= set(stems_of(found["column"]))
        and wanted in (None, _order_in(found))
    ]
    if fitting[1:]:
        orders = " or ".join(f"“{option.text}”" for _, option in fitting[:MAX_CHOICES])
        return Turn(replace(problem(f"Which order? Say “select” and {orders}."), exact=True))
    return Turn(set_value(fitting[0][0], fitting[0][1].text, situation)) if fitting else None


def _as_said(option: str) -> str:
    spanned = re.sub(rf"\b({_LOW}|{_HIGH}) ?[-–] ?({_LOW}|{_HIGH})\b", r"\1 to \2", option, flags=re.I)
    return " ".join(re.findall(r"\w+", spanned))


def _header(words: str, page: Page) -> tuple[Control, Node] | None:
    """The control, and the cell that it is in."""
    cells = (node for node in page.outline.order if node.tag == "th" or node.attr("role") == "columnheader")
    heads = {control: cell for cell in cells for control in controls_in(cell, page) if not control.is_field}
    named = referents(words.removesuffix(" column"), list(heads), page).controls
    return (named[0], heads[named[0]]) if len(named) == 1 else None


def _column(head: Node, page: Page) -> list[str]:
    heads, *rows = list(table_rows(head, page)) or [[]]
    pairs = (pair for cells in rows if len(cells) == len(heads) for pair in zip(heads, cells, strict=True))
    return [text_of(cell, page) for above, cell in pairs if above is head]


def _until(wanted: str, words: str, clicks: int, now: Situation) -> Decision:
    if (header := _header(words, now.page)) is None:
        return problem("That column has left the page.")
    control, cell = header
    order = cell.attr("aria-sort")
    order = order if order in _ORDERS else _order_of(_column(cell, now.page))
    if order == wanted:
        return Decision(f"{called(control)}: {wanted}")
    if clicks == _MOST_CLICKS:
        return problem(f"Sayward cannot tell that {called(control)} is {wanted}.")
    return followed_by(operate(Intent("click"), control, now), partial(_until, wanted, words, clicks + 1))


def _order_of(texts: Sequence[str]) -> str:
    """Dates, and figures in mixed units, have no order that can be read off."""
    numbers = [only_number(text) for text in texts]
    units = {re.sub(r"[-\d,.]", "", text) for text in texts}
    if len(units) == 1 and None not in numbers:
        rises = {(a or 0) < (b or 0) for a, b in pairwise(numbers) if a != b}
    elif not re.search(r"\d", "".join(texts)):
        rises = {a < b for a, b in pairwise(map(str.casefold, texts)) if a != b}
    else:
        return ""
    return _ORDERS[not rises.pop()] if len(rises) == 1 else ""
