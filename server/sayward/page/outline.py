"""How a tree's elements relate: order, ancestry, ids, labels and text."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from copy import copy

from sayward.page.tree import Child, Node, Tree

_FIELD_TAGS = ("input", "select", "textarea")


def squash(text: str) -> str:
    return " ".join(text.split())


def _ties(node: Node | None) -> object:
    """All of a node that its place in an outline depends on."""
    if node is None:
        return None
    inside = [child for child in node.children if isinstance(child, int)]
    return node.tag, inside, node.shadow, node.assigned, node.attrs.get("id"), node.attrs.get("for"), node.input_type


class Outline:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.order: list[Node] = []
        self.parent: dict[int, Node] = {}
        self._by_id: dict[tuple[int | None, str], Node] = {}
        # An element is listed twice, as when it moved while the page was being walked.
        self.is_tangled = False
        marked = self._walk()
        # Ids are looked up within one shadow root, named by its host; the document is None.
        self.scope: dict[int, int | None] = dict.fromkeys((tree.view.root, *self.parent))
        for host in (node for node in marked if node.shadow):
            self._enclose(host)
        for node in (node for node in marked if "id" in node.attrs):
            self._by_id.setdefault((self.scope[node.id], node.attrs["id"]), node)
        self.labels: dict[int, list[Node]] = defaultdict(list)
        for label in (node for node in marked if node.tag == "label"):
            if labelled := self._labelled_by(label):
                self.labels[labelled.id].append(label)

    def _walk(self) -> list[Node]:
        """Fills in the order and parents, and gives the labels, hosts and elements with ids.

        `Tree.walk` would take twice as long, and this runs whenever an element comes or goes.
        """
        nodes, root, order, parents = self.tree.nodes, self.tree.view.root, self.order, self.parent
        stack, marked = self.tree.elements([root]), []
        while stack:
            node = stack.pop()
            order.append(node)
            if node.shadow or "id" in node.attrs or node.tag == "label":
                marked.append(node)
            for child in reversed(node.rendered):
                if isinstance(child, str):
                    continue
                if child in parents or child == root:
                    self.is_tangled = True
                elif inner := nodes.get(child):
                    parents[child] = node
                    stack.append(inner)
        return marked

    def _enclose(self, host: Node) -> None:
        stack = self.tree.elements(host.shadow or ())
        while stack:
            node = stack.pop()
            if self.scope.get(node.id) != host.id:
                self.scope[node.id] = host.id
                stack += self.tree.elements(node.children)

    def revised(self, tree: Tree, changed: Collection[int]) -> "Outline":
        """The same as `Outline(tree)`, given the ids of the nodes that were added, removed or replaced."""
        held, nodes = self.tree.nodes, tree.nodes
        if tree.view.root != self.tree.view.root or any(_ties(held.get(n)) != _ties(nodes.get(n)) for n in changed):
            return Outline(tree)
        new = copy(self)
        new.tree = tree
        if changed:
            new.order = [nodes[node.id] for node in self.order]
            new.parent = self.parent | {
                child: nodes[node_id]
                for node_id in changed
                for child in nodes[node_id].rendered
                if isinstance(child, int) and self.parent.get(child) is held[node_id]
            }
            new._by_id = {key: nodes[node.id] for key, node in self._by_id.items()}
            new.labels = defaultdict(list, {key: [nodes[n.id] for n in group] for key, group in self.labels.items()})
        return new

    def with_ancestors(self, ids: Iterable[int]) -> set[int]:
        found: set[int] = set()
        for node_id in ids:
            while node_id not in found:
                found.add(node_id)
                if parent := self.parent.get(node_id):
                    node_id = parent.id
        return found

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
