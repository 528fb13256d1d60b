"""The reading place, which outlasts a page's redrawing of itself."""

from dataclasses import dataclass, replace

from rapidfuzz.distance import Levenshtein

from sayward.page.tree import Node
from sayward.reading.document import Document
from sayward.reading.passages import Passage


@dataclass(frozen=True, eq=False)
class Spot:
    document: Document
    # None before the first thing on the page.
    node: Node | None = None
    position: int = -1

    @staticmethod
    def at(node: Node, document: Document) -> "Spot":
        return Spot(document, node, document.ranges[node.id].start)

    @staticmethod
    def of(passage: Passage, document: Document) -> "Spot":
        return Spot(document, passage.node, passage.position)

    @property
    def index(self) -> int:
        """Of the block that is read here, or -1."""
        document = self.document
        is_at_start = self.node and document.ranges[self.node.id].start == self.position
        inside = document.blocks_in(self.node) if self.node and is_at_start else []
        return document.index_at(inside[0].position if inside else self.position)

    @property
    def text(self) -> str:
        return self.document.blocks[self.index].text if self.index >= 0 else ""

    def on(self, document: Document) -> "Spot":
        """The same element if it still says the same, and otherwise the one that stands where it stood."""
        old = self.document
        if self.node is None or document is old:
            return replace(self, document=document)
        kept = document.page.tree.nodes.get(self.node.id)
        if kept and kept.id in document.ranges and _words(kept, document) == _words(self.node, old):
            return Spot(document, kept, document.ranges[kept.id].start + self.position - old.ranges[kept.id].start)
        if self.index < 0 or not document.blocks:
            return Spot(document)
        was, block = old.blocks[self.index], document.blocks[_aligned(self.index, old, document)]
        near = block.position + old.ranges[self.node.id].start - was.position
        role = old.roles.get(self.node.id)
        if role and self.position != was.position and (alike := document.by_role.get(role)):
            return Spot.at(min(alike, key=lambda node: abs(document.ranges[node.id].start - near)), document)
        is_control = self.node is not was.node and block.controls
        return Spot(document, block.controls[0].node if is_control else block.node, block.position)


def _words(node: Node, document: Document) -> list[str]:
    return [block.text for block in document.blocks_in(node)[:3]]


def _aligned(index: int, old: Document, new: Document) -> int:
    """A block that has gone counts as the one before the gap, so that what followed it is still next."""
    for change in Levenshtein.opcodes([b.text for b in old.blocks], [b.text for b in new.blocks]):
        if change.src_start <= index < change.src_end:
            return max(min(change.dest_start + index - change.src_start, change.dest_end - 1), 0)
    return 0
