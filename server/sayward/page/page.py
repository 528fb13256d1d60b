"""A page as Sayward understands it, whether it is live or saved."""

from functools import cached_property

from sayward.page.controls import Control, find_controls
from sayward.page.outline import Outline
from sayward.page.selectors import Selectors
from sayward.page.tree import Tree


class Page:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.view = tree.view
        self.outline = Outline(tree)
        self.controls = [c for c in find_controls(self.outline) if not c.face.hidden]
        self._by_id = {control.id: control for control in self.controls}
        self._selectors = Selectors(tree)

    def control(self, node_id: int | None) -> Control | None:
        return None if node_id is None else self._by_id.get(node_id)

    @property
    def focused(self) -> Control | None:
        return self.control(self.view.focus)

    @cached_property
    def text(self) -> str:
        return self.outline.text(self.outline.order[0]) if self.outline.order else ""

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
