"""A page as Sayward understands it, whether it is live or saved."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from itertools import compress
from math import inf

from sayward.page.controls import Control, captioned
from sayward.page.outline import Outline
from sayward.page.revision import Inventory
from sayward.page.selectors import Selectors
from sayward.page.tree import Node, Tree

# In CSS pixels.
_SCROLL_STEP = 1000


def _initial(node: Node) -> str:
    first = next((child for child in node.children if not isinstance(child, str) or child.strip()), None)
    return first.lstrip()[0].lower()[0] if isinstance(first, str) else ""


class Page:
    def __init__(self, tree: Tree, inventory: Inventory | None = None) -> None:
        self.tree = tree
        self.view = tree.view
        self._inventory = inventory = inventory or Inventory.of(Outline(tree))
        self.outline = inventory.outline
        self.controls = captioned((c for c in inventory.controls.values() if not c.face.hidden), inventory.captions)
        self._by_id = {control.id: control for control in self.controls}

    def revised(self, tree: Tree) -> "Page":
        """The same as `Page(tree)`, at far less cost where most nodes are this page's own."""
        return Page(tree, self._inventory.revised(tree) if tree.document == self.tree.document else None)

    def near_view(self, most: int) -> "Page":
        """With only the fields, the focused control, and the `most` controls that are nearest the screen."""
        if self.view.viewport is None or len(self.controls) <= most:
            return self
        # In steps, so that a little scrolling leaves the same controls.
        middle = round((self.view.viewport[1] + self.view.viewport[3] / 2) / _SCROLL_STEP) * _SCROLL_STEP
        nearest = sorted(self.controls, key=lambda c: abs(c.face.box[1] - middle) if c.face.box else inf)[:most]
        ids = {*(control.id for control in nearest), *self._inventory.fields, self.view.focus}
        controls = {node_id: control for node_id, control in self._inventory.controls.items() if node_id in ids}
        return Page(self.tree, replace(self._inventory, controls=controls))

    @property
    def influences(self) -> dict[int, list[int]]:
        """Worked out once, so asking ahead makes the next revision quicker."""
        return self._inventory.influences

    @cached_property
    def _selectors(self) -> Selectors:
        return Selectors(self.tree)

    def control(self, node_id: int | None) -> Control | None:
        return None if node_id is None else self._by_id.get(node_id)

    @property
    def focused(self) -> Control | None:
        return self.control(self.view.focus)

    @cached_property
    def text(self) -> str:
        return self.outline.text(self.outline.order[0]) if self.outline.order else ""

    @cached_property
    def by_initial(self) -> dict[str, list[Node]]:
        """The elements besides controls that open with text of their own, under its first character in lower case."""
        found, initials = defaultdict(list), self.outline.ordering.column(_initial)
        for initial, node in compress(zip(initials, self.outline.order, strict=True), initials):
            if node.id not in self._by_id:
                found[initial].append(node)
        return dict(found)

    def selector(self, node_id: int) -> str:
        return self._selectors.of(self.tree.nodes[node_id])

    def on_screen(self, control: Control) -> bool:
        """A saved page has no screen, so everything on it counts."""
        viewport, box = self.view.viewport, control.face.box
        if viewport is None or box is None:
            return viewport is None
        return not control.face.covered and all(
            box[axis] < viewport[axis] + viewport[axis + 2] and viewport[axis] < box[axis] + box[axis + 2]
            for axis in (0, 1)
        )
