"""Words to read out, and where on the page they come from."""

from collections.abc import Iterable
from dataclasses import dataclass

from sayward.page.tree import Node
from sayward.reading.document import Block, Document


@dataclass(frozen=True)
class Passage:
    text: str
    node: Node
    position: int


def passage_about(node: Node, text: str, document: Document) -> Passage:
    return Passage(text, node, document.ranges[node.id].start)


def quoted(blocks: Iterable[Block]) -> tuple[Passage, ...]:
    """The page's words alone, with no roles."""
    return tuple(Passage(block.text, block.node, block.position) for block in blocks if block.text)
