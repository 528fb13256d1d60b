"""A page's complaints about what was entered."""

import re

from sayward.page.page import Page
from sayward.page.tree import Node

_ERROR_NAME = re.compile(r"error|invalid", re.I)
_LONGEST_MESSAGE = 300


def errors_on(page: Page) -> list[str]:
    """Each message, after its field's label where the page ties it to one."""
    outline = page.outline
    messages: dict[int, str] = {}
    for control in page.controls:
        node, label = control.node, control.label.strip(" :*")
        if node.invalid:
            messages[node.id] = f"{label}: {node.invalid}"
        elif node.attr("aria-invalid") == "true":
            notes = outline.referenced(node, "aria-errormessage") or outline.referenced(node, "aria-describedby")
            shown = [note for note in notes if not note.hidden and outline.text(note)]
            messages |= {note.id: f"{label}: {outline.text(note)}" for note in shown} or {
                node.id: f"{label} is not valid."
            }
    for node in filter(_is_error_note, outline.order):
        inside = list(outline.descendants(node))
        # A wrapper marked as in error holds the field or the message itself.
        is_wrapper = any(
            n.id in messages or _is_error_note(n) or n.tag in ("input", "select", "textarea") for n in inside
        )
        if not is_wrapper and 0 < len(text := outline.text(node)) <= _LONGEST_MESSAGE:
            messages.setdefault(node.id, text)
    return list(dict.fromkeys(messages.values()))


def _is_error_note(node: Node) -> bool:
    is_named_so = _ERROR_NAME.search(f"{node.attr('class')} {node.attr('id')}") and node.tag not in (
        "input",
        "select",
        "textarea",
    )
    return not node.hidden and bool(is_named_so or node.attr("role") == "alert")
