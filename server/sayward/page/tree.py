"""The raw facts of a document, as the extension or the HTML reader reports them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

# An element's id, or a run of text.
Child = int | str
# Browsers lay pages out in 32-bit floats.
_Length = Annotated[float, Field(ge=-1e39, le=1e39)]
# Left, top, width and height in CSS pixels, from the document's corner.
Box = tuple[_Length, _Length, _Length, _Length]


class Node(BaseModel):
    id: int
    tag: str
    attrs: dict[str, str] = {}
    children: list[Child] = []
    shadow: list[Child] | None = None
    assigned: list[Child] | None = None
    hidden: bool = False
    inline: bool = False
    pointer: bool = False
    # A style rule gives it a pointer cursor when hovered or, for an icon, singles it out for one.
    own_pointer: bool = False
    # The events that scripts listen for on it, if a press or a key is among them.
    listens: tuple[str, ...] = ()
    # The name of the file or symbol that a style or an SVG `use` draws it with.
    picture: str = ""
    # The red, green and blue that an empty element or a shape is filled with.
    colour: tuple[int, int, int] | None = None
    covered: bool = False
    box: Box | None = None
    # For a frame that shows: the path under which its own document is reported.
    frame: str | None = None
    value: str | None = None
    secret: bool = False
    checked: bool = False
    # The browser's own validation message, once the person has left the field or submitted.
    invalid: str = ""

    @property
    def rendered(self) -> list[Child]:
        """What is drawn inside: a shadow root's content, a slot's nodes, or the children."""
        return self.shadow if self.shadow is not None else self.assigned or self.children

    def attr(self, name: str) -> str:
        return self.attrs.get(name, "").strip()

    @property
    def input_type(self) -> str | None:
        return (self.attr("type").lower() or "text") if self.tag == "input" else None


class View(BaseModel):
    """What belongs to the document as a whole."""

    url: str = ""
    title: str = ""
    locale: str = ""
    incognito: bool = False
    root: int = 0
    viewport: Box | None = None
    focus: int | None = None
    # The focused field's text before its selection, in it, and after it.
    caret: tuple[str, str, str] | None = None


@dataclass(frozen=True)
class Tree:
    document: str
    nodes: dict[int, Node]
    view: View

    def updated(self, nodes: Iterable[Node], removed: Iterable[int], view: View) -> "Tree":
        merged = self.nodes | {node.id: node for node in nodes}
        for node_id in removed:
            merged.pop(node_id, None)
        return Tree(self.document, merged, view)

    def elements(self, children: Iterable[Child]) -> list[Node]:
        return [self.nodes[c] for c in children if isinstance(c, int) and c in self.nodes]

    def walk(self, start: int) -> Iterator[tuple[Node, Node | None]]:
        """Each drawn element from `start` on, in reading order, with its parent."""
        stack: list[tuple[Node, Node | None]] = [(n, None) for n in self.elements([start])]
        seen = set()
        while stack:
            node, parent = stack.pop()
            if node.id not in seen:
                seen.add(node.id)
                yield node, parent
                for child in reversed(node.rendered):
                    if isinstance(child, int) and child in self.nodes:
                        stack.append((self.nodes[child], node))


EMPTY_TREE = Tree("", {}, View())
