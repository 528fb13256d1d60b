"""Sorts a table by clicking a column's header: "sort by price, highest first"."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from sayward.commands.chaining import followed_by
from sayward.commands.decision import Decision, Intent, Situation, problem
from sayward.commands.operate import operate
from sayward.commands.pursuit.progress import Turn
from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.page.tree import Node
from sayward.phrasing import called
from sayward.planning.extremes import only_number
from sayward.planning.instruction import Part
from sayward.planning.lists import controls_in, table_rows, text_of
from sayward.planning.referents import referents

_LOW = "low(?:est)?|small(?:est)?|least|fewest|cheapest|shortest|earliest|a"
_HIGH = "high(?:est)?|large(?:st)?|big(?:gest)?|most|greatest|dearest|longest|latest|z"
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
    found = _SORTING.fullmatch(part.words) if part.said in ("sort", "order") else None
    if found is None or (header := _header(found["column"], situation.page)) is None:
        return None
    wanted = next((order for order in _ORDERS if found[order]), None)
    if wanted is None:
        return Turn(operate(Intent("click"), header[0], situation))
    return Turn(_until(wanted, found["column"], 0, situation))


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
