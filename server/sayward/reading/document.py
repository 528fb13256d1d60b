"""A page in reading order: blocks of text with their controls, and the structure round them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from sayward.page.controls import Control
from sayward.page.names import accessible_name
from sayward.page.outline import squash
from sayward.page.page import Page
from sayward.page.roles import LANDMARK_ROLES, role_of
from sayward.page.tree import Child, Node

_UNREAD = frozenset("head script style template noscript datalist".split())
_SECTIONING = frozenset("article aside main nav section".split())
_LONGEST_CONTROL_TEXT = 120
_CHROME = ("html", "body")


@dataclass(frozen=True)
class Span:
    text: str
    control: Control | None = None
    picture: bool = False


@dataclass(frozen=True, eq=False)
class Block:
    """What is read at one time: a paragraph, a heading, a cell, a line."""

    # The innermost element round it that is not inline.
    node: Node
    spans: tuple[Span, ...]
    position: int

    @cached_property
    def text(self) -> str:
        return squash("".join(span.text for span in self.spans))

    @property
    def controls(self) -> list[Control]:
        return list(dict.fromkeys(span.control for span in self.spans if span.control))

    @cached_property
    def prose(self) -> str:
        """Its words outside controls and pictures."""
        return squash(" ".join(span.text for span in self.spans if not (span.control or span.picture)))


class Document:
    """Positions count up through the page, and a block's lies within the range of each element round it."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.blocks: list[Block] = []
        self.ranges: dict[int, range] = {}
        # Only elements that show, and that mean something.
        self.roles: dict[int, str] = {}
        self.by_role: dict[str, list[Node]] = defaultdict(list)
        self._clock = 0
        self._pending: list[Span] = []
        self._pending_at = 0
        self._labels = {label.id for c in page.controls if c.is_field for label in page.outline.labels.get(c.id, ())}
        if page.outline.order:
            self._read(page.outline.order[0])
        self._positions = [block.position for block in self.blocks]

    def _read(self, root: Node) -> None:
        nodes, parents = self.page.tree.nodes, self.page.outline.parent
        # Each open element, with what is left of it, its block, its control, whether its text is read, and its start.
        opened: list[tuple[Node, Iterator[Child], Node, Control | None, bool, int]] = [
            (root, iter(root.rendered), root, None, True, 0)
        ]
        while opened:
            node, children, block, control, is_read, start = opened[-1]
            child = next(children, None)
            self._clock += 1
            if child is None:
                opened.pop()
                if block is node:
                    self._flush(block)
                self.ranges[node.id] = range(start, self._clock)
            elif isinstance(child, str):
                if is_read and not node.hidden and (node.tag != "details" or "open" in node.attrs):
                    self._add(Span(child, control))
            elif parents.get(child) is node and not _is_unread(inner := nodes[child]):
                breaks = self._breaks(inner)
                if breaks:
                    self._flush(block)
                own, entered = self.page.control(child), self._clock
                inside = () if self._enter(inner, own, control) else inner.rendered
                reads = is_read and child not in self._labels
                opened.append((inner, iter(inside), inner if breaks else block, own or control, reads, entered))

    def _breaks(self, node: Node) -> bool:
        is_in_line = node.inline or node.tag in ("input", "button", "select", "textarea", "img", "svg")
        return not node.hidden and (node.tag == "br" or not is_in_line)

    def _enter(self, node: Node, own: Control | None, around: Control | None) -> bool:
        """Notes the element, and says whether that has dealt with all that it holds."""
        role = own.role if own else "" if node.hidden else self._role(node)
        if role:
            self.roles[node.id] = role
            self.by_role[role].append(node)
        if own and not self._has_structure(own):
            self._add(Span(f" {own.label or own.text} " if own.is_field else self._spaced(own), own))
            for inner in self.page.outline.descendants(node):
                if inner.tag == "img" and inner.attr("alt") and not inner.hidden:
                    self.roles[inner.id], self.ranges[inner.id] = "img", range(self._clock, self._clock + 1)
                    self.by_role["img"].append(inner)
            return True
        if role == "img":
            self._add(Span(f" {self.name(node)} ", around, picture=True))
        return role == "img" or node.tag == "svg"

    def _spaced(self, control: Control) -> str:
        """A link within a sentence keeps the sentence's own spacing."""
        words, inside = control.label or control.text, control.node.rendered
        if control.role != "link" or not inside or words != control.text:
            return f" {words} "
        before, after = (isinstance(edge, str) and edge != edge.strip() for edge in (inside[0], inside[-1]))
        follows_link = bool(self._pending and self._pending[-1].control)
        return " " * (before or follows_link) + words + " " * after

    def _has_structure(self, control: Control) -> bool:
        """A card that is one link, or a tree's branch, is read like any other part of the page."""
        if control.takes_value or not control.node.rendered:
            return False
        inside = self.page.outline.descendants(control.node)
        return len(control.text) > _LONGEST_CONTROL_TEXT or any(
            self.page.control(inner.id) or role_of(inner) == "heading" for inner in inside
        )

    def _role(self, node: Node) -> str:
        if node.attr("role") in ("presentation", "none"):
            return ""
        role = role_of(node) or ("region" if node.tag == "section" else "list" if node.tag == "dl" else "")
        if role in ("region", "form", "img"):
            return role if accessible_name(node, role, self.page.outline) else ""
        if node.tag in ("header", "footer") and not node.attr("role"):
            return "" if any(a.tag in _SECTIONING for a in self.page.outline.ancestors(node)) else role
        return role

    def _add(self, span: Span) -> None:
        if self._pending or span.text.strip() or span.control:
            self._pending_at = self._pending_at if self._pending else self._clock
            self._pending.append(span)

    def _flush(self, node: Node) -> None:
        pending, self._pending = self._pending, []
        spans = tuple(
            Span("".join(span.text for span in alike), *kind)
            for kind, alike in groupby(pending, lambda span: (span.control, span.picture))
        )
        if any(any(map(str.isalnum, s.text)) or (s.control and not self._has_structure(s.control)) for s in spans):
            self.blocks.append(Block(node, spans, self._pending_at))

    def name(self, node: Node) -> str:
        return accessible_name(node, self.roles.get(node.id, ""), self.page.outline)

    def blocks_in(self, node: Node) -> list[Block]:
        """Those that begin inside it."""
        inside = self.ranges.get(node.id, range(0))
        return self.blocks[bisect_left(self._positions, inside.start) : bisect_left(self._positions, inside.stop)]

    def index_at(self, position: int) -> int:
        """Of the block that has begun by this position, or -1."""
        return bisect_left(self._positions, position + 1) - 1

    def around(self, node: Node, *roles: str) -> Node | None:
        """The nearest element with one of these roles: this one, or one round it."""
        return next((n for n in (node, *self.page.outline.ancestors(node)) if self.roles.get(n.id) in roles), None)

    def with_roles(self, *roles: str) -> list[Node]:
        found = (node for role in roles for node in self.by_role.get(role, ()))
        return sorted(found, key=lambda node: self.ranges[node.id].start)

    @cached_property
    def headings(self) -> list[Node]:
        return [node for node in self.with_roles("heading") if self.name(node)]

    @cached_property
    def landmarks(self) -> list[Node]:
        return [node for node in self.with_roles(*LANDMARK_ROLES) if self.blocks_in(node)]

    def heading_over(self, position: int) -> Node | None:
        return next((node for node in reversed(self.headings) if self.ranges[node.id].start <= position), None)

    @cached_property
    def dialogs(self) -> list[Node]:
        return [node for node in self.with_roles("dialog", "alertdialog") if self.blocks_in(node)]

    @cached_property
    def modal(self) -> Node | None:
        """The dialog that the rest of the page waits behind."""
        focus = self.ranges.get(self.page.view.focus or -1, range(-1, 0)).start
        holding = (d for d in self.dialogs if d.attr("aria-modal") == "true" or focus in self.ranges[d.id])
        return next(reversed(list(holding)), None)

    def is_in_reach(self, position: int) -> bool:
        """Not behind a modal dialog."""
        return self.modal is None or position in self.ranges[self.modal.id]


def level_of(heading: Node) -> int:
    level = heading.attr("aria-level") or heading.tag.removeprefix("h")
    return int(level) if level.isdecimal() and len(level) == 1 else 2


def _is_unread(node: Node) -> bool:
    is_shut_off = node.attr("aria-hidden") == "true" or "inert" in node.attrs
    return node.tag in _UNREAD or (is_shut_off and node.tag not in _CHROME)
