"""A page as it reads: runs of loose text, with the fields between them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from sayward.page.outline import Outline, squash
from sayward.page.tree import Box, Child, Node
from sayward.page.vicinity import vicinity

_UNREAD = frozenset("head script style template noscript datalist select textarea button svg iframe".split())
_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6 legend caption".split())


@dataclass(eq=False)
class Run:
    """Text with no line break or field inside."""

    text: str
    position: int
    line: int
    # The elements that directly hold its words.
    holders: list[Node]
    in_label: bool
    in_heading: bool


@dataclass
class _Pending:
    pieces: list[str] = field(default_factory=list)
    holders: list[Node] = field(default_factory=list)
    # Of the elements around its words: "label", "heading", "link", and "plain" for words outside any link.
    kinds: set[str] = field(default_factory=set)


class Flow:
    """Leaves out the text of buttons, of lone links, of labels that already name a field, and far from any field."""

    def __init__(self, outline: Outline, fields: Collection[int], with_hidden: bool) -> None:
        self.outline = outline
        self.items: list[Run | Node] = []
        self.position: dict[int, int] = {}
        self.line: dict[int, int] = {}
        self._spans: dict[int, range] = {}
        self._field_counts: dict[int, int] = {}
        self._lines = 0
        self._pending = _Pending()
        if outline.order:
            self._read(fields, with_hidden)

    def _read(self, fields: Collection[int], with_hidden: bool) -> None:
        nodes, parents = self.outline.tree.nodes, self.outline.parent
        taken = {label.id for owner in fields for label in self.outline.labels.get(owner, ())}
        near = vicinity(self.outline, fields)
        opened: list[tuple[Node, Iterator[Child], frozenset[str], int, int]] = []

        def enter(node: Node, kinds: frozenset[str]) -> None:
            is_field = node.id in fields
            if is_field or not node.hidden or with_hidden:
                self._edge(node, is_field)
            start, count = len(self.items), len(self.position)
            if is_field:
                self.position[node.id], self.line[node.id] = start, self._lines
                self.items.append(node)
            kind = "taken" if is_field or node.id in taken else _kind(node)
            inside = () if node.tag in _UNREAD else node.rendered
            opened.append((node, iter(inside), kinds | {kind} if kind else kinds, start, count))

        enter(self.outline.order[0], frozenset())
        while opened:
            node, children, kinds, start, count = opened[-1]
            child = next(children, None)
            if child is None:
                opened.pop()
                if not node.hidden or with_hidden:
                    self._edge(node, node.id in fields)
                self._spans[node.id] = range(start, len(self.items))
                self._field_counts[node.id] = len(self.position) - count
            elif isinstance(child, int):
                if parents.get(child) is not node or child in self._spans:
                    continue
                if near is None or child in near:
                    enter(nodes[child], kinds)
                elif self._pending.pieces:
                    self._edge(nodes[child], is_field=False)
            elif "taken" not in kinds and (with_hidden or not node.hidden):
                self._pending.pieces.append(child)
                if child.strip():
                    self._pending.holders.append(node)
                    self._pending.kinds |= kinds if "link" in kinds else kinds | {"plain"}

    def _edge(self, node: Node, is_field: bool) -> None:
        breaks = node.tag == "br" or not (node.inline or is_field or node.tag in ("input", "button"))
        if (breaks or is_field or node.tag == "label") and self._pending.pieces:
            pending, self._pending = self._pending, _Pending()
            text = squash("".join(pending.pieces))
            if pending.kinds & {"plain", "label"} and any(map(str.isalnum, text)):
                in_label, in_heading = "label" in pending.kinds, "heading" in pending.kinds
                self.items.append(Run(text, len(self.items), self._lines, pending.holders, in_label, in_heading))
        self._lines += breaks

    def runs_beside(self, node: Node, step: int, most: int) -> tuple[list[Run], Node | None]:
        """The nearest runs before (-1) or after (1) a field, and the field that ends them, if one does."""
        runs: list[Run] = []
        at = self.position[node.id] + step
        while 0 <= at < len(self.items):
            item = self.items[at]
            if isinstance(item, Node):
                return runs, item
            if len(runs) == most:
                break
            runs.append(item)
            at += step
        return runs, None

    def enclosing(self, node: Node, run: Run) -> Node:
        """The smallest element around both."""
        return next((a for a in self.outline.ancestors(node) if run.position in self._spans[a.id]), node)

    def size(self, node: Node) -> int:
        return len(self._spans.get(node.id, ()))

    def fields_in(self, node: Node) -> int:
        return self._field_counts.get(node.id, 0)

    def text_in(self, node: Node) -> str:
        return " ".join(item.text for at in self._spans.get(node.id, ()) if isinstance(item := self.items[at], Run))

    def box(self, run: Run) -> Box | None:
        """Text has no box of its own, so only an element that holds nothing else can tell where it is."""
        holder = run.holders[0]
        return holder.box if self.size(holder) <= 1 and not self.fields_in(holder) else None


def _kind(node: Node) -> str:
    if node.tag == "label":
        return "label"
    if node.tag in _HEADINGS:
        return "heading"
    role = node.attrs.get("role")
    if role in ("button", "option", "alert", "tooltip"):
        return "taken"
    return "link" if node.tag == "a" and "href" in node.attrs else ""
