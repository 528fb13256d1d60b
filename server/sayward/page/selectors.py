"""CSS selectors that match exactly one element."""

from collections import Counter

from soupsieve import escape

from sayward.page.tree import Node, Tree
from sayward.resources import DOM_RULES

# CSS cannot enter a shadow root or a frame, so such a selector has one part for each root, joined by this.
SHADOW_BOUNDARY = " >>> "


class Selectors:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._positions: dict[int, str] = {}
        # Pages in quirks mode match ids in any letter case.
        self._id_counts = Counter(n.attrs.get("id", "").lower() for n in tree.nodes.values())
        self._parent = {
            child: node
            for node in tree.nodes.values()
            for child in (*node.children, *(node.shadow or ()))
            if isinstance(child, int)
        }

    def of(self, node: Node) -> str:
        parts: list[str] = []
        path: list[str] = []
        # A malformed tree may hold a loop.
        seen = {node.id}
        while (parent := self._parent.get(node.id)) and parent.id not in seen:
            path.append(self._step(node, parent))
            if node.id in (parent.shadow or ()):
                parts.append(self._from_last_id([*path[:-1], ":root"] if parent.frame else [*path, ":host"]))
                path = []
            seen.add((node := parent).id)
        return SHADOW_BOUNDARY.join([self._from_last_id([*path, ":root"]), *reversed(parts)])

    @staticmethod
    def _from_last_id(path: list[str]) -> str:
        end = next((n for n, step in enumerate(path) if step.startswith("#")), len(path))
        return " > ".join(reversed(path[: end + 1]))

    def _step(self, node: Node, parent: Node) -> str:
        name = node.attrs.get("id", "")
        is_whole = 0 < len(name) < DOM_RULES.max_attribute_length
        if is_whole and self._id_counts[name.lower()] == 1:
            return f"#{escape(name)}"
        if node.id not in self._positions:
            family = parent.shadow if parent.shadow and node.id in parent.shadow else parent.children
            siblings = self._tree.elements(family)
            totals, seen = Counter(sibling.tag for sibling in siblings), Counter[str]()
            for sibling in siblings:
                seen[sibling.tag] += 1
                self._positions[sibling.id] = f":nth-of-type({seen[sibling.tag]})" * (totals[sibling.tag] > 1)
        return escape(node.tag) + self._positions[node.id]
