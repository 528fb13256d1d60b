"""Finds a saved page's secret fields, by the rules that extension/page/secrets.js applies to a live one."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from sayward.page.outline import Outline, squash
from sayward.page.tree import Child, Node, Tree
from sayward.resources import DOM_RULES
from sayward.secret_signs import SECRET_IDENTIFIER, labels_a_secret

# How far above its boxes the row of a code may be.
_ROW_LEVELS = 3


def secret_fields(tree: Tree) -> list[Node]:
    boxes = (node for node in tree.nodes.values() if node.tag in ("input", "textarea"))
    fields = [node for node in boxes if node.input_type not in DOM_RULES.plain_types]
    if not fields:
        return []
    outline = Outline(tree)
    labels, code_boxes = _Labels(outline), _code_boxes(fields, outline)

    def is_secret(field: Node) -> bool:
        if field.id in code_boxes or SECRET_IDENTIFIER.search(" ".join(map(field.attr, DOM_RULES.secret_attributes))):
            return True
        return field.input_type not in (None, "email", "hidden") and any(map(labels_a_secret, labels.of(field)))

    with outline.bounded():
        return list(filter(is_secret, fields))


def _code_boxes(fields: list[Node], outline: Outline) -> set[int]:
    """Rows of boxes that each take one character."""
    narrow = (field for field in fields if field.attr("maxlength") == "1")
    around = {field.id: [node.id for node in islice(outline.ancestors(field), _ROW_LEVELS)] for field in narrow}
    held = Counter(node for nodes in around.values() for node in nodes)
    return {box for box, nodes in around.items() if any(held[node] >= DOM_RULES.fewest_code_boxes for node in nodes)}


class _Labels:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._places = {
            child: place for node in outline.order for place, child in enumerate(node.children) if type(child) is int
        }

    def of(self, field: Node) -> list[str]:
        """Its own labels, or else the words just before it."""
        outline = self._outline
        labels = (*outline.labels.get(field.id, ()), *outline.referenced(field, "aria-labelledby"))
        own = list(filter(None, map(outline.text, labels))) or [self._words_before(field)]
        return [*own, *(squash(field.attr(name)) for name in DOM_RULES.label_attributes)]

    def _words_before(self, field: Node) -> str:
        outline = self._outline
        for earlier in islice(self._steps_back(field), DOM_RULES.steps_to_label):
            if isinstance(earlier, int):
                node = outline.tree.nodes[earlier]
                if node.tag == "input" or any(inner.tag == "input" for inner in outline.descendants(node)):
                    break
                earlier = outline.text(node)
            if words := squash(earlier):
                return words
        return ""

    def _steps_back(self, node: Node) -> Iterator[Child]:
        """What precedes it, nearest first. Stepping out to a parent counts as an empty text."""
        for parent in self._outline.ancestors(node):
            yield from (parent.children[place] for place in reversed(range(self._places[node.id])))
            yield ""
            node = parent
