"""Tells whether a change to a page leaves its controls' roles, names and captions as they were."""

from collections.abc import Sequence

from sayward.page.controls import Control
from sayward.page.flow import Flow, Run
from sayward.page.labels import tidy_label
from sayward.page.outline import Outline
from sayward.page.tree import Box, Node, Tree

# A caption is looked for among this many runs of text on each side of its field, and this many pixels above or below.
_RUNS_BESIDE, _PIXELS_BESIDE = 3, 200
_SURFACE = {"box", "covered", "children", "attrs"}
_FACED = ("checkbox", "radio", "file")
# Past this many, telling costs about as much as reading the page afresh.
_MOST_CHANGES = 2000


def surface_changes(before: Tree, after: Tree) -> list[Node] | None:
    """The nodes that differ, or None if more differs than boxes, cover, classes and wording."""
    held = before.nodes
    if (before.document, before.view.root, len(held)) != (after.document, after.view.root, len(after.nodes)):
        return None
    changed = [node for node_id, node in after.nodes.items() if held.get(node_id) is not node]
    if len(changed) > _MOST_CHANGES or any(n.id not in held or _shape(n) != _shape(held[n.id]) for n in changed):
        return None
    return changed


def _shape(node: Node) -> object:
    # Whether a run has any words decides how the page is cut into runs.
    children = [c if isinstance(c, int) else (bool(c.strip()), any(map(str.isalnum, c))) for c in node.children]
    return children, node.attrs | {"class": ""}, [value for name, value in node if name not in _SURFACE]


class Influences:
    """What a page's controls were read from. It holds for as long as it finds that nothing has disturbed them."""

    def __init__(self, outline: Outline, controls: Sequence[Control]) -> None:
        fields = [control for control in controls if control.is_field]
        labels = [label for group in outline.labels.values() for label in group]
        # Any text inside these may be in a name or a caption.
        self._naming = {node.id for node in (*labels, *(control.node for control in controls))}
        self._naming |= {n.id for control in controls for n in outline.referenced(control.node, "aria-labelledby")}
        self._naming |= {a.id for f in fields for a in outline.ancestors(f.node) if a.tag in ("table", "fieldset")}
        self._beside_fields = _holders_beside(outline, fields) if fields else set()
        self._placed = [f.node.box for f in fields if f.node.box and not _names_itself(f, outline)]
        # Which of a field and its labels is its face depends on which are covered.
        faced = [field_id for field_id in outline.labels if outline.tree.nodes[field_id].input_type in _FACED]
        self._faces = {*faced, *(label.id for field_id in faced for label in outline.labels[field_id])}

    def disturbed(self, outline: Outline, before: Node, after: Node) -> bool:
        is_reworded = before.children != after.children
        if before.covered != after.covered and before.id in self._faces:
            return True
        if (is_reworded or before.box != after.box) and (self._is_level(before.box) or self._is_level(after.box)):
            return True
        return is_reworded and (
            before.id in self._beside_fields or any(n.id in self._naming for n in (before, *outline.ancestors(before)))
        )

    def _is_level(self, box: Box | None) -> bool:
        return box is not None and any(
            box[1] - _PIXELS_BESIDE < top + height and top < box[1] + box[3] + _PIXELS_BESIDE
            for _, top, _, height in self._placed
        )


def _names_itself(field: Control, outline: Outline) -> bool:
    """Its label then owes nothing to where it lies."""
    is_marked_up = bool(outline.labels.get(field.id) or field.node.attr("aria-label"))
    return is_marked_up and bool(field.label) and field.label == tidy_label(field.name)


def _holders_beside(outline: Outline, fields: Sequence[Control]) -> set[int]:
    flow = Flow(outline, {field.id for field in fields}, with_hidden=False)
    near = (
        item for at in flow.position.values() for item in flow.items[max(at - _RUNS_BESIDE, 0) : at + _RUNS_BESIDE + 1]
    )
    return {holder.id for item in near if isinstance(item, Run) for holder in item.holders}
