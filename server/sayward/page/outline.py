"""How a tree's elements relate: order, ancestry, ids, labels and text."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

from sayward.limits import MOST_NAMING_STEPS
from sayward.page.ordering import Ordering
from sayward.page.size import PageTooLarge
from sayward.page.tree import Child, Node, Tree

_FIELD_TAGS = ("input", "select", "textarea")


def squash(text: str) -> str:
    return " ".join(text.split())


def _is_marked(node: Node) -> bool:
    return bool(node.shadow) or "id" in node.attrs or node.tag == "label"


class Outline:
    def __init__(self, tree: Tree, ordering: Ordering | None = None) -> None:
        self.tree = tree
        self._steps_left = inf
        self.ordering = ordering or Ordering.of(tree)
        self.order, self.parent = self.ordering.order, self.ordering.parent
        self._by_id: dict[tuple[int | None, str], Node] = {}
        marked = self.ordering.where(_is_marked)
        # Ids are looked up within one shadow root, named by its host. Those of the document itself are left out.
        self.scope: dict[int, int] = {}
        for host in (node for node in marked if node.shadow):
            self._enclose(host)
        for node in (node for node in marked if "id" in node.attrs):
            self._by_id.setdefault((self.scope.get(node.id), node.attrs["id"]), node)
        self.labels: dict[int, list[Node]] = defaultdict(list)
        for label in (node for node in marked if node.tag == "label"):
            if labelled := self._labelled_by(label):
                self.labels[labelled.id].append(label)

    @contextmanager
    def bounded(self) -> Iterator[None]:
        """Controls that hold or name one another can make a small page's text be read a great many times."""
        self._steps_left = MOST_NAMING_STEPS
        try:
            yield
        finally:
            self._steps_left = inf

    def _enclose(self, host: Node) -> None:
        stack = self.tree.elements(host.shadow or ())
        while stack:
            node = stack.pop()
            if self.scope.get(node.id) != host.id:
                self.scope[node.id] = host.id
                stack += self.tree.elements(node.children)

    def _labelled_by(self, label: Node) -> Node | None:
        if "for" in label.attrs:
            return self._by_id.get((self.scope.get(label.id), label.attrs["for"]))
        inside = (n for n in self.descendants(label) if n.input_type != "hidden")
        return next((n for n in inside if n.tag in (*_FIELD_TAGS, "button")), None)

    def referenced(self, node: Node, attribute: str) -> list[Node]:
        keys = [(self.scope.get(node.id), name) for name in node.attr(attribute).split()]
        return [self._by_id[key] for key in keys if key in self._by_id]

    def ancestors(self, node: Node) -> Iterator[Node]:
        while parent := self.parent.get(node.id):
            yield parent
            node = parent

    def descendants(self, node: Node) -> Iterator[Node]:
        stack = [node]
        while stack:
            outer = stack.pop()
            if outer is not node:
                yield outer
            inside = self.tree.elements(dict.fromkeys(reversed(outer.rendered)))
            stack += [inner for inner in inside if self.parent.get(inner.id) is outer]

    def text(self, node: Node, stand_in: Callable[[Node], str | None] | None = None) -> str:
        """The text inside `node` that shows when `node` does.

        `stand_in` may give text that replaces an inner element and all that it holds.
        """
        parts: list[str] = []
        stack = self._content(node)[::-1]
        while stack:
            child = stack.pop()
            self._steps_left -= 1 + len(child) // 10 if isinstance(child, str) else 1
            if self._steps_left < 0:
                raise PageTooLarge("names")
            if isinstance(child, str):
                parts.append(child)
                continue
            inner = self.tree.nodes[child]
            if inner.hidden and not node.hidden:
                continue
            replacement = stand_in(inner) if stand_in else None
            if replacement is not None:
                parts.append(f" {replacement} " if replacement else "")
            elif inner.tag in _FIELD_TAGS or inner.tag == "title":
                parts.append(" ")
            else:
                gap = "" if inner.inline and inner.tag != "br" else " "
                stack += [gap, *self._content(inner)[::-1], gap]
        return squash("".join(parts))

    def _content(self, node: Node) -> list[Child]:
        folded = node.tag == "details" and "open" not in node.attrs
        # Checking the parent keeps a malformed tree with a loop from being read for ever.
        return [
            child
            for child in node.rendered
            if (not folded if isinstance(child, str) else self.parent.get(child) is node)
        ]
