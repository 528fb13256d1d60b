"""Finds what can be operated on a page, with its role, name and state."""

from dataclasses import dataclass, replace

from sayward.page.labels import Caption, Named, caption_fields
from sayward.page.names import accessible_name, visible_label
from sayward.page.outline import Outline
from sayward.page.roles import CHECKABLE_ROLES, CONTROL_ROLES, is_rich_editor, role_of, takes_text
from sayward.page.tree import Node


@dataclass(frozen=True)
class Option:
    node: Node
    text: str


@dataclass(frozen=True, eq=False)
class Control:
    node: Node
    role: str
    name: str
    text: str
    # What a person sees and points at: the control, or the label that stands in for a hidden one.
    face: Node
    disabled: bool
    # None where the control cannot be checked.
    checked: bool | None
    value: str
    options: tuple[Option, ...]
    # Only a field has one.
    caption: Caption | None = None

    @property
    def label(self) -> str:
        """What to call it: its name if that is of use, and otherwise, for a field, what the page shows by it."""
        return self.caption.label if self.caption else self.name

    @property
    def is_field(self) -> bool:
        is_list = self.role in ("combobox", "listbox")
        return self.takes_value or is_list or self.role in ("checkbox", "radio", "switch")

    @property
    def id(self) -> int:
        return self.node.id

    @property
    def takes_text(self) -> bool:
        return takes_text(self.node)

    @property
    def takes_value(self) -> bool:
        return self.takes_text or self.node.tag == "select"


def find_controls(outline: Outline, caption_hidden: bool = False) -> list[Control]:
    controls = _bare_controls(outline)
    fields = {
        c.id: Named(c.node, c.name, c.checked is not None)
        for c in controls
        if c.is_field and (caption_hidden or not c.face.hidden)
    }
    captions = caption_fields(outline, fields, caption_hidden)
    return [replace(c, caption=captions[c.id]) if c.id in captions else c for c in controls]


def _bare_controls(outline: Outline) -> list[Control]:
    roles = {node.id: role_of(node) for node in outline.order}
    declared = {node_id for node_id, role in roles.items() if role in CONTROL_ROLES}
    label_ids = {label.id for labels in outline.labels.values() for label in labels}
    holds_control: set[int] = set()
    for node in reversed(outline.order):
        if (node.id in declared or node.id in holds_control) and node.id in outline.parent:
            holds_control.add(outline.parent[node.id].id)

    controls = []
    within_control: set[int] = set()
    inert: set[int] = set()
    for node in outline.order:
        parent = outline.parent.get(node.id, node)
        if "inert" in node.attrs or parent.id in inert:
            inert.add(node.id)
            continue
        # A script's clickable counts only where no real control already speaks for that spot.
        scripted = (
            _looks_clickable(node, parent)
            and node.id not in holds_control
            and node.id not in label_ids
            and parent.id not in within_control
        )
        is_control = node.id in declared or scripted
        if is_control or node.id in label_ids or parent.id in within_control:
            within_control.add(node.id)
        if is_control:
            role = roles[node.id] if node.id in declared else "button"
            controls.append(_control(node, role, outline))
    return controls


def _looks_clickable(node: Node, parent: Node) -> bool:
    return node.tag not in ("html", "body", "option", "input") and (
        "onclick" in node.attrs or node.attr("tabindex").isdecimal() or (node.pointer and not parent.pointer)
    )


def _control(node: Node, role: str, outline: Outline) -> Control:
    options = _options(node, outline) if node.tag == "select" else ()
    if options:
        value = ", ".join(option.text for option in options if option.node.checked)
    elif is_rich_editor(node):
        value = outline.text(node)
    else:
        value = (node.value or "") if takes_text(node) else ""
    checked = None
    if role in CHECKABLE_ROLES:
        checked = node.checked if node.input_type else node.attr("aria-checked") == "true"
    # Styled checkboxes and upload buttons hide the input and show its label.
    labels = outline.labels.get(node.id, ()) if node.input_type in ("checkbox", "radio", "file") else ()
    face = next((n for n in (node, *labels) if not n.hidden and not n.covered), None)
    return Control(
        node=node,
        role=role,
        name=accessible_name(node, role, outline),
        text=visible_label(node, outline),
        face=face or node,
        disabled=_is_disabled(node, outline),
        checked=checked,
        value=value,
        options=options,
    )


def _options(menu: Node, outline: Outline) -> tuple[Option, ...]:
    return tuple(
        Option(node, node.attr("label") or outline.text(node))
        for node in outline.descendants(menu)
        if node.tag == "option"
        and "hidden" not in node.attrs
        and "disabled" not in node.attrs
        and (outline.parent[node.id] is menu or "disabled" not in outline.parent[node.id].attrs)
    )


def _is_disabled(node: Node, outline: Outline) -> bool:
    if node.attr("aria-disabled") == "true":
        return True
    if node.tag not in ("button", "input", "select", "textarea"):
        return False
    fieldsets = (a for a in outline.ancestors(node) if a.tag == "fieldset")
    return any("disabled" in owner.attrs for owner in (node, *fieldsets))
