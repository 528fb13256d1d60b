"""Refuses a page that would take too long, or too much memory, to understand."""

from collections.abc import Collection, Iterable
from typing import Literal

from sayward import limits
from sayward.errors import UserError
from sayward.page.ordering import Ordering
from sayward.page.tree import Node

Excess = Literal["elements", "text", "markup", "nesting", "controls", "fields", "options", "names"]
EXCESSES: dict[Excess, str] = {
    "elements": f"it has over {limits.MOST_ELEMENTS:,} elements",
    "text": f"it has over {limits.MOST_TEXT_CHARACTERS // 10**6} million characters of text",
    "markup": f"it has over {limits.MOST_MARKUP_BYTES // 10**6} MB of markup",
    "nesting": f"its elements nest over {limits.MOST_NESTING:,} deep",
    "controls": f"it has over {limits.MOST_CONTROLS:,} links and other controls",
    "fields": f"it has over {limits.MOST_FIELDS:,} fields",
    "options": f"its lists have over {limits.MOST_OPTIONS:,} options",
    "names": "the names of its controls hold too much text",
}


class PageTooLarge(UserError):
    def __init__(self, excess: Excess) -> None:
        super().__init__(f"This page is too large for Sayward: {EXCESSES[excess]}.")


def refuse_over(most: int, amount: int, excess: Excess) -> None:
    if amount > most:
        raise PageTooLarge(excess)


def text_length(node: Node) -> int:
    return len(node.value or "") + sum(len(c) for c in (*node.children, *(node.shadow or ())) if isinstance(c, str))


def check_bulk(nodes: Collection[Node], lengths: Iterable[int]) -> None:
    refuse_over(limits.MOST_ELEMENTS, len(nodes), "elements")
    refuse_over(limits.MOST_TEXT_CHARACTERS, sum(lengths), "text")


def check_nesting(ordering: Ordering) -> None:
    depths = {ordering.tree.view.root: 1}
    for node in ordering.order[1:]:
        depths[node.id] = depths[ordering.parent[node.id].id] + 1
    refuse_over(limits.MOST_NESTING, max(depths.values()), "nesting")
