"""Accessible names, by the steps of W3C's Accessible Name computation and HTML-AAM."""

from sayward.page.outline import Outline, squash
from sayward.page.roles import CHECKABLE_ROLES
from sayward.page.tree import Node

_NAMED_BY_CONTENT = CHECKABLE_ROLES | set(
    "button cell columnheader gridcell heading link menuitem option row rowheader tab treeitem".split()
)
_BUTTON_DEFAULTS = {"button": "", "submit": "Submit", "reset": "Reset"}
_CAPTIONS = {"fieldset": "legend", "table": "caption", "figure": "figcaption", "svg": "title"}


def accessible_name(node: Node, role: str, outline: Outline) -> str:
    labels = outline.labels.get(node.id, ())
    return squash(
        _referenced_name(node, outline)
        or node.attr("aria-label")
        or " ".join(label.attr("aria-label") or _content(label, outline) for label in labels).strip()
        or _own_name(node, outline)
        or (_content(node, outline) or _borrowed_name(node, outline) if role in _NAMED_BY_CONTENT else "")
        or node.attr("title")
        or node.attr("placeholder")
        or node.attr("aria-placeholder")
    )


def visible_label(node: Node, outline: Outline) -> str:
    """The words that a sighted person sees on a control, which need not be its name."""
    labels = [outline.text(label) for label in outline.labels.get(node.id, ()) if not label.hidden]
    if node.input_type in _BUTTON_DEFAULTS:
        return _button_text(node)
    if labels or node.tag in ("input", "select", "textarea") or "contenteditable" in node.attrs:
        return squash(" ".join(labels)) or node.attr("placeholder")
    return outline.text(node)


def _referenced_name(node: Node, outline: Outline) -> str:
    others = outline.referenced(node, "aria-labelledby")
    return " ".join(
        _own_name(other, outline) or _content(other, outline) or other.attr("title") for other in others
    ).strip()


def _borrowed_name(node: Node, outline: Outline) -> str:
    """An icon inside may be named by another element."""
    inside = (inner for inner in outline.descendants(node) if not inner.hidden)
    return " ".join(_referenced_name(inner, outline) for inner in inside).strip()


def _button_text(node: Node) -> str:
    return squash(node.value or "") or _BUTTON_DEFAULTS[node.input_type or ""]


def _own_name(node: Node, outline: Outline) -> str:
    if label := node.attr("aria-label"):
        return label
    if node.input_type in _BUTTON_DEFAULTS:
        return _button_text(node)
    if node.tag in ("img", "area") or node.input_type == "image":
        return node.attr("alt") or squash(node.value or "") or node.attr("title")
    if node.tag in _CAPTIONS:
        captions = (child for child in outline.tree.elements(node.children) if child.tag == _CAPTIONS[node.tag])
        return next((outline.text(c) if node.tag == "svg" else _content(c, outline) for c in captions), "")
    return ""


def _content(node: Node, outline: Outline) -> str:
    def stand_in(inner: Node) -> str | None:
        if inner.attr("aria-hidden") == "true":
            return ""
        if inner.tag in ("input", "select", "textarea", "table", "fieldset", "figure"):
            return None
        childless_title = "" if inner.rendered else inner.attr("title")
        return _own_name(inner, outline) or childless_title or None

    return outline.text(node, stand_in)
