"""Finds the controls that only scripts and styles mark: elements with no role that are made to be clicked."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from sayward.page.outline import Outline
from sayward.page.tree import Node

_PRESSES = frozenset({"click", "mousedown", "mouseup", "pointerdown", "pointerup"})
# A framework's root listens for everything.
_EVENTS_OF_A_ROOT = 20
_NEVER = frozenset({"html", "body", "option", "input"})
_LISTS = frozenset({"ul", "ol", "menu"})
_CONTAINERS = _LISTS | set("aside dialog dl fieldset footer form main nav table tbody thead".split())
# The roles whose icons do something else: expand, close or remove.
_ROLES_WITH_ICONS = frozenset({"option", "tab", "treeitem"})
# Past these, an element is a part of the page, and listens on behalf of what it holds.
_MOST_LETTERS = 300
_MOST_ELEMENTS = 150
_LARGEST_AREA = 250_000


def has_sign(node: Node) -> bool:
    return _points(node) or bool(node.listens) or _is_marked(node)


def hears_press(node: Node) -> bool:
    return not _PRESSES.isdisjoint(node.listens) and len(node.listens) < _EVENTS_OF_A_ROOT


def _points(node: Node | None) -> bool:
    return node is not None and (node.pointer or node.own_pointer)


def _is_marked(node: Node) -> bool:
    return "onclick" in node.attrs or node.attr("tabindex").isdecimal()


def _handles(node: Node) -> bool:
    return "onclick" in node.attrs or hears_press(node)


class Clickables:
    def __init__(self, outline: Outline, declared: Mapping[int, str]) -> None:
        """`declared` gives the role of each control that is known already."""
        self._outline, self._declared = outline, declared
        self._labels = {label.id for labels in outline.labels.values() for label in labels}
        self._found: set[int] = set()
        # For each element, the clickables found in it.
        self._inside: dict[int, list[Node]] = defaultdict(list)

    @cached_property
    def _holds_declared(self) -> set[int]:
        return self._outline.ordering.with_ancestors(self._declared)

    def among(self, candidates: Iterable[Node]) -> set[int]:
        """Given in reading order, and judged from the innermost outwards."""
        for node in reversed([n for n in candidates if n.id not in self._declared and self._is_suspect(n)]):
            inner = [other for other in self._inside.get(node.id, ()) if other.id in self._found]
            if self._is_spoken_for(node):
                continue
            if self._stands_for(node, inner):
                self._found.difference_update(other.id for other in inner)
            elif not self._stands_alone(node, inner):
                continue
            self._found.add(node.id)
            for outer in self._outline.ancestors(node):
                self._inside[outer.id].append(node)
        return self._found

    def _is_suspect(self, node: Node) -> bool:
        return node.tag not in _NEVER and (
            _is_marked(node) or hears_press(node) or node.own_pointer or self._begins_pointer(node)
        )

    def _begins_pointer(self, node: Node) -> bool:
        """A list's pointer cursor is meant for its items."""
        parent = self._outline.parent.get(node.id)
        if parent and parent.tag in _LISTS and _points(parent):
            return not _points(self._outline.parent.get(parent.id))
        return node.pointer and node.tag not in _LISTS and not (parent and parent.pointer)

    def _is_spoken_for(self, node: Node) -> bool:
        """A real control, or its label, already takes the clicks on that spot."""
        for outer in (node, *self._outline.ancestors(node)):
            if outer.id in self._labels:
                return True
            if role := self._declared.get(outer.id):
                is_icon = role in _ROLES_WITH_ICONS and _handles(node) and self._is_icon(node)
                return not (is_icon and self._outline.text(outer))
        return False

    def _stands_for(self, node: Node, inner: list[Node]) -> bool:
        """Whether it and the only clickable in it are one control, which it presents better."""
        if len(inner) != 1 or node.id in self._holds_declared or not self._is_item(node):
            return False
        (only,) = inner
        has_words = bool(self._own_texts(node, {only.id}))
        if _handles(only):
            is_named = bool(node.attr("aria-label") or node.attr("title"))
            return is_named and _handles(node) and not has_words and self._is_icon(only)
        if has_words and only.own_pointer and self._is_icon(only):
            return False
        return not _is_marked(only) and ("onclick" in node.attrs or _points(node))

    def _stands_alone(self, node: Node, inner: list[Node]) -> bool:
        if not inner and node.id not in self._holds_declared:
            is_evident = _is_marked(node) or (self._begins_pointer(node) and not node.own_pointer)
            return is_evident or self._is_item(node)
        if not (_handles(node) or _points(node)) or not self._is_item(node):
            return False
        # A row: it has words of its own, beside the controls that act on it.
        real = [other for other in self._outline.descendants(node) if other.id in self._declared]
        roles = Counter(self._declared[other.id] for other in real)
        if real and not (_handles(node) and _points(node) and roles.keys() <= {"button", "checkbox"}):
            return False
        if len(self._own_texts(node, {other.id for other in (*inner, *real)} | self._labels)) <= roles["checkbox"]:
            return False
        return _points(node) or node.tag in ("li", "tr") or all(map(self._is_icon, inner))

    def _is_item(self, node: Node) -> bool:
        """Whether it is one thing, and not a part of the page or a list of things."""
        if node.tag in _CONTAINERS or (node.box and node.box[2] * node.box[3] > _LARGEST_AREA):
            return False
        if node.box and not node.rendered and not (node.box[2] or node.box[3]):
            return False
        if any(count == _MOST_ELEMENTS for count, _ in enumerate(self._outline.descendants(node))):
            return False
        return len(self._outline.text(node)) <= _MOST_LETTERS and (_points(node) or not self._lists_things(node))

    def _lists_things(self, node: Node) -> bool:
        parts = self._outline.tree.elements(node.rendered)
        if node.tag == "svg":
            return sum(part.tag == "text" for part in parts) > 1
        if node.tag in ("li", "tr"):
            return False
        if any(part.tag in _CONTAINERS and not part.hidden for part in self._outline.descendants(node)):
            return True
        kinds = Counter((p.tag, p.attr("class")) for p in parts if not p.hidden and self._outline.text(p))
        return any(count > (1 if classes else 2) for (_, classes), count in kinds.items())

    def _is_icon(self, node: Node) -> bool:
        return len(self._outline.text(node)) <= 1

    def _own_texts(self, node: Node, others: Collection[int]) -> list[str]:
        texts = [child for child in node.rendered if isinstance(child, str) and any(map(str.isalnum, child))]
        for part in self._outline.tree.elements(node.rendered):
            if part.id not in others and part.hidden <= node.hidden and self._outline.parent.get(part.id) is node:
                texts += self._own_texts(part, others)
        return texts
