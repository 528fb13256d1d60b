"""A page as Sayward understands it, whether it is live or saved."""

from dataclasses import replace
from functools import cached_property

from sayward.page.controls import Control, find_controls
from sayward.page.outline import Outline
from sayward.page.revision import Influences, surface_changes
from sayward.page.selectors import Selectors
from sayward.page.tree import Tree


class Page:
    def __init__(self, tree: Tree, known: tuple[Outline, list[Control]] | None = None) -> None:
        self.tree = tree
        self.view = tree.view
        self.outline = known[0] if known else Outline(tree)
        self.controls = known[1] if known else [c for c in find_controls(self.outline) if not c.face.hidden]
        self._by_id = {control.id: control for control in self.controls}

    def revised(self, tree: Tree) -> "Page | None":
        """The same as `Page(tree)` at far less cost, or None if the controls have to be found again."""
        changed, held = surface_changes(self.tree, tree), self.tree.nodes
        if changed is None or any(self.influences.disturbed(self.outline, held[n.id], n) for n in changed):
            return None
        ids = {node.id for node in changed}
        controls = [
            _repointed(c, tree) if c.options or c.node.id in ids or c.face.id in ids else c for c in self.controls
        ]
        page = Page(tree, (self.outline.revised(tree, changed), controls))
        if "influences" in vars(self):
            page.influences = self.influences
        return page

    @cached_property
    def influences(self) -> Influences:
        return Influences(self.outline, self.controls)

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


def _repointed(control: Control, tree: Tree) -> Control:
    options = tuple(replace(option, node=tree.nodes[option.node.id]) for option in control.options)
    return replace(control, node=tree.nodes[control.id], face=tree.nodes[control.face.id], options=options)
