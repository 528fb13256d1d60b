"""Finds what can be operated on a page, with its role, name and state."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import compress

from sayward.limits import MOST_NAME_CHARACTERS
from sayward.page.clickables import Clickables, has_sign
from sayward.page.labels import Caption, Named, caption_fields
from sayward.page.names import accessible_name, visible_label
from sayward.page.ordering import node_id
from sayward.page.outline import Outline
from sayward.page.roles import CHECKABLE_ROLES, CONTROL_ROLES, is_rich_editor, role_of, takes_keys, takes_text
from sayward.page.sliders import is_handle, readout_of, value_in
from sayward.page.tree import Node

FORM_TAGS = frozenset({"button", "input", "select", "textarea"})
# Only an element with one of these, or with a sign of being clickable, can be a control or make one inert.
_TAGS = FORM_TAGS | {"a", "area", "summary"}
_ATTRIBUTES = frozenset({"contenteditable", "inert", "role"})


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
    takes_text: bool
    # None where the control cannot be checked.
    checked: bool | None
    value: str
    options: tuple[Option, ...]
    # Only a field has one.
    caption: Caption | None = None
    # For a slider without ARIA: the element that shows its value, if one does.
    readout: Node | None = None

    @property
    def label(self) -> str:
        """What to call it: its name if that is of use, and otherwise, for a field, what the page shows by it."""
        return self.caption.label if self.caption else self.name

    @property
    def is_field(self) -> bool:
        is_list = self.role in ("combobox", "listbox") or self.is_dropdown
        return self.takes_value or is_list or self.role in ("checkbox", "radio", "switch")

    @property
    def is_dropdown(self) -> bool:
        """A list that the page draws itself, and that takes no typing."""
        opens_list = self.role == "combobox" or self.node.attr("aria-haspopup") == "listbox"
        return opens_list and self.node.tag != "select" and (not self.takes_text or "readonly" in self.node.attrs)

    @property
    def is_bare_slider(self) -> bool:
        """The handle of a slider without ARIA. Arrow keys move it, and its limits are unknown."""
        return _is_bare_slider(self.node, self.role)

    @property
    def suggests(self) -> bool:
        """The page draws a list of suggestions for what is typed."""
        has_list = self.role == "combobox" or self.node.attr("aria-autocomplete") in ("list", "both")
        return has_list and self.takes_text and not {"list", "readonly"} & self.node.attrs.keys()

    @property
    def id(self) -> int:
        return self.node.id

    @property
    def is_multiline(self) -> bool:
        return self.takes_text and self.node.tag != "input"

    @property
    def takes_value(self) -> bool:
        return self.takes_text or self.node.tag == "select" or takes_keys(self.node)


def find_controls(outline: Outline, caption_hidden: bool = False) -> list[Control]:
    controls = [read_control(node, role, outline) for node, role in find_operable(outline)]
    return captioned(controls, caption_fields(outline, named_fields(controls, caption_hidden), caption_hidden))


def named_fields(controls: Iterable[Control], with_hidden: bool = False) -> dict[int, Named]:
    return {
        c.id: Named(c.node, c.name, c.checked is not None)
        for c in controls
        if c.is_field and (with_hidden or not c.face.hidden)
    }


def captioned(controls: Iterable[Control], captions: Mapping[int, Caption]) -> list[Control]:
    return [replace(c, caption=captions[c.id]) if c.id in captions else c for c in controls]


def find_operable(outline: Outline) -> list[tuple[Node, str]]:
    """The elements that are controls, in reading order, with their roles."""
    candidates = outline.ordering.where(_may_be_control)
    ids, roles = outline.ordering.column(node_id), outline.ordering.column(_declared_role)
    declared = dict(zip(compress(ids, roles), filter(None, roles), strict=True))
    inert = {n.id for outer in candidates if "inert" in outer.attrs for n in (outer, *outline.descendants(outer))}
    declared |= {node.id: "slider" for node in candidates if node.id not in declared and is_handle(node, outline)}
    roles_found = dict.fromkeys(Clickables(outline, declared).among(candidates), "button") | declared
    return [(node, roles_found[node.id]) for node in candidates if node.id in roles_found and node.id not in inert]


def _may_be_control(node: Node) -> bool:
    return node.tag in _TAGS or has_sign(node) or not _ATTRIBUTES.isdisjoint(node.attrs)


def _declared_role(node: Node) -> str:
    role = role_of(node) if _may_be_control(node) else ""
    return role if role in CONTROL_ROLES and not _is_carrier(node) else ""


def _is_carrier(node: Node) -> bool:
    """Widgets keep an unseen input, only to carry their value in a form."""
    return node.input_type == "text" and node.attr("aria-hidden") == "true" and node.attr("tabindex") == "-1"


def _is_bare_slider(node: Node, role: str) -> bool:
    return role == "slider" and role_of(node) != "slider"


def read_control(node: Node, role: str, outline: Outline) -> Control:
    """Without its caption. `revision.py` must know of every element outside `node` that this reads."""
    options = _options(node, outline) if node.tag == "select" else ()
    name = accessible_name(node, role, outline)[:MOST_NAME_CHARACTERS]
    shows_choice = node.tag != "select" and (role == "combobox" or node.attr("aria-haspopup") == "listbox")
    readout = readout_of(node, outline) if _is_bare_slider(node, role) else None
    if readout:
        value = value_in(readout, outline)
    elif options:
        value = ", ".join(option.text for option in options if option.node.checked)
    elif takes_keys(node):
        value = node.attr("aria-valuenow") if role == "slider" else outline.text(node)
    elif is_rich_editor(node) or (shows_choice and not takes_text(node)):
        value = outline.text(node).strip("\u200b")
    else:
        value = (node.value or "") if takes_text(node) else ""
    if shows_choice and node.attr("id") in node.attr("aria-labelledby").split():
        # It is named by its label and by itself, so its name would change with each choice.
        name = name.removesuffix(outline.text(node)).strip() or name
    checked = None
    if role in CHECKABLE_ROLES:
        checked = node.checked if node.input_type else node.attr("aria-checked") == "true"
    # Styled checkboxes and upload buttons hide the input and show its label.
    labels = outline.labels.get(node.id, ()) if node.input_type in ("checkbox", "radio", "file") else ()
    if node.input_type == "range" and node.covered and node.box and node.id in outline.parent:
        # A styled slider clips its input away inside the thumb.
        labels = [outline.parent[node.id]]
    face = next((n for n in (node, *labels) if not n.hidden and not n.covered), None)
    return Control(
        node=node,
        role=role,
        name=name,
        text=visible_label(node, outline)[:MOST_NAME_CHARACTERS],
        face=face or node,
        disabled=_is_disabled(node, outline),
        takes_text=takes_text(node),
        checked=checked,
        value=value,
        options=options,
        readout=readout,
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
    return node.tag in FORM_TAGS and ("disabled" in node.attrs or bool(disabled_fieldsets(node, outline)))


def disabled_fieldsets(node: Node, outline: Outline) -> list[Node]:
    return [outer for outer in outline.ancestors(node) if outer.tag == "fieldset" and "disabled" in outer.attrs]
