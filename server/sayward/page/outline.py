"""How a tree's elements relate: order, ancestry, ids, labels and text."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import copy

from sayward.page.tree import Child, Node, Tree

_FIELD_TAGS = ("input", "select", "textarea")


def squash(text: str) -> str:
    return " ".join(text.split())


class Outline:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.order: list[Node] = []
        self.parent: dict[int, Node] = {}
        # Ids are looked up within one shadow root, named by its host; the document is None.
        self.scope: dict[int, int | None] = {}
        self._by_id: dict[tuple[int | None, str], Node] = {}
        for node, parent in tree.walk(tree.view.root):
            self.order.append(node)
            if parent:
                self.parent[node.id] = parent
            scope = self.scope.setdefault(node.id, None)
            for child in node.children:
                if isinstance(child, int):
                    self.scope[child] = scope
            if node.shadow:
                self.scope.update((child, node.id) for child in node.shadow if isinstance(child, int))
            if "id" in node.attrs:
                self._by_id.setdefault((scope, node.attrs["id"]), node)
        self.labels: dict[int, list[Node]] = defaultdict(list)
        for label in (node for node in self.order if node.tag == "label"):
            if labelled := self._labelled_by(label):
                self.labels[labelled.id].append(label)

    def revised(self, tree: Tree, changed: Sequence[Node]) -> "Outline":
        """For a tree with the same elements, ids and nesting."""
        new, nodes = copy(self), tree.nodes
        new.tree = tree
        if changed:
            new.order = [nodes[node.id] for node in self.order]
            new.parent = self.parent | {
                child: node
                for node in changed
                for child in node.rendered
                if isinstance(child, int) and child in self.parent and self.parent[child].id == node.id
            }
            new._by_id = {key: nodes[node.id] for key, node in self._by_id.items()}
            new.labels = defaultdict(list, {key: [nodes[n.id] for n in group] for key, group in self.labels.items()})
        return new

    def _labelled_by(self, label: Node) -> Node | None:
        if "for" in label.attrs:
            return self._by_id.get((self.scope[label.id], label.attrs["for"]))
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
        return (inner for inner, parent in self.tree.walk(node.id) if parent)

    def text(self, node: Node, stand_in: Callable[[Node], str | None] | None = None) -> str:
        """The text inside `node` that shows when `node` does.

        `stand_in` may give text that replaces an inner element and all that it holds.
        """
        parts: list[str] = []
        stack = self._content(node)[::-1]
        while stack:
            child = stack.pop()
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
