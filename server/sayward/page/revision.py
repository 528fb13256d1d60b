"""Reads a page's controls, keeping from an earlier reading what a change cannot have affected."""

from dataclasses import dataclass
from functools import cached_property

from sayward.limits import MOST_CONTROLS, MOST_FIELDS, MOST_OPTIONS
from sayward.page.controls import FORM_TAGS, Control, disabled_fieldsets, find_operable, named_fields, read_control
from sayward.page.labels import Caption, Named, caption_fields
from sayward.page.ordering import Ordering
from sayward.page.outline import Outline
from sayward.page.size import check_bulk, check_nesting, refuse_over, text_length
from sayward.page.tree import Node, Tree

# No caption depends on these, other than through its field's name.
_STATE_FACTS = frozenset("attrs checked covered invalid listens own_pointer picture pointer value".split())
_STATE_ATTRIBUTES = frozenset(
    "aria-activedescendant aria-busy aria-checked aria-current aria-disabled aria-expanded aria-invalid "
    "aria-pressed aria-selected aria-valuenow aria-valuetext class disabled tabindex".split()
)


@dataclass(frozen=True)
class Inventory:
    outline: Outline
    # By id and in reading order, with the hidden ones and without captions.
    controls: dict[int, Control]
    fields: dict[int, Named]
    captions: dict[int, Caption]

    @staticmethod
    def of(outline: Outline) -> "Inventory":
        check_nesting(outline.ordering)
        controls = _read_controls(outline, _operable(outline), kept={})
        return Inventory._captioned(outline, controls, named_fields(controls.values()))

    @staticmethod
    def _captioned(outline: Outline, controls: dict[int, Control], fields: dict[int, Named]) -> "Inventory":
        refuse_over(MOST_FIELDS, len(fields), "fields")
        with outline.bounded():
            return Inventory(outline, controls, fields, caption_fields(outline, fields))

    @cached_property
    def influences(self) -> dict[int, list[int]]:
        return _influences(self.outline, self.controls)

    def revised(self, tree: Tree) -> "Inventory":
        """The same as a fresh reading of `tree`."""
        held, nodes = self.outline.tree.nodes, tree.nodes
        changed = [node_id for node_id, node in nodes.items() if held.get(node_id) is not node]
        if len(held) + sum(node_id not in held for node_id in changed) > len(nodes):
            changed += held.keys() - nodes.keys()
        earlier = self.outline.ordering
        outline = Outline(tree, earlier.revised(tree, changed))
        if outline.ordering.is_tangled or earlier.is_tangled or tree.view.root != self.outline.tree.view.root:
            return Inventory.of(outline)
        if not changed:
            return Inventory(outline, self.controls, self.fields, self.captions)

        is_state_only = all(_wording(held.get(n)) == _wording(nodes.get(n)) for n in changed)
        if not is_state_only and _has_new_parent(changed, outline.ordering, earlier):
            check_nesting(outline.ordering)
        stale = self._stale(outline, changed)
        operable = _operable(outline)
        # What lies round an element decides whether it is a slider's handle, and what its value is.
        kept = {
            node.id: control
            for node, role in operable
            if node.id not in stale and (control := self.controls.get(node.id)) and control.role == role != "slider"
        }
        controls = _read_controls(outline, operable, kept)
        fields = named_fields(c for c in controls.values() if c.id in self.fields or c.id not in kept)
        if is_state_only and _names(fields) == _names(self.fields):
            return Inventory(outline, controls, fields, self.captions)
        return Inventory._captioned(outline, controls, fields)

    def _stale(self, outline: Outline, changed: list[int]) -> set[int]:
        """The ids of the controls that must be read again, among others."""
        stale = self.outline.ordering.with_ancestors(changed) | outline.ordering.with_ancestors(changed)
        earlier, now = self.influences, _influences(outline, self.controls)
        return stale | {
            control_id
            for control_id in earlier.keys() | now.keys()
            if earlier.get(control_id) != now.get(control_id) or not stale.isdisjoint(now[control_id])
        }


def _has_new_parent(changed: list[int], now: Ordering, earlier: Ordering) -> bool:
    """Only then can a page nest more deeply than it did."""
    placed = ((child, node.id) for node in now.tree.elements(changed) for child in node.rendered if child in now.parent)
    return any(child not in earlier.parent or earlier.parent[child].id != holder for child, holder in placed)


def _operable(outline: Outline) -> list[tuple[Node, str]]:
    check_bulk(outline.order, outline.ordering.column(text_length))
    with outline.bounded():
        operable = find_operable(outline)
    refuse_over(MOST_CONTROLS, len(operable), "controls")
    return operable


def _read_controls(outline: Outline, operable: list[tuple[Node, str]], kept: dict[int, Control]) -> dict[int, Control]:
    with outline.bounded():
        controls = {node.id: kept.get(node.id) or read_control(node, role, outline) for node, role in operable}
    refuse_over(MOST_OPTIONS, sum(len(control.options) for control in controls.values()), "options")
    return controls


def _influences(outline: Outline, controls: dict[int, Control]) -> dict[int, list[int]]:
    """For each control that is read from more than what it holds, the ids of those other elements."""
    found = {}
    for control_id, control in controls.items():
        node = control.node
        if node.tag in FORM_TAGS or control_id in outline.labels or "aria-labelledby" in node.attrs:
            others = [*outline.referenced(node, "aria-labelledby"), *outline.labels.get(control_id, ())]
            others += disabled_fieldsets(node, outline)
            if node.input_type == "range" and control_id in outline.parent:
                others.append(outline.parent[control_id])
            if others:
                found[control_id] = [other.id for other in others]
    for inner in outline.ordering.where(_is_named_by_another):
        for outer in (outer for outer in outline.ancestors(inner) if outer.id in controls):
            found.setdefault(outer.id, []).extend(other.id for other in outline.referenced(inner, "aria-labelledby"))
    return found


def _is_named_by_another(node: Node) -> bool:
    return "aria-labelledby" in node.attrs


def _wording(node: Node | None) -> object:
    """All of a node that a caption can depend on."""
    if node is None:
        return None
    facts = [value for name, value in node if name not in _STATE_FACTS]
    attrs = {name: value for name, value in node.attrs.items() if name not in _STATE_ATTRIBUTES}
    return facts, attrs, node.value if node.tag == "option" or node.input_type == "radio" else None


def _names(fields: dict[int, Named]) -> object:
    return [(field_id, field.name, field.checkable) for field_id, field in fields.items()]
