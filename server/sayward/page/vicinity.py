"""The parts of a large page where a field's caption can be, so that the rest need not be read."""

from collections.abc import Collection

from sayward.page.ordering import node_id
from sayward.page.outline import Outline
from sayward.page.tree import Node

# A caption is within this many elements of its field in reading order, or in its table, or level with it.
ELEMENTS_BESIDE = 500
# In CSS pixels: no less than `layout.Screen` can reach, and the tallest text that it considers.
_LEVEL, _TALLEST = 200, 120


def vicinity(outline: Outline, fields: Collection[int]) -> set[int] | None:
    """The ids of the elements to read, or None for all of them."""
    order = outline.order
    if len(order) <= 4 * ELEMENTS_BESIDE:
        return None
    nodes = outline.tree.elements(fields)
    tables = (next((a for a in outline.ancestors(node) if a.tag == "table"), node) for node in nodes)
    wholes = {whole.id for whole in tables}
    bands = {int(node.box[1] // _LEVEL) + step for node in nodes if node.box for step in (-1, 0, 1)}
    ids, levels = outline.ordering.column(node_id), outline.ordering.column(_band)
    anchors = [at for at, band in enumerate(levels) if band in bands or ids[at] in wholes]
    near: list[int] = []
    end = 0
    for at in anchors:
        size = sum(1 for _ in outline.descendants(order[at])) if ids[at] in wholes else 0
        start, end = max(at - ELEMENTS_BESIDE, end), max(at + size + ELEMENTS_BESIDE + 1, end)
        near += ids[start:end]
    return outline.ordering.with_ancestors(near)


def _band(node: Node) -> int | None:
    return int(node.box[1] // _LEVEL) if node.box and 1 < node.box[3] <= _TALLEST else None
