"""Keeps a search to the row, card or menu that its goal belongs to."""

import re
from collections import Counter

from sayward.page.controls import Control, read_control
from sayward.page.page import Page
from sayward.page.tree import Node
from sayward.planning.lists import controls_in, own_text, text_of
from sayward.planning.trail import Trail
from sayward.planning.verbs import VERB
from sayward.sites.openers import openers_of


def belonging(within: int, page: Page, trail: Trail) -> set[Control]:
    """What is inside it, and what opening it has revealed elsewhere."""
    openers, outline = openers_of(page), page.outline
    start = trail.tried[0] if trail.tried else None
    inside: set[int] = set()
    if (start is None or start.document == page.tree.document) and (row := page.tree.nodes.get(within)):
        parts = [row, *outline.referenced(row, "aria-controls")]
        inside = {node.id for part in parts for node in (part, *outline.descendants(part))}
    own = {control for control in openers.names if control.id in inside}
    if start is None:
        return own
    new = [c for c in openers.names if start.document != page.tree.document or c.id not in start.nodes]
    # A list that was drawn afresh is new too, but there each row has the same controls.
    counts = Counter(openers.names[control] for control in new)
    return own | {control for control in new if counts[openers.names[control]] == 1}


def _title_link(row: Node, controls: list[Control], page: Page) -> Control | None:
    """A link that a script follows has no address, but heads its row and names no action."""
    text, openers = text_of(row, page), openers_of(page)
    links = (c for c in controls if c.role == "link" and " " in c.text and not re.match(VERB, c.text, re.I))
    return next((link for link in links if text.startswith(link.text) and not openers.is_ruled_out(link)), None)


def row_opener(within: int, page: Page) -> Control | None:
    """What a person would click to see the row in full: its link, or its words if the row takes clicks."""
    openers, outline = openers_of(page), page.outline
    if (row := page.tree.nodes.get(within)) is None or row.hidden:
        return None
    inside = [node for node in (row, *outline.descendants(row)) if not node.hidden]
    controls = [control for control in controls_in(row, page) if not openers.is_an_item(control)]
    if links := [control for control in controls if openers.kind(control) == "link"]:
        return max(links, key=lambda link: len(link.text))
    whole = next((c for node in (row, *outline.ancestors(row)) if (c := page.control(node.id))), None)
    if whole:
        is_a_command = whole.role == "option" or whole.node.tag == "button" or openers.is_an_item(whole)
        return None if whole.is_field or is_a_command else whole
    if title := _title_link(row, controls, page):
        return title
    # Beside a checkbox and nothing else, a click on the words is likely to tick it.
    texts = [node for node in inside if own_text(node)]
    if len(texts) < 2 and any(control.checked is not None for control in controls):
        return None
    plain = [c for c in controls if c.node.tag in ("div", "span", "td", "p", "li") and not openers.is_ruled_out(c)]
    if worded := [control for control in plain if len(control.text.split()) > 2]:
        return max(worded, key=lambda control: len(control.text))
    taken = {node.id for c in controls_in(row, page) for node in (c.node, c.face, *outline.descendants(c.node))}
    free = [n for n in texts if n.id not in taken and all(o.tag != "label" for o in (n, *outline.ancestors(n)))]
    if not free or not (row.pointer or "onclick" in row.attrs or "tabindex" in row.attrs or free[0].pointer):
        return None
    return read_control(free[0], "button", outline)
