"""The rows of a page: table rows, list items, cards and whatever else it repeats."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from sayward.page.controls import Control
from sayward.page.page import Page
from sayward.page.tree import Node
from sayward.reading.document import Document

ROW_TAGS = ("tr", "li", "article")
_TABLES = ("table", "grid")
_LEAST_ALIKE = 0.5
_MOST_COMPARED, _MOST_SIBLINGS, _MOST_CONTROLS = 40, 6, 400


def controls_in(node: Node, page: Page) -> list[Control]:
    return list(filter(None, (page.control(inner.id) for inner, _ in page.tree.walk(node.id))))


def is_inside(node: Node, holder: Node, page: Page) -> bool:
    return any(outer.id == holder.id for outer in (node, *page.outline.ancestors(node)))


def shown_nodes(page: Page) -> Iterator[Node]:
    return (node for node in page.outline.order if not node.hidden and node.tag not in ("title", "option"))


def own_text(node: Node) -> str:
    return " ".join(child for child in node.rendered if isinstance(child, str)).strip()


def text_of(node: Node, page: Page) -> str:
    return page.outline.text(node, lambda inner: None if inner.rendered else inner.attr("alt") or None)


def table_rows(node: Node, page: Page) -> Iterator[list[Node]]:
    """The cells of each row in the table round it, whether or not a script has made buttons of them."""
    table = next((n for n in page.outline.ancestors(node) if n.tag == "table" or n.attr("role") in _TABLES), None)
    inside = page.outline.descendants(table) if table else ()
    rows = (n for n in inside if not n.hidden and (n.tag == "tr" or n.attr("role") == "row"))
    return (page.tree.elements(row.rendered) for row in rows)


def _holders(node: Node, page: Page) -> list[Node]:
    return [n for n in (node, *page.outline.ancestors(node)) if n.tag not in ("td", "th", "body", "html")]


def rows_round(node: Node, page: Page) -> Iterator[Node]:
    """Innermost first: elements with controls that have siblings like them."""
    holders = _holders(node, page)
    is_in_a_marked_row = any(outer.tag in ROW_TAGS for outer in holders[1:])
    for row in holders:
        is_only_a_name = is_in_a_marked_row and page.control(row.id) and not page.tree.elements(row.rendered)
        if not is_only_a_name and (row.tag in ROW_TAGS or _has_peer(row, page)) and controls_in(row, page):
            yield row


def lone_card_round(node: Node, page: Page) -> Node | None:
    """A page that shows one thing at a time repeats nothing, so the nearest holder of a control stands for a row."""
    return next((n for n in _holders(node, page) if any(c.id != node.id for c in controls_in(n, page))), None)


def _shape(node: Node, page: Page) -> set[tuple[str, str]]:
    inside = islice(page.tree.walk(node.id), _MOST_COMPARED)
    return {(inner.tag, inner.attr("class").partition(" ")[0]) for inner, _ in inside}


def _has_peer(node: Node, page: Page) -> bool:
    parent, shape = page.outline.parent.get(node.id), _shape(node, page)
    if parent is None or (len(shape) == 1 and not own_text(node)):
        return False
    siblings = (n for n in page.tree.elements(parent.rendered) if n is not node and n.tag == node.tag)
    shapes = (_shape(sibling, page) for sibling in islice(siblings, _MOST_SIBLINGS))
    return any(len(shape & other) / len(shape | other) > _LEAST_ALIKE for other in shapes)


@lru_cache(maxsize=2)
def main_list(document: Document) -> list[Node]:
    """The like siblings that hold the most text."""
    page, lists = document.page, defaultdict[int, dict[int, Node]](dict)
    for control in page.controls[:_MOST_CONTROLS]:
        for row in islice(rows_round(control.node, page), 2):
            is_content = row.tag in ROW_TAGS or row is control.node or not _holds_a_list(row, page)
            if is_content and not document.around(row, "navigation", "tablist"):
                lists[page.outline.parent[row.id].id][row.id] = row
    several = (list(rows.values()) for rows in lists.values() if len(rows) > 1)
    return max(several, key=lambda rows: sum(len(text_of(row, page)) for row in rows), default=[])


def _holds_a_list(node: Node, page: Page) -> bool:
    """Two parts of a page may be built alike without being rows."""
    parts = page.tree.elements(node.rendered)
    return sum(len(_shape(part, page)) > 2 and _has_peer(part, page) for part in parts[:_MOST_SIBLINGS]) > 2


@dataclass(frozen=True)
class Anchor:
    """Finds an element again after the page has drawn it afresh."""

    node: int
    tag: str = ""
    text: str = ""
    # How many elements after it had the same text. Those before it may have been removed since.
    later_twins: int = 0

    @staticmethod
    def of(node: Node, page: Page) -> "Anchor":
        text = text_of(node, page)
        twins = [twin.id for twin in _alike(node.tag, text, page)]
        return Anchor(node.id, node.tag, text, len(twins) - twins.index(node.id) - 1 if node.id in twins else 0)

    def find(self, page: Page) -> Node | None:
        node = page.tree.nodes.get(self.node)
        # With its menu open, a row has more text than it had.
        if node and not node.hidden and set(self.text.split()) <= set(text_of(node, page).split()):
            return node
        twins = _alike(self.tag, self.text, page)
        return twins[-1 - self.later_twins] if len(twins) > self.later_twins else None


def _alike(tag: str, text: str, page: Page) -> list[Node]:
    """Of an element and its wrapper, only the wrapper."""
    same = {n.id: n for n in page.outline.order if n.tag == tag and not n.hidden and text_of(n, page) == text}
    return [node for node in same.values() if page.outline.parent.get(node.id, node).id not in same.keys() - {node.id}]
