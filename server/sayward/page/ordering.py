"""A tree's drawn elements in reading order, kept up through changes without visiting those that stay."""

from collections.abc import Callable, Collection, Iterable
from itertools import compress, count, pairwise
from operator import attrgetter
from typing import Any, TypeVar

from sayward.page.tree import Node, Tree

T = TypeVar("T")
node_id: Callable[[Node], int] = attrgetter("id")


def _joined(pieces: Iterable[slice | Node]) -> list[slice | Node]:
    """Stretches that follow one another are copied as one."""
    found: list[slice | Node] = []
    for piece in pieces:
        if found and isinstance(piece, slice) and isinstance(last := found[-1], slice) and last.stop == piece.start:
            found[-1] = slice(last.start, piece.stop)
        else:
            found.append(piece)
    return found


class Ordering:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.order: list[Node] = []
        self.parent: dict[int, Node] = {}
        # An element is listed twice or is missing, as when the page changed while it was being walked.
        self.is_tangled = False
        self._columns: dict[Callable[[Node], Any], list[Any]] = {}

    @staticmethod
    def of(tree: Tree) -> "Ordering":
        new = Ordering(tree)
        new.order = new._walk(leaves=())
        return new

    def _walk(self, leaves: Collection[int]) -> list[Node]:
        """Notes each element's parent on the way, and does not look inside `leaves`."""
        nodes, root, parents = self.tree.nodes, self.tree.view.root, self.parent
        stack, found = self.tree.elements([root]), []
        while stack:
            node = stack.pop()
            found.append(node)
            for child in () if node.id in leaves else reversed(node.rendered):
                if isinstance(child, str):
                    continue
                if child in parents or child == root or child not in nodes:
                    self.is_tangled = True
                else:
                    parents[child] = node
                    stack.append(nodes[child])
        return found

    def revised(self, tree: Tree, changed: Collection[int]) -> "Ordering":
        """The same as `Ordering.of(tree)`, given the ids of the nodes that were added, removed or replaced."""
        root = tree.view.root
        if self.is_tangled or root != self.tree.view.root or len(changed) > len(self.order) / 2 or not self.order:
            return Ordering.of(tree)
        opened = self.with_ancestors([root, *changed])
        intact = self._stretches_below(opened)
        new = Ordering(tree)
        walked = new._walk(leaves=intact)
        is_taken_from_intact = any(n in self.parent and n not in opened and n not in intact for n in new.parent)
        if new.is_tangled or is_taken_from_intact:
            return Ordering.of(tree)

        pieces = _joined(intact.get(node.id, node) for node in walked)

        def spliced(earlier: list[T], read: Callable[[Node], T]) -> list[T]:
            result: list[T] = []
            for piece in pieces:
                result += earlier[piece] if isinstance(piece, slice) else [read(piece)]
            return result

        new.order = spliced(self.order, lambda node: node)
        new._columns = {read: spliced(column, read) for read, column in self._columns.copy().items()}
        dropped = [inner.id for n in intact.keys() - new.parent.keys() for inner in self.order[intact[n]]]
        dropped += opened - new.parent.keys()
        new.parent = self.parent | new.parent
        for gone in dropped:
            new.parent.pop(gone, None)
        return new

    def _stretches_below(self, opened: set[int]) -> dict[int, slice]:
        """For each other child of these elements, where it lies in the order with all that it holds."""
        position = dict(zip(self.column(node_id), count(), strict=False))
        stretches = {self.tree.view.root: slice(0, len(self.order))}
        for outer in sorted(opened & position.keys(), key=position.__getitem__):
            children = [child for child in self.tree.nodes[outer].rendered if isinstance(child, int)]
            edges = pairwise([*(position[child] for child in children), stretches.pop(outer).stop])
            stretches.update((child, slice(*edge)) for child, edge in zip(children, edges, strict=True))
        return stretches

    def column(self, read: Callable[[Node], T]) -> list[T]:
        """`read` of each element in order. It is kept through revisions, so it must depend on the node alone."""
        if read not in self._columns:
            self._columns[read] = list(map(read, self.order))
        return self._columns[read]

    def where(self, test: Callable[[Node], bool]) -> list[Node]:
        return list(compress(self.order, self.column(test)))

    def with_ancestors(self, ids: Iterable[int]) -> set[int]:
        found: set[int] = set()
        for at in ids:
            while at not in found:
                found.add(at)
                if parent := self.parent.get(at):
                    at = parent.id
        return found
