"""Names an element as screen readers do: name, role, value, state, level and position."""

import re
from collections.abc import Iterable

from sayward.page.controls import Control
from sayward.page.tree import Node
from sayward.phrasing import counted
from sayward.reading.document import Block, Document, level_of
from sayward.reading.links import leads_to
from sayward.reading.passages import Passage, sentences_in
from sayward.reading.tables import Cell, Table

ROLE_WORDS = {
    "alertdialog": "dialog",
    "checkbox": "check box",
    "combobox": "combo box",
    "contentinfo": "footer",
    "img": "image",
    "listbox": "list box",
    "menuitem": "menu item",
    "menuitemcheckbox": "menu item",
    "menuitemradio": "menu item",
    "radio": "radio button",
    "searchbox": "search field",
    "spinbutton": "spin button",
    "textbox": "edit",
    "treeitem": "tree item",
}
_STATES = {
    ("aria-expanded", "true"): "expanded",
    ("aria-expanded", "false"): "collapsed",
    ("aria-pressed", "true"): "pressed",
    ("aria-pressed", "false"): "not pressed",
    ("aria-pressed", "mixed"): "partly pressed",
    ("aria-selected", "true"): "selected",
    **{("aria-invalid", fault): "invalid" for fault in ("true", "grammar", "spelling")},
    **{("aria-current", kind): f"current {kind}" for kind in ("page", "step", "location", "date", "time")},
    ("aria-current", "true"): "current",
    ("aria-haspopup", "true"): "has menu",
    ("aria-haspopup", "menu"): "has menu",
}
_SETS = {"radio": "radiogroup", "tab": "tablist", "option": "listbox", "menuitem": "menu", "treeitem": "tree"}
# Icon fonts draw private-use characters, which no voice can say.
_ICON = re.compile("[\ue000-\uf8ff]")
_LONGEST_PASSAGE = 240
_LONGEST_VALUE = 200


def _listed(*parts: str) -> str:
    return ", ".join(filter(None, (part.strip(" :*") for part in parts)))


def name_of(control: Control) -> str:
    return _ICON.sub("", control.label or control.text).strip()


def control_words(control: Control, document: Document) -> str:
    node, outline = control.node, document.page.outline
    role = ROLE_WORDS.get(control.role, control.role)
    role = "password field" if node.input_type == "password" else "multi-line edit" if control.is_multiline else role
    value = "filled in" if node.secret and control.value else (node.attr("aria-valuetext") or control.value)
    notes = (outline.text(note) for note in outline.referenced(node, "aria-describedby") if not note.hidden)
    name = name_of(control)
    level = node.attr("aria-level") if control.role == "treeitem" else ""
    return _listed(
        name or "unlabelled",
        role,
        "" if name else leads_to(control, document.page),
        value[:_LONGEST_VALUE] or "blank" * control.takes_text,
        *states_of(control, document),
        level and f"level {level}",
        _position(control, document),
        (" ".join(notes) or node.attr("aria-description"))[:_LONGEST_VALUE],
    )


def states_of(control: Control, document: Document) -> list[str]:
    node = control.node
    states = [word for (name, value), word in _STATES.items() if node.attr(name) == value]
    if node.tag == "summary" and (details := document.page.outline.parent.get(node.id)):
        states.append("expanded" if "open" in details.attrs else "collapsed")
    if control.checked is not None:
        on, off = ("on", "off") if control.role == "switch" else ("checked", "not checked")
        states.insert(0, "partly checked" if node.attr("aria-checked") == "mixed" else on if control.checked else off)
    flags = {
        "required": "required" in node.attrs or node.attr("aria-required") == "true",
        "read only": "readonly" in node.attrs or node.attr("aria-readonly") == "true",
        "invalid": bool(node.invalid),
        "unavailable": control.disabled,
    }
    return list(dict.fromkeys([*states, *(word for word, holds in flags.items() if holds)]))


def _position(control: Control, document: Document) -> str:
    node, outline = control.node, document.page.outline
    if node.attr("aria-posinset") and node.attr("aria-setsize").isdecimal():
        return f"{node.attr('aria-posinset')} of {node.attr('aria-setsize')}"
    if control.role not in _SETS:
        return ""

    def set_of(member: Node) -> object:
        if member.tag == "input":
            return member.attr("name"), next((a.id for a in outline.ancestors(member) if a.tag == "form"), None)
        holder = document.around(member, _SETS[control.role], "menubar", "group")
        return holder and holder.id

    own = set_of(node)
    members = [member.id for member in document.by_role[control.role] if set_of(member) == own]
    return f"{members.index(node.id) + 1} of {len(members)}" if len(members) > 1 and node.id in members else ""


def element_words(node: Node, document: Document) -> str:
    if control := document.page.control(node.id):
        return control_words(control, document)
    role, name = document.roles.get(node.id, ""), document.name(node)
    if role == "heading":
        return f"{name}, heading level {level_of(node)}"
    if role == "list":
        items = [n for n in document.page.tree.elements(node.rendered) if n.tag != "dd" and document.blocks_in(n)]
        return _listed(name, f"list with {counted(len(items), 'item')}")
    is_landmark = role not in ("region", "form") and any(node is landmark for landmark in document.landmarks)
    return _listed(name, ROLE_WORDS.get(role, role) + " landmark" * is_landmark)


def table_words(table: Table) -> str:
    return _listed(table.name, f"table with {counted(table.rows, 'row')} and {counted(table.columns, 'column')}")


def cell_words(cell: Cell, table: Table, document: Document, came_from: Cell | None = None) -> str:
    """Headers and numbers are given only where they have changed."""
    is_new_row = came_from is None or came_from.row != cell.row
    is_new_column = came_from is None or came_from.column != cell.column
    return _listed(
        table.row_header(cell) * is_new_row,
        table.column_header(cell) * is_new_column,
        " ".join(block_words(block, document) for block in document.blocks_in(cell.node)) or "blank",
        f"row {cell.row + 1}" * is_new_row,
        f"column {cell.column + 1}" * is_new_column,
    )


def block_words(block: Block, document: Document) -> str:
    if heading := document.around(block.node, "heading"):
        return f"{block.text}, heading level {level_of(heading)}"
    parts = []
    for span in block.spans:
        words = f" {span.text.strip()}, image, " if span.picture else span.text
        if span.control and span.text.strip() == (span.control.label or span.control.text):
            # Within a sentence a link is only marked, so that the sentence can still be followed.
            is_in_prose = span.control.role == "link" and len(block.prose) > len(span.text)
            words = f" link {words}" if is_in_prose else f" {control_words(span.control, document)}, "
        parts.append(words)
    return re.sub(r",\s*(?=[.,;:!?]|$)", "", " ".join("".join(parts).split()))


def read_out(blocks: Iterable[Block], document: Document, tables: Iterable[Table]) -> tuple[Passage, ...]:
    """With roles, and in parts short enough to pause and resume at."""
    holders = {cell_id: table for table in tables for cell_id in table.cells}
    passages: list[Passage] = []
    last: tuple[Table, Cell] | None = None
    for block in blocks:
        words, node = block_words(block, document), block.node
        holder = next((n.id for n in (node, *document.page.outline.ancestors(node)) if n.id in holders), None)
        if holder is not None and (table := holders[holder]) and (not last or last[1] is not table.cells[holder]):
            header = table.column_header(table.cells[holder])
            words = _listed(table_words(table) * (not last or last[0] is not table), header, words)
            last = table, table.cells[holder]
        parts = [""]
        for sentence in sentences_in(words):
            is_full = parts[-1] and len(parts[-1]) + len(sentence) > _LONGEST_PASSAGE
            parts[-1:] = [parts[-1], sentence] if is_full else [f"{parts[-1]} {sentence}".strip()]
        passages += [Passage(part, node, block.position) for part in parts if part]
    return tuple(passages)
